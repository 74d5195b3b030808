import { checkFields, mustBe } from '../definition/errors.ts'
import type { NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { type Test, toCondition } from './leaves.ts'
import { PASSED, REFUSED, TOOK_OVER } from './observers.ts'
import { always, firstChild, likeFirstChild } from './traits.ts'

/** What a guard may interrupt when its test changes: nothing, its own child, later branches, or both. */
export type Abort = 'none' | 'self' | 'lowerPriority' | 'both'
const ABORTS: readonly Abort[] = ['none', 'self', 'lowerPriority', 'both']

export const guardKind: NodeKind<{ abort?: Abort }, { watchesSelf: boolean; lastResult?: number }> = {
  name: 'guard',
  arity: [2, 2],
  quiet: always,
  retests: (node) => (node.params.watchesSelf ? firstChild(node) : []),
  settles: likeFirstChild,
  observes: ({ params }) => params.lastResult,
  plan(settings, plan) {
    checkFields(settings, ['abort'], 'option', plan.fail)
    const { abort = 'self' } = settings
    if (!ABORTS.includes(abort)) plan.fail(mustBe('abort', 'none, self, lowerPriority or both', abort))
    plan.instant(plan.node.children[0], "a guard's test")
    const watchesLater = abort === 'lowerPriority' || abort === 'both'
    return {
      watchesSelf: abort === 'self' || abort === 'both',
      lastResult: watchesLater ? plan.slot('counters', { lasting: true }) : undefined,
    }
  },
  emit(node, exits) {
    const { watchesSelf, lastResult } = node.params
    const note = (result: number) => (lastResult === undefined ? '' : `${node.slot(lastResult)} = ${result};`)
    const [test, child] = node.children
    const failure = `${note(REFUSED)} ${node.haltBelow()} ${exits.failure}`
    const unlessTested =
      lastResult === undefined ? '' : `if (${node.slot(lastResult)} === ${TOOK_OVER}) ${note(PASSED)} else `
    const tested = `{ ${unlessTested}${test.tick({ success: note(PASSED), failure, running: '' })} }`
    return `${watchesSelf ? tested : `if (!${node.active}) ${tested}`}\n${child.tick(exits)}`
  },
}

/**
 * Runs its child if the test passes, and otherwise fails. `abort` says what happens when the test changes,
 * as in Unreal: `'self'` (the default) stops the child, and `'lowerPriority'` takes over from a later
 * branch of a `memorySelector`.
 */
export function guard<W = object>(test: Test<W>, child: Node<W>): Node<W>
export function guard<W = object>(test: Test<W>, options: { abort?: Abort }, child: Node<W>): Node<W>
export function guard<W>(test: Test<W>, ...rest: [Node<W>] | [object, Node<W>]): Node<W> {
  return createNode(guardKind, rest.length > 1 ? rest[0] : {}, [toCondition(test), rest.at(-1) as Node<W>])
}
