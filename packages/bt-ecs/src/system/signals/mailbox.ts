import { unknownName } from '../../definition/errors.ts'
import { fits, type KeyScope, type KeySpec, type KeyType, type Vector3 } from '../../definition/keys.ts'
import type { TableSignal } from '../../table/table.ts'
import { refuse } from '../errors.ts'
import type { Entities } from '../storage/entities.ts'
import { checkValue } from '../storage/key-columns.ts'
import type { AgentLookup, Rows } from '../storage/rows.ts'
import { Batch } from './batch.ts'
import type { Inbox } from './inbox.ts'

/** Enough to show a typing mistake, and a limit where a game makes names up as it goes. */
const MOST_STRAYS = 32

const isVector = (type: KeyType | undefined) => type === 'vector' || type === 'vector3'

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
  inbox: Inbox | undefined = undefined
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
    // Its first listener may be attached before it is heard.
    const isEarly = !type && scope !== 'agent' && Boolean(payload) && !this.known.has(signal)
    message.guess = isEarly && typeof payload === 'number' ? this.#entities.track(payload) : 0
    if (isVector(type) || (isEarly && typeof (payload as Vector3).x === 'number')) {
      message.vector.x = (payload as Vector3).x
      message.vector.y = (payload as Vector3).y
      message.vector.z = (payload as Vector3).z ?? 0
      if (type) message.payload = message.vector
    }
    return batch.count
  }

  /** Notes that a tree listens for a signal. */
  expect({ name, payload }: TableSignal): void {
    for (let i = this.known.has(name) ? 0 : this.coming.count; i > 0; i--) {
      const message = this.coming.at(i)
      if (message.signal !== name || !payload || !fits(payload, message.payload)) continue
      if (payload.type === 'entity') message.generation = message.guess
      if (isVector(payload.type)) message.payload = message.vector
    }
    this.known.add(name)
    this.strays.delete(name)
    if (payload) this.payloadTypes.set(name, payload)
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
    this.inbox?.deliver(this.#lookup.active)
    const spent = this.heard
    this.heard = this.coming
    this.coming = spent
  }

  /** Ends a step. */
  forget(): void {
    if (this.heard.count === 0) return
    this.heard.clear()
    this.inbox?.forget(this.#lookup.active)
  }

  #noteIfStray(signal: string): void {
    if (this.known.has(signal)) return
    this.checkName(signal)
    if (!this.#allowed && this.strays.size < MOST_STRAYS) this.strays.add(signal)
  }
}

function listenerOf({ table }: Rows, name: string): TableSignal | undefined {
  for (let i = 0; i < table.signals.length; i++) if (table.signals[i].name === name) return table.signals[i]
  return undefined
}
