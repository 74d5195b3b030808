import { type CellBox, checkMapSize } from '../cells.ts'
import type { Point } from '../features.ts'
import { Ground } from '../ground.ts'

/** What is laid on cells. Of two grounds, the one that hinders more stays. */
export interface Paint {
  readonly ground: Ground
  readonly cost?: number
  readonly direction?: number
}

/** Closed outlines, in cells. A point is inside if an odd number of them surround it. */
export type Rings = readonly (readonly Point[])[]

/** Rows and columns that edges may cross on one canvas, with 64 painted cells counted as one. */
const MAX_WORK = 30_000_000
/** More than any map's side, so that a line's number and a place along it make one number to sort. */
const STRIDE = 32_768
const HAIR = 1e-6
/** The sides of a cell on which a wall too thin to hold its centre passes. */
const [LEFT, RIGHT, ABOVE, BELOW] = [1, 2, 4, 8]

/**
 * Turns shapes into cells. A cell belongs to a shape that holds its centre. A wall that slips between two
 * centres takes the nearer cell, unless the other is wall already, so that it is never walked through.
 */
export class Canvas {
  readonly width: number
  readonly height: number
  readonly ground: Uint8Array
  readonly cost: Uint8Array
  readonly direction: Uint8Array
  #thin: Uint8Array | undefined
  #crossings = new Float64Array(64)
  #work = 0

  constructor(width: number, height: number, ground: Ground) {
    checkMapSize(width, height)
    this.width = width
    this.height = height
    this.ground = new Uint8Array(width * height).fill(ground)
    this.cost = new Uint8Array(width * height).fill(1)
    this.direction = new Uint8Array(width * height)
  }

  /** Makes ground open, whatever it was. */
  clear(rings: Rings): void {
    for (const isRows of [true, false]) {
      this.#forEachSpan(rings, true, isRows, (line, from, to, before) => {
        if (before < from - HAIR) this.#keepThin(isRows, line, before, from)
        if (!isRows) return
        const [first, end] = this.#cellsOf(line, from, to)
        this.ground.fill(Ground.Open, first, end)
      })
    }
  }

  fill(rings: Rings, paint: Paint): void {
    const isWall = paint.ground === Ground.Wall
    this.#forEachSpan(rings, true, true, (row, from, to) => {
      this.#lay(...this.#cellsOf(row, from, to), paint)
      if (isWall) this.#keepThin(true, row, from, to)
    })
    if (isWall)
      this.#forEachSpan(rings, true, false, (line, from, to) => this.#keepThin(false, line, from, to))
  }

  /** Draws a wall of no thickness. */
  line(points: readonly Point[]): void {
    for (const isRows of [true, false])
      this.#forEachSpan([points], false, isRows, (line, at) => this.#keepThin(isRows, line, at, at))
  }

  /** The box has to lie on the canvas. */
  box({ left, top, right, bottom }: CellBox, paint: Paint): void {
    this.#spend(bottom - top - 1)
    for (let row = top; row < bottom; row++)
      this.#lay(row * this.width + left, row * this.width + right, paint)
  }

  /** Settles the thin walls, and then walls up all ground where a square of `gap` cells does not fit. */
  finish(gap: number): void {
    const { ground, width } = this
    const isOpen = (cell: number) => ground[cell] !== Ground.Wall
    this.#thin?.forEach((sides, cell) => {
      if (
        (sides & LEFT && isOpen(cell - 1)) ||
        (sides & RIGHT && isOpen(cell + 1)) ||
        (sides & ABOVE && isOpen(cell - width)) ||
        (sides & BELOW && isOpen(cell + width))
      )
        ground[cell] = Ground.Wall
    })
    if (gap > 1) closeCracks(this, gap)
  }

  #lay(first: number, end: number, { ground, cost, direction }: Paint): void {
    for (let cell = first; cell < end; cell++) {
      if (ground > this.ground[cell]) this.ground[cell] = ground
      if (cost !== undefined) this.cost[cell] = cost
      if (direction !== undefined) this.direction[cell] = direction
    }
  }

  /** The first cell of a row whose centre is in a span, and the one after the last. */
  #cellsOf(row: number, from: number, to: number): [number, number] {
    const [first, end] = [centreFrom(from, this.width), centreFrom(to, this.width)]
    this.#spend((end - first) >> 6)
    return [row * this.width + first, row * this.width + end]
  }

  /** Notes a span of wall if it holds no centre. */
  #keepThin(isRows: boolean, line: number, from: number, to: number): void {
    const next = Math.ceil(from - 0.5)
    // Beyond the outermost centres, the map's edge is the wall.
    if (next !== Math.ceil(to - 0.5) || next <= 0 || next >= (isRows ? this.width : this.height)) return
    const middle = (from + to) / 2
    const at = Math.floor(middle + HAIR)
    const cell = isRows ? line * this.width + at : at * this.width + line
    // A centre right on the wall is on neither side of it.
    if (Math.abs(middle - at - 0.5) < HAIR) this.ground[cell] = Ground.Wall
    this.#thin ??= new Uint8Array(this.ground.length)
    this.#thin[cell] |= at === next ? (isRows ? LEFT : ABOVE) : isRows ? RIGHT : BELOW
  }

  /** Visits where a shape lies on the centre line of each row or column, with the end of the span before. */
  #forEachSpan(
    rings: Rings,
    isClosed: boolean,
    isRows: boolean,
    visit: (line: number, from: number, to: number, before: number) => void,
  ): void {
    const crossings = this.#cross(rings, isClosed, isRows)
    const step = isClosed ? 2 : 1
    for (let i = 0; i < crossings.length; i += step) {
      const line = Math.floor(crossings[i] / STRIDE)
      const start = line * STRIDE + 1
      const before = i > 0 ? crossings[i - 1] - start : -1
      visit(line, crossings[i] - start, crossings[i + step - 1] - start, before)
    }
  }

  #cross(rings: Rings, isClosed: boolean, isRows: boolean): Float64Array {
    const [along, across] = isRows ? (['x', 'y'] as const) : (['y', 'x'] as const)
    const [length, lines] = isRows ? [this.width, this.height] : [this.height, this.width]
    let count = 0
    for (const ring of rings) {
      this.#spend(ring.length)
      for (let i = isClosed ? 0 : 1; i < ring.length; i++) {
        // In one order, so that two shapes with an edge in common agree on it.
        const previous = ring[(i || ring.length) - 1]
        const from = previous[across] < ring[i][across] ? previous : ring[i]
        const to = from === previous ? ring[i] : previous
        const first = centreFrom(from[across], lines)
        const end = centreFrom(to[across], lines)
        this.#spend(end - first)
        this.#reserve(count + end - first)
        const slope = (to[along] - from[along]) / (to[across] - from[across])
        for (let line = first; line < end; line++) {
          const at = from[along] + slope * (line + 0.5 - from[across])
          this.#crossings[count++] = line * STRIDE + 1 + Math.min(Math.max(at, -1), length + 1)
        }
      }
    }
    return this.#crossings.subarray(0, count).sort()
  }

  #reserve(count: number): void {
    if (count <= this.#crossings.length) return
    const larger = new Float64Array(Math.ceil(1.5 * count))
    larger.set(this.#crossings)
    this.#crossings = larger
  }

  #spend(work: number): void {
    this.#work += work
    if (this.#work > MAX_WORK)
      throw new RangeError(
        `the shapes cross more than the limit of ${MAX_WORK} rows and columns; use larger cells`,
      )
  }
}

/** The first of `count` cells whose centre is at or past a place. */
const centreFrom = (at: number, count: number) => Math.min(Math.max(Math.ceil(at - 0.5), 0), count)

function closeCracks({ ground, width, height }: Canvas, gap: number): void {
  // With a margin all round. First it holds the side of the open square that ends at each cell, then how far
  // a full one reaches on from it.
  const stride = width + 2
  const side = new Uint8Array(stride * (height + 2))
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = (y + 1) * stride + 1; x < width; x++, at++) {
      if (ground[y * width + x] === Ground.Wall) continue
      side[at] = Math.min(gap, 1 + Math.min(side[at - 1], side[at - stride], side[at - stride - 1]))
    }
  }
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1, at = (y + 1) * stride + width; x >= 0; x--, at--) {
      if (side[at] < gap) side[at] = Math.max(1, side[at + 1], side[at + stride], side[at + stride + 1]) - 1
      if (side[at] === 0) ground[y * width + x] = Ground.Wall
    }
  }
}

/** Metres across a person. */
const BODY = 0.4

/** How many cells wide a gap has to be for a person. Routes take any gap of one cell for wide enough. */
export const cellsInGap = (cellSize: number): number => Math.ceil(BODY / cellSize - HAIR)
