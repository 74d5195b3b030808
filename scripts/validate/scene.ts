import {
  BODY_RADIUS,
  type CellMap,
  createCellMap,
  createRandom,
  createRouter,
  createWalking,
  Ground,
  type Point,
  type Random,
  type Router,
  RouteStatus,
  type Walking,
} from '@bt-ecs/sim'
import { freeSpeed, overlapping, type Rectangle, scatter } from './people.ts'

const contains = ([left, top, right, bottom]: Rectangle, x: number, y: number) =>
  x > left && x < right && y > top && y < bottom

/** A map of the given metres that is open wherever `isOpen` says so of a cell's centre. */
export function carve(
  width: number,
  height: number,
  cellSize: number,
  isOpen: (point: Point) => boolean,
): CellMap {
  const columns = Math.round(width / cellSize)
  const rows = Math.round(height / cellSize)
  const ground = Uint8Array.from({ length: columns * rows }, (_, cell) => {
    const centre = {
      x: ((cell % columns) + 0.5) * cellSize,
      y: (Math.floor(cell / columns) + 0.5) * cellSize,
    }
    return isOpen(centre) ? Ground.Open : Ground.Wall
  })
  return createCellMap({ width: columns, height: rows, cellSize, ground })
}

/** A map that is wall except for some rectangles of floor. */
export function floorPlan(floors: Rectangle[], cellSize = 0.1): CellMap {
  const width = Math.max(...floors.map((floor) => floor[2]))
  const height = Math.max(...floors.map((floor) => floor[3]))
  return carve(width, height, cellSize, ({ x, y }) => floors.some((floor) => contains(floor, x, y)))
}

/** People who follow routes and leave on arrival, watched for wall crossings and overlap. */
export class Scene {
  readonly map: CellMap
  readonly walking: Walking
  readonly router: Router
  readonly random: Random
  /** Those who have not arrived. */
  ids: number[] = []
  /** The second at which each arrival happened, in order. */
  readonly arrivals: number[] = []
  /** Metres walked, by id. */
  readonly walked: number[] = []
  wallCrossings = 0
  #looked = 0
  #overlapped = 0

  constructor(map: CellMap, seed = 1) {
    this.map = map
    this.walking = createWalking(map)
    this.router = createRouter(map)
    this.random = createRandom(seed)
  }

  get seconds(): number {
    return this.walking.steps * this.walking.stepSeconds
  }

  /** The percentage of people in deep overlap, looked at once a second. */
  get overlapPercent(): number {
    return (100 * this.#overlapped) / this.#looked
  }

  add({ x, y }: Point, speed: number, period = 1, radius = BODY_RADIUS): number {
    const id = this.walked.push(0) - 1
    this.walking.add(id, x, y, { radius })
    this.router.setRadius(id, radius)
    this.walking.setDetail(id, period)
    this.walking.walkers.wantSpeed[id] = speed
    this.ids.push(id)
    return id
  }

  /** Adds people who make for the nearest of some exits, at `hurry` times their free speed. */
  addGroup(count: number, area: Rectangle, exits: Rectangle[], { period = 1, hurry = 1 } = {}): void {
    const goal = this.router.areaGoal(
      exits.map(([x, y, right, bottom]) => ({ x, y, width: right - x, height: bottom - y })),
    )
    for (const point of scatter(count, area, this.random)) {
      const id = this.add(point, hurry * freeSpeed(this.random), period)
      this.router.requestArea(id, point.x, point.y, goal)
    }
  }

  /** Steps until everyone has arrived or time is up, and returns the seconds taken: Infinity if it was. */
  run(limit: number, watch?: () => void): number {
    while (this.ids.length > 0 && this.seconds < limit) {
      this.#steer()
      this.#walk()
      watch?.()
    }
    return this.ids.length > 0 ? Infinity : this.seconds
  }

  #steer(): void {
    const { walking, router } = this
    const { x, y, wantX, wantY, remaining, straight, goal } = walking.walkers
    const count = walking.listDue()
    router.update()
    router.steer(walking.due, count, { x, y, directionX: wantX, directionY: wantY, remaining, straight })
    for (const id of walking.due.subarray(0, count)) {
      goal[id] = router.goalOf(id)
      if (router.status(id) !== RouteStatus.Arrived) continue
      router.cancel(id)
      walking.remove(id)
      this.arrivals.push(this.seconds)
    }
    this.ids = this.ids.filter((id) => walking.has(id))
  }

  #walk(): void {
    const { x, y } = this.walking.walkers
    const fromX = x.slice(0, this.walked.length)
    const fromY = y.slice(0, this.walked.length)
    this.walking.step()
    for (const id of this.ids) {
      if (!this.map.lineOfSight(fromX[id], fromY[id], x[id], y[id])) this.wallCrossings++
      this.walked[id] += Math.sqrt((x[id] - fromX[id]) ** 2 + (y[id] - fromY[id]) ** 2)
    }
    if (this.walking.steps % 10 !== 0) return
    this.#looked += this.ids.length
    this.#overlapped += overlapping(this.ids, x, y).size
  }
}
