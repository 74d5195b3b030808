import { byId, make } from './dom.ts'

const SECONDS_SHOWN = 5
let timer: ReturnType<typeof setTimeout> | undefined

export function dismiss(): void {
  byId('notice').hidden = true
}

function show(text: string, className: string, ...choices: Node[]): void {
  clearTimeout(timer)
  byId('notice-text').replaceChildren(text, ...choices)
  byId('dismiss').onclick = dismiss
  Object.assign(byId('notice'), { className, hidden: false })
}

/** Says something for a few seconds. */
export function tell(text: string): void {
  show(text, '')
  timer = setTimeout(dismiss, 1000 * SECONDS_SHOWN)
}

/** Asks a question, with a button for each answer. */
export function ask(text: string, answers: readonly { label: string; choose: () => void }[]): void {
  const buttons = answers.map(({ label, choose }) =>
    make('button', { type: 'button', onclick: choose }, label),
  )
  show(text, '', make('span', { className: 'answers' }, ...buttons))
}

/** Shows what went wrong, until it is dismissed. */
export function complain(error: unknown): void {
  show(error instanceof Error ? error.message : String(error), 'problem')
}
