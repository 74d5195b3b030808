import type { Point } from '../map/index.ts'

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

/**
 * Kinds of body, by name. Each is given a cell's usual cost and its centre, once, and says what the cell costs
 * that kind: a whole number from 1 to 255, or Infinity where it is barred.
 */
export type Kinds<P = Point> = Readonly<Record<string, (cost: number, at: P) => number>>

/** What `createRouter` takes beside the map and its `kinds`, and a crowd as `routes`. */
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
