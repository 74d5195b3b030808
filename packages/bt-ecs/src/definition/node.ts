import type { NodeKind } from './kind.ts'

/** A node of a tree's definition: immutable data that may be used in many places and many trees. */
export interface Node<W = object> {
  readonly kind: NodeKind
  /** Shown in errors and traces, and used to recognise the node after an edit. */
  readonly name?: string
  readonly settings: object
  readonly children: readonly Node<W>[]
  /** Never present. It makes a tree demand the world type that its leaves use. */
  readonly needs?: (world: W) => void
}

/** A node for whichever world. */
export type AnyNode = Node<never>

/** A node with ports or parameters. */
export interface Bindable<W, B> extends Node<W> {
  /** A copy of this node with these connections. */
  with(bindings: B): Bindable<W, B>
}

export function createNode<W, Settings extends object>(
  kind: NodeKind<Settings>,
  settings: Settings,
  children: readonly Node<W>[] = [],
  name?: string,
): Node<W> {
  return { kind, name, settings, children }
}

/** The builder of a composite without settings. */
export interface CompositeBuilder {
  <W = object>(...children: Node<W>[]): Node<W>
  /** Children that need different things of the world make a node that needs them all. */
  <Children extends AnyNode[]>(
    ...children: Children
  ): Node<Children[number] extends Node<infer W> ? W : never>
}

export const compositeBuilder =
  (kind: NodeKind): CompositeBuilder =>
  (...children: AnyNode[]) =>
    createNode(kind, {}, children) as Node<unknown>

/** Gives a node the `with` method, which fills `settings.bindings`. */
export function bindable<W, B>(node: Node<W>): Bindable<W, B> {
  const settings: { bindings?: object } = node.settings
  return {
    ...node,
    with: (bindings) =>
      bindable({ ...node, settings: { ...settings, bindings: { ...settings.bindings, ...bindings } } }),
  }
}

/** Names a node, so that it reads well in traces and keeps its identity however the tree is edited. */
export function named<N extends AnyNode>(name: string, node: N): N {
  if (!isNode(node)) return node
  return ('with' in node ? bindable({ ...node, name }) : { ...node, name }) as N
}

export const isNode = (value: unknown): value is AnyNode =>
  typeof (value as AnyNode | undefined)?.kind?.emit === 'function' &&
  Array.isArray((value as AnyNode).children)

/** Separates the options, which may be left out, from the children that follow them. */
export function splitOptions<Options, W>(
  args: readonly (Options | Node<W>)[],
): [Partial<Options>, Node<W>[]] {
  const [first, ...rest] = args
  const hasOptions = typeof first === 'object' && first !== null && !Array.isArray(first) && !isNode(first)
  return (hasOptions ? [first, rest] : [{}, args]) as [Partial<Options>, Node<W>[]]
}
