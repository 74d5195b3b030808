import { NEVER } from '../../table/table.ts'
import type { Batch } from './batch.ts'

/** The messages of one name that one agent has yet to hear: its own, its squad's and everyone's, merged. */
export class Queue {
  /** The oldest and the newest. The oldest is NEVER once there is none. */
  head = NEVER
  last = 0
  /** In the current tick: some node has asked for it, and the node that heard `head` last, or -1. */
  isAsked = false
  hearer = -1
  /** A node has heard `head` itself, rather than the latest. */
  isTaken = false
  /** The tick in which the latest was heard, or 0. */
  latestHeardIn = 0
  /** After `head`, the oldest of each chain. */
  #own = NEVER
  #squad = NEVER
  #all = NEVER

  /** `mail` is the agent's entry in the signal's column: the end of its narrowest chain, or 0. */
  open(batch: Batch, mail: number): void {
    this.latestHeardIn = 0
    this.hearer = -1
    this.isAsked = this.isTaken = false
    this.head = this.#own = this.#squad = this.#all = NEVER
    if (mail === 0) return
    const { scope, signal, lastToSquad, first } = batch.at(mail)
    const toSquad = scope === 'squad' ? mail : lastToSquad
    const toAll = batch.audiencesOf(signal)?.lastToAll ?? 0
    if (scope === 'agent') this.#own = first
    if (toSquad !== 0) this.#squad = batch.at(toSquad).first
    if (toAll !== 0) this.#all = batch.at(toAll).first
    this.last = Math.max(mail, toSquad, toAll)
    this.shift(batch)
  }

  /** The one after `head`, or NEVER. */
  get second(): number {
    return Math.min(this.#own, this.#squad, this.#all)
  }

  shift(batch: Batch): void {
    const head = this.second
    this.head = head
    if (head === NEVER) return
    const next = batch.at(head).next || NEVER
    if (head === this.#own) this.#own = next
    else if (head === this.#squad) this.#squad = next
    else this.#all = next
  }

  clear(): void {
    this.head = this.#own = this.#squad = this.#all = NEVER
  }
}
