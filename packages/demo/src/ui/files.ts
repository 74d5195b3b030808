import { transfer } from 'comlink'
import type { App } from '../app.ts'
import { KINDS, kindOf } from '../shared/file-kinds.ts'
import { SCENARIO, type Setup } from '../shared/stage.ts'
import { byId, make } from './dom.ts'
import { ask, complain, tell } from './notices.ts'

const RECORDING = /\.btrec$/i
const MOST_MEGABYTES = 256
/** The scenes that can run on any map. */
const ON_ANY_MAP = ['festival', 'city', 'evacuation']
const WHAT_OPENS =
  'a map (.map, .tmx, .tmj), a scenario (.json), a tree (.bt, .xml, .json) or a recording (.btrec)'

/** Where a Tiled map does not say what blocks the way, the reader's error lists what could, and the user chooses. */
function openMap(app: App, setup: Setup): Promise<boolean> {
  return app.open(setup, (error) => {
    const lists = /unclear what blocks.*?Layers: (.*)\. Tile properties: (.*)$/s.exec(
      (error as Error).message,
    )
    if (!lists) return complain(error)
    const [layers, properties] = lists
      .slice(1)
      .map((list): string[] => (list === 'none' ? [] : JSON.parse(`[${list}]`)))
    const answer = (label: string, blocking: Setup['blocking']) => ({
      label,
      choose: () => app.open({ ...setup, blocking }),
    })
    ask(`What blocks the way in ${setup.files?.[0].name}?`, [
      ...properties.map((property) => answer(`Tiles with ${property}`, { property })),
      ...layers.map((layer) => answer(layer, { layer })),
      answer('Nothing', {}),
    ])
  })
}

async function openFiles(app: App, setup: Setup, dropped: File[]): Promise<void> {
  const large = dropped.find(({ size }) => size > MOST_MEGABYTES * 2 ** 20)
  if (large)
    throw new Error(`${large.name} is over ${MOST_MEGABYTES} MB, which is the most that the page opens.`)
  const recording = dropped.find(({ name }) => RECORDING.test(name))
  if (recording) {
    const bytes = await recording.arrayBuffer()
    await app.openWith('Opening the recording…', (port) =>
      app.simulation.openRecording(transfer(bytes, [bytes]), port),
    )
    return
  }
  const all = await Promise.all(dropped.map(async (file) => ({ name: file.name, text: await file.text() })))
  const [main] = KINDS.flatMap((kind) => all.filter((file) => kindOf(file) === kind))
  if (!main) throw new Error(`${all[0].name} is not ${WHAT_OPENS}.`)
  const files = [main, ...all.filter((file) => file !== main)]
  const kind = kindOf(main)
  if (kind === 'tree') {
    const names = await app.simulation.editFromFiles(files)
    app.playback.refresh()
    tell(`${main.name} now runs as: ${names.join(', ')}.`)
  } else if (kind === 'map') {
    await openMap(app, {
      scene: ON_ANY_MAP.includes(setup.scene) ? setup.scene : ON_ANY_MAP[0],
      seed: setup.seed,
      files,
    })
  } else {
    // Its map may have been dropped a moment before.
    const earlier = setup.files?.filter((file) => kindOf(file) !== SCENARIO) ?? []
    await app.open({ scene: SCENARIO, seed: setup.seed, files: [...files, ...earlier] })
  }
}

async function saveRecording({ simulation }: App, { scene }: Setup): Promise<void> {
  const href = URL.createObjectURL(new Blob([(await simulation.saveRecording()) as Uint8Array<ArrayBuffer>]))
  make('a', { href, download: `${scene}.btrec` }).click()
  URL.revokeObjectURL(href)
}

/** Files that are dropped on the page or chosen with the Open button, and the recording that is saved. */
export function mountFiles(app: App): void {
  const input = byId<HTMLInputElement>('files')
  const open = (files: FileList | null) =>
    app.stage && files?.length && openFiles(app, app.stage.setup, [...files]).catch(complain)
  byId('save').onclick = () => app.stage && saveRecording(app, app.stage.setup).catch(complain)
  byId('open').onclick = () => input.click()
  input.onchange = () => {
    open(input.files)
    input.value = ''
  }
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    // Captured, so that a file dropped on the editor is opened rather than pasted.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      event.stopPropagation()
      document.body.classList.toggle('dropping', type === 'dragover')
      if (type === 'drop') open(event.dataTransfer.files)
    }
    addEventListener(type, onDrag, { capture: true })
  }
}
