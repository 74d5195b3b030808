import type { Tree } from '../compile.ts'
import { Status, type StopReason } from '../definition/status.ts'
import type { Population } from '../system/agents/population.ts'
import { IntList } from '../system/storage/int-list.ts'
import type { Probe } from '../tick/runtime.ts'
import { Wakefulness } from './wakefulness.ts'

/** One tick of one node. */
export interface Visit {
  readonly type: 'visit'
  readonly node: number
  /** `'cut short'` if the agent was removed, or something threw, before the node could answer. */
  result: 'success' | 'failure' | 'running' | 'skipped' | 'cut short'
}

/** Something that happened to a node: it was ticked, it was stopped, or its code threw. */
export type TraceEvent =
  | Visit
  | {
      readonly type: 'stop'
      readonly node: number
      readonly reason: StopReason
      /** The node whose tick stopped it, or -1 between ticks. */
      readonly by: number
    }
  | { readonly type: 'error'; readonly node: number }

/** One tick of one agent, and whatever stopped its nodes afterwards. Nodes are rows of `tree.table`. */
export interface Trace {
  readonly entity: number
  readonly tree: Tree<never>
  /** Simulated seconds, as the leaves saw them. */
  readonly time: number
  /** Visits come in the order in which they began. */
  readonly events: TraceEvent[]
}

export interface Totals {
  readonly visits: Float64Array
  readonly failures: Float64Array
  readonly aborts: Float64Array
  /** The ticks after which the node kept its agent from falling asleep. */
  readonly keptAwake: Float64Array
}

export interface Breakpoint {
  readonly tree: Tree<never>
  readonly node: number
  readonly hit: (eid: number) => void
}

const RESULTS = ['cut short', 'success', 'failure', 'running', 'skipped'] as const

/** Listens to the traced tick functions: it counts for everyone, and keeps a trace for those watched. */
export class Recorder implements Probe {
  readonly traces = new Map<number, Trace | undefined>()
  readonly totals = new Map<Tree<never>, Totals>()
  breakpoints: readonly Breakpoint[] = []
  /** Told whenever the ticks turn to another tree, before the first of them. */
  onTree: ((tree: Tree<never>) => void) | undefined
  #population: Population | undefined
  #tree: Tree<never> | undefined
  #current!: Totals
  #eid = 0
  #trace: Trace | undefined
  readonly #open: Visit[] = []
  readonly #wakefulness = new WeakMap<Tree<never>, Wakefulness>()
  /** By entity index: the node that first asked to stay awake in the agent's last tick, or -1. */
  readonly #restless: number[] = []
  /** The same for the current tick. */
  #firstRestless = -1
  readonly #causes = new IntList()

  totalsOf(tree: Tree<never>): Totals {
    const column = () => new Float64Array(tree.nodes.length)
    const totals = this.totals.get(tree) ?? {
      visits: column(),
      failures: column(),
      aborts: column(),
      keptAwake: column(),
    }
    this.totals.set(tree, totals)
    return totals
  }

  begin(population: Population, eid: number): void {
    const { tree, frame } = population
    if (tree !== this.#tree) {
      this.#current = this.totalsOf(tree)
      this.onTree?.(tree)
    }
    this.#population = population
    this.#tree = tree
    this.#eid = eid
    this.#trace = undefined
    this.#firstRestless = -1
    const isWatched = this.traces.size > 0 && this.traces.has(eid)
    // Anyone may hit a breakpoint, and the way there cannot be traced afterwards.
    if (!isWatched && this.breakpoints.length === 0) return
    this.#trace = { entity: eid, tree, time: frame.time, events: [] }
    this.#open.length = 0
    if (isWatched) this.traces.set(eid, this.#trace)
  }

  enter(node: number): void {
    this.#current.visits[node]++
    this.#noteRestless((this.#tree as Tree<never>).table.parent[node])
    if (this.breakpoints.length) this.#checkBreakpoints(node)
    if (!this.#trace) return
    const visit: Visit = { type: 'visit', node, result: 'cut short' }
    this.#trace.events.push(visit)
    this.#open.push(visit)
  }

  leave(node: number, status: number): void {
    if (status === Status.Failure) this.#current.failures[node]++
    const visit = this.#trace && this.#open.pop()
    if (visit) visit.result = RESULTS[status]
    this.#noteRestless(node)
    if (node === 0) this.#endTick(status)
  }

  /** The nodes that keep an agent awake, as of its last tick. The list is reused. */
  causesOf(agents: Population, row: number, isRunning = agents.running[row] >= 0): IntList {
    const { tree, entity, frame } = agents
    const wakefulness = this.#wakefulness.get(tree) ?? new Wakefulness(tree.table)
    if (!this.#wakefulness.has(tree)) this.#wakefulness.set(tree, wakefulness)
    const causes = this.#causes
    causes.length = 0
    wakefulness.collect(agents, row, isRunning, causes)
    const restless = this.#restless[entity[row] & frame.entityMask] ?? -1
    if (causes.length === 0 && restless >= 0 && restless < tree.nodes.length) causes.push(restless)
    return causes
  }

  halted({ tree }: Population, eid: number, node: number, reason: StopReason): void {
    this.totalsOf(tree).aborts[node]++
    const trace = this.traces.get(eid)
    const by = trace === this.#trace ? (this.#open.at(-1)?.node ?? -1) : -1
    if (trace?.tree === tree) trace.events.push({ type: 'stop', node, reason, by })
  }

  threw({ tree }: Population, eid: number, node: number): void {
    const trace = this.traces.get(eid)
    if (trace?.tree === tree) trace.events.push({ type: 'error', node })
  }

  /** If the wish to stay awake is new since the last event, it is that of `node`, whose code ran in between. */
  #noteRestless(node: number): void {
    const { frame, table } = this.#population as Population
    if (this.#firstRestless < 0 && frame.wakeAt === 0 && table.alarm >= 0) this.#firstRestless = node
  }

  #endTick(status: number): void {
    const agents = this.#population as Population
    const { row, entityMask } = agents.frame
    this.#restless[this.#eid & entityMask] = this.#firstRestless
    const { items, length } = this.causesOf(agents, row, status === Status.Running)
    for (let i = 0; i < length; i++) this.#current.keptAwake[items[i]]++
  }

  #checkBreakpoints(node: number): void {
    const { table, columns, frame } = this.#population as Population
    for (const breakpoint of this.breakpoints) {
      if (breakpoint.node !== node || breakpoint.tree !== this.#tree) continue
      const running = columns[table.lane[node]][frame.row]
      const isResumed = running >= node && running < table.end[node]
      if (isResumed) continue
      breakpoint.hit(this.#eid)
      if (this.#trace && this.traces.has(this.#eid)) this.traces.set(this.#eid, this.#trace)
    }
  }
}
