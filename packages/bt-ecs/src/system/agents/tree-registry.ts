import { Compiled } from '../../compiled.ts'
import { mustBe, show } from '../../definition/errors.ts'
import { type KeySpec, typeName } from '../../definition/keys.ts'
import type { TableKey } from '../../table/table.ts'
import type { Probe } from '../../tick/runtime.ts'
import type { Tree } from '../../tree.ts'
import { type ErrorQueue, refuse } from '../errors.ts'
import { Budget } from '../schedule/budget.ts'
import type { Lod } from '../schedule/lod.ts'
import { Schedule } from '../schedule/schedule.ts'
import { Mailbox } from '../signals/mailbox.ts'
import { boundColumns } from '../storage/bound-columns.ts'
import { AgentComponent, type TreeComponent } from '../storage/components.ts'
import type { AgentLookup } from '../storage/rows.ts'
import { SharedKeys } from '../storage/shared-keys.ts'
import type { Frame } from './frame.ts'
import type { Population, SystemState } from './population.ts'

const MAX_TREES = 65_535
/** How many trees without agents a system remembers, so that a snapshot or the next agent finds them ready. */
const MAX_IDLE_TREES = 64

/** What a tree expects of the things that trees share: each squad and world key, and each payload. */
const sharedTypesOf = ({ table }: Tree<never>): [what: string, spec: KeySpec][] => [
  ...table.keys.flatMap(({ name, spec }): [string, KeySpec][] =>
    spec.scope === 'agent' ? [] : [[`${spec.scope} key ${show(name)}`, spec]],
  ),
  ...table.signals.flatMap(({ name, payload }): [string, KeySpec][] =>
    payload ? [[`the payload of signal ${show(name)}`, payload]] : [],
  ),
]

/** Such a key changes to none when its entity is removed. */
const isWatchedEntity = ({ isWatched, spec }: TableKey) => isWatched && spec.type === 'entity'

/** The system's options that hold for every tree. */
export interface Rules {
  readonly budget: number
  readonly signals?: readonly string[]
}

/** The trees of one system, each with its population, and what they share. */
export class TreeRegistry implements AgentLookup, SystemState {
  readonly frame: Frame
  readonly errors: ErrorQueue
  readonly shared: SharedKeys
  readonly mailbox: Mailbox
  readonly claimsByName: SystemState['claimsByName'] = new Map()
  readonly schedule: Schedule
  readonly Agent: AgentComponent
  readonly populations: Population[] = []
  /** The populations that have agents, in the order in which they got their first. They are ticked in it. */
  readonly active: Population[] = []
  /** A step has listed its agents and not yet ended. */
  isStepping = false
  isDisposed = false
  /** The tree that was registered longest ago comes first. */
  readonly #byTree = new Map<Tree<never>, Population>()
  /** A tree keeps its component even if it is forgotten, since the game may query it. */
  readonly #components = new WeakMap<Tree<never>, TreeComponent>()
  /** The revision of the shared keys that every population points at. */
  #linked = 0
  /** Ends the watch for removed entities, which begins when a tree first sleeps on one. */
  protected unwatch: (() => void) | undefined

  constructor(frame: Frame, errors: ErrorQueue, lod: Lod, { budget: ticks, signals }: Rules) {
    this.frame = frame
    this.errors = errors
    this.Agent = frame.entities.uninherited(new AgentComponent())
    this.shared = new SharedKeys(frame.entities)
    this.mailbox = new Mailbox(frame.entities, this, signals)
    const budget = ticks < Infinity ? new Budget(ticks, lod.periods, this, frame.entityMask) : undefined
    this.schedule = new Schedule(lod, budget, this.Agent, frame.entityMask, errors)
  }

  /** Some list, or the frame, may lead to rows that have been given up. */
  get isBusy(): boolean {
    return this.isStepping || this.frame.population !== undefined
  }

  populationOf(eid: number): Population | undefined {
    const index = eid & this.frame.entityMask
    if (index >= this.Agent.tree.length || this.Agent.tree[index] === 0) return undefined
    const population = this.populations[this.Agent.tree[index] - 1]
    return population.entity[this.Agent.row[index]] === eid ? population : undefined
  }

  rowOf(eid: number): number {
    return this.Agent.row[eid & this.frame.entityMask]
  }

  find(tree: Tree<never>): Population | undefined {
    return this.#byTree.get(tree)
  }

  /** Switches to the traced tick functions, of `only` one tree or else of all, or with no probe back again. */
  setProbe(probe: Probe | undefined, only?: Tree<never>): void {
    const { frame, populations } = this
    if (frame.population) throw new Error('inspection cannot begin or end in a leaf')
    // Under a page's policy the traced variant may not be available, and then nothing must change.
    for (const { tree } of populations) tree.program(probe !== undefined)
    frame.probe = probe
    frame.probed = only
    for (const agents of populations) agents.chooseProgram()
  }

  liveTrees(): Tree<never>[] {
    return this.active.filter(({ size }) => size > 0).map(({ tree }) => tree)
  }

  /** Throws unless `tree` can run here beside `others`. Changes nothing. */
  check(tree: Tree<never>, others: readonly Tree<never>[]): void {
    if (this.isDisposed) throw new Error('this system has been disposed of')
    if (!(tree instanceof Compiled)) throw new TypeError(mustBe('the tree', 'the result of compile', tree))
    tree.program(this.frame.probe !== undefined)
    for (const { name, spec } of tree.table.keys) if (spec.column) boundColumns(name, spec, this.frame.world)
    for (const signal of [...tree.table.signals.map(({ name }) => name), ...tree.table.sent])
      this.mailbox.checkName(signal, `${tree.name}: `)
    const own = new Map(sharedTypesOf(tree))
    for (const other of own.size ? others : [])
      for (const [what, spec] of sharedTypesOf(other)) {
        const type = typeName(own.get(what) ?? spec)
        if (type !== typeName(spec))
          throw new TypeError(
            `${what} is of type ${type} in ${tree.name}, but ${typeName(spec)} in ${other.name}`,
          )
      }
  }

  /** The population of a tree, which is made or brought back into use if it has no agents. */
  register(tree: Tree<never>): Population {
    const known = this.#byTree.get(tree)
    if (known?.size) return known
    this.check(tree, this.liveTrees())
    for (const { name, spec } of tree.table.keys) {
      const { type } = this.shared.find(name, spec)?.spec ?? spec
      if (type !== spec.type)
        throw new TypeError(
          `${spec.scope} key ${show(name)} is of type ${spec.type} in ${tree.name}, but holds a ${type} here`,
        )
    }
    if (!known) return this.assign(tree)
    this.#byTree.delete(tree)
    this.#byTree.set(tree, known)
    this.declare(tree)
    return known
  }

  /** Empties a population, a spare one by default, and gives it a tree that has passed `check`. */
  assign(tree: Tree<never>, population = this.#spareFor(tree)): Population {
    if (this.#byTree.get(population.tree) === population) this.#byTree.delete(population.tree)
    if (this.#components.get(population.tree) === population.component)
      this.#components.delete(population.tree)
    this.#components.set(tree, population.component)
    this.declare(tree)
    population.reset(tree)
    this.#byTree.set(tree, population)
    return population
  }

  reserveSquad(squad: number): void {
    this.shared.reserve(squad)
    this.link()
  }

  #spareFor(tree: Tree<never>): Population {
    // In the middle of a step, an empty population may still be listed for it.
    const idle = [...this.#byTree.values()].filter(
      (each) => each.size === 0 && !(this.isBusy && this.active.includes(each)),
    )
    const population = idle.length < MAX_IDLE_TREES ? this.#create(tree) : idle[0]
    population.component = this.#components.get(tree) ?? this.frame.entities.uninherited({} as TreeComponent)
    return population
  }

  #create(tree: Tree<never>): Population {
    if (this.populations.length === MAX_TREES) refuse(`a system is limited to ${MAX_TREES} trees`)
    const population = tree.createPopulation(this.populations.length, this as never) as Population
    population.buckets = this.schedule.buckets.createLists()
    this.populations.push(population)
    return population
  }

  /** Makes the squad keys, world keys and payloads of a tree the system's, and links every tree to them. */
  declare({ table }: Tree<never>): void {
    for (const { name, spec } of table.keys) if (spec.scope !== 'agent') this.shared.declare(name, spec)
    if (table.keys.some(isWatchedEntity))
      this.unwatch ??= this.frame.entities.onRemove(this.frame.entities.Tracked, () => {
        for (const agents of this.active)
          if (agents.table.keys.some(isWatchedEntity)) agents.noteSharedChange(this.frame.now)
      })
    for (const signal of table.signals) this.mailbox.expect(signal)
    this.link()
  }

  /** Points every tree at the current columns of the shared keys. */
  link(): void {
    if (this.#linked === this.shared.revision) return
    this.#linked = this.shared.revision
    for (const population of this.#byTree.values()) population.link()
  }
}
