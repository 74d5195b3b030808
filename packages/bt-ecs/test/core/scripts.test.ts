import { addEntity, removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { documentOf, lintTree, loadTree } from 'bt-ecs/formats'
import { inspect } from 'bt-ecs/inspect'
import { describe, expect, test } from 'vitest'
import { build, dice, editShape, keys as randomKeys, randomShape } from '../support/random-tree.ts'
import { stage } from '../support/stage.ts'
import { seeds, troupe } from '../support/troupe.ts'

const { key, script, asyncAction, Status } = bt
const blackboard = bt.blackboard({ n: key.number(), home: key.vector(), alarm: key.boolean() })
const compile = (root) => bt.compile(root, { blackboard })
const settled = () => new Promise((resolve) => setImmediate(resolve))

/** An async action whose calls the test answers. */
function server() {
  const calls = []
  const ask = asyncAction('ask', {
    ports: {
      n: bt.output(key.number()),
      home: bt.output(key.vector()),
      tip: bt.input(key.number({ initial: 0 })),
    },
    async run(eid, { signal }, ports) {
      const answer = await new Promise((resolve, reject) => calls.push({ eid, signal, resolve, reject }))
      ports.n = answer + ports.tip
      ports.home.x = answer
      return answer > 0
    },
  })
  return { calls, ask }
}

describe('an async action', () => {
  test('sleeps until its promise is fulfilled, and writes to its own agent alone', async () => {
    const { ai, spawn, after } = stage({ lod: { tiers: [{ every: 1 }, { every: 50 }], tier: () => 1 } })
    const { calls, ask } = server()
    const tree = compile(bt.memorySequence(ask.with({ tip: (eid) => 100 * eid }), bt.wait(Infinity)))
    const eids = [spawn(tree), spawn(tree)]
    const inspector = inspect(ai)
    after(200, () => {})
    expect(inspector.countsOf(tree).visits[0]).toBe(2)
    calls[0].resolve(7)
    await settled()
    expect(ai.get(eids[0], 'n')).toBe(0)
    ai.step()
    expect(eids.map((eid) => [ai.get(eid, 'n'), ai.get(eid, 'home').x])).toEqual([
      [107, 7],
      [0, 0],
    ])
    expect(calls.map(({ signal }) => signal.reason)).toEqual(['success', undefined])
  })

  test('writes only the axes that it changed, and nothing if a value does not fit', async () => {
    const { ai, spawn } = stage()
    const { calls, ask } = server()
    const eid = spawn(compile(ask))
    ai.step()
    ai.set(eid, 'home', { x: 0, y: 9 })
    calls[0].resolve(7)
    await settled()
    ai.step()
    expect(ai.get(eid, 'home')).toEqual({ x: 7, y: 9 })
    const ports = { n: bt.output(key.number()), home: bt.output(key.vector()) }
    const run = async (_, __, ports) => void Object.assign(ports, { n: 4, home: 'here' })
    ai.attach(eid, compile(asyncAction('a', { ports, run })))
    ai.step()
    await settled()
    expect(() => ai.step()).toThrow('port "home" must be of type vector')
    expect(ai.get(eid, 'n')).toBe(0)
  })

  test('fails on false, and a rejection is an error with its path', async () => {
    const { ai, spawn } = stage()
    const { calls, ask } = server()
    const eid = spawn(compile(bt.sequence(ask)))
    ai.step()
    calls[0].resolve(0)
    await settled()
    ai.step()
    expect(ai.statusOf(eid)).toBe(Status.Failure)
    ai.step()
    calls[1].reject(new Error('no route to the server'))
    await settled()
    expect(() => ai.step()).toThrow('at sequence > ask: no route to the server')
    expect(calls.map(({ signal }) => signal.reason)).toEqual(['failure', 'error'])
  })

  test.each([
    ['preempted', ({ ai, eid }) => ai.set(eid, 'alarm', true)],
    ['timeout', ({ after }) => after(10, () => {})],
    ['detached', ({ ai, eid, tree }) => ai.attach(eid, tree)],
    ['detached', ({ ai }) => ai.dispose()],
    ['removed', ({ world, ai, eid, tree }) => removeEntity(world, eid) ?? ai.attach(addEntity(world), tree)],
    ['reloaded', ({ ai, tree }) => ai.reload(tree, compile(tree.root))],
    ['restored', ({ ai }) => ai.restore(ai.snapshot())],
  ])('is aborted as %s, and its late result is dropped', async (reason, end) => {
    for (const answer of ['resolve', 'reject']) {
      const { world, ai, spawn, after } = stage()
      const { calls, ask } = server()
      const tree = compile(bt.selector(bt.when('alarm'), bt.timeout(1, ask)))
      const eid = spawn(tree)
      ai.step()
      end({ world, ai, eid, tree, after })
      ai.step()
      expect(calls[0].signal.reason).toBe(reason)
      calls[0][answer](5)
      await settled()
      ai.step()
      expect(ai.agents().filter((each) => ai.get(each, 'n') !== 0)).toEqual([])
      if (reason.startsWith('re')) expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false])
    }
  })
})

describe('nothing reaches the wrong entity', () => {
  const ports = { n: bt.output(key.number()), home: bt.output(key.vector()), alarm: bt.output(key.boolean()) }
  const LATE = "was used outside its agent's tick"

  test.each([
    ['an action', (keep) => bt.action('a', { ports, tick: (...args) => keep(args) && Status.Running })],
    [
      'a script',
      (keep) =>
        script('s', {
          ports,
          *run(...args) {
            yield keep(args) && Infinity
          },
        }),
    ],
  ])('through what %s has left with a callback', (_, leaf) => {
    const { ai, spawn } = stage()
    const calls = []
    const tree = compile(leaf((args) => calls.push(args)))
    const eids = [spawn(tree), spawn(tree)]
    ai.step()
    const [, ctx, kept] = calls[0]
    for (const use of [() => kept.n++, () => kept.home.x++, () => kept.alarm, () => ctx.squad])
      expect(use).toThrow(LATE)
    expect(eids.map((eid) => ai.get(eid, 'n'))).toEqual([0, 0])
  })

  test("through a script's ports, in the tick of another agent", () => {
    const { ai, spawn } = stage()
    const runs = []
    const tree = compile(
      script('s', {
        ports,
        *run(_, __, own) {
          runs.push(own)
          runs[0].n = 1
          yield Infinity
        },
      }),
    )
    const eids = [spawn(tree), spawn(tree)]
    expect(() => ai.step()).toThrow(LATE)
    expect(eids.map((eid) => ai.get(eid, 'n'))).toEqual([1, 0])
  })

  test('through a port that holds an entity whose id is reused', async () => {
    const { world, ai, spawn } = stage()
    const seen = []
    const ports = { foe: bt.input(key.entity()), found: bt.output(key.entity()) }
    const ask = asyncAction('ask', {
      ports,
      async run(_, __, ports) {
        ports.found = ports.foe
        await settled()
        seen.push(ports.foe, ports.found)
      },
    })
    const watch = script('watch', {
      ports,
      *run(_, __, ports) {
        seen.push(ports.foe)
        yield
        seen.push(ports.foe)
      },
    })
    const keys = { foe: key.entity(), found: key.entity() }
    const eid = spawn(bt.compile(bt.parallel(ask, watch), { blackboard: keys }))
    const foe = addEntity(world)
    ai.set(eid, 'foe', foe)
    ai.step()
    removeEntity(world, foe)
    expect(addEntity(world)).toBe(foe)
    await settled()
    ai.step()
    expect([...seen, ai.get(eid, 'found')]).toEqual([foe, 0, 0, 0, 0])
  })
})

describe('a script', () => {
  test('that yields in a finally block is an error, after its outer ones have run', () => {
    const { ai, spawn, log } = stage()
    function* linger() {
      try {
        yield 5
      } finally {
        yield 1
      }
    }
    const eid = spawn(
      script('s', function* () {
        try {
          yield* linger()
        } finally {
          log.push('outer')
        }
      }),
    )
    ai.step()
    expect(() => ai.detach(eid)).toThrow('at s: it yielded in a finally block')
    expect(log).toEqual(['outer'])
  })

  test('yields seconds, ticks, nodes and promises', async () => {
    const { ai, spawn, task, log, events } = stage()
    const [walk, knock] = [task('walk', 'RRRRRS'), bt.condition('knock', () => false)]
    const eid = spawn(
      script('visit', {
        uses: [walk, knock],
        *run(_, ctx) {
          yield 0.3
          log.push(`${ctx.time}`)
          log.push(`${yield walk}`)
          log.push(`${yield knock}`)
          yield
          log.push(yield Promise.resolve('reply'))
          return false
        },
      }),
    )
    expect(events(9)).toEqual(['', '', '', '0.4 walk:start', '', 'walk:success true', 'false', '', ''])
    await settled()
    expect([events(1), ai.statusOf(eid)]).toEqual([['reply'], Status.Failure])
  })

  test('begins after what it displaces has stopped, and ends after its child', () => {
    const { spawn, task, is, log, events } = stage()
    const walk = task('walk')
    const flee = script('flee', {
      uses: [walk],
      *run(_, { signal }) {
        try {
          log.push('begin')
          yield walk
        } finally {
          log.push(`finally:${signal.reason}`)
        }
      },
    })
    spawn(bt.selector(bt.sequence(is('hurt', 'FSF'), bt.parallel(flee)), task('idle')))
    expect(events(3)).toEqual([
      'hurt? idle:start',
      'hurt? idle:preempted begin walk:start',
      'hurt? walk:preempted finally:preempted idle:start',
    ])
  })

  test('keeps its own inputs while other agents run it, and can catch a rejection', async () => {
    const { ai, spawn, events } = stage()
    const ports = { to: bt.input(key.vector()), n: bt.output(key.number()) }
    const note = script('note', {
      ports,
      *run(_, __, ports) {
        try {
          yield Promise.reject(new Error('refused'))
        } catch {
          ports.n = ports.to.x
        }
      },
    })
    const tree = compile(note.with({ to: 'home' }))
    const eids = [spawn(tree), spawn(tree)]
    for (const eid of eids) ai.set(eid, 'home', { x: 10 * eid, y: 0 })
    events(1)
    await settled()
    events(1)
    expect(eids.map((eid) => ai.get(eid, 'n'))).toEqual([10, 20])
  })

  test.each([
    [
      function* () {
        yield bt.wait(1)
      },
      'it yielded an object, not seconds, a promise, a node among its "uses" or nothing',
    ],
    [
      function* () {
        yield Number.NaN
      },
      'it yielded NaN',
    ],
    [
      function* () {
        yield* []
        return Status.Running
      },
      'it returned 3, not true, false, Success, Failure or nothing',
    ],
    [() => Status.Success, 'it returned 1, not a generator'],
  ])('that misbehaves is an error (%#)', (run, message) => {
    const { ai, spawn } = stage()
    spawn(script('odd', run))
    expect(() => ai.step()).toThrow(`at odd: ${message}`)
  })

  test.each([
    [script('s', async function* () {}), 's: run cannot be async'],
    [bt.effect('e', function* () {}), 'e: run cannot be a generator: use script'],
    [asyncAction('a', async function* () {}), 'a: run cannot be a generator: use script'],
    [script('s', {}), 's: run must be a function, not undefined'],
    [script('s', { *run() {}, uses: bt.wait(1) }), 's: uses must be a list of nodes'],
    [script('s', { *run() {}, ports: { n: bt.scratch() } }), 's: port "n" is scratch; use a local variable'],
    [asyncAction('a', { async run() {}, stop() {} }), 'a: unknown hook "stop"'],
  ])('that is malformed is refused (%#)', (node, message) => expect(() => compile(node)).toThrow(message))

  test('is a leaf to a tree file', () => {
    const { spawn, task, events } = stage()
    const walk = task('walk')
    const leaves = {
      visit: script('visit', {
        uses: [walk],
        *run() {
          yield walk
        },
      }),
      ask: server().ask,
    }
    const text = 'sequence\n  visit'
    expect(
      lintTree(documentOf(loadTree(text, { leaves })), {}).filter(({ severity }) => severity === 'error'),
    ).toEqual([])
    spawn(loadTree(text, { leaves }))
    expect(events(1)).toEqual(['walk:start'])
  })

  test('ends once, while leaves throw and remove agents, and trees are edited', () => {
    let ended = 0
    for (const seed of seeds(80)) {
      const { below } = dice(seed)
      const { world, ai, add, names } = troupe({
        lod: seed % 2,
        onError: ({ cause }) => expect(cause).toBe('mischief'),
      })
      const open = new Set()
      world.report = (eid) => {
        const move = below(40)
        if (move === 0) removeEntity(world, eid)
        if (move === 1) throw 'mischief'
      }
      function replace(node) {
        if (!/equence/.test(node.kind) && !(node.kind === 'action' && node.id % 2)) return undefined
        const uses = node.children.map((child) => build(child, replace))
        return script(`s${node.id}`, {
          uses,
          *run(eid, ctx) {
            open.add(ctx)
            try {
              for (const each of [...uses, 0.2]) {
                yield each
                world.report(eid)
              }
            } finally {
              open.delete(ctx)
              ended++
              world.report(eid)
            }
          },
        })
      }
      const shape = { kind: 'sequence', id: 1, children: [randomShape(seed, 3 + (seed % 20))] }
      const trees = [shape, editShape(shape, seed)].map((each) =>
        bt.compile(build(each, replace), { blackboard: randomKeys }),
      )
      for (let step = 0; step < 40; step++) {
        while (ai.size < 4) ai.attach(add(names.size), trees[+(step > 20)])
        if (step === 20) ai.reload(...trees)
        ai.step()
      }
      ai.dispose()
      expect(open.size, `seed ${seed}`).toBe(0)
    }
    expect(ended).toBeGreaterThan(1000)
  })
})

test("an async action's write to one axis counts even if it is the value that it found", async () => {
  const { ai, spawn } = stage()
  const level = bt.asyncAction('level', {
    ports: { at: bt.output(bt.key.vector()) },
    async run(_eid, _ctx, ports) {
      ports.at.x = 0
    },
  })
  const eid = spawn(bt.compile(level, { blackboard: { at: bt.key.vector() } }))
  ai.step()
  ai.set(eid, 'at', { x: 9, y: 5 })
  await new Promise((resolve) => setTimeout(resolve))
  ai.step()
  expect(ai.get(eid, 'at')).toEqual({ x: 0, y: 5 })
})
