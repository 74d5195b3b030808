import type { CellMap } from '../map/index.ts'
import { cos } from '../math/index.ts'
import type { Walking } from '../walking/index.ts'

/** The sight cone: what `createSenses` takes, and a crowd as `sight`. */
export interface SensesOptions {
  /** Metres that one sees. Default 18. */
  readonly range?: number
  /** The full width of the sight cone, in degrees. Default 110. */
  readonly angle?: number
}

/** Metres within which someone is noticed even from behind. */
const AT_HAND = 1.5
/** A wall cuts the reach of a sound to this share. */
const MUFFLED = 0.5

/** Sight and hearing for the people of a walking system. It keeps no state, so there is nothing to save. */
export class Senses {
  /** Metres that one sees. */
  readonly range: number
  /** The full width of the sight cone, in degrees. */
  readonly angle: number
  readonly #map: CellMap
  readonly #walking: Walking
  readonly #leastCosine: number
  #found = new Int32Array(0)

  constructor(map: CellMap, walking: Walking, { range = 18, angle = 110 }: SensesOptions) {
    if (!(range >= 0 && range < Infinity)) throw new RangeError(`A sight range cannot be ${range} m`)
    if (!(angle >= 0 && angle <= 360)) throw new RangeError(`A sight angle cannot be ${angle} degrees`)
    this.range = range
    this.angle = angle
    this.#map = map
    this.#walking = walking
    this.#leastCosine = cosineOfHalf(angle)
  }

  /** Whether one person has another in their sight cone, with no wall between. People hide nobody. */
  sees(viewer: number, other: number): boolean {
    const { x, y, headingX, headingY } = this.#walking.walkers
    const dx = x[other] - x[viewer]
    const dy = this.#map.floors?.down(x[viewer], y[viewer], x[other], y[other]) ?? y[other] - y[viewer]
    const distance = Math.sqrt(dx * dx + dy * dy)
    const inCone = dx * headingX[viewer] + dy * headingY[viewer] >= distance * this.#leastCosine
    if (distance > this.range || !(inCone || distance <= AT_HAND)) return false
    return this.#map.lineOfSight(x[viewer], y[viewer], x[other], y[other])
  }

  /** The nearest person in sight who `matters`, or -1. */
  nearestSeen(viewer: number, matters: (other: number, viewer: number) => boolean): number {
    const walking = this.#walking
    const { x, y } = walking.walkers
    if (this.#found.length < walking.count) this.#found = new Int32Array(x.length)
    let nearest = -1
    let least = Infinity
    for (let i = walking.near(x[viewer], y[viewer], this.range, this.#found) - 1; i >= 0; i--) {
      const other = this.#found[i]
      if (other === viewer || !matters(other, viewer)) continue
      const dx = x[other] - x[viewer]
      const dy = y[other] - y[viewer]
      if (dx * dx + dy * dy >= least || !this.sees(viewer, other)) continue
      least = dx * dx + dy * dy
      nearest = other
    }
    return nearest
  }

  /** Whether someone hears a sound that carries `reach` metres in the open, and half as far through walls. */
  hears(listener: number, x: number, y: number, reach: number): boolean {
    const { walkers } = this.#walking
    const dx = walkers.x[listener] - x
    const dy =
      this.#map.floors?.down(x, y, walkers.x[listener], walkers.y[listener]) ?? walkers.y[listener] - y
    const distance = Math.sqrt(dx * dx + dy * dy)
    if (distance <= reach * MUFFLED) return true
    return distance <= reach && this.#map.lineOfSight(walkers.x[listener], walkers.y[listener], x, y)
  }
}

/** What the cosine to a cone's axis must reach. A full circle takes in everything, rounding or not. */
export const cosineOfHalf = (degrees: number): number =>
  degrees >= 360 ? -2 : cos((degrees * Math.PI) / 360)

/** Makes the senses of the people in a walking system. */
export const createSenses = (map: CellMap, walking: Walking, options: SensesOptions = {}): Senses =>
  new Senses(map, walking, options)
