import { isNode } from '../../definition/node.ts'
import type { HookSettings } from '../../nodes/leaves.ts'
import { ANYTHING, CERTAIN, TEST, type Traits } from '../built-ins/traits.ts'
import { type TraitsOf, traitsIn } from '../built-ins/tree-traits.ts'
import type { Instance } from '../document/instance.ts'
import type { Subject } from './subject.ts'

/** Whether a node is an action of the game's that, for all that is known, can take several ticks. */
export function isLastingAction({ node }: Instance, subject: Subject): boolean {
  if (node.type !== 'action') return false
  const leaf = subject.leaves?.get(node.id as string)
  if (!isNode(leaf)) return (subject.modelFor(node)?.type ?? 'action') === 'action'
  // One with a check knows when it has nothing to do.
  return leaf.kind.holds === true && !(leaf.settings as Partial<HookSettings>).hooks?.check
}

function ofLeaf(instance: Instance, subject: Subject): Traits {
  const { node } = instance
  const isModelled = node.type === 'action' || isNode(subject.leaves?.get(node.id as string))
  const type = (isModelled && subject.modelFor(node)?.type) || node.type
  if (type === 'effect') return CERTAIN
  if (type === 'condition') return TEST
  // BehaviorTree.CPP's actions often finish at once.
  return { ...ANYTHING, long: !subject.document.dialect && isLastingAction(instance, subject) }
}

/** The traits of every node of a tree. */
export const traitsOf = (subject: Subject): TraitsOf =>
  traitsIn(subject.instances, (leaf) => ofLeaf(leaf, subject))
