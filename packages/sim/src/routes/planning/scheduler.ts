import type { MapView } from '../../map/cell-map.ts'
import { type CellBox, MAX_MAP_SIDE } from '../../map/cells.ts'
import { type Goals, isPanicKey } from '../goals/goals.ts'
import type { Raycast } from '../ground/raycast.ts'
import { barredTerrain, clamp, lengthOf } from '../ground/terrain.ts'
import { noteOpening, noteSetback, type Requests } from '../requests/requests.ts'
import { Leg } from '../requests/route-table.ts'
import { UNLIMITED } from '../search/job.ts'
import { RouteStatus } from '../types.ts'
import type { Planner } from './planner.ts'

/** It is a rush when more people than this are waiting, or the queue has not been empty for so many updates. */
const RUSH = 1024
const RUSH_UPDATES = 10
/** Half the budget is kept back for a queue of more than this many, or one that has lasted for so many updates. */
const BACKLOG = 256
const BACKLOG_UPDATES = 3

/** Holds every cell of every map. */
export const EVERYWHERE: CellBox = { left: 0, top: 0, right: MAX_MAP_SIDE, bottom: MAX_MAP_SIDE }

/** A round of everyone, which goes on from where it was when it is begun again, so nobody is left out. */
interface Round {
  next: number
  left: number
}

export interface SchedulerState {
  /** Looks for routes that a change has blocked. */
  readonly checking: Round
  /** Routes people afresh after something has opened. */
  readonly improving: Round
  /** Holds the changes that those two rounds are about. */
  readonly changed: CellBox
  /** Updates since the queue was last empty. */
  readonly behind: number
  /** Keys that `distance` wants a coarse field and a flow field for. */
  readonly surveys: readonly number[]
}

/** Shares out an update's budget: blocked routes, then the queues, and with what is left, better routes. */
export class Scheduler {
  /** The goals whose distance has been asked for, and has yet to be worked out. */
  readonly unmeasured = new Set<number>()
  readonly #checking: Round = { next: 0, left: 0 }
  readonly #improving: Round = { next: 0, left: 0 }
  #changed = EVERYWHERE
  #behind = 0
  readonly #map: MapView
  readonly #goals: Goals
  readonly #requests: Requests
  readonly #planner: Planner
  readonly #ray: Raycast

  constructor(map: MapView, goals: Goals, requests: Requests, planner: Planner, ray: Raycast) {
    this.#map = map
    this.#goals = goals
    this.#requests = requests
    this.#planner = planner
    this.#ray = ray
  }

  mapChanged(boxes: readonly CellBox[], opened: boolean): void {
    const isUnderWay = this.#checking.left + this.#improving.left > 0
    // A jump may lead anywhere.
    const all = this.#map.floors ? [EVERYWHERE] : isUnderWay ? [this.#changed, ...boxes] : boxes
    this.#changed = all.reduce(around, all[0] ?? EVERYWHERE)
    this.#checking.left = this.#requests.people.count
    if (opened) this.#improving.left = this.#requests.people.count
  }

  /** Returns the work done, which passes the budget by at most one route. */
  update(wholeBudget: number): number {
    const planner = this.#planner
    const requests = this.#requests
    const { queue, distantQueue } = requests
    const inRush = queue.length > RUSH || this.#behind >= RUSH_UPDATES
    const hasBacklog = requests.waiting > BACKLOG || this.#behind >= BACKLOG_UPDATES
    const budget = hasBacklog ? wholeBudget : (wholeBudget + 1) >> 1
    // Measuring a goal begins only at some updates, so that neither it nor the queue can starve the other.
    const measureEvery = this.#checking.left > 0 ? 16 : hasBacklog ? 2 : 4
    let mayMeasure = this.unmeasured.size > 0 && planner.cache.now % measureEvery === 1
    let work = 0
    while (this.#checking.left > 0 && work < budget >> 2) work += this.#check(this.#take(this.#checking))
    do {
      if (planner.job.key !== 0) {
        if (planner.job.id < 0) mayMeasure = false
        work += planner.advance(Math.max(budget - work, 1))
      } else if (mayMeasure) {
        mayMeasure = false
        work += this.#measureNext()
      } else if (requests.waiting > 0) {
        // Distant people come second, but are sure of the last quarter.
        const isTheirTurn = queue.length === 0 || (distantQueue.length > 0 && work > budget - (budget >> 2))
        const id = requests.next(isTheirTurn ? distantQueue : queue)
        work += id < 0 ? 1 : planner.serve(id, inRush)
      } else if (this.#improving.left > 0) {
        const id = this.#take(this.#improving)
        const isWanted = noteOpening(requests, id) && this.#couldGain(id)
        work += isWanted ? planner.serve(id, false) : 1
      } else break
    } while (work < budget)
    this.#behind = queue.length > 0 ? this.#behind + 1 : 0
    return work
  }

  save(): SchedulerState {
    return {
      checking: { ...this.#checking },
      improving: { ...this.#improving },
      changed: { ...this.#changed },
      behind: this.#behind,
      surveys: [...this.unmeasured],
    }
  }

  load(state: SchedulerState): void {
    Object.assign(this.#checking, state.checking)
    Object.assign(this.#improving, state.improving)
    this.#changed = { ...state.changed }
    this.#behind = state.behind
    this.unmeasured.clear()
    for (const key of state.surveys) this.unmeasured.add(key)
  }

  #take(round: Round): number {
    const id = round.next % this.#requests.people.count
    round.next = id + 1
    round.left--
    return id
  }

  #measureNext(): number {
    const [key] = this.unmeasured
    this.unmeasured.delete(key)
    const { coarse } = this.#planner.stages
    coarse.work = 0
    coarse.keepField(key)
    return coarse.work + this.#planner.beginField(key, this.#planner.distanceFieldSize, UNLIMITED)
  }

  /** Queues a person if the rest of their route is blocked. Returns the work done. */
  #check(id: number): number {
    const ray = this.#ray
    const { people } = this.#requests
    const { status, key } = people
    if (status[id] !== RouteStatus.Ready) return 1
    ray.work = 1
    ray.barred = barredTerrain(isPanicKey(key[id]))
    if (people.hasLeg(id, this.#map.cellSize, this.#isBlocked)) noteSetback(this.#requests, id)
    return ray.work
  }

  readonly #isBlocked = (x: number, y: number, toX: number, toY: number) => {
    const { left, top, right, bottom } = this.#changed
    const isBeside = Math.max(x, toX) < left || Math.min(x, toX) > right
    if (isBeside || Math.max(y, toY) < top || Math.min(y, toY) > bottom) return false
    return !this.#ray.line(x, y, toX - x, toY - y).isClear()
  }

  /** Whether a way through the changes could cost less than someone's route. */
  #couldGain(id: number): boolean {
    const { status, key, legs, beyond } = this.#requests.people
    if (status[id] !== RouteStatus.Ready) return false
    const { cellSize, dearest } = this.#map
    const { left, top, right, bottom } = this.#changed
    const row = id * Leg.Size
    const [x, y] = [legs[row + Leg.X] / cellSize, legs[row + Leg.Y] / cellSize]
    const toCorner = lengthOf(legs[row + Leg.AimX] / cellSize - x, legs[row + Leg.AimY] / cellSize - y)
    const route = toCorner + (legs[row + Leg.After] + beyond[id]) / cellSize
    const toChanges = lengthOf(clamp(x, left, right) - x, clamp(y, top, bottom) - y)
    return toChanges + this.#goals.distanceToBox(key[id], this.#changed) < route * dearest
  }
}

const around = (one: CellBox, other: CellBox): CellBox => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
})
