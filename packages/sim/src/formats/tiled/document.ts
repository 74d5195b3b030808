import { checkMapSize } from '../../map/cells.ts'
import { MAX_MAP_CELLS, type Point } from '../../map/index.ts'
import { MAX_DEPTH, parseTiled } from './parse.ts'
import {
  check,
  LayerSchema,
  MapSchema,
  type Properties,
  type RawLayer,
  type RawObject,
  type RawTileset,
  TemplateSchema,
  TilesetSchema,
  within,
} from './schema.ts'
import { decodeTiles } from './tile-data.ts'

/** Gives the text of a file that a map refers to. The path is relative to the map. */
export type TiledLoader = (path: string) => string | Promise<string>

/** The most tiles in all layers together. */
const MAX_TILES = 4 * MAX_MAP_CELLS
/** What is left of a tile id without its four flip flags. */
export const TILE_BITS = 0x0fffffff

export interface Tile {
  readonly class: string
  readonly properties: Properties
}

/** A rectangle of tile ids, placed in tiles. */
export interface Chunk extends Point {
  readonly width: number
  readonly tiles: Uint32Array
}

/** An object with all that it inherits from its template and its tile. */
export interface TiledObject extends RawObject {
  /** For a tile object, which of its points its position is. */
  readonly alignment?: string
}

export interface Layer {
  /** Its name, after those of the groups that it is in. */
  readonly path: readonly string[]
  /** In pixels, with those of its groups. */
  readonly offset: Point
  readonly properties: Properties
  readonly chunks: readonly Chunk[]
  readonly objects: readonly TiledObject[]
}

export type TiledDocument = Awaited<ReturnType<typeof readDocument>>

/** Reads a map and the files that it refers to, flattening its groups and decoding its tiles. */
export async function readDocument(text: string, load: TiledLoader | undefined) {
  const map = check(MapSchema, parseTiled(text, 'map'))
  if (!map.infinite) checkMapSize(map.width, map.height)
  const files = new Files(load)
  const tilesets = await files.tilesets(map.tilesets, '')
  const layers: Layer[] = []
  let tileCount = 0

  const readChunks = async (layer: RawLayer) => {
    const chunks: Chunk[] = []
    const whole = map.infinite && !layer.data?.toString().trim() ? [] : [{ ...layer, x: 0, y: 0 }]
    for (const { x, y, width, height, data } of layer.chunks ?? whole) {
      checkMapSize(width, height)
      tileCount += width * height
      if (tileCount > MAX_TILES) throw new Error(`the layers hold more than the limit of ${MAX_TILES} tiles`)
      const decode = () => decodeTiles(layer, data, width * height)
      chunks.push({
        x,
        y,
        width,
        tiles: await (layer.chunks ? within(`chunk at ${x}, ${y}`, decode) : decode()),
      })
    }
    return chunks
  }

  const visit = async (
    children: unknown[],
    field: string,
    group: Pick<Layer, 'path' | 'offset' | 'properties'>,
  ) => {
    for (const [index, child] of children.entries()) {
      if (group.path.length > MAX_DEPTH) throw new Error(`Groups nest more than ${MAX_DEPTH} deep`)
      const raw = check(LayerSchema, child, `${field}.${index}`)
      const layer = {
        path: [...group.path, raw.name],
        offset: { x: group.offset.x + raw.offsetx, y: group.offset.y + raw.offsety },
        properties: new Map([...group.properties, ...raw.properties]),
      }
      if (raw.type === 'group') await visit(raw.layers, `${field}.${index}.layers`, layer)
      else if (raw.type !== 'imagelayer') {
        await within(`Layer "${layer.path.join('/')}"`, async () => {
          const objects: TiledObject[] = []
          for (const object of raw.objects) objects.push(await files.inherit(object, tilesets))
          layers.push({ ...layer, objects, chunks: raw.type === 'tilelayer' ? await readChunks(raw) : [] })
        })
      }
    }
  }
  await visit(map.layers, 'layers', { path: [], offset: { x: 0, y: 0 }, properties: new Map() })
  return { ...map, layers, tiles: tilesByGid(tilesets) }
}

/** The tiles that have a class or properties. A tileset's ids end where the next one's begin. */
function tilesByGid(tilesets: readonly RawTileset[]): Map<number, Tile> {
  const tiles = new Map<number, Tile>()
  for (const [index, { firstgid, tiles: own }] of tilesets.entries()) {
    for (const tile of own) {
      if (firstgid + tile.id >= (tilesets[index + 1]?.firstgid ?? Infinity)) continue
      tiles.set(firstgid + tile.id, { class: tile.type || tile.class, properties: tile.properties })
    }
  }
  return tiles
}

/** Tilesets and templates in other files, each loaded once. */
class Files {
  private readonly load: TiledLoader | undefined
  private readonly parsed = new Map<string, unknown>()

  constructor(load: TiledLoader | undefined) {
    this.load = load
  }

  /** In order of `firstgid`. `folder` is that of the file which names them. */
  async tilesets(uses: readonly RawTileset[], folder: string): Promise<RawTileset[]> {
    const tilesets: RawTileset[] = []
    for (const use of uses) {
      const path = folder + use.source
      const outer = use.source && (await this.read(path, 'tileset', (input) => check(TilesetSchema, input)))
      tilesets.push({ ...use, ...outer })
    }
    return tilesets.sort((a, b) => a.firstgid - b.firstgid)
  }

  async inherit(own: RawObject, mapTilesets: readonly RawTileset[]): Promise<TiledObject> {
    const path = own.template
    const template = path
      ? await this.read(path, 'template', (input) => check(TemplateSchema, input))
      : undefined
    const object = { ...template?.object, ...own }
    const folder = path?.slice(0, path.lastIndexOf('/') + 1) ?? ''
    const tilesets =
      template?.tileset && !own.gid ? await this.tilesets([template.tileset], folder) : mapTilesets
    const gid = (object.gid ?? 0) & TILE_BITS
    const tileset = tilesets.findLast(({ firstgid }) => firstgid <= gid)
    const tile = tileset?.tiles.find(({ id }) => id === gid - tileset.firstgid)
    const sources = [tile, template?.object, own]
    return {
      ...object,
      class: sources.map((source) => source?.type || source?.class).findLast(Boolean),
      properties: new Map(sources.flatMap((source) => [...(source?.properties ?? [])])),
      alignment: gid ? (tileset?.objectalignment ?? 'unspecified') : undefined,
    }
  }

  private read<T>(path: string, root: 'tileset' | 'template', checked: (input: unknown) => T): Promise<T> {
    return within(`The ${root} "${path}"`, async () => {
      if (!this.load) throw new Error('it is in another file, so pass a "load" function that gives its text')
      if (!this.parsed.has(root + path))
        this.parsed.set(root + path, checked(parseTiled(await this.load(path), root)))
      return this.parsed.get(root + path) as T
    })
  }
}
