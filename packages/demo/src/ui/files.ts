import type { App } from '../app.ts'
import { byId } from './dom.ts'
import { complain } from './notices.ts'

async function openFiles(app: App, dropped: File[]): Promise<void> {
  if (!app.stage || !dropped.length) return
  const files = await Promise.all(dropped.map(async (file) => ({ name: file.name, text: await file.text() })))
  await app.open({ ...app.stage.setup, files })
}

/** Files that are dropped on the page, or chosen with the Open button. */
export function mountFiles(app: App): void {
  const input = byId<HTMLInputElement>('files')
  byId('open').onclick = () => input.click()
  input.onchange = () => {
    openFiles(app, [...(input.files ?? [])]).catch(complain)
    input.value = ''
  }
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    // Captured, so that a file dropped on the editor is opened rather than pasted.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      event.stopPropagation()
      document.body.classList.toggle('dropping', type === 'dragover')
      if (type === 'drop') openFiles(app, [...event.dataTransfer.files]).catch(complain)
    }
    addEventListener(type, onDrag, { capture: true })
  }
}
