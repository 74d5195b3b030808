import { cellsUnder, forEachCell } from '../../map/cells.ts'
import type { CellMap, Point } from '../../map/index.ts'

/** Keeps an edge that lies on a cell's border out of the next cell. */
const HAIR = 1e-4

/** An obstacle's outline in metres from its position: a polygon, or with one corner, a disc round that. */
export class Shape {
  readonly corners: readonly Point[]
  readonly radius: number
  /** No part of it is further than this from the position. */
  readonly reach: number
  /** What `measure` found: metres to the outline, below 0 inside, and the unit direction that leads out. */
  distance = 0.5
  outX = 0.5
  outY = 0.5
  /** The point to measure from. Fields, since a fraction that is passed in a hot loop is boxed. */
  x = 0.5
  y = 0.5

  constructor(corners: readonly Point[], radius: number) {
    this.corners = corners
    this.radius = radius
    this.reach = radius + Math.sqrt(Math.max(...corners.map(({ x, y }) => x * x + y * y)))
  }

  measure(): this {
    const { corners, x, y } = this
    let least = Infinity
    let isInside = false
    for (let i = 0, j = corners.length - 1; i < corners.length; j = i++) {
      const from = corners[j]
      const dx = corners[i].x - from.x
      const dy = corners[i].y - from.y
      const along = Math.max(
        0,
        Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0),
      )
      const awayX = x - from.x - along * dx
      const awayY = y - from.y - along * dy
      if (from.y > y !== corners[i].y > y && x < from.x + ((y - from.y) * dx) / dy) isInside = !isInside
      if (awayX * awayX + awayY * awayY >= least) continue
      least = awayX * awayX + awayY * awayY
      this.outX = awayX
      this.outY = awayY
    }
    const distance = isInside ? -Math.sqrt(least) : Math.sqrt(least)
    this.distance = distance - this.radius
    this.outX = distance === 0 ? 1 : this.outX / distance
    this.outY = distance === 0 ? 0 : this.outY / distance
    return this
  }

  /** The map's cells that it overlaps at a position, on that floor. */
  cellsAt(map: CellMap, at: Point): number[] {
    const { reach } = this
    const { width, cellSize, floors } = map
    const cells: number[] = []
    const box = cellsUnder(map, { x: at.x - reach, y: at.y - reach, width: 2 * reach, height: 2 * reach })
    forEachCell(box, width, (cell) => {
      this.x = ((cell % width) + 0.5) * cellSize - at.x
      this.y = (Math.floor(cell / width) + 0.5) * cellSize - at.y
      if (floors?.floorAt(this.y + at.y) !== floors?.floorAt(at.y)) return
      if (this.measure().distance < 0 || this.#crosses(cellSize / 2 - HAIR)) cells.push(cell)
    })
    return cells
  }

  /** Whether the outline enters the square that reaches `half` metres from the point. */
  #crosses(half: number): boolean {
    return this.corners.some((to, i, corners) => {
      const from = corners.at(i - 1) as Point
      const [dx, dy] = [to.x - from.x, to.y - from.y]
      const beyondX = Math.max(0, Math.abs(this.x - from.x - dx / 2) - Math.abs(dx / 2) - half)
      const beyondY = Math.max(0, Math.abs(this.y - from.y - dy / 2) - Math.abs(dy / 2) - half)
      const aside = Math.abs(dx * (this.y - from.y) - dy * (this.x - from.x))
      return (
        Math.sqrt(beyondX * beyondX + beyondY * beyondY) <= this.radius &&
        aside <= half * (Math.abs(dx) + Math.abs(dy))
      )
    })
  }
}
