import type { App } from '../../app.ts'
import type { Setup } from '../../protocol/stage.ts'
import { byId, make } from '../dom.ts'
import { complain } from '../notices.ts'
import { openFiles } from './open-files.ts'

/** Milliseconds. No event says when a download has begun, and some browsers drop it if its address goes first. */
const DOWNLOAD_TIME = 60_000

async function saveRecording({ simulation }: App, { scene }: Setup): Promise<void> {
  const bytes = (await simulation.saveRecording()) as Uint8Array<ArrayBuffer>
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }))
  make('a', { href, download: `${scene}.btrec` }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME)
}

/** Files that are dropped on the page or chosen with the Open button, and the recording that is saved. */
export function mountFiles(app: App): void {
  const input = byId<HTMLInputElement>('files')
  const firstScene = new Promise((resolve) => app.on('stage', resolve))
  async function open(list: FileList | null): Promise<void> {
    const files = [...(list ?? [])]
    await firstScene
    if (app.stage && files.length) await openFiles(app, app.stage.setup, files).catch(complain)
  }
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
