import { $internal, addComponent, entityExists, hasComponent, type InternalWorld, type World } from 'bitecs'
import { grown, roomFor } from './int-list.ts'

const indexOf = (world: World) => (world as InternalWorld)[$internal]?.entityIndex

/**
 * A world's entities, as keys refer to them. A reference is an id with a generation. An entity is tagged
 * when it is first referred to; a later one with the same id lacks the tag, and gets the next generation.
 */
export class Entities {
  readonly world: World
  /** Takes the version off an entity id, leaving an index. */
  readonly mask: number
  readonly #index: object
  readonly #tag = {}
  #generations = new Int32Array(1)

  constructor(world: World) {
    this.world = world
    this.mask = indexOf(world).entityMask
    this.#index = indexOf(world)
  }

  /** bitECS drops every entity there without telling its observers, and then gives their ids out again. */
  get wereReset(): boolean {
    return indexOf(this.world) !== this.#index
  }

  /** The generation to store beside `eid`, or 0 if there is no such entity. */
  track(eid: number): number {
    if (!entityExists(this.world, eid)) return 0
    const index = eid & this.mask
    if (!hasComponent(this.world, eid, this.#tag)) {
      if (index >= this.#generations.length) this.#generations = grown(this.#generations, roomFor(index))
      addComponent(this.world, eid, this.#tag)
      this.#generations[index] = (this.#generations[index] + 1) | 0 || 1
    }
    return this.#generations[index]
  }

  /** The entity that a reference stands for, or 0 if it has been removed. */
  resolve(eid: number, generation: number): number {
    const isCurrent = generation !== 0 && this.#generations[eid & this.mask] === generation
    return isCurrent && hasComponent(this.world, eid, this.#tag) ? eid : 0
  }
}
