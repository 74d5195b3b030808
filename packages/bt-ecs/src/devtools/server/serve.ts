import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { type Inspector, inspect, labelOf } from '../../inspect/index.ts'
import { type Breakpoint, type DevtoolsPort, listen, post, type Query, type Report } from '../protocol.ts'
import { findNode, nameTrees } from './addresses.ts'
import { type Description, describeAgent, describeNodes } from './describe.ts'

/** Settings for the side that has the system. */
export interface ServeOptions<W extends object = object> {
  /** Gives an agent a title, and facts from the game's own components. */
  describe?: (eid: number) => Description
  /**
   * The game's own inspector, since a system takes only one. By default the server opens one while the panel
   * is in sight or has breakpoints, and costs nothing otherwise.
   */
  inspector?: Inspector<W>
  /**
   * Called when an agent is picked while the system is paused, and so has no tick to show. A game that can
   * replay its last steps does that here. Breakpoints are off meanwhile.
   */
  replay?: (eid: number) => void
}

/** The side of the devtools that lives with the system. */
export interface DevtoolsServer {
  /** Runs steps that breakpoints are not to stop, such as those of a replay. */
  withoutBreakpoints(run: () => void): void
  /** Stops answering, and removes all breakpoints. */
  dispose(): void
}

class Server<W extends object> implements DevtoolsServer {
  readonly #system: BehaviorSystem<W>
  readonly #options: ServeOptions<W>
  readonly #stopListening: () => void
  #inspector: Inspector<W> | undefined
  #watched: number | undefined
  #removeBreakpoints: (() => void)[] = []
  /** Of each breakpoint's agent, so that it does not pass to a later entity with the same id. */
  #generations = new Map<string, number>()
  #isMuted = false
  #hit: (Report['hit'] & { time: number }) | undefined
  #hitsReported = 0
  #shown: { id: number; tree?: Tree<W> } = { id: 0 }

  constructor(system: BehaviorSystem<W>, port: DevtoolsPort, options: ServeOptions<W>) {
    this.#system = system
    this.#options = options
    this.#stopListening = listen(port, 'query', (query) => {
      try {
        post(port, 'report', this.#answer(query))
      } catch (error) {
        post(port, 'report', { problem: error instanceof Error ? error.message : String(error) })
      }
    })
    post(port, 'ready', true)
  }

  withoutBreakpoints(run: () => void): void {
    const wasMuted = this.#isMuted
    this.#isMuted = true
    try {
      run()
    } finally {
      this.#isMuted = wasMuted
    }
  }

  dispose(): void {
    this.#stopListening()
    this.#close()
  }

  #answer(query: Query): Report {
    const system = this.#system
    if (query.command === 'resume') system.paused = false
    if (!system.paused || this.#hit?.time !== system.time) this.#hit = undefined
    if (!query.view && !query.breakpoints.length) {
      this.#close()
      return {}
    }
    this.#inspector ??= this.#options.inspector ?? inspect(system)
    const inspector = this.#inspector
    if (query.command === 'resetCounts') inspector.resetCounts()
    const trees = nameTrees(inspector.trees())
    this.#setBreakpoints(inspector, trees, query.breakpoints)

    // Until the panel has heard of a hit, its choice of agent is out of date.
    const hit = this.#hit
    if (hit && hit.serial > this.#hitsReported) {
      this.#hitsReported = hit.serial
      return { hit }
    }
    this.#pick(query.agent)
    if (!query.view) return { hit }
    return { hit, straySignals: inspector.straySignals(), ...this.#fillView(inspector, trees, query) }
  }

  /** The panel's choice of agent. One that is new to a paused system has no tick to show, unless it is replayed. */
  #pick(eid: number | undefined): void {
    if (eid === this.#watched) return
    this.#watch(eid)
    if (eid !== undefined && this.#system.treeOf(eid) && this.#system.paused)
      this.withoutBreakpoints(() => this.#options.replay?.(eid))
  }

  #fillView(inspector: Inspector<W>, trees: Map<string, Tree<W>>, query: Query): Report {
    const { view, agent: eid } = query
    const lit = query.highlight && findNode(trees, query.highlight)
    const highlighted = lit && Int32Array.from(inspector.agentsIn(lit.tree, lit.node))
    const agentsTree = eid === undefined ? undefined : this.#system.treeOf(eid)
    const [commonest] = [...trees.values()].sort((a, b) => inspector.sizeOf(b) - inspector.sizeOf(a))
    const tree = view === 'agent' ? agentsTree : (trees.get(query.tree ?? '') ?? agentsTree ?? commonest)
    if (!tree) return { highlighted }
    const shape = this.#shapeIfNew(tree, trees, query.shape)
    return view === 'agent' && eid !== undefined
      ? { highlighted, shape, agent: describeAgent(this.#system, inspector, eid, this.#describe(eid)) }
      : { highlighted, shape, crowd: { ...inspector.countsOf(tree), trees: [...trees.keys()] } }
  }

  #describe(eid: number): Required<Description> {
    const { title = `Agent ${eid}`, facts = {} } = this.#options.describe?.(eid) ?? {}
    return { title, facts }
  }

  #shapeIfNew(tree: Tree<W>, trees: Map<string, Tree<W>>, known: number | undefined): Report['shape'] {
    if (tree !== this.#shown.tree) this.#shown = { id: this.#shown.id + 1, tree }
    if (known === this.#shown.id) return undefined
    const [name] = [...trees].find(([, each]) => each === tree) ?? [tree.name]
    return { id: this.#shown.id, tree: name, nodes: describeNodes(tree) }
  }

  #watch(eid: number | undefined): void {
    if (this.#watched !== undefined) this.#inspector?.unwatch(this.#watched)
    this.#watched = eid
    if (eid !== undefined) this.#inspector?.watch(eid)
  }

  #setBreakpoints(inspector: Inspector<W>, trees: Map<string, Tree<W>>, wanted: readonly Breakpoint[]): void {
    for (const remove of this.#removeBreakpoints) remove()
    const { entities } = this.#system
    const known = this.#generations
    this.#generations = new Map()
    this.#removeBreakpoints = wanted.flatMap(({ agent, ...address }) => {
      const name = JSON.stringify([agent, address.tree, address.path])
      const generation = known.get(name) ?? entities.track(agent ?? 0)
      this.#generations.set(name, generation)
      const found = findNode(trees, address)
      if (!found) return []
      const { tree, node } = found
      return inspector.onEnter(tree, node, (eid) => {
        if (agent === undefined || entities.resolve(agent, generation) === eid)
          this.#break(eid, labelOf(tree, node))
      })
    })
  }

  /** The step runs to its end. Of those who hit a breakpoint in it, the first is shown. */
  #break(eid: number, label: string): void {
    const system = this.#system
    const time = (system.steps + 1) / system.hz
    if (this.#isMuted || (system.paused && this.#hit?.time === time)) return
    system.paused = true
    this.#watch(eid)
    const { title } = this.#describe(eid)
    this.#hit = { serial: this.#hitsReported + 1, agent: eid, text: `${title} entered ${label}`, time }
  }

  #close(): void {
    for (const remove of this.#removeBreakpoints.splice(0)) remove()
    this.#generations.clear()
    this.#watch(undefined)
    if (!this.#options.inspector) this.#inspector?.dispose()
    this.#inspector = undefined
  }
}

/** Answers a devtools panel at the other end of a port. A breakpoint sets `system.paused`. */
export const serveDevtools = <W extends object>(
  system: BehaviorSystem<W>,
  port: DevtoolsPort,
  options: ServeOptions<W> = {},
): DevtoolsServer => new Server(system, port, options)
