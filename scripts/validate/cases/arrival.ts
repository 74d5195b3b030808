import { createCrowdSystem, createRandom, Ground, Move, type Point, type Random } from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'
import { type Case, seeds, sum } from '../case.ts'
import { connectedPoints, pick, randomLevel } from '../random-level.ts'

const LIMIT_SECONDS = 900

/** Levels in which tight bodies circle each other at a gap, wedge in a corner, or pack two squares, if they can. */
const HARD_TIGHT_SEEDS = [83, 231, 1027, 1322]
/** With mixed bodies: a runner overshoots a tight turn, and two meet head on in a gap. */
const HARD_MIXED_SEEDS = [729, 3622]

type Bodies = (random: Random) => [radius: number, count: number][]

export const mixedBodies: Bodies = (random) => [
  [0.2, pick(random, [10, 40, 100])],
  [random.between(0.1, 0.3), pick(random, [0, 10])],
  [random.between(0.3, 1), pick(random, [0, 0, 4])],
  [random.between(1, 2), pick(random, [0, 0, 1])],
]

/** Six of these only just fit the level's gaps. */
export const tightBodies: Bodies = (random) => [
  [0.2, pick(random, [0, 10])],
  [random.between(0.1, 0.3), pick(random, [0, 10])],
  [pick(random, [0.47, 0.72, 0.96, 0.99, 1.45]), 6],
  [random.between(1, 2), pick(random, [0, 0, 1])],
]

/** Bodies of several sizes and speeds cross a random level, whose doors open and shut. Each has a way. */
export function crossRandomLevel(seed: number, bodies: Bodies) {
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
  for (const [radius, count] of bodies(random)) {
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
  const moves = goals.size
  let inWalls = 0
  let blocked = 0
  while (goals.size > 0 && crowd.ai.time < LIMIT_SECONDS) {
    for (const [door, period] of periods.entries()) {
      // For the first minute only, since doors that are never all open at once may leave no way.
      map.setDoorOpen(door, crowd.ai.time > 60 || Math.floor(crowd.steps / period) % 2 === 0)
    }
    for (const [eid, goal] of goals) {
      const move = crowd.moveOf(eid)
      if (map.groundAt(position.x[eid], position.y[eid]) === Ground.Wall) inWalls++
      if (move === Move.Blocked) blocked++
      if (move === Move.Arrived) {
        goals.delete(eid)
        crowd.remove(eid)
      } else if (move !== Move.Going) crowd.moveTo(eid, goal)
    }
    crowd.step()
  }
  return { moves, left: goals.size, blocked, inWalls }
}

export const arrival: Case = {
  name: 'Random levels, in which everyone has a way',
  run(quick) {
    const runs = [
      ...[...HARD_MIXED_SEEDS, ...seeds(quick ? 25 : 300)].map((seed) => crossRandomLevel(seed, mixedBodies)),
      ...[...HARD_TIGHT_SEEDS, ...seeds(quick ? 0 : 300)].map((seed) => crossRandomLevel(seed, tightBodies)),
    ]
    const total = (name: keyof (typeof runs)[number]) => sum(runs.map((run) => run[name]))
    return [
      {
        label: `bodies left after ${LIMIT_SECONDS} s, ${runs.length} levels`,
        value: total('left'),
        atMost: 0,
      },
      { label: 'steps that someone spent in a wall', value: total('inWalls'), atMost: 0 },
      {
        label: 'moves that were blocked and asked for again, %',
        value: (100 * total('blocked')) / total('moves'),
      },
    ]
  },
}
