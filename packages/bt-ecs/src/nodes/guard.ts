import { checkFields, mustBe } from '../definition/errors.ts'
import type { NodeCode, NodeKind, NodeView } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { type Test, toCondition } from './leaves.ts'

/** What a guard may interrupt when its test changes: nothing, its own child, later branches, or both. */
export type Abort = 'none' | 'self' | 'lowerPriority' | 'both'
const ABORTS: readonly Abort[] = ['none', 'self', 'lowerPriority', 'both']

/** What an observing guard's test last gave, in the current pass of its selector. */
const UNTESTED = 0
const REFUSED = 1
const PASSED = 2
/** It passed in this very step and took over, so it is not to be asked a second time. */
const TOOK_OVER = '-now'

export const guardKind: NodeKind<{ abort?: Abort }> = {
  name: 'guard',
  arity: [2, 2],
  quiet: (child) => child.parent?.params[0] === 0,
  plan(settings, plan) {
    checkFields(settings, ['abort'], 'option', plan.fail)
    const { abort = 'self' } = settings
    if (!ABORTS.includes(abort)) plan.fail(mustBe('abort', 'none, self, lowerPriority or both', abort))
    plan.instant(plan.node.children[0], "a guard's test")
    const watchesLater = abort === 'lowerPriority' || abort === 'both'
    return [
      Number(abort === 'self' || abort === 'both'),
      watchesLater ? plan.slot('counters', { lasting: true }) : -1,
    ]
  },
  emit(node, exits) {
    const [watchesSelf, lastResult] = node.params
    const note = (result: number) => (lastResult < 0 ? '' : `${node.slot(lastResult)} = ${result};`)
    const [test, child] = node.children
    const failure = `${note(REFUSED)} ${node.haltBelow()} ${exits.failure}`
    const unlessTested =
      lastResult < 0 ? '' : `if (${node.slot(lastResult)} === ${TOOK_OVER}) ${note(PASSED)} else `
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

/** The guards in a branch that watch for a chance to take over from later branches. */
export function observersIn<T extends NodeView>(branch: T): T[] {
  const below = (branch.children as readonly T[]).flatMap(observersIn)
  return branch.kind === guardKind && branch.params[1] >= 0 ? [branch, ...below] : below
}

/**
 * Code for a memory selector's `branch`: `tick` unless it `isPassed`, or if one of its guards has changed
 * its mind. Only a change counts, or a branch that passes its guard and then fails would interrupt for ever.
 */
export function observe(selector: NodeCode, branch: NodeCode, isPassed: string, tick: string): string {
  const guards = observersIn(branch)
  if (!guards.length) return `if (!(${isPassed})) ${tick}`
  const lastResult = (guard: NodeCode) => guard.slot(guard.params[1])
  const [pass, enter] = [branch.local('pass'), branch.local('enter')]
  const tests = guards.map((guard) =>
    guard.children[0].call({
      success: `if (${lastResult(guard)} === ${REFUSED}) { ${lastResult(guard)} = ${TOOK_OVER}; ${selector.haltBelow()} break ${enter}; }`,
      failure: `${lastResult(guard)} = ${REFUSED};`,
      running: '',
    }),
  )
  const watched = tests.map((test, i) => `if (${lastResult(guards[i])} !== ${UNTESTED}) ${test}`)
  const forget = guards
    .map((guard) => `if (${lastResult(guard)} !== ${TOOK_OVER}) ${lastResult(guard)} = ${UNTESTED};`)
    .join(' ')
  return `${pass}: { ${enter}: if (${isPassed}) { ${watched.join('\n')} break ${pass}; }
if (!${branch.active}) { ${forget} }
${tick} }`
}
