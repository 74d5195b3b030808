import type { TraceEvent } from '../../inspect/index.ts'
import type { AgentReport, Shape } from '../protocol.ts'
import { element, filler, setText, span } from './dom.ts'
import { Outline, type OutlineOptions } from './outline.ts'

/** Each has a shape as well as a colour. */
const MARKS = { running: '►', success: '✓', failure: '✕', stopped: '■', skipped: '–', threw: '!' } as const
type Outcome = keyof typeof MARKS
const KEY: Outcome[] = ['running', 'success', 'failure', 'stopped']
const NO_TICK = 'Its tree has not been walked since it was picked: it is paused, far away or only waiting.'

function outcomeOf(event: TraceEvent): Outcome {
  if (event.type === 'visit') return event.result === 'cut short' ? 'stopped' : event.result
  return event.type === 'stop' ? 'stopped' : 'threw'
}

function wordsFor(event: TraceEvent, { nodes }: Shape): string {
  if (event.type === 'visit') return event.result
  if (event.type === 'error') return 'threw'
  return event.reason === 'preempted' && event.by >= 0
    ? `preempted by ${nodes[event.by].label}`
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
  readonly #values = element('dl', { className: 'values' })
  readonly #fillWhy = filler(this.#why, (steps: [Outcome, string, string][]) =>
    steps.map(([outcome, label, words]) =>
      element('li', {}, mark(outcome), span('name', label), span('note', words)),
    ),
  )
  readonly #fillFacts = filler(this.#facts, pairs)
  readonly #fillValues = filler(this.#values, pairs)

  constructor(options: Omit<OutlineOptions, 'cells'>) {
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
      section('Blackboard and timers', this.#values),
    )
  }

  show(shape: Shape, { title, facts, keys, nodes, tick }: AgentReport): void {
    const events = tick?.events ?? []
    const visits = events.filter(({ type }) => type === 'visit').length
    const timers = new Map(
      nodes.flatMap(({ node, secondsLeft }) => (secondsLeft ? [[node, seconds(secondsLeft)]] : [])),
    )
    setText(this.#title, title)
    setText(this.#summary, tick?.summary ?? NO_TICK)
    const age = tick?.secondsAgo ? `, ${seconds(tick.secondsAgo)} ago` : ''
    setText(this.#whyTitle, tick ? `Why: ${visits} ${visits === 1 ? 'node' : 'nodes'} visited${age}` : 'Why')
    this.#fillFacts(facts)
    this.#fillWhy(
      events.map((event) => [outcomeOf(event), shape.nodes[event.node].label, wordsFor(event, shape)]),
    )
    this.#fillValues([
      ...keys,
      ...[...timers].map(([node, left]): [string, string] => [shape.nodes[node].label, `${left} left`]),
    ])

    const running = nodes.filter((state) => state.running).map(({ node }) => node)
    const outcomes = new Map(events.map((event) => [event.node, outcomeOf(event)]))
    for (const node of running) outcomes.set(node, 'running')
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
    const leaf = running.at(-1)
    if (leaf !== undefined && !this.outline.element.matches(':hover')) this.outline.reveal(leaf)
  }
}

function pairs(list: AgentReport['keys']): Node[] {
  return list.map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value)))
}
