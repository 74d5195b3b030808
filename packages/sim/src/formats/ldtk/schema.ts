import * as v from 'valibot'
import { count, items, lax, pixels, size, whole } from '../parsed-file.ts'

// LDtk's JSON, as far as a crowd needs it.

const label = lax(v.string())
const listOf = <Schema extends v.GenericSchema>(schema: Schema) => v.nullish(v.array(schema), [])

const world = { identifier: label, worldLayout: label, levels: items }

export const ProjectSchema = v.object({
  ...world,
  worlds: listOf(v.object(world)),
  defs: v.object({
    layers: listOf(
      v.object({
        uid: whole,
        intGridValues: listOf(v.object({ value: lax(count), identifier: label, groupUid: lax(whole) })),
        intGridValuesGroups: listOf(v.object({ uid: lax(whole), identifier: label })),
      }),
    ),
  }),
})

export const LevelNameSchema = v.object({ identifier: v.string(), iid: label, worldDepth: lax(whole) })
export const LevelSchema = v.object({ pxWid: size, pxHei: size, externalRelPath: label })
export const LevelPlaceSchema = v.object({ worldX: pixels, worldY: pixels })
export const LevelLayersSchema = v.object({ layerInstances: v.array(v.unknown()) })

export const LayerKindSchema = v.object({ __type: v.string() })
export const LayerSchema = v.object({
  __identifier: v.string(),
  __gridSize: size,
  __pxTotalOffsetX: v.nullish(pixels, 0),
  __pxTotalOffsetY: v.nullish(pixels, 0),
})
export const IntGridSchema = v.object({
  layerDefUid: whole,
  __cWid: size,
  __cHei: size,
  intGridCsv: v.custom<unknown[]>(Array.isArray, 'Expected a list, as LDtk has written since 0.8'),
})
export const EntitiesSchema = v.object({ entityInstances: items })

export const EntitySchema = v.object({
  __identifier: v.string(),
  __tags: lax(v.array(v.string())),
  fieldInstances: listOf(v.object({ __identifier: label, __type: label, __value: v.optional(v.unknown()) })),
})
const pair = v.tuple([pixels, pixels])
export const EntityBoxSchema = v.object({
  px: pair,
  __pivot: v.nullish(pair, [0, 0]),
  width: count,
  height: count,
})
export const PointsSchema = v.array(v.object({ cx: whole, cy: whole }))

export type LayerDefinition = v.InferOutput<typeof ProjectSchema>['defs']['layers'][number]
