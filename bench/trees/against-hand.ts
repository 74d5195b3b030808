import { type Runner, sideBySide } from '../harness/isolate.ts'
import { atMost } from '../harness/table.ts'
import type { Job, Result } from './contestant.ts'

export const CONTESTANT = new URL('./contestant.ts', import.meta.url)
export const SOLDIERS = ['guard', 'soldier', 'veteran', 'commander']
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
  const [tree, hand] = await sideBySide<Result>(where, jobs, quick ? 1 : 3)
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
    ...atMost(ratio, limit),
    'same work': tree.checksum,

    'bytes/step': tree.allocation,
  }
  return { tree, row }
}
