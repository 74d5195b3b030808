import type { CellMap, Place } from '../../map/index.ts'
import type { Walkers } from '../../walking/index.ts'

/** People consider the places in their own square of this many metres, and in the eight around it. */
const SQUARE = 40
/** Metres beyond a place's radius that still count as being at it. */
const AT_HAND = 1

/** The places of square `s` are entries `first[s]` up to `first[s + 1]`. */
interface Listing {
  readonly first: Int32Array
  /** Each entry's index in the list of places. */
  readonly places: Int32Array
  /** Each entry's x and y, and the square of the distance within which one is at it. */
  readonly circles: Float32Array
}

/** Finds the places of one kind near a person. A place is given by its index in the list. */
export class Directory {
  readonly #walkers: Walkers
  readonly #columns: number
  readonly #rows: number
  /** The places that are near each square, and those that reach into it. */
  readonly #near: Listing
  readonly #within: Listing

  constructor(
    { width, height, cellSize }: CellMap,
    places: readonly Place[],
    walkers: Walkers,
    kind: string,
  ) {
    this.#walkers = walkers
    this.#columns = Math.floor((width * cellSize) / SQUARE) + 1
    this.#rows = Math.floor((height * cellSize) / SQUARE) + 1
    this.#near = this.#list(places, kind, () => SQUARE)
    this.#within = this.#list(places, kind, ({ radius }) => Math.min(radius + AT_HAND, SQUARE))
  }

  /** How many places are near someone. */
  countNear(row: number): number {
    const square = this.#squareOf(row)
    return this.#near.first[square + 1] - this.#near.first[square]
  }

  /** One of the places near someone, counting from 0, or -1 if it is over `within` whole metres away. */
  near(row: number, nth: number, within: number): number {
    const { first, places, circles } = this.#near
    const entry = first[this.#squareOf(row)] + nth
    const dx = circles[3 * entry] - this.#walkers.x[row]
    const dy = circles[3 * entry + 1] - this.#walkers.y[row]
    return dx * dx + dy * dy < within * within ? places[entry] : -1
  }

  /** The place that someone stands at, or -1. */
  at(row: number): number {
    const { first, places, circles } = this.#within
    const square = this.#squareOf(row)
    for (let entry = first[square]; entry < first[square + 1]; entry++) {
      const dx = circles[3 * entry] - this.#walkers.x[row]
      const dy = circles[3 * entry + 1] - this.#walkers.y[row]
      if (dx * dx + dy * dy <= circles[3 * entry + 2]) return places[entry]
    }
    return -1
  }

  #squareOf(row: number): number {
    return ((this.#walkers.y[row] / SQUARE) | 0) * this.#columns + ((this.#walkers.x[row] / SQUARE) | 0)
  }

  #list(all: readonly Place[], kind: string, reachOf: (place: Place) => number): Listing {
    const forEachEntry = (visit: (square: number, index: number) => void) => {
      for (let index = all.length - 1; index >= 0; index--) {
        if (all[index].kind !== kind) continue
        const { x, y } = all[index]
        const reach = reachOf(all[index])
        const right = Math.min(Math.floor((x + reach) / SQUARE), this.#columns - 1)
        const bottom = Math.min(Math.floor((y + reach) / SQUARE), this.#rows - 1)
        for (let line = Math.max(Math.floor((y - reach) / SQUARE), 0); line <= bottom; line++)
          for (let column = Math.max(Math.floor((x - reach) / SQUARE), 0); column <= right; column++)
            visit(line * this.#columns + column, index)
      }
    }
    const first = new Int32Array(this.#columns * this.#rows + 1)
    forEachEntry((square) => first[square]++)
    for (let square = 1; square < first.length; square++) first[square] += first[square - 1]
    const places = new Int32Array(first[first.length - 1])
    const circles = new Float32Array(3 * places.length)
    forEachEntry((square, index) => {
      const { x, y, radius } = all[index]
      const entry = --first[square]
      places[entry] = index
      circles[3 * entry] = x
      circles[3 * entry + 1] = y
      circles[3 * entry + 2] = (radius + AT_HAND) * (radius + AT_HAND)
    })
    return { first, places, circles }
  }
}
