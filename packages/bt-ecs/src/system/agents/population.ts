import type { Tree } from '../../compile.ts'
import type { StopReason } from '../../definition/status.ts'
import { IDLE, NEVER, STARTING } from '../../table/table.ts'
import type { TickProgram } from '../../tick/program.ts'
import { AgentError, type ErrorQueue } from '../errors.ts'
import type { Inbox } from '../signals/inbox.ts'
import type { Mailbox } from '../signals/mailbox.ts'
import { RowFlag, Rows } from '../storage/rows.ts'
import type { SharedKeys } from '../storage/shared-keys.ts'
import type { Frame } from './frame.ts'
import { type Occupancy, Pool } from './pool.ts'
import { createPorts } from './ports.ts'

/** What all the populations of a system share. */
export interface Commons {
  readonly frame: Frame
  readonly shared: SharedKeys
  readonly mailbox: Mailbox
  readonly inbox: Inbox
  readonly errors: ErrorQueue
  /** The named pools, by scope and name. */
  readonly occupancies: Map<string, Occupancy>
}

/**
 * Agents for each call of a tick function. V8 compiles a long loop on the spot, less well than it does a
 * function that is called often, and then has no reason to do better.
 */
const BATCH = 256

/** One tree's agents in one world, with everything that generated code calls. It is the `p` there. */
export class Population extends Rows {
  /** Its place among the system's populations. */
  readonly id: number
  readonly frame: Frame
  readonly mailbox: Mailbox
  readonly inbox: Inbox
  program!: TickProgram
  pools: Pool[] = []
  /** For each node with ports, the object that holds them. */
  ports: object[] = []
  /** What the user's own composites tick their children through, by node. */
  children: unknown[] = []
  /** The tree's own keys, by name. */
  keyByName = new Map<string, number>()
  readonly #commons: Commons
  /** Further sets of ports, for hooks that are called in the middle of a leaf. */
  #sparePorts: object[][] = []
  #hasLanes = new Uint8Array(0)

  constructor(id: number, commons: Commons) {
    super(commons.frame.entities, commons.shared)
    this.id = id
    this.frame = commons.frame
    this.mailbox = commons.mailbox
    this.inbox = commons.inbox
    this.#commons = commons
  }

  override reset(tree: Tree<never>): void {
    super.reset(tree)
    const { table } = tree
    const { occupancies } = this.#commons
    this.pools = table.pools.map(({ scope, name, slot }) => {
      const occupancy = (name !== undefined && occupancies.get(`${scope} ${name}`)) || {
        counts: new Int32Array(0),
      }
      if (name !== undefined) occupancies.set(`${scope} ${name}`, occupancy)
      return new Pool(this, table.slots[slot].column, scope === 'squad', occupancy)
    })
    for (const pool of this.pools)
      pool.doors = this.pools.filter(({ occupancy }) => occupancy === pool.occupancy)
    this.ports = this.#createPorts()
    this.#sparePorts = []
    // Later entries win, so the tree's own names hide those of its subtrees.
    const visible = [...table.keys.entries()].filter(
      ([, { owner, spec }]) => owner < 0 || spec.scope !== 'agent',
    )
    this.keyByName = new Map(visible.toReversed().map(([key, { name }]) => [name, key]))
    this.#hasLanes = table.kind.map((kind) => Number(table.kinds[kind].lanes === true))
    this.chooseProgram()
  }

  chooseProgram(): void {
    const { probe, probed = this.tree } = this.frame
    this.program = this.tree.program(probe !== undefined && probed === this.tree)
    this.children = []
  }

  /** Ticks the due agents up to position `to`. */
  run(to: number): void {
    const { frame, ticked } = this
    this.ticked = to
    frame.restless = false
    frame.population = this
    for (let from = ticked; from < to; from += BATCH)
      this.program.run(this, frame, from, Math.min(from + BATCH, to))
    frame.population = undefined
  }

  /** Calls hooks for an agent outside its tick, perhaps in the middle of another's. */
  aside(agentRow: number, callHooks: () => void): void {
    const { frame, ports } = this
    const { population, row, node, gone, dt } = frame
    // The leaf that led here may be the very node whose hook is about to be called.
    if (population) this.ports = this.#sparePorts.pop() ?? this.#createPorts()
    frame.population = this
    frame.row = agentRow
    frame.gone = false
    frame.time = frame.step / frame.hz
    frame.dt = (frame.now - this.lastTick[agentRow]) / frame.hz
    callHooks()
    if (population) this.#sparePorts.push(this.ports)
    this.ports = ports
    frame.population = population
    frame.row = row
    frame.node = node
    frame.gone = false
    frame.dt = dt
    if (gone || population?.entity[row] === 0) frame.abandon()
  }

  /** Calls the `start` hooks of the actions that were entered in this tick and are still running. */
  startPending(row: number): void {
    const { frame, lanes } = this
    frame.starting = false
    for (let i = 0; i < lanes.length && !frame.gone; i++) {
      const running = this.columns[lanes[i]]
      if (running[row] > STARTING) continue
      const node = STARTING - running[row]
      running[row] = node
      this.program.start(this, frame, row, this.entity[row], node)
    }
  }

  /**
   * Stops a lane's running nodes, from the deepest up to the first that is `keep` or contains it. The
   * lane moves on before each hook is called, so a hook that throws or removes the agent ends no run twice.
   */
  halt(row: number, lane: number, keep: number, reason: StopReason): void {
    const { columns, frame, table } = this
    for (let code = columns[lane][row]; code >= 0 || code <= STARTING; code = columns[lane][row]) {
      const node = code >= 0 ? code : STARTING - code
      if (node <= keep && keep < table.end[node]) break
      if (this.#hasLanes[node]) this.haltLanes(row, node, reason)
      if (columns[lane][row] !== code) continue
      const parent = table.parent[node]
      columns[lane][row] = parent >= 0 && table.lane[parent] === lane ? parent : IDLE
      frame.probe?.halted(this, this.entity[row], node, reason)
      if (code >= 0) this.stop(row, node, reason)
    }
    columns[lane][row] = IDLE
    this.endSleep(row)
  }

  /** Runs one node's code for being stopped. */
  stop(row: number, node: number, reason: StopReason): void {
    this.program.halt(this, this.frame, row, this.entity[row], node, reason)
  }

  haltLanes(row: number, node: number, reason: StopReason): void {
    const { end, lane } = this.table
    for (let child = node + 1; child < end[node]; child = end[child]) this.halt(row, lane[child], -1, reason)
  }

  /** Stops every lane below a node, from the inside out, with those that this tick has only just entered. */
  haltWithin(row: number, node: number, reason: StopReason): void {
    const { end, lane } = this.table
    for (let child = node + 1; child < end[node]; child = end[child]) {
      this.haltWithin(row, child, reason)
      if (this.#hasLanes[node]) this.halt(row, lane[child], -1, reason)
    }
  }

  /** Stops everything. In the middle of a tick, a lane or a claim may not be reachable from the root yet. */
  haltAll(row: number, reason: StopReason, isMidTick: boolean): void {
    if (isMidTick && this.lanes.length > 1) this.haltWithin(row, 0, reason)
    for (let i = 0; i < this.lanes.length; i++) this.halt(row, this.lanes[i], -1, reason)
    for (let i = 0; i < this.pools.length; i++) this.pools[i].leave(row)
  }

  /** Stops whatever `node` displaces in the lanes above its own, which would otherwise go when the tick ends. */
  haltAbove(row: number, node: number): void {
    const { parent, lane } = this.table
    for (let above = parent[node]; above >= 0 && !this.frame.gone; above = parent[above])
      if (this.#hasLanes[above] && this.columns[lane[above]][row] !== above)
        this.halt(row, lane[above], above, 'preempted')
  }

  /** Keeps an error of the node that was called last, for the end of the step. */
  report(eid: number, error: unknown): void {
    const { frame, tree } = this
    const node = frame.node < 0 ? ~frame.node : frame.node
    this.#commons.errors.add(new AgentError(eid, tree.name, tree.paths[node], error))
    frame.probe?.threw(this, eid, node)
  }

  /** Something threw: the agent begins again from its root. */
  fail(row: number, eid: number, error: unknown): void {
    this.report(eid, error)
    this.haltAll(row, 'error', true)
    this.frame.abandon()
  }

  /** Why the current agent's tick was cut short. */
  endOf(row: number): StopReason {
    if (this.entity[row] !== 0) return 'error'
    return this.flags[row] & RowFlag.Removed ? 'removed' : 'detached'
  }

  /** The first step at which a timer ends `top` or one of the nodes running below it. */
  earliestDeadline(row: number, top: number): number {
    const { deadline, end, lane, parent } = this.table
    let earliest = NEVER
    for (let node = this.columns[lane[top]][row]; node >= top; node = parent[node]) {
      if (deadline[node] >= 0) earliest = Math.min(earliest, this.columns[deadline[node]][row])
      if (this.#hasLanes[node])
        for (let child = node + 1; child < end[node]; child = end[child])
          earliest = Math.min(earliest, this.earliestDeadline(row, child))
    }
    return earliest
  }

  #createPorts(): object[] {
    return this.table.ports.map((ports) => createPorts(this, ports))
  }
}
