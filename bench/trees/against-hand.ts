import { inTurns, middleOf, type Runner } from '../harness/isolate.ts'
import { atLeast, atMost, rangeOf, type SuiteOptions } from '../harness/table.ts'
import type { Job, Result } from './contestant.ts'
import { UNTUNED } from './untuned.ts'

export const CONTESTANT = new URL('./contestant.ts', import.meta.url)
export const WHOLE_TREES = ['guard', 'soldier', 'veteran', 'commander', ...Object.keys(UNTUNED)]
const AGENTS = 10_000
export const nanosEach = (milliseconds: number, agents = AGENTS) => (milliseconds * 1e6) / agents

/** How many times as long as hand-written code a polled tree may take, by its nodes, and a family of nodes. */
export const treeLimit = (nodes: number): number => (nodes <= 50 ? 1.3 : 1.5)
export const familyLimit = (): number => 2

/** Times a workload as a tree and by hand. It throws unless both did exactly the same. */
async function contest(workload: string, quick: boolean, where: URL | Runner, agents?: number) {
  const jobs = (['bt-ecs', 'hand'] as const).map(
    (by): Job => ({ workload, by, agents, steps: quick ? 100 : 400 }),
  )
  const [trees, hands] = await inTurns<Result>(where, jobs, quick ? 1 : 3)
  const [tree, hand] = [trees, hands].map(middleOf)
  if (tree.checksum !== hand.checksum)
    throw new Error(`${workload}: the tree and the hand-written code did different work`)
  return { tree, hand, ratios: trees.map(({ median }, round) => median / hands[round].median) }
}

export async function againstHand(
  workload: string,
  limitFor: (nodes: number) => number,
  quick: boolean,
  where: URL | Runner = CONTESTANT,
) {
  const { tree, hand, ratios } = await contest(workload, quick, where)
  const ratio = tree.median / hand.median
  const row = {
    work: workload,
    nodes: tree.nodes,
    'tree, ns': nanosEach(tree.median),
    p99: nanosEach(tree.p99),
    worst: nanosEach(tree.worst),
    'by hand, ns': nanosEach(hand.median),
    ratio,
    'by round': rangeOf(ratios),
    ...atMost(ratio, limitFor(tree.nodes)),
    'first 20 steps, ms': tree.first,
    'the same by hand': hand.first,
    'same work': tree.checksum,
    'bytes/step': tree.allocation,
  }
  return { tree, row }
}

/** How many times as fast as a loop that polls each workload on keys should be. */
const ON_KEYS_TARGETS = { 'on keys, 1% written to': 3, 'on keys, no writes': 50 }

/** The rows for a crowd that sleeps on its keys. */
export async function againstPolling({ quick, wants }: SuiteOptions, where: URL | Runner = CONTESTANT) {
  const rows = []
  for (const [work, target] of Object.entries(ON_KEYS_TARGETS).filter(([work]) => wants(work))) {
    const { tree, hand, ratios } = await contest(work, quick, where, 100_000)
    // A browser's clock counts in steps of 5 µs, and a quicker step may read as 0.
    const speedUp = hand.median / Math.max(tree.median, where instanceof URL ? 0 : 0.005)
    rows.push({
      work,
      nodes: tree.nodes,
      'writes and step, µs': 1000 * tree.median,
      p99: 1000 * tree.p99,
      'by hand, µs': 1000 * hand.median,
      'times as fast': speedUp,
      'by round': ratios.every(Boolean) ? rangeOf(ratios.map((ratio) => 1 / ratio)) : undefined,
      ...atLeast(speedUp, target),
      'same work': tree.checksum,
      'bytes/step': tree.allocation,
    })
  }
  return rows
}
