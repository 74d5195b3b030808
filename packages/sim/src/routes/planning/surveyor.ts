import type { MapView } from '../../map/cell-map.ts'
import type { Goals } from '../ground/goals.ts'
import type { Trip } from '../requests/trip.ts'
import { Start } from '../search/start.ts'
import { RouteFailure } from '../types.ts'
import type { Planner } from './planner.ts'
import type { Scheduler } from './scheduler.ts'

/** Says how far it is to an area goal from what is known already, and asks for what would make that exact. */
export class Surveyor {
  readonly #map: MapView
  readonly #goals: Goals
  readonly #planner: Planner
  readonly #scheduler: Scheduler
  readonly #start: Start

  constructor(map: MapView, goals: Goals, planner: Planner, scheduler: Scheduler) {
    this.#map = map
    this.#goals = goals
    this.#planner = planner
    this.#scheduler = scheduler
    this.#start = new Start(map, goals)
  }

  isPossible(trip: Trip, key: number): boolean {
    this.#start.x = trip.x
    this.#start.y = trip.y
    return this.#start.place(key) === RouteFailure.None
  }

  /** Sets the `distance` of the trip that has just been found possible. */
  measure(trip: Trip): void {
    const goals = this.#goals
    const start = this.#start
    const { key } = start
    const { cache, job, stages } = this.#planner
    const { overview } = stages
    overview.x = goals.x = start.x
    overview.y = goals.y = start.y
    goals.measureStraight(key)
    const straight = goals.distance
    const field = cache.use(key)
    if (!(field && straight < field.reach && start.consult(field))) {
      const isCharted = overview.isCharted(key)
      if (job.key !== key && !(isCharted && cache.sizeOf(key) >= this.#planner.surveySize))
        this.#scheduler.surveys.add(key)
      start.cost = isCharted && stages.isFar(start) && overview.findWay(key) ? overview.cost : straight
    }
    trip.distance = start.cost * this.#map.cellSize
  }
}
