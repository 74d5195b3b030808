import { axesOf, type KeySpec } from '../definition/keys.ts'

export const NUMBER = String.raw`[+-]?(?:(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?|Infinity)`
const IS_NUMBER = new RegExp(`^${NUMBER}$`)

export const isNumber = (text: string): boolean => IS_NUMBER.test(text)

/** Text as a value of a type, by BehaviorTree.CPP's spellings. Text that is no such value stays text. */
export function fromText(text: string, spec: KeySpec): unknown {
  const trimmed = text.trim()
  if (spec.type === 'number' || spec.type === 'entity') return isNumber(trimmed) ? Number(trimmed) : text
  if (spec.type === 'boolean') return /^(true|false|[01])$/i.test(trimmed) ? /^[t1]/i.test(trimmed) : text
  const [axes, parts] = [axesOf(spec), text.split(';').map((part) => part.trim())]
  if (parts.length !== axes.length || !parts.every(isNumber)) return text
  return Object.fromEntries(axes.map((axis, i) => [axis, Number(parts[i])]))
}
