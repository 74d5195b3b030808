import type { Stop } from '../protocol.ts'
import { button, element, setText, span } from '../widgets/dom.ts'

/** Says who has hit a breakpoint, and leads through the others who did so in the same step. */
export class StopBanner {
  readonly element: HTMLElement
  readonly #text = span('')
  readonly #next = button('Next', () => this.#turnTo(this.#index + 1))
  readonly #pick: (eid: number) => void
  #stop: Stop | undefined
  #index = 0

  constructor(pick: (eid: number) => void, resume: (serial: number) => void) {
    this.#pick = pick
    const onResume = () => {
      this.element.hidden = true
      if (this.#stop) resume(this.#stop.serial)
    }
    this.element = element(
      'p',
      { className: 'hit', role: 'status', hidden: true },
      this.#text,
      this.#next,
      button('Resume', onResume),
    )
  }

  /** Gives true for a stop that is new. */
  show(stop: Stop | undefined): boolean {
    const isNew = stop !== undefined && stop.serial !== this.#stop?.serial
    this.#stop = stop
    if (isNew || !stop) this.element.hidden = !stop
    if (isNew) this.#turnTo(0)
    return isNew
  }

  #turnTo(index: number): void {
    const { hits, count } = this.#stop as Stop
    this.#index = index % hits.length
    const { agent, text } = hits[this.#index]
    setText(this.#text, `Paused: ${text}${count > 1 ? ` (${this.#index + 1} of ${count})` : ''}`)
    this.#next.hidden = count < 2
    this.#pick(agent)
  }
}
