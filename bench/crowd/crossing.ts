import { createCellMap, createCrowd } from '@bt-ecs/sim'
import { crossStreams, type SquareCrowd } from '../../scripts/validate/crossing-streams.ts'
import { createRecastCrowd } from '../peers/recast.ts'

/** Stock civilians, each with a goal and a route of their own at the far edge of the square. */
function createWholeCrowd(side: number): SquareCrowd {
  const crowd = createCrowd({ map: createCellMap({ width: side, height: side }) })
  const waiting = new Map<number, { x: number; y: number; speed: number }>()
  const edge = (from: number, direction: number) =>
    direction === 0 ? from : direction > 0 ? side - 0.3 : 0.3
  return {
    add: (x, y, speed) => waiting.set(crowd.size, { x, y, speed }),
    head(id, directionX, directionY) {
      const person = waiting.get(id)
      if (!person) return
      const { x, y, speed } = person
      const goal = { x: edge(x, directionX), y: edge(y, directionY) }
      crowd.spawn({ position: { x, y }, speed, goal, goalRadius: 0.1 })
      waiting.delete(id)
    },
    place: (id, x, y) => crowd.apply({ type: 'set', id: id + 1, position: { x, y } }),
    step: () => crowd.step(),
    positions: () => ({ x: crowd.people.x.subarray(1), y: crowd.people.y.subarray(1) }),
    dispose() {
      if (crowd.tally.arrived > 0) throw new Error('People left the square, so the density did not hold')
    },
  }
}

export interface CrossingJob {
  readonly isPeer: boolean
  readonly people: number
  readonly density: number
  readonly seconds: number
}

export default async function cross({ isPeer, ...trial }: CrossingJob) {
  const { medianMilliseconds, ...rest } = await crossStreams(
    isPeer ? createRecastCrowd : createWholeCrowd,
    trial,
  )
  return { median: medianMilliseconds, ...rest }
}
