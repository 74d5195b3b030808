import type { Instance } from '../document/instance.ts'
import { BUILT_INS } from './catalog.ts'
import { anything, type Traits } from './traits.ts'

export type TraitsOf = (instance: Instance) => Traits

function ofType(instance: Instance, children: readonly Traits[], ofLeaf: TraitsOf): Traits {
  const { type, args } = instance.node
  const builtIn = BUILT_INS.get(type)
  if (builtIn) return builtIn.traits(children, args)
  if (!children.length) return ofLeaf(instance)
  return type === 'subtree' ? children[0] : anything(children)
}

/** The traits of every node of a tree, which are in pre-order, given those of the game's leaves. */
export function traitsIn(instances: readonly Instance[], ofLeaf: TraitsOf): TraitsOf {
  const known = new Map<Instance, Traits>()
  const get = (instance: Instance) => known.get(instance) as Traits
  for (const instance of instances.toReversed()) {
    const children = instance.children.map(get)
    const traits = ofType(instance, children, ofLeaf)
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
export function stoppableIn(instances: readonly Instance[], traits: TraitsOf): Set<Instance> {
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
