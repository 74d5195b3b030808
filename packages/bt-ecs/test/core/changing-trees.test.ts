import * as bt from 'bt-ecs'
import { loadTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, subtreeSlot, withSubtrees, Status } = bt
const blackboard = bt.blackboard({ job: key.opaque<string>(), pay: key.number() })

function workers() {
  const set = stage()
  const job = (name) => bt.subtree(name, {}, set.task(name))
  const tree = bt.compile(bt.selector(subtreeSlot('job', job('mine'), job('farm')), set.task('idle')), {
    blackboard,
  })
  return { ...set, job, tree, eids: [set.spawn(tree), set.spawn(tree)] }
}

test('a slot runs the subtree that each agent has been given, after stopping the last', () => {
  const { ai, eids, events } = workers()
  ai.set(eids[0], 'job', 'mine')
  expect(events(2)).toEqual(['mine:start idle:start', ''])
  ai.set(eids[0], 'job', 'farm')
  ai.set(eids[1], 'job', 'mine')
  expect(events(1)).toEqual(['mine:preempted farm:start idle:preempted mine:start'])
  ai.set(eids[0], 'job', undefined)
  expect(events(1)).toEqual(['farm:preempted idle:start'])
  ai.set(eids[0], 'job', 'fish')
  expect(() => ai.step()).toThrow('at selector > subtreeSlot[0]: unknown subtree "fish"; known: mine, farm')
})

test('a subtree can join a slot while others run there, and is saved like any branch', () => {
  const { ai, eids, events, tree, job } = workers()
  ai.set(eids[0], 'job', 'farm')
  events(1)
  const wider = withSubtrees(tree, blackboard.job, job('fish'))
  ai.reload(tree, wider)
  ai.set(eids[1], 'job', 'fish')
  expect(events(1)).toEqual(['idle:preempted fish:start'])
  ai.restore(ai.snapshot(), { trees: [withSubtrees(tree, 'job', job('fish'))] })
  expect(events(2)).toEqual(['', ''])
})

test("a file's empty slot takes subtrees whose parameters are the keys around it", () => {
  const { ai, spawn } = stage()
  const tree = loadTree(
    'tree worker\n  blackboard\n    game job: opaque\n    pay: number\n  subtreeSlot job',
    { blackboard },
  )
  const earn = bt.subtree('earn', { params: { pay: key.number() } }, bt.set('pay', 5))
  const eid = spawn(withSubtrees(tree, 'job', earn))
  ai.set(eid, 'job', 'earn')
  ai.step()
  expect(ai.get(eid, 'pay')).toBe(5)
})

test.each([
  [() => bt.compile(subtreeSlot('job', bt.wait(1)), { blackboard }), 'child 0 has no name'],
  [() => bt.compile(subtreeSlot('pay'), { blackboard }), 'the key must be of type opaque, not number'],
  [
    () => bt.compile(subtreeSlot('job', ...Array(2).fill(bt.named('a', bt.wait(1)))), { blackboard }),
    'two subtrees are named "a"',
  ],
  [() => withSubtrees(workers().tree, 'jbo'), 'unknown slot "jbo"; known: job'],
  [() => withSubtrees(workers().tree, 'job', bt.wait(1)), 'each subtree must be a node with a name'],
])('a wrong use of a slot is refused (%#)', (attempt, message) => expect(attempt).toThrow(message))

test('attaching with keep carries the squad, the pin and the keys that both trees have, as the stop hooks left them', () => {
  const { ai, spawn } = stage()
  const both = { pay: key.number(), job: key.opaque(), foe: key.entity() }
  const ports = { pay: bt.output(key.number()) }
  const work = bt.action('work', { ports, tick: () => Status.Running, stop: (...args) => void args[3].pay++ })
  const first = bt.compile(work, {
    blackboard: { ...both, mood: key.enum(['calm', 'cross']), rank: key.number() },
  })
  const second = bt.compile(bt.wait(1), {
    blackboard: { rank: key.boolean(), mood: key.enum(['glad', 'sad', 'cross']), ...both },
  })
  const [eid, foe] = [spawn(first, { squad: 3, pinned: true }), spawn(first)]
  const values = { pay: 4, job: 'mine', foe, mood: 'cross', rank: 1 }
  for (const [name, value] of Object.entries(values)) ai.set(eid, name, value)
  const state = () => Object.fromEntries(Object.keys(values).map((name) => [name, ai.get(eid, name)]))
  ai.step()
  ai.attach(eid, second, { keep: true })
  expect([ai.squadOf(eid), state()]).toEqual([3, { ...values, pay: 5, rank: false }])
  expect(ai.isPinned(eid)).toBe(true)
  ai.attach(eid, first, { keep: true, squad: 1 })
  expect([ai.squadOf(eid), ai.get(eid, 'pay')]).toEqual([1, 5])
  ai.attach(eid, second)
  expect([ai.squadOf(eid), ai.get(eid, 'pay')]).toEqual([0, 0])
})
