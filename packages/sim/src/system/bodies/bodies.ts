import { type CellMap, Ground, type Point } from '../../map/index.ts'
import type { PatchRouter } from '../../routes/create-router.ts'
import { BODY_RADIUS, type Walkers, type Walking } from '../../walking/index.ts'
import type { BodyColumns } from './columns.ts'
import type { FloorHooks } from './floor-hooks.ts'
import { PointQuery } from './point-query.ts'
import type { Rows } from './rows.ts'

/** The least metres between the centres of two who are placed side by side, which allows 6 or 7 to a square metre. */
export const BODY_GAP = 2 * BODY_RADIUS + 0.005

/** Why nobody can stand at a point on the map, such as "inside a wall", or else undefined. */
export function whyNotStand(map: CellMap, { x, y }: Point): string | undefined {
  if (typeof x !== 'number' || Number.isNaN(x + y)) return 'not a position'
  if (map.groundAt(Math.fround(x), Math.fround(y)) < Ground.Wall) return undefined
  const { width, height, cellSize } = map
  return map.cellAt(x, y) < 0
    ? `outside the map of ${width * cellSize} by ${height * cellSize} m`
    : 'inside a wall'
}

/** The bodies as a module's hot loops want them: by row, in metres, and unchecked. */
export class Bodies {
  /** Read them; they change through the crowd and its `moves`. */
  readonly columns: BodyColumns
  /** Positions, velocities and headings. */
  readonly walkers: Walkers
  /** A point to ask about. Anyone may use it, so set it each time. */
  readonly query: PointQuery
  /** The rows whose stance is `Stance.Player`. */
  players: number[] = []
  /** Internal. */
  floors: FloorHooks | undefined
  /** What the latest `near` found. */
  found = new Int32Array(1)
  readonly #rows: Rows
  readonly #walking: Walking

  constructor(rows: Rows, map: CellMap, walking: Walking, router: PatchRouter) {
    this.columns = rows.columns
    this.walkers = walking.walkers
    this.query = new PointQuery(map, walking, router)
    this.#rows = rows
    this.#walking = walking
  }

  /** Rows count from 1, and all are below this. */
  get limit(): number {
    return this.#rows.limit
  }

  /** How many have ever been added. */
  get added(): number {
    return this.#rows.added
  }

  /** The row of an entity's body, or 0. */
  rowOf(eid: number): number {
    return this.#rows.of(eid)
  }

  /** As `rowOf`, for what makes no sense without a body. */
  rowFor(eid: number): number {
    const row = this.#rows.of(eid)
    if (row === 0) throw new RangeError(`entity ${eid} has no body in this crowd`)
    return row
  }

  /** Fills `found` with the rows within some metres of a body, its own included, and returns how many. */
  near(row: number, metres: number): number {
    return this.#walking.near(this.walkers.x[row], this.walkers.y[row], metres, this.found)
  }

  turnTo(row: number, point: Point): void {
    const { walkers } = this
    const dx = point.x - walkers.x[row]
    const dy = point.y - walkers.y[row]
    const distance = Math.sqrt(dx * dx + dy * dy)
    if (!(distance > 0.01 && distance < Infinity)) return
    walkers.headingX[row] = dx / distance
    walkers.headingY[row] = dy / distance
  }

  distanceTo(row: number, x: number, y: number): number {
    const dx = x - this.walkers.x[row]
    const dy = y - this.walkers.y[row]
    return Math.sqrt(dx * dx + dy * dy)
  }

  distanceBetween(row: number, other: number): number {
    return this.distanceTo(row, this.walkers.x[other], this.walkers.y[other])
  }

  /** Whether two are less than some metres apart. Unlike a distance, the answer is never boxed. */
  areWithin(row: number, other: number, metres: number): boolean {
    const { x, y } = this.walkers
    const dx = x[other] - x[row]
    const dy = y[other] - y[row]
    return dx * dx + dy * dy < metres * metres
  }

  /** Whether no wall stands between two. It moves `query`. */
  hasClearLine(row: number, other: number): boolean {
    return this.query.moveTo(other).isInSightOf(row)
  }
}
