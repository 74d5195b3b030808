import { createCrowdSystem, createRandom, Ground, Move, type Point } from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'
import { type Case, seeds, sum } from '../case.ts'
import { connectedPoints, pick, randomLevel } from '../random-level.ts'

const LIMIT_SECONDS = 900

/** Bodies of several sizes and speeds cross a random level, whose doors open and shut. Each has a way. */
export function crossRandomLevel(seed: number) {
  const random = createRandom(seed)
  const map = randomLevel(random)
  const world = createWorld()
  const position = { x: new Float32Array(256), y: new Float32Array(256) }
  const crowd = createCrowdSystem(world, {
    map,
    position,
    tiers: [{ within: 8, every: 1 }, { within: 16, every: 4 }, { every: 16 }],
  })
  crowd.setFocus(
    pick(random, [[], [{ x: -100, y: 0 }], [{ x: random.between(0, 30), y: random.between(0, 30) }]]),
  )

  const goals = new Map<number, Point>()
  const groups: [radius: number, count: number][] = [
    [0.2, pick(random, [10, 40, 100])],
    [random.between(0.1, 0.3), pick(random, [0, 10])],
    [random.between(0.3, 1), pick(random, [0, 0, 4])],
    [random.between(1, 2), pick(random, [0, 0, 1])],
  ]
  for (const [radius, count] of groups) {
    const points = connectedPoints(map, radius, random)
    const shared = Array.from({ length: pick(random, [1, 2, 100]) }, () => pick(random, points))
    const room = (points.length * map.cellSize * map.cellSize) / 2
    for (let n = 0; n < Math.min(count, Math.floor(room)); n++) {
      const eid = addEntity(world)
      crowd.add(eid, { radius, speed: pick(random, [0.8, 1.34, 1.34, 4]), position: pick(random, points) })
      goals.set(eid, pick(random, shared))
    }
  }

  const periods = map.features.doors.map(() => pick(random, [30, 80, 200, Infinity]))
  let inWalls = 0
  while (goals.size > 0 && crowd.ai.time < LIMIT_SECONDS) {
    for (const [door, period] of periods.entries()) {
      // For the first minute only, since doors that are never all open at once may leave no way.
      map.setDoorOpen(door, crowd.ai.time > 60 || Math.floor(crowd.steps / period) % 2 === 0)
    }
    for (const [eid, goal] of goals) {
      const move = crowd.moveOf(eid)
      if (map.groundAt(position.x[eid], position.y[eid]) === Ground.Wall) inWalls++
      if (move === Move.Arrived) {
        goals.delete(eid)
        crowd.remove(eid)
      } else if (move !== Move.Going) crowd.moveTo(eid, goal)
    }
    crowd.step()
  }
  return { crowd, goals, inWalls }
}

export const arrival: Case = {
  name: 'Random levels, in which everyone has a way',
  run(quick) {
    const runs = seeds(quick ? 25 : 300).map((seed) => {
      const { goals, inWalls } = crossRandomLevel(seed)
      return { left: goals.size, inWalls }
    })
    return [
      {
        label: `bodies left after ${LIMIT_SECONDS} s, ${runs.length} seeds`,
        value: sum(runs.map(({ left }) => left)),
        atMost: 0,
      },
      {
        label: 'steps that someone spent in a wall',
        value: sum(runs.map(({ inWalls }) => inWalls)),
        atMost: 0,
      },
    ]
  },
}
