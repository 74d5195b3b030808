import { checkFields, mustBe } from '../definition/errors.ts'
import type { NodeCode, NodeKind, NodeView, Planner } from '../definition/kind.ts'
import { createNode, type Node, splitOptions } from '../definition/node.ts'
import type { Amount } from '../definition/sources.ts'
import { planAmount } from '../table/sources.ts'
import { MAX_CHOICES } from './branching.ts'
import { type CurveOptions, curveCode, planCurve, type Response } from './curves.ts'
import { tickChosen } from './random.ts'
import { likeFirstChild, passive } from './traits.ts'

/** One reason for or against an option: a value, scaled to [0, 1] and put through a curve. */
export interface Consideration<W = object> extends CurveOptions {
  value: Amount<W>
}

/** The long form of an `option`'s score. */
export interface OptionScore<W = object> {
  /** Default 1. */
  weight?: Amount<W>
  /** The score is the weight times each of these. */
  considerations?: readonly Consideration<W>[]
}

type Considered = Response & { value: number }
type Scored = { weight: number; responses: Considered[] }

function planConsideration(consideration: Consideration<never>, plan: Planner): Considered {
  checkFields(consideration, ['value', 'from', 'to', 'curve'], 'consideration field', plan.fail)
  const value = planAmount(plan, consideration.value, 'the value', { min: -Infinity })
  return { value, ...planCurve(consideration, plan) }
}

function scoreCode(option: NodeCode<Scored>, score: string): string {
  const { weight, responses } = option.params
  let code = `${option.evaluate(option.local('weight'), weight)} let ${score} = ${option.local('weight')};`
  for (const response of responses)
    code += `\n{ ${option.evaluate('value', response.value)} ${curveCode(option, response)} ${score} *= y; }`
  return code
}

export const optionKind: NodeKind<OptionScore<never>, Scored & { isWatched: boolean }> = {
  ...passive,
  name: 'option',
  inline: true,
  plan(settings, plan) {
    if (!plan.node.parent?.kind.weighs) plan.fail('an option has to be a child of a utility selector')
    checkFields(settings, ['weight', 'considerations'], 'option', plan.fail)
    const { weight = 1, considerations = [] } = settings
    if (!Array.isArray(considerations)) plan.fail(mustBe('considerations', 'a list', considerations))
    const scale = planAmount(plan, weight, 'the weight')
    const responses = considerations.map((each) => planConsideration(each, plan))
    const isWatched =
      plan.watch(scale) && responses.every(({ value, curve }) => curve >= 0 && plan.watch(value))
    return { weight: scale, responses, isWatched }
  },
  settles: likeFirstChild,
  score: scoreCode,
  hasWatchedScore: ({ params }) => params.isWatched,
  emit: (node, exits) => node.children[0].tick(exits),
}

/** A child of `utility`. Its score is an amount, or a weight and considerations. */
export function option<W = object>(score: Amount<W> | OptionScore<W>, child: Node<W>): Node<W> {
  const isAmount =
    typeof score !== 'object' || !score || Array.isArray(score) || 'type' in score || 'constant' in score
  return createNode(optionKind, (isAmount ? { weight: score } : score) as OptionScore<never>, [child])
}

/** How readily a `utility` selector changes its mind. */
export interface UtilityOptions {
  /** The running option's score counts this much more, as a share of itself. Default 0.1. */
  inertia?: number
}

const hasWatchedScores = ({ children }: NodeView) =>
  children.every((child) => child.kind.hasWatchedScore?.(child))

export const utilityKind: NodeKind<UtilityOptions, { inertia: number }> = {
  name: 'utility',
  arity: [1, MAX_CHOICES],
  weighs: true,
  quiet: hasWatchedScores,
  retests: () => 'any',
  settles: hasWatchedScores,
  plan(settings, plan) {
    checkFields(settings, ['inertia'], 'option', plan.fail)
    const { inertia = 0.1 } = settings
    if (!(Number.isFinite(inertia) && inertia >= 0))
      plan.fail(mustBe('inertia', 'a number of at least 0', inertia))
    const stray = plan.node.children.findIndex((child) => !child.kind.score)
    if (stray >= 0) plan.fail(`child ${stray} needs a score: wrap it in option`)
    return { inertia }
  },
  emit(node, exits) {
    const [chosen, best] = [node.local('chosen'), node.local('best')]
    const each = (code: (option: NodeCode, score: string, i: number) => string) =>
      node.children.map((option, i) => code(option, option.local('score'), i)).join('\n')
    return `${each((option, score) => `${option.kind.score?.(option, score)} if (${option.active}) ${score} *= ${1 + node.params.inertia};`)}
for (;;) {
let ${chosen} = -1, ${best} = 0;
${each((_, score, i) => `if (${score} > ${best}) { ${best} = ${score}; ${chosen} = ${i}; }`)}
if (${chosen} < 0) { ${node.haltBelow()} ${exits.failure} }
${tickChosen(node, chosen, { success: `${node.haltBelow()} ${exits.success}`, failure: '', running: exits.running })}
${each((_, score, i) => `if (${chosen} === ${i}) ${score} = 0;`)}
}`
  },
}

/** A reactive selector that scores its options on every tick, and tries those above 0 from the best down. */
export function utility<W = object>(...options: Node<W>[]): Node<W>
export function utility<W = object>(settings: UtilityOptions, ...options: Node<W>[]): Node<W>
export function utility<W>(...args: (UtilityOptions | Node<W>)[]): Node<W> {
  return createNode(utilityKind, ...splitOptions<UtilityOptions, W>(args))
}
