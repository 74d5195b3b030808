import type { Finding } from '../../formats/index.ts'
import { isError } from '../../formats/lint/finding.ts'
import { button, element, filler, setText, span } from '../widgets/dom.ts'
import type { Draft } from './draft.ts'
import { findingText } from './node-form.ts'

/** The most findings that are listed. */
const MOST_LISTED = 50

function stateOf({ findings, isPending, isSaved, source }: Draft): string {
  if (isPending) return 'Checking…'
  if (findings.some(isError)) return 'Not running. The last good tree runs on.'
  return `Running${isSaved ? '' : source.isWritable ? ', not saved' : ' as edited'}. ${findings.length ? '' : 'No problems.'}`.trim()
}

/** Below the picture: whether the text runs, what lint has found, and what the editor has to say or ask. */
export class Notices {
  readonly element: HTMLElement
  readonly #state = element('p', { className: 'state', role: 'status' })
  /** The row that says whether the text runs, which has room for some controls. */
  readonly status = element('div', { className: 'status' }, this.#state)
  readonly #said = element('p', { className: 'hit', role: 'alert', hidden: true })
  readonly #offer: HTMLElement
  readonly #fillFindings: (findings: [readonly Finding[], boolean]) => void

  constructor(goTo: (place: NonNullable<Finding['place']>) => void, settle: (isWanted: boolean) => void) {
    const answers = [button('Bring them back', () => settle(true)), button('Discard', () => settle(false))]
    this.#offer = element(
      'p',
      { className: 'hit', hidden: true },
      span('', 'You have unsaved edits that are not in this text.'),
      ...answers,
    )
    const list = element('div', { className: 'findings' })
    this.#fillFindings = filler(list, ([findings, namesFiles]) =>
      findings.map((finding) => {
        const { place, severity } = finding
        const where = place ? `${namesFiles ? `${place.file}, line` : 'Line'} ${place.line}, ` : ''
        return button(`${where}${severity}: ${findingText(finding)}`, () => place && goTo(place), severity)
      }),
    )
    this.element = element('footer', {}, this.#offer, this.#said, list, this.status)
  }

  show(draft: Draft): void {
    setText(this.#state, stateOf(draft))
    this.#state.classList.toggle('error', !draft.isPending && draft.findings.some(isError))
    this.#offer.hidden = !draft.displaced
    this.#fillFindings([draft.findings.slice(0, MOST_LISTED), Object.keys(draft.texts).length > 1])
  }

  /** Until the next edit, or until it is dismissed. Without a text, it says nothing. */
  say(text = '', ...controls: Node[]): void {
    const dismiss = Object.assign(
      button('✕', () => this.say()),
      { ariaLabel: 'Dismiss' },
    )
    this.#said.hidden = !text
    this.#said.replaceChildren(span('', text), ...controls, dismiss)
  }

  /** `then` gets no name if the user thinks better of it. */
  ask(question: string, value: string, then: (name?: string) => void): void {
    const input = element('input', { ariaLabel: question, value })
    const answer = (name?: string) => {
      this.say()
      then(name)
    }
    input.onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return
      event.stopPropagation()
      answer(event.key === 'Enter' ? input.value : undefined)
    }
    this.say(
      question,
      input,
      button('OK', () => answer(input.value)),
    )
    input.focus()
    input.select()
  }
}
