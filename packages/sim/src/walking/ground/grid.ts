import { resized } from '../../math/columns.ts'
import type { Allocate } from '../../threads/index.ts'
import * as measures from '../measures.ts'
import type { Walkers } from '../walkers.ts'
import type { Squares } from './squares.ts'

const SQUARE = measures.SQUARE

const NOBODY = -1

/** Everyone, at any detail, in a linked list per square. Only those who change square cost anything. */
export class Grid {
  readonly #squares: Squares
  /** The square that each id is filed in. */
  squareOf: Int32Array = new Int32Array(0)
  /** Whether the last `near` had no room for someone. */
  hasOverflowed = false
  #next = new Int32Array(0)
  #previous = new Int32Array(0)
  /** A bit for each id, set for those at full detail. */
  #watchers = new Int32Array(0)
  /** By id, the ground that a body takes beyond a person's. Absent until someone's is not 0. */
  #surplus: Int32Array | undefined

  /** It keeps the squares' counts up to date. */
  constructor(squares: Squares) {
    this.#squares = squares
  }

  clear(): void {
    this.#squares.clear()
    this.#watchers.fill(0)
    this.#surplus = undefined
  }

  grow(capacity: number, allocate: Allocate): void {
    const grown = (old: Int32Array) => {
      const array = allocate(Int32Array, capacity)
      array.set(old)
      return array
    }
    this.squareOf = grown(this.squareOf)
    this.#next = grown(this.#next)
    this.#previous = grown(this.#previous)
    this.#watchers = resized(this.#watchers, (capacity >> 5) + 1)
    this.#surplus &&= grown(this.#surplus)
  }

  /** For someone who is in the grid. */
  setSurplus(id: number, surplus: number): void {
    if (surplus === 0 && !this.#surplus) return
    this.#surplus ??= new Int32Array(this.squareOf.length)
    this.#squares.addToSurplus(this.squareOf[id], surplus - this.#surplus[id])
    this.#surplus[id] = surplus
  }

  /** For someone who is in the grid: whether they are at full detail. */
  setWatcher(id: number, isWatcher: boolean): void {
    if (this.#isWatcher(id) === isWatcher) return
    this.#watchers[id >> 5] ^= 1 << id
    this.#squares.addWatchers(this.squareOf[id], isWatcher ? 1 : -1)
  }

  #isWatcher(id: number): boolean {
    return ((this.#watchers[id >> 5] >> id) & 1) === 1
  }

  /** Someone new is no watcher, and has no surplus. */
  insert(id: number, square: number): void {
    const first = this.#squares.firstIn(square)
    if (first !== NOBODY) this.#previous[first] = id
    this.#next[id] = first
    this.#previous[id] = NOBODY
    this.#squares.setFirst(square, id)
    this.squareOf[id] = square
    this.#squares.addToCount(square, 1)
  }

  remove(id: number): void {
    this.setSurplus(id, 0)
    this.setWatcher(id, false)
    this.#unlink(id)
  }

  move(id: number, square: number): void {
    const from = this.squareOf[id]
    if (square === from) return
    this.#unlink(id)
    this.insert(id, square)
    if (this.#surplus || this.#isWatcher(id)) this.#moveTraits(id, from, square)
  }

  #moveTraits(id: number, from: number, to: number): void {
    const squares = this.#squares
    const surplus = this.#surplus?.[id] ?? 0
    if (surplus !== 0) {
      squares.addToSurplus(from, -surplus)
      squares.addToSurplus(to, surplus)
    }
    if (!this.#isWatcher(id)) return
    squares.addWatchers(from, -1)
    squares.addWatchers(to, 1)
  }

  #unlink(id: number): void {
    const square = this.squareOf[id]
    const next = this.#next[id]
    const previous = this.#previous[id]
    if (next !== NOBODY) this.#previous[next] = previous
    if (previous !== NOBODY) this.#next[previous] = next
    else this.#squares.setFirst(square, next)
    this.#squares.addToCount(square, -1)
  }

  /** All `count` ids, square by square. Inserting them in reverse gives the same lists. */
  list(count: number): Int32Array {
    const ids = new Int32Array(count)
    let listed = 0
    const squares = this.#squares
    for (let square = 0; square < squares.columns * squares.rows; square++)
      for (let id = squares.firstIn(square); id !== NOBODY; id = this.#next[id]) ids[listed++] = id
    return ids
  }

  near(walkers: Walkers, x: number, y: number, radius: number, found: Int32Array | Uint32Array): number {
    this.hasOverflowed = false
    if (!(radius >= 0) || Number.isNaN(x + y)) return 0
    const { columns, rows } = this.#squares
    const left = lineOf(x - radius, columns)
    const right = lineOf(x + radius, columns)
    const bottom = lineOf(y + radius, rows)
    const { x: xs, y: ys } = walkers
    const next = this.#next
    let count = 0
    for (let row = lineOf(y - radius, rows); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let id = this.#squares.firstIn(row * columns + column); id !== NOBODY; id = next[id]) {
          const dx = xs[id] - x
          const dy = ys[id] - y
          const isNear = dx * dx + dy * dy <= radius * radius
          if (count < found.length) {
            // Whether someone is near is a toss-up, and a branch on it would often be mispredicted.
            found[count] = id
            count += +isNear
          } else if (isNear) {
            this.hasOverflowed = true
            return count
          }
        }
      }
    }
    return count
  }
}

const lineOf = (metres: number, lines: number) => Math.max(0, Math.min(lines - 1, metres / SQUARE + 1)) | 0
