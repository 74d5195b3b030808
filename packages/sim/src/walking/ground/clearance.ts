import type { MapSize } from '../../map/cells.ts'

/** How far each cell is from a wall. It is all that moving people knows of the map. */
export class Clearance {
  /** In cells. */
  readonly width: number = 0
  readonly height: number = 0
  readonly cellSize: number = 0.5
  readonly cellsPerMetre: number = 0.5
  /** Cells in a row of `cells`, which has a border of wall all round. */
  readonly pitch: number = 0
  /** King's moves to the nearest blocked cell: 0 in a wall, 1 beside one. */
  readonly cells: Uint8Array

  constructor({ width, height, cellSize }: MapSize, cells: Uint8Array) {
    this.width = width
    this.height = height
    this.cellSize = cellSize
    this.cellsPerMetre = 1 / cellSize
    this.pitch = width + 2
    this.cells = cells
  }

  /** The index in `cells` of a point on the map. */
  cellAt(x: number, y: number): number {
    return (Math.imul(((y / this.cellSize) | 0) + 1, this.pitch) + ((x / this.cellSize) | 0) + 1) | 0
  }

  /** False for NaN. */
  isOnMap(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x / this.cellSize < this.width && y / this.cellSize < this.height
  }

  /** The clearance of any point's cell, which is 0 off the map. */
  at(x: number, y: number): number {
    return this.isOnMap(x, y) ? this.cells[this.cellAt(x, y)] : 0
  }

  isOpen(x: number, y: number): boolean {
    return this.at(x, y) !== 0
  }

  /** Whether a point on open ground lies between walls that are at most so many cells apart, across or down. */
  isInGap(x: number, y: number, most: number): boolean {
    const cell = this.cellAt(x, y)
    return this.#isNarrow(cell, 1, most) || this.#isNarrow(cell, this.pitch, most)
  }

  #isNarrow(cell: number, step: number, most: number): boolean {
    let open = 1
    for (let at = cell + step; open <= most && this.cells[at] !== 0; at += step) open++
    for (let at = cell - step; open <= most && this.cells[at] !== 0; at -= step) open++
    return open <= most
  }

  /** Metres around a point on the map that are sure to hold no wall. */
  roomAt(x: number, y: number): number {
    return (this.cells[this.cellAt(x, y)] - 1) * this.cellSize
  }
}
