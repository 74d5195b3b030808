import type { World } from 'bitecs'
import type { Context } from '../../definition/context.ts'
import { mustBe, show } from '../../definition/errors.ts'
import { mix } from '../../hash.ts'
import { NEVER } from '../../table/table.ts'
import type { FrameRuntime, Probe } from '../../tick/runtime.ts'
import { refuseLateUse } from '../errors.ts'
import { Entities } from '../storage/entities.ts'
import type { Rows } from '../storage/rows.ts'

/** The `ctx` that leaves get. Beyond `Context`, it holds the registers of the generated code. */
export class Frame implements Context, FrameRuntime {
  readonly world: World
  dt = 0
  time = 0

  readonly hz: number
  readonly entities: Entities
  readonly entityMask: number
  /** How many steps have begun. */
  step = 0
  /** The number of the latest step, on the scale of the timers. */
  now = 0
  /** The agent that is being ticked or stopped; no population in between. */
  population: Rows | undefined = undefined
  row = 0
  /** The node whose function was called last; its complement once the agent is `gone`. */
  node = 0
  /** The agent was removed, detached or reset in the middle of its tick, which has to end there. */
  gone = false
  /** An action may be waiting for its `start`. */
  starting = false
  /** The step beyond which the agent must not sleep, for what has happened in this tick. 0 keeps it awake. */
  wakeAt = NEVER
  probe: Probe | undefined = undefined
  /** The only tree that reports to the probe, if not all do. */
  probed: object | undefined = undefined

  /** The system, which sets this. */
  system!: Pick<Context, 'wake' | 'send' | 'sendToSquad' | 'broadcast'>

  constructor(world: World, hz: number) {
    this.world = world
    this.hz = hz
    this.entities = new Entities(world)
    this.entityMask = this.entities.mask
  }

  // Fields, so that a leaf can destructure them. This one is small enough to be inlined, which keeps it unboxed.
  readonly random = (): number => this.randomBits() / 0x40000000

  readonly stayAwake = (): void => {
    this.wakeAt = 0
  }

  readonly wake: Context['wake'] = (eid) => this.system.wake(eid)
  readonly send: Context['send'] = (eid, signal, payload) => this.system.send(eid, signal, payload)
  readonly sendToSquad: Context['sendToSquad'] = (squad, signal, payload) =>
    this.system.sendToSquad(squad, signal, payload)
  readonly broadcast: Context['broadcast'] = (signal, payload) => this.system.broadcast(signal, payload)

  get squad(): number {
    return (this.population ?? refuseLateUse('ctx.squad')).squad[this.row]
  }

  randomBits(): number {
    const streams = (this.population as Rows).random
    const state = (streams[this.row] + 0x9e3779b9) | 0
    streams[this.row] = state
    return mix(state) >>> 2
  }

  /** Ends the current tick at its next check. */
  abandon(): void {
    this.gone = true
    if (this.node >= 0) this.node = ~this.node
  }

  wrongScratch(name: string, value: unknown): TypeError {
    return new TypeError(mustBe(`scratch port ${show(name)}`, 'a number', value))
  }

  wrongResult(expected: string, result: unknown): TypeError {
    return new TypeError(`it returned ${show(result)}, not ${expected}`)
  }
}
