import { type Fail, mustBe, Problem, show } from '../../definition/errors.ts'
import type { Syntax } from '../../definition/expression.ts'
import type { KeySpec } from '../../definition/keys.ts'
import type { Step } from '../options.ts'
import { type Compiled, constantOf, Facts, type FactType, type Reading } from './facts.ts'
import { Condition, type Conjunct, Effect, type Mask, type Pattern } from './state.ts'
import { changeOf, conjunctsOf, not, parseOutcome, parseRequirement, print, thresholdOf } from './syntax.ts'

/** The most different tests and counts in the conditions of one planner. */
export const MAX_READINGS = 1024

/** What a domain asks of the tree around it. Each refuses the tree, saying `where`, if the source is wrong. */
export interface Checker {
  typeOf(source: string, where: string): KeySpec
  checkTest(source: unknown, where: string): void
  failAt(where: string): Fail
}

export type StepSettings = Omit<Step<never>, 'run'>

/** A condition, and the words for whose it is. */
export interface NamedCondition {
  readonly source: unknown
  readonly where: string
}

/** One key that one step gives. */
interface Write {
  readonly step: number
  readonly fact: string
  readonly value: Syntax
  readonly choices: readonly string[] | undefined
  readonly constant: number | undefined
  readonly where: string
}

/** The steps of a planner and its other conditions, compiled to work on states. */
export class Domain {
  readonly names: readonly string[]
  readonly needs: readonly Condition[]
  readonly effects: readonly Effect[]
  /** The planner's own: its goals, or what its methods need. */
  readonly conditions: readonly Condition[]
  readonly parts: readonly Conjunct[]
  readonly readings: readonly Reading[]
  readonly holdsBits: readonly boolean[]
  /** The cells in a state. */
  readonly width: number

  constructor(steps: readonly StepSettings[], others: readonly NamedCondition[], checker: Checker) {
    const writes = steps.flatMap((step, i) => writesOf(step, i, checker))
    const facts = new Facts(typesOf(writes, checker), (text) => checker.typeOf(text, 'a condition'))
    const tests = new Map<string, Compiled & { syntax: Syntax }>()
    const all = [
      ...steps.map(({ name, needs }) => ({ source: needs, where: `step ${show(name)}` })),
      ...others,
    ]
    const textsOf = all.map(({ source, where }) => {
      const fail = checker.failAt(where)
      const conjuncts = conjunctsOf(parseRequirement(source, 'the condition', fail))
      if (source !== undefined) checker.checkTest(source, where)
      for (const syntax of conjuncts)
        if (!tests.has(print(syntax)))
          tests.set(print(syntax), { syntax, ...facts.compile(syntax, true, fail) })
      return [...new Set(conjuncts.map(print))]
    })
    const values = compileCounted(writes, facts, checker)
    if (facts.readings.length > MAX_READINGS)
      checker.failAt('')(
        `a planner is limited to ${MAX_READINGS} different tests and counts in its conditions`,
      )

    this.names = steps.map(({ name }) => name)
    this.readings = facts.readings
    this.holdsBits = facts.holdsBits
    this.width = facts.holdsBits.length
    this.effects = steps.map((_, step) =>
      this.#effectOf(
        writes.filter((write) => write.step === step),
        values,
      ),
    )
    this.parts = [...tests].map(([text, test], id) => this.#partOf(id, text, test, writes, values))
    const byText = new Map(this.parts.map((part) => [part.text, part]))
    const conditions = textsOf.map(
      (texts) => new Condition(texts.map((text) => byText.get(text) as Conjunct)),
    )
    this.needs = conditions.slice(0, steps.length)
    this.conditions = conditions.slice(steps.length)
  }

  newMask(): Mask {
    return new Int32Array(this.width)
  }

  #effectOf(writes: readonly Write[], values: ReadonlyMap<Write, Compiled>): Effect {
    return new Effect(
      writes.map((write) => {
        const readings = this.readings.filter(({ fact }) => fact === write.fact)
        const patterns = readings.flatMap(({ cell, bit, isSetBy }): Pattern[] =>
          bit ? [[cell, bit, isSetBy(write.constant as number) ? bit : 0]] : [],
        )
        const cell = readings.find(({ bit }) => bit === 0)?.cell ?? -1
        return { patterns, cell, value: values.get(write)?.formula ?? (() => 0) }
      }),
    )
  }

  #partOf(
    id: number,
    text: string,
    { syntax, formula, uses }: Compiled & { syntax: Syntax },
    writes: readonly Write[],
    values: ReadonlyMap<Write, Compiled>,
  ): Conjunct {
    // A count may come from other keys, and those from others again.
    const inputs = new Set(uses)
    for (const { fact, bit } of inputs)
      for (const write of writes)
        if (write.fact === fact && bit === 0) for (const use of values.get(write)?.uses ?? []) inputs.add(use)
    const reads = this.newMask()
    for (const { cell, bit } of inputs) reads[cell] |= bit || -1

    const [first] = uses
    const isNegated = first?.text === print(not(syntax))
    const isBit = uses.length === 1 && first.bit !== 0 && (isNegated || first.text === text)
    const pattern: Pattern | undefined = isBit
      ? [first.cell, first.bit, isNegated ? 0 : first.bit]
      : undefined
    const part: Conjunct = { id, text, test: formula, pattern, reads, helpers: [], gains: [] }

    const givers = writes.filter((write) => [...inputs].some(({ fact }) => fact === write.fact))
    const changes = givers.map(({ fact, value }) => changeOf(fact, value))
    const isCounted = !isBit && givers.every(({ constant }, i) => (constant ?? changes[i]) !== undefined)
    const threshold = isCounted ? thresholdOf(syntax) : undefined
    if (threshold)
      part.shortfall = (states, at) => threshold.sign * (threshold.level - states[at + first.cell])
    for (const [i, { step, constant }] of givers.entries()) {
      const gain = threshold && constant === undefined ? threshold.sign * (changes[i] as number) : Infinity
      const falls = threshold && constant !== undefined && threshold.sign * (constant - threshold.level) < 0
      // A literal that falls short still helps, if other steps can add to it.
      const isUseless = falls && !changes.some((change) => (change ?? 0) * threshold.sign > 0)
      const helps = isBit ? first.isSetBy(constant as number) !== isNegated : gain > 0 && !isUseless
      if (!helps || part.helpers.includes(step)) continue
      part.helpers.push(step)
      part.gains.push(gain)
    }
    return part
  }
}

function writesOf({ name, gives = {} }: StepSettings, step: number, checker: Checker): Write[] {
  const where = `step ${show(name)}`
  const fail = checker.failAt(where)
  return Object.entries(gives).map(([fact, source]) => {
    const { type, values: choices } = checker.typeOf(fact, where)
    if (type !== 'boolean' && type !== 'enum' && type !== 'number')
      fail(
        new Problem(
          mustBe(`key ${show(fact)}, which it gives,`, 'a boolean, an enum or a number', type),
          'write it in the step\'s own subtree, and give a boolean such as "hasTarget"',
        ),
      )
    const value = parseOutcome(source, choices ?? [], `what ${show(fact)} becomes`, fail)
    return { step, fact, value, choices, constant: constantOf(value, choices), where }
  })
}

function typesOf(writes: readonly Write[], checker: Checker): Map<string, FactType> {
  const types = new Map<string, FactType>()
  for (const { fact, constant, where } of writes) {
    const { spec, isSetOnly } = types.get(fact) ?? { spec: checker.typeOf(fact, where), isSetOnly: true }
    types.set(fact, { spec, isSetOnly: isSetOnly && constant !== undefined })
  }
  return types
}

/** The values that are given to facts with a cell of their own. Each may bring in further such facts. */
function compileCounted(writes: readonly Write[], facts: Facts, checker: Checker): Map<Write, Compiled> {
  const values = new Map<Write, Compiled>()
  for (const { fact, bit } of facts.readings)
    for (const write of bit === 0 ? writes.filter((each) => each.fact === fact) : []) {
      const isTest = checker.typeOf(write.fact, write.where).type === 'boolean'
      values.set(write, facts.compile(write.value, isTest, checker.failAt(write.where), write.choices))
    }
  return values
}
