import type { Context } from '../definition/context.ts'
import { mustBe } from '../definition/errors.ts'
import type { Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import type { Node } from '../definition/node.ts'
import type { Ports, PortValues } from '../definition/ports.ts'
import { Status } from '../definition/status.ts'
import type { Population } from '../system/agents/population.ts'
import { childrenOf, STARTING } from '../table/table.ts'
import { ctx, p, refuseResult } from '../tick/runtime.ts'
import {
  callHook,
  checkCode,
  type HookSettings,
  haltRun,
  hooked,
  planRun,
  type Run,
  settleRun,
} from './hooks.ts'
import type { Leaf, LeafFunction, NoPorts, StopHook } from './leaves.ts'
import { MAX_LANES } from './parallel.ts'

/** The children of a node of your own. A decorator's only child is number 0, the default. */
export interface Children {
  readonly count: number
  /** Ticks a child. It stays running until it finishes, you stop it, or your node ends. */
  readonly tick: (child?: number) => Status
  readonly stop: (child?: number) => void
  readonly isRunning: (child?: number) => boolean
}

/** What a composite or decorator of your own does. */
export interface ControlHooks<W = object, P extends Ports = NoPorts> {
  /** Keep what you need between ticks in `scratch` ports, so that it is saved and reloaded. */
  ports?: P
  tick: (eid: number, ctx: Context<W>, children: Children, ports: PortValues<P>) => Status
  /** Called on entry, if there is a `start`. It must have no side effects. Anything but Running declines to run. */
  check?: LeafFunction<W, P, Status>
  /** Called on entry, after whatever the node displaces has been stopped, and before its first `tick`. */
  start?: LeafFunction<W, P, void>
  /**
   * Called once for each `start`, after the children have been stopped. Without a `start`, it is called for
   * each run but one that finishes in its first tick.
   */
  stop?: StopHook<W, P>
}

class ChildLanes implements Children {
  readonly count: number
  /** It is generated for each node, so that the engine knows what it calls. */
  readonly tick: Children['tick']
  readonly #population: Population
  readonly #node: number
  readonly #lanes: number[]

  constructor(population: Population, node: number, tick: Children['tick']) {
    const { end, lane } = population.table
    this.#population = population
    this.#node = node
    this.#lanes = childrenOf(end, node).map((child) => lane[child])
    this.tick = tick
    this.count = this.#lanes.length
  }

  readonly stop = (child = 0): void => {
    const { frame } = this.#population
    if (this.isRunning(child)) this.#population.halt(frame.row, this.#lanes[child], -1, 'preempted')
    frame.node = this.#node
  }

  readonly isRunning = (child = 0): boolean => {
    const running =
      this.#population.columns[this.#lanes[child] ?? this.refuse(child)][this.#population.frame.row]
    return running >= 0 || running <= STARTING
  }

  refuse(child: number): never {
    throw new RangeError(mustBe('the child', `from 0 to ${this.count - 1}`, child))
  }
}

type Control = Run & { childLanes: number }

/** The node's `Children`, as an expression. */
function childrenCode(node: NodeCode<Control>): string {
  const ports = node.ports(node.params.ports)
  // Running ends any loop of the caller's once the agent is gone, and protects a start that is pending.
  const tickChild = node.callback(({ success, failure, running }) => {
    const cases = node.children.map(
      (child, i) =>
        `if (argument === ${i}) { if (${child.laneIs('starting')}) ${running} ${child.tick({ success, failure, running })} }`,
    )
    // A child may end the run, and `stop` has to see the scratch as it is by now.
    const keep =
      ports.keep && node.params.stop !== undefined ? `if ${node.active} { ${ports.find} ${ports.keep} }` : ''
    return `${node.checkGone} ${keep} ${cases.join('\n')}\n${p.children[node.index].refuse('argument')};`
  })
  return `(${p.children[node.index]} ??= new ${node.value(node.params.childLanes)}(p, ${node.index}, ${tickChild}))`
}

/** Begins a run of a node with a `start`. From here on it is in its lane, and is stopped like any other. */
function enterCode(node: NodeCode<Control>, exits: Jumps): string {
  const { start, check } = node.params
  if (start === undefined) return ''
  const ports = node.ports(node.params.ports)
  const ask = check === undefined ? '' : `{ ${node.blame} ${ports.load('false')} ${checkCode(node, exits)} }`
  return `if (!${node.active}) { ${ask}
${node.haltOthers()} ${node.blame} ${ports.load('false')} ${node.hold()} ${ports.keep}
${callHook(node, start)}; ${node.checkGone} ${ports.keep} }`
}

/** Without a `start`, a node is not in its lane during its first tick, so it ends that run itself if it throws. */
function endingOnError(node: NodeCode<Control>, tick: string): string {
  const { stop, start } = node.params
  if (stop === undefined || start !== undefined) return tick
  return `try { ${tick} } catch (error) {
if (!${node.active}) { const blamed = ${ctx.node}; ${p.haltWithin('row', node.index, "'error'")};
try { ${node.blame} ${callHook(node, stop, p.endOf('row'))}; } catch (another) { ${p.report('eid', 'another')}; }
${ctx.node} = blamed; }
throw error; }`
}

function control(name: string, arity: NodeKind['arity']): NodeKind<HookSettings, Control> {
  return {
    name,
    arity,
    holds: true,
    lanes: true,
    plan: (settings, plan) => ({ ...planRun(settings, plan), childLanes: plan.value(ChildLanes) }),
    commits: ({ params }) => params.start !== undefined,
    emit(node, exits) {
      const ports = node.ports(node.params.ports)
      const result = node.local('result')
      const call = `${result} = ${callHook(node, node.params.tick, childrenCode(node))};
if (${ctx.gone} !== true && ${result} !== ${Status.Running} && ${result} !== ${Status.Success} && ${result} !== ${Status.Failure}) ${refuseResult('a Status', result)}`
      return `${enterCode(node, exits)}
${node.blame} ${ports.load(node.active)} let ${result}; ${endingOnError(node, call)}
${settleRun(node, exits, result, { beforeEnd: node.clearLanes() })}`
    },
    halt: haltRun,
  }
}

const compositeKind = /* @__PURE__ */ control('composite', [0, MAX_LANES])
const decoratorKind = /* @__PURE__ */ control('decorator', [1, 1])

/** Defines a composite of your own, and returns its builder. */
export function composite<W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: ControlHooks<W, P>['tick'] | ControlHooks<W, P>,
) {
  return <Own extends W>(...children: Node<Own>[]): Leaf<Own, P> =>
    hooked(compositeKind, name, 'tick', hooks, children)
}

/** Defines a decorator of your own, and returns its builder. */
export function decorator<W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: ControlHooks<W, P>['tick'] | ControlHooks<W, P>,
) {
  return <Own extends W>(child: Node<Own>): Leaf<Own, P> =>
    hooked(decoratorKind, name, 'tick', hooks, [child])
}
