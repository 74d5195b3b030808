import { $internal, type InternalWorld, type World } from 'bitecs'
import type { Context } from '../definition/context.ts'
import { show } from '../definition/errors.ts'
import { mix } from '../hash.ts'
import type { Probe } from '../tick/program.ts'
import type { Population } from './population.ts'
import { References } from './references.ts'

/** The `ctx` that leaves get. Beyond `Context`, it holds the registers of the generated code. */
export class Frame implements Context {
  readonly world: World
  dt = 0
  time = 0

  readonly hz: number
  /** Takes the version off an entity id, leaving an index. */
  readonly entityMask: number
  readonly references: References
  /** How many steps have begun. */
  step = 0
  /** The number of the latest step, on the scale of the timers. */
  now = 0
  /** The agent that is being ticked or stopped; no population in between. */
  population: Population | undefined = undefined
  row = 0
  /** The node whose function was called last; its complement once the agent is `gone`. */
  node = 0
  /** The agent was removed, detached or reset in the middle of its tick, which has to end there. */
  gone = false
  /** An action may be waiting for its `start`. */
  starting = false
  probe: Probe | undefined = undefined
  /** The only tree that reports to the probe, if not all do. */
  probed: object | undefined = undefined

  constructor(world: World, hz: number) {
    this.world = world
    this.hz = hz
    this.entityMask = (world as InternalWorld)[$internal].entityIndex.entityMask
    this.references = new References(world, this.entityMask)
  }

  // Small enough for engines to inline wherever it is called often, so that the fraction is not boxed.
  random(): number {
    return this.randomBits() / 0x40000000
  }

  randomBits(): number {
    const streams = (this.population as Population).random
    const state = (streams[this.row] + 0x9e3779b9) | 0
    streams[this.row] = state
    return mix(state) >>> 2
  }

  /** Ends the current tick at its next check. */
  abandon(): void {
    this.gone = true
    if (this.node >= 0) this.node = ~this.node
  }

  wrongResult(expected: string, result: unknown): TypeError {
    return new TypeError(`it returned ${show(result)}, not ${expected}`)
  }

  /** Calls hooks for an agent outside its tick, perhaps in the middle of another's. */
  aside(agents: Population, agentRow: number, callHooks: () => void): void {
    const { population, row, node, gone, dt } = this
    const { ports } = agents
    // The leaf that led here may be the very node whose hook is about to be called.
    if (population) agents.ports = agents.sparePorts.pop() ?? agents.createPorts()
    this.population = agents
    this.row = agentRow
    this.gone = false
    this.time = this.step / this.hz
    this.dt = (this.now - agents.lastTick[agentRow]) / this.hz
    callHooks()
    if (population) agents.sparePorts.push(agents.ports)
    agents.ports = ports
    this.population = population
    this.row = row
    this.node = node
    this.gone = false
    this.dt = dt
    if (gone || population?.entity[row] === 0) this.abandon()
  }
}
