import { hasFocus } from '../widgets/dom.ts'
import type { Canvas } from './canvas.ts'
import { textOf } from './commands.ts'
import type { Edit } from './node-form.ts'
import type { Notices } from './notices.ts'

/** Copies, cuts and pastes branches as text. It keeps its own copy, for where the browser refuses its clipboard. */
export class Clipboard {
  readonly #canvas: Canvas
  readonly #edit: Edit
  readonly #notices: Notices
  readonly #listeners = new AbortController()
  #text = ''

  constructor(canvas: Canvas, edit: Edit, notices: Notices) {
    this.#canvas = canvas
    this.#edit = edit
    this.#notices = notices
    // The browser sends these to the document, since the picture has no text to select.
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, (event) => this.#onEvent(event), { signal: this.#listeners.signal })
  }

  copy(text: string): void {
    this.#text = text
    navigator.clipboard?.writeText(text).catch(() => {})
  }

  paste(text = this.#text): void {
    if (text) this.#edit((at, edits) => edits.paste(text, edits.spotAt(at)))
    else this.#notices.say('Nothing has been copied here. Ctrl+V on the picture pastes from elsewhere.')
  }

  dispose(): void {
    this.#listeners.abort()
  }

  #onEvent(event: ClipboardEvent): void {
    const { selected, element: picture } = this.#canvas
    if (!selected || !hasFocus(picture)) return
    event.preventDefault()
    if (event.type === 'paste') {
      this.paste(event.clipboardData?.getData('text/plain') || this.#text)
      return
    }
    this.#text = textOf(selected)
    event.clipboardData?.setData('text/plain', this.#text)
    if (event.type === 'cut') this.#edit((at, edits) => edits.remove(at))
  }
}
