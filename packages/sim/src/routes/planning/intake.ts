import { Ground, type MapView } from '../../map/cell-map.ts'
import type { Point } from '../../map/index.ts'
import { type Goals, goalKey, isPanicKey } from '../ground/goals.ts'
import { barredTerrain, clamp, lengthOf } from '../ground/terrain.ts'
import type { Tracer } from '../ground/tracer.ts'
import { Want } from '../requests/demand.ts'
import type { Requests } from '../requests/requests.ts'
import { Leg } from '../requests/travellers.ts'
import type { Trip } from '../requests/trip.ts'
import { Start } from '../search/start.ts'
import { RouteFailure, RouteStatus } from '../types.ts'
import { findNearSide } from './near-side.ts'
import type { Planner } from './planner.ts'

/** Cells within which a goal in plain sight needs no turn in the queue. */
const NEAR_GOAL = 512
/** Metres. Nobody in a crowd can hit a point exactly. */
const LEAST_RADIUS = 0.1
/** Metres from their route's end within which people check at every step whether they are in an area goal. */
const AREA_LOOKOUT = 3
/** Keeps a goal inside its cell when it is rounded to 32 bits. */
const CELL_RIM = 0.01

/** Takes requests in: answers those that need no search, and queues the rest. */
export class Intake {
  readonly #trip: Trip
  readonly #map: MapView
  readonly #requests: Requests
  readonly #planner: Planner
  readonly #tracer: Tracer
  readonly #start: Start
  /** Metres from a point in a corner to the nearest where this size's bodies can stand. */
  readonly #standOff: number = 0.5

  constructor(
    map: MapView,
    goals: Goals,
    requests: Requests,
    planner: Planner,
    tracer: Tracer,
    trip: Trip,
    padding: number,
  ) {
    this.#standOff = Math.SQRT2 * padding
    this.#trip = trip
    this.#map = map
    this.#requests = requests
    this.#planner = planner
    this.#tracer = tracer
    this.#start = new Start(map, goals)
  }

  toPoint(id: number): void {
    const trip = this.#trip
    const { goalX, goalY, radius } = trip
    this.#toGoal(id)
    // A goal that is sealed off may have ground within its radius that is not.
    if (this.#requests.people.failure[id] !== RouteFailure.Unreachable) return
    trip.goalX = goalX
    trip.goalY = goalY
    trip.radius = radius
    const spot = findNearSide(this.#map, this.#tracer, trip)
    if (!spot) return
    this.#moveGoal(spot)
    this.#toGoal(id)
  }

  toArea(id: number, key: number): void {
    this.#requests.people.admit(id)
    this.#trip.radius = AREA_LOOKOUT
    const isRepeat = this.#record(id, key)
    if (this.#isReachable(id, key) && !isRepeat) this.#queue(id)
  }

  #moveGoal({ x, y }: Point): void {
    const trip = this.#trip
    trip.radius = Math.max(0, trip.radius - lengthOf(x - trip.goalX, y - trip.goalY))
    trip.goalX = x
    trip.goalY = y
  }

  #toGoal(id: number): void {
    const trip = this.#trip
    const { people, demand } = this.#requests
    people.admit(id)
    const cell = this.#settleGoal()
    if (cell < 0) {
      people.key[id] = 0
      this.#fail(id, RouteFailure.BadGoal)
      return
    }
    const key = goalKey(cell + 1, trip.panic)
    const moved =
      people.goal[2 * id] !== Math.fround(trip.goalX) || people.goal[2 * id + 1] !== Math.fround(trip.goalY)
    people.goal[2 * id] = trip.goalX
    people.goal[2 * id + 1] = trip.goalY
    const isRepeat = this.#record(id, key) && !moved
    const dx = trip.goalX - trip.x
    const dy = trip.goalY - trip.y
    const cells = Math.ceil(Math.sqrt(dx * dx + dy * dy) / this.#map.cellSize) | 0
    if (!isRepeat && cells <= NEAR_GOAL && this.#goStraight(id, key)) return
    if (!this.#isReachable(id, key) || isRepeat) return
    this.#queue(id)
    const farthest = demand.rowOf(key) + Want.Farthest
    demand.wants[farthest] = Math.max(demand.wants[farthest], cells)
  }

  /** Notes the request, and returns whether the person has a route to this goal already. */
  #record(id: number, key: number): boolean {
    const trip = this.#trip
    const { people } = this.#requests
    const isSameGoal = people.key[id] === key
    if (!isSameGoal) this.#requests.startAfresh(id)
    people.key[id] = key
    people.failure[id] = RouteFailure.None
    people.radius[id] = Math.max(trip.radius, LEAST_RADIUS)
    people.legs[id * Leg.Size + Leg.X] = trip.x
    people.legs[id * Leg.Size + Leg.Y] = trip.y
    return isSameGoal && people.status[id] === RouteStatus.Ready
  }

  /** Fails the request if no way leads to the goal. */
  #isReachable(id: number, key: number): boolean {
    const start = this.#start
    start.x = this.#trip.x
    start.y = this.#trip.y
    const failure = start.place(key)
    if (failure !== RouteFailure.None) this.#fail(id, failure)
    return failure === RouteFailure.None
  }

  #queue(id: number): void {
    this.#requests.people.status[id] = RouteStatus.Pending
    this.#requests.enqueue(id)
  }

  #fail(id: number, failure: RouteFailure): void {
    this.#planner.abandon(id)
    this.#requests.end(id, RouteStatus.Failed, failure)
  }

  #goStraight(id: number, key: number): boolean {
    const requests = this.#requests
    const tracer = this.#tracer
    const trip = this.#trip
    const { cellSize } = this.#map
    tracer.barred = barredTerrain(isPanicKey(key))
    tracer.x = trip.x / cellSize
    tracer.y = trip.y / cellSize
    tracer.dx = (trip.goalX - trip.x) / cellSize
    tracer.dy = (trip.goalY - trip.y) / cellSize
    // Nobody sees a distant person brush a corner.
    const isClear = requests.people.distant[id] === 1 ? tracer.isClear() : tracer.fitsBody()
    if (!isClear || tracer.surcharge > 0 || this.#planner.detours.isStraightWayJammed(id)) return false
    this.#planner.abandon(id)
    requests.withdraw(id)
    requests.people.aimAtGoal(id)
    requests.people.status[id] = RouteStatus.Ready
    this.#planner.detours.checkForPlugs(id)
    return true
  }

  /** Moves the goal to where a body can stand, and returns its cell, or -1 if there is no such place. */
  #settleGoal(): number {
    const map = this.#map
    const trip = this.#trip
    const { panic } = trip
    const { cellSize, obstacles, width } = map
    if (!Number.isFinite(trip.goalX + trip.goalY)) return -1
    const isPlain = !map.hindrances.has(Math.floor(trip.goalX / cellSize), Math.floor(trip.goalY / cellSize))
    if (!isPlain && map.groundAt(trip.goalX, trip.goalY) > (panic ? Ground.PanicOnly : Ground.Open)) {
      const open =
        findNearSide(map, this.#tracer, trip) ??
        map.nearestOpen(trip.goalX, trip.goalY, { within: trip.radius + cellSize + this.#standOff, panic })
      if (!open) return -1
      this.#moveGoal(open)
    }
    const cell = map.cellAt(trip.goalX, trip.goalY)
    const column = cell % width
    const row = (cell - column) / width
    const { margin } = this.#tracer
    const left = obstacles.has(column - 1, row) ? margin : CELL_RIM
    const right = obstacles.has(column + 1, row) ? margin : CELL_RIM
    const top = obstacles.has(column, row - 1) ? margin : CELL_RIM
    const bottom = obstacles.has(column, row + 1) ? margin : CELL_RIM
    trip.goalX = clamp(trip.goalX, (column + left) * cellSize, (column + 1 - right) * cellSize)
    trip.goalY = clamp(trip.goalY, (row + top) * cellSize, (row + 1 - bottom) * cellSize)
    return cell
  }
}
