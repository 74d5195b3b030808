import * as bt from 'bt-ecs'
import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, Status } = bt
const idle = bt.action('idle', () => Status.Running)
const keys = bt.blackboard({ health: key.number(), mood: key.enum(['calm', 'scared']), goal: key.vector() })
const walk = bt.action('walk', {
  ports: { to: bt.input(key.vector()), done: bt.output(key.boolean()) },
  tick: () => Status.Running,
})
const needsX = bt.subtree('inner', { params: { x: key.number() } }, bt.set('x', 1))

test('the table is flat typed arrays in pre-order', () => {
  const { table } = bt.compile(bt.selector(bt.sequence(bt.wait(1), idle), idle))
  expect([...table.kind].map((kind) => table.kinds[kind].name)).toEqual([
    'selector',
    'sequence',
    'wait',
    'action',
    'action',
  ])
  expect([table.end, table.parent]).toEqual([Int32Array.of(5, 4, 3, 4, 5), Int32Array.of(-1, 0, 1, 1, 0)])
})

test.each([
  [undefined, 'sequence: child[1] must be a node, not undefined'],
  [() => Status.Success, 'not a function (call it, or wrap it in action or condition)'],
  [bt.wait(-1), 'sequence > wait[1]: the time in seconds must be a number of at least 0, not -1'],
  [bt.wait(Number.NaN), 'not NaN'],
  [bt.wait([3, 1]), 'the range of the time in seconds must be [min, max], both finite, not [3, 1]'],
  [bt.cooldown(idle), 'sequence > cooldown[1]: child must be a node, not undefined'],
  [bt.repeat(1.5, idle), 'the count must be a whole number of at least 0, not 1.5'],
  [bt.chance(50, idle), 'the probability must be a number from 0 to 1, not 50'],
  [bt.action('a', {}), 'sequence > a[1]: tick must be a function, not undefined'],
  [bt.action('a', { tick() {}, onStop() {} }), 'unknown hook "onStop"'],
  [bt.action('a', { tick() {}, check() {} }), 'check is only called for a node that has a start'],
  [bt.effect('e', async () => {}), 'run cannot be async'],
  [
    bt.sequence(bt.send('s', { payload: 'health' }), bt.waitFor('s', { into: 'goal' })),
    'the payload of signal "s" must be of type number',
  ],
  [bt.subtree('s', { keys: { n: key.number({ intial: 5 }) } }, idle), 'key "n": unknown option "intial"'],
  [
    bt.subtree('s', { keys: { path: key.opaque({ initial: [] }) } }, idle),
    'everyone would share the initial object',
  ],
  [
    bt.stateMachine({ a: { run: idle, transitions: [{ when: 'true', on: 'done', to: 'a' }, { to: 'a' }] } }),
    'needs exactly one of',
  ],
  [bt.condition(() => true), 'the name must be some text, not a function'],
  [
    bt.parallel({ success: 3 }, idle, idle),
    "success must be 'all', 'one' or a whole number from 1 to 2, not 3",
  ],
  [bt.parallel(), 'the number of children of parallel must be 1 to 256, not 0'],
  [bt.guard(idle, idle), "guard[1] > idle[0]: a guard's test has to finish at once"],
  [bt.guard('true', { abort: 'all' }, idle), 'abort must be none, self, lowerPriority or both'],
  [bt.utility(idle), 'child 0 needs a score'],
  [bt.weightedRandom([1], idle, idle), 'the weights must be a list of 2'],
  [
    bt.stateMachine({ a: { run: idle, transitions: [{ on: 'done', to: 'b' }] } }),
    'stateMachine[1] > a: unknown state "b"; known: a',
  ],
  [
    bt.stateMachine({ a: { run: idle, transitions: [{ to: 'a' }] } }),
    'needs exactly one of when, signal and on',
  ],
  [bt.switchOn('mood', { angry: idle }), 'case "angry" must be of type enum ["calm","scared"]'],
  [bt.when('helth < 3'), 'sequence > when[1]: unknown key "helth"; known: health, mood, goal'],
  [bt.when('health'), 'the test must be of type boolean, not number'],
  [bt.when('health = 3'), 'expected an operator but found "=" at character 8'],
  [bt.when('mood == 3'), 'the other side of == must be of type enum'],
  [bt.when(`${'('.repeat(100)}true`), 'limited to 64 levels'],
  [bt.set('health', true), 'the value must be of type number, not true'],
  [walk, 'walk[1]: port "to" is not bound'],
  [walk.with({ to: 'health' }), 'port "to" must be of type vector, not number'],
  [walk.with({ to: 'goal', done: 'health' }), 'the key of port "done" must be of type boolean, not number'],
  [walk.with({ too: 'goal' }), 'unknown port "too"; known: to, done'],
  [bt.subtree('outer', {}, needsX), 'sequence > outer[1] > inner: parameter "x" is not bound'],
  [bt.subtree('outer', {}, bt.when('health > 0')), 'sequence > outer[1] > when: unknown key "health"'],
  [needsX.with({ x: 2 }), 'was given a value, not a key, so it cannot be written'],
])('a malformed tree is refused with its path (%#)', (node, message) => {
  const attempt = () => bt.compile(bt.sequence(idle, node), { blackboard: keys })
  expect(attempt).toThrow(bt.TreeError)
  expect(attempt).toThrow(message)
})

test.each([
  [bt.memorySequence, bt.Status.Success],
  [bt.memorySelector, bt.Status.Failure],
])('a memory composite too long for one function resumes each child in turn', (composite, result) => {
  const { spawn, events } = stage()
  const ticks = Array(300).fill(0)
  const child = (_, i) => bt.action(`child ${i}`, () => (++ticks[i] === 1 ? bt.Status.Running : result))
  spawn(composite(...ticks.map(child)))
  events(301)
  expect(ticks).toEqual(Array(300).fill(2))
})

test('a guard far back in a long memory selector still takes over', () => {
  const { spawn, events, is, task } = stage()
  const fillers = Array.from({ length: 150 }, () => bt.condition('no', () => false))
  const urgent = bt.guard(is('alarm', 'FFS'), { abort: 'lowerPriority' }, task('flee'))
  spawn(bt.memorySelector(...fillers, urgent, ...fillers, task('idle')))
  expect(events(3)).toEqual(['alarm? idle:start', 'alarm?', 'alarm? idle:preempted flee:start'])
})

test('trees up to the limits run, and those past them are refused', () => {
  const nest = (levels, wrap) => (levels > 1 ? wrap(nest(levels - 1, wrap)) : idle)
  const { spawn, statuses } = stage()
  for (const wrap of [
    bt.invert,
    bt.parallel,
    (child) => bt.timeout(9, child),
    (child) => bt.selector(bt.when('false'), child),
  ])
    expect(statuses(spawn(nest(256, wrap)), 2)).toBe('RR')
  expect(statuses(spawn(bt.memorySequence(...Array(31_998).fill(bt.wait(0)), idle)), 2)).toBe('RR')
  expect(() => bt.compile(nest(257, bt.invert))).toThrow('limited to 256 levels')
  expect(() => bt.compile(nest(60, (child) => bt.sequence(child, child)))).toThrow('limited to 32000 nodes')
})
