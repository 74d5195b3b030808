import { hash32 } from '../../math/index.ts'
import type { Columns } from '../bodies/columns.ts'
import type { Parts } from '../parts.ts'

/** A step's digest covers the columns of one in this many bodies, in turn. */
const SHARES = 32

/** Every column but those of the world's and the crowd's identities, which a run does not depend on. */
function columnsOf({ rows, modules, walking }: Parts): Columns[string][] {
  const { entity: _, origin: __, ...own } = rows.columns
  const { x, y, vx, vy, headingX, headingY } = walking.walkers
  return [
    x,
    y,
    vx,
    vy,
    headingX,
    headingY,
    ...[own, ...modules.list.map(({ columns }) => columns)].flatMap(Object.values),
  ]
}

/** A column's entries as whole numbers, `width` to each. */
function wordsOf(column: Columns[string]) {
  const isFloat = column instanceof Float32Array || column instanceof Float64Array
  const width = isFloat ? column.BYTES_PER_ELEMENT / 4 : 1
  return {
    words: isFloat ? new Int32Array(column.buffer, column.byteOffset, column.length * width) : column,
    width,
  }
}

/** 64 bits over every body's state and the running totals. */
export function hashOf(parts: Parts): string {
  const { rows, walking, random, moves } = parts
  const { serial } = rows.columns
  let low = 1
  let high = 2
  const add = (word: number) => {
    low = hash32(low, word)
    high = (Math.imul(high, 0x01000193) + low) | 0
  }
  for (const word of [walking.steps, random.drawn, rows.added, ...Object.values(moves.failed)]) add(word)
  for (const { words, width } of columnsOf(parts).map(wordsOf))
    for (let row = 1; row < rows.limit; row++)
      for (let at = 0; at < width && serial[row] !== 0; at++) add(words[row * width + at])
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}

/** A hash that is cheap enough for every step of a recording: of all positions, and a share of the rest. */
export class Digest {
  readonly #parts: Parts
  #columns: ReturnType<typeof wordsOf>[] = []
  /** Two of the arrays that `#columns` was made from. Each stands for the set that is replaced with it. */
  #serial: unknown
  #x: unknown

  constructor(parts: Parts) {
    this.#parts = parts
  }

  take(): number {
    const { rows, walking, random, ai } = this.#parts
    if (this.#serial !== rows.columns.serial || this.#x !== walking.walkers.x) {
      this.#columns = columnsOf(this.#parts).map(wordsOf)
      this.#serial = rows.columns.serial
      this.#x = walking.walkers.x
    }
    const share = Math.ceil(rows.limit / SHARES)
    const first = share * (walking.steps % SHARES)
    let hash = hash32(hash32(walking.count, ai.size), random.drawn)
    for (let i = 0; i < this.#columns.length; i++)
      hash =
        i < 2
          ? this.#fold(hash, i, 0, rows.limit)
          : this.#fold(hash, i, first, Math.min(first + share, rows.limit))
    // It then fits a small integer in every engine.
    return hash32(hash, 0) >> 1
  }

  #fold(start: number, column: number, first: number, end: number): number {
    const { serial } = this.#parts.rows.columns
    const { words, width } = this.#columns[column]
    let hash = start
    for (let row = first; row < end; row++)
      if (serial[row] !== 0)
        hash = Math.imul((hash << 5) ^ (hash >>> 27) ^ words[row * width + width - 1], 0x01000193)
    return hash
  }
}
