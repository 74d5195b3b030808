import { type Fail, Problem } from '../../definition/errors.ts'
import type { Syntax } from '../../definition/expression.ts'
import type { KeySpec } from '../../definition/keys.ts'
import { BITS_IN_CELL, type Formula } from './state.ts'
import { calls, namesIn, print } from './syntax.ts'

/** What our expressions' operators mean for a state that is only foreseen. True is 1, and false 0. */
const OPERATIONS: Readonly<Record<string, (a: Formula, b: Formula, c: Formula) => Formula>> = {
  '+': (a, b) => (s, at) => a(s, at) + b(s, at),
  '-': (a, b) => (s, at) => a(s, at) - b(s, at),
  '*': (a, b) => (s, at) => a(s, at) * b(s, at),
  '/': (a, b) => (s, at) => a(s, at) / b(s, at),
  '%': (a, b) => (s, at) => a(s, at) % b(s, at),
  '<': (a, b) => (s, at) => +(a(s, at) < b(s, at)),
  '<=': (a, b) => (s, at) => +(a(s, at) <= b(s, at)),
  '>': (a, b) => (s, at) => +(a(s, at) > b(s, at)),
  '>=': (a, b) => (s, at) => +(a(s, at) >= b(s, at)),
  '==': (a, b) => (s, at) => +(a(s, at) === b(s, at)),
  '!=': (a, b) => (s, at) => +(a(s, at) !== b(s, at)),
  '&&': (a, b) => (s, at) => a(s, at) && b(s, at),
  '||': (a, b) => (s, at) => a(s, at) || b(s, at),
  '!': (a) => (s, at) => +!a(s, at),
  '?': (a, b, c) => (s, at) => (a(s, at) ? b(s, at) : c(s, at)),
  abs: (a) => (s, at) => Math.abs(a(s, at)),
  floor: (a) => (s, at) => Math.floor(a(s, at)),
  ceil: (a) => (s, at) => Math.ceil(a(s, at)),
  sqrt: (a) => (s, at) => Math.sqrt(a(s, at)),
  min: (a, b) => (s, at) => Math.min(a(s, at), b(s, at)),
  max: (a, b) => (s, at) => Math.max(a(s, at), b(s, at)),
}
const LOGIC = ['&&', '||', '!']
const WORDS = new Map([
  ['true', 1],
  ['false', 0],
  ['Infinity', Infinity],
])
const NO_STATE = new Float64Array(0)

/** An expression that is read from the agent's keys into a state: into one bit of a cell, or a whole one. */
export interface Reading {
  readonly text: string
  readonly cell: number
  /** 0 for a whole cell. */
  readonly bit: number
  /** The one fact that it depends on, if any. */
  readonly fact: string | undefined
  /** For a bit: whether it is set when the fact has some value. */
  isSetBy(value: number): boolean
}

/** An expression over states, and the readings that it uses. */
export interface Compiled {
  readonly formula: Formula
  readonly uses: readonly Reading[]
}

export interface FactType {
  readonly spec: KeySpec
  /** Every step that gives it gives a literal. */
  readonly isSetOnly: boolean
}

function literalOf(syntax: Syntax, choices?: readonly string[]): number | undefined {
  if ('number' in syntax) return syntax.number
  if ('call' in syntax) return undefined
  const word = 'name' in syntax ? syntax.name : syntax.text
  return choices?.includes(word) ? choices.indexOf(word) : WORDS.get(word)
}

/** The value of an expression that reads no key. */
export function constantOf(syntax: Syntax, choices?: readonly string[]): number | undefined {
  if (!('call' in syntax)) return literalOf(syntax, choices)
  const values = syntax.args.map((arg) => constantOf(arg))
  if (values.includes(undefined) || !Object.hasOwn(OPERATIONS, syntax.call)) return undefined
  const [a, b, c] = values.map((value) => () => value as number)
  return OPERATIONS[syntax.call](a, b, c)(NO_STATE, 0)
}

/**
 * Lays out a planner's state. The facts are the keys that steps give. A state keeps no more than the tests can
 * tell apart: `hunger > 0.7` is one bit, unless a step counts hunger up or down. So states are small, and many
 * agents are in the same one.
 */
export class Facts {
  readonly readings: Reading[] = []
  /** For each cell, whether it holds bits. There is always one that does. */
  readonly holdsBits = [true]
  readonly #types: ReadonlyMap<string, FactType>
  readonly #typeOf: (text: string) => KeySpec
  readonly #byText = new Map<string, Reading>()
  #bitCell = 0
  #bitsUsed = 0

  constructor(types: ReadonlyMap<string, FactType>, typeOf: (text: string) => KeySpec) {
    this.#types = types
    this.#typeOf = typeOf
  }

  /** `choices` are those of the enum that it is a value of. Its types have been checked. */
  compile(syntax: Syntax, isTest: boolean, fail: Fail, choices?: readonly string[]): Compiled {
    if (calls(syntax, 'random'))
      fail(new Problem('a planner cannot foresee random()', 'draw the number into a key first'))
    const uses: Reading[] = []
    const read = (part: Syntax, isBit: boolean, fact?: string): Formula => {
      const reading = this.#reading(part, isBit, fact)
      const { cell, bit } = reading
      uses.push(reading)
      return isBit ? (states, at) => +((states[at + cell] & bit) !== 0) : (states, at) => states[at + cell]
    }
    const formula = this.#build(syntax, isTest, choices, (part, asTest) => {
      if ('call' in part && LOGIC.includes(part.call) && this.#factsIn(part).length > 0) return undefined
      const [fact, ...others] = this.#factsIn(part)
      const isBit = asTest || this.#typeOf(print(part)).type === 'boolean'
      if (fact === undefined) return read(part, isBit)
      if (isBit && others.length === 0 && this.#dependsOnlyOn(part, fact)) return read(part, true, fact)
      return 'name' in part ? read(part, false, fact) : undefined
    })
    return { formula, uses }
  }

  /** `leaf` gives the formula of an expression that is not to be taken apart. */
  #build(
    syntax: Syntax,
    isTest: boolean,
    choices: readonly string[] | undefined,
    leaf: (syntax: Syntax, isTest: boolean) => Formula | undefined,
  ): Formula {
    const value = constantOf(syntax, choices)
    if (value !== undefined) return () => value
    const isChoiceOfChoices = choices !== undefined && 'call' in syntax
    const whole = isChoiceOfChoices ? undefined : leaf(syntax, isTest)
    if (whole || !('call' in syntax)) return whole as Formula
    const { call, args } = syntax
    const compared = args.map((arg) => 'name' in arg && this.#types.get(arg.name)?.spec.values).find(Boolean)
    const [a, b, c] = args.map((arg, i) => {
      const isBranch = call === '?' && i > 0
      const asTest = isBranch ? isTest : call === '?' || LOGIC.includes(call)
      return this.#build(arg, asTest, isBranch ? choices : (!asTest && compared) || undefined, leaf)
    })
    return OPERATIONS[call](a, b, c)
  }

  #factsIn(syntax: Syntax): string[] {
    return [...new Set(namesIn(syntax))].filter((name) => this.#types.has(name))
  }

  /** Whether it can be told ahead of time what each step does to a test. */
  #dependsOnlyOn(test: Syntax, fact: string): boolean {
    const { spec, isSetOnly } = this.#types.get(fact) as FactType
    const isKnown = (name: string) => name === fact || literalOf({ name }, spec.values) !== undefined
    return isSetOnly && namesIn(test).every(isKnown)
  }

  #reading(syntax: Syntax, isBit: boolean, fact: string | undefined): Reading {
    const text = print(syntax)
    const known = this.#byText.get(`${isBit} ${text}`)
    if (known) return known
    if (isBit && this.#bitsUsed === BITS_IN_CELL) {
      this.#bitCell = this.holdsBits.push(true) - 1
      this.#bitsUsed = 0
    }
    const reading: Reading = {
      text,
      fact,
      cell: isBit ? this.#bitCell : this.holdsBits.push(false) - 1,
      bit: isBit ? 1 << this.#bitsUsed++ : 0,
      isSetBy: (value) =>
        this.#build(syntax, true, undefined, (part) => ('name' in part ? () => value : undefined))(
          NO_STATE,
          0,
        ) !== 0,
    }
    this.#byText.set(`${isBit} ${text}`, reading)
    this.readings.push(reading)
    return reading
  }
}
