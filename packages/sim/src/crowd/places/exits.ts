import type { Area, CellMap } from '../../map/index.ts'
import type { PatchRouter } from '../../routes/create-router.ts'
import type { Columns } from '../data/people.ts'

/** Those bound for an exit are counted in bands of distance, which widen with it. */
const BANDS = 64
const bandOf = (metres: number) => Math.min(BANDS - 1, (2 * Math.sqrt(metres)) | 0)
/** With this many people ahead for each metre of its width, an exit seems twice as far. */
const DAUNTING = 120
/** The exit that someone has chosen seems this share as far, so that they do not dither. */
const LOYALTY = 0.7
/** A threat within `THREAT_RANGE` metres makes the exits beyond it seem this many metres further. */
const PAST_THREAT = 80
const THREAT_RANGE = 25
/** People weigh this many exits, the nearest first, and then only those that may be a shorter walk. */
const ALTERNATIVES = 4

/** Chooses among a map's exits, by the way there and by how many people are ahead on it. */
export class Exits {
  readonly areas: readonly Area[]
  /** The router's goal for each exit. */
  readonly goals: readonly number[]
  /** How many people are bound for each exit, band by band. */
  readonly bound: Int32Array
  /** Metres as the crow flies to each exit that the person in hand has yet to weigh. */
  readonly #straight: Float64Array
  readonly #router: PatchRouter
  readonly #people: Columns

  constructor(map: CellMap, router: PatchRouter, people: Columns) {
    this.areas = map.features.exits
    this.goals = this.areas.map((area) => router.areaGoal([area]))
    this.bound = new Int32Array(this.areas.length * BANDS)
    this.#straight = new Float64Array(this.areas.length)
    this.#router = router
    this.#people = people
  }

  /** The exit that someone is bound for, or -1. */
  of(id: number): number {
    return Math.floor((this.#people.exitBand[id] - 1) / BANDS)
  }

  /** Whether any exit can be reached, if only in panic. */
  isAnyOpenTo(id: number): boolean {
    this.#router.trip.from(this.#people, id, true)
    for (let i = 0; i < this.goals.length; i++) if (this.#router.isTripPossible(this.goals[i])) return true
    return false
  }

  /** Binds someone for the exit that is best now, and returns it, or -1 if none can be reached. */
  choose(id: number, panic: boolean): number {
    const people = this.#people
    const x = people.x[id]
    const y = people.y[id]
    const former = this.of(id)
    this.release(id)
    const threatX = people.sourceX[id] - x
    const threatY = people.sourceY[id] - y
    const toThreat = Math.sqrt(threatX * threatX + threatY * threatY)
    const fearsThreat = people.fear[id] > 0 && toThreat < THREAT_RANGE
    let least = Infinity
    let shortest = Infinity
    let weighed = 0
    const trip = this.#router.trip.from(people, id, panic)
    this.#measureStraight(id)
    // The former choice comes first, since it usually rules out the rest without measuring the way.
    for (let exit = former < 0 ? this.#nearest() : former; exit >= 0; exit = this.#nearest()) {
      const straight = this.#straight[exit]
      this.#straight[exit] = Infinity
      if (straight >= (weighed < ALTERNATIVES ? least : Math.min(least, shortest))) break
      const area = this.areas[exit]
      const dx = Math.max(area.x, Math.min(x, area.x + area.width)) - x
      const dy = Math.max(area.y, Math.min(y, area.y + area.height)) - y
      this.#router.measureTrip(this.goals[exit])
      const metres = trip.distance
      if (metres === Infinity) continue
      shortest = Math.min(shortest, metres)
      weighed++
      const band = exit * BANDS + bandOf(metres)
      let ahead = this.bound[band] / 2
      for (let nearer = exit * BANDS; nearer < band; nearer++) ahead += this.bound[nearer]
      let cost = metres * (1 + ahead / (DAUNTING * Math.max(area.width, area.height, 1)))
      if (fearsThreat && toThreat < straight && dx * threatX + dy * threatY > 0.5 * straight * toThreat)
        cost += PAST_THREAT
      if (exit === former) cost *= LOYALTY
      if (cost >= least) continue
      least = cost
      people.exitBand[id] = band + 1
    }
    if (least < Infinity) this.bound[people.exitBand[id] - 1]++
    return this.of(id)
  }

  release(id: number): void {
    const { exitBand } = this.#people
    if (exitBand[id] !== 0) this.bound[exitBand[id] - 1]--
    exitBand[id] = 0
  }

  /** Whether someone stands in the exit that they are bound for. */
  isReached(id: number): boolean {
    const { x, y, width, height } = this.areas[this.of(id)]
    const dx = this.#people.x[id] - x
    const dy = this.#people.y[id] - y
    return dx >= 0 && dx <= width && dy >= 0 && dy <= height
  }

  #measureStraight(id: number): void {
    const x = this.#people.x[id]
    const y = this.#people.y[id]
    for (let exit = 0; exit < this.areas.length; exit++) {
      const area = this.areas[exit]
      const dx = Math.max(area.x - x, 0, x - area.x - area.width)
      const dy = Math.max(area.y - y, 0, y - area.y - area.height)
      this.#straight[exit] = Math.sqrt(dx * dx + dy * dy)
    }
  }

  /** The nearest exit that is yet to be weighed, or -1. */
  #nearest(): number {
    const straight = this.#straight
    let nearest = -1
    for (let exit = 0, least = Infinity; exit < straight.length; exit++) {
      if (!(straight[exit] < least)) continue
      least = straight[exit]
      nearest = exit
    }
    return nearest
  }
}
