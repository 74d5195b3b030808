import { mustBe } from '../../definition/errors.ts'
import type { Vector } from '../../definition/keys.ts'
import { grown } from '../../system/storage/int-list.ts'

/** The list that a source of candidates fills. It is reused, so do not keep it. */
export interface Candidates {
  add(entity: number): void
  addPoint(x: number, y: number): void
  /**
   * Set it if the points only sample an area. Then the point that was chosen last time is a candidate too, while it
   * lies within their bounds.
   */
  isSample: boolean
}

/** What a source may return in place of filling the list: entities, such as a bitECS query's, or points. */
export type Listed = ArrayLike<number> | readonly Vector[]

/** A plain object would share its shape with every other `{ x, y }`, whose fields box each fraction that is stored. */
class Point {
  x = 0.5
  y = 0.5
}

export class CandidateList implements Candidates {
  isSample = false
  count = 0
  /** Its own, or those that the source returned. */
  entities: ArrayLike<number> = []
  /** An x and a y for each point. */
  coordinates = new Float64Array(0)
  /** The one that is being looked at. */
  readonly point = new Point()
  readonly #ofPoints: boolean
  readonly #own: number[] = []

  constructor(ofPoints: boolean) {
    this.#ofPoints = ofPoints
  }

  begin(): this {
    this.count = 0
    this.isSample = false
    this.entities = this.#own
    return this
  }

  add(entity: number): void {
    if (this.#ofPoints) throw new TypeError('the source adds entities, but the query writes a vector key')
    this.#own[this.count++] = entity
  }

  addPoint(x: number, y: number): void {
    if (2 * this.count === this.coordinates.length) this.#makeRoom()
    this.coordinates[2 * this.count] = x
    this.coordinates[2 * this.count++ + 1] = y
    if (!Number.isFinite(x + y)) this.#refuseLast()
  }

  /** Takes what the source returned. */
  end(listed: Listed | undefined): void {
    if (listed === undefined) return
    const isOfPoints = typeof listed?.[0] === 'object'
    if (typeof listed?.length !== 'number' || (listed.length > 0 && isOfPoints !== this.#ofPoints))
      throw new TypeError(
        mustBe('what the source returns', `a list of ${this.#ofPoints ? 'points' : 'entities'}`, listed),
      )
    if (this.#ofPoints) for (let i = 0; i < listed.length; i++) this.#addVector(listed[i] as Vector)
    else {
      this.entities = listed as ArrayLike<number>
      this.count = listed.length
    }
  }

  /** Adds `point`, if the list samples an area that holds it. */
  addLastChoice(): void {
    const { coordinates, point } = this
    let sides = 0
    for (let i = 0; this.isSample && i < 2 * this.count; i += 2) {
      sides |= (coordinates[i] <= point.x ? 1 : 0) | (coordinates[i] >= point.x ? 2 : 0)
      sides |= (coordinates[i + 1] <= point.y ? 4 : 0) | (coordinates[i + 1] >= point.y ? 8 : 0)
    }
    if (sides === 15) this.addPoint(point.x, point.y)
  }

  #addVector({ x, y, z, floor }: Vector & { z?: unknown; floor?: unknown }): void {
    if (z || (floor && typeof floor === 'number'))
      throw new TypeError(
        `the source gives a point with a ${z ? 'z' : 'floor'}, which a vector key cannot hold: give its two ground coordinates as x and y`,
      )
    this.addPoint(x, y)
  }

  #makeRoom(): void {
    if (!this.#ofPoints) throw new TypeError('the source adds points, but the query writes an entity key')
    this.coordinates = grown(this.coordinates, 4 * this.count + 64)
  }

  #refuseLast(): never {
    const at = 2 * --this.count
    throw new RangeError(`the source adds the point (${this.coordinates[at]}, ${this.coordinates[at + 1]})`)
  }
}
