import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  entityExists,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
  withVersioning,
} from 'bitecs'
import * as bt from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { Status } = bt
const each = (run) => bt.compile(bt.effect('each', run))

describe('the clock', () => {
  test.each([30, 60, 144, 7])('a minute at %s frames a second is 600 steps', (rate) => {
    const { ai } = stage()
    for (let frame = 0; frame < 60 * rate; frame++) ai.update(1 / rate)
    expect([ai.steps, ai.time, ai.droppedSeconds]).toEqual([600, 60, 0])
  })

  test('alpha is the way to the next step', () => {
    const { ai } = stage({ hz: 20 })
    expect(ai.update(0.125)).toBe(2)
    expect(ai.alpha).toBeCloseTo(0.5)
  })

  test('catch-up is capped, and the rest reported', () => {
    const { ai, spawn, log } = stage({ maxSteps: 3 })
    spawn(each((_, ctx) => void log.push(ctx.dt)))
    expect(ai.update(60.05)).toBe(3)
    expect(ai.droppedSeconds).toBeCloseTo(59.7)
    expect(ai.alpha).toBeCloseTo(0.5)
    expect(log).toEqual([0.1, 0.1, 0.1])
    expect(ai.update(Number.MAX_VALUE)).toBe(3)
  })

  test('pause and time scale', () => {
    const { ai } = stage()
    ai.paused = true
    expect(ai.update(1)).toBe(0)
    ai.step()
    ai.paused = false
    ai.timeScale = 2
    expect([ai.update(0.2), ai.steps]).toEqual([4, 5])
    expect(() => Object.assign(ai, { timeScale: -1 })).toThrow('timeScale must be')
  })

  test.each([Number.NaN, -0.1, Infinity, undefined, '0.1', null])(
    'a frame time of %s throws and changes nothing',
    (seconds) => {
      const { ai } = stage()
      ai.update(0.05)
      expect(() => ai.update(seconds)).toThrow('frame time')
      expect([ai.steps, ai.alpha, ai.droppedSeconds]).toEqual([0, 0.5, 0])
    },
  )

  test('timers do not drift on a clock that has run for years', () => {
    const { ai, spawn, statuses } = stage({ startStep: 5 * 2 ** 28 - 20 })
    const eid = spawn(bt.wait(3))
    expect(statuses(eid, 62)).toBe(`${'R'.repeat(30)}S`.repeat(2))
    expect(ai.steps).toBe(5 * 2 ** 28 + 42)
  })

  test("the game's systems run around each step", () => {
    const scene = stage({
      beforeStep: () => scene.log.push('before'),
      afterStep: () => scene.log.push('after'),
    })
    scene.spawn(scene.does('tick'))
    scene.ai.update(0.2)
    expect(scene.log.join(' ')).toBe('before tick after before tick after')
  })

  test('a beforeStep that throws loses no time', () => {
    const failures = ['once']
    const { ai } = stage({ beforeStep: () => failures.pop() && JSON.parse('') })
    expect(() => ai.update(0.2)).toThrow()
    expect(ai.update(0)).toBe(2)
  })

  test('slicing spreads a step over its frames, and ticks everyone at the same rate', () => {
    const { ai, spawn, log } = stage({ slice: true })
    const tree = each((eid) => void log.push(eid))
    const agents = Array.from({ length: 600 }, () => spawn(tree))
    const frames = Array.from({ length: 60 }, () => {
      ai.update(1 / 60)
      return log.splice(0)
    })
    for (const frame of frames) expect(Math.abs(frame.length - 100)).toBeLessThanOrEqual(1)
    expect(frames.flat()).toEqual(Array(10).fill(agents).flat())
  })
})

describe('components', () => {
  test('a game can query agents, and read their running indices, timers and cooldowns', () => {
    const { world, ai, spawn, does } = stage()
    const tree = bt.compile(bt.memorySequence(bt.cooldown(5, does('a', 'S')), bt.wait(2)))
    const [other, eid] = [spawn(does('b')), spawn(tree)]
    ai.step()
    const component = ai.componentOf(tree)
    const row = ai.Agent.row[eid]
    expect([[...query(world, [ai.Agent])], [...query(world, [component])]]).toEqual([[other, eid], [eid]])
    expect(tree.nodes[component.running[0][row]].kind.name).toBe('wait')
    expect(component.cooldowns[0][row] - ai.now).toBe(50)
    expect(component.timers[0][row] - ai.now).toBe(20)
  })

  test("memory follows each tree's own agents", () => {
    const { ai, spawn, does } = stage()
    const civilian = bt.compile(does('stroll'))
    const guard = bt.compile(bt.selector(...Array.from({ length: 250 }, () => bt.cooldown(1, bt.wait(1)))))
    for (let i = 0; i < 30_000; i++) spawn(i % 100 ? civilian : guard)
    const { cooldowns, timers } = ai.componentOf(guard)
    expect(cooldowns).toHaveLength(250)
    expect(cooldowns[0].length).toBeLessThanOrEqual(2 * 300)
    // 250 waits share one column; the other says until when the agent sleeps.
    expect(timers).toHaveLength(2)
  })

  test('reserve grows the columns once, and keeps what is in them', () => {
    const { ai, spawn, statuses } = stage()
    const tree = bt.compile(bt.wait(0.2))
    const first = spawn(tree)
    ai.step()
    ai.reserve(tree, 5000)
    const { entity } = ai.componentOf(tree)
    for (let i = 0; i < 5000; i++) spawn(tree)
    expect(ai.componentOf(tree).entity).toBe(entity)
    expect([entity.length, statuses(first, 2)]).toEqual([5001, 'RS'])
    expect(() => ai.reserve(tree, -1)).toThrow('the number of agents must be a whole number from 0')
  })

  test('a tick goes on in the new columns when a leaf makes them grow', () => {
    const { ai, spawn, statuses } = stage()
    const breed = bt.effect('breed', () => ai.reserve(tree, 5000))
    const tree = bt.compile(bt.memorySequence(bt.wait(0.1), breed, bt.set('n', 'n + 1'), bt.wait(0.2)), {
      blackboard: { n: bt.key.number() },
    })
    const [first, second] = [spawn(tree), spawn(tree)]
    expect(statuses(first, 4)).toBe('RRRS')
    expect([ai.get(first, 'n'), ai.get(second, 'n')]).toEqual([1, 1])
  })

  test('a leaf may step another world that runs the same tree', () => {
    const [outer, inner] = [stage(), stage()]
    const lookAhead = bt.effect('look ahead', (_, { world }) => {
      if (world === outer.world) inner.after(3, () => {})
    })
    const tree = bt.compile(bt.sequence(lookAhead, bt.set('n', 'n + 1')), {
      blackboard: { n: bt.key.number() },
    })
    const [real, imagined] = [outer.spawn(tree), inner.spawn(tree)]
    outer.after(2, () => {})
    expect([outer.ai.get(real, 'n'), inner.ai.get(imagined, 'n')]).toEqual([2, 6])
  })

  test('each of hundreds of keys has a column of its own', () => {
    const { ai, spawn } = stage()
    const names = Array.from({ length: 300 }, (_, i) => `k${i}`)
    const blackboard = Object.fromEntries(names.map((name) => [name, bt.key.number()]))
    const tree = bt.compile(bt.sequence(...names.map((name, i) => bt.set(name, `${name} + ${i}`))), {
      blackboard,
    })
    const eid = spawn(tree)
    ai.step()
    ai.reserve(tree, 100)
    ai.step()
    expect(names.map((name) => ai.get(eid, name))).toEqual(names.map((_, i) => 2 * i))
  })

  test('trees without agents give their memory back, and keep their components', () => {
    const { world, ai, spawn, task, events } = stage()
    const crowd = bt.compile(task('stroll'), { blackboard: { note: bt.key.opaque() } })
    const component = ai.componentOf(crowd)
    for (const eid of Array.from({ length: 5000 }, () => spawn(crowd))) removeEntity(world, eid)
    ai.step()
    expect(component.entity).toHaveLength(0)

    const eid = spawn(crowd)
    const numbers = new Set()
    for (let i = 0; i < 500; i++) {
      ai.attach(eid, bt.compile(bt.wait(i)))
      numbers.add(ai.Agent.tree[eid])
      if (i % 3 === 0) ai.step()
    }
    expect(numbers.size).toBeLessThan(70)
    expect([...query(world, [component])]).toEqual([])
    ai.attach(eid, crowd)
    expect([[...query(world, [component])], events(1)]).toEqual([[eid], ['stroll:start']])
  })

  test('many worlds share one compiled tree, and nothing else', () => {
    const tree = bt.compile(
      bt.cooldown(
        1,
        bt.effect('count', (_, ctx) => void ctx.world.count++),
      ),
    )
    const rooms = [0, 1].map(() => stage({}, createWorld({ count: 0 })))
    for (const { spawn } of rooms) spawn(tree)
    rooms[0].after(25, () => {})
    rooms[1].after(1, () => {})
    expect(rooms.map(({ world }) => world.count)).toEqual([3, 1])
  })

  test('attaching again replaces the tree; removing the component detaches', () => {
    const { world, ai, spawn, task, events, log } = stage()
    const [first, second] = [bt.compile(task('a')), bt.compile(task('b'))]
    const eid = spawn(first)
    events(1)
    ai.attach(eid, second)
    expect(events(1)).toEqual(['a:detached b:start'])
    expect([first, second].map((tree) => hasComponent(world, eid, ai.componentOf(tree)))).toEqual([
      false,
      true,
    ])
    removeComponent(world, eid, ai.Agent)
    expect([log, ai.size, ai.treeOf(eid)]).toEqual([['b:detached'], 0, undefined])
  })
})

describe.each([
  ['plain', () => createWorld()],
  ['versioned', () => createWorld(createEntityIndex(withVersioning))],
])('leaves may do anything to a world with %s ids', (_, newWorld) => {
  test.each(['between ticks', 'by itself', 'by another'])(
    'an agent that is removed %s gets one stop, and no more',
    (how) => {
      const { world, ai, spawn, log, is, events } = stage({}, newWorld())
      const removeIf = (way) =>
        (ai.steps === 1 && how === way ? removeEntity(world, sitter) : undefined) ?? Status.Running
      spawn(bt.action('other', () => removeIf('by another')))
      const sit = bt.action('sit', {
        tick: () => removeIf('by itself'),
        stop: (eid, _, reason) => void log.push(`${reason} ${entityExists(world, eid)}`),
      })
      const sitter = spawn(bt.parallel({ again: true }, sit, is('later', 'S')))
      events(1)
      removeIf('between ticks')
      expect(events(2)).toEqual(['removed true', ''])
    },
  )

  test('nobody is skipped or ticked twice, and newcomers start on the next step', () => {
    const { world, ai, spawn, log } = stage({}, newWorld())
    const tree = each((eid) => {
      log.push(eid)
      if (ai.steps > 0 || eid !== 3) return
      removeEntity(world, 6)
      query(world, [ai.Agent])
      ai.detach(1)
      ai.detach(4)
      for (let i = 0; i < 100; i++) spawn(tree)
    })
    for (let i = 0; i < 6; i++) spawn(tree)
    ai.step()
    expect(log.splice(0)).toEqual([1, 2, 3, 5])
    ai.step()
    expect([log.length, new Set(log).size]).toEqual([103, 103])
  })

  test('a reused id inherits nothing, and references to its old owner read as none', () => {
    const { world, ai, spawn, does, task, events } = stage({}, newWorld())
    const keys = bt.blackboard({ target: bt.key.entity(), fear: bt.key.number({ initial: 1 }) })
    const hunter = spawn(bt.compile(bt.guard('target', task('chase')), { blackboard: keys }))
    const civilian = bt.compile(bt.selector(bt.cooldown(99, does('greet', 'S')), bt.waitFor('go')), {
      blackboard: keys,
    })
    // Versioned ids turn negative on the way.
    for (let life = 0; life < 200; life++) {
      const prey = spawn(civilian)
      expect(ai.get(prey, keys.fear)).toBe(1)
      ai.set(hunter, keys.target, prey)
      ai.set(prey, keys.fear, 9)
      expect(events(1)).toEqual(['chase:start greet'])
      ai.send(prey, 'go')
      removeEntity(world, prey)
      const heir = spawn(civilian)
      expect([ai.get(hunter, keys.target), ...events(1)]).toEqual([0, 'chase:preempted greet'])
      removeEntity(world, heir)
    }
  })

  test('a stop hook that changes components leaves no dead id in a query', () => {
    const world = newWorld()
    const Idle = {}
    query(world, [Idle])
    const { ai, spawn } = stage({}, world)
    const eid = spawn(
      bt.action('walk', { tick: () => Status.Running, stop: (eid) => void addComponent(world, eid, Idle) }),
    )
    ai.step()
    removeEntity(world, eid)
    expect([...query(world, [Idle])]).toEqual([])
    expect(entityExists(world, addEntity(world))).toBe(true)
  })
})

describe('a leaf that throws', () => {
  function troubled(options?) {
    const scene = stage(options)
    const cause = new Error('no path')
    const risky = bt.condition('risky', (eid) => {
      if (eid <= 2 && scene.ai.steps === 1) throw cause
      return true
    })
    const tree = bt.compile(bt.sequence(risky, scene.task('walk')), { name: 'walker' })
    for (let i = 0; i < 3; i++) scene.spawn(tree)
    scene.spawn(scene.does('last'))
    scene.events(1)
    return { ...scene, cause }
  }

  test('resets only its agent, and surfaces after the step with the entity and path', () => {
    const { ai, log, cause, events } = troubled()
    const others = [expect.objectContaining({ entity: 2 })]
    expect(() => ai.step()).toThrow(
      expect.objectContaining({ name: 'AgentError', entity: 1, path: 'sequence > risky[0]', cause, others }),
    )
    expect([ai.steps, log.splice(0).join(' ')]).toEqual([2, 'walk:error walk:error last'])
    expect(events(1)).toEqual(['walk:start walk:start last'])
  })

  test('goes to a handler if there is one', () => {
    const messages = []
    troubled({ onError: (error) => messages.push(error.message) }).ai.step()
    expect(messages).toEqual([1, 2].map((eid) => `Entity ${eid}, in walker at sequence > risky[0]: no path`))
  })

  test('is raised by its own step or call only, and a handler may detach the agent', () => {
    const sliced = stage({ slice: true })
    for (const leaf of [bt.action('bad', () => {}), bt.wait(1), bt.wait(1)]) sliced.spawn(leaf)
    sliced.ai.update(0.05)
    sliced.ai.detach(3)
    expect(() => sliced.ai.update(0.05)).toThrow('bad')

    const { ai, spawn, log } = stage({ onError: ({ entity }) => log.push(entity) && ai.detach(entity) })
    const eid = spawn(bt.action('a', { tick: () => Status.Running, stop: () => JSON.parse('') }))
    ai.step()
    ai.detach(eid)
    expect(log).toEqual([eid])
  })

  test('in a stop hook is not swallowed, and does not break the removal', () => {
    const { world, ai, spawn } = stage()
    const tree = bt.compile(bt.action('a', { tick: () => Status.Running, stop: () => JSON.parse('') }))
    const [detached, removed] = [spawn(tree), spawn(tree)]
    ai.step()
    expect(() => ai.detach(detached)).toThrow(bt.AgentError)
    removeEntity(world, removed)
    expect([entityExists(world, removed), ai.size]).toEqual([false, 0])
    expect(() => ai.step()).toThrow(`Entity ${removed}`)
  })

  test.each([
    [bt.action('lazy', () => {}), 'lazy: it returned undefined, not a Status'],
    [bt.action('truthy', () => true), 'truthy: it returned true, not a Status'],
    [bt.action('eager', () => Promise.resolve(Status.Success)), 'eager: it returned a promise, not a Status'],
    [bt.condition('mixed', () => Status.Failure), 'mixed: it returned 2, not true or false'],
    [bt.wait(() => Number.NaN), 'wait: it returned NaN, not a number'],
    [bt.effect('nested', (_, ctx) => ctx.world.ai.step()), 'nested: step cannot be called from a leaf'],
  ])('a wrong result names the leaf (%#)', (leaf, message) => {
    const { world, ai, spawn } = stage()
    world.ai = ai
    spawn(leaf)
    expect(() => ai.step()).toThrow(message)
  })
})

test.each([
  [{ hz: 0 }, 'hz must be'],
  [{ hertz: 10 }, 'unknown option "hertz"'],
  [{ maxSteps: 1.5 }, 'maxSteps must be'],
  [{ seed: 'a' }, 'seed must be'],
  [{ budget: 0 }, 'budget must be'],
  [{ onError: true }, 'onError must be'],
  [{ lod: { tiers: [{ every: 1 }] } }, 'lod.x must be'],
  [{ lod: { x: [], y: [], tiers: [] } }, 'lod.tiers must be'],
  [{ lod: { x: [], y: [], tiers: [{ within: 9, every: 0 }] } }, 'lod.tiers[0].every must be'],
  [
    {
      lod: {
        x: [],
        y: [],
        tiers: [
          { within: 9, every: 1 },
          { within: 5, every: 2 },
        ],
      },
    },
    'lod.tiers[1].within must be a number above 9',
  ],
])('a bad option is named: %j', (options, message) => {
  expect(() => bt.createBehaviorSystem(createWorld(), options)).toThrow(message)
})

test('a refused attach leaves the agent as it was', () => {
  const { ai, spawn, task, events } = stage()
  const tree = bt.compile(task('a'))
  const eid = spawn(tree)
  events(1)
  expect(() => ai.attach(99, tree)).toThrow('no such entity')
  expect(() => ai.attach(eid, task('b'))).toThrow('the result of compile')
  expect(() => ai.attach(eid, tree, { squad: -1 })).toThrow('squad must be')
  expect(events(1)).toEqual([''])
  ai.dispose()
  expect(() => ai.attach(eid, tree)).toThrow('disposed')
})

test("a key's create that throws leaves no half-made agent", () => {
  const { ai, spawn } = stage()
  const stock = ['{}', 'out of stock', '{}']
  const blackboard = { bag: bt.key.opaque({ create: () => JSON.parse(stock.shift()) }) }
  const tree = bt.compile(bt.wait(1), { blackboard })
  spawn(tree)
  const before = ai.snapshot()
  expect(() => spawn(tree)).toThrow(SyntaxError)
  expect([ai.size, ai.snapshot()]).toEqual([1, before])
  expect(ai.get(spawn(tree), 'bag')).toEqual({})
})
