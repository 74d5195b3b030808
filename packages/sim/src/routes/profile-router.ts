import { BodyMap } from '../map/body-map.ts'
import { BODY_RADIUS } from '../map/body-size.ts'
import type { MapView } from '../map/cell-map.ts'
import type { Point } from '../map/index.ts'
import { blocksChanged, boxOfBlock } from '../map/rectangles.ts'
import { Goals, goalKey } from './goals/goals.ts'
import { nearestReachable } from './goals/nearest-spot.ts'
import { kindIn, offsetOf, paddingOf, sizeIn, USUAL } from './ground/profile.ts'
import { Raycast } from './ground/raycast.ts'
import { GoalDistance } from './planning/goal-distance.ts'
import { Planner } from './planning/planner.ts'
import { RequestHandler } from './planning/request-handler.ts'
import { Scheduler } from './planning/scheduler.ts'
import { Requests } from './requests/requests.ts'
import { RouteQuery } from './requests/route-query.ts'
import { Leg } from './requests/route-table.ts'
import { checkRoutes, type RoutesState } from './router-state.ts'
import { UNLIMITED } from './search/job.ts'
import { Steering } from './steering.ts'
import {
  RouteFailure,
  type RouterOptions,
  type RouterStats,
  RouteStatus,
  type SteeringColumns,
} from './types.ts'

/** Each person adds 1 to the default budget, up to this many, so that waits stay short in a large crowd. */
const MOST_PEOPLE_COUNTED = 1_000_000

export interface RouterSettings extends Required<RouterOptions> {
  /** The work that each person adds to the budget. */
  readonly budgetPerPerson: number
  /** What each cell costs each kind. */
  readonly costs: readonly Uint8Array[]
}

/** Routes the bodies of one profile, on the map as it is for them. Questions come in a `RouteQuery`. */
export class ProfileRouter {
  readonly profile: number
  readonly goals: Goals
  readonly requests = new Requests()
  readonly map: MapView
  readonly #bodyMap: BodyMap | undefined
  readonly #offset: number = 0.5
  readonly #settings: RouterSettings
  /** The question in hand, on that map. */
  readonly #query = new RouteQuery()
  readonly #planner: Planner
  readonly #requestHandler: RequestHandler
  readonly #scheduler: Scheduler
  readonly #steering: Steering
  readonly #goalDistance: GoalDistance
  #revision: number
  #openings: number
  #work = 0

  constructor(source: MapView, settings: RouterSettings, profile: number) {
    const size = sizeIn(profile)
    const cost = settings.costs[kindIn(profile) - 1]
    this.#bodyMap = size > 1 || cost ? new BodyMap(source, size || 1, cost) : undefined
    const map = this.#bodyMap ?? source
    const { cellSize } = map
    // A large body may only just fit its gaps, so its routes keep all the room that a gap of one cell allows.
    const ray = new Raycast(map, size === USUAL ? settings.clearance : cellSize)
    this.profile = profile
    this.map = map
    this.#offset = offsetOf(size, cellSize)
    this.#settings = settings
    this.goals = new Goals(map, size)
    this.#planner = new Planner(map, this.goals, this.requests, ray, settings)
    this.#requestHandler = new RequestHandler(
      map,
      this.goals,
      this.requests,
      this.#planner,
      ray,
      this.#query,
      paddingOf(size, cellSize),
    )
    this.#scheduler = new Scheduler(map, this.goals, this.requests, this.#planner, ray)
    this.#steering = new Steering(map, this.goals, this.requests, ray, this.#offset)
    this.#goalDistance = new GoalDistance(map, this.goals, this.#planner, this.#scheduler)
    this.#revision = map.revision
    this.#openings = map.openings
  }

  requestPoint(id: number, query: RouteQuery): void {
    this.#take(query)
    this.#requestHandler.toPoint(id)
  }

  requestArea(id: number, query: RouteQuery, goal: number): void {
    this.#take(query)
    this.#requestHandler.toArea(id, goalKey(goal, query.panic))
  }

  cancel(id: number): void {
    if (this.status(id) === RouteStatus.None) return
    this.followMap()
    this.#planner.abandon(id)
    this.requests.end(id, RouteStatus.None)
    this.requests.people.key[id] = 0
  }

  reportJam(id: number, byStander: boolean): void {
    const { people, seconds } = this.requests
    // They may be just behind a corner, and the distant are steered too seldom for their slack to run out in time.
    if (people.distant[id]) people.legs[id * Leg.Size + Leg.Slack] = 0
    if (this.status(id) !== RouteStatus.Ready || people.reportAt[id] > seconds) return
    this.followMap()
    this.#planner.detours.reportJam(id, byStander)
  }

  reportPlug(x: number, y: number, radius: number): void {
    const size = sizeIn(this.profile)
    // Whoever passes needs their own width, of which thicker walls already stand for a part.
    const width = size === USUAL ? 2 * BODY_RADIUS : size * this.map.cellSize
    this.followMap()
    this.#planner.detours.reportPlug(
      x - this.#offset,
      y - this.#offset,
      radius + width - paddingOf(size, this.map.cellSize),
    )
  }

  setDistant(id: number, distant: boolean): void {
    this.followMap()
    this.requests.setDistant(id, distant)
  }

  status(id: number): RouteStatus {
    return (this.requests.people.status[id] ?? RouteStatus.None) as RouteStatus
  }

  failure(id: number): RouteFailure {
    const hasFailed = this.status(id) === RouteStatus.Failed
    return hasFailed ? (this.requests.people.failure[id] as RouteFailure) : RouteFailure.None
  }

  goalOf(id: number): number {
    const { key, asked } = this.requests.people
    return key[id] > 0 ? asked[id] : 0
  }

  nearestReachable(asked: RouteQuery): Point | undefined {
    const map = this.map
    const query = this.#query
    this.#take(asked)
    // A large body that touches a wall may stand a little inside the thicker one.
    const start = map.nearestOpen(query.x, query.y, {
      within: (sizeIn(this.profile) + 1) * map.cellSize,
      panic: query.panic,
    })
    const point = start && nearestReachable(map, start, { x: query.goalX, y: query.goalY }, query.panic)
    return point && { x: point.x + this.#offset, y: point.y + this.#offset }
  }

  isPossible(query: RouteQuery, goal: number): boolean {
    this.#take(query)
    return this.#goalDistance.isPossible(this.#query, goalKey(goal, query.panic))
  }

  /** Sets the `distance` of the query that has just been found possible. */
  measure(query: RouteQuery): void {
    this.#goalDistance.measure(query)
  }

  update(seconds: number): void {
    this.requests.seconds += seconds
    this.followMap()
    this.#planner.cache.now++
    const people = Math.min(this.requests.people.count, MOST_PEOPLE_COUNTED)
    const budget = this.#settings.budget + this.#settings.budgetPerPerson * people
    this.#work = this.#scheduler.update(Math.min(budget, UNLIMITED) | 0)
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    this.#steering.steer(ids, count, columns)
  }

  stats(): RouterStats {
    const { cache, job, totals } = this.#planner
    const waiting = this.requests.waiting + (job.key !== 0 && job.id >= 0 ? 1 : 0)
    return { waiting, work: this.#work, fields: cache.count, fieldBytes: cache.bytes, ...totals }
  }

  save(): RoutesState {
    this.followMap()
    const { requests } = this
    const planner = this.#planner
    return {
      updates: planner.cache.now,
      seconds: requests.seconds,
      areas: this.goals.save(),
      people: requests.people.save(),
      queue: requests.queue.save(),
      distantQueue: requests.distantQueue.save(),
      lenders: planner.stages.lenders.slice(),
      charts: planner.stages.coarse.save(),
      demand: requests.demand.tallies.slice(),
      fields: planner.cache.save(),
      jams: structuredClone(planner.detours.jams.list),
      job: { ...planner.job },
      scheduler: this.#scheduler.save(),
    }
  }

  load(state: RoutesState): void {
    const { requests } = this
    const planner = this.#planner
    this.followMap()
    if (!this.goals.load(state.areas)) planner.cache.clear()
    requests.people.load(state.people)
    requests.queue.load(state.queue)
    requests.distantQueue.load(state.distantQueue)
    requests.demand.tallies.set(state.demand)
    planner.stages.lenders.set(state.lenders)
    planner.stages.coarse.load(state.charts)
    requests.seconds = state.seconds
    planner.cache.now = state.updates
    planner.cache.load(state.fields)
    planner.detours.jams.list = state.jams.map((jam) => ({ ...jam }))
    planner.load(state.job)
    this.#scheduler.load(state.scheduler)
  }

  /** Throws if `load` must not be given a state. */
  check(state: RoutesState): void {
    checkRoutes(state, this.map.ground.length, this.requests, this.#planner)
  }

  /** Takes in any change to the map. Calls that change the router do this first, as does `save`. */
  followMap(): void {
    this.#bodyMap?.follow()
    if (this.#revision !== this.map.revision) this.#mapChanged()
  }

  #take(asked: RouteQuery): void {
    const query = this.#query
    const offset = this.#offset
    this.followMap()
    query.x = asked.x - offset
    query.y = asked.y - offset
    query.goalX = asked.goalX - offset
    query.goalY = asked.goalY - offset
    query.radius = asked.radius
    query.panic = asked.panic
  }

  #mapChanged(): void {
    const map = this.map
    this.goals.mapChanged()
    this.#planner.mapChanged(blocksChanged(map, this.#revision).map((block) => boxOfBlock(map, block)))
    this.#scheduler.mapChanged(map.changesSince(this.#revision), this.#openings !== map.openings)
    this.#revision = map.revision
    this.#openings = map.openings
  }
}
