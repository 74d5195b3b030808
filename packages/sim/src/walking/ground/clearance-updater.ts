import type { CellMap } from '../../map/cell-map.ts'
import { type CellBox, widen } from '../../map/cells.ts'
import { Ground } from '../../map/ground.ts'
import type { Clearance } from './clearance.ts'

/** Clearance is exact up to this many metres, which is more than any move needs. */
const CLEARANCE_RANGE = 5

/** Keeps a `Clearance` in step with the map. */
export class ClearanceUpdater {
  readonly #map: CellMap
  readonly #walls: Clearance
  readonly #range: number
  #revision: number

  constructor(map: CellMap, walls: Clearance) {
    this.#map = map
    this.#walls = walls
    this.#range = Math.min(254, Math.ceil(CLEARANCE_RANGE / map.cellSize) + 1)
    this.#revision = map.revision
    this.#measure({ left: 0, top: 0, right: map.width, bottom: map.height })
  }

  get isStale(): boolean {
    return this.#revision !== this.#map.revision
  }

  /** Where the map differs from what was last measured. */
  findChanges(): CellBox[] {
    return this.#map.changesSince(this.#revision)
  }

  /** Catches up with the map, given what `findChanges` found. */
  update(changes: CellBox[]): void {
    for (const box of changes) this.#measure(widen(box, this.#range, this.#map))
    this.#revision = this.#map.revision
  }

  /** A distance transform in two sweeps. Cells around the box keep their values and feed into it. */
  #measure({ left, top, right, bottom }: CellBox): void {
    const { cells: clearance, pitch } = this.#walls
    const { width, ground } = this.#map
    const range = this.#range
    for (let y = top; y < bottom; y++) {
      clearance.fill(range, (y + 1) * pitch + left + 1, (y + 1) * pitch + right + 1)
    }
    for (let y = top; y < bottom; y++) {
      for (let x = left, cell = (y + 1) * pitch + left + 1; x < right; x++, cell++) {
        clearance[cell] =
          ground[y * width + x] >= Ground.Wall ? 0 : Math.min(range, through(clearance, cell, -pitch, -1))
      }
    }
    for (let y = bottom - 1; y >= top; y--) {
      for (let cell = (y + 1) * pitch + right; cell > (y + 1) * pitch + left; cell--) {
        clearance[cell] = Math.min(clearance[cell], through(clearance, cell, pitch, 1))
      }
    }
  }
}

/** A cell's clearance by way of its neighbour to one side, and of the three in the row above or below. */
const through = (cells: Uint8Array, cell: number, row: number, side: number) =>
  1 + Math.min(cells[cell + side], cells[cell + row - 1], cells[cell + row], cells[cell + row + 1])
