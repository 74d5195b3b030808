import { hasComponent } from 'bitecs'
import type { Point } from '../map/index.ts'
import type { Senses } from '../senses/index.ts'
import { isPoint } from './checks.ts'
import type { MovingParts } from './moving/parts.ts'
import type { GamePoint, Space } from './space.ts'

/** Narrows a query to the entities that have a component, or that pass a test. */
export type Filter = object | ((eid: number) => boolean)

/** A point, or an entity with a body, which a query then leaves out. */
export type Where = GamePoint | number

/** What bitECS marks the results of `Not`, `And` and `Or` with. No entity has one as a component. */
const OPERATOR = Symbol.for('bitecs-opType')

/** Metres within which the nearest is looked for first. */
const FIRST_CIRCLE = 4

/** Finds entities by where their bodies are. Points and lengths are in the game's units. */
export class Queries {
  readonly #parts: MovingParts
  readonly #space: Space
  readonly #senses: Senses
  /** A list of rows for each query that is under way, since a filter may make one of its own. */
  readonly #lists: Int32Array[] = []
  #depth = 0

  constructor(parts: MovingParts, space: Space, senses: Senses) {
    this.#parts = parts
    this.#space = space
    this.#senses = senses
  }

  /** Those within a radius, in an order that repeats from run to run. With `into`, that list is reused. */
  near(where: Where, radius: number, filter?: Filter, into: number[] = []): number[] {
    return this.#entitiesOf(this.#list(where, this.#metres(radius), filter), into)
  }

  /** The nearest within a radius, or 0. */
  nearest(where: Where, radius: number, filter?: Filter): number {
    return this.#nearest(where, this.#metres(radius), filter, 0)
  }

  /** Whether one has another in its sight cone, with no wall between. Bodies hide nobody. */
  sees(viewer: number, other: number): boolean {
    const { bodies } = this.#parts
    const row = bodies.rowOf(other)
    return this.#senses.sees(bodies.rowFor(viewer), row) && row !== 0
  }

  /** All that one sees. */
  seenBy(viewer: number, filter?: Filter, into: number[] = []): number[] {
    const from = this.#parts.bodies.rowFor(viewer)
    const count = this.#list(viewer, this.#senses.range, filter)
    const rows = this.#lists[this.#depth]
    let kept = 0
    for (let i = 0; i < count; i++) if (this.#senses.sees(from, rows[i])) rows[kept++] = rows[i]
    return this.#entitiesOf(kept, into)
  }

  /** The nearest that one sees, or 0. */
  nearestSeen(viewer: number, filter?: Filter): number {
    return this.#nearest(viewer, this.#senses.range, filter, this.#parts.bodies.rowFor(viewer))
  }

  /** Whether one hears a sound that carries `reach` in the open, and half as far through walls. */
  hears(listener: number, where: Where, reach: number): boolean {
    const row = this.#parts.bodies.rowFor(listener)
    const { x, y } = this.#pointOf(where)
    return this.#senses.hears(row, x, y, this.#metres(reach))
  }

  /** All who hear such a sound. */
  hearers(where: Where, reach: number, filter?: Filter, into: number[] = []): number[] {
    const metres = this.#metres(reach)
    const count = this.#list(where, metres, filter)
    const rows = this.#lists[this.#depth]
    const { x, y } = this.#pointOf(where)
    let kept = 0
    for (let i = 0; i < count; i++) if (this.#senses.hears(rows[i], x, y, metres)) rows[kept++] = rows[i]
    return this.#entitiesOf(kept, into)
  }

  #metres(length: number): number {
    if (!(typeof length === 'number' && length >= 0))
      throw new RangeError(`a query's radius must be 0 or more, not ${length}`)
    return this.#space.metres(length)
  }

  #pointOf(where: Where): Point {
    const { bodies } = this.#parts
    if (typeof where === 'number') return bodies.query.moveTo(bodies.rowFor(where))
    if (isPoint(where)) return this.#space.toMap(where)
    throw new RangeError(`a query cannot be made at ${where ? `(${where.x}, ${where.y})` : where}`)
  }

  /** Fills the list of the present depth with the rows that are near and pass, and returns how many. */
  #list(where: Where, metres: number, filter: Filter | undefined): number {
    const { bodies, walking, ai } = this.#parts
    if (filter !== undefined && Object(filter) !== filter)
      throw new TypeError(`a query's filter must be a component or a function, not ${filter}`)
    if (filter !== undefined && OPERATOR in filter)
      throw new TypeError("a query's filter cannot be an operator such as Not: pass a function")
    if (!(this.#lists[this.#depth]?.length >= bodies.limit))
      this.#lists[this.#depth] = new Int32Array(bodies.found.length)
    const rows = this.#lists[this.#depth]
    const { x, y } = this.#pointOf(where)
    const count = (bodies.floors ?? walking).near(x, y, metres, rows)
    const own = typeof where === 'number' ? bodies.rowOf(where) : 0
    let kept = 0
    this.#depth++
    try {
      for (let i = 0; i < count; i++) {
        const eid = bodies.columns.entity[rows[i]]
        if (rows[i] === own || eid === 0) continue
        if (!filter || (typeof filter === 'function' ? filter(eid) : hasComponent(ai.world, eid, filter)))
          rows[kept++] = rows[i]
      }
    } finally {
      this.#depth--
    }
    return kept
  }

  #entitiesOf(count: number, into: number[]): number[] {
    const { entity } = this.#parts.bodies.columns
    const rows = this.#lists[this.#depth]
    let kept = 0
    // A filter may have removed someone whom it had let through.
    for (let i = 0; i < count; i++) if (entity[rows[i]] !== 0) into[kept++] = entity[rows[i]]
    into.length = kept
    return into
  }

  /** Looks in ever wider circles, so that the cost goes by how far the answer is and not by the radius. */
  #nearest(where: Where, reach: number, filter: Filter | undefined, viewer: number): number {
    const { width, height, cellSize } = this.#parts.map
    for (let metres = FIRST_CIRCLE; ; metres *= 3) {
      const isLast = 2 * metres > Math.min(reach, Math.max(width, height) * cellSize)
      const nearest = this.#nearestOf(this.#list(where, isLast ? reach : metres, filter), where, viewer)
      if (nearest !== 0 || isLast) return nearest
    }
  }

  /** Of the listed rows, the nearest; with a `viewer`, the nearest that it sees. */
  #nearestOf(count: number, where: Where, viewer: number): number {
    const { columns, walkers } = this.#parts.bodies
    const rows = this.#lists[this.#depth]
    const { x, y } = this.#pointOf(where)
    let nearest = 0
    let least = Infinity
    for (let i = 0; i < count; i++) {
      if (columns.entity[rows[i]] === 0) continue
      const dx = walkers.x[rows[i]] - x
      const dy =
        this.#parts.map.floors?.down(x, y, walkers.x[rows[i]], walkers.y[rows[i]]) ?? walkers.y[rows[i]] - y
      if (dx * dx + dy * dy >= least || (viewer !== 0 && !this.#senses.sees(viewer, rows[i]))) continue
      least = dx * dx + dy * dy
      nearest = rows[i]
    }
    return columns.entity[nearest]
  }
}
