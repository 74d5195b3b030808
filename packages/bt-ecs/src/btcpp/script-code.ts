import { show } from '../definition/errors.ts'
import { axesOf } from '../definition/keys.ts'
import type { NodeCode, Planner } from '../definition/kind.ts'
import { planExpression, typeOfSource } from '../table/sources.ts'
import { p } from '../tick/runtime.ts'
import { EPSILON, type ScriptRuntime } from './script-runtime.ts'
import type { Script } from './script-syntax.ts'

/** A script, and what its names mean where it stands. */
export interface BoundScript {
  /** What it was made from, by which its node is recognised after an edit. */
  readonly source: string
  readonly script: Script
  readonly keys: ScriptKeys
}

/**
 * The key for each name, and whether it counts as existing before anything is written. It also carries the
 * runtime, because a snapshot knows a node by the plain fields of its settings, and so those cannot change.
 */
export class ScriptKeys extends Map<string, { readonly name: string; exists(): boolean }> {
  readonly runtime: ScriptRuntime

  constructor(runtime: ScriptRuntime) {
    super()
    this.runtime = runtime
  }
}

/** What is known of a value before it runs. Where it is a number or a boolean, the code is plain arithmetic. */
type Type = 'number' | 'boolean' | 'any'

/**
 * Each kind of term: its type, its code, and perhaps other code for when no operand is of type `any`.
 * `$` is the runtime. `#0` is the first operand, `#n0` that as a number, `#b0` as a boolean, and `#t0` as one
 * for which any text is true. `@` is the term's own number, `@v` that entry of the table's values, and `@e`
 * that expression of the table's.
 */
const TERMS: Readonly<Record<string, readonly [Type, code: string, numeric?: string]>> = {
  number: ['number', '(@)'],
  boolean: ['boolean', '(@ === 1)'],
  value: ['any', '@v'],
  'number key': ['number', '(@e)'],
  'boolean key': ['boolean', '(@e)'],
  key: ['any', '(@e)'],
  choice: ['any', '@v[#0]'],
  vector: ['any', p.read('@', 'row')],
  present: ['any', '$.present(#0, @v)'],
  // The expression that reads one of these keys is its cell.
  'write number': ['number', '(@e = $.storable(#n0))'],
  'write opaque': ['any', '(@e = $.like(@e, #0))', '(@e = #0)'],
  'write named': ['any', `$.write(p, row, #0(#1, ${p.table.keys}), #2)`],
  write: ['any', '$.write(p, row, @, #0)'],
  ';': ['any', ''],
  '+': ['any', '$.add(#0, #1)', '(#n0 + #n1)'],
  '-': ['number', '(#n0 - #n1)'],
  '*': ['number', '(#n0 * #n1)'],
  '/': ['number', '(#n0 / #n1)'],
  '..': ['any', "('' + #0 + #1)"],
  // Infinity less itself is NaN, which this takes as equal.
  '==': ['boolean', '$.equal(#0, #1)', `!(Math.abs(#n0 - #n1) > ${EPSILON})`],
  '!=': ['boolean', '!$.equal(#0, #1)', `(Math.abs(#n0 - #n1) > ${EPSILON})`],
  '<': ['boolean', '$.less(#0, #1)', '(#n0 < #n1)'],
  '>': ['boolean', '$.greater(#0, #1)', '(#n0 > #n1)'],
  '<=': ['boolean', '!$.greater(#0, #1)', '(#n0 <= #n1)'],
  '>=': ['boolean', '!$.less(#0, #1)', '(#n0 >= #n1)'],
  // BehaviorTree.CPP evaluates both sides.
  '&&': ['boolean', '!!(#b0 & #b1)'],
  '||': ['boolean', '!!(#b0 | #b1)'],
  '!': ['boolean', '!#b0'],
  '&': ['number', 'Number($.bits(#0) & $.bits(#1))'],
  '|': ['number', 'Number($.bits(#0) | $.bits(#1))'],
  '^': ['number', 'Number($.bits(#0) ^ $.bits(#1))'],
  '~': ['number', 'Number(~$.bits(Math.trunc(#n0)))'],
  '?': ['any', '(#t0 ? #1 : #2)'],
  matches: ['boolean', '$.matches(#0, #1)'],
  hasValue: ['boolean', '(#0 !== undefined)'],
  is: ['boolean', '(#0 === #1)'],
  keep: ['any', '($.kept = #0)'],
  kept: ['any', '$.kept'],
}
const NAMES = /* @__PURE__ */ Object.keys(TERMS)

const MAX_TERMS = 20_000
const MAX_DEPTH = 250

/** A script as numbers, with its terms in prefix order. `target` is the key whose cell a term writes. */
export type PlannedScript = {
  runtime: number
  terms: { kind: number; number: number; operands: number; target?: number }[]
}

export function planScript({ script, keys }: BoundScript, plan: Planner): PlannedScript {
  const runtime = plan.value(keys.runtime)
  const terms: PlannedScript['terms'] = []
  const add = (term: string, number = 0, operands = 0, target?: number) =>
    terms.push({ kind: NAMES.indexOf(term), number, operands, target })

  function keyFor(written: string) {
    const { name, exists } = keys.get(written) ?? { name: written, exists: () => true }
    const role = `${show(written)} in a script`
    const spec = typeOfSource(plan, name, role)
    return {
      spec,
      exists,
      cell: () => planExpression(plan, name, spec, role),
      target: () => plan.target(name, role),
    }
  }

  function visit(part: Script, depth: number): void {
    if (depth > MAX_DEPTH || terms.length >= MAX_TERMS)
      plan.fail(`a script is limited to ${MAX_TERMS} terms, ${MAX_DEPTH} deep`)
    if ('constant' in part) {
      const type = typeof part.constant
      if (type === 'number' || type === 'boolean') add(type, Number(part.constant))
      else add('value', plan.value(part.constant))
    } else if ('operator' in part) {
      add(part.operator, 0, part.args.length)
      for (const arg of part.args) visit(arg, depth + 1)
    } else if ('write' in part) {
      const { spec, cell, target } = keyFor(part.write)
      const key = target()
      const empties = 'constant' in part.value && part.value.constant === undefined
      if (spec.type === 'opaque' || (spec.type === 'number' && !empties))
        add(`write ${spec.type}`, cell(), 1, key)
      else add('write', key, 1)
      visit(part.value, depth + 1)
    } else {
      const { spec, exists, cell, target } = keyFor(part.name)
      const needsValue = part.access === 'read' || (part.access === 'find' && !exists())
      if (spec.type === 'opaque' && needsValue) add('present', plan.value(part.name), 1)
      if (spec.values) add('choice', plan.value(spec.values), 1)
      if (axesOf(spec).length) add('vector', target())
      else add(spec.type === 'number' || spec.type === 'boolean' ? `${spec.type} key` : 'key', cell())
    }
  }
  visit(script, 0)
  return { runtime, terms }
}

/** The JavaScript expression for the numbers that `planScript` gave, as it is or as a boolean. */
export function scriptCode(node: NodeCode, script: PlannedScript, as: '' | 'b' = ''): string {
  const runtime = node.value(script.runtime)
  let next = 0

  function converted([type, code]: [Type, string], to: string): string {
    if (to === 'n')
      return type === 'any' ? `${runtime}.number(${code})` : type === 'number' ? code : `(+${code})`
    if (!to || type === 'boolean') return code
    return to === 't' && type === 'any'
      ? `${runtime}.truth(${code})`
      : `(${converted([type, code], 'n')} !== 0)`
  }

  function term(): [Type, string] {
    const { kind, number, operands: count, target } = script.terms[next++]
    const name = NAMES[kind]
    const operands = Array.from({ length: count }, term)
    if (name === ';') return [operands[count - 1][0], `(${operands.map(([, code]) => code).join(', ')})`]
    const [type, general, numeric] = TERMS[name]
    const isNumeric = numeric !== undefined && operands.every(([each]) => each !== 'any')
    let code = (isNumeric ? numeric : general).replace(/\$|@[ve]?|#([nbt]?)(\d)/g, (mark, to, position) => {
      if (position) return converted(operands[position], to)
      if (mark === '@e') return node.expression(number)
      return mark === '$' ? runtime : mark === '@v' ? node.value(number) : `${number}`
    })
    const change = target === undefined ? '' : node.noteChange(target)
    if (change) code = `(${change}, ${code})`
    if (name === 'write opaque') return [operands[0][0], code]
    return [isNumeric && type === 'any' ? 'number' : type, code]
  }
  return converted(term(), as)
}

/** A condition: the script's value is true. */
export const testCode = (node: NodeCode, script: PlannedScript): string => scriptCode(node, script, 'b')
