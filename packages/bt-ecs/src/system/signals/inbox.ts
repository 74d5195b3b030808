import { show } from '../../definition/errors.ts'
import type { KeyScope } from '../../definition/keys.ts'
import { NEVER, type NodeTable } from '../../table/table.ts'
import { refuse } from '../errors.ts'
import { grown } from '../storage/int-list.ts'
import { checkValue } from '../storage/key-columns.ts'
import type { Rows } from '../storage/rows.ts'
import { clearHeard, deliverTo } from './delivery.ts'
import type { Mailbox } from './mailbox.ts'
import { Queue } from './queue.ts'

/** How a node listens, as bits. */
export const Listens = {
  /** It waits for the signal, so one that was heard before it began is not for it. */
  Anew: 1,
  /** It hears only the latest of a step. */
  Latest: 2,
  /** It is a transition, which does not go back to a signal from before the one that led here. */
  InOrder: 4,
} as const

/** How many signals may be sent in one step by the ticks after an agent's first, to one agent and to many. */
const MOST_ANSWERS = [1_000_000, 10_000]

/** Whether `later` is in a later branch of a parallel than `earlier`. */
function isBeside({ parent, kinds, kind }: NodeTable, earlier: number, later: number): boolean {
  if (earlier >= later) return false
  let common = parent[later]
  while (common > earlier) common = parent[common]
  return kinds[kind[common]].concurrent === true
}

/**
 * Hands one step's signals to the agent that is being ticked. A tick is offered the oldest messages, up to
 * the first that repeats a name, and the agent is ticked again for as long as it goes on hearing them.
 */
export class Inbox {
  /** Some node of the current agent has asked for a signal that came. */
  isOpen = false
  readonly #mailbox: Mailbox
  /** By the signal's place in the table. */
  readonly #queues: Queue[] = []
  /** Counts ticks with mail. By node, the one in which it last heard something. */
  #tick = 0
  #heardIn = new Float64Array(0)
  /** Messages from this one on are not offered in this tick. */
  #limit = 0
  /** The newest message that an earlier tick has heard. */
  #newest = 0
  #wasRunning = false
  /** The current agent has had a tick in this step already. */
  #isRepeating = false

  constructor(mailbox: Mailbox) {
    this.#mailbox = mailbox
  }

  /** Begins a step that has mail. */
  deliver(populations: readonly Rows[]): void {
    for (let i = 0; i < populations.length; i++) deliverTo(populations[i], this.#mailbox.coming)
  }

  /** Ends that step. */
  forget(populations: readonly Rows[]): void {
    for (let i = 0; i < populations.length; i++) clearHeard(populations[i])
  }

  /** Whether `node` hears the signal in this tick. If so, the payload goes into the key `into`, unless that is -1. */
  hear(agents: Rows, row: number, node: number, signal: number, into: number, how: number): boolean {
    if (!this.isOpen) this.#open(agents, row)
    const queue = this.#queues[signal]
    const wantsLatest = (how & Listens.Latest) !== 0
    if (wantsLatest && queue.latestHeardIn !== 0 && queue.latestHeardIn !== this.#tick) return false
    queue.isAsked = true
    const number = wantsLatest ? queue.last : queue.head
    if (queue.head >= this.#limit || this.#heardIn[node] === this.#tick) return false
    if (how & Listens.InOrder && number < this.#newest) return false
    if (how & Listens.Anew && queue.hearer >= 0 && !isBeside(agents.table, queue.hearer, node)) return false
    this.#heardIn[node] = this.#tick
    queue.hearer = node
    if (wantsLatest) queue.latestHeardIn = this.#tick
    else queue.isTaken = true
    const payload = into < 0 ? undefined : this.#mailbox.payloadOf(number)
    if (payload === undefined) return true
    const { keys, signals } = agents.table
    checkValue(keys[into].spec, payload, 'the payload of signal', signals[signal].name)
    agents.write(into, row, payload)
    return true
  }

  /** Ends a tick. Returns true if the agent is to be ticked again, for the messages that are left. */
  endTick(agents: Rows, row: number): boolean {
    const count = agents.table.signals.length
    const isRunning = agents.running[row] >= 0
    // A root that has just finished starts again, and may listen then.
    const hasRestarted = this.#wasRunning && !isRunning
    if (!this.#dropHeard(count) && !hasRestarted) this.#dropUnwanted(count)
    this.#wasRunning = isRunning
    this.isOpen = agents.entity[row] !== 0 && this.#offer(count)
    this.#isRepeating = this.isOpen
    if (this.isOpen) agents.endSleep(row)
    return this.isOpen
  }

  /** Hears of each signal that is sent. Trees that answer each with several would multiply them without end. */
  noteSent(scope: KeyScope, signal: string): void {
    if (!this.#isRepeating) return
    const toMany = Number(scope !== 'agent')
    if (++this.#mailbox.coming.answers[toMany] <= MOST_ANSWERS[toMany]) return
    for (const queue of this.#queues) queue.clear()
    refuse(
      `signal ${show(signal)} multiplies: over ${MOST_ANSWERS[toMany]} answers to signals were sent in one step. Have a listener hear only the latest`,
    )
  }

  #open({ table, columns }: Rows, row: number): void {
    const { signals } = table
    while (this.#queues.length < signals.length) this.#queues.push(new Queue())
    if (this.#heardIn.length < table.end.length) this.#heardIn = grown(this.#heardIn, table.end.length)
    for (let i = 0; i < signals.length; i++)
      this.#queues[i].open(this.#mailbox.heard, columns[signals[i].column][row])
    this.#newest = 0
    this.#wasRunning = false
    this.isOpen = this.#offer(signals.length)
  }

  /** Begins a tick. Returns false if there is nothing to offer. */
  #offer(count: number): boolean {
    let hasMail = false
    this.#tick++
    this.#limit = NEVER
    for (let i = 0; i < count; i++) {
      const queue = this.#queues[i]
      queue.hearer = -1
      queue.isAsked = queue.isTaken = false
      this.#limit = Math.min(this.#limit, queue.second)
      if (queue.head !== NEVER) hasMail = true
    }
    return hasMail
  }

  /** Returns false if nothing was heard. */
  #dropHeard(count: number): boolean {
    let hasHeard = false
    for (let i = 0; i < count; i++) {
      const queue = this.#queues[i]
      if (queue.hearer < 0) continue
      hasHeard = true
      this.#newest = Math.max(this.#newest, queue.head)
      if (queue.isTaken) queue.shift(this.#mailbox.heard)
      else queue.clear()
    }
    return hasHeard
  }

  /** After a tick that heard nothing, skips to the oldest message of a signal that it asked for. */
  #dropUnwanted(count: number): void {
    const batch = this.#mailbox.heard
    let wanted = NEVER
    for (let i = 0; i < count; i++) {
      const queue = this.#queues[i]
      if (queue.head < this.#limit) queue.shift(batch)
      if (queue.isAsked) wanted = Math.min(wanted, queue.head)
    }
    for (let i = 0; i < count; i++) {
      const queue = this.#queues[i]
      if (wanted === NEVER) queue.clear()
      while (queue.head < wanted) queue.shift(batch)
    }
  }
}
