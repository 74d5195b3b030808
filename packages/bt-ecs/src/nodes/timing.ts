import type { AgentFunction } from '../definition/context.ts'
import { checkFields, Problem } from '../definition/errors.ts'
import type { NodeCode, NodeKind, Planner, SlotOptions, Store } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { Amount } from '../definition/sources.ts'
import { Status } from '../definition/status.ts'
import type { Rows } from '../system/storage/rows.ts'
import { planAmount } from '../table/sources.ts'
import { NEVER } from '../table/table.ts'
import { ctx } from '../tick/runtime.ts'
import { effect } from './leaves.ts'
import { always, likeFirstChild, passive } from './traits.ts'

type Timed = { seconds: unknown }
/** The expression of a time, and the slot of the step at which it is up. */
type Timer = { seconds: number; until: number }

const planTimer = ({ seconds }: Timed, plan: Planner, store: Store, options: SlotOptions): Timer => ({
  seconds: planAmount(plan, seconds, 'the time in seconds'),
  until: plan.slot(store, options),
})

/** For the kinds whose timer ends them. */
const planDeadline = (settings: Timed, plan: Planner) =>
  planTimer(settings, plan, 'timers', { deadline: true })

const planCooldown = (settings: Timed, plan: Planner) =>
  planTimer(settings, plan, 'cooldowns', { lasting: true })

/** Sets `target` to the step at which the node's time will have passed, counting from now. */
function setDeadline(node: NodeCode<Timer>, target: string): string {
  const { setup, step } = node.deadline(node.params.seconds)
  return `{ ${setup} ${target} = ${step}; }`
}

/** The node's deadline as a variable: the stored one, or a new one on entry. */
function timer(node: NodeCode<Timer>) {
  const until = node.local('until')
  const slot = node.slot(node.params.until)
  return {
    until,
    load: `let ${until} = 0; if (${node.active}) ${until} = ${slot}; else ${setDeadline(node, until)}`,
    keep: `${slot} = ${until};`,
    sleep: node.alarm ? `${node.alarm} = ${until};` : '',
    wakeInTime: node.alarm ? `if (${until} < ${node.alarm}) ${node.alarm} = ${until};` : '',
  }
}

export const waitKind: NodeKind<Timed, Timer> = {
  name: 'wait',
  arity: [0, 0],
  holds: true,
  sleeps: always,
  plan: planDeadline,
  emit(node, exits) {
    const { until, load, keep, sleep } = timer(node)
    return `${load}
if (now < ${until}) { ${node.hold()} ${keep} ${sleep} ${exits.running} }
${node.release()} ${exits.success}`
  },
}

/** Runs for this many seconds, and succeeds on the agent's first tick at or after that. */
export const wait = <W = object>(seconds: Amount<W>): Node<W> => createNode(waitKind, { seconds })

export const delayKind: NodeKind<Timed, Timer> = {
  ...passive,
  name: 'delay',
  holds: true,
  sleeps: always,
  plan: planDeadline,
  emit(node, exits) {
    const [child] = node.children
    const { until, load, keep, sleep } = timer(node)
    return `if (!${child.active}) { ${load}
if (now < ${until}) { ${node.hold()} ${keep} ${sleep} ${exits.running} }
${node.release()} }
${child.tick({ ...exits, running: `${node.slot(node.params.until)} = ${NEVER}; ${exits.running}` })}`
  },
}

/** Waits this many seconds, and then runs its child. */
export const delay = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(delayKind, { seconds }, [child])

/** The first step at which a timer ends `top` or one of the nodes running below it. */
function earliestDeadline(agents: Rows, row: number, top: number): number {
  const { deadline, end, lane, parent, kind, kinds } = agents.table
  let earliest = NEVER
  for (let node = agents.columns[lane[top]][row]; node >= top; node = parent[node]) {
    if (deadline[node] >= 0) earliest = Math.min(earliest, agents.columns[deadline[node]][row])
    if (kinds[kind[node]].lanes)
      for (let child = node + 1; child < end[node]; child = end[child])
        earliest = Math.min(earliest, earliestDeadline(agents, row, child))
  }
  return earliest
}

export const timeoutKind: NodeKind<Timed, Timer & { isWatched: boolean; earliest: number }> = {
  ...passive,
  name: 'timeout',
  overrules: true,
  plan(settings, plan) {
    const timer = planDeadline(settings, plan)
    return { ...timer, isWatched: plan.watch(timer.seconds), earliest: plan.value(earliestDeadline) }
  },
  settles: (node) => node.params.isWatched && likeFirstChild(node),
  emit(node, exits) {
    const [child] = node.children
    const { until, load, keep, wakeInTime } = timer(node)
    // A distant agent may find two deadlines passed in one tick. If a timer inside fell first, the child
    // gets the tick that it would have had at full rate.
    const unlessChildWasDue = child.hasDeadline
      ? ` && !(${node.active} && ${node.value(node.params.earliest)}(p, row, ${child.index}) < ${until})`
      : ''
    const expired = `if (now >= ${until}) { ${node.haltBelow('timeout', true)} ${exits.failure} }`
    return `${load}
if (now >= ${until}${unlessChildWasDue}) { ${node.haltBelow('timeout')} ${exits.failure} }
${child.tick({ ...exits, running: `${child.hasDeadline ? expired : ''} ${keep} ${wakeInTime} ${exits.running}` })}`
  },
}

/** Stops its child and fails if the child has not finished within this many seconds. */
export const timeout = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(timeoutKind, { seconds }, [child])

export const cooldownKind: NodeKind<Timed, Timer> = {
  ...passive,
  name: 'cooldown',
  plan: planCooldown,
  settles: always,
  emit(node, exits) {
    const ready = node.slot(node.params.until)
    const cool = `${setDeadline(node, ready)} ${node.unsettled()}`
    return `if (now < ${ready}) { ${node.unsettled(ready)} ${exits.failure} }
${node.children[0].tick({ success: `${cool} ${exits.success}`, failure: `${cool} ${exits.failure}`, running: exits.running })}`
  },
}

/** After its child finishes, either way, fails for this many seconds without ticking it. */
export const cooldown = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(cooldownKind, { seconds }, [child])

export const rateLimitKind: NodeKind<Timed, Timer & { result: number }> = {
  ...passive,
  name: 'rateLimit',
  plan: (settings, plan) => ({
    ...planCooldown(settings, plan),
    result: plan.slot('counters', { lasting: true }),
  }),
  settles: always,
  emit(node, exits) {
    const [ready, result] = [node.slot(node.params.until), node.slot(node.params.result)]
    return `if (!${node.active}) {
if (now < ${ready}) { ${node.unsettled(ready)} if (${result} === ${Status.Success}) ${exits.success} ${exits.failure} }
${setDeadline(node, ready)} ${result} = ${Status.Failure}; }
${node.children[0].tick({ ...exits, success: `${result} = ${Status.Success}; ${node.unsettled()} ${exits.success}`, failure: `${node.unsettled()} ${exits.failure}` })}`
  },
}

/**
 * Starts its child at most once in this many seconds, and in between repeats the child's last result.
 * A run that was interrupted counts as a failure.
 */
export const rateLimit = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(rateLimitKind, { seconds }, [child])

/** A `service`'s job, and how often it is done. */
export interface ServiceOptions<W = object> {
  /** Seconds between runs. */
  every: Amount<W>
  /** Each interval differs from a constant `every` by a random amount up to this many seconds. Default 0. */
  jitter?: number
  /** A function, or a node that finishes at once. Its result is ignored. */
  run: AgentFunction<W, void> | Node<W>
}

export const serviceKind: NodeKind<{ every: unknown; jitter?: number }, Timer & { lastRan: number }> = {
  name: 'service',
  arity: [2, 2],
  quiet: always,
  plan(settings, plan) {
    checkFields(settings, ['every', 'jitter', 'run'], 'option', plan.fail)
    const { every, jitter = 0 } = settings
    plan.instant(plan.node.children[0], 'a service')
    if (
      jitter !== 0 &&
      !(typeof every === 'number' && typeof jitter === 'number' && jitter > 0 && jitter <= every)
    )
      plan.fail(
        new Problem(
          'jitter must be a number from 0 to every, and every a constant',
          'otherwise give every as a range',
        ),
      )
    const interval = jitter ? [(every as number) - jitter, (every as number) + jitter] : every
    return {
      seconds: planAmount(plan, interval, 'every'),
      until: plan.slot('timers'),
      lastRan: plan.slot('timers'),
    }
  },
  emit(node, exits) {
    const [job, child] = node.children
    const { until, keep, wakeInTime } = timer(node)
    const [isDue, dt] = [node.local('isDue'), node.local('dt')]
    const lastRan = node.slot(node.params.lastRan)
    const run = `const ${dt} = ${ctx.dt}; if ${node.active} if (${lastRan} !== 0) ${ctx.dt} = (now - ${lastRan}) / ${ctx.hz};
try { ${job.tick({ success: '', failure: '', running: '' })} } finally { ${ctx.dt} = ${dt}; }`
    // The job is always due on entry, so the slots are up to date in the ticks when it is not.
    const running = `if (${isDue}) { ${keep} ${lastRan} = now; } ${wakeInTime} ${exits.running}`
    return `let ${until} = 0; if ${node.active} ${until} = ${node.slot(node.params.until)}; const ${isDue} = now >= ${until};
if (${isDue}) { ${run} ${setDeadline(node, until)} }
${child.tick({ ...exits, running })}`
  },
}

/** Does a job on entry, and again at an interval for as long as its child runs, each time before the child. */
export function service<W = object>(options: ServiceOptions<W>, child: Node<W>): Node<W> {
  const { run, ...timing } = { ...options }
  return createNode(serviceKind, timing, [
    typeof run === 'function' ? effect(run.name || 'run', run) : run,
    child,
  ])
}
