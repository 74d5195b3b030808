import type { MapView } from '../../map/cell-map.ts'
import { hash32 } from '../../math/index.ts'
import { type Goals, goalKey, isPanicKey } from '../goals/goals.ts'
import type { Raycast } from '../ground/raycast.ts'
import { barredTerrain, lengthOf } from '../ground/terrain.ts'
import type { Requests } from '../requests/requests.ts'
import { Leg, NO_ROUTE } from '../requests/route-table.ts'
import { NOBODY } from '../search/job.ts'
import type { Start } from '../search/start.ts'
import { RouteStatus } from '../types.ts'
import { CoarseSearch } from './coarse-search.ts'

/** Districts know nothing of one-way ground or of jumps, so the end of a stage could be a trap. */
export const hasStages = (map: MapView) => !map.hasOneWay && !map.floors
/** The least length of a stage, in cells. */
export const stageLength = (map: MapView) => Math.ceil(Math.max(64, 48 / map.cellSize)) | 0
/**
 * The next stage is asked for when this share of that length is left. A gate is chosen by an estimate and may
 * lie well off the shortest way, so the last part of a stage is best not walked.
 */
export const HANDOVER = 0.5
/** A point goal gets a coarse field when this many people wait for it. */
const WORTH_A_COARSE_FIELD = 16
/** Neighbours are those in the same square of 2⁴ cells a side. */
const NEIGHBOURHOOD_BITS = 4
const MOST_LENDERS = 1 << 17

/** Cuts long ways into stages, which are cheap to search for, and shares them among neighbours. */
export class Stages {
  readonly coarse: CoarseSearch
  /** By a hash of neighbourhood and goal, who was last given a stage there. */
  readonly lenders: Int32Array
  readonly #map: MapView
  readonly #goals: Goals
  readonly #requests: Requests
  readonly #ray: Raycast
  readonly #length: number
  readonly #lastEnd = { x: 0.5, y: 0.5 }

  constructor(map: MapView, goals: Goals, requests: Requests, ray: Raycast) {
    this.#map = map
    this.#goals = goals
    this.#requests = requests
    this.#ray = ray
    this.#length = stageLength(map)
    this.coarse = new CoarseSearch(map, goals)
    this.lenders = new Int32Array(Math.min(MOST_LENDERS, 1 + (map.ground.length >> 6))).fill(NOBODY)
  }

  /** Whether the goal is so far off, as the crow flies, that the way may have stages. */
  isFar(start: Start): boolean {
    return this.#goals.measureStraight(start, start.key).distance > 1.5 * this.#length
  }

  /** Gives someone the stage of a neighbour with the same goal, if they can see its next corner. */
  borrow(id: number, start: Start): boolean {
    const ray = this.#ray
    const { people } = this.#requests
    const { cellSize } = this.#map
    const lender = this.lenders[this.#slotOf(start)]
    if (lender === NOBODY) return false
    if (people.key[lender] !== start.key || people.status[lender] !== RouteStatus.Ready) return false
    if (people.ahead[lender] === NO_ROUTE || people.stageEnd[lender] === 0) return false
    // Whoever has a stage already needs one that goes further.
    if (people.stageEnd[id] !== 0 && people.beyond[lender] >= people.beyond[id]) return false
    const row = lender * Leg.Size
    const apart = lengthOf(
      people.legs[row + Leg.X] / cellSize - start.x,
      people.legs[row + Leg.Y] / cellSize - start.y,
    )
    if (apart > 2 << NEIGHBOURHOOD_BITS) return false
    ray.barred = barredTerrain(isPanicKey(start.key))
    ray.x = start.x
    ray.y = start.y
    ray.dx = people.legs[row + Leg.AimX] / cellSize - start.x
    ray.dy = people.legs[row + Leg.AimY] / cellSize - start.y
    if (!ray.isClear()) return false
    people.copyRoute(lender, id)
    return true
  }

  /** The key of the cell where someone's next stage ends, or of their goal. `coarse.cost` is what follows. */
  choose(id: number, start: Start): number {
    const { coarse } = this
    const map = this.#map
    const { key } = start
    if (this.#goals.isArea(key) || this.#requests.demand.waitingFor(key) >= WORTH_A_COARSE_FIELD)
      coarse.keepField(key)
    // Going on from the last stage's end makes each stage end nearer the goal, however poor the estimates.
    const last = this.#requests.people.stageEnd[id] - 1
    const lastEnd = this.#lastEnd
    lastEnd.x = (last % map.width) + 0.5
    lastEnd.y = Math.floor(last / map.width) + 0.5
    const goesOn =
      last >= 0 && lengthOf(lastEnd.x - start.x, lastEnd.y - start.y) < 2 * HANDOVER * this.#length
    const cell = coarse.findWay(goesOn ? lastEnd : start, key) ? coarse.findStage(key, this.#length) : -1
    if (cell < 0) return key
    // A wall may have come between someone and the end of their last stage.
    const panic = isPanicKey(key)
    const here = (start.y | 0) * map.width + (start.x | 0)
    if (map.regionOfCell(cell, panic) !== map.regionOfCell(here, panic)) return key
    this.lenders[this.#slotOf(start)] = id
    return goalKey(cell + 1, panic)
  }

  /** Stages from before a change may be blocked, so none is lent. */
  mapChanged(): void {
    this.coarse.mapChanged()
    this.lenders.fill(NOBODY)
  }

  #slotOf({ key, x, y }: Start): number {
    const neighbourhood = ((y >> NEIGHBOURHOOD_BITS) << 16) | (x >> NEIGHBOURHOOD_BITS)
    return (hash32(neighbourhood, key) & 0x3fffffff) % this.lenders.length
  }
}
