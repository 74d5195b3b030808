import { createCellMap, drawCellMap, Ground, generateTown, RouteStatus } from '@bt-ecs/sim'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFollowers, openSpot, randomStream } from './followers.ts'

const town = () => generateTown({ people: 10_000 }).map

function inTown(map, count, options = {}) {
  const crowd = createFollowers(map, count, options)
  const random = randomStream(5)
  const [{ x, y }] = map.features.places
  const spot = () => openSpot(map, random, map.regionAt(x, y))
  for (const id of crowd.ids) [crowd.x[id], crowd.y[id]] = spot()
  return { crowd, spot }
}

test('distant people cross a town in stages, by ways that are little longer', () => {
  const map = town()
  const walk = (distant) => {
    const { crowd, spot } = inTown(map, 200, { budget: 1e9 })
    for (const id of crowd.ids) {
      crowd.router.setDistant(id, distant)
      crowd.send(id, [crowd.x[id], crowd.y[id]], spot(), 0.5)
    }
    crowd.finish(undefined, 1)
    expect(crowd.allArrived()).toBe(true)
    return { metres: crowd.walked.reduce((sum, each) => sum + each), routes: crowd.router.stats().routes }
  }
  const [near, distant] = [walk(false), walk(true)]
  expect(distant.routes).toBeGreaterThan(1.5 * near.routes)
  expect(distant.metres / near.metres).toBeLessThan(1.05)
})

test('in a maze whose walls change, a distant move arrives exactly when its goal can be reached', () => {
  fc.assert(
    fc.property(fc.nat(), fc.boolean(), (seed, panic) => {
      const random = randomStream(seed)
      const ground = Array.from({ length: 300 * 140 }, () => +(random() < 0.002) * Ground.PanicOnly)
      const map = createCellMap({ width: 300, height: 140, ground })
      const addWall = () => {
        const [width, height] = random() < 0.5 ? [1, random() * 90] : [random() * 90, 1]
        map.setWall({ x: Math.floor(random() * 300), y: Math.floor(random() * 140), width, height }, true)
      }
      for (let i = 0; i < 50; i++) addWall()
      const crowd = createFollowers(map, 30, { budget: 3000 })
      const goals = [0, 1].map(() => openSpot(map, random))
      for (const id of crowd.ids) {
        crowd.router.setDistant(id, true)
        crowd.send(id, openSpot(map, random), goals[id % 2], 0, panic)
      }
      let steps = 0
      const outcomes = new Map()
      const check = () => {
        for (const id of crowd.ids) {
          if (outcomes.has(id) || crowd.router.status(id) < RouteStatus.Arrived) continue
          const region = map.regionAt(crowd.x[id], crowd.y[id], panic)
          const goal = map.regionAt(...goals[id % 2], panic)
          if (region === 0 || goal === 0) continue
          outcomes.set(id, crowd.router.status(id))
          expect(outcomes.get(id)).toBe(region === goal ? RouteStatus.Arrived : RouteStatus.Failed)
        }
      }
      crowd.finish(() => {
        check()
        if (++steps % 20 === 0 && steps < 200) addWall()
      }, 1)
    }),
    { seed: 1, numRuns: 60 * Number(process.env.PROPERTY_SCALE ?? 1) },
  )
})

test('in a rush, neighbours share stages, and whoever is near does not wait behind the distant', () => {
  const map = town()
  const { crowd } = inTown(map, 20_000, { memory: 0 })
  const { router, x, y } = crowd
  const exit = router.areaGoal(map.features.exits)
  const last = 19_999
  for (const id of crowd.ids) {
    router.setDistant(id, id !== last)
    router.requestArea(id, x[id], y[id], exit)
  }
  router.setDistant(last - 1, false)
  router.update()
  expect([last - 2, last - 1, last].map((id) => router.status(id))).toEqual([
    RouteStatus.Pending,
    RouteStatus.Ready,
    RouteStatus.Ready,
  ])
  while (router.stats().waiting > 0) router.update()
  expect(router.stats().routes).toBe(20_000)
  expect(router.stats().searches).toBeLessThan(14_000)
})

test('a router that is saved among stages goes on bit for bit', () => {
  const map = town()
  const build = () => inTown(map, 600, { budget: 4000 })
  const { crowd, spot } = build()
  const exit = crowd.router.areaGoal(map.features.exits.slice(0, 1))
  for (const id of crowd.ids) {
    crowd.router.setDistant(id, id % 5 > 0)
    if (id % 2) crowd.router.requestArea(id, crowd.x[id], crowd.y[id], exit)
    else crowd.send(id, [crowd.x[id], crowd.y[id]], spot())
  }
  for (let round = 0; round < 6; round++) {
    const twin = build().crowd
    twin.router.load(crowd.router.save())
    twin.x.set(crowd.x)
    twin.y.set(crowd.y)
    for (let step = 0; step < 25; step++) for (const each of [crowd, twin]) each.step(1)
    expect(twin.router.save()).toEqual(crowd.router.save())
  }
})

test('a door drops the fields that reach it, and no others', () => {
  const map = drawCellMap(
    Array.from(
      { length: 12 },
      (_, y) =>
        `${'.'.repeat(6)}${y === 0 ? 'D' : y < 11 ? '#' : '.'}`.padEnd(394, '.') +
        `${y < 11 ? '#' : '.'}.....`,
    ),
  )
  const crowd = createFollowers(map, 16)
  for (const id of crowd.ids) crowd.send(id, id < 8 ? [9, 3] : [391, 3], id < 8 ? [2, 3] : [398, 3])
  crowd.step()
  expect(crowd.router.stats().fields).toBe(2)
  map.setDoorOpen(0, false)
  crowd.router.distance(crowd.router.areaGoal([{ x: 0, y: 0, width: 1, height: 1 }]), 0.5, 0.5)
  expect(crowd.router.stats().fields).toBe(1)
})

test('an area goal is reached wherever someone enters it', () => {
  const crowd = createFollowers(createCellMap({ width: 40, height: 40 }), 1)
  const goal = crowd.router.areaGoal([{ x: 30, y: 0, width: 10, height: 40 }])
  crowd.x[0] = crowd.y[0] = 5
  crowd.router.requestArea(0, 5, 5, goal)
  crowd.step()
  crowd.x[0] = 30.1
  crowd.y[0] = 35
  crowd.step()
  expect(crowd.router.status(0)).toBe(RouteStatus.Arrived)
})
