import { createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { type FileTree, loadTree } from 'bt-ecs/formats'
import { goap } from 'bt-ecs/planning'
import { claim, query } from 'bt-ecs/tactics'
import { describe, expectTypeOf, test } from 'vitest'

// These tests are compiled and never run. A line after `@ts-expect-error` has to be refused.

const { key, Status } = bt
const world = createWorld({ hp: new Float32Array(8) })
type Game = typeof world
const ai = bt.createBehaviorSystem(world)
const keys = bt.blackboard({
  health: key.number(),
  seen: key.boolean({ scope: 'squad' }),
  mood: key.enum(['calm', 'cross']),
  home: key.vector(),
  perch: key.vector3(),
  foe: key.entity(),
  bag: key.opaque<string[]>(),
})
const rest = bt.wait(1)

describe('keys', () => {
  test('give the type of their values', () => {
    expectTypeOf(ai.get(1, keys.health)).toEqualTypeOf<number>()
    expectTypeOf(ai.get(1, keys.mood)).toEqualTypeOf<'calm' | 'cross'>()
    expectTypeOf(ai.get(1, keys.home)).toEqualTypeOf<bt.Vector>()
    expectTypeOf(ai.get(1, keys.perch)).toEqualTypeOf<bt.Vector3>()
    expectTypeOf(ai.get(1, keys.bag)).toEqualTypeOf<string[] | undefined>()
    expectTypeOf(ai.getShared(keys.seen)).toEqualTypeOf<boolean>()
    expectTypeOf(ai.get(1, 'health')).toBeUnknown()
  })

  test('refuse a value of another type', () => {
    // @ts-expect-error
    ai.set(1, keys.mood, 'glad')
    // @ts-expect-error
    ai.set(1, keys.perch, { x: 1, y: 2 })
    // @ts-expect-error
    ai.setShared(keys.seen, 1)
    // @ts-expect-error
    key.enum(['calm', 'cross'], { initial: 'glad' })
    // @ts-expect-error
    bt.set(keys.health, true)
  })

  test('are refused where another type is needed', () => {
    // @ts-expect-error
    bt.when(keys.health)
    // @ts-expect-error
    bt.wait(keys.seen)
    // @ts-expect-error
    bt.subtreeSlot(keys.health)
    // @ts-expect-error
    claim(keys.seen, rest)
    // @ts-expect-error
    goap({ goals: [{ name: 'heal', when: keys.health }], steps: [] })
  })
})

describe('ports', () => {
  const ports = { to: bt.input(key.vector()), found: bt.output(key.entity()), spent: bt.scratch() }
  const search = bt.action('search', {
    ports,
    tick(_eid, _ctx, values) {
      expectTypeOf(values.to.x).toEqualTypeOf<number>()
      expectTypeOf(values.found).toEqualTypeOf<number>()
      values.spent++
      // @ts-expect-error
      values.lost = 1
      // @ts-expect-error
      values.to = { x: 0, y: 0 }
      return Status.Running
    },
  })

  test('take only what fits them', () => {
    search.with({ to: keys.home, found: keys.foe })
    search.with({ to: { x: 1, y: 2 } })
    // @ts-expect-error
    search.with({ to: keys.health })
    // @ts-expect-error
    search.with({ found: 3 })
    // @ts-expect-error
    search.with({ spent: keys.health })
    // @ts-expect-error
    search.with({ too: keys.home })
  })

  test('are inferred in scripts, async actions and subtrees', () => {
    const ports = { mood: bt.output(key.enum(['calm', 'cross'])) }
    bt.asyncAction('ask', {
      ports,
      async run(_eid, { signal }, { mood }) {
        expectTypeOf(signal).toEqualTypeOf<AbortSignal>()
        expectTypeOf(mood).toEqualTypeOf<'calm' | 'cross'>()
      },
    })
    bt.script('sulk', {
      ports,
      *run(_eid, _ctx, { mood }) {
        expectTypeOf(mood).toEqualTypeOf<'calm' | 'cross'>()
        yield 1
      },
    })
    const errand = bt.subtree('errand', { params: { pace: key.number() } }, rest)
    errand.with({ pace: keys.health })
    // @ts-expect-error
    errand.with({ pace: keys.home })
  })
})

describe('leaves', () => {
  test('have to return the right kind of thing', () => {
    // @ts-expect-error
    bt.condition('c', () => 1)
    // @ts-expect-error
    bt.action('a', () => true)
    // @ts-expect-error
    bt.action('a', async () => Status.Success)
    // @ts-expect-error
    bt.asyncAction('a', async () => Status.Running)
    // @ts-expect-error
    bt.script('s', function* () {
      yield 'soon'
    })
  })

  test("carry the world's type up to the system", () => {
    const hurt = bt.leavesFor<Game>().condition('hurt', (eid, ctx) => {
      expectTypeOf(ctx.world).toEqualTypeOf<Game>()
      return ctx.world.hp[eid] < 30
    })
    const tree = bt.compile(bt.selector(bt.sequence(hurt, rest), rest))
    expectTypeOf(tree).toEqualTypeOf<bt.Tree<Game>>()
    expectTypeOf(loadTree<Game>('hurt?', { leaves: { hurt } })).toEqualTypeOf<FileTree<Game>>()
    ai.attach(1, tree)
    ai.attach(1, bt.compile(rest))
    // @ts-expect-error
    bt.createBehaviorSystem(createWorld()).attach(1, tree)
    // @ts-expect-error
    ai.attach(1, rest)
  })
})

test('a list of signals refuses any other', () => {
  const strict = bt.createBehaviorSystem(world, { signals: ['hit', 'noise'] })
  expectTypeOf(strict.send).parameter(1).toEqualTypeOf<'hit' | 'noise'>()
  // @ts-expect-error
  strict.broadcast('nosie')
  ai.broadcast('anything')
})

test('a transition has to lead to a state of its machine', () => {
  bt.stateMachine({ idle: { run: rest, transitions: [{ on: 'done', to: 'idle' }] } })
  // @ts-expect-error
  bt.stateMachine({ idle: { run: rest, transitions: [{ on: 'done', to: 'idel' }] } })
})

describe('planners and queries', () => {
  test('take a list of steps that give different keys', () => {
    const steps = [
      { name: 'look', gives: { seen: true }, run: rest },
      { name: 'heal', gives: { health: 'health + 1' }, run: rest },
    ]
    expectTypeOf(goap({ goals: [{ name: 'see', when: keys.seen }], steps })).toEqualTypeOf<bt.Node>()
  })

  test('a query infers its candidates from its key', () => {
    query({
      into: keys.home,
      from: () => [],
      scores: [(point) => expectTypeOf(point).toEqualTypeOf<bt.Vector>()],
    })
    query({ into: keys.foe, from: () => [], filters: [(foe) => expectTypeOf(foe).toEqualTypeOf<number>()] })
    // @ts-expect-error a boolean key holds no candidate
    query({ into: keys.seen, from: () => [] })
  })
})
