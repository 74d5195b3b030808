import type { NodeCounts } from '../../inspect/index.ts'
import type { Shape } from '../protocol.ts'
import { button, element, setText, span, treeChoice } from '../widgets/dom.ts'
import { countText, heatOf } from '../widgets/signs.ts'
import { Outline, type OutlineOptions } from './outline.ts'

interface CrowdViewOptions extends Omit<OutlineOptions, 'cells'> {
  readonly onTree: (name: string) => void
  readonly onReset: () => void
}

/** The heat map: a tree with how many agents are in each node, and where failures and aborts gather. */
export class CrowdView {
  readonly element: HTMLElement
  readonly outline: Outline
  readonly #trees: ReturnType<typeof treeChoice>

  constructor(options: CrowdViewOptions) {
    this.outline = new Outline({ ...options, cells: ['count inside', 'count failures', 'count aborts'] })
    this.#trees = treeChoice(options.onTree)
    const headings = ['In now', 'Failed', 'Aborted'].map((text) => span('count', text))
    this.element = element(
      'div',
      { className: 'crowd' },
      element('header', {}, this.#trees.select, button('Reset counts', options.onReset)),
      element('div', { className: 'headings' }, span('label', 'Pick a node to light it up'), ...headings),
      this.outline.element,
    )
  }

  show(shape: Shape, trees: readonly string[], { inside, visits, failures, aborts }: NodeCounts): void {
    this.#trees.fill([trees, shape.tree])
    this.outline.show(shape)
    const columns = [inside, failures, aborts]
    const most = columns.map((column) => Math.max(1, ...column))
    for (const [node, { element: row, cells }] of this.outline.rows.entries()) {
      if (row.hidden) continue
      for (const [i, cell] of cells.entries()) {
        const count = columns[i][node]
        const heat = heatOf(count, most[i])
        const title = i === 0 ? `${count} now` : `${count} in ${visits[node]} visits`
        if (cell.style.getPropertyValue('--heat') !== heat) cell.style.setProperty('--heat', heat)
        if (cell.title === title) continue
        cell.title = title
        setText(cell, countText(count))
      }
    }
  }
}
