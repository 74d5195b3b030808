import { checkBodyRadius } from '../map/body-size.ts'
import type { Area, CellMap, Point } from '../map/index.ts'
import { checkSteering } from './check-steering.ts'
import { checkId } from './requests/travellers.ts'
import { Trip } from './requests/trip.ts'
import type { Router } from './router.ts'
import { migrate, type RouterState } from './router-state.ts'
import { Sizes } from './sizes.ts'
import type { RouteFailure, RouterOptions, RouterStats, RouteStatus, SteeringColumns } from './types.ts'

const DEFAULTS = { budget: 100_000, memory: 128 * 1024 * 1024, clearance: 0.3, spread: 4 }
const LEAST = { budget: 1, memory: 0, clearance: 0.01, spread: 0 }
const OPTION_NAMES = Object.keys(DEFAULTS) as (keyof RouterOptions)[]

/** Makes a router for a map. It follows the map's changes by itself. */
export const createRouter = (map: CellMap, options: RouterOptions = {}): Router =>
  new PatchRouter(map, options)

/** Checks each call, and hands it to the router for the body's size. Questions through `trip` allocate nothing. */
export class PatchRouter implements Router {
  readonly trip = new Trip()
  private readonly map: CellMap
  private readonly options = { ...DEFAULTS }
  private readonly sizes: Sizes

  constructor(map: CellMap, options: RouterOptions = {}) {
    for (const name of OPTION_NAMES) {
      const value = options[name] ?? DEFAULTS[name]
      if (!(Number.isFinite(value) && value >= LEAST[name])) {
        throw new RangeError(`The router's ${name} must be a finite number from ${LEAST[name]}, not ${value}`)
      }
      this.options[name] = value
    }
    this.map = map
    this.sizes = new Sizes(map, { ...this.options, budgetPerPerson: options.budget === undefined ? 1 : 0 })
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
    const { trip } = this
    if (!(trip.radius >= 0)) throw new RangeError(`A goal's radius must be 0 or more, not ${trip.radius}`)
    checkId(id)
    const router = this.sizes.admit(id)
    router.requestPoint(id, trip)
    const cell = this.map.cellAt(trip.goalX, trip.goalY)
    const { asked, key } = router.requests.people
    asked[id] = cell < 0 ? key[id] >> 1 : cell + 1
  }

  areaGoal(areas: readonly Area[]): number {
    const goal = this.sizes.usual.goals.name(areas)
    for (const { router } of this.sizes.larger) router.goals.name(areas)
    return goal
  }

  requestArea(id: number, x: number, y: number, goal: number, panic = false): void {
    const { trip } = this
    trip.x = Math.fround(x)
    trip.y = Math.fround(y)
    trip.panic = panic
    this.requestTripToArea(id, goal)
  }

  requestTripToArea(id: number, goal: number): void {
    this.sizes.usual.goals.checkAreaGoal(goal)
    checkId(id)
    const router = this.sizes.admit(id)
    router.requestArea(id, this.trip, goal)
    router.requests.people.asked[id] = goal
  }

  cancel(id: number): void {
    this.sizes.cancel(id)
  }

  /** Makes room for the ids below a limit, so that no step has to. */
  reserve(limit: number): void {
    this.sizes.usual.requests.people.reserve(limit)
  }

  setRadius(id: number, radius: number): void {
    checkId(id)
    checkBodyRadius(id, radius)
    this.sizes.setRadius(id, radius)
  }

  setDistant(id: number, distant: boolean): void {
    const { sizes } = this
    sizes.usual.setDistant(id, distant)
    if (sizes.holding(id) !== sizes.usual) sizes.holding(id).setDistant(id, distant)
  }

  reportJam(id: number, byStander = false): void {
    this.sizes.holding(id).reportJam(id, byStander)
  }

  reportPlug(x: number, y: number, radius: number): void {
    if (!(Number.isFinite(x + y + radius) && radius >= 0))
      throw new RangeError(`A plug needs a finite position and a radius from 0, not ${x}, ${y} and ${radius}`)
    this.sizes.usual.reportPlug(x, y, radius)
    for (const { router } of this.sizes.larger) router.reportPlug(x, y, radius)
  }

  status(id: number): RouteStatus {
    return this.sizes.holding(id).status(id)
  }

  failure(id: number): RouteFailure {
    return this.sizes.holding(id).failure(id)
  }

  goalOf(id: number): number {
    return this.sizes.holding(id).goalOf(id)
  }

  distance(goal: number, x: number, y: number, panic = false): number {
    const { trip } = this
    trip.x = x
    trip.y = y
    trip.panic = panic
    this.measureTrip(goal)
    return trip.distance
  }

  /** The point nearest to the trip's goal that someone can get to, at the size of their latest request. */
  nearestReachable(id: number): Point | undefined {
    return this.sizes.holding(id).nearestReachable(this.trip)
  }

  /** Whether a way leads to an area goal. Unlike measuring, this has nothing surveyed. */
  isTripPossible(goal: number): boolean {
    this.sizes.usual.goals.checkAreaGoal(goal)
    return this.sizes.usual.isPossible(this.trip, goal)
  }

  /** Sets the trip's `distance`. */
  measureTrip(goal: number): void {
    if (this.isTripPossible(goal)) this.sizes.usual.measure(this.trip)
    else this.trip.distance = Infinity
  }

  update(seconds = 0.1): void {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new RangeError(`An update cannot last ${seconds} seconds`)
    this.sizes.update(seconds)
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    checkSteering(ids, count, columns)
    this.sizes.steer(ids, count, columns)
  }

  stats(): RouterStats {
    const total = { ...this.sizes.usual.stats() }
    for (const { router } of this.sizes.larger)
      for (const [name, value] of Object.entries(router.stats())) total[name as keyof RouterStats] += value
    return total
  }

  save(): RouterState {
    const { map, options, sizes } = this
    return {
      version: 2,
      cells: map.ground.length,
      options: { ...options },
      ...sizes.usual.save(),
      ...sizes.save(),
    }
  }

  load(state: RouterState): void {
    this.checkState(state)
    this.sizes.load(migrate(state))
  }

  /** Throws if `load` would refuse a state. */
  checkState(stored: RouterState): void {
    const state = migrate(stored)
    if (state.version !== 2) throw new Error(`Cannot load a router state of version ${state.version}`)
    if (state.cells !== this.map.ground.length)
      throw new Error('The router state was saved on a different map')
    for (const name of OPTION_NAMES) {
      if (state.options?.[name] === this.options[name]) continue
      throw new Error(
        `The router state was saved with a ${name} of ${state.options?.[name]}, not ${this.options[name]}`,
      )
    }
    const damaged = this.sizes.findDamage(state)
    if (damaged) throw new Error(`The router state has a damaged part, "${damaged}"`)
  }

  /** Takes in any change to the map. Calls that change the router do this first, as does `save`. */
  followMap(): void {
    const { usual, larger } = this.sizes
    usual.followMap()
    for (let i = 0; i < larger.length; i++) larger[i].router.followMap()
  }
}
