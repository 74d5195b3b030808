import type { App } from '../../app.ts'
import {
  type BlockingProblem,
  type FileProblem,
  SCENARIO,
  type Setup,
  type TextFile,
} from '../../protocol/stage.ts'
import { ask, complain, tell } from '../notices.ts'
import { chooseMain } from './kinds.ts'

/** MiB of text in one drop. Parsed text takes many times its own size, and a tab that runs out of memory is lost. */
const MOST_TEXT = 64
/** MiB, which holds the largest crowd's snapshot beside the largest map. */
const MOST_RECORDING = 320
/** The scenes that can run on any map. */
const ON_ANY_MAP = ['festival', 'city', 'evacuation']
const WHAT_OPENS =
  'a map (.map, .tmx, .tmj, .world, .ldtk), a scenario (.json), a tree (.bt, .xml, .json) or a recording (.btrec). ' +
  'Drop a tileset or an LDtk level together with its map'

function checkSize(files: readonly File[], most: number): void {
  if (files.reduce((sum, { size }) => sum + size, 0) <= most * 2 ** 20) return
  const what = files.length > 1 ? `These ${files.length} files are` : `${files[0].name} is`
  throw new Error(`${what} over ${most} MiB, which is the most that the page opens.`)
}

/** Unlike `file.text()`, a `FileReader` heeds the byte order mark of UTF-16, as Windows tools write it. */
const readText = (file: File) =>
  new Promise<TextFile>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve({ name: file.name, text: reader.result as string })
    reader.onerror = () =>
      reject(new Error(`${file.name} cannot be read. If it is a folder, drop its files.`))
    reader.readAsText(file)
  })

/** Makes sure that an error says which file it is about. */
const blame =
  ({ name }: { name: string }) =>
  (error: Error | FileProblem) =>
    complain('file' in error ? error.message : `${name}: ${error.message}`)

/** Where a map does not say what blocks the way, the user chooses. */
async function openMap(app: App, { scene, seed }: Setup, files: readonly TextFile[]): Promise<void> {
  const setup = { scene: ON_ANY_MAP.includes(scene) ? scene : ON_ANY_MAP[0], seed, files }
  const answer = (label: string, blocking: Setup['blocking']) => ({
    label,
    choose: () => app.open({ ...setup, blocking }).catch(blame(files[0])),
  })
  await app.open(setup).catch((error: Error | BlockingProblem) => {
    if (!('layers' in error)) throw error
    const { layers, properties, hasShapes } = error
    ask(`What blocks the way in ${files[0].name}?`, [
      ...(hasShapes ? [answer('The collision shapes of tiles', { shapes: true })] : []),
      ...properties.map((property) => answer(`Tiles with ${property}`, { property })),
      ...layers.map((layer) => answer(layer, { layer })),
      answer('Nothing', {}),
    ])
  })
}

/** Its map may have been dropped a moment before. */
const openScenario = (app: App, { seed, files: earlier = [] }: Setup, files: readonly TextFile[]) =>
  app.open({ scene: SCENARIO, seed, files: [...files, ...earlier] })

async function openTree(app: App, _: Setup, files: readonly TextFile[]): Promise<void> {
  const names = await app.simulation.editFromFiles(files)
  app.playback.refresh()
  tell(`${files[0].name} now runs as: ${names.join(', ')}.`)
}

const OPENERS = { map: openMap, scenario: openScenario, tree: openTree }

/** Opens the main file of a drop in the place of what `setup` describes. If that fails, the scene runs on. */
export async function openFiles(app: App, setup: Setup, dropped: readonly File[]): Promise<void> {
  const recording = dropped.find(({ name }) => /\.btrec$/i.test(name))
  if (recording) {
    checkSize([recording], MOST_RECORDING)
    return app.openRecording(await recording.arrayBuffer()).catch(blame(recording))
  }
  checkSize(dropped, MOST_TEXT)
  const files = await Promise.all(dropped.map(readText))
  const choice = chooseMain(files)
  if (!choice) throw new Error(`${files[0].name} is not ${WHAT_OPENS}.`)
  const { main, kind } = choice
  await OPENERS[kind](app, setup, [main, ...files.filter((file) => file !== main)]).catch(blame(main))
}
