import type { BehaviorSystem } from '../behavior-system.ts'
import type { Population } from '../system/agents/population.ts'
import { refuse } from '../system/errors.ts'
import { ENGINE } from '../system/stepping/engine.ts'
import { obstaclesTo } from './domain/goals.ts'
import type { Condition } from './domain/state.ts'
import { GoapRunner } from './running/goap-runner.ts'
import type { HtnRunner } from './running/htn-runner.ts'
import { Next, PlanRunner } from './running/plan-runner.ts'
import { frameAt, methodOf, parentOf } from './search/decomposition.ts'
import type { Plan } from './search/search.ts'

/** How a goal, or a method of a task, stands for one agent. */
export interface ChoiceReport {
  /** A goal's name, or `task: method`. */
  readonly name: string
  /** Its priority or score. */
  readonly rank: number
  /** `untried` is a goal that is less pressing than the chosen one, or a method that ranks below it. */
  readonly state: 'chosen' | 'met' | 'untried' | 'impossible' | 'given up'
  /** The parts of its condition that are false now. */
  readonly unmet: readonly string[]
  /** If it is impossible: the tests on the way to it that are false, and that no usable step can make true. */
  readonly missing: readonly string[]
}

/** What one planner node is doing for one agent, as of the agent's last tick there. It is plain data. */
export interface PlanReport {
  /** Its row in the tree's table. */
  readonly node: number
  readonly kind: 'goap' | 'htn'
  readonly status: 'idle' | 'searching' | 'running' | 'succeeded' | 'failed'
  /** The goal that the plan is for, or the root task. */
  readonly goal: string | undefined
  /** The whole plan. A cost is given where it is the same for every agent. */
  readonly steps: readonly { readonly name: string; readonly cost?: number }[]
  /** How many of them are done. */
  readonly done: number
  /** More is to be planned after these steps. */
  readonly isPartial: boolean
  /** Every goal; or the methods of each task on the way to the present step. */
  readonly choices: readonly ChoiceReport[]
  /** The steps that have failed in this run, and so are left out of its plans. */
  readonly failed: readonly string[]
  /** All this in a sentence or two. */
  readonly why: string
}

const unmetOf = ({ parts }: Condition, { present }: PlanRunner) =>
  parts.filter(({ test }) => !test(present, 0)).map(({ text }) => text)

function missingFor(condition: Condition, runner: PlanRunner): string[] {
  const { domain, costs } = runner.compiled
  const isUsable = (step: number) => !runner.isBarred(step) && costs[step] !== Infinity
  return obstaclesTo(condition, domain, ({ test }) => test(runner.present, 0) !== 0, isUsable).map(
    ({ text }) => text,
  )
}

function goalsOf(runner: GoapRunner): ChoiceReport[] {
  return runner.compiled.goals.map(({ name, condition }, goal) => {
    const unmet = unmetOf(condition, runner)
    const isHopeless = unmet.length > 0 && (runner.hopeless & (1 << goal)) !== 0
    const whyNot = runner.gaveUp & (1 << goal) ? 'given up' : 'impossible'
    const state = !unmet.length
      ? 'met'
      : runner.plan?.goal === goal
        ? 'chosen'
        : isHopeless
          ? whyNot
          : 'untried'
    return {
      name,
      rank: runner.ranks[goal],
      state,
      unmet,
      missing: isHopeless ? missingFor(condition, runner) : [],
    }
  })
}

/** The chosen method of each task on the way to a step, from the root in. */
function wayTo(plan: Plan, position: number): number[] {
  const methods = []
  for (let frame = frameAt(plan, position); frame >= 0; frame = parentOf(plan, frame))
    methods.unshift(methodOf(plan, frame))
  return methods
}

/** The first test that stops a method, going only by its steps up to its first task. */
function blockersOf(method: number, runner: HtnRunner): string[] {
  const { domain, network } = runner.compiled
  const state = runner.present.slice()
  for (const item of network.methods[method].items) {
    if (item < 0) break
    const unmet = domain.needs[item].parts.filter(({ test }) => !test(state, 0))
    if (unmet.length) return unmet.map(({ text }) => text)
    domain.effects[item].apply(state, 0)
  }
  return []
}

function methodsOf(runner: HtnRunner): ChoiceReport[] {
  const { plan, ranks } = runner
  const { network, domain } = runner.compiled
  const way = plan ? wayTo(plan, runner.position) : []
  const tasks = way.length ? way.map((method) => network.methods[method].task) : [network.root]
  return tasks.flatMap((task, depth) =>
    [...network.methods.entries()]
      .filter(([, method]) => method.task === task)
      .map(([method, { name }]): ChoiceReport => {
        const chosen = way[depth]
        const wasTried =
          chosen === undefined
            ? runner.hopeless !== 0
            : ranks[method] > ranks[chosen] || (ranks[method] === ranks[chosen] && method < chosen)
        const whyNot = chosen === undefined && runner.gaveUp ? 'given up' : 'impossible'
        const unmet = unmetOf(domain.conditions[method], runner)
        return {
          name: `${network.names[task]}: ${name}`,
          rank: ranks[method],
          state: method === chosen ? 'chosen' : wasTried ? whyNot : 'untried',
          unmet,
          missing: !wasTried ? [] : unmet.length ? unmet : blockersOf(method, runner),
        }
      }),
  )
}

const list = (words: readonly string[]) => new Intl.ListFormat('en-GB').format(words)

/** The names of some steps, with each that is repeated given once. */
function runsOf(steps: PlanReport['steps']): string[] {
  const starts = [...steps.keys()].filter((i) => steps[i].name !== steps[i - 1]?.name)
  return starts.map((start, i) => {
    const times = (starts[i + 1] ?? steps.length) - start
    return times > 1 ? `${steps[start].name} ${times} times` : steps[start].name
  })
}

function reasonAgainst({ name, state, unmet, missing }: ChoiceReport): string {
  if (state === 'given up') return `The search for "${name}" was given up at its limit.`
  if (missing.length) return `"${name}" has no plan, for want of ${list(missing)}.`
  return `"${name}" has no plan${unmet.length ? ` that gives ${list(unmet)}` : ''}.`
}

function whyOf({ kind, status, goal, steps, choices, failed }: Omit<PlanReport, 'why'>): string {
  const chosen = choices.filter(({ state }) => state === 'chosen')
  const lead = {
    idle: 'Not running.',
    searching: 'Searching.',
    running:
      kind === 'goap'
        ? `"${goal}" is the most pressing goal with a plan, at priority ${+chosen[0]?.rank.toPrecision(3)}, and the cheapest was ${list(runsOf(steps))}.`
        : `The best methods that work are ${list(chosen.map(({ name }) => `"${name}"`))}.`,
    succeeded: goal === undefined ? 'Every goal is met.' : `"${goal}" is done.`,
    failed: 'There is no plan.',
  }[status]
  const ruledOut = choices.filter(({ state }) => state === 'impossible' || state === 'given up')
  return [
    lead,
    ...ruledOut.map(reasonAgainst),
    ...(failed.length ? [`Failed in this run: ${list(failed)}.`] : []),
  ].join(' ')
}

function reportOf(runner: PlanRunner, agents: Population, row: number): PlanReport {
  const { node, compiled } = runner
  const { names } = compiled.domain
  const kind = runner instanceof GoapRunner ? 'goap' : 'htn'
  const running = agents.columns[agents.table.lane[node]][row]
  const isKnown = runner.load(row)
  const next = runner.recall()
  const ended = next === Next.Succeed ? 'succeeded' : next === Next.Fail ? 'failed' : 'idle'
  const isInside = running >= node && running < agents.table.end[node]
  const { plan, position } = runner
  const hasSteps = plan !== undefined && position < plan.steps.length
  const { network } = (runner as HtnRunner).compiled
  const report: Omit<PlanReport, 'why'> = {
    node,
    kind,
    status: !isKnown ? 'idle' : !isInside ? ended : hasSteps ? 'running' : 'searching',
    goal:
      runner instanceof GoapRunner
        ? plan && runner.compiled.goals[plan.goal].name
        : network.names[network.root],
    steps: (plan?.steps ?? []).map((step) => ({
      name: names[step],
      ...(!Number.isNaN(compiled.costs[step]) && { cost: compiled.costs[step] }),
    })),
    done: plan ? position : 0,
    isPartial: kind === 'htn' && plan !== undefined && frameAt(plan, plan.steps.length) >= 0,
    choices: !isKnown ? [] : runner instanceof GoapRunner ? goalsOf(runner) : methodsOf(runner as HtnRunner),
    failed: names.filter((_, step) => isKnown && runner.isBarred(step)),
  }
  return { ...report, why: whyOf(report) }
}

/** A report for each planner in the agent's tree. It changes nothing, and needs no inspector. */
export function plansOf<W extends object>(ai: BehaviorSystem<W>, eid: number): PlanReport[] {
  const { registry } = ai[ENGINE]
  const agents = registry.populationOf(eid) ?? refuse(`entity ${eid} is not an agent of this system`)
  // The population's own runner may be in the middle of a decision, so each report has a new one.
  const runners = agents.table.helpers.filter((_, i) => agents.helpers[i] instanceof PlanRunner)
  return runners
    .map((create) => reportOf(create(agents as never) as PlanRunner, agents, registry.rowOf(eid)))
    .sort((a, b) => a.node - b.node)
}

/** What the planners of a system have done since it was made or restored. */
export interface SearchCounts {
  /** Searches that have ended, and answers that were taken from someone else's. */
  searches: number
  shared: number
  /** In the units of `budget`. */
  work: number
  /** Questions that are waiting now. */
  waiting: number
}

/** Adds up the searching of all the planners in the trees that a system is running. */
export function searchCountsOf<W extends object>(ai: BehaviorSystem<W>): SearchCounts {
  const runners = ai[ENGINE].registry.active.flatMap(({ helpers }) =>
    helpers.filter((each) => each instanceof PlanRunner),
  )
  const totals = { searches: 0, shared: 0, work: 0, waiting: 0 }
  for (const scheduler of new Set(
    runners.flatMap((runner) => runner.schedulers().peek(runner.compiled) ?? []),
  )) {
    totals.searches += scheduler.counts.searches
    totals.shared += scheduler.counts.shared
    totals.work += scheduler.counts.work
    totals.waiting += scheduler.waiting
  }
  return totals
}
