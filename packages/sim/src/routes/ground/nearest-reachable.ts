import type { MapView } from '../../map/cell-map.ts'
import type { Point } from '../../map/index.ts'

/** The centre of the cell nearest to a goal, of those that can be walked to from a start. */
export function nearestReachable(map: MapView, start: Point, goal: Point, panic: boolean): Point | undefined {
  const { cellSize, width } = map
  const bounds = map.patches().rectangles()
  const region = map.regionAt(start.x, start.y, panic)
  const nearestCentre = (metres: number, first: number, end: number) =>
    (Math.max(first, Math.min(Math.floor(metres / cellSize), end - 1)) + 0.5) * cellSize
  let nearest: Point | undefined
  let least = Infinity
  for (let at = 0; at < bounds.length && region !== 0; at += 4) {
    const x = nearestCentre(goal.x, bounds[at], bounds[at + 2])
    const y = nearestCentre(goal.y, bounds[at + 1], bounds[at + 3])
    const squared = (x - goal.x) * (x - goal.x) + (y - goal.y) * (y - goal.y)
    if (!(squared < least) || map.regionOfCell(bounds[at + 1] * width + bounds[at], panic) !== region)
      continue
    least = squared
    nearest = { x, y }
  }
  return nearest
}
