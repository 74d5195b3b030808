import { hasComponent, removeComponent, removeEntity } from 'bitecs'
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
import { CROWD, type Host, missingModule } from './host.ts'
import { orderInputs } from './inputs/order-inputs.ts'
import { systemInputs } from './inputs/system-inputs.ts'
import type { AnyInput, FocusInput, GroupOptions, ObstacleShape, SystemInput } from './inputs/types.ts'
import { Interpolator } from './interpolator.ts'
import type { Members } from './members.ts'
import type { ModuleFor } from './module.ts'
import type { Moves } from './moving/moves.ts'
import {
  type CommonOptions,
  checkOptions,
  checkRestoreOptions,
  type GivenOptions,
  readOptions,
  type Settings,
} from './options.ts'
import { type BodyTraits, type MoveOptions, Orders } from './orders.ts'
import { createParts, type Parts } from './parts.ts'
import { Queries } from './queries.ts'
import type { CallName } from './recording/calls.ts'
import { CrowdAi } from './recording/crowd-ai.ts'
import { editOf } from './recording/edits.ts'
import type { RecordOptions } from './recording/history.ts'
import { Recorder, type ReplayOptions, type Timeline } from './recording/recorder.ts'
import type { Recording } from './recording/recording.ts'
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
  /** Seeks in the recording, and keeps its checkpoints. */
  readonly recorder: Timeline
  /** What each module's `start` returned, by its name. */
  readonly modules: Readonly<Record<string, object | undefined>>

  // For modules and their leaves. These go by rows and metres, and no recording notices a direct use.
  readonly bodies: Bodies
  readonly moves: Moves
  readonly members: Members
  readonly walking: Walking
  readonly router: Router
  readonly senses: Senses

  readonly #parts: Parts
  readonly #orders: Orders
  readonly #recorder: Recorder
  readonly #stepper: Stepper
  readonly #interpolator: Interpolator
  readonly #unobserve: (() => void)[] = []

  constructor(world: W, options: GivenOptions & Pick<CrowdSystemOptions, 'modules'>) {
    if ((world as Host<this>)?.[CROWD])
      throw new Error('this world has a crowd already: dispose of that one first')
    const settings = readOptions(options)
    const ai = this.#createAi(world, settings)
    const parts = createParts(settings, ai)
    this.#parts = parts
    this.#orders = new Orders(parts)
    this.#interpolator = new Interpolator(parts)
    this.#recorder = new Recorder(parts, {
      call: (name, args) => this.#perform(name, args),
      edit: (changes) => this.#edit(changes),
    })
    this.world = world
    this.ai = ai as unknown as BehaviorSystem<W>
    this.map = parts.map
    this.Body = ai.entities.uninherited(parts.rows.Body)
    this.Obstacle = ai.entities.uninherited(parts.obstacles.Obstacle)
    this.space = parts.space
    this.find = new Queries(parts, parts.space, parts.senses)
    this.recorder = this.#recorder
    this.modules = parts.modules.byName
    this.bodies = parts.bodies
    this.moves = parts.moves
    this.members = parts.members
    this.walking = parts.walking
    this.router = parts.router
    this.senses = parts.senses
    Object.defineProperty(world, CROWD, { value: this, configurable: true })
    try {
      this.#start(ai, options.modules ?? [])
    } catch (error) {
      this.dispose()
      throw error
    }
    this.#stepper = new Stepper(parts, {
      beforeStep: () => this.#recorder.beforeStep(),
      onWritten: (eid) => this.#recorder.note('writePosition', [eid, parts.positions.read(eid)]),
      afterStep: () => this.#recorder.afterStep(),
    })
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
    return this.#parts.positions.position
  }

  /** The points that LOD is measured from. */
  get focus(): readonly GamePoint[] {
    return this.#parts.focus
  }

  /** The trees that came through the option `trees` or `setTree`, by name. */
  get trees(): ReadonlyMap<string, Tree<W>> {
    return this.#parts.trees
  }

  /** The doors as they are now, in metres: the map's own, and those that were added. */
  get doors(): Door[] {
    return this.#parts.doors.list()
  }

  /** A seeded stream for modules, which snapshots keep. A leaf has `ctx.random`. */
  get random(): Random {
    return this.#parts.random
  }

  /** Whether steps are still playing a recording. */
  get isReplaying(): boolean {
    return this.#recorder.isReplaying
  }

  /** What a module's `start` returned in this crowd. */
  module<Hooks>({ name }: { readonly name: string; start(crowd: never, columns: never): Hooks }): Hooks {
    return (this.modules[name] ?? missingModule(name)) as Hooks
  }

  /** Gives an entity a body, where its position columns have it. */
  add(eid: number, traits: BodyTraits = NO_OPTIONS): void {
    this.#checkUsable()
    const checked = this.#orders.checkTraits(eid, traits, true)
    if (this.#recorder.isListening) this.#recorder.call('add', [eid, checked])
    else this.#orders.add(eid, checked)
  }

  /** Changes a body at once. */
  set(eid: number, traits: BodyTraits): void {
    this.#checkUsable()
    const checked = this.#orders.checkTraits(eid, traits, false)
    if (this.#recorder.isListening) this.#recorder.call('set', [eid, checked])
    else this.#orders.set(eid, checked)
  }

  /** Makes an entity an obstacle, which follows its position. Called again, it changes the shape. */
  addObstacle(eid: number, shape: ObstacleShape, position?: GamePoint): void {
    const { x, y } = this.#parts.positions.read(eid)
    // A replay has to put its stand-in there.
    this.apply({
      type: 'obstacle',
      entity: eid,
      shape,
      position: position ?? (Number.isFinite(x + y) ? { x, y } : undefined),
    })
  }

  /** Takes an entity's body or obstacle away, if it has one, as `removeEntity` does. Its tree goes on. */
  remove(eid: number): void {
    const { obstacles } = this.#parts
    if (this.#recorder.isListening && (this.has(eid) || obstacles.has(eid)))
      this.#recorder.call('remove', [eid])
    else if (obstacles.has(eid)) removeComponent(this.world, eid, obstacles.Obstacle)
    else this.members.remove(eid)
  }

  /** Whether the entity has a body. */
  has(eid: number): boolean {
    return this.bodies.rowOf(eid) !== 0 && !this.ai.entities.wereReset
  }

  /** Asks for a move, in place of any that is under way. `moveOf` says how it goes, and its end wakes the tree. */
  moveTo(eid: number, goal: GamePoint, options: MoveOptions = NO_OPTIONS): void {
    const row = this.#orders.checkMove(eid, goal, options)
    if (this.#recorder.isListening) this.#recorder.call('moveTo', [eid, copyOf(goal), options])
    else this.#orders.moveTo(row, goal, options)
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
    if (this.#recorder.isListening && this.has(eid)) this.#recorder.call('stop', [eid])
    else this.#orders.stop(eid)
  }

  /** How the latest move stands: `Move.None` if there was none, it was stopped, or there is no body. */
  moveOf(eid: number): Move {
    return this.bodies.columns.move[this.bodies.rowOf(eid)] as Move
  }

  /** Turns a body that stands towards a point. One that walks faces its way. */
  face(eid: number, toward: GamePoint): void {
    if (this.#recorder.isListening) this.#recorder.call('face', [eid, copyOf(toward)])
    else this.#orders.face(eid, toward)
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
    this.#checkUsable()
    const { kinds } = this.#parts
    const recorder = this.#recorder
    const checked = kinds.check(input)
    if (!recorder.isListening) return recorder.quietly(() => kinds.apply(checked))
    return checked.type === 'focus'
      ? recorder.setFocus(checked as FocusInput)
      : recorder.call('apply', [checked])
  }

  /** Short for applying a `focus` input. A replay follows its own focus, and takes this up when it ends. */
  setFocus(points: readonly GamePoint[]): void {
    this.apply({ type: 'focus', points })
  }

  /** Adds a tree, or swaps one for an edited one. Agents in branches that are still there carry on. */
  setTree(name: string, tree: Tree<W>): void {
    this.#checkUsable()
    if (!tree?.table) throw new TypeError(`tree "${name}" must be the result of compile`)
    // A snapshot finds a tree by the name that it was compiled with.
    if (tree.name !== name)
      throw new RangeError(
        `tree "${name}" was compiled as "${tree.name}": pass { name: '${name}' } to compile`,
      )
    const changes = [[this.#parts.trees.get(name), tree as Tree]] as const
    if (this.#recorder.isListening) this.#recorder.edit(editOf(changes))
    else this.#edit(changes)
  }

  /** 16 hexadecimal digits that stand for the state of every body. Equal runs give equal hashes. */
  hash(): string {
    return hashOf(this.#parts)
  }

  /** The bodies, the modules and every agent, as bytes. The game saves its own components beside it. */
  snapshot(): Uint8Array {
    this.#checkBetweenSteps('snapshot')
    return snapshot(this.#parts)
  }

  /** Returns to a snapshot, and ends any recording. Bring the game's entities back first. A bad one changes nothing. */
  restore(bytes: Uint8Array | ArrayBuffer, options: CrowdRestoreOptions<W> = {}): void {
    this.#checkBetweenSteps('restore')
    const { entities, trees } = checkRestoreOptions(options as CrowdRestoreOptions, 'restore')
    this.#recorder.quietly(() => restore(this.#parts, bytes, { entities, trees }))
    this.#recorder.stop()
  }

  /** Starts a recording, which grows until the next `record`, `stopRecording`, `restore` or `replay`. */
  record(about?: unknown, options: RecordOptions = {}): Recording {
    this.#checkBetweenSteps('record')
    return this.#recorder.record(about, options)
  }

  /** Ends the recording, which stays usable. */
  stopRecording(): void {
    this.#recorder.stopRecording()
  }

  /**
   * Goes to a step of a recording, by default its last. Further steps play the rest of it, until the game
   * makes a change of its own. A step that comes out otherwise than recorded throws a `ReplayError`.
   */
  replay(recording: Recording, step = recording.to, options: ReplayOptions<W> = {}): void {
    this.#checkBetweenSteps('replay')
    this.#recorder.replay(recording, step, checkRestoreOptions(options as ReplayOptions, 'replay'))
  }

  /** Takes every body and tree away, ends any threads, and frees the world for another crowd. */
  dispose(): void {
    if (this.#isDisposed) return
    this.#recorder.checkBetweenSteps('dispose')
    this.#recorder.stop()
    try {
      const { obstacles, doors } = this.#parts
      const former = obstacles.save()
      obstacles.load([])
      obstacles.updateWorld(former)
      doors.load([], [])
      this.members.clear()
      // It throws what `stop` hooks have thrown.
      this.ai.dispose()
    } finally {
      this.walking.dispose()
      for (const unobserve of this.#unobserve) unobserve()
      delete (this.world as Host<this>)[CROWD]
    }
  }

  get #isDisposed(): boolean {
    return (this.world as Host<this>)[CROWD] !== this
  }

  #checkUsable(): void {
    if (this.#isDisposed) throw new Error('this crowd has been disposed of')
    this.ai.entities.checkWorld()
  }

  #checkBetweenSteps(method: string): void {
    this.#checkUsable()
    this.#recorder.checkBetweenSteps(method)
  }

  #createAi(world: W, settings: Settings): CrowdAi {
    const { hz, seed, tiers, maxSteps, budget, slice, signals, onError } = settings
    const parts = () => this.#parts as Parts | undefined
    const recorder = () => this.#recorder
    const lod = {
      get x() {
        return parts()?.positions.position.x ?? []
      },
      get y() {
        return parts()?.positions.down ?? []
      },
      get placed() {
        return parts()?.rows.Body.row
      },
      tiers,
      onTier: (eid: number, tier: number) => this.#parts.detail.followAgent(eid, tier),
    }
    const beforeStep = () => this.#stepper.beforeTrees()
    const afterStep = () => this.#stepper.afterTrees()
    const options = { hz, seed, maxSteps, budget, slice, signals, onError, lod, beforeStep, afterStep }
    return new CrowdAi(world, options, {
      get recorder() {
        return recorder()
      },
      get trees() {
        return (parts() as Parts).trees
      },
      enter: () => this.#enter(),
      leave: () => this.#leave(),
      setFocus: (points) => this.setFocus(points),
    })
  }

  #start(ai: CrowdAi, modules: readonly CrowdModule[]): void {
    const parts = this.#parts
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
    this.#unobserve.push(
      ai.entities.onRemove(rows.Body, (eid) => this.#onBodyRemoved(eid)),
      ai.entities.onRemove(this.Obstacle, (eid) => this.#onObstacleRemoved(eid)),
      ai.entities.onRemove(ai.Agent, (eid) => this.#onAgentRemoved(eid)),
    )
  }

  #enter(): void {
    this.#checkUsable()
    if (this.#recorder.depth === 0 && this.ai.isStepping) this.#recorder.beforeStep()
    if (this.#recorder.depth++ === 0) this.#stepper.resume()
  }

  #leave(): void {
    if (--this.#recorder.depth === 0) this.#stepper.pause()
  }

  // Under removeEntity the component is still there, and under removeComponent it is already gone.

  #onBodyRemoved(eid: number): void {
    const recorder = this.#recorder
    if (recorder.isListening && this.has(eid))
      recorder.note(hasComponent(this.world, eid, this.Body) ? 'removeEntity' : 'remove', [eid])
    recorder.depth++
    this.members.release(eid)
    recorder.depth--
  }

  #onObstacleRemoved(eid: number): void {
    const { obstacles } = this.#parts
    if (this.#recorder.isListening && obstacles.has(eid))
      this.#recorder.note(hasComponent(this.world, eid, this.Obstacle) ? 'removeEntity' : 'remove', [eid])
    obstacles.release(eid)
  }

  #onAgentRemoved(eid: number): void {
    if (!this.#recorder.isListening || !this.ai.entities.has(eid)) return
    if (!hasComponent(this.world, eid, this.ai.Agent)) this.#recorder.note('ai.detach', [eid])
    else if (!this.has(eid) && !this.#parts.obstacles.has(eid)) this.#recorder.note('removeEntity', [eid])
  }

  #edit(changes: readonly (readonly [Tree | undefined, Tree])[]): void {
    const { ai, trees } = this.#parts
    const swaps = changes.filter(([before]) => before !== undefined) as [Tree, Tree][]
    if (swaps.length > 0) ai.reload(new Map(swaps))
    for (const [before, after] of changes) if (!before) trees.set(after.name, after)
  }

  /** Makes a change for the recorder, which by now is not listening. */
  #perform(name: CallName, args: readonly unknown[]): unknown {
    const [eid, position] = args as [number, GamePoint]
    if (name === 'removeEntity') return removeEntity(this.world, eid)
    const { obstacles, positions } = this.#parts
    if (name === 'writePosition' && !obstacles.has(eid)) return this.set(eid, { position })
    if (name === 'writePosition') {
      positions.write(eid, position)
      return obstacles.takePosition(eid)
    }
    const [owner, method] = name.startsWith('ai.') ? [this.ai, name.slice(3)] : [this, name]
    return Reflect.apply(Reflect.get(owner as object, method), owner, args)
  }
}

const copyOf = (point: GamePoint): GamePoint => point && { x: point.x, y: point.y, z: point.z }

/** Makes a crowd of a world's own entities, which moves them in the game's own position columns. */
export function createCrowdSystem<W extends object>(
  world: W,
  options: CrowdSystemOptions<W>,
): CrowdSystem<W> {
  checkOptions(options)
  return new CrowdSystem(world, options as unknown as CrowdSystemOptions)
}
