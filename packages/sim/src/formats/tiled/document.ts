import { checkMapSize } from '../../map/cells.ts'
import { MAX_MAP_CELLS, type Point } from '../../map/index.ts'
import { within } from '../../within.ts'
import { quote } from '../text.ts'
import { parseTiled } from './parse.ts'
import { Parts, type TiledLoader, type TiledObject } from './parts.ts'
import { LayerSchema, MAX_DEPTH, MapSchema, type Properties, type RawLayer } from './schema.ts'
import { decodeTiles } from './tile-data.ts'

/** The most tiles in all layers together. */
const MAX_TILES = 4 * MAX_MAP_CELLS

/** A rectangle of tile ids, placed in tiles. */
interface Chunk extends Point {
  readonly width: number
  /** A small file can hold many tiles, so they are unpacked only while they are needed. */
  decode(): Promise<Uint32Array>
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

export const placeOf = ({ path }: Pick<Layer, 'path'>): string => `Layer ${quote(path.join('/'))}`

/** Visits each object with its id, which an error then names. */
export function forEachObject(
  layers: readonly Layer[],
  visit: (object: TiledObject, layer: Layer, id: number) => void,
): void {
  let count = 0
  for (const layer of layers) {
    for (const object of layer.objects) {
      const id = object.id ?? ++count
      within(`${placeOf(layer)}, object ${id}`, () => visit(object, layer, id))
    }
  }
}

export type TiledDocument = Awaited<ReturnType<typeof readDocument>>

/** Reads a map and the files that it refers to, and flattens its groups. */
export async function readDocument(text: string, load: TiledLoader | undefined) {
  const file = parseTiled(text, 'map')
  const map = file.check(MapSchema, file.value)
  if (!map.infinite) checkMapSize(map.width, map.height)
  const parts = new Parts(load)
  const tilesets = await parts.tilesets(map.tilesets, '')
  const layers: Layer[] = []
  let tileCount = 0

  const readChunks = (layer: RawLayer): Chunk[] => {
    const whole = map.infinite && !layer.data?.length ? [] : [{ ...layer, x: 0, y: 0 }]
    return (layer.chunks ?? whole).map(({ x, y, width, height, data }) => {
      checkMapSize(width, height)
      tileCount += width * height
      if (tileCount > MAX_TILES) throw new Error(`the layers hold more than the limit of ${MAX_TILES} tiles`)
      const decode = () => decodeTiles(layer, data, width * height)
      return { x, y, width, decode: layer.chunks ? () => within(`chunk at ${x}, ${y}`, decode) : decode }
    })
  }

  const visit = async (
    children: unknown[],
    field: string,
    group: Pick<Layer, 'path' | 'offset' | 'properties'>,
  ) => {
    for (const [index, child] of children.entries()) {
      if (group.path.length > MAX_DEPTH) throw new Error(`Groups nest more than ${MAX_DEPTH} deep`)
      const raw = file.check(LayerSchema, child, `${field}.${index}`)
      const layer = {
        path: [...group.path, raw.name],
        offset: { x: group.offset.x + raw.offsetx, y: group.offset.y + raw.offsety },
        properties: new Map([...group.properties, ...raw.properties]),
      }
      if (raw.type === 'group') await visit(raw.layers, `${field}.${index}.layers`, layer)
      else if (raw.type !== 'imagelayer') {
        await within(placeOf(layer), async () => {
          const objects: TiledObject[] = []
          for (const object of raw.objects) objects.push(await parts.inherit(object, tilesets))
          // Text is a note on the map, and no part of it.
          layers.push({
            ...layer,
            objects: objects.filter(({ text }) => !text),
            chunks: raw.type === 'tilelayer' ? readChunks(raw) : [],
          })
        })
      }
    }
  }
  await visit(map.layers, 'layers', { path: [], offset: { x: 0, y: 0 }, properties: new Map() })
  return { ...map, layers, tilesets }
}
