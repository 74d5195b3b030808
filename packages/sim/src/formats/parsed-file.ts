import { JsonError, type JsonFile, readJson } from 'bt-ecs/formats'
import * as v from 'valibot'

/** Finds a member of an object or list in its file, where that is known. */
export type Locate = (parent: object, key: string | number) => { readonly line: number } | undefined

/** Returns the checked value, or throws an error that names the line and the field. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  locate: Locate,
  path = '',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const place = issue.path?.map(({ input, key }) => locate(input as object, key as string)).findLast(Boolean)
  const field = [path, v.getDotPath(issue)].filter(Boolean).join('.') || 'the top level'
  const message = issue.received === 'undefined' ? 'It is missing' : issue.message.slice(0, 200)
  throw new Error(`${place ? `Line ${place.line}, field` : 'Field'} ${field}: ${message}`)
}

/** A file in its JSON form, whichever form it was saved in. */
export interface ParsedFile {
  readonly value: unknown
  /** Checks `value`, or the part of it at `path`. An error names the line and the field. */
  check<Schema extends v.GenericSchema>(schema: Schema, input: unknown, path?: string): v.InferOutput<Schema>
}

export const pixels = v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9))
export const whole = v.pipe(pixels, v.integer())
export const count = v.pipe(whole, v.minValue(0))
export const size = v.pipe(whole, v.minValue(1))

/** A field that only labels or decorates. Anything else in its place is taken as if it were absent. */
export const lax = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined)

/** A list whose items are checked later, and only if they are used. */
export const items = v.nullish(v.custom<unknown[]>(Array.isArray, 'Expected a list'), [])

/** The result, or else the error as the `flaw` of an object that may never be used. */
export function orFlaw<T>(read: () => T): Partial<T> & { flaw?: unknown } {
  try {
    return read() as object
  } catch (flaw) {
    return { flaw } as object
  }
}

/** Reads a file's JSON. An error says what the file was meant to be. */
export function parseJson(text: string, what: string): JsonFile {
  try {
    return readJson(text)
  } catch (cause) {
    if (!(cause instanceof JsonError)) throw cause
    throw new SyntaxError(`${what} is not valid JSON: ${cause.message}`, { cause })
  }
}
