import { inTurns, middleOf, type Runner } from '../harness/isolate.ts'
import { atMost, rangeOf } from '../harness/table.ts'
import type { Job, Result } from './contestant.ts'
import { UNTUNED } from './untuned.ts'

export const CONTESTANT = new URL('./contestant.ts', import.meta.url)
export const WHOLE_TREES = ['guard', 'soldier', 'veteran', 'commander', ...Object.keys(UNTUNED)]
const AGENTS = 10_000
export const nanosEach = (milliseconds: number, agents = AGENTS) => (milliseconds * 1e6) / agents

/** Times a workload as a tree and by hand. It throws unless both did exactly the same. */
export async function againstHand(
  workload: string,
  limit: number,
  quick: boolean,
  where: URL | Runner = CONTESTANT,
) {
  const jobs = (['bt-ecs', 'hand'] as const).map((by): Job => ({ workload, by, steps: quick ? 100 : 400 }))
  const [trees, hands] = await inTurns<Result>(where, jobs, quick ? 1 : 3)
  const [tree, hand] = [trees, hands].map(middleOf)
  if (tree.checksum !== hand.checksum)
    throw new Error(`${workload}: the tree and the hand-written code did different work`)
  const ratio = tree.median / hand.median
  const row = {
    work: workload,
    nodes: tree.nodes,
    'tree, ns': nanosEach(tree.median),
    p99: nanosEach(tree.p99),
    worst: nanosEach(tree.worst),
    'by hand, ns': nanosEach(hand.median),
    ratio,
    'by round': rangeOf(trees.map(({ median }, round) => median / hands[round].median)),
    ...atMost(ratio, limit),
    'same work': tree.checksum,
    'bytes/step': tree.allocation,
  }
  return { tree, row }
}
