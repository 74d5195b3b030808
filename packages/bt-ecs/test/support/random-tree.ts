import * as bt from 'bt-ecs'
import { mix } from '../../src/hash.ts'

/** A seeded source of choices. */
export function dice(seed) {
  let state = mix(seed)
  const below = (bound) => (mix(state++) >>> 0) % bound
  return { below, pick: (items) => items[below(items.length)], chance: (odds) => below(1000) < odds * 1000 }
}

export const CLASSIC = 'sequence selector memorySequence memorySelector invert cooldown timeout repeat'.split(
  ' ',
)
export const EVERY_KIND = [
  ...CLASSIC,
  ...`sequence selector memorySelector memorySelector checkpointSequence parallel parallel parallelAll simpleParallel
      ifThenElse whileDoElse switchOn retry repeatUntilFailure delay runOnce forceSuccess forceFailure chance rateLimit
      guard guard guard service utility weightedRandom shuffleSequence shuffleSelector stateMachine limit subtree
      interruptOn composite decorator`.split(/\s+/),
]
export const SIGNALS = ['ping', 'pong']
export const keys = bt.blackboard({ n: bt.key.number(), team: bt.key.number({ scope: 'squad' }) })

/** A random tree as plain data, of about `size` nodes. */
export function randomShape(seed, size, kinds = EVERY_KIND) {
  const { below, pick, chance } = dice(seed)
  const isRich = kinds !== CLASSIC
  let ids = seed * 1000
  const seconds = () => (isRich && chance(0.2) ? [0.1, 0.7] : below(8) / 10)
  const listening = () => ({ signal: pick(SIGNALS), latest: isRich && chance(0.2) })
  const hooks = () => pick(['', 'stop', 'start stop', 'start stop check'])

  function instant() {
    const kind = isRich
      ? pick(['condition', 'condition', 'condition', 'when', 'received', 'hysteresis', 'set', 'send'])
      : 'condition'
    const node = { kind, id: ids++, ...listening(), key: pick(['n', 'team']), children: [] }
    // Two signals that set each other off could multiply.
    return kind === 'send' ? { ...node, signal: SIGNALS[0] } : node
  }

  function leaf() {
    if (chance(0.35)) return instant()
    if (chance(0.2))
      return {
        kind: isRich && chance(0.2) ? 'waitFor' : 'wait',
        seconds: seconds(),
        ...listening(),
        children: [],
      }
    return {
      kind: 'action',
      id: ids++,
      hooks: hooks(),
      children: [],
    }
  }

  function grow(budget) {
    if (budget <= 1) return leaf()
    const kind = pick(kinds)
    const some = (fewest, most) => {
      const count = fewest + below(most - fewest + 1)
      return Array.from({ length: count }, () => grow(1 + below(Math.ceil((2 * budget) / count))))
    }
    const many = (fewest) => some(fewest, budget > 100 && chance(0.2) ? 30 : 4)
    const one = () => [grow(budget - 1)]
    const node = { kind, id: ids++, seconds: seconds(), ...listening() }
    switch (kind) {
      case 'parallel':
      case 'parallelAll': {
        const children = many(1)
        return {
          ...node,
          children,
          success: 1 + below(children.length),
          failure: 1 + below(children.length),
          again: chance(0.3),
        }
      }
      case 'simpleParallel':
        return { ...node, finish: pick(['immediately', 'wait']), children: some(2, 2) }
      case 'ifThenElse':
      case 'whileDoElse':
        return { ...node, children: [chance(0.8) ? instant() : leaf(), ...some(1, 2)] }
      case 'switchOn':
        return { ...node, children: some(1, 3), hasDefault: chance(0.5) }
      case 'guard':
        return {
          ...node,
          abort: pick(['none', 'self', 'lowerPriority', 'both']),
          children: [instant(), ...one()],
        }
      case 'service':
        return { ...node, children: [instant(), ...one()] }
      case 'utility':
      case 'weightedRandom': {
        const children = many(1)
        return { ...node, children, weights: children.map(() => below(4)) }
      }
      case 'stateMachine': {
        const children = some(1, 3)
        const transition = () => ({
          to: below(children.length),
          ...(chance(0.5) ? { test: instant() } : { on: pick(['success', 'failure', 'done']) }),
        })
        return {
          ...node,
          children,
          transitions: children.map(() => Array.from({ length: below(4) }, transition)),
        }
      }
      case 'composite':
        return { ...node, hooks: hooks(), children: some(1, 3) }
      case 'decorator':
        return { ...node, hooks: hooks(), children: one() }
      case 'repeat':
      case 'retry':
        return { ...node, times: pick([0, 1, 2, 3, Infinity]), children: one() }
      case 'limit':
        return {
          ...node,
          max: 1 + below(2),
          scope: pick(['squad', 'world']),
          pool: pick([undefined, 'shared']),
          children: one(),
        }
      default:
        return { ...node, children: /equence|elector/.test(kind) ? many(chance(0.05) ? 0 : 2) : one() }
    }
  }
  return grow(size)
}

/** A copy of a shape with one branch replaced, inserted or removed. */
export function editShape(shape, seed) {
  const { below, pick, chance } = dice(seed)
  const copy = structuredClone(shape)
  const all = (node) => [node, ...node.children.flatMap(all)]
  const parent = pick(all(copy).filter(({ children }) => children.length))
  if (!parent) return randomShape(seed, 5)
  const branch = randomShape(seed, 1 + below(6))
  if (!/equence|elector/.test(parent.kind)) parent.children[parent.children.length - 1] = branch
  else parent.children.splice(below(parent.children.length), below(2), ...(chance(0.7) ? [branch] : []))
  return copy
}

/** What a scripted leaf does depends only on the leaf, the agent's name and the step. */
export function roll(id, eid, ctx, bound, pace = 1) {
  const step = Math.floor((Math.round(ctx.time * 10) - (ctx.world.startStep ?? 0)) / pace)
  return (mix(mix(mix(id) + ctx.world.nameOf(eid)) + step) >>> 0) % bound
}

const { Success, Failure, Running } = bt.Status

/** The scripted game code for a node. Every call is reported to `world.report`. */
export function scriptOf({ id, hooks = '' }) {
  const say = (eid, ctx, what, result?) => ctx.world.report(eid, id, what, result, ctx) ?? result
  return {
    test: (eid, ctx) => say(eid, ctx, `test after ${ctx.dt}`, roll(id, eid, ctx, 2, 3) === 0),
    level: (eid, ctx) => say(eid, ctx, 'level', roll(id, eid, ctx, 5, 2)),
    tick: (eid, ctx, ports) => {
      const status = [Success, Success, Failure][roll(id, eid, ctx, 9)] ?? Running
      return say(
        eid,
        ctx,
        `${hooks.includes('start') ? 'tick' : `run-${hooks}`} ${ports.ticks++} after ${ctx.dt}`,
        status,
      )
    },
    check: hooks.includes('check')
      ? (eid, ctx) => say(eid, ctx, 'check', [Success, Failure][roll(id, eid, ctx, 5)] ?? Running)
      : undefined,
    start: hooks.includes('start') ? (eid, ctx, ports) => say(eid, ctx, `start ${ports.ticks++}`) : undefined,
    stop: hooks.includes('stop')
      ? (eid, ctx, reason, ports) => say(eid, ctx, `stop ${reason} ${ports.ticks}`)
      : undefined,
    /** A node of the user's own, which ticks, skips and stops its children by the script. */
    control: (eid, ctx, children, ports) => {
      let status = Running
      const isEntry = ports.ticks++ === 1
      if (isEntry && hooks === 'stop') say(eid, ctx, 'enter')
      for (let child = 0; child < children.count; child++) {
        const move = roll(id + child, eid, ctx, 6)
        if (move === 0) children.stop(child)
        else if (move > 1) status = children.tick(child)
      }
      return isEntry && hooks === 'stop' && status !== Running ? say(eid, ctx, 'leave', status) : status
    },
  }
}

const builders = { ...bt }

/** Builds a shape with the library's builders. `replace` may give another node for any part of it. */
export function build(node, replace?) {
  const replacement = replace?.(node)
  if (replacement) return replacement
  const { kind, id, seconds, signal } = node
  const children = node.children.map((child) => build(child, replace))
  const [child] = children
  const { test, level, tick, check, start, stop, control } = scriptOf(node)
  const ports = { ticks: bt.scratch(1) }
  switch (kind) {
    case 'condition':
      return bt.condition(`c${id}`, test)
    case 'action':
      return bt.action(`a${id}`, { ports, tick, check, start, stop })
    case 'when':
      return bt.when(`${node.key} % 3 != 1`)
    case 'set':
      return bt.set(node.key, `${node.key} + 1`)
    case 'hysteresis':
      return bt.hysteresis(level, { on: 3, off: 1 })
    case 'send':
      return bt.send(signal)
    case 'received':
    case 'waitFor':
    case 'interruptOn':
      return builders[kind](signal, node.latest ? { latest: true } : {}, ...children)
    case 'wait':
    case 'cooldown':
    case 'timeout':
    case 'delay':
    case 'rateLimit':
      return builders[kind](seconds, child)
    case 'repeat':
    case 'retry':
      return builders[kind](node.times, child)
    case 'chance':
      return bt.chance(0.6, child)
    case 'parallel':
      return bt.parallel({ success: node.success, failure: node.failure, again: node.again }, ...children)
    case 'parallelAll':
      return bt.parallelAll({ success: node.success }, ...children)
    case 'simpleParallel':
      return bt.simpleParallel({ finish: node.finish }, ...children)
    case 'switchOn':
      return bt.switchOn(
        'n % 4',
        { ...children.slice(0, node.hasDefault ? -1 : undefined) },
        ...(node.hasDefault ? children.slice(-1) : []),
      )
    case 'guard':
      return bt.guard(child, { abort: node.abort }, children[1])
    case 'service':
      return bt.service({ every: seconds, run: child }, children[1])
    case 'utility': {
      const score = (i) => ({
        weight: node.weights[i],
        considerations: [{ value: scriptOf({ id: id + i }).level, to: 4, curve: 'quadratic' }],
      })
      return bt.utility({ inertia: 0.5 }, ...children.map((each, i) => bt.option(score(i), each)))
    }
    case 'weightedRandom':
      return bt.weightedRandom(node.weights, ...children)
    case 'stateMachine': {
      const transition = ({ to, test, on }) => ({
        to: `s${to}`,
        ...(test ? { when: build(test, replace) } : { on }),
      })
      return bt.stateMachine(
        Object.fromEntries(
          children.map((run, i) => [`s${i}`, { run, transitions: node.transitions[i].map(transition) }]),
        ),
      )
    }
    case 'limit':
      return bt.limit({ max: node.max, scope: node.scope, pool: node.pool }, child)
    case 'subtree':
      return bt.subtree(`t${id}`, { params: { n: bt.key.number() }, keys: { team: keys.team } }, child)
    case 'composite':
    case 'decorator':
      return builders[kind](`u${id}`, { ports, tick: control, check, start, stop })(...children)
    default:
      return builders[kind](...children)
  }
}

export const compileShape = (shape, name?) => bt.compile(build(shape), { blackboard: keys, name })
