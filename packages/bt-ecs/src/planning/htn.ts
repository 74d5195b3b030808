import { checkFields, type Fail, mustBe, show } from '../definition/errors.ts'
import type { NodeKind } from '../definition/kind.ts'
import { checkNamed, failIn } from '../definition/list-checks.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { StepSettings } from './domain/domain.ts'
import { TaskNetwork } from './domain/tasks.ts'
import type { HtnOptions, Task } from './options.ts'
import { type Common, type PlannerParams, planner, planPlanner, SEARCH_OPTIONS } from './planner-kind.ts'
import { type CompiledHtn, HtnRunner } from './running/htn-runner.ts'
import { Decomposition } from './search/decomposition.ts'
import { PlanCache } from './search/search.ts'
import { branchOf, checkSteps, refuseIn, settingsOf } from './steps.ts'

const MAX_TASKS = 1000
const MAX_METHODS = 256

export type HtnSettings = Omit<HtnOptions<never>, 'steps'> & { readonly steps: readonly StepSettings[] }

function checkMethods({ methods }: Task<never>, fail: Fail): void {
  if (!Array.isArray(methods) || methods.length === 0 || methods.length > MAX_METHODS)
    fail(mustBe('methods', `a list of 1 to ${MAX_METHODS}`, methods))
  for (const method of methods) {
    checkFields(method, ['name', 'needs', 'score', 'do', 'later'], 'method field', fail)
    for (const field of ['do', 'later'] as const)
      if (!Array.isArray(method[field] ?? [])) fail(mustBe(`"${field}"`, 'a list of names', method[field]))
  }
}

function compilePlanner(common: Common, network: TaskNetwork): CompiledHtn {
  const { domain, ranks } = common
  const rules = { ...common, hasScores: ranks.some((rank) => rank !== 1) }
  return {
    ...rules,
    network,
    questionWidth: domain.width + domain.needs.length + ranks.length,
    // Decomposing is as quick as looking an answer up.
    isShared: false,
    createSearches() {
      const cache = new PlanCache()
      return [
        new Decomposition(domain, network, rules, cache),
        new Decomposition(domain, network, rules, cache),
      ]
    },
  }
}

export const htnKind: NodeKind<HtnSettings, PlannerParams> = {
  ...planner,
  name: 'htn',
  plan(settings, plan) {
    const { tasks, steps, root } = settings
    checkNamed(tasks, 'task', ['methods'], MAX_TASKS, plan.fail)
    for (const task of tasks) checkMethods(task, failIn(`task ${show(task.name)}`, plan.fail))
    const names = steps.map(({ name }) => name)
    const network = new TaskNetwork(tasks, names, root, plan.fail)
    const ranked = tasks.flatMap((task) =>
      task.methods.map(({ name, needs, score }, i) => ({
        where: `method ${show(name ?? i)} of task ${show(task.name)}`,
        source: needs,
        rank: score,
      })),
    )
    return planPlanner(
      settings,
      ranked,
      'score',
      plan,
      (common) => compilePlanner(common, network),
      HtnRunner,
    )
  },
}

/**
 * Decomposes a task, by the best methods that work, into steps, and does them. It runs while it searches and acts,
 * succeeds when the last step has, and fails if there is no plan.
 */
export function htn<W = object>(options: HtnOptions<W>): Node<W> {
  checkFields(options, ['root', 'tasks', 'steps', ...SEARCH_OPTIONS], 'option', refuseIn('htn'))
  const { steps, ...rest } = options
  checkSteps(steps, refuseIn('htn'))
  return createNode(htnKind, { ...rest, steps: steps.map(settingsOf) }, steps.map(branchOf))
}
