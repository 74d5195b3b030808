import type { NodeKind } from '../definition/kind.ts'
import { Status } from '../definition/status.ts'
import { passive } from '../nodes/traits.ts'

export const keepRunningKind: NodeKind = {
  ...passive,
  name: 'KeepRunningUntilFailure',
  holds: true,
  resumes: true,
  emit(node, exits) {
    const again = `${node.hold()} ${exits.running}`
    const failure = `${node.release()} ${exits.failure}`
    return node.children[0].tick({ success: again, skipped: again, failure, running: exits.running })
  },
}

export const runOnceKind: NodeKind<{ thenSkip: boolean }, { thenSkip: boolean; result: number }> = {
  ...passive,
  name: 'RunOnce',
  plan: ({ thenSkip }, plan) => ({ thenSkip, result: plan.slot('counters', { lasting: true }) }),
  emit(node, exits) {
    const result = node.slot(node.params.result)
    const replay = node.params.thenSkip
      ? exits.skipped
      : `if (${result} === ${Status.Success}) ${exits.success} ${exits.failure}`
    const success = `${result} = ${Status.Success}; ${exits.success}`
    const failure = `${result} = ${Status.Failure}; ${exits.failure}`
    return `if (${result} !== 0) { ${replay} }\n${node.children[0].tick({ ...exits, success, failure })}`
  },
}

/** Stands above the test of an IfThenElse or WhileDoElse, which has no branch for a skipped one. */
export const unskippableKind: NodeKind = {
  ...passive,
  name: 'test',
  emit: (node, exits) =>
    node.children[0].tick({
      ...exits,
      skipped: `${node.blame} throw new Error('the test of a branch was skipped');`,
    }),
}
