import { type CellBox, cellsUnder, forEachCell, widen } from '../../map/cells.ts'
import { type Area, Ground } from '../../map/index.ts'

interface Cells {
  readonly width: number
  readonly height: number
  readonly ground: Uint8Array
}

/** 1 for each wall, with the doors cut through. Doors are given in tiles. */
function wallsOf({ width, height, ground }: Cells, perTile: number, doors: readonly Area[]): Uint8Array {
  const walls = ground.map((each) => Number(each === Ground.Wall))
  for (const door of doors) {
    forEachCell(cellsUnder({ width, height, cellSize: 1 / perTile }, door), width, (cell) => {
      walls[cell] = 0
    })
  }
  return walls
}

/** For each cell, the first of those that it is joined to, counted from 1. Walls that reach the edge have 0. */
function piecesOf(walls: Uint8Array, width: number): Int32Array {
  const parents = new Int32Array(walls.length + 1).map((_, i) => i)
  const rootOf = (from: number) => {
    let at = from
    while (parents[at] !== at) at = parents[at] = parents[parents[at]]
    return at
  }
  const join = (cell: number, other: number) => {
    if (other >= 0 && walls[cell] !== walls[other]) return
    const [a, b] = [rootOf(cell + 1), rootOf(other + 1)]
    parents[Math.max(a, b)] = Math.min(a, b)
  }
  for (let cell = 0; cell < walls.length; cell++) {
    const x = cell % width
    if (x > 0) join(cell, cell - 1)
    if (cell >= width) join(cell, cell - width)
    if (!walls[cell]) continue
    if (x === 0 || x === width - 1 || cell < width || cell >= walls.length - width) join(cell, -1)
    // Nobody passes between walls that touch at a corner.
    if (cell >= width && x > 0) join(cell, cell - width - 1)
    if (cell >= width && x < width - 1) join(cell, cell - width + 1)
  }
  for (let at = 1; at < parents.length; at++) parents[at] = parents[parents[at]]
  return parents.subarray(1)
}

/**
 * Whether a level in whole tiles has all the ways that it has in finer cells. A gap that closes either joins
 * two walls, parts two floors, or leaves floor with no open tile beside it.
 */
export function keepsGaps(tiles: Cells, cells: Cells, doors: readonly Area[]): boolean {
  // Doors that overlap are refused later, and could take long to cut.
  if (doors.reduce((sum, door) => sum + door.width * door.height, 0) > 4 * tiles.ground.length) return true
  const perTile = cells.width / tiles.width
  const [tileWalls, cellWalls] = [wallsOf(tiles, 1, doors), wallsOf(cells, perTile, doors)]
  const [tilePieces, cellPieces] = [piecesOf(tileWalls, tiles.width), piecesOf(cellWalls, cells.width)]
  const wallIn = new Map([[0, 0]])
  const floorIn = new Map<number, number>()
  const isOnly = (pairs: Map<number, number>, whole: number, part: number) =>
    (pairs.get(whole) ?? pairs.set(whole, part).get(whole)) === part
  const hasFloor = (box: CellBox) => {
    let found = false
    forEachCell(box, tiles.width, (tile) => {
      found ||= !tileWalls[tile]
    })
    return found
  }
  const size = { width: tiles.width, height: tiles.height, cellSize: 1 }
  return cellWalls.every((isWall, cell) => {
    const left = Math.floor((cell % cells.width) / perTile)
    const top = Math.floor(cell / cells.width / perTile)
    const tile = top * tiles.width + left
    if (!tileWalls[tile]) return isWall || isOnly(floorIn, cellPieces[cell], tilePieces[tile])
    if (isWall) return isOnly(wallIn, tilePieces[tile], cellPieces[cell])
    // A round shape that touches the edge leaves a long sliver there, which leads nowhere.
    if (left === 0 || top === 0 || left === tiles.width - 1 || top === tiles.height - 1) return true
    return hasFloor(widen({ left, top, right: left + 1, bottom: top + 1 }, 1, size))
  })
}
