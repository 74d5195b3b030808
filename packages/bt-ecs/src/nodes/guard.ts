import { checkFields, mustBe } from '../definition/errors.ts'
import { descend, type NodeCode, type NodeKind, type NodeView } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { type Test, toCondition } from './leaves.ts'
import { always, firstChild, likeFirstChild } from './traits.ts'

/** What a guard may interrupt when its test changes: nothing, its own child, later branches, or both. */
export type Abort = 'none' | 'self' | 'lowerPriority' | 'both'
const ABORTS: readonly Abort[] = ['none', 'self', 'lowerPriority', 'both']

/** What an observer's test last gave, in the current pass of its selector. */
const UNTESTED = 0
const REFUSED = 1
const PASSED = 2
/** It passed in this very step and took over, so it is not to be asked a second time. */
const TOOK_OVER = '-now'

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

/** The nodes in a branch that watch for a chance to take over from later branches. */
export const observersIn = <T extends NodeView & { readonly children: readonly T[] }>(branch: T): T[] =>
  descend<T>(branch).filter((node) => node.kind.observes?.(node) !== undefined)

/**
 * Code for a memory selector's `branch`: `tick` unless it `isPassed`, or if one of its observers has changed
 * its mind. Only a change counts, or a branch that passes its guard and then fails would interrupt for ever.
 */
export function observe(selector: NodeCode, branch: NodeCode, isPassed: string, tick: string): string {
  const observers = observersIn(branch).map((node) => ({
    test: node.children[0],
    last: node.slot(node.kind.observes?.(node) as number),
  }))
  if (!observers.length) return `if (!(${isPassed})) ${tick}`
  const [pass, enter, resumed] = ['pass', 'enter', 'wasActive'].map((name) => branch.local(name))
  const tests = observers.map(
    ({ test, last }) =>
      `if (${last} !== ${UNTESTED}) ${test.call({
        success: `if (${last} === ${REFUSED}) { ${last} = ${TOOK_OVER}; ${selector.haltBelow()} break ${enter}; }`,
        failure: `${last} = ${REFUSED};`,
        running: '',
      })}`,
  )
  const forget = observers.map(({ last }) => `if (${last} !== ${TOOK_OVER}) ${last} = ${UNTESTED};`)
  // While the branch ran, its tests may have changed their minds unasked. The next tick notes that.
  return `${pass}: { ${enter}: if (${isPassed}) { ${tests.join('\n')} break ${pass}; }
const ${resumed} = ${branch.active};
if (!${resumed}) { ${forget.join(' ')} }
${tick} if (${resumed}) { ${selector.stayAwake} } }`
}
