import { addComponent, entityExists, observe, onRemove, type World } from 'bitecs'
import { grown, roomFor } from './int-list.ts'

/**
 * Tells an entity from a later one with the same id. A reference is an id with a generation. An entity's
 * generation turns odd when it is first referred to, and moves on when it is removed.
 */
export class References {
  readonly #world: World
  readonly #entityMask: number
  readonly #tag = {}
  #generations = new Int32Array(1)
  #unobserve: (() => void) | undefined

  constructor(world: World, entityMask: number) {
    this.#world = world
    this.#entityMask = entityMask
  }

  /** The generation to store beside `eid`, or 0 if there is no such entity. */
  track(eid: number): number {
    if (!entityExists(this.#world, eid)) return 0
    const index = eid & this.#entityMask
    if (index >= this.#generations.length) this.#generations = grown(this.#generations, roomFor(index))
    if ((this.#generations[index] & 1) === 0) {
      this.#unobserve ??= observe(this.#world, onRemove(this.#tag), (removed) => {
        this.#generations[removed & this.#entityMask]++
      })
      // An untracked entity that has the tag is in the middle of being removed.
      if (!addComponent(this.#world, eid, this.#tag)) return 0
      this.#generations[index]++
    }
    return this.#generations[index]
  }

  /** The entity that a reference stands for, or 0 if it has been removed. */
  resolve(eid: number, generation: number): number {
    return generation !== 0 && this.#generations[eid & this.#entityMask] === generation ? eid : 0
  }

  dispose(): void {
    this.#unobserve?.()
  }
}
