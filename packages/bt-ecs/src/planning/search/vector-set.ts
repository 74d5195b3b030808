import { grown } from '../../system/storage/int-list.ts'

const FIRST_ROOM = 64

const isSame = (a: number, b: number) => a === b || (Number.isNaN(a) && Number.isNaN(b))

/** A set of vectors of one width, numbered in the order in which they came. It is emptied at no cost. */
export class VectorSet {
  /** The members side by side. After them there is always room for one more, the candidate. */
  values: Float64Array
  size = 0
  readonly #width: number
  /** The bits of `values`. */
  #words: Int32Array
  /** Open addressing. An entry is `#base` plus a member's number, so those below `#base` are free. */
  #table = new Int32Array(4 * FIRST_ROOM)
  #base = 1

  constructor(width: number) {
    this.#width = width
    this.values = new Float64Array(FIRST_ROOM * width)
    this.#words = new Int32Array(this.values.buffer)
  }

  /** How many members there is room for, with the candidate. */
  get room(): number {
    return this.#table.length >> 2
  }

  clear(): void {
    this.#base += this.size
    this.size = 0
    if (this.#base < 2 ** 29) return
    this.#table.fill(0)
    this.#base = 1
  }

  /** Makes the candidate a copy of a vector, and returns where in `values` it begins. */
  propose(from: Float64Array, at: number): number {
    const to = this.size * this.#width
    for (let i = 0; i < this.#width; i++) this.values[to + i] = from[at + i]
    return to
  }

  /** The number of the member that equals the candidate, or a negative number. */
  find(): number {
    return this.#table[this.#entryOf(this.size)] - this.#base
  }

  /** Like `find`, but a candidate that is new becomes a member. */
  add(): number {
    const entry = this.#entryOf(this.size)
    if (this.#table[entry] >= this.#base) return this.#table[entry] - this.#base
    this.#table[entry] = this.#base + this.size++
    if (this.size === this.room) this.#grow()
    return this.size - 1
  }

  /** The entry of the table that a vector has, or would get. */
  #entryOf(member: number): number {
    const { values } = this
    const table = this.#table
    const width = this.#width
    const at = member * width
    let hash = 0
    for (let i = at; i < at + width; i++) {
      const value = values[i]
      // Fractions and vast numbers go by their bits. Those of a NaN differ between engines.
      const isPlain = (value | 0) === value || Number.isNaN(value)
      const word = isPlain ? value | 0 : this.#words[2 * i] ^ Math.imul(this.#words[2 * i + 1], 0x85ebca6b)
      hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1)
    }
    for (
      let entry = (hash ^ (hash >>> 15)) & (table.length - 1);
      ;
      entry = (entry + 1) & (table.length - 1)
    ) {
      if (table[entry] < this.#base) return entry
      const other = (table[entry] - this.#base) * width
      let i = 0
      while (i < width && isSame(values[other + i], values[at + i])) i++
      if (i === width) return entry
    }
  }

  #grow(): void {
    this.values = grown(this.values, 2 * this.values.length)
    this.#words = new Int32Array(this.values.buffer)
    this.#table = new Int32Array(2 * this.#table.length)
    for (let member = 0; member < this.size; member++)
      this.#table[this.#entryOf(member)] = this.#base + member
  }
}
