import type { CellMap } from './cell-map.ts'
import { checkMapSize } from './cells.ts'
import { createCellMap } from './create-cell-map.ts'
import type { NamedArea } from './features.ts'
import { Direction, Ground, ONE_WAY } from './ground.ts'
import type { CellMapOptions } from './map-options.ts'

const ARROWS: Record<string, Direction> = {
  '>': Direction.East,
  v: Direction.South,
  '<': Direction.West,
  '^': Direction.North,
}

/**
 * Makes a map from rows of text, a character to a cell: `.` open, `#` wall, `,` panic-only, `2` to `9` a
 * cost, and `>` `<` `^` `v` a preferred direction, or with `oneWay` the only one. A rectangle of `S` is a spawn, of `E` an exit, of `D` an
 * open door and of `X` a closed one. They are named `spawn 1`, `exit 1`, `door 1` and so on, in reading order.
 */
export function drawCellMap(
  rows: readonly string[],
  options: Pick<CellMapOptions, 'cellSize' | 'features'> & { readonly oneWay?: boolean } = {},
): CellMap {
  const { cellSize = 1, features = {} } = options
  const width = rows[0]?.length ?? 0
  const height = rows.length
  checkMapSize(width, height)
  const ground = new Uint8Array(width * height)
  const cost = new Uint8Array(width * height).fill(1)
  const direction = new Uint8Array(width * height)
  const claimed = new Uint8Array(width * height)
  const spawns = [...(features.spawns ?? [])]
  const exits = [...(features.exits ?? [])]
  const doors = [...(features.doors ?? [])]

  const claim = (name: string, x: number, y: number): NamedArea => {
    let right = x
    while (rows[y][right] === rows[y][x] && !claimed[y * width + right]) right++
    let bottom = y
    for (; rows[bottom]?.slice(x, right) === rows[y].slice(x, right); bottom++) {
      claimed.fill(1, bottom * width + x, bottom * width + right)
    }
    return {
      name,
      x: x * cellSize,
      y: y * cellSize,
      width: (right - x) * cellSize,
      height: (bottom - y) * cellSize,
    }
  }

  for (const [y, row] of rows.entries()) {
    if (row.length !== width) throw new Error(`Row ${y} has ${row.length} cells, but row 0 has ${width}`)
    for (let x = 0, cell = y * width; x < width; x++, cell++) {
      const mark = row[x]
      if (mark === '.' || claimed[cell]) continue
      if (mark === '#') ground[cell] = Ground.Wall
      else if (mark === ',') ground[cell] = Ground.PanicOnly
      else if (mark >= '2' && mark <= '9') cost[cell] = Number(mark)
      else if (mark in ARROWS) direction[cell] = ARROWS[mark] + (options.oneWay ? ONE_WAY : 0)
      else if (mark === 'S') spawns.push(claim(`spawn ${spawns.length + 1}`, x, y))
      else if (mark === 'E') exits.push(claim(`exit ${exits.length + 1}`, x, y))
      else if (mark === 'D' || mark === 'X')
        doors.push({ ...claim(`door ${doors.length + 1}`, x, y), open: mark === 'D' })
      else
        throw new Error(
          `Row ${y}, column ${x}: ${JSON.stringify(mark)} is not one of . # , 2-9 > < ^ v S E D X`,
        )
    }
  }
  return createCellMap({
    width,
    height,
    cellSize,
    ground,
    cost,
    direction,
    features: { ...features, spawns, exits, doors },
  })
}
