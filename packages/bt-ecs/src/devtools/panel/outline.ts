import type { NodeAddress, Shape } from '../protocol.ts'
import { button, element, span } from './dom.ts'

/** The usual signs for composites. Any other node with children is drawn as a decorator. */
const SIGNS: Readonly<Record<string, string>> = {
  sequence: '→',
  memorySequence: '→*',
  checkpointSequence: '→*',
  shuffleSequence: '~→',
  selector: '?',
  memorySelector: '?*',
  shuffleSelector: '~?',
  weightedRandom: '~',
  utility: '%',
  parallel: '⇉',
  parallelAll: '⇉',
  simpleParallel: '⇉',
  stateMachine: '↻',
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
  shape: Shape | undefined
  readonly #options: OutlineOptions
  /** By tree name and path, so that branches stay folded through an edit. */
  readonly #folded = new Set<string>()

  constructor(options: OutlineOptions) {
    this.#options = options
  }

  show(shape: Shape): void {
    if (shape === this.shape) return
    this.shape = shape
    this.rows = shape.nodes.map((_, node) => this.#makeRow(shape, node))
    this.element.replaceChildren(...this.rows.map((row) => row.element))
    this.#applyFolds(shape)
  }

  /** Scrolls the outline, and nothing round it, until a row is in sight. */
  reveal(node: number): void {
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
    const { label, kind, path, depth, end } = shape.nodes[node]
    const address = { tree: shape.tree, path }
    const breakpoint = button('', () => this.#options.onBreakpoint(address), 'breakpoint')
    breakpoint.ariaLabel = breakpoint.title = `Breakpoint on ${label}`
    const sign = Object.hasOwn(SIGNS, kind) ? SIGNS[kind] : '◇'
    const fold = () => {
      if (!this.#folded.delete(shape.tree + path)) this.#folded.add(shape.tree + path)
      this.#applyFolds(shape)
    }
    const isLeaf = end === node + 1
    const icon = isLeaf
      ? span('leaf')
      : Object.assign(button(sign, fold, 'fold'), { ariaLabel: `Fold ${label}` })
    const name = button(label, () => this.#options.onPick(address), isLeaf ? 'label' : 'label branch')
    name.title = `${kind}: ${path}`
    const cells = this.#options.cells.map((className) => span(className))
    const row = element('div', { className: 'row' }, breakpoint, span('indent'), icon, name, ...cells)
    row.dataset.kind = kind
    row.style.setProperty('--depth', String(depth))
    return { address, element: row, breakpoint, cells }
  }

  #applyFolds({ tree, nodes }: Shape): void {
    let hiddenUntil = 0
    for (const [node, { path, end }] of nodes.entries()) {
      const row = this.rows[node].element
      const isFolded = this.#folded.has(tree + path)
      row.hidden = node < hiddenUntil
      row.querySelector('.fold')?.setAttribute('aria-expanded', String(!isFolded))
      if (isFolded) hiddenUntil = Math.max(hiddenUntil, end)
    }
  }
}
