import type { MapView } from '../../map/cell-map.ts'
import type { Point } from '../../map/index.ts'
import { type Goals, isPanicKey } from '../goals/goals.ts'
import { barredTerrain, walkingCost } from '../ground/terrain.ts'
import type { Tolls } from '../jams/gaps.ts'
import { RouteFailure } from '../types.ts'
import { AT_GOAL, type Field, NO_ENTRY, Probe } from './field.ts'

/** Metres that someone may be inside a wall, as after one is drawn over them, and still get a route. */
const DEEPEST_IN_WALL = 4
/** A portal's middle is at most this many cells from where the best way crosses it. */
const HALF_PORTAL = 6

/** Where a route begins, and the best way on from there that has been seen so far. */
export class Start {
  /** In cells, once `place` has succeeded. */
  x = 0.5
  y = 0.5
  patch = 0
  key = 0
  /** The first entry of the best way, and that way's cost. */
  entry = NO_ENTRY
  cost = Infinity
  readonly #map: MapView
  readonly #goals: Goals
  readonly #probe: Probe
  readonly #tolls: Tolls | undefined

  constructor(map: MapView, goals: Goals, tolls?: Tolls) {
    this.#probe = new Probe(tolls)
    this.#tolls = tolls
    this.#map = map
    this.#goals = goals
  }

  /** Puts it at a point in metres, or just outside any wall there, and tells whether the goal can be reached. */
  place(at: Point, key: number): RouteFailure {
    const map = this.#map
    this.x = at.x / map.cellSize
    this.y = at.y / map.cellSize
    if (!(this.x >= 0 && this.y >= 0 && this.x < map.width && this.y < map.height))
      return RouteFailure.BadStart
    if (map.obstacles.has(this.x | 0, this.y | 0) && !this.#leaveWall()) return RouteFailure.BadStart
    const cell = (this.y | 0) * map.width + (this.x | 0)
    this.patch = map.patches().patchOf[cell]
    this.key = key
    if (!this.#goals.isOpen(key)) return RouteFailure.BadGoal
    // Calm people on panic-only ground may leave it anywhere; a search settles the rare doubtful case.
    const panic = isPanicKey(key) || map.regionOfCell(cell, false) === 0
    return this.#goals.touches(key, map.regionOfCell(cell, panic), panic)
      ? RouteFailure.None
      : RouteFailure.Unreachable
  }

  /** Forgets all ways but the direct one, which exists if part of the goal is in the same patch. */
  reset(): void {
    const { x, y } = this
    const goals = this.#goals
    const probe = this.#probe
    probe.x = x
    probe.y = y
    probe.barred = barredTerrain(isPanicKey(this.key))
    const direct = goals.findNearest(this, this.key, this.patch)
    const terrain = this.#map.patches().terrain[this.patch]
    this.entry = direct ? AT_GOAL : NO_ENTRY
    this.cost = direct ? walkingCost(terrain, probe.barred, goals.x - x, goals.y - y) : Infinity
    if (direct && this.#tolls?.hasPrices) this.cost += this.#tolls.toll(x, y, goals.x, goals.y)
  }

  consider(field: Field, entry: number): void {
    this.#probe.through(this.#map.patches(), field, entry)
    if (this.#probe.cost >= this.cost) return
    this.cost = this.#probe.cost
    this.entry = entry
  }

  /** Picks the best way in a finished field. False if a better one may lie beyond the field's reach. */
  consult(field: Field): boolean {
    const { firstLink, nextLink } = this.#map.patches()
    this.reset()
    for (let link = firstLink[this.patch]; link >= 0; link = nextLink[link]) {
      const entry = field.find(link)
      if (entry !== NO_ENTRY) this.consider(field, entry)
    }
    return this.cost + HALF_PORTAL <= field.reach
  }

  #leaveWall(): boolean {
    const { cellSize } = this.#map
    const within = DEEPEST_IN_WALL + cellSize
    const open = this.#map.nearestOpen(this.x * cellSize, this.y * cellSize, { within, panic: true })
    if (!open) return false
    this.x = open.x / cellSize
    this.y = open.y / cellSize
    return true
  }
}
