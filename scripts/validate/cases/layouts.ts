import { createCrowd } from '@bt-ecs/sim'
import { type Case, mean, seeds } from '../case.ts'
import { LAYOUTS, type Layout } from '../layouts.ts'
import { floorPlan } from '../scene.ts'

const LIMIT_SECONDS = 1200

function secondsToCross({ floors, groups }: Layout, cellSize: number, seed: number): number {
  const crowd = createCrowd({ map: floorPlan(floors, cellSize), seed })
  for (const { count, from, to } of groups) {
    const [x, y, right, bottom] = from
    crowd.spawn({ count, area: { x, y, width: right - x, height: bottom - y }, goal: to, goalRadius: 1 })
  }
  while (crowd.size > 0 && crowd.ai.time < LIMIT_SECONDS) crowd.step()
  return crowd.size > 0 ? Infinity : crowd.ai.time
}

export const cellSizes: Case = {
  name: 'One layout in cells of 0.25, 0.5 and 1 m',
  run: (quick) =>
    Object.entries(LAYOUTS).flatMap(([name, layout]) => {
      const seconds = (quick ? [0.5, 1] : [0.25, 0.5, 1]).map((cellSize) =>
        mean(seeds(quick ? 2 : 16).map((seed) => secondsToCross(layout, cellSize, seed))),
      )
      return [
        { label: `seconds for ${name}, at most`, value: Math.max(...seconds), atMost: LIMIT_SECONDS },
        { label: 'that over the least', value: Math.max(...seconds) / Math.min(...seconds), atMost: 1.25 },
      ]
    }),
}
