import { regionsOf } from '../../map/check-map.ts'
import { type CellMap, createCellMap, Ground } from '../../map/index.ts'

/** The same map, with wall for all ground that can be walked to from its edge while the doors are shut. */
export function withoutOutside(given: CellMap): CellMap {
  const { width, height, cellSize, cost, direction, features } = given
  const ground = given.ground.map((each) => (each === Ground.ClosedDoor ? Ground.Open : each))
  const doors = features.doors.map((door) => ({ ...door, open: false }))
  const shut = createCellMap({ width, height, cellSize, ground, features: { doors } })
  const outside = new Set<number>()
  const add = (cell: number) => outside.add(shut.regionOfCell(cell, true))
  for (let x = 0; x < width; x++) [x, (height - 1) * width + x].forEach(add)
  for (let y = 0; y < height; y++) [y * width, (y + 1) * width - 1].forEach(add)
  outside.delete(0)
  for (let cell = 0; cell < ground.length; cell++)
    if (outside.has(shut.regionOfCell(cell, true))) ground[cell] = Ground.Wall
  return createCellMap({ width, height, cellSize, ground, cost, direction, features })
}

/** Whether the largest part of a map holds its first cell and none of its features, as the void round a dungeon does. */
export function isMostlyOutside(map: CellMap): boolean {
  const { spawns, exits, places, doors } = map.features
  const areas = [...spawns, ...exits, ...doors.filter(({ open }) => open)]
  const spots = [
    ...places,
    ...areas.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })),
  ]
  const regions = spots.map(({ x, y }) => map.regionAt(x, y, true)).filter(Boolean)
  const corner = map.regionOfCell(0, true)
  return regions.length > 0 && !regions.includes(corner) && corner === regionsOf(map)[0].region
}
