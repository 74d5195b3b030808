import { addEntity, createWorld } from 'bitecs'
import {
  action,
  blackboard,
  compile,
  composite,
  condition,
  createBehaviorSystem,
  decorator,
  delay,
  effect,
  input,
  key,
  parallel,
  Status,
  selector,
  sequence,
  set,
  timeout,
} from 'bt-ecs'
import { expect, test } from 'vitest'
import { dice, EVERY_KIND, editShape, randomShape } from '../support/random-tree.ts'
import { optionsFor, SCALE, seeds, troupe } from '../support/troupe.ts'
import { compileWaiting, disturb } from '../support/waiting-leaves.ts'

const keys = blackboard({ own: key.number(), shared: key.number({ scope: 'world' }) })

/** One agent on a tree made from a waiting action and a waiting condition. `ticksIn` counts the action's. */
function setUp(build) {
  const game = { ticks: 0, isAlarmed: false }
  const walk = action('walk', {
    ports: { to: input(key.number({ initial: 0 })) },
    waits: true,
    tick() {
      game.ticks++
      return Status.Running
    },
  })
  const isAlarmed = condition('isAlarmed', { waits: true, test: () => game.isAlarmed })
  const world = createWorld()
  const ai = createBehaviorSystem(world)
  const eid = addEntity(world)
  ai.attach(eid, compile(build({ walk, isAlarmed }), { blackboard: keys }))
  const ticksIn = (steps: number) => {
    game.ticks = 0
    for (let step = 0; step < steps; step++) ai.step()
    return game.ticks
  }
  return { ai, eid, game, ticksIn }
}

const never = condition('never', () => false)

test('an action that waits is ticked again only after a wake, a write to a key, or a timer', () => {
  const { ai, eid, ticksIn } = setUp(({ walk }) => timeout(5, walk.with({ to: 'own' })))
  expect(ticksIn(10)).toBe(2)
  ai.wake(eid)
  expect(ticksIn(10)).toBe(1)
  ai.set(eid, keys.own, 3)
  expect(ticksIn(10)).toBe(1)
  expect(ticksIn(30)).toBe(2)
})

test('a selector sleeps past a branch whose condition waits, but not while that condition is true', () => {
  const { ai, eid, game, ticksIn } = setUp(({ walk, isAlarmed }) =>
    selector(sequence(isAlarmed, never), walk),
  )
  expect(ticksIn(10)).toBe(2)
  game.isAlarmed = true
  ai.wake(eid)
  expect(ticksIn(10)).toBe(10)
  game.isAlarmed = false
  expect(ticksIn(10)).toBe(1)
})

test.each([
  ['below another test', ({ walk, isAlarmed }) => selector(isAlarmed, never, walk)],
  ['with a function', ({ walk }) => walk.with({ to: () => 1 })],
  ['with the time', ({ walk }) => walk.with({ to: 'time' })],
])('an action that waits stays awake %s', (_, build) => expect(setUp(build).ticksIn(10)).toBe(10))

test('an action that waits is ticked again when a shared key, or another lane, changes its input', () => {
  const write = delay(3, set('own', 1))
  const { ai, ticksIn } = setUp(({ walk }) => parallel(walk.with({ to: 'own + shared' }), write))
  expect(ticksIn(10)).toBe(2)
  ai.setShared(keys.shared, 0)
  expect(ticksIn(10)).toBe(0)
  ai.setShared(keys.shared, 1)
  expect(ticksIn(5)).toBe(1)
  expect(ticksIn(25)).toBe(2)
})

test('an action with a start hears from its tick before it sleeps', () => {
  const arrive = action('arrive', { waits: true, start() {}, tick: () => Status.Success })
  const { ai, eid, ticksIn } = setUp(() => arrive)
  ticksIn(2)
  expect(ai.statusOf(eid)).toBe(Status.Success)
})

test("one tree's wish to stay awake does not reach another's agent", () => {
  const { ai, ticksIn } = setUp(({ walk }) => walk)
  ai.attach(addEntity(ai.world), compile(effect('fidget', (_, ctx) => ctx.stayAwake())))
  expect(ticksIn(10)).toBe(2)
})

const tick = () => Status.Running

test.each([
  [action('a', { waits: 'yes', tick }), 'a: waits must be true or false, not "yes"'],
  [action('a', { waits: () => true, tick }), 'a: waits must be true or false, not a function'],
  [condition('c', { waits: 1, test: () => true }), 'c: waits must be true or false, not 1'],
  [effect('e', { waits: true, run() {} }), 'e: waits is only for actions and conditions'],
  [composite('c', { waits: true, tick })(never), 'c: waits is only for actions and conditions'],
  [decorator('d', { waits: true, tick })(never), 'd: waits is only for actions and conditions'],
])('a wrong use of waits is refused (%#)', (node, message) => expect(() => compile(node)).toThrow(message))

/** The kinds that an agent can sleep below. */
const QUIET = EVERY_KIND.filter(
  (kind) => !/^(whileDoElse|switchOn|utility|composite|decorator|sequence|selector)$/.test(kind),
)

/** Puts a shape where chance seldom would: below branches that begin with a condition, or beside a writer. */
function surround(shape, seed) {
  const node = (kind, id, children = [], more = {}) => ({
    kind,
    id: 1000 * seed + 992 + id,
    children,
    ...more,
  })
  const alarm = node('sequence', 0, [node('condition', 1), randomShape(-seed, 3)])
  const writer = node('delay', 0, [node('set', 0, [], { key: 'n' })], { seconds: 0.6 })
  const action = node('action', 3, [], { hooks: 'start stop' })
  return dice(seed).pick([
    shape,
    node('memorySequence', 0, [action, shape]),
    node('selector', 0, [alarm, node('condition', 2), shape]),
    node('simpleParallel', 0, [shape, node('repeat', 0, [writer], { times: 3 })]),
  ])
}

test('leaves that keep their promise do just the same with `waits` as without', {
  timeout: 60_000 * SCALE,
}, () => {
  let sleepy = 0
  for (const seed of seeds(250)) {
    const grown = randomShape(seed, seed % 50 ? 1 + (seed % 13) : 200, seed % 7 < 4 ? QUIET : EVERY_KIND)
    const shape = surround(grown, seed)
    const [polled, slept] = [false, true].map((waits) => {
      const { world, ai, names, cast, advance } = troupe(optionsFor(seed))
      const { below, pick } = dice(seed)
      const trees = [shape, editShape(shape, seed + 5000)].map((each) => compileWaiting(each, waits))
      cast(trees[0], 4)
      Object.assign(world, { agents: [...names.keys()], news: [0, 0, 0, 0], calls: 0 })
      const frames = Array.from({ length: 70 }, (_, frame) => {
        if (below(5) === 0) disturb(world, pick(world.agents), below(1000))
        if (below(40) === 0) ai.restore(ai.snapshot())
        if (frame === 45) ai.reload(...trees)
        return `frame ${frame}: ${advance(frame, 0.07)} ${world.agents.map((eid) => ai.get(eid, 'n'))}`
      })
      return { frames, calls: world.calls }
    })
    expect(slept.frames, `seed ${seed}`).toEqual(polled.frames)
    if (slept.calls < polled.calls) sleepy++
  }
  expect(sleepy).toBeGreaterThan(60 * SCALE)
})
