import { isNode } from '../../definition/node.ts'
import type { HookSettings } from '../../nodes/leaves.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import { ANYTHING, anything, CERTAIN, TEST, type Traits } from '../built-ins/traits.ts'
import type { Instance } from '../document/instance.ts'
import type { Subject } from './subject.ts'

export type TraitsOf = (instance: Instance) => Traits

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

function ofType(instance: Instance, children: readonly Traits[], subject: Subject): Traits {
  const { type, args } = instance.node
  const builtIn = BUILT_INS.get(type)
  if (builtIn) return builtIn.traits(children, args)
  if (!children.length) return ofLeaf(instance, subject)
  return type === 'subtree' ? children[0] : anything(children)
}

/** The traits of every node of a tree. */
export function traitsOf(subject: Subject): TraitsOf {
  const known = new Map<Instance, Traits>()
  const get = (instance: Instance) => known.get(instance) as Traits
  for (const instance of subject.instances.toReversed()) {
    const children = instance.children.map(get)
    const traits = ofType(instance, children, subject)
    const { _successIf, _failureIf, _skipIf, _while } = instance.node.args
    known.set(instance, {
      succeeds: traits.succeeds || Boolean(_successIf),
      fails: traits.fails || Boolean(_failureIf),
      skips: traits.skips || Boolean(_skipIf || _while),
      long: traits.long && !(_successIf || _skipIf || _while),
      isTest: traits.isTest,
      watches: traits.watches || children.some(({ watches }) => watches),
    })
  }
  return get
}

/** The nodes that something above can stop while they run. */
export function stoppableIn({ instances }: Subject, traits: TraitsOf): Set<Instance> {
  const stoppable = new Set<Instance>()
  for (const instance of instances) {
    const { node, children } = instance
    if (node.args._while) stoppable.add(instance)
    const from =
      stoppable.has(instance) || node.type === 'control'
        ? 0
        : (BUILT_INS.get(node.type)?.stopsFrom?.(instance, children.map(traits)) ?? Infinity)
    for (let i = from; i < children.length; i++) stoppable.add(children[i])
  }
  return stoppable
}
