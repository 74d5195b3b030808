import { within } from '../../within.ts'
import { Budget, chooseLevels, loadFile } from '../level/files.ts'
import { buildLevel, type Level, type LevelOptions } from '../level/level.ts'
import type { Sheet } from '../level/model.ts'
import { check, type ParsedFile, parseJson } from '../parsed-file.ts'
import { checkItems, checkText, listed, MAX_MAP_CHARACTERS, quote } from '../text.ts'
import { guessInLdtk } from './guess-blocking.ts'
import { readLayer, type ValueSets, valuesOf } from './layers.ts'
import { LevelLayersSchema, LevelNameSchema, LevelPlaceSchema, LevelSchema, ProjectSchema } from './schema.ts'

/** Pixels along a tile's side in a level without IntGrid or entity layers. It is LDtk's own default. */
const USUAL_GRID = 16

/** `telltale` is a field at the top of this kind of file. */
function parseLdtk(text: string, kind: string, telltale: string): ParsedFile {
  checkText(text, MAX_MAP_CHARACTERS)
  checkItems(text, 'have LDtk save the levels in files of their own')
  const { value, placeOf } = parseJson(text, `The ${kind}`)
  if (!(telltale in Object(value))) throw new Error(`This is not an LDtk ${kind}: it has no "${telltale}"`)
  return { value, check: (schema, input, path) => check(schema, input, placeOf, path) }
}

function listLevels(file: ParsedFile, budget: Budget) {
  const project = file.check(ProjectSchema, file.value)
  const levels = [project, ...project.worlds].flatMap((world, number) => {
    budget.spend(world.levels.length, 'maps or levels')
    return world.levels.map((raw, index) => {
      const field = `${number > 0 ? `worlds.${number - 1}.` : ''}levels.${index}`
      const isPlaced = !world.worldLayout?.startsWith('Linear')
      return { ...file.check(LevelNameSchema, raw, field), raw, field, world, isPlaced }
    })
  })
  if (levels.length === 0) throw new Error('The project has no levels')
  return { levels, valueSets: new Map(project.defs.layers.map((layer) => [layer.uid, valuesOf(layer)])) }
}

type Listed = ReturnType<typeof listLevels>['levels'][number]

/** Levels in a row, at other depths or in other worlds have no place beside each other. */
const liesWith = (first: Listed) => (level: Listed) =>
  level === first || (level.isPlaced && level.world === first.world && level.worldDepth === first.worldDepth)

async function readLevel(
  project: ParsedFile,
  { raw, field, identifier, isPlaced }: Listed,
  shared: { valueSets: ValueSets; budget: Budget; options: LevelOptions },
) {
  const name = `Level ${quote(identifier)}`
  const { pxWid, pxHei, externalRelPath: path } = project.check(LevelSchema, raw, field)
  const { worldX = 0, worldY = 0 } = isPlaced ? project.check(LevelPlaceSchema, raw, field) : {}
  const at = { x: worldX, y: worldY }
  const readLayers = (file: ParsedFile, level: unknown, start: string) =>
    file
      .check(LevelLayersSchema, level, start)
      .layerInstances.flatMap(
        (layer, i) =>
          readLayer(file, layer, `${start && `${start}.`}layerInstances.${i}`, { ...shared, name, at }) ?? [],
      )
  const layers = await within(path ? `${name} in ${JSON.stringify(path)}` : name, async () => {
    if (!path) return readLayers(project, raw, field)
    const text = await loadFile(shared.options, path)
    shared.budget.spend(text.length, 'characters')
    const file = parseLdtk(text, 'level', 'layerInstances')
    return readLayers(file, file.value, '')
  })
  return { at, pxWid, pxHei, layers }
}

/** Reads the levels of an LDtk project as one map. */
export async function readLdtk(text: string, options: LevelOptions): Promise<Level> {
  if (options.blocking?.empty) throw new Error('"blocking" can have "empty" only for a Tiled map')
  const file = parseLdtk(text, 'project', 'defs')
  const budget = new Budget()
  const { levels, valueSets } = listLevels(file, budget)
  const chosen =
    options.level === undefined
      ? levels.filter(liesWith(levels.find(({ worldDepth }) => !worldDepth) ?? levels[0]))
      : chooseLevels(levels, options.level, ({ identifier, iid }) => [identifier, iid ?? identifier])
  const apart = chosen.find((level) => !liesWith(chosen[0])(level))
  if (apart)
    throw new Error(`The levels ${listed([chosen[0].identifier, apart.identifier])} do not lie side by side`)
  const read = []
  for (const level of chosen) read.push(await readLevel(file, level, { valueSets, budget, options }))

  const layers = read.flatMap((level) => level.layers)
  const grids = layers.filter(({ tilesets }) => tilesets.length > 0)
  // The coarsest IntGrid gives the tile, so that a finer one for details does not change the scale.
  const tile = (grids.length > 0 ? grids : layers).reduce(
    (most, { grid }) => Math.max(most, grid.tilewidth),
    0,
  )
  const side = tile || USUAL_GRID
  const floors = read.map(
    ({ at, pxWid, pxHei }): Sheet => ({
      grid: { orientation: 'orthogonal', tilewidth: side, tileheight: side },
      at,
      floor: { x: 0, y: 0, width: pxWid / side, height: pxHei / side },
      layers: [],
      tilesets: [],
      tileOf: () => undefined,
    }),
  )
  const isChosen = new Set(chosen)
  const otherLevels = levels.flatMap((level) => (isChosen.has(level) ? [] : level.identifier))
  const notes =
    options.level === undefined && otherLevels.length > 0
      ? [`These levels lie elsewhere, and are read only if "level" names them: ${listed(otherLevels)}.`]
      : []
  const level = await buildLevel(
    { sheets: [...floors, ...layers], guess: (all) => guessInLdtk(layers, all), notes },
    options,
  )
  return { ...level, otherLevels }
}
