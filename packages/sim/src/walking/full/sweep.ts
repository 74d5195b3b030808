import * as measures from '../measures.ts'
import { heftOf, safeGirth } from '../sizes.ts'
import { stripAt } from '../strips.ts'
import { Orders } from '../tasks.ts'
import type { Walkers } from '../walkers.ts'
import type { Workspace } from '../workspace.ts'
import { Body } from './body.ts'
import { integers } from './integers.ts'

const BODY_RADIUS = measures.BODY_RADIUS
const CONTACT = measures.CONTACT
const FASTEST_SHOVE = measures.FASTEST_SHOVE
const PERSONAL_SPACE = measures.PERSONAL_SPACE
const SIGHT = measures.SIGHT
const TOP_SPEED = measures.TOP_SPEED

const USUAL_RADIUS = Math.fround(BODY_RADIUS)
/** People are sorted into bins, this many to the metre. */
const BINS_PER_METRE = 4
const BINS_IN_SIGHT = SIGHT * BINS_PER_METRE
/** Empty bins come first, so that looking left never runs off the start. */
const binAt = (x: number) => ((x * BINS_PER_METRE) | 0) + BINS_IN_SIGHT
/** A velocity beyond this many m/s was overwritten from outside. */
const ABSURD_SPEED = 100
/** The square of the metres within which someone standing notices those who come. */
const STANDING_REACH_SQUARED = 1.1 * 1.1

/** People keep behind whoever is within these metres of their line. In a gap up to these wide, that is anyone. */
const LANE = 0.3
const SINGLE_FILE = 0.85

/** How many people are given bodies at a time. */
export const BATCH = 64
/** Bits in an index into the ring of bodies. Two indices make an integer that no engine boxes. */
export const RING_BITS = 15
/** Nobody sees further back than this many positions, so that even a pile fits the ring. */
const DEEPEST_LOOK = (1 << (RING_BITS - 1)) - BATCH
/** The same for a large body, which looks both ways. */
const WIDEST_LOOK = DEEPEST_LOOK >> 1

/**
 * The people of a slab from left to right: by bin, then by strip, then by id. Only those around its front
 * have bodies, which therefore stay in cache.
 */
export class Sweep {
  count = 0
  /** A ring: the body for a position is at `position & mask`. */
  readonly bodies = [new Body()]
  mask = 0
  /** How many bins away the largest bodies see each other, or 0 if nobody is larger than a person. */
  binsInRange = 0
  readonly #space: Workspace
  /** The position at which each bin starts. */
  readonly #binStarts: number[]
  /** Each person's bin, in the order of the strips. */
  #bins = integers(0)
  /** The id at each position, or its complement for someone beside the slab. */
  #ids = integers(0)

  constructor(space: Workspace) {
    this.#space = space
    this.#binStarts = integers(binAt(space.width) + 2)
  }

  /** Lines up a slab's people, and those of the strips on either side whom they can see. */
  fill(slab: number): void {
    const { starts, cuts } = this.#space.strips
    const mostGirth = this.#space.orders[Orders.MostGirth] / 100
    const range = SIGHT + 2 * mostGirth
    const beside = Math.ceil(range / SIGHT) | 0
    this.binsInRange = mostGirth > 0 ? Math.ceil(range * BINS_PER_METRE) | 0 : 0
    const from = starts[Math.max(0, cuts[slab] - beside)]
    this.count = starts[Math.min(cuts[slab + 1] + beside, starts.length - 1)] - from
    if (this.count > this.#ids.length) {
      this.#ids = integers(2 * this.count)
      this.#bins = integers(2 * this.count)
    }
    this.#countBins(from)
    this.#fitRing()
    this.#sort(from, starts[cuts[slab]] - from, starts[cuts[slab + 1]] - from)
  }

  /** The first position that a viewer at a position could see, or without one, any large body there or later. */
  firstInRange(position: number, viewer?: Body): number {
    const bins = viewer ? Math.ceil((SIGHT + 2 * viewer.girth) * BINS_PER_METRE) | 0 : this.binsInRange
    const bin = binAt(this.bodies[position & this.mask].x)
    return Math.max(this.#binStarts[Math.max(0, bin - bins)], position - WIDEST_LOOK)
  }

  #countBins(from: number): void {
    const { ids } = this.#space.strips
    const { x } = this.#space.walkers
    const bins = this.#bins
    const counts = this.#binStarts.fill(0)
    for (let i = 0, { count } = this; i < count; i++) {
      const bin = binAt(x[ids[from + i]])
      bins[i] = bin
      counts[bin]++
    }
  }

  /** Turns the counts into running totals. A body is needed until the front is two sights past it, or three ranges. */
  #fitRing(): void {
    const totals = this.#binStarts
    const span = Math.max(2 * BINS_IN_SIGHT, 3 * this.binsInRange) + 1
    let most = 0
    for (let bin = 1; bin < totals.length; bin++) {
      totals[bin] += totals[bin - 1]
      most = Math.max(most, totals[bin] - totals[Math.max(0, bin - span)])
    }
    const needed = Math.min(Math.min(most, 2 * DEEPEST_LOOK) + BATCH + 1, this.count)
    this.mask = (1 << (32 - Math.clz32(needed))) - 1
    while (this.bodies.length <= this.mask) this.bodies.push(new Body())
  }

  #sort(from: number, firstInSlab: number, endInSlab: number): void {
    const { ids } = this.#space.strips
    const sorted = this.#ids
    const bins = this.#bins
    const starts = this.#binStarts
    for (let i = this.count - 1; i >= 0; i--) {
      const id = ids[from + i]
      sorted[--starts[bins[i]]] = i >= firstInSlab && i < endInSlab ? id : ~id
    }
  }

  /** Gives bodies to the people at a range of positions. Whatever is not finite stops here. */
  loadBodies(from: number, to: number): void {
    const { walkers, walls, clearanceOf, unhindered, stepSeconds, hasSizes } = this.#space
    const { bodies, mask } = this
    const ids = this.#ids
    const binStarts = this.#binStarts
    const cellsInSingleFile = (SINGLE_FILE * walls.cellsPerMetre) | 0
    for (let position = from | 0; position < to; position++) {
      const entry = ids[position]
      const id = entry ^ (entry >> 31)
      const x = walkers.x[id]
      const y = walkers.y[id]
      const wantX = walkers.wantX[id]
      const wantY = walkers.wantY[id]
      const squared = wantX * wantX + wantY * wantY
      const scale = Math.sqrt(squared) * (1 / squared)
      const speed = walkers.wantSpeed[id]
      const room = (clearanceOf[id] - 1) * walls.cellSize
      const vx = walkers.vx[id]
      const vy = walkers.vy[id]

      const body = bodies[position & mask]
      body.id = id
      body.isInSlab = entry >= 0
      body.strip = stripAt(y)
      body.firstInSight = Math.max(binStarts[binAt(x) - BINS_IN_SIGHT], position - DEEPEST_LOOK)
      body.x = x
      body.y = y
      body.room = room
      body.vx = vx
      body.vy = vy
      if (!(Math.abs(vx) + Math.abs(vy) < ABSURD_SPEED)) body.vx = body.vy = 0
      body.headingX = walkers.headingX[id]
      body.headingY = walkers.headingY[id]
      body.goal = walkers.goal[id]
      body.girth = body.heft = 0
      if (hasSizes && walkers.radius[id] !== USUAL_RADIUS) takeSize(body, walkers)
      body.remaining = walkers.remaining[id]
      body.rank = body.ownRank
      body.stance = walkers.stance[id]
      body.isHeldUp = unhindered[id] === 0
      if (body.isHeldUp && walkers.borrowedRank[id] < body.rank) body.rank = walkers.borrowedRank[id]
      if (scale > 0 && speed > 0 && !body.isFixed) {
        body.wantX = wantX * scale
        body.wantY = wantY * scale
        body.topSpeed = body.isPlayer ? 0 : Math.min(speed, TOP_SPEED)
      } else body.wantX = body.wantY = body.topSpeed = 0

      const longestMove = Math.max(body.topSpeed, FASTEST_SHOVE) * stepSeconds
      const touch = Math.max(PERSONAL_SPACE, CONTACT + 2 * longestMove)
      body.isNearWall = room < longestMove + BODY_RADIUS + body.girth
      body.lane = room < SINGLE_FILE / 2 && walls.isInGap(x, y, cellsInSingleFile) ? SINGLE_FILE : LANE
      body.touchSquared = touch * touch
      body.reachSquared = body.walks ? touch * touch : STANDING_REACH_SQUARED
      body.forgetOthers()
    }
  }
}

function takeSize(body: Body, { radius }: Walkers): void {
  body.girth = safeGirth(radius[body.id])
  body.heft = heftOf(body.girth)
}
