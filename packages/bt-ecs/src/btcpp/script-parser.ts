import { readTokens } from '../definition/tokens.ts'

/** A statement of BehaviorTree.CPP's scripting language, as it was written. */
export type Syntax =
  | { readonly kind: 'number' | 'boolean' | 'name'; readonly token: string }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'brackets'; readonly inner: Syntax }
  | { readonly kind: 'prefix'; readonly operator: string; readonly operand: Syntax }
  | Chain
  | { readonly kind: 'choice'; readonly test: Syntax; readonly yes: Syntax; readonly no: Syntax }
  | { readonly kind: 'assignment'; readonly name: string; readonly operator: string; readonly value: Syntax }

/** Operands with operators of one precedence between them. */
export interface Chain {
  readonly kind: 'chain'
  readonly operators: readonly string[]
  readonly operands: readonly Syntax[]
}

const MAX_LENGTH = 10_000
const NUMBER = String.raw`0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?`
const IS_NUMBER = new RegExp(`^(?:${NUMBER})$`, 'i')
/** Letters that follow a number belong to it, or `3x` would be two statements. */
const TOKEN = new RegExp(
  String.raw`(?:${NUMBER})[\p{L}\d_@]*|[@\p{L}_][\p{L}\p{M}\d_]*|'[^']*'|"[^"]*"|[<>=!:+*/-]=|&&|\|\||\.\.|\S`,
  'giu',
)
const BEGINS_VALUE = /^(?:[-!~(\d\p{L}_]|[@'"].)/su

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=']
const LOOSEST_FIRST = [['||'], ['&&'], COMPARISONS, ['|', '^'], ['&'], ['+', '-', '..'], ['*', '/']]
const ASSIGNMENTS = [':=', '=', '+=', '-=', '*=', '/=']

const withoutBrackets = (syntax: Syntax): Syntax =>
  syntax.kind === 'brackets' ? withoutBrackets(syntax.inner) : syntax

/** The statements of a script. The semicolons between them may be left out. */
export function parseStatements(source: string, fail: (problem: string) => never): Syntax[] {
  const language = { noun: 'a script', token: TOKEN, maxLength: MAX_LENGTH, quotedAs: 'the script ' }
  const { peek, advance, take, expected, nested } = readTokens(source, language, fail)

  function expression(): Syntax {
    const left = chain(0)
    const target = withoutBrackets(left)
    if (target.kind === 'name' && ASSIGNMENTS.includes(peek()))
      return { kind: 'assignment', name: target.token, operator: advance(), value: nested(expression) }
    if (!take('?')) return left
    const yes = nested(expression)
    return take(':') ? { kind: 'choice', test: left, yes, no: nested(expression) } : expected('":"')
  }

  function chain(level: number): Syntax {
    if (level === LOOSEST_FIRST.length) return nested(operand)
    const operands = [chain(level + 1)]
    const operators: string[] = []
    while (LOOSEST_FIRST[level].includes(peek())) {
      operators.push(advance())
      operands.push(chain(level + 1))
    }
    return operators.length ? { kind: 'chain', operators, operands } : operands[0]
  }

  function operand(): Syntax {
    const token = peek()
    if (!BEGINS_VALUE.test(token) || token === '!=' || token === '-=') expected('a value')
    if (/^\d/.test(token) && !IS_NUMBER.test(token)) expected('a number')
    advance()
    if (/^[-!~]/.test(token)) return { kind: 'prefix', operator: token, operand: nested(operand) }
    if (token === '(') {
      const inner = expression()
      return take(')') ? { kind: 'brackets', inner } : expected('")"')
    }
    if (/^['"]/.test(token)) return { kind: 'text', text: token.slice(1, -1) }
    return { kind: /^\d/.test(token) ? 'number' : /^(true|false)$/.test(token) ? 'boolean' : 'name', token }
  }

  const statements: Syntax[] = []
  do {
    statements.push(expression())
    if (peek() && peek() !== ';' && !BEGINS_VALUE.test(peek())) expected('an operator')
    while (peek() === ';') advance()
  } while (peek())
  return statements
}

/** The parts that stand directly inside a part. */
export function partsOf(syntax: Syntax): readonly Syntax[] {
  switch (syntax.kind) {
    case 'brackets':
      return [syntax.inner]
    case 'prefix':
      return [syntax.operand]
    case 'chain':
      return syntax.operands
    case 'choice':
      return [syntax.test, syntax.yes, syntax.no]
    case 'assignment':
      return [syntax.value]
    default:
      return []
  }
}
