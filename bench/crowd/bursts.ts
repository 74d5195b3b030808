import type { Crowd } from '@bt-ecs/sim'
import { type Stage, scenes } from '@bt-ecs/sim/scenes'
import { median, timed } from '../harness/timing.ts'

export interface BurstJob {
  readonly burst: keyof typeof BURSTS
  readonly people: number
  /** Whether another crowd goes through it all first, so that the engine has compiled the library. */
  readonly isRehearsed?: boolean
}

export interface Burst {
  readonly opening: number
  readonly steady: number
  readonly worst: readonly number[]
}

const OPENING = 300
/** Steps after an event among which the worst is sought. */
const AFTERMATH = 40
const REPEATS = 5

/** Each is given the count of its earlier turns. */
const BURSTS = {
  door: ({ crowd }: Stage, turn: number) =>
    crowd.apply({ type: 'door', door: turn >> 1, open: turn % 2 === 1 }),
  wall: ({ crowd, centre }: Stage, turn: number) =>
    crowd.apply({
      type: 'wall',
      area: { x: centre.x - 30 + 12 * turn, y: centre.y + 10, width: 8, height: 1 },
    }),
  spawns: ({ crowd }: Stage) => crowd.spawn({ count: 200 }),
  snapshot: ({ crowd }: Stage) => crowd.snapshot(),
  alarm: ({ crowd, centre }: Stage) =>
    crowd.pulse({ kind: 'scare', position: centre, radius: Infinity, seconds: 600 }),
}

const timeSteps = (crowd: Crowd, count: number) =>
  Array.from({ length: count }, () => timed(() => crowd.step())[1])

/** Milliseconds in a new process: the opening steps, the steady ones, and the worst step after each event. */
export default function measure({ burst, people, isRehearsed }: BurstJob): Burst {
  if (isRehearsed) measure({ burst, people })
  const stage = scenes.festival.create({ people })
  const { crowd } = stage
  const opening = Math.max(...timeSteps(crowd, OPENING))
  const steady = median(timeSteps(crowd, 100))
  const worst = Array.from({ length: burst === 'alarm' ? 1 : REPEATS }, (_, turn) => {
    const [, call] = timed(() => BURSTS[burst](stage, turn))
    const [first, ...later] = timeSteps(crowd, AFTERMATH)
    return Math.max(call + first, ...later)
  })
  return { opening, steady, worst }
}
