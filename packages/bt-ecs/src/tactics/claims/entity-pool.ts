import { Pool } from '../../system/agents/pool.ts'
import type { Population } from '../../system/agents/population.ts'
import { RankedClaims } from './ranked-claims.ts'

/** What the system calls the claims of a pool on entities. */
export const claimsNamed = (pool: string | undefined): string => `entity ${pool ?? ''}`

export type ClaimLayout = {
  /** Slots. `order` is higher for those who came later. */
  readonly place: number
  readonly priority: number
  readonly order: number
  /** The key that holds the entity, so that a restore finds it under its new id. */
  readonly held: number
  /** The world key that counts the claims that have been made. */
  readonly made: number
}

/** The way of one `claim` node into the claims on entities. An entity's place is its index. */
export class EntityPool extends Pool {
  declare readonly claims: RankedClaims
  /** Generated code sets it before `claim`. */
  priority = 0.5
  readonly #priority: number
  readonly #order: number
  readonly #held: number
  readonly #made: number

  constructor(agents: Population, layout: ClaimLayout, name: string) {
    const isFirst = !agents.system.claimsByName.has(name)
    if (isFirst) agents.system.claimsByName.set(name, new RankedClaims())
    super(agents, layout.place, name)
    this.#priority = agents.table.slots[layout.priority].column
    this.#order = agents.table.slots[layout.order].column
    this.#held = layout.held
    this.#made = agents.table.keys[layout.made].column
    // Only the claims and the system are used there, so it does not matter if this tree goes.
    if (isFirst) agents.entities.onRemove(agents.entities.Tracked, (eid) => this.#endClaimsOn(eid))
  }

  /** The entity that the agent holds through this node, or 0. */
  heldBy(row: number): number {
    return this.placeOf(row) < 0 ? 0 : (this.agents.read(this.#held, row) as number)
  }

  priorityOf(row: number): number {
    return this.agents.columns[this.#priority][row]
  }

  orderOf(row: number): number {
    return this.agents.columns[this.#order][row]
  }

  /** Takes a place at an entity, from holders of a lower priority if need be. */
  claim(row: number, target: number, max: number): boolean {
    const { agents, claims } = this
    const { columns, frame } = agents
    const place = target & frame.entityMask
    const own = this.doorTo(row, place)
    if (!own && claims.countAt(place) >= max) {
      if (!this.#makeRoom(place, max) || frame.gone) return false
    }
    // A holder's `stop` may have removed the entity.
    if (!agents.entities.has(target)) return false
    const order = own ? own.orderOf(row) : ++columns[this.#made][0]
    if (!this.enter(row, place, max)) return false
    columns[this.#priority][row] = own ? own.priorityOf(row) : this.priority
    columns[this.#order][row] = order
    if (!own) this.#rank(row, place)
    agents.write(this.#held, row, target)
    return true
  }

  override count(row: number): void {
    // The doors are counted in order, and the first has to see where all the others lead.
    for (const door of this === this.doors[0] ? (this.doors as EntityPool[]) : []) {
      const target = door.heldBy(row)
      door.setPlace(row, target === 0 ? -1 : target & this.agents.frame.entityMask)
    }
    super.count(row)
    const place = this.placeOf(row)
    if (place >= 0 && this.doorTo(row, place) === this) this.#rank(row, place)
  }

  #rank(row: number, place: number): void {
    this.claims.priority = this.priorityOf(row)
    this.claims.order = this.orderOf(row)
    this.claims.rankNewest(place)
  }

  /** Turns out the weakest holders. Nobody goes unless that makes room. */
  #makeRoom(place: number, max: number): boolean {
    const { claims } = this
    while (claims.countAt(place) >= max) {
      claims.priority = this.priority
      if (!claims.canMakeRoom(place, max)) return false
      const weakest = claims.weakestAt(place)
      this.doorOf(weakest, place).#turnOut(this.rowOf(weakest), place)
    }
    return true
  }

  /** Stops what the agent does there at once, so that the loser stops before the winner starts. */
  #turnOut(row: number, place: number): void {
    const { agents } = this
    agents.callOutsideTick(row, this.#preempt)
    if (agents.entity[row] === 0) return
    this.#lose(row)
    const another = this.doorTo(row, place)
    if (another) another.#turnOut(row, place)
  }

  /** Made once, since a crowd may turn out thousands in a step. */
  readonly #preempt = (): void => {
    const { agents, node } = this
    const { row } = agents.frame
    const lane = agents.table.lane[node]
    agents.halt(row, lane, node, 'preempted')
    // The node is left running, so that its parent learns of the failure in the next tick.
    if (!agents.frame.gone) agents.columns[lane][row] = node
  }

  #lose(row: number): void {
    const { agents } = this
    this.leave(row)
    agents.endSleep(row)
    agents.wake(row)
    agents.frame.stayAwake()
  }

  #endClaimsOn(eid: number): void {
    const place = eid & this.agents.frame.entityMask
    for (let ticket = this.claims.firstAt(place); ticket !== 0; ticket = this.claims.firstAt(place))
      this.doorOf(ticket, place).#lose(this.rowOf(ticket))
  }
}
