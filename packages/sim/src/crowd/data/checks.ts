import * as v from 'valibot'

/** The most people in a crowd. */
export const MAX_PEOPLE = 2_000_000

/** The most steps that a crowd runs for. */
export const MAX_STEPS = 0x7fff_ffff

export const between = (least: number, most: number) => {
  const message = `must be a number from ${least} to ${most}`
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message))
}

export const whole = (least: number, most: number) =>
  v.pipe(between(least, most), v.integer('must be a whole number'))

export const oneOf = <const T extends string>(...choices: T[]) =>
  v.picklist(choices, `must be one of ${choices.join(', ')}`)

export const listOf = <T extends v.GenericSchema>(item: T) => v.array(item, 'must be a list')

/** An object with just these fields. */
export const fields = <T extends v.ObjectEntries>(entries: T) =>
  v.pipe(
    v.custom<object>(
      (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
      'must be an object',
    ),
    v.strictObject(entries, `is not one of the fields ${Object.keys(entries).join(', ')}`),
  )

export const text = v.string('must be text')
export const flag = v.boolean('must be true or false')
export const coordinate = between(-1e6, 1e6)
export const seconds = between(0, 1e8)
export const distance = between(0, Infinity)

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
