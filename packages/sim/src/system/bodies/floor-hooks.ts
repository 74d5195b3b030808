import type { Point } from '../../map/index.ts'
import type { GamePoint } from '../space.ts'

type Column = Record<number, number>

/** What the system asks of the module that a map with floors brings. A flat map has none, and ships none of it. */
export interface FloorHooks {
  beforeWalking(): void
  /** Is given how many were due, and returns how many of those are bodies. */
  afterWalking(count: number): number
  /** The positions of some bodies, by row, each from the top left of its own floor. */
  unstack(rows: Int32Array, count: number): { readonly x: Float32Array; readonly y: Float32Array }
  /** Writes their heights to the game's columns. */
  writeHeights(rows: Int32Array, count: number, isForced: boolean): void
  /** Makes interpolated positions relative to their floors, and writes any heights, by entity. */
  unstackDrawn(x: Float32Array, y: Float32Array, heights: Column | undefined, alpha: number): void
  /** The floor of an entity whose ground coordinates the game has written. */
  readFloor(eid: number, point: Point): number | undefined
  /** Writes the height that goes with a point, as the game would. */
  writeFloor(eid: number, point: GamePoint): void
  /** Whether the game is taking a body over a link, so that what it writes is only for show. */
  isTakenOver(row: number): boolean
  /** For a body on a link, moves the start of a route to the link's end. */
  startAfterLink(row: number, start: { x: number; y: number }): void
  /** A body has been put somewhere else. */
  onPlaced(row: number): void
  /** As `walking.near`, and it also reaches over seams. */
  near(x: number, y: number, metres: number, rows: Int32Array): number
}
