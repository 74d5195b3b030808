import { isAgainst } from '../../map/ground.ts'
import type { Point } from '../../map/index.ts'
import { withRoom } from '../../math/columns.ts'
import type { MovingParts } from './parts.ts'

/** Keeps bodies from being pushed, or steered by keys, against one-way ground or onto what their kind is barred from. */
export class Barriers {
  readonly #parts: MovingParts
  /** The row, x and y of each body that a barrier could stop in this step. */
  #starts = new Float32Array(0)
  #used = 0
  /** The way that `#allows` is asked about, from x and y to x and y. Arguments would be boxed. */
  readonly #way = new Float32Array(4)

  constructor(parts: MovingParts) {
    this.#parts = parts
  }

  /** Comes before walking, with how many are due. */
  noteStarts(count: number): void {
    const { map, router, walking } = this.#parts
    if (!map.hasOneWay && router.kinds.length === 0) return
    const { due, walkers } = walking
    this.#starts = withRoom(this.#starts, 3 * count)
    for (let i = 0; i < count; i++) {
      if (!map.hasOneWay && router.kindIndex(due[i]) < 0) continue
      this.#starts[this.#used++] = due[i]
      this.#starts[this.#used++] = walkers.x[due[i]]
      this.#starts[this.#used++] = walkers.y[due[i]]
    }
  }

  /** Comes after walking. Whoever has passed a barrier slides along it instead, or stays where they were. */
  enforce(): void {
    const { walking, map } = this.#parts
    const { x, y, vx, vy } = walking.walkers
    const starts = this.#starts
    const way = this.#way
    for (let at = 0; at < this.#used; at += 3) {
      const row = starts[at] | 0
      way[0] = starts[at + 1]
      way[1] = starts[at + 2]
      way[2] = x[row]
      way[3] = y[row]
      if (this.#allows(row)) continue
      for (let slide = 0; slide < 3; slide++) {
        way[2] = slide === 0 ? x[row] : way[0]
        way[3] = slide === 1 ? y[row] : way[1]
        if (this.#allows(row) && map.lineOfSight(way[0], way[1], way[2], way[3])) break
      }
      walking.place(row, way[2], way[3])
      vx[row] = (way[2] - way[0]) / walking.stepSeconds
      vy[row] = (way[3] - way[1]) / walking.stepSeconds
    }
    this.#used = 0
  }

  /** Whether a body may be pushed from where it is to a point. */
  allowsPush(row: number, to: Point): boolean {
    const { x, y } = this.#parts.walking.walkers
    const way = this.#way
    way[0] = x[row]
    way[1] = y[row]
    way[2] = to.x
    way[3] = to.y
    return this.#allows(row)
  }

  /** A body may always leave barred ground. */
  #allows(row: number): boolean {
    const { map, router } = this.#parts
    const { direction, width, cellSize } = map
    const cost = router.costs[router.kindIndex(row)] ?? map.cost
    const x = this.#way[0] / cellSize
    const y = this.#way[1] / cellSize
    const dx = this.#way[2] / cellSize - x
    const dy = this.#way[3] / cellSize - y
    const pieces = Math.ceil(2 * (Math.abs(dx) + Math.abs(dy)))
    let column = x | 0
    let line = y | 0
    for (let piece = 1; piece <= pieces; piece++) {
      const from = line * width + column
      const across = ((x + (dx * piece) / pieces) | 0) - column
      const down = ((y + (dy * piece) / pieces) | 0) - line
      const into = from + down * width + across
      if (cost[into] === 0 && cost[from] !== 0) return false
      if (isAgainst(direction[from], across, down) || isAgainst(direction[into], across, down)) return false
      column += across
      line += down
    }
    return true
  }
}
