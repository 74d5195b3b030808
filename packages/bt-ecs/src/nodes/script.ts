import { mustBe, Problem, show } from '../definition/errors.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import type { Node } from '../definition/node.ts'
import type { Ports, PortValues } from '../definition/ports.ts'
import type { Status } from '../definition/status.ts'
import type { Population } from '../system/agents/population.ts'
import type { ScriptContext } from '../system/scripts/run.ts'
import { Next, Runs } from '../system/scripts/runs.ts'
import { codeFor, p } from '../tick/runtime.ts'
import { MAX_CHOICES } from './branching.ts'
import { type HookSettings, hooked, planHooks } from './hooks.ts'
import type { Leaf, NoPorts } from './leaves.ts'
import { tickChosen } from './random.ts'
import { always } from './traits.ts'

/** How a script or an async action ends. Nothing counts as success. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return has to fit
export type Outcome = boolean | typeof Status.Success | typeof Status.Failure | void

/** What a script can wait for: seconds, a promise, one of the nodes that it `uses`, or with nothing, the next tick. */
export type Yielded<W> = number | PromiseLike<unknown> | Node<W> | undefined

/** A generator function. Its `yield` gives the value of a promise, or whether a node succeeded. */
export type ScriptFunction<W, P extends Ports> = (
  eid: number,
  ctx: ScriptContext<W>,
  ports: PortValues<P>,
) => Generator<Yielded<W>, Outcome, unknown>

/** The long form of a `script`. */
export interface ScriptHooks<W = object, P extends Ports = NoPorts> {
  /** Inputs are read once, on entry. */
  ports?: P
  /** The nodes that it may yield. They are compiled into the tree as its children. */
  uses?: readonly Node<W>[]
  run: ScriptFunction<W, P>
}

type Scripted = { ports: number; run: number; uses: number; runs: number }

const createRuns = (agents: Population) => new Runs(agents)
const runsOf = (node: NodeCode<Scripted>) => codeFor<Runs>(`${p.helpers[node.params.runs]}`)

/** `toScript` makes a generator function of the game's own function. */
export const scripted = (
  name: string,
  arity: NodeKind['arity'],
  toScript?: (run: never, ports: Ports) => ScriptFunction<never, Ports>,
): NodeKind<HookSettings, Scripted> => ({
  name,
  arity,
  holds: true,
  resumes: true,
  exclusive: true,
  sleeps: always,
  quiet: always,
  commits: always,
  plan(settings, plan: Planner) {
    const given = settings.hooks
    const { uses = [], ...hooks } = { ...given }
    if (!Array.isArray(uses) || (toScript && uses.length))
      plan.fail(toScript ? 'uses is only for scripts' : mustBe('uses', 'a list of nodes', uses))
    if (uses.length !== plan.node.children.length)
      plan.fail(
        mustBe(
          'the number of children',
          `${uses.length}, one for each of its uses`,
          plan.node.children.length,
        ),
      )
    for (const [port, each] of Object.entries(hooks.ports ?? {}))
      if (each?.direction === 'scratch')
        plan.fail(new Problem(`port ${show(port)} is scratch`, 'use a local variable'))
    if (!toScript && /^Async/.test(given?.run?.constructor.name ?? ''))
      plan.fail(
        new Problem('run cannot be async', 'write function* and yield each promise, or use asyncAction'),
      )
    if (typeof given?.run !== 'function') plan.fail(mustBe('run', 'a function', given?.run))
    if (toScript && /Generator/.test(given.run.constructor.name))
      plan.fail('run cannot be a generator: use script')
    const run = given.run.bind(given)
    const script = toScript ? toScript(run as never, hooks.ports ?? {}) : run
    // Every other kind refuses a generator function, so this one hands over a plain one.
    const begin = (...args: unknown[]) => script(...args)
    const planned = planHooks({ ...settings, hooks: { ...hooks, run: begin } }, plan, ['run'])
    return { ...planned, uses: plan.value(uses), runs: plan.helper(createRuns) }
  },
  emit(node, exits) {
    const { index, params } = node
    const runs = runsOf(node)
    const [next, resumed] = [node.local('next'), node.local('resumed')]
    const answer = (hasSucceeded: boolean) => `${runs.answer('row', index, hasSucceeded)};`
    const tickChild = tickChosen(node, next, {
      success: answer(true),
      failure: answer(false),
      running: exits.running,
    })
    // After a restore or a reload the node may be running, but the script is not. As in a loop, it goes on in
    // the same tick only after a child that had been running.
    return `if (!${runs.has('row', index)}) { ${node.haltBelow('reloaded')} ${node.haltOthers()} ${node.blame}
${node.ports(params.ports).load('false')} ${node.checkGone} ${node.hold()}
${runs.begin('row', index, node.value(params.run), params.ports)}; ${node.checkGone} }
for (;;) {
${node.blame} const ${next} = ${runs.advance('row', index, node.value(params.uses))}; ${node.checkGone}
if (${next} === ${Next.Wait}) { ${node.alarm ? `${node.alarm} = ${runs.alarmOf('row', index)};` : ''} ${exits.running} }
if (${next} === ${Next.Succeed}) { ${node.release()} ${exits.success} }
if (${node.children.length ? `${next} === ${Next.Fail}` : true}) { ${node.release()} ${exits.failure} }
const ${resumed} = at !== ${index};
${tickChild} ${node.hold()}
if (!${resumed}) ${exits.running}
}`
  },
  halt: (node) => `${node.blame} ${runsOf(node).end('row', node.index, 'reason')};`,
})

const plainKind = /* @__PURE__ */ scripted('script', [0, 0])
const usingKind = /* @__PURE__ */ scripted('script', [1, MAX_CHOICES])

/** An action written as a generator, which yields whatever it waits for. The agent sleeps meanwhile. */
export function script<W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: ScriptFunction<W, P> | ScriptHooks<W, P>,
): Leaf<W, P> {
  const uses = (hooks as ScriptHooks<W, P> | undefined)?.uses
  const children = Array.isArray(uses) ? [...uses] : []
  return hooked(children.length ? usingKind : plainKind, name, 'run', hooks, children)
}
