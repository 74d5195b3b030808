import type { StopReason } from '../../definition/status.ts'
import type { Edit } from '../../edits/edit.ts'
import { IDLE, NEVER, STARTING } from '../../table/table.ts'
import type { AgentsRuntime, NamedColumns, TickProgram } from '../../tick/runtime.ts'
import type { Tree } from '../../tree.ts'
import { AgentError, type ErrorQueue } from '../errors.ts'
import type { Inbox } from '../signals/inbox.ts'
import type { Mailbox } from '../signals/mailbox.ts'
import type { Claims } from '../storage/claims.ts'
import { type AgentLookup, RowFlag, Rows } from '../storage/rows.ts'
import { type SharedKeys, tellWatchers } from '../storage/shared-keys.ts'
import { Cuts } from './cuts.ts'
import type { Frame } from './frame.ts'

/** What all the populations of a system share. */
export interface SystemState extends AgentLookup {
  readonly frame: Frame
  readonly shared: SharedKeys
  readonly mailbox: Mailbox
  readonly errors: ErrorQueue
  /** The claims that trees share. */
  readonly claimsByName: Map<string, Claims>
}

/** A node's way into some claims. See `Pool`. */
export interface PoolAccess {
  readonly claims: Claims
  readonly node: number
  placeOf(row: number): number
  leave(row: number): void
  count(row: number): void
  /** Clears up after a place that a restore into an edited tree has left behind. */
  abandon?(row: number): void
}

/** An object that a kind of node has in each population. One that keeps runs outside the columns has to end them. */
export interface Helper {
  /** The agent has been stopped altogether, perhaps while the node was out of its lane. */
  endRuns?(row: number, reason: StopReason): void
  /** The columns are about to be moved to an edited tree, or replaced by those of a snapshot. */
  endAll?(reason: 'reloaded' | 'restored'): void
}

/**
 * Agents for each call of a tick function. V8 compiles a long loop on the spot, less well than it does a
 * function that is called often, and then has no reason to do better.
 */
const BATCH = 256

/** One tree's agents in one world, with everything that generated code calls. It is the `p` there. */
export class Population extends Rows implements AgentsRuntime {
  /** Its place among the system's populations. */
  readonly id: number
  readonly frame: Frame
  readonly mailbox: Mailbox
  /** A node that listens sets it. */
  inbox!: Inbox
  program!: TickProgram
  /**
   * A closure, because V8 compiles a call that always finds the same one to what it returns. Columns that have
   * not been replaced are then constants in the generated code, as a game's own are in its loops.
   */
  namedColumns!: () => NamedColumns
  pools: PoolAccess[] = []
  helpers: Helper[] = []
  /** For each node with ports, the object that holds them. */
  ports: object[] = []
  /** What the user's own composites tick their children through, by node. */
  children: { refuse(child: number): never }[] = []
  /** The tree's own keys, by name. */
  keyByName = new Map<string, number>()
  readonly system: SystemState
  /** Further sets of ports, for hooks that are called in the middle of a leaf. */
  #sparePorts: object[][] = []
  /** It is made when generated code first runs, by when the columns have often done their growing. */
  #named: NamedColumns | undefined
  #hasLanes = new Uint8Array(0)

  constructor(id: number, system: SystemState) {
    super(system.frame.entities, system.shared)
    this.id = id
    this.frame = system.frame
    this.mailbox = system.mailbox
    this.system = system
  }

  override reset(tree: Tree<never>): void {
    this.#named = undefined
    super.reset(tree)
    const { table } = tree
    this.pools = []
    this.ports = this.#createPorts()
    this.#sparePorts = []
    // Later entries win, so the tree's own names hide those of its subtrees.
    const visible = [...table.keys.entries()].filter(
      ([, { owner, spec, subtree }]) => owner < 0 || (spec.scope !== 'agent' && subtree !== '#'),
    )
    this.keyByName = new Map(visible.toReversed().map(([key, { name }]) => [name, key]))
    this.#hasLanes = table.kind.map((kind) => Number(table.kinds[kind].lanes === true))
    this.helpers = table.helpers.map((create) => create(this as never))
    this.chooseProgram()
  }

  override link(): void {
    super.link()
    if (this.#named) this.#nameColumns()
  }

  protected override grow(capacity: number): void {
    super.grow(capacity)
    if (this.#named) this.#nameColumns()
  }

  /** It comes from here so that a crowd with no trees does not ship it. */
  cutsFor(edit: Edit): Cuts {
    return new Cuts(this, edit)
  }

  chooseProgram(): void {
    const { probe, probed = this.tree } = this.frame
    this.program = this.tree.program(probe !== undefined && probed === this.tree)
    this.children = []
  }

  /** Ticks the due agents up to position `to`. */
  run(to: number): void {
    const { frame, sleepers } = this
    if (this.#named?.due !== this.due.items) this.#nameColumns()
    let from = sleepers.find(false, this.ticked, to)
    this.ticked = to
    frame.wakeAt = NEVER
    frame.population = this
    while (from < to) {
      const end = sleepers.find(true, from, Math.min(from + BATCH, to))
      sleepers.passed = from
      this.program.run(this, frame, from, end)
      from = sleepers.find(false, end, to)
    }
    sleepers.passed = to
    frame.population = undefined
  }

  override write(key: number, row: number, value: unknown): boolean {
    const isChange = super.write(key, row, value)
    if (isChange) this.noteChange(key, row)
    return isChange
  }

  /** Ends the sleep of those who watch a key that has changed. */
  noteChange(key: number, row: number): void {
    const { spec, isWatched } = this.table.keys[key]
    const shared = this.sharedKeys[key]
    if (shared) tellWatchers(shared, this.frame.now, spec.scope === 'squad' ? this.squad[row] : -1)
    else if (isWatched) {
      this.endSleep(row)
      // In the agent's own tick, it may be about to fall asleep on what it saw before.
      this.frame.wakeAt = 0
    }
  }

  /** Calls hooks for an agent outside its tick, perhaps in the middle of another's. */
  callOutsideTick(agentRow: number, callHooks: () => void): void {
    const { frame, ports } = this
    const { population, row, node, gone, dt } = frame
    // The leaf that led here may be the very node whose hook is about to be called.
    if (population) this.ports = this.#sparePorts.pop() ?? this.#createPorts()
    this.sleepers.activate(this.place[agentRow])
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
    if (!this.#named) this.#nameColumns()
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
    for (let i = 0; i < this.helpers.length; i++) this.helpers[i].endRuns?.(row, reason)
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
    this.system.errors.add(new AgentError(eid, tree.name, tree.paths[node], error))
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

  #nameColumns(): void {
    const named = this.program.nameColumns(this, this.#named)
    if (named === this.#named) return
    this.#named = named
    this.namedColumns = () => named
  }

  #createPorts(): object[] {
    return this.table.ports.map((ports) => ports.support.create(this as never, ports))
  }
}
