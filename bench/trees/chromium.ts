import { inChromium } from '../harness/in-chromium.ts'
import type { Suite } from '../harness/table.ts'
import {
  againstHand,
  againstPolling,
  CONTESTANT,
  familyLimit,
  treeLimit,
  WHOLE_TREES,
} from './against-hand.ts'
import { FAMILIES } from './family-workloads.ts'

const TABLES = [
  { what: 'Trees', workloads: WHOLE_TREES, limit: treeLimit },
  { what: 'Node families', workloads: Object.keys(FAMILIES), limit: familyLimit },
]

const suite: Suite = ({ quick, wants }) =>
  inChromium(CONTESTANT, /peers\//, async (run, version) => {
    const tables = []
    for (const { what, workloads, limit } of TABLES) {
      const rows = []
      for (const workload of workloads.filter(wants))
        rows.push((await againstHand(workload, limit, quick, run)).row)
      const note = `Chromium ${version}, from a minified bundle.`
      tables.push({ title: `${what} against hand-written code, in Chromium`, note, rows })
    }
    const title = 'A tree that sleeps on its keys, in Chromium'
    return [...tables, { title, rows: await againstPolling({ quick, wants }, run) }]
  })

export default suite
