import { createCellMap, createWalking, Stance } from '@bt-ecs/sim'
import { describe, expect, test } from 'vitest'
import { floorPlan } from '../../../../scripts/validate/scene.ts'
import { addAll, closestPair, idsOf, mixedPeople, onOpenGround, run, send } from './support.ts'

test.each([0.01, 0.1, 0.2])('someone alone walks as they want, in steps of %s s', (stepSeconds) => {
  const walking = onOpenGround(40, { stepSeconds })
  walking.add(3, 5, 5)
  send(walking, 3, -0, 7, 1.5)
  run(walking, 10 / stepSeconds)
  const { x, y, vy, headingY } = walking.walkers
  expect(x[3]).toBe(5)
  expect(Math.abs(y[3] - 20)).toBeLessThan(0.3)
  expect(vy[3]).toBeCloseTo(1.5, 2)
  expect(headingY[3]).toBeCloseTo(1)
})

test.each([1.34, 6])('two who meet exactly head on at %s m/s pass on the right', (speed) => {
  const walking = addAll(onOpenGround(), [
    { id: 0, x: 10, y: 20, period: 1, want: [1, 0, speed] },
    { id: 1, x: 30, y: 20, period: 1, want: [-1, 0, speed] },
  ])
  run(walking, 200 / speed, () => expect(closestPair(walking)).toBeGreaterThan(0.32))
  expect(walking.walkers.x[0]).toBeGreaterThan(22)
  expect(walking.walkers.y[0]).toBeGreaterThan(walking.walkers.y[1])
})

test.each([2, 30, 1000])('%s people put on one point come apart, at a walk', (count) => {
  const walking = onOpenGround()
  for (let id = 0; id < count; id++) walking.add(id, 20, 20)
  const { vx, vy } = walking.walkers
  let fastest = 0
  run(walking, 30 + count, () => {
    for (let id = 0; id < count; id++) fastest = Math.max(fastest, Math.hypot(vx[id], vy[id]))
  })
  expect(closestPair(walking)).toBeGreaterThan(0.32)
  expect(fastest).toBeLessThan(0.71)
})

test('a crowd that presses on one point settles over an area', () => {
  const walking = onOpenGround()
  for (let id = 0; id < 200; id++) walking.add(id, 10 + (id % 20), 15 + Math.floor(id / 20))
  const { x, y, goal, remaining } = walking.walkers
  run(walking, 300, () => {
    for (let id = 0; id < 200; id++) {
      send(walking, id, 20 - x[id], 20 - y[id], 4)
      goal[id] = 1
      remaining[id] = Math.hypot(20 - x[id], 20 - y[id])
    }
  })
  expect(closestPair(walking)).toBeGreaterThan(0.32)
})

describe.each([0.1, 0.5, 1])('in cells of %s m', (cellSize) => {
  test.each(['Free', 'Fixed'])('a walker gets round a %s person idle beside a wall within 10 s', (stance) => {
    for (const fromWall of [0.2, 0.3, 0.4, 0.5, 0.6]) {
      const walking = createWalking(floorPlan([[0, 0, 20, 4]], cellSize))
      walking.add(0, 8, 0.2)
      walking.add(1, 10, fromWall)
      walking.walkers.stance[1] = Stance[stance]
      const { x, y } = walking.walkers
      run(walking, 100, () => send(walking, 0, 15 - x[0], 0.2 - y[0]))
      expect(x[0], `${fromWall} m from the wall`).toBeGreaterThan(11)
      expect(Math.abs(x[1] - 10)).toBeLessThan(stance === 'Fixed' ? 1e-9 : 1.5)
    }
  })
})

test('someone standing is still when left alone, and makes way a little for a walker', () => {
  const walking = addAll(onOpenGround(), [
    { id: 0, x: 20, y: 20, period: 1, want: [0, 0, 0] },
    { id: 1, x: 10, y: 20.05, period: 1, want: [1, 0, 1.34] },
  ])
  const moved = () => Math.hypot(walking.walkers.x[0] - 20, walking.walkers.y[0] - 20)
  run(walking, 50)
  expect(moved()).toBe(0)
  run(walking, 60)
  expect(moved()).toBeGreaterThan(0.02)
  expect(moved()).toBeLessThan(0.5)
})

test('a player goes exactly where the game says, and a standing crowd parts', () => {
  const walking = onOpenGround()
  walking.add(0, 10, 20.1)
  for (let n = 0; n < 100; n++) walking.add(n + 1, 15 + (n % 10) * 0.7, 17 + Math.floor(n / 10) * 0.7)
  const { x, y } = walking.walkers
  for (let step = 1; step <= 100; step++) {
    walking.movePlayer(0, 10 + step * 0.15, 20.1)
    walking.step()
    expect(x[0]).toBeCloseTo(10 + step * 0.15, 4)
    expect(y[0]).toBeCloseTo(20.1, 4)
    expect(closestPair(walking)).toBeGreaterThan(0.3)
  }
  run(walking, 5)
  expect(x[0]).toBeCloseTo(25, 4)
})

test('nobody goes faster than they want, or than a shove', () => {
  const map = createCellMap({ width: 20, height: 20 })
  const people = mixedPeople(map, 1, 600).filter(({ x, y }) => Math.min(x, y) > 0.2 && Math.max(x, y) < 19.8)
  const walking = addAll(createWalking(map), people)
  const { vx, vy, wantSpeed } = walking.walkers
  run(walking, 100, () => {
    expect(
      people.filter(({ id }) => Math.hypot(vx[id], vy[id]) > Math.max(0.7, wantSpeed[id]) + 0.01),
    ).toEqual([])
  })
})

const floatColumns = Object.entries(onOpenGround().walkers).filter(
  ([, column]) => column instanceof Float32Array,
)

test.each(floatColumns.map(([name]) => name))(
  'a bad number in %s spreads to nobody, and does not last',
  (name) => {
    for (const value of [NaN, Infinity, -Infinity, -1e30, 1e30]) {
      const map = createCellMap({ width: 8, height: 8 })
      const walking = addAll(createWalking(map), mixedPeople(map, 1, 120))
      walking.movePlayer(6, 4, 4)
      run(walking, 3)
      walking.walkers[name].fill(value, 0, 7)
      run(walking, 40)
      const { x, y, vx, vy } = walking.walkers
      const isSane = (id) => map.cellAt(x[id], y[id]) >= 0 && Number.isFinite(vx[id] + vy[id])
      expect(idsOf(walking).filter(isSane)).toHaveLength(120)
    }
  },
)

test('a crowd too large for one sweep keeps apart everywhere, and stays findable', () => {
  const walking = onOpenGround(130)
  const ids = Array.from({ length: 150 * 150 }, (_, id) => id)
  for (const id of ids) {
    walking.add(id, 20 + (id % 150) * 0.6, 20 + Math.floor(id / 150) * 0.6)
    send(walking, id, 0.1, Math.floor(id / 150) % 2 ? 1 : -1, 3)
  }
  run(walking, 20)
  const { x, y } = walking.walkers
  const found = new Int32Array(8)
  expect(ids.filter((id) => walking.near(x[id], y[id], 0.32, found) !== 1)).toEqual([])
})

test('a pile of 40,000 on one point starts to come apart, at a walk', () => {
  const walking = onOpenGround()
  for (let id = 0; id < 40_000; id++) walking.add(id, 20, 20)
  run(walking, 2)
  const { vx, vy } = walking.walkers
  const speeds = idsOf(walking).map((id) => Math.hypot(vx[id], vy[id]))
  expect(speeds.filter((speed) => speed > 0 && speed < 0.71)).toHaveLength(40_000)
})
