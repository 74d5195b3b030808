import { isNumber, NUMBER, parsedJson } from '../../btcpp/literals.ts'
import type { DocumentNode, Value } from './model.ts'

const IS_RANGE = new RegExp(String.raw`^(${NUMBER})\s*\.\.\s*(${NUMBER})$`)
const IS_VECTOR = new RegExp(String.raw`^\(\s*(${NUMBER})\s*,\s*(${NUMBER})\s*(?:,\s*(${NUMBER})\s*)?\)$`)

export const WORD = String.raw`[\p{L}_][\p{L}\p{M}\d_]*`
const IS_WORD = new RegExp(`^${WORD}$`, 'u')
const IS_CALL = new RegExp(String.raw`^(${WORD})\(\)$`, 'u')

export const isWord = (text: string): boolean => IS_WORD.test(text) && text === text.normalize()
export const textOf = (value: Value): string => (typeof value === 'string' ? value : value.text)

/** Whether source is a number, `true` or `false`. */
export const isScalar = (source: string): boolean =>
  isNumber(source) || source === 'true' || source === 'false'

/** The name in `name()`, by which source refers to a function of the game's. */
export const calleeOf = (source: string): string | undefined =>
  source === 'random()' ? undefined : IS_CALL.exec(source)?.[1]

/** The number, boolean, range or vector that source spells, if it is one. */
export function literalOf(source: string): unknown {
  if (isScalar(source)) return isNumber(source) ? Number(source) : source === 'true'
  const range = IS_RANGE.exec(source)
  if (range) return [Number(range[1]), Number(range[2])]
  const [, x, y, z] = IS_VECTOR.exec(source) ?? []
  return x && { x: Number(x), y: Number(y), ...(z && { z: Number(z) }) }
}

/** A port as BehaviorTree.CPP spells it: `{key}`, `{=}` for the key of the port's own name, or a literal. */
export function fromPortText(text: string, port: string): Value {
  const inner = pointerIn(text)
  if (inner === '=' || text === '=') return port
  // No key has a name such as `"speed": 2`.
  if (inner !== undefined && parsedJson(text)) return { text }
  return inner ?? (isScalar(text) ? text : { text })
}

/** The key in `{key}`. */
export const pointerIn = (value: Value): string | undefined => /^\{(.+)\}$/s.exec(textOf(value).trim())?.[1]

/** The items of a list, which is cut at the commas outside brackets. */
export function itemsOf(source: string): string[] {
  const items = ['']
  let depth = 0
  for (const character of source) {
    depth += Number(character === '(') - Number(character === ')')
    if (character === ',' && depth === 0) items.push('')
    else items[items.length - 1] += character
  }
  return items.map((item) => item.trim())
}

export const argOf = ({ args }: DocumentNode, name: string): Value | undefined =>
  Object.hasOwn(args, name) ? args[name] : undefined

/** Whether JSON holds a value whole. */
export function isJson(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
  const isPlain = value === null || Array.isArray(value) || value.constructor === Object
  return isPlain && depth < 32 && Object.values(value ?? {}).every((item) => isJson(item, depth + 1))
}
