import { existsSync } from 'node:fs'
import type { Errands, ErrandsJob } from './errands/contestant.ts'
import { PARIS } from './errands/plan.ts'
import { inTurns, middleOf } from './harness/isolate.ts'
import { atLeast, rangeOf, type Suite } from './harness/table.ts'
import { median } from './harness/timing.ts'

const CONTESTANT = new URL('./errands/contestant.ts', import.meta.url)
const CONTESTANTS: ErrandsJob['by'][] = ['every tree awake', 'trees may sleep', 'recast']
const PLACES: Record<string, ErrandsJob['place']> = {
  'Paris in 1 m cells': { cellSize: 1 },
  'Paris in 0.5 m cells': { cellSize: 0.5 },
  'Pillars at 0.5 /m²': { density: 0.5 },
  'Pillars at 2 /m²': { density: 2 },
}
const TARGET = 10

const suite: Suite = async ({ quick, wants }) => {
  if (!existsSync(PARIS)) {
    console.warn(`Skipping the errands: ${PARIS} is absent.`)
    return []
  }
  const times = []
  const deeds = []
  for (const [name, place] of Object.entries(PLACES)) {
    if (!wants(name)) continue
    const span = quick ? { opening: 5, seconds: 10 } : { opening: 30, seconds: 60 }
    const jobs = CONTESTANTS.map((by): ErrandsJob => ({ by, people: 10_000, place, ...span }))
    const runs = await inTurns<Errands>(CONTESTANT, jobs, quick ? 1 : 3)
    const recast = runs[CONTESTANTS.indexOf('recast')]
    for (const [i, rounds] of runs.entries()) {
      const [work, found] = [`${name}, ${CONTESTANTS[i]}`, middleOf(rounds)]
      const ratios = rounds.map(({ mean }, round) => recast[round].mean / mean)
      times.push({
        work,
        'mean step, ms': found.mean,
        p99: found.p99,
        worst: found.worst,
        'worst at the start': found.worstAtStart,
        ...(rounds !== recast && {
          'times as fast as recast': rangeOf(ratios),
          ...atLeast(median(ratios), TARGET),
        }),
      })
      deeds.push({
        work,
        'arrivals/s': found.arrivalsPerSecond,
        'requests round walls/s': found.roundWallsPerSecond,
        'searches/s': found.searchesPerSecond,
        'trees awake, %': found.awakePercent,
        'waiting for a route, %': found.waitingPercent,
        'overlap, %': found.overlapPercent,
        'in walls, %': found.inWallsPercent,
      })
    }
  }
  return [
    { title: 'Errands: 10,000 people at full detail, one thread', rows: times },
    { title: 'Errands: the work done', rows: deeds },
  ]
}

export default suite
