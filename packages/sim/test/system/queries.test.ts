import { createRandom } from '@bt-ecs/sim'
import { Not, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, field, yard } from './support.ts'

const Zombie = {}
const sorted = (list) => list.toSorted((a, b) => a - b)

test('near and nearest agree with a look at everyone, with and without a filter', () => {
  const { crowd, spawn, at, distance } = createGame()
  const random = createRandom(3)
  const somewhere = () => ({ x: random.between(0, 40), y: random.between(0, 40) })
  const all = Array.from({ length: 600 }, (_, i) => spawn(somewhere(), {}, ...(i % 3 ? [] : [Zombie])))
  const isZombie = (eid) => all.indexOf(eid) % 3 === 0
  for (let i = 0; i < 50; i++) {
    const [where, radius] = [i % 2 ? somewhere() : all[i], random.between(0, 9)]
    const centre = i % 2 ? where : at(where)
    const near = all
      .filter((eid) => eid !== where && distance(eid, centre) <= radius)
      .sort((a, b) => distance(a, centre) - distance(b, centre))
    expect(sorted(crowd.find.near(where, radius))).toEqual(sorted(near))
    for (const filter of [Zombie, isZombie]) {
      expect(sorted(crowd.find.near(where, radius, filter))).toEqual(sorted(near.filter(isZombie)))
      expect(crowd.find.nearest(where, radius, filter)).toBe(near.find(isZombie) ?? 0)
    }
  }
  expect(crowd.find.near({ x: 0, y: 0 }, Infinity)).toHaveLength(600)
})

test('sight has a cone and walls block it, while they only muffle sound', () => {
  const { crowd, spawn } = createGame({ map: yard() })
  const viewer = spawn({ x: 10, y: 8 })
  const [ahead, zombie, behind, hidden] = [
    [12, 8],
    [14, 9],
    [5, 8],
    [17, 8],
  ].map(([x, y], i) => spawn({ x, y }, {}, ...(i ? [Zombie] : [])))
  const { find } = crowd
  crowd.face(viewer, { x: 20, y: 8 })
  expect([find.seenBy(viewer).length, find.nearestSeen(viewer), find.nearestSeen(viewer, Zombie)]).toEqual([
    2,
    ahead,
    zombie,
  ])
  expect([ahead, behind, hidden, 99].map((eid) => find.sees(viewer, eid))).toEqual([
    true,
    false,
    false,
    false,
  ])
  expect(sorted(find.hearers(viewer, 10, Zombie))).toEqual([zombie, behind])
  expect([10, 15].map((reach) => find.hears(hidden, viewer, reach))).toEqual([false, true])
})

test('a filter may make queries of its own, or remove people', () => {
  const { crowd, spawn, world } = createGame()
  const [a, b, lonely] = [1, 2, 9].map((x) => spawn({ x, y: 1 }))
  const into = [7, 7, 7, 7]
  expect(crowd.find.near({ x: 0, y: 0 }, 20, (eid) => crowd.find.nearest(eid, 2) === 0, into)).toBe(into)
  expect(into).toEqual([lonely])
  const left = crowd.find.near({ x: 0, y: 0 }, 20, (eid) => {
    for (const other of [a, b]) if (eid === lonely) removeEntity(world, other)
    return true
  })
  expect(left).toEqual([lonely])
})

test.each([
  [[{ x: Number.NaN, y: 1 }, 1], 'a query cannot be made at (NaN, 1)'],
  [[{ x: 1, y: 1 }, undefined], 'must be 0 or more, not undefined'],
  [[undefined, 1], 'a query cannot be made at undefined'],
  [[{ x: 1, y: 1 }, null], 'must be 0 or more, not null'],
  [[{ x: 1, y: 1 }, 1, Not({})], 'cannot be an operator such as Not'],
  [[5, 1], 'entity 5 has no body'],
  [[{ x: 1, y: 1 }, 1, 'Zombie'], 'must be a component or a function'],
])('near(%j) is refused', (args, message) => {
  expect(() => createGame().crowd.find.near(...args)).toThrow(message)
})

test.each([3, 10, 50, Infinity])(
  'the nearest within %d m is found without a look at those far beyond it',
  (radius) => {
    const { crowd, spawn, distance } = createGame({ map: field(300) })
    const random = createRandom(4)
    const anywhere = () => ({ x: random.between(1, 299), y: random.between(1, 299) })
    const all = Array.from({ length: 1500 }, () => spawn(anywhere()))
    let asked = 0
    const isWanted = (eid) => ++asked > 0 && eid % 5 === 0
    for (const point of Array.from({ length: 100 }, anywhere)) {
      const [nearest = 0] = all
        .filter((eid) => eid % 5 === 0 && distance(eid, point) <= radius)
        .sort((a, b) => distance(a, point) - distance(b, point))
      expect(crowd.find.nearest(point, radius, isWanted)).toBe(nearest)
    }
    expect(asked / 100).toBeLessThan(100)
  },
)
