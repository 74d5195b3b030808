import { show } from '../../definition/errors.ts'
import { parseExpression, type Syntax } from '../../definition/expression.ts'
import { initialOf } from '../../definition/keys.ts'
import { constantOf } from '../../planning/domain/facts.ts'
import { obstaclesTo } from '../../planning/domain/goals.ts'
import type { Conjunct } from '../../planning/domain/state.ts'
import { namesIn } from '../../planning/domain/syntax.ts'
import type { PlannerParams } from '../../planning/planner-kind.ts'
import type { CompiledGoap } from '../../planning/running/goap-runner.ts'
import type { CompiledHtn } from '../../planning/running/htn-runner.ts'
import type { FileTree } from '../build/build-tree.ts'
import { refuse } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import { type Finding, warning } from './finding.ts'
import type { LintKey } from './key-uses.ts'
import type { Subject } from './subject.ts'

/** One planner of a tree that has been built, and what is known of its keys. */
interface Site extends Subject {
  readonly instance: Instance
  readonly tree: FileTree<never>
  readonly keys: readonly LintKey[]
}

const partsOf = ({ children }: Instance, type: string) => children.filter(({ node }) => node.type === type)
const list = (parts: readonly Conjunct[]) =>
  new Intl.ListFormat('en-GB').format(parts.map(({ text }) => show(text)))

/**
 * Whether a test can be true without the planner's own steps: at the start, or because something else writes one of
 * its keys. `isWary` counts the keys of the game's own blackboard among those, although nothing says that it does.
 */
function mayBeTrue({ text }: Conjunct, site: Site, isWary: boolean): boolean {
  const { instance, tree, blackboard, keys } = site
  const { scope } = instance
  const declared = site.declared(scope)
  const syntax = parseExpression(text, (problem) => refuse(undefined, problem))
  const specOf = (name: string) => tree.table.keys.find((key) => key.name === name)?.spec
  const isWrittenElsewhere = (name: string) =>
    declared.params.has(name) ||
    declared.keys.get(name)?.game ||
    (isWary && !scope.outer && Object.hasOwn(blackboard, name)) ||
    specOf(name)?.column ||
    (specOf(name)?.scope ?? 'agent') !== 'agent' ||
    keys.some(
      (key) =>
        key.name === name &&
        key.scope === scope &&
        key.uses.some(
          (use) =>
            use.access !== 'read' &&
            !(use.instance.node.type === 'gives' && use.instance.parent?.parent === instance),
        ),
    )
  if (namesIn(syntax).some(isWrittenElsewhere)) return true
  const choices = namesIn(syntax).flatMap((name) => specOf(name)?.values ?? [])
  const atStart = (each: Syntax): Syntax => {
    if ('call' in each) return { ...each, args: each.args.map(atStart) }
    const spec = 'name' in each ? specOf(each.name) : undefined
    const value = spec ? initialOf(spec) : 'name' in each ? each.name : 'text' in each && each.text
    if (choices.includes(value as string)) return { number: choices.indexOf(value as string) }
    return spec && typeof value !== 'object' ? { number: Number(value) } : each
  }
  return constantOf(atStart(syntax)) !== 0
}

function* goalFindings({ domain, goals, costs }: CompiledGoap, site: Site): Generator<Finding> {
  const isUsable = (step: number) => costs[step] !== Infinity
  for (const [i, { node }] of partsOf(site.instance, 'goal').entries()) {
    const { name, condition } = goals[i]
    const isOut = (part: Conjunct) => !part.helpers.some(isUsable)
    const ungiven = condition.parts.filter((part) => isOut(part) && !mayBeTrue(part, site, false))
    const obstacles = ungiven.length
      ? ungiven
      : obstaclesTo(condition, domain, (part) => mayBeTrue(part, site, true), isUsable)
    if (obstacles.length === 0 && (!condition.parts.length || !condition.parts.every(isOut))) continue
    const why = obstacles.every(isOut)
      ? `no step gives ${list(obstacles.length ? obstacles : condition.parts)}`
      : `the steps that give ${list(obstacles)} all wait for each other`
    yield warning(
      'unreachable-goal',
      node.place,
      `nothing can reach goal ${show(name)}, because ${why}`,
      'add a step that does, or if the game writes such a key, declare it with "game"',
    )
  }
}

function* taskFindings({ network }: CompiledHtn, { instance }: Site): Generator<Finding> {
  const reached = network.reachable()
  for (const type of ['task', 'step'])
    for (const [i, { node }] of partsOf(instance, type).entries())
      if (!reached.has(type === 'task' ? ~i : i))
        yield warning(
          'unreachable',
          node.place,
          `no method leads from task ${show(network.names[network.root])} to ${type} ${show(node.args[type])}`,
          'name it in one, or remove it',
        )
}

/** The findings about goals, tasks and steps. */
export function lintPlans(subject: Subject, tree: FileTree<never>, keys: readonly LintKey[]): Finding[] {
  const planners = subject.instances.filter(({ node }) => node.place && /^(goap|htn)$/.test(node.type))
  // A subtree that is used several times has as many rows for one place, in the same order.
  let row = -1
  return planners.flatMap((instance) => {
    row = tree.places.indexOf(instance.node.place, row + 1)
    const compiled = tree.table.values[(tree.table.params[row] as PlannerParams | undefined)?.compiled ?? -1]
    if (!compiled) return []
    const site = { ...subject, instance, tree, keys }
    return instance.node.type === 'goap'
      ? [...goalFindings(compiled as CompiledGoap, site)]
      : [...taskFindings(compiled as CompiledHtn, site)]
  })
}
