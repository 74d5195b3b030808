import type { Fail, Problem } from './errors.ts'
import type { Code, Exits, Jumps } from './exits.ts'
import type { Key, KeySpec, Schema } from './keys.ts'
import type { Ports } from './ports.ts'
import type { StopReason } from './status.ts'

type Param = number | boolean | undefined | readonly Param[] | { readonly [name: string]: Param }

/** What a kind knows of one node, by name. It holds no text, so none of a game's can reach the code. */
export type Params = { readonly [name: string]: Param }

/**
 * Everything that one kind of node means. `plan` turns its settings into parameters for the node table,
 * and the other methods turn those into JavaScript. Its code has to follow from its name and the table alone.
 * See docs/architecture.md.
 */
export interface NodeKind<Settings = object, P extends Params = Params> {
  readonly name: string
  /** The fewest and most children. */
  readonly arity: readonly [number, number]
  /** It can be the running node itself, rather than only pass on a child's Running. */
  readonly holds?: boolean
  /** It can pick up again when a reload removes the node that was running below it. */
  readonly resumes?: boolean
  /** It keeps nothing and decides nothing on entry, so a reload may put it above a running node, or take it away. */
  readonly transparent?: boolean
  /** Each child has a lane of its own, so that several can run at once. */
  readonly lanes?: boolean
  /** Its children run side by side rather than in turn, so one signal can end a wait in each. */
  readonly concurrent?: boolean
  /** It enters a child only when no other child is running, so their lanes can share columns. */
  readonly exclusive?: boolean
  /** It may stop a child that has just given Running, although the child has no lane of its own. */
  readonly overrules?: boolean
  /** Its code uses its parent's variables, so it has to stay in the parent's function. */
  readonly inline?: boolean
  /** Its children before the last are the tests of transitions, which hear signals in the order of sending. */
  readonly transitions?: boolean
  /** It chooses among its children by their `score`. */
  readonly weighs?: boolean
  /** Whether, as the running node, it has nothing to do before the step that its code writes to `alarm`. */
  sleeps?(node: NodeView<P>): boolean
  /** Whether, beyond its `retests`, it has nothing to do while a child sleeps. Every node above a sleeper has to be. */
  quiet?(node: NodeView<P>): boolean
  /** The nodes that it ticks again, after they have finished, while a later child runs; or `'any'` child, whichever runs. */
  retests?(node: NodeView<P>): readonly NodeView[] | 'any'
  /**
   * Whether it can finish in such a way that another tick would only do the same, until a watched key changes.
   * Its children answer for themselves, and its code says `unsettled` wherever it finishes in another way.
   */
  settles?(node: NodeView<P>): boolean
  /** Whether it stops what it displaces on entry, in the lanes above too, before it ticks any child. */
  commits?(node: NodeView<P>): boolean
  /** If its first child is a test that may take over from later branches: the lasting slot of that test's result. */
  observes?(node: NodeView<P>): number | undefined
  /** Makes it a subtree: the compiler puts its child in its place, and gives that the scope which this returns. */
  scope?(settings: Settings, outer: Scope, declare: (keys: Schema) => Map<string, Binding>, fail: Fail): Scope
  /** Checks the settings and claims state. Children are planned first. Returns the node's parameters. */
  plan?(settings: Settings, plan: Planner): P
  /** The code of one tick. Every path through it ends in one of `exits`. */
  emit(node: NodeCode<P>, exits: Jumps): Code
  /** For the child of a kind that `weighs`: code that declares the variable `name`, with the node's score. */
  score?(node: NodeCode<P>, name: string): string
  /** Whether that score depends on watched keys alone. */
  hasWatchedScore?(node: NodeView<P>): boolean
  /** Code for the end of the tick in which it called `hold` with `start`. */
  start?(node: NodeCode<P>): string
  /** Code for when it is stopped from above, with `reason` in scope. Empty if there is nothing to do. */
  halt?(node: NodeCode<P>): string
}

export interface ScopeSettings {
  readonly params?: Schema
  readonly keys?: Schema
  readonly bindings?: Readonly<Record<string, unknown>>
}

/** What a name means: a key, or a subtree's parameter that was given a value in the `outer` scope. */
export type Binding =
  | { readonly spec: KeySpec; readonly key: number }
  | { readonly spec: KeySpec; readonly source: unknown; readonly outer: Scope }

export type Scope = ReadonlyMap<string, Binding>

/** A node's row in the table. */
export interface NodeView<P extends Params = Params> {
  /** Its position in pre-order. Its descendants are the nodes after it and before `end`. */
  readonly index: number
  readonly end: number
  readonly kind: NodeKind
  readonly params: P
  readonly parent: NodeView | undefined
  readonly children: readonly NodeView[]
  /** It, or something below it, can give Running. */
  readonly canRun: boolean
  /** What its kind's `settles` says. */
  readonly canSettle: boolean
  /** It, or something below it, has a slot that is a `deadline`. */
  readonly hasDeadline: boolean
}

/** Every node from `node` down, in pre-order. */
export const descend = <T extends { readonly children: readonly T[] }>(node: T): T[] => [
  node,
  ...node.children.flatMap(descend),
]

/** Timers and cooldowns hold a step number, places the index of a node, scratch a float, and claims a pool's. */
export type Store = 'timers' | 'cooldowns' | 'counters' | 'places' | 'scratch' | 'claims'

export interface SlotOptions {
  /**
   * The slot is the node's for the agent's whole life, and begins at 0. Otherwise it is shared with
   * other branches: write it only when giving Running, and read it only if the node was `active`.
   */
  lasting?: boolean
  /** The timer ends the node, so a timeout above it has to respect which of the two fell first. */
  deadline?: boolean
}

/**
 * What a kind can ask of the compiler. Most methods return a number to keep among the parameters.
 * Expressions are planned by table/sources.ts, and signals by table/signals.ts.
 */
export interface Planner {
  readonly node: NodeView
  readonly name: string | undefined
  /** The name of each child, which for a subtree is the subtree's. */
  readonly childNames: readonly (string | undefined)[]
  /** Refuses the tree, giving this node's path. */
  fail(problem: Problem | string): never
  /** Refuses the tree if the child can give Running. */
  instant(child: NodeView, role: string): void
  /** After an edit, a node's slots are known by their names, which by default go by their order. */
  slot(store: Store, options?: SlotOptions, name?: string): number
  /** A key that no expression can name, for state that a slot cannot hold. Its name begins with `#`. */
  key(name: string, spec: KeySpec): number
  /** Keeps any JavaScript value for the tick function. */
  value(value: unknown): number
  /** Keeps a function of the game's, which is called with `owner` as `this`. */
  callback(callback: unknown, role: string, owner?: object): number
  /** A key that the node will write. */
  target(key: string | Key, role: string): number
  ports(ports: Ports | undefined, bindings: object | undefined): number
  /**
   * Has a change of any key that the expression reads end the agent's sleep. Returns false if its value can
   * change unseen, as with a function, `random()`, `time` or a column of the game's.
   */
  watch(expression: number): boolean
  /** The same for the inputs among some ports. What an entity or an opaque value stands for can change unseen. */
  watchInputs(ports: number): boolean
  /** An object that each population of the tree makes for itself. Nodes that give the same function share it. */
  helper(create: (population: never) => object): number
}

/** The code around a call that has ports. Each string is empty for a node without any. */
export interface PortCode {
  /** The extra argument, with its comma. */
  readonly argument: string
  /** Puts the ports in scope as they are. */
  readonly find: string
  /** Fills the ports. Scratch comes from the slots if the JavaScript condition `resumed` holds. */
  load(resumed: string): string
  /** Keeps the scratch. Like any shared slot, only for the running node. */
  readonly keep: string
}

/**
 * The vocabulary in which a kind writes its code. In scope there: `eid`, `ctx`, the population `p`, the
 * agent's `row`, the step number `now`, and `at`, the node that is running in this lane. Members of `p`
 * and `ctx` are named through tick/runtime.ts, where the compiler checks them.
 */
export interface NodeCode<P extends Params = Params> extends NodeView<P> {
  readonly parent: NodeCode | undefined
  readonly children: readonly NodeCode[]
  /** A condition: the node was left running. Test it before ticking any child. */
  readonly active: string
  /** Once this node gives Running, nothing else is ticked or stopped. */
  readonly endsTick: boolean
  /** A statement for after any call to the game: it gives up the tick if the agent is gone. */
  readonly checkGone: string
  /** A statement for before any call to the game: errors will name this node. */
  readonly blame: string
  /** A condition for right after `blame` and a call: the agent is gone. It costs nothing if the call is inlined. */
  readonly goneInCall: string

  /** A condition: the lane's running node is one from index `from` up to `to`. */
  runningIn(from: number, to: number): string
  /** A variable or label name that no other node uses. */
  local(name: string): string
  slot(slot: number): string
  value(value: number): string
  /** An expression in place. It must call none of the game's functions. */
  expression(expression: number): string
  /** Declares a constant holding the value of an expression. */
  evaluate(name: string, expression: number): string
  /** An expression for the step at which this many seconds will have passed, after running `setup`. */
  deadline(expression: number): { setup: string; step: string }
  assign(target: number, expression: number): string
  /** For code that writes a key's cell by itself: an expression that tells any sleepers, or nothing if none can care. */
  noteChange(target: number): string
  ports(ports: number): PortCode
  /** A condition: some message of the signal arrived for this step. */
  heard(signal: number): string

  /** Ticks this node. An exit may be any code; if it does not jump, control goes on after the node. */
  tick(exits: Exits): string
  /** Like `tick`, but through a function, so that it can be written in more than one place. */
  call(exits: Exits): string
  /** Lets `body`, which can only repeat plain jumps, reach exits that are any code. */
  route(exits: Exits, body: (jumps: Jumps) => Code): string
  /**
   * Joins code for each child, in separate functions if there is much. That code sees no variables.
   * `passedUpTo` gives a condition under which there is nothing to do for a child, or for any before it.
   */
  series(
    exits: Exits,
    each: (child: NodeCode, exits: Jumps) => string,
    passedUpTo?: (child: NodeCode) => string,
  ): string
  /** Declares a function of `(p, ctx, row, eid, argument)` that returns a status, and gives its name. */
  declare(body: (returns: Jumps) => Code): string
  /** An expression for a function of `(argument = 0)` that a hook of this node may call, and that returns a status. */
  callback(body: (returns: Jumps) => Code): string

  /**
   * Makes this the running node, stopping whatever it displaces. `orphaned` runs if that ends the agent.
   * `surely` skips the test of whether it is the running node already.
   */
  hold(options?: { start?: boolean; orphaned?: string; surely?: boolean }): string
  /** Undoes `hold`, for when the node finishes. `surely` skips the test of whether it is the running node. */
  release(surely?: boolean): string
  /** The tree is large enough for hooks that are seldom called to go through the next two, which all nodes share. */
  readonly sharesHooks: boolean
  /** For a node that `endsTick`: like `hold`, and then runs its kind's `start` code. */
  holdAndStart(): string
  /** Runs its kind's `halt` code. */
  callHalt(reason: string): string
  /** Stops whatever is running below this node in its lane. `surely` skips the test for it. */
  haltBelow(reason?: StopReason, surely?: boolean): string
  /** Stops this node and whatever is running below it, if it is active. */
  haltSelf(): string
  /** Stops whatever this node displaces, in its lane and in those above. The kind has to say that it `commits`. */
  haltOthers(): string
  /** For a child with its own lane: conditions on how it stands, or on how it stood when `lane` was put in a variable. */
  laneIs(state: 'starting' | 'running' | 'unfinished' | 'success' | 'failure', variable?: string): string
  readonly lane: string
  /** Stops every child's lane and forgets its result. */
  clearLanes(): string
  /** The agent's wake-up step, if this node or one below it can put the agent to sleep. */
  readonly alarm: string | undefined
  /** A statement: the agent does not fall asleep after this tick. */
  readonly stayAwake: string
  /** A statement for a kind that `settles`: another tick would not do the same, or with `until`, not from that step. */
  unsettled(until?: string): string
}
