import * as measures from '../measures.ts'
import type { Workspace } from '../workspace.ts'
import { weighSightings } from './avoidance.ts'
import type { Body } from './body.ts'
import { integers } from './integers.ts'
import { BATCH, RING_BITS, type Sweep } from './sweep.ts'

const SIGHT = measures.SIGHT

const SIGHT_SQUARED = SIGHT * SIGHT
/** The most people that one person looks back at, a power of 2. Only a pile beyond 8 per m² has more. */
const BAND_LENGTH = 64
/** A sighting is the viewer's index in the ring of bodies times this, plus that of the one seen. */
const VIEWER = 1 << RING_BITS

/**
 * Introduces the people of a sweep to each other, from left to right. Each looks back along one band, which
 * lists the latest people of their strip and the two beside it. So each pair is met once, in one loop where a
 * grid would take several, and no table grows with the map's area.
 */
export class Neighbours {
  readonly #sweep: Sweep
  /** For each strip, a ring of positions in the sweep, and how many have entered it. */
  readonly #bands: number[]
  readonly #entered: number[]
  /** Each is of a walker, and someone in sight ahead of them. */
  #sightings = integers(0)

  constructor({ strips }: Workspace, sweep: Sweep) {
    this.#sweep = sweep
    this.#bands = integers(strips.starts.length * BAND_LENGTH)
    this.#entered = integers(strips.starts.length)
  }

  /** Call it for each new sweep. */
  clear(): void {
    const { count } = this.#sweep
    const most = 2 * Math.min(count, BATCH) * Math.min(count, BAND_LENGTH)
    if (this.#sightings.length <= most) this.#sightings = integers(most + 1)
    this.#entered.fill(0)
  }

  /** Has a batch of people meet everyone before them. Both sides note it in their bodies. */
  meet(from: number, to: number): void {
    weighSightings(this.#sweep.bodies, this.#sightings, this.#lookBack(from, to))
  }

  /** Fills the bodies' lists of close people, and returns how much of `sightings` it has filled. */
  #lookBack(from: number, to: number): number {
    const { bodies, mask } = this.#sweep
    const bands = this.#bands
    const entered = this.#entered
    const sightings = this.#sightings
    let end = 0
    for (let i = from | 0; i < to; i++) {
      const selfAt = i & mask
      const self = bodies[selfAt]
      const { x, y, wantX, wantY, reachSquared, strip, firstInSight } = self
      const length = entered[strip]
      const oldest = Math.max(0, length - BAND_LENGTH)
      for (let at = length - 1; at >= oldest; at--) {
        const j = bands[entryOf(strip, at)]
        if (j < firstInSight) break
        const otherAt = j & mask
        const other = bodies[otherAt]
        const dx = other.x - x
        const dy = other.y - y
        const squared = dx * dx + dy * dy
        // Always write, and count only the hits: a branch here would be mispredicted half the time.
        const inSight = +(squared < SIGHT_SQUARED)
        sightings[end] = Math.imul(selfAt, VIEWER) | otherAt
        end = (end + (inSight & +(dx * wantX + dy * wantY > 0))) | 0
        sightings[end] = Math.imul(otherAt, VIEWER) | selfAt
        end = (end + (inSight & +(dx * other.wantX + dy * other.wantY < 0))) | 0
        if (squared < reachSquared) noteClose(self, other)
        if (squared < other.reachSquared) noteClose(other, self)
      }
      bands[entryOf(strip - 1, entered[strip - 1]++)] = i
      bands[entryOf(strip, entered[strip]++)] = i
      bands[entryOf(strip + 1, entered[strip + 1]++)] = i
    }
    return end
  }
}

function noteClose(self: Body, other: Body): void {
  if (self.mindsOnlyTouchOf(other)) {
    const dx = other.x - self.x
    const dy = other.y - self.y
    if (dx * dx + dy * dy >= self.touchSquared) return
  }
  self.close[self.closeCount++] = other
}

const entryOf = (band: number, nth: number) => Math.imul(band, BAND_LENGTH) | (nth & (BAND_LENGTH - 1))
