import { grown, roomFor } from './int-list.ts'
import type { Rows } from './rows.ts'

/** How many agents of each squad are inside. A world's pool counts everyone as squad 0. */
export interface Occupancy {
  counts: Int32Array
}

/** One limit node's way into a pool. An agent's claim is 1 more than the squad that it counts for, or 0. */
export class Pool {
  readonly #agents: Rows
  readonly #column: number
  readonly #bySquad: boolean
  readonly occupancy: Occupancy

  constructor(agents: Rows, column: number, bySquad: boolean, occupancy: Occupancy) {
    this.#agents = agents
    this.#column = column
    this.#bySquad = bySquad
    this.occupancy = occupancy
  }

  holds(row: number): boolean {
    return this.#agents.columns[this.#column][row] === this.#squadOf(row) + 1
  }

  enter(row: number, max: number): boolean {
    this.leave(row)
    const squad = this.#squadOf(row)
    if (this.#countsUpTo(squad)[squad] >= max) return false
    this.#agents.columns[this.#column][row] = squad + 1
    this.count(row)
    return true
  }

  /** Adds the agent's claim, if it has one, to the counts. */
  count(row: number): void {
    const squad = this.#agents.columns[this.#column][row] - 1
    if (squad >= 0) this.#countsUpTo(squad)[squad]++
  }

  leave(row: number): void {
    const claims = this.#agents.columns[this.#column]
    if (claims[row] === 0) return
    this.occupancy.counts[claims[row] - 1]--
    claims[row] = 0
  }

  #squadOf(row: number): number {
    return this.#bySquad ? this.#agents.squad[row] : 0
  }

  #countsUpTo(squad: number): Int32Array {
    const { occupancy } = this
    if (squad >= occupancy.counts.length) occupancy.counts = grown(occupancy.counts, roomFor(squad))
    return occupancy.counts
  }
}
