import { Ground } from '../../map/index.ts'
import { boundsOf } from '../../map/polygons/bounds.ts'
import type { Outline } from './model.ts'

/** The sum of each shape's corners times the rows that it spans. */
const MAX_WORK = 20_000_000
const HAIR = 1e-6

/** Gives a function that walls up every cell that a shape overlaps. */
export function wholeTileWalls(
  width: number,
  height: number,
): (outline: Outline, ground: Uint8Array) => void {
  let work = 0
  return (outline, ground) => {
    work += outline.points.length * Math.min(boundsOf(outline.points).height + 1, height)
    if (work > MAX_WORK)
      throw new Error(`the shapes that block the way are over the limit of ${MAX_WORK} corners times rows`)
    coverShape(outline, height, (row, left, right) => {
      if (right > 0)
        ground.fill(Ground.Wall, row * width + Math.max(left, 0), row * width + Math.min(right, width))
    })
  }
}

/** Calls `fill` with runs of the cells that a shape, given in cells, overlaps. */
function coverShape(
  { points: corners, isClosed: closed }: Outline,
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
