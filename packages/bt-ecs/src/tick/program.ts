import type { StopReason } from '../definition/status.ts'

/**
 * The functions generated from one node table. `p` is a population (system/agents/population.ts) and `ctx` its
 * frame (system/agents/frame.ts); runtime.ts lists what generated code uses of them.
 */
export interface TickProgram {
  /** Ticks the agents from position `from` up to `to` of the population's due list. */
  run(p: object, ctx: object, from: number, to: number): void
  /** Calls a node's `start` hook. */
  start(p: object, ctx: object, row: number, eid: number, node: number): void
  /** Ends a node that was left running. What its hook throws goes to `p.fail`. */
  halt(p: object, ctx: object, row: number, eid: number, node: number, reason: StopReason): void
}

/** Generated source as a function: it takes the table's values. */
export type TickFactory = (values: readonly unknown[]) => TickProgram

/** What the traced variant of a program reports to, in the order in which things happen. */
export interface Probe {
  begin(population: object, eid: number): void
  enter(node: number): void
  leave(node: number, status: number): void
  /** A running node was stopped. This also happens between ticks. */
  halted(population: object, eid: number, node: number, reason: StopReason): void
  /** The tick, or a hook, threw at this node. */
  threw(population: object, eid: number, node: number): void
}
