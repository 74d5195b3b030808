import { unknownName } from '../../definition/errors.ts'
import type { KeyScope, KeySpec, Vector3 } from '../../definition/keys.ts'
import type { TableSignal } from '../../table/table.ts'
import { refuse } from '../errors.ts'
import type { Entities } from '../storage/entities.ts'
import { checkValue } from '../storage/key-columns.ts'
import { type AgentLookup, RowFlag, type Rows } from '../storage/rows.ts'
import { Batch } from './batch.ts'

/** Enough to show a typing mistake, and a limit where a game makes names up as it goes. */
const MOST_STRAYS = 32

/**
 * Carries signals. One that is sent during a step, or after it, is heard in the next step only, so the
 * order in which agents are ticked does not matter, and no backlog grows.
 */
export class Mailbox {
  coming = new Batch()
  heard = new Batch()
  /** The type that listeners expect of each signal's payload. */
  readonly payloadTypes = new Map<string, KeySpec>()
  /** Every signal that some tree of the system has listened for, and those that were sent without being one. */
  readonly known = new Set<string>()
  readonly strays = new Set<string>()
  /** There is one from when some tree listens. */
  inbox: { noteSent(scope: KeyScope, signal: string): void } | undefined = undefined
  readonly #allowed: ReadonlySet<string> | undefined
  readonly #entities: Entities
  readonly #lookup: AgentLookup

  constructor(entities: Entities, lookup: AgentLookup, allowed: readonly string[] | undefined) {
    this.#entities = entities
    this.#lookup = lookup
    this.#allowed = allowed && new Set(allowed)
  }

  /** Refuses a name that is not among the game's own list, if it gave one. */
  checkName(signal: string, place = ''): void {
    if (this.#allowed?.has(signal) === false)
      refuse(unknownName('signal', signal, this.#allowed).after(place))
  }

  /** `target` is an entity or a squad. */
  post(scope: KeyScope, target: number, signal: string, payload: unknown): void {
    this.inbox?.noteSent(scope, signal)
    const spec = payload === undefined ? undefined : this.payloadTypes.get(signal)
    if (spec) checkValue(spec, payload, 'the payload of signal', signal)
    if (scope !== 'agent') {
      this.#noteIfStray(signal)
      this.add(this.coming, scope, target, signal, payload)
      return
    }
    const agents = this.#lookup.populationOf(target)
    const listener = agents && listenerOf(agents, signal)
    if (!listener) {
      this.#noteIfStray(signal)
      return
    }
    const row = this.#lookup.rowOf(target)
    const last = agents.columns[listener.column + 1]
    last[row] = this.add(this.coming, scope, last[row], signal, payload)
    agents.wake(row)
  }

  /** Like `Batch.add`, with a payload. Returns the message's number. */
  add(batch: Batch, scope: KeyScope, target: number, signal: string, payload: unknown): number {
    const message = batch.add(scope, target, signal)
    const type = payload === undefined ? undefined : this.payloadTypes.get(signal)?.type
    message.payload = payload
    message.generation = type === 'entity' ? this.#entities.track(payload as number) : -1
    if (type === 'vector' || type === 'vector3') {
      message.vector.x = (payload as Vector3).x
      message.vector.y = (payload as Vector3).y
      message.vector.z = (payload as Vector3).z ?? 0
      message.payload = message.vector
    }
    return batch.count
  }

  /** Whether the signal came for this agent, for the current step. */
  hasMail(agents: Rows, row: number, signal: string): boolean {
    const listener = listenerOf(agents, signal)
    return listener !== undefined && agents.columns[listener.column][row] !== 0
  }

  payloadOf(number: number, batch = this.heard): unknown {
    const { payload, generation } = batch.at(number)
    return generation < 0 ? payload : this.#entities.resolve(payload as number, generation)
  }

  /** Begins a step: what was coming is now heard, and whoever hears something is woken. */
  deliver(): void {
    if (this.coming.count === 0) return
    const { active } = this.#lookup
    for (let i = 0; i < active.length; i++) this.#deliverTo(active[i])
    const spent = this.heard
    this.heard = this.coming
    this.coming = spent
  }

  /** Ends a step. */
  forget(): void {
    if (this.heard.count === 0) return
    this.heard.clear()
    const { active } = this.#lookup
    for (let i = 0; i < active.length; i++) clearHeard(active[i])
  }

  #noteIfStray(signal: string): void {
    if (this.known.has(signal)) return
    this.checkName(signal)
    if (!this.#allowed && this.strays.size < MOST_STRAYS) this.strays.add(signal)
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
    const audiences = this.coming.audiencesOf(listener.name)
    if (!audiences?.hasMail) return false
    const { lastToAll, lastToSquad } = audiences
    const coming = agents.columns[listener.column + 1]
    for (let row = 0; row < agents.used; row++) {
      const toSquad = agents.squad[row] < lastToSquad.length ? lastToSquad[agents.squad[row]] : 0
      if ((toSquad === 0 && lastToAll === 0) || agents.entity[row] === 0) continue
      if (coming[row] === 0) coming[row] = toSquad || lastToAll
      else this.coming.at(coming[row]).lastToSquad = toSquad
      agents.flags[row] |= RowFlag.Woken
    }
    return true
  }
}

function clearHeard({ table, columns, due }: Rows): void {
  for (let signal = 0; signal < table.signals.length; signal++) {
    const heard = columns[table.signals[signal].column]
    if (8 * due.length > heard.length) (heard as Int32Array).fill(0)
    else for (let i = 0; i < due.length; i++) heard[due.items[i]] = 0
  }
}

function listenerOf({ table }: Rows, name: string): TableSignal | undefined {
  for (let i = 0; i < table.signals.length; i++) if (table.signals[i].name === name) return table.signals[i]
  return undefined
}
