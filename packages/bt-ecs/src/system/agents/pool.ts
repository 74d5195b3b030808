import { Claims } from '../storage/claims.ts'
import { grown, roomFor } from '../storage/int-list.ts'
import type { PoolAccess, Population } from './population.ts'

const NONE = -1

/**
 * One node's way into some claims. The node's slot holds 1 more than the place that the agent has, or 0. The system
 * has it leave however its tree ends, and count anew after a restore or a reload.
 */
export class Pool implements PoolAccess {
  readonly claims: Claims
  readonly node: number
  protected readonly agents: Population
  /** The tree's ways into the same claims. An agent that has a place through several counts once. */
  protected readonly doors: Pool[]
  readonly #column: number
  #tickets = new Int32Array(0)

  /** Pools of one name share their claims, even between trees. */
  constructor(agents: Population, slot: number, name: string | undefined) {
    const { claimsByName } = agents.system
    this.claims = (name !== undefined && claimsByName.get(name)) || new Claims()
    if (name !== undefined) claimsByName.set(name, this.claims)
    this.agents = agents
    this.node = agents.table.slots[slot].node
    this.#column = agents.table.slots[slot].column
    this.doors = (agents.pools.find(({ claims }) => claims === this.claims) as Pool | undefined)?.doors ?? []
    this.doors.push(this)
    agents.pools.push(this)
  }

  /** The place that the agent has through this node, or -1. */
  placeOf(row: number): number {
    return this.agents.columns[this.#column][row] - 1
  }

  /** Gives up any other place first. */
  enter(row: number, place: number, max: number): boolean {
    this.leave(row)
    const other = this.doorTo(row, place)
    if (this.claims.countAt(place) - Number(other !== undefined) >= max) return false
    this.#note(row, place, other)
    return true
  }

  leave(row: number): void {
    const place = this.placeOf(row)
    if (place === NONE) return
    this.setPlace(row, NONE)
    if (!this.doorTo(row, place)) this.claims.release(this.#tickets[row])
  }

  count(row: number): void {
    const place = this.placeOf(row)
    const first = place === NONE ? undefined : this.doorTo(row, place)
    if (first) this.#note(row, place, first === this ? undefined : first)
  }

  /** The first of the tree's nodes through which the agent has a place. */
  doorTo(row: number, place: number): this | undefined {
    for (let i = 0; i < this.doors.length; i++)
      if (this.doors[i].placeOf(row) === place) return this.doors[i] as this
    return undefined
  }

  /** The same for the holder of a ticket, whichever tree it runs. */
  doorOf(ticket: number, place: number): this {
    const { system } = this.agents
    const eid = this.claims.holderOf(ticket)
    const { pools } = system.populationOf(eid) as Population
    let i = 0
    while (pools[i].claims !== this.claims) i++
    return (pools[i] as this).doorTo(system.rowOf(eid), place) as this
  }

  /** The row of a ticket's holder, in its own population. */
  rowOf(ticket: number): number {
    return this.agents.system.rowOf(this.claims.holderOf(ticket))
  }

  protected setPlace(row: number, place: number): void {
    this.agents.columns[this.#column][row] = place + 1
  }

  #note(row: number, place: number, other: Pool | undefined): void {
    if (row >= this.#tickets.length) this.#tickets = grown(this.#tickets, roomFor(row))
    this.#tickets[row] = other ? other.#tickets[row] : this.claims.take(place, this.agents.entity[row])
    this.setPlace(row, place)
  }
}
