import type { AnyNode } from './node.ts'

/** A name that is not among the known ones. */
export interface UnknownName {
  /** What it should have named, such as `key`, `port` or `state`. */
  readonly what: string
  readonly name: string
  readonly known: readonly string[]
}

/** What is wrong, in parts, so that no tool has to take a message apart. */
export class Problem {
  readonly reason: string
  readonly remedy: string | undefined
  readonly unknown: UnknownName | undefined

  constructor(reason: string, remedy?: string, unknown?: UnknownName) {
    this.reason = reason
    this.remedy = remedy
    this.unknown = unknown
  }

  static from(problem: Problem | string): Problem {
    return typeof problem === 'string' ? new Problem(problem) : problem
  }

  /** The same problem, with words before its reason. */
  after(words: string): Problem {
    return new Problem(words + this.reason, this.remedy, this.unknown)
  }

  toString(): string {
    return this.remedy ? `${this.reason}; ${this.remedy}` : this.reason
  }
}

/** Throws the error that suits the place. Text is a reason with no remedy. */
export type Fail = (problem: Problem | string) => never

/** What the errors of trees and of their files have in common. */
export abstract class ProblemError extends Error {
  /** The message without its place: the reason, and then any remedy. */
  readonly problem: string
  readonly reason: string
  /** What to do about it, where that is known. */
  readonly remedy: string | undefined
  /** Present if the fault is a name that nothing has. */
  readonly unknown: UnknownName | undefined

  constructor(where: string | undefined, problem: Problem, options?: ErrorOptions) {
    super(where === undefined ? `${problem}` : `${where}: ${problem}`, options)
    this.problem = `${problem}`
    this.reason = problem.reason
    this.remedy = problem.remedy
    this.unknown = problem.unknown
  }
}

/** A tree that cannot be compiled. */
export class TreeError extends ProblemError {
  override readonly name = 'TreeError'
  /** The way from the root to the faulty node, such as `selector > sequence[0] > flee[1]`. */
  readonly path: string
  /** The faulty node, or the parent of something that is not a node. */
  readonly node: AnyNode | undefined

  constructor(path: string, problem: Problem | string, node?: AnyNode) {
    super(path, Problem.from(problem))
    this.path = path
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

/** A name that is not among the known ones, with a list of those as its remedy. */
export function unknownName(what: string, name: string, names: Iterable<string>): Problem {
  const known = [...new Set(names)]
  const listed = known.slice(0, 12).join(', ') + (known.length > 12 ? ', …' : '')
  const remedy = known.length ? `known: ${listed}` : 'there are none here'
  return new Problem(`unknown ${what} ${show(name)}`, remedy, { what, name, known })
}

/** Calls `fail` unless `options` is an object with no field but the known ones. Catches typing mistakes. */
export function checkFields(options: unknown, known: string[], what: string, fail: Fail) {
  if (typeof options !== 'object' || !options) fail(mustBe(`${what}s`, 'an object', options))
  for (const name of Object.keys(options)) if (!known.includes(name)) fail(unknownName(what, name, known))
}
