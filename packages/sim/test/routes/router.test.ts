import { readFileSync } from 'node:fs'
import {
  createCellMap,
  createRouter,
  drawCellMap,
  Ground,
  generateTown,
  RouteFailure,
  RouteStatus,
} from '@bt-ecs/sim'
import { readMovingAiMap, readMovingAiProblems } from '@bt-ecs/sim/formats'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { createFollowers, openSpot, randomStream, wallDistance } from './followers.ts'

describe.skipIf(sharedIsAbsent)('Moving AI problems', () => {
  test.each(['room-64-64-8', 'warehouse-10-20-10-2-2', 'den520d', 'Paris_1_512', 'maze512-32-0'])(
    '%s: all arrive, by short ways clear of walls',
    (name) => {
      const text = (ending) => readFileSync(sharedPath(`maps/movingai/${name}${ending}`), 'utf8')
      const map = readMovingAiMap(text('.map'))
      const problems = readMovingAiProblems(text('.map.scen'))
      const crowd = createFollowers(map, problems.length)
      for (const [id, { start, goal }] of problems.entries())
        crowd.send(id, [start.x + 0.5, start.y + 0.5], [goal.x + 0.5, goal.y + 0.5])
      let clearance = 1
      crowd.finish(() => {
        for (const id of crowd.ids)
          if (crowd.remaining[id])
            clearance = Math.min(clearance, wallDistance(map, crowd.x[id], crowd.y[id]))
      })
      expect([crowd.allArrived(), crowd.bumps]).toEqual([true, 0])
      expect(
        Math.max(...problems.map(({ optimum }, id) => (optimum > 20 ? crowd.walked[id] / optimum : 0))),
      ).toBeLessThan(1.03)
      expect(clearance).toBeGreaterThanOrEqual(0.2)
    },
  )

  test('in a maze, whose walls mislead the choice of gates, ways that come in stages are still short', () => {
    const read = (file) => readFileSync(sharedPath(`maps/movingai/${file}`), 'utf8')
    const problems = readMovingAiProblems(read('maze512-32-0.map.scen')).filter(({ optimum }) => optimum > 20)
    const crowd = createFollowers(readMovingAiMap(read('maze512-32-0.map')), problems.length)
    problems.forEach(({ start, goal }, id) => {
      crowd.router.setDistant(id, true)
      crowd.send(id, [start.x + 0.5, start.y + 0.5], [goal.x + 0.5, goal.y + 0.5])
    })
    crowd.finish(undefined, 0.5)
    expect(crowd.allArrived()).toBe(true)
    expect(Math.max(...problems.map(({ optimum }, id) => crowd.walked[id] / optimum))).toBeLessThan(1.1)
  })
})

test('on random ground, with shoves, a move arrives exactly when its goal can be reached', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0.5, 1, 2), fc.boolean(), (seed, cellSize, panic) => {
      const random = randomStream(seed)
      const cells = (pick) => Array.from({ length: 900 }, pick)
      const walls = random() * 0.35
      const map = createCellMap({
        width: 30,
        height: 30,
        cellSize,
        ground: cells(() => (random() < walls ? Ground.Wall : +(random() < 0.03))),
        cost: cells(() => (random() < 0.05 ? 5 : 1)),
        direction: cells(() => (random() < 0.03 ? 3 : 0)),
      })
      const crowd = createFollowers(map, 24, { budget: 2000 })
      const goals = [0, 1, 2].map(() => openSpot(map, random))
      const expected = [...crowd.ids].map((id) => {
        const from = openSpot(map, random)
        crowd.send(id, from, goals[id % 3], 0, panic)
        return map.regionAt(...from, panic) === map.regionAt(...goals[id % 3], panic)
          ? RouteStatus.Arrived
          : RouteStatus.Failed
      })
      crowd.finish(() => {
        const id = Math.floor(random() * 24)
        const to = [crowd.x[id] + random() * 3 - 1.5, crowd.y[id] + random() * 3 - 1.5]
        if (panic && map.lineOfSight(crowd.x[id], crowd.y[id], ...to)) [crowd.x[id], crowd.y[id]] = to
      })
      expect([...crowd.ids].map((id) => crowd.router.status(id))).toEqual(expected)
    }),
    { seed: 1, numRuns: 150 },
  )
})

test.each([
  ['panic-only ground', '..,,,..', false, true],
  ['panic-only ground in panic', '..,,,..', true, false],
  ['costly ground', '..999..', false, true],
  ['a lane the wrong way', '.<<<<<.', false, true],
  ['a lane the right way', '.>>>>>.', false, false],
])('%s', (_, row, panic, goesRound) => {
  const crowd = createFollowers(drawCellMap([row, '.#####.', '.......']), 1)
  crowd.send(0, [0.5, 0.5], [6.5, 0.5], 0, panic)
  crowd.finish()
  expect([crowd.allArrived(), crowd.walked[0] > 8]).toEqual([true, goesRound])
})

test('a door that closes sends people round, one that opens brings them back, and the last one fails them', () => {
  const map = drawCellMap(['.........D..', ...Array(12).fill('.........#..'), '.........D..'])
  const crowd = createFollowers(map, 1)
  crowd.send(0, [0.5, 0.5], [11.5, 0.5])
  const remainingAfter = (door, open) => {
    map.setDoorOpen(door, open)
    crowd.step()
    return crowd.remaining[0]
  }
  expect(remainingAfter(0, true)).toBeCloseTo(11)
  expect(remainingAfter(0, false)).toBeGreaterThan(25)
  expect(remainingAfter(0, true)).toBeLessThan(12)
  remainingAfter(0, false)
  remainingAfter(1, false)
  expect(crowd.router.failure(0)).toBe(RouteFailure.Unreachable)
})

test('bad requests fail at once, with their reason', () => {
  const crowd = createFollowers(drawCellMap(['.#.###']), 3)
  crowd.send(0, [Number.NaN, 0.5], [0.5, 0.5])
  crowd.send(1, [0.5, 0.5], [5.5, 0.5])
  crowd.send(2, [0.5, 0.5], [2.5, 0.5])
  expect([0, 1, 2].map((id) => crowd.router.failure(id))).toEqual([
    RouteFailure.BadStart,
    RouteFailure.BadGoal,
    RouteFailure.Unreachable,
  ])
  expect(() => crowd.router.request(-1, 0, 0, 0, 0, 1)).toThrow(/id must be/)
})

test.each([100, undefined])(
  '50 chasers, retargeted at every step, all round a U on a budget of %s',
  (budget) => {
    const open = Array(4).fill('.'.repeat(20))
    const map = drawCellMap([
      ...open,
      '....##########......',
      ...Array(8).fill('.............#......'),
      '....##########......',
      ...open,
    ])
    const crowd = createFollowers(map, 50, { budget })
    for (const id of crowd.ids) crowd.x[id] = 8 + (id % 5)
    for (const id of crowd.ids) crowd.y[id] = 6 + id / 10
    for (let step = 0; step < 500; step++) {
      for (const id of crowd.ids)
        crowd.send(id, [crowd.x[id], crowd.y[id]], [17, 9 + 3 * Math.sin(step / 20)], 0.5)
      crowd.step()
    }
    expect(Math.min(...crowd.x)).toBeGreaterThan(15)
  },
)

test('distance to an exit becomes the length of the way round, and people end in it', () => {
  const map = drawCellMap(['...#E', '...#E', ...Array(8).fill('...#.'), '.....'])
  const crowd = createFollowers(map, 1)
  const exit = crowd.router.areaGoal(map.features.exits)
  expect(crowd.router.distance(exit, 0.5, 0.5)).toBe(3.5)
  crowd.router.update()
  expect(crowd.router.distance(exit, 0.5, 0.5)).toBeCloseTo(19.3, 0)
  crowd.x[0] = crowd.y[0] = 0.5
  crowd.router.requestArea(0, 0.5, 0.5, exit)
  crowd.finish()
  expect([crowd.allArrived(), crowd.x[0] > 4, crowd.y[0] < 2]).toEqual([true, true, true])
})

test('people from one spot fan out over a wide door', () => {
  const map = drawCellMap(
    Array.from(
      { length: 40 },
      (_, y) => `${'.'.repeat(20)}${y >= 30 && y < 34 ? '.' : '#'}${'.'.repeat(20)}`,
    ),
  )
  const crowd = createFollowers(map, 40)
  for (const id of crowd.ids) crowd.send(id, [1, 10], [40, 10])
  const crossings = new Map()
  crowd.finish(() => {
    for (const id of crowd.ids) if (crowd.x[id] < 20.5) crossings.set(id, crowd.y[id])
  })
  expect(Math.max(...crossings.values()) - Math.min(...crossings.values())).toBeGreaterThan(1.2)
})

test('10,000 requests at once are all served, within the budget and a memory that holds few fields', () => {
  const { map } = generateTown({ people: 3000 })
  const { places } = map.features
  const random = randomStream(1)
  const crowd = createFollowers(map, 10_000, { budget: 200_000, memory: 2e6 })
  const region = map.regionAt(places[0].x, places[0].y)
  for (const id of crowd.ids)
    crowd.send(id, openSpot(map, random, region), [places[id % 30].x, places[id % 30].y])
  while (crowd.router.stats().waiting > 0) {
    crowd.router.update()
    expect(crowd.router.stats().work).toBeLessThan(210_000)
    expect(crowd.router.stats().fieldBytes).toBeLessThanOrEqual(2e6)
  }
  expect(crowd.ids.every((id) => crowd.router.status(id) === RouteStatus.Ready)).toBe(true)
  expect(crowd.router.stats().fieldsBuilt).toBeLessThan(60)
})

test('a rush for the exits gets a field though the cache is full of fields in use', () => {
  const { map } = generateTown({ people: 3000 })
  const { places, exits } = map.features
  const crowd = createFollowers(map, 2000, { memory: 500_000 })
  const spot = (index) => [places[index % places.length].x, places[index % places.length].y]
  for (const id of crowd.ids) crowd.send(id, spot(id), spot(id % 20))
  while (crowd.router.stats().waiting > 0) crowd.router.update()
  const before = crowd.router.stats()
  expect(before.fieldBytes).toBeGreaterThan(450_000)
  const out = crowd.router.areaGoal(exits)
  for (const id of crowd.ids) crowd.router.requestArea(id, ...spot(id), out, true)
  while (crowd.router.stats().waiting > 0) crowd.router.update()
  expect(crowd.router.stats().searches - before.searches).toBeLessThan(20)
})

test('a state loaded into a new router, or rewound into a live one, goes on bit for bit', () => {
  const build = () => {
    const { map } = generateTown({ people: 300 })
    const crowd = createFollowers(map, 120, { budget: 3000, memory: 150_000 })
    const exit = crowd.router.areaGoal(map.features.exits)
    const { places } = map.features
    const run = (from, to) => {
      const distances = []
      for (let step = from; step < to; step++) {
        const random = randomStream(step + 1)
        for (let i = 0; i < 4; i++) {
          const [id, start, place] = [
            Math.floor(random() * 120),
            openSpot(map, random),
            places[Math.floor(random() * 8)],
          ]
          crowd.send(id, start, [place.x, place.y], 1, i === 0)
          if (i === 1) crowd.router.requestArea(id, ...start, exit)
          if (i === 2 && step % 5 === 0) crowd.router.cancel(id)
          distances.push(crowd.router.distance(exit, ...start, true))
        }
        if (step % 47 === 20) map.setDoorOpen(0, !map.isDoorOpen(0))
        if (step % 61 === 30)
          map.setWall({ x: 30 + random() * 90, y: 60, width: 9, height: 1 }, step % 2 === 0)
        crowd.step(0.5)
      }
      return distances
    }
    const save = () => ({
      map: map.save(),
      router: crowd.router.save(),
      x: crowd.x.slice(),
      y: crowd.y.slice(),
    })
    const load = (state) => {
      map.load(state.map)
      crowd.router.load(state.router)
      crowd.x.set(state.x)
      crowd.y.set(state.y)
    }
    return { run, save, load }
  }
  const live = build()
  let midSearch = 0
  for (let step = 0; step < 300; step += 15) {
    const before = structuredClone(live.save())
    if (before.router.job.key !== 0) midSearch++
    const expected = [live.run(step, step + 15), live.save()]
    for (const other of [build(), live]) {
      other.load(before)
      expect([other.run(step, step + 15), other.save()]).toEqual(expected)
    }
  }
  expect(midSearch).toBeGreaterThan(5)
})

test.each(['x', 'y', 'directionX', 'directionY', 'remaining', 'straight'])(
  'steer refuses a column %s that is too short, and steers nobody',
  (name) => {
    const router = createRouter(createCellMap({ width: 10, height: 10 }))
    const column = (length = 4) => new Float32Array(length).fill(2)
    const [x, y, directionX, directionY, remaining, straight] = Array.from({ length: 6 }, () => column())
    const columns = { x, y, directionX, directionY, remaining, straight }
    for (const id of [0, 3]) router.request(id, 2, 2, 8, 2, 0.5)
    expect(() => router.steer([0, 3], 2, { ...columns, [name]: column(3) })).toThrow(
      `"${name}" has 3 entries, too few for person 3`,
    )
    for (const id of [-1, 0.5, NaN]) expect(() => router.steer([0, id], 2, columns)).toThrow(`person ${id}`)
    expect([remaining[0], router.status(3)]).toEqual([2, RouteStatus.Ready])
  },
)
