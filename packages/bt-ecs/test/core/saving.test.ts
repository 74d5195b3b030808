import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import * as bt from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, Status } = bt
const say = (what) => (eid, ctx) => void ctx.world.log.push(`${eid} ${what} ${ctx.random()}`)
const chore = (name) =>
  bt.action(name, {
    start: say(`${name}:start`),
    tick: (_, ctx) => (ctx.random() < 0.1 ? Status.Success : Status.Running),
    stop: say(`${name}:stop`),
  })
const life = bt.compile(
  bt.memorySequence(
    bt.wait([0, 2]),
    bt.parallel(chore('a'), bt.weightedRandom([1, 2], chore('b'), bt.cooldown(3, chore('c')))),
  ),
  { name: 'life' },
)

function village(agents, options?) {
  const scene = stage(options)
  scene.world.log = scene.log
  for (let i = 0; i < agents; i++) scene.spawn(life)
  return scene
}

describe('snapshots', () => {
  test('a new world goes on for 1,000 ticks as the old one does, with no start fired again', () => {
    const [old, fresh] = [village(30, { seed: 5 }), village(0)]
    old.events(25)
    for (let i = 0; i < 30; i++) addEntity(fresh.world)
    fresh.ai.restore(old.ai.snapshot(), { trees: [life] })
    expect([fresh.log, fresh.ai.time]).toEqual([[], 2.5])
    for (const { spawn } of [old, fresh]) spawn(life)
    expect(fresh.events(1000)).toEqual(old.events(1000))
  })

  test('rewinding brings back the population, the order of ticks and the random streams', () => {
    const { world, ai, spawn, log, events } = village(20, {
      lod: { tier: (eid) => eid % 2, tiers: [{ every: 1 }, { every: 3 }] },
    })
    events(15)
    const bytes = ai.snapshot()
    const future = events(60)
    for (let i = 0; i < 10; i++) spawn(life)
    for (const eid of [2, 3, 5, 7, 11]) removeEntity(world, eid)
    events(5)
    expect(() => ai.restore(bytes)).toThrow('of the snapshot is not in the world')
    for (let i = 0; i < 5; i++) addEntity(world)
    ai.restore(bytes)
    expect([
      log,
      ai.size,
      query(world, [ai.Agent]).length,
      query(world, [ai.componentOf(life)]).length,
    ]).toEqual([[], 20, 20, 20])
    expect(ai.snapshot()).toEqual(bytes)
    expect(events(60)).toEqual(future)
  })

  test("references follow the ids that bitECS's deserializer gives", () => {
    const keys = bt.blackboard({ target: key.entity(), leader: key.entity({ scope: 'world' }) })
    const tree = bt.compile(bt.wait(9), { blackboard: keys })
    const Person = { age: [] }
    const [old, fresh] = [stage(), stage()]
    const [a, b] = [old.spawn(tree), old.spawn(tree)]
    for (const eid of [a, b]) addComponent(old.world, eid, Person)
    old.ai.set(a, keys.target, b)
    old.ai.setShared(keys.leader, a)
    for (let i = 0; i < 7; i++) addEntity(fresh.world)
    const buffer = createSnapshotSerializer(old.world, [Person], new ArrayBuffer(4096))()
    const entities = createSnapshotDeserializer(fresh.world, [Person])(buffer)
    fresh.ai.restore(old.ai.snapshot(), { trees: [tree], entities })
    expect(entities.get(b)).not.toBe(b)
    expect([fresh.ai.get(entities.get(a), keys.target), fresh.ai.getShared(keys.leader)]).toEqual([
      entities.get(b),
      entities.get(a),
    ])
  })

  test('a sliced step goes on alike, although agents have left in the middle of it', () => {
    const [unbroken, restored] = [false, true].map((restores) => {
      const { ai, spawn, log } = stage({ slice: true })
      const tree = bt.compile(bt.effect('log', (eid) => void log.push(eid)))
      for (let i = 0; i < 10; i++) spawn(tree)
      ai.update(0.04)
      for (const eid of [1, 2, 3, 9]) ai.detach(eid)
      if (restores) ai.restore(ai.snapshot())
      ai.update(0.02)
      return log
    })
    expect(restored).toEqual(unbroken)
  })

  test('an unnamed tree with nothing in common is not taken for an edit', () => {
    const { ai, spawn, task } = stage()
    spawn(task('guard'))
    expect(() => ai.restore(ai.snapshot(), { trees: [bt.compile(task('chicken'))] })).toThrow(
      'agents of the tree "tree"',
    )
  })

  test('opaque values are kept as JSON data or through a codec, and never dropped in silence', () => {
    const seen = key.opaque({ codec: { save: (set) => [...set], load: (items) => new Set(items) } })
    const { ai, spawn } = stage()
    const eid = spawn(bt.compile(bt.wait(1), { blackboard: { note: key.opaque(), seen } }))
    const note = { text: '~Infinity', far: Infinity, list: [null, -0] }
    ai.set(eid, 'note', note)
    ai.set(eid, 'seen', new Set([4]))
    ai.restore(ai.snapshot())
    expect([ai.get(eid, 'note'), ai.get(eid, 'seen')]).toEqual([note, new Set([4])])
    ai.set(eid, 'note', new Map())
    expect(() => ai.snapshot()).toThrow('key "note" holds an object that is not JSON data')
  })

  test('it can be read from the middle of a Node buffer, which it leaves alone', () => {
    const { ai } = village(3)
    const bytes = ai.snapshot()
    const file = Buffer.concat([Buffer.of(1), bytes]).subarray(1)
    ai.restore(file)
    expect(new Uint8Array(file)).toEqual(bytes)
  })

  test('a cut-off, damaged or foreign one is refused with its cause, and changes nothing', () => {
    const { ai, events } = village(5)
    events(12)
    const bytes = ai.snapshot()
    events(3)
    const before = ai.snapshot()
    const changed = (at) => bytes.map((byte, i) => (i === at ? byte ^ 4 : byte))
    for (let length = 0; length < bytes.length; length += 13)
      expect(() => ai.restore(bytes.subarray(0, length))).toThrow('cut off')
    for (let at = 0; at < bytes.length; at += 7)
      expect(() => ai.restore(changed(at))).toThrow(bt.SnapshotError)
    expect(() => ai.restore(new TextEncoder().encode('{"agents": []}'))).toThrow('not a bt-ecs snapshot')
    expect(() => ai.restore(changed(4))).toThrow('format version 6')
    expect(() => ai.restore('save.bin')).toThrow('is a Uint8Array')
    expect(() => ai.restore(village(1, { hz: 20 }).ai.snapshot())).toThrow('taken at 20 Hz')
    const other = stage()
    other.spawn(bt.compile(bt.wait(1), { name: 'stranger' }))
    expect(() => ai.restore(other.ai.snapshot())).toThrow('agents of the tree "stranger"')
    expect(ai.snapshot()).toEqual(before)
  })
})

describe.each([
  ['reloading', (ai, old, edited) => ai.reload(old, edited)],
  ['restoring into an edited tree', (ai, _, edited) => ai.restore(ai.snapshot(), { trees: [edited] })],
])('%s', (_, change) => {
  /** Runs a tree for five steps, and then edits it. */
  function edit(before, after, schemas = []) {
    const scene = stage()
    const [old, edited] = [before, after].map((root, i) =>
      bt.compile(root(scene), { name: 'edited', blackboard: schemas[i] }),
    )
    const eid = scene.spawn(old)
    scene.events(5)
    change(scene.ai, old, edited)
    expect(scene.ai.treeOf(eid)).toBe(edited)
    return { ...scene, eid }
  }
  const patrol = ({ task }) => bt.timeout(9, bt.memorySequence(task('walk', 'RS'), bt.wait(1)))

  test('progress and timers survive an edit to another branch', () => {
    const never = bt.when('false')
    const { eid, statuses, log } = edit(
      (s) => bt.selector(bt.sequence(never, s.task('flee')), patrol(s)),
      (s) =>
        bt.selector(
          bt.sequence(never, bt.timeout(1, s.task('hide'))),
          bt.sequence(never, bt.wait(1), s.task('flee')),
          patrol(s),
        ),
    )
    expect([statuses(eid, 7), log]).toEqual(['RRRRRRS', []])
  })

  test('a step inserted before the running one does not take its timer', () => {
    const { eid, statuses } = edit(
      () => bt.memorySequence(bt.wait(0.8)),
      () => bt.memorySequence(bt.wait(5), bt.wait(0.8)),
    )
    expect(statuses(eid, 4)).toBe('RRRS')
  })

  test('equal waits are told apart by their neighbours', () => {
    const steps = (seconds) => (s) =>
      bt.memorySequence(s.does('a', 'S'), bt.wait(seconds), s.does('b', 'S'), bt.wait(0.5), s.does('c', 'S'))
    expect(edit(steps(0.5), steps(2)).events(6)).toEqual(['b', '', '', '', '', 'c'])
  })

  test('a run survives a new branch around the root, and a loop that gets an end', () => {
    const hum = (times) => bt.repeat(times, bt.wait(0.3))
    const { eid, statuses } = edit(
      () => hum(Infinity),
      (s) => bt.selector(bt.sequence(bt.when('false'), s.task('flee')), hum(2)),
    )
    expect(statuses(eid, 5)).toBe('RRRRS')
  })

  test('a moved action is stopped with its own ports and scratch', () => {
    const use = ({ log }, id) =>
      bt
        .action('use', {
          ports: { id: bt.input(key.number()), seat: bt.scratch() },
          start: (_, __, ports) => void Object.assign(ports, { seat: 7 }),
          tick: () => Status.Running,
          stop: (_, __, ___, { id, seat }) => void log.push([id, seat]),
        })
        .with({ id })
    expect(
      edit(
        (s) => bt.selector(use(s, 1), use(s, 2)),
        (s) => bt.selector(bt.timeout(9, use(s, 1)), use(s, 2)),
      ).log,
    ).toEqual([[1, 7]])
  })

  test('the keys of nested subtrees stay apart, and outlive a change of their root', () => {
    const report = ({ log }) =>
      bt.effect('report', { ports: { n: bt.input(key.number()) }, run: (_, __, { n }) => void log.push(n) })
    const nested = (composite) => (s) => {
      const inner = bt.subtree(
        'inner',
        { keys: { n: key.number() } },
        composite(bt.set('n', 'n + 1'), report(s)),
      )
      return bt.subtree('outer', { keys: { n: key.number({ initial: 200 }) } }, inner)
    }
    expect(edit(nested(bt.sequence), nested(bt.memorySequence)).events(1)).toEqual(['6'])
  })

  test('an agent in a node that has moved is stopped once, and cooldowns move along', () => {
    const shout = ({ does }) => bt.cooldown(5, does('shout', 'F'))
    const { events } = edit(
      (s) => bt.selector(shout(s), s.task('walk')),
      (s) => bt.repeat(2, bt.selector(shout(s), s.task('walk'))),
    )
    expect(events(2)).toEqual(['walk:reloaded walk:start', ''])
  })

  test('the other lanes of a parallel, and the state of a machine, are kept', () => {
    const machine = (s, run) =>
      bt.stateMachine({
        first: { run: s.task('first', 'S'), transitions: [{ on: 'done', to: 'second' }] },
        second: { run },
      })
    const { events } = edit(
      (s) => bt.parallel(s.task('hum'), machine(s, bt.wait(9))),
      (s) => bt.parallel(machine(s, s.task('new')), s.task('hum')),
    )
    expect(events(2)).toEqual(['new:start', ''])
  })

  test('keys keep their values by name, where the type allows', () => {
    const { ai, eid } = edit(
      () =>
        bt.sequence(bt.set('mood', 'scared'), bt.set('team', 'scared'), bt.set('n', 4), bt.set('changed', 4)),
      () => bt.wait(1),
      [
        {
          mood: key.enum(['calm', 'scared']),
          team: key.enum(['calm', 'scared'], { scope: 'squad' }),
          n: key.number(),
          changed: key.number(),
        },
        {
          added: key.number({ initial: 2 }),
          mood: key.enum(['alert', 'calm', 'scared']),
          team: key.enum(['alert', 'calm', 'scared'], { scope: 'squad' }),
          n: key.number(),
          changed: key.boolean(),
        },
      ],
    )
    expect(['added', 'mood', 'team', 'n', 'changed'].map((name) => ai.get(eid, name))).toEqual([
      2,
      'scared',
      'scared',
      4,
      false,
    ])
  })
})

describe('reloading', () => {
  test("an agent in a deleted node gets the old tree's stop, once", () => {
    const { ai, spawn, task, events } = stage()
    const old = bt.compile(bt.selector(bt.limit({ max: 1, pool: 'p' }, task('old'))))
    spawn(old)
    events(1)
    ai.reload(old, bt.compile(bt.selector(bt.limit({ max: 1, pool: 'p' }, task('new')))))
    expect(events(2)).toEqual(['old:reloaded new:start', ''])
  })

  test('a bad edit leaves the old tree running', () => {
    const { ai, spawn, task, events } = stage()
    const old = bt.compile(task('a'))
    spawn(old)
    events(1)
    expect(() => ai.reload(old, bt.compile(bt.wait(-1)))).toThrow(bt.TreeError)
    expect(() => ai.reload(old, task('b'))).toThrow('the result of compile')
    expect(() =>
      ai.reload(old, bt.compile(task('b'), { blackboard: { hp: key.number({ column: () => undefined }) } })),
    ).toThrow('column of key "hp"')
    expect(events(1)).toEqual([''])
  })

  test('trees that share an enum change it together', () => {
    const { ai, spawn } = stage()
    const version = (choices) =>
      [1, 2].map(() =>
        bt.compile(bt.wait(1), { blackboard: { weather: key.enum(choices, { scope: 'world' }) } }),
      )
    const [old, edited] = [version(['sun', 'rain']), version(['snow', 'sun', 'rain'])]
    const agents = old.map((tree) => spawn(tree))
    ai.set(agents[0], 'weather', 'rain')
    expect(() => ai.reload(old[0], edited[0])).toThrow('world key "weather"')
    ai.reload(new Map(old.map((tree, i) => [tree, edited[i]])))
    expect(agents.map((eid) => ai.get(eid, 'weather'))).toEqual(['rain', 'rain'])
  })

  test("the game's queries go on working, also when two trees become one", () => {
    const { world, ai, spawn, task, events } = stage({}, createWorld())
    const [a, b, c] = [1, 2, 3].map(() => bt.compile(task('walk')))
    const agents = [spawn(a), spawn(b)]
    const component = ai.componentOf(a)
    events(1)
    ai.reload(a, c)
    ai.reload(b, c)
    expect([ai.componentOf(c), [...query(world, [component])], events(1)]).toEqual([component, agents, ['']])
  })
})

test.each(['agent', 'world'])('a new %s key whose create throws leaves the old tree running', (scope) => {
  const create = () => {
    throw new Error('a typing mistake')
  }
  const { ai, spawn, does, events } = stage()
  const row = does('row')
  const old = bt.compile(row, { name: 'sailor' })
  const edited = bt.compile(row, { name: 'sailor', blackboard: { bag: key.opaque({ create, scope }) } })
  spawn(old)
  spawn(old)
  events(1)
  expect(() => ai.reload(old, edited)).toThrow('a typing mistake')
  expect(() => ai.restore(ai.snapshot(), { trees: [edited] })).toThrow('a typing mistake')
  expect(events(1)).toEqual(['row row'])
})

test.each(['getShared', 'attach', 'another restore'])(
  'shared keys that nothing has declared at a restore are whole after %s',
  (next) => {
    const keys = bt.blackboard({
      stock: key.opaque({
        scope: 'world',
        codec: { save: (map) => [...map], load: (entries) => new Map(entries) },
      }),
      morale: key.number({ scope: 'squad', initial: 100 }),
    })
    const first = stage().ai
    first.setShared(keys.stock, new Map([['fish', 3]]))
    first.setShared(keys.morale, 7, 1)
    const { ai, spawn } = stage()
    ai.restore(first.snapshot())
    if (next === 'another restore') ai.restore(ai.snapshot())
    spawn(bt.wait(9), { squad: 40 })
    if (next === 'attach') {
      const trader = spawn(bt.compile(bt.wait(9), { blackboard: keys, name: 'trader' }))
      expect(ai.get(trader, keys.stock)).toEqual(new Map([['fish', 3]]))
    }
    for (let round = 0; round < 2; round++) {
      expect(ai.getShared(keys.stock)).toEqual(new Map([['fish', 3]]))
      expect([1, 40].map((squad) => ai.getShared(keys.morale, squad))).toEqual([7, 100])
      ai.restore(ai.snapshot())
    }
  },
)
