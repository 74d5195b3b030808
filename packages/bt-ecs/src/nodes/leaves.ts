import type { AgentFunction, Context } from '../definition/context.ts'
import { mustBe } from '../definition/errors.ts'
import { type Key, key } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { type Bindable, createNode, isNode, type Node } from '../definition/node.ts'
import type { Bindings, Ports, PortValues } from '../definition/ports.ts'
import { Status, type StopReason } from '../definition/status.ts'
import { planExpression } from '../table/sources.ts'
import { NEVER } from '../table/table.ts'
import { refuseResult } from '../tick/runtime.ts'
import {
  beginRun,
  callHook,
  checkCode,
  endRun,
  type Hooked,
  type HookSettings,
  haltRun,
  hooked,
  isShared,
  planHooks,
  planRun,
  type Run,
  settleRun,
  startCode,
} from './hooks.ts'
import { isWatched } from './traits.ts'

/** The ports of a leaf that has none. */
export type NoPorts = Record<never, never>

/** A hook of a leaf: it gets the entity, the context and the values of the leaf's ports. */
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

type Waiting<P> = P & { isWatched: boolean }

/** Adds whether the leaf promises to wait, with inputs that cannot change unseen. */
function planWaiting<P extends { ports: number }>(
  settings: HookSettings,
  plan: Planner,
  params: P,
): Waiting<P> {
  const { waits = false } = settings.hooks
  if (typeof waits !== 'boolean') plan.fail(mustBe('waits', 'true or false', waits))
  return { ...params, isWatched: waits && plan.watchInputs(params.ports) }
}

const actionKind: NodeKind<HookSettings, Waiting<Run>> = {
  name: 'action',
  arity: [0, 0],
  holds: true,
  plan: (settings, plan) => planWaiting(settings, plan, planRun(settings, plan, true)),
  sleeps: isWatched,
  emit(node, exits) {
    const ports = node.ports(node.params.ports)
    const result = node.local('result')
    const tick = (active: string) =>
      `${node.blame} ${ports.load(active)} const ${result} = ${callHook(node, node.params.tick)};`
    // Not on entry: `tick` may not have had its say yet, and `start` or another's `stop` may still change an input.
    const sleep = node.alarm ? `${node.alarm} = ${NEVER};` : ''
    if (node.params.start === undefined)
      return `${tick(node.active)} ${settleRun(node, exits, result, { sleep: `if ${node.active} { ${sleep} }` })}`
    const mayCall = node.params.ports >= 0 || node.params.check !== undefined
    return `if (!${node.active}) { ${mayCall ? node.blame : ''} ${ports.load('false')} ${checkCode(node, exits)} ${beginRun(node)} ${exits.running} }
${tick('true')} if (${node.goneInCall}) break gone;
if (${result} === ${Status.Running}) { ${sleep} ${ports.keep} ${exits.running} }
${endRun(node, exits, result, 'true')}`
  },
  start: (node) => (node.endsTick && !isShared(node) ? '' : startCode(node)),
  halt: haltRun,
}

/** A leaf that does something, for one tick or for many. */
export function action<W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: LeafFunction<W, P, Status> | ActionHooks<W, P>,
): Leaf<W, P> {
  return hooked(actionKind, name, 'tick', hooks)
}

function callInstant(node: NodeCode<{ ports: number }>, hook: number, assign = ''): string {
  const load = node.ports(node.params.ports).load('false')
  return `${node.blame} ${load} ${assign} ${callHook(node, hook)}; if (${node.goneInCall}) break gone;`
}

const conditionKind: NodeKind<HookSettings, Waiting<Hooked<'test'>>> = {
  name: 'condition',
  arity: [0, 0],
  plan: (settings, plan) => planWaiting(settings, plan, planHooks(settings, plan, ['test'], true)),
  // Only false is promised to last.
  settles: isWatched,
  emit(node, exits) {
    const result = node.local('result')
    return `${callInstant(node, node.params.test, `const ${result} =`)}
if (${result} === false) ${exits.failure}
if (${result} === true) { ${node.canSettle ? node.unsettled() : ''} ${exits.success} }
${refuseResult('true or false', result)}`
  },
}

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

const effectKind: NodeKind<HookSettings, Hooked<'run'>> = {
  name: 'effect',
  arity: [0, 0],
  plan: (settings, plan) => planHooks(settings, plan, ['run']),
  emit: (node, exits) => `${callInstant(node, node.params.run)} ${exits.success}`,
}

/** A leaf that calls its function and succeeds at once. */
export function effect<W = object, P extends Ports = NoPorts>(
  name: string,
  run: LeafFunction<W, P, void> | { ports?: P; run: LeafFunction<W, P, void> },
): Leaf<W, P> {
  return hooked(effectKind, name, 'run', run)
}

export const whenKind: NodeKind<{ test: unknown }, Waiting<{ test: number }>> = {
  name: 'when',
  arity: [0, 0],
  plan(settings, plan) {
    const test = planExpression(plan, settings.test, key.boolean(), 'the test')
    return { test, isWatched: plan.watch(test) }
  },
  settles: isWatched,
  emit: (node, exits) => `if (${node.expression(node.params.test)}) ${exits.success} ${exits.failure}`,
}

/** A condition on the blackboard, such as `when('health < 30 && !alerted')`. */
export const when = (test: string | Key<boolean>): Node => createNode(whenKind, { test })

/** Something to test: a node that finishes at once, an expression, a boolean key or a function. */
export type Test<W = object> = Node<W> | string | Key<boolean> | AgentFunction<W, boolean>

export function toCondition<W>(test: Test<W>): Node<W> {
  if (typeof test === 'function') return condition(test.name || 'condition', test)
  return (isNode(test) ? test : when(test as string)) as Node<W>
}
