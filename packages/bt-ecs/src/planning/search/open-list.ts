import { grown } from '../../system/storage/int-list.ts'

/** The states that a search has yet to look at, as a binary heap. The cheapest comes first, and then the newest. */
export class OpenList {
  size = 0
  /** Two numbers for each entry: its bound on the cost of a plan, and its state. */
  #entries = new Float64Array(128)

  /** The bound is taken from an array, since a fraction that is passed to a function may be boxed. */
  push(state: number, bounds: Float64Array): void {
    if (2 * this.size === this.#entries.length) this.#entries = grown(this.#entries, 4 * this.size)
    const entries = this.#entries
    const bound = bounds[state]
    let at = 2 * this.size++
    while (at > 0) {
      const parent = ((at - 2) >> 2) << 1
      if (entries[parent] < bound || (entries[parent] === bound && entries[parent + 1] > state)) break
      entries[at] = entries[parent]
      entries[at + 1] = entries[parent + 1]
      at = parent
    }
    entries[at] = bound
    entries[at + 1] = state
  }

  pop(): number {
    const entries = this.#entries
    const first = entries[1] | 0
    const last = 2 * --this.size
    const bound = entries[last]
    const state = entries[last + 1]
    let at = 0
    for (let child = 2; child < last; child = 2 * at + 2) {
      const isRightFirst =
        child + 2 < last &&
        (entries[child + 2] < entries[child] ||
          (entries[child + 2] === entries[child] && entries[child + 3] > entries[child + 1]))
      if (isRightFirst) child += 2
      if (bound < entries[child] || (bound === entries[child] && state > entries[child + 1])) break
      entries[at] = entries[child]
      entries[at + 1] = entries[child + 1]
      at = child
    }
    entries[at] = bound
    entries[at + 1] = state
    return first
  }
}
