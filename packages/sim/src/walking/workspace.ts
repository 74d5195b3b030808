import { Bands } from './bands.ts'
import { Clearance, type MapSize } from './clearance.ts'
import { Lineup } from './lineup.ts'
import { Squares } from './squares.ts'
import type { Strips } from './strips.ts'
import type { Tasks } from './tasks.ts'
import type { Walkers } from './walkers.ts'

/** All that moving people takes, as plain data and typed arrays that threads can share. */
export interface Shared {
  readonly stepSeconds: number
  readonly size: MapSize
  readonly walkers: Walkers
  readonly clearance: Uint8Array
  readonly counts: Int32Array
  readonly strips: Strips
  readonly striders: Int32Array
  readonly tasks: Tasks
}

/** One thread's view of the shared state, with a lineup of its own for the slab in hand. */
export class Workspace {
  readonly stepSeconds: number
  /** The map's size in metres. */
  readonly width: number
  readonly height: number
  readonly walkers: Walkers
  readonly walls: Clearance
  readonly squares: Squares
  readonly striders: Int32Array
  lineup: Lineup
  bands: Bands
  steps = 0

  constructor({ stepSeconds, size, walkers, clearance, counts, striders }: Shared) {
    this.stepSeconds = stepSeconds
    this.width = size.width * size.cellSize
    this.height = size.height * size.cellSize
    this.walkers = walkers
    this.walls = new Clearance(size, clearance)
    this.squares = new Squares(this.width, this.height, () => counts)
    this.striders = striders
    this.lineup = new Lineup(this.width, 0)
    this.bands = new Bands(this.height, 0)
  }

  /** Lines up the strips from `first` up to `end`, and the one on either side, whose people they can see. */
  lineUp(strips: Strips, first: number, end: number): void {
    const from = strips.starts[first - 1]
    const to = strips.starts[end + 1]
    if (to - from > this.lineup.ids.length) {
      this.lineup = new Lineup(this.width, 2 * (to - from))
      this.bands = new Bands(this.height, 2 * (to - from))
    }
    this.lineup.fill(strips, this.walkers, from, to)
    this.bands.fill(this.lineup)
  }
}
