import { createRecastCrowd } from '../../../bench/peers/recast-square.ts'
import type { Case } from '../case.ts'
import { createOwnCrowd, crossStreams } from '../crossing-streams.ts'

export const crossingStreams: Case = {
  name: 'Four crossing streams at 2 /m²',
  async run(quick) {
    const trial = { people: quick ? 400 : 2000, density: 2, seconds: quick ? 60 : 120 }
    const peer = await crossStreams(createRecastCrowd, trial)
    const own = await crossStreams(createOwnCrowd, trial)
    return [
      { label: "progress in m/s, against recast-navigation's", value: own.progress, atLeast: peer.progress },
      { label: '% in deep overlap', value: own.overlapPercent, atMost: 0.1 },
      { label: "% in deep overlap, recast-navigation's", value: peer.overlapPercent },
    ]
  },
}
