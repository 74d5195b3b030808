import type { Columns } from '../system/index.ts'

export const FLOOR_COLUMNS = {
  /** 1 more than the way that a body is on, or 0. */
  way: Int32Array,
  lane: Uint8Array,
  /** Metres along it, and the step at which the body entered it. */
  along: Float32Array,
  enteredAt: Int32Array,
  /** Where it stood then, from the start of its lane. */
  strayX: Float32Array,
  strayY: Float32Array,
  /** Steps that it has waited to enter a link, or stood still on one. */
  waited: Int32Array,
  /** The step until which it keeps its heading while it has no route, after a link or a seam. */
  coastUntil: Int32Array,
  /** In 3D: what the game's height column held when the crowd last wrote it. */
  shownHeight: Float64Array,
}
export type FloorColumns = Columns<typeof FLOOR_COLUMNS>
