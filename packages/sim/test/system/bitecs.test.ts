import { Move } from '@bt-ecs/sim'
import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  deleteWorld,
  entityExists,
  hasComponent,
  IsA,
  observe,
  onAdd,
  removeComponent,
  removeEntity,
  removeQuery,
  resetWorld,
  withVersioning,
} from 'bitecs'
import { expect, test } from 'vitest'
import { openCrowd } from '../crowd/support.ts'
import { createGame, finish } from './support.ts'

test("a body goes with its entity or its component, even after the game's removeQuery", () => {
  const { crowd, spawn, world } = createGame()
  const [a, b, c] = [1, 2, 3].map((x) => spawn({ x, y: 1 }))
  removeQuery(world, [crowd.Body])
  removeEntity(world, a)
  removeComponent(world, b, crowd.Body)
  expect([crowd.size, crowd.find.near({ x: 2, y: 1 }, 9)]).toEqual([1, [c]])
})

test('a reused id inherits nothing', () => {
  const { crowd, spawn, world, at } = createGame()
  const first = spawn({ x: 1, y: 1 }, { speed: 9, radius: 1 })
  crowd.moveTo(first, { x: 30, y: 30 })
  crowd.step()
  removeEntity(world, first)
  expect(crowd.has(addEntity(world))).toBe(false)
  removeEntity(world, first)
  const second = spawn({ x: 5, y: 5 })
  crowd.step()
  expect([second, crowd.moveOf(second), at(second)]).toEqual([first, Move.None, { x: 5, y: 5 }])
})

test('a prefab gets no body, and IsA copies none', () => {
  const { crowd, spawn, world } = createGame()
  expect(() => crowd.add(addPrefab(world))).toThrow('it is a prefab, so add each instance')
  const original = spawn({ x: 1, y: 1 })
  const copy = addEntity(world)
  addComponent(world, copy, IsA(original))
  expect([crowd.has(copy), hasComponent(world, copy, crowd.Body), crowd.has(original)]).toEqual([
    false,
    false,
    true,
  ])
})

test('with versioned ids, an earlier version names nobody, and a negative one works', () => {
  const { crowd, spawn, world } = createGame({ world: createWorld(createEntityIndex(withVersioning(8))) })
  const stale = spawn({ x: 1, y: 1 })
  removeEntity(world, stale)
  for (let i = 0; i < 200; i++) removeEntity(world, addEntity(world))
  const eid = spawn({ x: 1, y: 1 })
  expect([eid < 0, crowd.has(stale), crowd.find.nearest({ x: 0, y: 0 }, 5)]).toEqual([true, false, eid])
  expect(() => crowd.moveTo(stale, { x: 5, y: 5 })).toThrow('has no body')
  crowd.moveTo(eid, { x: 5, y: 5 })
  crowd.restore(crowd.snapshot(), { entities: new Map([[eid >>> 0, eid]]) })
  finish(crowd, eid)
  expect(crowd.moveOf(eid)).toBe(Move.Arrived)
})

test("another world's entity is refused where the two share an index", () => {
  const index = createEntityIndex()
  const { crowd } = createGame({ world: createWorld(index) })
  expect(() => crowd.add(addEntity(createWorld(index)))).toThrow('the world has no such entity')
})

test.each([resetWorld, deleteWorld])(
  'after %o, a crowd says to dispose of it, and that harms nothing',
  (end) => {
    const game = createGame()
    game.spawn({ x: 1, y: 1 })
    const ready = openCrowd()
    ready.spawn({ count: 3 })
    for (const crowd of [game.crowd, ready]) {
      crowd.step()
      end(crowd.world)
      const newcomer = end === resetWorld && addEntity(crowd.world)
      for (const use of [
        () => crowd.step(),
        () => crowd.add(1),
        () => crowd.snapshot(),
        () => crowd.moveTo(1, { x: 2, y: 2 }),
      ])
        expect(use).toThrow('has been reset or deleted')
      expect(crowd.has(1)).toBe(false)
      crowd.dispose()
      if (newcomer) expect(entityExists(crowd.world, newcomer)).toBe(true)
    }
  },
)

test("the game's observer finds a new body complete", () => {
  const { crowd, spawn, world } = createGame()
  const seen = []
  observe(world, onAdd(crowd.Body), (eid) => {
    seen.push(crowd.find.nearest({ x: 1, y: 1 }, 1), crowd.bodies.columns.speed[crowd.bodies.rowOf(eid)])
  })
  const eid = spawn({ x: 1, y: 1 }, { speed: 2 })
  expect(seen).toEqual([eid, 2])
})
