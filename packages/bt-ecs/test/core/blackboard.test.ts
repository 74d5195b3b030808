import { addComponent, addEntity, createWorld, observe, onRemove, removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, input, output, Status } = bt
const keys = bt.blackboard({
  health: key.number({ initial: 20 }),
  alerted: key.boolean(),
  mood: key.enum(['calm', 'scared']),
  home: key.vector({ initial: { x: 3, y: 4 } }),
  goal: key.vector(),
  sky: key.vector3(),
  target: key.entity(),
  plan: key.opaque(),
  alarm: key.number({ scope: 'squad' }),
  night: key.boolean({ scope: 'world' }),
})
const withKeys = (root) => bt.compile(root, { blackboard: keys })

describe('keys', () => {
  test('every type keeps its value', () => {
    const { ai, spawn } = stage()
    const eid = spawn(withKeys(bt.wait(1)))
    const values = {
      health: 0.1,
      alerted: true,
      mood: 'scared',
      goal: { x: 1, y: 2 },
      sky: { x: 1, y: 2, z: 3 },
      target: eid,
      plan: new Map(),
    }
    expect(Object.keys(values).map((name) => ai.get(eid, name))).toEqual([
      20,
      false,
      'calm',
      { x: 0, y: 0 },
      { x: 0, y: 0, z: 0 },
      0,
      undefined,
    ])
    for (const [name, value] of Object.entries(values)) ai.set(eid, keys[name], value)
    for (let i = 0; i < 100; i++) spawn(ai.treeOf(eid))
    expect(Object.keys(values).map((name) => ai.get(eid, name))).toEqual(Object.values(values))
  })

  test('squad and world keys are shared, also between trees', () => {
    const { ai, spawn } = stage()
    ai.setShared(keys.night, true)
    const [raiser, mate, stranger] = [
      [bt.set('alarm', 'alarm + 1'), 700],
      [bt.wait(1), 700],
      [bt.wait(1), 2],
    ].map(([root, squad]) => spawn(withKeys(root), { squad }))
    ai.step()
    expect([raiser, mate, stranger].map((eid) => [ai.get(eid, keys.alarm), ai.get(eid, keys.night)])).toEqual(
      [
        [1, true],
        [1, true],
        [0, true],
      ],
    )
    expect(ai.getShared(keys.alarm, 700)).toBe(1)
    const rival = bt.compile(bt.wait(1), {
      name: 'rival',
      blackboard: { alarm: key.boolean({ scope: 'squad' }) },
    })
    expect(() => spawn(rival)).toThrow('squad key "alarm" is of type boolean in rival, but number in tree')
  })

  test("a key can live in each world's own column, even one that is replaced", () => {
    const bound = bt.blackboard({ hp: key.number({ column: (world) => world.hp }) })
    const { world, ai, spawn } = stage({}, createWorld({ hp: Float32Array.of(0, 50) }))
    spawn(bt.compile(bt.set(bound.hp, 'hp - 1'), { blackboard: bound }))
    ai.step()
    world.hp = world.hp.slice()
    ai.step()
    expect(world.hp[1]).toBe(48)
  })

  test('a bound column takes its initial value, and is followed when the game writes through the system', () => {
    const bound = bt.blackboard({ hp: key.number({ column: (world) => world.hp, initial: 9 }) })
    const { world, ai, spawn } = stage({}, createWorld({ hp: new Float32Array(2) }))
    const tree = bt.compile(bt.wait(1), { blackboard: bound })
    const eid = spawn(tree)
    world.hp = world.hp.slice()
    ai.set(eid, bound.hp, world.hp[eid] + 1)
    expect(world.hp[eid]).toBe(10)
    expect(() => spawn(tree)).toThrow('too few for entity 2')
    expect(() =>
      ai.reload(
        tree,
        bt.compile(bt.wait(1), { blackboard: { hp: key.number({ column: new Uint8Array(1) }) } }),
      ),
    ).toThrow('too few')
  })

  test('each agent gets an opaque value of its own', () => {
    const { ai, spawn } = stage()
    const note = bt.effect('note', {
      ports: { path: output(key.opaque()) },
      run: (eid, _, { path }) => void path.push(eid),
    })
    const tree = bt.compile(note, { blackboard: { path: key.opaque({ create: () => [] }) } })
    const agents = [spawn(tree), spawn(tree)]
    ai.step()
    expect(agents.map((eid) => ai.get(eid, 'path'))).toEqual([[1], [2]])
  })

  test('a reference that is written while its entity is being removed does not pass to the next', () => {
    const { world, ai, spawn } = stage()
    const eid = spawn(withKeys(bt.wait(1)))
    ai.set(eid, keys.target, eid)
    const Mortal = {}
    observe(world, onRemove(Mortal), (dying) => ai.set(eid, keys.target, dying))
    const victim = addEntity(world)
    addComponent(world, victim, Mortal)
    removeEntity(world, victim)
    expect([addEntity(world), ai.get(eid, keys.target)]).toEqual([victim, 0])
  })

  test('arithmetic that gives NaN is an error, and writes nothing', () => {
    const { ai, spawn } = stage()
    const eid = spawn(withKeys(bt.set('health', '0 / 0')))
    expect(() => ai.step()).toThrow('set: it returned NaN')
    expect(ai.get(eid, keys.health)).toBe(20)
  })

  test('wrong values and names are refused', () => {
    const { ai, spawn } = stage()
    const eid = spawn(withKeys(bt.wait(1)))
    expect(() => ai.set(eid, keys.mood, 'angry')).toThrow(
      'key "mood" must be of type enum ["calm","scared"], not "angry"',
    )
    expect(() => ai.set(eid, keys.health, Number.NaN)).toThrow('not NaN')
    expect(() => ai.get(eid, 'helth')).toThrow('unknown key "helth"')
    expect(() =>
      spawn(bt.compile(bt.wait(1), { blackboard: { hp: key.number({ column: new Uint8Array(2) }) } })),
    ).toThrow('too few for entity 2')
  })
})

describe('expressions', () => {
  test.each([
    'health < 30 && !alerted',
    '1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4 && 7 % 4 == 3 && -health == 0 - 20 && .5e1 == 5',
    'true || false && false',
    "mood == calm && 'scared' != mood && calm == mood",
    'distance(home, goal) == 5 && home.y == 4 && sky.z == 0',
    '!target && target == none && self != target',
    'min(health, 3) + max(1, abs(-2)) + floor(1.5) + ceil(1.5) + sqrt(9) == 11 && random() < 1 && health < Infinity',
  ])('%s', (text) => {
    const { spawn, statuses } = stage()
    expect(
      statuses(spawn(withKeys(bt.when(text))), 1) + statuses(spawn(withKeys(bt.when(`!(${text})`))), 1),
    ).toBe('SF')
  })

  test('any text compiles and runs, or is refused with a TreeError', () => {
    const word = fc.constantFrom(
      ...`health alerted mood calm home goal.x target plan 1 .5 ( ) , ! - + < == && 'x' " min distance = ; \` $\{ é`.split(
        ' ',
      ),
    )
    const { ai, spawn } = stage()
    let compiled = 0
    const attempt = (text) => {
      try {
        spawn(withKeys(bt.when(text)))
        compiled++
      } catch (error) {
        expect(error).toBeInstanceOf(bt.TreeError)
      }
    }
    fc.assert(
      fc.property(
        fc.oneof(
          fc.array(word, { maxLength: 5 }).map((words) => words.join(' ')),
          fc.string({ unit: 'binary' }),
        ),
        attempt,
      ),
      { seed: 1, numRuns: 5000 },
    )
    ai.step()
    expect(compiled).toBeGreaterThan(20)
  })

  test('names never become code', () => {
    const names = ['__proto__', 'constructor', '"); throw 1; ("', '*/ `${', 'größe']
    const schema = bt.blackboard(Object.fromEntries(names.map((name) => [name, key.number()])))
    const ports = Object.fromEntries(names.map((name) => [name, output(key.number())]))
    const run = (_, __, values) => names.map((name) => values[name]++)
    const { ai, spawn } = stage()
    const eid = spawn(
      bt.compile(bt.sequence(...names.map((name) => bt.effect(name, { ports, run }))), {
        name: names[2],
        blackboard: schema,
      }),
    )
    ai.step()
    ai.restore(ai.snapshot())
    expect(names.map((name) => ai.get(eid, name))).toEqual([5, 5, 5, 5, 5])
  })
})

describe('ports and subtrees', () => {
  test('inputs take keys, expressions, literals and defaults; outputs write back', () => {
    const { ai, spawn, log } = stage()
    const ports = {
      home: input(key.vector()),
      speed: input(key.number()),
      style: input(key.enum(['walk', 'run'])),
      label: input(key.opaque()),
      tries: input(key.number({ initial: 2 })),
      to: output(key.vector()),
      mood: output(keys.mood),
      target: output(key.entity()),
    }
    const leaf = bt.effect('leaf', {
      ports,
      run(eid, _, values) {
        log.push([values.speed, values.style, values.label, values.tries])
        Object.assign(values, { to: values.home, mood: 'scared', target: eid })
      },
    })
    const eid = spawn(
      withKeys(
        leaf
          .with({ speed: 'health / 4', style: 'run', label: bt.constant('health') })
          .with({ to: keys.goal }),
      ),
    )
    ai.step()
    expect(log).toEqual([[5, 'run', 'health', 2]])
    expect(['goal', 'mood', 'target'].map((name) => ai.get(eid, name))).toEqual([
      { x: 3, y: 4 },
      'scared',
      eid,
    ])
  })

  test('an output that was not touched does not undo another write, and a wrong one is an error', () => {
    const { ai, spawn } = stage()
    const leaf = (run) => withKeys(bt.effect('leaf', { ports: { health: output(key.number()) }, run }))
    const eid = spawn(leaf((eid) => ai.set(eid, keys.health, 7)))
    spawn(leaf((_, __, ports) => Object.assign(ports, { health: '7' })))
    expect(() => ai.step()).toThrow('leaf: port "health" must be of type number, not "7"')
    expect(ai.get(eid, keys.health)).toBe(7)
  })

  test('no write to an output is lost, whatever else the leaf does', () => {
    const { world, ai, spawn } = stage()
    const ports = {
      alarm: output(key.number()),
      target: output(key.entity()),
      alerted: output(key.boolean()),
      goal: output(key.vector()),
    }
    const leaf = (run) => withKeys(bt.effect('leaf', { ports, run }))
    const replacePet = (_, __, values) => {
      if (values.target) removeEntity(world, values.target)
      values.target = addEntity(world)
      values.goal.y++
    }
    const calmAfter = bt.decorator('calmAfter', {
      ports,
      tick: (_, __, child, values) =>
        child.tick() && Object.assign(values, { alerted: false }) && Status.Success,
    })
    const owner = spawn(leaf(replacePet))
    const calmed = spawn(withKeys(calmAfter(bt.set('alerted', true))))
    spawn(leaf((eid, _, values) => removeEntity(world, eid) ?? values.alarm++))
    ai.step()
    const pet = ai.get(owner, keys.target)
    ai.step()
    expect(pet).not.toBe(0)
    expect([
      ai.get(owner, keys.target),
      ai.get(owner, keys.goal),
      ai.get(calmed, keys.alerted),
      ai.getShared(keys.alarm),
    ]).toEqual([pet, { x: 0, y: 2 }, false, 1])
  })

  test('stopping another agent in the same leaf does not disturb its ports', () => {
    const { world, ai, spawn, log } = stage()
    const tick = (eid, _, ports) => {
      if (eid === 1 && ai.steps === 1) removeEntity(world, 2)
      log.push(ports.health)
      return Status.Running
    }
    const tree = withKeys(
      bt.action('fight', {
        ports: { health: input(key.number()) },
        tick,
        stop: (_, __, ___, ports) => void log.push(-ports.health),
      }),
    )
    for (const health of [1, 2]) ai.set(spawn(tree), keys.health, health)
    ai.step()
    ai.step()
    expect(log).toEqual([1, 2, -2, 1])
  })

  test('a parameter passes through three levels, and each use has its own keys', () => {
    const { ai, spawn, log } = stage()
    const report = bt.effect('report', {
      ports: { n: input(key.number()), count: output(key.number()) },
      run: (_, __, ports) => void log.push(`${ports.n}:${++ports.count}`),
    })
    const inner = bt.subtree('inner', { params: { n: key.number() }, keys: { count: key.number() } }, report)
    const middle = bt.subtree('middle', { params: { m: key.number() } }, inner.with({ n: 'm' }))
    const outer = bt.subtree('outer', { params: { o: key.number() } }, middle.with({ m: 'o + 1' }))
    spawn(withKeys(bt.sequence(outer.with({ o: 1 }), outer.with({ o: keys.health }))))
    ai.step()
    ai.step()
    expect(log).toEqual(['2:1', '21:1', '2:2', '21:2'])
  })

  test('a branch has the same traces inline and as a subtree', () => {
    const traces = (wrap) => {
      const { ai, spawn, is, does, after } = stage()
      const branch = bt.guard(
        is('c', 'FSSFS'),
        { abort: 'both' },
        bt.memorySequence(does('instant', 'S'), does('long')),
      )
      const eid = spawn(bt.memorySelector(wrap(branch), does('idle')))
      const inspector = inspect(ai)
      inspector.watch(eid)
      return after(6, () => inspector.traceOf(eid).events)
    }
    expect(traces((branch) => bt.subtree('sub', {}, branch))).toEqual(traces((branch) => branch))
  })
})

test.each([
  ['n', 'time * 10', 3],
  ['n', 'n > 1 ? 7 : n > 0 ? 2 : 1', 7],
  ['n', '1 + (false || time > 1 ? 10 : 20) * 2', 41],
  ['mood', "time > 0.25 ? angry : 'calm'", 'angry'],
  ['here', 'time > 0.25 ? there : here', { x: 3, y: 4 }],
])('%s = %s, with the time and conditionals', (name, expression, expected) => {
  const { key } = bt
  const blackboard = {
    n: key.number(),
    mood: key.enum(['calm', 'angry']),
    here: key.vector(),
    there: key.vector({ initial: { x: 3, y: 4 } }),
  }
  const { ai, spawn, after } = stage()
  const eid = spawn(bt.compile(bt.set(name, expression), { blackboard }))
  expect(after(3, () => ai.get(eid, name))[2]).toEqual(expected)
})

test.each([
  ['1 ? 2 : 3', 'the test before ? must be of type boolean, not number'],
  ['true ? 2 : false', 'the value after : must be of type number, not boolean'],
  ['true ? 2', 'expected ":" but found the end'],
])('the conditional %s is refused', (text, message) =>
  expect(() => bt.compile(bt.wait(text))).toThrow(message),
)
