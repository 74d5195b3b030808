import { readTokens } from './tokens.ts'

/** An expression as it was written. Operators and functions are both calls. */
export type Syntax =
  | { readonly number: number }
  | { readonly text: string }
  | { readonly name: string }
  | { readonly call: string; readonly args: readonly Syntax[] }

const MAX_EXPRESSION_LENGTH = 1000

const LOOSEST_FIRST = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']]
const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\p{M}\d_]*(?:\.[xyz]\b)?|'[^']*'|"[^"]*"|[<>=!]=|&&|\|\||\S/giu

/** Parses text such as `health < 30 && !alerted`. */
export function parseExpression(source: string, fail: (problem: string) => never): Syntax {
  const language = { noun: 'an expression', token: TOKEN, maxLength: MAX_EXPRESSION_LENGTH, quotedAs: '' }
  const { peek, advance, take, expected, nested } = readTokens(source, language, fail)

  function conditional(): Syntax {
    const test = binary(0)
    if (!take('?')) return test
    const then = nested(conditional)
    return take(':') ? { call: '?', args: [test, then, nested(conditional)] } : expected('":"')
  }

  function binary(level: number): Syntax {
    if (level === LOOSEST_FIRST.length) return nested(operand)
    let left = binary(level + 1)
    while (LOOSEST_FIRST[level].includes(peek())) left = { call: advance(), args: [left, binary(level + 1)] }
    return left
  }

  function operand(): Syntax {
    const token = peek()
    if (take('!')) return { call: '!', args: [binary(LOOSEST_FIRST.length)] }
    if (take('-')) return { call: '-', args: [{ number: 0 }, binary(LOOSEST_FIRST.length)] }
    if (take('(')) return closed(conditional())
    if (!/^(\.?\d|[\p{L}_]|['"].)/su.test(token)) expected('a value')
    advance()
    if (/^[\d.]/.test(token)) return { number: Number(token) }
    if (/^['"]/.test(token)) return { text: token.slice(1, -1) }
    if (!take('(')) return { name: token }
    const args = peek() === ')' ? [] : [conditional()]
    while (take(',')) args.push(conditional())
    return closed({ call: token, args })
  }

  const closed = (syntax: Syntax) => (take(')') ? syntax : expected('")"'))

  const syntax = conditional()
  return peek() ? expected('an operator') : syntax
}
