import { byId } from './dom.ts'

const SECONDS_SHOWN = 5
let timer: ReturnType<typeof setTimeout> | undefined

export function dismiss(): void {
  byId('notice').hidden = true
}

function show(text: string, className: string): void {
  clearTimeout(timer)
  byId('notice-text').textContent = text
  byId('dismiss').onclick = dismiss
  Object.assign(byId('notice'), { className, hidden: false })
}

/** Says something for a few seconds. */
export function tell(text: string): void {
  show(text, '')
  timer = setTimeout(dismiss, 1000 * SECONDS_SHOWN)
}

/** Shows what went wrong, until it is dismissed. */
export function complain(error: unknown): void {
  show(error instanceof Error ? error.message : String(error), 'problem')
}
