import { checkFields, mustBe, show } from '../definition/errors.ts'
import type { NodeKind } from '../definition/kind.ts'
import { checkNamed } from '../definition/list-checks.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { StepSettings } from './domain/domain.ts'
import { compileGoal } from './domain/goals.ts'
import type { GoapOptions } from './options.ts'
import { type Common, type PlannerParams, planner, planPlanner, SEARCH_OPTIONS } from './planner-kind.ts'
import { type CompiledGoap, GoapRunner } from './running/goap-runner.ts'
import { GoalSearch } from './search/goal-search.ts'
import { Landmarks } from './search/landmarks.ts'
import { PlanCache } from './search/search.ts'
import { branchOf, checkSteps, refuseIn, settingsOf } from './steps.ts'

/** Each has a bit in an agent's columns. */
const MAX_GOALS = 30

export type GoapSettings = Omit<GoapOptions<never>, 'steps'> & { readonly steps: readonly StepSettings[] }

function compilePlanner(common: Common, settings: GoapSettings): CompiledGoap {
  const { domain, limit } = common
  const goals = settings.goals.map(({ name }, goal) => compileGoal(name, domain.conditions[goal], domain))
  const questionWidth = domain.width + domain.needs.length
  return {
    ...common,
    goals,
    questionWidth,
    isShared: settings.share ?? true,
    createSearches() {
      const cache = new PlanCache()
      return [
        new GoalSearch(domain, goals, limit, cache),
        new GoalSearch(domain, goals, limit, cache, new Landmarks(domain)),
      ]
    },
  }
}

export const goapKind: NodeKind<GoapSettings, PlannerParams> = {
  ...planner,
  name: 'goap',
  plan(settings, plan) {
    const { goals, share = true } = settings
    checkNamed(goals, 'goal', ['when', 'priority'], MAX_GOALS, plan.fail)
    if (typeof share !== 'boolean') plan.fail(mustBe('share', 'true or false', share))
    const ranked = goals.map(({ name, when, priority }) => ({
      where: `goal ${show(name)}`,
      source: when ?? plan.fail(`goal ${show(name)} needs "when": the condition under which it is met`),
      rank: priority,
    }))
    return planPlanner(
      settings,
      ranked,
      'priority',
      plan,
      (common) => compilePlanner(common, settings),
      GoapRunner,
    )
  },
}

/**
 * Pursues the most pressing goal that is unmet and has a plan, by the cheapest plan. It runs while it searches
 * and acts, succeeds when that goal is met or none is unmet, and fails if no unmet goal has a plan.
 */
export function goap<W = object>(options: GoapOptions<W>): Node<W> {
  checkFields(options, ['goals', 'steps', 'share', ...SEARCH_OPTIONS], 'option', refuseIn('goap'))
  const { steps, ...rest } = options
  checkSteps(steps, refuseIn('goap'))
  return createNode(goapKind, { ...rest, steps: steps.map(settingsOf) }, steps.map(branchOf))
}
