import { NEVER } from '../../table/table.ts'
import { grown, roomFor } from './int-list.ts'
import type { Rows } from './rows.ts'

/** A block is this many places of the due list, as a power of two. */
const BLOCK_BITS = 3
const BLOCK = 1 << BLOCK_BITS

/**
 * Takes sleepers out of a step. Where everyone is due in every step, the due list is kept from one step to
 * the next, and a block of it in which everyone sleeps is passed over whole. So nobody's place in the order
 * changes, and timers need no queue.
 */
export class Sleepers {
  /** The due list is still the same as the one bucket. */
  isListed = false
  /** How far along the due list the latest step has got. */
  passed = 0
  /** For each block, the soonest alarm in it if it is being passed over, or else 0. */
  #until = new Int32Array(0)
  /** The least of those. */
  #soonest = 0
  #asleep = 0
  #now = 0
  readonly #agents: Rows

  constructor(agents: Rows) {
    this.#agents = agents
  }

  /** Begins a step: brings back the blocks whose time has come, and sets aside those that have fallen asleep. */
  plan(now: number): void {
    const { due, table, columns, latestNews } = this.#agents
    this.#now = now
    this.passed = 0
    if (table.alarm < 0 || this.#soonest > now || latestNews >= now - 1) return
    const { items, length } = due
    const blocks = (length + BLOCK - 1) >> BLOCK_BITS
    if (blocks > this.#until.length) this.#until = grown(this.#until, roomFor(blocks))
    const until = this.#until
    const alarms = columns[table.alarm]
    let soonest = NEVER
    for (let block = 0; block < blocks; block++) {
      if (until[block] === 0) {
        const end = Math.min((block + 1) << BLOCK_BITS, length)
        let alarm = NEVER
        for (let i = block << BLOCK_BITS; i < end && alarm > now; i++)
          alarm = Math.min(alarm, alarms[items[i]])
        if (alarm > now) {
          until[block] = alarm
          this.#asleep++
        }
      } else if (until[block] <= now) this.rouse(block << BLOCK_BITS)
      if (until[block] < soonest) soonest = until[block]
    }
    this.#soonest = soonest
  }

  /** Brings back the block that holds a place, with each agent's last tick as if it had never been away. */
  rouse(place: number): void {
    const block = place >> BLOCK_BITS
    this.#soonest = 0
    if (block >= this.#until.length || this.#until[block] === 0) return
    this.#until[block] = 0
    this.#asleep--
    const { due, lastTick } = this.#agents
    const end = Math.min((block + 1) << BLOCK_BITS, due.length)
    for (let i = block << BLOCK_BITS; i < end; i++)
      lastTick[due.items[i]] = i < this.passed ? this.#now : this.#now - 1
  }

  rouseAll(): void {
    for (let place = 0; this.#asleep > 0; place += BLOCK) this.rouse(place)
  }

  /** The first place from `from` on, but at most `to`, whose block is asleep, or with `false` is not. */
  find(isAsleep: boolean, from: number, to: number): number {
    if (this.#asleep === 0) return isAsleep ? to : from
    if (this.#soonest > this.#now) return isAsleep ? from : to
    const until = this.#until
    let block = from >> BLOCK_BITS
    while (block << BLOCK_BITS < to && (block < until.length && until[block] !== 0) !== isAsleep) block++
    return Math.min(Math.max(block << BLOCK_BITS, from), to)
  }
}
