import type { Area, Point } from '../../map/index.ts'
import { cornersOfArea } from '../../map/polygons/bounds.ts'
import type { Grid } from './model.ts'

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y })
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y })

/** Whether a grid's tiles are squares on the ground, in rows and columns. */
export const isSquare = ({ orientation }: Grid): boolean =>
  orientation === 'orthogonal' || orientation === 'isometric'

/** The pixels across and down that make a tile's length on the ground, if the grid is not isometric. */
export function unitOf(grid: Grid): Point {
  const shorter = Math.min(grid.tilewidth, grid.tileheight)
  return isSquare(grid) ? { x: grid.tilewidth, y: grid.tileheight } : { x: shorter, y: shorter }
}

/** From pixels to tiles' lengths on the ground, both from where the grid begins. */
export function toGround(grid: Grid, pixels: Point): Point {
  const unit = unitOf(grid)
  const [x, y] = [pixels.x / unit.x, pixels.y / unit.y]
  return grid.orientation === 'isometric' ? { x: y + x, y: y - x } : { x, y }
}

/** The reverse of `toGround`. */
export function toPixels(grid: Grid, { x, y }: Point): Point {
  const unit = unitOf(grid)
  if (grid.orientation !== 'isometric') return { x: x * unit.x, y: y * unit.y }
  return { x: ((x - y) * unit.x) / 2, y: ((x + y) * unit.y) / 2 }
}

/** Where an object's coordinates are drawn. Isometric ones run along the grid, a tile's height to a tile. */
export const project = (grid: Grid, point: Point): Point =>
  grid.orientation === 'isometric'
    ? toPixels(grid, { x: point.x / grid.tileheight, y: point.y / grid.tileheight })
    : point

/** The outline of a tile, in pixels. */
export function tileOutline(grid: Grid, column: number, row: number): Point[] {
  if (isSquare(grid)) return areaOutline(grid, { x: column, y: row, width: 1, height: 1 })
  // A staggered tile is a hexagon with two sides of no length. Tiled halves whole pixels, rounding down.
  const side = grid.orientation === 'hexagonal' ? (grid.hexsidelength ?? 0) : 0
  const isByColumn = grid.staggeraxis === 'x'
  const [sideX, sideY] = isByColumn ? [side, 0] : [0, side]
  const [slantX, slantY] = [(grid.tilewidth - sideX) >> 1, (grid.tileheight - sideY) >> 1]
  const [width, height] = [2 * slantX + sideX, 2 * slantY + sideY]
  const shift = ((isByColumn ? column : row) & 1) === Number(grid.staggerindex !== 'even') ? 0.5 : 0
  const left = isByColumn ? column * (slantX + sideX) : (column + shift) * width
  const top = isByColumn ? (row + shift) * height : row * (slantY + sideY)
  const xs = [0, slantX, slantX + sideX, width, width, slantX + sideX, slantX, 0]
  const ys = [slantY, 0, 0, slantY, slantY + sideY, height, height, slantY + sideY]
  return xs.map((x, i) => ({ x: left + x, y: top + ys[i] }))
}

/** The outline of a rectangle of square tiles, in pixels. */
export const areaOutline = (grid: Grid, tiles: Area): Point[] =>
  cornersOfArea(tiles).map((corner) => toPixels(grid, corner))
