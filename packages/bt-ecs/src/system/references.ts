import { addComponent, entityExists, hasComponent, type World } from 'bitecs'
import { grown, roomFor } from './int-list.ts'

/**
 * Tells an entity from a later one with the same id. A reference is an id with a generation. An entity is
 * tagged when it is first referred to; its successor lacks the tag, and gets the next generation.
 */
export class References {
  readonly #world: World
  readonly #entityMask: number
  readonly #tag = {}
  #generations = new Int32Array(1)

  constructor(world: World, entityMask: number) {
    this.#world = world
    this.#entityMask = entityMask
  }

  /** The generation to store beside `eid`, or 0 if there is no such entity. */
  track(eid: number): number {
    if (!entityExists(this.#world, eid)) return 0
    const index = eid & this.#entityMask
    if (!hasComponent(this.#world, eid, this.#tag)) {
      if (index >= this.#generations.length) this.#generations = grown(this.#generations, roomFor(index))
      addComponent(this.#world, eid, this.#tag)
      this.#generations[index] = (this.#generations[index] + 1) | 0 || 1
    }
    return this.#generations[index]
  }

  /** The entity that a reference stands for, or 0 if it has been removed. */
  resolve(eid: number, generation: number): number {
    const isCurrent = generation !== 0 && this.#generations[eid & this.#entityMask] === generation
    return isCurrent && hasComponent(this.#world, eid, this.#tag) ? eid : 0
  }
}
