import { descend, type NodeCode, type NodeView } from '../definition/kind.ts'

/** What an observer's test last gave, in the current pass of its selector. */
const UNTESTED = 0
export const REFUSED = 1
export const PASSED = 2
/** It passed in this very step and took over, so it is not to be asked a second time. */
export const TOOK_OVER = '-now'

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
