import { type Kind, signatureOf } from '../../editing/kinds.ts'
import { printHead } from '../../formats/text/print.ts'
import { element, prose, span } from '../widgets/dom.ts'
import { segments } from './toolbar.ts'

export type Purpose = 'add' | 'wrap' | 'change'

export interface PaletteHost {
  choose(kind: Kind, purpose: Purpose): void
  beginDrag(event: PointerEvent, kind: Kind): void
  /** Escape was pressed. */
  leave(): void
}

const PURPOSES = { add: 'Add', wrap: 'Wrap', change: 'Change to' }

/** Lower is better: the whole name, its beginning, a part of it, or only words of what is said about it. */
function rankOf(kind: Kind, query: string): number {
  const name = (kind.id ?? kind.type).toLowerCase()
  if (name === query || printHead(kind).toLowerCase() === query) return 0
  if (name.includes(query)) return name.startsWith(query) ? 1 : 2
  const said = [printHead(kind), kind.group, kind.about, ...kind.fields.map(({ name }) => name)]
    .join(' ')
    .toLowerCase()
  return query.split(/\s+/).every((word) => said.includes(word)) ? 3 : Infinity
}

/** Every kind of node, to search, and to pick or drag. */
export class Palette {
  readonly element: HTMLElement
  readonly #host: PaletteHost
  readonly #search = element('input', {
    type: 'search',
    placeholder: 'Search nodes',
    ariaLabel: 'Search nodes',
    role: 'combobox',
    ariaExpanded: 'true',
  })
  readonly #list = element('div', {
    className: 'kinds',
    role: 'listbox',
    id: 'kinds',
    ariaLabel: 'Kinds of node',
  })
  readonly #purposes = segments(PURPOSES, (purpose) => this.#aim(purpose))
  #kinds: readonly Kind[] = []
  #signature = ''
  #shown: Kind[] = []
  #purpose: Purpose = 'add'
  #active = 0

  constructor(host: PaletteHost) {
    this.#host = host
    this.#search.setAttribute('aria-controls', 'kinds')
    this.#search.oninput = () => this.#fill()
    this.#search.onkeydown = (event) => this.#onKey(event)
    this.element = element(
      'section',
      { className: 'palette', ariaLabel: 'Palette' },
      element('header', {}, this.#search, this.#purposes.element),
      this.#list,
    )
    this.#aim('add')
  }

  show(kinds: readonly Kind[]): void {
    const signature = JSON.stringify(kinds)
    if (signature === this.#signature) return
    this.#signature = signature
    this.#kinds = kinds
    this.#fill()
  }

  open(purpose: Purpose): void {
    this.#search.value = ''
    this.#aim(purpose)
    // A phone's keyboard would cover the list.
    if (!matchMedia('(pointer: coarse)').matches) this.#search.focus()
  }

  #aim(purpose: Purpose): void {
    this.#purpose = purpose
    this.#purposes.press(purpose)
    this.#fill()
  }

  #choose(kind: Kind): void {
    const purpose = this.#purpose
    const wasNarrowed = purpose !== 'add' || this.#search.value !== ''
    this.#search.value = ''
    if (wasNarrowed) this.#aim('add')
    this.#host.choose(kind, purpose)
  }

  #fill(): void {
    const query = this.#search.value.trim().toLowerCase()
    const fitting = this.#kinds.filter(({ children }) => this.#purpose !== 'wrap' || children[1] > 0)
    const ranks = new Map(fitting.map((kind) => [kind, query ? rankOf(kind, query) : 0]))
    const rank = (kind: Kind) => ranks.get(kind) as number
    this.#shown = fitting.filter((kind) => rank(kind) < Infinity).sort((a, b) => rank(a) - rank(b))
    const rows = this.#shown.flatMap((kind, i, all) => [
      ...(query || kind.group === all[i - 1]?.group ? [] : [element('h3', {}, kind.group)]),
      this.#row(kind, i),
    ])
    this.#list.replaceChildren(
      ...(rows.length ? rows : [element('p', { className: 'note' }, 'No node matches.')]),
    )
    this.#list.scrollTop = 0
    this.#activate(0)
  }

  #row(kind: Kind, index: number): HTMLElement {
    const name = printHead(kind)
    const parts = [
      span('grip', '⠿'),
      element('b', {}, name),
      prose('about', kind.about),
      span('ports', kind.fields.map(({ name, isOutput }) => (isOutput ? `→${name}` : name)).join(', ')),
    ]
    const title = [kind.about, ...kind.fields.map((field) => `${signatureOf(field)} ${field.about ?? ''}`)]
      .join('\n')
      .trim()
    const row = element(
      'div',
      { className: 'kind', role: 'option', id: `kind-${index}`, ariaLabel: name, title },
      ...parts,
    )
    row.onclick = () => this.#choose(kind)
    // A finger anywhere but on the grip scrolls the list.
    row.onpointerdown = (event) => {
      if (event.button !== 0 || (event.pointerType === 'touch' && event.target !== parts[0])) return
      this.#host.beginDrag(event, kind)
    }
    return row
  }

  #activate(index: number): void {
    this.#list.querySelector('[aria-selected]')?.removeAttribute('aria-selected')
    this.#active = Math.min(Math.max(index, 0), this.#shown.length - 1)
    const row = this.#list.querySelector(`#kind-${this.#active}`)
    row?.setAttribute('aria-selected', 'true')
    if (index) row?.scrollIntoView({ block: 'nearest' })
    this.#search.setAttribute('aria-activedescendant', `kind-${this.#active}`)
  }

  #onKey(event: KeyboardEvent): void {
    const { key } = event
    if (key === 'ArrowDown' || key === 'ArrowUp')
      this.#activate(this.#active + (key === 'ArrowDown' ? 1 : -1))
    else if (key === 'Enter' && this.#shown.length) this.#choose(this.#shown[this.#active])
    else if (key === 'Escape') {
      this.#search.value = ''
      this.#aim('add')
      this.#host.leave()
    } else return
    event.preventDefault()
  }
}
