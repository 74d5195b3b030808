import { checkMapSize } from '../../map/cells.ts'
import { within } from '../../within.ts'
import type { Budget } from '../level/files.ts'
import { placeOf } from '../level/layers.ts'
import type { Chunk, Grid, Layer, LevelObject, Sheet } from '../level/model.ts'
import type { ParsedFile } from '../parsed-file.ts'
import { parseTiled } from './parse.ts'
import { type Parts, readObject, type TilesetUse, tileOf } from './parts.ts'
import {
  HexagonSchema,
  LayerKindSchema,
  LayerSchema,
  MAX_DEPTH,
  MapPartsSchema,
  MapSchema,
  MapSizeSchema,
  type RawTileLayer,
  StaggerSchema,
  TileLayerSchema,
} from './schema.ts'
import { decodeTiles } from './tile-data.ts'

function readGrid(file: ParsedFile): Grid & { infinite: boolean } {
  const map = file.check(MapSchema, file.value)
  if (map.orientation === 'orthogonal' || map.orientation === 'isometric') return map
  const grid = { ...map, ...file.check(StaggerSchema, file.value) }
  if (map.orientation === 'staggered') return grid
  const { hexsidelength } = file.check(HexagonSchema, file.value)
  if (hexsidelength > (grid.staggeraxis === 'x' ? grid.tilewidth : grid.tileheight))
    throw new Error(`Field hexsidelength: a side of ${hexsidelength} pixels is longer than the tile`)
  return { ...grid, hexsidelength }
}

function readChunks(layer: RawTileLayer, isInfinite: boolean, budget: Budget): Chunk[] {
  const whole = isInfinite && !layer.data?.length ? [] : [{ ...layer, x: 0, y: 0 }]
  return (layer.chunks ?? whole).map(({ x, y, width, height, data }) => {
    checkMapSize(width, height)
    budget.spend(width * height, 'tiles')
    const decode = () => decodeTiles(layer, data, width * height)
    return { x, y, width, decode: layer.chunks ? () => within(`chunk at ${x}, ${y}`, decode) : decode }
  })
}

/** Reads a map and the files that it refers to, and flattens its groups. `folder` is the map's own. */
export async function readSheet(text: string, parts: Parts, folder = ''): Promise<Sheet> {
  const file = parseTiled(text, 'map')
  const { infinite, ...grid } = readGrid(file)
  const size = infinite ? undefined : file.check(MapSizeSchema, file.value)
  if (size) checkMapSize(size.width, size.height)
  const map = file.check(MapPartsSchema, file.value)
  const uses: TilesetUse[] = []
  for (const [index, use] of map.tilesets.entries())
    uses.push(await parts.tileset(file, use, `tilesets.${index}`, folder))
  uses.sort((a, b) => a.firstgid - b.firstgid)
  const layers: Layer[] = []

  const readObjects = async (list: unknown[], field: string) => {
    parts.budget.spend(list.length, 'objects')
    const objects: LevelObject[] = []
    for (const [index, raw] of list.entries()) {
      const object = await parts.inherit(
        readObject(file, raw, `${field}.objects.${index}`),
        uses,
        grid,
        folder,
      )
      if (object) objects.push(object)
    }
    return objects
  }

  const visit = async (children: unknown[], list: string, group: Omit<Layer, 'chunks' | 'objects'>) => {
    for (const [index, child] of children.entries()) {
      if (group.path.length > MAX_DEPTH) throw new Error(`Groups nest more than ${MAX_DEPTH} deep`)
      const field = `${list}.${index}`
      const { type } = file.check(LayerKindSchema, child, field)
      if (!['tilelayer', 'objectgroup', 'group'].includes(type)) continue
      const raw = file.check(LayerSchema, child, field)
      const tiles = type === 'tilelayer' ? file.check(TileLayerSchema, child, field) : undefined
      const layer = {
        path: [...group.path, raw.name],
        class: raw.class || group.class,
        offset: { x: group.offset.x + raw.offsetx, y: group.offset.y + raw.offsety },
        properties: new Map([...group.properties, ...parts.classes.fill(raw.class, raw.properties)]),
      }
      parts.budget.spend(layer.properties.size, 'inherited properties')
      if (type === 'group') await visit(raw.layers, `${field}.layers`, layer)
      else {
        await within(placeOf(layer), async () => {
          const chunks = tiles ? readChunks(tiles, infinite, parts.budget) : []
          layers.push({ ...layer, chunks, objects: await readObjects(raw.objects, field) })
        })
      }
    }
  }
  await visit(map.layers, 'layers', { path: [], offset: { x: 0, y: 0 }, properties: new Map() })
  // Tiled draws the left corner of an isometric map at 0, by its stated height even if it is infinite.
  const rows = grid.orientation === 'isometric' ? file.check(MapSizeSchema, file.value).height : 0
  return {
    grid,
    at: { x: (rows * grid.tilewidth) / 2, y: 0 },
    floor: size ? { x: 0, y: 0, ...size } : 'all in use',
    layers,
    tilesets: uses.map(({ tileset }) => tileset.tiles),
    tileOf: (gid) => tileOf(uses, gid).tile,
  }
}
