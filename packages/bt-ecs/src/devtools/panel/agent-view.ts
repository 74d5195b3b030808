import type { TraceEvent } from '../../inspect/index.ts'
import type { AgentReport, Call, Shape } from '../protocol.ts'
import { AgentControls } from '../widgets/agent-controls.ts'
import { element, filler, setText, span } from '../widgets/dom.ts'
import { MARKS, mentionOf, type Outcome, outcomeOf, outcomesOf } from '../widgets/signs.ts'
import { Outline, type OutlineOptions } from './outline.ts'

/** Characters. */
const LONGEST_FACT = 30
const KEY: Outcome[] = ['running', 'success', 'failure', 'stopped']

function wordsFor(event: TraceEvent, { nodes }: Shape): string {
  if (event.type === 'visit') return event.result
  if (event.type === 'error') return 'threw'
  return event.reason === 'preempted' && event.by >= 0
    ? `preempted by ${mentionOf(nodes[event.by])}`
    : event.reason
}

const mark = (outcome: Outcome) => span(`mark ${outcome}`, MARKS[outcome])
const seconds = (value: number) => `${value.toFixed(1)} s`
const section = (title: string | Node, ...content: Node[]) =>
  element('details', { open: true }, element('summary', {}, title), ...content)

/** One agent: its tree lit by status, the steps of its last tick, its blackboard and its timers. */
export class AgentView {
  readonly element: HTMLElement
  readonly outline: Outline
  readonly #title = element('h2')
  readonly #summary = element('p', { className: 'summary' })
  readonly #whyTitle = span('')
  readonly #why = element('ol', { className: 'why' })
  readonly #facts = element('dl', { className: 'facts' })
  readonly #controls: AgentControls
  readonly #fillWhy = filler(this.#why, (steps: [Outcome, string, string, string][]) =>
    steps.map(([outcome, label, detail, words]) =>
      element(
        'li',
        { title: `${label} ${detail}: ${words}` },
        mark(outcome),
        span('name', label),
        span('ports', detail),
        span('note', words),
      ),
    ),
  )
  readonly #fillFacts = filler(this.#facts, pairs)

  constructor(options: Omit<OutlineOptions, 'cells'>, call: Call) {
    this.#controls = new AgentControls(call)
    this.outline = new Outline({ ...options, cells: ['note', 'mark'] })
    const key = element(
      'p',
      { className: 'key' },
      ...KEY.map((each) => element('span', {}, mark(each), each)),
    )
    this.element = element(
      'div',
      { className: 'agent' },
      element('header', {}, this.#title, this.#facts, this.#summary),
      section('Tree', this.outline.element, key),
      section(this.#whyTitle, this.#why),
      section('Blackboard and timers', this.#controls.values),
      section('Interfere', this.#controls.actions),
    )
  }

  show(shape: Shape, report: AgentReport): void {
    const { title, summary, facts, nodes, tick } = report
    const events = tick?.events ?? []
    const visits = events.filter(({ type }) => type === 'visit').length
    const timers = new Map(
      nodes.flatMap(({ node, secondsLeft }) => (secondsLeft ? [[node, seconds(secondsLeft)]] : [])),
    )
    setText(this.#title, title)
    setText(this.#summary, summary)
    const age = tick?.secondsAgo ? `, ${seconds(tick.secondsAgo)} ago` : ''
    setText(this.#whyTitle, tick ? `Why: ${visits} ${visits === 1 ? 'node' : 'nodes'} visited${age}` : 'Why')
    this.#fillFacts(facts)
    this.#fillWhy(
      events.map((event) => [
        outcomeOf(event),
        shape.nodes[event.node].label,
        shape.nodes[event.node].detail,
        wordsFor(event, shape),
      ]),
    )
    this.#controls.show(shape, report)

    const outcomes = outcomesOf(report)
    this.outline.show(shape)
    for (const [node, { element: row, cells }] of this.outline.rows.entries()) {
      const outcome = outcomes.get(node)
      setText(cells[0], timers.get(node) ?? '')
      if (row.dataset.outcome === (outcome ?? '')) continue
      row.dataset.outcome = cells[1].title = outcome ?? ''
      cells[1].className = `mark ${outcome ?? ''}`
      cells[1].textContent = outcome ? MARKS[outcome] : ''
    }
    // Rows are not to move away from under the pointer.
    const leaf = nodes.findLast((state) => state.running)?.node
    if (leaf !== undefined && !this.outline.element.matches(':hover')) this.outline.reveal(leaf)
  }
}

function pairs(list: AgentReport['facts']): Node[] {
  return list.map(([name, value], i) => {
    // A sentence gets a fixed height, so that the tree below does not jump as it changes.
    const className = i < list.length - 1 && value.length > LONGEST_FACT ? 'sentence' : ''
    return element('div', { className }, element('dt', {}, name), element('dd', {}, value))
  })
}
