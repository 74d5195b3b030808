import type { Finding } from '../../formats/index.ts'
import type { NodeAddress, Report, Shape } from '../protocol.ts'
import { setText } from '../widgets/dom.ts'
import { countText, heatOf, MARKS, type Outcome, outcomesOf } from '../widgets/signs.ts'
import type { Drawing, Item } from './drawing.ts'

export const LIGHTS = { agent: 'One agent', inside: 'In now', failures: 'Failed', aborts: 'Aborted' }
export type Light = keyof typeof LIGHTS

/** What the picture shows beside the tree itself: one agent's tick or the crowd's heat, findings and breakpoints. */
export class Lights {
  /** Without a picked agent in this tree, `agent` shows the crowd. */
  choice: Light = 'agent'
  readonly #hasBreakpoint: (address: NodeAddress) => boolean
  #shape: Shape | undefined
  #report: Report = {}
  #outcomes = new Map<number, Outcome>()
  #counts: ArrayLike<number> = []
  #most = 0
  #faults = new Map<Item, string>()

  constructor(hasBreakpoint: (address: NodeAddress) => boolean) {
    this.#hasBreakpoint = hasBreakpoint
  }

  get shown(): Light {
    return this.choice === 'agent' && !this.#report.agent ? 'inside' : this.choice
  }

  take(shape: Shape | undefined, report: Report): void {
    this.#shape = shape
    this.#report = report
    const { shown } = this
    this.#outcomes = shown === 'agent' && report.agent ? outcomesOf(report.agent) : new Map()
    this.#counts = shown === 'agent' ? [] : (report.crowd?.[shown] ?? [])
    this.#most = Math.max(0, ...Array.from(this.#counts))
  }

  /** The nodes above a faulty one are marked too, in case they are folded. */
  takeFindings(drawing: Drawing, findings: readonly Finding[]): void {
    this.#faults = new Map()
    for (const { place, severity } of findings.toSorted((a, b) => b.severity.localeCompare(a.severity)))
      for (const item of place ? drawing.at(place.file, place.line - 1) : []) {
        this.#faults.set(item, severity)
        for (let above = item.parent; above && !this.#faults.has(above); above = above.parent)
          this.#faults.set(above, 'below')
      }
  }

  addressOf({ row }: Item): NodeAddress | undefined {
    const node = this.#shape?.nodes[row]
    return node && { tree: (this.#shape as Shape).tree, path: node.path }
  }

  isForcible({ row, children }: Item): boolean {
    return (
      !children.length && this.#report.agent !== undefined && this.#shape?.nodes[row]?.isForcible === true
    )
  }

  forcedOf(item: Item): string {
    const { path = '' } = this.addressOf(item) ?? {}
    return this.isForcible(item) && Object.hasOwn(this.#report.agent?.forced ?? {}, path)
      ? `${this.#report.agent?.forced[path]}`
      : ''
  }

  light(item: Item, node: HTMLElement): void {
    const outcome = this.#outcomes.get(item.row)
    const count = this.#counts[item.row] ?? 0
    const address = item.row === item.children[0]?.row ? undefined : this.addressOf(item)
    const data = {
      outcome: outcome ?? '',
      heat: count ? this.shown : '',
      finding: this.#faults.get(item) ?? '',
      breakpoint: address && this.#hasBreakpoint(address) ? 'set' : '',
      forced: this.forcedOf(item),
    }
    for (const [name, value] of Object.entries(data))
      if (node.dataset[name] !== value) node.dataset[name] = value
    const heat = heatOf(count, this.#most)
    if (node.style.getPropertyValue('--heat') !== heat) node.style.setProperty('--heat', heat)
    setText(
      node.lastChild as Node,
      `${data.forced && 'forced '}${outcome ? MARKS[outcome] : countText(count)}`,
    )
  }
}
