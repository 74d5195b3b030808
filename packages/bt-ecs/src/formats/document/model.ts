import type { KeyType } from '../../definition/keys.ts'

/** The version of the `.bt` and JSON formats. */
export const FORMAT_VERSION = 1

/** A position in a file. Lines and columns count from 1, and columns are UTF-16 units, as in editors. */
export interface Place {
  readonly file: string
  readonly line: number
  readonly column: number
}

/**
 * An argument. A string is source: a number, `true`, a range `1..3`, a vector `(1, 2)`, JSON, a key, an
 * expression, or `name()` for a function of the game's. `{ text }` is text that stands for itself.
 */
export type Value = string | { readonly text: string }

/** A node as a file writes it, with its arguments and children. */
export interface DocumentNode {
  /** A built-in node such as `sequence`, or `action`, `condition`, `effect`, `control` or `subtree`. */
  readonly type: string
  /** For those last five: which leaf or control of the game's, or which tree. */
  readonly id?: string
  /** A label for traces, by which the node is also recognised after an edit. */
  readonly name?: string
  readonly args: Readonly<Record<string, Value>>
  readonly children: readonly DocumentNode[]
  readonly place?: Place
  /** For a built-in node that its file's version of BehaviorTree.CPP lacks: what it is if the game has its ID. */
  readonly own?: Pick<DocumentNode, 'type' | 'args'> & { readonly id: string }
}

/** The types that have a name. An enum is written as its choices. */
export const KEY_TYPES: readonly KeyType[] = ['number', 'boolean', 'vector', 'vector3', 'entity', 'opaque']

/** A blackboard key, or a parameter of a tree, as a file declares it. */
export interface KeyDeclaration {
  readonly name: string
  readonly type: KeyType
  /** The choices of an enum. */
  readonly values?: readonly string[]
  /** Default: each agent has its own. */
  readonly scope?: 'squad' | 'world'
  /** The game writes it, or keeps it in a column of its own. */
  readonly game?: boolean
  readonly initial?: Value
  readonly place?: Place
}

/** One named tree of a file. Its `params` are bound by whoever uses it as a subtree. */
export interface TreeDefinition {
  readonly name: string
  readonly params: readonly KeyDeclaration[]
  readonly keys: readonly KeyDeclaration[]
  readonly root: DocumentNode
  readonly place?: Place
}

export const PORT_DIRECTIONS = ['input', 'output', 'inout'] as const
export const MODEL_TYPES = ['action', 'condition', 'effect', 'control', 'decorator', 'subtree'] as const

/** A leaf's port, as a BehaviorTree.CPP model describes it. */
export interface PortModel {
  readonly name: string
  readonly direction: (typeof PORT_DIRECTIONS)[number]
  readonly type?: string
  /** As in BehaviorTree.CPP: text, or `{key}`. */
  readonly default?: string
  readonly description?: string
}

/** What editors and lint know of a node that the game supplies. */
export interface NodeModel {
  readonly type: (typeof MODEL_TYPES)[number]
  readonly id: string
  readonly ports: readonly PortModel[]
}

/** A tree file as plain data, whichever format it came from, with its includes merged in. */
export interface TreeDocument {
  /** `btcpp` has BehaviorTree.CPP's blackboard: keys need no declaration, and subtrees remap them. */
  readonly dialect?: 'btcpp'
  /** The tree to run. Default: the only one that no other uses. */
  readonly main?: string
  /** The module that exports the leaves, relative to the file. For the Vite plugin and the command. */
  readonly leaves?: string
  readonly trees: readonly TreeDefinition[]
  readonly models: readonly NodeModel[]
}

/** One file, as its parser leaves it. */
export interface ParsedFile extends TreeDocument {
  /** Where the file names its main tree. */
  readonly mainPlace?: Place
  readonly includes: readonly { readonly path: string; readonly place: Place }[]
}

/** Every node from `root` down, in pre-order. */
export function nodesIn<T extends { readonly children: readonly T[] }>(root: T, found: T[] = []): T[] {
  found.push(root)
  for (const child of root.children) nodesIn(child, found)
  return found
}

/** The document with each node replaced by what `change` makes of it. Its children are changed after it. */
export function mapNodes(document: TreeDocument, change: (node: DocumentNode) => DocumentNode): TreeDocument {
  const visit = (node: DocumentNode): DocumentNode => ({
    ...change(node),
    children: node.children.map(visit),
  })
  return { ...document, trees: document.trees.map((tree) => ({ ...tree, root: visit(tree.root) })) }
}

/** Lets the game's nodes take the place of built-in ones that have an `own` meaning. */
export function withOwnNodes(document: TreeDocument, isSupplied: (id: string) => boolean): TreeDocument {
  if (!document.trees.some(({ root }) => nodesIn(root).some(({ own }) => own))) return document
  return mapNodes(document, ({ own, ...node }) => (own && isSupplied(own.id) ? { ...node, ...own } : node))
}

/** The models of the game's nodes, by id. A subtree may have the same id as a node, so its model is left out. */
export const nodeModelsById = (models: readonly NodeModel[]): Map<string, NodeModel> =>
  new Map(models.filter(({ type }) => type !== 'subtree').map((model) => [model.id, model]))

/** The trees that no other tree uses. */
export function topTrees(trees: readonly TreeDefinition[]): TreeDefinition[] {
  const uses = ({ name, root }: TreeDefinition) =>
    nodesIn(root).flatMap(({ type, id }) => (type === 'subtree' && id !== name ? [id] : []))
  const used = new Set(trees.flatMap(uses))
  return trees.filter(({ name }) => !used.has(name))
}

/** The object without its undefined fields, so that equal documents are deeply equal. */
export function compact<T extends object>(fields: T): T {
  const defined = {} as T
  for (const name in fields) if (fields[name] !== undefined) defined[name] = fields[name]
  return defined
}
