import { isAgainst } from '../../map/ground.ts'
import { withRoom } from '../../math/columns.ts'
import type { MovingParts } from './parts.ts'

/** Keeps bodies from being pushed, or steered by keys, against one-way ground or onto what their kind is barred from. */
export class Barriers {
  readonly #parts: MovingParts
  /** The row, x and y of each body that a barrier could stop in this step. */
  #starts = new Float32Array(0)
  #used = 0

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
    for (let at = 0; at < this.#used; at += 3) {
      const row = starts[at] | 0
      if (this.#allows(at)) continue
      const fromX = starts[at + 1]
      const fromY = starts[at + 2]
      const toX = x[row]
      const toY = y[row]
      for (let slide = 0; slide < 3; slide++) {
        x[row] = slide === 0 ? toX : fromX
        y[row] = slide === 1 ? toY : fromY
        if (this.#allows(at) && map.lineOfSight(fromX, fromY, x[row], y[row])) break
      }
      walking.place(row, x[row], y[row])
      vx[row] = (x[row] - fromX) / walking.stepSeconds
      vy[row] = (y[row] - fromY) / walking.stepSeconds
    }
    this.#used = 0
  }

  /** Whether a body may have come from its start to where it is. It may always leave barred ground. */
  #allows(at: number): boolean {
    const { map, router, walking } = this.#parts
    const { direction, width, cellSize } = map
    const row = this.#starts[at] | 0
    const cost = router.costs[router.kindIndex(row)] ?? map.cost
    const x = this.#starts[at + 1] / cellSize
    const y = this.#starts[at + 2] / cellSize
    const dx = walking.walkers.x[row] / cellSize - x
    const dy = walking.walkers.y[row] / cellSize - y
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
