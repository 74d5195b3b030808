import { Ground, HZ } from '@bt-ecs/sim'
import { overlapping } from '../../scripts/validate/people.ts'
import { timed, timingOf } from '../harness/timing.ts'
import { createOwnRunners } from './own.ts'
import { type Plan, planParis, planPillars, type Runners } from './plan.ts'
import { createRecastRunners } from './recast.ts'

const CONTESTANTS = {
  'every tree awake': (plan: Plan) => createOwnRunners(plan, false),
  'trees may sleep': (plan: Plan) => createOwnRunners(plan, true),
  recast: createRecastRunners,
}

export interface ErrandsJob {
  readonly by: keyof typeof CONTESTANTS
  readonly people: number
  /** Paris in cells of some metres, or the pillars with so many people to a square metre. */
  readonly place: { readonly cellSize: number } | { readonly density: number }
  /** The seconds in which everyone sets off at once, and the seconds after them that are measured. */
  readonly opening: number
  readonly seconds: number
}

export type Errands = Awaited<ReturnType<typeof run>>

const sum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0)
const mean = (values: readonly number[]) => sum(values) / values.length

/** Steps for some seconds. Gives the milliseconds of each step, and how the crowd stood after each second. */
function play(runners: Runners, { map, stops }: Plan, seconds: number) {
  const people = [...stops.keys()]
  const milliseconds: number[] = []
  const looks = Array.from({ length: seconds }, () => {
    for (let i = 0; i < HZ; i++) {
      runners.prepare?.()
      milliseconds.push(timed(runners.step)[1])
    }
    const { x, y } = runners.positions()
    const inWalls = people.filter((person) => map.groundAt(x[person], y[person]) === Ground.Wall).length
    return { overlapping: overlapping(people, x, y).size, waiting: runners.waiting(), inWalls }
  })
  return { milliseconds, looks }
}

export default async function run({ by, people, place, opening, seconds }: ErrandsJob) {
  const plan =
    'cellSize' in place
      ? planParis(people, place.cellSize, opening + seconds)
      : planPillars(people, place.density, opening + seconds)
  const runners = await CONTESTANTS[by](plan)
  const start = timingOf(play(runners, plan, opening).milliseconds)
  const [boundBefore, before] = [runners.bound.slice(), runners.totals?.()]
  const { milliseconds, looks } = play(runners, plan, seconds)
  const after = runners.totals?.()
  runners.dispose()
  // Each arrival is followed by a request, which needs a way round if a wall is in its straight line.
  const requests = plan.stops.flatMap((stops, person) =>
    stops
      .slice(boundBefore[person], runners.bound[person])
      .map((from, i) => ({ from, to: stops[boundBefore[person] + i + 1] })),
  )
  const roundWalls = requests.filter(({ from, to }) => !plan.map.lineOfSight(from.x, from.y, to.x, to.y))
  const percentOf = (what: keyof (typeof looks)[number]) =>
    (100 * mean(looks.map((look) => look[what]))) / people
  return {
    ...timingOf(milliseconds),
    mean: mean(milliseconds),
    worstAtStart: start.worst,
    arrivalsPerSecond: requests.length / seconds,
    roundWallsPerSecond: roundWalls.length / seconds,
    searchesPerSecond: before && after && (after.searches - before.searches) / seconds,
    awakePercent:
      before && after && (100 * (after.treesWalked - before.treesWalked)) / (people * milliseconds.length),
    waitingPercent: percentOf('waiting'),
    overlapPercent: percentOf('overlapping'),
    inWallsPercent: percentOf('inWalls'),
  }
}
