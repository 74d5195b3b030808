import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  compile,
  effect,
  key,
  memorySequence,
  named,
  parallel,
  runOnce,
  Status,
  selector,
  subtreeSlot,
  wait,
} from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { claim, claimsOf, holdersOf } from 'bt-ecs/tactics'
import { expect, test } from 'vitest'
import { dice, workshop } from '../planning/support.ts'
import { stage } from '../support/stage.ts'

const KEYS = { bed: key.entity(), rank: key.number() }

function inn(options = {}) {
  const shop = workshop()
  const bed = addEntity(shop.world)
  const guest = (
    name,
    rank = 0,
    root = claim({ target: 'bed', priority: 'rank', ...options }, shop.job(name)),
  ) => {
    const eid = shop.spawn(compile(root, { name, blackboard: KEYS }))
    shop.ai.set(eid, 'bed', bed)
    shop.ai.set(eid, 'rank', rank)
    return eid
  }
  return { ...shop, bed, guest }
}

test('at most so many hold an entity, in any trees, and a place is free again when its child ends', () => {
  const { ai, bed, guest, events, finish } = inn({ max: 2 })
  const [a, b, c] = ['a', 'b', 'c'].map((name) => guest(name))
  expect([...events(1), holdersOf(ai, bed), ai.statusOf(c)]).toEqual(['a b', [a, b], Status.Failure])
  expect([finish(a), holdersOf(ai, bed)]).toEqual(['c', [b, c]])
  expect(claimsOf(ai, c)).toEqual([{ agent: c, target: bed, node: 0, priority: 0 }])
})

test('a higher priority turns out the lowest and latest, who stops first and then fails', () => {
  const { ai, bed, guest, events } = inn({ max: 3 })
  const [a, b, c] = [guest('a', 1), guest('b', 2), guest('c', 1)]
  events(3)
  guest('equal', 1)
  expect(events(1)).toEqual([''])
  const lord = guest('lord', 5)
  expect([...events(2), ai.statusOf(c), holdersOf(ai, bed)]).toEqual([
    'c:preempted lord',
    '',
    Status.Failure,
    [a, b, lord],
  ])
})

test('the holders are always the highest and earliest, as guests come and go and across restores', () => {
  const { ai, world, bed } = inn()
  const roll = dice(5)
  const keys = { ...KEYS, max: key.number() }
  const root = selector(
    runOnce(claim({ target: 'bed', priority: 'rank', max: 'max' }, wait(Infinity))),
    wait(Infinity),
  )
  const tree = compile(root, { blackboard: keys })
  let holders = []
  for (let round = 0; round < 600; round++) {
    const guest = { eid: addEntity(world), rank: roll(6) + Math.floor(round / 100), max: 20 + roll(4) }
    ai.attach(guest.eid, tree)
    for (const [name, value] of Object.entries({ bed, rank: guest.rank, max: guest.max }))
      ai.set(guest.eid, name, value)
    ai.step()
    if (holders.filter(({ rank }) => rank >= guest.rank).length < guest.max)
      holders = [...holders.toSorted((a, b) => b.rank - a.rank).slice(0, guest.max - 1), guest]
    expect(holdersOf(ai, bed)).toEqual(holders.map(({ eid }) => eid).sort((a, b) => a - b))
    if (roll(4) === 0) removeEntity(world, holders.splice(roll(holders.length), 1)[0].eid)
    if (roll(30) === 0) ai.restore(ai.snapshot())
  }
})

test('nobody is turned out unless that makes room', () => {
  const { guest, events, job } = inn({ max: 2 })
  guest('low', 0)
  guest('high', 9)
  guest('alone', 5, claim({ target: 'bed', priority: 5 }, job('alone')))
  expect(events(2)).toEqual(['low high', ''])
})

test('it ends with the entity, and a later one with the same id is free', () => {
  const { ai, world, bed, guest, events } = inn()
  const sleeper = guest('a')
  events(3)
  removeEntity(world, bed)
  expect(addEntity(world)).toBe(bed)
  expect([holdersOf(ai, bed), claimsOf(ai)]).toEqual([[], []])
  guest('b')
  expect([...events(1), ai.statusOf(sleeper)]).toEqual(['a:preempted b', Status.Failure])
})

test('a child that uses its entity up can still succeed', () => {
  const { ai, world, bed, guest } = inn()
  const eid = guest(
    'a',
    0,
    claim(
      'bed',
      effect('burn', () => removeEntity(world, bed)),
    ),
  )
  ai.step()
  expect([ai.statusOf(eid), claimsOf(ai)]).toEqual([Status.Success, []])
})

test('it moves with its key, and an agent has one place however many of its nodes hold it', () => {
  const { ai, world, bed, guest, events, change, job } = inn()
  const eid = guest('a', 0, parallel(claim('bed', job('sleep')), claim('bed', job('dream'))))
  expect([...events(1), holdersOf(ai, bed)]).toEqual(['sleep dream', [eid]])
  const other = addEntity(world)
  expect(change(eid, { bed: other })).toBe('sleep:preempted dream:preempted sleep dream')
  expect([holdersOf(ai, bed), holdersOf(ai, other)]).toEqual([[], [eid]])
  const lord = guest('lord', 1)
  expect(change(lord, { bed: other })).toBe('sleep:preempted dream:preempted lord')
})

test('pools count apart', () => {
  const { guest, events, job } = inn()
  guest('a')
  guest('maid', 0, claim({ target: 'bed', pool: 'cleaning' }, job('maid')))
  expect(events(1)).toEqual(['a maid'])
})

test('the entity can supply the subtree that its user runs', () => {
  const { world, ai, bed, spawn, job, change } = inn()
  const anvil = addEntity(world)
  const offers = (target) => (target === bed ? 'sleep' : 'forge')
  const root = claim({ target: 'bed', offers, into: 'use' }, subtreeSlot('use', job('sleep'), job('forge')))
  const eid = spawn(compile(root, { blackboard: { ...KEYS, use: key.opaque() } }))
  expect([change(eid, { bed }), change(eid, { bed: anvil })]).toEqual(['sleep', 'sleep:preempted forge'])
  expect(
    inspect(ai)
      .keysOf(eid)
      .map(({ name }) => name),
  ).toEqual(['bed', 'rank', 'use'])
})

test('a restore finds the entity under its new id', () => {
  const tree = compile(selector(claim('bed', wait(9)), memorySequence(wait(9))), { blackboard: KEYS })
  const first = stage()
  const [bed, eid] = [addEntity(first.world), first.spawn(tree)]
  first.ai.set(eid, 'bed', bed)
  first.ai.step()
  const second = stage({}, createWorld())
  const [newAgent, stranger, newBed] = Array.from({ length: 3 }, () => addEntity(second.world))
  const entities = new Map([
    [bed, newBed],
    [eid, newAgent],
  ])
  second.ai.restore(first.ai.snapshot(), { trees: [tree], entities })
  expect([newBed, stranger, bed].map((each) => holdersOf(second.ai, each))).toEqual([[newAgent], [], []])
})

test.each([
  [{ target: 'rank' }, 'the target must be of type entity'],
  [{ target: 7 }, 'the target must be an entity key'],
  [{ target: 'bed', max: 1.5 }, 'max must be a whole number'],
  [{ bed: 'bed' }, 'unknown option "bed"'],
])('bad options are refused: %#', (options, message) => {
  expect(() => compile(claim(options, wait(1)), { blackboard: KEYS })).toThrow(message)
})

test('a restore into a tree that has lost one of two claims of one name keeps the other', () => {
  const { ai, world, spawn, job, events } = workshop()
  const blackboard = { quay: key.entity(), crane: key.entity() }
  const [moor, load] = ['quay', 'crane'].map((name) => named('use', claim(name, job(name))))
  const [old, edited] = [parallel(moor, load), parallel(moor)].map((root) =>
    compile(root, { blackboard, name: 'ship' }),
  )
  const ship = spawn(old)
  for (const name of ['quay', 'crane']) ai.set(ship, name, addEntity(world))
  expect(events(1)).toEqual(['quay crane'])
  ai.restore(ai.snapshot(), { trees: [edited] })
  expect(claimsOf(ai)).toHaveLength(1)
  expect(events(1)).toEqual([''])
  expect(ai.statusOf(ship)).toBe(Status.Running)
})
