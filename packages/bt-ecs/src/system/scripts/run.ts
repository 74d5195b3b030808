import type { Context } from '../../definition/context.ts'
import type { StopReason } from '../../definition/status.ts'
import type { Frame } from '../agents/frame.ts'
import { refuseLateUse } from '../errors.ts'

/** What a script gets after the entity. It lasts for the run, and is up to date whenever the script's code runs. */
export interface ScriptContext<W = object> extends Context<W> {
  /** Fires when the run ends, in whatever way. Its `reason` is the `StopReason`, or `'restored'`. */
  readonly signal: AbortSignal
}

export type EndReason = StopReason | 'restored'

export type Script = Generator<unknown, unknown, unknown>

/** One run of a script for one agent. It is also the script's context. */
export class Run implements ScriptContext {
  readonly node: number
  script!: Script
  /** It is waiting for this child, or -1. */
  child = -1
  /** It goes on from this step. A promise that is pending makes that never. */
  until = 0
  /** What its `yield` is to give, or to throw. */
  answer: unknown = undefined
  isRejected = false
  /** The generator is running, and so cannot be closed. */
  isExecuting = false
  endedBy: EndReason | undefined = undefined

  readonly world: object
  readonly stayAwake: Context['stayAwake']
  readonly wake: Context['wake']
  readonly send: Context['send']
  readonly sendToSquad: Context['sendToSquad']
  readonly broadcast: Context['broadcast']
  readonly #frame: Frame
  readonly #agents: Frame['population']
  readonly #row: number
  #controller: AbortController | undefined

  constructor(node: number, frame: Frame, row: number) {
    this.node = node
    this.#frame = frame
    this.#agents = frame.population
    this.#row = row
    this.world = frame.world
    this.stayAwake = frame.stayAwake
    this.wake = frame.wake
    this.send = frame.send
    this.sendToSquad = frame.sendToSquad
    this.broadcast = frame.broadcast
  }

  readonly random = (): number => {
    this.checkInTick('ctx.random')
    return this.#frame.random()
  }

  get dt(): number {
    this.checkInTick('ctx.dt')
    return this.#frame.dt
  }

  get time(): number {
    return this.#frame.step / this.#frame.hz
  }

  get squad(): number {
    this.checkInTick('ctx.squad')
    return this.#frame.squad
  }

  /** Most scripts never ask for it, and making one takes longer than a whole tick. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    if (this.endedBy) this.#controller.abort(this.endedBy)
    return this.#controller.signal
  }

  /** A callback that the script has left behind would get the data of whichever agent was ticked last. */
  checkInTick(what: string): void {
    if (this.#frame.population !== this.#agents || this.#frame.row !== this.#row) refuseLateUse(what)
  }

  /** Returns a function that gives the entity, or 0 once it has been removed. */
  refer(eid: number): () => number {
    const { entities } = this.#frame
    const generation = eid === 0 ? 0 : entities.track(eid)
    return () => entities.resolve(eid, generation)
  }

  /** Fires the signal, and has the script's `finally` blocks run. Like a `stop`, those are left out in a restore. */
  end(reason: EndReason): void {
    this.endedBy ??= reason
    this.#controller?.abort(this.endedBy)
    if (this.isExecuting || reason === 'restored' || this.script.return(undefined).done) return
    // Thrown from inside, the error lets the outer `finally` blocks run, and its stack shows the line.
    const error = new TypeError('it yielded in a finally block, after its run had ended')
    this.script.throw(error)
    throw error
  }
}
