import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { type Inspector, inspect } from '../../inspect/index.ts'
import {
  type Commands,
  type DevtoolsPort,
  listen,
  messageOf,
  post,
  type Query,
  type Report,
  type Stop,
} from '../protocol.ts'
import { nameTrees } from './addresses.ts'
import { type Description, describeAgent, describeNodes } from './describe.ts'
import { FORCED, forcedOf } from './forcing.ts'
import { Marks } from './marks.ts'
import type { ServeOptions } from './options.ts'
import type { TreeEdits } from './tree-edits.ts'
import { valueIn } from './values.ts'

/** Of those who hit a breakpoint in one step, the most whose ticks are kept. */
const MOST_HITS = 100

type Later<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer A) => infer R
    ? (...args: A) => R | Promise<Awaited<R>>
    : never
}

/** Answers one panel, a message at a time and in order. */
export class Server<W extends object> {
  readonly #system: BehaviorSystem<W>
  readonly #options: ServeOptions<W>
  readonly #edits: () => TreeEdits<W> | Promise<TreeEdits<W>>
  readonly #stopListening: (() => void)[]
  #queue = Promise.resolve()
  #isDisposed = false
  /** Held only while the panel is in sight or has breakpoints. */
  #open: { inspector: Inspector<W>; marks: Marks<W> } | undefined
  #picked = { eid: 0, serial: -1, generation: 0 }
  #watched = new Set<number>()
  #isMuted = false
  #stop: { serial: number; time: number; count: number; hits: Stop['hits'][number][] } | undefined
  #stops = 0
  #shown: { id: number; tree?: Tree<W> } = { id: 0 }

  /** `edits` is first called when the editor is opened, or a result is forced. */
  constructor(
    system: BehaviorSystem<W>,
    port: DevtoolsPort,
    options: ServeOptions<W>,
    edits: () => TreeEdits<W> | Promise<TreeEdits<W>>,
  ) {
    this.#system = system
    this.#options = options
    this.#edits = edits
    const inTurn = (work: () => Promise<void>) => {
      this.#queue = this.#queue.then(() => (this.#isDisposed ? undefined : work()))
    }
    this.#stopListening = [
      listen(port, 'query', (query) =>
        inTurn(async () =>
          post(port, 'report', await this.#answer(query).catch((error) => ({ problem: messageOf(error) }))),
        ),
      ),
      listen(port, 'call', ({ id, name, args }) =>
        inTurn(async () => {
          try {
            post(port, 'result', { id, value: await Reflect.apply(this.#commands[name], undefined, args) })
          } catch (error) {
            post(port, 'result', { id, problem: messageOf(error) })
          }
        }),
      ),
    ]
    post(port, 'ready', true)
  }

  withoutBreakpoints(run: () => void): void {
    const wasMuted = this.#isMuted
    const inspector = this.#open?.inspector ?? this.#options.inspector
    this.#isMuted = true
    try {
      if (inspector) inspector.withoutCounting(run)
      else run()
    } finally {
      this.#isMuted = wasMuted
    }
  }

  dispose(): void {
    this.#isDisposed = true
    for (const stop of this.#stopListening) stop()
    this.#close()
  }

  readonly #commands: Later<Commands> = {
    resume: (serial) => {
      if (serial === this.#currentStop()?.serial) this.#system.paused = false
    },
    resetCounts: () => this.#open?.inspector.resetCounts(),
    setKey: (name, text) => {
      const { eid, tree } = this.#agent()
      const { spec } = tree.table.keys.find((key) => key.name === name) ?? {}
      this.#system.set(eid, name, spec && valueIn(text, spec))
    },
    send: (signal, text) => {
      const { eid, tree } = this.#agent()
      const { payload } = tree.table.signals.find(({ name }) => name === signal) ?? {}
      this.#system.send(eid, signal, payload && valueIn(text, payload))
    },
    force: async (path, result) => {
      const edits = await this.#edits()
      const { eid, tree } = this.#agent()
      edits.allowForcing(tree)
      const others = Object.entries(forcedOf(this.#system, eid)).filter(([each]) => each !== path)
      this.#system.set(
        eid,
        FORCED as string,
        Object.fromEntries(result ? [...others, [path, result]] : others),
      )
      this.#system.wake(eid)
    },
    edit: async (name, texts) => (await this.#edits()).edit(this.#treeNamed(name), texts),
    save: async (name, texts, base) => (await this.#edits()).save(this.#treeNamed(name), texts, base),
  }

  /** Those that have agents come first, and so keep their names whatever others there are. */
  #trees(): Map<string, Tree<W>> {
    const live = this.#open?.inspector.trees() ?? this.#system.trees
    return nameTrees([...new Set([...live, ...(this.#options.trees?.() ?? [])])])
  }

  /** The tree that is being edited stays within reach when its last agent has gone. */
  #treeNamed(name: string): Tree<W> {
    const tree = this.#trees().get(name) ?? this.#shown.tree
    if (!tree) throw new Error(`Nobody runs the tree ${name} any more.`)
    return tree
  }

  /** The picked agent, or 0 once it has gone. */
  get #eid(): number {
    return this.#system.entities.resolve(this.#picked.eid, this.#picked.generation)
  }

  #agent(): { eid: number; tree: Tree<W> } {
    const tree = this.#system.treeOf(this.#eid)
    if (!tree) throw new Error('The picked agent has gone.')
    return { eid: this.#eid, tree }
  }

  #currentStop() {
    if (!this.#system.paused || this.#stop?.time !== this.#system.time) this.#stop = undefined
    return this.#stop
  }

  async #answer(query: Query): Promise<Report> {
    const edits = query.view === 'editor' ? await this.#edits() : undefined
    const stop = this.#currentStop()
    if (this.#isDisposed || (!query.view && !query.breakpoints.length)) {
      this.#close()
      return {}
    }
    if (!this.#open) {
      const inspector = this.#options.inspector ?? inspect(this.#system)
      this.#open = {
        inspector,
        marks: new Marks(this.#system, inspector, (eid, where) => this.#break(eid, where)),
      }
    }
    const { inspector, marks } = this.#open
    this.#pick(inspector, query.agent)
    const trees = this.#trees()
    const always = { stop, marks: marks.set(query.breakpoints, query.highlight, trees) }
    if (!query.view) return always
    return {
      ...always,
      straySignals: inspector.straySignals(),
      highlighted: query.highlight && marks.agentsIn(query.highlight, trees),
      ...this.#fillView(inspector, trees, query, edits),
    }
  }

  /** An agent that is new to a paused system has no tick to show, unless it is replayed. */
  #pick(inspector: Inspector<W>, { eid, serial } = { eid: 0, serial: -1 }): void {
    const system = this.#system
    if (serial !== this.#picked.serial) {
      if (eid === this.#picked.eid && !this.#eid) this.#watch(inspector, [])
      this.#picked = { eid, serial, generation: system.has(eid) ? system.entities.track(eid) : 0 }
    }
    const isNew = !this.#watched.has(this.#eid)
    this.#watch(inspector, [this.#eid, ...(this.#stop?.hits.map(({ agent }) => agent) ?? [])])
    if (isNew && system.has(this.#eid) && system.paused)
      this.withoutBreakpoints(() => this.#options.replay?.(eid))
  }

  #watch(inspector: Inspector<W>, entities: readonly number[]): void {
    const wanted = new Set(entities.filter((eid) => eid !== 0))
    for (const eid of this.#watched) if (!wanted.has(eid)) inspector.unwatch(eid)
    for (const eid of wanted) inspector.watch(eid)
    this.#watched = wanted
  }

  #fillView(
    inspector: Inspector<W>,
    trees: Map<string, Tree<W>>,
    query: Query,
    edits?: TreeEdits<W>,
  ): Report {
    const { view } = query
    const eid = this.#eid
    const agentsTree = this.#system.treeOf(eid)
    const [commonest] = [...trees.values()].sort((a, b) => inspector.sizeOf(b) - inspector.sizeOf(a))
    const tree = view === 'agent' ? agentsTree : (trees.get(query.tree ?? '') ?? agentsTree ?? commonest)
    if (!tree) return {}
    if (tree !== this.#shown.tree) this.#shown = { id: this.#shown.id + 1, tree }
    const { id } = this.#shown
    const [name] = [...trees].find(([, each]) => each === tree) ?? [tree.name]
    return {
      trees: [...trees.keys()],
      shape: query.shape === id ? undefined : { id, tree: name, nodes: describeNodes(tree) },
      source: query.source === id ? undefined : edits?.describe(tree, id),
      crowd: view === 'agent' ? undefined : inspector.countsOf(tree),
      agent:
        view !== 'crowd' && tree === agentsTree
          ? describeAgent(this.#system, inspector, eid, this.#describe(eid))
          : undefined,
    }
  }

  #describe(eid: number): Required<Description> {
    const { title = `Agent ${eid}`, facts = {} } = this.#options.describe?.(eid) ?? {}
    return { title, facts }
  }

  /** The step runs to its end, so many may hit a breakpoint in it. */
  #break(eid: number, where: string): void {
    const system = this.#system
    const time = (system.steps + 1) / system.hz
    if (this.#isMuted) return
    if (!system.paused || this.#stop?.time !== time)
      this.#stop = { serial: ++this.#stops, time, count: 0, hits: [] }
    system.paused = true
    if (this.#stop.count++ >= MOST_HITS) return
    this.#stop.hits.push({ agent: eid, text: `${this.#describe(eid).title} entered ${where}` })
    this.#open?.inspector.watch(eid)
    this.#watched.add(eid)
  }

  #close(): void {
    if (!this.#open) return
    const { inspector, marks } = this.#open
    marks.dispose()
    this.#watch(inspector, [])
    if (!this.#options.inspector) inspector.dispose()
    this.#open = undefined
  }
}
