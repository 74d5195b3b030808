import { SIGHT } from '../strips.ts'
import type { Workspace } from '../workspace.ts'
import { heed } from './avoidance.ts'
import type { Body } from './body.ts'
import { CONTACT } from './contact.ts'
import { integers } from './integers.ts'
import { FASTEST_SHOVE } from './intent.ts'
import { PERSONAL_SPACE } from './jostling.ts'
import { BATCH, type Lineup } from './lineup.ts'

const [TOUCHING, UNEASY, SHOVED] = [CONTACT, PERSONAL_SPACE, FASTEST_SHOVE]
const SIGHT_SQUARED = SIGHT * SIGHT
/** The square of the metres within which someone standing notices those who come. */
const STANDING_REACH_SQUARED = 1.1 * 1.1
/** The most people that one person looks back at, a power of 2. Only a pile beyond 8 per m² has more. */
const BAND_LENGTH = 64
/** Bits in a place in the ring of bodies. Two make an integer that no engine boxes. */
const RING_BITS = 15

/**
 * Introduces the people of a lineup to each other, from left to right. Each looks back along one band, which
 * lists the latest people of their strip and the two beside it. So each pair is met once, in one loop where a
 * grid would take several, and no table grows with the map's area.
 */
export class Neighbours {
  readonly #lineup: Lineup
  /** The metres that two people close in a step, for each m/s of their speed. */
  readonly #closing: number = 0.5
  /** For each strip, a ring of positions in the lineup, and how many have entered it. */
  readonly #bands: number[]
  readonly #entered: number[]
  /** Pairs of places in the ring of bodies: a walker, and someone in sight ahead of them. */
  readonly #sightings = integers(2 * BATCH * BAND_LENGTH + 1)

  constructor({ strips, stepSeconds }: Workspace, lineup: Lineup) {
    this.#lineup = lineup
    this.#closing = 2 * stepSeconds
    this.#bands = integers(strips.starts.length * BAND_LENGTH)
    this.#entered = integers(strips.starts.length)
  }

  /** Call it for each new lineup. */
  clear(): void {
    this.#entered.fill(0)
  }

  /** Has a batch of people meet everyone before them. Both sides note it in their bodies. */
  meet(from: number, to: number): void {
    heed(this.#lineup.bodies, this.#sightings, this.#lookBack(from, to))
  }

  /** Fills the bodies' lists of close people, and returns how much of `sightings` it has filled. */
  #lookBack(from: number, to: number): number {
    const { bodies, mask } = this.#lineup
    const bands = this.#bands
    const entered = this.#entered
    const sightings = this.#sightings
    let end = 0
    for (let i = from | 0; i < to; i++) {
      const selfAt = i & mask
      const self = bodies[selfAt]
      self.reachSquared = self.walks ? this.#contactReachSquared(self) : STANDING_REACH_SQUARED
      const { x, y, wantX, wantY, reachSquared, strip, firstInSight } = self
      const length = entered[strip]
      const oldest = Math.max(0, length - BAND_LENGTH)
      for (let at = length - 1; at >= oldest; at--) {
        const j = bands[slotOf(strip, at)]
        if (j < firstInSight) break
        const otherAt = j & mask
        const other = bodies[otherAt]
        const dx = other.x - x
        const dy = other.y - y
        const squared = dx * dx + dy * dy
        // Always write, and count only the hits: a branch here would be mispredicted half the time.
        const inSight = +(squared < SIGHT_SQUARED)
        sightings[end] = (selfAt << RING_BITS) | otherAt
        end = (end + (inSight & +(dx * wantX + dy * wantY > 0))) | 0
        sightings[end] = (otherAt << RING_BITS) | selfAt
        end = (end + (inSight & +(dx * other.wantX + dy * other.wantY < 0))) | 0
        if (squared < reachSquared) this.#noteClose(self, other)
        if (squared < other.reachSquared) this.#noteClose(other, self)
      }
      bands[slotOf(strip - 1, entered[strip - 1]++)] = i
      bands[slotOf(strip, entered[strip]++)] = i
      bands[slotOf(strip + 1, entered[strip + 1]++)] = i
    }
    return end
  }

  /** The square of the metres within which someone may touch another in this step. */
  #contactReachSquared({ topSpeed }: Body): number {
    const reach = TOUCHING + (topSpeed > SHOVED ? topSpeed : SHOVED) * this.#closing
    return reach > UNEASY ? reach * reach : UNEASY * UNEASY
  }

  #noteClose(self: Body, other: Body): void {
    if (!self.walks && !other.walks && !other.isPlayer) {
      const dx = other.x - self.x
      const dy = other.y - self.y
      if (dx * dx + dy * dy >= this.#contactReachSquared(self)) return
    }
    self.close[self.closeCount++] = other
  }
}

const slotOf = (band: number, entry: number) => Math.imul(band, BAND_LENGTH) | (entry & (BAND_LENGTH - 1))
