import { IntList } from '../storage/int-list.ts'
import type { Rows } from '../storage/rows.ts'

/**
 * Spreads each tier's agents over its period. A tier that is ticked every n steps has n buckets, of which
 * one is due in each step. The last bucket of all holds the agents that have yet to be placed.
 */
export class Buckets {
  readonly periods: readonly number[]
  readonly arrivals: number
  /** The tier of each bucket. Arrivals count as far away. */
  readonly tierOf: Uint8Array
  /** The bucket of each tier that is due in the current step. */
  readonly due: Int32Array
  /** How many agents each bucket holds, over all trees. */
  readonly load: Int32Array
  readonly #first: number[] = []

  constructor(periods: readonly number[]) {
    const tiers = periods.flatMap((period, tier) => Array<number>(period).fill(tier))
    this.periods = periods
    this.arrivals = tiers.length
    this.tierOf = Uint8Array.from([...tiers, periods.length - 1])
    this.due = new Int32Array(periods.length)
    this.load = new Int32Array(tiers.length + 1)
    this.#first = periods.map((_, tier) => tiers.indexOf(tier))
  }

  createLists(): IntList[] {
    return Array.from(this.load, () => new IntList())
  }

  turnTo(step: number): void {
    for (let tier = 0; tier < this.due.length; tier++)
      this.due[tier] = this.#first[tier] + (step % this.periods[tier])
  }

  isDue(bucket: number): boolean {
    return this.due[this.tierOf[bucket]] === bucket
  }

  /** The tier's emptiest bucket; of several, the one that is due soonest. */
  lightest(tier: number): number {
    const end = this.#first[tier] + this.periods[tier]
    let best = this.due[tier]
    for (let bucket = best + 1; bucket < end; bucket++) if (this.load[bucket] < this.load[best]) best = bucket
    for (let bucket = this.#first[tier]; bucket < this.due[tier]; bucket++)
      if (this.load[bucket] < this.load[best]) best = bucket
    return best
  }

  /** How many agents the tier's due bucket has beyond its share, once that is enough to matter. */
  surplus(tier: number): number {
    let total = 0
    for (let phase = 0; phase < this.periods[tier]; phase++) total += this.load[this.#first[tier] + phase]
    // Rounded up without a fraction on the way, which would allocate here.
    const rest = total % this.periods[tier]
    const share = (total - rest) / this.periods[tier] + Math.sign(rest)
    const surplus = this.load[this.due[tier]] - share
    return surplus > share >> 5 ? surplus : 0
  }

  insert(agents: Rows, row: number, bucket: number): void {
    agents.bucket[row] = bucket
    agents.place[row] = agents.buckets[bucket].push(row)
    this.load[bucket]++
    agents.sleepers.activate(agents.place[row])
    agents.sleepers.isDueKept = false
  }

  remove(agents: Rows, row: number): void {
    const list = agents.buckets[agents.bucket[row]]
    const last = list.items[--list.length]
    agents.sleepers.activate(agents.place[row])
    agents.sleepers.activate(list.length)
    agents.sleepers.isDueKept = false
    list.items[agents.place[row]] = last
    agents.place[last] = agents.place[row]
    this.load[agents.bucket[row]]--
  }
}
