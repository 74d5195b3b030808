import type { KeySpec } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Params, PortCode, Store } from '../definition/kind.ts'
import type { Port } from '../definition/ports.ts'

/** Running indices are 16-bit, with the negative values put to other uses. */
export const MAX_NODES = 32_000
export const MAX_DEPTH = 256

/** A lane holds the index of its running node, or else one of these codes. */
export const IDLE = -1
/** The code of a lane whose top node finished with `status`. It is its own inverse. */
export const finished = (status: number): number => -1 - status
/** Codes at or below this are running nodes whose `start` hook is still to be called. */
export const STARTING = -8

/** A step that never comes. Step numbers stay below it, where every engine keeps integers unboxed. */
export const NEVER = 2 ** 30 - 1

/** Seconds are rounded up to steps after this factor, so that the error in a 32-bit 0.3 adds no step. */
export const ROUNDING_SLACK = 1 - 1e-7

export const Flag = {
  CanRun: 1,
  /** An agent can sleep in the node, or below it. */
  HasSleeper: 2,
  /** After the node has finished, a sleeper's ticks would go through it again. */
  Retested: 4,
  CanSettle: 8,
  HasDeadline: 16,
} as const

export type ColumnStore = Store | 'running' | 'signals' | 'keys'

/** One node's claim on a column. */
export interface Slot {
  readonly node: number
  readonly store: ColumnStore
  readonly lasting: boolean
  /** Tells the slot from the node's others after an edit. */
  readonly name: string
  readonly initial: number
  column: number
}

/** What a key's columns are indexed by. A key that is bound to a column of the game's goes by entity. */
export const IndexedBy = { Row: 0, Squad: 1, Nothing: 2, Entity: 3 } as const

export interface TableKey {
  readonly name: string
  /** The names of the subtrees around the key, and the top node of the innermost: empty and -1 outside any. */
  readonly subtree: string
  readonly owner: number
  readonly spec: KeySpec
  /** The first of its columns: an entity has two (id and generation), a vector one for each axis. */
  readonly column: number
  readonly indexedBy: (typeof IndexedBy)[keyof typeof IndexedBy]
  /** A change of it ends an agent's sleep. */
  isWatched: boolean
}

export interface TablePort extends Pick<Port, 'direction' | 'spec'> {
  readonly name: string
  /** Where `name` and the choices of an enum are in `values`. */
  readonly nameValue: number
  readonly choicesValue: number
  /** What it reads; for scratch, its initial value. */
  readonly expression: number
  /** The key of an output, or the slot of scratch. */
  readonly target: number
}

/** What a port brings with it: how it is planned, its code, and the object that a leaf gets. */
export interface PortSupport {
  plan(planner: never, name: string, port: Port, given: unknown): TablePort
  code(table: NodeTable, node: NodeCode, set: number): PortCode
  create(population: never, ports: TablePorts): object
}

/** The ports of one node. */
export interface TablePorts {
  /** The leaf's own `ports` object, which is the same wherever the leaf is used. */
  readonly declaration: object
  readonly list: readonly TablePort[]
  readonly support: PortSupport
}

export interface TableSignal {
  readonly name: string
  /** This column leads to the agent's messages of this step, and the next one to those on their way. */
  readonly column: number
  payload: KeySpec | undefined
}

/**
 * A compiled tree: typed arrays with a row for each node, in pre-order, and the lists that those rows
 * point into. It is read-only, and shared by every agent and world.
 */
export interface NodeTable {
  /** An index into `kinds`. */
  readonly kind: Uint8Array
  /** One past the node's last descendant. */
  readonly end: Int32Array
  readonly parent: Int32Array
  readonly flags: Uint8Array
  /** The column that holds the running index of the node's lane. Column 0 is the root's. */
  readonly lane: Int32Array
  /** The column of the timer that ends the node, or -1. */
  readonly deadline: Int32Array
  readonly params: readonly Params[]
  /** Three numbers for each term: an operation and its two operands. */
  readonly expressions: Float64Array

  readonly kinds: readonly NodeKind[]
  /** What each column of an agent's state holds. */
  readonly columns: readonly ColumnStore[]
  /** The column of the step until which the agent sleeps, or -1 if it never does. */
  readonly alarm: number
  /** Some watched key can change from outside an agent: it is a squad's or the world's, or it holds an entity. */
  readonly watchesShared: boolean
  readonly slots: readonly Slot[]
  readonly keys: readonly TableKey[]
  readonly ports: readonly TablePorts[]
  /** The signals that it listens for, and the names of those that it sends. */
  readonly signals: readonly TableSignal[]
  readonly sent: readonly string[]
  /** The game's functions and constants. Generated code knows them only by position. */
  readonly values: readonly unknown[]
  /** What makes each of a population's helpers. */
  readonly helpers: readonly ((population: never) => object)[]
}

/** The indices of a node's children. */
export function childrenOf(end: ArrayLike<number>, node: number): number[] {
  const children = []
  for (let child = node + 1; child < end[node]; child = end[child]) children.push(child)
  return children
}
