import type { App } from '../app.ts'
import type { StageInfo } from '../protocol/stage.ts'
import { byId, make } from './dom.ts'

const SECONDS_SHOWN = 8
const AS_EDITED = 'Running as you edited'
let timer: ReturnType<typeof setTimeout> | undefined
let giveUp = () => {}

function dismiss(): void {
  giveUp()
  byId('notice').hidden = true
}

function show(text: string, className: string, ...choices: Node[]): void {
  clearTimeout(timer)
  giveUp()
  byId('notice-text').replaceChildren(text, ...choices)
  Object.assign(byId('notice'), { className, hidden: false })
}

/** Says something for a few seconds. */
export function tell(text: string): void {
  show(text, '')
  timer = setTimeout(dismiss, 1000 * SECONDS_SHOWN)
}

/** Asks a question, with a button for each answer. It gives nothing if it is dismissed, or something else is said. */
export function choose<Answer>(
  text: string,
  answers: readonly (readonly [label: string, answer: Answer])[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const buttons = answers.map(([label, answer]) => {
      const onclick = () => {
        resolve(answer)
        dismiss()
      }
      return make('button', { type: 'button', onclick }, label)
    })
    show(text, '', make('span', { className: 'answers' }, ...buttons))
    giveUp = () => resolve(undefined)
  })
}

/** Shows what went wrong, until it is dismissed. */
export function complain(error: unknown): void {
  show((error as Partial<Error>).message ?? String(error), 'problem')
}

/** Says what a visitor could not tell of a scene that has opened. */
function introduce({ isFromEarlierRelease, edited, whyNotEdited, setup, features }: StageInfo): void {
  if (whyNotEdited) complain(`Your edited trees no longer load, so the scene runs its own. ${whyNotEdited}`)
  else if (isFromEarlierRelease)
    tell(
      "This recording is from an earlier release. It plays by today's rules, so it may come out otherwise.",
    )
  else if (setup.scene === 'evacuation' && !features.exits.length)
    complain('This map has no exits, so people will run about and nobody will get out.')
  else if (edited.length)
    tell(`${AS_EDITED}: ${edited.join(', ')}. Revert, under Edit tree, brings the original back.`)
  else dismiss()
}

/** Tells of the app's problems and waits. A new scene clears what was said of the last. */
export function mountNotices(app: App): void {
  byId('dismiss').onclick = dismiss
  app.on('problem', complain)
  app.on('stage', ({ stage }) => introduce(stage))
  // What was said of the edits no longer holds once they are reverted.
  app.on(
    'edit',
    () => !app.hasEditedTrees && byId('notice-text').textContent?.startsWith(AS_EDITED) && dismiss(),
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
