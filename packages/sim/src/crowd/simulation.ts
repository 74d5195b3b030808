import { $internal, type InternalWorld } from 'bitecs'
import { type BehaviorSystem, createBehaviorSystem, type SystemOptions, type Tree } from 'bt-ecs'
import type { CellMap, Point } from '../map/index.ts'
import { createRandom, hash32, type Random } from '../math/index.ts'
import { PatchRouter } from '../routes/create-router.ts'
import type { SteeringColumns } from '../routes/index.ts'
import type { Trip } from '../routes/requests/trip.ts'
import { createSenses, type Senses } from '../senses/index.ts'
import { createWalking, type Walkers, type Walking } from '../walking/index.ts'
import { MAX_PERIOD } from '../walking/schedule.ts'
import { createLedger } from './data/ledger.ts'
import type { Settings } from './data/options.ts'
import {
  bodyOf,
  type Columns,
  copyColumns,
  createColumns,
  PersonComponent,
  Role,
  type SavedColumns,
} from './data/people.ts'
import { Exits } from './places/exits.ts'
import { Places } from './places/places.ts'
import { Prospect } from './prospect.ts'

/** A crowd's steps in a second. The walking model is validated at this rate. */
export const HZ = 10
const MOST_TREES = 256

/** Everything that a crowd consists of. The folders beside this file hold its parts and its systems. */
export class Simulation {
  readonly settings: Settings
  readonly world: object
  readonly map: CellMap
  readonly ai: BehaviorSystem
  readonly walking: Walking
  readonly walkers: Walkers
  readonly router: PatchRouter
  readonly senses: Senses
  readonly places: Places
  readonly exits: Exits
  readonly prospect: Prospect
  /** The crowd's own random stream and its seed. Each tree has a stream for each person besides. */
  random: Random
  seed: number
  readonly trees = new Map<string, Tree>()
  readonly Person = new PersonComponent()
  readonly people: Columns
  /** The saved columns of `people`, as a list. */
  columns: SavedColumns[keyof SavedColumns][] = []
  /** Takes the version off an entity id, leaving an index. */
  readonly entityMask: number
  ledger = createLedger()
  /** How many steps have ended. */
  now = 0
  /** Whether the trees that are being ticked are those of `ai`, and not of another system of the game's. */
  isThinking = false
  /** Room for every id, for whoever needs a list for a moment. */
  found = new Int32Array(0)
  /** Likewise, for those who are steered along a route in this step. */
  routed = new Int32Array(0)
  /** The walking system's columns, as the router wants them. */
  steering!: SteeringColumns
  readonly areEnemies = (a: number, b: number): boolean => {
    const { team, health } = this.people
    return team[a] !== team[b] && team[a] !== 0 && team[b] !== 0 && health[a] > 0
  }

  constructor(settings: Settings, hooks: Pick<SystemOptions, 'beforeStep' | 'afterStep'>) {
    const { world, map, seed, tiers } = settings
    const { Person } = this
    this.settings = settings
    this.world = world
    this.map = map
    this.seed = hash32(seed | 0, Math.floor(seed / 0x1_0000_0000))
    this.random = createRandom(this.seed)
    this.walking = createWalking(map, {
      stepSeconds: 1 / HZ,
      capacity: settings.capacity + 1,
      threads: settings.threads,
    })
    this.walkers = this.walking.walkers
    this.router = new PatchRouter(map, settings.routes)
    this.senses = createSenses(map, this.walking, settings.sight)
    this.people = { ...createColumns(1), ...bodyOf(this.walkers), entity: new Int32Array(1) }
    this.places = new Places(map, this.people)
    this.exits = new Exits(map, this.router, this.people)
    this.prospect = new Prospect(map, this.walking)
    const lod = {
      get x() {
        return Person.x
      },
      get y() {
        return Person.y
      },
      tiers,
      onTier: (eid: number, tier: number) => this.#followTier(eid, tier),
    }
    this.ai = createBehaviorSystem(world, { hz: HZ, seed, lod, ...hooks })
    this.entityMask = (world as InternalWorld)[$internal].entityIndex.entityMask
    this.followWalkers()
    for (const [name, tree] of Object.entries(settings.trees)) this.setTree(name, tree)
  }

  setTree(name: string, tree: Tree): void {
    const old = this.trees.get(name)
    if (!tree?.table) throw new TypeError(`tree "${name}" must be the result of compile`)
    // A snapshot finds a tree by the name that it was compiled with.
    if (tree.name !== name)
      throw new RangeError(
        `tree "${name}" was compiled as "${tree.name}": pass { name: '${name}' } to compile`,
      )
    if (old) this.ai.reload(old, tree)
    else if (this.trees.size === MOST_TREES) throw new RangeError(`a crowd is limited to ${MOST_TREES} trees`)
    this.trees.set(name, tree)
  }

  /** Replaces the saved columns of `people` with copies of these, as long as its `entity`. */
  takeColumns(from: SavedColumns): void {
    const copies = copyColumns(from, this.people.entity.length)
    Object.assign(this.people, copies)
    this.columns = Object.values(copies)
  }

  /** Takes up the walking system's columns after it has replaced them. */
  followWalkers(): void {
    const { x, y, wantX, wantY, remaining, straight } = this.walkers
    Object.assign(this.people, bodyOf(this.walkers))
    this.steering = { x, y, directionX: wantX, directionY: wantY, remaining, straight }
  }

  /** The id of an entity's person, or 0. */
  idOf(eid: number): number {
    const index = eid & this.entityMask
    return index < this.Person.id.length ? this.Person.id[index] : 0
  }

  /** As `idOf`, for leaves that make no sense on anything but a person. */
  personOf(eid: number): number {
    const id = this.idOf(eid)
    if (id === 0) throw new Error(`entity ${eid} is not a person: make it with crowd.spawn`)
    return id
  }

  /** The squad of an entity, or 0 if `ai` does not run it. */
  squadOf(eid: number): number {
    return this.ai.has(eid) ? this.ai.squadOf(eid) : 0
  }

  /** Has someone think, steer and move in the coming step, whatever their tier. */
  wake(id: number): void {
    this.wakeTree(id)
    this.walking.wake(id)
    this.walkers.straight[id] = 0
  }

  wakeTree(id: number): void {
    const eid = this.people.entity[id]
    if (this.ai.has(eid)) this.ai.wake(eid)
  }

  /** The possessed have full detail, even if the nearest tier has not. */
  setTier(id: number, tier: number): void {
    const every = this.people.role[id] === Role.Npc ? 1 : this.settings.tiers[tier].every
    this.people.tier[id] = tier
    this.walking.setDetail(id, Math.min(every, MAX_PERIOD))
    this.router.setDistant(id, every > 1)
  }

  /** Copies a position to the component that the game and the trees' LOD read. */
  publish(id: number): void {
    const index = this.people.entity[id] & this.entityMask
    this.Person.x[index] = this.walkers.x[id]
    this.Person.y[index] = this.walkers.y[id]
  }

  /** Starts the router's trip where a person is. */
  tripOf(id: number, panic: boolean): Trip {
    return this.router.trip.from(this.walkers, id, panic)
  }

  turnTo(id: number, point: Point): void {
    const { walkers } = this
    const dx = point.x - walkers.x[id]
    const dy = point.y - walkers.y[id]
    const distance = Math.sqrt(dx * dx + dy * dy)
    if (!(distance > 0.01 && distance < Infinity)) return
    walkers.headingX[id] = dx / distance
    walkers.headingY[id] = dy / distance
  }

  /** Metres from a person to a point. */
  distanceTo(id: number, x: number, y: number): number {
    const dx = x - this.walkers.x[id]
    const dy = y - this.walkers.y[id]
    return Math.sqrt(dx * dx + dy * dy)
  }

  distanceBetween(id: number, other: number): number {
    return this.distanceTo(id, this.walkers.x[other], this.walkers.y[other])
  }

  /** Whether two people are less than some metres apart. Unlike a distance, the answer is never boxed. */
  areWithin(id: number, other: number, metres: number): boolean {
    const { x, y } = this.walkers
    const dx = x[other] - x[id]
    const dy = y[other] - y[id]
    return dx * dx + dy * dy < metres * metres
  }

  hasClearLine(id: number, other: number): boolean {
    return this.prospect.moveTo(other).isInSightOf(id)
  }

  /** Walking takes its detail from the tier that the behaviour system finds. */
  #followTier(eid: number, tier: number): void {
    const id = this.idOf(eid)
    if (id !== 0 && this.people.tier[id] !== tier) this.setTier(id, tier)
  }
}
