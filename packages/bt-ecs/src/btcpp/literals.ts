import { axesOf, type KeySpec } from '../definition/keys.ts'

/** The game's named numbers. */
export type Enums = Readonly<Record<string, number>>

export const NUMBER = String.raw`[+-]?(?:(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?|Infinity)`
const IS_NUMBER = new RegExp(`^${NUMBER}$`)
/** What C++'s `from_chars` takes from the start of a text, and also a plus sign. */
const CPP_NUMBER = String.raw`[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?\b)`
const BEGINS_WITH_NUMBER = new RegExp(`^${CPP_NUMBER}`, 'i')
const SPELLS_NUMBER = new RegExp(`^${CPP_NUMBER}$`, 'i')

export const isNumber = (text: string): boolean => IS_NUMBER.test(text)

function numberIn(text: string, spelling: RegExp, enums: Enums | undefined): number | undefined {
  if (enums && Object.hasOwn(enums, text)) return enums[text]
  if (!spelling.test(text)) return undefined
  const number = Number.parseFloat(text)
  // Of those spellings, JavaScript lacks only `inf`.
  return Number.isNaN(number) ? (text[0] === '-' ? -Infinity : Infinity) : number
}

/** The number that the whole of a text spells or names. */
export const numberSpelled = (text: string, enums?: Enums): number | undefined =>
  numberIn(text, SPELLS_NUMBER, enums)

/** The number that a text names or begins with. BehaviorTree.CPP ignores the rest, as in `2.5f`. */
export const numberAtStart = (text: string, enums?: Enums): number | undefined =>
  numberIn(text, BEGINS_WITH_NUMBER, enums)

/** The value of JSON text, or undefined if it is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Text as a value of a type, such as `1.5`, `true` or `1;2`. Text that is no such value stays text. */
export function fromText(text: string, spec: KeySpec, toNumber = numberSpelled): unknown {
  const trimmed = text.trim()
  if (spec.type === 'number' || spec.type === 'entity') return toNumber(trimmed) ?? text
  if (spec.type === 'boolean') return /^(true|false|[01])$/i.test(trimmed) ? /^[t1]/i.test(trimmed) : text
  const axes = axesOf(spec)
  const parts = trimmed.replace(/;$/, '').split(';')
  if (parts.length !== axes.length) return text
  const entries = axes.map((axis, i) => [axis, toNumber(parts[i].trim())])
  return entries.some(([, number]) => number === undefined) ? text : Object.fromEntries(entries)
}

/** The choice of an enum key that has this number among the game's enums. */
export const choiceNumbered = (number: unknown, { values }: KeySpec, enums: Enums): string | undefined =>
  values?.find((choice) => Object.hasOwn(enums, choice) && enums[choice] === number)

/** `fromText`, with all the spellings that BehaviorTree.CPP allows. */
export function fromLiteral(text: string, spec: KeySpec, enums: Enums): unknown {
  if (spec.values)
    return spec.values.includes(text)
      ? text
      : (choiceNumbered(numberAtStart(text, enums), spec, enums) ?? text)
  const axes = axesOf(spec)
  if (!axes.length || !text.startsWith('json:'))
    return fromText(text, spec, (part) => numberAtStart(part, enums))
  const json = Object(parsedJson(text.slice('json:'.length)))
  const parts = Array.isArray(json) ? json : axes.map((axis) => json[axis])
  return parts.length === axes.length && parts.every(Number.isFinite) ? fromText(parts.join(';'), spec) : text
}
