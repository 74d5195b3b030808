import { checkMapSize } from '../../map/cells.ts'
import type { Point } from '../../map/index.ts'
import { isRole } from '../level/features.ts'
import type { Budget } from '../level/files.ts'
import { type Chunk, type LevelObject, type Sheet, TILE_BITS, type Tile } from '../level/model.ts'
import { orFlaw, type ParsedFile } from '../parsed-file.ts'
import { fold } from '../text.ts'
import {
  EntitiesSchema,
  EntityBoxSchema,
  EntitySchema,
  IntGridSchema,
  type LayerDefinition,
  LayerKindSchema,
  LayerSchema,
  PointsSchema,
} from './schema.ts'

/** The values of an IntGrid layer, by the id of its definition. */
export type ValueSets = ReadonlyMap<number, ReadonlyMap<number, Tile>>

/** An IntGrid value is a tile, on which its own name and its group's are properties that are true. */
export function valuesOf({ intGridValues, intGridValuesGroups }: LayerDefinition): Map<number, Tile> {
  const groups = new Map(intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]))
  return new Map(
    intGridValues.map(({ value, identifier, groupUid }, index) => {
      const names = [identifier, groups.get(groupUid)].flatMap((name) => (name ? fold(name) : []))
      return [value ?? index + 1, { properties: new Map(names.map((name) => [name, true])) }]
    }),
  )
}

function readIntGrid(file: ParsedFile, raw: unknown, field: string, budget: Budget) {
  const { __cWid: width, __cHei: height, intGridCsv, layerDefUid } = file.check(IntGridSchema, raw, field)
  checkMapSize(width, height)
  budget.spend(width * height, 'tiles')
  if (intGridCsv.length !== width * height)
    throw new Error(`Field ${field}.intGridCsv: it holds ${intGridCsv.length} values, not ${width * height}`)
  const wrong = intGridCsv.findIndex((value) => typeof value !== 'number' || (value & TILE_BITS) !== value)
  if (wrong >= 0) throw new Error(`Field ${field}.intGridCsv.${wrong}: it is not a whole number from 0`)
  return { chunk: chunkOf(width, Uint32Array.from(intGridCsv as number[])), layerDefUid }
}

/** A function of its own, so that the chunk does not keep the parsed file alive. */
const chunkOf = (width: number, values: Uint32Array): Chunk => ({
  x: 0,
  y: 0,
  width,
  decode: async () => values,
})

function readEntity(file: ParsedFile, raw: unknown, field: string, gridSize: number): LevelObject {
  const { __identifier, __tags = [], fieldInstances } = file.check(EntitySchema, raw, field)
  const properties = new Map(fieldInstances.map((each) => [fold(each.__identifier ?? ''), each.__value]))
  const role = [__identifier, ...__tags].find((word) => isRole(fold(word)))
  const name = properties.get('name')
  const shape = orFlaw(() => {
    const { px, __pivot, width, height } = file.check(EntityBoxSchema, raw, field)
    const box = { x: px[0] - __pivot[0] * width, y: px[1] - __pivot[1] * height, width, height }
    if (fold(role ?? '') !== 'patrol') return box
    const path = fieldInstances.find(({ __type }) => __type === 'Array<Point>')
    if (!path) throw new Error('a patrol needs a field that is an array of points')
    const stops = file.check(PointsSchema, path.__value, `${field}.${path.__identifier}`)
    const points = [
      { x: box.x + width / 2, y: box.y + height / 2 },
      ...stops.map(({ cx, cy }) => ({ x: (cx + 0.5) * gridSize, y: (cy + 0.5) * gridSize })),
    ]
    return properties.get('loop') === true ? { polygon: points } : { polyline: points }
  })
  return {
    ...shape,
    class: role ?? __identifier,
    name: typeof name === 'string' ? name : undefined,
    properties,
  }
}

/** A sheet for an IntGrid or entity layer. The others only decorate. */
export function readLayer(
  file: ParsedFile,
  raw: unknown,
  field: string,
  level: { name: string; at: Point; valueSets: ValueSets; budget: Budget },
): Sheet | undefined {
  const { __type: type } = file.check(LayerKindSchema, raw, field)
  if (type !== 'IntGrid' && type !== 'Entities') return undefined
  const { __identifier, __gridSize: gridSize, ...offset } = file.check(LayerSchema, raw, field)
  const intGrid = type === 'IntGrid' ? readIntGrid(file, raw, field, level.budget) : undefined
  const entities = intGrid ? [] : file.check(EntitiesSchema, raw, field).entityInstances
  level.budget.spend(entities.length, 'objects')
  const objects: LevelObject[] = []
  for (const [index, entity] of entities.entries())
    objects.push(readEntity(file, entity, `${field}.entityInstances.${index}`, gridSize))
  const values = intGrid && level.valueSets.get(intGrid.layerDefUid)
  const chunks = intGrid ? [intGrid.chunk] : []
  return {
    name: level.name,
    grid: { orientation: 'orthogonal', tilewidth: gridSize, tileheight: gridSize },
    at: { x: level.at.x + offset.__pxTotalOffsetX, y: level.at.y + offset.__pxTotalOffsetY },
    layers: [{ path: [__identifier], offset: { x: 0, y: 0 }, properties: new Map(), chunks, objects }],
    tilesets: values ? [values] : [],
    tileOf: (value) => values?.get(value),
  }
}
