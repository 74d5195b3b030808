import type { NodeAddress, Shape } from '../protocol.ts'
import { button, element, span } from '../widgets/dom.ts'
import { signOf } from '../widgets/signs.ts'

/** Trees of more nodes than this start partly folded. */
const SCREENFUL = 32

/** The named branches to fold so that a large tree reads as a table of contents: as deep as fits a screen. */
function topicsOf({ nodes }: Shape): Set<number> {
  const namedIn = (from: number, to: number) => {
    const found: number[] = []
    for (let node = from; node < to; node++) {
      if (!nodes[node].isNamed || nodes[node].end === node + 1) continue
      found.push(node)
      node = nodes[node].end - 1
    }
    return found
  }
  const rowsWith = (folded: number[]) =>
    folded.reduce((rows, node) => rows - (nodes[node].end - node - 1), nodes.length)
  if (nodes.length <= SCREENFUL) return new Set()
  let topics: number[]
  let deeper = namedIn(1, nodes.length)
  do {
    topics = deeper
    deeper = topics.flatMap((node) => namedIn(node + 1, nodes[node].end))
  } while (rowsWith(deeper) <= SCREENFUL)
  return new Set(topics)
}

export interface Row {
  readonly address: NodeAddress
  readonly element: HTMLElement
  readonly breakpoint: HTMLElement
  /** For the view to fill. */
  readonly cells: readonly HTMLElement[]
}

export interface OutlineOptions {
  /** The class of each cell after the label. */
  readonly cells: readonly string[]
  readonly onBreakpoint: (address: NodeAddress) => void
  readonly onPick: (address: NodeAddress) => void
}

/** A tree as indented rows, which both views light up in their own way. */
export class Outline {
  readonly element = element('div', { className: 'outline' })
  rows: readonly Row[] = []
  #shape: Shape | undefined
  readonly #options: OutlineOptions
  /** What the user has folded or unfolded, by tree name and path, so that it lasts through an edit. */
  readonly #choices = new Map<string, boolean>()
  #foldedAtFirst = new Set<number>()
  /** In a large tree, only the branches round this node are open, unless the user chooses otherwise. */
  #revealed = -1

  constructor(options: OutlineOptions) {
    this.#options = options
  }

  show(shape: Shape): void {
    if (shape === this.#shape) return
    this.#shape = shape
    this.#foldedAtFirst = topicsOf(shape)
    this.#revealed = -1
    this.element.style.setProperty('--deepest', String(Math.max(1, ...shape.nodes.map(({ depth }) => depth))))
    this.rows = shape.nodes.map((_, node) => this.#makeRow(shape, node))
    this.element.replaceChildren(...this.rows.map((row) => row.element))
    this.#applyFolds(shape)
  }

  /** Unfolds and scrolls the outline, and nothing round it, until a row is in sight. */
  reveal(node: number): void {
    if (node === this.#revealed || !this.#shape) return
    this.#revealed = node
    this.#applyFolds(this.#shape)
    const row = this.rows[node].element
    const { scrollTop, clientHeight } = this.element
    if (
      row.hidden ||
      (row.offsetTop >= scrollTop && row.offsetTop + row.offsetHeight <= scrollTop + clientHeight)
    )
      return
    this.element.scrollTop = row.offsetTop - clientHeight * 0.6
  }

  #makeRow(shape: Shape, node: number): Row {
    const { label, detail, kind, path, depth, end } = shape.nodes[node]
    const address = { tree: shape.tree, path }
    const breakpoint = button('', () => this.#options.onBreakpoint(address), 'breakpoint')
    breakpoint.ariaLabel = breakpoint.title = `Breakpoint on ${label}`
    const fold = (): void => {
      this.#choices.set(shape.tree + path, icon.ariaExpanded === 'true')
      this.#applyFolds(shape)
    }
    const isLeaf = end === node + 1
    const icon: HTMLElement = isLeaf
      ? span('leaf')
      : Object.assign(button(signOf(kind), fold, 'fold'), { ariaLabel: `Fold ${label}` })
    const name = button(label, () => this.#options.onPick(address), 'label')
    name.dataset.detail = detail
    name.ariaLabel = label
    name.title = `${kind}: ${path} ${detail}`
    const cells = this.#options.cells.map((className) => span(className))
    const row = element('div', { className: 'row' }, breakpoint, span('indent'), icon, name, ...cells)
    row.dataset.kind = kind
    row.style.setProperty('--depth', String(depth))
    return { address, element: row, breakpoint, cells }
  }

  #applyFolds({ tree, nodes }: Shape): void {
    const isFollowing = this.#revealed >= 0 && nodes.length > SCREENFUL
    let hiddenUntil = 0
    for (const [node, { path, end }] of nodes.entries()) {
      const row = this.rows[node].element
      const holdsRevealed = this.#revealed >= node && this.#revealed < end
      const isFolded =
        this.#choices.get(tree + path) ?? (isFollowing ? !holdsRevealed : this.#foldedAtFirst.has(node))
      row.hidden = node < hiddenUntil
      row.querySelector('.fold')?.setAttribute('aria-expanded', String(!isFolded))
      if (isFolded) hiddenUntil = Math.max(hiddenUntil, end)
    }
  }
}
