import type { KeyScope } from '../../definition/keys.ts'
import { grown, roomFor } from '../storage/int-list.ts'

/** More names than this are made up as the game goes, and are not worth keeping ready. */
const MOST_NAMES = 1024

/** One signal on its way. Those of one name for one audience form a chain, in the order of sending. */
export class Message {
  signal = ''
  scope: KeyScope = 'agent'
  /** The squad that it is for. */
  squad = 0
  payload: unknown = undefined
  /** Set if the payload is an entity. */
  generation = -1
  /** The same for any number, while no tree has said what the payload is. */
  guess = 0
  /** Holds the copy of a vector payload. */
  readonly vector = { x: 0, y: 0, z: 0 }
  /** The first of its chain, and the one after it or 0. */
  first = 0
  next = 0
  /** On the last of an agent's own chain: the last for the squad that the agent was in at delivery. */
  lastToSquad = 0
}

/** The ends of the chains of one signal that are for many. */
export class Audiences {
  lastToAll = 0
  lastToSquad = new Int32Array(0)
  hasMail = false
}

/** The messages of one step. They are numbered from 1, and their objects are reused. */
export class Batch {
  count = 0
  /** How many were sent in the ticks after an agent's first: to one agent, and to many. */
  readonly answers = new Int32Array(2)
  readonly #messages: Message[] = []
  readonly #audiences = new Map<string, Audiences>()

  at(number: number): Message {
    return this.#messages[number - 1]
  }

  audiencesOf(signal: string): Audiences | undefined {
    return this.#audiences.get(signal)
  }

  /** Adds a message without a payload. For one agent, `target` is the message before it in its chain. */
  add(scope: KeyScope, target: number, signal: string): Message {
    if (this.count === this.#messages.length) this.#messages.push(new Message())
    const message = this.#messages[this.count++]
    const previous = scope === 'agent' ? target : this.#join(scope, target, signal)
    message.signal = signal
    message.scope = scope
    message.squad = scope === 'squad' ? target : 0
    message.first = previous === 0 ? this.count : this.at(previous).first
    message.next = message.lastToSquad = 0
    if (previous !== 0) this.at(previous).next = this.count
    return message
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const message = this.#messages[i]
      message.payload = undefined
      if (message.scope === 'agent') continue
      const audiences = this.#audiences.get(message.signal) as Audiences
      audiences.hasMail = false
      audiences.lastToAll = 0
      if (message.scope === 'squad') audiences.lastToSquad[message.squad] = 0
    }
    this.count = 0
    this.answers.fill(0)
    if (this.#audiences.size > MOST_NAMES) this.#audiences.clear()
  }

  /** Makes the newest message the end of its audience's chain, and returns the former end. */
  #join(scope: KeyScope, squad: number, signal: string): number {
    let audiences = this.#audiences.get(signal)
    if (!audiences) {
      audiences = new Audiences()
      this.#audiences.set(signal, audiences)
    }
    audiences.hasMail = true
    if (squad >= audiences.lastToSquad.length)
      audiences.lastToSquad = grown(audiences.lastToSquad, roomFor(squad))
    const previous = scope === 'world' ? audiences.lastToAll : audiences.lastToSquad[squad]
    if (scope === 'world') audiences.lastToAll = this.count
    else audiences.lastToSquad[squad] = this.count
    return previous
  }
}
