import { Clearance, type MapSize } from './ground/clearance.ts'
import { Squares } from './ground/squares.ts'
import type { Strips } from './strips.ts'
import type { Walkers } from './walkers.ts'

/** All that moving people takes, as plain data and typed arrays that threads can share. */
export interface Shared {
  readonly stepSeconds: number
  readonly size: MapSize
  readonly walkers: Walkers
  /** By cell of the map. */
  readonly clearance: Uint8Array
  /** By square of the grid. */
  readonly squares: Int32Array
  /** By id. */
  readonly squareOf: Int32Array
  /** By id: 1 for someone known to have no remedy for a hold-up, whose columns for those need no look. */
  readonly unhindered: Uint8Array
  /** By id: a `Mark`. */
  readonly marks: Int16Array
  /** The ids that move in this step. */
  readonly due: Int32Array
  readonly strips: Strips
  /** Indexed by `Orders`. */
  readonly orders: Int32Array
}

/** One thread's view of the shared state. */
export class Workspace {
  readonly stepSeconds: number = 0.5
  /** The map's size in metres. */
  readonly width: number
  readonly height: number
  readonly walkers: Walkers
  readonly walls: Clearance
  readonly squares: Squares
  readonly strips: Strips
  readonly unhindered: Uint8Array
  readonly squareOf: Int32Array
  readonly marks: Int16Array
  steps = 0

  constructor({
    stepSeconds,
    size,
    walkers,
    clearance,
    squares,
    strips,
    unhindered,
    squareOf,
    marks,
  }: Shared) {
    this.stepSeconds = stepSeconds
    this.width = size.width * size.cellSize
    this.height = size.height * size.cellSize
    this.walkers = walkers
    this.walls = new Clearance(size, clearance)
    this.squares = new Squares(this.width, this.height, squares)
    this.strips = strips
    this.unhindered = unhindered
    this.squareOf = squareOf
    this.marks = marks
  }
}
