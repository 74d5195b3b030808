import { show } from '../definition/errors.ts'
import { initialOf } from '../definition/keys.ts'
import type { Population } from '../system/agents/population.ts'
import { checkValue } from '../system/storage/key-columns.ts'
import { choiceNumbered, type Enums, fromLiteral, numberAtStart, numberSpelled } from './literals.ts'

/** BehaviorTree.CPP takes reals as equal within the precision of a 32-bit float. */
export const EPSILON = 1.1920928955078125e-7

const bothText = (a: unknown, b: unknown) => typeof a === 'string' && typeof b === 'string'
const near = (a: number, b: number) => a === b || Math.abs(a - b) <= EPSILON

/** What the generated code of scripts calls. A key without a type can hold anything, so these look first. */
export class ScriptRuntime {
  readonly #enums: Enums
  /** The right side of the last comparison in a chain. */
  kept: unknown

  constructor(enums: Enums) {
    this.#enums = enums
  }

  number(value: unknown): number {
    return typeof value === 'number' ? value : this.#convert(value)
  }

  #convert(value: unknown): number {
    if (typeof value === 'boolean') return +value
    if (value === 'true' || value === 'false') return +(value === 'true')
    const number = typeof value === 'string' ? numberAtStart(value, this.#enums) : undefined
    if (number === undefined) throw new TypeError(`a script needs a number, not ${show(value)}`)
    return number
  }

  /** Text that replaces a number or a boolean becomes one. */
  like(old: unknown, value: unknown): unknown {
    if (typeof value !== 'string') return value
    if (typeof old === 'boolean') return this.#convert(value) !== 0
    return typeof old === 'number' ? this.#convert(value) : value
  }

  truth(value: unknown): boolean {
    return typeof value === 'string' ? value !== '' : this.number(value) !== 0
  }

  add(a: unknown, b: unknown): string | number {
    return bothText(a, b) ? `${a}${b}` : this.number(a) + this.number(b)
  }

  equal(a: unknown, b: unknown): boolean {
    return bothText(a, b) ? a === b : near(this.number(a), this.number(b))
  }

  less(a: unknown, b: unknown): boolean {
    return bothText(a, b) ? (a as string) < (b as string) : this.number(a) < this.number(b)
  }

  greater(a: unknown, b: unknown): boolean {
    return this.less(b, a)
  }

  /** For a switch: equal as text or as numbers, and never an error. */
  matches(a: unknown, b: unknown): boolean {
    if (a === undefined || a === b) return a !== undefined
    const x = this.#numberOrNaN(a)
    const y = this.#numberOrNaN(b)
    if (!Number.isNaN(x) && !Number.isNaN(y)) return near(x, y)
    return typeof a !== 'number' && `${a}` === b
  }

  #numberOrNaN(value: unknown): number {
    if (typeof value === 'string') return numberSpelled(value, this.#enums) ?? Number.NaN
    return typeof value === 'number' || typeof value === 'boolean' ? +value : Number.NaN
  }

  bits(value: unknown): bigint {
    if (!Number.isInteger(this.number(value)))
      throw new TypeError(`a script needs a whole number, not ${show(value)}`)
    return BigInt(this.number(value))
  }

  storable(value: number): number {
    if (Number.isNaN(value)) throw new RangeError('a script cannot write NaN to a key')
    return value
  }

  present(value: unknown, name: string): unknown {
    if (value === undefined) throw new Error(`blackboard entry ${show(name)} has no value`)
    return value
  }

  /** Writes a key whose type needs converting to. Undefined sets it back to its initial value. */
  write(agents: Population, row: number, key: number, value: unknown): unknown {
    const { name, spec } = agents.table.keys[key]
    let fitted = value ?? initialOf(spec)
    if (spec.type === 'opaque') fitted = this.like(agents.read(key, row), fitted)
    else if (typeof value === 'string') fitted = fromLiteral(value, spec, this.#enums)
    else if (spec.type === 'boolean') fitted = this.truth(fitted)
    else if (spec.values) fitted = choiceNumbered(value, spec, this.#enums) ?? fitted
    checkValue(spec, fitted, 'key', name)
    agents.write(key, row, fitted)
    return fitted
  }
}
