import * as measures from '../measures.ts'
import { stripAt } from '../strips.ts'
import type { Workspace } from '../workspace.ts'
import { weighSightings } from './avoidance.ts'
import type { Body } from './body.ts'
import { integers } from './integers.ts'
import { RING_BITS, type Sweep } from './sweep.ts'

const PERSONAL_SPACE = measures.PERSONAL_SPACE
const SIGHT = measures.SIGHT

const MOST_SIGHTINGS = 256

/**
 * Sight and touch are measured between shoulders, so they reach further from a large body's centre than
 * `Neighbours` looks. This adds what that has left out. Only large bodies cost anything.
 */
export class LargeNeighbours {
  readonly #sweep: Sweep
  readonly #sightings = integers(MOST_SIGHTINGS + 2)
  #count = 0
  /** Each strip is a list from right to left: by strip its latest position, and by body the one before. */
  readonly #latest: number[]
  #before = integers(0)

  constructor({ strips }: Workspace, sweep: Sweep) {
    this.#latest = integers(strips.starts.length)
    this.#sweep = sweep
  }

  /** Lists a range of positions that have just been given bodies. Position 0 begins a new sweep. */
  enter(from: number, to: number): void {
    const { bodies, mask } = this.#sweep
    const latest = this.#latest
    if (from === 0) latest.fill(-1)
    if (this.#before.length <= mask) this.#before = integers(mask + 1)
    for (let position = from | 0; position < to; position++) {
      const { strip } = bodies[position & mask]
      this.#before[position & mask] = latest[strip]
      latest[strip] = position
    }
  }

  /** Has the large bodies at a range of positions look all round. */
  meet(from: number, to: number): void {
    const { bodies, mask } = this.#sweep
    for (let position = from | 0; position < to; position++)
      if (bodies[position & mask].girth > 0) this.#lookRound(position)
    this.#weighSightings()
  }

  #lookRound(position: number): void {
    const sweep = this.#sweep
    const { bodies, mask } = sweep
    const before = this.#before
    const self = bodies[position & mask]
    const range = SIGHT + 2 * self.girth
    const first = sweep.firstInRange(position, self)
    const lastStrip = Math.min(stripAt(self.y + range), this.#latest.length - 1)
    for (let strip = Math.max(0, stripAt(self.y - range)); strip <= lastStrip; strip++)
      for (let at = this.#latest[strip]; at >= first; at = before[at & mask]) {
        const other = bodies[at & mask]
        const dx = other.x - self.x
        const dy = other.y - self.y
        const sight = SIGHT + self.girth + other.girth
        if (dx * dx + dy * dy >= sight * sight) continue
        // Each pair is met once, by the larger.
        if (other.girth < self.girth || (other.girth === self.girth && at < position))
          this.#introduce(position & mask, at & mask)
      }
  }

  #introduce(selfAt: number, otherAt: number): void {
    const self = this.#sweep.bodies[selfAt]
    const other = this.#sweep.bodies[otherAt]
    if (self.girth + other.girth <= 0) return
    const dx = other.x - self.x
    const dy = other.y - self.y
    const squared = dx * dx + dy * dy
    noteIfClose(self, other)
    noteIfClose(other, self)
    if (squared < SIGHT * SIGHT) return
    const sightings = this.#sightings
    if (dx * self.wantX + dy * self.wantY > 0) sightings[this.#count++] = (selfAt << RING_BITS) | otherAt
    if (dx * other.wantX + dy * other.wantY < 0) sightings[this.#count++] = (otherAt << RING_BITS) | selfAt
    if (this.#count >= MOST_SIGHTINGS) this.#weighSightings()
  }

  #weighSightings(): void {
    weighSightings(this.#sweep.bodies, this.#sightings, this.#count)
    this.#count = 0
  }
}

function noteIfClose(self: Body, other: Body): void {
  const dx = other.x - self.x
  const dy = other.y - self.y
  const squared = dx * dx + dy * dy
  const usual = self.mindsOnlyTouchOf(other) ? self.touchSquared : self.reachSquared
  if (squared < usual && squared < SIGHT * SIGHT) return
  const girth = self.girth + other.girth
  // Whoever is in the path of a larger walker has to make way in good time.
  const isInPath =
    other.heft > self.heft &&
    dx * other.wantX + dy * other.wantY < 0 &&
    Math.abs(dx * other.wantY - dy * other.wantX) <= PERSONAL_SPACE + girth
  const reach = Math.max(Math.sqrt(usual), isInPath ? SIGHT : 0) + girth
  if (squared < reach * reach) self.close[self.closeCount++] = other
}
