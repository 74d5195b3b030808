import type { AnyNode } from './node.ts'

/** A tree that cannot be compiled. */
export class TreeError extends Error {
  override readonly name = 'TreeError'
  /** The way from the root to the faulty node, such as `selector > sequence[0] > flee[1]`. */
  readonly path: string
  readonly problem: string
  /** The faulty node, or the parent of something that is not a node. */
  readonly node: AnyNode | undefined

  constructor(path: string, problem: string, node?: AnyNode) {
    super(`${path}: ${problem}`)
    this.path = path
    this.problem = problem
    this.node = node
  }
}

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (value instanceof Promise) return 'a promise'
  if (Array.isArray(value)) return value.length > 4 ? 'an array' : `[${value.map(showBriefly).join(', ')}]`
  return showBriefly(value)
}

const showBriefly = (value: unknown) => (typeof value === 'object' && value ? 'an object' : String(value))

/** The usual wording for a wrong value. */
export const mustBe = (what: string, expected: string, value: unknown): string =>
  `${what} must be ${expected}, not ${show(value)}`

/** The wording for a name that is not among the known ones. */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const names = [...known]
  const listed = names.slice(0, 12).join(', ') + (names.length > 12 ? ', …' : '')
  return `unknown ${what} ${show(name)} (${names.length ? `known: ${listed}` : 'there are none here'})`
}

/** Calls `fail` unless `options` is an object with no field but the known ones. Catches typing mistakes. */
export function checkFields(
  options: unknown,
  known: string[],
  what: string,
  fail: (problem: string) => never,
) {
  if (typeof options !== 'object' || !options) fail(mustBe(`${what}s`, 'an object', options))
  for (const name of Object.keys(options)) if (!known.includes(name)) fail(unknownName(what, name, known))
}
