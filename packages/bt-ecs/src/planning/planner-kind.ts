import { mustBe, show } from '../definition/errors.ts'
import type { Jumps } from '../definition/exits.ts'
import { isKey, key } from '../definition/keys.ts'
import type { NodeCode, Planner } from '../definition/kind.ts'
import { checkAtLeast, failIn, within } from '../definition/list-checks.ts'
import { fingerprint, versionOf } from '../hash.ts'
import { runningChild, tickChosen } from '../nodes/random.ts'
import { isWatched } from '../nodes/traits.ts'
import type { Population } from '../system/agents/population.ts'
import { planAmount, planExpression, typeOfSource } from '../table/sources.ts'
import { codeFor, p } from '../tick/runtime.ts'
import { type Checker, Domain, type NamedCondition, type StepSettings } from './domain/domain.ts'
import type { SearchOptions } from './options.ts'
import {
  type CompiledPlanner,
  Event,
  FIELDS,
  type Layout,
  Next,
  type PlanRunner,
  STEPS_IN_WORD,
} from './running/plan-runner.ts'
import { Schedulers } from './search/scheduler.ts'
import { MAX_STEPS } from './steps.ts'

export const SEARCH_OPTIONS = ['budget', 'limit', 'inertia']
const MAX_LIMIT = 10_000_000

/** A goal's priority or a method's score, with the condition that goes with it. */
export interface Ranked extends NamedCondition {
  readonly rank: unknown
}

export type PlannerParams = {
  /** The `CompiledPlanner`, among the values, where lint finds it. */
  compiled: number
  runner: number
  version: number
  isWatched: boolean
  /** The slots that say whether the agent can go straight to its step, and which that is. */
  settled: number
  step: number
  /** For each of a runner's `present` values: its slot, and its expression or those of its bits. */
  present: { slot: number; value?: number; bits?: { bit: number; test: number }[] }[]
  costs: { step: number; cost: number }[]
}

const checkerFor = (plan: Planner): Checker => ({
  typeOf: (source, where) => within(where, plan.fail, () => typeOfSource(plan, source, 'it')),
  checkTest: (source, where) =>
    within(where, plan.fail, () => planExpression(plan, source, key.boolean(), 'the condition')),
  failAt: (where) => failIn(where, plan.fail),
})

/** After a restore it holds the saved data, until a planner needs it. */
const SCHEDULERS = /* @__PURE__ */ key.opaque<unknown>({
  scope: 'world',
  codec: { save: (held) => (held instanceof Schedulers ? held.save() : held), load: (saved) => saved },
})

const fixedOf = (amounts: readonly unknown[]) =>
  Float64Array.from(amounts, (amount = 1) => (typeof amount === 'number' ? amount : Number.NaN))

/** What `goap` and `htn` compile alike. */
export type Common = Omit<CompiledPlanner, 'createSearches' | 'questionWidth' | 'isShared'> & {
  readonly limit: number
}

/** `complete` makes the rest of the planner, which its runners are given. */
export function planPlanner<P extends CompiledPlanner>(
  settings: SearchOptions & { readonly steps: readonly StepSettings[] },
  ranked: readonly Ranked[],
  rankNoun: string,
  plan: Planner,
  complete: (common: Common) => P,
  Runner: new (agents: Population, compiled: P, layout: Layout) => PlanRunner,
): PlannerParams {
  const { steps, budget = 200_000, limit = 50_000, inertia = 0 } = settings
  checkAtLeast(budget, 1, 'budget', plan.fail)
  checkAtLeast(inertia, 0, 'inertia', plan.fail)
  if (!(Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT))
    plan.fail(mustBe('limit', `a whole number from 1 to ${MAX_LIMIT}`, limit))
  const domain = new Domain(steps, ranked, checkerFor(plan))
  const costs = fixedOf(steps.map(({ cost }) => cost))
  const ranks = fixedOf(ranked.map(({ rank }) => rank))
  const costTerms = steps.map(({ name, cost = 1 }) =>
    within(`step ${show(name)}`, plan.fail, () => planAmount(plan, cost, 'the cost')),
  )
  const rankTerms = ranked.map(({ rank = 1, where }) => {
    if (Array.isArray(rank))
      plan.fail(`${where}: the ${rankNoun} is read on every tick, so it cannot be a random range`)
    return within(where, plan.fail, () => planAmount(plan, rank, `the ${rankNoun}`, { min: -Infinity }))
  })

  const choices = domain.readings.map(({ fact }) => fact && typeOfSource(plan, fact, 'a fact').values)
  const id = fingerprint(
    JSON.stringify([settings, choices], (_, value) =>
      isKey(value) ? value.name : typeof value === 'number' ? `${value}` : value,
    ),
  )
  const version = versionOf(id)
  const rankNames = ranked.map(({ where }) => `the ${rankNoun} of ${where}`)
  const compiled = complete({
    domain,
    fingerprint: id,
    version,
    budget: Math.min(budget, 2 ** 50),
    limit,
    inertia,
    costs,
    ranks,
    rankNames,
  })

  const slot = (store: 'counters' | 'scratch') => plan.slot(store, { lasting: true })
  const fields = Object.fromEntries(FIELDS.map((name) => [name, slot('counters')])) as Layout['fields']
  const present: PlannerParams['present'] = [
    ...domain.holdsBits.map((holdsBits, cell) => {
      const terms = domain.readings
        .filter((reading) => reading.cell === cell)
        .map(({ text, bit }) => ({
          bit,
          test: planExpression(plan, text, bit ? key.boolean() : typeOfSource(plan, text, 'it'), 'it'),
        }))
      return holdsBits
        ? { slot: slot('counters'), bits: terms }
        : { slot: slot('scratch'), value: terms[0].test }
    }),
    ...rankTerms.filter((_, i) => Number.isNaN(ranks[i])).map((value) => ({ slot: slot('scratch'), value })),
  ]
  const layout: Layout = {
    node: plan.node.index,
    fields,
    seen: present.map(({ slot }) => slot),
    barred: Array.from({ length: Math.ceil(steps.length / STEPS_IN_WORD) }, () => slot('counters')),
    plan: plan.key('#plan', key.opaque()),
    schedulers: plan.key('#searches', SCHEDULERS),
  }
  const terms = present.flatMap(({ value, bits }) => value ?? bits?.map(({ test }) => test) ?? [])
  return {
    compiled: plan.value(compiled),
    runner: plan.helper((agents: Population) => new Runner(agents, compiled, layout)),
    version,
    isWatched: terms.every((term) => plan.watch(term)),
    settled: fields.settled,
    step: fields.step,
    present,
    costs: costTerms.flatMap((cost, step) => (Number.isNaN(costs[step]) ? { step, cost } : [])),
  }
}

function emit(node: NodeCode<PlannerParams>, exits: Jumps): string {
  const { version, settled, present, costs } = node.params
  const [event, step, turn, isFresh, own] = ['event', 'step', 'turn', 'isFresh', 'runner'].map((name) =>
    node.local(name),
  )
  const runner = codeFor<PlanRunner>(own)
  const values = present.map((_, i) => node.local(`fact${i}_`))
  const read = present.map(({ value, bits = [] }, i) =>
    value === undefined
      ? `const ${values[i]} = ${bits.map(({ bit, test }) => `(${node.expression(test)} ? ${bit} : 0)`).join(' | ') || 0};`
      : node.evaluate(values[i], value),
  )
  const isUnchanged = present.map(({ slot }, i) => `+${values[i]} === ${node.slot(slot)}`)
  const weigh = costs.map(
    ({ step, cost }) => `{ ${node.evaluate('cost', cost)} ${runner.costs[step]} = cost; }`,
  )
  const ended = (result: number) => `${event} = ${result};`
  return `for (let ${event} = ${node.active} ? ${Event.Tick} : ${Event.Entry}, ${turn} = 0, ${isFresh} = false; ; ${turn}++) {
${read.join('\n')}
let ${step} = ${node.slot(node.params.step)};
if (!(${event} === ${Event.Tick} && ${node.slot(settled)} === ${version} && ${isUnchanged.join(' && ')})) {
const ${own} = ${p.helpers[node.params.runner]};
${values.map((value, i) => `${runner.present[i]} = +${value};`).join('\n')}
${node.blame} ${step} = ${runner.decide('row', event, turn, isFresh)};
${costs.length ? `if (${step} === ${Next.Weigh}) { ${weigh.join('\n')} ${node.blame} ${step} = ${runner.weighed()}; }` : ''}
${node.release()}
${isFresh} = ${step} !== ${runningChild(node)};
if (${isFresh}) { ${node.haltBelow()} }
if (${step} === ${Next.Succeed}) ${exits.success}
if (${step} === ${Next.Fail}) ${exits.failure}
if (${step} === ${Next.Wait}) { ${node.hold()} ${exits.running} }
}
${tickChosen(node, step, { success: ended(Event.Success), failure: ended(Event.Failure), running: exits.running })}
}`
}

/** All of a planner's kind but its name and its `plan`. Its children are its steps. */
export const planner = {
  arity: [1, MAX_STEPS],
  holds: true,
  resumes: true,
  exclusive: true,
  quiet: isWatched,
  settles: isWatched,
  emit,
} as const
