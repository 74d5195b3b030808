import type { Editor } from '../editor/editor.ts'
import {
  type Call,
  isSameNode,
  messageOf,
  type NodeAddress,
  type Query,
  type Report,
  type Shape,
  type View,
} from '../protocol.ts'
import { button, element, setText } from '../widgets/dom.ts'
import { AgentView } from './agent-view.ts'
import { CrowdView } from './crowd-view.ts'
import { Marks } from './marks.ts'
import { StopBanner } from './stop-banner.ts'

/** Settings for the panel. */
export interface PanelOptions {
  /** The panel has picked an agent by itself: one that hit a breakpoint, or whose id was typed in. */
  onSelect?: (eid: number) => void
  /** Gets the agents inside the node that was picked, as they change, and none once it is let go. */
  onHighlight?: (entities: Int32Array) => void
  /** The Resume button of a breakpoint was pressed. The panel clears `system.paused` itself. */
  onResume?: () => void
  /** The panel has edited a tree, or has changed an agent by a key, a signal or a forced result. */
  onChange?: (what: 'tree' | 'agent') => void
  /** False for a page that has its own tabs, and calls `show`. Default true. */
  tabs?: boolean
}

const NOBODY = /* @__PURE__ */ new Int32Array(0)
const CHANGES: Readonly<Record<string, 'tree' | 'agent'>> = {
  edit: 'tree',
  setKey: 'agent',
  send: 'agent',
  force: 'agent',
}

/** What the user has chosen, and the elements that show the reports on it. */
export class Panel {
  readonly element: HTMLElement
  readonly #options: PanelOptions
  readonly #changed: () => void
  readonly #call: Call
  #view: View = 'crowd'
  #agent: Query['agent']
  #picks = 0
  #tree: string | undefined
  #shape: Shape | undefined
  #isLit = false

  readonly #views: { agent: AgentView; crowd: CrowdView }
  /** Its script is fetched when it is first opened. */
  #editor: Editor | undefined
  #loading: Promise<void> | undefined
  readonly #marks: Marks
  readonly #banner: StopBanner
  readonly #tabs = {
    agent: button('Inspector', () => this.show('agent')),
    crowd: button('Heat map', () => this.show('crowd')),
    editor: button('Editor', () => this.show('editor')),
  }
  readonly #strays = element('p', { className: 'hit strays', role: 'status', hidden: true })
  readonly #message = element('p', { className: 'message' })
  #whyNoEditor = 'Loading the editor…'

  /** `changed` is called when there is something new to ask. */
  constructor(options: PanelOptions, changed: () => void, call: Call) {
    this.#options = options
    this.#changed = changed
    this.#call = (name, ...args) =>
      call(name, ...args).finally(() => CHANGES[name] && options.onChange?.(CHANGES[name]))
    this.#marks = new Marks(changed)
    this.#banner = new StopBanner(
      (eid) => this.#pick(eid),
      (serial) => {
        call('resume', serial)
        options.onResume?.()
      },
    )
    const onPick = (address: NodeAddress) =>
      this.#marks.light(isSameNode(this.#marks.highlight, address) ? undefined : address)
    this.#views = {
      agent: new AgentView(
        { onPick, onBreakpoint: (at) => this.#toggleBreakpoint(at, this.#agent?.eid) },
        this.#call,
      ),
      crowd: new CrowdView({
        onPick,
        onBreakpoint: (at) => this.#toggleBreakpoint(at, undefined),
        onReset: () => call('resetCounts'),
        onTree: (name) => this.#chooseTree(name),
      }),
    }
    const id = element('input', { type: 'number', placeholder: 'Entity', ariaLabel: 'Entity id' })
    id.onchange = () => id.value && this.#pick(id.valueAsNumber)
    const nav = element('nav', { hidden: options.tabs === false }, ...Object.values(this.#tabs), id)
    const views = Object.values(this.#views).map((view) => Object.assign(view.element, { hidden: true }))
    const parts = [nav, this.#banner.element, this.#strays, this.#message, ...views, this.#marks.element]
    this.element = element('div', { className: 'panel' }, ...parts)
    // Outside the shadow root, a game cannot tell that its keys are being typed into a field.
    this.element.onkeydown = (event) => {
      if (event.target instanceof HTMLInputElement) event.stopPropagation()
    }
  }

  show(view: View): void {
    if (view === 'editor' && this.#view === 'agent' && this.#agent) this.#tree = undefined
    this.#view = view
    if (view === 'editor') this.#loading ??= this.#loadEditor()
    this.#changed()
  }

  /** The editor stays open, and turns to the agent's tree unless someone is working in it. */
  select(eid: number | undefined): void {
    this.#agent = eid === undefined ? undefined : { eid, serial: ++this.#picks }
    if (eid !== undefined && this.#view === 'editor' && !this.#editor?.isInUse) this.#tree = undefined
    this.show(eid === undefined || this.#view === 'editor' ? this.#view : 'agent')
  }

  takeQuery(isInSight: boolean): Query {
    if (!isInSight) this.#marks.highlight = undefined
    return {
      view: isInSight ? this.#view : undefined,
      agent: this.#agent,
      tree: this.#tree,
      highlight: this.#marks.highlight,
      breakpoints: this.#marks.breakpoints,
      shape: this.#shape?.id,
      source: this.#editor?.sourceId,
    }
  }

  /** A new server numbers its shapes and stops afresh. */
  forgetServer(): void {
    this.#shape = undefined
    this.#editor?.forgetServer()
    this.#banner.show(undefined)
  }

  receive(report: Report): void {
    const { shape = this.#shape, trees = [], agent, crowd, highlighted, straySignals = [], problem } = report
    const marks = this.#marks
    this.#shape = shape
    marks.follow(report.marks)
    if (trees.length && shape?.tree !== marks.highlight?.tree) marks.highlight = undefined
    if (marks.highlight || this.#isLit)
      this.#options.onHighlight?.((marks.highlight && highlighted) ?? NOBODY)
    this.#isLit = marks.highlight !== undefined
    this.#strays.hidden = straySignals.length === 0
    setText(this.#strays, `Sent, but no tree listens: ${straySignals.join(', ')}`)
    // The rest is about whoever was picked before the stop.
    if (this.#banner.show(report.stop)) return

    const view = this.#view
    for (const [name, tab] of Object.entries(this.#tabs)) tab.ariaPressed = String(name === view)
    const editor = view === 'editor' && shape && crowd ? this.#editor : undefined
    const isEditing =
      view === 'editor' && (editor?.show(shape as Shape, report) ?? this.#editor?.sourceId !== undefined)
    this.#views.agent.element.hidden = view !== 'agent' || !agent
    this.#views.crowd.element.hidden = view !== 'crowd' || !crowd
    if (this.#editor) this.#editor.element.hidden = !isEditing
    this.#message.hidden = !problem && (view === 'editor' ? isEditing : !this.#views[view].element.hidden)
    setText(this.#message, problem ?? this.#whyEmpty(trees))
    if (!shape || view === 'editor') return
    if (agent && view === 'agent') this.#views.agent.show(shape, agent)
    if (crowd && view === 'crowd') this.#views.crowd.show(shape, trees, crowd)
    this.#markRows(view)
  }

  dispose(): void {
    this.#editor?.dispose()
  }

  async #loadEditor(): Promise<void> {
    try {
      const { Editor } = await import('../editor/editor.ts')
      if (!this.element.isConnected) return
      this.#editor = new Editor(this.element.getRootNode() as ShadowRoot, {
        call: this.#call,
        chooseTree: (name) => this.#chooseTree(name),
        hasBreakpoint: (at) => [undefined, this.#agent?.eid].some((agent) => this.#marks.find(at, agent)),
        toggleBreakpoint: (at, isForAgent) => {
          const [set] = [undefined, this.#agent?.eid].flatMap((agent) => this.#marks.find(at, agent) ?? [])
          this.#toggleBreakpoint(at, set ? set.agent : isForAgent ? this.#agent?.eid : undefined)
        },
      })
      this.#editor.element.hidden = true
      this.#marks.element.before(this.#editor.element)
    } catch (error) {
      this.#whyNoEditor = `The editor did not load: ${messageOf(error)}`
    } finally {
      if (!this.#editor) this.#loading = undefined
      this.#changed()
    }
  }

  #whyEmpty(trees: readonly string[]): string {
    if (this.#view !== 'agent') return trees.length ? this.#whyNoEditor : 'There are no agents.'
    return this.#agent
      ? `Entity ${this.#agent.eid} is not running a tree.`
      : 'Pick someone to see their tree.'
  }

  #markRows(view: 'agent' | 'crowd'): void {
    const marks = this.#marks
    const agent = view === 'agent' ? this.#agent?.eid : undefined
    for (const { address, breakpoint, element: row } of this.#views[view].outline.rows) {
      const isSet = String(marks.find(address, agent) !== undefined)
      if (breakpoint.ariaPressed !== isSet) breakpoint.ariaPressed = isSet
      breakpoint.classList.toggle('anyones', marks.find(address, undefined) !== undefined)
      row.classList.toggle('lit', isSameNode(marks.highlight, address))
    }
  }

  #chooseTree(name: string): void {
    if (name === this.#tree) return
    this.#tree = name
    this.#changed()
  }

  #pick(eid: number): void {
    this.select(eid)
    this.#options.onSelect?.(eid)
  }

  #toggleBreakpoint(address: NodeAddress, agent: number | undefined): void {
    this.#marks.toggle(
      address,
      agent,
      this.#shape?.nodes.find(({ path }) => path === address.path)?.label ?? '',
    )
  }
}
