import { Activity, leaves, Role } from '@bt-ecs/sim'
import { compile } from 'bt-ecs'
import { expect, test } from 'vitest'
import { distanceTo, drawnCrowd, idsOf, openCrowd, positionOf, run, runUntil } from './support.ts'

const npcsOf = (crowd) => idsOf(crowd).filter((id) => crowd.people.role[id] === Role.Npc)

test('a player promotes people from a bounded pool, who are demoted later, and nobody jumps', () => {
  const crowd = openCrowd(60, 12, { possession: { pool: 4 } })
  const [player] = crowd.spawn({ role: 'player', position: { x: 1, y: 6 } })
  const ids = crowd.spawn({ count: 400, speed: 1.3, together: 0 })
  crowd.apply({ type: 'move', id: player, to: { x: 59, y: 6 }, speed: 1.5 })
  const promoted = new Set()
  let before = ids.map((id) => positionOf(crowd, id))
  run(crowd, 40, () => {
    const npcs = npcsOf(crowd)
    expect(npcs.length).toBeLessThanOrEqual(4)
    for (const id of npcs) {
      promoted.add(id)
      expect(crowd.ai.treeOf(crowd.people.entity[id])?.name).toBe('npc')
    }
    expect(Math.max(...ids.map((id, i) => distanceTo(crowd, id, before[i])))).toBeLessThan(0.3)
    before = ids.map((id) => positionOf(crowd, id))
  })
  expect(promoted.size).toBeGreaterThan(15)
  crowd.apply({ type: 'remove', ids: [player] })
  crowd.step()
  expect(new Set(ids.map((id) => crowd.ai.treeOf(crowd.people.entity[id])?.name))).toEqual(
    new Set(['civilian']),
  )
})

test('someone keeps walking the same way through promotion and demotion', () => {
  const crowd = openCrowd(200)
  const [id] = crowd.spawn({ position: { x: 100, y: 100 }, speed: 1.3 })
  const { aimX, aimY, vx, vy } = crowd.people
  const aim = () => ({ x: aimX[id], y: aimY[id] })
  runUntil(crowd, () => Math.hypot(vx[id], vy[id]) > 1.29 && distanceTo(crowd, id, aim()) > 10, 200)
  const bound = aim()
  for (const type of ['possess', 'release'] as const) {
    crowd.apply({ type, id })
    run(crowd, 1, () => expect(Math.hypot(vx[id], vy[id])).toBeGreaterThan(1.25))
    expect(aim()).toEqual(bound)
  }
})

test('a distant person can be possessed, and is held at full detail until released', () => {
  const crowd = openCrowd(40, 40, { possession: { pool: 1 } })
  const [first, second] = crowd.spawn({ count: 2 })
  crowd.setFocus([{ x: 900, y: 0 }])
  run(crowd, 2)
  crowd.apply({ type: 'possess', id: first })
  expect(() => crowd.apply({ type: 'possess', id: second })).toThrow('all 1 places of the pool are held')
  run(crowd, 5)
  expect([npcsOf(crowd), crowd.people.tier[first]]).toEqual([[first], 0])
  crowd.apply({ type: 'release', id: first })
  crowd.step()
  expect([npcsOf(crowd), crowd.people.tier[first]]).toEqual([[], 2])
  crowd.apply({ type: 'possess', id: second })
  crowd.apply({ type: 'remove', ids: [second] })
  crowd.apply({ type: 'possess', id: first })
})

test('someone who is touched steps away from the player', () => {
  const crowd = openCrowd()
  const [id] = crowd.spawn({ position: { x: 20.5, y: 20 } })
  crowd.spawn({ role: 'player', position: { x: 20, y: 20 } })
  crowd.step()
  expect(crowd.people.activity[id]).toBe(Activity.Avoid)
  run(crowd, 1.5)
  expect(distanceTo(crowd, id, { x: 20, y: 20 })).toBeGreaterThan(1)
})

test('a standing crowd makes way for the player', () => {
  const trees = { civilian: compile(leaves.stay, { name: 'civilian' }) }
  const crowd = openCrowd(24, 12, { trees, possession: { pool: 0 } })
  const ids = crowd.spawn({ count: 200, area: { x: 4, y: 2, width: 16, height: 8 } })
  const [player] = crowd.spawn({ role: 'player', position: { x: 1, y: 6 } })
  crowd.apply({ type: 'move', id: player, to: { x: 23, y: 6 }, speed: 1.4 })
  let closest = Infinity
  run(crowd, 16, () => {
    closest = Math.min(closest, ...ids.map((id) => distanceTo(crowd, id, positionOf(crowd, player))))
  })
  expect(crowd.people.x[player]).toBeCloseTo(23)
  expect(closest).toBeGreaterThan(0.3)
})

test('walls stop a player who goes straight, and a routed one goes round', () => {
  const crowd = drawnCrowd(['....#....', '....#....', '....#....', '.........'])
  const [id] = crowd.spawn({ role: 'player', position: { x: 1, y: 1 } })
  const to = { x: 8, y: 1 }
  crowd.apply({ type: 'move', id, to })
  run(crowd, 3)
  expect(crowd.people.x[id]).toBeCloseTo(3.8, 1)
  crowd.apply({ type: 'move', id, to, route: true, speed: 3 })
  run(crowd, 5)
  expect(distanceTo(crowd, id, to)).toBeLessThan(0.4)
})
