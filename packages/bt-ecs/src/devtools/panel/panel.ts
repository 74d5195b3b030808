import {
  type Breakpoint,
  isSameNode,
  type NodeAddress,
  type Query,
  type Report,
  type Shape,
} from '../protocol.ts'
import { AgentView } from './agent-view.ts'
import { CrowdView } from './crowd-view.ts'
import { button, element, filler, setText, span } from './dom.ts'

/** The inspector, or the heat map. */
export type View = 'agent' | 'crowd'

/** Settings for the panel. */
export interface PanelOptions {
  /** The panel has picked an agent by itself: one that hit a breakpoint, or whose id was typed in. */
  onSelect?: (eid: number) => void
  /** Gets the agents inside the node that was picked, as they change, and none once it is let go. */
  onHighlight?: (entities: Int32Array) => void
  /** The Resume button of a breakpoint was pressed. The panel clears `system.paused` itself. */
  onResume?: () => void
  /** False for a page that has its own tabs, and calls `show`. Default true. */
  tabs?: boolean
}

/** What the user has chosen, and the elements that show the reports on it. */
export class Panel {
  readonly element: HTMLElement
  readonly #options: PanelOptions
  readonly #changed: () => void
  #view: View = 'crowd'
  #agent: number | undefined
  #tree: string | undefined
  #highlight: NodeAddress | undefined
  #breakpoints: readonly (Breakpoint & { text: string })[] = []
  #command: Query['command']
  #shape: Shape | undefined
  #lastHit = 0

  readonly #views: { agent: AgentView; crowd: CrowdView }
  readonly #tabs = {
    agent: button('Inspector', () => this.show('agent')),
    crowd: button('Heat map', () => this.show('crowd')),
  }
  readonly #hitText = span('')
  readonly #hit = element('p', { className: 'hit', role: 'status', hidden: true }, this.#hitText)
  readonly #strays = element('p', { className: 'hit strays', role: 'status', hidden: true })
  readonly #message = element('p', { className: 'message' })
  readonly #list = element('div', { className: 'breakpoints' })
  readonly #fillList = filler(this.#list, (texts: string[]) =>
    texts.map((text, i) => {
      const remove = button(`${text} ✕`, () => this.#toggleBreakpoint(this.#breakpoints[i]))
      return Object.assign(remove, { title: 'Remove this breakpoint' })
    }),
  )

  /** `changed` is called when there is something new to ask. */
  constructor(options: PanelOptions, changed: () => void) {
    this.#options = options
    this.#changed = changed
    const onPick = (address: NodeAddress) => this.#toggleHighlight(address)
    this.#views = {
      agent: new AgentView({
        onPick,
        onBreakpoint: (at) => this.#toggleBreakpoint({ ...at, agent: this.#agent }),
      }),
      crowd: new CrowdView({
        onPick,
        onBreakpoint: (at) => this.#toggleBreakpoint(at),
        onReset: () => this.#order('resetCounts'),
        onTree: (name) => {
          this.#tree = name
          changed()
        },
      }),
    }
    this.#hit.append(
      button('Resume', () => {
        this.#order('resume')
        options.onResume?.()
      }),
    )
    const id = element('input', { type: 'number', placeholder: 'Entity', ariaLabel: 'Entity id' })
    id.onchange = () => id.value && this.#pick(id.valueAsNumber)
    const nav = element('nav', { hidden: options.tabs === false }, this.#tabs.agent, this.#tabs.crowd, id)
    const views = Object.values(this.#views).map((view) => Object.assign(view.element, { hidden: true }))
    this.element = element(
      'div',
      { className: 'panel' },
      nav,
      this.#hit,
      this.#strays,
      this.#message,
      ...views,
      this.#list,
    )
  }

  show(view: View): void {
    this.#view = view
    this.#changed()
  }

  select(eid: number | undefined): void {
    this.#agent = eid
    this.show(eid === undefined ? this.#view : 'agent')
  }

  takeQuery(isInSight: boolean): Query {
    const command = this.#command
    this.#command = undefined
    if (!isInSight && this.#highlight) this.#toggleHighlight(this.#highlight)
    return {
      view: isInSight ? this.#view : undefined,
      agent: this.#agent,
      tree: this.#tree,
      highlight: this.#highlight,
      breakpoints: this.#breakpoints,
      shape: this.#shape?.id,
      command,
    }
  }

  /** A new server numbers its shapes and hits afresh. */
  forgetServer(): void {
    this.#shape = undefined
    this.#lastHit = 0
  }

  receive({ shape = this.#shape, agent, crowd, highlighted, hit, straySignals = [], problem }: Report): void {
    this.#shape = shape
    this.#strays.hidden = straySignals.length === 0
    setText(this.#strays, `Sent, but no tree listens: ${straySignals.join(', ')}`)
    this.#hit.hidden = !hit
    if (hit && hit.serial !== this.#lastHit) {
      this.#lastHit = hit.serial
      setText(this.#hitText, `Paused: ${hit.text}`)
      this.#pick(hit.agent)
      return
    }
    if (this.#highlight) this.#options.onHighlight?.(highlighted ?? new Int32Array(0))
    for (const [view, tab] of Object.entries(this.#tabs)) tab.ariaPressed = String(view === this.#view)
    this.#views.agent.element.hidden = !agent
    this.#views.crowd.element.hidden = !crowd
    this.#message.hidden = Boolean(agent || crowd)
    setText(this.#message, problem ?? this.#whyEmpty())
    if (shape && agent) this.#views.agent.show(shape, agent)
    if (shape && crowd) this.#views.crowd.show(shape, crowd)
    this.#markRows(agent ? 'agent' : 'crowd')
  }

  #whyEmpty(): string {
    if (this.#view === 'crowd') return 'There are no agents.'
    return this.#agent === undefined
      ? 'Pick someone to see their tree.'
      : `Entity ${this.#agent} is not running a tree.`
  }

  #markRows(view: View): void {
    this.#fillList(this.#breakpoints.map(({ text }) => text))
    const agent = view === 'agent' ? this.#agent : undefined
    for (const row of this.#views[view].outline.rows) {
      const isSet = this.#breakpoints.some((each) => each.agent === agent && isSameNode(each, row.address))
      if (row.breakpoint.ariaPressed !== String(isSet)) row.breakpoint.ariaPressed = String(isSet)
      row.element.classList.toggle('lit', isSameNode(this.#highlight, row.address))
    }
  }

  #pick(eid: number): void {
    this.select(eid)
    this.#options.onSelect?.(eid)
  }

  #order(command: Query['command']): void {
    this.#command = command
    this.#changed()
  }

  #toggleHighlight(address: NodeAddress): void {
    this.#highlight = isSameNode(this.#highlight, address) ? undefined : address
    if (!this.#highlight) this.#options.onHighlight?.(new Int32Array(0))
    this.#changed()
  }

  #toggleBreakpoint(breakpoint: Breakpoint): void {
    const { agent, path } = breakpoint
    const others = this.#breakpoints.filter((each) => each.agent !== agent || !isSameNode(each, breakpoint))
    const label = this.#shape?.nodes.find((node) => node.path === path)?.label
    const text = `${agent === undefined ? 'Anyone' : `#${agent}`} enters ${label}`
    this.#breakpoints =
      others.length < this.#breakpoints.length ? others : [...others, { ...breakpoint, text }]
    this.#changed()
  }
}
