import { Activity, createCellMap, crossingOf, crossingsOf } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { lintTree } from 'bt-ecs/formats'
import { inspect } from 'bt-ecs/inspect'
import { plansOf } from 'bt-ecs/planning'
import { claimsOf } from 'bt-ecs/tactics'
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

test('the village has 2,000 who plan, sleep only in beds of their own, and share out the tools', () => {
  const { crowd, readout, things } = scenes.village.create()
  run(crowd, 25)
  const claims = claimsOf(crowd.ai)
  const bedOf = new Map(
    claims.map(({ agent, target }) => [agent, things.find(({ entity }) => entity === target)]),
  )
  const sleepers = doing(crowd, 'Prone')
  expect(
    crowd.ai.agents().filter((eid) => plansOf(crowd.ai, eid)[0]?.status === 'running').length,
  ).toBeGreaterThan(1900)
  expect([new Set(claims.map(({ target }) => target)).size, sleepers.length > 100]).toEqual([
    claims.length,
    true,
  ])
  for (const id of sleepers) {
    const { kind, x, y } = bedOf.get(crowd.bodies.columns.entity[id])
    expect([kind, crowd.bodies.distanceTo(id, x, y) < 1]).toEqual(['bed', true])
  }
  expect(readout()['tools taken']).toBeGreaterThan(400)
  expect(crowd.ai.trees.flatMap((tree) => lintTree(tree))).toEqual([])
})

test('a small village gets its work done, and its deer bolt', () => {
  const { crowd, readout } = scenes.village.create({ people: 100 })
  runUntil(crowd, () => readout().loaves > 40 && readout().logs > 10 && readout()['deer bolting'] === 40, 400)
})

test('in the siege, the garrison falls back from the wall to the keep as the attackers advance', () => {
  const { crowd, readout } = scenes.siege.create()
  run(crowd, 12)
  expect(readout()).toMatchObject({
    'defence gate': 32,
    'attack gate': 56,
    'attack yard': 0,
    'defence keep': 0,
  })
  runUntil(crowd, () => readout()['defence gate'] === 0 && readout()['attack yard'] > 0, 120)
  expect(readout()['defence keep']).toBe(0)
  runUntil(crowd, () => readout()['defence keep'] > 0 && readout()['attack keep'] > 0, 200)
  expect(crowd.ai.trees.flatMap((tree) => lintTree(tree))).toEqual([])
})
