import type { CellMap } from '../map/index.ts'
import { within } from '../within.ts'
import { readMovingAiMap } from './moving-ai.ts'
import { readTiledMap, type TiledOptions } from './tiled/read-tiled.ts'

/** Reads a `.map`, `.tmx`, `.tmj` or `.json` file, going by its name. Errors begin with that name. */
export function readMap(fileName: string, text: string, options: TiledOptions = {}): Promise<CellMap> {
  return within(fileName, async () => {
    if (/\.map$/i.test(fileName)) return readMovingAiMap(text, options)
    if (/\.(tmx|tmj|json)$/i.test(fileName)) return (await readTiledMap(text, options)).map
    throw new Error("a map's name must end in .map (Moving AI) or .tmx, .tmj or .json (Tiled)")
  })
}
