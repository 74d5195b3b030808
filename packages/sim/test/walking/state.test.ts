import { createCellMap, createWalking, Stance } from '@bt-ecs/sim'
import { addComponent, addEntity, createWorld, query } from 'bitecs'
import { expect, test } from 'vitest'
import { addAll, mixedPeople, onOpenGround, rubble, run, send } from './support.ts'

const map = rubble(1, 1, 0.1)
const people = mixedPeople(map, 1, 400)

test('neither the order of adding nor growing storage changes the result', () => {
  const forward = addAll(createWalking(map, { capacity: 0 }), people)
  const backward = addAll(createWalking(map), people.toReversed())
  run(forward, 100)
  run(backward, 100)
  expect(backward.save().walkers).toEqual(forward.save().walkers)
})

test('a restored run goes on bit for bit, in a new system or in one that has moved on', () => {
  const unbroken = addAll(createWalking(map), people)
  run(unbroken, 37)
  unbroken.remove(9)
  const snapshot = structuredClone(unbroken.save())
  const used = addAll(createWalking(map), mixedPeople(map, 2, 2000))
  run(used, 5)
  run(unbroken, 100)
  for (const restored of [createWalking(map, { capacity: 1 }), used]) {
    restored.load(snapshot)
    run(restored, 100)
    expect(restored.save()).toEqual(unbroken.save())
    expect(restored.count).toBe(399)
  }
})

test.each([
  ['version is 3', (snapshot) => Object.assign(snapshot, { version: 3 })],
  ['person 5 has a radius of 0', ({ walkers }) => walkers.radius.fill(0, 5, 6)],
  ['steps last 0.2 s', (snapshot) => Object.assign(snapshot, { stepSeconds: 0.2 })],
  ['walkers.vx is not a Float32Array', ({ walkers }) => Object.assign(walkers, { vx: [] })],
  ['walkers.y differs in length', ({ walkers }) => Object.assign(walkers, { y: new Float32Array(1) })],
  ['person 5 is off the map', ({ walkers }) => walkers.x.fill(NaN, 5, 6)],
  ['person 5 has no valid turn', ({ walkers }) => walkers.slot.fill(99, 5, 6)],
  ['listed twice', ({ ids }) => ids.fill(3)],
  ['missing from ids', (snapshot) => Object.assign(snapshot, { ids: snapshot.ids.slice(1) })],
])('a snapshot is refused, changing nothing: %s', (message, damage) => {
  const walking = addAll(createWalking(map), people)
  const snapshot = walking.save()
  damage(snapshot)
  walking.step()
  const before = walking.save()
  expect(() => walking.load(snapshot)).toThrow(message)
  expect(walking.save()).toEqual(before)
})

test('a reused id inherits nothing', () => {
  const reused = addAll(onOpenGround(), [{ id: 0, x: 5, y: 5, period: 16, want: [0, 1, 3] }])
  const fresh = onOpenGround()
  for (const walking of [reused, fresh]) run(walking, 3)
  reused.walkers.stance[0] = Stance.Fixed
  reused.remove(0)
  for (const walking of [reused, fresh]) walking.add(0, 9, 9)
  expect(reused.save()).toEqual(fresh.save())
  expect(reused.listDue()).toBe(1)
})

test('the columns serve as a bitECS component, also after they grow', () => {
  const world = createWorld()
  const walking = onOpenGround(40, { capacity: 2 })
  for (let n = 0; n < 10; n++) {
    const eid = addEntity(world)
    addComponent(world, eid, walking.walkers)
    walking.add(eid, 5, 2 + 3 * n)
  }
  for (const eid of query(world, [walking.walkers])) send(walking, eid, 1, 0)
  run(walking, 10)
  expect(walking.walkers.x.filter((x) => x > 6)).toHaveLength(10)
})

test.each([
  ['Person 1 cannot stand at (1.5, 0.5), which is inside a wall', (walking) => walking.add(1, 1.5, 0.5)],
  ['(NaN, 0.5), which is not on the map', (walking) => walking.add(1, NaN, 0.5)],
  ['(3, 0.5), which is not on the map', (walking) => walking.place(0, 3, 0.5)],
  ['Person 0 was already added', (walking) => walking.add(0, 0.5, 0.5)],
  ['An id must be a whole number from 0 to 16777215, not 1.5', (walking) => walking.add(1.5, 0.5, 0.5)],
  ['not 16777218', (walking) => walking.add(16_777_218, 0.5, 0.5)],
  ['A period must be a whole number from 1 to 32, not 0', (walking) => walking.setDetail(0, 0)],
  ['There is no person 4', (walking) => walking.wake(4)],
  ['Person 0 cannot move to (NaN, 0)', (walking) => walking.movePlayer(0, NaN, 0)],
  ['stepSeconds must be from 0.01 to 0.2, not 1', () => onOpenGround(4, { stepSeconds: 1 })],
  ['up to 16384 m a side', () => createWalking(createCellMap({ width: 100, height: 1, cellSize: 200 }))],
])('bad input changes nothing: %s', (message, misuse) => {
  const walking = createWalking(createCellMap({ width: 3, height: 1, ground: [0, 2, 0] }))
  walking.add(0, 0.5, 0.5)
  const before = walking.save()
  expect(() => misuse(walking)).toThrow(message)
  expect(walking.save()).toEqual(before)
})
