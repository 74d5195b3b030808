import { createCellMap, createWalking } from '@bt-ecs/sim'
import { expect, test } from 'vitest'
import { addAll, closestPair, drawn, idsOf, mixedPeople, onOpenGround, run, send } from './support.ts'

const strider = (period) => addAll(onOpenGround(100), [{ id: 0, x: 5, y: 50, period, want: [1, 0, 1.34] }])

test('distant people are spread evenly over their period', () => {
  const walking = onOpenGround(500)
  for (let id = 0; id < 10_240; id++) {
    walking.add(id, 5 + (id % 100) * 4, 5 + Math.floor(id / 100) * 4)
    walking.setDetail(id, 10)
    send(walking, id, 1, 0)
  }
  walking.step()
  const seen = new Set()
  run(walking, 10, () => {
    expect(walking.listDue()).toBe(1024)
    for (const id of walking.due.subarray(0, 1024)) seen.add(id)
  })
  expect(seen.size).toBe(10_240)
  expect(walking.movedInFull).toBe(0)
})

test.each([2, 7, 16, 32])('at period %s someone is drawn gliding at their own speed', (period) => {
  const walking = strider(period)
  for (let step = 0; step < 100; step++) {
    walking.step()
    for (const part of [0, 0.5, 1])
      expect(drawn(walking, part).x[0]).toBeCloseTo(5 + 0.134 * (step + part), 3)
  }
})

test('changing detail at any moment of a stride shows no jump', () => {
  const walking = strider(16)
  for (let steps = 1; steps <= 20; steps++) {
    for (const period of [16, 1, 4, 32, 2]) {
      const before = drawn(walking).x[0]
      walking.setDetail(0, period)
      walking.step()
      expect(drawn(walking, 0).x[0]).toBeCloseTo(before, 3)
      expect(drawn(walking, 1).x[0]).toBeCloseTo(before + 0.134, 3)
    }
    walking.setDetail(0, 16)
    run(walking, steps)
  }
})

test('someone woken turns on the next step', () => {
  const walking = strider(16)
  run(walking, 20)
  const before = drawn(walking).x[0]
  walking.wake(0)
  send(walking, 0, -1, 0, 4)
  walking.step()
  expect(drawn(walking).x[0]).toBeCloseTo(before - 0.4, 3)
})

function crush(period) {
  const walking = onOpenGround()
  for (let id = 0; id < 400; id++) {
    walking.add(id, 10 + (id % 20), 10 + Math.floor(id / 20))
    walking.setDetail(id, period)
  }
  const { x, y } = walking.walkers
  run(walking, 300, () => idsOf(walking).map((id) => send(walking, id, 20 - x[id], 20 - y[id])))
  return walking
}

test('a distant crush packs no tighter than a near one, and comes apart gently when promoted', () => {
  const walking = crush(16)
  const { vx, vy } = walking.walkers
  expect(walking.densityAt(20, 20)).toBeGreaterThan(2.5)
  expect(walking.densityAt(20, 20)).toBeLessThan(crush(1).densityAt(20, 20))
  for (const id of idsOf(walking)) {
    walking.setDetail(id, 1)
    send(walking, id, 0, 0, 0)
  }
  for (let step = 0; step < 150; step++) {
    walking.step()
    expect(Math.max(...idsOf(walking).map((id) => Math.hypot(vx[id], vy[id])))).toBeLessThan(0.71)
  }
  expect(closestPair(walking)).toBeGreaterThan(0.32)
})

test('distant people who passed through each other are apart 2 s after promotion', () => {
  const map = createCellMap({ width: 20, height: 20 })
  const walking = addAll(
    createWalking(map),
    mixedPeople(map, 3, 400).map((person) => ({ ...person, period: 16 })),
  )
  run(walking, 5)
  expect(closestPair(walking)).toBeLessThan(0.1)
  for (const id of idsOf(walking)) walking.setDetail(id, 1)
  run(walking, 20)
  expect(closestPair(walking)).toBeGreaterThan(0.32)
})

test.each([2, 4, 8])('someone at full detail does not walk through people at period %s', (period) => {
  for (const speed of [0, 1.34]) {
    const walking = addAll(onOpenGround(60), [{ id: 0, x: 5, y: 30, period: 1, want: [1, 0, 1.34] }])
    const others = Array.from({ length: 100 }, (_, n) => {
      return { id: n + 1, x: 15 + 1.5 * (n % 20), y: 28 + Math.floor(n / 20), period, want: [-1, 0, speed] }
    })
    run(addAll(walking, others), 350, () => {
      const { x, y } = drawn(walking)
      expect(Math.min(...others.map(({ id }) => Math.hypot(x[id] - x[0], y[id] - y[0])))).toBeGreaterThan(
        0.32,
      )
    })
    expect(walking.walkers.x[0]).toBeGreaterThan(42)
    expect(walking.movedInFull).toBeLessThan(30)
  }
})

test('queries find people of every detail, as a search of everyone does', () => {
  const map = createCellMap({ width: 30, height: 30 })
  const walking = addAll(createWalking(map), mixedPeople(map, 2, 500))
  run(walking, 25)
  for (let id = 0; id < 500; id += 7) walking.remove(id)
  const { x, y } = walking.walkers
  const found = new Int32Array(500)
  for (const [atX, atY, radius] of [
    [15, 15, 4],
    [0, 0, 9],
    [-20, 12, 23],
    [29, 3, 2.5],
    [5, 5, Infinity],
  ]) {
    const distance = (id) => Math.hypot(x[id] - atX, y[id] - atY)
    const expected = idsOf(walking).filter((id) => distance(id) <= radius)
    expect([...found.subarray(0, walking.near(atX, atY, radius, found)).sort()]).toEqual(expected)
    expect(walking.nearest(atX, atY, radius)).toBe(expected.sort((a, b) => distance(a) - distance(b))[0])
  }
  expect(walking.near(NaN, 15, 10, found)).toBe(0)
  expect(walking.nearest(500, 15, 10)).toBe(-1)
  expect(drawn(walking).x[7]).toBeNaN()
})

test('near says when it had no room for someone', () => {
  const walking = onOpenGround()
  for (let id = 0; id < 5; id++) walking.add(id, 10 + 0.3 * id, 10)
  const look = (room) => [walking.near(10, 10, 0.7, new Int32Array(room)), walking.nearOverflowed]
  expect([0, 2, 3, 4].map(look)).toEqual([
    [0, true],
    [2, true],
    [3, false],
    [3, false],
  ])
})

test('interpolate refuses arrays that are too short for someone, and writes nothing', () => {
  const walking = onOpenGround()
  walking.add(0, 5, 5)
  walking.add(9, 6, 6)
  const [short, enough] = [new Float32Array(9), new Float32Array(10)]
  expect(() => walking.interpolate(1, short, enough)).toThrow('person 9 into arrays of 9 and 10')
  expect(() => walking.interpolate(1, enough, short)).toThrow('person 9 into arrays of 10 and 9')
  expect([...short, ...enough].some(Boolean)).toBe(false)
  walking.interpolate(1, enough, enough)
  expect(enough[9]).toBe(6)
})

test('density is people per square metre', () => {
  const walking = onOpenGround()
  for (let id = 0; id < 1600; id++) walking.add(id, 0.25 + (id % 40) / 2, 0.25 + Math.floor(id / 40) / 2)
  expect(walking.densityAt(7.3, 11.9)).toBeCloseTo(4)
  expect(walking.densityAt(20, 10)).toBeCloseTo(2)
  for (const x of [30, -50, NaN]) expect(walking.densityAt(x, 10)).toBe(0)
})
