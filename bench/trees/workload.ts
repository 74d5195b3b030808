import { action, type BehaviorSystem, condition, effect, type Node, type Schema, Status } from 'bt-ecs'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { AGENTS, act, advance, begin, end } from './game.ts'

/** One piece of logic, written twice. */
export interface Workload {
  readonly tree: Node
  readonly blackboard?: Schema
  /** Ticks every agent once. `now` counts steps from 1. */
  byHand(now: number): void
  /** Gives the agents their keys, before the first step. */
  equip?(ai: BehaviorSystem): void
  /** Plays the game between steps, off the clock, in place of `changeWorld`. */
  prepare?(): void
  /** What the game tells the system before a step. It is on the clock. */
  tell?(ai: BehaviorSystem, now: number): void
}

export const is = (test: (eid: number) => boolean) => condition(test.name || 'test', test)

/** An action that takes this many steps after the one that starts it. */
export const task = (id: number, steps: number) =>
  action(`task ${id}`, {
    start: (eid) => begin(eid, id),
    tick: (eid) => (advance(eid, steps) ? Status.Success : Status.Running),
    stop: (eid) => end(eid),
  })

export const deed = (id: number) => effect(`deed ${id}`, (eid) => act(eid, id))

/** What follows is the hand-written counterpart: a state for each agent, and columns made as needed. */
export const column = () => new Int32Array(AGENTS + 1)

/** The agent's task, or a state from `WAITING` up that has nothing to stop, or 0. */
export const doing = new Uint8Array(AGENTS + 1)
export const WAITING = 200

export function drop(eid: number): void {
  if (doing[eid] === 0) return
  if (doing[eid] < WAITING) end(eid)
  doing[eid] = 0
}

/** Begins or goes on with a task. Returns true when it is done. */
export function perform(eid: number, id: number, steps: number): boolean {
  if (doing[eid] !== id) {
    drop(eid)
    doing[eid] = id
    begin(eid, id)
    return false
  }
  if (!advance(eid, steps)) return false
  doing[eid] = 0
  end(eid)
  return true
}

/** Does a deed in place of any task. */
export function instead(eid: number, id: number): void {
  act(eid, id)
  drop(eid)
}

const streams = column().map((_, eid) => mix(eid - 1))

/** The numbers that `ctx.random()` gives with seed 0, so that both sides make the same choices. */
export function random(eid: number): number {
  streams[eid] += 0x9e3779b9
  return (mix(streams[eid]) >>> 2) / 0x40000000
}
