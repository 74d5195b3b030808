import { grown, IntList, roomFor } from '../storage/int-list.ts'
import { type AgentLookup, RowFlag, type Rows } from '../storage/rows.ts'

/** An agent that has waited this many of its tier's periods is served ahead of nearer ones. */
const PATIENCE = 4
/** The share of the budget that such agents may take. */
const RESERVE = 0.25

/** Caps the agent-ticks of a step. Due agents queue by tier, and each queue is served in order. */
export class Budget {
  /** Entities; 0 marks one that has left. Each queue begins at its entry in `#heads`. */
  readonly #queues: IntList[]
  readonly #heads: Int32Array
  /** By entity: its position in its queue. */
  #places = new Int32Array(0)
  readonly #entityMask: number
  readonly #ticks: number
  readonly #periods: readonly number[]
  readonly #lookup: AgentLookup

  constructor(ticks: number, periods: readonly number[], lookup: AgentLookup, entityMask: number) {
    this.#entityMask = entityMask
    this.#ticks = ticks
    this.#periods = periods
    this.#lookup = lookup
    this.#queues = periods.map(() => new IntList())
    this.#heads = new Int32Array(periods.length)
  }

  enqueue(agents: Rows, row: number, tier: number): void {
    if (agents.flags[row] & RowFlag.Queued) return
    agents.flags[row] |= RowFlag.Queued
    const index = agents.entity[row] & this.#entityMask
    if (index >= this.#places.length) this.#places = grown(this.#places, roomFor(index))
    this.#places[index] = this.#queues[tier].push(agents.entity[row])
  }

  /** Takes an agent out of its queue, if it is in one. */
  withdraw(agents: Rows, row: number): void {
    if (!(agents.flags[row] & RowFlag.Queued)) return
    agents.flags[row] &= ~RowFlag.Queued
    const eid = agents.entity[row]
    const place = this.#places[eid & this.#entityMask]
    for (let tier = 0; tier < this.#queues.length; tier++) {
      const queue = this.#queues[tier]
      if (place < queue.length && queue.items[place] === eid) queue.items[place] = 0
    }
  }

  /** Adds agents to their populations' due lists, which already hold `urgent` woken and pinned ones. */
  serve(step: number, now: number, urgent: number): void {
    const tiers = this.#queues.length
    let left = Math.max(this.#ticks - urgent, 0)
    let reserve = Math.min(Math.ceil(this.#ticks * RESERVE), Math.max(left, 1))
    for (let turn = 0; turn < tiers; turn++) {
      const tier = (step + turn) % tiers
      const served = this.#take(tier, reserve, now - PATIENCE * this.#periods[tier])
      reserve -= served
      left -= served
    }
    for (let tier = 0; tier < tiers; tier++) left -= this.#take(tier, left, now)
  }

  /** Each queue's entities, in order. */
  save(): Int32Array[] {
    return this.#queues.map((queue, tier) => queue.view().slice(this.#heads[tier]).filter(Boolean))
  }

  clear(): void {
    for (const queue of this.#queues) queue.length = 0
    this.#heads.fill(0)
  }

  /** Serves up to `most` agents that were last ticked before `before`. Returns how many. */
  #take(tier: number, most: number, before: number): number {
    const queue = this.#queues[tier]
    let head = this.#heads[tier]
    let served = 0
    for (; head < queue.length && served < most; head++) {
      const agents = this.#lookup.populationOf(queue.items[head])
      if (!agents) continue
      const row = this.#lookup.rowOf(queue.items[head])
      if (agents.lastTick[row] >= before) break
      agents.flags[row] &= ~RowFlag.Queued
      agents.due.push(row)
      served++
    }
    if (2 * head > queue.length) {
      queue.items.copyWithin(0, head, queue.length)
      queue.length -= head
      for (let i = 0; i < queue.length; i++) this.#places[queue.items[i] & this.#entityMask] = i
      head = 0
    }
    this.#heads[tier] = head
    return served
  }
}
