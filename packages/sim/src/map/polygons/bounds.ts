import type { Area, Point } from '../features.ts'

export function boundsOf(points: readonly Point[]): Area {
  const x = points.reduce((least, point) => Math.min(least, point.x), Infinity)
  const y = points.reduce((least, point) => Math.min(least, point.y), Infinity)
  const width = points.reduce((most, point) => Math.max(most, point.x - x), 0)
  const height = points.reduce((most, point) => Math.max(most, point.y - y), 0)
  return { x, y, width, height }
}

/** Keeps an edge that rounding has moved a hair past a whole number from adding a row or column. */
const HAIR = 1e-6

/** The least area with whole sides that holds the points. */
export function wholeBoundsOf(points: readonly Point[]): Area {
  const exact = boundsOf(points)
  const [x, y] = [Math.floor(exact.x + HAIR), Math.floor(exact.y + HAIR)]
  const width = Math.ceil(exact.x + exact.width - HAIR) - x
  return { x, y, width, height: Math.ceil(exact.y + exact.height - HAIR) - y }
}

export const cornersOfArea = ({ x, y, width, height }: Area): Point[] => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
]
