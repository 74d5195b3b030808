import { addEntity, removeEntity } from 'bitecs'
import { type EntityMap, SnapshotError } from 'bt-ecs'
import { UNKNOWN_ORIGIN } from '../bodies/columns.ts'
import type { Parts } from '../parts.ts'
import type { Saved } from './capture.ts'

/** Names an entity across time and worlds. */
export interface Reference {
  /** The `identity` of the crowd that made the reference. */
  readonly crowd: number
  readonly entity: number
  /** 0 if the entity was not tracked. */
  readonly generation: number
}

/** Gives the entity that stands for one of the game's, or 0. `found` is the one that a plain restore would take. */
export type Substitute = (reference: Reference, found: number) => number

/** Finds the entity that each of a snapshot's stands for now. */
export class EntityMatch {
  /** The entity of each saved row. */
  readonly byRow: Int32Array
  readonly #parts: Parts
  readonly #saved: Saved
  readonly #given: EntityMap | undefined
  readonly #substitute: Substitute | undefined
  /** By saved entity index: its row, or 0. */
  readonly #savedRows: Int32Array
  readonly #created: number[] = []

  constructor(parts: Parts, saved: Saved, given?: EntityMap, substitute?: Substitute) {
    const { entity } = saved.bodies.columns
    const { mask } = parts.ai.entities
    this.#parts = parts
    this.#saved = saved
    this.#given = given
    this.#substitute = substitute
    this.byRow = new Int32Array(entity.length)
    this.#savedRows = new Int32Array(entity.reduce((most, eid) => Math.max(most, eid & mask), 0) + 1)
    for (let row = 1; row < entity.length; row++)
      if (entity[row] !== 0) this.#savedRows[entity[row] & mask] = row
  }

  /** Finds or makes an entity for every body, or throws. */
  matchBodies(): void {
    const { positions } = this.#parts
    const { entity, origin } = this.#saved.bodies.columns
    const taken = new Set<number>()
    for (let row = 1; row < entity.length; row++) {
      if (entity[row] === 0) continue
      const mapped = origin[row] === 0 ? this.#findGames(entity[row]) : this.#mapped(entity[row])
      if (mapped !== 0 || origin[row] === 0) {
        this.#checkPresent(entity[row], mapped)
        if (taken.size === taken.add(mapped).size)
          throw new SnapshotError(`"entities" maps two bodies to entity ${mapped}`)
      }
      this.byRow[row] = mapped
    }
    for (let row = 1; row < entity.length; row++) {
      if (entity[row] === 0) continue
      this.byRow[row] ||= this.#findOwn(row, taken)
      positions.makeRoom(this.byRow[row])
    }
  }

  /** Finds the entity of an obstacle, or throws. */
  matchObstacle(saved: number): number {
    const eid = this.get(saved)
    this.#checkPresent(saved, eid)
    this.#parts.positions.makeRoom(eid)
    return eid
  }

  /** The entity for any saved id, or 0. */
  readonly get = (eid: number): number => {
    if (!eid) return 0
    const row = this.#savedRows[eid & this.#parts.ai.entities.mask] ?? 0
    if (row !== 0 && this.#saved.bodies.columns.entity[row] === (eid | 0)) return this.byRow[row]
    const found = this.#findGames(eid)
    return this.#parts.ai.entities.has(found) ? found : 0
  }

  /** Removes the entities that were made, when the restore is given up. */
  undo(): void {
    for (const eid of this.#created.toReversed()) removeEntity(this.#parts.ai.world, eid)
  }

  #checkPresent(saved: number, eid: number): void {
    const { entities } = this.#parts.ai
    if (entities.has(eid) && !entities.isPrefab(eid)) return
    throw new SnapshotError(
      `entity ${saved} of the snapshot is not in the world, or is a prefab there: restore the entities first, and pass their new ids as "entities"`,
    )
  }

  /** A versioned id may be negative, and bitECS's own map has it unsigned. */
  #mapped(eid: number): number {
    return (this.#given?.get(eid) ?? this.#given?.get(eid >>> 0) ?? 0) | 0
  }

  /** Someone who is here both before and after keeps their entity, and so the game's components on it. */
  #findOwn(row: number, taken: ReadonlySet<number>): number {
    const now = this.#parts.rows.columns
    const { serial, origin } = this.#saved.bodies.columns
    const isKin = now.origin[row] === origin[row] || (origin[row] === UNKNOWN_ORIGIN && now.origin[row] !== 0)
    if (now.serial[row] === serial[row] && isKin && !taken.has(now.entity[row])) return now.entity[row]
    return this.#created[this.#created.push(addEntity(this.#parts.ai.world)) - 1]
  }

  #findGames(eid: number): number {
    const { ai, identity, settings } = this.#parts
    const saved = this.#saved
    const generation = saved.generations[eid & ai.entities.mask] ?? 0
    let found = eid
    if (this.#given) found = this.#mapped(eid)
    // A crowd with no position of the game's makes the entities itself, so another world's ids mean nothing to it.
    else if (saved.identity !== identity) found = settings.position ? eid : 0
    else if (generation !== 0) found = ai.entities.resolve(eid, generation)
    return this.#substitute?.({ crowd: saved.identity, entity: eid, generation }, found) ?? found
  }
}
