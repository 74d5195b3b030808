import { DIRECTION_X, DIRECTION_Y } from '../../map/ground.ts'
import { Ground } from '../../map/index.ts'
import { Stance } from '../../walking/index.ts'
import { MAX_PERIOD } from '../../walking/schedule.ts'
import type { MemberParts } from '../members.ts'
import type { Shape } from './shape.ts'

/** An obstacle that is not part of the map. Its velocity is in m/s. */
export interface DynamicObstacle {
  readonly shape: Shape
  x: number
  y: number
  vx: number
  vy: number
}

/** People step aside for what would come within these metres of them in these seconds. */
const BERTH = 0.25
const FORESIGHT = 1.5
/** The most m/s at which anyone is reckoned to come at an obstacle, and at which they jump clear of one. */
const BRISK = 1.5
const LEAP = 3
/** A stride that ends clear of an obstacle is cut short only once in so many steps, to one about that long. */
const DISTANT_BEAT = 3
const SHORT_STRIDE = 0.15
/** Metres between the rings in which someone who is crushed against a wall looks for room. */
const RING = 0.25

/** Has people step aside for the obstacles that routes do not know of. */
export class Dodging {
  readonly #parts: MemberParts
  /** The rows that step aside in this step, and for each, the four wishes that it had before. */
  #rows = new Int32Array(0)
  #wishes = new Float32Array(0)
  #isAside = new Uint8Array(0)
  #count = 0

  constructor(parts: MemberParts) {
    this.#parts = parts
  }

  /** Comes after steering. Whoever is in the way goes round its nearer side, and keeps what they can of their own way. */
  stepAside(obstacle: DynamicObstacle): void {
    const { bodies, walking } = this.#parts
    const { x, y, wantX, wantY, wantSpeed, straight, radius, period, slot } = bodies.walkers
    const { shape, vx, vy } = obstacle
    const pace = Math.sqrt(vx * vx + vy * vy)
    const isOffBeat = walking.steps % DISTANT_BEAT !== 0
    for (
      let i = this.#listNear(obstacle, BERTH + FORESIGHT * (pace / 2 + BRISK), FORESIGHT / 2) - 1;
      i >= 0;
      i--
    ) {
      const row = bodies.found[i]
      const scale = wantSpeed[row] / Math.sqrt(wantX[row] * wantX[row] + wantY[row] * wantY[row] + 1e-12)
      const closingX = wantX[row] * scale - vx
      const closingY = wantY[row] * scale - vy
      shape.x = x[row] - obstacle.x
      shape.y = y[row] - obstacle.y
      // Most are moving away, or will pass wide of it.
      const berth = shape.reach + radius[row] + BERTH
      const wide = closingX * shape.y - closingY * shape.x
      const isClosing =
        closingX * shape.x + closingY * shape.y < 0 &&
        wide * wide < berth * berth * (closingX * closingX + closingY * closingY)
      const isClear = shape.x * shape.x + shape.y * shape.y > berth * berth
      if (isClear && (!isClosing || (isOffBeat && slot[row] !== walking.steps % MAX_PERIOD))) continue
      if (period[row] > 1) {
        // A distant body's long stride might end in the obstacle, or beyond it.
        this.#remember(row)
        walking.wake(row)
        straight[row] = SHORT_STRIDE
        shape.x = x[row] - obstacle.x
        shape.y = y[row] - obstacle.y
      }
      const { distance, outX, outY } = shape.measure()
      const excess =
        -(closingX * outX + closingY * outY) - Math.max(0, distance - radius[row] - BERTH) / FORESIGHT
      if (!(excess > 0.01) || bodies.columns.stance[row] !== Stance.Free) continue
      this.#remember(row)
      // The side of the obstacle's middle that they would pass on.
      const side = wide >= 0 ? -excess : excess
      const goX = wantX[row] * scale + 0.5 * excess * outX - 1.5 * side * outY
      const goY = wantY[row] * scale + 0.5 * excess * outY + 1.5 * side * outX
      wantSpeed[row] = Math.min(
        Math.sqrt(goX * goX + goY * goY),
        Math.max(wantSpeed[row], Math.min(pace + 0.5, LEAP)),
      )
      wantX[row] = goX
      wantY[row] = goY
    }
  }

  /** Comes after walking. */
  restoreWishes(): void {
    const { wantX, wantY, wantSpeed, straight } = this.#parts.bodies.walkers
    for (let i = 0; i < this.#count; i++) {
      const row = this.#rows[i]
      wantX[row] = this.#wishes[4 * i]
      wantY[row] = this.#wishes[4 * i + 1]
      wantSpeed[row] = this.#wishes[4 * i + 2]
      straight[row] = this.#wishes[4 * i + 3]
      this.#isAside[row] = 0
    }
    this.#count = 0
  }

  /** Puts whoever overlaps an obstacle just outside it, and tells `onMoved` of their row. */
  pushOut(obstacle: DynamicObstacle, all: readonly DynamicObstacle[], onMoved: (row: number) => void): void {
    const { bodies, walking } = this.#parts
    const { query, walkers } = bodies
    const { shape } = obstacle
    for (let i = this.#listNear(obstacle, 0, 0) - 1; i >= 0; i--) {
      const row = bodies.found[i]
      if (walkers.period[row] > 1) {
        // The end of a long stride lies in the future, by when the obstacle may have gone.
        walking.wake(row)
        onMoved(row)
      }
      shape.x = walkers.x[row] - obstacle.x
      shape.y = walkers.y[row] - obstacle.y
      const depth = walkers.radius[row] - shape.measure().distance
      if (depth < 0.01) continue
      query.x = walkers.x[row] + depth * shape.outX
      query.y = walkers.y[row] + depth * shape.outY
      if (!this.#hasRoom(row, all) && !this.#findRoom(row, obstacle, all)) continue
      const vx = walkers.vx[row]
      const vy = walkers.vy[row]
      walking.place(row, query.x, query.y)
      walkers.vx[row] = vx
      walkers.vy[row] = vy
      onMoved(row)
    }
  }

  /** Those round where an obstacle will be in some seconds. */
  #listNear({ x, y, vx, vy, shape }: DynamicObstacle, margin: number, seconds: number): number {
    const { walking, bodies } = this.#parts
    return walking.near(
      x + vx * seconds,
      y + vy * seconds,
      shape.reach + margin + walking.largestRadius,
      bodies.found,
    )
  }

  #remember(row: number): void {
    const { found, walkers } = this.#parts.bodies
    if (this.#rows.length < found.length) {
      this.#rows = new Int32Array(found.length)
      this.#wishes = new Float32Array(4 * found.length)
      this.#isAside = new Uint8Array(found.length)
    }
    if (this.#isAside[row] === 1) return
    this.#isAside[row] = 1
    this.#wishes[4 * this.#count] = walkers.wantX[row]
    this.#wishes[4 * this.#count + 1] = walkers.wantY[row]
    this.#wishes[4 * this.#count + 2] = walkers.wantSpeed[row]
    this.#wishes[4 * this.#count + 3] = walkers.straight[row]
    this.#rows[this.#count++] = row
  }

  /** Whether the point of `bodies.query` is open to a body, in its sight, and outside every obstacle. */
  #hasRoom(row: number, all: readonly DynamicObstacle[]): boolean {
    const { bodies, map, barriers } = this.#parts
    const { query } = bodies
    if (map.groundAt(Math.fround(query.x), Math.fround(query.y)) >= Ground.Wall || !query.isInSightOf(row))
      return false
    if (!barriers.allowsPush(row, query)) return false
    for (let i = 0; i < all.length; i++) {
      const { shape } = all[i]
      shape.x = query.x - all[i].x
      shape.y = query.y - all[i].y
      if (
        Math.abs(shape.x) < shape.reach + 0.1 &&
        Math.abs(shape.y) < shape.reach + 0.1 &&
        shape.measure().distance < 0.05
      )
        return false
    }
    return true
  }

  #findRoom(row: number, { shape }: DynamicObstacle, all: readonly DynamicObstacle[]): boolean {
    const { query, walkers } = this.#parts.bodies
    for (let metres = RING; metres < 2 * shape.reach + 1; metres += RING)
      for (let direction = 1; direction < DIRECTION_X.length; direction++) {
        query.x = walkers.x[row] + metres * DIRECTION_X[direction]
        query.y = walkers.y[row] + metres * DIRECTION_Y[direction]
        if (this.#hasRoom(row, all)) return true
      }
    return false
  }
}
