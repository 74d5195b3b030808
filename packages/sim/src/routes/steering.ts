import type { MapView } from '../map/cell-map.ts'
import { type Goals, isPanicKey } from './goals/goals.ts'
import type { Raycast } from './ground/raycast.ts'
import { barredTerrain } from './ground/terrain.ts'
import type { Requests } from './requests/requests.ts'
import { LAST_LEG, Leg, NO_ROUTE, SLACK } from './requests/route-table.ts'
import { HANDOVER, hasStages, stageLength } from './stages/stages.ts'
import { RouteFailure, RouteStatus, type SteeringColumns } from './types.ts'

// V8 folds a file's own constants into its loops, and not imported ones.
const { AimX, AimY, After, AlongX, AlongY, Slack, X, Y, Size } = Leg

/** Taken off the slack at each call, so that even someone who stands still is checked at every 32nd. */
const SLACK_DECAY = SLACK / 32
/** Metres from a corner at which a person starts to look round it. */
const NEAR = 0.5
/** Metres short of a corner that count as having passed it. */
const PASSED = 0.02
/** Metres off line that show that a person is being pushed, and must make do with a tighter turn. */
const JOSTLED = 0.1
/** Metres ahead that a check of the present leg looks. */
const LOOK_AHEAD = 16
const DISTANT_LOOK_AHEAD = 5

/** Points people at their next corner, and notices when they reach it or lose sight of it. */
export class Steering {
  readonly #goals: Goals
  readonly #requests: Requests
  readonly #ray: Raycast
  readonly #cellSize: number
  /** Metres to take off the caller's positions. */
  readonly #offset: number = 0.5
  /** Metres from the end of a stage at which the next is asked for. */
  readonly #handover: number = 0.5
  readonly #at = { x: 0.5, y: 0.5 }
  // What `measureLeg` found. It passes in fields, since fractions in a call are boxed.
  /** Metres to the corner, to the route's end, and off the line that was last checked. */
  #distance = 0.5
  #left = 0.5
  #drift = 0.5
  #hasPassed = false
  /** Whether that line still serves. */
  #isOnLine = false

  constructor(map: MapView, goals: Goals, requests: Requests, ray: Raycast, offset: number) {
    this.#offset = offset
    this.#goals = goals
    this.#requests = requests
    this.#ray = ray
    this.#cellSize = map.cellSize
    this.#handover = hasStages(map) ? HANDOVER * stageLength(map) * map.cellSize : 0
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    const { x, y, directionX, directionY, remaining, straight } = columns
    const { legs, ahead, radius, beyond, failure, count: known } = this.#requests.people
    const offset = this.#offset
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      const row = id * Size
      const ownX = x[id] - offset
      const ownY = y[id] - offset
      let dx = 0
      let dy = 0
      if (id < known) {
        legs[row + X] = ownX
        legs[row + Y] = ownY
      }
      const routed = id < known && ahead[id] !== NO_ROUTE
      if (routed) {
        dx = legs[row + AimX] - ownX
        dy = legs[row + AimY] - ownY
        const along = dx * legs[row + AlongX] + dy * legs[row + AlongY]
        const drift = Math.abs(dx * legs[row + AlongY] - dy * legs[row + AlongX])
        const slack = legs[row + Slack]
        legs[row + Slack] = slack - SLACK_DECAY
        const lookout = beyond[id] > 0 ? this.#handover : radius[id]
        // Written so that NaN fails it.
        if (!(along > NEAR && drift < slack && along + legs[row + After] > lookout)) {
          const goesOn = this.#review(id)
          dx = goesOn ? legs[row + AimX] - ownX : 0
          dy = goesOn ? legs[row + AimY] - ownY : 0
        }
      } else if (id < known && failure[id] !== RouteFailure.None) this.#requests.retry(id)
      const distance = Math.sqrt(dx * dx + dy * dy)
      const scale = distance > 0 ? 1 / distance : 0
      directionX[id] = dx * scale
      directionY[id] = dy * scale
      remaining[id] = distance > 0 ? distance + legs[row + After] + beyond[id] : 0
      if (straight) straight[id] = distance
    }
  }

  /** Turns corners, ends the route, or asks for a new one. Returns whether there is still a route. */
  #review(id: number): boolean {
    const requests = this.#requests
    const { people } = requests
    const { legs } = people
    const row = id * Size
    const x = legs[row + X]
    const y = legs[row + Y]
    if (!Number.isFinite(x + y)) {
      requests.end(id, RouteStatus.Failed, RouteFailure.BadStart)
      return false
    }
    const isToArea = this.#goals.isArea(people.key[id])
    if (isToArea && this.#isInGoal(id)) {
      requests.end(id, RouteStatus.Arrived)
      return false
    }
    this.#ray.barred = barredTerrain(isPanicKey(people.key[id]))
    for (let turned = false; ; turned = true) {
      this.#measureLeg(id, turned)
      const isStage = people.beyond[id] > 0
      if (isStage && this.#left <= this.#handover && people.status[id] === RouteStatus.Ready)
        requests.enqueue(id)
      if (this.#isAtEnd(id, !isStage && !isToArea)) return this.#arrive(id)
      if (!this.#canTurn(id)) break
      people.turnCorner(id)
    }
    if (this.#isOnLine) return true
    people.takeLine(id)
    if (!this.#look(id, LAST_LEG).isClear()) requests.reroute(id)
    return true
  }

  /** Finds how someone stands to the corner that they aim at. Just after a turn, they have no line to it. */
  #measureLeg(id: number, turned: boolean): void {
    const { legs } = this.#requests.people
    const row = id * Size
    const dx = legs[row + AimX] - legs[row + X]
    const dy = legs[row + AimY] - legs[row + Y]
    const alongX = legs[row + AlongX]
    const alongY = legs[row + AlongY]
    const hasLine = !turned && (alongX !== 0 || alongY !== 0)
    this.#distance = Math.sqrt(dx * dx + dy * dy)
    this.#left = this.#distance + legs[row + After]
    this.#drift = hasLine ? Math.abs(dx * alongY - dy * alongX) : 0
    this.#hasPassed = (hasLine ? dx * alongX + dy * alongY : this.#distance) <= PASSED
    this.#isOnLine = hasLine && !this.#hasPassed && this.#drift < legs[row + Slack]
  }

  #isAtEnd(id: number, endsAtPoint: boolean): boolean {
    const { ahead, radius, stageEnd } = this.#requests.people
    // At a jump, they wait to be taken across.
    if (stageEnd[id] < 0) return false
    const isThere =
      (endsAtPoint && this.#left <= radius[id]) ||
      (ahead[id] === LAST_LEG && this.#hasPassed && this.#distance < NEAR)
    return isThere && (this.#distance <= PASSED || this.#look(id, LAST_LEG).isClear())
  }

  /** Whether someone can go on to the next corner. Those who are pushed need only a clear line, not a body's width. */
  #canTurn(id: number): boolean {
    const { ahead, corners, legs } = this.#requests.people
    const next = ahead[id]
    if (next === LAST_LEG) return false
    const row = id * Size
    const aimX = legs[row + AimX]
    const aimY = legs[row + AimY]
    const turnsBack =
      (corners[2 * next] - aimX) * (aimX - legs[row + X]) +
        (corners[2 * next + 1] - aimY) * (aimY - legs[row + Y]) <
      0
    const isNear = this.#distance <= NEAR
    const isJostled = this.#drift > JOSTLED
    if (this.#hasPassed || (isNear && isJostled))
      return this.#look(id, next).isClear() || this.#distance <= PASSED
    return (
      ((isNear || (turnsBack && isJostled)) && this.#look(id, next).fitsBody()) || this.#distance <= PASSED
    )
  }

  #isInGoal(id: number): boolean {
    const at = this.#at
    const { legs, key } = this.#requests.people
    at.x = legs[id * Size + X] / this.#cellSize
    at.y = legs[id * Size + Y] / this.#cellSize
    return this.#goals.measureStraight(at, key[id]).distance === 0
  }

  /** The end of a stage, or of a route that has been superseded, is no arrival. */
  #arrive(id: number): false {
    const requests = this.#requests
    const { people } = requests
    if (people.status[id] === RouteStatus.Ready && people.beyond[id] === 0)
      requests.end(id, RouteStatus.Arrived)
    else {
      people.dropRoute(id)
      people.status[id] = RouteStatus.Pending
    }
    return false
  }

  /** Lays the ray from a person towards a corner of the pool, or with `LAST_LEG` the one they aim at. */
  #look(id: number, corner: number): Raycast {
    const { legs, corners, distant } = this.#requests.people
    const reach = distant[id] === 1 ? DISTANT_LOOK_AHEAD : LOOK_AHEAD
    const row = id * Size
    const x = legs[row + X]
    const y = legs[row + Y]
    const dx = (corner === LAST_LEG ? legs[row + AimX] : corners[2 * corner]) - x
    const dy = (corner === LAST_LEG ? legs[row + AimY] : corners[2 * corner + 1]) - y
    const scale =
      (corner === LAST_LEG ? Math.min(1, reach / Math.sqrt(dx * dx + dy * dy)) : 1) / this.#cellSize
    const ray = this.#ray
    ray.x = x / this.#cellSize
    ray.y = y / this.#cellSize
    ray.dx = dx * scale
    ray.dy = dy * scale
    return ray
  }
}

const COLUMN_NAMES = ['x', 'y', 'directionX', 'directionY', 'remaining', 'straight'] as const

/** Throws unless every column has an entry for each of the first `count` ids. */
export function checkSteering(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
  if (!(count <= ids.length)) throw new RangeError(`Cannot steer ${count} people from ${ids.length} ids`)
  let highest = -1
  for (let i = 0; i < count; i++) {
    const id = ids[i]
    if (id >>> 0 !== id) throw new RangeError(`Cannot steer person ${id}: an id is a whole number from 0`)
    if (id > highest) highest = id
  }
  for (let i = 0; i < COLUMN_NAMES.length; i++) {
    const name = COLUMN_NAMES[i]
    const column = columns[name]
    if (column ? highest < column.length : name === 'straight') continue
    const problem = column ? `has ${column.length} entries, too few for person ${highest}` : 'is missing'
    throw new RangeError(`Cannot steer: the column "${name}" ${problem}`)
  }
}
