import { checkMapSize } from '../../map/cells.ts'
import type { Area, Point } from '../../map/index.ts'
import { isSquare, toGround } from './grid.ts'
import { forEachTile } from './layers.ts'
import type { Grid, Layer, Sheet } from './model.ts'

/** The tiles of a sheet that are part of the level. */
export interface Floor {
  readonly sheet: Sheet
  readonly tiles: Area
}

/** On a square grid, a layer's offset moves its tiles by whole tiles. */
export function shiftOf(grid: Grid, { offset }: Layer): Point {
  const { x, y } = isSquare(grid) ? toGround(grid, offset) : { x: 0, y: 0 }
  return { x: Math.round(x), y: Math.round(y) }
}

async function forEachInUse(sheet: Sheet, visit: (column: number, row: number) => void): Promise<void> {
  for (const layer of sheet.layers) {
    const shift = shiftOf(sheet.grid, layer)
    await forEachTile(sheet, layer, (column, row) => visit(column + shift.x, row + shift.y))
  }
}

/** The floor of each sheet that has one. That of an infinite map is as large as its tiles need. */
export async function floorsOf(sheets: readonly Sheet[]): Promise<Floor[]> {
  const floors: Floor[] = []
  for (const sheet of sheets) {
    const tiles = sheet.floor === 'all in use' ? await tilesInUse(sheet) : sheet.floor
    if (tiles) floors.push({ sheet, tiles })
  }
  if (floors.length === 0) throw new Error('The map is infinite and has no tiles, so it has no size')
  return floors
}

async function tilesInUse(sheet: Sheet): Promise<Area | undefined> {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  await forEachInUse(sheet, (column, row) => {
    left = Math.min(left, column)
    top = Math.min(top, row)
    right = Math.max(right, column + 1)
    bottom = Math.max(bottom, row + 1)
  })
  return left === Infinity ? undefined : { x: left, y: top, width: right - left, height: bottom - top }
}

/** The stretches of a floor's rows in which some layer has a tile. */
export async function runsOfTiles({ sheet, tiles: { x, y, width, height } }: Floor): Promise<Iterable<Area>> {
  checkMapSize(width, height)
  const isUsed = new Uint8Array(width * height)
  await forEachInUse(sheet, (column, row) => {
    if (column >= x && column < x + width) isUsed[(row - y) * width + column - x] = 1
  })
  function* runs() {
    for (let row = 0; row < height; row++) {
      const cells = isUsed.subarray(row * width, (row + 1) * width)
      for (let first = cells.indexOf(1); first >= 0; ) {
        const gap = cells.indexOf(0, first)
        const end = gap < 0 ? width : gap
        yield { x: x + first, y: y + row, width: end - first, height: 1 }
        first = cells.indexOf(1, end)
      }
    }
  }
  return runs()
}
