import { Ground } from '../map/index.ts'
import { Move } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import { ReusedPoint } from '../system/space.ts'
import { Stance } from '../walking/index.ts'
import type { FloorColumns } from './columns.ts'
import { handOver } from './handover.ts'
import { GUTTER } from './plan.ts'
import type { Stack } from './stack.ts'
import { asideOf, USUAL_SPEED, type Way } from './ways.ts'

/** Metres between two in a lane who stand, and the seconds more that they keep when they walk. */
export const SPACING = 0.35
const TIME_GAP = 0.6
/** Nobody takes a link at more than this many times the usual speed. */
const MOST_HURRY = 2
/** Metres round the end of a lane that must be free to step off. */
const ELBOW_ROOM = 0.34
/** After these seconds someone steps off anyway, unless so many stand within a metre. */
const PATIENCE = 0.5
const CRUSH = 10
/** After these they do regardless, and in half that if the crush is of people who wait to come the other way. */
const LAST_STRAW = 8
/** Metres from a link's end within which they step off if it has been walled up. */
const DETOUR = 3

/** The bodies that are on links. They follow each other in lanes, and the crowd on the floors does not meet them. */
export class Riders {
  /** In the order of entering, which in each lane is from front to back. */
  rows: number[] = []
  /** By lane: the row of the last in it, or 0. */
  readonly lastIn: Int32Array
  /** By way: how many wait to enter it. */
  readonly waiting: Int32Array
  readonly #parts: Parts
  readonly #stack: Stack
  readonly #columns: FloorColumns
  /** What `#locate` found, on the map. */
  readonly #at = new ReusedPoint()

  constructor(parts: Parts, stack: Stack, columns: FloorColumns) {
    const last = stack.ways.at(-1)
    this.#parts = parts
    this.#stack = stack
    this.#columns = columns
    this.lastIn = new Int32Array(last ? last.firstLane + last.lanes : 0)
    this.waiting = new Int32Array(stack.ways.length)
  }

  wayOf(row: number): Way | undefined {
    const way = this.#columns.way[row]
    return way === 0 ? undefined : this.#stack.ways[way - 1]
  }

  /** Brings `lastIn` up to date. */
  findLastInLanes(): void {
    const { rows, lastIn } = this
    lastIn.fill(0)
    for (let i = 0; i < rows.length; i++) lastIn[this.#laneOf(rows[i])] = rows[i]
  }

  add(row: number, id: number, lane: number): void {
    const { walking, router, moves } = this.#parts
    const { walkers } = walking
    const columns = this.#columns
    const way = this.#stack.ways[id]
    walking.wake(row)
    router.cancel(row)
    columns.way[row] = id + 1
    columns.lane[row] = lane
    columns.along[row] = columns.waited[row] = 0
    columns.enteredAt[row] = walking.steps
    columns.strayX[row] = walkers.x[row] - way.from.x - asideOf(way, lane) * way.rightX
    columns.strayY[row] = walkers.y[row] - way.from.y - asideOf(way, lane) * way.rightY
    this.rows.push(row)
    this.lastIn[way.firstLane + lane] = row
    if (way.link.manual) moves.wakeTree(row)
  }

  remove(row: number): void {
    if (this.#columns.way[row] === 0) return
    this.#columns.way[row] = this.#columns.waited[row] = 0
    this.rows.splice(this.rows.indexOf(row), 1)
  }

  /** Comes before walking, which passes over whoever is inside a wall. */
  hide(): void {
    const { walking } = this.#parts
    for (let i = 0; i < this.rows.length; i++) {
      const row = this.rows[i]
      this.#makeDue(row)
      walking.shift(row, 0, this.#stack.depth + GUTTER / 4)
    }
  }

  /** Comes after walking. */
  advance(): void {
    const { rows, lastIn } = this
    const { walking, bodies } = this.#parts
    const { along, waited } = this.#columns
    lastIn.fill(0)
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]
      const way = this.wayOf(row) as Way
      const before = along[row]
      const stride = way.link.manual ? 0 : this.#speedOf(row, way) * walking.stepSeconds
      along[row] = Math.min(before + stride, way.length)
      waited[row] = along[row] > before ? 0 : waited[row] + 1
      // Only a link whose end is walled up holds anyone for longer.
      if (way.link.manual || waited[row] * walking.stepSeconds <= LAST_STRAW)
        bodies.columns.closestAt[row] = walking.steps
      this.#move(row, way, before)
      if (before + stride >= way.length && this.#hasRoom(row) && this.stepOff(row)) i--
      else lastIn[this.#laneOf(row)] = row
    }
  }

  /** Puts a body at the end of its link, unless there is no ground there. */
  stepOff(row: number): boolean {
    const { map, walking } = this.#parts
    const end = this.endOf(row)
    const open =
      map.groundAt(end.x, end.y) < Ground.Wall
        ? end
        : map.nearestOpen(end.x, end.y, { within: DETOUR, panic: true })
    if (!open) return false
    walking.shift(row, open.x, open.y)
    this.remove(row)
    handOver(this.#parts, this.#columns, row)
    return true
  }

  /** Where a body's lane ends: at the link's own end if a wall is in the way. The next call reuses the result. */
  endOf(row: number): { readonly x: number; readonly y: number } {
    const way = this.wayOf(row) as Way
    const at = this.#at
    const aside = asideOf(way, this.#columns.lane[row])
    at.x = Math.fround(way.to.x + aside * way.rightX)
    at.y = Math.fround(way.to.y + aside * way.rightY)
    return this.#parts.map.lineOfSight(way.to.x, way.to.y, at.x, at.y) ? at : way.to
  }

  /** Metres above the map's lowest level. */
  heightOf(row: number, way: Way): number {
    return way.fromHeight + (way.rise * this.#columns.along[row]) / way.length
  }

  #laneOf(row: number): number {
    return (this.wayOf(row) as Way).firstLane + this.#columns.lane[row]
  }

  #speedOf(row: number, way: Way): number {
    const { walkers, columns } = this.#parts.bodies
    const { along } = this.#columns
    const ahead = this.lastIn[this.#laneOf(row)]
    const wanted =
      (columns.move[row] === Move.Going && walkers.wantSpeed[row]) || columns.speed[row] || USUAL_SPEED
    const free =
      way.link.seconds === undefined ? way.speed * Math.min(wanted / USUAL_SPEED, MOST_HURRY) : way.speed
    if (ahead === 0) return free
    return Math.max(0, Math.min(free, (along[ahead] - along[row] - SPACING) / TIME_GAP))
  }

  /** Puts a body where it is along its way, at the velocity that it came there with. */
  #move(row: number, way: Way, before: number): void {
    const { walking } = this.#parts
    const { walkers, stepSeconds } = walking
    const at = this.#at
    this.#makeDue(row)
    this.#locate(row, way, before)
    const fromX = at.x
    const fromY = this.#stack.unstack(at.y)
    this.#locate(row, way, this.#columns.along[row])
    walking.shift(row, at.x, at.y)
    // A teleporter is not to be seen crossed.
    if (way.speed === Infinity) return
    walkers.vx[row] = (at.x - fromX) / stepSeconds
    walkers.vy[row] = (this.#stack.unstack(at.y) - fromY) / stepSeconds
    const apart = Math.sqrt(way.dx * way.dx + way.dy * way.dy)
    if (apart === 0) return
    walkers.headingX[row] = way.dx / apart
    walkers.headingY[row] = way.dy / apart
  }

  #locate(row: number, way: Way, along: number): void {
    const { strayX, strayY, lane } = this.#columns
    const { plan, pitch, depth } = this.#stack
    const share = along / way.length
    const aside = asideOf(way, lane[row])
    const stray = Math.max(0, 1 - along / Math.min(way.length, 1.5))
    const x = way.from.x + share * way.dx + aside * way.rightX + stray * strayX[row]
    const y = this.#stack.unstack(way.from.y) + share * way.dy + aside * way.rightY + stray * strayY[row]
    const floor = (share < 0.5 ? way.from.floor : way.to.floor) as number
    this.#at.x = Math.max(0, Math.min(x, plan.width * plan.cellSize - 0.01))
    this.#at.y = Math.max(0, Math.min(y, depth - 0.01)) + floor * pitch
  }

  #makeDue(row: number): void {
    const { walking } = this.#parts
    walking.walkers.vx[row] = walking.walkers.vy[row] = 0
    walking.wake(row)
  }

  #hasRoom(row: number): boolean {
    const { walking, bodies } = this.#parts
    const { found, walkers } = bodies
    const { way: ways, waited } = this.#columns
    const { x, y } = this.endOf(row)
    let around = 0
    let isTaken = false
    for (let i = walking.near(x, y, 1, found) - 1; i >= 0; i--) {
      if (ways[found[i]] !== 0) continue
      around++
      isTaken ||= bodies.distanceTo(found[i], x, y) < ELBOW_ROOM
    }
    const seconds = waited[row] * walking.stepSeconds
    const isOpposed = this.waiting[(ways[row] - 1) ^ 1] > 0
    return (
      !isTaken ||
      walkers.stance[row] === Stance.Player ||
      (seconds >= PATIENCE && around < CRUSH) ||
      seconds >= (isOpposed ? LAST_STRAW / 2 : LAST_STRAW)
    )
  }
}
