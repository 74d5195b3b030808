import { Ground, type Point } from '@bt-ecs/sim'
import type { Grid, Stage } from '../../shared/stage.ts'
import { fade, type Pen } from '../pen.ts'

const RAYS = 40

/** Metres from a point to the first wall in a direction, stepping from one cell border to the next. */
function reachOf(
  { width, height, cellSize, ground }: Grid,
  from: Point,
  dx: number,
  dy: number,
  range: number,
) {
  let column = Math.floor(from.x / cellSize)
  let row = Math.floor(from.y / cellSize)
  for (;;) {
    const toColumn = dx ? ((column + Number(dx > 0)) * cellSize - from.x) / dx : Infinity
    const toRow = dy ? ((row + Number(dy > 0)) * cellSize - from.y) / dy : Infinity
    const metres = Math.min(toColumn, toRow, range)
    if (toColumn < toRow) column += Math.sign(dx)
    else row += Math.sign(dy)
    const isOutside = column < 0 || row < 0 || column >= width || row >= height
    if (!(metres < range) || isOutside || ground[row * width + column] >= Ground.Wall) return metres
  }
}

/** A sight cone, cut short by walls. `heading` is in radians. */
export function drawSight(
  pen: Pen,
  grid: Grid,
  { range, angle }: Stage['sight'],
  { at, heading, alpha }: { at: Point; heading: number; alpha: number },
): void {
  pen.beginPath()
  pen.moveTo(at.x, at.y)
  for (let ray = 0; ray <= RAYS; ray++) {
    const way = heading + (ray / RAYS - 0.5) * ((angle * Math.PI) / 180)
    const [dx, dy] = [Math.cos(way), Math.sin(way)]
    const metres = reachOf(grid, at, dx, dy, range)
    pen.lineTo(at.x + dx * metres, at.y + dy * metres)
  }
  // Fading out beyond the range leaves the cone a faint edge.
  pen.fillStyle = fade(pen, at.x, at.y, 1.25 * range, '130 185 255', alpha)
  pen.fill()
}
