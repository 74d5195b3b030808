import type { MapSize } from './cells.ts'

/** The bits that one read is sure to hold, wherever in a byte it starts. */
const SPAN = 24

/** One bit for each cell of a map: small enough to stay in cache, and a line is tested a row at a time. */
export class CellMask {
  readonly #width: number
  readonly #height: number
  readonly #cellSize: number
  readonly #bytesPerRow: number
  readonly #bits: DataView

  constructor({ width, height, cellSize }: MapSize) {
    this.#width = width
    this.#height = height
    this.#cellSize = cellSize
    this.#bytesPerRow = (width >> 3) + 1
    this.#bits = new DataView(new ArrayBuffer(this.#bytesPerRow * height + 3))
  }

  /** Whether a cell is marked. Everything outside the map is. */
  has(column: number, row: number): boolean {
    if (column < 0 || row < 0 || column >= this.#width || row >= this.#height) return true
    return (bitsAt(this.#bits, row * this.#bytesPerRow, column) & 1) === 1
  }

  /** Whether any cell of a row is marked, from `left` up to `right`. */
  hasAny(row: number, left: number, right: number): boolean {
    if (left < 0 || row < 0 || right > this.#width || row >= this.#height) return true
    for (; left < right; left += SPAN)
      if (bitsAt(this.#bits, row * this.#bytesPerRow, left) << (32 - Math.min(SPAN, right - left)) !== 0)
        return true
    return false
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
    const bits = this.#bits
    const bytesPerRow = this.#bytesPerRow
    const lastRow = (y1 | 0) * bytesPerRow
    let crossing = x0 + ((y0 | 0) + 1 - y0) * slope
    let enters = x0 | 0
    for (let row = (y0 | 0) * bytesPerRow; row <= lastRow; row += bytesPerRow, crossing += slope) {
      const leaves = (row === lastRow ? x1 : crossing) | 0
      // The lesser of the two and their distance, without a branch to mispredict.
      const sign = (leaves - enters) >> 31
      let left = enters + ((leaves - enters) & sign)
      let more = ((leaves - enters) ^ sign) - sign
      for (; more >= SPAN; more -= SPAN, left += SPAN)
        if (bitsAt(bits, row, left) << (32 - SPAN) !== 0) return true
      if (bitsAt(bits, row, left) << (31 - more) !== 0) return true
      enters = leaves
    }
    return false
  }
}

/** The bits from a column on, in the row that begins at a byte. */
const bitsAt = (bits: DataView, row: number, column: number) =>
  bits.getInt32(row + (column >> 3), true) >> (column & 7)
