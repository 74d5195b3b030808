import type { Exits, NodeCode, NodeKind } from '../definition/kind.ts'
import { type GoesOn, opposite } from '../nodes/composites.ts'
import { observe } from '../nodes/guard.ts'

interface SeriesSettings {
  /** Every child can be skipped, so the node has to note whether any was not. */
  readonly canSkip: boolean
}

/** Where a series begins: at its first child, at the running one, or at a place that outlives the run. */
type Memory = 'none' | 'running' | 'lasting'

/** The code that tracks whether any child really ran. A slot, because long series are cut into functions. */
function tracking(node: NodeCode, exits: Exits, goesOn: GoesOn) {
  if (node.params[0] < 0) return { reset: () => '', note: '', end: exits[goesOn] }
  const ran = node.slot(node.params[0])
  return {
    reset: (value = '0') => `${ran} = ${value};`,
    note: `${ran} = 1;`,
    end: `if (${ran} === 0) ${exits.skipped} ${exits[goesOn]}`,
  }
}

/** One of our four sequences and selectors, with the rule that a skipped child is passed over. */
export const skippingKind = (name: string, goesOn: GoesOn, memory: Memory): NodeKind<SeriesSettings> => ({
  name,
  arity: [1, Infinity],
  exclusive: memory !== 'none',
  plan: ({ canSkip }, plan) => [canSkip ? plan.slot('counters', { lasting: true }) : -1],
  emit(node, exits) {
    const stops = opposite(goesOn)
    const { reset, note, end } = tracking(node, exits, goesOn)
    const children = node.series(
      { ...exits, [stops]: `${node.haltBelow()} ${exits[stops]}` },
      (child, jumps) => {
        const tick = child.tick({ ...jumps, [goesOn]: note, skipped: '' })
        if (memory === 'none') return tick
        const isPassed = node.runningIn(child.end, node.end)
        return goesOn === 'failure' ? observe(node, child, isPassed, tick) : `if (!(${isPassed})) ${tick}`
      },
    )
    return `${memory === 'none' ? reset() : `if (!${node.active}) { ${reset()} }`}\n${children}\n${end}`
  },
})

/** A series that gives Running after each child that finished in the tick in which it began. */
export const yieldingKind = (name: string, goesOn: GoesOn, memory: Memory): NodeKind<SeriesSettings> => ({
  name,
  arity: [1, Infinity],
  holds: true,
  resumes: true,
  exclusive: true,
  plan: ({ canSkip }, plan) => [
    canSkip ? plan.slot('counters', { lasting: true }) : -1,
    plan.slot('places', { lasting: true }),
  ],
  emit(node, exits) {
    const stops = opposite(goesOn)
    const { reset, note, end } = tracking(node, exits, goesOn)
    const place = node.slot(node.params[1])
    const children = node.series(
      { ...exits, [stops]: `${node.release()} ${exits[stops]}` },
      (child, jumps) => {
        const fresh = child.local('fresh')
        const yields =
          child.end < node.end
            ? `if (${fresh}) { ${place} = ${child.end}; ${node.hold()} ${jumps.running} }`
            : ''
        return `if (${place} <= ${child.index}) { ${place} = ${child.index}; const ${fresh} = !${child.active};
${child.tick({ ...jumps, [goesOn]: `${note} ${yields}`, skipped: '' })} }`
      },
    )
    const begin = `${memory === 'lasting' ? '' : `${place} = 0;`} ${reset(`+(${place} > ${node.index + 1})`)}`
    return `if (!${node.active}) { ${begin} }\n${children}\n${place} = 0; ${node.release()} ${end}`
  },
})
