import { createCellMap, createRandom, createWalking, Ground } from '@bt-ecs/sim'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { carve, floorPlan, Scene } from '../../../../scripts/validate/scene.ts'
import { addAll, mixedPeople, onOpenGround, rubble, run, send } from './support.ts'

const cellSizes = [0.1, 0.25, 0.3, 0.5, 1, 2]

test('no move enters or crosses a wall, at any speed, detail, step or cell size', () => {
  const settings = [
    fc.nat(),
    fc.constantFrom(...cellSizes),
    fc.constantFrom(0.05, 0.2, 0.45),
    fc.constantFrom(0.05, 0.1, 0.2),
  ]
  fc.assert(
    fc.property(...settings, (seed, cellSize, share, stepSeconds) => {
      const map = rubble(seed, cellSize, share)
      const walking = addAll(createWalking(map, { stepSeconds }), mixedPeople(map, seed, 60))
      const { x, y } = walking.walkers
      const random = createRandom(seed)
      for (let step = 0; step < 100; step++) {
        send(walking, 1 + (step % 59), random.between(-1, 1), random.between(-1, 1), random.between(0, 12))
        walking.movePlayer(0, random.between(-50, 100), random.between(-50, 100))
        const [fromX, fromY] = [x.slice(0, 60), y.slice(0, 60)]
        walking.step()
        if (fromX.some((_, id) => !map.lineOfSight(fromX[id], fromY[id], x[id], y[id]))) return false
      }
    }),
    { seed: 1, numRuns: 150 },
  )
})

test.each(cellSizes)(
  'runners cannot slip between walls that touch at corners, in cells of %s m',
  (cellSize) => {
    const side = 20 * cellSize
    const map = carve(side, side, cellSize, ({ x, y }) => Math.abs(x + y - side) > cellSize / 2)
    const walking = createWalking(map)
    for (let id = 0; id < 16; id++) {
      walking.add(id, (id + 1) * cellSize, (17 - id) * cellSize)
      walking.setDetail(id, id % 2 ? 16 : 1)
      send(walking, id, 1, 1, 6)
    }
    run(walking, 200)
    for (let id = 0; id < 16; id++) expect(walking.walkers.x[id] + walking.walkers.y[id]).toBeLessThan(side)
  },
)

test.each([0.1, 0.2, 0.3, 0.5])('a route through a gap of %s m can be walked', (gap) => {
  for (const [speed, period] of [
    [0.5, 1],
    [1.34, 1],
    [5, 1],
    [1.34, 16],
  ]) {
    const scene = new Scene(
      floorPlan([
        [0, 0, 4, 4],
        [4, 2, 4.5, 2 + gap],
        [4.5, 0, 8, 4],
      ]),
    )
    scene.router.request(scene.add({ x: 1, y: 0.5 }, speed, period), 1, 0.5, 7, 0.5, 0.3)
    expect(scene.run(40), `${speed} m/s, period ${period}`).toBeLessThan(40)
  }
})

/** Two rooms and a corridor of 1 by 20 m between them, which 80 people cross each way. */
function crossBothWays(cellSize, seed) {
  const far = 28
  const floors = [
    [0, 0, 8, 8],
    [8, 4, far, 5],
    [far, 0, far + 8, 8],
  ]
  const scene = new Scene(floorPlan(floors, cellSize), seed)
  scene.addGroup(80, floors[0], [[far + 7, 0, far + 8, 8]])
  scene.addGroup(80, floors[2], [[0, 0, 1, 8]])
  return scene.run(1000)
}

test('two crowds pass in a narrow corridor as soon in cells of 1 m as in cells of 0.5 m', () => {
  const seconds = (cellSize) => crossBothWays(cellSize, 1) + crossBothWays(cellSize, 2)
  expect(seconds(1) / seconds(0.5)).toBeLessThan(1.25)
})

test('someone who presses on a wall keeps their shoulder out of it, on a fine map too', () => {
  const walking = createWalking(floorPlan([[0, 0, 30, 4]]))
  walking.add(0, 1, 1)
  send(walking, 0, 1, -1)
  run(walking, 100)
  expect(walking.walkers.y[0]).toBeGreaterThan(0.17)
  expect(walking.walkers.x[0]).toBeGreaterThan(9)
})

/** Holds a key for some steps, and returns how far the player went. */
function hold(walking, dx, dy, steps) {
  const { x, y } = walking.walkers
  const [fromX, fromY] = [x[0], y[0]]
  run(walking, steps, () => walking.movePlayer(0, x[0] + dx, y[0] + dy))
  return Math.hypot(x[0] - fromX, y[0] - fromY)
}

test.each([0.25, 0.5, 1])('a player slides along a slanted wall, in cells of %s m', (cellSize) => {
  for (let degrees = 0; degrees < 360; degrees += 15) {
    const [outX, outY] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
    const map = carve(60, 60, cellSize, ({ x, y }) => (x - 30) * outX + (y - 30) * outY > 0)
    for (const radius of [0.2, 0.6]) {
      for (const side of [-1, 1]) {
        const walking = createWalking(map)
        walking.add(0, 30 + 1.5 * outX, 30 + 1.5 * outY, { radius })
        // 20 m at 45° to the wall, of which 14 m lead along it.
        const [dx, dy] = [-outX - side * outY, -outY + side * outX].map((each) => 0.2 * Math.SQRT1_2 * each)
        expect(hold(walking, dx, dy, 100), `${degrees}°, radius ${radius}`).toBeGreaterThan(8)
      }
    }
  }
})

test('a player who pushes into a corner, or square at a slanted wall, stays there', () => {
  const room = createWalking(floorPlan([[1, 1, 11, 11]], 1))
  room.add(0, 8, 1.2)
  const slant = createWalking(carve(20, 20, 0.5, ({ x, y }) => x + y < 20))
  slant.add(0, 8, 8.3)
  for (const [walking, dx, dy] of [
    [room, 0.2, 0],
    [slant, 0.2, 0.2],
  ]) {
    hold(walking, dx, dy, 30)
    for (let step = 0; step < 20; step++) expect(hold(walking, dx, dy, 1)).toBeLessThan(1e-4)
  }
})

const withDoor = () =>
  createCellMap({
    width: 20,
    height: 1,
    features: { doors: [{ name: 'gate', x: 10, y: 0, width: 1, height: 1, open: true }] },
  })

test.each([1, 16])('a door that closes on people puts each on their nearer side, at period %s', (period) => {
  const map = withDoor()
  const walking = createWalking(map)
  addAll(
    walking,
    [10.2, 10.8].map((x, id) => ({ id, x, y: 0.5, period, want: [0, 0, 0] })),
  )
  run(walking, 3)
  map.setDoorOpen('gate', false)
  walking.step()
  expect(walking.walkers.x[0]).toBeCloseTo(9.8)
  expect(walking.walkers.x[1]).toBeCloseTo(11.2)
})

test.each([1, 16])('a closed door stops people until it opens, at period %s', (period) => {
  const map = withDoor()
  const walking = addAll(createWalking(map), [{ id: 0, x: 1, y: 0.5, period, want: [1, 0, 6] }])
  map.setDoorOpen('gate', false)
  run(walking, 60)
  expect(walking.walkers.x[0]).toBeCloseTo(9.8)
  map.setDoorOpen('gate', true)
  run(walking, 60)
  expect(walking.walkers.x[0]).toBeCloseTo(19.8)
})

test('the way out of a new wall never leads through an old one', () => {
  const map = floorPlan(
    [
      [0, 0, 20, 1],
      [0, 1.5, 20, 3],
    ],
    0.5,
  )
  const walking = createWalking(map)
  walking.add(0, 8, 0.75)
  map.setWall({ x: 2, y: 0, width: 10, height: 1 }, true)
  walking.step()
  expect(walking.walkers.y[0]).toBeLessThan(1)
  expect(map.groundAt(walking.walkers.x[0], walking.walkers.y[0])).toBe(Ground.Open)
})

test.each([0.1, 0.5])(
  'everyone steps out of a great new wall on their nearest side, in cells of %s m',
  (cellSize) => {
    const map = createCellMap({ width: 70 / cellSize, height: 70 / cellSize, cellSize })
    const people = mixedPeople(map, 1, 300).map((person) => ({ ...person, want: [0, 0, 0] }))
    const walking = addAll(createWalking(map), people)
    map.setWall({ x: 5, y: 5, width: 60, height: 60 }, true)
    walking.listDue()
    const { x, y } = walking.walkers
    for (const { id, x: fromX, y: fromY } of people) {
      const depth = Math.max(0, 30 - Math.max(Math.abs(fromX - 35), Math.abs(fromY - 35)))
      expect(map.groundAt(x[id], y[id])).toBe(Ground.Open)
      expect(Math.hypot(x[id] - fromX, y[id] - fromY)).toBeLessThan(depth + 0.8)
    }
  },
)

test('someone whose whole room is filled in is put out beyond its wall', () => {
  const map = createCellMap({ width: 12, height: 6 })
  map.setWall({ x: 4, y: 0, width: 3, height: 6 }, true)
  const walking = addAll(createWalking(map), [{ id: 0, x: 1.5, y: 3.5, period: 1, want: [0, 0, 0] }])
  map.setWall({ x: 0, y: 0, width: 4, height: 6 }, true)
  run(walking, 1)
  expect([walking.walkers.x[0], walking.walkers.y[0]]).toEqual([Math.fround(7.2), 3.5])
})

test('someone walled in with no way out waits, and walks on once freed', () => {
  const map = createCellMap({ width: 6, height: 6 })
  const walking = addAll(createWalking(map), [{ id: 0, x: 1.5, y: 3, period: 1, want: [1, 0, 1] }])
  map.setWall({ x: 0, y: 0, width: 6, height: 6 }, true)
  run(walking, 10)
  expect(walking.walkers.x[0]).toBe(1.5)
  map.setWall({ x: 0, y: 0, width: 6, height: 6 }, false)
  run(walking, 10)
  expect(walking.walkers.x[0]).toBeGreaterThan(2.3)
})

test('walls redone after edits act exactly as walls measured afresh', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0.25, 1), (seed, cellSize) => {
      const map = rubble(seed, cellSize, 0.002, 100)
      const edited = createWalking(map)
      const random = createRandom(seed)
      const within = (cells) => random.between(0.1, cells) * cellSize
      for (let edit = 0; edit < 30; edit++) {
        map.setWall({ x: within(99), y: within(99), width: within(20), height: within(12) }, edit % 3 > 0)
        if (edit % 2) edited.step()
      }
      const fresh = createWalking(map)
      fresh.load(edited.save())
      for (const walking of [edited, fresh]) run(addAll(walking, mixedPeople(map, seed, 3000 * cellSize)), 20)
      return ['x', 'y'].every((axis) =>
        edited.walkers[axis].every((value, id) => value === fresh.walkers[axis][id]),
      )
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('the edge of the map is a wall', () => {
  const walking = addAll(onOpenGround(5), [{ id: 0, x: 0, y: 0, period: 1, want: [-1, -1, 6] }])
  run(walking, 10)
  expect(walking.walkers.x[0]).toBeCloseTo(0.2, 1)
  expect(walking.walkers.y[0]).toBeCloseTo(0.2, 1)
})
