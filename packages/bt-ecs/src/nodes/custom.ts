import type { Context } from '../definition/context.ts'
import { mustBe } from '../definition/errors.ts'
import type { NodeKind } from '../definition/kind.ts'
import type { Node } from '../definition/node.ts'
import type { Ports, PortValues } from '../definition/ports.ts'
import type { Status } from '../definition/status.ts'
import type { Population } from '../system/agents/population.ts'
import { childrenOf, STARTING } from '../table/table.ts'
import {
  type HookSettings,
  haltRun,
  hooked,
  type Leaf,
  type NoPorts,
  planHooks,
  type StopHook,
  settleRun,
} from './leaves.ts'
import { MAX_LANES } from './parallel.ts'

/** The children of a node of your own. A decorator's only child is number 0, the default. */
export interface Children {
  readonly count: number
  /** Ticks a child. It stays running until it finishes, you stop it, or your node ends. */
  tick(child?: number): Status
  stop(child?: number): void
  isRunning(child?: number): boolean
}

/** What a composite or decorator of your own does. */
export interface ControlHooks<W = object, P extends Ports = NoPorts> {
  /** Keep what you need between ticks in `scratch` ports, so that it is saved and reloaded. */
  ports?: P
  tick: (eid: number, ctx: Context<W>, children: Children, ports: PortValues<P>) => Status
  /** As for an action. The children have been stopped by then. */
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

  stop(child = 0): void {
    const { frame } = this.#population
    if (this.isRunning(child)) this.#population.halt(frame.row, this.#lanes[child], -1, 'preempted')
    frame.node = this.#node
  }

  isRunning(child = 0): boolean {
    const running =
      this.#population.columns[this.#lanes[child] ?? this.refuse(child)][this.#population.frame.row]
    return running >= 0 || running <= STARTING
  }

  refuse(child: number): never {
    throw new RangeError(mustBe('the child', `from 0 to ${this.count - 1}`, child))
  }
}

function control(name: string, arity: NodeKind['arity']): NodeKind<HookSettings> {
  return {
    name,
    arity,
    holds: true,
    lanes: true,
    plan: (settings, plan) => [...planHooks(settings, plan, 'tick', 'stop'), plan.value(ChildLanes)],
    emit(node, exits) {
      const [set, tick, , childLanes] = node.params
      const ports = node.ports(set)
      // Running ends any loop of the caller's once the agent is gone, and protects a start that is pending.
      const tickChild = node.declare(({ success, failure, running }) => {
        const cases = node.children.map(
          (child, i) =>
            `if (argument === ${i}) { if (${child.laneIs('starting')}) ${running} ${child.tick({ success, failure, running })} }`,
        )
        return `${node.checkGone} ${cases.join('\n')}\np.children[${node.index}].refuse(argument);`
      })
      const create = node.declare(
        () => `return new ${node.value(childLanes)}(p, ${node.index}, (child = 0) => {
const status = ${tickChild}(p, ctx, ctx.row, p.entity[ctx.row], child); ${node.blame} return status; });`,
      )
      const children = `(p.children[${node.index}] ??= ${create}(p, ctx, row, eid, 0))`
      const result = node.local('result')
      return `${node.blame} ${ports.load(node.active)}
const ${result} = ${node.value(tick)}(eid, ctx, ${children}${ports.argument});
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
