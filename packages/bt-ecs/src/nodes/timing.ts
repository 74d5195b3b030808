import type { AgentFunction } from '../definition/context.ts'
import { checkFields, Problem } from '../definition/errors.ts'
import type { NodeCode, NodeKind, Planner, SlotOptions, Store } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { Amount } from '../definition/sources.ts'
import { Status } from '../definition/status.ts'
import { NEVER } from '../table/table.ts'
import { descend } from '../tick/generate.ts'
import { passive } from './decorators.ts'
import { effect } from './leaves.ts'

type Timed = { seconds: unknown }

const planTimer =
  (store: Store, options: SlotOptions) =>
  ({ seconds }: Timed, plan: Planner) => [
    plan.amount(seconds, 'the time in seconds'),
    plan.slot(store, options),
  ]

/** For the kinds whose timer ends them. */
const planDeadline = /* @__PURE__ */ planTimer('timers', { deadline: true })

/** Sets `target` to the step at which the node's time will have passed, counting from now. */
function setDeadline(node: NodeCode, target: string): string {
  const { setup, step } = node.deadline(node.params[0])
  return `{ ${setup} ${target} = ${step}; }`
}

/** The node's deadline as a variable: the stored one, or a new one on entry. */
function timer(node: NodeCode) {
  const until = node.local('until')
  const slot = node.slot(node.params[1])
  return {
    until,
    load: `let ${until} = 0; if (${node.active}) ${until} = ${slot}; else ${setDeadline(node, until)}`,
    keep: `${slot} = ${until};`,
    sleep: node.alarm ? `${node.alarm} = ${until};` : '',
    wakeInTime: node.alarm ? `if (${until} < ${node.alarm}) ${node.alarm} = ${until};` : '',
  }
}

export const waitKind: NodeKind<Timed> = {
  name: 'wait',
  arity: [0, 0],
  holds: true,
  sleeps: () => true,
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

export const delayKind: NodeKind<Timed> = {
  ...passive,
  name: 'delay',
  holds: true,
  sleeps: () => true,
  plan: planDeadline,
  emit(node, exits) {
    const [child] = node.children
    const { until, load, keep, sleep } = timer(node)
    return `if (!${child.active}) { ${load}
if (now < ${until}) { ${node.hold()} ${keep} ${sleep} ${exits.running} }
${node.release()} }
${child.tick({ ...exits, running: `${node.slot(node.params[1])} = ${NEVER}; ${exits.running}` })}`
  },
}

/** Waits this many seconds, and then runs its child. */
export const delay = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(delayKind, { seconds }, [child])

export const timeoutKind: NodeKind<Timed> = {
  ...passive,
  name: 'timeout',
  overrules: true,
  plan: planDeadline,
  emit(node, exits) {
    const [child] = node.children
    const { until, load, keep, wakeInTime } = timer(node)
    // A distant agent may find two deadlines passed in one tick. If a timer inside fell first, the child
    // gets the tick that it would have had at full rate.
    const hasTimers = descend(child).some(({ kind }) => kind.plan === planDeadline)
    const childWasDue = hasTimers
      ? `${node.active} && p.earliestDeadline(row, ${child.index}) < ${until}`
      : 'false'
    const expired = `if (now >= ${until}) { ${node.haltBelow('timeout', true)} ${exits.failure} }`
    return `${load}
if (now >= ${until} && !(${childWasDue})) { ${node.haltBelow('timeout')} ${exits.failure} }
${child.tick({ ...exits, running: `${hasTimers ? expired : ''} ${keep} ${wakeInTime} ${exits.running}` })}`
  },
}

/** Stops its child and fails if the child has not finished within this many seconds. */
export const timeout = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(timeoutKind, { seconds }, [child])

export const cooldownKind: NodeKind<Timed> = {
  ...passive,
  name: 'cooldown',
  plan: /* @__PURE__ */ planTimer('cooldowns', { lasting: true }),
  emit(node, exits) {
    const ready = node.slot(node.params[1])
    const cool = setDeadline(node, ready)
    return `if (now < ${ready}) ${exits.failure}
${node.children[0].tick({ success: `${cool} ${exits.success}`, failure: `${cool} ${exits.failure}`, running: exits.running })}`
  },
}

/** After its child finishes, either way, fails for this many seconds without ticking it. */
export const cooldown = <W = object>(seconds: Amount<W>, child: Node<W>): Node<W> =>
  createNode(cooldownKind, { seconds }, [child])

export const rateLimitKind: NodeKind<Timed> = {
  ...passive,
  name: 'rateLimit',
  plan: (settings, plan) => [
    ...planTimer('cooldowns', { lasting: true })(settings, plan),
    plan.slot('counters', { lasting: true }),
  ],
  emit(node, exits) {
    const [, ready, result] = node.params.map((slot, i) => (i ? node.slot(slot) : ''))
    return `if (!${node.active}) {
if (now < ${ready}) { if (${result} === ${Status.Success}) ${exits.success} ${exits.failure} }
${setDeadline(node, ready)} ${result} = ${Status.Failure}; }
${node.children[0].tick({ ...exits, success: `${result} = ${Status.Success}; ${exits.success}` })}`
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

export const serviceKind: NodeKind<{ every: unknown; jitter?: number }> = {
  name: 'service',
  arity: [2, 2],
  quiet: () => true,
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
    return [plan.amount(interval, 'every'), plan.slot('timers'), plan.slot('timers')]
  },
  emit(node, exits) {
    const [job, child] = node.children
    const { until, keep, wakeInTime } = timer(node)
    const [isDue, dt] = [node.local('isDue'), node.local('dt')]
    const lastRan = node.slot(node.params[2])
    const run = `const ${dt} = ctx.dt; if (${node.active} && ${lastRan} !== 0) ctx.dt = (now - ${lastRan}) / ctx.hz;
try { ${job.tick({ success: '', failure: '', running: '' })} } finally { ctx.dt = ${dt}; }`
    // The job is always due on entry, so the slots are up to date in the ticks when it is not.
    const running = `if (${isDue}) { ${keep} ${lastRan} = now; } ${wakeInTime} ${exits.running}`
    return `let ${until} = ${node.active} ? ${node.slot(node.params[1])} : 0; const ${isDue} = now >= ${until};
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
