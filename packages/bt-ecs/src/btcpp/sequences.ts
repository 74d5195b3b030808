import type { Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { type GoesOn, opposite } from '../nodes/composites.ts'
import { observe } from '../nodes/guard.ts'

interface SeriesSettings {
  /** Every child can be skipped, so the node has to note whether any was not. */
  readonly canSkip: boolean
}

/** Where a series begins: at its first child, at the running one, or at a place that outlives the run. */
type Memory = 'none' | 'running' | 'lasting'

const planTracking = ({ canSkip }: SeriesSettings, plan: Planner) =>
  canSkip ? plan.slot('counters', { lasting: true }) : undefined

/** The code that tracks whether any child really ran. A slot, because long series are cut into functions. */
function tracking(node: NodeCode<{ ran?: number }>, exits: Jumps, goesOn: GoesOn) {
  if (node.params.ran === undefined) return { reset: () => '', note: '', end: exits[goesOn] }
  const ran = node.slot(node.params.ran)
  return {
    reset: (value = '0') => `${ran} = ${value};`,
    note: `${ran} = 1;`,
    end: `if (${ran} === 0) ${exits.skipped} ${exits[goesOn]}`,
  }
}

/** One of our four sequences and selectors, with the rule that a skipped child is passed over. */
export const skippingKind = (
  name: string,
  goesOn: GoesOn,
  memory: Memory,
): NodeKind<SeriesSettings, { ran?: number; skips: true }> => ({
  name,
  arity: [1, Infinity],
  exclusive: memory !== 'none',
  // Our own kind may have the same name, so the parameters tell the two apart.
  plan: (settings, plan) => ({ ran: planTracking(settings, plan), skips: true }),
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
export const yieldingKind = (
  name: string,
  goesOn: GoesOn,
  memory: Memory,
): NodeKind<SeriesSettings, { ran?: number; place: number }> => ({
  name,
  arity: [1, Infinity],
  holds: true,
  resumes: true,
  exclusive: true,
  plan: (settings, plan) => ({
    ran: planTracking(settings, plan),
    place: plan.slot('places', { lasting: true }),
  }),
  emit(node, exits) {
    const stops = opposite(goesOn)
    const { reset, note, end } = tracking(node, exits, goesOn)
    const place = node.slot(node.params.place)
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
