import { createCellMap, createCrowd } from '@bt-ecs/sim'
import type { Case } from '../case.ts'

const SIDE = 100
/** Metres beyond the goal's rim within which the density is measured. */
const AROUND = 6

/** People from all over a square make for its middle, and leave when they are within some metres of it. */
function gather(count: number, goalRadius: number, every: number) {
  const goal = { x: SIDE / 2, y: SIDE / 2 }
  const map = createCellMap({ width: SIDE, height: SIDE })
  const crowd = createCrowd({ map, tiers: [{ within: 1, every: 1 }, { every }] })
  crowd.setFocus([{ x: -1000, y: 0 }])
  crowd.spawn({ count, goal, goalRadius })
  const found = new Int32Array(count)
  let most = 0
  while (crowd.size > 0 && crowd.ai.time < 900) {
    crowd.step()
    if (crowd.steps % 10 === 0)
      most = Math.max(most, crowd.walking.near(goal.x, goal.y, goalRadius + AROUND, found))
  }
  return { seconds: crowd.size > 0 ? Infinity : crowd.ai.time, most }
}

export const gatheringWithLod: Case = {
  name: 'Gathering at a point with LOD, over that at full detail',
  run: (quick) =>
    [
      [2000, 0.5],
      [2000, 2],
      [4000, 4],
    ]
      .slice(0, quick ? 1 : undefined)
      .flatMap(([count, radius]) => {
        const full = gather(count, radius, 1)
        return (quick ? [16] : [4, 16, 32]).flatMap((period) => {
          const { seconds, most } = gather(count, radius, period)
          const band = { atLeast: 0.85, atMost: 1.15 }
          return [
            {
              label: `time for ${count} to come within ${radius} m, period ${period}`,
              value: seconds / full.seconds,
              ...band,
            },
            {
              label: `peak density within ${AROUND} m of that`,
              value: most / full.most,
              ...band,
            },
          ]
        })
      }),
}
