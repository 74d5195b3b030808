import { createCellMap, createCrowd } from '@bt-ecs/sim'
import {
  type CreateSquareCrowd,
  createOwnCrowd,
  crossStreams,
  farEdge,
  type SquareCrowd,
} from '../../scripts/validate/crossing-streams.ts'
import { heapGrowth, median, timingOf } from '../harness/timing.ts'
import { createRecastCrowd } from '../peers/recast-square.ts'

/** Stock civilians, each with a goal and a route of their own at the far edge of the square. */
function createWholeCrowd(side: number, threads?: number): SquareCrowd {
  const crowd = createCrowd({ map: createCellMap({ width: side, height: side }), threads })
  const waiting = new Map<number, { x: number; y: number; speed: number }>()
  return {
    add: (x, y, speed) => waiting.set(crowd.size, { x, y, speed }),
    head(id, directionX, directionY) {
      const person = waiting.get(id)
      if (!person) return
      const { x, y, speed } = person
      const goal = { x: farEdge(side, x, directionX), y: farEdge(side, y, directionY) }
      crowd.spawn({ position: { x, y }, speed, goal, goalRadius: 0.1 })
      waiting.delete(id)
    },
    place: (id, x, y) => crowd.apply({ type: 'set', id: id + 1, position: { x, y } }),
    step: () => crowd.step(),
    positions: () => ({ x: crowd.people.x.subarray(1), y: crowd.people.y.subarray(1) }),
    dispose() {
      if (crowd.tally.arrived > 0) throw new Error('People left the square, so the density did not hold')
      crowd.walking.dispose()
    },
  }
}

export interface CrossingJob {
  readonly by: 'whole crowd' | 'walking' | 'recast' | 'recast on paths'
  readonly people: number
  readonly density: number
  readonly seconds: number
  readonly threads?: number
}

export type Crossing = Awaited<ReturnType<typeof cross>>

/** Steps in which the engine is still compiling. They count for progress, but not for time. */
const WARM_UP = 20

export default async function cross({ by, threads, ...trial }: CrossingJob) {
  const create: CreateSquareCrowd = (side, capacity) => {
    if (by === 'whole crowd') return createWholeCrowd(side, threads)
    if (by === 'walking') return createOwnCrowd(side, capacity, threads)
    return createRecastCrowd(side, capacity, by === 'recast on paths')
  }
  const growth: number[] = []
  const { milliseconds, ...quality } = await crossStreams(async (side, capacity) => {
    const crowd = await create(side, capacity)
    return { ...crowd, step: () => growth.push(heapGrowth(crowd.step)) }
  }, trial)
  const allocation = median(growth.slice(WARM_UP)) - median(growth.map(() => heapGrowth(() => {})))
  return { ...timingOf(milliseconds.slice(WARM_UP)), ...quality, allocation }
}
