/** What a search finds. It is never changed, so agents share it, and it is JSON data, so it is saved as it is. */
export interface Plan {
  /** The goal that it meets. For tasks, 0. */
  readonly goal: number
  readonly steps: readonly number[]
  /** For tasks, the methods that were chosen and where in them each step is. See `Decomposition`. */
  readonly trail: readonly number[]
}

export const Verdict = { Searching: 0, Found: 1, Impossible: 2, GaveUp: 3, TooDeep: 4 } as const
export type Verdict = (typeof Verdict)[keyof typeof Verdict]

/** What a search is asked. */
export interface Question {
  /** A state, and then the cost of each step or the score of each method. Between them, they say everything. */
  readonly values: Float64Array
  /** Which goal to meet. For tasks, what to do about `plan`. */
  goal: number
  /** For tasks, the plan that is running, and how many of its steps are done. */
  plan: Plan | undefined
  position: number
}

/** A search that can be left off and taken up again. The same question always takes the same work. */
export interface Search {
  /** The work done since `begin`. */
  readonly work: number
  /** After `Found`. */
  readonly plan: Plan | undefined
  /** It has copied what it needs of the question. */
  begin(question: Question): void
  /** Goes on until it has an answer, or has done at least this much work in all. */
  run(until: number): Verdict
}

const MOST_PLANS = 4096

function isSame(list: readonly number[], items: Int32Array, length: number): boolean {
  if (list.length !== length) return false
  for (let i = 0; i < length; i++) if (list[i] !== items[i]) return false
  return true
}

interface List {
  readonly items: Int32Array
  readonly length: number
}

function hashOf({ items, length }: List, seed: number): number {
  let hash = seed
  for (let i = 0; i < length; i++) hash = (Math.imul(hash, 0x01000193) + items[i] + 1) | 0
  return hash
}

/** Gives the same object for a plan that has been found before, so that searching again allocates nothing. */
export class PlanCache {
  readonly #byHash = new Map<number, Plan>()

  get(goal: number, steps: List, trail: List): Plan {
    const hash = hashOf(trail, hashOf(steps, goal)) & 0x3fffffff
    const known = this.#byHash.get(hash)
    const isKnown =
      known?.goal === goal &&
      isSame(known.steps, steps.items, steps.length) &&
      isSame(known.trail, trail.items, trail.length)
    return isKnown ? known : this.#add(hash, goal, steps, trail)
  }

  #add(hash: number, goal: number, ...lists: List[]): Plan {
    const [steps, trail] = lists.map(({ items, length }) => Array.from(items.subarray(0, length)))
    const plan = { goal, steps, trail }
    if (this.#byHash.size === MOST_PLANS) this.#byHash.clear()
    this.#byHash.set(hash, plan)
    return plan
  }
}
