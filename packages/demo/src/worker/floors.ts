import type { Area, CellMap, Crowd, Point } from '@bt-ecs/sim'
import type { Stage } from '@bt-ecs/sim/scenes'
import type { Floor } from '../protocol/stage.ts'

/** Where a floor lies in a map, which has its floors one below another. */
export function areaOfFloor({ width, height, cellSize, floors }: CellMap, floor = 0): Area {
  return {
    x: 0,
    y: floor * (floors?.pitch ?? 0),
    width: width * cellSize,
    height: floors?.depth ?? height * cellSize,
  }
}

export const floorsOf = ({ crowd: { map }, floorNames = [] }: Stage): Floor[] =>
  Array.from({ length: map.floors?.count ?? 1 }, (_, floor) => ({
    ...areaOfFloor(map, floor),
    name: floorNames[floor] ?? `Floor ${floor}`,
  }))

export function countByFloor({ map: { floors }, people, idLimit }: Crowd): number[] | undefined {
  if (!floors || floors.count === 1) return undefined
  const counts = Array.from({ length: floors.count }, () => 0)
  for (let id = 1; id < idLimit; id++) if (people.entity[id] !== 0) counts[floors.floorAt(people.y[id])]++
  return counts
}

/** A point of the game's as a new point of the map. */
export function onMap({ space }: Crowd, point: Point): Point {
  const { x, y } = space.toMap(point)
  return { x, y }
}
