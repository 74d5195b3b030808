import * as v from 'valibot'
import { between, check, whole } from '../schemas.ts'

export { between, check, like, listOf, part, whole } from '../schemas.ts'

/** The most people in a crowd. */
export const MAX_PEOPLE = 2_000_000

/** The most steps that a crowd runs for. */
export const MAX_STEPS = 0x7fff_ffff

/** One of these strings. */
export const oneOf = <const T extends string>(...choices: T[]) =>
  v.picklist(choices, `must be one of ${choices.join(', ')}`)

/** An object with just these fields. */
export const fields = <T extends v.ObjectEntries>(entries: T) =>
  v.pipe(
    v.custom<object>(
      (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
      'must be an object',
    ),
    v.strictObject(entries, `is not one of the fields ${Object.keys(entries).join(', ')}`),
  )

/** Any string. */
export const text = v.string('must be text')
/** True or false. */
export const flag = v.boolean('must be true or false')
const FURTHEST = 1e9
/** A number within a billion of 0. */
export const coordinate = between(-FURTHEST, FURTHEST)
/** A time from 0 to a hundred million seconds. */
export const seconds = between(0, 1e8)
/** A number from 0 up, which may be Infinity. */
export const distance = between(0, Infinity)

/** Any value, for one that is checked where it is used. */
export const anything = v.custom<unknown>(() => true)

/** A vector's method of that name, such as three.js's have, names no floor. */
export const floor = v.optional(
  v.pipe(
    anything,
    v.transform((value) => (typeof value === 'function' ? undefined : value)),
    v.optional(
      v.custom<number>(
        (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < 100,
        'must be a whole number from 0 to 99',
      ),
    ),
  ),
)

// Points and areas may be any of the game's objects that have these fields.
/** Any object with an `x` and a `y`, and perhaps a `z` or a `floor`. */
export const point = v.object(
  { x: coordinate, y: coordinate, z: v.optional(coordinate), floor },
  'must have an x and a y',
)
const isCoordinate = (value: unknown) => typeof value === 'number' && Math.abs(value) <= FURTHEST

/** Whether `point` would take a value. It allocates nothing, for calls that leaves make. */
export const isPoint = (value: { x: unknown; y: unknown; z?: unknown } | undefined) =>
  isCoordinate(value?.x) && isCoordinate(value?.y) && isCoordinate(value?.z ?? 0)

const side = between(0, 2e9)
/** A `point` with a `width` and a `height`. */
export const area = v.object(
  { ...point.entries, width: side, height: side },
  'must have x, y, width and height',
)
/** A whole number from 0 up. */
export const count = whole(0, Number.MAX_SAFE_INTEGER)
/** A number that could be the id of an entity. It need not exist. */
export const entity = whole(-0x8000_0000, 0xffff_ffff)
/** A number that could be the row of a body, which counts from 1. */
export const row = whole(1, MAX_PEOPLE)

/** An object that has some field, which tells it from what is likely to be passed by mistake. */
export const having = (field: string, message: string) =>
  v.custom((value) => typeof value === 'object' && value !== null && field in value, message)

/** A function, or nothing. */
export const hook = v.optional(
  v.custom<(...args: unknown[]) => unknown>((value) => typeof value === 'function', 'must be a function'),
)

/** The `check` of a kind of input that has just these fields beside its type. */
export function input<T extends v.ObjectEntries>(
  entries: T,
): (value: { readonly type: string }) => v.InferOutput<v.ObjectSchema<T, undefined>> & { type: string } {
  const schema = fields({ type: text, ...entries })
  return (value) => check(schema, value, value.type) as never
}

/** Throws unless every value of a saved column is below a limit, as an index has to be. */
export function checkBelow(column: ArrayLike<number>, name: string, limit: number): void {
  for (let at = 0; at < column.length; at++)
    if (!(column[at] >= 0 && column[at] < limit))
      throw new RangeError(`person ${at} has ${name} ${column[at]}`)
}

/** Throws if any of some saved columns holds NaN, which no key of a tree takes. */
export function checkNumbers(
  columns: Readonly<Record<string, { includes(value: number): boolean }>>,
  names: readonly string[],
): void {
  for (const name of names)
    if (columns[name].includes(Number.NaN)) throw new RangeError(`someone has ${name} NaN`)
}
