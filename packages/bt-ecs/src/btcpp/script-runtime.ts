import { show } from '../definition/errors.ts'
import { initialOf } from '../definition/keys.ts'
import type { Population } from '../system/agents/population.ts'
import { checkValue } from '../system/storage/key-columns.ts'
import { fromText, isNumber } from './literals.ts'

/** BehaviorTree.CPP takes reals as equal within the precision of a 32-bit float. */
export const EPSILON = 1.1920928955078125e-7

function convert(value: unknown): number {
  if (typeof value === 'boolean') return +value
  if (typeof value === 'string' && isNumber(value)) return Number(value)
  if (value === 'true' || value === 'false') return +(value === 'true')
  throw new TypeError(`a script needs a number, not ${show(value)}`)
}

const number = (value: unknown): number => (typeof value === 'number' ? value : convert(value))
const bothText = (a: unknown, b: unknown) => typeof a === 'string' && typeof b === 'string'
const isNumeric = (value: unknown) =>
  typeof value === 'string' ? isNumber(value) : typeof value === 'number' || typeof value === 'boolean'
const near = (a: number, b: number) => a === b || Math.abs(a - b) <= EPSILON

/** Text that replaces a number or a boolean becomes one. */
function like(old: unknown, value: unknown): unknown {
  if (typeof value !== 'string') return value
  return typeof old === 'number' ? convert(value) : typeof old === 'boolean' ? convert(value) !== 0 : value
}

/** What the generated code of scripts calls. A key without a type can hold anything, so these look first. */
export const RUNTIME = {
  number,
  like,
  truth: (value: unknown): boolean => (typeof value === 'string' ? value !== '' : number(value) !== 0),
  add: (a: unknown, b: unknown) => (bothText(a, b) ? `${a}${b}` : number(a) + number(b)),
  equal: (a: unknown, b: unknown): boolean => (bothText(a, b) ? a === b : near(number(a), number(b))),
  less: (a: unknown, b: unknown): boolean =>
    bothText(a, b) ? (a as string) < (b as string) : number(a) < number(b),
  greater: (a: unknown, b: unknown): boolean => RUNTIME.less(b, a),
  /** For a switch: equal as text or as numbers, and never an error. */
  matches: (a: unknown, b: unknown): boolean =>
    a !== undefined &&
    (a === b || (isNumeric(a) && isNumeric(b) ? near(number(a), number(b)) : `${a}` === b)),

  bits(value: unknown): bigint {
    if (!Number.isInteger(number(value)))
      throw new TypeError(`a script needs a whole number, not ${show(value)}`)
    return BigInt(number(value))
  },

  storable(value: number): number {
    if (Number.isNaN(value)) throw new RangeError('a script cannot write NaN to a key')
    return value
  },

  present(value: unknown, name: string): unknown {
    if (value === undefined) throw new Error(`blackboard entry ${show(name)} has no value`)
    return value
  },

  /** Writes a key whose type needs converting to. Undefined sets it back to its initial value. */
  write(agents: Population, row: number, key: number, value: unknown): unknown {
    const { name, spec } = agents.table.keys[key]
    let fitted = value ?? initialOf(spec)
    if (spec.type === 'opaque') fitted = like(agents.read(key, row), fitted)
    else if (typeof value === 'string') fitted = fromText(value, spec)
    else if (spec.type === 'boolean') fitted = RUNTIME.truth(fitted)
    checkValue(spec, fitted, 'key', name)
    agents.write(key, row, fitted)
    return fitted
  },
}
