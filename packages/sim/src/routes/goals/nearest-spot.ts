import type { MapView } from '../../map/cell-map.ts'
import { nearestCentre } from '../../map/cells.ts'
import type { Point } from '../../map/index.ts'
import type { Raycast } from '../ground/raycast.ts'
import { barredTerrain, lengthOf } from '../ground/terrain.ts'
import type { RouteQuery } from '../requests/route-query.ts'

/**
 * For a goal that a person cannot stand on or get to: a spot within its radius that they can reach, on their
 * own side. It lies as far in as the ground allows, which leaves the most of the radius for a crowd to share.
 */
export function findNearSide(map: MapView, ray: Raycast, query: RouteQuery): Point | undefined {
  const { cellSize } = map
  const entry = findEntry(map, query)
  if (!entry) return undefined
  const dx = query.goalX - entry.x
  const dy = query.goalY - entry.y
  ray.barred = barredTerrain(query.panic)
  ray.line(entry.x / cellSize, entry.y / cellSize, dx / cellSize, dy / cellSize).follow()
  const share = Math.max(0, ray.share - (ray.margin * cellSize) / lengthOf(dx, dy))
  return { x: entry.x + dx * share, y: entry.y + dy * share }
}

/** The reachable point in the goal's circle that is nearest to where the straight way enters it. */
function findEntry(map: MapView, { x, y, goalX, goalY, radius, panic }: RouteQuery): Point | undefined {
  const { cellSize, width } = map
  const region = map.regionAt(x, y, panic)
  if (region === 0) return undefined
  const distance = lengthOf(x - goalX, y - goalY)
  if (distance <= radius) return { x, y }
  const rim = { x: goalX + ((x - goalX) * radius) / distance, y: goalY + ((y - goalY) * radius) / distance }
  if (map.regionAt(rim.x, rim.y, panic) === region) return rim
  const isInCircle = (cell: number) =>
    lengthOf(
      ((cell % width) + 0.5) * cellSize - goalX,
      (Math.floor(cell / width) + 0.5) * cellSize - goalY,
    ) <= radius
  return nearestCentre(
    map,
    rim,
    2 * radius,
    (cell) => isInCircle(cell) && map.regionOfCell(cell, panic) === region,
  )
}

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
