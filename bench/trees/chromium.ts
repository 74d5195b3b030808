import { inChromium } from '../harness/in-chromium.ts'
import type { Suite } from '../harness/table.ts'
import { againstHand, CONTESTANT, SOLDIERS } from './against-hand.ts'

const suite: Suite = ({ quick, wants }) =>
  inChromium(CONTESTANT, /peers\//, async (run, version) => {
    const rows = []
    for (const workload of SOLDIERS.filter(wants))
      rows.push((await againstHand(workload, 1.5, quick, run)).row)
    return [
      {
        title: 'Trees against hand-written code, in Chromium',
        note: `Chromium ${version}, from a minified bundle.`,
        rows,
      },
    ]
  })

export default suite
