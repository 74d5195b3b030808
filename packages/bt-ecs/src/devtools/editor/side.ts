import type { Kinds } from '../../editing/kinds.ts'
import type { AgentReport, Call, Forced, Shape } from '../protocol.ts'
import { AgentControls } from '../widgets/agent-controls.ts'
import { button, element, setText } from '../widgets/dom.ts'
import { type Command, turned } from './commands.ts'
import type { Draft } from './draft.ts'
import type { Item } from './drawing.ts'
import { KeysForm } from './keys-form.ts'
import type { Layout } from './layout.ts'
import type { Lights } from './lights.ts'
import { type Edit, NodeForm } from './node-form.ts'
import { segments } from './toolbar.ts'

const TABS = { add: 'Add', node: 'Node', keys: 'Keys', agent: 'Agent' }
type Tab = keyof typeof TABS

interface SideHost {
  readonly call: Call
  readonly edit: Edit
  readonly commands: readonly Command[]
  readonly lights: Lights
  /** Its `data-tab` tells the styles what to show. */
  readonly editor: HTMLElement
}

/** The panes beside the picture. Where there is no room for the palette, that is one of them. */
export class Side {
  readonly element: HTMLElement
  readonly tabs: HTMLElement
  readonly #host: SideHost
  readonly #press: (tab: Tab) => void
  readonly #form: NodeForm
  readonly #keys: KeysForm
  readonly #controls: AgentControls
  readonly #buttons: [Command, HTMLButtonElement][]
  readonly #forcers: HTMLButtonElement[]
  readonly #agent = { title: element('h2'), summary: element('p'), details: element('div') }
  #item: Item | undefined

  constructor(host: SideHost) {
    this.#host = host
    const tabs = segments(TABS, (tab) => this.turnTo(tab))
    this.tabs = tabs.element
    this.tabs.classList.add('tabs')
    this.#press = tabs.press
    this.#buttons = host.commands.flatMap((command) =>
      command.title ? [[command, button(command.title, () => this.#item && command.run(this.#item))]] : [],
    )
    this.#forcers = (['success', 'failure'] as const).map((result) =>
      Object.assign(
        button(`Force ${result}`, () => this.#force(result)),
        { value: result, title: 'For the picked agent, until the next edit' },
      ),
    )
    const commands = element(
      'div',
      { className: 'commands' },
      ...this.#forcers,
      ...this.#buttons.map(([, each]) => each),
    )
    this.#form = new NodeForm(host.edit, commands)
    this.#keys = new KeysForm(host.edit)
    this.#controls = new AgentControls(host.call)
    this.#agent.details.append(this.#controls.values, this.#controls.actions)
    const agent = element('section', { className: 'form', ariaLabel: 'Agent' }, ...Object.values(this.#agent))
    this.element = element('div', { className: 'side' }, this.#form.element, this.#keys.element, agent)
    this.turnTo('node')
  }

  turnTo(tab: Tab): void {
    this.#host.editor.dataset.tab = tab
    this.#press(tab)
    this.element.scrollTop = 0
  }

  openForm(): void {
    this.turnTo('node')
    this.#form.focus()
  }

  show(item: Item, kinds: Kinds, draft: Draft, layout: Layout): void {
    const { branch } = item
    const findingsAt = (line: number) =>
      draft.findings.filter(
        ({ place }) => !draft.isPending && place?.file === branch.tree.sketch.file && place.line === line + 1,
      )
    this.#item = item
    this.#form.show(item, kinds, findingsAt(branch.line))
    this.#keys.show(branch.tree, kinds.vocabulary, findingsAt)
    for (const [{ key, title }, each] of this.#buttons) {
      each.title = layout === 'outline' ? turned(key) : key
      if (title === 'Disable') setText(each, branch.isDisabled ? 'Enable' : title)
    }
    this.#showForcers(item)
  }

  showAgent(shape: Shape, agent: AgentReport | undefined, item: Item | undefined): void {
    const { title, summary, details } = this.#agent
    setText(title, agent?.title ?? '')
    setText(
      summary,
      agent?.summary ??
        'Pick someone who runs this tree, to change their keys, send them a signal or force a result.',
    )
    details.hidden = !agent
    if (agent) this.#controls.show(shape, agent)
    if (item) this.#showForcers(item)
  }

  #showForcers(item: Item): void {
    const { lights } = this.#host
    for (const each of this.#forcers)
      Object.assign(each, {
        hidden: !lights.isForcible(item),
        ariaPressed: lights.forcedOf(item) === each.value,
      })
  }

  #force(result: Forced): void {
    const { lights, call } = this.#host
    const address = this.#item && lights.addressOf(this.#item)
    if (!address) return
    const wanted = lights.forcedOf(this.#item as Item) === result ? undefined : result
    this.#controls
      .attempt(call('force', address.path, wanted))
      .then((isDone) => isDone || this.turnTo('agent'))
  }
}
