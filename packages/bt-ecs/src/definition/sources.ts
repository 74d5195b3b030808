import type { AgentFunction } from './context.ts'
import type { Key } from './keys.ts'

/** A value that is taken as it is, even if it is text. */
export interface Constant<T> {
  readonly constant: T
}

/** Marks text for an opaque port or key as the value itself, rather than the name of a key. */
export const constant = <T>(value: T): Constant<T> => ({ constant: value })

/** Where a value comes from: a literal, a key, or text holding a key's name or an expression. */
export type Source<T> = T | Key<T> | Constant<T> | string

/** A number: a source, a `[min, max]` range drawn from the agent's random stream, or a function. */
export type Amount<W = object> =
  Source<number> | readonly [min: number, max: number] | AgentFunction<W, number>
