import { addEntity, removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { inspect, labelOf } from 'bt-ecs/inspect'
import { expect, test } from 'vitest'
import {
  build,
  dice,
  EVERY_KIND,
  editShape,
  keys as randomKeys,
  randomShape,
} from '../support/random-tree.ts'
import { stage } from '../support/stage.ts'
import { optionsFor, SCALE, seeds, troupe } from '../support/troupe.ts'
import { disturb, waitingAction, waitingCondition } from '../support/waiting-leaves.ts'

const { key, when, wait, selector, sequence, Status } = bt
const keys = bt.blackboard({
  own: key.number(),
  team: key.number({ scope: 'squad' }),
  all: key.number({ scope: 'world' }),
  foe: key.entity(),
  bound: key.number({ column: new Float32Array(100) }),
})
const rest = wait(Infinity)

/** Agents on one tree. `walksIn` counts the walks of it, by anyone, in the next steps. */
function setUp(root, agents = 1, options?) {
  const { world, ai, spawn } = stage(options)
  const tree = bt.compile(root, { blackboard: keys })
  const eids = Array.from({ length: agents }, (_, i) => spawn(tree, { squad: i % 4 }))
  const inspector = inspect(ai)
  function walksIn(steps) {
    inspector.resetCounts()
    for (let step = 0; step < steps; step++) ai.step()
    return inspector.countsOf(tree).visits[0]
  }
  return { world, ai, eids, walksIn, inspector, tree }
}

const TESTS = {
  when: (test) => selector(when(test), rest),
  'a sequence': (test) => bt.invert(sequence(bt.invert(when(test)), rest)),
  'a guard': (test) => bt.invert(bt.guard(`!(${test})`, rest)),
  'a guard of later branches': (test) =>
    bt.memorySelector(bt.guard(test, { abort: 'lowerPriority' }, wait(0)), rest),
  whileDoElse: (test) => bt.whileDoElse(test, wait(0), rest),
  switchOn: (test) => bt.switchOn(test, { true: wait(0), false: rest }),
  'a transition': (test) =>
    bt.stateMachine({ a: { run: rest, transitions: [{ when: test, to: 'b' }] }, b: { run: wait(0) } }),
  'a score': (test) => bt.utility(bt.option(`${test} ? 2 : 0`, wait(0)), bt.option(1, rest)),
  'a monitor': (test) => bt.parallel({ success: 'one', failure: 'all', again: true }, when(test), rest),
  'a root that fails': (test) => sequence(when(test), wait(0)),
}

test.each(Object.keys(TESTS))('an agent sleeps on the keys of %s until one is written', (name) => {
  for (const write of [
    (ai, eid) => ai.set(eid, keys.own, 1),
    (ai) => ai.setShared(keys.team, 1, 0),
    (ai) => ai.setShared(keys.all, 1),
  ]) {
    const { ai, eids, walksIn } = setUp(TESTS[name]('own + team + all > 0'), 20)
    expect(walksIn(10)).toBe(20)
    write(ai, eids[0])
    ai.step()
    expect(ai.statusOf(eids[0])).toBe(Status.Success)
  }
})

test.each(['bound > 0', 'time < 0', 'random() > 1'])('a test of %s is made in every step', (test) => {
  expect(setUp(TESTS.when(test)).walksIn(10)).toBe(10)
})

test("a squad's key wakes that squad alone, and only when it changes", () => {
  const { ai, walksIn } = setUp(TESTS.when('team > 5'), 40)
  walksIn(3)
  ai.setShared(keys.team, 1, 2)
  expect(walksIn(5)).toBe(10)
  ai.setShared(keys.team, 1, 2)
  ai.setShared(keys.all, 1)
  expect(walksIn(5)).toBe(0)
})

test.each([
  ['set', bt.set('all', 1)],
  [
    'a port',
    bt.effect('write', {
      ports: { all: bt.output(key.number()) },
      run: (_, __, ports) => void ports.all++,
    }),
  ],
])('a write by %s in one tree reaches the sleepers of another in the same step', (_, write) => {
  const { ai, spawn } = stage()
  spawn(bt.compile(bt.delay(1, write), { blackboard: keys }))
  const sleeper = spawn(bt.compile(TESTS.when('all > 0'), { blackboard: keys }))
  while (ai.getShared(keys.all) === 0) ai.step()
  expect([ai.steps, ai.statusOf(sleeper)]).toEqual([11, Status.Success])
})

test('the removal of the entity in a key ends the sleep of those who test it', () => {
  const { world, ai, eids, walksIn } = setUp(bt.guard('foe', rest))
  const foe = addEntity(world)
  ai.set(eids[0], keys.foe, foe)
  expect(walksIn(10)).toBe(1)
  removeEntity(world, foe)
  ai.step()
  expect(ai.statusOf(eids[0])).toBe(Status.Failure)
})

test('a guard whose test turned false while its branch ran takes over when it turns true again', () => {
  const errand = bt.guard('own == 0', { abort: 'lowerPriority' }, bt.forceFailure(wait(0.5)))
  const { ai, eids, walksIn, inspector, tree } = setUp(bt.repeat(Infinity, bt.memorySelector(errand, rest)))
  walksIn(2)
  ai.set(eids[0], keys.own, 1)
  walksIn(10)
  ai.set(eids[0], keys.own, 0)
  walksIn(1)
  expect(labelOf(tree, inspector.nodesOf(eids[0]).at(-1).node)).toBe('wait 0.5')
})

test('an agent sleeps past a cooldown until that ends', () => {
  const { walksIn } = setUp(
    selector(
      bt.cooldown(
        2,
        bt.effect('bark', () => {}),
      ),
      rest,
    ),
  )
  expect([walksIn(2), walksIn(18), walksIn(1)]).toEqual([2, 0, 1])
})

test('a long sleep is not in the time since the last tick, even for a stop hook', () => {
  const seen = []
  const note = (_, ctx) => seen.push(ctx.dt) && Status.Running
  const { ai, eids, walksIn } = setUp(bt.action('idle', { waits: true, tick: note, stop: note }), 30)
  walksIn(20)
  seen.length = 0
  ai.detach(eids[20])
  ai.wake(eids[3])
  ai.step()
  expect(seen).toEqual([0, 0.1])
})

const polled = bt.condition('polled', () => false)
const fidget = bt.action('fidget', { waits: true, tick: (_, ctx) => ctx.stayAwake() ?? Status.Running })

test.each([
  [
    ['polled?', 'busy'],
    selector(
      sequence(polled, rest),
      bt.action('busy', () => Status.Running),
    ),
  ],
  [['time < 0?'], bt.guard(bt.invert(when('time < 0')), rest)],
  [['polled?'], selector(sequence(when('own == 0'), polled), rest)],
  [['polled?'], sequence(polled, rest)],
  [['switchOn bound'], bt.switchOn('bound', {}, rest)],
  [['fidget'], bt.parallel(rest, fidget)],
  [['set own = own + 1'], sequence(bt.set('own', 'own + 1'), rest)],
])('the inspector says that %s keeps an agent awake', (labels, root) => {
  const { eids, walksIn, inspector, tree } = setUp(root)
  walksIn(3)
  expect(walksIn(5)).toBe(5)
  const { asleep, keptAwakeBy } = inspector.sleepOf(eids[0])
  expect([asleep, keptAwakeBy.map((node) => labelOf(tree, node))]).toEqual([false, labels])
  expect(inspector.countsOf(tree).keptAwake[keptAwakeBy[0]]).toBe(5)
})

test('the inspector says what a sleeper waits for', () => {
  const { ai, eids, walksIn, inspector } = setUp(selector(when('own > all'), wait(3)))
  walksIn(11)
  expect(inspector.sleepOf(eids[0])).toEqual({
    asleep: true,
    secondsLeft: 2,
    keys: ['own', 'all'],
    keptAwakeBy: [],
  })
  ai.setShared(keys.all, 1)
  expect(inspector.sleepOf(eids[0]).asleep).toBe(false)
})

const blackboard = { ...randomKeys, order: key.number(), foe: key.entity(), job: key.opaque() }
const KINDS = [
  ...EVERY_KIND,
  ...'selector sequence guard guard cooldown switchOn utility whileDoElse'.split(' '),
].filter((kind) => !/^(composite|decorator|subtree)$/.test(kind))

/** Compiles a shape with leaves that mostly test and write keys. */
function compileOnKeys(shape) {
  function replace(node) {
    const { pick, chance } = dice(node.id ?? 0)
    const value = pick(['n', 'team', 'order', 'n + order', 'foe ? 1 : n'])
    if (node.kind === 'action')
      return chance(0.3) ? wait(pick([0.5, 3, Infinity])) : waitingAction(node, true)
    if (node.kind === 'condition')
      return chance(0.2) ? waitingCondition(node, true) : when(`(${value}) % 3 == 1`)
    if (node.kind === 'hysteresis') return bt.hysteresis(`(${value}) % 5`, { on: 3, off: 1 })
    if (node.kind === 'set' && chance(0.8)) return bt.set(node.key, pick([0, 1, 'order % 3']))
    if (node.kind === 'subtree') return build(node.children[0], replace)
    const children = () => node.children.map((child) => build(child, replace))
    if (node.kind === 'shuffleSelector')
      return bt.subtreeSlot(
        'job',
        ...[...children(), rest, rest].map((child, i) => bt.named(`job ${i}`, child)),
      )
    if (node.kind === 'shuffleSequence') {
      const uses = children()
      return bt.script(`script ${node.id}`, {
        uses,
        *run() {
          yield* [...uses, 0.4]
        },
      })
    }
    if (node.kind !== 'utility') return undefined
    return bt.utility(
      ...node.children.map((child, i) => bt.option(`(${value} + ${i}) % 3`, build(child, replace))),
    )
  }
  return bt.compile(build(shape, replace), { blackboard })
}

test('agents that sleep do just what they do if they are kept awake', { timeout: 60_000 * SCALE }, () => {
  let sleepy = 0
  for (const seed of seeds(260)) {
    const shape = randomShape(seed, seed % 65 ? 2 + (seed % 17) : 150, KINDS)
    const trees = [shape, editShape(shape, seed + 5000)].map(compileOnKeys)
    const [awake, asleep] = [true, false].map((keepsAwake) => {
      const beforeStep = () => keepsAwake && ai.agents().map((eid) => ai.endSleep(eid))
      const options = seed % 4 ? { slice: seed % 3 === 0 } : optionsFor(seed / 4)
      const { world, ai, names, cast, add, log } = troupe({ ...options, beforeStep })
      const { below, pick } = dice(seed)
      cast(trees[0], 18)
      Object.assign(world, { agents: [...names.keys()], news: Array(99).fill(0), calls: 0 })
      let foe = addEntity(world)
      const inspector = seed % 5 ? undefined : inspect(ai)
      const frames = Array.from({ length: 70 }, (_, frame) => {
        const [eid, move] = [pick(world.agents), below(50)]
        if (move < 8) disturb(world, eid, below(1000))
        if (move === 8) ai.set(eid, 'n', below(9))
        if (move === 9) ai.setShared(randomKeys.team, below(9), below(2))
        if (move === 10) ai.send(eid, 'ping')
        if (move === 11) ai.attach(eid, ai.treeOf(eid))
        if (move === 12) ai.attach(add(names.size), ai.treeOf(eid))
        if (move === 13) log.push(ai.snapshot().subarray(12, 16).join())
        if (move === 14) ai.setSquad(eid, below(2))
        if (move === 15) ai.set(eid, 'foe', foe)
        if (move === 16) foe = removeEntity(world, foe) ?? addEntity(world)
        if (move === 17) ai.restore(ai.snapshot())
        if (move === 18) ai.attach(eid, ai.treeOf(eid), { keep: true })
        if (move === 19 || move === 20) ai.set(eid, 'job', `job ${below(2)}`)
        if (frame === 55) ai.reload(...trees)
        ai.update(0.07)
        return `frame ${frame}: ${log.splice(0)} ${world.agents.map((each) => [ai.statusOf(each), ai.get(each, 'n')])}`
      })
      return { frames, walks: inspector?.countsOf(trees[0]).visits[0] }
    })
    expect(asleep.frames, `seed ${seed}`).toEqual(awake.frames)
    if (asleep.walks < awake.walks / 2) sleepy++
  }
  expect(sleepy).toBeGreaterThan(15 * SCALE)
})
