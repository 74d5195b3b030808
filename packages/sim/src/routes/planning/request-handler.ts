import type { MapView } from '../../map/cell-map.ts'
import { Ground } from '../../map/ground.ts'
import type { Point } from '../../map/index.ts'
import { type Goals, goalKey, isPanicKey } from '../goals/goals.ts'
import { findNearSide } from '../goals/nearest-spot.ts'
import type { Raycast } from '../ground/raycast.ts'
import { barredTerrain, clamp, lengthOf } from '../ground/terrain.ts'
import { Tally } from '../requests/demand.ts'
import type { Requests } from '../requests/requests.ts'
import type { RouteQuery } from '../requests/route-query.ts'
import { Leg } from '../requests/route-table.ts'
import { Start } from '../search/start.ts'
import { RouteFailure, RouteStatus } from '../types.ts'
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
export class RequestHandler {
  readonly #query: RouteQuery
  readonly #map: MapView
  readonly #requests: Requests
  readonly #planner: Planner
  readonly #ray: Raycast
  readonly #start: Start
  /** Metres from a point in a corner to the nearest where this size's bodies can stand. */
  readonly #standOff: number = 0.5

  constructor(
    map: MapView,
    goals: Goals,
    requests: Requests,
    planner: Planner,
    ray: Raycast,
    query: RouteQuery,
    padding: number,
  ) {
    this.#standOff = Math.SQRT2 * padding
    this.#query = query
    this.#map = map
    this.#requests = requests
    this.#planner = planner
    this.#ray = ray
    this.#start = new Start(map, goals)
  }

  toPoint(id: number): void {
    const query = this.#query
    const { goalX, goalY, radius } = query
    this.#toGoal(id)
    // A goal that is sealed off may have ground within its radius that is not.
    if (this.#requests.people.failure[id] !== RouteFailure.Unreachable) return
    query.goalX = goalX
    query.goalY = goalY
    query.radius = radius
    const spot = findNearSide(this.#map, this.#ray, query)
    if (!spot) return
    this.#moveGoal(spot)
    this.#toGoal(id)
  }

  toArea(id: number, key: number): void {
    this.#requests.people.admit(id)
    this.#query.radius = AREA_LOOKOUT
    const isRepeat = this.#record(id, key)
    if (this.#isReachable(id, key) && !isRepeat) this.#queue(id)
  }

  #moveGoal({ x, y }: Point): void {
    const query = this.#query
    query.radius = Math.max(0, query.radius - lengthOf(x - query.goalX, y - query.goalY))
    query.goalX = x
    query.goalY = y
  }

  #toGoal(id: number): void {
    const query = this.#query
    const { people, demand } = this.#requests
    people.admit(id)
    const cell = this.#settleGoal()
    if (cell < 0) {
      people.key[id] = 0
      this.#fail(id, RouteFailure.BadGoal)
      return
    }
    const key = goalKey(cell + 1, query.panic)
    const moved =
      people.goal[2 * id] !== Math.fround(query.goalX) || people.goal[2 * id + 1] !== Math.fround(query.goalY)
    people.goal[2 * id] = query.goalX
    people.goal[2 * id + 1] = query.goalY
    const isRepeat = this.#record(id, key) && !moved
    const dx = query.goalX - query.x
    const dy = query.goalY - query.y
    const cells = Math.ceil(Math.sqrt(dx * dx + dy * dy) / this.#map.cellSize) | 0
    if (!isRepeat && cells <= NEAR_GOAL && this.#goStraight(id, key)) return
    if (!this.#isReachable(id, key) || isRepeat) return
    this.#queue(id)
    const farthest = demand.rowOf(key) + Tally.Farthest
    demand.tallies[farthest] = Math.max(demand.tallies[farthest], cells)
  }

  /** Notes the request, and returns whether the person has a route to this goal already. */
  #record(id: number, key: number): boolean {
    const query = this.#query
    const { people } = this.#requests
    const isSameGoal = people.key[id] === key
    if (!isSameGoal) this.#requests.startAfresh(id)
    people.key[id] = key
    people.failure[id] = RouteFailure.None
    people.radius[id] = Math.max(query.radius, LEAST_RADIUS)
    people.legs[id * Leg.Size + Leg.X] = query.x
    people.legs[id * Leg.Size + Leg.Y] = query.y
    return isSameGoal && people.status[id] === RouteStatus.Ready
  }

  /** Fails the request if no way leads to the goal. */
  #isReachable(id: number, key: number): boolean {
    const failure = this.#start.place(this.#query, key)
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
    const ray = this.#ray
    const query = this.#query
    const { cellSize } = this.#map
    ray.barred = barredTerrain(isPanicKey(key))
    ray.x = query.x / cellSize
    ray.y = query.y / cellSize
    ray.dx = (query.goalX - query.x) / cellSize
    ray.dy = (query.goalY - query.y) / cellSize
    // Nobody sees a distant person brush a corner.
    const isClear = requests.people.distant[id] === 1 ? ray.isClear() : ray.fitsBody()
    if (!isClear || ray.surcharge > 0 || this.#planner.detours.isStraightWayJammed(id)) return false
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
    const query = this.#query
    const { panic } = query
    const { cellSize, obstacles, width } = map
    if (!Number.isFinite(query.goalX + query.goalY)) return -1
    const isPlain = !map.hindrances.has(
      Math.floor(query.goalX / cellSize),
      Math.floor(query.goalY / cellSize),
    )
    if (!isPlain && map.groundAt(query.goalX, query.goalY) > (panic ? Ground.PanicOnly : Ground.Open)) {
      const open =
        findNearSide(map, this.#ray, query) ??
        map.nearestOpen(query.goalX, query.goalY, { within: query.radius + cellSize + this.#standOff, panic })
      if (!open) return -1
      this.#moveGoal(open)
    }
    const cell = map.cellAt(query.goalX, query.goalY)
    const column = cell % width
    const row = (cell - column) / width
    const { margin } = this.#ray
    const left = obstacles.has(column - 1, row) ? margin : CELL_RIM
    const right = obstacles.has(column + 1, row) ? margin : CELL_RIM
    const top = obstacles.has(column, row - 1) ? margin : CELL_RIM
    const bottom = obstacles.has(column, row + 1) ? margin : CELL_RIM
    query.goalX = clamp(query.goalX, (column + left) * cellSize, (column + 1 - right) * cellSize)
    query.goalY = clamp(query.goalY, (row + top) * cellSize, (row + 1 - bottom) * cellSize)
    return cell
  }
}
