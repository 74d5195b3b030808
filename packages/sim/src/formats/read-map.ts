import { type CellMap, checkMap, type Point } from '../map/index.ts'
import { within } from '../within.ts'
import { readLdtk } from './ldtk/read-ldtk.ts'
import type { Level, LevelOptions } from './level/level.ts'
import { readMovingAiMap } from './moving-ai.ts'
import { readTiledMap, readTiledWorld } from './tiled/read-tiled.ts'

/** LDtk can save a project as `.json`, which then begins with its header. */
const isLdtk = (text: string) => /"fileType"\s*:\s*"LDtk/.test(String(text).slice(0, 500))

/** A Moving AI map has no editor, so its cells stand for pixels. */
function levelOf(map: CellMap): Level {
  const scaling = (scale: number) => (point: Point) => ({ x: point.x * scale, y: point.y * scale })
  return {
    map,
    space: { unitsPerMetre: 1 / map.cellSize, origin: { x: 0, y: 0 } },
    origin: { x: 0, y: 0 },
    toPixels: scaling(1 / map.cellSize),
    fromPixels: scaling(map.cellSize),
    problems: () => checkMap(map),
  }
}

/** Reads a Tiled, LDtk or Moving AI file, going by its name. Errors begin with that name. */
export function readLevel(fileName: string, text: string, options: LevelOptions = {}): Promise<Level> {
  const endsIn = (...endings: string[]) => endings.some((ending) => fileName.toLowerCase().endsWith(ending))
  return within(fileName, async () => {
    if (endsIn('.map')) return levelOf(readMovingAiMap(text, options))
    if (endsIn('.ldtk') || (endsIn('.json') && isLdtk(text))) return readLdtk(text, options)
    if (endsIn('.tmx', '.tmj', '.json')) return readTiledMap(text, options)
    if (endsIn('.world')) return readTiledWorld(text, options)
    if (endsIn('.ldtkl')) throw new Error('this is one level of an LDtk project; open the .ldtk file')
    throw new Error(
      "a map's name must end in .map (Moving AI), .tmx, .tmj, .json or .world (Tiled), or .ldtk",
    )
  })
}

/** The map of `readLevel` alone. */
export const readMap = async (fileName: string, text: string, options?: LevelOptions): Promise<CellMap> =>
  (await readLevel(fileName, text, options)).map
