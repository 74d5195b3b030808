import { checkMapSize } from '../../map/cells.ts'
import { type CellMap, createCellMap, Ground, type Point } from '../../map/index.ts'
import { within } from '../../within.ts'
import { type Blocking, chooseBlocking } from './blocking.ts'
import { forEachObject, type Layer, placeOf, readDocument, type TiledDocument } from './document.ts'
import { readFeatures } from './features.ts'
import { TILE_BITS, type TiledLoader, type TiledObject, tileOf } from './parts.ts'
import { directionOf, flagOf, flipped, wholeOf } from './properties.ts'
import type { Properties } from './schema.ts'
import { boundsOf, cornersOf, coverShape } from './shapes.ts'

/** Of the shapes that block the way: the sum of each one's corners times the rows that it spans. */
const MAX_SHAPE_WORK = 20_000_000

/** Tile ids whose meaning is kept at a time. */
const MOST_KNOWN = 100_000

/** What `readTiledMap` takes beside the text. */
export interface TiledOptions {
  /** May be left out if one layer or property has a name like "collision" or "walls", and no other hints at walls. */
  readonly blocking?: Blocking
  /** Needed if the map keeps tilesets or templates in other files. */
  readonly load?: TiledLoader
  /** Metres along a tile's side. Each tile is one cell. Default 1. */
  readonly cellSize?: number
}

/** A map that was read from Tiled, and where it lies among the tiles of its file. */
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
  const { origin, width, height } = await extentOf(document)
  checkMapSize(width, height)
  const ground = new Uint8Array(width * height)
  const cost = new Uint8Array(width * height).fill(1)
  const direction = new Uint8Array(width * height)
  const outline = (object: TiledObject, { offset }: Layer, scale: number) =>
    cornersOf(object).map(({ x, y }) => ({
      x: ((x + offset.x) / document.tilewidth - origin.x) * scale,
      y: ((y + offset.y) / document.tileheight - origin.y) * scale,
    }))

  const blocks = (layer: Layer, properties: Properties) =>
    blocking.layers.has(layer) || (blocking.property && flagOf(properties, blocking.property))

  const describe = (layer: Layer, gid: number) => {
    const properties = new Map([
      ...layer.properties,
      ...(tileOf(document.tilesets, gid).tile?.properties ?? []),
    ])
    const way = directionOf(properties, 'walkDirection')
    return {
      ground: blocks(layer, properties)
        ? Ground.Wall
        : flagOf(properties, 'panicOnly')
          ? Ground.PanicOnly
          : Ground.Open,
      cost: wholeOf(properties, 'walkCost', 255),
      direction: way && flipped(way, gid),
    }
  }
  const paintTiles = (layer: Layer) => {
    const known = new Map<number, ReturnType<typeof describe>>()
    return forEachTile(document, layer, (x, y, gid) => {
      if (x < origin.x || y < origin.y || x >= origin.x + width || y >= origin.y + height) return
      const cell = (y - origin.y) * width + x - origin.x
      let tile = known.get(gid)
      if (!tile) {
        if (known.size === MOST_KNOWN) known.clear()
        tile = describe(layer, gid)
        known.set(gid, tile)
      }
      ground[cell] = Math.max(ground[cell], tile.ground)
      cost[cell] = tile.cost ?? cost[cell]
      direction[cell] = tile.direction ?? direction[cell]
    })
  }

  let shapeWork = 0
  const paintObject = (object: TiledObject, layer: Layer) => {
    if (!blocks(layer, new Map([...layer.properties, ...object.properties]))) return
    const corners = outline(object, layer, 1)
    shapeWork += corners.length * Math.min(boundsOf(corners).height + 1, height)
    if (shapeWork > MAX_SHAPE_WORK)
      throw new Error(
        `the shapes that block the way are over the limit of ${MAX_SHAPE_WORK} corners times rows`,
      )
    coverShape(corners, !object.polyline, height, (row, left, right) => {
      if (right > 0)
        ground.fill(Ground.Wall, row * width + Math.max(left, 0), row * width + Math.min(right, width))
    })
  }

  for (const layer of document.layers) await paintTiles(layer)
  forEachObject(document.layers, paintObject)
  const features = readFeatures(document.layers, (object, layer) => outline(object, layer, cellSize))
  return { map: createCellMap({ width, height, cellSize, ground, cost, direction, features }), origin }
}

function forEachTile(
  document: TiledDocument,
  layer: Layer,
  visit: (x: number, y: number, gid: number) => void,
): Promise<void> {
  const shiftX = Math.round(layer.offset.x / document.tilewidth)
  const shiftY = Math.round(layer.offset.y / document.tileheight)
  return within(placeOf(layer), async () => {
    for (const { x, y, width, decode } of layer.chunks) {
      const tiles = await decode()
      for (let i = 0; i < tiles.length; i++) {
        if (tiles[i] & TILE_BITS)
          visit(x + shiftX + (i % width), y + shiftY + Math.floor(i / width), tiles[i])
      }
    }
  })
}

/** An infinite map is as large as its tiles need. */
async function extentOf(document: TiledDocument) {
  if (!document.infinite) return { origin: { x: 0, y: 0 }, width: document.width, height: document.height }
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const layer of document.layers) {
    await forEachTile(document, layer, (x, y) => {
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x + 1)
      bottom = Math.max(bottom, y + 1)
    })
  }
  if (left === Infinity) throw new Error('The map is infinite and has no tiles, so it has no size')
  return { origin: { x: left, y: top }, width: right - left, height: bottom - top }
}
