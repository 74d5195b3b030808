import { createCellMap, RouteFailure } from '@bt-ecs/sim'
import { describe, expect, test } from 'vitest'
import { createFollowers } from './followers.ts'

describe.each([0.25, 0.5, 1])('in cells of %s m', (cellSize) => {
  const square = (options = {}) =>
    createCellMap({ width: 60 / cellSize, height: 60 / cellSize, cellSize, ...options })

  test.each(['solid', 'hollow'])(
    'a %s building is approached from every side, and no further than need be',
    (kind) => {
      const map = square()
      map.setWall({ x: 25, y: 25, width: 10, height: 10 }, true)
      if (kind === 'hollow') map.setWall({ x: 26, y: 26, width: 8, height: 8 }, false)
      const starts = [
        [5, 30],
        [55, 30],
        [30, 5],
        [30, 55],
        [5, 5],
        [55, 41],
        [24, 30],
      ]
      const crowd = createFollowers(map, starts.length)
      // Off the middle, so that one wall is nearest to the goal.
      for (const id of crowd.ids) crowd.send(id, starts[id], [31, 30], 7.5)
      expect(new Set([...crowd.ids].map((id) => crowd.router.goalOf(id))).size).toBe(1)
      crowd.finish()
      expect(crowd.allArrived()).toBe(true)
      for (const [id, [x, y]] of starts.entries()) {
        expect(Math.hypot(crowd.x[id] - 31, crowd.y[id] - 30)).toBeLessThan(7.7)
        expect(crowd.walked[id]).toBeLessThan(Math.max(0, Math.hypot(x - 31, y - 30) - 7.5) + 1.5)
      }
    },
  )

  test('a sealed goal with no ground near enough still fails at once', () => {
    const map = square()
    map.setWall({ x: 25, y: 25, width: 10, height: 10 }, true)
    map.setWall({ x: 26, y: 26, width: 8, height: 8 }, false)
    const crowd = createFollowers(map, 1)
    crowd.send(0, [5, 30], [30, 30], 4.9)
    expect(crowd.router.failure(0)).toBe(RouteFailure.Unreachable)
  })

  test.each([
    ['one door opens and shuts', () => true],
    ['two doors take turns', (isFirstOpen) => !isFirstOpen],
  ])('nobody paces for ever when %s', (_, isSecondOpen) => {
    for (const steps of [7, 30, 80]) {
      const doors = [10, 40].map((y) => ({ name: `${y}`, x: 30, y, width: 1, height: 2, open: true }))
      const map = square({ features: { doors } })
      map.setWall({ x: 30, y: 0, width: 1, height: 60 }, true)
      const crowd = createFollowers(map, 20)
      for (const id of crowd.ids) crowd.send(id, [5 + id, 3 + 2.5 * id], [55, 15], 1)
      let step = 0
      crowd.finish(
        () => {
          const isFirstOpen = Math.floor(++step / steps) % 2 === 0
          map.setDoorOpen(0, isFirstOpen)
          map.setDoorOpen(1, isSecondOpen(isFirstOpen))
        },
        0.134,
        1500,
      )
      expect(crowd.allArrived()).toBe(true)
    }
  })

  test('a wall that is drawn stroke by stroke sends people round at once each time', () => {
    const map = square()
    const crowd = createFollowers(map, 1)
    crowd.send(0, [5, 30], [55, 30], 1)
    for (let half = 1; half < 20; half += 2) {
      map.setWall({ x: 30, y: 30 - half, width: 1, height: 2 * half }, true)
      crowd.step(0)
      expect(crowd.remaining[0]).toBeGreaterThan(2 * Math.hypot(25, half) - 0.1)
    }
  })
})
