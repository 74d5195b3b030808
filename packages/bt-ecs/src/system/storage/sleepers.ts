import { NEVER } from '../../table/table.ts'
import { grown, roomFor } from './int-list.ts'
import type { Rows } from './rows.ts'

/** A block is this many places of the due list, as a power of two. */
const BLOCK_BITS = 2
const BLOCK = 1 << BLOCK_BITS

/**
 * Takes sleepers out of a step. Where everyone is due in every step, the due list is kept from one step to
 * the next, and a block of it in which everyone sleeps is passed over whole. So nobody's place in the order
 * changes, and timers need no queue.
 */
export class Sleepers {
  /** The due list is still the same as the one bucket. */
  isDueKept = false
  /** How far along the due list the latest step has got. */
  passed = 0
  /** A bit for each block that is being passed over, and how many there are. */
  #bits = new Int32Array(0)
  #asleep = 0
  /** For each such block, the soonest alarm in it. None is before `#soonest`. */
  #until = new Int32Array(0)
  #soonest = NEVER
  #now = 0
  readonly #agents: Rows

  constructor(agents: Rows) {
    this.#agents = agents
  }

  /** Begins a step: brings back the blocks whose time has come, and sets aside those that have fallen asleep. */
  plan(now: number): void {
    const { due, table, columns, lastSharedChange } = this.#agents
    this.#now = now
    this.passed = 0
    if (table.alarm < 0 || lastSharedChange >= now - 1) return
    const { items, length } = due
    if (length >> BLOCK_BITS >= this.#until.length) {
      this.#until = grown(this.#until, roomFor(length >> BLOCK_BITS))
      this.#bits = grown(this.#bits, (this.#until.length >> 5) + 1)
    }
    if (this.#soonest <= now) this.#ringAlarms(now)
    const alarms = columns[table.alarm]
    for (
      let from = this.find(false, 0, length);
      from < length;
      from = this.find(false, from + BLOCK, length)
    ) {
      const end = Math.min(from + BLOCK, length)
      let alarm = NEVER
      for (let i = from; i < end && alarm > now; i++) alarm = Math.min(alarm, alarms[items[i]])
      if (alarm <= now) continue
      const block = from >> BLOCK_BITS
      this.#bits[block >> 5] |= 1 << block
      this.#asleep++
      this.#until[block] = alarm
      this.#soonest = Math.min(this.#soonest, alarm)
    }
  }

  /** Brings back the block that holds a place, with each agent's last tick as if it had never been away. */
  activate(place: number): void {
    const block = place >> BLOCK_BITS
    if (block >= this.#until.length || (this.#bits[block >> 5] & (1 << block)) === 0) return
    this.#bits[block >> 5] ^= 1 << block
    this.#asleep--
    const { due, lastTick } = this.#agents
    const end = Math.min((block + 1) << BLOCK_BITS, due.length)
    for (let i = block << BLOCK_BITS; i < end; i++)
      lastTick[due.items[i]] = i < this.passed ? this.#now : this.#now - 1
  }

  activateAll(): void {
    for (let place = 0; this.#asleep > 0; place += BLOCK) this.activate(place)
  }

  /** The first place from `from` on, but at most `to`, whose block is asleep, or with `false` is not. */
  find(isAsleep: boolean, from: number, to: number): number {
    if (this.#asleep === 0) return isAsleep ? to : Math.min(from, to)
    const bits = this.#bits
    for (let block = from >> BLOCK_BITS; block << BLOCK_BITS < to; block = (block | 31) + 1) {
      const word = block >> 5 < bits.length ? bits[block >> 5] : 0
      const found = (isAsleep ? word : ~word) >> (block & 31)
      if (found === 0) continue
      const first = block + 31 - Math.clz32(found & -found)
      return Math.min(Math.max(first << BLOCK_BITS, from), to)
    }
    return to
  }

  /** The entry of a block that was activated early stays until its time, and then activates nobody. */
  #ringAlarms(now: number): void {
    const until = this.#until
    let soonest = NEVER
    for (let block = 0; block < until.length; block++) {
      if (until[block] <= now) {
        this.activate(block << BLOCK_BITS)
        until[block] = NEVER
      }
      soonest = Math.min(soonest, until[block])
    }
    this.#soonest = soonest
  }
}
