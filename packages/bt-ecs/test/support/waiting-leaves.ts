import * as bt from 'bt-ecs'
import { mix } from '../../src/hash.ts'
import { build, dice, keys } from './random-tree.ts'

const { Success, Failure, Running } = bt.Status
/** Only `ai.set` writes it. */
const blackboard = { ...keys, order: bt.key.number() }
const SOURCES = [1, 1, 1, 2, 2, 'n', 'n', 'n', 'n', 'team', 'n % 2', [0, 2]]

/** Changes something that waiting leaves depend on, and keeps the game's half of the promise. */
export function disturb({ ai, news, nameOf }, eid, roll) {
  if (roll % 3 === 0) return ai.set(eid, 'order', roll % 100)
  if (roll % 7 === 0) return ai.setSquad(eid, roll % 2)
  news[nameOf(eid)]++
  ai.wake(eid)
}

/** A number for all that a waiting leaf may depend on. */
function situation(id, eid, { ai, news, nameOf }, input) {
  const facts = [nameOf(eid), news[nameOf(eid)], ai.get(eid, 'order'), Math.floor(input)]
  return facts.reduce((hash, fact) => mix(hash + fact), mix(id)) >>> 1
}

export function waitingCondition({ id }, waits) {
  const { pick, chance } = dice(id)
  const watchesClock = chance(0.1)
  return bt
    .condition(`c${id}`, {
      waits,
      ports: { input: bt.input(bt.key.number()) },
      test(eid, ctx, { input }) {
        if (watchesClock) ctx.stayAwake()
        const passes = situation(id, eid, ctx.world, watchesClock ? ctx.time : input) % 4 === 0
        ctx.world.calls++
        if (passes) ctx.world.report(eid, id, 'test', passes)
        return passes
      },
    })
    .with({ input: chance(0.8) ? 1 : pick(SOURCES) })
}

export function waitingAction({ id, hooks }, waits) {
  const { pick } = dice(id)
  /** Everything that a hook might do to this agent or another. */
  function act(what, eid, ctx, ports) {
    const { below, pick } = dice(ctx.random() * 2 ** 30)
    ctx.world.report(eid, id, `${what} at ${ctx.time} after ${ctx.dt}`, ports.input)
    if (below(3) === 0) ports.output++
    if (below(4) === 0) disturb(ctx.world, below(2) ? eid : pick(ctx.world.agents), below(1000))
    return below
  }
  return bt
    .action(`a${id}`, {
      waits,
      ports: { input: bt.input(bt.key.number()), output: bt.output(bt.key.number()), seen: bt.scratch(-1) },
      start: hooks.includes('start') ? (...args) => void act('start', ...args) : undefined,
      stop: hooks.includes('stop') ? (eid, ctx, why, ports) => void act(why, eid, ctx, ports) : undefined,
      tick(eid, ctx, ports) {
        ctx.world.calls++
        const seen = situation(id, eid, ctx.world, ports.input)
        if (seen === ports.seen) return Running
        const below = act('tick', eid, ctx, ports)
        if (below(5) === 0) ctx.stayAwake()
        else ports.seen = seen
        return [Success, Failure][below(8)] ?? Running
      },
    })
    .with({ input: pick(SOURCES), output: pick(['n', 'team', 'team']) })
}

/** Compiles a shape with most of its leaves replaced by ones that keep the promise of `waits`, whether or not they make it. */
export function compileWaiting(shape, waits) {
  const replace = (node) =>
    node.id % 8 > 0 && { action: waitingAction, condition: waitingCondition }[node.kind]?.(node, waits)
  return bt.compile(build(shape, replace), { blackboard })
}
