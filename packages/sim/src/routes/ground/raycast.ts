import type { MapView } from '../../map/cell-map.ts'
import { clamp, isWrongWay, lengthOf, walkingCost } from './terrain.ts'

/** Testing 2³ rows of a mask counts as one unit of work. */
const ROWS_A_WORK_BITS = 3

/** Follows straight lines, in cells. Numbers pass in fields, unboxed. */
export class Raycast {
  /** How far routes keep from walls. Under half a cell, so that a one-cell gap stays open. */
  readonly margin: number
  /** The line, by its start and extent. */
  x = 0.5
  y = 0.5
  dx = 0.5
  dy = 0.5
  /** The terrain that the walker may not enter. */
  barred = 0
  /** After a clear line: what it costs beyond its length. */
  surcharge = 0.5
  /** After `follow`: the share of the line that lies before the first obstacle. */
  share = 0.5
  /** Work done. Whoever pays for it sets this back to 0. */
  work = 0
  readonly #map: MapView
  readonly #halfWidth: number
  readonly #ends = new Float64Array(4)
  /** The share of the line that lies before the patch being crossed. */
  #entered = 0.5

  constructor(map: MapView, clearance: number) {
    this.#map = map
    this.margin = Math.min(clearance / map.cellSize, 0.45)
    this.#halfWidth = Math.min((0.75 * clearance) / map.cellSize, 0.95 * this.margin)
  }

  /** Sets the line. Code that runs at every step sets the fields itself, since a call may box numbers. */
  line(x: number, y: number, dx: number, dy: number): this {
    this.x = x
    this.y = y
    this.dx = dx
    this.dy = dy
    return this
  }

  /** Whether a body fits along the line. No wall is thin enough to slip between its two edges. */
  fitsBody(): boolean {
    const { x, y, dx, dy } = this
    const scale = this.#halfWidth / (lengthOf(dx, dy) || 1)
    this.x = x - dy * scale
    this.y = y + dx * scale
    if (!this.isClear()) return false
    const { surcharge } = this
    this.x = x + dy * scale
    this.y = y - dx * scale
    if (!this.isClear()) return false
    this.surcharge = (this.surcharge + surcharge) / 2
    return true
  }

  /** Whether the line can be walked. The map's masks settle nearly every case, and far faster than its patches. */
  isClear(): boolean {
    const ends = this.#ends
    const { cellSize, hindrances, obstacles } = this.#map
    ends[0] = this.x * cellSize
    ends[1] = this.y * cellSize
    ends[2] = (this.x + this.dx) * cellSize
    ends[3] = (this.y + this.dy) * cellSize
    this.work += 1 + (Math.abs(this.dy) >> ROWS_A_WORK_BITS)
    this.surcharge = 0
    return !hindrances.meets(ends) || (!obstacles.meets(ends) && this.follow())
  }

  /** As `isClear`, going from patch to patch, which also finds `share`. */
  follow(): boolean {
    const { x, y, dx, dy, barred } = this
    const { width, height } = this.#map
    const { patchOf, bounds, closed, terrain } = this.#map.patches()
    this.share = 0
    this.surcharge = 0
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return false
    const sideX = dx > 0 ? 2 : 0
    const sideY = dy > 0 ? 3 : 1
    const perX = 1 / dx
    const perY = 1 / dy
    let column = x | 0
    let row = y | 0
    let previous = barred
    let across = 0
    let down = 0
    while (column >= 0 && row >= 0 && column < width && row < height) {
      const patch = patchOf[row * width + column]
      this.work++
      if (patch < 0 || closed[patch] || terrain[patch] & ~previous & barred) return false
      if (isWrongWay(previous, terrain[patch], across, down)) return false
      previous = terrain[patch]
      const at = 4 * patch
      const leavesX = dx === 0 ? 1 : (bounds[at + sideX] - x) * perX
      const leavesY = dy === 0 ? 1 : (bounds[at + sideY] - y) * perY
      const leaves = Math.min(leavesX, leavesY)
      this.#entered = this.share
      this.share = Math.min(leaves, 1)
      if (previous !== 1) this.#charge(previous)
      if (!(leaves < 1)) return true
      across = leavesX < leavesY ? sideX - 1 : 0
      down = leavesX < leavesY ? 0 : sideY - 2
      // Each coordinate only ever moves on, so rounding can neither skip a corner nor go round in circles.
      if (leavesX < leavesY) {
        column = dx > 0 ? bounds[at + 2] : bounds[at] - 1
        row = clamp((y + dy * leaves) | 0, dy > 0 ? row : bounds[at + 1], dy > 0 ? bounds[at + 3] - 1 : row)
      } else {
        row = dy > 0 ? bounds[at + 3] : bounds[at + 1] - 1
        column = clamp(
          (x + dx * leaves) | 0,
          dx > 0 ? column : bounds[at],
          dx > 0 ? bounds[at + 2] - 1 : column,
        )
      }
    }
    return false
  }

  #charge(terrain: number): void {
    const { dx, dy } = this
    const dearer = walkingCost(terrain, this.barred, dx, dy) - lengthOf(dx, dy)
    this.surcharge += dearer * (this.share - this.#entered)
  }
}
