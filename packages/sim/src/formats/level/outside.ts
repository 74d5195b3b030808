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
