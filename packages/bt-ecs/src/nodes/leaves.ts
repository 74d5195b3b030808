import type { AgentFunction, Context } from '../definition/context.ts'
import { checkFields, mustBe, Problem } from '../definition/errors.ts'
import { type Key, key } from '../definition/keys.ts'
import type { Exits, NodeCode, NodeKind, NodeView, Planner } from '../definition/kind.ts'
import { type Bindable, bindable, createNode, isNode, type Node } from '../definition/node.ts'
import type { Bindings, Ports, PortValues } from '../definition/ports.ts'
import { Status, type StopReason } from '../definition/status.ts'
import { NEVER } from '../table/table.ts'

/** The ports of a leaf that has none. */
export type NoPorts = Record<never, never>
export type LeafFunction<W, P extends Ports, Result> = (
  eid: number,
  ctx: Context<W>,
  ports: PortValues<P>,
) => Result
export type StopHook<W, P extends Ports> = (
  eid: number,
  ctx: Context<W>,
  reason: StopReason,
  ports: PortValues<P>,
) => void

/** A leaf, whose ports `with` connects to keys and values. */
export type Leaf<W = object, P extends Ports = NoPorts> = Bindable<W, Bindings<P, W>>

/** What an action does in each part of a run. */
export interface ActionHooks<W = object, P extends Ports = NoPorts> {
  ports?: P
  /** Called on every tick. With `start`, it is first called on the tick after entry. */
  tick: LeafFunction<W, P, Status>
  /** Called on entry in place of `tick`, if there is a `start`. It must have no side effects. Default: Running. */
  check?: LeafFunction<W, P, Status>
  /** Called at the end of the tick of entry, after every displaced action has been stopped. */
  start?: LeafFunction<W, P, void>
  /** Called exactly once for each run that was left running, however it ends. */
  stop?: StopHook<W, P>
  /**
   * A promise that lets the agent sleep: once `tick` has given Running, it would do nothing but give Running
   * again until an input changes, or `ai.wake` or `ai.set` is called for the agent. Default false.
   */
  waits?: boolean
}

/** The settings of every node that calls the game's code with ports. */
export interface HookSettings {
  readonly hooks: Readonly<Record<string, unknown>> & { readonly ports?: Ports }
  readonly bindings?: object
  /** In place of the hooks' own: an imported tree gives an opaque port the type of its key. */
  readonly ports?: Ports
}

export function hooked<W, B>(
  kind: NodeKind<HookSettings>,
  name: string,
  main: string,
  hooks: object,
  children: Node<W>[] = [],
) {
  const settings = { hooks: typeof hooks === 'function' ? { [main]: hooks } : hooks } as HookSettings
  return bindable<W, B>(createNode(kind, settings, children, name))
}

/** Plans the ports and then each hook, of which the first is required. An absent one is -1. */
function planHooks(settings: HookSettings, plan: Planner, ...names: string[]): number[] {
  const { hooks, bindings } = settings
  if (plan.name === undefined) plan.fail(mustBe('the name', 'some text', plan.name))
  if (typeof hooks !== 'object' || !hooks) plan.fail(mustBe(names[0], 'a function', hooks))
  const { ports, waits, ...rest } = hooks
  if (waits !== undefined && !['action', 'condition'].includes(plan.node.kind.name))
    plan.fail('waits is only for actions and conditions')
  // A plain object of nothing but functions has no other use for a field, so it is a typing mistake.
  if (hooks.constructor === Object && Object.values(rest).every((hook) => typeof hook === 'function'))
    checkFields(rest, names, 'hook', plan.fail)
  const planned = names.map((name, i) =>
    i > 0 && hooks[name] === undefined ? -1 : plan.callback(hooks[name], name, hooks),
  )
  return [plan.ports(settings.ports ?? ports, bindings), ...planned]
}

/** The parameters of a node that has runs: its ports, `tick`, `stop`, `start` and `check`. */
export function planRun(settings: HookSettings, plan: Planner): number[] {
  const params = planHooks(settings, plan, 'tick', 'stop', 'start', 'check')
  const [start, check] = params.slice(3)
  if (check >= 0 && start < 0)
    plan.fail(new Problem('check is only called for a node that has a start', 'test in tick instead'))
  return params
}

/** 1 if the leaf promises to wait and its inputs cannot change unseen, or else 0. */
function planWaiting({ hooks: { waits = false } }: HookSettings, plan: Planner, ports: number): number {
  if (typeof waits !== 'boolean') plan.fail(mustBe('waits', 'true or false', waits))
  return Number(waits && plan.isSteady(ports))
}

/** What follows a call that left its status in `result`: the agent joins, stays in or leaves the run. */
export function settleRun(
  node: NodeCode,
  exits: Exits,
  result: string,
  { start = '', beforeEnd = '', sleep = '' } = {},
): string {
  const [set, , stop] = node.params
  const ports = node.ports(set)
  const callStop = (reason: string) =>
    stop < 0 ? '' : `${node.blame} ${node.value(stop)}(eid, ctx, ${reason}${ports.argument});`
  // A first tick that gave Running has begun a run, even if the agent did not outlive it.
  const orphaned = start ? '' : callStop('p.endOf(row)')
  // Where nothing can follow in this tick, the start hook need not wait for its end.
  const enter = node.hold({ start: start !== '' && !node.endsTick, orphaned })
  const run =
    start && node.endsTick
      ? `if ${node.active} { ${ports.keep} } else { ${enter} ${ports.keep} { ${start} } }`
      : `${enter} ${ports.keep}`
  const end = (reason: StopReason) =>
    stop < 0
      ? node.release()
      : `if ${node.active} { ${node.release()} ${callStop(`'${reason}'`)} ${node.checkGone} }`
  return `if (${node.goneInCall}) { ${orphaned && `if (${result} === ${Status.Running} && !${node.active}) { ${orphaned} }`} break gone; }
if (${result} === ${Status.Running}) { ${sleep} ${run} ${exits.running} }
if (${result} === ${Status.Success}) { ${beforeEnd} ${end('success')} ${exits.success} }
if (${result} === ${Status.Failure}) { ${beforeEnd} ${end('failure')} ${exits.failure} }
throw ctx.wrongResult('a Status', ${result});`
}

/** The code that calls a node's `stop` hook when it is stopped from above. */
export function haltRun(node: NodeCode): string {
  const [set, , stop] = node.params
  if (stop < 0) return ''
  const ports = node.ports(set)
  return `${node.blame} ${ports.load('true')} ${node.value(stop)}(eid, ctx, reason${ports.argument});`
}

function startCode(node: NodeCode): string {
  const [set, , , start] = node.params
  if (start < 0) return ''
  const ports = node.ports(set)
  return `${node.blame} ${ports.load('true')} ${node.value(start)}(eid, ctx${ports.argument}); ${node.checkGone} ${ports.keep}`
}

const actionKind: NodeKind<HookSettings> = {
  name: 'action',
  arity: [0, 0],
  holds: true,
  plan(settings, plan) {
    const params = planRun(settings, plan)
    return [...params, planWaiting(settings, plan, params[0])]
  },
  sleeps: ({ params }) => params[5] === 1,
  emit(node, exits) {
    const [set, tick, , start, check] = node.params
    const ports = node.ports(set)
    const call = (hook: number) => `${node.value(hook)}(eid, ctx${ports.argument})`
    const result = node.local('result')
    const called =
      start < 0 ? call(tick) : `${node.active} ? ${call(tick)} : ${check < 0 ? Status.Running : call(check)}`
    // Not on entry: `tick` may not have had its say yet, and `start` or another's `stop` may still change an input.
    const sleep = node.alarm && `if ${node.active} ${node.alarm} = ${NEVER};`
    return `${node.blame} ${ports.load(node.active)} const ${result} = ${called};
${settleRun(node, exits, result, { start: startCode(node), sleep })}`
  },
  start: (node) => (node.endsTick ? '' : startCode(node)),
  halt: haltRun,
}

/** A leaf that does something, for one tick or for many. */
export function action<W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: LeafFunction<W, P, Status> | ActionHooks<W, P>,
): Leaf<W, P> {
  return hooked(actionKind, name, 'tick', hooks)
}

function callInstant(node: NodeCode, result: string): string {
  const ports = node.ports(node.params[0])
  const call = `${node.value(node.params[1])}(eid, ctx${ports.argument})`
  return `${node.blame} ${ports.load('false')} const ${result} = ${call}; if (${node.goneInCall}) break gone;`
}

const conditionKind: NodeKind<HookSettings> = {
  name: 'condition',
  arity: [0, 0],
  plan(settings, plan) {
    const [ports, test] = planHooks(settings, plan, 'test')
    return [ports, test, planWaiting(settings, plan, ports)]
  },
  emit(node, exits) {
    const result = node.local('result')
    return `${callInstant(node, result)}
if (${result} === false) ${exits.failure}
if (${result} === true) { ${isWaitingCondition(node) ? 'ctx.restless = true;' : ''} ${exits.success} }
throw ctx.wrongResult('true or false', ${result});`
  },
}

/** Such a condition keeps the agent awake while it is true, and needs no testing while it is false. */
export const isWaitingCondition = (node?: NodeView): boolean =>
  node?.kind === conditionKind && node.params[2] === 1

/**
 * A leaf that succeeds if its function returns true, and fails if it returns false. `waits` is a promise that
 * lets the agent sleep in the later branches of a selector: false stays false until an input changes, or
 * `ai.wake` or `ai.set` is called for the agent.
 */
export function condition<W = object, P extends Ports = NoPorts>(
  name: string,
  test: LeafFunction<W, P, boolean> | { ports?: P; test: LeafFunction<W, P, boolean>; waits?: boolean },
): Leaf<W, P> {
  return hooked(conditionKind, name, 'test', test)
}

const effectKind: NodeKind<HookSettings> = {
  name: 'effect',
  arity: [0, 0],
  plan: (settings, plan) => planHooks(settings, plan, 'run'),
  emit: (node, exits) => `${callInstant(node, node.local('ignored'))} ${exits.success}`,
}

/** A leaf that calls its function and succeeds at once. */
export function effect<W = object, P extends Ports = NoPorts>(
  name: string,
  run: LeafFunction<W, P, void> | { ports?: P; run: LeafFunction<W, P, void> },
): Leaf<W, P> {
  return hooked(effectKind, name, 'run', run)
}

export const whenKind: NodeKind<{ test: unknown }> = {
  name: 'when',
  arity: [0, 0],
  plan: ({ test }, plan) => [plan.expression(test, key.boolean(), 'the test')],
  emit: (node, exits) =>
    `${node.evaluate(node.local('test'), node.params[0])} if (${node.local('test')}) ${exits.success} ${exits.failure}`,
}

/** A condition on the blackboard, such as `when('health < 30 && !alerted')`. */
export const when = (test: string | Key<boolean>): Node => createNode(whenKind, { test })

/** Something to test: a node that finishes at once, an expression, a boolean key or a function. */
export type Test<W = object> = Node<W> | string | Key<boolean> | AgentFunction<W, boolean>

export function toCondition<W>(test: Test<W>): Node<W> {
  if (typeof test === 'function') return condition(test.name || 'condition', test)
  return (isNode(test) ? test : when(test as string)) as Node<W>
}
