import { acceptCompletion, autocompletion, type CompletionContext } from '@codemirror/autocomplete'
import { defaultKeymap, indentWithTab } from '@codemirror/commands'
import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import { Annotation, type Text } from '@codemirror/state'
import { EditorView, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from '@codemirror/view'
import { LanguageAt } from '../../editing/language.ts'
import type { Finding } from '../../formats/index.ts'
import { element } from '../widgets/dom.ts'
import type { Draft } from './draft.ts'
import { findingText } from './node-form.ts'
import { treeText } from './text-look.ts'

/** Marks a change that came from the draft, and so is not to go back there. */
const FROM_DRAFT = Annotation.define<true>()
const ICONS = { node: 'function', argument: 'property', value: 'variable', keyword: 'keyword' }

function diagnosticOf(text: Text, finding: Finding): Diagnostic {
  const { line = 1, column = 1 } = finding.place ?? {}
  const row = text.line(Math.min(line, text.lines))
  const from = Math.min(row.from + column - 1, row.to)
  const word = /^\S*/.exec(text.sliceString(from, row.to))?.[0] ?? ''
  return { severity: finding.severity, message: findingText(finding), from, to: from + word.length }
}

/** The one stretch of a text that has to change to make another. */
function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length)
  let [from, tail] = [0, 0]
  while (from < most && before[from] === after[from]) from++
  while (from + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) }
}

/** One file of the draft as text. It has no history of its own, since undo belongs to the draft. */
export class TextView {
  file = ''
  readonly #view: EditorView
  #draft: Draft | undefined
  #findings: readonly Finding[] | undefined

  constructor(parent: HTMLElement) {
    const extensions = [
      treeText,
      lineNumbers(),
      highlightActiveLine(),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, ...defaultKeymap]),
      // Enter begins a new line, even just after a whole word.
      autocompletion({ override: [(context) => this.#complete(context)], selectOnOpen: false }),
      hoverTooltip((_, at) => this.#explain(at)),
      EditorView.contentAttributes.of({ 'aria-label': 'The text of the tree' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(FROM_DRAFT)))
          this.#draft?.type(this.file, state.doc.toString())
      }),
    ]
    this.#view = new EditorView({ parent, root: parent.getRootNode() as ShadowRoot, extensions })
  }

  /** The cursor's, from 0. */
  get line(): number {
    const { doc, selection } = this.#view.state
    return doc.lineAt(selection.main.head).number - 1
  }

  show(draft: Draft, file: string): void {
    const view = this.#view
    const isOther = draft !== this.#draft || file !== this.file
    this.#draft = draft
    this.file = file
    const changes = difference(view.state.doc.toString(), draft.texts[file])
    if (changes.from < changes.to || changes.insert) {
      const anchor = isOther ? 0 : changes.from + (changes.insert.includes('\n') ? 0 : changes.insert.length)
      view.dispatch({
        changes,
        selection: { anchor },
        scrollIntoView: true,
        annotations: FROM_DRAFT.of(true),
      })
    }
    if (draft.isPending || (draft.findings === this.#findings && !isOther)) return
    this.#findings = draft.findings
    const here = draft.findings.filter(({ place }) => (place?.file ?? file) === file)
    view.dispatch(
      setDiagnostics(
        view.state,
        here.map((finding) => diagnosticOf(view.state.doc, finding)),
      ),
    )
  }

  goTo(line: number): void {
    const { doc } = this.#view.state
    const anchor = doc.line(Math.min(line + 1, doc.lines)).to
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    })
  }

  focus(): void {
    this.#view.focus()
  }

  dispose(): void {
    this.#view.destroy()
  }

  #languageAt(offset: number) {
    const { texts, source } = this.#draft as Draft
    const { number, from } = this.#view.state.doc.lineAt(offset)
    return { language: new LanguageAt(texts, this.file, number - 1, source.vocabulary), start: from }
  }

  #complete(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/[\p{L}_=]$/u)) return null
    const { language, start } = this.#languageAt(context.pos)
    const { from, options } = language.complete(context.pos - start)
    const listed = options.map(({ text, type, detail, about }) => ({
      label: text,
      type: ICONS[type],
      detail,
      info: about || undefined,
    }))
    return { from: start + from, options: listed, validFor: /^[\p{L}\d_]*$/u }
  }

  #explain(offset: number) {
    const { language, start } = this.#languageAt(offset)
    const meaning = language.meaning(offset - start)
    if (!meaning) return null
    const dom = element('div', { className: 'hover' }, `${meaning.signature}\n${meaning.about}`.trim())
    return { pos: start + meaning.from, end: start + meaning.to, create: () => ({ dom }) }
  }
}
