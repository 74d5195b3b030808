import type { GenericSchema, InferOutput } from 'valibot'
import type { Point } from '../../map/index.ts'
import { within } from '../../within.ts'
import { parseTiled } from './parse.ts'
import { type RawObject, type RawTileset, TemplateSchema, TilesetSchema } from './schema.ts'

/** Gives the text of a file that a map refers to. The path is relative to the map. */
export type TiledLoader = (path: string) => string | Promise<string>

/** What is left of a tile id without its four flip flags. */
export const TILE_BITS = 0x0fffffff

/** An object with all that it inherits from its template and its tile. */
export interface TiledObject extends RawObject {
  /** For a tile object, which of its points its position is. */
  readonly alignment?: string
  /** For a tile object, how many pixels from there its tileset has it drawn. */
  readonly shift?: Point
}

/** The tileset of an id, and its tile if the tileset says anything of it. `tilesets` are in order. */
export function tileOf(tilesets: readonly RawTileset[], gid: number) {
  const id = gid & TILE_BITS
  const tileset = tilesets.findLast(({ firstgid }) => firstgid <= id)
  return { tileset, tile: tileset?.tiles.get(id - tileset.firstgid) }
}

const shapeOf = ({ polygon, polyline, ellipse, capsule }: RawObject) => ({
  polygon,
  polyline,
  ellipse,
  capsule,
})

/** As in Tiled, an empty name or size is no change, and a shape replaces the template's. */
const overridden = (base: RawObject, own: RawObject): RawObject => ({
  ...base,
  ...own,
  ...shapeOf(Object.values(shapeOf(own)).some(Boolean) ? own : base),
  name: own.name || base.name,
  ...(!(own.width && own.height) && { width: base.width, height: base.height }),
})

/** A tile object without a size has its tile's. The tileset's offset grows and shrinks with it. */
function boxOfTile(object: RawObject, { tileset, tile }: ReturnType<typeof tileOf>) {
  const across = tile?.width || tile?.imagewidth || tileset?.tilewidth || 0
  const down = tile?.height || tile?.imageheight || tileset?.tileheight || 0
  const [width, height] = [object.width || across, object.height || down]
  const { x = 0, y = 0 } = tileset?.tileoffset ?? {}
  const shift = { x: across ? (x * width) / across : x, y: down ? (y * height) / down : y }
  return { width, height, shift, alignment: tileset?.objectalignment ?? 'unspecified' }
}

/** Tilesets and templates, which may be in other files. Each is loaded once. */
export class Parts {
  private readonly load: TiledLoader | undefined
  private readonly parsed = new Map<string, unknown>()

  constructor(load: TiledLoader | undefined) {
    this.load = load
  }

  /** In order of `firstgid`. `folder` is that of the file which names them. */
  async tilesets(uses: readonly RawTileset[], folder: string): Promise<RawTileset[]> {
    const tilesets: RawTileset[] = []
    for (const { source, ...use } of uses) {
      // Tiled writes an absolute path where it can find no relative one.
      const path = source && (/^(\/|[a-z]+:)/i.test(source) ? source : folder + source)
      const outer = path && (await this.read(path, 'tileset', TilesetSchema))
      tilesets.push({ ...use, ...outer })
    }
    return tilesets.sort((a, b) => a.firstgid - b.firstgid)
  }

  async inherit(own: RawObject, mapTilesets: readonly RawTileset[]): Promise<TiledObject> {
    const path = own.template
    const template = path ? await this.read(path, 'template', TemplateSchema) : undefined
    const object = template ? overridden(template.object, own) : own
    const folder = path?.slice(0, path.lastIndexOf('/') + 1) ?? ''
    const tilesets =
      template?.tileset && !own.gid ? await this.tilesets([template.tileset], folder) : mapTilesets
    const shown = tileOf(tilesets, object.gid ?? 0)
    const sources = [shown.tile, template?.object, own]
    return {
      ...object,
      ...(object.gid ? boxOfTile(object, shown) : {}),
      class: sources.map((source) => source?.type || source?.class).findLast(Boolean),
      properties: new Map(sources.flatMap((source) => [...(source?.properties ?? [])])),
    }
  }

  private read<Schema extends GenericSchema>(path: string, kind: 'tileset' | 'template', schema: Schema) {
    return within(`The ${kind} "${path}"`, async () => {
      if (!this.load) throw new Error('it is in another file, so pass a "load" function that gives its text')
      if (!this.parsed.has(kind + path)) {
        const file = parseTiled(await this.load(path), kind)
        this.parsed.set(kind + path, file.check(schema, file.value))
      }
      return this.parsed.get(kind + path) as InferOutput<Schema>
    })
  }
}
