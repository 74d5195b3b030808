import { readFileSync } from 'node:fs'
import { type Crowd, Move } from '@bt-ecs/sim'
import { readMovingAiMap } from '@bt-ecs/sim/formats'
import { scenes } from '@bt-ecs/sim/scenes'
import { allocationOf, memoryInUse, time, timed, timingOf } from '../harness/timing.ts'
import { meanPhases } from './phases.ts'

export interface GreatSceneJob {
  readonly scene: 'city' | 'evacuation'
  readonly people: number
  readonly lod: keyof typeof TIERS | 'none'
  readonly threads?: number
  /** The path of a Moving AI map, to use in place of the generated town. */
  readonly mapFile?: string
  /** Steps before the timed ones. */
  readonly opening: number
  readonly steps: number
}

export type GreatScene = ReturnType<typeof measure>

const TIERS = {
  default: undefined,
  deep: [{ within: 40, every: 1 }, { within: 120, every: 4 }, { within: 400, every: 16 }, { every: 32 }],
}

/** Percentages of everyone: who walks at over 0.2 m/s, and who wants to go somewhere but has no way yet. */
function census({ people, walking, idLimit, size }: Crowd) {
  const { vx, vy, move, entity } = people
  let moving = 0
  let unrouted = 0
  for (let id = 1; id < idLimit; id++) {
    if (entity[id] === 0) continue
    if (vx[id] * vx[id] + vy[id] * vy[id] > 0.04) moving++
    if (move[id] === Move.Going && walking.walkers.remaining[id] === 0) unrouted++
  }
  return { moving: (100 * moving) / size, unrouted: (100 * unrouted) / size }
}

export default function measure({ scene, people, lod, threads, mapFile, opening, steps }: GreatSceneJob) {
  const map = mapFile ? readMovingAiMap(readFileSync(mapFile, 'utf8'), { cellSize: 1 }) : undefined
  const { crowd } = scenes[scene].create({
    people,
    map,
    threads,
    tiers: lod === 'none' ? undefined : TIERS[lod],
  })
  if (lod === 'none') crowd.setFocus([])
  const work = { step: () => crowd.step() }
  const start = time(work, opening, 0)
  const milliseconds: number[] = []
  /** The percentage who are moving after each timed second. */
  const moving: number[] = []
  const phases = meanPhases(crowd, steps, (step) => {
    milliseconds.push(timed(work.step)[1])
    if (step % 10 === 0) moving.push(census(crowd).moving)
  })
  return {
    ...timingOf(milliseconds),
    worstAtStart: start.worst,
    phases,
    moving,
    unrouted: census(crowd).unrouted,
    hash: crowd.hash(),
    allocation: allocationOf(work, 9),
    bytes: memoryInUse(),
    resident: process.memoryUsage().rss,
    peak: process.resourceUsage().maxRSS * 1024,
  }
}
