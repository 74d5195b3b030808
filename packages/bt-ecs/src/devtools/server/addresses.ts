import type { Tree } from '../../compile.ts'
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

/** Undefined once a reload has taken the node away, or nobody runs its tree. */
export function findNode<W>(trees: ReadonlyMap<string, Tree<W>>, address: NodeAddress) {
  const tree = trees.get(address.tree)
  const node = tree?.paths.indexOf(address.path) ?? -1
  return tree && node >= 0 ? { tree, node } : undefined
}
