import type { Enums } from './literals.ts'
import { type Chain, COMPARISONS, parseStatements, partsOf, type Syntax } from './script-parser.ts'

/** A script as what it does. Assignments and the list of statements are operations too. */
export type Script =
  | { readonly constant: unknown }
  | { readonly name: string; readonly access: Access }
  | { readonly write: string; readonly value: Script }
  | { readonly operator: string; readonly args: readonly Script[] }

/** For an entry without a value: `read` throws, `peek` does not, and `find` throws unless the entry exists. */
export type Access = 'read' | 'peek' | 'find'

export const apply = (operator: string, ...args: Script[]): Script => ({ operator, args })

function assign(name: string, operator: string, value: Script): Script {
  if (operator === ':=') return { write: name, value }
  if (operator === '=') return apply(';', { name, access: 'find' }, { write: name, value })
  return { write: name, value: apply(operator[0], { name, access: 'read' }, value) }
}

const assigns = (syntax: Syntax): boolean => syntax.kind === 'assignment' || partsOf(syntax).some(assigns)

/** Comparisons chain: `a < b < c` means `a < b && b < c`. */
function compare({ operators, operands: written }: Chain, operands: Script[]): Script {
  if (operators.length < 2 || !written.some(assigns))
    return operators
      .map((operator, i) => apply(operator, operands[i], operands[i + 1]))
      .reduce((earlier, next) => apply('&&', earlier, next))
  // An assignment has to happen once, and only if the comparisons before it held.
  return operators
    .map((operator, i) => apply(operator, i ? apply('kept') : operands[0], apply('keep', operands[i + 1])))
    .reduce((earlier, next) => apply('?', earlier, next, { constant: false }))
}

function meaningOf(syntax: Syntax, enums: Enums): Script {
  const parts = partsOf(syntax).map((part) => meaningOf(part, enums))
  switch (syntax.kind) {
    case 'number':
      return { constant: Number(syntax.token) }
    case 'boolean':
      return { constant: syntax.token === 'true' }
    case 'text':
      return { constant: syntax.text }
    case 'name':
      return Object.hasOwn(enums, syntax.token)
        ? { constant: enums[syntax.token] }
        : { name: syntax.token, access: 'read' }
    case 'brackets':
      return parts[0]
    case 'prefix':
      return syntax.operator === '-'
        ? apply('-', { constant: 0 }, ...parts)
        : apply(syntax.operator, ...parts)
    case 'chain':
      if (COMPARISONS.includes(syntax.operators[0])) return compare(syntax, parts)
      return parts.reduce((left, right, i) => apply(syntax.operators[i - 1], left, right))
    case 'choice':
      return apply('?', ...parts)
    case 'assignment':
      return assign(syntax.name, syntax.operator, parts[0])
  }
}

/** Parses BehaviorTree.CPP's scripting language. Names in `enums` are constants. */
export function parseScript(source: string, fail: (problem: string) => never, enums: Enums = {}): Script {
  const statements = parseStatements(source, fail).map((statement) => meaningOf(statement, enums))
  return statements.length > 1 ? apply(';', ...statements) : statements[0]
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
