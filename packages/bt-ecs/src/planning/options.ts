import type { Key } from '../definition/keys.ts'
import type { Node } from '../definition/node.ts'
import type { Amount, Constant } from '../definition/sources.ts'

/** A test on the blackboard: an expression such as `'hasAxe && wood < 3'`, or a boolean key. */
export type Requirement = string | Key<boolean>

/** What a fact becomes: a literal, a choice of an enum, another key, or an expression such as `'wood + 1'`. */
export type Outcome = boolean | number | string | Key | Constant<boolean | number | string>

/** Something that an agent can do, as a planner sees it. */
export interface Step<W = object> {
  readonly name: string
  /** What has to be true from its beginning until it succeeds. Default: nothing. */
  readonly needs?: Requirement
  /** The keys that are written when it succeeds, in this order. Each is a boolean, an enum or a number. */
  // TypeScript gives each object in a list the others' fields, as undefined.
  readonly gives?: Readonly<Record<string, Outcome | undefined>>
  /** Is not planned for, but tested while the step runs. The step fails when this does. */
  readonly holds?: Requirement
  /** Is worked out once for each search, from the present state. `Infinity` rules the step out. Default 1. */
  readonly cost?: Amount<W>
  readonly run: Node<W>
}

/** A state of affairs that `goap` works towards. */
export interface Goal<W = object> {
  readonly name: string
  /** The goal is met when this is true. */
  readonly when: Requirement
  /** The highest is the most pressing, and among equals the first. Default 1. */
  readonly priority?: Amount<W>
}

/** How much searching a planner may do. */
export interface SearchOptions {
  /** The work that its agents share in each step. Trying one step or method on one state is 1. Default 200,000. */
  readonly budget?: number
  /** The most states, or for `htn` choices, that one search looks at before it gives up. Default 50,000. */
  readonly limit?: number
  /** The running goal's priority, or method's score, counts this much more, as a share of itself. Default 0. */
  readonly inertia?: number
}

/** What `goap` takes. */
export interface GoapOptions<W = object> extends SearchOptions {
  readonly goals: readonly Goal<W>[]
  readonly steps: readonly Step<W>[]
  /** Whether agents in the same situation share one search. Default true. */
  readonly share?: boolean
}

/** One way to do a task. */
export interface Method<W = object> {
  /** For the inspector. Default: its position. */
  readonly name?: string
  /** What has to be true at the point of the plan where the task begins. Default: nothing. */
  readonly needs?: Requirement
  /** Methods are tried from the highest score down, and among equals in order. Those at 0 are not. Default 1. */
  readonly score?: Amount<W>
  /** The names of tasks and steps, in order. Default: there is nothing to do. */
  readonly do?: readonly string[]
  /** These follow. They, and all that comes after them, are planned only when the agent gets there. */
  readonly later?: readonly string[]
}

/** A compound task of `htn`. */
export interface Task<W = object> {
  readonly name: string
  readonly methods: readonly Method<W>[]
}

/** What `htn` takes. */
export interface HtnOptions<W = object> extends SearchOptions {
  /** The task to do. Default: the first. */
  readonly root?: string
  readonly tasks: readonly Task<W>[]
  readonly steps: readonly Step<W>[]
}

/** What `backchain` takes. */
export interface BackchainOptions<W = object> {
  readonly goal: Requirement
  readonly steps: readonly Step<W>[]
}
