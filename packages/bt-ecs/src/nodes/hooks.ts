import { checkFields, mustBe, Problem } from '../definition/errors.ts'
import type { Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { bindable, createNode, type Node } from '../definition/node.ts'
import type { Ports } from '../definition/ports.ts'
import { Status } from '../definition/status.ts'
import { p, refuseResult } from '../tick/runtime.ts'

// How a node calls the game's hooks: the leaves, custom nodes, scripts and the parts of queries share it.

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

/** The ports of a node that calls the game, and the places of its hooks among the values. */
export type Hooked<Main extends string, Other extends string = never> = { ports: number } & Record<
  Main,
  number
> &
  Partial<Record<Other, number>>

/** Plans the ports and each hook, of which the first is required. */
export function planHooks<Main extends string, Other extends string = never>(
  settings: HookSettings,
  plan: Planner,
  names: [Main, ...Other[]],
  canWait = false,
): Hooked<Main, Other> {
  const { hooks, bindings } = settings
  if (plan.name === undefined) plan.fail(mustBe('the name', 'some text', plan.name))
  if (typeof hooks !== 'object' || !hooks) plan.fail(mustBe(names[0], 'a function', hooks))
  const { ports, waits, ...rest } = hooks
  if (waits !== undefined && !canWait) plan.fail('waits is only for actions and conditions')
  // A plain object of nothing but functions has no other use for a field, so it is a typing mistake.
  if (hooks.constructor === Object && Object.values(rest).every((hook) => typeof hook === 'function'))
    checkFields(rest, names, 'hook', plan.fail)
  const planned = names
    .filter((name, i) => i === 0 || hooks[name] !== undefined)
    .map((name) => [name, plan.callback(hooks[name], name, hooks)])
  return { ...Object.fromEntries(planned), ports: plan.ports(settings.ports ?? ports, bindings) }
}

/** The parameters of a node that has runs. */
export type Run = Hooked<'tick', 'stop' | 'start' | 'check'>

export function planRun(settings: HookSettings, plan: Planner, canWait = false): Run {
  const run = planHooks(settings, plan, ['tick', 'stop', 'start', 'check'], canWait)
  if (run.check !== undefined && run.start === undefined)
    plan.fail(new Problem('check is only called for a node that has a start', 'test in tick instead'))
  return run
}

/** An expression that calls a hook, with any `more` arguments before its ports. */
export const callHook = (node: NodeCode<{ ports: number }>, hook: number, ...more: string[]): string =>
  `${node.value(hook)}(${['eid', 'ctx', ...more].join(', ')}${node.ports(node.params.ports).argument})`

const callStop = (node: NodeCode<Run>, reason: string) =>
  node.params.stop === undefined ? '' : `${node.blame} ${callHook(node, node.params.stop, reason)};`

/** The shared functions know nothing of the ports that have just been loaded. */
export const isShared = (node: NodeCode<Run>) => node.sharesHooks && node.params.ports < 0

/** Ends a run with the status in `result`. `active` is a condition: it had been left running. */
export function endRun(
  node: NodeCode<Run>,
  exits: Jumps,
  result: string,
  active: string,
  beforeEnd = '',
): string {
  const succeeds = `${result} === ${Status.Success}`
  const reason = `${succeeds} ? 'success' : 'failure'`
  const stop = isShared(node) ? node.callHalt(reason) : callStop(node, reason)
  return `if (${result} !== ${Status.Success} && ${result} !== ${Status.Failure}) ${refuseResult('a Status', result)}
${beforeEnd} if (${active}) { ${node.release(true)} ${node.params.stop === undefined ? '' : `${stop} ${node.checkGone}`} }
if (${succeeds}) ${exits.success} ${exits.failure}`
}

/** Begins the run of an action with a `start`. Where nothing can follow in this tick, that need not wait for its end. */
export function beginRun(node: NodeCode<Run>): string {
  if (node.endsTick && isShared(node)) return node.holdAndStart()
  const { keep } = node.ports(node.params.ports)
  return `${node.hold({ start: !node.endsTick, surely: true })} ${keep} { ${node.endsTick ? startCode(node) : ''} }`
}

/** What follows a call that left its status in `result`: the agent joins, stays in or leaves the run. */
export function settleRun(
  node: NodeCode<Run>,
  exits: Jumps,
  result: string,
  { beforeEnd = '', sleep = '' } = {},
): string {
  // A first tick that gave Running has begun a run, even if the agent did not outlive it.
  const orphaned = callStop(node, p.endOf('row'))
  const isRunning = `${result} === ${Status.Running}`
  return `if (${node.goneInCall}) { if (${isRunning} && !${node.active}) { ${orphaned} } break gone; }
if (${isRunning}) { ${sleep} ${node.hold({ orphaned })} ${node.ports(node.params.ports).keep} ${exits.running} }
${endRun(node, exits, result, node.active, beforeEnd)}`
}

/** The code that asks a node's `check`, and goes on only if that gives Running. */
export function checkCode(node: NodeCode<Run>, exits: Jumps): string {
  if (node.params.check === undefined) return ''
  const verdict = node.local('verdict')
  return `const ${verdict} = ${callHook(node, node.params.check)}; ${node.checkGone}
if (${verdict} !== ${Status.Running}) { ${endRun(node, exits, verdict, 'false')} }`
}

/** The code that calls a node's `stop` hook when it is stopped from above. */
export function haltRun(node: NodeCode<Run>): string {
  const { ports, stop } = node.params
  if (stop === undefined) return ''
  return `${node.blame} ${node.ports(ports).load('true')} ${callHook(node, stop, 'reason')};`
}

export function startCode(node: NodeCode<Run>): string {
  const { start } = node.params
  if (start === undefined) return ''
  const ports = node.ports(node.params.ports)
  return `${node.blame} ${ports.load('true')} ${callHook(node, start)}; ${node.checkGone} ${ports.keep}`
}
