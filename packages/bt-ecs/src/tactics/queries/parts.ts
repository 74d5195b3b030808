import type { Context } from '../../definition/context.ts'
import { checkFields, mustBe } from '../../definition/errors.ts'
import type { Vector } from '../../definition/keys.ts'
import type { NodeCode, NodeKind, Params, Planner } from '../../definition/kind.ts'
import { checkAtLeast } from '../../definition/list-checks.ts'
import type { Ports, PortValues } from '../../definition/ports.ts'
import type { Amount } from '../../definition/sources.ts'
import { type CurveOptions, curveCode, planCurve, type Response } from '../../nodes/curves.ts'
import { type HookSettings, hooked } from '../../nodes/hooks.ts'
import type { Leaf, NoPorts } from '../../nodes/leaves.ts'
import { planAmount } from '../../table/sources.ts'
import { refuseResult } from '../../tick/runtime.ts'
import type { Candidates, Listed } from './candidates.ts'

/** What a query chooses among: entities, or points. */
export type Candidate = number | Readonly<Vector>

/** Lists a query's candidates, by returning them or by adding them to `list`. */
export type ListFunction<W = object, P extends Ports = NoPorts> = (
  eid: number,
  ctx: Context<W>,
  list: Candidates,
  ports: PortValues<P>,
  // biome-ignore lint/suspicious/noConfusingVoidType: one that fills the list returns nothing
) => Listed | void

/** Says something about one candidate, for the agent `eid`. A point is reused, so do not keep it. */
export type MeasureFunction<W = object, C = number, P extends Ports = NoPorts> = (
  candidate: C,
  eid: number,
  ctx: Context<W>,
  ports: PortValues<P>,
) => number | boolean

interface PartHooks<P extends Ports> {
  /** They are read once for each query. */
  ports?: P
  /** A query that chooses among the others refuses it. Default: it suits both. */
  of?: 'entities' | 'points'
}

/** What `source` takes in place of a plain function. */
export interface SourceHooks<W = object, P extends Ports = NoPorts> extends PartHooks<P> {
  list: ListFunction<W, P>
}

/** What `measure` takes in place of a plain function. */
export interface MeasureHooks<W = object, C = number, P extends Ports = NoPorts> extends PartHooks<P> {
  value: MeasureFunction<W, C, P>
  /** The cheaper are asked first. A score that costs more than 0 is asked only of those who can still win. Default 0. */
  cost?: number
}

/** What every part of a query tells it. */
export type PartParams = { cost: number; fitsEntities: boolean; fitsPoints: boolean }

/** A node that is never ticked, but whose code a query puts into its own. */
export interface QueryPart<Settings = object, P extends Params = Params>
  extends NodeKind<Settings, P & PartParams> {
  readonly role: 'source' | 'measure' | 'filter' | 'score'
  /** Code for before the first candidate. */
  prepare(node: NodeCode<P & PartParams>): string
  /** Declares `value`. `subject` is the candidate, or for a source the list. */
  ask(node: NodeCode<P & PartParams>, subject: string): string
}

export const partOf = (node: { readonly kind: NodeKind }): Partial<Pick<QueryPart, 'name' | 'role'>> =>
  node.kind
export const prepareCode = (node: NodeCode): string =>
  (node.kind as QueryPart).prepare(node as NodeCode<PartParams>)
export const askCode = (node: NodeCode, subject: string): string =>
  (node.kind as QueryPart).ask(node as NodeCode<PartParams>, subject)

function checkInQuery({ node, fail }: Planner): void {
  const { parent, kind } = node
  if (!parent || !(partOf(parent).role || 'isQuery' in parent.kind))
    fail(`a ${kind.name} has to be part of a query`)
}

const never = { inline: true, emit: (_: NodeCode, exits: { failure: unknown }) => `${exits.failure}` }

function hookedPart(
  role: 'source' | 'measure',
  main: string,
): QueryPart<HookSettings, { ports: number; call: number }> {
  return {
    ...never,
    name: role,
    role,
    arity: [0, 0],
    plan({ hooks, bindings }, plan) {
      checkInQuery(plan)
      checkFields(hooks, [main, 'ports', 'of', ...(role === 'measure' ? ['cost'] : [])], 'hook', plan.fail)
      const { of, cost = 0 } = hooks
      if (![undefined, 'entities', 'points'].includes(of as string))
        plan.fail(mustBe('"of"', 'entities or points', of))
      checkAtLeast(cost, 0, 'the cost', plan.fail)
      return {
        ports: plan.ports(hooks.ports, bindings),
        call: plan.callback(hooks[main], main),
        cost: cost as number,
        fitsEntities: of !== 'points',
        fitsPoints: of !== 'entities',
      }
    },
    prepare: (node) => node.ports(node.params.ports).load('false'),
    ask(node, subject) {
      const args = role === 'source' ? `eid, ctx, ${subject}` : `${subject}, eid, ctx`
      const call = `${node.value(node.params.call)}(${args}${node.ports(node.params.ports).argument})`
      return `${node.blame} const value = ${call}; if (${node.goneInCall}) break gone;`
    },
  }
}

const sourceKind = /* @__PURE__ */ hookedPart('source', 'list')
const measureKind = /* @__PURE__ */ hookedPart('measure', 'value')

/** Defines a source of candidates, whose ports `with` connects, and which a file can name. */
export const source = <W = object, P extends Ports = NoPorts>(
  name: string,
  hooks: ListFunction<W, P> | SourceHooks<W, P>,
): Leaf<W, P> => hooked(sourceKind, name, 'list', hooks)

/** Defines something that a query can filter or score by, whose ports `with` connects, and which a file can name. */
export const measure = <W = object, C = number, P extends Ports = NoPorts>(
  name: string,
  hooks: MeasureFunction<W, C, P> | MeasureHooks<W, C, P>,
): Leaf<W, P> => hooked(measureKind, name, 'value', hooks)

/** A filter or a score costs and suits what its measure does. */
function planCriterion(plan: Planner): PartParams {
  checkInQuery(plan)
  const [child] = plan.node.children
  if (partOf(child).role !== 'measure')
    plan.fail(`a ${plan.node.kind.name} takes a measure, not a node of kind ${child.kind.name}`)
  const { cost, fitsEntities, fitsPoints } = child.params as PartParams
  return { cost, fitsEntities, fitsPoints }
}

export interface Bounds<W = object> {
  min?: Amount<W>
  max?: Amount<W>
}

/** Its code declares `passes`. */
export const filterKind: QueryPart<Bounds<never>, { min?: number; max?: number }> = {
  ...never,
  name: 'filter',
  role: 'filter',
  arity: [1, 1],
  plan(settings, plan) {
    checkFields(settings, ['min', 'max'], 'filter field', plan.fail)
    const [min, max] = (['min', 'max'] as const).map((name) =>
      settings[name] === undefined ? undefined : planAmount(plan, settings[name], name, { min: -Infinity }),
    )
    return { ...planCriterion(plan), min, max }
  },
  prepare(node) {
    const bounds = (['min', 'max'] as const).map((name) => {
      const term = node.params[name]
      return term === undefined ? '' : node.evaluate(node.local(name), term)
    })
    return `${bounds.join(' ')} ${prepareCode(node.children[0])}`
  },
  ask(node, candidate) {
    const { min, max } = node.params
    const tests = [
      ...(min === undefined ? [] : [`value >= ${node.local('min')}`]),
      ...(max === undefined ? [] : [`value <= ${node.local('max')}`]),
    ]
    const [type, expected] = tests.length ? ['number', 'a number'] : ['boolean', 'true or false']
    return `${askCode(node.children[0], candidate)}
if (typeof value !== '${type}') ${refuseResult(expected, 'value')}
const passes = ${tests.join(' && ') || 'value'};`
  },
}

/** Its code multiplies the variable `score`. */
export const scoreKind: QueryPart<CurveOptions, { response: Response }> = {
  ...never,
  name: 'score',
  role: 'score',
  arity: [1, 1],
  plan(settings, plan) {
    checkFields(settings, ['from', 'to', 'curve'], 'score field', plan.fail)
    return { ...planCriterion(plan), response: planCurve(settings, plan) }
  },
  prepare: (node) => prepareCode(node.children[0]),
  ask: (node, candidate) => `${askCode(node.children[0], candidate)}
if (typeof value === 'number' ? value !== value : typeof value !== 'boolean') ${refuseResult('a number', 'value')}
${curveCode(node, node.params.response)}
score *= ${node.params.response.custom === undefined ? 'y' : 'Math.min(Math.max(y, 0), 1)'};`,
}
