import type { Area } from '../map/index.ts'
import type { RouterState } from './router-state.ts'

/** Where a person's request stands. `Arrived` and `Failed` last until the next request. */
export const RouteStatus = { None: 0, Pending: 1, Ready: 2, Arrived: 3, Failed: 4 } as const
export type RouteStatus = (typeof RouteStatus)[keyof typeof RouteStatus]

/** Why a request failed. */
export const RouteFailure = {
  None: 0,
  /** The person's position is not a number, is off the map, or is deep inside a wall. */
  BadStart: 1,
  /** The goal is not a number, or has no walkable ground within its radius. */
  BadGoal: 2,
  /** No way leads there, or the last one has closed. */
  Unreachable: 3,
} as const
export type RouteFailure = (typeof RouteFailure)[keyof typeof RouteFailure]

export interface RouterOptions {
  /**
   * Work for each `update`, in units of about one portal examined. By default 100,000, and 1 more for each
   * id up to the highest seen, up to 1,100,000.
   */
  readonly budget?: number
  /** Bytes that cached flow fields may take. Default 128 MiB. With 0, every route is searched for. */
  readonly memory?: number
  /** Metres that routes keep from walls, capped at just under half a cell. Default 0.3. */
  readonly clearance?: number
  /** Metres over which people fan out from a corner, where there is room. Default 4; 0 for taut routes. */
  readonly spread?: number
}

/** The caller's columns, indexed by person id. */
export interface SteeringColumns {
  /** Read: the position in metres. */
  readonly x: Float32Array
  readonly y: Float32Array
  /** Written: the unit direction to walk in, or 0, 0 with no route to follow. */
  readonly directionX: Float32Array
  readonly directionY: Float32Array
  /** Written: metres along the route to the goal, or 0 with no route to follow. */
  readonly remaining: Float32Array
  /** Written if given: metres to the next turn. Whoever takes long strides should stop there. */
  readonly straight?: Float32Array
}

/** Counts for profiling. They are not saved. */
export interface RouterStats {
  /** People waiting for a route, or for a better one. */
  readonly waiting: number
  /** Work done in the last `update`. */
  readonly work: number
  readonly fields: number
  readonly fieldBytes: number
  /** Totals since the router was made. */
  readonly searches: number
  readonly fieldsBuilt: number
  readonly routes: number
}

/**
 * Finds ways across one map. People are whole numbers from 0, such as entity indices; storage grows to fit.
 * Each step, make requests, call `update`, then `steer`. Positions and distances are metres.
 */
export interface Router {
  /**
   * Asks for a route that ends within `radius` of a point. A goal that cannot be reached fails at once, and
   * a near one in plain sight is ready at once. Until the route comes, the person follows their last one,
   * and asking again keeps their place in the queue. With `panic`, panic-only ground is used.
   */
  request(
    id: number,
    x: number,
    y: number,
    goalX: number,
    goalY: number,
    radius: number,
    panic?: boolean,
  ): void
  /** Names a goal that is reached anywhere in any of the areas. The same areas give the same number. */
  areaGoal(areas: readonly Area[]): number
  /** As `request`, to the nearest part of an `areaGoal`. */
  requestArea(id: number, x: number, y: number, goal: number, panic?: boolean): void
  /** Forgets a person's request and route. Call it before an id is reused. */
  cancel(id: number): void
  /**
   * Says whether someone is far from any viewer. Distant people queue behind the others, and get rougher
   * routes at a fraction of the cost. It lasts until it is set again, across `cancel` too.
   */
  setDistant(id: number, distant: boolean): void
  status(id: number): RouteStatus
  failure(id: number): RouteFailure
  /** A positive number shared by people bound for the same cell or area goal, or 0 with no request. */
  goalOf(id: number): number
  /**
   * Metres to an `areaGoal`, weighted by cost, or Infinity if there is no way. At first this is the distance
   * as the crow flies. Asking has the goal surveyed, after which it is exact nearby and an estimate far off.
   */
  distance(goal: number, x: number, y: number, panic?: boolean): number

  /** Works on waiting requests, oldest first, until the budget is spent. */
  update(): void
  /**
   * Writes the way on for the first `count` of `ids`. This is also what notices that someone has arrived, or
   * has been pushed off their route.
   */
  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void

  stats(): RouterStats
  /** Plain data and typed arrays, sharing nothing with the router. */
  save(): RouterState
  /** Returns to a saved state, after which the router does what the saved one did. Load the map first. */
  load(state: RouterState): void
}
