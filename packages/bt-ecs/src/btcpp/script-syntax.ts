import { readTokens } from '../definition/tokens.ts'

/** A script as a tree. Assignments and the list of statements are operations too. */
export type Script =
  | { readonly constant: unknown }
  | { readonly name: string; readonly access: Access }
  | { readonly write: string; readonly value: Script }
  | { readonly operator: string; readonly args: readonly Script[] }

/** For an entry without a value: `read` throws, `peek` does not, and `find` throws unless the entry exists. */
export type Access = 'read' | 'peek' | 'find'

const MAX_LENGTH = 10_000
const TOKEN =
  /0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?|@?[\p{L}_][\p{L}\p{M}\d_]*|'[^']*'|"[^"]*"|[<>=!:+*/-]=|&&|\|\||\.\.|\S/giu
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=']
const LOOSEST_FIRST = [['||'], ['&&'], COMPARISONS, ['|', '^'], ['&'], ['+', '-', '..'], ['*', '/']]
const ASSIGNMENTS = [':=', '=', '+=', '-=', '*=', '/=']

export const apply = (operator: string, ...args: Script[]): Script => ({ operator, args })

function assign(name: string, operator: string, value: Script): Script {
  if (operator === ':=') return { write: name, value }
  if (operator === '=') return apply(';', { name, access: 'find' }, { write: name, value })
  return { write: name, value: apply(operator[0], { name, access: 'read' }, value) }
}

/** Parses BehaviorTree.CPP's scripting language. Names in `enums` are constants. */
export function parseScript(
  source: string,
  fail: (problem: string) => never,
  enums: Readonly<Record<string, number>> = {},
): Script {
  const language = { noun: 'a script', token: TOKEN, maxLength: MAX_LENGTH, quotedAs: 'the script ' }
  const { peek, advance, take, expected, nested } = readTokens(source, language, fail)

  function expression(): Script {
    const left = binary(0)
    const operator = peek()
    if (ASSIGNMENTS.includes(operator) && 'name' in left && take(operator))
      return assign(left.name, operator, nested(expression))
    if (!take('?')) return left
    const then = nested(expression)
    return take(':') ? apply('?', left, then, nested(expression)) : expected('":"')
  }

  function binary(level: number): Script {
    if (level === LOOSEST_FIRST.length) return nested(operand)
    let left = binary(level + 1)
    let previous: Script | undefined
    while (LOOSEST_FIRST[level].includes(peek())) {
      const [operator, right] = [advance(), binary(level + 1)]
      // Comparisons chain: a < b < c means a < b && b < c.
      left = previous ? apply('&&', left, apply(operator, previous, right)) : apply(operator, left, right)
      if (LOOSEST_FIRST[level] === COMPARISONS) previous = right
    }
    return left
  }

  function operand(): Script {
    const token = peek()
    if (take('-')) return apply('-', { constant: 0 }, nested(operand))
    if (take('!') || take('~')) return apply(token, nested(operand))
    if (take('(')) {
      const inner = expression()
      return take(')') ? inner : expected('")"')
    }
    if (!/^(\d|@?[\p{L}_]|['"].)/su.test(token)) expected('a value')
    advance()
    if (/^\d/.test(token)) return { constant: Number(token) }
    if (/^['"]/.test(token)) return { constant: token.slice(1, -1) }
    if (token === 'true' || token === 'false') return { constant: token === 'true' }
    return Object.hasOwn(enums, token) ? { constant: enums[token] } : { name: token, access: 'read' }
  }

  const statements = [expression()]
  while (take(';')) if (peek() && peek() !== ';') statements.push(expression())
  return peek() ? expected('an operator') : statements.length > 1 ? apply(';', ...statements) : statements[0]
}

/** Each name that a script reads or writes. */
export function namesIn(script: Script): { name: string; writes: boolean }[] {
  const names: { name: string; writes: boolean }[] = []
  // A set visits the middle of a chained comparison once.
  const parts = new Set([script])
  for (const part of parts) {
    if ('name' in part && part.access !== 'find') names.push({ name: part.name, writes: false })
    if ('write' in part) names.push({ name: part.write, writes: true })
    for (const inner of 'write' in part ? [part.value] : 'args' in part ? part.args : []) parts.add(inner)
  }
  return names
}
