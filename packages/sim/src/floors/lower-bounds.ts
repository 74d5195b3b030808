import type { Point } from '../map/index.ts'

/** A jump between two points. Everything here is in cells. */
export interface Hop {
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

/** Beyond these many hops to or from one floor, or in all, going through them costs more than it saves a search. */
const MOST_ON_A_FLOOR = 64
const MOST_IN_ALL = 1024

/** `pitch` is the rows from one floor to the next. */
export function lowerBoundFor(hops: readonly Hop[], floors: number, pitch: number): LowerBound {
  const byFloor = (end: 'from' | 'to') => {
    const lists = Array.from({ length: floors }, (): number[] => [])
    for (const [nth, hop] of hops.entries()) lists[Math.floor(hop[end].y / pitch)].push(nth)
    return lists
  }
  const [departures, landings] = [byFloor('from'), byFloor('to')]
  const areFew =
    hops.length <= MOST_IN_ALL &&
    [...departures, ...landings].every(({ length }) => length <= MOST_ON_A_FLOOR)
  return areFew ? new ByHops(hops, departures, landings, pitch) : new AsOneFloor(hops, pitch)
}

/** The cheapest way if no floor had walls: in straight lines from hop to hop. */
class ByHops implements LowerBound {
  cost = 0.5
  /** By floor: the hops that begin there, and those that end there. */
  readonly #departures: readonly number[][]
  readonly #landings: readonly number[][]
  readonly #pitch: number
  /** For each hop: where it begins, where it ends, and its cost. */
  readonly #hops: Float64Array
  /** For each hop: the hops that begin on the floor where it ends, and what it costs to walk to each and take it. */
  readonly #onward: readonly { readonly hops: readonly number[]; readonly costs: readonly number[] }[]
  /** For each hop: the least cost from the start to its end. */
  readonly #reached: Float64Array
  /** 1 for each hop whose cost has fallen since those after it were looked at. */
  readonly #isFresh: Uint8Array
  #startX = NaN
  #startY = NaN

  constructor(
    hops: readonly Hop[],
    departures: readonly number[][],
    landings: readonly number[][],
    pitch: number,
  ) {
    this.#pitch = pitch
    this.#hops = Float64Array.from(hops.flatMap(({ from, to, cost }) => [from.x, from.y, to.x, to.y, cost]))
    this.#reached = new Float64Array(hops.length)
    this.#isFresh = new Uint8Array(hops.length)
    this.#departures = departures
    this.#landings = landings
    this.#onward = hops.map(({ to }) => {
      const next = departures[this.#floorAt(to.y)]
      const costOf = ({ from, cost }: Hop) => lengthOf(from.x - to.x, from.y - to.y) + cost
      return { hops: next, costs: next.map((hop) => costOf(hops[hop])) }
    })
  }

  measure(from: Point, to: Point): this {
    if (from.x !== this.#startX || from.y !== this.#startY) this.#spreadFrom(from)
    const hops = this.#hops
    const { x, y } = to
    const floor = this.#floorAt(y)
    const landings = this.#landings[floor]
    let least = floor === this.#floorAt(from.y) ? lengthOf(x - from.x, y - from.y) : Infinity
    for (let i = 0; i < landings.length; i++) {
      const hop = landings[i]
      if (this.#reached[hop] >= least) continue
      least = Math.min(least, this.#reached[hop] + lengthOf(x - hops[5 * hop + 2], y - hops[5 * hop + 3]))
    }
    this.cost = least
    return this
  }

  #floorAt(y: number): number {
    return Math.min(this.#landings.length - 1, y / this.#pitch) | 0
  }

  /** Bellman and Ford's method. It sweeps up and down by turns, since links tend to be listed floor by floor. */
  #spreadFrom({ x, y }: Point): void {
    const hops = this.#hops
    const reached = this.#reached.fill(Infinity)
    const first = this.#departures[this.#floorAt(y)]
    this.#startX = x
    this.#startY = y
    for (let i = 0; i < first.length; i++) {
      const hop = first[i]
      reached[hop] = lengthOf(x - hops[5 * hop], y - hops[5 * hop + 1]) + hops[5 * hop + 4]
      this.#isFresh[hop] = 1
    }
    for (let isUp = true; this.#isFresh.includes(1); isUp = !isUp)
      for (let i = 0; i < reached.length; i++) this.#goOnFrom(isUp ? i : reached.length - 1 - i)
  }

  #goOnFrom(hop: number): void {
    if (this.#isFresh[hop] === 0) return
    this.#isFresh[hop] = 0
    const reached = this.#reached
    const { hops, costs } = this.#onward[hop]
    for (let i = 0; i < hops.length; i++) {
      const next = hops[i]
      const cost = reached[hop] + costs[i]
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
  /** The starts of the hops that cost less than walking as far would, such as teleporters. */
  readonly #shortcuts: readonly Point[]
  #startX = NaN
  #startY = NaN
  #toShortcut = Infinity

  constructor(hops: readonly Hop[], pitch: number) {
    this.#pitch = pitch
    this.#shortcuts = hops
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
