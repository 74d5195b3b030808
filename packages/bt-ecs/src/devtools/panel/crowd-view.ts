import type { CrowdReport, Shape } from '../protocol.ts'
import { button, element, filler, setText, span } from './dom.ts'
import { Outline, type OutlineOptions } from './outline.ts'

interface CrowdViewOptions extends Omit<OutlineOptions, 'cells'> {
  readonly onTree: (name: string) => void
  readonly onReset: () => void
}

/** The heat map: a tree with how many agents are in each node, and where failures and aborts gather. */
export class CrowdView {
  readonly element: HTMLElement
  readonly outline: Outline
  readonly #trees = element('select', { ariaLabel: 'Tree' })
  readonly #fillTrees = filler(this.#trees, ([names, shown]: [readonly string[], string]) =>
    names.map((name) => new Option(name, name, false, name === shown)),
  )
  readonly #compact = new Intl.NumberFormat('en', { notation: 'compact' })

  constructor(options: CrowdViewOptions) {
    this.outline = new Outline({ ...options, cells: ['count inside', 'count failures', 'count aborts'] })
    this.#trees.onchange = () => options.onTree(this.#trees.value)
    const headings = ['In now', 'Failed', 'Aborted'].map((text) => span('count', text))
    this.element = element(
      'div',
      { className: 'crowd' },
      element('header', {}, this.#trees, button('Reset counts', options.onReset)),
      element('div', { className: 'headings' }, span('label', 'Pick a node to light it up'), ...headings),
      this.outline.element,
    )
  }

  show(shape: Shape, { trees, inside, visits, failures, aborts }: CrowdReport): void {
    this.#fillTrees([trees, shape.tree])
    this.outline.show(shape)
    const columns = [inside, failures, aborts]
    const most = columns.map((column) => Math.max(1, ...column))
    for (const [node, { element: row, cells }] of this.outline.rows.entries()) {
      if (row.hidden) continue
      for (const [i, cell] of cells.entries()) {
        const count = columns[i][node]
        // A square root keeps a few hundred visible beside many thousands.
        const heat = Math.sqrt(count / most[i]).toFixed(2)
        const title = i === 0 ? `${count} now` : `${count} in ${visits[node]} visits`
        if (cell.style.getPropertyValue('--heat') !== heat) cell.style.setProperty('--heat', heat)
        if (cell.title === title) continue
        cell.title = title
        setText(cell, count ? this.#compact.format(count) : '')
      }
    }
  }
}
