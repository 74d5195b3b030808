import type { App } from '../../app.ts'
import {
  type BlockingProblem,
  type FileProblem,
  ON_ANY_MAP,
  SCENARIO,
  type Setup,
  type TextFile,
} from '../../protocol/stage.ts'
import { mayLeave } from '../leaving.ts'
import { choose, complain, tell } from '../notices.ts'
import { mainFiles } from './kinds.ts'

/** MiB of text in one drop. Parsed text takes many times its own size, and a tab that runs out of memory is lost. */
const MOST_TEXT = 64
/** MiB, which holds the largest crowd's snapshot beside the largest map. */
const MOST_RECORDING = 768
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
const blame = ({ name }: { name: string }, error: Error | FileProblem) =>
  'file' in error ? error.message : `${name}: ${error.message}`

/** What the user has said blocks the way, by the text of the map. */
const answers = new Map<string | undefined, Setup['blocking']>()

const askWhatBlocks = ({ file, layers, properties, hasShapes }: BlockingProblem, preface = '') =>
  choose<Setup['blocking']>(`${preface}What blocks the way in ${file}?`, [
    ...(hasShapes ? [['The collision shapes of tiles', { shapes: true }] as const] : []),
    ...properties.map((property) => [`Tiles with ${property}`, { property }] as const),
    ...layers.map((layer) => [layer, { layer }] as const),
    ['Nothing', {}],
  ])

/** Where a map does not say what blocks the way, the user chooses. Gives false if they do not. */
async function openLevel(app: App, setup: Setup): Promise<boolean> {
  try {
    await app.open(setup)
  } catch (error) {
    if (!('layers' in (error as object))) throw error
    const problem = error as BlockingProblem
    const map = setup.files?.find(({ name }) => name === problem.file)?.text
    // Opening a map again by itself is the way to answer otherwise.
    let blocking = (setup.scene === SCENARIO && answers.get(map)) || (await askWhatBlocks(problem))
    while (blocking)
      try {
        await app.open({ ...setup, blocking })
        answers.set(map, blocking)
        return true
      } catch (error) {
        blocking = await askWhatBlocks(problem, `${(error as Error).message}\n`)
      }
    return false
  }
  return true
}

/** Offers the levels of a project that lie apart from the one that was opened. */
async function offerLevels(app: App, setup: Setup, preface: readonly string[]): Promise<void> {
  const others = app.stage?.otherLevels ?? []
  if (!others.length) return
  const question = [...preface, 'This project has other levels. Open one instead?'].join('\n')
  const level = await choose(
    question,
    others.map((name) => [name, name]),
  )
  if (level && (await mayLeave(app)) && (await openLevel(app, { ...setup, level })))
    await offerLevels(app, setup, [])
}

const first = (main: TextFile, files: readonly TextFile[]) => [main, ...files.filter((file) => file !== main)]

/** Opens a recording, or else a scenario or a map. Gives the names of the files that it used, or nothing if it is called off. */
async function openScene(
  app: App,
  setup: Setup,
  files: readonly TextFile[],
  recording?: File,
): Promise<string[] | undefined> {
  const [scenario] = mainFiles(files, 'scenario')
  const main = recording ?? scenario ?? mainFiles(files, 'map')[0]
  if (!main) return []
  if (!(await mayLeave(app))) return undefined
  const { scene, seed, files: earlier = [] } = setup
  try {
    if (main instanceof File) {
      await app.openRecording(await main.arrayBuffer())
      return [main.name]
    }
    // A scenario's map may have been dropped a moment before.
    const next = scenario
      ? { scene: SCENARIO, seed, files: [...first(main, files), ...earlier] }
      : { scene: ON_ANY_MAP.includes(scene) ? scene : ON_ANY_MAP[0], seed, files: first(main, files) }
    return (await openLevel(app, next)) ? app.stage?.setup.files?.map(({ name }) => name) : undefined
  } catch (error) {
    throw new Error(blame(main, error as Error))
  }
}

/** Opens a drop in the place of what `setup` describes: first its scene, then its trees. What fails or is left out is named. */
export async function openFiles(app: App, setup: Setup, dropped: readonly File[]): Promise<void> {
  const isRecording = ({ name }: File) => /\.btrec$/i.test(name)
  const [recording, texts] = [dropped.find(isRecording), dropped.filter((file) => !isRecording(file))]
  if (recording) checkSize([recording], MOST_RECORDING)
  checkSize(texts, MOST_TEXT)
  const files = await Promise.all(texts.map(readText))
  const used = await openScene(app, setup, files, recording)
  const trees = mainFiles(files, 'tree')
  if (!used) return
  if (!used.length && !trees.length) throw new Error(`${files[0].name} is not ${WHAT_OPENS}.`)

  const isNewScene = used.length > 0
  const [replaced, news, problems]: string[][] = [[], [], []]
  for (const tree of trees)
    try {
      const { names, used: read } = await app.simulation.editFromFiles(first(tree, files), replaced)
      replaced.push(...names)
      used.push(...read)
      news.push(`${tree.name} now runs as: ${names.join(', ')}.`)
    } catch (error) {
      used.push(tree.name)
      problems.push(blame(tree, error as Error))
    }
  if (replaced.length) await app.noteEdit()
  const others = isNewScene ? (app.stage?.otherLevels ?? []) : []
  used.push(...others.map((level) => `${level}.ldtkl`))
  const leftOut = dropped.flatMap(({ name }) => (used.includes(name) ? [] : name))
  if (leftOut.length) problems.push(`Left out, as nothing that was opened needs it: ${leftOut.join(', ')}.`)
  if (app.stage && others.length) {
    const { scene, seed, files: [project] = [] } = app.stage.setup
    if (files.some(({ name }) => name === project.name))
      return offerLevels(app, { scene, seed, files: first(project, files) }, [...news, ...problems])
  }
  if (problems.length) complain([...news, ...problems].join('\n'))
  else if (news.length) tell(news.join('\n'))
}
