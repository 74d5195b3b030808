import { addEntity } from 'bitecs'
import type { EntityMap } from 'bt-ecs'
import type { Parts } from '../parts.ts'
import type { Reference } from '../saving/entity-match.ts'

const keyOf = ({ crowd, entity, generation }: Reference) => `${crowd} ${entity} ${generation}`

/** Finds the game's entities that a recording names. A bare new entity stands in for one that is gone. */
export class StandIns {
  readonly #parts: Parts
  readonly #given: EntityMap | undefined
  /** What the recording's own entities are in this world, where they are not the same. */
  readonly #counterparts = new Map<string, Reference>()
  /** The stand-in for each entity that has gone. It may go in its turn. */
  readonly #successors = new Map<string, Reference>()
  readonly #claimed = new Set<number>()

  constructor(parts: Parts, given?: EntityMap) {
    this.#parts = parts
    this.#given = given
  }

  referTo(entity: number): Reference {
    const { identity, ai } = this.#parts
    return { crowd: identity, entity, generation: ai.entities.track(entity) }
  }

  /** The entity for one that a change names. */
  find(reference: Reference): number {
    const { identity, ai } = this.#parts
    const { crowd, entity, generation } = reference
    if (generation === 0) return 0
    if (crowd === identity) return this.substitute(reference, ai.entities.resolve(entity, generation))
    const mapped = this.#given?.get(entity) ?? this.#given?.get(entity >>> 0) ?? 0
    // The id may have been reused since the snapshot that the map is for.
    return this.substitute(reference, this.#claimed.has(mapped) ? 0 : mapped)
  }

  /** The entity for a bare id, such as one inside a codec's data. */
  current(eid: number): number {
    const mapped = this.#given ? (this.#given.get(eid) ?? 0) : eid
    return this.#parts.ai.entities.has(mapped) ? mapped : 0
  }

  /** The entity for one that a snapshot names, given the one that a plain restore has found. */
  readonly substitute = (reference: Reference, found: number): number => {
    const { identity, ai } = this.#parts
    if (reference.generation === 0) return found
    const isItself =
      reference.crowd === identity && ai.entities.resolve(found, reference.generation) === reference.entity
    if (!isItself && ai.entities.has(found) && !this.#counterparts.has(keyOf(reference))) {
      this.#counterparts.set(keyOf(reference), this.referTo(found))
      this.#claimed.add(found)
    }
    if (isItself) return found
    let last = this.#counterparts.get(keyOf(reference)) ?? reference
    while (this.#successors.has(keyOf(last))) last = this.#successors.get(keyOf(last)) as Reference
    const present = last.crowd === identity ? ai.entities.resolve(last.entity, last.generation) : 0
    if (present !== 0) return present
    const standIn = addEntity(ai.world)
    this.#successors.set(keyOf(last), this.referTo(standIn))
    return standIn
  }
}
