import { nearestCentre } from '../map/cells.ts'
import { Ground, type Point } from '../map/index.ts'
import { APRON, type FloorPlan, GUTTER, pitchOf } from './plan.ts'

/** Across a seam, two whose heights differ by less than these metres are on one storey. */
const SAME_STOREY = 2
/** Metres round a point within which its ground is looked for, and a misfit that is too small to need that. */
const NEARBY = 2
const SNUG = 0.5
/** A point is likelier to be above its ground, as an eye or a sprite's centre is, than below it. */
const SUNKEN = 3

/** Where the floors lie in a map's cells, how high they are, and how their seams join them. In metres. */
export class Layout {
  readonly count: number
  readonly depth: number
  readonly pitch: number
  readonly plan: FloorPlan
  /** Cells from one floor to the next. */
  readonly stride: number
  /** The map's own, which follow its edits. */
  readonly ground: Uint8Array

  constructor(plan: FloorPlan, ground: Uint8Array) {
    this.plan = plan
    this.ground = ground
    this.count = plan.floorCount
    this.depth = plan.rows * plan.cellSize
    this.pitch = pitchOf(plan.rows, plan.cellSize) * plan.cellSize
    this.stride = pitchOf(plan.rows, plan.cellSize) * plan.width
  }

  floorAt(y: number): number {
    return Math.max(0, Math.min(this.count - 1, (y + GUTTER / 2) / this.pitch)) | 0
  }

  /** A `y` of the map's, from the top of its own floor. */
  unstack(y: number): number {
    return y - this.floorAt(y) * this.pitch
  }

  /** -1 outside the map. */
  cellAt(x: number, y: number): number {
    const { width, height, cellSize } = this.plan
    const isInside = x >= 0 && y >= 0 && x / cellSize < width && y / cellSize < height
    return isInside ? ((y / cellSize) | 0) * width + ((x / cellSize) | 0) : -1
  }

  isApron(cell: number): boolean {
    return cell >= 0 && (this.plan.twins?.[cell] ?? 0) > APRON
  }

  /** How many floors on a cell's twin lies: 0 if it has none. */
  floorsToTwin(cell: number): number {
    const twin = cell < 0 ? 0 : (this.plan.twins?.[cell] ?? 0)
    return twin === 0 ? 0 : (twin & (APRON - 1)) - 1 - ((cell / this.stride) | 0)
  }

  /** The cell that an apron's stands for. Any other stands for itself. */
  homeOf(cell: number): number {
    return this.isApron(cell) ? cell + this.floorsToTwin(cell) * this.stride : cell
  }

  /** Blends between the four nearest cells that have ground. NaN if none has. */
  heightAt(x: number, y: number): number {
    const { heights, width, cellSize, storey } = this.plan
    if (!heights) return this.floorAt(y) * storey
    const across = x / cellSize - 0.5
    const down = y / cellSize - 0.5
    const left = Math.floor(across)
    const top = Math.floor(down)
    let sum = 0
    let weights = 0
    for (let corner = 0; corner < 4; corner++) {
      const column = left + (corner & 1)
      const row = top + (corner >> 1)
      const cell = row * width + column
      if (
        !(column >= 0 && column < width && cell >= 0 && cell < heights.length) ||
        Number.isNaN(heights[cell])
      )
        continue
      const weight = (1 - Math.abs(across - column)) * (1 - Math.abs(down - row)) + 1e-9
      sum += heights[cell] * weight
      weights += weight
    }
    return sum / weights
  }

  /** The floor whose ground suits a height best, at a point that is given from a floor's top left. */
  floorByHeight({ x, y }: Point, height: number): number {
    const { heights, storey } = this.plan
    const misfit = (ground: number) => (height >= ground ? height - ground : SUNKEN * (ground - height))
    let best = 0
    let least = Infinity
    // Most points are right on their ground. The rest may be inside a wall or a table.
    for (let within = 0; within <= NEARBY && least > SNUG; within += NEARBY)
      for (let floor = 0; floor < this.count; floor++) {
        const at = { x, y: y + floor * this.pitch }
        const spot = heights && within > 0 ? nearestCentre(this.plan, at, within, this.#hasHeight) : at
        const cell = spot ? this.cellAt(spot.x, spot.y) : -1
        const away = spot ? Math.abs(spot.x - at.x) + Math.abs(spot.y - at.y) : 0
        const score = misfit(heights ? heights[cell] : floor * storey) + away
        if (!(score < least)) continue
        least = score
        best = this.isApron(cell) ? floor + this.floorsToTwin(cell) : floor
      }
    return best
  }

  down(x0: number, y0: number, x1: number, y1: number): number {
    const floors = this.floorAt(y1) - this.floorAt(y0)
    const isJoined =
      floors === 0 ||
      (this.plan.twins !== undefined &&
        (Math.abs(this.heightAt(x0, y0) - this.heightAt(x1, y1)) < SAME_STOREY ||
          this.isClear(x0, y0, x1, y1)))
    return isJoined ? y1 - y0 - floors * this.pitch : Infinity
  }

  keepFloor(y: number, ys: Float32Array, ids: Int32Array | Uint32Array, count: number): number {
    const floor = this.floorAt(y)
    let kept = 0
    for (let i = 0; i < count; i++) if (this.floorAt(ys[ids[i]]) === floor) ids[kept++] = ids[i]
    return kept
  }

  /** Whether the straight line over the ground, and over any seams, leads from one point to another. */
  isClear(x0: number, y0: number, x1: number, y1: number): boolean {
    const { width, cellSize } = this.plan
    const [start, end] = [this.cellAt(x0, y0), this.cellAt(x1, y1)]
    if (start < 0 || end < 0) return false
    const dx = x1 - x0
    const dy = this.unstack(y1) - this.unstack(y0)
    let columns = Math.abs((end % width) - (start % width))
    let rows = Math.abs((((end % this.stride) / width) | 0) - (((start % this.stride) / width) | 0))
    // Metres to the next border of a column and of a row.
    let toColumn = dx > 0 ? cellSize - (x0 % cellSize) : x0 % cellSize
    let toRow = dy > 0 ? cellSize - (y0 % cellSize) : y0 % cellSize
    let cell = this.homeOf(start)
    while (this.ground[cell] < Ground.Wall && columns + rows > 0) {
      if (rows === 0 || (columns > 0 && toColumn * Math.abs(dy) < toRow * Math.abs(dx))) {
        cell = this.homeOf(cell + Math.sign(dx))
        toColumn += cellSize
        columns--
      } else {
        cell = this.homeOf(cell + Math.sign(dy) * width)
        toRow += cellSize
        rows--
      }
    }
    return cell === this.homeOf(end) && this.ground[cell] < Ground.Wall
  }

  readonly #hasHeight = (cell: number) => !Number.isNaN(this.plan.heights?.[cell])
}
