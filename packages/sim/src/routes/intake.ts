import { type CellMap, Ground } from '../map/index.ts'
import { Want } from './demand.ts'
import { type Goals, goalKey, isPanicKey } from './goals.ts'
import { Path } from './path.ts'
import type { Planner } from './planner.ts'
import type { Requests } from './requests.ts'
import { RouteFailure, RouteStatus } from './router.ts'
import { Start } from './start.ts'
import { barredTerrain, clamp, lengthOf } from './terrain.ts'
import type { Tracer } from './tracer.ts'
import { Leg } from './travellers.ts'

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
  /** The request, in metres. It passes in fields so that no number is boxed. */
  x = 0.5
  y = 0.5
  goalX = 0.5
  goalY = 0.5
  radius = 0.5
  private readonly map: CellMap
  private readonly requests: Requests
  private readonly planner: Planner
  private readonly tracer: Tracer
  private readonly start: Start
  private readonly path = new Path()

  constructor(map: CellMap, goals: Goals, requests: Requests, planner: Planner, tracer: Tracer) {
    this.map = map
    this.requests = requests
    this.planner = planner
    this.tracer = tracer
    this.start = new Start(map, goals)
  }

  toPoint(id: number, panic: boolean): void {
    if (!(this.radius >= 0)) throw new RangeError(`A goal's radius must be 0 or more, not ${this.radius}`)
    const { people, demand } = this.requests
    people.admit(id)
    const cell = this.settleGoal(panic)
    if (cell < 0) {
      people.key[id] = 0
      this.fail(id, RouteFailure.BadGoal)
      return
    }
    const key = goalKey(cell + 1, panic)
    const moved =
      people.goal[2 * id] !== Math.fround(this.goalX) || people.goal[2 * id + 1] !== Math.fround(this.goalY)
    people.goal[2 * id] = this.goalX
    people.goal[2 * id + 1] = this.goalY
    if (!this.accept(id, key, moved)) return
    const cells = Math.ceil(lengthOf(this.goalX - this.x, this.goalY - this.y) / this.map.cellSize) | 0
    if (cells <= NEAR_GOAL && this.goStraight(id, key)) return
    this.requests.enqueue(id)
    const farthest = demand.rowOf(key) + Want.Farthest
    demand.wants[farthest] = Math.max(demand.wants[farthest], cells)
  }

  toArea(id: number, key: number): void {
    this.requests.people.admit(id)
    this.radius = AREA_LOOKOUT
    if (this.accept(id, key, false)) this.requests.enqueue(id)
  }

  /** Records the request. False if it fails at once, or if the person has this very route already. */
  private accept(id: number, key: number, moved: boolean): boolean {
    const { start } = this
    const { people } = this.requests
    const repeated = !moved && people.key[id] === key && people.status[id] === RouteStatus.Ready
    if (people.key[id] !== key) people.stageEnd[id] = 0
    people.key[id] = key
    people.radius[id] = Math.max(this.radius, LEAST_RADIUS)
    people.legs[id * Leg.Size + Leg.X] = this.x
    people.legs[id * Leg.Size + Leg.Y] = this.y
    start.x = this.x
    start.y = this.y
    const failure = start.place(key)
    if (failure !== RouteFailure.None) this.fail(id, failure)
    if (failure !== RouteFailure.None || repeated) return false
    people.status[id] = RouteStatus.Pending
    people.failure[id] = RouteFailure.None
    return true
  }

  private fail(id: number, failure: RouteFailure): void {
    this.planner.abandon(id)
    this.requests.end(id, RouteStatus.Failed, failure)
  }

  private goStraight(id: number, key: number): boolean {
    const { path, requests, tracer, x, y, goalX, goalY } = this
    const { cellSize } = this.map
    tracer.barred = barredTerrain(isPanicKey(key))
    tracer.line(x / cellSize, y / cellSize, (goalX - x) / cellSize, (goalY - y) / cellSize)
    // Nobody sees a distant person brush a corner.
    const isClear = requests.people.distant[id] === 1 ? tracer.isClear() : tracer.fitsBody()
    if (!isClear || tracer.surcharge > 0) return false
    path.count = 0
    path.add(goalX / cellSize, goalY / cellSize)
    this.planner.abandon(id)
    requests.withdraw(id)
    requests.people.setRoute(id, path, 0, cellSize)
    requests.people.takeLine(id)
    requests.people.status[id] = RouteStatus.Ready
    return true
  }

  /** Moves the goal to where a body can stand, and returns its cell, or -1 if there is no such place. */
  private settleGoal(panic: boolean): number {
    const { map } = this
    const { cellSize, ground, width } = map
    if (!Number.isFinite(this.goalX + this.goalY)) return -1
    if (map.groundAt(this.goalX, this.goalY) > (panic ? Ground.PanicOnly : Ground.Open)) {
      const open = map.nearestOpen(this.goalX, this.goalY, { within: this.radius + cellSize, panic })
      if (!open) return -1
      this.radius -= lengthOf(open.x - this.goalX, open.y - this.goalY)
      this.goalX = open.x
      this.goalY = open.y
    }
    const cell = map.cellAt(this.goalX, this.goalY)
    const column = cell % width
    const row = (cell - column) / width
    const { margin } = this.tracer
    const left = column > 0 && ground[cell - 1] < Ground.Wall ? CELL_RIM : margin
    const right = column < width - 1 && ground[cell + 1] < Ground.Wall ? CELL_RIM : margin
    const top = row > 0 && ground[cell - width] < Ground.Wall ? CELL_RIM : margin
    const bottom = row < map.height - 1 && ground[cell + width] < Ground.Wall ? CELL_RIM : margin
    this.goalX = clamp(this.goalX, (column + left) * cellSize, (column + 1 - right) * cellSize)
    this.goalY = clamp(this.goalY, (row + top) * cellSize, (row + 1 - bottom) * cellSize)
    return cell
  }
}
