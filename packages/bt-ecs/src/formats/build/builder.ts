import { fromLiteral, fromText } from '../../btcpp/literals.ts'
import { show } from '../../definition/errors.ts'
import { initialOf, type KeySpec, type Schema } from '../../definition/keys.ts'
import type { ScopeSettings } from '../../definition/kind.ts'
import { type AnyNode, createNode } from '../../definition/node.ts'
import { constant } from '../../definition/sources.ts'
import type { HookSettings } from '../../nodes/hooks.ts'
import { subtreeKind } from '../../nodes/subtree.ts'
import { BUILT_INS, isImported, portArgs } from '../built-ins/catalog.ts'
import type { Assembler, FieldType } from '../built-ins/entry.ts'
import { refuse, unknown } from '../document/errors.ts'
import { type Instance, isSupplied, namesKey } from '../document/instance.ts'
import type { Place, TreeDefinition, TreeDocument, Value } from '../document/model.ts'
import { closest } from '../document/spelling.ts'
import { argOf, calleeOf, isWord, itemsOf, literalOf, textOf } from '../document/values.ts'
import { jsonOf, paramsOf, schemaOf } from './declared-keys.ts'
import type { Game, GameAssembler } from './game.ts'
import { ImportedNodes } from './imported-nodes.ts'
import { instantiate, portsOf, unknownNode } from './leaves.ts'
import { OpenKeys } from './open-keys.ts'

type Wrap = Parameters<Assembler['build']>[1]

/** Editors write an empty attribute for a port that is not connected. Only an opaque input can mean empty text. */
const isLeftAlone = (value: Value, { type }: KeySpec, direction = 'input') =>
  textOf(value) === '' && (direction === 'output' || type !== 'opaque')

/** Turns the nodes of one tree, with its subtrees written out, into a definition. */
export class Builder implements GameAssembler {
  readonly game: Game
  readonly open: OpenKeys | undefined
  readonly places = new Map<AnyNode, Place | undefined>()
  readonly #document: TreeDocument
  readonly #declared: Schema
  readonly #imported: ImportedNodes

  constructor(document: TreeDocument, { params, keys }: TreeDefinition, game: Game) {
    this.game = game
    this.#document = document
    this.#declared = { ...game.blackboard, ...schemaOf([...params, ...keys], game.blackboard) }
    this.open = document.dialect && new OpenKeys(this.#declared, game.enums)
    this.#imported = new ImportedNodes(this)
  }

  /** The tree's keys. Ask after building. */
  blackboard(): Schema {
    return this.open?.schema() ?? this.#declared
  }

  build(instance: Instance, wrap?: Wrap): AnyNode {
    const { id, name } = instance.node
    const built =
      id === undefined
        ? this.#builtIn(instance)
        : isSupplied(instance)
          ? this.#supplied(instance, wrap)
          : this.#subtree(instance)
    // A label takes the place of a leaf's or a tree's name, but not of a state's.
    const named = this.placed(
      { ...built, name: id === undefined ? (built.name ?? name) : (name ?? built.name) },
      instance,
    )
    return this.placed(this.#imported.withConditions(named, instance), instance)
  }

  children(instance: Instance): AnyNode[] {
    return instance.children.map((child) => this.build(child))
  }

  placed(node: AnyNode, instance: Instance): AnyNode {
    this.places.set(node, instance.node.place)
    return node
  }

  settings(instance: Instance): Record<string, unknown> {
    const fields = Object.entries(BUILT_INS.get(instance.node.type)?.fields ?? {})
    return Object.fromEntries(
      fields.flatMap(([name, { type }]) => {
        const value = argOf(instance.node, name)
        return value === undefined ? [] : [[name, this.#field(type, value, instance)]]
      }),
    )
  }

  #field(type: FieldType, value: Value, instance: Instance): unknown {
    const text = textOf(value)
    switch (type) {
      case 'name':
      case 'script':
        return text
      case 'amounts':
        return itemsOf(text).map((item) => this.#field('amount', item, instance))
      case 'amount':
        if (text === 'forever') return Infinity
        if (this.open && literalOf(text) === undefined && !calleeOf(text)) {
          const entry = this.open.entry(instance.scope, text, instance.node.place)
          // Times and counts become expressions, in which `a-b` would be a difference.
          if (!isWord(entry.name))
            refuse(
              instance.node.place,
              `${show(text)} cannot give a time or a count`,
              'name that key with letters, digits and _',
            )
          entry.isCount = true
        }
        return this.#source(value, instance)
      case 'value':
        return this.#source(value, instance)
      case 'target':
      case 'expression':
        return this.open && namesKey(text) ? this.#source(text, instance) : text
      default:
        return calleeOf(text) ? this.#source(text, instance) : (literalOf(text) ?? text)
    }
  }

  /** A value as a `Source` or `Amount`, of the type `spec` where that is known. */
  #source(value: Value, { node: { place }, scope }: Instance, spec?: KeySpec): unknown {
    // BehaviorTree.CPP's literals are text until a port's type converts them.
    if (this.open && spec && !namesKey(value))
      return constant(fromLiteral(textOf(value), spec, this.game.enums))
    if (typeof value !== 'string') return constant(spec ? fromText(value.text, spec) : value.text)
    const callee = calleeOf(value)
    if (callee) {
      const supplied = this.game.leaves.get(callee) ?? this.game.standInFunction
      return supplied ?? refuse(place, unknown('function', callee, this.game.leaves.keys()))
    }
    const literal = literalOf(value)
    if (literal !== undefined) return spec?.values?.includes(value) ? value : literal
    if (this.open) {
      const entry = this.open.entry(scope, value, place)
      if (spec && (entry.spec?.type ?? 'opaque') === 'opaque') entry.spec = spec
      return entry.name
    }
    const json = jsonOf(value, place)
    return json === undefined ? value : constant(json)
  }

  #builtIn(instance: Instance): AnyNode {
    const { type, place } = instance.node
    if (isImported(type)) return this.#imported.build(instance)
    const entry = BUILT_INS.get(type)
    const extended = entry?.extension && this.game.extensions.find((each) => Object.hasOwn(each, type))
    if (entry?.extension && !extended)
      refuse(
        place,
        `nothing here builds ${type}`,
        `pass ${entry.extension} to buildTreeWith, or use buildTree`,
      )
    if (extended && this.open) refuse(place, `${type} needs declared keys, which dialect btcpp does not have`)
    const { kind, build } = extended?.[type] ?? entry ?? {}
    if (build) return this.#imported.adapt(build(instance, this))
    if (!kind) refuse(place, unknown('type of node', type, BUILT_INS.keys()))
    return this.#imported.adapt(createNode(kind, this.settings(instance), this.children(instance)))
  }

  #subtree(instance: Instance): AnyNode {
    const [root] = this.children(instance)
    if (this.open) return root
    const { tree } = instance.children[0].scope
    const marked = new Set(tree.keys.flatMap(({ name, game }) => (game ? [name] : [])))
    const shared = Object.entries(this.game.blackboard).filter(([name]) => marked.has(name))
    const params = paramsOf(tree.params)
    const bindings = portArgs(instance.node).flatMap(([name, value]) => {
      if (!Object.hasOwn(params, name))
        refuse(instance.node.place, unknown('parameter', name, Object.keys(params)))
      return isLeftAlone(value, params[name]) ? [] : [[name, this.#source(value, instance, params[name])]]
    })
    const keys = schemaOf(tree.keys, Object.fromEntries(shared))
    const settings = { params, keys, bindings: Object.fromEntries(bindings) }
    return this.#imported.adapt(createNode(subtreeKind, settings, [root], tree.name))
  }

  #supplied(instance: Instance, wrap: Wrap): AnyNode {
    const { node } = instance
    const { leaves, standIn } = this.game
    const supplied = leaves.get((node.id as string).normalize())
    if (wrap && (typeof supplied === 'function' || (supplied === undefined && standIn)))
      return wrap(node.id as string, (supplied ?? (() => undefined)) as never)
    if (supplied === undefined) {
      if (standIn) return standIn(node, this.children(instance))
      const trees = new Set(this.#document.trees.map(({ name }) => name))
      const guess = closest(node.id as string, node.type === 'subtree' ? trees : leaves.keys())
      const { reason, remedy } = unknownNode(node, guess, trees, this.#document.dialect)
      refuse(node.place, reason, remedy)
    }
    const built = instantiate(supplied, node, this.children(instance))
    const bindings = this.#bind(built, instance)
    if (!bindings.size) return built
    const own = (built.settings as Partial<HookSettings>).hooks?.ports
    const fitted = this.open && own && { ports: this.open.fitted(own, bindings) }
    return { ...built, settings: { ...built.settings, ...fitted, bindings: Object.fromEntries(bindings) } }
  }

  #bind(built: AnyNode, instance: Instance): Map<string, unknown> {
    const ports = portsOf(built)
    const bindings = new Map(Object.entries((built.settings as ScopeSettings).bindings ?? {}))
    for (const [name, value] of portArgs(instance.node)) {
      const { direction, spec } =
        ports.get(name) ?? refuse(instance.node.place, unknown('port', name, ports.keys()))
      if (isLeftAlone(value, spec, direction)) continue
      bindings.set(name, this.#source(direction === 'output' ? textOf(value) : value, instance, spec))
    }
    // In BehaviorTree.CPP, a port that is left out is not connected to the key of its name.
    for (const [name, { direction, spec }] of ports)
      if (this.open && !bindings.has(name))
        bindings.set(
          name,
          direction === 'output' ? this.open.discard(name, spec).name : constant(initialOf(spec)),
        )
    return bindings
  }
}
