import type { MapSize } from '../map/cells.ts'
import { Clearance } from './ground/clearance.ts'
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
  /** By id: the square that someone is filed in. */
  readonly squareOf: Int32Array
  /** By id: 1 for someone known to have no remedy for a hold-up, whose columns for those need no look. */
  readonly unhindered: Uint8Array
  /** By id: a `Mark`. */
  readonly marks: Int16Array
  /** By id: the clearance where someone begins this step, which saves a second look at the map. */
  readonly clearanceOf: Uint8Array
  /** The ids that move in this step. */
  readonly due: Int32Array
  readonly strips: Strips
  /** Indexed by `Orders`. */
  readonly orders: Int32Array
}

/** One thread's view of the shared state. Its fields are those of `Shared`, or classes around them. */
export class Workspace {
  readonly stepSeconds: number = 0.5
  /** The map's size in metres. */
  readonly width: number
  readonly height: number
  readonly walkers: Walkers
  readonly walls: Clearance
  readonly squares: Squares
  readonly squareOf: Int32Array
  readonly unhindered: Uint8Array
  readonly marks: Int16Array
  readonly clearanceOf: Uint8Array
  readonly due: Int32Array
  readonly strips: Strips
  readonly orders: Int32Array
  /** How many steps were taken before the one in hand. */
  steps = 0
  /** Whether bodies may differ in size. */
  hasSizes = false

  constructor(shared: Shared) {
    const { size } = shared
    this.stepSeconds = shared.stepSeconds
    this.width = size.width * size.cellSize
    this.height = size.height * size.cellSize
    this.walkers = shared.walkers
    this.walls = new Clearance(size, shared.clearance)
    this.squares = new Squares(this.width, this.height, shared.squares)
    this.squareOf = shared.squareOf
    this.unhindered = shared.unhindered
    this.marks = shared.marks
    this.clearanceOf = shared.clearanceOf
    this.due = shared.due
    this.strips = shared.strips
    this.orders = shared.orders
  }
}
