import { $internal, type World } from 'bitecs'
import { checkFields, mustBe, show } from './definition/errors.ts'
import type { Key, KeyScope } from './definition/keys.ts'
import { Status } from './definition/status.ts'
import type { FileKeyName, FileKeyValue, FileSignal, OtherKeyName } from './definition/tree-files.ts'
import type { RestoreOptions } from './saving/prepare.ts'
import { reload } from './saving/reload.ts'
import { restore } from './saving/restore.ts'
import { snapshot } from './saving/snapshot.ts'
import type { AgentRegistry } from './system/agents/agent-registry.ts'
import { commonKeys, keyIn, sharedKeyIn } from './system/agents/key-lookup.ts'
import type { Population } from './system/agents/population.ts'
import { checkWhole, refuse } from './system/errors.ts'
import type { FocusPoint } from './system/schedule/lod.ts'
import type { SystemOptions } from './system/stepping/engine.ts'
import { createEngine, ENGINE, type Engine } from './system/stepping/engine.ts'
import { checkRoomInColumns } from './system/storage/bound-columns.ts'
import type { AgentComponent, TreeComponent } from './system/storage/components.ts'
import type { Entities } from './system/storage/entities.ts'
import { checkValue } from './system/storage/key-columns.ts'
import { RowFlag } from './system/storage/rows.ts'
import { checkSquad, tellWatchers } from './system/storage/shared-keys.ts'
import { finished, IDLE } from './table/table.ts'
import type { Tree } from './tree.ts'

/** How an agent begins, in `ai.attach`. */
export interface AttachOptions {
  /** From 0 to 65,535. Default 0. */
  squad?: number
  /** Keeps the agent at full rate wherever it is. Default false. */
  pinned?: boolean
  /** An agent that runs a tree already keeps its squad, its pin and the values of the keys that both trees have. Default false. */
  keep?: boolean
}

const ATTACH_OPTIONS = ['squad', 'pinned', 'keep']

function squadIn(options: AttachOptions): number {
  checkFields(options, ATTACH_OPTIONS, 'attach option', refuse)
  if (typeof (options.keep ?? false) !== 'boolean') refuse(mustBe('keep', 'true or false', options.keep))
  const squad = options.squad ?? 0
  checkSquad(squad)
  return squad
}

/** Ticks the agents of one bitECS world. Make one with `createBehaviorSystem`. */
export class BehaviorSystem<W extends object = object, Signal extends string = string> {
  /** The bitECS world that it was made for. */
  readonly world: W
  /** The component that every agent has, for queries. */
  readonly Agent: Readonly<AgentComponent>
  /** The world's entities, for a system of the game's that has to hold on to some. */
  readonly entities: Entities
  /** @internal */
  readonly [ENGINE]: Engine
  readonly #registry: AgentRegistry
  #isAdvancing = false

  constructor(world: W, options: SystemOptions) {
    if (typeof world !== 'object' || !world || !($internal in world))
      throw new TypeError(mustBe('the world', "the result of bitECS's createWorld", world))
    this.world = world
    this[ENGINE] = createEngine(world, options)
    this.#registry = this[ENGINE].registry
    this.#registry.frame.system = this as BehaviorSystem<W>
    this.Agent = this.#registry.Agent
    this.entities = this.#registry.frame.entities
  }

  /** Steps in a second. */
  get hz(): number {
    return this.#registry.frame.hz
  }

  /** How many steps have ended. */
  get steps(): number {
    return this.#registry.frame.step - Number(this.isStepping)
  }

  /** Simulated seconds up to the end of the last step. */
  get time(): number {
    return this.steps / this.hz
  }

  /** The latest step on the scale of the timer columns, which is set back every 2^28 steps. */
  get now(): number {
    return this.#registry.frame.now
  }

  /** How far the frame is from the last step to the next, from 0 to 1, for drawing in between. */
  get alpha(): number {
    return this[ENGINE].clock.alpha
  }

  /** Simulated seconds that `update` has dropped so far, because they would have exceeded `maxSteps`. */
  get droppedSeconds(): number {
    return this[ENGINE].clock.droppedSeconds
  }

  /** How many agents there are. */
  get size(): number {
    let size = 0
    for (const population of this.#registry.active) size += population.size
    return size
  }

  /** How many agents were due in the latest step. */
  get due(): number {
    return this[ENGINE].stepper.listed
  }

  /** The trees that agents run now. */
  get trees(): Tree<W>[] {
    return this.#registry.active.filter(({ size }) => size > 0).map(({ tree }) => tree as Tree<W>)
  }

  /** Whether one of this system's leaves, or a hook of one, is running. */
  get isTicking(): boolean {
    return this.#registry.frame.population !== undefined
  }

  /** Whether a step has begun and not ended, as between the frames that `slice` spreads it over. */
  get isStepping(): boolean {
    return this.#registry.isStepping || this[ENGINE].stepper.isEnding
  }

  /** As the option of that name. */
  get slice(): boolean {
    return this[ENGINE].slice
  }

  set slice(slice: boolean) {
    this[ENGINE].slice = slice
  }

  /** While true, `update` does nothing. `step` still works. */
  get paused(): boolean {
    return this[ENGINE].clock.paused
  }

  set paused(paused: boolean) {
    this[ENGINE].clock.paused = paused
  }

  /** Multiplies the frame times given to `update`. Default 1. */
  get timeScale(): number {
    return this[ENGINE].clock.timeScale
  }

  set timeScale(scale: number) {
    this[ENGINE].clock.timeScale = scale
  }

  /** Runs the steps that are due after a frame of this many seconds. Returns how many it ran. */
  update(seconds: number): number {
    const { clock, stepper, slice } = this[ENGINE]
    this.#checkCanAdvance('update')
    clock.add(seconds)
    let steps = 0
    this.#isAdvancing = true
    try {
      for (; clock.isDue; steps++) {
        stepper.begin()
        clock.pending--
        stepper.runToEnd()
      }
      if (slice && !clock.paused && clock.alpha > 1e-9) stepper.advance(clock.alpha)
    } finally {
      this.#isAdvancing = false
    }
    return steps
  }

  /** Runs exactly one step. */
  step(): void {
    this.#checkCanAdvance('step')
    this.#isAdvancing = true
    try {
      this[ENGINE].stepper.runToEnd()
    } finally {
      this.#isAdvancing = false
    }
  }

  /** Has an entity run a tree, from the next step and by default with a fresh blackboard. Any tree it ran is stopped. */
  attach(eid: number, tree: Tree<W>, options?: AttachOptions): void {
    const registry = this.#registry
    const { entities } = this
    entities.checkUsable(eid, 'attach')
    let squad = options === undefined ? 0 : squadIn(options)
    const population = registry.register(tree)
    if (population.bound) {
      checkRoomInColumns(tree.table, [eid], entities)
      population.bound.follow()
    }
    const errors = registry.errors.count
    tree.onUse?.(this)
    let pinned = options?.pinned
    let kept: [key: number, value: unknown][] | undefined
    const keep = (old: Population, row: number) => {
      squad = options?.squad ?? old.squad[row]
      pinned ??= (old.flags[row] & RowFlag.Pinned) !== 0
      kept = commonKeys(old, row, population)
    }
    if (registry.stopTree(eid, options?.keep ? keep : undefined)) {
      const row = registry.add(eid, population, squad)
      if (kept) for (const [key, value] of kept) population.write(key, row, value)
      if (pinned) this.pin(eid)
      registry.addComponents(eid, population)
    }
    this.#raiseSince(errors)
  }

  /** Makes room for this many more agents of a tree, which spares a great spawn from growing step by step. */
  reserve(tree: Tree<W>, agents: number): void {
    checkWhole(agents, 'the number of agents', 0, this.#registry.frame.entityMask)
    this.entities.checkWorld()
    this.#registry.checkNotPlanning()
    this.#registry.reserve(this.#registry.register(tree), agents, this.size)
  }

  /** Stops whatever the agent is running and drops its state. Does nothing for an entity that is no agent. */
  detach(eid: number): void {
    const errors = this.#registry.errors.count
    this.#registry.detach(eid)
    this.#raiseSince(errors)
  }

  /** Whether the entity is an agent of this system. */
  has(eid: number): boolean {
    return this.#registry.populationOf(eid) !== undefined
  }

  /** A new list of every agent. */
  agents(): number[] {
    return this.#registry.active.flatMap((population) => [...population.agentsInOrder()])
  }

  /** The tree that the entity runs, if it is an agent. */
  treeOf(eid: number): Tree<W> | undefined {
    return this.#registry.populationOf(eid)?.tree as Tree<W> | undefined
  }

  /** The component of the agents that run this tree, with their running indices, timers and cooldowns. */
  componentOf(tree: Tree<W>): TreeComponent {
    return (this.#registry.find(tree) ?? this.#registry.register(tree)).component
  }

  /** What the agent's root gave on its last tick; undefined before the first, and after an error. */
  statusOf(eid: number): Status | undefined {
    const code = this.#agentsOf(eid).columns[0][this.#registry.rowOf(eid)]
    return code >= 0 ? Status.Running : code === IDLE ? undefined : (finished(code) as Status)
  }

  /** Sets the points that LOD distances are measured from. With none, everyone is in the nearest tier. */
  setFocus(points: readonly FocusPoint[]): void {
    this.#registry.schedule.lod.setFocus(points)
  }

  /** The agent's LOD tier, from 0 for the nearest. It is 0 until the first step after attaching. */
  tierOf(eid: number): number {
    this.#agentsOf(eid)
    return this.Agent.tier[eid & this.#registry.frame.entityMask]
  }

  /** The tier that any entity's position calls for, given the one that it was last in. */
  tierByDistance(eid: number, current = 0): number {
    const { lod } = this.#registry.schedule
    lod.takeColumns()
    return lod.byDistance(eid & this.entities.mask, current)
  }

  /** Ends the agent's sleep, and ticks it in the next step whatever its tier. */
  wake(eid: number): void {
    const agents = this.#agentsOf(eid)
    const row = this.#registry.rowOf(eid)
    agents.endSleep(row)
    agents.wake(row)
  }

  /** Has a sleeping agent ticked when it is next due. Unlike `wake`, that leaves a distant one at its own rate. */
  endSleep(eid: number): void {
    const agents = this.#agentsOf(eid)
    agents.endSleep(this.#registry.rowOf(eid))
    // In the agent's own tick, it may be about to fall asleep on what it saw before.
    agents.frame.stayAwake()
  }

  /** Whether the agent is ticked in every step wherever it is. */
  isPinned(eid: number): boolean {
    return (this.#agentsOf(eid).flags[this.#registry.rowOf(eid)] & RowFlag.Pinned) !== 0
  }

  /** Ticks the agent in every step wherever it is, or with `false`, no longer. */
  pin(eid: number, pinned = true): void {
    const agents = this.#agentsOf(eid)
    const row = this.#registry.rowOf(eid)
    agents.flags[row] = pinned ? agents.flags[row] | RowFlag.Pinned : agents.flags[row] & ~RowFlag.Pinned
    if (pinned) agents.list(row)
  }

  /** The agent's squad: 0 unless it was given one. */
  squadOf(eid: number): number {
    return this.#agentsOf(eid).squad[this.#registry.rowOf(eid)]
  }

  /** Moves the agent to a squad. Its next tick tests any `limit` that it is inside against the new one. */
  setSquad(eid: number, squad: number): void {
    checkSquad(squad)
    this.#registry.setSquad(this.#agentsOf(eid), this.#registry.rowOf(eid), squad)
    this.wake(eid)
  }

  /** The value of a key as this agent sees it, in whichever scope. */
  get<Name extends FileKeyName>(eid: number, key: Name): FileKeyValue<Name>
  get<T = unknown, Name extends string = string>(eid: number, key: Key<T> | OtherKeyName<Name>): T
  get<T>(eid: number, key: Key<T> | string): T {
    const agents = this.#agentsOf(eid)
    return agents.read(keyIn(agents, key), this.#registry.rowOf(eid)) as T
  }

  /** Writes a key as this agent would, and ends its sleep. */
  set<T = unknown, Name extends string = string>(
    eid: number,
    key: Key<T> | OtherKeyName<Name>,
    value: NoInfer<T>,
  ): void
  set<Name extends FileKeyName>(eid: number, key: Name, value: FileKeyValue<NoInfer<Name>>): void
  set<T>(eid: number, key: Key<T> | string, value: T): void {
    const agents = this.#agentsOf(eid)
    const index = keyIn(agents, key)
    const { name, spec } = agents.table.keys[index]
    checkValue(spec, value, 'key', name)
    const row = this.#registry.rowOf(eid)
    agents.write(index, row, value)
    agents.endSleep(row)
    agents.frame.stayAwake()
  }

  /** The value of a world key, or of a squad key for one squad. */
  getShared<T>(key: Key<T>, squad = 0): T {
    return this.#registry.shared.read(
      sharedKeyIn(this.#registry, key, squad),
      key.scope === 'squad' ? squad : 0,
    ) as T
  }

  /** Writes a world key, or a squad key for one squad. */
  setShared<T>(key: Key<T>, value: NoInfer<T>, squad = 0): void {
    const shared = sharedKeyIn(this.#registry, key, squad)
    checkValue(key, value, 'key', key.name)
    const isSquad = key.scope === 'squad'
    if (this.#registry.shared.write(shared, isSquad ? squad : 0, value))
      tellWatchers(shared, this.now, isSquad ? squad : -1)
  }

  /** Sends a signal to one agent. If its tree listens for it, it is woken and hears it in the next step. */
  send(eid: number, signal: Signal, payload?: unknown): void {
    this.#agentsOf(eid)
    this.#post('agent', eid, signal, payload)
  }

  /** Like `send`, to every agent of a squad. */
  sendToSquad(squad: number, signal: Signal, payload?: unknown): void {
    checkSquad(squad)
    this.#post('squad', squad, signal, payload)
  }

  /** Like `send`, to every agent. */
  broadcast(signal: Signal, payload?: unknown): void {
    this.#post('world', 0, signal, payload)
  }

  /** All tree state, as bytes. The game saves its own components beside it. */
  snapshot(): Uint8Array {
    this.#checkUsable('snapshot')
    return snapshot(this[ENGINE])
  }

  /** Puts a snapshot in place of all tree state, without `start` or `stop`. A bad one changes nothing. */
  restore(bytes: Uint8Array | ArrayBuffer, options: RestoreOptions<W> = {}): void {
    this.#checkUsable('restore')
    const { errors } = this.#registry
    const outdated = errors.count
    restore(this[ENGINE], bytes, options)
    for (const { tree } of this.#registry.active) tree.onUse?.(this)
    errors.writeOff(outdated)
    this.#raiseSince(0)
  }

  /** Moves every agent of one tree to an edited one. Those in branches that are still there carry on. */
  reload(oldTree: Tree<W>, newTree: Tree<W>): void
  /** Reloads several trees at once, from old to new, which a change to a key that they share needs. */
  reload(changes: ReadonlyMap<Tree<W>, Tree<W>>): void
  reload(first: Tree<W> | ReadonlyMap<Tree<W>, Tree<W>>, newTree?: Tree<W>): void {
    this.#checkUsable('reload')
    const changes: ReadonlyMap<Tree<W>, Tree<W>> = first instanceof Map ? first : new Map([[first, newTree]])
    const errors = this.#registry.errors.count
    reload(this[ENGINE], changes)
    for (const tree of changes.values()) tree.onUse?.(this)
    this.#raiseSince(errors)
  }

  /** Detaches every agent and stops observing the world. */
  dispose(): void {
    this.#checkOutsideLeaves('dispose')
    this.#registry.dispose()
    this.#registry.errors.raise()
  }

  #agentsOf(eid: number): Population {
    return this.#registry.populationOf(eid) ?? refuse(`entity ${show(eid)} is not an agent of this system`)
  }

  #post(scope: KeyScope, target: number, signal: string, payload: unknown): void {
    if (typeof signal !== 'string') refuse(mustBe('the signal', 'a name', signal))
    this.#registry.checkNotPlanning()
    this.#registry.mailbox.post(scope, target, signal, payload)
  }

  #checkOutsideLeaves(method: string): void {
    if (this.#registry.frame.population || this.#registry.isPlanning)
      throw new Error(`${method} cannot be called from a leaf or a hook of one`)
  }

  #checkUsable(method: string): void {
    this.#checkOutsideLeaves(method)
    this.entities.checkWorld()
  }

  #checkCanAdvance(method: string): void {
    this.#checkUsable(method)
    if (this.#isAdvancing) throw new Error(`${method} cannot be called during a step`)
  }

  /** The errors of a call's own `stop` hooks surface at once, unless a step is going to raise them. */
  #raiseSince(errors: number): void {
    if (!this.#isAdvancing && !this.#registry.frame.population) this.#registry.errors.raise(errors)
  }
}

/** Makes a behaviour system for a bitECS world. With no options: 10 Hz, no LOD, and storage that grows. */
export const createBehaviorSystem = <W extends World, Signal extends string = FileSignal>(
  world: W,
  options: SystemOptions<Signal> = {},
): BehaviorSystem<W, Signal> => new BehaviorSystem(world, options)
