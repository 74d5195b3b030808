import type { CellMapOptions, Floors } from '../map/index.ts'

/** The most floors in a map. */
export const MAX_FLOORS = 100
/** The most links in a map. */
export const MAX_LINKS = 10_000
/** Metres of wall between two floors, which is more than the largest bodies see each other over. */
export const GUTTER = 8

/** In `twins`: set where the cell is the copy. */
export const APRON = 128

/** All that a map with floors is made from, as plain data. Its cells are those of all floors together. */
export interface FloorPlan extends CellMapOptions {
  readonly cellSize: number
  readonly ground: Uint8Array
  readonly floorCount: number
  /** Rows of cells in each floor. */
  readonly rows: number
  readonly links: Floors['links']
  readonly space: Floors['space']
  /** Metres from each floor up to the next, unless there are `heights`. */
  readonly storey: number
  /** The height of each cell, or NaN where there is no ground. */
  readonly heights?: Float32Array
  /**
   * Where one surface goes on from floor to floor (a seam), each floor has a copy of the other's first few metres
   * (an apron). For a cell and its copy, this is 1 more than the other's floor.
   */
  readonly twins?: Uint8Array
}

/** Rows from the top of one floor to the top of the next. */
export const pitchOf = (rows: number, cellSize: number) => rows + Math.ceil(GUTTER / cellSize)

/** Rows in the whole map. One floor has a gutter too, as the place for those whom walking must pass over. */
export const heightOf = (floorCount: number, rows: number, cellSize: number) =>
  floorCount > 1 ? (floorCount - 1) * pitchOf(rows, cellSize) + rows : pitchOf(rows, cellSize)
