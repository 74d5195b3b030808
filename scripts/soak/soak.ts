import { type Crowd, createCrowd, createRandom, type Random, Role } from '@bt-ecs/sim'
import { createWorld, removeEntity } from 'bitecs'
import { createBehaviorSystem } from 'bt-ecs'
import { countedTrees, type HookCounts } from './counted-trees.ts'
import { createFairground } from './fairground.ts'
import { faultsOf, idsOf, leaksOf, POOL, SQUADS } from './leaks.ts'

const PEOPLE = 40
const GUARDS = 8
const PULSES = ['attract', 'avoid', 'alert', 'scare', 'prone'] as const
const TIERS = [{ within: 12, every: 1 }, { within: 24, every: 4 }, { every: 16 }]
/** Seconds between one change to the crowd and the next. */
const LULL = 5

/** The trees' timers are set back at step 2^29, and this is shortly before. */
export const LATE_START = 2 ** 29 - 1000

export interface SoakOptions {
  readonly seed: number
  /** Where the trees' clock starts. */
  readonly startStep: number
  /** Simulated seconds between reloads, and between restores. */
  readonly reloadEvery: number
  readonly restoreEvery: number
}

/** A small crowd to which everything happens, over and over. */
export class Soak {
  readonly crowd: Crowd
  readonly hooks: HookCounts = { starts: 0, stops: 0 }
  readonly faults = new Set<string>()
  reloads = 0
  restores = 0
  readonly #options: SoakOptions
  readonly #random: Random
  readonly #player: number
  #seconds = 0

  constructor(options: SoakOptions) {
    const { seed, startStep } = options
    const trees = countedTrees(this.hooks, false)
    this.crowd = createCrowd({
      map: createFairground(),
      seed,
      trees,
      tiers: TIERS,
      possession: { pool: POOL },
    })
    // A crowd has no option for its clock, but an empty one can take over that of another system.
    const lod = { x: [], y: [], tiers: TIERS }
    this.crowd.ai.restore(createBehaviorSystem(createWorld(), { seed, startStep, lod }).snapshot())
    this.#options = options
    this.#random = createRandom(seed)
    this.#player = this.crowd.spawn({ role: 'player' })[0]
    this.crowd.apply({ type: 'admit', perSecond: 0.3, upTo: PEOPLE })
  }

  /** Runs on for this many simulated seconds, not counting those that a restore takes back. */
  run(seconds: number): void {
    const { reloadEvery, restoreEvery } = this.#options
    for (const end = this.#seconds + seconds; this.#seconds < end; this.#seconds += LULL) {
      if (this.#seconds % reloadEvery === reloadEvery - LULL) this.#reload()
      if (this.#seconds % restoreEvery === restoreEvery - LULL) this.#strayAndRestore()
      this.#live()
    }
  }

  /** Empties the crowd, and returns all that went wrong or was never given back. */
  finish(): string[] {
    const { crowd, hooks } = this
    crowd.apply({ type: 'admit', perSecond: 0, upTo: 0 })
    crowd.apply({ type: 'remove', ids: idsOf(crowd) })
    crowd.setFocus([])
    if (hooks.starts !== hooks.stops) this.faults.add(`${hooks.starts} starts, but ${hooks.stops} stops`)
    return [...this.faults, ...leaksOf(crowd)]
  }

  #live(): void {
    this.#replenish()
    this.#meddle()
    for (let step = 0; step < LULL * this.crowd.ai.hz; step++) this.crowd.step()
    for (const fault of faultsOf(this.crowd)) this.faults.add(fault)
  }

  #replenish(): void {
    const { crowd } = this
    const guards = idsOf(crowd).filter((id) => crowd.people.role[id] === Role.Guard).length
    if (guards < GUARDS) crowd.spawn({ role: 'guard', count: 2, squad: this.#below(SQUADS) })
    if (crowd.size < PEOPLE / 2) crowd.spawn({ count: 10 })
  }

  #meddle(): void {
    const { crowd } = this
    const player = this.#player
    const others = idsOf(crowd).filter((id) => id !== player)
    const id = others[this.#below(others.length)]
    const point = { x: this.#random.between(0, 40), y: this.#random.between(0, 24) }
    const isOn = this.#below(2) === 0
    const changes = [
      () => crowd.spawn({ count: 2, goal: point, goalRadius: 2 }),
      () => crowd.apply({ type: 'remove', ids: [id] }),
      () => removeEntity(crowd.world, crowd.people.entity[id]),
      () => crowd.pulse({ kind: PULSES[this.#below(PULSES.length)], position: point, radius: 6 }),
      () => crowd.setFocus(isOn ? [point] : []),
      () => crowd.apply({ type: 'move', id: player, to: point, speed: 2, route: true }),
      () => crowd.apply({ type: 'set', id: player, team: isOn ? 2 : 0 }),
      () => crowd.apply({ type: 'set', id, health: 20 }),
      () => crowd.apply({ type: 'door', door: 0, open: isOn }),
      () => crowd.apply({ type: 'wall', area: { x: 20, y: 8, width: 1, height: 16 }, solid: isOn }),
    ]
    changes[this.#below(changes.length)]()
  }

  #reload(): void {
    const trees = countedTrees(this.hooks, ++this.reloads % 2 === 1)
    for (const [name, tree] of Object.entries(trees)) this.crowd.setTree(name, tree)
  }

  #strayAndRestore(): void {
    const { crowd } = this
    const saved = { bytes: crowd.snapshot(), hash: crowd.hash(), hooks: { ...this.hooks } }
    this.#live()
    Object.assign(this.hooks, saved.hooks)
    crowd.restore(saved.bytes)
    this.restores++
    if (crowd.hash() !== saved.hash) this.faults.add('a restore gave another state')
  }

  #below(limit: number): number {
    return Math.floor(this.#random.next() * limit)
  }
}
