import { inTurns } from './harness/isolate.ts'
import { atLeast, atMost, rangeOf, type Suite, type SuiteOptions, type Table } from './harness/table.ts'
import { median } from './harness/timing.ts'
import type contestant from './minds/contestant.ts'
import type run from './minds/crowds.ts'
import { LOADS } from './minds/crowds.ts'

type Result = ReturnType<typeof contestant>

/** Ours, what it is compared with, and the target: how many times as fast, or at most how many times as slow. */
const WORK: Record<string, { ours: string; other: string; faster?: number; slower?: number }> = {
  "A GOAP plan with sharing off, beside htn-ai's": { ours: 'goap', other: 'theirGoap', faster: 100 },
  "An HTN plan, beside htn-ai's": { ours: 'htn', other: 'theirHtn', faster: 2 },
  'An agent of 10,000, 5% of whom plan again, beside a 40-node tree': {
    ours: 'crowd',
    other: 'tree',
    slower: 3,
  },
  'The same with sharing off': { ours: 'crowdApart', other: 'tree', slower: 3 },
  'A query over 50 candidates, beside a hand-written loop': {
    ours: 'query',
    other: 'queryByHand',
    slower: 1.5,
  },
}

async function contests({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  for (const [work, { ours, other, faster, slower = 1 }] of Object.entries(WORK).filter(([work]) =>
    wants(work),
  )) {
    const jobs = [ours, other].map((name) => ({ name, steps: quick ? 60 : 150 }))
    const [own, others] = await inTurns<Result>(
      new URL('./minds/contestant.ts', import.meta.url),
      jobs,
      quick ? 1 : 3,
    )
    if (own[0].checksum !== others[0].checksum) throw new Error(`${work}: the two did different things`)
    const ratios = own.map(({ nanoseconds }, i) =>
      faster ? others[i].nanoseconds / nanoseconds : nanoseconds / others[i].nanoseconds,
    )
    rows.push({
      work,
      'ours, ns': rangeOf(own.map(({ nanoseconds }) => nanoseconds)),
      'the other, ns': rangeOf(others.map(({ nanoseconds }) => nanoseconds)),
      'bytes a step': median(own.map(({ bytes }) => bytes)),
      ratio: `${rangeOf(ratios)} times ${faster ? 'as fast' : 'the time'}`,
      ...(faster ? atLeast(median(ratios), faster) : atMost(median(ratios), slower)),
    })
  }
  return {
    title: 'Planners and queries',
    note: 'The domain has 10 facts and 12 steps. Each plan is checked to be the cheapest, and the searches are counted.',
    rows,
  }
}

async function growth({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  for (const name of Object.keys(LOADS).filter(wants)) {
    const jobs = [1000, 10_000].map((agents) => ({ name, agents, steps: quick ? 40 : 100 }))
    const [few, many] = await inTurns<ReturnType<typeof run>>(
      new URL('./minds/crowds.ts', import.meta.url),
      jobs,
      quick ? 1 : 3,
    )
    rows.push({
      work: name,
      '1,000 agents, ns each': rangeOf(few.map(({ nanoseconds }) => nanoseconds)),
      '10,000 agents, ns each': rangeOf(many.map(({ nanoseconds }) => nanoseconds)),
      'their worst step, ms': median(many.map(({ worst }) => worst)),
      'bytes a step': median(many.map(({ bytes }) => bytes)),
    })
  }
  return { title: 'Minds by crowd size', note: 'The mean of whole steps, divided by the agents.', rows }
}

const suite: Suite = async (options) => [await contests(options), await growth(options)]

export default suite
