import { createCellMap, Ground } from '@bt-ecs/sim'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFollowers, openSpot, randomStream } from '../routes/followers.ts'

const [WIDTH, HEIGHT] = [330, 200]
const runs = (count) => ({ seed: 1, numRuns: count * Number(process.env.PROPERTY_SCALE ?? 1) })

/** A map of many blocks, with doors that cross their borders. */
function randomMap(seed) {
  const random = randomStream(seed)
  const doors = [0, 1, 2, 3].map((n) => ({
    name: `${n}`,
    x: 60 + 64 * n,
    y: 30 + 33 * n,
    width: 9,
    height: 1,
    open: n % 2 === 0,
  }))
  const ground = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => {
    if (doors.some(({ y }) => Math.floor(cell / WIDTH) === y && cell % WIDTH < 2 * y + 60)) return Ground.Wall
    return cell % 977 === 0 || cell === 30 * WIDTH + 60 ? Ground.PanicOnly : +(random() < 0.004) * Ground.Wall
  })
  return createCellMap({ width: WIDTH, height: HEIGHT, ground, features: { doors } })
}

/** Moves a door, or draws or erases a wall, a block or a sealed room. */
function edit(map, random) {
  const kind = Math.floor(random() * 6)
  const [x, y, long] = [WIDTH, HEIGHT, 120].map((most) => Math.floor(random() * most))
  if (kind === 0) map.setDoorOpen(x % 4, !map.isDoorOpen(x % 4))
  else if (kind < 3) map.setWall({ x, y, width: kind === 1 ? long : 1, height: kind === 1 ? 1 : long }, true)
  else map.setWall({ x, y, width: long / 4 + 3, height: 9 }, kind > 3)
  if (kind === 5) map.setWall({ x: x + 1, y: y + 1, width: 1, height: 7 }, false)
}

/** The region of each cell, numbered in the order in which they are met. */
function regionsOf(map, panic) {
  const numbers = new Map([[0, 0]])
  return Int32Array.from(map.ground, (_, cell) => {
    const region = map.regionOfCell(cell, panic)
    if (!numbers.has(region)) numbers.set(region, numbers.size)
    return numbers.get(region)
  }).join()
}

test('a map that has been edited bit by bit has the regions of one that is made so', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const [map, random] = [randomMap(seed), randomStream(seed + 1)]
      for (let turn = 1; turn <= 40; turn++) {
        do edit(map, random)
        while (random() < 0.3)
        for (const panic of [false, true]) map.regionAt(...openSpot(map, random), panic)
        if (turn % 20 !== 0) continue
        const fresh = randomMap(seed)
        fresh.load(map.save())
        for (const panic of [false, true])
          expect(regionsOf(map, panic) === regionsOf(fresh, panic)).toBe(true)
      }
    }),
    runs(6),
  )
})

test('after edits, a router that has followed them goes on exactly as one that is restored', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const play = (map, crowd, from, to) => {
        for (let step = from; step < to; step++) {
          const random = randomStream(seed + step + 1)
          for (let n = 0; n < 8; n++) {
            const [id, goal] = [Math.floor(random() * 60), Math.floor(random() * 6)]
            const [x, y] = [10 + 60 * goal, 190 - 35 * goal]
            const start = map.nearestOpen(
              x + (random() - 0.5) * (n < 6 ? 40 : 400),
              y + (random() - 0.5) * 40,
            )
            crowd.router.setDistant(id, n % 2 === 0)
            crowd.router.setRadius(id, n === 5 ? 1 : 0.2)
            crowd.send(id, [start.x, start.y], [x, y], 1, n === 7)
          }
          if (random() < 0.3) edit(map, random)
          crowd.step(1)
        }
        return crowd.router.save()
      }
      const [map, fresh] = [randomMap(seed), randomMap(seed)]
      const crowd = createFollowers(map, 60)
      const state = play(map, crowd, 0, 60)
      fresh.load(map.save())
      const restored = createFollowers(fresh, 60)
      restored.router.load(state)
      restored.x.set(crowd.x)
      restored.y.set(crowd.y)
      expect(play(fresh, restored, 60, 90)).toEqual(play(map, crowd, 60, 90))
    }),
    runs(8),
  )
})

test('a wall drops the flow fields that reach it, and no others', () => {
  const map = randomMap(1)
  const crowd = createFollowers(map, 200)
  const random = randomStream(2)
  for (const id of crowd.ids) {
    const { x, y } = map.nearestOpen(10 + 20 * random(), 20 + 8 * random())
    crowd.send(id, [x, y], [20, 34], 1)
  }
  for (let step = 0; step < 10; step++) crowd.step(0)
  const fieldsAfterWallAt = (x, y) => {
    map.setWall({ x, y, width: 3, height: 1 }, true)
    crowd.router.update()
    return crowd.router.stats().fields
  }
  expect([fieldsAfterWallAt(325, 195), fieldsAfterWallAt(2, 60)]).toEqual([1, 0])
})
