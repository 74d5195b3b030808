import { withRoom } from '../../math/columns.ts'

/** A binary heap of integers, least key first. Keys are integers too, so that no call boxes a number. */
export class Heap {
  size = 0
  /** Key, then item. */
  #pairs = new Int32Array(512)

  get leastKey(): number {
    return this.#pairs[0]
  }

  get leastItem(): number {
    return this.#pairs[1]
  }

  push(key: number, item: number): void {
    if (2 * this.size + 2 > this.#pairs.length) this.#pairs = withRoom(this.#pairs, 2 * this.size + 2)
    this.#rise(this.size++, key, item)
  }

  pop(): number {
    const pairs = this.#pairs
    const least = pairs[1]
    const last = --this.size
    // The hole sinks to the bottom without a branch to mispredict; the last pair seldom rises far from there.
    let hole = 0
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += +(pairs[2 * child + 2] < pairs[2 * child])
      pairs[2 * hole] = pairs[2 * child]
      pairs[2 * hole + 1] = pairs[2 * child + 1]
      hole = child
    }
    this.#rise(hole, pairs[2 * last], pairs[2 * last + 1])
    return least
  }

  #rise(from: number, key: number, item: number): void {
    const pairs = this.#pairs
    let hole = from
    while (hole > 0) {
      const parent = (hole - 1) >> 1
      if (pairs[2 * parent] <= key) break
      pairs[2 * hole] = pairs[2 * parent]
      pairs[2 * hole + 1] = pairs[2 * parent + 1]
      hole = parent
    }
    pairs[2 * hole] = key
    pairs[2 * hole + 1] = item
  }
}
