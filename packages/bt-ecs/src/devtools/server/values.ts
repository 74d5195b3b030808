import { fromText, parsedJson } from '../../btcpp/literals.ts'
import { axesOf, initialOf, type KeySpec, type Vector3 } from '../../definition/keys.ts'
import { isJson } from '../../formats/document/values.ts'
import type { ValueForm } from '../protocol.ts'

const LONGEST_VALUE = 200

/** Values cross the port as text, since an opaque one may be anything. */
export function valueText(value: unknown, depth = 0): string {
  if (typeof value === 'number') return String(Number(value.toFixed(2)) || Number(value.toPrecision(2)))
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || !value) return String(value).slice(0, LONGEST_VALUE)
  if (depth > 1) return '…'
  const fields = Object.entries(value).map(
    ([name, field]) => (Array.isArray(value) ? '' : `${name} `) + valueText(field, depth + 1),
  )
  return fields.join(', ').slice(0, LONGEST_VALUE)
}

/** Undefined for an opaque value that is an object of the game's, which text could not stand in for. */
export function formOf(spec: KeySpec, value: unknown): ValueForm | undefined {
  const { type, values } = spec
  if (type === 'opaque') {
    const isData = !spec.codec && (value === undefined || isJson(value))
    return isData ? { type, text: JSON.stringify(value) ?? '' } : undefined
  }
  const shown = value ?? initialOf(spec)
  const parts = axesOf(spec).map((axis) => valueText((shown as Vector3)[axis]))
  return { type, values, text: parts.join(', ') || valueText(shown) }
}

/** What was typed, as a value of a type. Text that is no such value stays text, for the system to refuse. */
export function valueIn(text: string, spec: KeySpec): unknown {
  if (spec.type === 'opaque') return text.trim() ? (parsedJson(text) ?? text) : undefined
  return fromText(axesOf(spec).length ? text.replace(/[()]/g, '').replaceAll(',', ';') : text, spec)
}
