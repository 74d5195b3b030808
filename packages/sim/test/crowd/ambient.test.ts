import { createCellMap, createCrowd, drawCellMap, Ground, leaves, Mood } from '@bt-ecs/sim'
import { removeEntity } from 'bitecs'
import { compile, constant, effect, parallel, sequence, wait } from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import {
  distanceTo,
  doing,
  drawnCrowd,
  idsOf,
  inWalls,
  openCrowd,
  placeOf,
  positionOf,
  run,
  runUntil,
} from './support.ts'

const withPlaces = (places: ReturnType<typeof placeOf>[], options = {}) =>
  createCrowd({ map: createCellMap({ width: 30, height: 30, features: { places } }), ...options })

test('people differ in speed and nerve, and stroll and pause', () => {
  const crowd = openCrowd(60)
  const ids = crowd.spawn({ count: 500 })
  const speeds = ids.map((id) => crowd.people.speed[id]).sort()
  expect(speeds[250]).toBeCloseTo(1.34, 1)
  expect(speeds[420] - speeds[80]).toBeCloseTo(0.52, 0.7)
  expect(new Set(ids.map((id) => crowd.people.nerve[id])).size).toBeGreaterThan(490)
  run(crowd, 40)
  expect(doing(crowd, 'Stroll').length).toBeGreaterThan(200)
  expect(doing(crowd, 'Idle').length).toBeGreaterThan(5)
})

test.each([[[]], [[{ x: 1000, y: 0 }]]])('companions stay together, with focus %j', (focus) => {
  const crowd = openCrowd(60)
  const companions = crowd.spawn({ count: 400 }).filter((id) => crowd.people.leader[id] !== 0)
  expect(companions.length).toBeGreaterThan(80)
  crowd.setFocus(focus)
  run(crowd, 90)
  const near = companions.filter(
    (id) => distanceTo(crowd, id, positionOf(crowd, crowd.people.leader[id])) < 4,
  )
  expect(near.length / companions.length).toBeGreaterThan(0.9)
})

test('a companion does not follow a stranger who is given the id of a leader who has gone', () => {
  const crowd = openCrowd(10)
  const [leader, companion] = crowd.spawn({ count: 2, position: { x: 5, y: 5 }, together: 1 })
  run(crowd, 1)
  expect(crowd.people.leader[companion]).toBe(leader)
  crowd.apply({ type: 'remove', ids: [leader] })
  expect(crowd.spawn({ position: { x: 1, y: 1 } })).toEqual([leader])
  run(crowd, 2)
  expect(crowd.people.leader[companion]).toBe(0)
})

test('people sit, queue, browse and watch where they should, and never beyond capacity', () => {
  const places = [
    placeOf('bench', 5, 25, 0.9, 3),
    placeOf('stall', 25, 5, 1.2, 4),
    placeOf('stage', 12, 10, 3, 12),
  ]
  const crowd = withPlaces(places)
  crowd.spawn({ count: 60, together: 0 })
  const most = { Sit: 0, Queue: 0, Watch: 0, Browse: 0 }
  const served = new Set()
  for (let second = 0; second < 240; second++) {
    run(crowd, 1)
    for (const [i, activity] of (['Sit', 'Queue', 'Watch', 'Browse'] as const).entries()) {
      const ids = doing(crowd, activity)
      most[activity] = Math.max(most[activity], ids.length)
      for (const id of ids)
        expect(distanceTo(crowd, id, places[i] ?? places[1])).toBeLessThan([1.2, 4, 9, 4][i])
    }
    for (const id of doing(crowd, 'Queue')) if (distanceTo(crowd, id, places[1]) < 0.5) served.add(id)
  }
  expect(most).toMatchObject({ Sit: 3, Queue: 4, Watch: 12 })
  expect(most.Browse).toBeGreaterThan(0)
  expect(served.size).toBeGreaterThan(6)
})

describe('a seat is free for the next person after its holder', () => {
  const hold = leaves.reserve.with({ kind: constant('bench') })
  const sitter = compile(hold, { name: 'sitter' })
  const bench = [placeOf('bench', 15, 15, 0.3, 1)]
  const remover = (victim: (eid: number) => number) =>
    sequence(
      wait(1),
      effect('remove', (eid, { world }) => removeEntity(world, victim(eid))),
    )
  const ways = {
    'is removed by an input': (crowd, id) => crowd.apply({ type: 'remove', ids: [id] }),
    'has their entity removed': (crowd, id) => removeEntity(crowd.world, crowd.people.entity[id]),
    'is detached': (crowd, id) => crowd.ai.detach(crowd.people.entity[id]),
    'is given another tree': (crowd, id) => crowd.apply({ type: 'set', id, tree: 'guard' }),
    'removes themselves': (crowd) =>
      crowd.setTree(
        'sitter',
        compile(
          parallel(
            hold,
            remover((eid) => eid),
          ),
          { name: 'sitter' },
        ),
      ),
    'is removed by another': (crowd, id) => {
      const victim = crowd.people.entity[id]
      crowd.setTree(
        'killer',
        compile(
          remover(() => victim),
          { name: 'killer' },
        ),
      )
      crowd.spawn({ tree: 'killer' })
    },
    'has the branch edited away': (crowd) =>
      crowd.setTree('sitter', compile(leaves.stay, { name: 'sitter' })),
  }
  test.each(Object.entries(ways))('%s', (_, end) => {
    const crowd = withPlaces(bench, { trees: { sitter, next: compile(hold, { name: 'next' }) } })
    const [first] = crowd.spawn({ tree: 'sitter' })
    run(crowd, 0.5)
    const [second] = crowd.spawn({ tree: 'next' })
    run(crowd, 0.5)
    expect([crowd.people.place[first], crowd.people.place[second]]).toEqual([1, 0])
    end(crowd, first)
    run(crowd, 1.6)
    expect([crowd.people.place[first], crowd.people.place[second]]).toEqual([0, 1])
  })
})

test('people enter and leave, up to the size asked for', () => {
  const crowd = drawnCrowd([
    'SSSS................',
    ...Array(16).fill('.'.repeat(20)),
    '................EEEE',
  ])
  crowd.apply({ type: 'admit', perSecond: 2, upTo: 50 })
  run(crowd, 300, () => expect(crowd.size).toBeLessThanOrEqual(50))
  expect(crowd.size).toBeGreaterThan(45)
  expect(crowd.tally.left).toBeGreaterThan(5)
  expect(crowd.tally.spawned).toBe(crowd.size + crowd.tally.left)
})

test('calm people keep off panic-only ground, and leave it if they find themselves there', () => {
  const map = drawCellMap(Array(20).fill(`${'.'.repeat(12)}${','.repeat(30)}`))
  const crowd = createCrowd({ map })
  crowd.spawn({ count: 30, together: 0 })
  const onLawn = () =>
    idsOf(crowd).filter((id) => map.groundAt(crowd.people.x[id] - 1, crowd.people.y[id]) === Ground.PanicOnly)
  run(crowd, 20)
  expect(onLawn()).toEqual([])
  crowd.apply({ type: 'set', id: 1, position: { x: 30, y: 10 } })
  runUntil(crowd, () => onLawn().length === 0, 120)
  expect(crowd.people.mood[1]).toBe(Mood.Calm)
  expect(inWalls(crowd)).toEqual([])
})
