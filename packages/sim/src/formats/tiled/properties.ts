import { DIRECTION_X, DIRECTION_Y } from '../../map/cell-map.ts'
import { Direction, type Point } from '../../map/index.ts'
import { fold, quote } from '../text.ts'
import { GIVEN_TWICE, type Properties } from './schema.ts'

const COMPASS = Object.keys(Direction).map((name) => name.toLowerCase())
const YES = ['true', 'yes', '1']
const NO = ['false', 'no', '0']

const refuse = (name: string, expected: string, text: string) =>
  new Error(`the property "${name}" must be ${expected}, not ${quote(text)}`)

/** A property as text, whatever its type in Tiled. An empty one is not set. */
export function textOf(properties: Properties, name: string): string | undefined {
  const value = properties.get(fold(name)) ?? ''
  if (value === GIVEN_TWICE) throw new Error(`the property "${name}" is given twice`)
  if (typeof value === 'object') {
    const type = Array.isArray(value) ? 'list' : 'class'
    throw new Error(`the property "${name}" is a ${type}, and only a bool, number or string can be read`)
  }
  return String(value).trim() || undefined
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

/** A direction on a tile, after the tile's flips: diagonal first, then horizontal and vertical. */
export function flipped(direction: Direction, gid: number): Direction {
  let { x, y } = vectorOf(direction)
  if (gid & 0x20000000) [x, y] = [y, x]
  if (gid & 0x80000000) x = -x
  if (gid & 0x40000000) y = -y
  return DIRECTION_X.findIndex((alongX, each) => alongX === x && DIRECTION_Y[each] === y) as Direction
}
