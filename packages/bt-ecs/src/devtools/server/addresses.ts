import type { Tree } from '../../compile.ts'
import { matchTrees } from '../../edits/match.ts'
import type { NodeAddress } from '../protocol.ts'

/** Tells trees of one name apart by a number. */
export function nameTrees<W>(trees: readonly Tree<W>[]): Map<string, Tree<W>> {
  const named = new Map<string, Tree<W>>()
  for (const tree of trees) {
    let name = tree.name
    for (let count = 2; named.has(name); count++) name = `${tree.name} (${count})`
    named.set(name, tree)
  }
  return named
}

/** One node, followed from each version of its tree to the next as a reload follows it. */
export class FollowedNode<W> {
  readonly #address: NodeAddress
  readonly #rows = new WeakMap<Tree<W>, number>()
  /** The last version that had it, from which an undo finds it again. */
  #anchor: Tree<W> | undefined

  constructor(address: NodeAddress) {
    this.#address = address
  }

  /** Undefined while an edit has taken the node away, or nobody runs its tree. */
  findIn(trees: ReadonlyMap<string, Tree<W>>) {
    const tree = trees.get(this.#address.tree)
    if (!tree) return undefined
    const anchor = this.#anchor
    const node =
      this.#rows.get(tree) ??
      (anchor
        ? matchTrees(anchor.outline(), tree.outline()).twin[this.#rows.get(anchor) as number]
        : tree.paths.indexOf(this.#address.path))
    this.#rows.set(tree, node)
    if (node < 0) return undefined
    this.#anchor = tree
    return { tree, node }
  }
}
