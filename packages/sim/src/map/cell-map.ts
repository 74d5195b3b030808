/** What a cell is made of. Everything from `Wall` up blocks the way. */
export const Ground = { Open: 0, PanicOnly: 1, Wall: 2, ClosedDoor: 3 } as const
export type Ground = (typeof Ground)[keyof typeof Ground]

/** A grid of square cells. Positions are metres from its top left corner, y down; outside it is wall. */
export interface CellMap {
  /** Cells across. */
  readonly width: number
  /** Cells down. */
  readonly height: number
  /** Metres along a cell's side. */
  readonly cellSize: number
  /** A `Ground` for each cell, row by row. */
  readonly ground: Uint8Array
  /** Goes up whenever `ground` changes, so that whatever was derived from it can be redone. */
  readonly revision: number
}
