import { isSameNode, type Mark, type NodeAddress, type Report } from '../protocol.ts'
import { button, element, filler } from '../widgets/dom.ts'

interface Breakpoint extends Mark {
  readonly label: string
  /** An edit has taken its node away. An undo brings it back. */
  readonly isLost?: boolean
  /** The game has yet to say that it has it. Only then is it listed. */
  readonly isPending?: boolean
}

/** The breakpoints, their list, and the node that is lit up. */
export class Marks {
  readonly element = element('div', { className: 'breakpoints' })
  breakpoints: readonly Breakpoint[] = []
  highlight: Mark | undefined
  readonly #changed: () => void
  #lastId = 0
  readonly #fill = filler(this.element, (items: [id: number, text: string, isLost: boolean][]) =>
    items.map(([id, text, isLost]) =>
      Object.assign(
        button(
          `${text} ✕`,
          () => this.#keep(this.breakpoints.filter((each) => each.id !== id)),
          isLost ? 'lost' : '',
        ),
        {
          title: 'Remove this breakpoint',
        },
      ),
    ),
  )

  constructor(changed: () => void) {
    this.#changed = changed
  }

  /** The breakpoint on a node for one agent, or for anyone. */
  find(address: NodeAddress, agent: number | undefined): Breakpoint | undefined {
    return this.breakpoints.find((each) => each.agent === agent && !each.isLost && isSameNode(each, address))
  }

  toggle(address: NodeAddress, agent: number | undefined, label: string): void {
    const set = this.find(address, agent)
    const added = { ...address, id: ++this.#lastId, agent, label, isPending: true }
    this.#keep(set ? this.breakpoints.filter((each) => each !== set) : [...this.breakpoints, added])
  }

  light(address: NodeAddress | undefined): void {
    this.highlight = address && { ...address, id: ++this.#lastId }
    this.#changed()
  }

  /** Takes up where the server has followed them to. */
  follow(marks: Report['marks']): void {
    this.breakpoints = this.breakpoints.flatMap((each) => {
      const now = marks?.get(each.id)
      if (now === 'gone') return []
      return now ? { ...each, ...(now !== 'lost' && now), isLost: now === 'lost', isPending: false } : each
    })
    const lit = this.highlight && marks?.get(this.highlight.id)
    if (lit)
      this.highlight = typeof lit === 'string' ? undefined : { ...(this.highlight as Mark), path: lit.path }
    this.#show()
  }

  #keep(breakpoints: readonly Breakpoint[]): void {
    this.breakpoints = breakpoints
    this.#show()
    this.#changed()
  }

  #show(): void {
    this.#fill(
      this.breakpoints
        .filter(({ isPending }) => !isPending)
        .map(({ id, agent, label, isLost = false }) => [
          id,
          `${agent === undefined ? 'Anyone' : `#${agent}`} enters ${label}${isLost ? ' (not in the tree)' : ''}`,
          isLost,
        ]),
    )
  }
}
