import { type Area, Ground, MAX_MAP_SIDE, type Point } from '../../map/index.ts'
import { Canvas, cellsInGap } from '../../map/polygons/canvas.ts'
import type { Drawing, Pen } from './drawing.ts'
import { isSquare } from './grid.ts'
import { keepsGaps } from './keeps-gaps.ts'
import type { Outline } from './model.ts'
import { wholeTileWalls } from './whole-tiles.ts'

export const MAX_CELLS_PER_TILE = 16
/** Unless asked for, cells are no smaller than this many metres, and no more than `MOST_CELLS`. */
const FINEST = 0.25
const MOST_CELLS = 8_388_608
/** Cells to a tile that keep the form of a hexagon or a diamond. */
const FOR_SLANTS = 4
const WALL = { ground: Ground.Wall }

interface Cutting {
  /** Metres along a tile's side. */
  readonly tileSize: number
  readonly cellsPerTile: number | undefined
  /** When shapes take every tile that they overlap. */
  readonly wholeTiles: 'always' | 'if harmless' | 'never'
  /** In tiles. */
  readonly doors: readonly Area[]
}

function penOn(canvas: Canvas, perTile: number): Pen {
  const inCells = (points: readonly Point[]) => points.map(({ x, y }) => ({ x: x * perTile, y: y * perTile }))
  return {
    floor: (points) => canvas.clear([inCells(points)]),
    tile: (x, y, paint) =>
      canvas.box(
        { left: x * perTile, top: y * perTile, right: (x + 1) * perTile, bottom: (y + 1) * perTile },
        paint,
      ),
    patch: (points, paint) => canvas.fill([inCells(points)], paint),
    wall: ({ points, isClosed }) =>
      isClosed ? canvas.fill([inCells(points)], WALL) : canvas.line(inCells(points)),
  }
}

async function drawAt(drawing: Drawing, perTile: number, tileSize: number): Promise<Canvas> {
  const canvas = new Canvas(drawing.box.width * perTile, drawing.box.height * perTile, Ground.Wall)
  await drawing.draw(penOn(canvas, perTile))
  // However small the tiles are, a gap of a whole one stays open.
  const most = isSquare(drawing.grid) ? perTile : Math.ceil(perTile / 2)
  canvas.finish(Math.min(cellsInGap(tileSize / perTile), most))
  return canvas
}

/** A shape's length and thickness, as if it were a strip. */
function measure({ points, isClosed }: Outline) {
  let [length, area] = [0, 0]
  for (const [i, to] of points.entries()) {
    const from = points.at(i - 1) as Point
    length += Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)) / 2
    area += (from.x * to.y - to.x * from.y) / 2
  }
  return { length, thickness: isClosed && length > 0 ? Math.abs(area) / length : 0 }
}

function isThin(outline: Outline): boolean {
  const { length, thickness } = measure(outline)
  return thickness < 0.5 && length > 6 * thickness
}

/** The fewest cells to a tile that draw a shape exactly, or infinity. */
function finenessOf(outline: Outline): number {
  const { points } = outline
  const isUpright = points.every(({ x, y }, i) => x === points.at(i - 1)?.x || y === points.at(i - 1)?.y)
  if (!isUpright || measure(outline).thickness === 0) return Infinity
  for (let perTile = 1; perTile <= MAX_CELLS_PER_TILE; perTile *= 2)
    if (points.every(({ x, y }) => Number.isInteger(x * perTile) && Number.isInteger(y * perTile)))
      return perTile
  return Infinity
}

/** Draws a level at a cell to a tile, and finds how many it would take to be exact. */
async function drawInTiles(drawing: Drawing, wholeTiles: Cutting['wholeTiles']) {
  const canvas = new Canvas(drawing.box.width, drawing.box.height, Ground.Wall)
  const pen = penOn(canvas, 1)
  const cover = wholeTileWalls(canvas.width, canvas.height)
  let thin: Uint8Array | undefined
  let exactAt = 1
  const note = (outline: Outline) => {
    if (exactAt < Infinity) exactAt = Math.max(exactAt, finenessOf(outline))
  }
  await drawing.draw({
    ...pen,
    floor(points) {
      note({ points, isClosed: true })
      pen.floor(points)
    },
    patch(points, paint) {
      note({ points, isClosed: true })
      pen.patch(points, paint)
    },
    wall(outline) {
      note(outline)
      if (wholeTiles === 'never') pen.wall(outline)
      else if (wholeTiles === 'if harmless' && isThin(outline)) {
        thin ??= new Uint8Array(canvas.ground.length)
        cover(outline, thin)
      } else cover(outline, canvas.ground)
    },
  })
  canvas.finish(1)
  // The tiles that are wall only for a line or a thin wall.
  const thinTiles: number[] = []
  thin?.forEach((ground, tile) => {
    if (ground <= canvas.ground[tile]) return
    canvas.ground[tile] = ground
    thinTiles.push(tile)
  })
  return { canvas, exactAt, thinTiles }
}

/** Turns a level into cells, as few as keep its gaps open. */
export async function cutCells(drawing: Drawing, { tileSize, cellsPerTile, wholeTiles, doors }: Cutting) {
  if (cellsPerTile) return { canvas: await drawAt(drawing, cellsPerTile, tileSize), isTooLarge: false }
  const least = isSquare(drawing.grid) ? 1 : FOR_SLANTS
  const tiles = least === 1 || wholeTiles === 'always' ? await drawInTiles(drawing, wholeTiles) : undefined
  if (tiles && (tiles.exactAt === 1 || wholeTiles === 'always'))
    return { canvas: tiles.canvas, isTooLarge: false }

  const { width, height } = drawing.box
  const fits = (perTile: number) =>
    width * height * perTile * perTile <= MOST_CELLS && Math.max(width, height) * perTile <= MAX_MAP_SIDE
  const isWanted = (perTile: number) =>
    perTile <= Math.min(tiles?.exactAt ?? Infinity, MAX_CELLS_PER_TILE, tileSize / FINEST)
  let perTile = least
  while (isWanted(2 * perTile) && fits(2 * perTile)) perTile *= 2
  const isTooLarge = isWanted(2 * perTile)
  const rough = wholeTiles === 'if harmless' ? tiles : undefined
  if (rough?.thinTiles.length === 0 && !fits(1)) return { canvas: rough.canvas, isTooLarge }
  const fine = await drawAt(drawing, perTile, tileSize)
  // With no finer cells to go to, a line takes whole tiles either way, unless it runs along the border.
  const isWasted = (tile: number) =>
    perTile > 1 || ((tile < width || tile % width === 0) && fine.ground[tile] !== Ground.Wall)
  // Tiles that are too small to be cut are as fine as gaps need.
  const isHarmless =
    rough &&
    !rough.thinTiles.some(isWasted) &&
    (tileSize < 2 * FINEST || keepsGaps(rough.canvas, fine, doors))
  return { canvas: isHarmless ? rough.canvas : fine, isTooLarge }
}
