import { type Crowd, createCellMap, createCrowd } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { type Case, mean, seeds } from '../case.ts'
import { overlapping } from '../people.ts'
import { floorPlan } from '../scene.ts'

const RATES = [10, 30]

/** Steps until everyone has left, and returns the seconds taken: Infinity if they have not within the limit. */
function secondsToEmpty(crowd: Crowd, limit: number, watch?: () => void): number {
  while (crowd.size > 0 && crowd.ai.time < limit) {
    crowd.step()
    watch?.()
  }
  return crowd.size > 0 ? Infinity : crowd.ai.time
}

export const rimea11: Case = {
  name: 'RiMEA 11, exit choice',
  run(quick) {
    const count = quick ? 400 : 1000
    const { width, height, cellSize, ground } = floorPlan([
      [0, 1, 30, 21],
      [21, 0, 22, 1],
      [27, 0, 28, 1],
    ])
    const exits = [21, 27].map((x) => ({ name: `at ${x} m`, x, y: 0, width: 1, height: 0.3 }))
    const crowd = createCrowd({
      map: createCellMap({ width, height, cellSize, ground, features: { exits } }),
    })
    const ids = crowd.spawn({ count, area: { x: 0, y: 1, width: 15, height: 20 } })
    crowd.pulse({ kind: 'scare', position: { x: -100, y: 10 }, radius: Infinity, seconds: 900 })
    const lastX = new Map<number, number>()
    const seconds = secondsToEmpty(crowd, 900, () => {
      for (const id of ids) if (crowd.people.entity[id] !== 0) lastX.set(id, crowd.people.x[id])
    })
    const byNearer = [...lastX.values()].filter((x) => x < 24.5).length
    return [
      { label: 'seconds to empty', value: seconds, atMost: 900 },
      { label: 'share who take the nearer exit', value: byNearer / count, atLeast: 0.501, atMost: 0.9 },
    ]
  },
}

export const travellersAtADoor: Case = {
  name: 'Door flow of the whole crowd, people per metre and second',
  run: (quick) =>
    RATES.flatMap((hz) => (quick ? [1.2] : [1, 1.2, 1.6, 2]).map((width) => ({ hz, width }))).map(
      ({ hz, width }) => {
        const count = 200
        const map = floorPlan([
          [0, 0, 12, 12],
          [12, 5, 12.4, 5 + width],
          [12.4, 0, 20, 12],
        ])
        const crowd = createCrowd({ map, hz })
        crowd.spawn({
          count,
          area: { x: 0, y: 0, width: 12, height: 12 },
          goal: { x: 18, y: 5.5 },
          goalRadius: 1.5,
        })
        const arrivals: number[] = []
        secondsToEmpty(crowd, 400, () => {
          while (arrivals.length < crowd.tally.arrived) arrivals.push(crowd.ai.time)
        })
        const flow = (0.8 * count) / (arrivals[0.9 * count] - arrivals[0.1 * count])
        return { label: `${width} m, at ${hz} Hz`, value: flow / width, atLeast: 1.5, atMost: 2.3 }
      },
    ),
}

export const townEvacuation: Case = {
  name: 'The whole crowd evacuates the town',
  run(quick) {
    let looked = 0
    let overlapped = 0
    const evacuate = (seed: number, focus: 'none' | 'centre' | 'far') => {
      const { crowd } = scenes.evacuation.create({ people: quick ? 1500 : 5000, seed })
      if (focus !== 'centre') crowd.setFocus(focus === 'far' ? [{ x: -1000, y: 0 }] : [])
      const { entity, x, y } = crowd.people
      const ids = [...entity.keys()]
      return secondsToEmpty(crowd, 900, () => {
        if (focus !== 'none' || crowd.steps % 20 !== 0) return
        looked += crowd.size
        overlapped += overlapping(
          ids.filter((id) => entity[id] !== 0),
          x,
          y,
        ).size
      })
    }
    const secondsWith = (focus: Parameters<typeof evacuate>[1]) =>
      mean(seeds(quick ? 1 : 3).map((seed) => evacuate(seed, focus)))
    const full = secondsWith('none')
    const band = { atLeast: 0.85, atMost: 1.15 }
    return [
      { label: 'seconds at full detail', value: full, atMost: 900 },
      { label: 'deep overlap at full detail, %', value: (100 * overlapped) / looked, atMost: 0.1 },
      {
        label: 'time with the focus on the main square, over that',
        value: secondsWith('centre') / full,
        ...band,
      },
      {
        label: 'time with everyone in the furthest tier, over that',
        value: secondsWith('far') / full,
        ...band,
      },
    ]
  },
}
