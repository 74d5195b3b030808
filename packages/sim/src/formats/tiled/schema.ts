import * as v from 'valibot'
import { fold } from '../text.ts'

/** Tiled's JSON form, as far as a crowd needs it. TMX is converted to it, so both are checked alike. */

const pixels = v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9))
const whole = v.pipe(pixels, v.integer())
const count = v.pipe(whole, v.minValue(0))
const size = v.pipe(whole, v.minValue(1))
const text = v.optional(v.string(), '')
const points = v.optional(v.array(v.object({ x: pixels, y: pixels })))
/** A string is base64 or CSV. Arrays are long, so they are checked as they are copied. */
const tileData = v.optional(v.union([v.string(), v.custom<unknown[]>(Array.isArray)]))

const OLD_JSON = 'Expected a list, as Tiled has written since 1.2; open the file in Tiled and save it again'
const MAX_TILESETS = 1000
/** The deepest that groups of layers may nest. */
export const MAX_DEPTH = 100

/** The value of a property that its owner has twice, in any letter case. It is refused only if it is read. */
export const GIVEN_TWICE = Symbol('given twice')

/** By name in lower case. */
export type Properties = ReadonlyMap<string, unknown>
const properties = v.pipe(
  v.optional(v.array(v.object({ name: v.string(), value: v.optional(v.unknown()) }), OLD_JSON), []),
  v.transform((list): Properties => {
    const byName = new Map<string, unknown>()
    for (const { name, value } of list) byName.set(fold(name), byName.has(fold(name)) ? GIVEN_TWICE : value)
    return byName
  }),
)

const ObjectSchema = v.object({
  id: v.optional(count),
  name: v.optional(v.string()),
  type: v.optional(v.string()),
  class: v.optional(v.string()),
  template: v.optional(v.string()),
  gid: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffffffff))),
  x: v.optional(pixels),
  y: v.optional(pixels),
  width: v.optional(pixels),
  height: v.optional(pixels),
  rotation: v.optional(pixels),
  ellipse: v.optional(v.boolean()),
  capsule: v.optional(v.boolean()),
  text: v.optional(v.unknown()),
  polygon: points,
  polyline: points,
  properties,
})

export const LayerSchema = v.object({
  type: v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: text,
  offsetx: v.optional(pixels, 0),
  offsety: v.optional(pixels, 0),
  width: v.optional(count, 0),
  height: v.optional(count, 0),
  encoding: v.optional(v.picklist(['csv', 'base64']), 'csv'),
  compression: v.optional(v.picklist(['', 'zlib', 'gzip', 'zstd']), ''),
  data: tileData,
  chunks: v.optional(v.array(v.object({ x: whole, y: whole, width: size, height: size, data: tileData }))),
  objects: v.optional(v.array(ObjectSchema), []),
  layers: v.optional(v.array(v.unknown()), []),
  properties,
})

const TileSchema = v.object({
  id: count,
  type: text,
  class: text,
  imagewidth: v.optional(count),
  imageheight: v.optional(count),
  // The part of its image that it shows.
  width: v.optional(count),
  height: v.optional(count),
  properties,
})

const tilesetFields = {
  tilewidth: v.optional(count, 0),
  tileheight: v.optional(count, 0),
  tileoffset: v.optional(v.object({ x: v.optional(pixels, 0), y: v.optional(pixels, 0) }), {}),
  objectalignment: v.optional(v.string(), 'unspecified'),
  tileproperties: v.optional(v.never(OLD_JSON)),
  tiles: v.pipe(
    v.optional(v.array(TileSchema, OLD_JSON), []),
    v.check(
      (tiles) => new Set(tiles.map(({ id }) => id)).size === tiles.length,
      'Two tiles have the same id',
    ),
    v.transform((tiles) => new Map(tiles.map((tile) => [tile.id, tile]))),
  ),
}
const TilesetUse = v.object({ firstgid: size, source: v.optional(v.string()), ...tilesetFields })

export const TilesetSchema = v.object({ ...tilesetFields, tilewidth: count })
export const TemplateSchema = v.object({ object: ObjectSchema, tileset: v.optional(TilesetUse) })
export const MapSchema = v.object({
  orientation: v.optional(
    v.literal('orthogonal', ({ received }) => `Only orthogonal maps can be read, not ${received}`),
  ),
  infinite: v.optional(v.boolean(), false),
  width: count,
  height: count,
  tilewidth: size,
  tileheight: size,
  tilesets: v.optional(
    v.pipe(v.array(TilesetUse), v.maxLength(MAX_TILESETS, `A map is limited to ${MAX_TILESETS} tilesets`)),
    [],
  ),
  layers: v.array(v.unknown()),
})

export type RawObject = v.InferOutput<typeof ObjectSchema>
export type RawLayer = v.InferOutput<typeof LayerSchema>
export type RawTileset = v.InferOutput<typeof TilesetUse>

/** Finds a member of an object or list in its file, where that is known. */
export type Locate = (parent: object, key: string | number) => { readonly line: number } | undefined

/** Returns the checked value, or throws an error that names the line and the field. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  locate: Locate,
  path = '',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const place = issue.path?.map(({ input, key }) => locate(input as object, key as string)).findLast(Boolean)
  const field = [path, v.getDotPath(issue)].filter(Boolean).join('.') || 'the top level'
  const message = issue.received === 'undefined' ? 'It is missing' : issue.message.slice(0, 200)
  throw new Error(`${place ? `Line ${place.line}, field` : 'Field'} ${field}: ${message}`)
}
