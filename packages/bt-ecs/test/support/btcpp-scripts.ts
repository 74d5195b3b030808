import { COMPARISONS, parseStatements } from '../../src/btcpp/script-parser.ts'

// BehaviorTree.CPP's rules for the values of scripts, written the plain way. An integer is a bigint here.

const isText = (value) => typeof value === 'string'

function fail(why): never {
  throw new Error(`BehaviorTree.CPP throws: ${why}`)
}

const asReal = (value) => (isText(value) ? fail('text in arithmetic') : Number(value))
const asInteger = (value) => (Number.isInteger(asReal(value)) ? BigInt(value) : fail('not an integer'))
const asText = (value) => (typeof value === 'number' ? value.toFixed(6) : `${value}`)

function parsed(value) {
  if (!isText(value)) return Number(value)
  const number = { true: 1, false: 0 }[value] ?? Number.parseFloat(value)
  return Number.isNaN(number) ? fail('text that is no number') : number
}

export const asBoolean = (value) =>
  isText(value) || value < 0 || (typeof value === 'bigint' && value > 1) ? fail('not a boolean') : value > 0

function calculate(operator, a, b) {
  if (operator === '..') return isText(a) || isText(b) ? asText(a) + asText(b) : fail('two numbers joined')
  if (operator === '+' && isText(a) && isText(b)) return a + b
  if (operator === '&&' || operator === '||') {
    const truths = [a, b].map(asBoolean)
    return Number(operator === '&&' ? truths.every(Boolean) : truths.some(Boolean))
  }
  if (operator === '&') return Number(asInteger(a) & asInteger(b))
  const [x, y] = [a, b].map(asReal)
  return { '+': x + y, '-': x - y, '*': x * y, '/': x / y }[operator]
}

function holds(operator, a, b) {
  const [x, y] = isText(a) && isText(b) ? [a, b] : [a, b].map(parsed)
  const isSame = isText(x) ? x === y : Math.abs(x - y) <= 2 ** -23
  return { '==': isSame, '!=': !isSame, '<': x < y }[operator]
}

/** An entry keeps the type of its first value, except that text which is given to a number makes it a real. */
function stored(old, value) {
  if (old === undefined) return value
  if (isText(old)) return isText(value) ? value : fail('a number given to text')
  if (isText(value)) return parsed(value)
  return typeof old === 'bigint' ? asInteger(value) : Number(value)
}

/** Runs a script on the entries, and gives the value of its last statement. */
export function runThere(source, entries) {
  const read = (name) => entries.get(name) ?? fail('no such entry')
  function evaluate(syntax) {
    const { kind, token, operator, operators, operands, name } = syntax
    if (kind === 'number') return /^\d+$/.test(token) ? BigInt(token) : Number(token)
    if (kind === 'boolean') return Number(token === 'true')
    if (kind === 'text') return syntax.text
    if (kind === 'name') return read(token)
    if (kind === 'brackets') return evaluate(syntax.inner)
    if (kind === 'choice') return evaluate(parsed(evaluate(syntax.test)) ? syntax.yes : syntax.no)
    if (kind === 'prefix') {
      const operand = asReal(evaluate(syntax.operand))
      return operator === '-' ? -operand : Number(!operand)
    }
    if (kind === 'assignment') {
      const value = evaluate(syntax.value)
      const result = operator === ':=' || operator === '=' ? value : calculate(operator[0], read(name), value)
      return entries.set(name, stored(entries.get(name), result)).get(name)
    }
    const values = operands.map(evaluate)
    if (!COMPARISONS.includes(operators[0]))
      return values.reduce((a, b, i) => calculate(operators[i - 1], a, b))
    return Number(operators.every((each, i) => holds(each, values[i], values[i + 1])))
  }
  return parseStatements(source, fail).map(evaluate).at(-1)
}
