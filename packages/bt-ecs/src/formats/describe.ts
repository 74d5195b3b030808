import type { Tree } from '../compile.ts'
import { isKey, type Schema } from '../definition/keys.ts'
import type { ScopeSettings } from '../definition/kind.ts'
import type { AnyNode } from '../definition/node.ts'
import type { HookSettings } from '../nodes/hooks.ts'
import { subtreeKind } from '../nodes/subtree.ts'
import { FileTree } from './build/build-tree.ts'
import { type Leaves, leavesByName, portsOf } from './build/leaves.ts'
import { BUILT_INS, fieldTypeOf } from './built-ins/catalog.ts'
import {
  compact,
  type DocumentNode,
  type KeyDeclaration,
  type NodeModel,
  type TreeDefinition,
  type TreeDocument,
  type Value,
} from './document/model.ts'
import { isJson, isWord, literalOf, textOf } from './document/values.ts'
import { EVERY_EXTENSION } from './extensions/index.ts'

const sameFields = (a: object, b: object) =>
  a === b ||
  (a.constructor === Object &&
    Object.keys(a).length === Object.keys(b).length &&
    Object.entries(a).every(([field, value]) => value === (b as Record<string, unknown>)[field]))

/** The model of a node of the game's. */
export function modelOf(id: string, node: AnyNode): NodeModel {
  const { name, arity } = node.kind
  const isControl = node.kind !== subtreeKind && arity[1] > 0
  const type =
    name === 'condition' || name === 'effect' || name === 'decorator'
      ? name
      : isControl
        ? 'control'
        : 'action'
  const ports = [...portsOf(node)].map(([name, { direction, spec }]) =>
    compact({
      name,
      direction: direction === 'output' ? ('output' as const) : ('input' as const),
      type: spec.type,
      default:
        spec.initial === undefined || typeof spec.initial === 'object' ? undefined : String(spec.initial),
    }),
  )
  return { type, id, ports }
}

/** Gives different things different names, and one thing the same name every time. */
class Namer<T> {
  readonly named = new Map<string, T>()
  readonly #byWish = new Map<string, string[]>()

  name(wish: string, thing: T, isSame: (other: T) => boolean): string {
    const taken = this.#byWish.get(wish) ?? []
    // Looking only at the latest keeps a tree of many different leaves with one name from taking quadratic time.
    let name = taken.slice(-100).find((each) => isSame(this.named.get(each) as T))
    if (name !== undefined) return name
    name = wish
    for (let count = taken.length + 1; this.named.has(name); count++) name = `${wish}_${count}`
    this.named.set(name, thing)
    taken.push(name)
    this.#byWish.set(wish, taken)
    return name
  }
}

class Describer {
  readonly supplied = new Namer<unknown>()
  readonly trees: TreeDefinition[] = []
  readonly models = new Map<string, NodeModel>()
  readonly #subtrees = new Namer<AnyNode | undefined>()

  constructor({ name, blackboard, root }: Tree<never>) {
    this.#subtrees.name(name, undefined, () => false)
    const main = { name, params: [], keys: this.#declare(blackboard), root: this.#node(root) }
    this.trees.unshift(main)
  }

  #declare(schema: Schema = {}): KeyDeclaration[] {
    return Object.entries(schema).map(([name, { type, values, scope, column, codec, create, initial }]) => {
      const isWritten = initial !== undefined && (type !== 'opaque' || isJson(initial))
      return compact({
        name,
        type,
        values,
        scope: scope === 'agent' ? undefined : scope,
        game: column || codec || create || (initial !== undefined && !isWritten) ? true : undefined,
        initial: !isWritten
          ? undefined
          : values && isWord(`${initial}`)
            ? `${initial}`
            : this.#value({ constant: initial }),
      })
    })
  }

  #value(source: unknown): Value {
    if (isKey(source)) return source.name
    if (typeof source === 'string') return source
    const value = typeof source === 'object' && source && 'constant' in source ? source.constant : source
    if (typeof value === 'string') return { text: value }
    if (typeof value === 'number' || typeof value === 'boolean') return `${value}`
    if (isJson(value) && value !== null) {
      const numbers = Object.values(value as object)
      const short = Array.isArray(value) ? numbers.join('..') : `(${numbers.join(', ')})`
      return JSON.stringify(literalOf(short)) === JSON.stringify(value) ? short : JSON.stringify(value)
    }
    const wish =
      typeof source === 'function' && isWord(source.name) && source.name !== 'random' ? source.name : 'value'
    return `${this.supplied.name(wish, source, (other) => other === source)}()`
  }

  #args(type: string, settings: object = {}): Record<string, Value> {
    const entries = Object.entries(settings).filter(([, value]) => value !== undefined)
    return Object.fromEntries(
      entries.map(([name, value]) => {
        const fieldType = fieldTypeOf(type, name)
        if (fieldType === 'amounts')
          return [name, value.map((item: unknown) => textOf(this.#value(item))).join(', ')]
        return [name, fieldType === 'amount' && value === Infinity ? 'forever' : this.#value(value)]
      }),
    )
  }

  #node(node: AnyNode): DocumentNode {
    const type = node.kind.name
    if (node.kind === subtreeKind) return this.#subtree(node)
    const children = node.children.map((child) => this.#node(child))
    const { kind, describe } =
      EVERY_EXTENSION.find((each) => Object.hasOwn(each, type))?.[type] ?? BUILT_INS.get(type) ?? {}
    if (kind !== node.kind) return this.#leaf(node, children)
    const described = describe?.(node, children, this.#write) ?? this.#write(type, node.settings, children)
    return compact({ name: node.name, ...described })
  }

  readonly #write = (type: string, settings: object, children: DocumentNode[] = []): DocumentNode => ({
    type,
    args: this.#args(type, settings),
    children,
  })

  #leaf(node: AnyNode, children: DocumentNode[]): DocumentNode {
    const { bindings, ...settings } = node.settings as HookSettings
    const { kind, name = kind.name } = node
    const isSame = (other: unknown) => {
      const { kind: otherKind, settings: others } = other as AnyNode & { settings: HookSettings }
      return otherKind === kind && sameFields(settings.hooks ?? settings, others.hooks ?? others)
    }
    const id = this.supplied.name(name, { kind, name, settings, children: [] }, isSame)
    const model = modelOf(id, node)
    this.models.set(id, model)
    const type = children.length
      ? 'control'
      : model.type === 'condition' || model.type === 'effect'
        ? model.type
        : 'action'
    return { type, id, args: this.#args(type, bindings), children }
  }

  #subtree(node: AnyNode): DocumentNode {
    const { params, keys, bindings } = node.settings as ScopeSettings
    const known = this.#subtrees.named.size
    const id = this.#subtrees.name(node.name ?? 'subtree', node, (other) => {
      const settings: ScopeSettings = other?.settings ?? {}
      return other?.children[0] === node.children[0] && settings.params === params && settings.keys === keys
    })
    if (this.#subtrees.named.size > known) {
      const position = this.trees.length
      const root = this.#node(node.children[0])
      this.trees.splice(position, 0, {
        name: id,
        params: this.#declare(params),
        keys: this.#declare(keys),
        root,
      })
    }
    const name = id === node.name ? undefined : node.name
    return compact({ type: 'subtree', id, name, args: this.#args('subtree', bindings), children: [] })
  }
}

/** The document that a tree was loaded from, or one that describes a tree built in code. */
export function documentOf(tree: Tree<never>): TreeDocument {
  if (tree instanceof FileTree) return { ...tree.document, main: tree.name }
  const { trees, models } = new Describer(tree)
  return { main: tree.name, trees, models: [...models.values()] }
}

/** A tree's leaves and functions, by the names that its printed form uses. Load that form with them. */
export function leavesOf<W>(tree: Tree<W>): Exclude<Leaves<W>, readonly unknown[]> {
  const named =
    tree instanceof FileTree ? leavesByName(tree.options.leaves) : new Describer(tree).supplied.named
  return Object.fromEntries(named) as never
}
