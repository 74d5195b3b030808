import { Activity, createCrowd, createSenses, createWalking, drawCellMap, guardKeys } from '@bt-ecs/sim'
import { expect, test } from 'vitest'
import { distanceTo, doing, openCrowd, positionOf, run, runUntil } from './support.ts'

const rows = Array.from({ length: 40 }, (_, y) =>
  y < 30 ? `${'.'.repeat(30)}#${'.'.repeat(29)}` : '.'.repeat(60),
)
const points = [
  { x: 4, y: 5 },
  { x: 24, y: 5 },
]
const yard = () =>
  createCrowd({ map: drawCellMap(rows, { features: { patrols: [{ name: 'beat', points, loop: false }] } }) })

test('senses work on a walking system alone: a cone that walls block, and hearing that they muffle', () => {
  const map = drawCellMap(rows)
  const walking = createWalking(map)
  const senses = createSenses(map, walking, { range: 12, angle: 90 })
  const where = {
    viewer: [22, 25],
    ahead: [28, 27],
    aside: [24, 29],
    behind: [19, 25],
    walled: [32, 25],
    atHand: [21, 25],
  }
  for (const [id, [x, y]] of Object.values(where).entries()) walking.add(id, x, y)
  expect([1, 2, 3, 4, 5].map((id) => senses.sees(0, id))).toEqual([true, false, false, false, true])
  expect(senses.nearestSeen(0, (id) => id !== 5)).toBe(1)
  expect([senses.hears(0, 12, 25, 12), senses.hears(0, 32, 25, 12), senses.hears(0, 32, 25, 21)]).toEqual([
    true,
    false,
    true,
  ])
  walking.place(1, 9, 25)
  walking.walkers.headingX[0] = -1
  expect(senses.sees(0, 1)).toBe(false)
})

test('a guard walks the route out and back, and ignores a player who is no enemy', () => {
  const crowd = yard()
  const [guard] = crowd.spawn({ role: 'guard', position: points[0], speed: 1.3 })
  crowd.spawn({ role: 'player', position: { x: 14, y: 8 } })
  for (const point of [points[1], points[0], points[1]])
    runUntil(crowd, () => distanceTo(crowd, guard, point) < 3.2, 30)
  expect(crowd.ai.get(crowd.people.entity[guard], guardKeys.hasLead)).toBe(false)
})

test('a guard chases an enemy, searches the last known position, and gives up', () => {
  const crowd = yard()
  const [guard] = crowd.spawn({ role: 'guard', position: points[0], speed: 1.3 })
  const spot = { x: 20, y: 10 }
  const [player] = crowd.spawn({ role: 'player', position: spot, team: 2 })
  const is = (activity: keyof typeof Activity) => () => crowd.people.activity[guard] === Activity[activity]
  runUntil(crowd, is('Chase'), 15)
  crowd.apply({ type: 'set', id: player, position: { x: 40, y: 3 } })
  runUntil(crowd, is('Search'), 15)
  expect(distanceTo(crowd, guard, spot)).toBeLessThan(2.5)
  runUntil(crowd, is('Patrol'), 60)
  expect(crowd.ai.getShared(guardKeys.alarmed)).toBe(false)
})

test('a guard investigates a noise beyond a wall', () => {
  const crowd = yard()
  const [guard] = crowd.spawn({ role: 'guard', position: points[1], speed: 1.3 })
  const noise = { x: 34, y: 5 }
  crowd.pulse({ kind: 'alert', position: noise, radius: 12 })
  crowd.step()
  expect(doing(crowd, 'Investigate')).toEqual([guard])
  runUntil(crowd, () => distanceTo(crowd, guard, noise) < 2.5, 45)
})

test('a hurt guard flees, recovers and returns to duty', () => {
  const crowd = openCrowd(80)
  const [guard] = crowd.spawn({ role: 'guard', position: { x: 40, y: 40 }, speed: 1.3 })
  const [player] = crowd.spawn({ role: 'player', position: { x: 41, y: 40 }, team: 2 })
  runUntil(crowd, () => doing(crowd, 'Fight').length === 1, 2)
  crowd.apply({ type: 'set', id: guard, health: 10 })
  crowd.step()
  expect(doing(crowd, 'Flee')).toEqual([guard])
  runUntil(crowd, () => doing(crowd, 'Recover').length === 1, 20)
  expect(distanceTo(crowd, guard, positionOf(crowd, player))).toBeGreaterThan(18)
  runUntil(crowd, () => doing(crowd, 'Recover').length === 0, 20)
  expect(crowd.people.health[guard]).toBeGreaterThanOrEqual(80)
})

test('a squad shares its alarm, and its two chasing roles pass on when their holders go', () => {
  const crowd = yard()
  const squad = crowd.spawn({ role: 'guard', count: 6, position: { x: 10, y: 6 }, squad: 1 })
  const [mate] = crowd.spawn({ role: 'guard', position: { x: 55, y: 2 }, squad: 1 })
  const [stranger] = crowd.spawn({ role: 'guard', position: { x: 57, y: 2 }, squad: 2 })
  crowd.spawn({ role: 'player', position: { x: 13, y: 6 }, team: 2 })
  const hasLead = (id: number) => crowd.ai.get(crowd.people.entity[id], guardKeys.hasLead)
  run(crowd, 8)
  expect([hasLead(mate), hasLead(stranger)]).toEqual([true, false])
  expect([1, 2].map((each) => crowd.ai.getShared(guardKeys.alarmed, each))).toEqual([true, false])
  const holders = doing(crowd, 'Fight')
  expect(holders).toHaveLength(2)
  crowd.apply({ type: 'remove', ids: [holders[0]] })
  crowd.apply({ type: 'set', id: holders[1], health: 1 })
  run(crowd, 5)
  expect(doing(crowd, 'Fight').filter((id) => squad.includes(id) && !holders.includes(id))).toHaveLength(2)
})

test('a chase does not pass to a civilian who reuses the id of the target', () => {
  const crowd = openCrowd()
  const [guard] = crowd.spawn({ role: 'guard', position: { x: 20, y: 20 } })
  const [player] = crowd.spawn({ role: 'player', position: { x: 21, y: 20 }, team: 2 })
  const target = () => crowd.ai.get(crowd.people.entity[guard], guardKeys.target)
  runUntil(crowd, () => target() === crowd.people.entity[player], 1)
  crowd.apply({ type: 'remove', ids: [player] })
  expect(crowd.spawn({ position: { x: 21, y: 20 } })).toEqual([player])
  run(crowd, 3, () => expect(target()).toBe(0))
})
