import { childrenOf, type NodeTable } from '../table/table.ts'

/**
 * About how many nodes go into one function. An engine inlines only so much into each function, and
 * declines to optimise a very large one at all.
 */
const PART_SIZE = 80
/** A smaller branch is not worth a call of its own. */
const SMALLEST_PART = 16
/** What a call counts for in its caller, in nodes. */
const CALL_SIZE = 2
/** The most runs that siblings are cut into at once. */
const MOST_RUNS = 16

interface Row {
  readonly index: number
}

/**
 * Cuts a large tree into functions. From the leaves up, a node that has grown too large calls its largest
 * branches instead of holding their code. So a tick makes few calls, and none for the short tests that
 * guard a large branch.
 */
export class Parts {
  /** The node has a function of its own. */
  readonly isApart: Uint8Array
  /** The node is one of so many small branches that they do not fit their parent's function together. */
  readonly isCrowdedOut: Uint8Array
  /** How much of its parent's function each node takes. */
  readonly #size: Int32Array

  constructor({ end, kind, kinds }: NodeTable) {
    const size = new Int32Array(end.length)
    this.#size = size
    this.isApart = new Uint8Array(end.length)
    this.isCrowdedOut = new Uint8Array(end.length)
    const isInline = (node: number) => kinds[kind[node]].inline
    const branchesOf = (node: number): number[] =>
      childrenOf(end, node).flatMap((child) => (isInline(child) ? branchesOf(child) : child))

    for (let node = end.length - 1; node >= 0; node--) {
      size[node] = childrenOf(end, node).reduce((sum, child) => sum + size[child], 1)
      if (size[node] <= PART_SIZE || isInline(node)) continue
      const branches = branchesOf(node).sort((a, b) => size[b] - size[a])
      for (const branch of branches) {
        if (size[node] <= PART_SIZE || size[branch] < SMALLEST_PART) break
        size[node] -= size[branch] - CALL_SIZE
        size[branch] = CALL_SIZE
        this.isApart[branch] = 1
      }
      if (size[node] > PART_SIZE) for (const branch of branches) this.isCrowdedOut[branch] = 1
      size[node] = Math.min(size[node], PART_SIZE)
    }
  }

  /** Cuts siblings into runs, or into a single one if they fit a function. */
  inRuns<T extends Row>(siblings: readonly T[]): T[][] {
    const limit = Math.max(PART_SIZE, this.#sizeOf(siblings) / MOST_RUNS)
    const runs: T[][] = []
    let room = 0
    for (const sibling of siblings) {
      if (this.#size[sibling.index] > room) {
        runs.push([])
        room = limit
      }
      runs[runs.length - 1].push(sibling)
      room -= this.#size[sibling.index]
    }
    return runs
  }

  isWorthACall(run: readonly Row[]): boolean {
    return this.#sizeOf(run) >= SMALLEST_PART
  }

  #sizeOf(siblings: readonly Row[]): number {
    return siblings.reduce((sum, { index }) => sum + this.#size[index], 0)
  }
}
