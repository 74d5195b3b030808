import { sideBySide } from '../harness/isolate.ts'
import { atLeast, type SuiteOptions, type Table } from '../harness/table.ts'
import type { Crossing, CrossingJob } from './crossing.ts'

export const CROSSING = new URL('./crossing.ts', import.meta.url)

export const CROSSING_METHOD = `Four mixed streams cross an open square at a wanted 1.34 m/s, and whoever leaves \
it comes back on the other side. Steps of the first 2 s are not timed. Progress is the speed in the wanted \
direction, and overlap the share of people whose centre is within 0.32 m of another. recast-navigation has bodies \
of the same size and its cheapest useful avoidance: adaptive depth 1, 5 divisions, 2 rings, range 1.5 m. Its \
neighbour grid is as coarse as it can be without overlap, which is faster than one sized to the bodies.`

type Contestant = CrossingJob['by']

/** Rows for 10,000 people: one of ours, then the peers with how many times as long they take. */
export async function againstRecast(
  contestants: Contestant[],
  densities: { density: number; target?: number }[],
  { quick, wants }: SuiteOptions,
): Promise<Table['rows']> {
  const rows = []
  for (const { density, target } of densities) {
    const work = `Crossing at ${density} /m²`
    if (!wants(work)) continue
    const jobs = contestants.map((by) => ({ by, people: 10_000, density, seconds: quick ? 5 : 12 }))
    const results = await sideBySide<Crossing>(CROSSING, jobs, quick ? 1 : 3)
    for (const [i, { median, p99, worst, allocation, progress, overlapPercent }] of results.entries()) {
      const ratio = median / results[0].median
      rows.push({
        work: `${work}, ${contestants[i]}`,
        'step, ms': median,
        p99,
        worst,
        'bytes/step': allocation,
        'progress, m/s': progress,
        'overlap, %': overlapPercent,
        ...(i > 0 && { 'times as long': ratio, ...(target && atLeast(ratio, target)) }),
      })
    }
  }
  return rows
}
