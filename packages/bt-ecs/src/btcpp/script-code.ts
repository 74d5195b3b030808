import { show } from '../definition/errors.ts'
import { axesOf } from '../definition/keys.ts'
import type { NodeCode, Planner } from '../definition/kind.ts'
import { RUNTIME } from './script-runtime.ts'
import type { Script } from './script-syntax.ts'

/** A script, and what its names mean where it stands. */
export interface BoundScript {
  /** What it was made from, by which its node is recognised after an edit. */
  readonly source: string
  readonly script: Script
  /** The key for each name, and whether it counts as existing before anything is written. */
  readonly keys: ReadonlyMap<string, { readonly name: string; exists(): boolean }>
}

/** The code of each operator. `$` is the runtime, and `#0` to `#2` are the operands. */
const OPERATORS: Readonly<Record<string, string>> = {
  '+': '$.add(#0, #1)',
  '-': '($.number(#0) - $.number(#1))',
  '*': '($.number(#0) * $.number(#1))',
  '/': '($.number(#0) / $.number(#1))',
  '..': "('' + #0 + #1)",
  '==': '$.equal(#0, #1)',
  '!=': '!$.equal(#0, #1)',
  '<': '$.less(#0, #1)',
  '>': '$.greater(#0, #1)',
  '<=': '!$.greater(#0, #1)',
  '>=': '!$.less(#0, #1)',
  // BehaviorTree.CPP evaluates both sides.
  '&&': '!!($.truth(#0) & $.truth(#1))',
  '||': '!!($.truth(#0) | $.truth(#1))',
  '!': '!$.truth(#0)',
  '&': 'Number($.bits(#0) & $.bits(#1))',
  '|': 'Number($.bits(#0) | $.bits(#1))',
  '^': 'Number($.bits(#0) ^ $.bits(#1))',
  '~': 'Number(~$.bits(#0))',
  '?': '($.truth(#0) ? #1 : #2)',
  matches: '$.matches(#0, #1)',
  hasValue: '(#0 !== undefined)',
}

/** The terms that are not operators. `@` is the term's one number. */
const TERMS = {
  value: 'v@',
  /** An expression of the table's. */
  expression: '',
  statements: '',
  choice: 'v@[#0]',
  present: '$.present(#0, v@)',
  vector: 'p.read(@, row)',
  write: '$.write(p, row, @, #0)',
  ...OPERATORS,
}
const NAMES = Object.keys(TERMS)
const CODES = Object.values(TERMS)

const MAX_TERMS = 20_000
const MAX_DEPTH = 500

/** A script as numbers: the runtime, and then in prefix order each term's kind, number and count of operands. */
export function planScript({ script, keys }: BoundScript, plan: Planner): number[] {
  const params = [plan.value(RUNTIME)]
  const add = (term: string, number = 0, operands = 0) => params.push(NAMES.indexOf(term), number, operands)
  const keyOf = (name: string) => keys.get(name) ?? { name, exists: () => true }

  function visit(part: Script, depth: number): void {
    if (depth > MAX_DEPTH || params.length > 3 * MAX_TERMS)
      plan.fail(`a script is limited to ${MAX_TERMS} terms, ${MAX_DEPTH} deep`)
    if ('constant' in part) add('value', plan.value(part.constant))
    else if ('write' in part) {
      add('write', plan.target(keyOf(part.write).name, `key ${show(part.write)}`), 1)
      visit(part.value, depth + 1)
    } else if ('operator' in part) {
      add(part.operator === ';' ? 'statements' : part.operator, 0, part.args.length)
      for (const arg of part.args) visit(arg, depth + 1)
    } else {
      const key = keyOf(part.name)
      const spec = plan.typeOf(key.name, 'a name in a script')
      const needsValue = part.access === 'read' || (part.access === 'find' && !key.exists())
      if (spec.type === 'opaque' && needsValue) add('present', plan.value(part.name), 1)
      if (spec.values) add('choice', plan.value(spec.values), 1)
      if (axesOf(spec).length) add('vector', plan.target(key.name, 'a vector in a script'))
      else add('expression', plan.expression(key.name, spec, 'a name in a script'))
    }
  }
  visit(script, 0)
  return params
}

/** The JavaScript expression for the numbers that `planScript` gave. */
export function scriptCode(node: NodeCode, params: readonly number[]): string {
  let next = 1
  function term(): string {
    const [kind, number, count] = [params[next++], params[next++], params[next++]]
    const operands = Array.from({ length: count }, term)
    if (NAMES[kind] === 'expression') return `(${node.expression(number)})`
    if (NAMES[kind] === 'statements') return `(${operands.join(', ')})`
    return CODES[kind].replace(/\$|v?@|#\d/g, (mark) => {
      if (mark[0] === '#') return operands[+mark[1]]
      return mark === '@' ? `${number}` : node.value(mark === '$' ? params[0] : number)
    })
  }
  return term()
}

/** A condition: the script's value is true. */
export const testCode = (node: NodeCode, params: readonly number[]): string =>
  `${node.value(params[0])}.truth(${scriptCode(node, params)})`
