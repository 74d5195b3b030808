import {
  createCellMap,
  createRandom,
  createRouter,
  createWalking,
  Ground,
  RouteFailure,
  Stance,
} from '@bt-ecs/sim'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { floorPlan, Scene } from '../../../../scripts/validate/scene.ts'
import { deepestOverlap, distanceToWall, idsOf, onOpenGround, run, send } from './support.ts'

/** A wall at x = 12 with a gap of 1 m on the straight way, and a gate of 2 m further along. */
const gapAndGate = (cellSize) =>
  floorPlan(
    [
      [0, 0, 12, 20],
      [12, 4, 13, 5],
      [12, 14, 13, 16],
      [13, 0, 25, 20],
    ],
    cellSize,
  )

function travel(scene, radius, from, to, period = 1) {
  const id = scene.add(from, 1.4, period, radius)
  scene.router.request(id, from.x, from.y, to.x, to.y, 0.3)
  return id
}

describe.each([0.25, 0.5, 1])('in cells of %s m', (cellSize) => {
  test.each([1, 16])('each body takes the nearest opening that it fits, at period %s', (period) => {
    for (const radius of [0.1, 0.2, 0.35, 0.5, 0.51, 0.75, 1]) {
      const scene = new Scene(gapAndGate(cellSize))
      travel(scene, radius, { x: 3, y: 3 }, { x: 22, y: 3 }, period)
      const { x, y } = scene.walking.walkers
      let [lowest, nearest] = [0, Infinity]
      const seconds = scene.run(60, () => {
        lowest = Math.max(lowest, y[0])
        nearest = Math.min(nearest, distanceToWall(scene.map, x[0], y[0], radius))
      })
      expect([radius, lowest > 14, seconds < (radius > 0.5 ? 26 : 17)]).toEqual([radius, radius > 0.5, true])
      expect(nearest, `radius ${radius}`).toBeGreaterThan(radius - 0.11)
    }
  })

  test('a body that fits no opening is refused a route, and cannot force one', () => {
    const map = gapAndGate(cellSize)
    const router = createRouter(map)
    router.setRadius(0, 1.2)
    router.request(0, 3, 3, 22, 3, 0.3)
    expect(router.failure(0)).toBe(RouteFailure.Unreachable)
    const walking = createWalking(map)
    for (const how of ['near', 'distant', 'player']) {
      walking.add(0, 5, 15, { radius: 1.2 })
      walking.setDetail(0, how === 'distant' ? 32 : 1)
      run(walking, 600, () => (how === 'player' ? walking.movePlayer(0, 20, 15) : send(walking, 0, 1, 0, 6)))
      expect(walking.walkers.x[0], how).toBeLessThan(11.6)
      expect(walking.walkers.x[0], how).toBeGreaterThan(10.7)
      walking.remove(0)
    }
  })

  test('a large body reaches a point in a corner, and an exit along a wall, by coming up to them', () => {
    const scene = new Scene(gapAndGate(cellSize))
    travel(scene, 1.5, { x: 6, y: 6 }, { x: 0.2, y: 0.2 })
    scene.router.requestArea(
      scene.add({ x: 6, y: 12 }, 1.4, 1, 1),
      6,
      12,
      scene.router.areaGoal([{ x: 0, y: 19.5, width: 12, height: 0.5 }]),
    )
    expect(scene.run(60)).toBeLessThan(7)
  })
})

test('a door that shuts sends a large body round, and a new radius counts from the next request', () => {
  const ground = Array.from({ length: 600 }, (_, cell) =>
    cell % 30 === 15 && cell !== 75 && cell < 510 ? Ground.Wall : 0,
  )
  const doors = [{ name: 'gate', x: 15, y: 6, width: 1, height: 2, open: true }]
  const map = createCellMap({ width: 30, height: 20, ground, features: { doors } })
  const router = createRouter(map)
  const column = (value) => Float32Array.of(value)
  const columns = {
    x: column(5),
    y: column(2.5),
    directionX: column(0),
    directionY: column(0),
    remaining: column(0),
  }
  const lengthAfter = (change) => {
    change()
    router.update()
    router.steer([0], 1, columns)
    return Math.round(columns.remaining[0])
  }
  const ask = () => router.request(0, 5, 2.5, 25, 2.5, 0.3)
  expect(lengthAfter(ask)).toBe(20)
  expect(lengthAfter(() => router.setRadius(0, 0.8))).toBe(20)
  expect(lengthAfter(ask)).toBe(22)
  expect(lengthAfter(() => map.setDoorOpen('gate', false))).toBeGreaterThan(35)
  expect(lengthAfter(() => map.setDoorOpen('gate', true))).toBe(22)
  router.setRadius(0, 0.2)
  expect(lengthAfter(ask)).toBe(20)
})

/** Bodies of every size, apart from each other, who walk in random directions. */
function mixedBodies(walking, seed, side, count) {
  const random = createRandom(seed)
  const { x, y } = walking.walkers
  const found = new Int32Array(count)
  for (let id = 0; id < count; ) {
    const radius = [random.between(0.2, 2), 0.1, 0.2, 0.2, random.between(0.1, 0.5)][id % 5]
    const [atX, atY] = [random.between(2, side - 2), random.between(2, side - 2)]
    const isClear = (other) => Math.hypot(x[other] - atX, y[other] - atY) > radius + walking.radius[other]
    if (!found.subarray(0, walking.near(atX, atY, 4, found)).every(isClear)) continue
    walking.add(id, atX, atY, { radius })
    send(walking, id++, side / 2 - atX + random.between(-9, 9), side / 2 - atY, random.between(-0.5, 3))
  }
  return walking
}

test('bodies of any sizes never overlap deeply', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const walking = mixedBodies(onOpenGround(40), seed, 40, 250)
      run(walking, 120, () => expect(deepestOverlap(walking)).toBeLessThan(0.1))
    }),
    { seed: 1, numRuns: 5 },
  )
})

test('large bodies keep apart across the slabs of a great crowd', () => {
  const walking = mixedBodies(onOpenGround(300, { capacity: 15_000 }), 1, 300, 15_000)
  run(walking, 25)
  expect(deepestOverlap(walking)).toBeLessThan(0.1)
})

test.each([
  [0.6, 0.9],
  [1, 0.9],
  [2, 0.75],
])('a crowd makes way for a body of radius %s, which keeps %s of its speed', (radius, share) => {
  for (const speed of [0, 1.3]) {
    const walking = onOpenGround(60)
    walking.add(0, 5, 30.1, { radius })
    for (let id = 1; id <= 200; id++) {
      walking.add(id, 15 + (id % 10), 20 + Math.floor(id / 10))
      send(walking, id, -1, 0, speed)
    }
    send(walking, 0, 1, 0, 1.3)
    run(walking, 200)
    expect(walking.walkers.x[0]).toBeGreaterThan(5 + share * 26)
    expect(Math.abs(walking.walkers.y[0] - 30.1)).toBeLessThan(1)
  }
})

test.each(['Free', 'Fixed'])('a person goes round a %s giant, who is not moved', (stance) => {
  const scene = new Scene(createCellMap({ width: 30, height: 30 }))
  travel(scene, 0.2, { x: 5, y: 15 }, { x: 25, y: 15 })
  scene.walking.add(9, 15, 15, { radius: 2 })
  scene.walking.walkers.stance[9] = Stance[stance]
  expect(scene.run(60)).toBeLessThan(20)
  expect(Math.abs(scene.walking.walkers.x[9] - 15)).toBeLessThan(0.05)
})

test('a body that grows eases away from a wall and from its neighbours, at a walk', () => {
  const walking = onOpenGround()
  for (let id = 0; id < 25; id++) walking.add(id, 10 + 0.5 * (id % 5), 0.3 + 0.5 * Math.floor(id / 5))
  walking.setRadius(2, 1.5)
  const { vx, vy, y } = walking.walkers
  run(walking, 200, () =>
    expect(Math.max(...idsOf(walking).map((id) => Math.hypot(vx[id], vy[id])))).toBeLessThan(0.9),
  )
  expect([walking.radius[2], y[2] > 1.4, deepestOverlap(walking) < 0.1]).toEqual([1.5, true, true])
})

test('distant large bodies gather less densely than people', () => {
  const densityOf = (radius) => {
    const walking = onOpenGround()
    const { x, y } = walking.walkers
    for (let id = 0; id < 100; id++) {
      walking.add(id, 5 + 3 * (id % 10), 5 + 3 * Math.floor(id / 10), { radius })
      walking.setDetail(id, 8)
    }
    run(walking, 300, () => idsOf(walking).map((id) => send(walking, id, 20 - x[id], 20 - y[id])))
    return walking.densityAt(20, 20)
  }
  expect(densityOf(0.6)).toBeLessThan(densityOf(0.2) / 3)
})

test('bodies of many sizes go on bit for bit after a restore', () => {
  const build = () => {
    const scene = new Scene(gapAndGate(0.5))
    for (let n = 0; n < 24; n++)
      travel(
        scene,
        [0.1, 0.2, 0.4, 0.7][n % 4],
        { x: 2 + 2 * (n % 5), y: 2 + 0.7 * n },
        { x: 22, y: 9 },
        n % 3 ? 1 : 8,
      )
    return scene
  }
  const [live, restored] = [build(), new Scene(gapAndGate(0.5))]
  live.run(3)
  restored.walking.load(structuredClone(live.walking.save()))
  restored.router.load(structuredClone(live.router.save()))
  restored.ids = [...live.ids]
  for (const scene of [live, restored]) scene.run(12)
  expect([restored.walking.save(), restored.router.save()]).toEqual([live.walking.save(), live.router.save()])
})

test.each([0, 0.09, 2.01, -1, NaN, Infinity, '1', null])(
  'a radius of %s is refused, and changes nothing',
  (radius) => {
    const scene = new Scene(gapAndGate(1))
    const { walking, router } = scene
    scene.add({ x: 3, y: 3 }, 1)
    const before = [walking.save(), router.save()]
    const message = (id) => `The radius of person ${id} must be a number from 0.1 to 2 m, not ${radius}`
    expect(() => walking.add(1, 5, 5, { radius })).toThrow(message(1))
    expect(() => walking.setRadius(0, radius)).toThrow(message(0))
    expect(() => router.setRadius(0, radius)).toThrow(message(0))
    expect([walking.save(), router.save()]).toEqual(before)
  },
)
