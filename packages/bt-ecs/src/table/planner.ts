import { type Fail, mustBe, show, unknownName } from '../definition/errors.ts'
import { type Key, type KeySpec, key } from '../definition/keys.ts'
import type { NodeView, Planner, SlotOptions } from '../definition/kind.ts'
import type { Port, Ports } from '../definition/ports.ts'
import { ExpressionBuilder } from './expressions.ts'
import type { Draft } from './flatten.ts'
import { Term } from './operations.ts'
import { checkSpec, checkType, defaultSource, lookUp } from './scope.ts'
import {
  type ColumnStore,
  IndexedBy,
  type Slot,
  type TableKey,
  type TablePool,
  type TablePort,
  type TablePorts,
  type TableSignal,
} from './table.ts'

/** The lists that grow as nodes are planned. */
export interface Lists {
  readonly columns: ColumnStore[]
  readonly terms: number[]
  readonly values: unknown[]
  readonly slots: Slot[]
  readonly keys: readonly TableKey[]
  readonly ports: TablePorts[]
  readonly signals: TableSignal[]
  readonly sent: string[]
  readonly pools: TablePool[]
  readonly deadlines: Slot[]
  /** The type of each signal's payload, as first sent or received. */
  readonly payloads: Map<string, KeySpec>
}

/** Serves one node's `plan`. */
export class NodePlanner implements Planner {
  readonly node: Draft
  readonly name: string | undefined
  readonly fail: Fail
  readonly #lists: Lists
  readonly #expressions: ExpressionBuilder
  #slotCount = 0

  constructor(node: Draft, lists: Lists) {
    this.node = node
    this.name = node.definition.name
    this.fail = node.fail
    this.#lists = lists
    this.#expressions = new ExpressionBuilder(lists.terms, lists.values, node.scope, node.fail)
  }

  instant(child: NodeView, role: string): void {
    if (child.canRun)
      (child as Draft).fail(`${role} has to finish at once, but this node can be left running`)
  }

  slot(
    store: ColumnStore,
    { lasting = false, deadline }: SlotOptions = {},
    name?: string,
    initial = 0,
  ): number {
    const slot = {
      node: this.node.index,
      store,
      lasting,
      name: name ?? `${store} ${this.#slotCount++}`,
      initial,
      column: -1,
    }
    if (deadline) this.#lists.deadlines.push(slot)
    return this.#lists.slots.push(slot) - 1
  }

  value(value: unknown): number {
    return this.#lists.values.push(value) - 1
  }

  callback(callback: unknown, role: string, owner?: object): number {
    if (typeof callback !== 'function') this.fail(mustBe(role, 'a function', callback))
    if (callback.constructor?.name === 'AsyncFunction')
      this.fail(`${role} cannot be async: give Running until the work is done`)
    return this.value(owner ? callback.bind(owner) : callback)
  }

  expression(source: unknown, type: KeySpec, role: string): number {
    return this.#expressions.build(source, type, role)
  }

  amount(source: unknown, role: string, { min = 0, max = Infinity, whole = false } = {}): number {
    const isWholeRange = whole && Array.isArray(source)
    const term = isWholeRange
      ? this.#expressions.range(source, Term.WholeRange, role)
      : this.expression(source, key.number(), role)
    const [operation, a, b] = this.#lists.terms.slice(term * 3, term * 3 + 3)
    const literals = operation === Term.Number ? [a] : operation === Term.Range || isWholeRange ? [a, b] : []
    const bounds = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`
    for (const literal of literals)
      if (literal < min || literal > max || (whole && Math.floor(literal) !== literal))
        this.fail(mustBe(role, `a ${whole ? 'whole ' : ''}number ${bounds}`, literal))
    return term
  }

  typeOf(source: unknown, role: string): KeySpec {
    return this.#expressions.infer(source)?.spec ?? this.fail(mustBe(role, 'a key or an expression', source))
  }

  target(name: string | Key, role: string): number {
    const { scope } = this.node
    const binding =
      lookUp(scope, name, this.fail) ??
      this.fail(
        typeof name === 'string' ? unknownName('key', name, scope.keys()) : mustBe(role, 'a key', name),
      )
    return 'key' in binding
      ? binding.key
      : this.fail(`${role} is a parameter that was given a value, not a key, so it cannot be written`)
  }

  ports(ports: Ports = {}, bindings: object = {}): number {
    const given = new Map(Object.entries(bindings))
    const bindable = Object.keys(ports).filter((name) => ports[name]?.direction !== 'scratch')
    for (const name of given.keys())
      if (!bindable.includes(name)) this.fail(unknownName('port', name, bindable))
    const planned = Object.entries(ports).map(([name, port]) => this.#port(name, port, given.get(name)))
    return planned.length ? this.#lists.ports.push({ declaration: ports, list: planned }) - 1 : -1
  }

  #port(name: string, port: Port, given: unknown): TablePort {
    const what = `port ${show(name)}`
    if (!port?.direction) this.fail(mustBe(what, 'an input, an output or scratch', port))
    const { direction, spec } = port
    checkSpec(spec, what, this.fail)
    let source = given
    let target = -1
    if (direction === 'scratch') {
      if (!this.node.kind.holds)
        this.fail(`${what} is scratch, which only a node that can be left running has`)
      source = spec.initial
      target = this.slot('scratch', {}, what, source as number)
    } else if (direction === 'output') {
      source ??= name
      target = this.target(source as string, what)
      checkType(this.#lists.keys[target].spec, spec, `the key of ${what}`, this.fail)
    } else source ??= defaultSource(name, spec, this.node.scope, what, this.fail)
    const expression = this.expression(source, spec, what)
    const choicesValue = spec.values ? this.value(spec.values) : -1
    return { ...port, name, expression, target, nameValue: this.value(name), choicesValue }
  }

  isSteady(ports: number): boolean {
    const { keys, terms } = this.#lists
    const list = this.#lists.ports[ports]?.list ?? []
    // A key could be written by whatever is ticked after this node, or by the node itself.
    const hasLanesAbove = (node?: NodeView): boolean =>
      !!node && (node.kind.lanes || hasLanesAbove(node.parent))
    const isLast = this.node.canRun && !hasLanesAbove(this.node)
    const writes = (key: number) =>
      list.some(({ direction, target }) => direction === 'output' && target === key)
    return list.every(({ direction, expression, spec }) => {
      const [operation, key] = terms.slice(3 * expression, 3 * expression + 2)
      if (direction !== 'input' || operation <= Term.Value) return true
      const isOwnKey = operation === Term.Key && keys[key].indexedBy === IndexedBy.Row
      return isLast && isOwnKey && !writes(key) && spec.type !== 'entity' && spec.type !== 'opaque'
    })
  }

  signal(name: string, into?: string | Key): number {
    if (typeof name !== 'string' || !name) this.fail(mustBe('the signal', 'a name', name))
    const { signals, columns, keys } = this.#lists
    let index = signals.findIndex((signal) => signal.name === name)
    if (index < 0)
      index = signals.push({ name, column: columns.push('signals', 'signals') - 2, payload: undefined }) - 1
    if (into !== undefined) {
      const { spec } = keys[this.target(into, 'into')]
      this.#payload(name, spec)
      signals[index].payload ??= spec
    }
    return index
  }

  sends(signal: string, payload?: KeySpec): void {
    this.#lists.sent.push(signal)
    if (payload) this.#payload(signal, payload)
  }

  #payload(signal: string, spec: KeySpec): void {
    const { payloads } = this.#lists
    checkType(spec, payloads.get(signal) ?? spec, `the payload of signal ${show(signal)}`, this.fail)
    payloads.set(signal, spec)
  }

  pool(scope: 'squad' | 'world', name?: string): number {
    return this.#lists.pools.push({ scope, name, slot: this.slot('claims', { lasting: true }) }) - 1
  }
}
