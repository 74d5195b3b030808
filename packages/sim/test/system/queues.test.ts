import { BLOCKED_SECONDS, createRouter, drawCellMap, Move } from '@bt-ecs/sim'
import { expect, test } from 'vitest'
import { createGame, finish, run } from './support.ts'

const FAR_AWAY = [{ x: -500, y: 0 }]

test('the last of a queue has time to get going once it has cleared, and is blocked if they do not', () => {
  const { crowd, spawn } = createGame()
  const last = spawn({ x: 10, y: 10 }, { speed: 0.01 })
  const others = [8, 9, 11, 12].flatMap((y) => [9, 10].map((x) => spawn({ x, y }, { speed: 0.3 })))
  for (const eid of [last, ...others]) crowd.moveTo(eid, { x: 38, y: 10 })
  run(crowd, BLOCKED_SECONDS - 1)
  for (const eid of others) crowd.remove(eid)
  expect(finish(crowd, last, BLOCKED_SECONDS)).toBeGreaterThan(3)
  expect(crowd.moveOf(last)).toBe(Move.Blocked)
})

test.each([0, 0.4, 0.8, 1.2, 1.6, 2, 2.4])(
  'a distant walker closes up to a packed crowd, from x = 3 + %d',
  (x) => {
    const { crowd, spawn, at } = createGame()
    crowd.setFocus(FAR_AWAY)
    for (let i = 0; i < 20; i++) spawn({ x: 21.8, y: 10.05 + i / 11 })
    const walker = spawn({ x: 3 + x, y: 11 }, { speed: 1.75 })
    crowd.moveTo(walker, { x: 39, y: 11 })
    run(crowd, 20)
    expect(at(walker).x).toBeGreaterThan(18)
  },
)

test('a distant walker who is stuck just behind a corner is led round it once that is reported', () => {
  const rows = Array.from({ length: 20 }, (_, y) => `${(y < 10 ? '#' : '.').repeat(30)}....`)
  const router = createRouter(drawCellMap(rows))
  const [x, y, directionX, directionY, remaining] = [30.2, 10.25, 0, 0, 0].map((at) => Float32Array.of(at))
  const steer = () => {
    router.update(0.1)
    router.steer([0], 1, { x, y, directionX, directionY, remaining })
  }
  router.setDistant(0, true)
  router.request(0, x[0], y[0], 1, 10.5, 0.5)
  steer()
  steer()
  y[0] = 9.95
  steer()
  expect(directionY[0]).toBeLessThan(0.1)
  router.reportJam(0)
  steer()
  steer()
  expect(directionY[0]).toBeGreaterThan(0.5)
})
