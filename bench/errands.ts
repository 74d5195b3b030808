import { existsSync } from 'node:fs'
import type { Errands, ErrandsJob } from './errands/contestant.ts'
import { PARIS } from './errands/plan.ts'
import { inTurns, middleOf } from './harness/isolate.ts'
import { rangeOf, type Suite } from './harness/table.ts'

const CONTESTANT = new URL('./errands/contestant.ts', import.meta.url)
const CONTESTANTS: ErrandsJob['by'][] = ['every tree awake', 'trees may sleep', 'recast']
const CELL_SIZES = [1, 0.5]

const suite: Suite = async ({ quick, wants }) => {
  if (!existsSync(PARIS)) {
    console.warn(`Skipping the errands: ${PARIS} is absent.`)
    return []
  }
  const times = []
  const deeds = []
  for (const cellSize of CELL_SIZES) {
    const place = `Paris in ${cellSize} m cells`
    if (!wants(place)) continue
    const span = quick ? { opening: 5, seconds: 10 } : { opening: 30, seconds: 60 }
    const jobs = CONTESTANTS.map((by): ErrandsJob => ({ by, people: 10_000, cellSize, ...span }))
    const runs = await inTurns<Errands>(CONTESTANT, jobs, quick ? 1 : 3)
    const recast = runs[CONTESTANTS.indexOf('recast')]
    for (const [i, rounds] of runs.entries()) {
      const [work, found] = [`${place}, ${CONTESTANTS[i]}`, middleOf(rounds)]
      const ratios = rounds.map(({ mean }, round) => recast[round].mean / mean)
      times.push({
        work,
        'mean step, ms': found.mean,
        p99: found.p99,
        worst: found.worst,
        'worst at the start': found.worstAtStart,
        'times as fast as recast': rounds === recast ? undefined : rangeOf(ratios),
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
    { title: 'Errands in Paris: 10,000 people at full detail, one thread', rows: times },
    { title: 'Errands in Paris: the work done', rows: deeds },
  ]
}

export default suite
