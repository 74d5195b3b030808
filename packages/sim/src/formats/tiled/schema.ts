import * as v from 'valibot'
import { count, items, lax, pixels, size, whole } from '../parsed-file.ts'
import { readProperties } from './property-list.ts'

// Tiled's JSON form, as far as a crowd needs it. TMX is converted to it, so both are checked alike. A part that
// may go unused has a schema of its own, so that a fault in it is an error only when it is used.

const label = lax(v.string())
const points = v.array(v.object({ x: pixels, y: pixels }))
const optional = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  )
/** A string is base64 or CSV. Arrays are long, so they are checked as they are copied. */
const tileData = optional(v.union([v.string(), v.custom<unknown[]>(Array.isArray)]))
const properties = v.pipe(v.optional(v.unknown(), []), v.transform(readProperties))

const MAX_TILESETS = 1000
/** The deepest that groups of layers may nest. */
export const MAX_DEPTH = 100

export const ObjectSchema = v.object({
  id: lax(count),
  name: label,
  type: label,
  class: label,
  template: optional(v.string()),
  gid: optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffffffff))),
  text: v.optional(v.unknown()),
  properties,
})

export const ShapeSchema = v.object({
  x: optional(pixels),
  y: optional(pixels),
  width: optional(pixels),
  height: optional(pixels),
  rotation: optional(pixels),
  ellipse: optional(v.boolean()),
  capsule: optional(v.boolean()),
  polygon: optional(points),
  polyline: optional(points),
})

export const LayerKindSchema = v.object({ type: v.string() })

export const LayerSchema = v.object({
  name: v.fallback(v.string(), ''),
  class: label,
  offsetx: v.nullish(pixels, 0),
  offsety: v.nullish(pixels, 0),
  objects: items,
  layers: items,
  properties,
})

export const TileLayerSchema = v.object({
  width: v.optional(count, 0),
  height: v.optional(count, 0),
  encoding: v.nullish(v.picklist(['csv', 'base64']), 'csv'),
  compression: v.nullish(v.picklist(['', 'zlib', 'gzip', 'zstd']), ''),
  data: tileData,
  chunks: optional(v.array(v.object({ x: whole, y: whole, width: size, height: size, data: tileData }))),
})

export const TilesetUseSchema = v.object({ firstgid: size, source: optional(v.string()) })

export const TilesetSchema = v.object({
  tiles: v.pipe(
    v.nullish(
      v.array(
        v.object({
          id: count,
          type: label,
          class: label,
          objectgroup: lax(v.object({ objects: items })),
          properties,
        }),
      ),
      [],
    ),
    v.check(
      (tiles) => new Set(tiles.map(({ id }) => id)).size === tiles.length,
      'Two tiles have the same id',
    ),
  ),
})

/** How a tileset's tiles are drawn, which matters to tile objects and collision shapes. */
export const TilesetLookSchema = v.object({
  tilewidth: v.nullish(count, 0),
  tileheight: v.nullish(count, 0),
  tileoffset: v.nullish(v.object({ x: v.optional(pixels, 0), y: v.optional(pixels, 0) }), {}),
  objectalignment: v.nullish(v.string(), 'unspecified'),
  tilerendersize: label,
  fillmode: label,
  grid: lax(v.object({ orientation: v.literal('isometric'), width: size, height: size })),
})

export const TileLookSchema = v.object({
  imagewidth: optional(count),
  imageheight: optional(count),
  // The part of its image that it shows.
  width: optional(count),
  height: optional(count),
})

export const TemplateSchema = v.object({ object: v.unknown(), tileset: v.optional(v.unknown()) })

export const MapSchema = v.object({
  orientation: v.nullish(v.picklist(['orthogonal', 'isometric', 'staggered', 'hexagonal']), 'orthogonal'),
  infinite: v.nullish(v.boolean(), false),
  tilewidth: size,
  tileheight: size,
})
export const MapSizeSchema = v.object({ width: count, height: count })
export const MapPartsSchema = v.object({
  tilesets: v.pipe(items, v.maxLength(MAX_TILESETS, `A map is limited to ${MAX_TILESETS} tilesets`)),
  layers: v.array(v.unknown()),
})
export const StaggerSchema = v.object({
  tilewidth: v.pipe(size, v.minValue(2)),
  tileheight: v.pipe(size, v.minValue(2)),
  staggeraxis: v.nullish(v.picklist(['x', 'y']), 'y'),
  staggerindex: v.nullish(v.picklist(['odd', 'even']), 'odd'),
})
export const HexagonSchema = v.object({ hexsidelength: v.nullish(count, 0) })

export const WorldSchema = v.object({
  maps: v.nullish(
    v.array(v.object({ fileName: v.string(), x: v.nullish(pixels, 0), y: v.nullish(pixels, 0) })),
    [],
  ),
  patterns: lax(items),
})

export const ProjectSchema = v.object({
  propertyTypes: v.nullish(v.array(v.object({ name: label, members: v.optional(v.unknown()) })), []),
})

export type RawTileLayer = v.InferOutput<typeof TileLayerSchema>
