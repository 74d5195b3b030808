import {
  type AgentReport,
  type Call,
  type KeyReport,
  messageOf,
  type Shape,
  type ValueForm,
} from '../protocol.ts'
import { button, element, filler, hasFocus, options, setText, span } from './dom.ts'
import { mentionOf } from './signs.ts'

const HINTS: Readonly<Record<string, string>> = { vector: 'x, y', vector3: 'x, y, z', opaque: 'JSON or text' }

/** A field for a value of a type. */
function fieldFor(
  { type, values = type === 'boolean' ? ['false', 'true'] : undefined, text }: ValueForm,
  ariaLabel: string,
) {
  if (values) return element('select', { ariaLabel }, ...options(values, text))
  const isNumber = (type === 'number' || type === 'entity') && Number.isFinite(Number(text))
  const kind = isNumber
    ? { type: 'number', step: type === 'number' ? 'any' : '1' }
    : { placeholder: HINTS[type] ?? '' }
  return element('input', { ariaLabel, ...kind, value: text })
}

const row = (name: string, ...value: (Node | string)[]) =>
  element('div', {}, element('dt', {}, name), element('dd', {}, ...value))

/** One agent's keys and timers, and the ways to interfere: change a key, send a signal, force a leaf's result. */
export class AgentControls {
  readonly values = element('dl', { className: 'values' })
  readonly actions: HTMLElement
  readonly #call: Call
  readonly #problem = element('p', { className: 'problem', role: 'alert', hidden: true })
  readonly #signals = element('p', { className: 'line' })
  readonly #leaves = element('p', { className: 'line' })
  readonly #forced = element('p', { className: 'chips' })
  readonly #timers = element('div', { className: 'timers' })
  #keys: readonly KeyReport[] = []
  #cells: HTMLElement[] = []

  readonly #fillKeys = filler(this.values, (keys: [label: string, isEditable: boolean][]) => {
    this.#cells = keys.map(([label, isEditable], i) =>
      isEditable
        ? Object.assign(
            button('', () => this.#change(i)),
            { title: `Change ${label}` },
          )
        : span(''),
    )
    return [...keys.map(([label], i) => row(label, this.#cells[i])), this.#timers]
  })
  readonly #fillTimers = filler(this.#timers, (timers: string[][]) =>
    timers.map(([name, left]) => row(name, left)),
  )
  readonly #fillSignals = filler(this.#signals, (signals: AgentReport['signals']) => {
    if (!signals.length) return [span('note', 'Its tree listens for no signals.')]
    const choice = element('select', { ariaLabel: 'Signal' }, ...options(signals.map(({ name }) => name)))
    const holder = span('payload')
    let field: ReturnType<typeof fieldFor> | undefined
    const offerPayload = () => {
      const { payload } = signals[choice.selectedIndex]
      field = payload && fieldFor(payload, 'Payload')
      holder.replaceChildren(field ?? '')
    }
    choice.onchange = offerPayload
    offerPayload()
    return [
      choice,
      holder,
      button('Send', () => this.attempt(this.#call('send', choice.value, field?.value ?? ''))),
    ]
  })
  readonly #fillLeaves = filler(this.#leaves, (leaves: string[][]) => {
    const choice = element(
      'select',
      { ariaLabel: 'Leaf to force' },
      ...leaves.map(([path, text]) => new Option(text, path)),
    )
    const force = (text: string, result: 'success' | 'failure') =>
      button(text, () => this.attempt(this.#call('force', choice.value, result)))
    return leaves.length ? [choice, force('Force success', 'success'), force('Force failure', 'failure')] : []
  })
  readonly #fillForced = filler(this.#forced, (forced: string[][]) =>
    forced.map(([path, text]) =>
      Object.assign(
        button(`${text} ✕`, () => this.attempt(this.#call('force', path, undefined))),
        { title: 'Stop forcing this' },
      ),
    ),
  )
  #shape: Shape | undefined

  constructor(call: Call) {
    this.#call = call
    this.actions = element(
      'div',
      { className: 'actions' },
      this.#problem,
      this.#signals,
      this.#leaves,
      this.#forced,
    )
  }

  show(shape: Shape, { keys, nodes, signals, forced }: AgentReport): void {
    this.#keys = keys
    this.#fillKeys(keys.map(({ label, form }) => [label, form !== undefined]))
    for (const [i, cell] of this.#cells.entries()) setText(cell, keys[i].value)
    this.#fillTimers(
      nodes.flatMap(({ node, secondsLeft }) =>
        secondsLeft ? [[mentionOf(shape.nodes[node]), `${secondsLeft.toFixed(1)} s left`]] : [],
      ),
    )
    this.#fillSignals(signals)
    const leaves = () => shape.nodes.filter((node) => node.isForcible)
    if (shape !== this.#shape) this.#fillLeaves(leaves().map((node) => [node.path, mentionOf(node)]))
    this.#shape = shape
    const chosen = Object.keys(forced).length
      ? leaves().filter(({ path }) => Object.hasOwn(forced, path))
      : []
    this.#fillForced(chosen.map((node) => [node.path, `${mentionOf(node)}: always ${forced[node.path]}`]))
  }

  /** Puts a field in the place of a value, until Enter, Escape or a click elsewhere. */
  #change(index: number): void {
    const { name, form } = this.#keys[index]
    const cell = this.#cells[index]
    const field = fieldFor(form as ValueForm, name)
    let isOpen = true
    const close = (isWanted: boolean) => {
      if (!isOpen) return
      isOpen = false
      const hadFocus = hasFocus(field)
      field.replaceWith(cell)
      if (hadFocus) cell.focus()
      if (isWanted && field.value !== form?.text) this.attempt(this.#call('setKey', name, field.value))
    }
    field.onblur = () => close(true)
    if (field instanceof HTMLSelectElement) field.onchange = () => close(true)
    field.onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return
      event.preventDefault()
      event.stopPropagation()
      close(event.key === 'Enter')
    }
    cell.replaceWith(field)
    field.focus()
    if (field instanceof HTMLInputElement) field.select()
  }

  /** Says why, if a command fails. Gives whether it was done. */
  async attempt(command: Promise<void>): Promise<boolean> {
    const textContent = await command.then(() => '', messageOf)
    Object.assign(this.#problem, { textContent, hidden: !textContent })
    if (textContent) this.#problem.scrollIntoView({ block: 'nearest' })
    return !textContent
  }
}
