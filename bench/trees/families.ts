import type { Suite } from '../harness/table.ts'
import { againstHand, familyLimit } from './against-hand.ts'
import { FAMILIES } from './family-workloads.ts'

const suite: Suite = async ({ quick, wants }) => {
  const rows = []
  for (const family of Object.keys(FAMILIES).filter(wants))
    rows.push((await againstHand(family, familyLimit, quick)).row)
  return [
    {
      title: 'Node families against hand-written code',
      note: 'Time for each of 10,000 agents in ai.step().',
      rows,
    },
  ]
}

export default suite
