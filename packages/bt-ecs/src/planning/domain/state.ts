/**
 * A planner's state is a few numbers side by side, its cells. A cell holds either one counted value, or the
 * results of up to 30 tests as bits. Many states share one array, so each is given by where it begins.
 */
export type Formula = (states: Float64Array, at: number) => number

export const BITS_IN_CELL = 30

/** For each cell, the bits that matter. A counted value is either all bits or none. */
export type Mask = Int32Array

/** Some bits of one cell, and the values that they have to have, or are given. */
export type Pattern = readonly [cell: number, mask: number, bits: number]

/** Three numbers for each cell that the patterns touch. Nothing, if two of them disagree. */
export function merge(patterns: readonly Pattern[]): Int32Array | undefined {
  const byCell = new Map<number, Pattern>()
  for (const [cell, mask, bits] of patterns) {
    const [, oldMask, oldBits] = byCell.get(cell) ?? [cell, 0, 0]
    if ((oldBits ^ bits) & oldMask & mask) return undefined
    byCell.set(cell, [cell, oldMask | mask, oldBits | bits])
  }
  return Int32Array.from([...byCell.values()].flat())
}

/** One of the tests that a condition joins with `&&`. Conditions that have the same test share it. */
export interface Conjunct {
  readonly id: number
  readonly text: string
  readonly test: Formula
  /** Present if the test is no more than one bit. */
  readonly pattern: Pattern | undefined
  /** What it depends on, now or after any steps. */
  readonly reads: Mask
  /** The steps that can make it true, or bring that nearer. */
  readonly helpers: number[]
  /** For a threshold on a count: how far a state is from it. */
  shortfall?: Formula
  /** And how much of that each helper makes up. Infinity if it may be all. */
  readonly gains: number[]
}

export class Condition {
  readonly parts: readonly Conjunct[]
  readonly #patterns: Int32Array
  readonly #tests: readonly Formula[]

  constructor(parts: readonly Conjunct[]) {
    const patterns = merge(parts.flatMap(({ pattern }) => (pattern ? [pattern] : [])))
    this.parts = parts
    this.#patterns = patterns ?? Int32Array.of(0, 0, 1)
    this.#tests = parts.flatMap(({ pattern, test }) => (pattern ? [] : test))
  }

  holds(states: Float64Array, at: number): boolean {
    const patterns = this.#patterns
    for (let i = 0; i < patterns.length; i += 3)
      if ((states[at + patterns[i]] & patterns[i + 1]) !== patterns[i + 2]) return false
    for (let i = 0; i < this.#tests.length; i++) if (this.#tests[i](states, at) === 0) return false
    return true
  }
}

/** One key that a step gives: the bits that follow from that, and its cell, if it has one. */
export interface Assignment {
  readonly patterns: readonly Pattern[]
  readonly cell: number
  readonly value: Formula
}

export class Effect {
  readonly #patterns: Int32Array
  /** Empty unless some key has a cell. Then the order counts, since a value may read an earlier key. */
  readonly #inOrder: readonly Assignment[]

  constructor(assignments: readonly Assignment[]) {
    const isOrdered = assignments.some(({ cell }) => cell >= 0)
    this.#inOrder = isOrdered ? assignments : []
    this.#patterns = merge(isOrdered ? [] : assignments.flatMap(({ patterns }) => patterns)) as Int32Array
  }

  /** Changes a state in place. */
  apply(states: Float64Array, at: number): void {
    const patterns = this.#patterns
    for (let i = 0; i < patterns.length; i += 3)
      states[at + patterns[i]] = (states[at + patterns[i]] & ~patterns[i + 1]) | patterns[i + 2]
    if (this.#inOrder.length > 0) this.#applyInOrder(states, at)
  }

  #applyInOrder(states: Float64Array, at: number): void {
    for (let i = 0; i < this.#inOrder.length; i++) {
      const { patterns, cell, value } = this.#inOrder[i]
      if (cell >= 0) states[at + cell] = value(states, at)
      for (let j = 0; j < patterns.length; j++) {
        const pattern = patterns[j]
        states[at + pattern[0]] = (states[at + pattern[0]] & ~pattern[1]) | pattern[2]
      }
    }
  }
}

export function overlap(a: Mask, b: Mask): boolean {
  for (let cell = 0; cell < a.length; cell++) if (a[cell] & b[cell]) return true
  return false
}

export function include(mask: Mask, more: Mask): void {
  for (let cell = 0; cell < mask.length; cell++) mask[cell] |= more[cell]
}
