import { removeComponent } from 'bitecs'
import type { BehaviorSystem, Tree } from 'bt-ecs'
import type { CellMap, Door } from '../map/index.ts'
import type { Random } from '../math/index.ts'
import type { Router } from '../routes/index.ts'
import type { Senses } from '../senses/index.ts'
import type { Walking } from '../walking/index.ts'
import type { Bodies } from './bodies/bodies.ts'
import type { ColumnTypes, Move } from './bodies/columns.ts'
import type { VectorColumns } from './bodies/positions.ts'
import type { BodyComponent } from './bodies/rows.ts'
import { check, fields } from './checks.ts'
import { type AiHost, CrowdAi } from './crowd-ai.ts'
import { CROWD, type Host, missingModule, PARTS } from './host.ts'
import { orderInputs } from './inputs/order-inputs.ts'
import { systemInputs } from './inputs/system-inputs.ts'
import type { AnyInput, GroupOptions, ObstacleShape, SystemInput } from './inputs/types.ts'
import { Interpolator } from './interpolator.ts'
import type { Members } from './members.ts'
import type { ModuleFor } from './module.ts'
import type { Moves } from './moving/moves.ts'
import {
  type CommonOptions,
  checkOptions,
  floorsOf,
  type GivenOptions,
  readOptions,
  restoreOptions,
} from './options.ts'
import { type BodyTraits, type MoveOptions, Orders } from './orders.ts'
import { createParts, type Parts } from './parts.ts'
import { Queries } from './queries.ts'
import { hashOf } from './saving/hash.ts'
import { type CrowdRestoreOptions, restore, snapshot } from './saving/snapshot.ts'
import type { GamePoint, Space, SpaceOptions } from './space.ts'
import { Stepper, type Timings } from './step.ts'

/** A part of a crowd's rules, as plain data and functions. `Hooks` is what its `start` returns. */
export type CrowdModule<
  Hooks = object,
  T extends ColumnTypes = ColumnTypes,
  W extends object = object,
> = ModuleFor<CrowdSystem<W>, T, Hooks>

/** Returns the module that it is given, with its types worked out. Annotate `crowd` for a world of the game's type. */
export const defineModule = <T extends ColumnTypes, Hooks, W extends object = object>(
  module: CrowdModule<Hooks, T, W>,
) => module

/** What `createCrowdSystem` takes beside the world. */
export interface CrowdSystemOptions<W extends object = object> extends CommonOptions<W> {
  readonly map: CellMap
  readonly position: VectorColumns
  /** The game's units, origin and axes. Default: the map's metres. */
  readonly space?: SpaceOptions
  /** They are called in this order. Default: none. */
  readonly modules?: readonly (CrowdModule | CrowdModule<object, ColumnTypes, NoInfer<W>>)[]
}

const NO_OPTIONS = {}

/** Moves a world's entities over a map, and runs their trees. Make one with `createCrowdSystem`. */
export class CrowdSystem<W extends object = object> {
  readonly world: W
  /** In metres. Change it through inputs, or recordings will miss the change. */
  readonly map: CellMap
  /** Runs the trees and keeps the clock: see its `alpha`, `paused`, `timeScale` and `droppedSeconds`. */
  readonly ai: BehaviorSystem<W>
  /** The component that every entity with a body has, for queries. */
  readonly Body: Readonly<BodyComponent>
  /** Likewise, for every obstacle. */
  readonly Obstacle: object
  readonly space: Space
  /** Finds entities: those that are near, in sight or in earshot. */
  readonly find: Queries
  /** What each module's `start` returned, by its name. */
  readonly modules: Readonly<Record<string, object | undefined>>

  // For modules and their leaves. These go by rows and metres, and no recording notices a direct use.
  readonly bodies: Bodies
  readonly moves: Moves
  readonly members: Members
  readonly walking: Walking
  readonly router: Router
  readonly senses: Senses

  readonly [PARTS]: Parts
  readonly #orders: Orders
  readonly #stepper: Stepper
  readonly #interpolator: Interpolator
  readonly #unobserve: (() => void)[] = []

  constructor(world: W, options: GivenOptions & Pick<CrowdSystemOptions, 'modules'>) {
    if ((world as Host<this>)?.[CROWD])
      throw new Error('this world has a crowd already: dispose of that one first')
    const settings = readOptions(options)
    const host: AiHost = { setFocus: (points) => this.setFocus(points) }
    const ai = new CrowdAi(world, settings, host)
    const parts = createParts(settings, ai)
    this[PARTS] = host.parts = parts
    this.#orders = new Orders(parts)
    this.#interpolator = new Interpolator(parts)
    this.world = world
    this.ai = ai as unknown as BehaviorSystem<W>
    this.map = parts.map
    this.Body = ai.entities.uninherited(parts.rows.Body)
    this.Obstacle = ai.entities.uninherited(parts.obstacles.Obstacle)
    this.space = parts.space
    this.find = new Queries(parts, parts.space, parts.senses)
    this.modules = parts.modules.byName
    this.bodies = parts.bodies
    this.moves = parts.moves
    this.members = parts.members
    this.walking = parts.walking
    this.router = parts.router
    this.senses = parts.senses
    Object.defineProperty(world, CROWD, { value: this, configurable: true })
    try {
      this.#start(ai, [options.modules ?? [], floorsOf(parts.map)?.module ?? []].flat() as CrowdModule[])
    } catch (error) {
      this.dispose()
      throw error
    }
    this.#stepper = host.stepper = new Stepper(parts)
  }

  /** How many bodies there are. */
  get size(): number {
    return this.walking.count
  }

  /** How many steps have ended. */
  get steps(): number {
    return this.walking.steps
  }

  /** The position component: the game's, or else the crowd's own. */
  get position(): VectorColumns {
    return this[PARTS].positions.position
  }

  /** The points that LOD is measured from. */
  get focus(): readonly GamePoint[] {
    return this[PARTS].focus
  }

  /** The trees that came through the option `trees` or `setTree`, by name. */
  get trees(): ReadonlyMap<string, Tree<W>> {
    return this[PARTS].trees
  }

  /** The doors as they are now, in metres: the map's own, and those that were added. */
  get doors(): Door[] {
    return this[PARTS].doors.list()
  }

  /** A seeded stream for modules, which snapshots keep. A leaf has `ctx.random`. */
  get random(): Random {
    return this[PARTS].random
  }

  /** What a module's `start` returned in this crowd. */
  module<Hooks>({ name }: { readonly name: string; start(crowd: never, columns: never): Hooks }): Hooks {
    return (this.modules[name] ?? missingModule(name)) as Hooks
  }

  /** Gives an entity a body, where its position columns have it. */
  add(eid: number, traits: BodyTraits = NO_OPTIONS): void {
    this[PARTS].gate.checkUsable()
    this.#orders.add(eid, this.#orders.checkTraits(eid, traits, true))
  }

  /** Changes a body at once. */
  set(eid: number, traits: BodyTraits): void {
    this[PARTS].gate.checkUsable()
    this.#orders.set(eid, this.#orders.checkTraits(eid, traits, false))
  }

  /** Makes an entity an obstacle, which follows its position. Called again, it changes the shape. */
  addObstacle(eid: number, shape: ObstacleShape, position?: GamePoint): void {
    const at = this[PARTS].positions.read(eid)
    // A replay has to put its stand-in there.
    this.apply({
      type: 'obstacle',
      entity: eid,
      shape,
      position: position ?? (Number.isFinite(at.x + at.y) ? at : undefined),
    })
  }

  /** Takes an entity's body or obstacle away, if it has one, as `removeEntity` does. Its tree goes on. */
  remove(eid: number): void {
    const { obstacles } = this[PARTS]
    if (obstacles.has(eid)) removeComponent(this.world, eid, obstacles.Obstacle)
    else this.members.remove(eid)
  }

  /** Whether the entity has a body. */
  has(eid: number): boolean {
    return this.bodies.rowOf(eid) !== 0 && !this.ai.entities.wereReset
  }

  /** Asks for a move, in place of any that is under way. `moveOf` says how it goes, and its end wakes the tree. */
  moveTo(eid: number, goal: GamePoint, options: MoveOptions = NO_OPTIONS): void {
    this.#orders.moveTo(this.#orders.checkMove(eid, goal, options), goal, options)
  }

  /** Sends bodies to a point in formation, each to a place of its own, or has them follow an entity in formation. */
  moveGroup(eids: Iterable<number>, goal: GamePoint | number, options: GroupOptions = NO_OPTIONS): void {
    this.apply({
      ...options,
      type: 'moveGroup',
      entities: [...eids],
      [typeof goal === 'number' ? 'leader' : 'to']: goal,
    })
  }

  /** Ends any move. It does nothing without a body, so a leaf's `stop` can always call it. */
  stop(eid: number): void {
    this.#orders.stop(eid)
  }

  /** How the latest move stands: `Move.None` if there was none, it was stopped, or there is no body. */
  moveOf(eid: number): Move {
    return this.bodies.columns.move[this.bodies.rowOf(eid)] as Move
  }

  /** Turns a body that stands towards a point. One that walks faces its way. */
  face(eid: number, toward: GamePoint): void {
    this.#orders.face(eid, toward)
  }

  /** The floor that a body is on: always 0 on a flat map. On a link, it is that of the nearer end. */
  floorOf(eid: number): number {
    const y = this.bodies.walkers.y[this.bodies.rowFor(eid)]
    return this.map.floors?.floorAt(y) ?? 0
  }

  radiusOf(eid: number): number {
    return this.space.units(this.walking.radius[this.bodies.rowFor(eid)])
  }

  /** The unit direction that a body faces, along the game's two ground axes. */
  headingOf(eid: number, into = { x: 0, y: 0 }): { x: number; y: number } {
    const row = this.bodies.rowFor(eid)
    into.x = this.bodies.walkers.headingX[row]
    into.y = this.bodies.walkers.headingY[row]
    return into
  }

  /** Writes where to draw each body in this frame, to columns by entity. Distant ones glide along their strides. */
  interpolate(into: VectorColumns, alpha = this.ai.alpha): void {
    this.#interpolator.write(into, alpha)
  }

  /** Runs the steps that are due after a frame of this many seconds. Returns how many it ran. */
  update(seconds: number): number {
    return this.ai.update(seconds)
  }

  /** Runs exactly one step. */
  step(): void {
    this.ai.step()
  }

  /** Turns the timing of phases on or off. Returns the figures, which each timed step overwrites. */
  time(on = true): Readonly<Timings> {
    this.#stepper.isTimed = on
    return this.#stepper.timings
  }

  /** Makes a change that is given as data, and returns what its module does. A bad one throws and changes nothing. */
  apply(input: SystemInput | AnyInput): unknown {
    this[PARTS].gate.checkUsable()
    const { kinds, gate } = this[PARTS]
    const checked = kinds.check(input)
    return gate.recorder?.isListening
      ? gate.recorder.apply(checked)
      : gate.quietly(() => kinds.apply(checked))
  }

  /** Short for applying a `focus` input. A replay follows its own focus, and takes this up when it ends. */
  setFocus(points: readonly GamePoint[]): void {
    this.apply({ type: 'focus', points })
  }

  /** Adds a tree, or swaps one for an edited one. Agents in branches that are still there carry on. */
  setTree(name: string, tree: Tree<W>): void {
    this[PARTS].gate.checkUsable()
    if (!tree?.table) throw new TypeError(`tree "${name}" must be the result of compile`)
    // A snapshot finds a tree by the name that it was compiled with.
    if (tree.name !== name)
      throw new RangeError(
        `tree "${name}" was compiled as "${tree.name}": pass { name: '${name}' } to compile`,
      )
    const { trees, ai } = this[PARTS]
    const before = trees.get(name)
    if (before) ai.reload(before, tree as Tree)
    else trees.set(name, tree as Tree)
  }

  /** 16 hexadecimal digits that stand for the state of every body. Equal runs give equal hashes. */
  hash(): string {
    return hashOf(this[PARTS])
  }

  /** The bodies, the modules and every agent, as bytes. The game saves its own components beside it. */
  snapshot(): Uint8Array {
    this[PARTS].gate.checkBetweenSteps('snapshot')
    return snapshot(this[PARTS])
  }

  /** Returns to a snapshot, and ends any recording. Bring the game's entities back first. A bad one changes nothing. */
  restore(bytes: Uint8Array | ArrayBuffer, options: CrowdRestoreOptions<W> = {}): void {
    this[PARTS].gate.checkBetweenSteps('restore')
    check(fields(restoreOptions), options, 'restore')
    const { gate } = this[PARTS]
    gate.quietly(() => restore(this[PARTS], bytes, options as CrowdRestoreOptions))
    gate.recorder?.abandon()
  }

  /** Takes every body and tree away, ends any threads, and frees the world for another crowd. */
  dispose(): void {
    const { gate, obstacles, doors } = this[PARTS]
    if (gate.isDisposed) return
    gate.checkIdle('dispose')
    gate.recorder?.stop()
    try {
      const former = obstacles.save()
      obstacles.load([])
      obstacles.updateWorld(former)
      doors.load([], [])
      this.members.clear()
      // It throws what `stop` hooks have thrown.
      this.ai.dispose()
    } finally {
      gate.isDisposed = true
      this.walking.dispose()
      for (const unobserve of this.#unobserve) unobserve()
      delete (this.world as Host<this>)[CROWD]
    }
  }

  #start(ai: CrowdAi, modules: readonly CrowdModule[]): void {
    const parts = this[PARTS]
    const { rows, kinds, space, settings } = parts
    const setFocus = (points: readonly GamePoint[]) => {
      ai.setLodFocus(points.map((point) => ({ x: point.x, y: point[space.down] ?? point.y })))
      parts.focus = points
    }
    kinds.add({ ...systemInputs(parts, setFocus), ...orderInputs(parts) }, 'system')
    for (const [name, tree] of Object.entries(settings.trees ?? {})) this.setTree(name, tree as Tree<W>)
    parts.modules.start(this as unknown as CrowdSystem, rows, modules)
    for (const { name, hooks } of parts.modules.list) kinds.add(hooks.inputs ?? {}, name)
    rows.reserve(settings.capacity + 1)
    this.#observe(rows.Body, parts.members)
    this.#observe(this.Obstacle, parts.obstacles)
  }

  #observe(component: object, holder: { release(eid: number): void }): void {
    const { gate, ai } = this[PARTS]
    const release = (eid: number) => {
      gate.recorder?.onRemove(eid, component)
      gate.depth++
      holder.release(eid)
      gate.depth--
    }
    this.#unobserve.push(ai.entities.onRemove(component, release))
  }
}

/** Makes a crowd of a world's own entities, which moves them in the game's own position columns. */
export function createCrowdSystem<W extends object>(
  world: W,
  options: CrowdSystemOptions<W>,
): CrowdSystem<W> {
  checkOptions(options)
  return new CrowdSystem(world, options as unknown as CrowdSystemOptions)
}
