import type { CellMap } from './cell-map.ts'

/** The bits that one read is sure to hold, wherever in a byte it starts. */
const SPAN = 24

/** One bit for each cell of a map: small enough to stay in cache, and a line is tested a row at a time. */
export class CellMask {
  readonly #width: number
  readonly #height: number
  readonly #cellSize: number
  readonly #bytesPerRow: number
  readonly #bits: DataView

  constructor({ width, height, cellSize }: Pick<CellMap, 'width' | 'height' | 'cellSize'>) {
    this.#width = width
    this.#height = height
    this.#cellSize = cellSize
    this.#bytesPerRow = (width >> 3) + 1
    this.#bits = new DataView(new ArrayBuffer(this.#bytesPerRow * height + 3))
  }

  /** Whether a cell is marked. Everything outside the map is. */
  has(column: number, row: number): boolean {
    if (column < 0 || row < 0 || column >= this.#width || row >= this.#height) return true
    return (this.#bitsFrom(column, row) & 1) === 1
  }

  set(column: number, row: number, isMarked: boolean): void {
    const at = row * this.#bytesPerRow + (column >> 3)
    const others = this.#bits.getUint8(at) & ~(1 << (column & 7))
    this.#bits.setUint8(at, others | (Number(isMarked) << (column & 7)))
  }

  /** Whether the line `[x0, y0, x1, y1]`, in metres, meets a marked cell. An array, so that nothing is boxed. */
  meets(line: Float64Array): boolean {
    // Always downwards, so that the answer is the same in both directions.
    const upper = line[1] <= line[3] ? 0 : 2
    const x0 = line[upper] / this.#cellSize
    const y0 = line[upper + 1] / this.#cellSize
    const x1 = line[2 - upper] / this.#cellSize
    const y1 = line[3 - upper] / this.#cellSize
    const width = this.#width
    if (!(x0 >= 0 && x1 >= 0 && x0 < width && x1 < width && y0 >= 0 && y1 < this.#height)) return true
    const slope = (x1 - x0) / (y1 - y0)
    const lastRow = y1 | 0
    for (let row = y0 | 0, enters = x0 | 0; row <= lastRow; row++) {
      const leaves = (row === lastRow ? x1 : x0 + (row + 1 - y0) * slope) | 0
      const right = Math.max(enters, leaves)
      for (let left = Math.min(enters, leaves); left <= right; left += SPAN)
        if (this.#bitsFrom(left, row) << (31 - Math.min(right - left, SPAN - 1)) !== 0) return true
      enters = leaves
    }
    return false
  }

  #bitsFrom(column: number, row: number): number {
    return this.#bits.getInt32(row * this.#bytesPerRow + (column >> 3), true) >> (column & 7)
  }
}
