import type { Walkers } from './walkers.ts'

/** Metres along the side of a square of the grid. */
export const SQUARE = 2
const NOBODY = -1

/** Everyone, at any detail, in a linked list per square. Only those who change square cost anything. */
export class Grid {
  /** Squares across and down, with an empty border so that every square in use has eight neighbours. */
  readonly columns: number
  readonly rows: number
  readonly counts: Int32Array
  readonly #first: Int32Array
  #squareOf: Int32Array
  #next: Int32Array
  #previous: Int32Array

  constructor(width: number, height: number, capacity: number) {
    this.columns = Math.ceil(width / SQUARE) + 3
    this.rows = Math.ceil(height / SQUARE) + 3
    this.counts = new Int32Array(this.columns * this.rows)
    this.#first = new Int32Array(this.counts.length).fill(NOBODY)
    this.#squareOf = new Int32Array(capacity)
    this.#next = new Int32Array(capacity)
    this.#previous = new Int32Array(capacity)
  }

  grow(capacity: number): void {
    const grown = (old: Int32Array) => {
      const array = new Int32Array(capacity)
      array.set(old)
      return array
    }
    this.#squareOf = grown(this.#squareOf)
    this.#next = grown(this.#next)
    this.#previous = grown(this.#previous)
  }

  /** The square of a point that is on the map, or less than a square beyond it. */
  squareAt(x: number, y: number): number {
    return ((y / SQUARE + 1) | 0) * this.columns + ((x / SQUARE + 1) | 0)
  }

  squareOf(id: number): number {
    return this.#squareOf[id]
  }

  insert(id: number, square: number): void {
    const first = this.#first[square]
    if (first !== NOBODY) this.#previous[first] = id
    this.#next[id] = first
    this.#previous[id] = NOBODY
    this.#first[square] = id
    this.#squareOf[id] = square
    this.counts[square]++
  }

  remove(id: number): void {
    const square = this.#squareOf[id]
    const next = this.#next[id]
    const previous = this.#previous[id]
    if (next !== NOBODY) this.#previous[next] = previous
    if (previous !== NOBODY) this.#next[previous] = next
    else this.#first[square] = next
    this.counts[square]--
  }

  move(id: number, square: number): void {
    if (square === this.#squareOf[id]) return
    this.remove(id)
    this.insert(id, square)
  }

  /** All `count` ids, square by square. Inserting them in reverse gives the same lists. */
  list(count: number): Int32Array {
    const ids = new Int32Array(count)
    let listed = 0
    for (const first of this.#first)
      for (let id = first; id !== NOBODY; id = this.#next[id]) ids[listed++] = id
    return ids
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
  densityAt(x: number, y: number): number {
    const { counts, columns } = this
    const across = x / SQUARE + 0.5
    const down = y / SQUARE + 0.5
    if (!(across >= 0 && down >= 0 && across < columns - 1 && down < this.rows - 1)) return 0
    const at = (down | 0) * columns + (across | 0)
    const right = across - (across | 0)
    const upper = counts[at] + (counts[at + 1] - counts[at]) * right
    const lower = counts[at + columns] + (counts[at + columns + 1] - counts[at + columns]) * right
    return (upper + (lower - upper) * (down - (down | 0))) / (SQUARE * SQUARE)
  }

  near(walkers: Walkers, x: number, y: number, radius: number, found: Int32Array | Uint32Array): number {
    if (!(radius >= 0) || Number.isNaN(x + y)) return 0
    const left = lineOf(x - radius, this.columns)
    const right = lineOf(x + radius, this.columns)
    const bottom = lineOf(y + radius, this.rows)
    let count = 0
    for (let row = lineOf(y - radius, this.rows); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let id = this.#first[row * this.columns + column]; id !== NOBODY; id = this.#next[id]) {
          if (count === found.length) return count
          const dx = walkers.x[id] - x
          const dy = walkers.y[id] - y
          if (dx * dx + dy * dy <= radius * radius) found[count++] = id
        }
      }
    }
    return count
  }
}

const lineOf = (metres: number, lines: number) => Math.max(0, Math.min(lines - 1, metres / SQUARE + 1)) | 0
