import {
  $internal,
  addComponent,
  entityExists,
  hasComponent,
  type InternalWorld,
  observe,
  onRemove,
  onSet,
  Prefab,
  removeComponent,
  type World,
} from 'bitecs'
import { show } from '../../definition/errors.ts'
import { refuse } from '../errors.ts'
import { grown, roomFor } from './int-list.ts'

const internalsOf = (world: World) => (world as InternalWorld)[$internal]

/**
 * A world's entities, as keys refer to them. A reference is an id with a generation. An entity is tagged
 * when it is first referred to; a later one with the same id lacks the tag, and gets the next generation.
 */
export class Entities {
  readonly world: World
  /** Takes the version off an entity id, leaving an index. */
  readonly mask: number
  readonly #index: object
  /** The component of every entity that has been tracked. */
  readonly Tracked: object
  #generations = new Int32Array(1)

  constructor(world: World) {
    this.world = world
    const { entityIndex } = internalsOf(world)
    this.mask = entityIndex.entityMask
    this.#index = entityIndex
    this.Tracked = this.uninherited({})
  }

  /** bitECS drops every entity there without telling its observers, and then gives their ids out again. */
  get wereReset(): boolean {
    return internalsOf(this.world)?.entityIndex !== this.#index
  }

  /** Where worlds share an entity index, bitECS's own test also passes the entities of the others. */
  has(eid: number): boolean {
    return entityExists(this.world, eid) && internalsOf(this.world).entityComponents.has(eid)
  }

  /** bitECS keeps a prefab out of every query, so the removal of one that is an agent would go unnoticed. */
  isPrefab(eid: number): boolean {
    return hasComponent(this.world, eid, Prefab)
  }

  /** Throws once the world has been reset or deleted. */
  checkWorld(): void {
    if (this.wereReset)
      throw new Error('the world has been reset or deleted: dispose of this system, and make a new one')
  }

  /** Throws unless a system can take the entity on. `verb` is what the caller was asked to do with it. */
  checkUsable(eid: number, verb: string): void {
    this.checkWorld()
    if (!this.has(eid)) refuse(`cannot ${verb} ${show(eid)}: the world has no such entity`)
    if (this.isPrefab(eid)) refuse(`cannot ${verb} ${eid}: it is a prefab, so ${verb} each instance`)
  }

  /** Tells of each entity that loses the component, or is removed. Returns what ends that. */
  onRemove(component: object, listener: (eid: number) => void): () => void {
    // Named twice, the component makes a query of our own, which the game's removeQuery cannot take away.
    return observe(this.world, onRemove(component, component), listener)
  }

  /** Keeps `IsA` from copying a component of ours to another entity. Only that sets one, rather than adds it. */
  uninherited<Component extends object>(component: Component): Component {
    const { world } = this
    observe(world, onSet(component), (eid) => removeComponent(world, eid, component))
    return component
  }

  /** The generation to store beside `eid`, or 0 if there is no such entity. */
  track(eid: number): number {
    const index = eid & this.mask
    if (!hasComponent(this.world, eid, this.Tracked)) {
      if (!this.has(eid)) return 0
      if (index >= this.#generations.length) this.#generations = grown(this.#generations, roomFor(index))
      addComponent(this.world, eid, this.Tracked)
      this.#generations[index] = (this.#generations[index] + 1) | 0 || 1
    }
    return this.#generations[index]
  }

  /** By index: the generation of each entity that `track` has been asked about, and 0 for others. */
  generations(): Int32Array {
    const live = new Int32Array(this.#generations.length)
    for (const eid of live.length > 1 ? internalsOf(this.world).entityComponents.keys() : [])
      if (hasComponent(this.world, eid, this.Tracked))
        live[eid & this.mask] = this.#generations[eid & this.mask]
    return live
  }

  /** The entity that a reference stands for, or 0 if it has been removed. */
  resolve(eid: number, generation: number): number {
    const isCurrent = generation !== 0 && this.#generations[eid & this.mask] === generation
    return isCurrent && hasComponent(this.world, eid, this.Tracked) ? eid : 0
  }
}
