import type { DocumentNode, TreeDefinition, Value } from './model.ts'
import { isScalar } from './values.ts'

/** One use of a tree, which has keys of its own. */
export interface Scope {
  readonly tree: TreeDefinition
  /** Tells it from other uses, and stays the same when uses with other labels are added or removed. */
  readonly id: string
  readonly outer?: Scope
  /** What the use passes in. */
  readonly given: ReadonlyMap<string, Value>
  readonly autoremap: boolean
}

/** A node in one use of its tree. The child of a subtree is the root of the tree that it names. */
export interface Instance {
  readonly node: DocumentNode
  readonly scope: Scope
  readonly parent?: Instance
  readonly children: Instance[]
}

/** Whether the game has to supply a node: it is not built in, nor a subtree that the document defines. */
export const isSupplied = ({ node, children }: Instance): boolean =>
  node.id !== undefined && (node.type !== 'subtree' || !children.length)

/** Where a key really lives. */
export interface Home {
  readonly scope: Scope
  readonly name: string
  /** It was reached by having the same name outside, without being passed. */
  readonly implicit: boolean
}

/** Whether a value in dialect btcpp names a key, rather than being a literal. */
export const namesKey = (value: Value | undefined): value is string =>
  typeof value === 'string' && !isScalar(value)

/** Follows a name through BehaviorTree.CPP's remapping. */
export function remap(scope: Scope, name: string, implicit = false): Home {
  const { outer, given, autoremap } = scope
  if (name.startsWith('@')) return outer ? remap(outer, name) : { scope, name: name.slice(1), implicit }
  const passed = given.get(name)
  if (outer && namesKey(passed)) return remap(outer, passed)
  const isShared = outer && autoremap && passed === undefined && !name.startsWith('_')
  return isShared ? remap(outer, name, true) : { scope, name, implicit }
}
