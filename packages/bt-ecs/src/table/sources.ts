import { mustBe } from '../definition/errors.ts'
import { type KeySpec, key } from '../definition/keys.ts'
import type { Planner } from '../definition/kind.ts'
import { ExpressionBuilder } from './expressions.ts'
import { Term } from './operations.ts'
import type { NodePlanner } from './planner.ts'

// These are apart from the planner, so that a game whose nodes read no values ships no parser and no type checker.

function builderFor(plan: Planner): ExpressionBuilder {
  const { lists, node } = plan as NodePlanner
  return new ExpressionBuilder(lists.terms, lists.values, node.scope, node.fail)
}

/** An expression of the given type. */
export const planExpression = (plan: Planner, source: unknown, type: KeySpec, role: string): number =>
  builderFor(plan).build(source, type, role)

/** An expression for an `Amount`. Literals have to be within the bounds. */
export function planAmount(
  plan: Planner,
  source: unknown,
  role: string,
  { min = 0, max = Infinity, whole = false } = {},
): number {
  const isWholeRange = whole && Array.isArray(source)
  const term = isWholeRange
    ? builderFor(plan).range(source, Term.WholeRange, role)
    : planExpression(plan, source, key.number(), role)
  const [operation, a, b] = (plan as NodePlanner).lists.terms.slice(term * 3, term * 3 + 3)
  const literals = operation === Term.Number ? [a] : operation === Term.Range || isWholeRange ? [a, b] : []
  const bounds = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`
  for (const literal of literals)
    if (literal < min || literal > max || (whole && Math.floor(literal) !== literal))
      plan.fail(mustBe(role, `a ${whole ? 'whole ' : ''}number ${bounds}`, literal))
  return term
}

/** The type of a key or of an expression's text. */
export const typeOfSource = (plan: Planner, source: unknown, role: string): KeySpec =>
  builderFor(plan).infer(source)?.spec ?? plan.fail(mustBe(role, 'a key or an expression', source))
