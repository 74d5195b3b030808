import type { MapView } from '../../map/cell-map.ts'
import { isPanicKey } from '../ground/goals.ts'
import { barredTerrain } from '../ground/terrain.ts'
import type { Tracer } from '../ground/tracer.ts'
import type { Requests } from '../requests/requests.ts'
import { noteOpening, noteSetback } from '../requests/setbacks.ts'
import { RouteStatus } from '../types.ts'
import { UNLIMITED } from './job.ts'
import type { Planner } from './planner.ts'

/** It is a rush when more people than this are waiting, or the queue has not been empty for so many updates. */
const RUSH = 1024
const RUSH_UPDATES = 10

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
  /** Updates since the queue was last empty. */
  readonly behind: number
  /** Keys that `distance` wants a chart and a field for. */
  readonly surveys: readonly number[]
}

/** Shares out an update's budget: blocked routes, then the queues, and with what is left, better routes. */
export class Scheduler {
  readonly surveys = new Set<number>()
  readonly #checking: Round = { next: 0, left: 0 }
  readonly #improving: Round = { next: 0, left: 0 }
  #behind = 0
  readonly #cellSize: number
  readonly #requests: Requests
  readonly #planner: Planner
  readonly #tracer: Tracer

  constructor(map: MapView, requests: Requests, planner: Planner, tracer: Tracer) {
    this.#cellSize = map.cellSize
    this.#requests = requests
    this.#planner = planner
    this.#tracer = tracer
  }

  mapChanged(opened: boolean): void {
    this.#checking.left = this.#requests.people.count
    if (opened) this.#improving.left = this.#requests.people.count
  }

  /** Returns the work done, which passes the budget by at most one route. */
  update(budget: number): number {
    const planner = this.#planner
    const requests = this.#requests
    const { queue, distantQueue } = requests
    const inRush = queue.length > RUSH || this.#behind >= RUSH_UPDATES
    let work = 0
    while (this.#checking.left > 0 && work < budget >> 2) work += this.#check(this.#take(this.#checking))
    // A survey begins only at every other update, so that neither it nor the queue can starve the other.
    let maySurvey = this.surveys.size > 0 && planner.cache.now % 2 === 1
    do {
      if (planner.job.key !== 0) {
        if (planner.job.id < 0) maySurvey = false
        work += planner.advance(Math.max(budget - work, 1))
      } else if (maySurvey) {
        maySurvey = false
        work += this.#survey()
      } else if (requests.waiting > 0) {
        // Distant people come second, but are sure of the last quarter.
        const isTheirTurn = queue.length === 0 || (distantQueue.length > 0 && work > budget - (budget >> 2))
        const id = requests.next(isTheirTurn ? distantQueue : queue)
        work += id < 0 ? 1 : planner.serve(id, inRush)
      } else if (this.#improving.left > 0) {
        const id = this.#take(this.#improving)
        const isWanted = noteOpening(requests, id) && requests.people.status[id] === RouteStatus.Ready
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
      behind: this.#behind,
      surveys: [...this.surveys],
    }
  }

  load(state: SchedulerState): void {
    Object.assign(this.#checking, state.checking)
    Object.assign(this.#improving, state.improving)
    this.#behind = state.behind
    this.surveys.clear()
    for (const key of state.surveys) this.surveys.add(key)
  }

  #take(round: Round): number {
    const id = round.next % this.#requests.people.count
    round.next = id + 1
    round.left--
    return id
  }

  #survey(): number {
    const [key] = this.surveys
    this.surveys.delete(key)
    const { overview } = this.#planner.stages
    overview.work = 0
    overview.chart(key)
    return overview.work + this.#planner.beginField(key, this.#planner.surveySize, UNLIMITED)
  }

  /** Queues a person if the rest of their route is blocked. Returns the work done. */
  #check(id: number): number {
    const tracer = this.#tracer
    const { people } = this.#requests
    const { status, key } = people
    if (status[id] !== RouteStatus.Ready) return 1
    tracer.work = 1
    tracer.barred = barredTerrain(isPanicKey(key[id]))
    if (people.hasLeg(id, this.#cellSize, this.#isBlocked)) noteSetback(this.#requests, id)
    return tracer.work
  }

  readonly #isBlocked = (x: number, y: number, toX: number, toY: number) =>
    !this.#tracer.line(x, y, toX - x, toY - y).isClear()
}
