import type { Area } from '../map/index.ts'
import type { RouterState } from './router-state.ts'
import type { RouteFailure, RouterStats, RouteStatus, SteeringColumns } from './types.ts'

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
  /**
   * Sets the radius of someone's body for their later requests, from 0.1 to 2 m. Above the default of 0.2, their
   * routes use only gaps that they fit. It lasts until it is set again, across `cancel` too.
   */
  setRadius(id: number, radius: number): void
  /** Likewise sets someone's kind, to one of the router's `kinds` or with `null` to none. */
  setKind(id: number, kind: string | null): void
  /** What `setKind` last set. */
  kindOf(id: number): string | null
  /**
   * Says that someone is getting nowhere; call it at least every 2 s while that lasts. If a gap lies
   * ahead, some of those who wait there are sent another way, where that is quicker. With `byStander`, what
   * stops them is someone who stands, so the gap counts as plugged and everyone goes round.
   */
  reportJam(id: number, byStander?: boolean): void
  /**
   * Says that something round stands at a point and will not make way; call it at least every 2 s while that
   * lasts. If it fills a gap, new routes go round, and by a longer way the longer it has stood.
   */
  reportPlug(x: number, y: number, radius: number): void
  /** Where someone's latest request stands. */
  status(id: number): RouteStatus
  /** Why it failed, if it has. */
  failure(id: number): RouteFailure
  /** A positive number shared by people bound for the same cell or area goal, or 0 with no request. */
  goalOf(id: number): number
  /**
   * Metres to an `areaGoal` for a person, weighted by cost, or Infinity if there is no way. At first this is the distance
   * as the crow flies. Asking has the goal searched from, after which it is exact nearby and an estimate far off.
   */
  distance(goal: number, x: number, y: number, panic?: boolean): number

  /** Works on waiting requests, oldest first, until the budget is spent. `seconds` is the step's length, 0.1 by default. */
  update(seconds?: number): void
  /**
   * Writes the way on for the first `count` of `ids`. This is also what notices that someone has arrived, or
   * has been pushed off their route. Throws, and steers nobody, if a column is too short for one of the ids.
   */
  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void

  /** Counts for profiling. */
  stats(): RouterStats
  /** Plain data and typed arrays, sharing nothing with the router. */
  save(): RouterState
  /** Returns to a saved state, after which the router does what the saved one did. Load the map first. */
  load(state: RouterState): void
}
