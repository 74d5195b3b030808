import { inChromium } from '../harness/in-chromium.ts'
import type { Suite } from '../harness/table.ts'
import { againstHand, CONTESTANT, WHOLE_TREES } from './against-hand.ts'
import { FAMILIES } from './family-workloads.ts'

const TABLES = [
  { what: 'Trees', workloads: WHOLE_TREES, limit: 1.5 },
  { what: 'Node families', workloads: Object.keys(FAMILIES), limit: 3 },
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
    return tables
  })

export default suite
