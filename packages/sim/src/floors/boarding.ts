import { Move } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import { BODY_RADIUS, Stance } from '../walking/index.ts'
import type { FloorColumns } from './columns.ts'
import { type Riders, SPACING } from './riders.ts'
import type { Stack } from './stack.ts'
import { asideOf, type Way } from './ways.ts'

/** Metres beyond half a link's width, from its end, within which someone waits their turn. */
const REACH = 0.4
/** A player who is moved by keys enters a link when heading along it within this cosine. */
const ALONG = 0.7
/** Seconds for which a lane that both ways want is entered from one side, beyond two crossings. */
const TURN = 5

/** Lets those who have come to a link onto it, as fast as its lanes take them. */
export class Boarding {
  readonly #parts: Parts
  readonly #stack: Stack
  readonly #columns: FloorColumns
  readonly #riders: Riders
  /** Those who wait, way by way. */
  readonly #queue: number[] = []

  constructor(parts: Parts, stack: Stack, columns: FloorColumns, riders: Riders) {
    this.#parts = parts
    this.#stack = stack
    this.#columns = columns
    this.#riders = riders
  }

  /** Comes after steering. */
  board(): void {
    const { ways, isOpen } = this.#stack
    const { waiting } = this.#riders
    let end = 0
    for (let id = 0; id < ways.length; id++) {
      waiting[id] = ways[id].isAllowed && isOpen[id >> 1] ? this.#listWaiting(id, end) : 0
      end += waiting[id]
    }
    if (end > 0) this.#riders.findLastInLanes()
    for (let id = 0, first = 0; id < ways.length; first += waiting[id++])
      if (waiting[id] > 0) this.#admit(id, first, first + waiting[id])
  }

  /** Writes those at the start of a way into the queue from an index on, and returns how many. */
  #listWaiting(id: number, first: number): number {
    const { walking, bodies, map } = this.#parts
    const { found, walkers } = bodies
    const way = this.#stack.ways[id]
    const { x, y } = way.from
    const reach = way.link.width / 2 + REACH
    let end = first
    for (let i = walking.near(x, y, reach + 2 * walking.largestRadius, found) - 1; i >= 0; i--) {
      const row = found[i]
      if (this.#columns.way[row] !== 0 || !this.#isBoundFor(row, id, way)) continue
      const slack = walkers.radius[row] > BODY_RADIUS + 1e-6 ? 2 * walkers.radius[row] : 0
      if (
        bodies.distanceTo(row, x, y) <= reach + slack &&
        map.lineOfSight(x, y, walkers.x[row], walkers.y[row])
      )
        this.#queue[end++] = row
    }
    return end - first
  }

  #isBoundFor(row: number, id: number, { dx, dy, link }: Way): boolean {
    const { bodies, router } = this.#parts
    const { move, stance } = bodies.columns
    if (move[row] === Move.Going) return router.jumpAhead(row) === id
    if (move[row] !== Move.Following || stance[row] !== Stance.Player) return false
    const { wantX, wantY, radius } = bodies.walkers
    const lengths = Math.sqrt((dx * dx + dy * dy) * (wantX[row] * wantX[row] + wantY[row] * wantY[row]))
    return 2 * radius[row] <= link.width && lengths > 0 && dx * wantX[row] + dy * wantY[row] > ALONG * lengths
  }

  /** The one who has waited longest goes first. The rest stand, so that others can step off between them. */
  #admit(id: number, first: number, end: number): void {
    const { bodies, walking } = this.#parts
    const { waited } = this.#columns
    const queue = this.#queue
    for (let left = first; left < end; left++) {
      let next = left
      for (let i = left + 1; i < end; i++) if (waited[queue[i]] > waited[queue[next]]) next = i
      const row = queue[next]
      const lane = this.#chooseLane(row, id)
      if (lane < 0) break
      queue[next] = queue[left]
      queue[left] = 0
      this.#riders.add(row, id, lane)
    }
    const isMoving = this.#isMoving(this.#stack.ways[id])
    for (let i = first; i < end; i++) {
      const row = queue[i]
      if (row === 0) continue
      waited[row]++
      bodies.walkers.wantX[row] = bodies.walkers.wantY[row] = 0
      if (isMoving) bodies.columns.closestAt[row] = walking.steps
    }
  }

  /** The nearest lane that a body may enter now, or -1. */
  #chooseLane(row: number, id: number): number {
    const { walkers } = this.#parts.bodies
    const way = this.#stack.ways[id]
    const aside = (walkers.x[row] - way.from.x) * way.rightX + (walkers.y[row] - way.from.y) * way.rightY
    let best = -1
    for (let lane = 0; lane < way.lanes; lane++) {
      if (!this.#isFree(lane, id, way) || (this.#riders.waiting[id ^ 1] > 0 && !this.#owns(lane, id, way)))
        continue
      if (best < 0 || Math.abs(asideOf(way, lane) - aside) < Math.abs(asideOf(way, best) - aside)) best = lane
    }
    return best
  }

  #isFree(lane: number, id: number, way: Way): boolean {
    const { steps, stepSeconds } = this.#parts.walking
    const columns = this.#columns
    const last = this.#riders.lastIn[way.firstLane + lane]
    if (last === 0) return true
    const seconds = (steps - columns.enteredAt[last] + 0.5) * stepSeconds
    return columns.way[last] === id + 1 && columns.along[last] >= SPACING && seconds >= way.headway
  }

  /** When both ways are wanted, each keeps to its right, and they take turns in a middle lane. */
  #owns(lane: number, id: number, way: Way): boolean {
    const side = Math.sign(2 * lane + 1 - way.lanes)
    if (side !== 0) return side > 0 === ((id & 1) === 1)
    const forth = this.#stack.ways[id & ~1]
    const turn = TURN + (2 * forth.length) / forth.speed
    return Math.floor(this.#parts.ai.time / turn) % 2 === (id & 1)
  }

  /** Whether a link has a lane that is empty or gets on, so that waiting for it is not being blocked. */
  #isMoving({ firstLane, lanes }: Way): boolean {
    for (let lane = firstLane; lane < firstLane + lanes; lane++) {
      const last = this.#riders.lastIn[lane]
      if (last === 0 || this.#parts.bodies.columns.closestAt[last] >= this.#parts.walking.steps - 1)
        return true
    }
    return false
  }
}
