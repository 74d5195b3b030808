import * as v from 'valibot'
import { checkBodyRadius } from '../map/body-size.ts'
import type { MapView } from '../map/cell-map.ts'
import type { CellMask } from '../map/cell-mask.ts'
import type { Area, CellMap, Point } from '../map/index.ts'
import { between, check } from '../schemas.ts'
import { costsOfKinds, kindIn } from './ground/profile.ts'
import { Profiles } from './profiles.ts'
import { RouteQuery } from './requests/route-query.ts'
import { checkId } from './requests/route-table.ts'
import type { Router } from './router.ts'
import { migrate, type RouterState } from './router-state.ts'
import { checkSteering } from './steering.ts'
import type {
  Kinds,
  RouteFailure,
  RouterOptions,
  RouterStats,
  RouteStatus,
  SteeringColumns,
} from './types.ts'

/** An id that nobody has, and so stands for a person of the usual size. */
const NOBODY = 1 << 30

function optionsSchema() {
  const from = (least: number, usual: number) => v.optional(between(least, Number.MAX_SAFE_INTEGER), usual)
  return v.object({
    budget: from(1, 100_000),
    memory: from(0, 128 * 1024 * 1024),
    clearance: from(0.01, 0.3),
    spread: from(0, 4),
  })
}

/** Makes a router for a map. It follows the map's changes by itself. */
export function createRouter(map: CellMap, options: RouterOptions & { readonly kinds?: Kinds } = {}): Router {
  if (map.floors)
    throw new TypeError('Only a crowd takes people over floors and links: use createCrowdSystem')
  return new MigratingRouter(map, options, options.kinds)
}

/** Checks each call, and hands it to the router for the body's profile. Questions through `query` allocate nothing. */
export class PatchRouter implements Router {
  readonly query = new RouteQuery()
  /** The names of the kinds, and what each cell costs them. */
  readonly kinds: readonly string[]
  readonly costs: readonly Uint8Array[]
  readonly #map: CellMap
  readonly #options: Required<RouterOptions>
  readonly #profiles: Profiles

  constructor(map: CellMap, options: RouterOptions = {}, kinds: Kinds = {}) {
    this.#options = check(optionsSchema(), options, 'routes')
    this.#map = map
    this.kinds = Object.keys(kinds)
    this.costs = costsOfKinds(map, kinds)
    const budgetPerPerson = options.budget === undefined ? 1 : 0
    this.#profiles = new Profiles(map, { ...this.#options, budgetPerPerson, costs: this.costs })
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
    const { query } = this
    query.x = Math.fround(x)
    query.y = Math.fround(y)
    query.panic = panic
    query.goalX = goalX
    query.goalY = goalY
    query.radius = radius
    this.routeToPoint(id)
  }

  routeToPoint(id: number): void {
    const { query } = this
    if (!(query.radius >= 0)) throw new RangeError(`A goal's radius must be 0 or more, not ${query.radius}`)
    checkId(id)
    const router = this.#profiles.admit(id)
    router.requestPoint(id, query)
    const cell = this.#map.cellAt(query.goalX, query.goalY)
    const { asked, key } = router.requests.people
    asked[id] = cell < 0 ? key[id] >> 1 : cell + 1
  }

  areaGoal(areas: readonly Area[]): number {
    const goal = this.#profiles.usual.goals.name(areas)
    for (const { router } of this.#profiles.others) router.goals.name(areas)
    return goal
  }

  requestArea(id: number, x: number, y: number, goal: number, panic = false): void {
    const { query } = this
    query.x = Math.fround(x)
    query.y = Math.fround(y)
    query.panic = panic
    this.routeToArea(id, goal)
  }

  routeToArea(id: number, goal: number): void {
    this.#profiles.usual.goals.checkAreaGoal(goal)
    checkId(id)
    const router = this.#profiles.admit(id)
    router.requestArea(id, this.query, goal)
    router.requests.people.asked[id] = goal
  }

  cancel(id: number): void {
    this.#profiles.cancel(id)
  }

  /** Makes room for the ids below a limit, so that no step has to. */
  reserve(limit: number): void {
    this.#profiles.usual.requests.people.reserve(limit)
  }

  setRadius(id: number, radius: number): void {
    checkId(id)
    checkBodyRadius(id, radius)
    this.#profiles.setRadius(id, radius)
  }

  setKind(id: number, kind: string | null): void {
    checkId(id)
    if (kind !== null && !this.kinds.includes(kind))
      throw new RangeError(`There is no kind "${kind}". The kinds are: ${this.kinds.join(', ') || 'none'}`)
    this.#profiles.setKind(id, this.kinds.indexOf(kind as string) + 1)
  }

  kindOf(id: number): string | null {
    return this.kinds[this.kindIndex(id)] ?? null
  }

  /** An index into `kinds`, or -1. */
  kindIndex(id: number): number {
    return kindIn(this.#profiles.of(id)) - 1
  }

  /** The id of the jump that someone's route leads to, or -1. */
  jumpAhead(id: number): number {
    return Math.max(-1, ~this.#profiles.holding(id).requests.people.stageEnd[id])
  }

  /** The map in which what someone's kind is barred from is wall. */
  mapFor(id: number): MapView {
    this.followMap()
    return this.kindIndex(id) < 0 ? this.#map : this.#profiles.suiting(id).map
  }

  /** The cells that someone should not cut across without a route. */
  barriersFor(id: number): CellMask {
    const map = this.kindIndex(id) < 0 ? this.#map : this.#profiles.holding(id).map
    return map.hasOneWay ? map.hindrances : map.obstacles
  }

  setDistant(id: number, distant: boolean): void {
    const profiles = this.#profiles
    profiles.usual.setDistant(id, distant)
    if (profiles.holding(id) !== profiles.usual) profiles.holding(id).setDistant(id, distant)
  }

  reportJam(id: number, byStander = false): void {
    this.#profiles.holding(id).reportJam(id, byStander)
  }

  reportPlug(x: number, y: number, radius: number): void {
    if (!(Number.isFinite(x + y + radius) && radius >= 0))
      throw new RangeError(`A plug needs a finite position and a radius from 0, not ${x}, ${y} and ${radius}`)
    this.#profiles.usual.reportPlug(x, y, radius)
    for (const { router } of this.#profiles.others) router.reportPlug(x, y, radius)
  }

  status(id: number): RouteStatus {
    return this.#profiles.holding(id).status(id)
  }

  failure(id: number): RouteFailure {
    return this.#profiles.holding(id).failure(id)
  }

  goalOf(id: number): number {
    return this.#profiles.holding(id).goalOf(id)
  }

  distance(goal: number, x: number, y: number, panic = false): number {
    const { query } = this
    query.x = x
    query.y = y
    query.panic = panic
    this.measureToArea(goal, NOBODY)
    return query.distance
  }

  /** The point nearest to the query's goal that someone can get to, with the profile of their latest request. */
  nearestReachable(id: number): Point | undefined {
    return this.#profiles.holding(id).nearestReachable(this.query)
  }

  /** Whether a way leads someone to an area goal. Unlike measuring, this starts no search. */
  canReachArea(goal: number, id: number): boolean {
    this.#profiles.usual.goals.checkAreaGoal(goal)
    return this.#profiles.suiting(id).isPossible(this.query, goal)
  }

  /** Sets the query's `distance`. */
  measureToArea(goal: number, id: number): void {
    if (this.canReachArea(goal, id)) this.#profiles.suiting(id).measure(this.query)
    else this.query.distance = Infinity
  }

  update(seconds = 0.1): void {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new RangeError(`An update cannot last ${seconds} seconds`)
    this.#profiles.update(seconds)
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    checkSteering(ids, count, columns)
    this.#profiles.steer(ids, count, columns)
  }

  stats(): RouterStats {
    const total = { ...this.#profiles.usual.stats() }
    for (const { router } of this.#profiles.others)
      for (const [name, value] of Object.entries(router.stats())) total[name as keyof RouterStats] += value
    return total
  }

  save(): RouterState {
    return {
      version: 2,
      cells: this.#map.ground.length,
      options: { ...this.#options },
      ...this.#profiles.usual.save(),
      ...this.#profiles.save(),
    }
  }

  load(state: RouterState): void {
    this.checkState(state)
    this.#profiles.load(state)
  }

  /** Throws if `load` would refuse a state. */
  checkState(state: RouterState): void {
    if (state.version !== 2) throw new Error(`Cannot load a router state of version ${state.version}`)
    if (state.cells !== this.#map.ground.length)
      throw new Error('The router state was saved on a different map')
    for (const name of Object.keys(this.#options) as (keyof RouterOptions)[]) {
      if (state.options?.[name] === this.#options[name]) continue
      throw new Error(
        `The router state was saved with a ${name} of ${state.options?.[name]}, not ${this.#options[name]}`,
      )
    }
    this.#profiles.check(state)
  }

  /** Takes in any change to the map. Calls that change the router do this first, as does `save`. */
  followMap(): void {
    const { usual, others } = this.#profiles
    usual.followMap()
    for (let i = 0; i < others.length; i++) others[i].router.followMap()
  }
}

/** A crowd migrates its whole snapshot, so only a router on its own has to ship this. */
class MigratingRouter extends PatchRouter {
  override load(state: RouterState): void {
    super.load(migrate(state))
  }
}
