import type { BehaviorSystem } from '../behavior-system.ts'
import type { Tree } from '../compile.ts'
import { type PlanReport, plansOf } from '../planning/report.ts'
import type { AgentRegistry } from '../system/agents/agent-registry.ts'
import type { Population } from '../system/agents/population.ts'
import { checkWhole, refuse } from '../system/errors.ts'
import { ENGINE } from '../system/stepping/engine.ts'
import { NEVER } from '../table/table.ts'
import { Recorder, type Totals, type Trace } from './recorder.ts'

/** For each node of a tree: how many agents are in it now, and its totals since inspection began. */
export interface NodeCounts extends Totals {
  readonly inside: Int32Array
}

/** A node that is running, or cooling down, for one agent. */
export interface NodeState {
  readonly node: number
  readonly running: boolean
  /** Until its timer or cooldown ends. Absent if it has none that is pending. */
  readonly secondsLeft?: number
}

/** Whether an agent sleeps, and what that depends on. */
export interface Sleep {
  readonly asleep: boolean
  /** Until a timer wakes it. Absent if it is awake, or sleeps until something happens. */
  readonly secondsLeft?: number
  /** The names of the keys whose change ends the sleep of its tree's agents. */
  readonly keys: string[]
  /** The nodes that keep it awake. It is empty for a sleeper, and for an agent that has only just been woken. */
  readonly keptAwakeBy: number[]
}

/** Calls `visit` with every node that the agent in `row` is inside. */
function forEachRunning(agents: Population, row: number, visit: (node: number) => void): void {
  const { parent, lane } = agents.table
  for (const column of agents.lanes)
    for (let node = agents.columns[column][row]; node >= 0 && lane[node] === column; node = parent[node])
      visit(node)
}

/** A view into a running system. While one exists, the system runs the traced variant of each tree. */
export class Inspector<W extends object = object> {
  readonly #system: BehaviorSystem<W>
  readonly #registry: AgentRegistry
  readonly #recorder = new Recorder()

  constructor(system: BehaviorSystem<W>) {
    this.#system = system
    this.#registry = system[ENGINE].registry
    if (this.#registry.frame.probe)
      refuse('this system is already being inspected: dispose of the other inspector first')
    this.#registry.setProbe(this.#recorder)
  }

  /** Keeps a trace of this agent's ticks from now on. */
  watch(eid: number): void {
    if (!this.#recorder.traces.has(eid)) this.#recorder.traces.set(eid, undefined)
  }

  /** Stops tracing this agent, and drops its trace. */
  unwatch(eid: number): void {
    this.#recorder.traces.delete(eid)
  }

  /** The last tick in which a watched agent's tree was walked. An agent that only waits is not walked. */
  traceOf(eid: number): Trace | undefined {
    return this.#recorder.traces.get(eid)
  }

  /** The agent's running nodes and pending timers, in the order of the table. */
  nodesOf(eid: number): NodeState[] {
    const { agents, row } = this.#locate(eid)
    const { now, hz } = agents.frame
    const states = new Map<number, NodeState>()
    forEachRunning(agents, row, (node) => states.set(node, { node, running: true }))
    for (const { node, store, column } of agents.table.slots) {
      const running = states.get(node)?.running === true
      const until = agents.columns[column][row]
      if ((store === 'cooldowns' || (store === 'timers' && running)) && until > now && until < NEVER)
        states.set(node, { node, running, secondsLeft: (until - now) / hz })
    }
    return [...states.values()].sort((a, b) => a.node - b.node)
  }

  /** Whether the agent's next tick will be skipped, and if not, why not. */
  sleepOf(eid: number): Sleep {
    const { agents, row } = this.#locate(eid)
    const { table, columns, frame, lastTick } = agents
    const keys = table.keys.filter(({ isWatched }) => isWatched).map(({ name }) => name)
    const alarm = table.alarm < 0 ? 0 : columns[table.alarm][row]
    agents.sleepers.activate(agents.place[row])
    if (alarm > frame.now && !agents.hasSharedChange(row, lastTick[row]))
      return {
        asleep: true,
        ...(alarm < NEVER && { secondsLeft: (alarm - frame.now) / frame.hz }),
        keys,
        keptAwakeBy: [],
      }
    return {
      asleep: false,
      keys,
      keptAwakeBy: [...this.#recorder.causesOf(agents, row).view()].sort((a, b) => a - b),
    }
  }

  /** Every key that the agent's tree uses. `owner` is the top node of the subtree that keeps it, or -1. */
  keysOf(eid: number): { name: string; scope: string; owner: number; value: unknown }[] {
    const { agents, row } = this.#locate(eid)
    return agents.table.keys.flatMap(({ name, owner, spec, subtree }, key) =>
      subtree === '#' ? [] : { name, scope: spec.scope, owner, value: agents.read(key, row) },
    )
  }

  /** For each planner in the agent's tree: the plan, why it won, and what is unmet. */
  plansOf(eid: number): PlanReport[] {
    return plansOf(this.#system, eid)
  }

  /** The trees that have agents now. */
  trees(): Tree<W>[] {
    return this.#registry.liveTrees() as Tree<W>[]
  }

  /** Signals that were sent although no tree of this system listens for them, such as misspelt ones. */
  straySignals(): string[] {
    return [...this.#registry.mailbox.strays]
  }

  /** How many agents run a tree. */
  sizeOf(tree: Tree<W>): number {
    return this.#registry.find(tree)?.size ?? 0
  }

  /** A copy of a tree's counts, by row of its table. */
  countsOf(tree: Tree<W>): NodeCounts {
    const inside = new Int32Array(tree.nodes.length)
    this.#forEachAgent(tree, (agents, row) => forEachRunning(agents, row, (node) => inside[node]++))
    const { visits, failures, aborts, keptAwake } = this.#recorder.totalsOf(tree)
    return {
      inside,
      visits: visits.slice(),
      failures: failures.slice(),
      aborts: aborts.slice(),
      keptAwake: keptAwake.slice(),
    }
  }

  /** The agents that are inside a node now. */
  agentsIn(tree: Tree<W>, node: number): number[] {
    const entities: number[] = []
    this.#forEachAgent(tree, (agents, row) =>
      forEachRunning(agents, row, (running) => running === node && entities.push(agents.entity[row])),
    )
    return entities
  }

  /** Sets every tree's totals back to 0. */
  resetCounts(): void {
    for (const totals of this.#recorder.totals.values())
      for (const column of Object.values(totals)) column.fill(0)
  }

  /** Runs steps that leave the totals as they were, such as those of a replay. */
  withoutCounting(run: () => void): void {
    const { totals } = this.#recorder
    const before = new Map([...totals].map(([tree, counts]) => [tree, structuredClone(counts)]))
    try {
      run()
    } finally {
      this.resetCounts()
      for (const [tree, counts] of before)
        for (const [name, column] of Object.entries(counts))
          totals.get(tree)?.[name as keyof Totals].set(column)
    }
  }

  /**
   * Calls `listener` before a tree's agents are ticked, if the last to be ticked ran another. That is in time
   * to give a reloaded tree its breakpoints. There is one listener, and `undefined` removes it.
   */
  onTree(listener: ((tree: Tree<W>) => void) | undefined): void {
    this.#recorder.onTree = listener as Recorder['onTree']
  }

  /**
   * Calls `hit`, in the middle of the tick, whenever an agent enters the node afresh. If `hit` watches the
   * agent, its trace has that whole tick. Returns the way to remove the breakpoint.
   */
  onEnter(tree: Tree<W>, node: number, hit: (eid: number) => void): () => void {
    checkWhole(node, 'the node', 0, tree.nodes.length - 1)
    const recorder = this.#recorder
    const breakpoint = { tree, node, hit }
    recorder.breakpoints = [...recorder.breakpoints, breakpoint]
    return () => {
      recorder.breakpoints = recorder.breakpoints.filter((each) => each !== breakpoint)
    }
  }

  /** Puts the system back on its plain tick functions. */
  dispose(): void {
    if (this.#registry.frame.probe === this.#recorder) this.#registry.setProbe(undefined)
  }

  #locate(eid: number): { agents: Population; row: number } {
    const agents = this.#registry.populationOf(eid) ?? refuse(`entity ${eid} is not an agent of this system`)
    return { agents, row: this.#registry.rowOf(eid) }
  }

  #forEachAgent(tree: Tree<W>, visit: (agents: Population, row: number) => void): void {
    const agents = this.#registry.find(tree)
    for (let row = 0; agents && row < agents.used; row++) if (agents.entity[row] !== 0) visit(agents, row)
  }
}

/** Begins to inspect a system. Until then, and after `dispose`, inspection costs nothing. */
export const inspect = <W extends object>(system: BehaviorSystem<W>): Inspector<W> => new Inspector(system)
