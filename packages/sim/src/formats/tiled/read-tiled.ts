import { checkMapSize } from '../../map/cells.ts'
import { type CellMap, createCellMap, Ground, type Point } from '../../map/index.ts'
import { type Blocking, chooseBlocking } from './blocking.ts'
import {
  type Layer,
  readDocument,
  TILE_BITS,
  type TiledDocument,
  type TiledLoader,
  type TiledObject,
} from './document.ts'
import { readFeatures } from './features.ts'
import { directionOf, flagOf, flipped, wholeOf } from './properties.ts'
import { within } from './schema.ts'
import { cornersOf, coverShape } from './shapes.ts'

export interface TiledOptions {
  /** May be left out if just one layer or tile property has a name like "collision", "wall" or "solid". */
  readonly blocking?: Blocking
  /** Needed if the map keeps tilesets or templates in other files. */
  readonly load?: TiledLoader
  /** Metres along a tile's side. Each tile is one cell. Default 1. */
  readonly cellSize?: number
}

export interface TiledMap {
  readonly map: CellMap
  /** The tile at the map's top left corner: 0, 0 unless the map is infinite. */
  readonly origin: Point
}

/** Reads an orthogonal Tiled map, as JSON or TMX. Errors name the line, field, layer or object. */
export async function readTiledMap(text: string, options: TiledOptions = {}): Promise<TiledMap> {
  const { cellSize = 1 } = options
  const document = await readDocument(text, options.load)
  const blocking = chooseBlocking(document, options.blocking)
  const { origin, width, height } = extentOf(document)
  checkMapSize(width, height)
  const ground = new Uint8Array(width * height)
  const cost = new Uint8Array(width * height).fill(1)
  const direction = new Uint8Array(width * height)
  const outline = (object: TiledObject, { offset }: Layer, scale: number) =>
    cornersOf(object).map(({ x, y }) => ({
      x: ((x + offset.x) / document.tilewidth - origin.x) * scale,
      y: ((y + offset.y) / document.tileheight - origin.y) * scale,
    }))

  const describe = (layer: Layer, gid: number) => {
    const properties = new Map([
      ...layer.properties,
      ...(document.tiles.get(gid & TILE_BITS)?.properties ?? []),
    ])
    const isWall = blocking.layers.has(layer) || (blocking.property && flagOf(properties, blocking.property))
    const way = directionOf(properties, 'walkDirection')
    return {
      ground: isWall ? Ground.Wall : flagOf(properties, 'panicOnly') ? Ground.PanicOnly : Ground.Open,
      cost: wholeOf(properties, 'walkCost', 255),
      direction: way && flipped(way, gid),
    }
  }
  const paint = (layer: Layer) => {
    const known = new Map<number, ReturnType<typeof describe>>()
    forEachTile(document, layer, (x, y, gid) => {
      if (x < origin.x || y < origin.y || x >= origin.x + width || y >= origin.y + height) return
      const cell = (y - origin.y) * width + x - origin.x
      const tile = known.get(gid) ?? describe(layer, gid)
      known.set(gid, tile)
      ground[cell] = Math.max(ground[cell], tile.ground)
      cost[cell] = tile.cost ?? cost[cell]
      direction[cell] = tile.direction ?? direction[cell]
    })
    for (const object of blocking.layers.has(layer) ? layer.objects : []) {
      coverShape(outline(object, layer, 1), !object.polyline, height, (row, left, right) => {
        if (right > 0)
          ground.fill(Ground.Wall, row * width + Math.max(left, 0), row * width + Math.min(right, width))
      })
    }
  }
  for (const layer of document.layers) await within(`Layer "${layer.path.join('/')}"`, () => paint(layer))
  const features = await readFeatures(document.layers, (object, layer) => outline(object, layer, cellSize))
  return { map: createCellMap({ width, height, cellSize, ground, cost, direction, features }), origin }
}

function forEachTile(
  document: TiledDocument,
  layer: Layer,
  visit: (x: number, y: number, gid: number) => void,
): void {
  const shiftX = Math.round(layer.offset.x / document.tilewidth)
  const shiftY = Math.round(layer.offset.y / document.tileheight)
  for (const { x, y, width, tiles } of layer.chunks) {
    for (let i = 0; i < tiles.length; i++) {
      if (tiles[i] & TILE_BITS) visit(x + shiftX + (i % width), y + shiftY + Math.floor(i / width), tiles[i])
    }
  }
}

/** An infinite map is as large as its tiles need. */
function extentOf(document: TiledDocument) {
  if (!document.infinite) return { origin: { x: 0, y: 0 }, width: document.width, height: document.height }
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const layer of document.layers) {
    forEachTile(document, layer, (x, y) => {
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x + 1)
      bottom = Math.max(bottom, y + 1)
    })
  }
  if (left === Infinity) throw new Error('The map is infinite and has no tiles, so it has no size')
  return { origin: { x: left, y: top }, width: right - left, height: bottom - top }
}
