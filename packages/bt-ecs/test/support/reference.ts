import * as bt from 'bt-ecs'
import { mix } from '../../src/hash.ts'
import { keys, SIGNALS, scriptOf } from './random-tree.ts'
import { Mail } from './reference-mail.ts'

const { Success, Failure, Running } = bt.Status
const flip = (status) => (status === Running ? Running : status === Success ? Failure : Success)
const toStatus = (passed) => (passed ? Success : Failure)

/**
 * The meaning of every node, written the plain way: an object for each node of each agent, ticked by
 * recursion. It shares nothing with the compiler.
 */
class Instance {
  running = false
  /** Forgotten when a run ends. */
  run = {}
  /** Kept for the agent's life. */
  life = {}

  constructor(shape, agent, parent?) {
    this.parent = parent
    this.shape = shape
    this.agent = agent
    this.script = scriptOf(shape)
    this.children = shape.children.map((child) => new Instance(child, agent, this))
    this.transitions = shape.transitions?.map((list) =>
      list.map((each) => ({ ...each, test: each.test && new Instance(each.test, agent, this) })),
    )
    for (const { test } of this.transitions?.flat() ?? []) if (test) test.isTransition = true
  }

  tick() {
    const status = TICK[this.shape.kind](this, this.agent, this.shape, ...this.children)
    if (status === Running) this.running = true
    else this.end(status === Success ? 'success' : 'failure', 'preempted')
    return status
  }

  halt(reason = 'preempted') {
    if (this.running) this.end(reason, reason)
  }

  end(reason, childReason) {
    const { agent, run } = this
    for (const child of this.children) child.halt(childReason)
    if (agent.starting.includes(this)) agent.starting = agent.starting.filter((each) => each !== this)
    else if (this.running && this.shape.hooks) this.script.stop?.(agent.eid, agent.ctx, reason, run.ports)
    run.seats?.splice(run.seats.indexOf(this), 1)
    this.running = false
    this.run = {}
  }

  haltAllBut(kept) {
    for (const child of this.children) if (child !== kept) child.halt()
  }

  /** Ticks the first child that does not give `goesOn`. */
  first(children, goesOn) {
    for (const child of children) {
      const status = child.tick()
      if (status === goesOn) continue
      this.haltAllBut(child)
      return status
    }
    return goesOn
  }

  fromRunning(children = this.children) {
    return children.slice(
      Math.max(
        children.findIndex((child) => child.running),
        0,
      ),
    )
  }

  deadline() {
    const { ctx, now } = this.agent
    const { seconds } = this.shape
    const drawn = Array.isArray(seconds) ? seconds[0] + ctx.random() * (seconds[1] - seconds[0]) : seconds
    return now + Math.ceil(drawn * 10 - 1e-9)
  }

  earliestDeadline() {
    return this.running
      ? Math.min(this.run.until ?? Infinity, ...this.children.map((child) => child.earliestDeadline()))
      : Infinity
  }

  hears() {
    return this.agent.mail.hears(this)
  }

  /** Stops what is running instead of this node, beside each node above it that runs one child at a time. */
  displace() {
    if (!this.parent) return
    if (!/parallel|composite|decorator/i.test(this.parent.shape.kind)) this.parent.haltAllBut(this)
    this.parent.displace()
  }

  observers() {
    const isObserver = ['lowerPriority', 'both'].includes(this.shape.abort)
    return [...(isObserver ? [this] : []), ...this.children.flatMap((child) => child.observers())]
  }
}

function loop(node, times, goesOn) {
  const [child] = node.children
  node.run.left ??= times
  while (node.run.left > 0) {
    const resumed = child.running
    const status = child.tick()
    if (status !== goesOn) return status
    if (--node.run.left > 0 && !resumed) return Running
  }
  return goesOn
}

function count(node, { success, failure, again }, decidesEarly) {
  const results = again ? [] : (node.run.results ?? [])
  node.run.results = results
  const decide = () => {
    const [wins, losses] = [Success, Failure].map(
      (status) => results.filter((result) => result === status).length,
    )
    if (wins >= success) return Success
    return (decidesEarly && losses >= failure) || node.children.length - losses < success ? Failure : Running
  }
  for (const [i, child] of node.children.entries()) {
    if ((results[i] ?? Running) === Running) results[i] = child.tick()
    if (decidesEarly && decide() !== Running) return decide()
  }
  return results.includes(Running) ? Running : decide()
}

function shuffled(node, { ctx }, goesOn) {
  if (!node.running) {
    const seed = Math.floor(ctx.random() * 2 ** 30)
    node.run.order = [...node.children.keys()]
      .sort((a, b) => mix(seed + a) - mix(seed + b))
      .map((i) => node.children[i])
  }
  return node.first(node.fromRunning(node.run.order), goesOn)
}

function takesOver(guard) {
  if (guard.life.last === undefined) return false
  if (guard.children[0].tick() === Failure) guard.life.last = 'refused'
  else if (guard.life.last === 'refused') guard.life.last = guard.agent.now
  else return false
  return guard.life.last !== 'refused'
}

function control(node, { eid, ctx }) {
  node.run.ports ??= { ticks: 1 }
  const { children, script } = node
  if (script.start && !node.running) {
    const status = script.check?.(eid, ctx) ?? Running
    if (status !== Running) return status
    node.displace()
    node.running = true
    script.start(eid, ctx, node.run.ports)
  }
  return node.script.control(
    eid,
    ctx,
    { count: children.length, tick: (i) => children[i].tick(), stop: (i) => children[i].halt() },
    node.run.ports,
  )
}

const TICK = {
  condition: ({ script }, { eid, ctx }) => toStatus(script.test(eid, ctx)),
  when: (_, { eid, ctx }, { key }) => toStatus(ctx.world.ai.get(eid, key) % 3 !== 1),
  set(_, { eid, ctx }, { key }) {
    ctx.world.ai.set(eid, key, ctx.world.ai.get(eid, key) + 1)
    return Success
  },
  hysteresis({ life, script }, { eid, ctx }) {
    const level = script.level(eid, ctx)
    if (level >= 3) life.isOn = true
    if (level <= 1) life.isOn = false
    return toStatus(life.isOn)
  },
  action(node, agent) {
    const { tick, check, start } = node.script
    node.run.ports ??= { ticks: 1 }
    if (node.running || !start) return tick(agent.eid, agent.ctx, node.run.ports)
    const status = check?.(agent.eid, agent.ctx) ?? Running
    if (status === Running) agent.starting.push(node)
    return status
  },
  send({ life }, { eid, ctx, now, mail }, { signal }) {
    if (life.sentAt === now && mail.signals.includes(signal)) return Success
    life.sentAt = now
    ctx.world.ai.sendToSquad(ctx.world.ai.squadOf(eid), signal)
    return Success
  },
  received: (node) => toStatus(node.hears()),
  waitFor: (node) => (node.hears() ? Success : Running),
  interruptOn: (node, _, __, child) => (node.hears() ? Failure : child.tick()),

  sequence: (node) => node.first(node.children, Success),
  selector: (node) => node.first(node.children, Failure),
  memorySequence: (node) => node.first(node.fromRunning(), Success),
  memorySelector(node, { now }) {
    for (const [i, child] of node.children.entries()) {
      if (node.children.slice(i + 1).some((later) => later.running)) {
        if (!child.observers().some(takesOver)) continue
        node.haltAllBut(undefined)
      }
      const isLast = i === node.children.length - 1
      if (!child.running && !isLast)
        for (const { life } of child.observers()) if (life.last !== now) life.last = undefined
      const status = child.tick()
      if (status !== Failure) return status
    }
    return Failure
  },
  checkpointSequence({ life, children }) {
    for (life.place ??= 0; life.place < children.length; life.place++) {
      const status = children[life.place].tick()
      if (status !== Success) return status
    }
    life.place = 0
    return Success
  },
  guard({ running, life }, { now }, { abort }, test, child) {
    if (!running || abort === 'self' || abort === 'both') {
      const passes = life.last === now || test.tick() === Success
      life.last = passes ? 'passed' : 'refused'
      if (!passes) return Failure
    }
    return child.tick()
  },

  parallel: (node, _, shape) => count(node, shape, true),
  parallelAll: (node, _, { success }) => count(node, { success }, false),
  simpleParallel({ run }, _, { finish }, main, background) {
    if ((run.main ?? Running) === Running) run.main = main.tick()
    if (run.main !== Running && (finish === 'immediately' || !background.running)) return run.main
    return background.tick() === Running ? Running : run.main
  },

  ifThenElse(_, __, ___, test, then, otherwise) {
    const status = then.running ? Success : otherwise?.running ? Failure : test.tick()
    return status === Running ? Running : ((status === Success ? then : otherwise)?.tick() ?? Failure)
  },
  whileDoElse(node, _, __, test, then, otherwise) {
    const status = test.tick()
    const chosen = status === Running ? test : status === Success ? then : otherwise
    node.haltAllBut(chosen)
    return status === Running ? Running : (chosen?.tick() ?? Failure)
  },
  switchOn(node, { eid, ctx }, { hasDefault }) {
    const value = ctx.world.ai.get(eid, keys.n) % 4
    const chosen = node.children[hasDefault ? Math.min(value, node.children.length - 1) : value]
    node.haltAllBut(chosen)
    return chosen?.tick() ?? Failure
  },

  subtree: (_, __, ___, child) => child.tick(),
  invert: (_, __, ___, child) => flip(child.tick()),
  forceSuccess: (_, __, ___, child) => (child.tick() === Running ? Running : Success),
  forceFailure: (_, __, ___, child) => (child.tick() === Running ? Running : Failure),
  repeat: (node, _, { times }) => loop(node, times, Success),
  retry: (node, _, { times }) => loop(node, times, Failure),
  repeatUntilFailure: (node) => (loop(node, Infinity, Success) === Running ? Running : Success),
  runOnce({ life }, _, __, child) {
    if ((life.result ?? Running) === Running) life.result = child.tick()
    return life.result
  },
  chance: ({ running }, { ctx }, _, child) => (running || ctx.random() < 0.6 ? child.tick() : Failure),
  limit(node, { eid, ctx, pools }, shape, child) {
    if (!node.running) {
      const name = `${shape.pool ?? shape.id} ${shape.scope === 'squad' ? ctx.world.ai.squadOf(eid) : 'world'}`
      pools[name] ??= []
      const others = new Set(pools[name].map(({ agent }) => agent.eid))
      others.delete(eid)
      if (others.size >= shape.max) return Failure
      node.run.seats = pools[name]
      node.run.seats.push(node)
    }
    return child.tick()
  },

  wait(node, { now }) {
    node.run.until ??= node.deadline()
    return now < node.run.until ? Running : Success
  },
  delay(node, { now }, _, child) {
    node.run.until ??= node.deadline()
    if (!child.running && now < node.run.until) return Running
    node.run.until = Infinity
    return child.tick()
  },
  timeout(node, { now }, _, child) {
    node.run.until ??= node.deadline()
    const { until } = node.run
    const status = now < until || child.earliestDeadline() < until ? child.tick() : Running
    if (status !== Running || now < until) return status
    child.halt('timeout')
    return Failure
  },
  cooldown(node, { now }, _, child) {
    if (now < node.life.readyAt) return Failure
    const status = child.tick()
    if (status !== Running) node.life.readyAt = node.deadline()
    return status
  },
  rateLimit(node, { now }, _, child) {
    const { life } = node
    if (!node.running && now < life.readyAt) return life.result === Success ? Success : Failure
    if (!node.running) life.readyAt = node.deadline()
    life.result = child.tick()
    return life.result
  },
  service(node, { now, ctx }, _, job, child) {
    if (now >= (node.run.next ?? 0)) {
      const { dt } = ctx
      if (node.run.last) ctx.dt = (now - node.run.last) / 10
      job.tick()
      ctx.dt = dt
      node.run.last = now
      node.run.next = node.deadline()
    }
    return child.tick()
  },

  utility(node, { eid, ctx }, { id, weights }) {
    const scored = node.children.map((child, i) => {
      const x = scriptOf({ id: id + i }).level(eid, ctx) / 4
      return { child, score: weights[i] * x * x * (child.running ? 1.5 : 1) }
    })
    const order = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)
    return node.first(
      order.map(({ child }) => child),
      Failure,
    )
  },
  weightedRandom({ running, run, children }, { ctx }, { weights }) {
    if (!running) {
      const tickets = children.flatMap((child, i) => Array(weights[i]).fill(child))
      run.chosen = tickets[Math.floor(ctx.random() * tickets.length)]
    }
    return run.chosen?.tick() ?? Failure
  },
  shuffleSequence: (node, agent) => shuffled(node, agent, Success),
  shuffleSelector: (node, agent) => shuffled(node, agent, Failure),
  stateMachine({ run, children, transitions }) {
    run.state ??= 0
    const taken = transitions[run.state].find(({ test }) => test?.tick() === Success)
    if (taken) {
      children[run.state].halt()
      run.state = taken.to
    }
    for (;;) {
      const resumed = children[run.state].running
      const status = children[run.state].tick()
      const next = transitions[run.state].find(
        ({ on }) => on === 'done' || on === (status === Success ? 'success' : 'failure'),
      )
      if (status === Running || !next) return status
      run.state = next.to
      if (!resumed) return Running
    }
  },
  composite: control,
  decorator: control,
}

const flatten = (node) => [node, ...node.children.flatMap(flatten)]
const listensFor = (shape, signal) =>
  (['received', 'waitFor', 'interruptOn'].includes(shape.kind) && shape.signal === signal) ||
  [...shape.children, ...(shape.transitions ?? []).flat().flatMap(({ test }) => test ?? [])].some((child) =>
    listensFor(child, signal),
  )

/** Notes what is sent through the system. Gives the way to ask what an agent was sent for the current step. */
function eavesdrop(ai) {
  const sent = []
  const isFor = {
    send: (eid, to) => eid === to,
    sendToSquad: (eid, to) => ai.squadOf(eid) === to,
    broadcast: () => true,
  }
  for (const [method, reaches] of Object.entries(isFor)) {
    const original = ai[method].bind(ai)
    ai[method] = (...args) => {
      sent.push({ step: ai.now + 1, signal: args.at(-1), reaches: (eid) => reaches(eid, args[0]) })
      original(...args)
    }
  }
  return (eid) =>
    sent.filter(({ step, reaches }) => step === ai.now && reaches(eid)).map(({ signal }) => signal)
}

/** A tree whose only action interprets `shape`, so that time, randomness and waking come from a real system. */
export function interpreted(shape, ai) {
  const agents = new Map()
  const pools = {}
  const mailOf = eavesdrop(ai)
  const signals = SIGNALS.filter((signal) => listensFor(shape, signal))
  const interpret = bt.action('interpret', {
    tick(eid, { world, time, dt, random }) {
      if (!agents.has(eid)) {
        const agent = { eid, pools, starting: [] }
        agents.set(eid, Object.assign(agent, { root: new Instance(shape, agent) }))
      }
      const agent = agents.get(eid)
      const ctx = { world, time, dt, random }
      const mail = new Mail(mailOf(eid).filter((signal) => signals.includes(signal)))
      Object.assign(agent, { ctx, mail, now: Math.round(time * 10) })
      let status: bt.Status
      mail.deliver(() => {
        status = agent.root.tick()
        for (const node of flatten(agent.root))
          if (agent.starting.includes(node)) node.script.start(eid, ctx, node.run.ports)
        agent.starting = []
        ctx.dt = 0
        return status === Running
      })
      return status
    },
    stop: (eid, _, reason) => agents.get(eid).root.halt(reason),
  })
  // They are never ticked, but have the system wake the agent.
  const ears = bt.forceSuccess(bt.sequence(bt.when('false'), ...signals.map((signal) => bt.received(signal))))
  return bt.compile(bt.sequence(ears, interpret), { blackboard: keys })
}
