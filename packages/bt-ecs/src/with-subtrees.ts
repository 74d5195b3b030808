import { compile, Tree } from './compile.ts'
import { mustBe, TreeError, unknownName } from './definition/errors.ts'
import type { Key } from './definition/keys.ts'
import { isNode, type Node } from './definition/node.ts'
import { type SlotSettings, subtreeSlotKind } from './nodes/subtree-slot.ts'

const nameOf = (key: string | Key) => (typeof key === 'string' ? key : key?.name)

/**
 * A copy of a tree in which each `subtreeSlot` on this key also has these subtrees, in place of any of the same
 * name. `ai.reload` moves agents to it, as to any edited tree.
 */
export function withSubtrees<W extends object>(
  tree: Tree<W>,
  key: string | Key,
  ...subtrees: Node<W>[]
): Tree<W> {
  if (!(tree instanceof Tree)) throw new TypeError(mustBe('the tree', 'the result of compile', tree))
  for (const subtree of subtrees)
    if (!isNode(subtree) || !subtree.name)
      throw new TypeError(mustBe('each subtree', 'a node with a name', subtree))
  const slots = new Set<string>()
  function offer(node: Node<W>): Node<W> {
    const children = node.children.map(offer)
    const slot = node.kind === subtreeSlotKind ? nameOf((node.settings as SlotSettings).key) : undefined
    if (slot !== undefined) slots.add(slot)
    if (slot === undefined || slot !== nameOf(key)) return { ...node, children }
    const byName = new Map([...children, ...subtrees].map((child) => [child.name, child]))
    return { ...node, children: [...byName.values()] }
  }
  const root = offer(tree.root)
  if (!slots.has(nameOf(key))) throw new TreeError(tree.name, unknownName('slot', nameOf(key), slots))
  return compile(root, { name: tree.name, blackboard: tree.blackboard })
}
