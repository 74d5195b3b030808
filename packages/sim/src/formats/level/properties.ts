import { DIRECTION_X, DIRECTION_Y } from '../../map/ground.ts'
import { Direction, type Point } from '../../map/index.ts'
import { fold, quote } from '../text.ts'
import type { Grid, Properties } from './model.ts'

/** The value of a property that its owner has twice, in any letter case. It is refused only if it is read. */
export const GIVEN_TWICE = Symbol('given twice')

/** The value of a class property. Its members are properties of their own. */
export class ClassValue {
  readonly type: string | undefined

  constructor(type: string | undefined) {
    this.type = type
  }
}

/** Whether a property is a member of a class property. */
export const isMember = (properties: Properties, name: string): boolean =>
  name.includes('.') && properties.get(name.slice(0, name.lastIndexOf('.'))) instanceof ClassValue

const COMPASS = Object.keys(Direction).map((name) => name.toLowerCase())
const YES = ['true', 'yes', '1']
const NO = ['false', 'no', '0']

const refuse = (name: string, expected: string, text: string) =>
  new Error(`the property "${name}" must be ${expected}, not ${quote(text)}`)

/** A property as text, whatever its type in Tiled. An empty one is not set. */
export function textOf(properties: Properties, name: string): string | undefined {
  const value = properties.get(fold(name)) ?? ''
  if (value === GIVEN_TWICE) throw new Error(`the property "${name}" is given twice`)
  if (Array.isArray(value))
    throw new Error(`the property "${name}" is a list, which only "blocking" with a "value" can read`)
  if (typeof value === 'object')
    throw new Error(
      `the property "${name}" is a class, of which "blocking" can read a member, as "${name}.member"`,
    )
  return String(value).trim() || undefined
}

/** Whether a property is one of some values, given in lower case, or is a list or a set of flags with one. */
export function hasValue(properties: Properties, name: string, values: ReadonlySet<string>): boolean {
  const list = properties.get(fold(name))
  const text = Array.isArray(list) ? undefined : textOf(properties, name)
  const items: unknown[] = Array.isArray(list) ? list : text ? [text, ...text.split(',')] : []
  return items.some((item) => typeof item !== 'object' && values.has(fold(String(item))))
}

/** Whether a property is false or not set. Unlike `flagOf`, it refuses nothing. */
export function isOff(properties: Properties, name: string): boolean {
  const value = properties.get(fold(name)) ?? ''
  return typeof value !== 'object' && ['', ...NO].includes(fold(String(value)))
}

export function flagOf(properties: Properties, name: string): boolean | undefined {
  const text = textOf(properties, name)
  if (text === undefined) return undefined
  if (YES.includes(fold(text))) return true
  if (NO.includes(fold(text))) return false
  throw refuse(name, 'true or false', text)
}

export function wholeOf(properties: Properties, name: string, most: number): number | undefined {
  const text = textOf(properties, name)
  if (text === undefined) return undefined
  if (Number.isInteger(Number(text)) && Number(text) >= 1 && Number(text) <= most) return Number(text)
  throw refuse(name, `a whole number from 1 to ${most}`, text)
}

export function numberOf(properties: Properties, name: string): number | undefined {
  const text = textOf(properties, name)
  if (text === undefined || Number(text) >= 0) return text === undefined ? undefined : Number(text)
  throw refuse(name, 'a number from 0', text)
}

export function directionOf(properties: Properties, name: string): Direction | undefined {
  const text = textOf(properties, name)
  if (text === undefined) return undefined
  const direction = COMPASS.indexOf(fold(text).replace(/[\s_-]/g, ''))
  if (direction < 0) throw refuse(name, `one of ${COMPASS.join(', ')}`, text)
  return direction as Direction
}

export const vectorOf = (direction: Direction): Point => ({
  x: DIRECTION_X[direction],
  y: DIRECTION_Y[direction],
})

/** The direction on the ground that is nearest to one in the editor's view. */
export function groundDirection({ x, y }: Point, { orientation }: Grid): Direction {
  const way = orientation === 'isometric' ? { x: y + x, y: y - x } : { x, y }
  const agreement = DIRECTION_X.map((alongX, each) => alongX * way.x + DIRECTION_Y[each] * way.y)
  return agreement.indexOf(Math.max(...agreement)) as Direction
}
