import { type Area, Ground, ONE_WAY, type Point } from '../../map/index.ts'
import { wholeBoundsOf } from '../../map/polygons/bounds.ts'
import type { Paint } from '../../map/polygons/canvas.ts'
import type { Walls } from './blocking.ts'
import { type Floor, runsOfTiles, shiftOf } from './floors.ts'
import { areaOutline, isSquare, minus, plus, tileOutline, toGround, toPixels } from './grid.ts'
import { forEachObject, forEachTile } from './layers.ts'
import type { Grid, Layer, LevelObject, Outline, Owner, Sheet } from './model.ts'
import { directionOf, flagOf, groundDirection, vectorOf, wholeOf } from './properties.ts'
import { anchorOf, collisionOfObject, collisionOfTile, flipped, moved, outlineOf } from './shapes.ts'

/** Tile ids whose meaning is kept at a time. */
const MOST_KNOWN = 100_000

/** Takes a level's parts, in tiles from its top left corner. The floor comes first. */
export interface Pen {
  floor(points: readonly Point[]): void
  /** One of the level's own squares. */
  tile(x: number, y: number, paint: Paint): void
  /** A tile that is not one of them. */
  patch(points: readonly Point[], paint: Paint): void
  wall(outline: Outline): void
}

/** A level laid out on the ground, in the tiles of its first sheet. It can be drawn at any fineness. */
export class Drawing {
  readonly grid: Grid
  /** Where the level lies among those tiles. */
  readonly box: Area
  readonly #sheets: readonly Sheet[]
  readonly #floors: readonly Floor[]
  readonly #walls: Walls
  readonly #start: Point

  constructor(sheets: readonly Sheet[], floors: readonly Floor[], walls: Walls) {
    this.grid = sheets[0].grid
    this.#start = sheets[0].at
    this.#sheets = sheets
    this.#floors = floors
    this.#walls = walls
    const corners = floors.flatMap(({ sheet, tiles }) =>
      extremesOf(sheet.grid, tiles).map((point) =>
        toGround(this.grid, minus(plus(point, sheet.at), this.#start)),
      ),
    )
    this.box = wholeBoundsOf(corners)
  }

  /** From the editor's pixels to tiles from the level's top left corner. */
  readonly fromPixels = (pixels: Point): Point =>
    minus(toGround(this.grid, minus(pixels, this.#start)), this.box)

  readonly toPixels = (tiles: Point): Point => plus(toPixels(this.grid, plus(tiles, this.box)), this.#start)

  outlineOf(object: LevelObject, layer: Layer, sheet: Sheet): Outline {
    return moved(outlineOf(object, sheet.grid), this.#placing(plus(layer.offset, sheet.at)))
  }

  async draw(pen: Pen): Promise<void> {
    for (const floor of this.#floors) await this.#drawFloor(floor, pen)
    for (const sheet of this.#sheets)
      for (const layer of sheet.layers) await this.#drawTiles(sheet, layer, pen)
    forEachObject(this.#sheets, (object, layer, sheet) => {
      if (this.#walls.blocks(layer, inLayer(layer, object))) pen.wall(this.outlineOf(object, layer, sheet))
      else if (object.tile?.collision && this.#walls.shapesIn.has(layer)) {
        const place = this.#placing(plus(layer.offset, sheet.at))
        for (const outline of collisionOfObject(object, object.tile.collision(), sheet.grid))
          pen.wall(moved(outline, place))
      }
    })
  }

  #placing(offset: Point): (pixels: Point) => Point {
    return (pixels) => this.fromPixels(plus(pixels, offset))
  }

  async #drawFloor(floor: Floor, pen: Pen): Promise<void> {
    const { grid, at } = floor.sheet
    const place = this.#placing(at)
    for (const tiles of this.#walls.empty ? await runsOfTiles(floor) : [floor.tiles]) {
      if (isSquare(grid)) pen.floor(areaOutline(grid, tiles).map(place))
      else {
        for (let row = tiles.y; row < tiles.y + tiles.height; row++)
          for (let x = tiles.x; x < tiles.x + tiles.width; x++)
            pen.floor(tileOutline(grid, x, row).map(place))
      }
    }
  }

  #drawTiles(sheet: Sheet, layer: Layer, pen: Pen): Promise<void> {
    const { grid } = sheet
    const start = plus(layer.offset, sheet.at)
    const shift = shiftOf(grid, layer)
    const place = this.#placing(isSquare(grid) ? sheet.at : start)
    const first = this.fromPixels(sheet.at)
    const isOnGrid =
      isSquare(grid) &&
      grid.tilewidth === this.grid.tilewidth &&
      grid.tileheight === this.grid.tileheight &&
      [first.x, first.y].every(Number.isInteger)
    const known = new Map<number, Meaning>()
    return forEachTile(sheet, layer, (column, row, gid) => {
      const x = first.x + column + shift.x
      const y = first.y + row + shift.y
      const isOutside = isOnGrid && (x < 0 || y < 0 || x >= this.box.width || y >= this.box.height)
      if (isOutside && !this.#walls.shapesIn.has(layer)) return
      let meaning = known.get(gid)
      if (!meaning) {
        if (known.size === MOST_KNOWN) known.clear()
        meaning = this.#meaningOf(gid, layer, sheet)
        known.set(gid, meaning)
      }
      const { paint, outlines } = meaning
      if (paint && !isOnGrid) pen.patch(tileOutline(grid, column + shift.x, row + shift.y).map(place), paint)
      else if (paint && !isOutside) pen.tile(x, y, paint)
      if (outlines.length === 0) return
      const fromAnchor = this.#placing(plus(anchorOf(grid, column, row), start))
      for (const outline of outlines) pen.wall(moved(outline, fromAnchor))
    })
  }

  #meaningOf(gid: number, layer: Layer, sheet: Sheet): Meaning {
    const { grid } = sheet
    const tile = sheet.tileOf(gid)
    const owner = inLayer(layer, tile)
    const way = directionOf(owner.properties, 'walkDirection')
    const isWall = this.#walls.blocks(layer, owner)
    const ground = isWall
      ? Ground.Wall
      : flagOf(owner.properties, 'panicOnly')
        ? Ground.PanicOnly
        : Ground.Open
    const cost = wholeOf(owner.properties, 'walkCost', 255)
    const direction =
      way &&
      groundDirection(flipped(vectorOf(way), gid, grid), grid) +
        (flagOf(owner.properties, 'oneWay') ? ONE_WAY : 0)
    const collision = !isWall && this.#walls.shapesIn.has(layer) && tile?.collision?.()
    return {
      paint: ground || cost || direction !== undefined ? { ground, cost, direction } : undefined,
      outlines: collision ? collisionOfTile(collision, gid, grid) : [],
    }
  }
}

/** What a tile id means in a layer. */
interface Meaning {
  readonly paint: Paint | undefined
  readonly outlines: readonly Outline[]
}

const inLayer = (layer: Layer, owner: Owner | undefined): Owner => ({
  class: owner?.class,
  properties: new Map([...layer.properties, ...(owner?.properties ?? [])]),
})

/** Points that reach as far as a rectangle of tiles does. Staggered rows reach furthest by turns. */
function extremesOf(grid: Grid, tiles: Area): Point[] {
  if (isSquare(grid)) return areaOutline(grid, tiles)
  const ends = (first: number, count: number) => [first, first + Math.min(1, count - 1), first + count - 1]
  return ends(tiles.x, tiles.width).flatMap((x) =>
    ends(tiles.y, tiles.height).flatMap((y) => tileOutline(grid, x, y)),
  )
}
