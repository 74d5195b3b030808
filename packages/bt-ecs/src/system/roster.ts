import {
  addComponent,
  entityExists,
  getEntityComponents,
  hasComponent,
  observe,
  onRemove,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { Tree } from '../compile.ts'
import { mustBe, show } from '../definition/errors.ts'
import { type KeySpec, typeName } from '../definition/keys.ts'
import { mix } from '../hash.ts'
import type { Probe } from '../tick/program.ts'
import { AgentComponent, reserveAgent } from './agent-component.ts'
import { Budget } from './budget.ts'
import { type ErrorQueue, refuse } from './errors.ts'
import type { Frame } from './frame.ts'
import { boundColumns } from './key-columns.ts'
import type { Lod } from './lod.ts'
import { type Addresses, Mailbox } from './mailbox.ts'
import { type Commons, Population } from './population.ts'
import { RowFlag } from './rows.ts'
import { Schedule } from './schedule.ts'
import { SharedKeys } from './shared-keys.ts'

const MAX_TREES = 65_535

/** What a tree expects of the things that trees share: each squad and world key, and each payload. */
const sharedTypesOf = ({ table }: Tree<never>): [what: string, spec: KeySpec][] => [
  ...table.keys.flatMap(({ name, spec }): [string, KeySpec][] =>
    spec.scope === 'agent' ? [] : [[`${spec.scope} key ${show(name)}`, spec]],
  ),
  ...table.signals.flatMap(({ name, payload }): [string, KeySpec][] =>
    payload ? [[`the payload of signal ${show(name)}`, payload]] : [],
  ),
]

/** Knows which entity runs which tree, and keeps that in step with the bitECS world. */
export class Roster implements Addresses, Commons {
  readonly frame: Frame
  readonly errors: ErrorQueue
  readonly shared: SharedKeys
  readonly mailbox: Mailbox
  readonly occupancies: Commons['occupancies'] = new Map()
  readonly schedule: Schedule
  readonly Agent = new AgentComponent()
  readonly populations: Population[] = []
  /** The populations that have agents, in the order in which they got their first. They are ticked in it. */
  readonly active: Population[] = []
  /** Seeds the next agent's random stream. */
  nextStream: number
  /** A step has listed its agents and not yet ended. */
  isStepping = false
  /** Tiers are being worked out, so the schedule's lists must not change. */
  isPlanning = false
  readonly #byTree = new Map<Tree<never>, Population>()
  #linked = 0
  #isDisposed = false
  readonly #unobserve: () => void

  constructor(frame: Frame, errors: ErrorQueue, lod: Lod, budget: number, seed: number) {
    this.frame = frame
    this.errors = errors
    this.shared = new SharedKeys(frame.references)
    this.mailbox = new Mailbox(frame.references, this)
    this.schedule = new Schedule(
      lod,
      budget < Infinity ? new Budget(budget, lod.periods, this, frame.entityMask) : undefined,
      this.Agent,
      frame,
      errors,
    )
    this.nextStream = mix(mix(seed | 0) + Math.floor(seed / 2 ** 32))
    this.#unobserve = observe(frame.world, onRemove(this.Agent), (eid) => this.#onRemove(eid))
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
    if (this.#isDisposed) throw new Error('this system has been disposed of')
    if (!(tree instanceof Tree)) throw new TypeError(mustBe('the tree', 'the result of compile', tree))
    tree.program(this.frame.probe !== undefined)
    for (const { name, spec } of tree.table.keys) if (spec.column) boundColumns(name, spec, this.frame.world)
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
  welcome(tree: Tree<never>): Population {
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
    if (known) this.declare(known)
    return known ?? this.assign(tree)
  }

  /** Empties a population, a new one by default, and gives it a tree that has passed `check`. */
  assign(tree: Tree<never>, population = this.#create()): Population {
    if (this.#byTree.get(population.tree) === population) this.#byTree.delete(population.tree)
    this.#byTree.set(tree, population)
    population.reset(tree)
    this.declare(population)
    return population
  }

  /** Gives an entity a row, and its components. It is not scheduled yet. */
  enrol(eid: number, population: Population, squad: number): number {
    const { active, Agent } = this
    const index = eid & this.frame.entityMask
    if (population.size === 0) {
      if (active.includes(population)) active.splice(active.indexOf(population), 1)
      active.push(population)
    }
    const row = population.add(eid)
    this.setSquad(population, row, squad)
    reserveAgent(Agent, index)
    Agent.tree[index] = population.id + 1
    Agent.row[index] = row
    return row
  }

  /** Observers of the components may look at the agent, so they are added last. */
  announce(eid: number, population: Population): void {
    addComponent(this.frame.world, eid, population.component)
    if (this.populationOf(eid)) addComponent(this.frame.world, eid, this.Agent)
  }

  /** Makes a new agent of an entity that is none. Returns its row. */
  add(eid: number, population: Population, squad: number): number {
    this.checkNotPlanning()
    const row = this.enrol(eid, population, squad)
    population.lastTick[row] = this.frame.now
    population.random[row] = mix(this.nextStream)
    this.nextStream = (this.nextStream + 1) | 0
    if (population.hasBoundKeys)
      for (const [key, { spec }] of population.table.keys.entries())
        if (spec.column && spec.initial !== undefined) population.write(key, row, spec.initial)
    this.schedule.put(population, row, this.schedule.buckets.arrivals)
    return row
  }

  setSquad(population: Population, row: number, squad: number): void {
    this.reserveSquad(squad)
    population.squad[row] = squad
  }

  reserveSquad(squad: number): void {
    this.shared.reserve(squad)
    this.link()
  }

  /** Ends an agent's runs and frees its row. A `stop` hook may remove it, or attach it anew, meanwhile. */
  release(eid: number, reason: 'detached' | 'removed'): void {
    const population = this.populationOf(eid)
    if (!population) return
    this.checkNotPlanning()
    const { frame } = this
    const row = this.rowOf(eid)
    if (this.#mayHaveRuns(population, row))
      frame.aside(population, row, () => population.haltAll(row, reason))
    if (population.entity[row] !== eid) return
    this.schedule.remove(population, row)
    if (reason === 'removed') population.flags[row] |= RowFlag.Removed
    population.remove(row, this.isStepping || frame.population !== undefined)
    this.Agent.tree[eid & frame.entityMask] = 0
    if (frame.population === population && frame.row === row) frame.abandon()
    if (reason === 'detached') removeComponent(frame.world, eid, population.component)
  }

  detach(eid: number): void {
    this.release(eid, 'detached')
    if (!this.populationOf(eid) && entityExists(this.frame.world, eid))
      removeComponent(this.frame.world, eid, this.Agent)
  }

  dispose(): void {
    for (const population of [...this.active]) for (const eid of population.entities()) this.detach(eid)
    this.#unobserve()
    this.#isDisposed = true
  }

  #mayHaveRuns(population: Population, row: number): boolean {
    return population.columns[0][row] >= 0 || this.frame.population !== undefined
  }

  #onRemove(eid: number): void {
    const population = this.populationOf(eid)
    if (!population) return
    const { world } = this.frame
    // Under removeEntity the component is still there; under removeComponent it is already gone.
    if (!hasComponent(world, eid, this.Agent)) {
      this.release(eid, 'detached')
      return
    }
    const before = this.#mayHaveRuns(population, this.rowOf(eid)) && getEntityComponents(world, eid)
    while (this.populationOf(eid)) this.release(eid, 'removed')
    if (!before || !entityExists(world, eid)) return
    // bitECS has already swept some queries, and would leave the id in any that a hook has put it back into.
    const after = getEntityComponents(world, eid)
    if (after.length !== before.length || after.some((component, i) => component !== before[i]))
      removeEntity(world, eid)
  }

  #create(): Population {
    if (this.populations.length === MAX_TREES) refuse(`a system is limited to ${MAX_TREES} trees`)
    const population = new Population(this.populations.length, this)
    population.buckets = this.schedule.buckets.createLists()
    this.populations.push(population)
    return population
  }

  /** Makes the squad keys, world keys and payloads of a population its own, and links every tree to them. */
  declare({ table }: Population): void {
    for (const { name, spec } of table.keys) if (spec.scope !== 'agent') this.shared.declare(name, spec)
    for (const { name, payload } of table.signals) if (payload) this.mailbox.payloadTypes.set(name, payload)
    this.link()
  }

  /** Points every tree at the current columns of the shared keys. */
  link(): void {
    if (this.#linked === this.shared.revision) return
    this.#linked = this.shared.revision
    for (const population of this.populations) population.link()
  }

  checkNotPlanning(): void {
    if (this.isPlanning) throw new Error('lod.tier cannot attach, detach or remove agents, or send signals')
  }
}
