import type { App } from '../../app.ts'
import { byId } from '../dom.ts'
import { hasWorkToLose, saveRecording } from '../leaving.ts'
import { complain } from '../notices.ts'
import { openFiles } from './open-files.ts'

/** Files that are dropped on the page or chosen with the Open button, and the recording that is saved. */
export function mountFiles(app: App): void {
  const input = byId<HTMLInputElement>('files')
  const firstScene = new Promise((resolve) => app.on('stage', resolve))
  async function open(list: FileList | null): Promise<void> {
    const files = [...(list ?? [])]
    await firstScene
    if (app.stage && files.length) await openFiles(app, app.stage.setup, files).catch(complain)
  }
  byId('save').onclick = () => saveRecording(app).catch(complain)
  addEventListener('beforeunload', (event) => hasWorkToLose(app) && event.preventDefault())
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
