import type { Area, CellMap } from '../map/index.ts'
import { checkSteering } from './check-steering.ts'
import { Goals, goalKey } from './ground/goals.ts'
import { Tracer } from './ground/tracer.ts'
import { Intake } from './planning/intake.ts'
import { UNLIMITED } from './planning/job.ts'
import { Planner } from './planning/planner.ts'
import { Scheduler } from './planning/scheduler.ts'
import { Surveyor } from './planning/surveyor.ts'
import { Requests } from './requests/requests.ts'
import { Trip } from './requests/trip.ts'
import type { Router } from './router.ts'
import { findDamage, type RouterState } from './router-state.ts'
import { Steering } from './steering.ts'
import {
  RouteFailure,
  type RouterOptions,
  type RouterStats,
  RouteStatus,
  type SteeringColumns,
} from './types.ts'

const DEFAULTS = { budget: 100_000, memory: 128 * 1024 * 1024, clearance: 0.3, spread: 4 }
const LEAST = { budget: 1, memory: 0, clearance: 0.01, spread: 0 }
const OPTION_NAMES = Object.keys(DEFAULTS) as (keyof RouterOptions)[]
/** Each person adds 1 to the default budget, up to this many, so that waits stay short in a large crowd. */
const MOST_PEOPLE_COUNTED = 1_000_000

/** Makes a router for a map. It follows the map's changes by itself. */
export const createRouter = (map: CellMap, options: RouterOptions = {}): Router =>
  new PatchRouter(map, options)

/** Beyond `Router`, it takes questions through `trip`, which allocates nothing. */
export class PatchRouter implements Router {
  readonly trip = new Trip()
  private readonly map: CellMap
  private readonly options = { ...DEFAULTS }
  private readonly budgetPerPerson: number
  private readonly goals: Goals
  private readonly requests = new Requests()
  private readonly planner: Planner
  private readonly intake: Intake
  private readonly scheduler: Scheduler
  private readonly steering: Steering
  private readonly surveyor: Surveyor
  private revision: number
  private openings: number
  private work = 0

  constructor(map: CellMap, options: RouterOptions = {}) {
    for (const name of OPTION_NAMES) {
      const value = options[name] ?? DEFAULTS[name]
      if (!(Number.isFinite(value) && value >= LEAST[name])) {
        throw new RangeError(`The router's ${name} must be a finite number from ${LEAST[name]}, not ${value}`)
      }
      this.options[name] = value
    }
    const tracer = new Tracer(map, this.options.clearance)
    this.map = map
    this.budgetPerPerson = options.budget === undefined ? 1 : 0
    this.goals = new Goals(map)
    this.planner = new Planner(map, this.goals, this.requests, tracer, this.options)
    this.intake = new Intake(map, this.goals, this.requests, this.planner, tracer, this.trip)
    this.scheduler = new Scheduler(map, this.requests, this.planner, tracer)
    this.steering = new Steering(map, this.goals, this.requests, tracer)
    this.surveyor = new Surveyor(map, this.goals, this.planner, this.scheduler)
    this.revision = map.revision
    this.openings = map.openings
  }

  request(
    id: number,
    x: number,
    y: number,
    goalX: number,
    goalY: number,
    radius: number,
    panic = false,
  ): void {
    const { trip } = this
    trip.x = Math.fround(x)
    trip.y = Math.fround(y)
    trip.panic = panic
    trip.goalX = goalX
    trip.goalY = goalY
    trip.radius = radius
    this.requestTrip(id)
  }

  requestTrip(id: number): void {
    this.followMap()
    this.intake.toPoint(id)
  }

  areaGoal(areas: readonly Area[]): number {
    return this.goals.name(areas)
  }

  requestArea(id: number, x: number, y: number, goal: number, panic = false): void {
    const { trip } = this
    trip.x = Math.fround(x)
    trip.y = Math.fround(y)
    trip.panic = panic
    this.requestTripToArea(id, goal)
  }

  requestTripToArea(id: number, goal: number): void {
    this.goals.checkAreaGoal(goal)
    this.followMap()
    this.intake.toArea(id, goalKey(goal, this.trip.panic))
  }

  cancel(id: number): void {
    if (this.status(id) === RouteStatus.None) return
    this.followMap()
    this.planner.abandon(id)
    this.requests.end(id, RouteStatus.None)
    this.requests.people.key[id] = 0
  }

  /** Makes room for the ids below a limit, so that no step has to. */
  reserve(limit: number): void {
    this.requests.people.reserve(limit)
  }

  setDistant(id: number, distant: boolean): void {
    this.followMap()
    this.requests.setDistant(id, distant)
  }

  status(id: number): RouteStatus {
    return (this.requests.people.status[id] ?? RouteStatus.None) as RouteStatus
  }

  failure(id: number): RouteFailure {
    return (this.requests.people.failure[id] ?? RouteFailure.None) as RouteFailure
  }

  goalOf(id: number): number {
    return this.requests.people.key[id] >> 1
  }

  distance(goal: number, x: number, y: number, panic = false): number {
    const { trip } = this
    trip.x = x
    trip.y = y
    trip.panic = panic
    this.measureTrip(goal)
    return trip.distance
  }

  /** Whether a way leads to an area goal. Unlike measuring, this has nothing surveyed. */
  isTripPossible(goal: number): boolean {
    this.goals.checkAreaGoal(goal)
    this.followMap()
    return this.surveyor.isPossible(this.trip, goalKey(goal, this.trip.panic))
  }

  /** Sets the trip's `distance`. */
  measureTrip(goal: number): void {
    if (this.isTripPossible(goal)) this.surveyor.measure(this.trip)
    else this.trip.distance = Infinity
  }

  update(): void {
    this.followMap()
    this.planner.cache.now++
    const people = Math.min(this.requests.people.count, MOST_PEOPLE_COUNTED)
    const budget = this.options.budget + this.budgetPerPerson * people
    this.work = this.scheduler.update(Math.min(budget, UNLIMITED) | 0)
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    checkSteering(ids, count, columns)
    this.steering.steer(ids, count, columns)
  }

  stats(): RouterStats {
    const { cache, job, totals } = this.planner
    const waiting = this.requests.waiting + (job.key !== 0 && job.id >= 0 ? 1 : 0)
    return { waiting, work: this.work, fields: cache.count, fieldBytes: cache.bytes, ...totals }
  }

  save(): RouterState {
    this.followMap()
    const { planner, requests } = this
    return {
      version: 1,
      cells: this.map.ground.length,
      options: { ...this.options },
      updates: planner.cache.now,
      areas: this.goals.save(),
      people: requests.people.save(),
      queue: requests.queue.save(),
      distantQueue: requests.distantQueue.save(),
      lenders: planner.stages.lenders.slice(),
      charts: planner.stages.overview.save(),
      demand: requests.demand.wants.slice(),
      fields: planner.cache.save(),
      job: { ...planner.job },
      scheduler: this.scheduler.save(),
    }
  }

  load(state: RouterState): void {
    this.checkState(state)
    const { planner, requests } = this
    this.followMap()
    if (!this.goals.load(state.areas)) planner.cache.clear()
    requests.people.load(state.people)
    requests.queue.load(state.queue)
    requests.distantQueue.load(state.distantQueue)
    requests.demand.wants.set(state.demand)
    planner.stages.lenders.set(state.lenders)
    planner.stages.overview.load(state.charts)
    planner.cache.now = state.updates
    planner.cache.load(state.fields)
    planner.load(state.job)
    this.scheduler.load(state.scheduler)
  }

  /** Throws if `load` would refuse a state. */
  checkState(state: RouterState): void {
    if (state.version !== 1) throw new Error(`Cannot load a router state of version ${state.version}`)
    if (state.cells !== this.map.ground.length)
      throw new Error('The router state was saved on a different map')
    for (const name of OPTION_NAMES) {
      if (state.options?.[name] === this.options[name]) continue
      throw new Error(
        `The router state was saved with a ${name} of ${state.options?.[name]}, not ${this.options[name]}`,
      )
    }
    const damaged = findDamage(state, this.requests, this.planner)
    if (damaged) throw new Error(`The router state has a damaged part, "${damaged}"`)
  }

  /** Takes in any change to the map. Calls that change the router do this first, as does `save`. */
  followMap(): void {
    if (this.revision !== this.map.revision) this.mapChanged()
  }

  private mapChanged(): void {
    const { map } = this
    this.goals.mapChanged()
    this.planner.mapChanged()
    this.scheduler.mapChanged(this.openings !== map.openings)
    this.revision = map.revision
    this.openings = map.openings
  }
}
