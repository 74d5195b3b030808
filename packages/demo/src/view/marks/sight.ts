import { Ground, type Point } from '@bt-ecs/sim'
import { headingOf, Kind, Look, lookOf, positionOf } from '../../protocol/frame.ts'
import type { Grid, StageInfo } from '../../protocol/stage.ts'
import { fade, type Pen, touches } from '../pen.ts'

import type { Moment } from './moment.ts'

const RAYS = 40
/** More cones than this would be a haze, so only those nearest the middle of the view are drawn. */
const MOST_CONES = 20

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
function drawCone(
  pen: Pen,
  grid: Grid,
  { range, angle }: StageInfo['sight'],
  { at, heading, strength }: { at: Point; heading: number; strength: number },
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
  pen.fillStyle = fade(pen, at.x, at.y, 1.25 * range, '130 185 255', strength)
  pen.fill()
}

/** What the guards in view can see. */
export function drawSight(
  pen: Pen,
  { grid, sight }: StageInfo,
  { frame, alpha, view, selected }: Moment,
): void {
  const offCentre = ({ x, y }: Point) => Math.hypot(x - view.x - view.width / 2, y - view.y - view.height / 2)
  const guards = frame.cast
    .filter(
      (entity) => lookOf(frame, entity, Look.Kind) === Kind.Guard && lookOf(frame, entity, Look.Health) > 0,
    )
    .map((entity) => ({ entity, at: positionOf(frame, entity, alpha) }))
    .filter(({ at }) => touches(view, at.x, at.y, sight.range))
    .sort((a, b) => offCentre(a.at) - offCentre(b.at))
    .filter(({ entity }, rank) => rank < MOST_CONES || entity === selected)
  for (const [rank, { entity, at }] of guards.entries()) {
    // The cones of a squad overlap, and share one cone's worth of light.
    const company = guards.filter((other) => Math.hypot(other.at.x - at.x, other.at.y - at.y) < 5).length
    const strength = entity === selected ? 0.4 : (0.3 / company) * Math.min((MOST_CONES - rank) / 5, 1)
    drawCone(pen, grid, sight, { at, heading: headingOf(frame, entity, alpha), strength })
  }
}
