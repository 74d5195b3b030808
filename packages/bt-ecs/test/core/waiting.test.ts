import { addEntity, createWorld } from 'bitecs'
import {
  action,
  blackboard,
  compile,
  condition,
  createBehaviorSystem,
  input,
  key,
  parallel,
  Status,
  selector,
  sequence,
  timeout,
  wait,
} from 'bt-ecs'
import { expect, test } from 'vitest'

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
  expect(ticksIn(10)).toBe(1)
  ai.wake(eid)
  expect(ticksIn(10)).toBe(1)
  ai.set(eid, keys.own, 3)
  expect(ticksIn(10)).toBe(1)
  expect(ticksIn(30)).toBe(1)
})

test('a selector sleeps past a branch whose condition waits, but not while that condition is true', () => {
  const { ai, eid, game, ticksIn } = setUp(({ walk, isAlarmed }) =>
    selector(sequence(isAlarmed, never), walk),
  )
  expect(ticksIn(10)).toBe(1)
  game.isAlarmed = true
  ai.wake(eid)
  expect(ticksIn(10)).toBe(10)
  game.isAlarmed = false
  expect(ticksIn(10)).toBe(1)
})

test.each([
  ['below another test', ({ walk, isAlarmed }) => selector(isAlarmed, never, walk)],
  ['with a shared key', ({ walk }) => walk.with({ to: 'shared' })],
  ['with a function', ({ walk }) => walk.with({ to: () => 1 })],
  ['with a key that another lane could write', ({ walk }) => parallel(walk.with({ to: 'own' }), wait(9))],
])('an action that waits stays awake %s', (_, build) => expect(setUp(build).ticksIn(10)).toBe(10))
