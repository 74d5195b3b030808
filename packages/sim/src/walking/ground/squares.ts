/** Metres along the side of a square of the grid. */
export const SQUARE = 2
const PER_METRE = 1 / SQUARE

/** A point in metres, and the people per square metre that were measured there. */
export interface DensityProbe {
  readonly x: number
  readonly y: number
  density: number
}

/** How many people are in each square of the map. */
export class Squares {
  /** Squares across and down, with an empty border so that every square in use has eight neighbours. */
  readonly columns: number
  readonly rows: number
  readonly counts: Int32Array

  constructor(width: number, height: number, countsFor: (squares: number) => Int32Array) {
    this.columns = Math.ceil(width / SQUARE) + 3
    this.rows = Math.ceil(height / SQUARE) + 3
    this.counts = countsFor(this.columns * this.rows)
  }

  /** The square of a point that is on the map, or less than a square beyond it. */
  squareAt(x: number, y: number): number {
    return (Math.imul(y * PER_METRE + 1, this.columns) + ((x * PER_METRE + 1) | 0)) | 0
  }

  /** How many people are in a square and the eight around it. */
  countAround(square: number): number {
    const { counts, columns } = this
    let count = 0
    for (let at = square - columns; at <= square + columns; at += columns) {
      count += counts[at - 1] + counts[at] + counts[at + 1]
    }
    return count
  }

  /** People per square metre, blended between the four nearest squares. */
  measureDensity(probe: DensityProbe): void {
    const { counts, columns } = this
    const across = probe.x * PER_METRE + 0.5
    const down = probe.y * PER_METRE + 0.5
    probe.density = 0
    if (!(across >= 0 && down >= 0 && across < columns - 1 && down < this.rows - 1)) return
    const at = (down | 0) * columns + (across | 0)
    const right = across - (across | 0)
    const upper = counts[at] + (counts[at + 1] - counts[at]) * right
    const lower = counts[at + columns] + (counts[at + columns + 1] - counts[at + columns]) * right
    probe.density = (upper + (lower - upper) * (down - (down | 0))) * PER_METRE * PER_METRE
  }
}
