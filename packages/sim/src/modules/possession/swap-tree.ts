import type { BehaviorSystem, KeySpec, Tree } from 'bt-ecs'

const isAlike = (a: KeySpec, b: KeySpec | undefined) =>
  a.scope === 'agent' && b?.scope === 'agent' && a.type === b.type && `${a.values}` === `${b.values}`

/** Starts an agent on another tree. It keeps its squad, and the keys that both trees have. */
export function swapTree(ai: BehaviorSystem, eid: number, tree: Tree, pinned: boolean): void {
  const former = ai.treeOf(eid)?.blackboard ?? {}
  const kept = Object.entries(tree.blackboard)
    .filter(([name, spec]) => isAlike(spec, former[name]))
    .map(([name]) => [name, ai.get(eid, name)] as const)
  ai.attach(eid, tree, { squad: ai.squadOf(eid), pinned })
  // A stop hook may have removed the entity, or given it another tree.
  if (ai.treeOf(eid) === tree) for (const [name, value] of kept) ai.set(eid, name, value)
}
