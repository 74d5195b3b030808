import { Activity, createCellMap, crossingOf, crossingsOf } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { inspect } from 'bt-ecs/inspect'
import { expect, test } from 'vitest'
import { doing, inWalls, run, runUntil } from './support.ts'

test.each(Object.entries(scenes))('%s repeats across a restore, readout and all', (_, scene) => {
  const create = () => scene.create({ people: Math.min(scene.people, 400), seed: 3 })
  const [first, second] = [create(), create()]
  run(first.crowd, 15)
  second.crowd.restore(first.crowd.snapshot())
  for (const { crowd } of [first, second]) run(crowd, 15)
  expect([second.crowd.hash(), second.readout()]).toEqual([first.crowd.hash(), first.readout()])
  // Stairs may lead through walls.
  const isOnGround = (id) => !crossingOf(first.crowd, first.crowd.bodies.columns.entity[id])
  expect(inWalls(first.crowd).filter(isOnGround)).toEqual([])
})

test('the festival has 10,000 civilians and 300 guards, and is in full swing within ten seconds', () => {
  const { crowd } = scenes.festival.create()
  expect(crowd.size).toBe(10_301)
  run(crowd, 10)
  for (const activity of ['Stroll', 'Follow', 'Browse', 'Queue', 'Sit', 'Watch', 'Patrol'] as const)
    expect(doing(crowd, activity).length, activity).toBeGreaterThan(50)
})

test('the city runs 100,000 people, of whom a small share think in a step', () => {
  const { crowd } = scenes.city.create()
  run(crowd, 2)
  expect(crowd.size).toBeGreaterThan(100_000)
  expect(crowd.ai.due).toBeLessThan(15_000)
  expect(inWalls(crowd)).toEqual([])
})

test.each(['festival', 'evacuation'] as const)('%s runs on a map with no features', (name) => {
  const { crowd } = scenes[name].create({ people: 200, map: createCellMap({ width: 40, height: 40 }) })
  run(crowd, 10)
  expect(crowd.size).toBeGreaterThanOrEqual(200)
})

test('the station has people on every floor and on its stairs, and an alarm empties it', () => {
  const { crowd, readout, player } = scenes.station.create({ people: 500 })
  run(crowd, 30)
  expect(Math.min(readout().platforms, readout().concourse, readout().gallery)).toBeGreaterThan(50)
  expect(crossingsOf(crowd).length).toBeGreaterThan(0)
  crowd.apply({ type: 'admit', perSecond: 0, upTo: 0 })
  crowd.apply({ type: 'remove', ids: [player] })
  crowd.pulse({ kind: 'scare', position: { x: 50, y: 30 }, radius: Infinity, seconds: 600 })
  runUntil(crowd, () => crowd.size === 0, 150)
})

test('the evacuation gets everyone out', () => {
  const { crowd, readout } = scenes.evacuation.create({ people: 800 })
  runUntil(crowd, () => crowd.size === 0, 150)
  expect(readout()).toEqual({ out: 800, total: 800 })
})

test.each([
  ['reactive', 6, 'Chase'],
  ['memory', 2, 'Patrol'],
] as const)('the %s guard visits %i nodes on patrol, and meets a target with %s', (tree, nodes, activity) => {
  const { crowd, subject, player } = scenes.guard.create()
  crowd.apply({ type: 'set', id: subject, tree })
  run(crowd, 3)
  const inspector = inspect(crowd.ai)
  crowd.step()
  const { visits } = inspector.countsOf(crowd.trees.get(tree) as never)
  expect(visits.reduce((sum, count) => sum + count)).toBe(nodes)
  crowd.apply({ type: 'set', id: player, position: { x: crowd.people.x[subject] + 3, y: 1.5 } })
  crowd.step()
  expect(crowd.people.activity[subject]).toBe(Activity[activity])
  crowd.apply({ type: 'set', id: subject, health: 10 })
  runUntil(crowd, () => crowd.people.activity[subject] === Activity.Flee, tree === 'reactive' ? 0.1 : 20)
})

test('in the arena, the reactive team lives longer and kills more, for more nodes a tick', () => {
  const { crowd, readout } = scenes.arena.create()
  const inspector = inspect(crowd.ai)
  run(crowd, 90)
  const tally = readout()
  const [reactive, memory] = ['reactive', 'memory'].map((name) => ({
    kills: tally[`${name} kills`],
    life: tally[`${name} seconds per life`],
    nodes: inspector.countsOf(crowd.trees.get(name) as never).visits.reduce((sum, count) => sum + count),
  }))
  expect(memory.kills).toBeGreaterThan(0)
  for (const figure of ['kills', 'life', 'nodes'])
    expect(reactive[figure], figure).toBeGreaterThan(memory[figure])
})
