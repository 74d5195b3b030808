import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands'
import { type Diagnostic, linter } from '@codemirror/lint'
import { EditorState, type Text } from '@codemirror/state'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import type { App } from '../../app.ts'
import type { Finding } from '../../protocol/stage.ts'
import { byId, make } from '../dom.ts'
import { complain, tell } from '../notices.ts'
import { treeText } from './editor-language.ts'

const ADVICE =
  'No problems. Try changing a wait or a pace, and apply it: everyone else carries on as they were.'
/** Milliseconds after a key press. */
const LINT_DELAY = 250

function diagnosticOf(text: Text, { severity, message, line, column }: Finding): Diagnostic {
  const row = text.line(Math.min(line, text.lines))
  const from = Math.min(row.from + column - 1, row.to)
  const word = /^\S*/.exec(text.sliceString(from, row.to))?.[0] ?? ''
  return { severity, message, from, to: from + word.length }
}

/** The text of the crowd's trees, with lint as one types. */
export class Editor {
  readonly #app: App
  readonly #choice = make('select', { ariaLabel: 'Tree to edit' })
  readonly #apply = make('button', { type: 'button', className: 'primary', title: 'Ctrl+Enter' }, 'Apply')
  readonly #revert = make(
    'button',
    { type: 'button', title: 'Go back to the text that is running' },
    'Revert',
  )
  readonly #findings = make('ul', { id: 'findings' })
  readonly #view = new EditorView()
  /** The text that the crowd runs, by tree, and any that has been changed but not applied. */
  #running = new Map<string, string>()
  readonly #drafts = new Map<string, string>()
  #scene = ''
  #revision = -1

  constructor(app: App) {
    this.#app = app
    byId('editor').append(
      make('header', {}, this.#choice, this.#revert, this.#apply),
      this.#view.dom,
      this.#findings,
    )
    this.#choice.onchange = () => this.#showChosen()
    this.#apply.onclick = () => this.#applyDraft()
    this.#revert.onclick = () =>
      this.#view.dispatch({
        changes: { from: 0, to: this.#view.state.doc.length, insert: this.#running.get(this.#choice.value) },
      })
    app.on('stage', () => {
      this.#revision = -1
    })
    app.on('frame', () => this.#follow())
    this.#follow()
  }

  /** Takes up the crowd's trees when they have changed. A draft is never overwritten. */
  async #follow(): Promise<void> {
    const { frame, stage, simulation } = this.#app
    if (!frame || !stage || frame.treeRevision === this.#revision) return
    this.#revision = frame.treeRevision
    const trees = await simulation.trees()
    const isNew = stage.setup.scene !== this.#scene
    const chosen = isNew ? trees[0].name : this.#choice.value
    this.#scene = stage.setup.scene
    // The editor holds text with plain line ends, and so must what it is compared with.
    this.#running = new Map(trees.map(({ name, text }) => [name, text.replace(/\r\n?/g, '\n')]))
    this.#choice.replaceChildren(...trees.map(({ name }) => new Option(name, name, false, name === chosen)))
    if (isNew || (!this.#drafts.has(this.#draftName) && this.#text !== this.#running.get(chosen)))
      this.#showChosen()
    else this.#noteDraft()
  }

  get #draftName(): string {
    return `${this.#scene} ${this.#choice.value}`
  }

  get #text(): string {
    return this.#view.state.doc.toString()
  }

  #showChosen(): void {
    const apply = {
      key: 'Mod-Enter',
      run: () => {
        this.#apply.click()
        return true
      },
    }
    const extensions = [
      treeText,
      lineNumbers(),
      history(),
      keymap.of([apply, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      linter(({ state }) => this.#lint(state.doc), { delay: LINT_DELAY }),
      EditorView.contentAttributes.of({ 'aria-label': 'The text of the tree' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#noteDraft()),
    ]
    const doc = this.#drafts.get(this.#draftName) ?? this.#running.get(this.#choice.value)
    this.#view.setState(EditorState.create({ doc, extensions }))
    this.#noteDraft()
  }

  #noteDraft(): void {
    const isChanged = this.#text !== this.#running.get(this.#choice.value)
    if (isChanged) this.#drafts.set(this.#draftName, this.#text)
    else this.#drafts.delete(this.#draftName)
    this.#apply.disabled = this.#revert.disabled = !isChanged
  }

  async #lint(text: Text): Promise<Diagnostic[]> {
    const file = { name: this.#choice.value, text: text.toString() }
    const findings = await this.#app.simulation
      .lint(file)
      .catch(({ message }): Finding[] => [{ severity: 'error', message, line: 1, column: 1 }])
    const items = findings.map(({ severity, message, line }) =>
      make('li', { className: severity }, `Line ${line}, ${severity}: ${message}`),
    )
    this.#findings.replaceChildren(...(items.length ? items : [make('li', {}, ADVICE)]))
    return findings.map((finding) => diagnosticOf(text, finding))
  }

  async #applyDraft(): Promise<void> {
    const name = this.#choice.value
    try {
      const names = await this.#app.simulation.edit({ name, text: this.#text })
      tell(`Now running as edited: ${names.join(', ')}.`)
      this.#app.playback.refresh()
    } catch (error) {
      complain(`${(error as Error).message}\nThe old tree runs on.`)
    }
  }
}
