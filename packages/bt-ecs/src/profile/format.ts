import type { Profile } from './profile.ts'

const rounded = (value: number) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 })

const percent = (share: number) => `${(100 * share).toFixed(1)}%`

/** A profile as text. */
export function formatProfile(profile: Profile): string {
  const { median, p99, max } = profile.msPerStep
  const rows = profile.nodes.map(
    ({ label, depth, visitsPerTick, keepsAwake, share }) =>
      `${percent(share).padStart(6)}  ${visitsPerTick.toFixed(3).padStart(11)}  ${(keepsAwake ? percent(keepsAwake) : '').padStart(11)}  ${'  '.repeat(depth)}${label}`,
  )
  return [
    `${profile.tree}: ${profile.agents.toLocaleString('en-US')} agents, ${profile.steps} steps`,
    `A step takes ${rounded(median)} ms (p99 ${rounded(p99)}, worst ${rounded(max)}).`,
    `A tick takes ${rounded(profile.nsPerTick)} ns, which is ${rounded(profile.ticksPerSecond)} a second.`,
    `About ${rounded(profile.agentsInBudget)} agents can be due in a step of ${profile.budget} ms.`,
    `Agents sleep through ${percent(profile.asleep)} of their ticks.`,
    '',
    '  time  visits/tick  keeps awake  node',
    ...rows,
  ].join('\n')
}
