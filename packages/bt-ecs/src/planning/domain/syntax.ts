import { type Fail, mustBe } from '../../definition/errors.ts'
import { parseExpression, type Syntax } from '../../definition/expression.ts'
import { isKey } from '../../definition/keys.ts'

const LOOSEST_FIRST = ['?', '||', '&&', '== !=', '< <= > >=', '+ -', '* / %', '!']

function tightnessOf(syntax: Syntax): number {
  const level = LOOSEST_FIRST.findIndex((each) => 'call' in syntax && each.split(' ').includes(syntax.call))
  return level < 0 ? LOOSEST_FIRST.length : level
}

/** An expression as text that parses to the same again. */
export function print(syntax: Syntax): string {
  if ('number' in syntax) return `${syntax.number}`
  if ('name' in syntax) return syntax.name
  if ('text' in syntax) return syntax.text.includes("'") ? `"${syntax.text}"` : `'${syntax.text}'`
  const { call, args } = syntax
  const level = tightnessOf(syntax)
  if (level === LOOSEST_FIRST.length) return `${call}(${args.map(print).join(', ')})`
  const [first, second, third] = args.map((arg, i) =>
    tightnessOf(arg) < level + Number(i > 0 || args.length > 2) ? `(${print(arg)})` : print(arg),
  )
  if (args.length === 1) return `${call}${first}`
  return third ? `${first} ? ${second} : ${third}` : `${first} ${call} ${second}`
}

export const not = (syntax: Syntax): Syntax =>
  'call' in syntax && syntax.call === '!' ? syntax.args[0] : { call: '!', args: [syntax] }

/** The tests that all have to pass for this one to. */
export function conjunctsOf(syntax: Syntax): Syntax[] {
  if (!('call' in syntax)) return 'name' in syntax && syntax.name === 'true' ? [] : [syntax]
  const [first] = syntax.args
  if (syntax.call === '&&') return syntax.args.flatMap(conjunctsOf)
  if (syntax.call !== '!' || !('call' in first)) return [syntax]
  if (first.call === '!') return conjunctsOf(first.args[0])
  return first.call === '||' ? first.args.map(not).flatMap(conjunctsOf) : [syntax]
}

export const namesIn = (syntax: Syntax): string[] =>
  'name' in syntax ? [syntax.name] : 'args' in syntax ? syntax.args.flatMap(namesIn) : []

export const calls = (syntax: Syntax, name: string): boolean =>
  'call' in syntax && (syntax.call === name || syntax.args.some((arg) => calls(arg, name)))

/** The value of a number as it is written, with or without a minus. */
export function numberIn(syntax: Syntax): number | undefined {
  if ('number' in syntax) return syntax.number
  if (!('call' in syntax) || syntax.call !== '-') return undefined
  const [a, b] = syntax.args.map(numberIn)
  return a === undefined || b === undefined ? undefined : a - b
}

/** What `value` adds to a key, if it is no more than that key plus or minus a number. */
export function changeOf(name: string, value: Syntax): number | undefined {
  if (!('call' in value) || (value.call !== '+' && value.call !== '-')) return undefined
  const [a, b] = value.call === '+' && 'name' in value.args[1] ? value.args.toReversed() : value.args
  const amount = 'name' in a && a.name === name ? numberIn(b) : undefined
  return amount !== undefined && value.call === '-' ? -amount : amount
}

/** A test that passes once a key has got far enough in one direction, such as `wood >= 3`. */
export interface Threshold {
  readonly name: string
  readonly level: number
  /** 1 if the key has to rise, and -1 if it has to fall. */
  readonly sign: number
}

export function thresholdOf(test: Syntax): Threshold | undefined {
  if (!('call' in test) || !/^[<>]/.test(test.call)) return undefined
  const isMirrored = numberIn(test.args[0]) !== undefined
  const [subject, bound] = isMirrored ? test.args.toReversed() : test.args
  const level = numberIn(bound)
  if (!('name' in subject) || level === undefined) return undefined
  return { name: subject.name, level, sign: (test.call[0] === '>') === isMirrored ? -1 : 1 }
}

/** A `Requirement`, or with none, `true`. */
export function parseRequirement(source: unknown, role: string, fail: Fail): Syntax {
  if (source === undefined || isKey(source)) return { name: source?.name ?? 'true' }
  if (typeof source !== 'string') fail(mustBe(role, 'an expression or a boolean key', source))
  return parseExpression(source, fail)
}

/** An `Outcome`. A choice of an enum comes out as text, if it is among `choices`, and else as a name. */
export function parseOutcome(source: unknown, choices: readonly string[], role: string, fail: Fail): Syntax {
  if (isKey(source)) return { name: source.name }
  if (typeof source === 'string')
    return choices.includes(source) ? { text: source } : parseExpression(source, fail)
  const value = typeof source === 'object' && source && 'constant' in source ? source.constant : source
  if (typeof value === 'string') return { text: value }
  if (typeof value === 'number') return { number: value }
  if (typeof value !== 'boolean')
    fail(mustBe(role, 'a literal or an expression, which a planner can foresee', value))
  return { name: `${value}` }
}
