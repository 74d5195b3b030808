import * as measures from '../measures.ts'
import { stripAt } from '../strips.ts'
import { heed } from './avoidance.ts'
import type { Body } from './body.ts'
import { integers } from './integers.ts'
import { binAt, type Lineup, RING_BITS, WIDEST_LOOK } from './lineup.ts'

const SIGHT = measures.SIGHT

const MOST_SIGHTINGS = 256

/**
 * Sight and touch are measured between shoulders, so they reach further from a large body's centre than
 * `Neighbours` looks. This adds what that has left out. Only large bodies cost anything.
 */
export class LargeNeighbours {
  readonly #lineup: Lineup
  readonly #sightings = integers(MOST_SIGHTINGS + 2)
  #count = 0

  constructor(lineup: Lineup) {
    this.#lineup = lineup
  }

  /** Has the large bodies at a range of positions look all round. Those up to `end` have bodies. */
  meet(from: number, to: number, end: number): void {
    const { bodies, mask } = this.#lineup
    for (let position = from | 0; position < to; position++)
      if (bodies[position & mask].girth > 0) this.#lookRound(position, end)
    this.#heed()
  }

  #lookRound(position: number, end: number): void {
    const lineup = this.#lineup
    const { bodies, mask } = lineup
    const self = bodies[position & mask]
    const range = SIGHT + 2 * self.girth
    const topStrip = stripAt(self.y - range)
    const bottomStrip = stripAt(self.y + range)
    const lastBin = binAt(self.x + range)
    for (let bin = binAt(Math.max(0, self.x - range)); bin <= lastBin; bin++) {
      const stop = Math.min(lineup.startOf(bin + 1), position + WIDEST_LOOK, end)
      const start = Math.max(lineup.startOf(bin), position - WIDEST_LOOK)
      for (let at = lineup.findStrip(topStrip, start, stop); at < stop; at++) {
        const other = bodies[at & mask]
        if (other.strip > bottomStrip) break
        // Each pair is met once, by the larger.
        if (other.girth < self.girth || (other.girth === self.girth && at < position))
          this.#introduce(position & mask, at & mask)
      }
    }
  }

  #introduce(selfAt: number, otherAt: number): void {
    const self = this.#lineup.bodies[selfAt]
    const other = this.#lineup.bodies[otherAt]
    const girth = self.girth + other.girth
    const dx = other.x - self.x
    const dy = other.y - self.y
    const squared = dx * dx + dy * dy
    if (girth <= 0 || squared >= (SIGHT + girth) * (SIGHT + girth)) return
    noteIfClose(self, other)
    noteIfClose(other, self)
    if (squared < SIGHT * SIGHT) return
    const sightings = this.#sightings
    if (dx * self.wantX + dy * self.wantY > 0) sightings[this.#count++] = (selfAt << RING_BITS) | otherAt
    if (dx * other.wantX + dy * other.wantY < 0) sightings[this.#count++] = (otherAt << RING_BITS) | selfAt
    if (this.#count >= MOST_SIGHTINGS) this.#heed()
  }

  #heed(): void {
    heed(this.#lineup.bodies, this.#sightings, this.#count)
    this.#count = 0
  }
}

function noteIfClose(self: Body, other: Body): void {
  const dx = other.x - self.x
  const dy = other.y - self.y
  const squared = dx * dx + dy * dy
  const usual = self.mindsOnlyTouchOf(other) ? self.touchSquared : self.reachSquared
  if (squared < usual && squared < SIGHT * SIGHT) return
  const notice = other.walks && other.heft > self.heft ? SIGHT : 0
  const reach = Math.max(Math.sqrt(usual), notice) + self.girth + other.girth
  if (squared < reach * reach) self.close[self.closeCount++] = other
}
