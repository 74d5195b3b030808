import { type Fail, mustBe, show, unknownName } from '../definition/errors.ts'
import type { Key, KeySpec } from '../definition/keys.ts'
import type { NodeView, Planner, SlotOptions } from '../definition/kind.ts'
import { type Ports, SUPPORT } from '../definition/ports.ts'
import type { Draft } from './flatten.ts'
import { OPERATIONS, Term } from './operations.ts'
import { type Keys, lookUp } from './scope.ts'
import {
  type ColumnStore,
  IndexedBy,
  type PortSupport,
  type Slot,
  type TableKey,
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
  readonly addKey: Keys['add']
  readonly helpers: ((population: never) => object)[]
  readonly deadlines: Slot[]
  /** The type of each signal's payload, as first sent or received. */
  readonly payloads: Map<string, KeySpec>
}

/** Serves one node's `plan`. */
export class NodePlanner implements Planner {
  readonly node: Draft
  readonly name: string | undefined
  readonly fail: Fail
  readonly lists: Lists
  #slotCount = 0

  constructor(node: Draft, lists: Lists) {
    this.node = node
    this.name = node.definition.name
    this.fail = node.fail
    this.lists = lists
  }

  get childNames(): (string | undefined)[] {
    return this.node.definition.children.map(({ name }) => name)
  }

  instant(child: NodeView, role: string): void {
    if (child.canRun)
      (child as Draft).fail(`${role} has to finish at once, but this node can be left running`)
  }

  slot(
    store: ColumnStore,
    { lasting = false, deadline = false }: SlotOptions = {},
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
    if (deadline) this.lists.deadlines.push(slot)
    this.node.hasDeadline ||= deadline
    return this.lists.slots.push(slot) - 1
  }

  value(value: unknown): number {
    return this.lists.values.push(value) - 1
  }

  callback(callback: unknown, role: string, owner?: object): number {
    if (typeof callback !== 'function') this.fail(mustBe(role, 'a function', callback))
    if (callback.constructor?.name === 'AsyncFunction')
      this.fail(`${role} cannot be async: use asyncAction, or give Running until the work is done`)
    if (/GeneratorFunction$/.test(callback.constructor?.name))
      this.fail(`${role} cannot be a generator: use script`)
    return this.value(owner ? callback.bind(owner) : callback)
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
    let support: PortSupport | undefined
    const list = Object.entries(ports).map(([name, port]) => {
      if (!port?.[SUPPORT]) this.fail(mustBe(`port ${show(name)}`, 'an input, an output or scratch', port))
      support = port[SUPPORT] as PortSupport
      return support.plan(this as never, name, port, given.get(name))
    })
    return support ? this.lists.ports.push({ declaration: ports, list, support }) - 1 : -1
  }

  watch(expression: number): boolean {
    const { keys, terms } = this.lists
    const [operation, ...operands] = terms.slice(3 * expression, 3 * expression + 3)
    if (operation === Term.Key) {
      this.node.watched.push(operands[0])
      return keys[operands[0]].indexedBy !== IndexedBy.Entity
    }
    if (operation < Term.Operation) return operation < Term.Call
    return OPERATIONS[operation - Term.Operation][1].every((_, i) => this.watch(operands[i]))
  }

  watchInputs(ports: number): boolean {
    const { terms } = this.lists
    return (this.lists.ports[ports]?.list ?? []).every(({ direction, expression, spec: { type } }) => {
      const isConstant = terms[3 * expression] <= Term.Self
      if (direction !== 'input' || isConstant) return true
      return type !== 'entity' && type !== 'opaque' && this.watch(expression)
    })
  }

  helper(create: (population: never) => object): number {
    const { helpers } = this.lists
    return helpers.includes(create) ? helpers.indexOf(create) : helpers.push(create) - 1
  }

  key(name: string, spec: KeySpec): number {
    return this.lists.addKey(name, spec, { subtree: '#', owner: this.node.index }, this.fail)
  }
}
