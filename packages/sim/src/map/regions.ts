import { withRoom } from '../math/columns.ts'
import type { Patches } from './patches.ts'
import { PANIC_TERRAIN } from './rectangles.ts'

/** Past this many patches, the search for a way round an edit costs more than labelling afresh. */
const LONGEST_SEARCH = 2000

/** Numbers the connected sets of patches from 1. Patches that cannot be walked on get 0. */
export class Regions {
  ofPatch = new Int32Array(0)
  readonly #patches: Patches
  readonly #barred: number
  #last = 0

  constructor(patches: Patches, panic: boolean) {
    this.#patches = patches
    this.#barred = panic ? 0 : PANIC_TERRAIN
    this.ofPatch = new Int32Array(patches.closed.length)
    for (const block of patches.ofBlock) for (const patch of block) this.#flood(patch)
  }

  /**
   * Labels some patches that have changed, given those that lay or lie beside them. Returns false, and is of
   * no more use, if the edit may have split a region or joined two.
   */
  mend(changed: readonly number[], beside: readonly number[]): boolean {
    this.ofPatch = withRoom(this.ofPatch, this.#patches.nodeLimit)
    const { ofPatch } = this
    for (const patch of changed) ofPatch[patch] = 0
    const rim = beside.filter((patch) => ofPatch[patch] !== 0)
    const near = new Set([...changed, ...rim])
    for (const region of new Set(rim.map((patch) => ofPatch[patch]))) {
      const missing = new Set(rim.filter((patch) => ofPatch[patch] === region))
      const reached = new Set([...missing].slice(0, 1))
      for (const patch of reached) {
        missing.delete(patch)
        if (missing.size === 0 && !near.has(patch)) continue
        for (const other of this.#patches.neighboursOf(patch)) {
          if (!this.#isWalkable(other)) continue
          ofPatch[other] ||= region
          if (ofPatch[other] !== region || reached.add(other).size > LONGEST_SEARCH) return false
        }
      }
      if (missing.size > 0) return false
    }
    for (const patch of changed) this.#flood(patch)
    return true
  }

  #isWalkable(patch: number): boolean {
    return !this.#patches.closed[patch] && !(this.#patches.terrain[patch] & this.#barred)
  }

  /** Begins a region at a patch, unless it has one or can have none. */
  #flood(seed: number): void {
    const { ofPatch } = this
    if (ofPatch[seed] !== 0 || !this.#isWalkable(seed)) return
    const { firstLink, nextLink, into } = this.#patches
    const stack = [seed]
    ofPatch[seed] = ++this.#last
    for (let patch = stack.pop(); patch !== undefined; patch = stack.pop()) {
      for (let link = firstLink[patch]; link >= 0; link = nextLink[link]) {
        if (ofPatch[into[link]] !== 0 || !this.#isWalkable(into[link])) continue
        ofPatch[into[link]] = this.#last
        stack.push(into[link])
      }
    }
  }
}
