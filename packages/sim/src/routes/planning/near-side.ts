import type { MapView } from '../../map/cell-map.ts'
import { nearestCentre } from '../../map/cells.ts'
import type { Point } from '../../map/index.ts'
import { barredTerrain, lengthOf } from '../ground/terrain.ts'
import type { Tracer } from '../ground/tracer.ts'
import type { Trip } from '../requests/trip.ts'

/**
 * For a goal that a traveller cannot stand on or get to: a spot within its radius that they can reach, on their
 * own side. It lies as far in as the ground allows, which leaves the most of the radius for a crowd to share.
 */
export function findNearSide(map: MapView, tracer: Tracer, trip: Trip): Point | undefined {
  const { cellSize } = map
  const entry = findEntry(map, trip)
  if (!entry) return undefined
  const dx = trip.goalX - entry.x
  const dy = trip.goalY - entry.y
  tracer.barred = barredTerrain(trip.panic)
  tracer.line(entry.x / cellSize, entry.y / cellSize, dx / cellSize, dy / cellSize).follow()
  const share = Math.max(0, tracer.share - (tracer.margin * cellSize) / lengthOf(dx, dy))
  return { x: entry.x + dx * share, y: entry.y + dy * share }
}

/** The reachable point in the goal's circle that is nearest to where the straight way enters it. */
function findEntry(map: MapView, { x, y, goalX, goalY, radius, panic }: Trip): Point | undefined {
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
