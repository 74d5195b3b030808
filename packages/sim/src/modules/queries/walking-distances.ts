import { type CellMap, Ground, type Point } from '../../map/index.ts'

/** The most cells that a flood reaches in each direction. */
export const MOST_CELLS = 256

/**
 * The distances on foot from one cell to those round it. One flood serves every candidate of a query, where the
 * router would search for each, and over several steps.
 */
export class WalkingDistances {
  /** Of the latest `measure`. */
  metres = 0.5
  readonly #map: CellMap
  /** In cells, for a square with the start in its middle. */
  #distances = new Float32Array(0)
  #queue = new Int32Array(0)
  #isQueued = new Uint8Array(0)
  #start = -1
  #reach = 0
  #revision = -1

  constructor(map: CellMap) {
    this.#map = map
  }

  /** Sets `metres`, to Infinity if there is no way within `reach` cells. */
  measure(start: number, to: Point, reach: number): void {
    const map = this.#map
    if (start !== this.#start || reach !== this.#reach || map.revision !== this.#revision)
      this.#flood(start, reach)
    const across = Math.floor(to.x / map.cellSize) - (start % map.width) + reach
    const down = Math.floor(to.y / map.cellSize) - Math.floor(start / map.width) + reach
    const side = 2 * reach + 1
    const isInside = across >= 0 && down >= 0 && across < side && down < side
    this.metres = isInside ? this.#distances[down * side + across] * map.cellSize : Infinity
  }

  #flood(start: number, reach: number): void {
    const { width, revision } = this.#map
    const side = 2 * reach + 1
    const size = side * side
    if (this.#distances.length < size) this.#makeRoom(size)
    const distances = this.#distances.fill(Infinity, 0, size)
    const queue = this.#queue
    const left = (start % width) - reach
    const top = Math.floor(start / width) - reach
    this.#start = start
    this.#reach = reach
    this.#revision = revision
    queue[0] = reach * side + reach
    distances[queue[0]] = 0
    // A cell goes round again when a shorter way to it turns up, which is seldom.
    for (let head = 0, waiting = 1; waiting > 0; head = (head + 1) % size, waiting--) {
      const cell = queue[head]
      const x = left + (cell % side)
      const y = top + Math.floor(cell / side)
      this.#isQueued[cell] = 0
      for (let dy = -1; dy <= 1; dy++)
        for (let dx = -1; dx <= 1; dx++) {
          const next = cell + dy * side + dx
          const distance = Math.fround(distances[cell] + (dx !== 0 && dy !== 0 ? Math.SQRT2 : 1))
          if (distance > reach || distance >= distances[next]) continue
          if (
            !this.#isOpen(x + dx, y + dy) ||
            (dx !== 0 && dy !== 0 && !(this.#isOpen(x + dx, y) && this.#isOpen(x, y + dy)))
          )
            continue
          distances[next] = distance
          if (this.#isQueued[next]) continue
          this.#isQueued[next] = 1
          queue[(head + waiting++) % size] = next
        }
    }
  }

  #isOpen(x: number, y: number): boolean {
    const { width, height, ground } = this.#map
    return x >= 0 && y >= 0 && x < width && y < height && ground[y * width + x] === Ground.Open
  }

  #makeRoom(size: number): void {
    this.#distances = new Float32Array(size)
    this.#queue = new Int32Array(size)
    this.#isQueued = new Uint8Array(size)
  }
}
