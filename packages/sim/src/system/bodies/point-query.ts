import { type CellMap, Ground, type Point } from '../../map/index.ts'
import type { PatchRouter } from '../../routes/create-router.ts'
import type { Walking } from '../../walking/index.ts'

/**
 * A point on the map to ask about: set `x` and `y`, then ask. Fractions that are passed to a function
 * or returned from one are boxed unless the engine inlines it, and it does not inline rare calls.
 */
export class PointQuery {
  x = 0.5
  y = 0.5
  /** People to a square metre at the point, as of the latest `measureDensity`. */
  density = 0.5
  readonly #map: CellMap
  readonly #walking: Walking
  readonly #router: PatchRouter
  readonly #line = new Float64Array(4)

  constructor(map: CellMap, walking: Walking, router: PatchRouter) {
    this.#router = router
    this.#map = map
    this.#walking = walking
  }

  /** Puts the point where a body is. */
  moveTo(row: number): this {
    this.x = this.#walking.walkers.x[row]
    this.y = this.#walking.walkers.y[row]
    return this
  }

  copy(point: Point): this {
    this.x = point.x
    this.y = point.y
    return this
  }

  measureDensity(): this {
    this.#walking.measureDensity(this)
    return this
  }

  /** After `measureDensity`: the row of the nearest body, if one is about as near as that leads one to expect. Or -1. */
  nearest(): number {
    return this.#walking.nearest(this.x, this.y, 0.8 / Math.sqrt(this.density))
  }

  /** Whether no wall stands between a body and the point. */
  isInSightOf(row: number): boolean {
    return !this.#map.obstacles.meets(this.#lineFrom(row))
  }

  /** Whether nothing that could bar a body lies between it and the point. */
  isClearFor(row: number): boolean {
    return !this.#router.barriersFor(row).meets(this.#lineFrom(row))
  }

  /** The same, from the point that was last tested to this one. */
  isStillClearFor(row: number): boolean {
    const line = this.#line
    line[0] = line[2]
    line[1] = line[3]
    line[2] = this.x
    line[3] = this.y
    return !this.#router.barriersFor(row).meets(line)
  }

  isOnOpenGround(): boolean {
    const { cellSize, ground, hindrances, width } = this.#map
    const column = Math.floor(this.x / cellSize) | 0
    const row = Math.floor(this.y / cellSize) | 0
    // The mask is far likelier to be in cache than the ground.
    if (!hindrances.has(column, row)) return true
    return !this.#map.obstacles.has(column, row) && ground[row * width + column] === Ground.Open
  }

  #lineFrom(row: number): Float64Array {
    const line = this.#line
    line[0] = this.#walking.walkers.x[row]
    line[1] = this.#walking.walkers.y[row]
    line[2] = this.x
    line[3] = this.y
    return line
  }
}
