import type { Area, Point } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'
import type { TiledObject } from './parts.ts'

const QUARTER_SIDES = 6
const HAIR = 1e-6

/** An object's corners in pixels, rotated about its position. */
export function cornersOf(object: TiledObject): Point[] {
  const { x = 0, y = 0, rotation = 0 } = object
  const angle = (rotation * Math.PI) / 180
  const [c, s] = rotation === 0 ? [1, 0] : [cos(angle), sin(angle)]
  const corners = object.polygon ?? object.polyline ?? boxCorners(object)
  return corners.map((point) => ({ x: x + point.x * c - point.y * s, y: y + point.x * s + point.y * c }))
}

function boxCorners(object: TiledObject): Point[] {
  const { width = 0, height = 0, ellipse, capsule, alignment = 'topleft', shift = { x: 0, y: 0 } } = object
  const anchor = alignment === 'unspecified' ? 'bottomleft' : alignment
  const share = (start: string, end: string) => (anchor.includes(start) ? 0 : anchor.includes(end) ? 1 : 0.5)
  const at = (x: number, y: number) => ({
    x: x + shift.x - share('left', 'right') * width,
    y: y + shift.y - share('top', 'bottom') * height,
  })
  if (!ellipse && !capsule) return [at(0, 0), at(width, 0), at(width, height), at(0, height)]
  // Both are a box with round corners, of which an ellipse leaves nothing straight.
  const shorter = Math.min(width, height)
  const [radiusX, radiusY] = ellipse ? [width / 2, height / 2] : [shorter / 2, shorter / 2]
  return [0, 1, 2, 3].flatMap((quarter) => {
    const centreX = quarter === 0 || quarter === 3 ? width - radiusX : radiusX
    const centreY = quarter < 2 ? height - radiusY : radiusY
    return Array.from({ length: QUARTER_SIDES + 1 }, (_, i) => {
      const angle = ((quarter + i / QUARTER_SIDES) * Math.PI) / 2
      return at(centreX + radiusX * cos(angle), centreY + radiusY * sin(angle))
    })
  })
}

export function boundsOf(points: readonly Point[]): Area {
  const x = points.reduce((least, point) => Math.min(least, point.x), Infinity)
  const y = points.reduce((least, point) => Math.min(least, point.y), Infinity)
  const width = points.reduce((most, point) => Math.max(most, point.x - x), 0)
  const height = points.reduce((most, point) => Math.max(most, point.y - y), 0)
  return { x, y, width, height }
}

/** Calls `fill` with runs of the cells that a shape, given in cells, overlaps. */
export function coverShape(
  corners: readonly Point[],
  closed: boolean,
  rows: number,
  fill: (row: number, left: number, right: number) => void,
): void {
  // A line that runs along a cell border overlaps nothing, so it is nudged into the cells beside it.
  const points = closed ? corners : corners.map(({ x, y }) => ({ x: x + 1e-3, y: y + 1e-3 }))
  const { y, height } = boundsOf(points)
  for (let row = Math.max(Math.floor(y), 0); row < Math.min(y + height, rows); row++) {
    const crossings: number[] = []
    for (let i = closed ? 0 : 1; i < points.length; i++) {
      const from = points[(i || points.length) - 1]
      const to = points[i]
      const top = Math.max(Math.min(from.y, to.y), row + HAIR)
      const bottom = Math.min(Math.max(from.y, to.y), row + 1 - HAIR)
      if (top > bottom) continue
      const xAt = (level: number) => from.x + ((to.x - from.x) * (level - from.y)) / (to.y - from.y)
      const ends = from.y === to.y ? [from.x, to.x] : [xAt(top), xAt(bottom)]
      fill(row, Math.floor(Math.min(...ends) + HAIR), Math.ceil(Math.max(...ends) - HAIR))
      if (closed && from.y <= row + 0.5 !== to.y <= row + 0.5) crossings.push(xAt(row + 0.5))
    }
    crossings.sort((a, b) => a - b)
    for (let i = 1; i < crossings.length; i += 2)
      fill(row, Math.round(crossings[i - 1]), Math.round(crossings[i]))
  }
}
