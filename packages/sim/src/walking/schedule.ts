/** The most steps between two moves of one person. */
export const MAX_PERIOD = 32

/** Who moves when: a ring with a slot for each coming step, each slot a bit per id. */
export class Schedule {
  readonly #bits: Int32Array
  readonly #words: number

  constructor(capacity: number) {
    this.#words = Math.ceil(capacity / 32)
    this.#bits = new Int32Array(this.#words * MAX_PERIOD)
  }

  book(id: number, slot: number): void {
    this.#bits[slot * this.#words + (id >> 5)] |= 1 << id
  }

  cancel(id: number, slot: number): void {
    this.#bits[slot * this.#words + (id >> 5)] &= ~(1 << id)
  }

  /** Moves everyone in a slot to the next, which it returns. */
  postpone(slot: number): number {
    const bits = this.#bits
    const words = this.#words
    const next = (slot + 1) % MAX_PERIOD
    for (let word = 0; word < words; word++) bits[next * words + word] |= bits[slot * words + word]
    bits.fill(0, slot * words, (slot + 1) * words)
    return next
  }

  /** Writes a slot's ids in ascending order and returns how many. */
  list(slot: number, ids: Int32Array): number {
    const bits = this.#bits
    const words = this.#words
    let count = 0
    for (let word = 0; word < words; word++) {
      for (let rest = bits[slot * words + word]; rest !== 0; rest &= rest - 1) {
        ids[count++] = word * 32 + 31 - Math.clz32(rest & -rest)
      }
    }
    return count
  }
}

/** How many steps come before the one that a slot stands for. */
export const stepsBefore = (slot: number, now: number) => (slot - now) & (MAX_PERIOD - 1)

/** In a crowd larger than this, memory is slower than arithmetic. */
const GREAT_CROWD = 1 << 16

/**
 * Steps from now to a person's next turn. Turns are spread evenly over the period in runs of 16 ids, since
 * that many share a cache line in each column; in a great crowd, in runs of 512 and more, which the processor
 * fetches ahead.
 */
export const stepsToTurn = (id: number, period: number, now: number) =>
  period - (((now & 0x1fff_ffff) + (id >> (id < GREAT_CROWD ? 4 : 24 - Math.clz32(id)))) % period)
