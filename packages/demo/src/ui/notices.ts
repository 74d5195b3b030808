import type { App } from '../app.ts'
import { byId, make } from './dom.ts'

const SECONDS_SHOWN = 5
let timer: ReturnType<typeof setTimeout> | undefined

function dismiss(): void {
  byId('notice').hidden = true
}

function show(text: string, className: string, ...choices: Node[]): void {
  clearTimeout(timer)
  byId('notice-text').replaceChildren(text, ...choices)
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
  show((error as Partial<Error>).message ?? String(error), 'problem')
}

/** Tells of the app's problems and waits. A new scene clears what was said of the last. */
export function mountNotices(app: App): void {
  byId('dismiss').onclick = dismiss
  app.on('problem', complain)
  app.on('stage', ({ stage }) =>
    stage.isFromEarlierRelease
      ? tell(
          "This recording is from an earlier release. It plays by today's rules, so it may come out otherwise.",
        )
      : dismiss(),
  )
  app.on('busy', (text) => Object.assign(byId('busy'), { textContent: text, hidden: !text }))
  const { canvas } = app.picture
  canvas.addEventListener('webglcontextlost', () =>
    complain(
      'The browser has taken the graphics away. The crowd runs on, and is drawn again once they are back.',
    ),
  )
  canvas.addEventListener('webglcontextrestored', dismiss)
}
