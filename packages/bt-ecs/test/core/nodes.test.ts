import * as bt from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { Status } = bt

describe('sequences and selectors', () => {
  test('empty ones succeed and fail', () => {
    const { spawn, statuses } = stage()
    const results = [bt.sequence, bt.memorySequence, bt.selector, bt.memorySelector].map((empty) =>
      statuses(spawn(empty()), 1),
    )
    expect(results).toEqual(['S', 'S', 'F', 'F'])
  })

  test.each([
    ['reactive', bt.selector, bt.sequence, 6],
    ['memory', bt.memorySelector, bt.memorySequence, 2],
  ])('a patrolling tick of the %s guard visits a known number of nodes', (_, selector, sequence, visits) => {
    const { ai, spawn, is, does, events } = stage()
    const eid = spawn(
      selector(
        sequence(is('hurt', 'F'), does('flee')),
        sequence(is('near', 'F'), does('chase')),
        does('patrol'),
      ),
    )
    const inspector = inspect(ai)
    inspector.watch(eid)
    events(2)
    expect(inspector.traceOf(eid).events).toHaveLength(visits)
  })

  test('a root that finishes starts again on the next tick', () => {
    const { spawn, does, events } = stage()
    spawn(bt.memorySequence(does('a', 'S'), does('b', 'RS')))
    expect(events(3)).toEqual(['a b', 'b b:success', 'a b'])
  })

  test('an earlier child that turns to running stops the later one once', () => {
    const { spawn, does, events } = stage()
    spawn(bt.sequence(does('one', 'SR'), does('two')))
    expect(events(3)).toEqual(['one two', 'one two:preempted', 'one'])
  })

  test('a checkpoint sequence keeps its place after a failure', () => {
    const { spawn, does, events } = stage()
    spawn(bt.checkpointSequence(does('a', 'S'), does('b', 'FFS')))
    expect(events(4)).toEqual(['a b', 'b', 'b', 'a b'])
  })
})

describe('actions', () => {
  test('the loser stops before the winner starts', () => {
    const { spawn, is, task, events } = stage()
    spawn(bt.selector(bt.sequence(is('hurt', 'FSSF'), task('flee')), task('patrol')))
    expect(events(4)).toEqual([
      'hurt? patrol:start',
      'hurt? patrol:preempted flee:start',
      'hurt?',
      'hurt? flee:preempted patrol:start',
    ])
  })

  test('one that ends by itself is stopped with its own result, and not aborted', () => {
    const { spawn, task, events } = stage()
    spawn(task('walk', 'RSRF'))
    expect(events(4)).toEqual(['walk:start', 'walk:success', 'walk:start', 'walk:failure'])
  })

  test('check can finish it on entry, without start or stop', () => {
    const { spawn, log, statuses } = stage()
    const hook = () => void log.push('hook')
    expect(
      statuses(
        spawn(bt.action('go', { check: () => Status.Success, start: hook, tick: hook, stop: hook })),
        2,
      ),
    ).toBe('SS')
    expect(log).toEqual([])
  })

  test('one that is entered and displaced in one tick gets neither hook', () => {
    const { spawn, is, task, events } = stage()
    spawn(bt.parallel(task('walk'), is('safe', 'F')))
    expect(events(1)).toEqual(['safe?'])
  })

  test('hooks may be methods', () => {
    class Counter {
      ticks = 0
      tick() {
        return ++this.ticks < 2 ? Status.Running : Status.Success
      }
    }
    const { spawn, statuses } = stage()
    expect(statuses(spawn(bt.action('count', new Counter())), 2)).toBe('RS')
  })
})

describe('timers', () => {
  test.each([
    [3, 30],
    [0.3, 3],
    [0.7, 7],
    [0.25, 3],
    [0, 0],
  ])('wait(%s) ends %s steps after it began', (seconds, steps) => {
    const { spawn, statuses } = stage()
    expect(statuses(spawn(bt.wait(seconds)), steps + 1)).toBe(`${'R'.repeat(steps)}S`)
  })

  test('one tree keeps its times at any rate', () => {
    const tree = bt.compile(bt.wait(0.5))
    const [slow, fast] = [stage({ hz: 4 }), stage({ hz: 60 })].map(({ spawn, statuses }) =>
      statuses(spawn(tree), 40).indexOf('S'),
    )
    expect([slow, fast]).toEqual([2, 30])
  })

  test('each agent has its own cooldown', () => {
    const { ai, spawn, after } = stage()
    const fired = { 1: [], 2: [] }
    const tree = bt.compile(
      bt.cooldown(
        5,
        bt.effect('fire', (eid) => void fired[eid].push(ai.steps)),
      ),
    )
    spawn(tree)
    after(10, () => {})
    spawn(tree)
    after(60, () => {})
    expect(fired).toEqual({ 1: [0, 50], 2: [10, 60] })
  })

  test('a cooldown follows a failure too, but not an interruption', () => {
    const { spawn, is, does, events } = stage()
    spawn(bt.sequence(is('on', 'SFS'), bt.cooldown(0.2, does('a', 'RRF'))))
    expect(events(5)).toEqual(['on? a', 'on? a:preempted', 'on? a', 'on?', 'on? a'])
  })

  test('a timeout stops its child and fails', () => {
    const { spawn, does, task, events } = stage()
    spawn(bt.memorySelector(bt.timeout(0.2, does('slow')), task('other')))
    expect(events(3)).toEqual(['slow', 'slow', 'slow:timeout other:start'])
  })

  test.each([1, 4, 16, 64])('the earlier of two deadlines wins at one tick in %s', (every) => {
    const { spawn, statuses } = stage({ lod: { tier: () => 0, tiers: [{ every }] } })
    const firstResult = (limit, seconds) =>
      /[SF]/.exec(statuses(spawn(bt.timeout(limit, bt.wait(seconds))), 200))[0]
    expect([firstResult(3, 2), firstResult(2, 3)]).toEqual(['S', 'F'])
  })

  test('a duration can come from the agent, and is read on entry', () => {
    const { ai, spawn, after } = stage()
    const keys = bt.blackboard({ pause: bt.key.number({ column: Float32Array.of(0, 1, 4, 0.3) }) })
    const tree = bt.compile(bt.wait(keys.pause), { blackboard: keys })
    const agents = [spawn(tree), spawn(tree), spawn(tree)]
    ai.step()
    ai.set(agents[0], keys.pause, 2)
    const done = after(41, () => agents.map((eid) => ai.statusOf(eid) === Status.Success))
    const endings = (i) => done.flatMap((step, tick) => (step[i] ? [tick + 1] : []))
    expect([endings(0), endings(1), endings(2)[0]]).toEqual([[10, 31], [40], 3])
  })

  test('a delay waits before its child, and a rate limit repeats the last result', () => {
    const { spawn, is, does, events, statuses } = stage()
    const eid = spawn(bt.rateLimit(0.3, is('seen', 'SFFF')))
    spawn(bt.delay(0.2, does('late', 'S')))
    expect(events(4)).toEqual(['seen?', '', 'late', 'seen?'])
    expect(statuses(eid, 2)).toBe('FF')
  })

  test('a service runs on entry and at its interval, while its branch is active', () => {
    const { ai, spawn, is, after } = stage()
    const runs = []
    spawn(
      bt.sequence(
        is('on', 'SSSSSSSF'),
        bt.service({ every: 0.3, run: () => void runs.push(ai.steps) }, bt.wait(9)),
      ),
    )
    after(15, () => {})
    expect(runs).toEqual([0, 3, 6])
  })

  test('jitter varies the interval within its bounds', () => {
    const { ai, spawn, after } = stage()
    const runs = []
    spawn(bt.service({ every: 1, jitter: 0.3, run: () => void runs.push(ai.steps) }, bt.wait(Infinity)))
    after(1000, () => {})
    expect(new Set(runs.slice(1).map((step, i) => step - runs[i]))).toEqual(new Set([8, 9, 10, 11, 12, 13]))
  })
})

describe('loops', () => {
  test('repeat loses no time between runs', () => {
    const { spawn, statuses } = stage()
    expect(statuses(spawn(bt.repeat(3, bt.wait(0.2))), 7)).toBe('RRRRRRS')
  })

  test('retry counts the first try, and repeatUntilFailure ends in success', () => {
    const { spawn, does, statuses } = stage()
    expect(statuses(spawn(bt.repeatUntilFailure(does('a', 'SSF'))), 3)).toBe('RRS')
    expect(statuses(spawn(bt.retry(3, does('a', 'F'))), 3)).toBe('RRF')
  })

  test('an endless loop over an instant child gives way to the next agent', () => {
    const { spawn, does, events } = stage()
    spawn(bt.repeat(Infinity, bt.retry(Infinity, does('fails', 'F'))))
    spawn(does('next'))
    expect(events(2)).toEqual(['fails next', 'fails next'])
  })

  test('a random count takes every whole value of its range', () => {
    const { spawn, does, statuses } = stage()
    const runs = statuses(spawn(bt.repeat([1, 3], does('a', 'S'))), 200).match(/R*S/g)
    expect(new Set(runs.map((run) => run.length))).toEqual(new Set([1, 2, 3]))
  })
})

describe('parallels', () => {
  test('k of n succeeds at the kth, skips the finished and stops the rest', () => {
    const { spawn, does, events } = stage()
    spawn(bt.parallel({ success: 2 }, does('a', 'S'), does('b', 'RS'), does('c')))
    expect(events(2)).toEqual(['a b c', 'b b:success c:preempted'])
  })

  test('it fails as soon as success is out of reach', () => {
    const { spawn, does, statuses } = stage()
    expect(statuses(spawn(bt.parallel({ success: 2 }, does('a', 'F'), does('b', 'RF'), does('c'))), 2)).toBe(
      'RF',
    )
  })

  test('a monitor is ticked again on request', () => {
    const { spawn, is, does, events } = stage()
    spawn(bt.parallel({ again: true }, is('safe', 'SSF'), does('walk')))
    expect(events(3)).toEqual(['safe? walk', 'safe? walk', 'safe? walk:preempted'])
  })

  test('aborting nested ones ends each leaf once', () => {
    const { spawn, is, task, events } = stage()
    spawn(bt.sequence(is('on', 'SF'), bt.parallel(task('a'), bt.parallel(task('b'), task('c')))))
    expect(events(3)).toEqual([
      'on? a:start b:start c:start',
      'on? a:preempted b:preempted c:preempted',
      'on?',
    ])
  })

  test('parallelAll runs every child to its end', () => {
    const { spawn, does, statuses } = stage()
    expect(statuses(spawn(bt.parallelAll(does('a', 'F'), does('b', 'RRS'))), 3)).toBe('RRF')
  })

  test.each([
    ['immediately', 'RRF'],
    ['wait', 'RRRRF'],
  ])('simpleParallel gives the result of its main task: %s', (finish, expected) => {
    const { spawn, does, statuses } = stage()
    expect(
      statuses(
        spawn(bt.simpleParallel({ finish }, does('main', 'RRF'), does('back', 'SRRRS'))),
        expected.length,
      ),
    ).toBe(expected)
  })
})

describe('branches and guards', () => {
  test('ifThenElse keeps its choice, and whileDoElse stops one branch before it enters the other', () => {
    for (const [branch, second] of [
      [bt.ifThenElse, 'then'],
      [bt.whileDoElse, 'c? then:preempted else'],
    ]) {
      const { spawn, is, does, events } = stage()
      spawn(branch(is('c', 'SF'), does('then'), does('else')))
      expect(events(2)).toEqual(['c? then', second])
    }
  })

  test('switchOn follows a key', () => {
    const { ai, spawn, does, events } = stage()
    const keys = bt.blackboard({ mood: bt.key.enum(['calm', 'alert', 'scared']) })
    const eid = spawn(
      bt.compile(bt.switchOn(keys.mood, { calm: does('stroll'), scared: does('run') }, does('look')), {
        blackboard: keys,
      }),
    )
    const seen = ['calm', 'scared', 'alert'].flatMap((mood) => ai.set(eid, keys.mood, mood) ?? events(1))
    expect(seen).toEqual(['stroll', 'stroll:preempted run', 'run:preempted look'])
  })

  test.each([
    ['none', ['c? low', 'low', 'low', 'low']],
    ['self', ['c? low', 'low', 'low', 'low']],
    ['lowerPriority', ['c? low', 'c? low:preempted high', 'high', 'high']],
    ['both', ['c? low', 'c? low:preempted high', 'c? high', 'c? high:preempted low']],
  ])('a guard that aborts %s, under a memory selector', (abort, expected) => {
    const { spawn, is, does, events } = stage()
    spawn(bt.memorySelector(bt.guard(is('c', 'FSSF'), { abort }, does('high')), does('low')))
    expect(events(4)).toEqual(expected)
  })

  test('a guard whose branch fails at once does not keep interrupting', () => {
    const { spawn, is, does, task, events } = stage()
    spawn(bt.memorySelector(bt.guard(is('c', 'S'), { abort: 'both' }, does('high', 'F')), task('low')))
    expect(events(3)).toEqual(['c? high low:start', 'c?', 'c?'])
  })

  test('hysteresis holds between its thresholds, in either direction', () => {
    const values = [0, 6, 8, 6, 5, 6]
    const value = (_, ctx) => values[Math.round(ctx.time * 10) - 1]
    const run = (thresholds) => {
      const { spawn, statuses } = stage()
      return statuses(spawn(bt.hysteresis(value, thresholds)), values.length)
    }
    expect([run({ on: 8, off: 5 }), run({ on: 5, off: 8 })]).toEqual(['FFSSFF', 'SSFFSS'])
  })
})

describe('choice', () => {
  const share = (log, event) => log.filter((each) => each === event).length / log.length

  test('utility takes the best, holds on with inertia, and falls back in order', () => {
    const { spawn, does, events } = stage()
    const rising = (_, ctx) => [0.4, 0.54, 0.6][Math.round(ctx.time * 10) - 1]
    spawn(
      bt.utility(
        bt.option(0.5, does('steady')),
        bt.option(rising, does('rising')),
        bt.option(2, does('broken', 'F')),
        bt.option(0, does('never')),
      ),
    )
    expect(events(3)).toEqual(['broken steady', 'broken steady', 'broken rising steady:preempted'])
  })

  test.each([
    ['linear', 0.25],
    ['quadratic', 0.0625],
    ['cubic', 0.015625],
    ['sqrt', 0.5],
    ['smoothstep', 0.15625],
    ['bell', 0.75],
    [(x) => 1 - x / 2, 0.875],
  ])('the curve %s gives %s a quarter of the way', (curve, score) => {
    const { spawn, does, events } = stage()
    const curved = bt.option(
      { considerations: [{ value: 25, from: 30, to: 10, curve }] },
      does('curved', 'F'),
    )
    spawn(
      bt.utility(
        curved,
        bt.option(score + 1e-9, does('above', 'F')),
        bt.option(score - 1e-9, does('below', 'F')),
      ),
    )
    expect(events(1)).toEqual(['above curved below'])
  })

  test('weights and chances are kept to', () => {
    const { spawn, does, log, after } = stage()
    spawn(
      bt.weightedRandom(
        [3, 1, 0],
        bt.selector(bt.chance(0.2, does('a', 'S')), does('b', 'S')),
        does('c', 'S'),
        does('d', 'S'),
      ),
    )
    after(20_000, () => {})
    for (const [event, expected] of Object.entries({ a: 0.15, b: 0.6, c: 0.25, d: 0 }))
      expect(share(log, event)).toBeCloseTo(expected, 1.7)
  })

  test('a shuffle gives every order equally often', () => {
    const { spawn, does, events } = stage()
    spawn(bt.shuffleSequence(does('a', 'S'), does('b', 'S'), does('c', 'S')))
    const orders = events(12_000)
    expect(new Set(orders).size).toBe(6)
    for (const order of new Set(orders)) expect(share(orders, order)).toBeCloseTo(1 / 6, 1.5)
  })

  test("an agent's stream depends on the seed, and not on what others draw", () => {
    const draws = (seed, othersDraw) => {
      const { spawn, log, after } = stage({ seed })
      spawn(bt.effect('other', (_, ctx) => void (othersDraw && ctx.random())))
      spawn(bt.effect('draw', (_, ctx) => void log.push(ctx.random())))
      return after(3, () => log.pop())
    }
    expect(draws(1, true)).toEqual(draws(1, false))
    expect(draws(2, false)).not.toEqual(draws(1, false))
  })
})

test('a state machine moves on a condition, a signal and completion', () => {
  const { ai, spawn, is, task, events } = stage()
  const eid = spawn(
    bt.stateMachine({
      patrol: { run: task('patrol'), transitions: [{ when: is('seen', 'FSF'), to: 'chase' }] },
      chase: { run: task('chase'), transitions: [{ signal: 'lost', to: 'search' }] },
      search: { run: task('search', 'RRRRF'), transitions: [{ on: 'failure', to: 'patrol' }] },
    }),
  )
  expect(events(3)).toEqual(['seen? patrol:start', 'seen? patrol:preempted chase:start', ''])
  ai.send(eid, 'lost')
  expect(events(2)).toEqual(['chase:preempted search:start', 'search:failure patrol:start'])
})

describe('limit', () => {
  function flankers(limit, squads) {
    const scene = stage({ onError: () => {} })
    const inside = new Set()
    const broken = new Set()
    const flank = bt.action('flank', {
      start: (eid) => void inside.add(eid),
      tick: (eid) => (broken.delete(eid) ? undefined : Status.Running),
      stop: (eid) => void inside.delete(eid),
    })
    const tree = bt.compile(bt.selector(bt.limit(limit, flank), scene.task('cover')))
    for (const squad of squads) scene.spawn(tree, { squad })
    return { ...scene, broken, flanking: () => scene.after(1, () => [...inside].sort())[0] }
  }

  test('counts by squad, or over the world', () => {
    expect(flankers(2, [1, 1, 1, 900, 900, 900]).flanking()).toEqual([1, 2, 4, 5])
    expect(flankers({ max: 2, scope: 'world' }, [1, 2, 3]).flanking()).toEqual([1, 2])
  })

  test('is released however the branch ends', () => {
    const { ai, broken, flanking } = flankers(1, [0, 0, 0, 0, 5])
    expect(flanking()).toEqual([1, 5])
    broken.add(1)
    expect(flanking()).toEqual([2, 5])
    ai.setSquad(2, 5)
    expect(flanking()).toEqual([3, 5])
    ai.detach(5)
    expect(flanking()).toEqual([2, 3])
  })

  test('an agent takes one place in a pool, whichever of its limits it is in', () => {
    const { spawn, is, task, events } = stage()
    const door = (child) => bt.limit({ max: 1, pool: 'door' }, child)
    const tree = bt.compile(
      bt.selector(bt.sequence(is('hurry', 'FS'), door(task('run'))), door(task('walk'))),
    )
    spawn(tree)
    spawn(tree)
    expect(events(2)).toEqual(['hurry? walk:start hurry?', 'hurry? walk:preempted run:start hurry?'])
  })

  test('a named pool spans trees', () => {
    const { spawn, task, events } = stage()
    for (const name of ['a', 'b']) spawn(bt.limit({ max: 1, pool: 'door' }, task(name)))
    expect(events(1)).toEqual(['a:start'])
  })
})

test('a composite of your own keeps scratch, and its children stop with it', () => {
  const { spawn, is, does, events } = stage()
  const alternate = bt.composite('alternate', {
    ports: { turn: bt.scratch() },
    tick(_, __, children, ports) {
      children.tick(ports.turn++ % children.count)
      return Status.Running
    },
  })
  spawn(bt.sequence(is('on', 'SSSFS'), alternate(does('a'), does('b'))))
  expect(events(5)).toEqual(['on? a', 'on? b', 'on? a', 'on? a:preempted b:preempted', 'on? a'])
})
