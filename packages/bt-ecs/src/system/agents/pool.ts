import { grown, roomFor } from '../storage/int-list.ts'
import type { Rows } from '../storage/rows.ts'

/** How many agents of each squad are inside. A world's pool counts everyone as squad 0. */
export interface Occupancy {
  counts: Int32Array
}

/** One limit node's way into a pool. An agent's claim is 1 more than the squad that it counts for, or 0. */
export class Pool {
  readonly occupancy: Occupancy
  /** The tree's ways into the same pool. An agent that is inside through several takes one place. */
  doors: readonly Pool[] = [this]
  readonly #agents: Rows
  readonly #column: number
  readonly #bySquad: boolean

  constructor(agents: Rows, column: number, bySquad: boolean, occupancy: Occupancy) {
    this.#agents = agents
    this.#column = column
    this.#bySquad = bySquad
    this.occupancy = occupancy
  }

  holds(row: number): boolean {
    return this.#claims()[row] === this.#squadOf(row) + 1
  }

  enter(row: number, max: number): boolean {
    this.leave(row)
    const squad = this.#squadOf(row)
    const counts = this.#countsUpTo(squad)
    const isInside = this.#firstDoorOf(row, squad + 1) !== undefined
    if (counts[squad] - Number(isInside) >= max) return false
    if (!isInside) counts[squad]++
    this.#claims()[row] = squad + 1
    return true
  }

  /** Adds the agent's claim, if it has one, to counts that are being made anew. */
  count(row: number): void {
    const claim = this.#claims()[row]
    if (claim !== 0 && this.#firstDoorOf(row, claim) === this) this.#countsUpTo(claim - 1)[claim - 1]++
  }

  leave(row: number): void {
    const claim = this.#claims()[row]
    if (claim === 0) return
    this.#claims()[row] = 0
    if (!this.#firstDoorOf(row, claim)) this.occupancy.counts[claim - 1]--
  }

  #claims() {
    return this.#agents.columns[this.#column]
  }

  #firstDoorOf(row: number, claim: number): Pool | undefined {
    for (let i = 0; i < this.doors.length; i++)
      if (this.doors[i].#claims()[row] === claim) return this.doors[i]
    return undefined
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

/** The helper of a node that has a pool: it gives the population its way into each. */
export function openPools(
  agents: Rows & { pools: Pool[]; readonly commons: { readonly occupancies: Map<string, Occupancy> } },
): Pool[] {
  const { table, commons } = agents
  agents.pools = table.pools.map(({ scope, name, slot }) => {
    const shared = name === undefined ? undefined : commons.occupancies.get(`${scope} ${name}`)
    const occupancy = shared ?? { counts: new Int32Array(0) }
    if (name !== undefined) commons.occupancies.set(`${scope} ${name}`, occupancy)
    return new Pool(agents, table.slots[slot].column, scope === 'squad', occupancy)
  })
  for (const pool of agents.pools)
    pool.doors = agents.pools.filter(({ occupancy }) => occupancy === pool.occupancy)
  return agents.pools
}
