import type { Point } from '../map/index.ts'

/** Where a jump begins and ends, and its cost. Everything here is in cells. */
export interface JumpEnds {
  readonly from: Point
  readonly to: Point
  readonly cost: number
}

/** Tells a search the least that a way can cost. It asks about one start many times over. */
export interface LowerBound {
  /** Of the latest `measure`. */
  readonly cost: number
  measure(from: Point, to: Point): this
}

/** Beyond these many jumps to or from one floor, or in all, going through them costs more than it saves a search. */
const MOST_ON_A_FLOOR = 64
const MOST_IN_ALL = 1024

/** `pitch` is the rows from one floor to the next. */
export function lowerBoundFor(jumps: readonly JumpEnds[], floors: number, pitch: number): LowerBound {
  const byFloor = (end: 'from' | 'to') => {
    const lists = Array.from({ length: floors }, (): number[] => [])
    for (const [nth, jump] of jumps.entries()) lists[Math.floor(jump[end].y / pitch)].push(nth)
    return lists
  }
  const [departures, landings] = [byFloor('from'), byFloor('to')]
  const areFew =
    jumps.length <= MOST_IN_ALL &&
    [...departures, ...landings].every(({ length }) => length <= MOST_ON_A_FLOOR)
  return areFew ? new ByJumps(jumps, departures, landings, pitch) : new AsOneFloor(jumps, pitch)
}

/** The cheapest way if no floor had walls: in straight lines from jump to jump. */
class ByJumps implements LowerBound {
  cost = 0.5
  /** By floor: the jumps that begin there, and those that end there. */
  readonly #departures: readonly number[][]
  readonly #landings: readonly number[][]
  readonly #pitch: number
  /** For each jump: where it begins, where it ends, and its cost. */
  readonly #jumps: Float64Array
  /** For each jump: the jumps that begin on the floor where it ends, and what it costs to walk to each and take it. */
  readonly #onward: readonly { readonly jumps: readonly number[]; readonly costs: readonly number[] }[]
  /** For each jump: the least cost from the start to its end. */
  readonly #reached: Float64Array
  /** 1 for each jump whose cost has fallen since those after it were looked at. */
  readonly #isFresh: Uint8Array
  #startX = NaN
  #startY = NaN

  constructor(
    jumps: readonly JumpEnds[],
    departures: readonly number[][],
    landings: readonly number[][],
    pitch: number,
  ) {
    this.#pitch = pitch
    this.#jumps = Float64Array.from(jumps.flatMap(({ from, to, cost }) => [from.x, from.y, to.x, to.y, cost]))
    this.#reached = new Float64Array(jumps.length)
    this.#isFresh = new Uint8Array(jumps.length)
    this.#departures = departures
    this.#landings = landings
    this.#onward = jumps.map(({ to }) => {
      const next = departures[this.#floorAt(to.y)]
      const costOf = ({ from, cost }: JumpEnds) => lengthOf(from.x - to.x, from.y - to.y) + cost
      return { jumps: next, costs: next.map((jump) => costOf(jumps[jump])) }
    })
  }

  measure(from: Point, to: Point): this {
    if (from.x !== this.#startX || from.y !== this.#startY) this.#spreadFrom(from)
    const jumps = this.#jumps
    const { x, y } = to
    const floor = this.#floorAt(y)
    const landings = this.#landings[floor]
    let least = floor === this.#floorAt(from.y) ? lengthOf(x - from.x, y - from.y) : Infinity
    for (let i = 0; i < landings.length; i++) {
      const jump = landings[i]
      if (this.#reached[jump] >= least) continue
      least = Math.min(
        least,
        this.#reached[jump] + lengthOf(x - jumps[5 * jump + 2], y - jumps[5 * jump + 3]),
      )
    }
    this.cost = least
    return this
  }

  #floorAt(y: number): number {
    return Math.min(this.#landings.length - 1, y / this.#pitch) | 0
  }

  /** Bellman and Ford's method. It sweeps up and down by turns, since links tend to be listed floor by floor. */
  #spreadFrom({ x, y }: Point): void {
    const jumps = this.#jumps
    const reached = this.#reached.fill(Infinity)
    const first = this.#departures[this.#floorAt(y)]
    this.#startX = x
    this.#startY = y
    for (let i = 0; i < first.length; i++) {
      const jump = first[i]
      reached[jump] = lengthOf(x - jumps[5 * jump], y - jumps[5 * jump + 1]) + jumps[5 * jump + 4]
      this.#isFresh[jump] = 1
    }
    for (let isUp = true; this.#isFresh.includes(1); isUp = !isUp)
      for (let i = 0; i < reached.length; i++) this.#goOnFrom(isUp ? i : reached.length - 1 - i)
  }

  #goOnFrom(jump: number): void {
    if (this.#isFresh[jump] === 0) return
    this.#isFresh[jump] = 0
    const reached = this.#reached
    const { jumps, costs } = this.#onward[jump]
    for (let i = 0; i < jumps.length; i++) {
      const next = jumps[i]
      const cost = reached[jump] + costs[i]
      if (cost >= reached[next]) continue
      reached[next] = cost
      this.#isFresh[next] = 1
    }
  }
}

/** The distance as if all floors were one. A way by a shortcut may cost less, but has to get to it first. */
class AsOneFloor implements LowerBound {
  cost = 0.5
  readonly #pitch: number
  /** The starts of the jumps that cost less than walking as far would, such as teleporters. */
  readonly #shortcuts: readonly Point[]
  #startX = NaN
  #startY = NaN
  #toShortcut = Infinity

  constructor(jumps: readonly JumpEnds[], pitch: number) {
    this.#pitch = pitch
    this.#shortcuts = jumps
      .filter(({ from, to, cost }) => cost < this.#apart(from, to))
      .map(({ from }) => from)
  }

  measure(from: Point, to: Point): this {
    if (from.x !== this.#startX || from.y !== this.#startY) {
      this.#startX = from.x
      this.#startY = from.y
      this.#toShortcut = Infinity
      for (const shortcut of this.#shortcuts)
        this.#toShortcut = Math.min(this.#toShortcut, this.#apart(from, shortcut))
    }
    this.cost = Math.min(this.#apart(from, to), this.#toShortcut)
    return this
  }

  #apart(from: Point, to: Point): number {
    const pitch = this.#pitch
    return lengthOf(
      to.x - from.x,
      to.y - from.y - (Math.floor(to.y / pitch) - Math.floor(from.y / pitch)) * pitch,
    )
  }
}

const lengthOf = (dx: number, dy: number) => Math.sqrt(dx * dx + dy * dy)
