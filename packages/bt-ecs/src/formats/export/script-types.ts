import { COMPARISONS, partsOf, type Syntax } from '../../btcpp/script-parser.ts'
import { show } from '../../definition/errors.ts'
import { mayBeNumber, only, type Types } from './entry.ts'

// The rules of BehaviorTree.CPP's operators, from its operators.hpp.

/** Where a script stands. */
export interface TypeEnvironment {
  read(name: string): Types
  /** Gives what the entry holds afterwards. */
  write(name: string, types: Types, mayCreate: boolean): Types
  /** The script would throw there, or give another value. */
  object(reason: string, remedy: string): void
  /** This part is used as a test, and has to be compared with 0 to be one there. */
  compareWithZero(part: Syntax): void
}

const USE_NUMBERS = 'give the key a number with a script, since SetBlackboard writes text'

function join(left: Types, right: Types, { object }: TypeEnvironment): Types {
  const hasReal = [...left, ...right].some(
    (type) => type === 'whole' || type === 'fraction' || type === 'flag',
  )
  if (hasReal)
    object('BehaviorTree.CPP joins a real number or a boolean as 1.000000', 'join only text and integers')
  if (mayBeNumber(left) && mayBeNumber(right))
    object('BehaviorTree.CPP cannot join two numbers', "begin with ''")
  return only('text')
}

function calculate(operator: string, left: Types, right: Types, environment: TypeEnvironment): Types {
  if (operator === '..') return join(left, right, environment)
  const both = new Set([...left, ...right])
  if (both.has('text')) {
    if (operator === '+' && !mayBeNumber(both)) return only('text')
    environment.object(`BehaviorTree.CPP does not turn text into a number for ${operator}`, USE_NUMBERS)
  }
  if (/[&|^~]/.test(operator)) return only('whole')
  if (operator === '/' || both.has('fraction')) return only('fraction')
  if (both.has('unknown')) return only('unknown')
  return left.size && right.size ? only('whole') : new Set()
}

/** Looks at a part that has to be true or false. There, text, negative numbers and most integers throw. */
export function checkTest(test: Syntax, environment: TypeEnvironment): void {
  const types = typesOf(test, environment)
  const isFlag =
    (types.size === 1 && types.has('flag')) || (test.kind === 'number' && /^[01]$/.test(test.token))
  if (!isFlag) environment.compareWithZero(test)
}

function typeOfNumber(token: string, { object }: TypeEnvironment): Types {
  const number = Number(token)
  if (!/^(\d+$|0x)/i.test(token)) return only(Number.isInteger(number) ? 'whole' : 'fraction')
  if (!Number.isSafeInteger(number))
    object(`BehaviorTree.CPP cannot calculate with the integer ${token}`, 'write it as a real number')
  return only('integer')
}

function checkedName(name: string, { object }: TypeEnvironment): string {
  if (!/^[@\w]+$/.test(name))
    object(`BehaviorTree.CPP's scripts cannot spell ${show(name)}`, 'name the key with A to Z, digits and _')
  return name
}

/** What a part of a script may give in BehaviorTree.CPP. */
export function typesOf(syntax: Syntax, environment: TypeEnvironment): Types {
  const of = (part: Syntax) => typesOf(part, environment)
  switch (syntax.kind) {
    case 'number':
      return typeOfNumber(syntax.token, environment)
    case 'boolean':
      return only('flag')
    case 'text':
      if (syntax.text.includes("'"))
        environment.object("text in BehaviorTree.CPP's scripts cannot hold a '", 'leave it out')
      return only('text')
    case 'name':
      return environment.read(checkedName(syntax.token, environment))
    case 'brackets':
      return of(syntax.inner)
    case 'prefix': {
      const operand = of(syntax.operand)
      if (syntax.operator !== '!') return calculate(syntax.operator, operand, only('whole'), environment)
      if (operand.has('text')) environment.compareWithZero(syntax.operand)
      return only('flag')
    }
    case 'chain': {
      const { operators, operands } = syntax
      if (operators[0] === '&&' || operators[0] === '||') {
        for (const operand of operands) checkTest(operand, environment)
        return only('flag')
      }
      const types = operands.map(of)
      if (COMPARISONS.includes(operators[0])) return only('flag')
      return types.reduce((left, right, i) => calculate(operators[i - 1], left, right, environment))
    }
    case 'choice': {
      const [test, yes, no] = partsOf(syntax).map(of)
      if (test.has('text'))
        environment.object(
          'BehaviorTree.CPP takes the text before ? for a number',
          "compare it, as in text != ''",
        )
      return new Set([...yes, ...no])
    }
    case 'assignment': {
      const { name, operator } = syntax
      const value = of(syntax.value)
      const isPlain = operator === ':=' || operator === '='
      const result = isPlain ? value : calculate(operator[0], environment.read(name), value, environment)
      return environment.write(checkedName(name, environment), result, operator === ':=')
    }
  }
}
