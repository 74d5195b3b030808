import type { MapView } from '../../map/cell-map.ts'
import type { CellBox } from '../../map/cells.ts'
import type { Goals } from '../goals/goals.ts'
import type { Raycast } from '../ground/raycast.ts'
import { lengthOf } from '../ground/terrain.ts'
import { Detours } from '../jams/detours.ts'
import { Tally } from '../requests/demand.ts'
import type { Requests } from '../requests/requests.ts'
import { Leg, NO_ROUTE } from '../requests/route-table.ts'
import { type Field, NO_ENTRY } from '../search/field.ts'
import { FieldCache } from '../search/field-cache.ts'
import { createJob, type Job, NOBODY, UNLIMITED } from '../search/job.ts'
import { Search } from '../search/search.ts'
import { Smoother } from '../search/smoother.ts'
import { Start } from '../search/start.ts'
import { hasStages, Stages } from '../stages/stages.ts'
import { RouteFailure, type RouterOptions, RouteStatus } from '../types.ts'

/** Work for a turn, apart from searching and tracing. */
const TURN_WORK = 10
/** A goal gets a field once this many searches for it have been made or are waiting. */
const SEARCHES_FOR_A_FIELD = 4
/** On a map with more portals than this, every long way is cut into stages. */
const LARGE_MAP = 100_000
/** Metres that someone may walk between two calls of `steer`. */
const LONGEST_STRIDE = 5
/** The `greed` of searches for distant people. */
const ROUGH = 2
/** The entries of a field made for `distance`: the least, the most, and what all area goals share between those. */
const DISTANCE_FIELD = { least: 4096, most: 16_384, shared: 1 << 19 }

/** Makes routes one at a time: from a cached field if it can, or else by a search that may span updates. */
export class Planner {
  readonly cache: FieldCache
  readonly stages: Stages
  readonly detours: Detours
  readonly totals = { searches: 0, fieldsBuilt: 0, routes: 0 }
  readonly job = createJob()
  readonly #map: MapView
  readonly #goals: Goals
  readonly #requests: Requests
  readonly #ray: Raycast
  readonly #search: Search
  readonly #smoother: Smoother
  readonly #start: Start

  constructor(
    map: MapView,
    goals: Goals,
    requests: Requests,
    ray: Raycast,
    options: Required<RouterOptions>,
  ) {
    this.#map = map
    this.#goals = goals
    this.#requests = requests
    this.#ray = ray
    this.cache = new FieldCache(map, goals, options.memory)
    this.stages = new Stages(map, goals, requests, ray)
    this.detours = new Detours(map, requests)
    const { jams } = this.detours
    this.#search = new Search(map, goals, jams)
    this.#smoother = new Smoother(map, goals, ray, jams, options.spread)
    this.#start = new Start(map, goals, jams)
  }

  /** Beyond this many entries from an area goal, the coarse search's estimate of a distance serves. */
  get distanceFieldSize(): number {
    return Math.min(
      Math.max((DISTANCE_FIELD.shared / this.#goals.areaCount) | 0, DISTANCE_FIELD.least),
      DISTANCE_FIELD.most,
    )
  }

  /** Gives a person a route, fails them, or begins their search. Returns the work done. */
  serve(id: number, inRush: boolean): number {
    const { job, stages } = this
    const { key, legs, distant } = this.#requests.people
    job.key = key[id]
    job.id = id
    job.x = legs[id * Leg.Size + Leg.X]
    job.y = legs[id * Leg.Size + Leg.Y]
    job.size = job.reach = UNLIMITED
    job.goal = job.beyond = job.restarts = 0
    job.isRough = distant[id] === 1
    if (!this.#placeStart()) return TURN_WORK
    this.#ray.work = stages.coarse.work = 0
    const isWary = this.#requests.isWary(id)
    // A stage may end in the very gap that is jammed.
    const mayStage = ((inRush || job.isRough) && !isWary) || this.#map.patches().edgeCount > LARGE_MAP
    if (mayStage && hasStages(this.#map) && stages.isFar(this.#start)) this.#takeStage(isWary)
    const work = TURN_WORK + this.#ray.work + stages.coarse.work
    if (job.key === 0) return work
    if (isWary) return work + this.#searchRoundJams()
    const field = this.cache.use(job.key)
    if (field && this.#start.consult(field)) return work + this.#deliver(field)
    this.totals.searches++
    return work + this.#beginSearch()
  }

  /** Begins a field of up to `size` entries, if there is room for more than the goal has. Returns the work. */
  beginField(key: number, size: number, reach: number): number {
    const { cache, job } = this
    const room = cache.makeRoom(key, Math.min(size, this.#map.patches().edgeCount + 1), this.#requests.demand)
    if (room <= cache.sizeOf(key) * (room < size ? 1.25 : 1) || !this.#goals.isOpen(key)) return TURN_WORK
    job.key = key
    job.id = NOBODY
    job.goal = 0
    job.size = room
    job.reach = reach
    job.restarts = 0
    return TURN_WORK + this.#beginSearch()
  }

  /** Works on the job, and returns the work done. */
  advance(budget: number): number {
    const { job } = this
    const search = this.#search
    search.work = 0
    // On a map that changes at every step, a long search would otherwise never end.
    const done = search.run(job.size, job.restarts > 2 ? UNLIMITED : budget)
    const { work, field } = search
    job.settled = field.size
    if (!done) return work
    if (job.id !== NOBODY) {
      const { key, goal } = job
      return work + this.#deliver(field) + (goal === 0 ? this.#weighField(key) : 0)
    }
    this.cache.store(job.key, field.copy())
    this.totals.fieldsBuilt++
    job.key = 0
    return work + field.size
  }

  /** Drops the search for someone who no longer needs it. */
  abandon(id: number): void {
    if (this.job.id === id) this.job.key = 0
  }

  mapChanged(blocks: readonly CellBox[]): void {
    const { job } = this
    this.cache.mapChanged(blocks)
    this.stages.mapChanged()
    // The way may no longer lead by the end of a stage.
    if (job.key !== 0 && job.goal !== 0 && this.#requests.isUnderWay(job.id)) this.#requests.enqueue(job.id)
    if (job.id === NOBODY || job.goal !== 0) job.key = 0
    if (job.key === 0 || !this.#placeStart()) return
    if (job.settled > 0) job.restarts++
    this.#beginSearch()
  }

  load(job: Job): void {
    Object.assign(this.job, job)
    if (job.key === 0 || (job.id !== NOBODY && !this.#placeStart())) return
    this.#beginSearch()
    this.#search.run(job.settled, UNLIMITED)
    this.job.settled = job.settled
  }

  /** Ends the job with a neighbour's stage, or else turns it to the end of a new one, if the way has any. */
  #takeStage(isWary: boolean): void {
    const { job, stages } = this
    const start = this.#start
    if (!isWary && stages.borrow(job.id, start)) {
      job.key = 0
      this.#markReady(job.id)
      return
    }
    const end = stages.choose(job.id, start)
    if (end === job.key) return
    job.goal = job.key
    job.key = start.key = end
    job.beyond = Math.min(stages.coarse.cost, UNLIMITED) | 0
  }

  /** Jams change from update to update, so this search runs to its end at once, and no field is made of it. */
  #searchRoundJams(): number {
    const { job } = this
    const search = this.#search
    const { jams } = this.detours
    const { id } = job
    jams.priceFor(this.#start.x, this.#start.y, this.#requests.seconds)
    job.isRough = false
    this.totals.searches++
    this.#beginSearch()
    search.run(UNLIMITED, UNLIMITED)
    const work = search.work + this.#deliver(search.field)
    jams.clearPrices()
    this.detours.review(id)
    return work
  }

  #markReady(id: number): void {
    this.#requests.people.status[id] = RouteStatus.Ready
    this.#requests.withdraw(id)
    this.totals.routes++
    this.detours.checkForPlugs(id)
  }

  #placeStart(): boolean {
    const failure = this.#start.place(this.job, this.job.key)
    if (failure !== RouteFailure.None) this.#fail(failure)
    return failure === RouteFailure.None
  }

  #beginSearch(): number {
    const { job } = this
    const search = this.#search
    search.work = 0
    search.greed = job.isRough ? ROUGH : 1
    search.begin(job.key, job.id === NOBODY ? undefined : this.#start, job.reach)
    job.settled = 0
    return search.work
  }

  #fail(failure: RouteFailure): void {
    const { job } = this
    if (this.#requests.people.key[job.id] === (job.goal || job.key))
      this.#requests.end(job.id, this.#mayBePastWall() ? RouteStatus.Pending : RouteStatus.Failed, failure)
    job.key = 0
  }

  /**
   * Whether a new wall lies where the job's person may have walked since they were last seen. They then stay
   * pending with their `failure`, which has steering ask again from where they really are.
   */
  #mayBePastWall(): boolean {
    const { id, x, y } = this.job
    const { ahead, legs } = this.#requests.people
    const dx = legs[id * Leg.Size + Leg.AimX] - x
    const dy = legs[id * Leg.Size + Leg.AimY] - y
    const share = Math.min(1, LONGEST_STRIDE / lengthOf(dx, dy))
    return ahead[id] !== NO_ROUTE && !this.#map.lineOfSight(x, y, x + dx * share, y + dy * share)
  }

  /** Someone who has changed goal meanwhile still gets this route, to walk until their next turn. */
  #deliver(field: Field): number {
    const { job } = this
    const map = this.#map
    const smoother = this.#smoother
    const start = this.#start
    const ray = this.#ray
    const { people } = this.#requests
    const { id, key } = job
    if (start.entry === NO_ENTRY) this.#fail(RouteFailure.Unreachable)
    job.key = 0
    if (start.entry === NO_ENTRY || !this.#requests.isUnderWay(id)) return 0
    const current = people.key[id] === (job.goal || key)
    const isToGoal = current && job.goal === 0
    const cell = (key >> 1) - 1
    smoother.endX = isToGoal ? people.goal[2 * id] / map.cellSize : (cell % map.width) + 0.5
    smoother.endY = isToGoal ? people.goal[2 * id + 1] / map.cellSize : Math.floor(cell / map.width) + 0.5
    // Multiples of the golden ratio fill the lanes evenly, whichever ids walk together.
    smoother.lane = (Math.imul(id, 0x9e3779b1) >>> 8) / 0x1000000
    ray.work = 0
    smoother.smooth(start, field)
    const wasInWall = start.x !== job.x / map.cellSize || start.y !== job.y / map.cellSize
    people.setRoute(id, smoother.path, wasInWall ? 0 : 1, map.cellSize)
    if (!current) return ray.work
    people.stageEnd[id] = smoother.jump >= 0 ? ~smoother.jump : isToGoal ? 0 : cell + 1
    people.beyond[id] = (smoother.jump >= 0 ? smoother.beyond : job.beyond) * map.cellSize
    this.#markReady(id)
    return ray.work
  }

  /**
   * Begins a field if searches for the goal, made or waiting, cost about as much as it would. A field thus
   * never costs more than twice the searches that it answers to, whatever people ask for.
   */
  #weighField(key: number): number {
    const { tallies } = this.#requests.demand
    const row = this.#requests.demand.rowOf(key)
    const { size } = this.#search.field
    const waiting = tallies[row + Tally.Waiting]
    tallies[row + Tally.Spent] = Math.min(tallies[row + Tally.Spent] + size, UNLIMITED)
    const searches = ++tallies[row + Tally.Searches]
    const credit = Math.min(tallies[row + Tally.Spent] + size * waiting, UNLIMITED >> 1)
    if (searches + waiting < SEARCHES_FOR_A_FIELD || credit <= this.cache.sizeOf(key)) return 0
    tallies[row + Tally.Spent] = tallies[row + Tally.Searches] = 0
    const reach =
      Math.min(1.4 * Math.max(this.#start.cost, tallies[row + Tally.Farthest]) + 24, UNLIMITED) | 0
    return this.beginField(key, 2 * credit, reach)
  }
}
