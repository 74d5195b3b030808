import type { KeyScope, KeySpec, Vector3 } from '../../definition/keys.ts'
import type { TableSignal } from '../../table/table.ts'
import type { Entities } from '../storage/entities.ts'
import { IntList } from '../storage/int-list.ts'
import { checkValue } from '../storage/key-columns.ts'
import { type Addresses, RowFlag, type Rows } from '../storage/rows.ts'

class Message {
  signal = ''
  scope: KeyScope = 'agent'
  /** The squad that it is for. */
  squad = 0
  payload: unknown = undefined
  /** Set if the payload is an entity. */
  generation = -1
  /** Holds the copy of a vector payload. */
  readonly vector = { x: 0, y: 0, z: 0 }
}

/** The messages of one step. They are numbered from 1, and their objects are reused. */
export class Batch {
  readonly messages: Message[] = []
  count = 0
}

/**
 * Carries signals. One that is sent during a step, or after it, is heard in the next step only, so the
 * order in which agents are ticked does not matter. Of two with the same name, the later is heard.
 */
export class Mailbox {
  coming = new Batch()
  heard = new Batch()
  /** The type that listeners expect of each signal's payload. */
  readonly payloadTypes = new Map<string, KeySpec>()
  readonly #entities: Entities
  readonly #addresses: Addresses
  /** The coming messages that are for many. */
  readonly #toMany = new IntList()
  #bySquad = new Int32Array(0)

  constructor(entities: Entities, addresses: Addresses) {
    this.#entities = entities
    this.#addresses = addresses
  }

  /** `target` is an entity or a squad. */
  post(scope: KeyScope, target: number, signal: string, payload: unknown): void {
    const spec = payload === undefined ? undefined : this.payloadTypes.get(signal)
    if (spec) checkValue(spec, payload, 'the payload of signal', signal)
    if (scope !== 'agent') {
      this.#toMany.push(this.add(this.coming, scope, target, signal, payload))
      return
    }
    const agents = this.#addresses.populationOf(target)
    const listener = agents && listenerOf(agents, signal)
    if (!listener) return
    const row = this.#addresses.rowOf(target)
    agents.columns[listener.column + 1][row] = this.add(this.coming, scope, 0, signal, payload)
    agents.wake(row)
  }

  /** Returns the message's number. */
  add(batch: Batch, scope: KeyScope, squad: number, signal: string, payload: unknown): number {
    if (batch.count === batch.messages.length) batch.messages.push(new Message())
    const message = batch.messages[batch.count]
    const type = payload === undefined ? undefined : this.payloadTypes.get(signal)?.type
    message.signal = signal
    message.scope = scope
    message.squad = squad
    message.payload = payload
    message.generation = type === 'entity' ? this.#entities.track(payload as number) : -1
    if (type === 'vector' || type === 'vector3') {
      message.vector.x = (payload as Vector3).x
      message.vector.y = (payload as Vector3).y
      message.vector.z = (payload as Vector3).z ?? 0
      message.payload = message.vector
    }
    return ++batch.count
  }

  payloadOf(number: number, batch = this.heard): unknown {
    const { payload, generation } = batch.messages[number - 1]
    return generation < 0 ? payload : this.#entities.resolve(payload as number, generation)
  }

  /** Begins a step: what was coming is now heard, and whoever hears something is woken. */
  deliver(squads: number): void {
    if (this.coming.count === 0) return
    const { active } = this.#addresses
    if (this.#bySquad.length < squads) this.#bySquad = new Int32Array(squads)
    for (let i = 0; i < active.length; i++) this.#deliverTo(active[i])
    this.#toMany.length = 0
    const spent = this.heard
    this.heard = this.coming
    this.coming = spent
  }

  /** Ends a step. */
  forget(): void {
    const { heard } = this
    if (heard.count === 0) return
    for (let i = 0; i < heard.count; i++) heard.messages[i].payload = undefined
    heard.count = 0
    const { active } = this.#addresses
    for (let i = 0; i < active.length; i++) clearHeard(active[i])
  }

  /** Puts saved messages in place of the current ones. */
  restore(fill: (coming: Batch, heard: Batch) => void): void {
    this.coming = new Batch()
    this.heard = new Batch()
    fill(this.coming, this.heard)
    this.#toMany.length = 0
    for (const [i, { scope }] of this.coming.messages.entries())
      if (scope !== 'agent') this.#toMany.push(i + 1)
  }

  #deliverTo(agents: Rows): void {
    const { signals } = agents.table
    let isAddressed = false
    for (let i = 0; i < signals.length; i++) if (this.#address(agents, signals[i])) isAddressed = true
    if (isAddressed) agents.listWoken()
    const { items, length } = agents.urgent
    for (let signal = 0; signal < signals.length; signal++) {
      const heard = agents.columns[signals[signal].column]
      const coming = agents.columns[signals[signal].column + 1]
      for (let i = 0; i < length; i++) {
        heard[items[i]] = coming[items[i]]
        coming[items[i]] = 0
      }
    }
  }

  /** Marks the receivers of the messages for many, in one pass however many there are. Returns false if none was. */
  #address(agents: Rows, listener: TableSignal): boolean {
    const bySquad = this.#bySquad
    const { items, length } = this.#toMany
    let toAll = 0
    let isWanted = false
    for (let i = 0; i < length; i++) {
      const { signal, scope, squad } = this.coming.messages[items[i] - 1]
      if (signal !== listener.name) continue
      isWanted = true
      if (scope === 'world') toAll = items[i]
      else if (squad < bySquad.length) bySquad[squad] = items[i]
    }
    if (!isWanted) return false
    const coming = agents.columns[listener.column + 1]
    for (let row = 0; row < agents.used; row++) {
      const number = Math.max(toAll, bySquad[agents.squad[row]])
      if (number === 0 || agents.entity[row] === 0) continue
      coming[row] = Math.max(coming[row], number)
      agents.flags[row] |= RowFlag.Woken
    }
    bySquad.fill(0)
    return true
  }
}

function clearHeard({ table, columns, due }: Rows): void {
  for (let signal = 0; signal < table.signals.length; signal++) {
    const heard = columns[table.signals[signal].column]
    for (let i = 0; i < due.length; i++) heard[due.items[i]] = 0
  }
}

function listenerOf({ table }: Rows, name: string): TableSignal | undefined {
  for (let i = 0; i < table.signals.length; i++) if (table.signals[i].name === name) return table.signals[i]
  return undefined
}
