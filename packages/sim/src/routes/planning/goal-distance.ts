import type { MapView } from '../../map/cell-map.ts'
import type { Goals } from '../goals/goals.ts'
import type { RouteQuery } from '../requests/route-query.ts'
import { Start } from '../search/start.ts'
import { RouteFailure } from '../types.ts'
import type { Planner } from './planner.ts'
import type { Scheduler } from './scheduler.ts'

/** Says how far it is to an area goal from what is known already, and asks for what would make that exact. */
export class GoalDistance {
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

  isPossible(query: RouteQuery, key: number): boolean {
    return this.#start.place(query, key) === RouteFailure.None
  }

  /** Sets the `distance` of the query that has just been found possible. */
  measure(query: RouteQuery): void {
    const start = this.#start
    const { key } = start
    const { cache, job, stages } = this.#planner
    const { coarse } = stages
    const straight = this.#goals.measureStraight(start, key).distance
    const field = cache.use(key)
    if (!(field && straight < field.reach && start.consult(field))) {
      const hasField = coarse.hasField(key)
      if (job.key !== key && !(hasField && cache.sizeOf(key) >= this.#planner.distanceFieldSize))
        this.#scheduler.unmeasured.add(key)
      start.cost = hasField && stages.isFar(start) && coarse.findWay(start, key) ? coarse.cost : straight
    }
    query.distance = start.cost * this.#map.cellSize
  }
}
