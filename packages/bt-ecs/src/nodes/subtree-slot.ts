import { mustBe, Problem, show, unknownName } from '../definition/errors.ts'
import { type Key, key } from '../definition/keys.ts'
import type { NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { planExpression, typeOfSource } from '../table/sources.ts'
import { MAX_CHOICES } from './branching.ts'
import { tickChosen } from './random.ts'
import { isWatched } from './traits.ts'

export interface SlotSettings {
  readonly key: string | Key
}

/** What gives the position of the subtree with a name, or -1 for an empty slot. */
function finderOf(names: readonly string[]): (name: unknown) => number {
  const positions = new Map<unknown, number>(names.map((name, position) => [name, position]))
  for (const nothing of [undefined, null, '']) positions.set(nothing, -1)
  return (name) => {
    const position = positions.get(name)
    if (position !== undefined) return position
    if (typeof name !== 'string')
      throw new TypeError(mustBe('what is in a slot', 'the name of a subtree', name))
    throw new RangeError(`${unknownName('subtree', name, names)}`)
  }
}

export const subtreeSlotKind: NodeKind<SlotSettings, { name: number; find: number; isWatched: boolean }> = {
  name: 'subtreeSlot',
  arity: [0, MAX_CHOICES],
  exclusive: true,
  quiet: isWatched,
  settles: isWatched,
  plan(settings, plan) {
    const names = plan.childNames.map(
      (name, i) =>
        name ?? plan.fail(new Problem(`child ${i} has no name`, 'make it a subtree, or give it one')),
    )
    const repeated = names.find((name, i) => names.indexOf(name) < i)
    if (repeated) plan.fail(`two subtrees are named ${show(repeated)}`)
    typeOfSource(plan, settings.key, 'the key')
    const name = planExpression(plan, settings.key, key.opaque(), 'the key')
    return { name, find: plan.value(finderOf(names)), isWatched: plan.watch(name) }
  },
  emit(node, exits) {
    const chosen = node.local('chosen')
    const others = node.children.map((child, i) => `if (${chosen} !== ${i}) { ${child.haltSelf()} }`)
    return `${node.blame} const ${chosen} = ${node.value(node.params.find)}(${node.expression(node.params.name)});
${others.join('\n')} ${tickChosen(node, chosen, exits)} ${exits.failure}`
  },
}

/**
 * Runs the subtree whose name is in an opaque key, after stopping any other, and fails while the key is empty.
 * `withSubtrees` offers more to a tree that has been compiled.
 */
export const subtreeSlot = <W = object>(
  key: string | Key<string | undefined>,
  ...subtrees: Node<W>[]
): Node<W> => createNode(subtreeSlotKind, { key }, subtrees)
