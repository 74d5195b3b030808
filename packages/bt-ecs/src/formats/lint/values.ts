import { show } from '../../definition/errors.ts'
import { parseExpression, type Syntax } from '../../definition/expression.ts'
import { fieldTypeOf, portArgs } from '../built-ins/catalog.ts'
import { suggest } from '../document/errors.ts'
import type { DocumentNode } from '../document/model.ts'
import { type Finding, warning } from './finding.ts'
import type { Subject } from './subject.ts'

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['sqrt', Math.sqrt],
])

/** The value of constant arithmetic, NaN if any part of an expression is that, and otherwise undefined. */
function fold(syntax: Syntax): number | undefined {
  if ('number' in syntax) return syntax.number
  if (!('call' in syntax)) return undefined
  const values = syntax.args.map(fold)
  if (values.some(Number.isNaN)) return Number.NaN
  const [a, b] = values as number[]
  return values.includes(undefined) ? undefined : ARITHMETIC.get(syntax.call)?.(a, b)
}

function givesNoNumber(source: string): boolean {
  if (!/[/%]|sqrt/.test(source)) return false
  try {
    const fail = (problem: string) => {
      throw new SyntaxError(problem)
    }
    return Number.isNaN(fold(parseExpression(source, fail)))
  } catch {
    // It is another kind of value, or a fault that building the tree reports.
    return false
  }
}

function* badArithmetic({ type, args, place }: DocumentNode): Generator<Finding> {
  for (const [name, value] of Object.entries(args)) {
    const isText = typeof value !== 'string' || ['name', 'script'].includes(fieldTypeOf(type, name) as string)
    if (!isText && givesNoNumber(value))
      yield warning('not-a-number', place, `${show(value)} gives no number`, 'correct the arithmetic')
  }
}

function* unknownChoices(node: DocumentNode, { choices }: Subject): Generator<Finding> {
  for (const [port, value] of portArgs(node)) {
    const known = choices.get(port)
    if (known && typeof value !== 'string' && !known.includes(value.text))
      yield warning(
        'unknown-choice',
        node.place,
        `unknown ${port} ${show(value.text)}`,
        suggest(value.text, known),
      )
  }
}

/** The findings about the values of arguments. */
export const lintValues = (subject: Subject): Finding[] =>
  subject.instances.flatMap(({ node }) => [...badArithmetic(node), ...unknownChoices(node, subject)])
