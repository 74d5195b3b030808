import { within } from '../../within.ts'
import { chooseLevels, loadFile } from '../level/files.ts'
import { plus } from '../level/grid.ts'
import { guessBlocking } from '../level/guess-blocking.ts'
import { buildLevel, type Level, type LevelOptions } from '../level/level.ts'
import type { Sheet } from '../level/model.ts'
import { folderOf, quote } from '../text.ts'
import { parseTiled } from './parse.ts'
import { Parts } from './parts.ts'
import { WorldSchema } from './schema.ts'
import { readSheet } from './sheet.ts'

/** Reads a Tiled map, as JSON or TMX. Errors name the line, field, layer or object. */
export async function readTiledMap(text: string, options: LevelOptions = {}): Promise<Level> {
  const sheet = await readSheet(text, await Parts.open(options))
  return buildLevel({ sheets: [sheet], guess: guessBlocking, notes: [] }, options)
}

const namesOf = ({ fileName }: { fileName: string }) => [fileName, fileName.replace(/^.*\/|\.\w+$/g, '')]

/** Reads the maps of a Tiled world as one. */
export async function readTiledWorld(text: string, options: LevelOptions): Promise<Level> {
  const file = parseTiled(text, 'world')
  const { maps, patterns } = file.check(WorldSchema, file.value)
  const notes = patterns?.length ? ['Maps that the world names only by a pattern are not read.'] : []
  if (maps.length === 0) throw new Error(['The world lists no maps.', ...notes].join(' '))
  const parts = await Parts.open(options)
  parts.budget.spend(maps.length, 'maps or levels')
  const sheets: Sheet[] = []
  for (const map of options.level === undefined ? maps : chooseLevels(maps, options.level, namesOf)) {
    const name = `The map ${quote(map.fileName)}`
    await within(name, async () => {
      const own = await loadFile(options, map.fileName)
      parts.budget.spend(own.length, 'characters')
      const sheet = await readSheet(own, parts, folderOf(map.fileName))
      if (typeof sheet.floor === 'object') parts.budget.spend(sheet.floor.width * sheet.floor.height, 'tiles')
      const { orientation } = (sheets[0] ?? sheet).grid
      if (sheet.grid.orientation !== orientation)
        throw new Error(`it is ${sheet.grid.orientation}, and the first map is ${orientation}`)
      sheets.push({ ...sheet, name, at: plus(sheet.at, map) })
    })
  }
  return buildLevel({ sheets, guess: guessBlocking, notes }, options)
}
