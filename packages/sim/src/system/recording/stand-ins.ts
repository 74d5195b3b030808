import { addEntity } from 'bitecs'
import type { EntityMap } from 'bt-ecs'
import type { Parts } from '../parts.ts'
import type { Reference } from '../saving/entity-match.ts'

const keyOf = ({ crowd, entity, generation }: Reference) => `${crowd} ${entity} ${generation}`

/** Finds the game's entities that a recording names. A bare new entity stands in for one that is gone. */
export class StandIns {
  readonly #parts: Parts
  readonly #given: EntityMap | undefined
  /** The entity that is now each of the recording's, where it is not that one itself. */
  readonly #present = new Map<string, Reference>()
  readonly #claimed = new Set<number>()
  readonly #isRecorded: boolean
  /** What each stand-in stood for. A recording that goes on names the stand-in, so it keeps these. */
  readonly aliases: Record<string, string>

  constructor(
    parts: Parts,
    options: { given?: EntityMap; aliases?: Record<string, string>; isRecorded: boolean },
  ) {
    this.#parts = parts
    this.#given = options.given
    this.#isRecorded = options.isRecorded
    this.aliases = { ...options.aliases }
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
    return this.substitute(reference, mapped)
  }

  /** The entity for a bare id, such as one inside a codec's data. */
  current(eid: number): number {
    const mapped = this.#given ? (this.#given.get(eid) ?? 0) : eid
    return this.#parts.ai.entities.has(mapped) ? mapped : 0
  }

  /** The entity for one that a snapshot names, given the one that a plain restore has found. */
  readonly substitute = (reference: Reference, found: number): number => {
    const { entities, world } = this.#parts.ai
    if (reference.generation === 0) return found
    const original = this.aliases[keyOf(reference)] ?? keyOf(reference)
    const known = this.#present.get(original)
    const present = known ? entities.resolve(known.entity, known.generation) : 0
    if (present !== 0) return present
    // What was found may be a stranger, if the entity that it once gave has been removed since.
    // Another world's id may have been reused there, or have been given to a stand-in here.
    const isTaken = reference.crowd !== this.#parts.identity && this.#claimed.has(found)
    const eid = !known && !isTaken && entities.has(found) ? found : addEntity(world)
    const standIn = this.referTo(eid)
    if (keyOf(standIn) === original) return eid
    this.#present.set(original, standIn)
    this.#claimed.add(eid)
    if (this.#isRecorded) this.aliases[keyOf(standIn)] = original
    return eid
  }
}
