import {
  addComponent,
  entityExists,
  getEntityComponents,
  hasComponent,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { mix } from '../../hash.ts'
import type { ErrorQueue } from '../errors.ts'
import type { Lod } from '../schedule/lod.ts'
import { reserveAgent } from '../storage/components.ts'
import { RowFlag } from '../storage/rows.ts'
import type { Frame } from './frame.ts'
import type { Population } from './population.ts'
import { type Rules, TreeRegistry } from './tree-registry.ts'

type RowVisitor = (population: Population, row: number) => void

/** Lets agents come and go, in step with the bitECS world. */
export class AgentRegistry extends TreeRegistry {
  /** Seeds the next agent's random stream. */
  nextStream: number
  /** Tiers are being worked out, so the schedule's lists must not change. */
  isPlanning = false
  readonly #unobserve: () => void

  constructor(frame: Frame, errors: ErrorQueue, lod: Lod, rules: Rules, seed: number) {
    super(frame, errors, lod, rules)
    this.nextStream = mix(mix(seed | 0) + Math.floor(seed / 2 ** 32))
    this.#unobserve = frame.entities.onRemove(this.Agent, (eid) => this.#onRemove(eid))
  }

  /** Makes room for `count` more agents beside `present` ones, guessing that most entities are agents. */
  reserve(population: Population, count: number, present: number): void {
    population.reserve(count)
    population.buckets[this.schedule.buckets.arrivals].reserve(count)
    reserveAgent(this.Agent, present + count)
  }

  /** Gives an entity a row. It is not scheduled yet, and `addComponents` adds its components. */
  allocateRow(eid: number, population: Population, squad: number): number {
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
  addComponents(eid: number, population: Population): void {
    addComponent(this.frame.world, eid, population.component)
    if (this.populationOf(eid)) addComponent(this.frame.world, eid, this.Agent)
  }

  /** Makes a new agent of an entity that is none. Returns its row. */
  add(eid: number, population: Population, squad: number): number {
    this.checkNotPlanning()
    const row = this.allocateRow(eid, population, squad)
    population.lastTick[row] = this.frame.now
    population.random[row] = mix(this.nextStream)
    this.nextStream = (this.nextStream + 1) | 0
    if (population.bound)
      for (const [key, { spec }] of population.table.keys.entries())
        if (spec.column && spec.initial !== undefined) population.write(key, row, spec.initial)
    this.schedule.put(population, row, this.schedule.buckets.arrivals)
    return row
  }

  setSquad(population: Population, row: number, squad: number): void {
    this.reserveSquad(squad)
    population.squad[row] = squad
  }

  /** Ends an agent's runs and frees its row. A `stop` hook may remove it, or attach it anew, meanwhile. */
  release(eid: number, reason: 'detached' | 'removed', onStopped?: RowVisitor): void {
    const population = this.populationOf(eid)
    if (!population) return
    this.checkNotPlanning()
    const { frame } = this
    const row = this.rowOf(eid)
    const isMidTick = frame.population === population && frame.row === row
    if (this.#mayHaveRuns(population, row))
      population.callOutsideTick(row, () => population.haltAll(row, reason, isMidTick))
    if (population.entity[row] !== eid) return
    onStopped?.(population, row)
    this.schedule.remove(population, row)
    if (reason === 'removed') population.flags[row] |= RowFlag.Removed
    population.remove(row, this.isBusy)
    this.Agent.tree[eid & frame.entityMask] = 0
    if (isMidTick) frame.abandon()
    if (reason === 'detached') removeComponent(frame.world, eid, population.component)
  }

  /** Stops any tree that the entity runs. Returns false if a `stop` hook has removed the entity. */
  stopTree(eid: number, onStopped?: RowVisitor): boolean {
    if (!this.populationOf(eid)) return true
    while (this.populationOf(eid)) this.release(eid, 'detached', onStopped)
    return entityExists(this.frame.world, eid)
  }

  detach(eid: number): void {
    const { wereReset } = this.frame.entities
    this.release(eid, wereReset ? 'removed' : 'detached')
    if (!wereReset && !this.populationOf(eid) && entityExists(this.frame.world, eid))
      removeComponent(this.frame.world, eid, this.Agent)
  }

  dispose(): void {
    for (const population of [...this.active]) for (const eid of population.agentsInOrder()) this.detach(eid)
    this.#unobserve()
    this.unwatch?.()
    this.isDisposed = true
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

  checkNotPlanning(): void {
    if (this.isPlanning)
      throw new Error('lod.tier cannot attach, detach, remove or reserve agents, or send signals')
  }
}
