import * as bt from 'bt-ecs'
import * as game from './game.ts'
import {
  column,
  deed,
  doing,
  drop,
  instead,
  is,
  perform,
  random,
  task,
  WAITING,
  type Workload,
} from './workload.ts'

const {
  AGENTS,
  SQUAD_SIZE,
  act,
  heardNoise,
  health,
  hunger,
  isHungry,
  isHurt,
  isTired,
  range,
  seesTarget,
  stamina,
} = game
const { Running, Success, Failure } = bt.Status
const [FLEE, CHASE, PATROL, EAT, REST, LOOK, SHOUT] = [1, 2, 3, 4, 5, 6, 7]
const [timer, counter, flag] = [column(), column(), column()]

const parallel: Workload = {
  tree: bt.selector(
    bt.sequence(is(isHurt), task(FLEE, 20)),
    bt.parallel(
      { success: 'one' },
      task(PATROL, 30),
      bt.repeat(Infinity, bt.memorySequence(bt.wait(0.5), deed(LOOK))),
    ),
  ),
  byHand(now) {
    for (let eid = 1; eid <= AGENTS; eid++) {
      const isNew = doing[eid] !== PATROL
      if (isHurt(eid)) perform(eid, FLEE, 20)
      else if (!perform(eid, PATROL, 30) && (isNew || now >= timer[eid])) {
        if (!isNew) act(eid, LOOK)
        timer[eid] = now + 5
      }
    }
  },
}

const stance = bt.blackboard({ stance: bt.key.enum(['calm', 'wary', 'hostile'], { column: flag }) })
const branching = (): Workload => {
  for (let eid = 1; eid <= AGENTS; eid++) flag[eid] = Math.floor(3 * stamina[eid])
  return {
    blackboard: stance,
    tree: bt.switchOn(stance.stance, {
      calm: bt.ifThenElse(is(isHungry), task(EAT, 10), task(PATROL, 30)),
      wary: bt.checkpointSequence(task(LOOK, 5), is(seesTarget), deed(SHOUT)),
      hostile: bt.whileDoElse(is(isHurt), task(FLEE, 20), task(CHASE, 40)),
    }),
    byHand() {
      for (let eid = 1; eid <= AGENTS; eid++) {
        if (flag[eid] === 0) {
          if (doing[eid] === EAT || (doing[eid] === 0 && isHungry(eid))) perform(eid, EAT, 10)
          else perform(eid, PATROL, 30)
        } else if (flag[eid] === 1) {
          if (counter[eid] === 0 && perform(eid, LOOK, 5)) counter[eid] = 1
          if (counter[eid] === 1 && seesTarget(eid)) {
            act(eid, SHOUT)
            counter[eid] = 0
          }
        } else if (isHurt(eid)) perform(eid, FLEE, 20)
        else perform(eid, CHASE, 40)
      }
    },
  }
}

const restBegins = column()
const decorators: Workload = {
  tree: bt.selector(
    bt.forceFailure(bt.runOnce(deed(SHOUT))),
    bt.sequence(bt.rateLimit(0.5, is(seesTarget)), task(CHASE, 40)),
    bt.sequence(is(isTired), bt.delay(1, task(REST, 10))),
    bt.chance(0.5, bt.retry(2, bt.forceFailure(task(PATROL, 15)))),
  ),
  byHand(now) {
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (counter[eid] === 0) act(eid, SHOUT)
      counter[eid] ||= 1
      if (now >= timer[eid]) {
        timer[eid] = now + 5
        flag[eid] = Number(seesTarget(eid))
      }
      if (flag[eid]) perform(eid, CHASE, 40)
      else if (isTired(eid)) {
        if (doing[eid] !== WAITING && doing[eid] !== REST) {
          drop(eid)
          doing[eid] = WAITING
          restBegins[eid] = now + 10
        } else if (now >= restBegins[eid]) perform(eid, REST, 10)
      } else if (doing[eid] === PATROL) {
        if (perform(eid, PATROL, 15) && --counter[eid] > 1) perform(eid, PATROL, 15)
      } else if (random(eid) < 0.5) {
        counter[eid] = 3
        perform(eid, PATROL, 15)
      } else drop(eid)
    }
  },
}

const guards: Workload = {
  tree: bt.memorySelector(
    bt.guard(isHurt, { abort: 'both' }, task(FLEE, 20)),
    bt.guard(seesTarget, { abort: 'lowerPriority' }, task(CHASE, 40)),
    bt.guard(isHungry, { abort: 'self' }, task(EAT, 10)),
    task(PATROL, 30),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (isHurt(eid)) perform(eid, FLEE, 20)
      else if (doing[eid] === CHASE || seesTarget(eid)) perform(eid, CHASE, 40)
      else if (doing[eid] !== PATROL && isHungry(eid)) perform(eid, EAT, 10)
      else perform(eid, PATROL, 30)
    }
  },
}

const services: Workload = {
  tree: bt.selector(
    bt.sequence(is(isHurt), task(FLEE, 20)),
    bt.service({ every: 0.5, jitter: 0.25, run: deed(LOOK) }, task(PATROL, 30)),
  ),
  byHand(now) {
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (isHurt(eid)) {
        perform(eid, FLEE, 20)
        continue
      }
      if (doing[eid] !== PATROL || now >= timer[eid]) {
        act(eid, LOOK)
        timer[eid] = now + Math.ceil(10 * (0.25 + random(eid) * 0.5))
      }
      perform(eid, PATROL, 30)
    }
  },
}

const needs = bt.blackboard({
  health: bt.key.number({ column: health }),
  hunger: bt.key.number({ column: hunger }),
  stamina: bt.key.number({ column: stamina }),
  range: bt.key.number({ column: range }),
})
const clamp = (x: number) => Math.min(Math.max(x, 0), 1)

const utility: Workload = {
  blackboard: needs,
  tree: bt.utility(
    { inertia: 0.25 },
    bt.option({ considerations: [{ value: 'health', from: 0.5, to: 0 }] }, task(FLEE, 20)),
    bt.option(
      { considerations: [{ value: 'hunger', curve: 'quadratic' }, { value: 'range' }] },
      task(EAT, 10),
    ),
    bt.option(0.25, task(PATROL, 30)),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      const flee = clamp(1 - 2 * health[eid]) * (doing[eid] === FLEE ? 1.25 : 1)
      const appetite = clamp(hunger[eid])
      const eat = appetite * appetite * clamp(range[eid]) * (doing[eid] === EAT ? 1.25 : 1)
      const patrol = doing[eid] === PATROL ? 0.3125 : 0.25
      if (flee >= eat && flee >= patrol) perform(eid, FLEE, 20)
      else if (eat >= patrol) perform(eid, EAT, 10)
      else perform(eid, PATROL, 30)
    }
  },
}

const randomChoice: Workload = {
  blackboard: needs,
  tree: bt.selector(
    bt.sequence(bt.hysteresis('range', { on: 0.25, off: 0.5 }), task(CHASE, 40)),
    bt.weightedRandom([5, 2, 1], task(PATROL, 12), task(EAT, 6), task(REST, 3)),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      flag[eid] = Number(flag[eid] ? range[eid] < 0.5 : range[eid] <= 0.25)
      if (flag[eid]) {
        perform(eid, CHASE, 40)
        continue
      }
      let chosen = doing[eid]
      if (chosen === 0 || chosen === CHASE) {
        const draw = random(eid) * 8
        chosen = draw < 5 ? PATROL : draw < 7 ? EAT : REST
      }
      perform(eid, chosen, chosen === PATROL ? 12 : chosen === EAT ? 6 : 3)
    }
  },
}

const stateMachine: Workload = {
  tree: bt.stateMachine({
    patrol: {
      run: task(PATROL, 30),
      transitions: [
        { when: seesTarget, to: 'chase' },
        { on: 'done', to: 'patrol' },
      ],
    },
    chase: {
      run: task(CHASE, 15),
      transitions: [
        { when: isHurt, to: 'flee' },
        { on: 'done', to: 'patrol' },
      ],
    },
    flee: { run: task(FLEE, 20), transitions: [{ on: 'done', to: 'patrol' }] },
  }),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      let isDone: boolean
      if (doing[eid] === FLEE) isDone = perform(eid, FLEE, 20)
      else if (doing[eid] === CHASE) isDone = isHurt(eid) ? perform(eid, FLEE, 20) : perform(eid, CHASE, 15)
      else isDone = seesTarget(eid) ? perform(eid, CHASE, 15) : perform(eid, PATROL, 30)
      if (isDone) perform(eid, PATROL, 30)
    }
  },
}

export const squadOf = (eid: number) => Math.floor(eid / SQUAD_SIZE) & 0xffff

const limit: Workload = {
  tree: bt.selector(
    bt.sequence(is(seesTarget), bt.selector(bt.limit(2, task(CHASE, 15)), task(LOOK, 10))),
    task(PATROL, 30),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      const squad = squadOf(eid)
      const isChasing = doing[eid] === CHASE
      if (!seesTarget(eid)) {
        if (isChasing) counter[squad]--
        perform(eid, PATROL, 30)
      } else if (isChasing || counter[squad] < 2) {
        if (!isChasing) counter[squad]++
        if (perform(eid, CHASE, 15)) counter[squad]--
      } else perform(eid, LOOK, 10)
    }
  },
}

const spend = bt.action('spend', {
  ports: { cost: bt.input(bt.key.number()), purse: bt.output(bt.key.number()), ticks: bt.scratch() },
  tick(eid, _, ports) {
    ports.purse -= ports.cost
    act(eid, ports.purse & 7)
    return ++ports.ticks < 6 ? Running : Success
  },
})
const shop = bt.subtree(
  'shop',
  { params: { price: bt.key.number(), wallet: bt.key.number() } },
  bt.guard('wallet >= price', { abort: 'none' }, spend.with({ cost: 'price', purse: 'wallet' })),
)
const coins = new Float64Array(AGENTS + 1)

const blackboard: Workload = {
  blackboard: { ...needs, coins: bt.key.number() },
  tree: bt.selector(
    bt.sequence(bt.when('hunger > 0.75 && !(health < 0.125)'), shop.with({ price: 3, wallet: 'coins' })),
    bt.sequence(bt.when('stamina < 0.25'), shop.with({ price: 1, wallet: 'coins' })),
    bt.set('coins', 'min(coins + 2, 100)'),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      let price = 0
      if (hunger[eid] > 0.75 && !(health[eid] < 0.125) && (flag[eid] === 3 || coins[eid] >= 3)) price = 3
      else if (stamina[eid] < 0.25 && (flag[eid] === 1 || coins[eid] >= 1)) price = 1
      if (price !== flag[eid]) counter[eid] = 0
      flag[eid] = price
      if (price === 0) coins[eid] = Math.min(coins[eid] + 2, 100)
      else {
        coins[eid] -= price
        act(eid, coins[eid] & 7)
        if (++counter[eid] >= 6) flag[eid] = 0
      }
    }
  },
}

/** Before each step, one agent in fifty is shouted at. */
const SHOUT_EVERY = 50
const signals: Workload = {
  tree: bt.selector(
    bt.sequence(is(isHurt), task(FLEE, 20)),
    bt.memorySelector(bt.interruptOn('shout', task(PATROL, 30)), task(LOOK, 10)),
  ),
  tell(ai, now) {
    for (let eid = 1 + (now % SHOUT_EVERY); eid <= AGENTS; eid += SHOUT_EVERY) ai.send(eid, 'shout')
  },
  byHand(now) {
    for (let eid = 1 + (now % SHOUT_EVERY); eid <= AGENTS; eid += SHOUT_EVERY) timer[eid] = now
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (isHurt(eid)) perform(eid, FLEE, 20)
      else if (doing[eid] === LOOK || timer[eid] === now) perform(eid, LOOK, 10)
      else perform(eid, PATROL, 30)
    }
  },
}

const whileQuiet = bt.decorator('whileQuiet', (eid, _, child) => (heardNoise(eid) ? Failure : child.tick()))
const inTurn = bt.composite('inTurn', {
  ports: { turn: bt.scratch() },
  tick(_, __, children, ports) {
    if (children.tick(ports.turn) !== Running) ports.turn = (ports.turn + 1) % children.count
    return Running
  },
})

const custom: Workload = {
  tree: bt.selector(
    bt.sequence(is(isHurt), task(FLEE, 20)),
    whileQuiet(inTurn(task(PATROL, 12), task(REST, 4))),
    deed(LOOK),
  ),
  byHand() {
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (isHurt(eid)) perform(eid, FLEE, 20)
      else if (heardNoise(eid)) instead(eid, LOOK)
      else {
        if (counter[eid] === 0 ? perform(eid, PATROL, 12) : perform(eid, REST, 4)) counter[eid] ^= 1
        continue
      }
      counter[eid] = 0
    }
  },
}

/** A small tree for each family of nodes, beside the code that a programmer would write for it. */
export const FAMILIES: Record<string, () => Workload> = {
  parallel: () => parallel,
  branching,
  decorators: () => decorators,
  guards: () => guards,
  services: () => services,
  utility: () => utility,
  'random choice, hysteresis': () => randomChoice,
  'state machine': () => stateMachine,
  limit: () => limit,
  'subtrees, ports, expressions': () => blackboard,
  signals: () => signals,
  'own composites and decorators': () => custom,
}
