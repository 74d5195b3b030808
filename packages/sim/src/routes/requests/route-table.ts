import { resized, withRoom } from '../../math/columns.ts'
import type { Path } from '../ground/path.ts'
import { lengthOf } from '../ground/terrain.ts'

/** Offsets into a person's row of `legs`: all that steering touches at every step, side by side. */
export const Leg = {
  /** The corner that they are walking to, and the route's length after it. */
  AimX: 0,
  AimY: 1,
  After: 2,
  /** The unit direction to that corner when the way was last checked. */
  AlongX: 3,
  AlongY: 4,
  /** How far they may drift off that line unchecked. It shrinks at every step. */
  Slack: 5,
  /** Where they were last seen. */
  X: 6,
  Y: 7,
  Size: 8,
} as const

/** Metres that a person may drift sideways before their way is checked again. */
export const SLACK = 0.4

/** Values of `ahead` that are not a corner. */
export const NO_ROUTE = 0
export const LAST_LEG = -1

/** One more than the highest id. bitECS has 24 bits or fewer for an index when ids carry versions. */
const MOST_IDS = 16_777_216

export function checkId(id: number): void {
  if (Number.isInteger(id) && id >= 0 && id < MOST_IDS) return
  throw new RangeError(`A person's id must be a whole number from 0 to ${MOST_IDS - 1}, not ${id}`)
}

/** Each column's entries for one person. */
const WIDTHS = {
  status: 1,
  failure: 1,
  key: 1,
  asked: 1,
  queuedKey: 1,
  distant: 1,
  radius: 1,
  stageEnd: 1,
  beyond: 1,
  setbacks: 1,
  patientUntil: 1,
  waryUntil: 1,
  reportAt: 1,
  goal: 2,
  legs: Leg.Size,
} as const
const COLUMNS = Object.keys(WIDTHS) as (keyof typeof WIDTHS)[]

export type RouteTableState = { readonly [Name in keyof typeof WIDTHS]: RouteTable[Name] } & {
  /** For each person, the legs of their route; then x and y of every corner after each first leg. */
  readonly legCounts: Int32Array
  readonly corners: Float32Array
}

/** Everyone's request and route, in metres, in columns indexed by id. */
export class RouteTable {
  /** One more than the highest id seen. */
  count = 0
  status = new Uint8Array(0)
  failure = new Uint8Array(0)
  /** The `goalKey` that they are bound for. */
  key = new Int32Array(0)
  /** The number of the goal that they asked for, before any move to where they can stand. */
  asked = new Int32Array(0)
  /** The key that they are queueing for; -1 if they hold a place but no longer want it; else 0. */
  queuedKey = new Int32Array(0)
  /** 1 for someone who makes do with rough routes. */
  distant = new Uint8Array(0)
  /** How near to their goal they look out for having arrived. */
  radius = new Float32Array(0)
  /** If their route is only a stage of the way: 1 more than the cell that it leads to, or the complement of a jump's id. Or else 0. */
  stageEnd = new Int32Array(0)
  /** The estimated length of the way after that stage. */
  beyond = new Float32Array(0)
  /** Twice the times that the map has turned them back from this goal, less 1 until something has opened since. */
  setbacks = new Uint8Array(0)
  /** The second until which they keep a blocked route, in the hope that it opens. */
  patientUntil = new Float64Array(0)
  /** The second until which their routes reckon with jams. */
  waryUntil = new Float64Array(0)
  /** The second from which their next report of a jam counts. */
  reportAt = new Float64Array(0)
  /** x and y of a point goal. */
  goal = new Float32Array(0)
  legs = new Float32Array(0)
  /** The corner after the one they are walking to. */
  ahead = new Int32Array(0)
  /** Corners are linked lists in one pool: x and y, and the next corner. Corner 0 is never used. */
  corners = new Float32Array(2)
  nextCorner = new Int32Array(1)
  #cornerCount = 1
  #freeCorner = LAST_LEG

  admit(id: number): void {
    checkId(id)
    if (id < this.count) return
    this.count = id + 1
    this.reserve(this.count)
  }

  /** Makes room for the ids below a limit. */
  reserve(limit: number): void {
    if (limit <= this.ahead.length) return
    this.ahead = withRoom(this.ahead, limit)
    for (const name of COLUMNS)
      Object.assign(this, { [name]: resized(this[name], this.ahead.length * WIDTHS[name]) })
  }

  /** Gives a person a path's points from `first` on, scaled to metres. Their next step checks the way. */
  setRoute(id: number, path: Path, first: number, cellSize: number): void {
    this.dropRoute(id)
    const { x, y } = path
    let ahead = LAST_LEG
    let after = 0
    for (let i = path.count - 1; i > first; i--) {
      ahead = this.#newCorner(ahead)
      this.corners[2 * ahead] = x[i] * cellSize
      this.corners[2 * ahead + 1] = y[i] * cellSize
      after += lengthOf(x[i] - x[i - 1], y[i] - y[i - 1])
    }
    const { legs } = this
    const row = id * Leg.Size
    this.ahead[id] = ahead
    this.stageEnd[id] = this.beyond[id] = 0
    legs[row + Leg.AimX] = x[first] * cellSize
    legs[row + Leg.AimY] = y[first] * cellSize
    legs[row + Leg.After] = after * cellSize
    legs[row + Leg.AlongX] = 0
    legs[row + Leg.AlongY] = 0
    legs[row + Leg.Slack] = 0
  }

  /** Gives a person the straight line to their goal, which has been checked. */
  aimAtGoal(id: number): void {
    const { legs, goal } = this
    const row = id * Leg.Size
    this.dropRoute(id)
    this.ahead[id] = LAST_LEG
    this.stageEnd[id] = this.beyond[id] = legs[row + Leg.After] = 0
    legs[row + Leg.AimX] = goal[2 * id]
    legs[row + Leg.AimY] = goal[2 * id + 1]
    this.takeLine(id)
  }

  /** Notes that the line from where a person was last seen to their corner has been checked. */
  takeLine(id: number): void {
    const { legs } = this
    const row = id * Leg.Size
    const dx = legs[row + Leg.AimX] - legs[row + Leg.X]
    const dy = legs[row + Leg.AimY] - legs[row + Leg.Y]
    const length = Math.sqrt(dx * dx + dy * dy) || 1
    legs[row + Leg.AlongX] = dx / length
    legs[row + Leg.AlongY] = dy / length
    legs[row + Leg.Slack] = SLACK
  }

  /** Gives a person what is left of another's route. */
  copyRoute(from: number, id: number): void {
    this.dropRoute(id)
    this.ahead[id] = LAST_LEG
    for (let corner = this.ahead[from], last = 0; corner > 0; corner = this.nextCorner[corner]) {
      const copy = this.#newCorner(LAST_LEG)
      this.corners[2 * copy] = this.corners[2 * corner]
      this.corners[2 * copy + 1] = this.corners[2 * corner + 1]
      if (last === 0) this.ahead[id] = copy
      else this.nextCorner[last] = copy
      last = copy
    }
    for (let field = 0; field <= Leg.Slack; field++)
      this.legs[id * Leg.Size + field] = field <= Leg.After ? this.legs[from * Leg.Size + field] : 0
    this.stageEnd[id] = this.stageEnd[from]
    this.beyond[id] = this.beyond[from]
  }

  /** Whether any leg of someone's route, in cells, passes a test. They are tried in order. */
  hasLeg(
    id: number,
    cellSize: number,
    test: (x: number, y: number, toX: number, toY: number) => boolean,
  ): boolean {
    const { legs, corners } = this
    let x = legs[id * Leg.Size + Leg.X] / cellSize
    let y = legs[id * Leg.Size + Leg.Y] / cellSize
    let toX = legs[id * Leg.Size + Leg.AimX] / cellSize
    let toY = legs[id * Leg.Size + Leg.AimY] / cellSize
    for (let corner = this.ahead[id]; !test(x, y, toX, toY); corner = this.nextCorner[corner]) {
      if (corner <= 0) return false
      x = toX
      y = toY
      toX = corners[2 * corner] / cellSize
      toY = corners[2 * corner + 1] / cellSize
    }
    return true
  }

  /** Aims at the next corner. */
  turnCorner(id: number): void {
    const { legs, corners } = this
    const row = id * Leg.Size
    const corner = this.ahead[id]
    const length = lengthOf(
      corners[2 * corner] - legs[row + Leg.AimX],
      corners[2 * corner + 1] - legs[row + Leg.AimY],
    )
    legs[row + Leg.AimX] = corners[2 * corner]
    legs[row + Leg.AimY] = corners[2 * corner + 1]
    this.ahead[id] = this.#release(corner)
    legs[row + Leg.After] = this.ahead[id] === LAST_LEG ? 0 : Math.max(legs[row + Leg.After] - length, 0)
  }

  dropRoute(id: number): void {
    for (let corner = this.ahead[id]; corner > 0; ) corner = this.#release(corner)
    this.ahead[id] = NO_ROUTE
  }

  save(): RouteTableState {
    const legCounts = new Int32Array(this.count)
    const corners = new Float32Array(2 * this.#cornerCount)
    let end = 0
    for (let id = 0; id < this.count; id++) {
      if (this.ahead[id] !== NO_ROUTE) legCounts[id] = 1
      for (let corner = this.ahead[id]; corner > 0; corner = this.nextCorner[corner]) {
        corners[end++] = this.corners[2 * corner]
        corners[end++] = this.corners[2 * corner + 1]
        legCounts[id]++
      }
    }
    const columns = COLUMNS.map((name) => [name, this[name].slice(0, this.count * WIDTHS[name])])
    return { ...Object.fromEntries(columns), legCounts, corners: corners.slice(0, end) }
  }

  /** Whether a saved state has these columns, with one length. */
  fits(state: RouteTableState): boolean {
    if (!(state?.legCounts instanceof Int32Array && state.corners instanceof Float32Array)) return false
    const corners = state.legCounts.reduce((sum, legs) => sum + Math.max(legs - 1, 0), 0)
    const isWhole = (name: keyof typeof WIDTHS) =>
      state[name] instanceof this[name].constructor &&
      state[name].length === state.legCounts.length * WIDTHS[name]
    return (
      state.legCounts.length <= MOST_IDS && state.corners.length === 2 * corners && COLUMNS.every(isWhole)
    )
  }

  load(state: RouteTableState): void {
    const count = state.legCounts.length
    if (count > 0) this.admit(count - 1)
    this.count = count
    for (const name of COLUMNS) this[name].fill(0).set(state[name])
    this.ahead.fill(NO_ROUTE)
    this.#cornerCount = 1
    this.#freeCorner = LAST_LEG
    for (let id = count - 1, end = state.corners.length; id >= 0; id--) {
      if (state.legCounts[id] > 0) this.ahead[id] = LAST_LEG
      for (let leg = 1; leg < state.legCounts[id]; leg++) {
        const corner = this.#newCorner(this.ahead[id])
        this.corners[2 * corner + 1] = state.corners[--end]
        this.corners[2 * corner] = state.corners[--end]
        this.ahead[id] = corner
      }
    }
  }

  #newCorner(next: number): number {
    let corner = this.#freeCorner
    if (corner > 0) this.#freeCorner = this.nextCorner[corner]
    else {
      corner = this.#cornerCount++
      this.nextCorner = withRoom(this.nextCorner, this.#cornerCount)
      this.corners = withRoom(this.corners, 2 * this.#cornerCount)
    }
    this.nextCorner[corner] = next
    return corner
  }

  /** Frees a corner and returns the one after it. */
  #release(corner: number): number {
    const next = this.nextCorner[corner]
    this.nextCorner[corner] = this.#freeCorner
    this.#freeCorner = corner
    return next
  }
}
