import { addEntity, createWorld, removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import fc from 'fast-check'
import { describe, expect, expectTypeOf, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, Status } = bt
const keys = bt.blackboard({
  goal: key.vector(),
  target: key.entity(),
  damage: key.number(),
  hp: key.number({ initial: 100 }),
})
const withKeys = (root) => bt.compile(root, { blackboard: keys })

describe('signals', () => {
  const far = { lod: { tier: () => 0, tiers: [{ every: 1000 }] } }

  test('reach an agent, a squad or everyone on the next step, in any tier', () => {
    const { ai, spawn, log, events } = stage(far)
    const tree = withKeys(
      bt.sequence(
        bt.received('noise', { into: 'goal' }),
        bt.effect('hear', (eid) => void log.push(`${eid}@${ai.get(eid, keys.goal).x}`)),
      ),
    )
    for (const squad of [1, 1, 2]) spawn(tree, { squad })
    const heard = () => events(2).map((step) => step.split(' ').sort().join(' '))
    const position = { x: 5, y: 0 }
    ai.send(3, 'noise', position)
    position.x = 6
    expect(heard()).toEqual(['3@5', ''])
    ai.sendToSquad(1, 'noise', position)
    expect(heard()).toEqual(['1@6 2@6', ''])
    ai.broadcast('noise', { x: 7, y: 0 })
    ai.send(2, 'noise', { x: 8, y: 0 })
    expect(heard()).toEqual(['1@7 2@7 2@8 3@7', ''])
    expect(() => ai.send(1, 'noise', 5)).toThrow(
      'the payload of signal "noise" must be of type vector, not 5',
    )
  })

  test('a tree sends them too, and one can interrupt a branch', () => {
    const { ai, spawn, task, events } = stage()
    const listener = spawn(
      withKeys(
        bt.memorySelector(bt.interruptOn('spotted', { into: 'target' }, task('patrol')), task('hunt')),
      ),
    )
    const caller = spawn(withKeys(bt.runOnce(bt.send('spotted', { payload: 'self' }))))
    expect(events(2)).toEqual(['patrol:start', 'patrol:preempted hunt:start'])
    expect(ai.get(listener, keys.target)).toBe(caller)
  })

  test('an entity in a payload is none if it is removed on the way', () => {
    const { world, ai, spawn } = stage()
    const eid = spawn(withKeys(bt.waitFor('kill', { into: 'target' })))
    const victim = addEntity(world)
    ai.send(eid, 'kill', victim)
    removeEntity(world, victim)
    expect(addEntity(world)).toBe(victim)
    ai.step()
    expect([ai.statusOf(eid), ai.get(eid, keys.target)]).toEqual([Status.Success, 0])
  })

  test('a loop hears each signal once', () => {
    const { ai, spawn, does, events } = stage()
    const eid = spawn(bt.repeat(Infinity, bt.memorySequence(bt.waitFor('go'), does('went', 'S'))))
    events(1)
    ai.send(eid, 'go')
    expect(events(2)).toEqual(['went', ''])
  })

  test('an agent that only waits is not walked, and its next dt is one step all the same', () => {
    const { ai, spawn, log, after } = stage()
    const waits = bt.parallel({ success: 'one' }, bt.waitFor('go'), bt.timeout(9, bt.wait(5)))
    const tree = bt.compile(
      bt.memorySequence(
        waits,
        bt.effect('done', (_, ctx) => void log.push([ctx.time, ctx.dt])),
      ),
    )
    const inspector = inspect(ai)
    spawn(tree)
    const called = spawn(tree)
    after(20, () => {})
    ai.send(called, 'go')
    after(31, () => {})
    expect(log).toEqual([
      [2.1, 0.1],
      [5.1, 0.1],
    ])
    expect(inspector.countsOf(tree).visits[0]).toBe(5)
  })
})

describe('several signals in one step', () => {
  const suffer = bt.set('hp', 'hp - damage')
  const takeHit = (options = {}) =>
    bt.memorySequence(bt.waitFor('hit', { into: 'damage', ...options }), suffer)
  const slowHit = bt.action('flinch', { start() {}, tick: () => Status.Success })
  const ignoring = (node) => bt.forceSuccess(node)
  const LISTENERS = {
    'a root': takeHit(),
    'a loop': bt.repeat(Infinity, takeHit()),
    'an action with a start': bt.memorySequence(takeHit(), slowHit),
    'a condition': bt.sequence(bt.received('hit', { into: 'damage' }), suffer),
    'an interruption': bt.memorySelector(bt.interruptOn('hit', { into: 'damage' }, bt.wait(99)), suffer),
    'a lane': bt.parallel(bt.wait(99), bt.repeat(Infinity, takeHit())),
    'a transition': bt.stateMachine({
      well: { run: bt.wait(99), transitions: [{ signal: 'hit', into: 'damage', to: 'hurt' }] },
      hurt: { run: suffer, transitions: [{ on: 'done', to: 'well' }] },
    }),
  }

  function healthAfter(root, hits, steps = 1) {
    const { ai, spawn, after } = stage()
    const eid = spawn(withKeys(root))
    ai.step()
    for (const hit of hits) ai.send(eid, 'hit', hit)
    return after(steps, () => ai.get(eid, keys.hp)).at(-1)
  }

  test.each(Object.entries(LISTENERS))('are each heard once, in that step, by %s', (_, root) => {
    expect([1, 5].map((steps) => healthAfter(root, [10, 20, 10], steps))).toEqual([60, 60])
  })

  test('one ends one of several waits in a row, and a wait in each branch of a parallel', () => {
    const three = [takeHit(), takeHit(), takeHit()]
    const interrupted = LISTENERS['an interruption']
    expect(healthAfter(bt.memorySequence(...three), [10], 5)).toBe(90)
    expect(healthAfter(bt.memorySequence(...three), [10, 20], 5)).toBe(70)
    expect(healthAfter(bt.memorySequence(interrupted, interrupted), [10], 5)).toBe(90)
    expect(healthAfter(bt.parallel(...three), [10], 5)).toBe(70)
    expect(healthAfter(bt.repeat(Infinity, bt.parallel(...three)), [10, 1], 5)).toBe(67)
  })

  test('every condition sees a signal that another node has heard', () => {
    const { 'a condition': look } = LISTENERS
    expect(healthAfter(bt.selector(bt.forceFailure(look), look), [10])).toBe(80)
    expect(healthAfter(bt.selector(bt.interruptOn('hit', bt.wait(9)), look), [10])).toBe(90)
  })

  test('a listener may choose to hear only the latest, whatever the others do', () => {
    const latest = bt.repeat(Infinity, takeHit({ latest: true }))
    expect(healthAfter(latest, [10, 20, 5], 3)).toBe(95)
    expect(healthAfter(bt.parallel(latest, LISTENERS['a loop']), [10, 20, 5], 3)).toBe(60)
  })

  test('those that find nobody listening are not kept', () => {
    expect(healthAfter(bt.memorySequence(takeHit(), bt.wait(0.2)), [10, 20, 30], 9)).toBe(90)
  })

  test('time passes once', () => {
    const { ai, spawn, log } = stage()
    const clock = bt.action('clock', (_, { dt }) => log.push(dt) && Status.Running)
    const eid = spawn(withKeys(bt.parallel(clock, LISTENERS['a loop'])))
    for (const hit of [1, 2, 3]) ai.send(eid, 'hit', hit)
    ai.step()
    expect(log).toEqual([0.1, 0, 0])
  })

  test('a state machine follows them in the order of sending', () => {
    const state = (signal, to, hp) => ({
      run: bt.memorySequence(bt.set('hp', hp), bt.wait(99)),
      transitions: [{ signal, to }],
    })
    const door = withKeys(
      bt.stateMachine({ shut: state('open', 'ajar', 0), ajar: state('close', 'shut', 1) }),
    )
    fc.assert(
      fc.property(fc.array(fc.constantFrom('open', 'close'), { minLength: 1 }), (orders) => {
        const { ai, spawn } = stage()
        const eid = spawn(door)
        for (const order of orders) ai.send(eid, order)
        ai.step()
        expect(ai.get(eid, keys.hp)).toBe(Number(orders.at(-1) === 'open'))
      }),
      { seed: 1 },
    )
  })

  test('they come in order, whomever they were for, and through a snapshot', () => {
    const send = fc.record({ to: fc.nat(3), signal: fc.constantFrom('hit', 'heal') })
    fc.assert(
      fc.property(fc.array(send, { maxLength: 30 }), (sends) => {
        const { ai, spawn, log } = stage()
        const note = (signal) =>
          ignoring(
            bt.sequence(
              bt.received(signal, { into: 'damage' }),
              bt.effect('note', (eid) => void (eid === 1 && log.push([signal, ai.get(eid, keys.damage)]))),
            ),
          )
        const tree = withKeys(bt.sequence(note('hit'), note('heal')))
        for (const squad of [1, 2]) spawn(tree, { squad })
        for (const [i, { to, signal }] of sends.entries())
          if (to === 0) ai.send(1, signal, i)
          else if (to === 3) ai.broadcast(signal, i)
          else ai.sendToSquad(to, signal, i)
        ai.restore(ai.snapshot())
        ai.step()
        ai.step()
        const mine = sends.flatMap(({ to, signal }, i) => (to === 2 ? [] : [[signal, i]]))
        for (const name of ['hit', 'heal'])
          expect(log.filter(([signal]) => signal === name)).toEqual(
            mine.filter(([signal]) => signal === name),
          )
      }),
      { seed: 1 },
    )
  })

  test('a squad that passes a signal on does not multiply it', () => {
    const { ai, spawn, log, after } = stage()
    const relay = bt.sequence(
      bt.received('alarm'),
      bt.effect('hear', () => void log.push(1)),
      bt.send('alarm'),
    )
    for (let i = 0; i < 5; i++) spawn(relay)
    ai.broadcast('alarm')
    expect(after(4, () => log.splice(0).length)).toEqual([5, 25, 25, 25])
  })

  test('signals that do multiply are cut off, with the remedy', () => {
    const { ai, spawn, after } = stage()
    const answer = (heard, sent) => bt.compile(bt.sequence(bt.received(heard), bt.send(sent)))
    for (const tree of [answer('ping', 'pong'), answer('pong', 'ping')])
      for (let i = 0; i < 9; i++) spawn(tree)
    ai.broadcast('ping')
    expect(() => after(9, () => {})).toThrow(/signal "p.ng" multiplies.* only the latest/)
  })
})

describe('a misspelt signal', () => {
  test('is refused where the game lists its signals', () => {
    const ai = bt.createBehaviorSystem(createWorld(), { signals: ['hit', 'noise'] })
    const eid = addEntity(ai.world)
    expectTypeOf(ai.broadcast).parameter(0).toEqualTypeOf<'hit' | 'noise'>()
    for (const root of [bt.waitFor('hti'), bt.send('hti')])
      expect(() => ai.attach(eid, bt.compile(root))).toThrow('tree: unknown signal "hti"; known: hit, noise')
    ai.attach(eid, bt.compile(bt.waitFor('hit')))
    ai.send(eid, 'noise')
    expect(() => ai.send(eid, 'hti')).toThrow('unknown signal "hti"')
    expect(() => ai.broadcast('hti')).toThrow('unknown signal "hti"')
  })

  test('is otherwise known to the inspector, until a tree listens for it', () => {
    const { ai, spawn } = stage()
    const eid = spawn(bt.waitFor('hit'))
    for (const signal of ['hit', 'hti']) ai.send(eid, signal)
    ai.broadcast('dawn')
    const inspector = inspect(ai)
    expect(inspector.straySignals()).toEqual(['hti', 'dawn'])
    spawn(bt.waitFor('dawn'))
    expect(inspector.straySignals()).toEqual(['hti'])
  })
})

test.each([
  [({ send }) => send(2, 'help'), 'two'],
  [({ squad, sendToSquad }) => sendToSquad(squad, 'help'), 'three'],
  [({ broadcast }) => broadcast('help'), 'two three'],
  [({ wake }) => wake(4), 'four'],
])('a leaf can send and wake through its context (%#)', (call, heard) => {
  const { spawn, log, events } = stage()
  const say = (name) => bt.action(name, { waits: true, tick: () => log.push(name) && bt.Status.Running })
  spawn(
    bt.runOnce(
      bt.delay(
        0.3,
        bt.effect('call', (_, ctx) => call(ctx)),
      ),
    ),
    { squad: 7 },
  )
  spawn(bt.memorySequence(bt.waitFor('help'), say('two')))
  spawn(bt.memorySequence(bt.waitFor('help'), say('three')), { squad: 7 })
  spawn(say('four'))
  expect(events(5)[4]).toBe(heard)
})

test('a payload that is sent before its first listener is attached is as it was sent', () => {
  const { ai, world, spawn } = stage()
  const [gone, foe] = [addEntity(world), addEntity(world)]
  const spot = { x: 1, y: 2 }
  ai.broadcast('gone', gone)
  ai.broadcast('foe', foe)
  ai.broadcast('at', spot)
  ai.broadcast('note', spot)
  spot.x = 77
  removeEntity(world, gone)
  expect(addEntity(world)).toBe(gone)
  const blackboard = { gone: key.entity(), foe: key.entity(), at: key.vector(), note: key.opaque() }
  const names = Object.keys(blackboard)
  const eid = spawn(
    bt.compile(bt.parallel(...names.map((into) => bt.waitFor(into, { into }))), { blackboard }),
  )
  ai.step()
  expect(names.map((name) => ai.get(eid, name))).toEqual([0, foe, { x: 1, y: 2 }, spot])
  expect(ai.get(eid, 'note')).toBe(spot)
})
