import * as v from 'valibot'

/** A number in a range, with both ends included. */
export const between = (least: number, most: number) => {
  const message = `must be a number from ${least} to ${most}`
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message))
}

/** A whole number in a range, with both ends included. */
export const whole = (least: number, most: number) =>
  v.pipe(between(least, most), v.integer('must be a whole number'))

/** An array whose items all fit one schema. */
export const listOf = <T extends v.GenericSchema>(item: T) => v.array(item, 'must be a list')

/** An object with at least these fields. */
export const part = <T extends v.ObjectEntries>(entries: T) => v.looseObject(entries, 'must be an object')

/** A typed array of the same type as a model, and by default of its length. */
export const like = <T extends ArrayLike<number>>(model: T, length = model.length) =>
  v.custom<T>(
    (value) => value instanceof model.constructor && (value as T).length === length,
    `must be ${length} numbers in a ${model.constructor.name}`,
  )

/** Returns a checked copy, or throws an error that names the field, such as `groups[2].count`. */
export function check<T extends v.GenericSchema>(schema: T, value: unknown, what: string): v.InferOutput<T> {
  const result = v.safeParse(schema, value, { abortEarly: true })
  if (result.success) return result.output
  const [{ path = [], message, input, received, expected }] = result.issues
  const field = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('')
  const subject = field ? `${what}: ${field.replace(/^\./, '')}` : what
  if (input === undefined) throw new RangeError(`${subject} is missing`)
  throw new RangeError(`${subject} ${message}${expected === 'never' ? '' : `, not ${received.slice(0, 40)}`}`)
}
