import { basicLeaves, Mood, Move, moods, moodsOf } from '@bt-ecs/sim'
import { blackboard, compile, key, memorySequence } from 'bt-ecs'
import { expect, test } from 'vitest'
import { createGame, finish, run, vectors, yard } from './support.ts'

/** Each with how it writes a point of the map. */
const SPACES = {
  pixels: [
    { unitsPerMetre: 32, origin: { x: -512, y: 64 } },
    (x, y) => ({ x: 32 * x - 512, y: 32 * y + 64 }),
  ],
  'y up': [
    { unitsPerMetre: 2, origin: { x: -8, y: 7, z: -64 }, up: 'y' },
    (x, y) => ({ x: 2 * x - 8, y: 7, z: 2 * y - 64 }),
  ],
  'z up': [{ origin: { x: 0, y: -32, z: 3 }, up: 'z' }, (x, y) => ({ x, y: y - 32, z: 3 })],
}

/** Uses most of what has a length or a position, with both defaults and numbers of its own. */
function play(space, point) {
  const scale = space.unitsPerMetre ?? 1
  const [position, velocity] = [vectors(99, Float64Array), vectors(99, Float64Array)]
  const { crowd, spawn } = createGame({ map: yard(), space, position, velocity, modules: [moods()] })
  const { pickStroll, goTo } = basicLeaves
  const stroller = compile(memorySequence(pickStroll, goTo), { blackboard: blackboard({ to: key.vector() }) })
  const all = Array.from({ length: 12 }, (_, i) =>
    spawn(point(2 + i, 3), i % 2 ? { speed: 2 * scale, radius: 0.25 * scale } : {}),
  )
  for (const eid of all.slice(2)) crowd.ai.attach(eid, stroller)
  crowd.moveTo(all[0], point(20, 2))
  crowd.moveTo(all[1], point(20, 9), { within: 3 * scale, speed: 4 * scale })
  crowd.setFocus([point(-30, 0)])
  crowd.apply({ type: 'wall', area: { ...point(4, 8), width: 6 * scale, height: scale } })
  crowd.apply({ type: 'pulse', kind: 'scare', position: point(-10, 3) })
  run(crowd, 12)
  const found = [
    crowd.find.near(point(10, 10), 8 * scale),
    crowd.find.seenBy(all[0]),
    crowd.find.hearers(all[1], 14 * scale),
  ]
  const vectorOf = (columns, eid) =>
    Object.fromEntries(Object.keys(point(0, 0)).map((axis) => [axis, columns[axis][eid]]))
  return {
    hash: crowd.hash(),
    found,
    position: vectorOf(position, all[0]),
    velocity: vectorOf(velocity, all[0]),
    crowd,
  }
}

test.each(Object.entries(SPACES))('a game in %s plays as one in metres does', (_, [space, point]) => {
  const inMetres = play({}, (x, y) => ({ x, y }))
  const { hash, found, position, velocity } = play(space, point)
  expect([hash, found]).toEqual([inMetres.hash, inMetres.found])
  expect(found.every((list) => list.length > 0)).toBe(true)
  expect(moodsOf(inMetres.crowd).moodOf(1)).toBe(Mood.Scared)
  expect(position).toEqual(point(inMetres.position.x, inMetres.position.y))
  const [moved, still] = [point(inMetres.velocity.x, inMetres.velocity.y), point(0, 0)]
  for (const axis of Object.keys(moved)) expect(velocity[axis]).toBeCloseTo(moved[axis] - still[axis])
})

test("the crowd writes the height, and messages speak in the game's units", () => {
  const { crowd, spawn, Position } = createGame({ map: yard(), space: SPACES['y up'][0] })
  const eid = spawn({ x: 0, y: 99, z: -60 })
  expect(Position.y[eid]).toBe(7)
  expect(() => crowd.set(eid, { radius: 5 })).toThrow('from 0.2 to 4')
  expect(() => crowd.set(eid, { position: { x: 23, y: 7, z: -60 } })).toThrow(
    '(23, 7, -60), which is inside a wall',
  )
  crowd.moveTo(eid, { x: 0, y: 0, z: -50 })
  finish(crowd, eid)
  expect([crowd.moveOf(eid), Math.round(Position.z[eid])]).toEqual([Move.Arrived, -51])
})

test('an origin with no z is the two ground coordinates, as any such point is', () => {
  const { space } = createGame({ space: { up: 'y', origin: { x: -10, y: -20 } } }).crowd
  expect(space.toGame({ x: 0, y: 0 })).toEqual({ x: -10, y: 0, z: -20 })
})
