import { type Allocate, allocateOwn } from '../threads/index.ts'

/** How a person answers to the people around them. */
export const Stance = {
  /** Walks round others, and makes way a little when standing. */
  Free: 0,
  /** Never moves, as when seated or prone. */
  Fixed: 1,
  /** Goes exactly where the game wants, stopped only by walls. The crowd makes way. */
  Player: 2,
} as const
export type Stance = (typeof Stance)[keyof typeof Stance]

/**
 * One column per field, indexed by id; usable as a bitECS component. The object stays the same, but its
 * arrays are replaced when storage grows, so do not keep one across `add` or `load`.
 */
export interface Walkers {
  /** Input: the wanted direction, of any length. Zero or not finite means standing. */
  wantX: Float32Array
  wantY: Float32Array
  /** Input: the wanted speed in m/s, of which at most 10 counts. Starts at 0, which means standing. */
  wantSpeed: Float32Array
  /** Input: of two people with the same goal, the nearer has right of way. Starts at -1, for none. */
  goal: Int32Array
  /** Input: metres left to the goal. Starts at Infinity. */
  remaining: Float32Array
  /** Input: metres to the route's next turn, where a distant person's stride should end. Starts at Infinity. */
  straight: Float32Array
  /** Input: a `Stance`. Starts as `Free`. */
  stance: Uint8Array

  /** Output: the position in metres. For a distant person, the end of the stride they are taking. */
  x: Float32Array
  y: Float32Array
  /** Output: the velocity in m/s. */
  vx: Float32Array
  vy: Float32Array
  /** Output: the unit vector the person faces. May be written to turn someone who is standing. */
  headingX: Float32Array
  headingY: Float32Array
  /** Output: the body's radius in metres. Change it with `setRadius`. */
  radius: Float32Array
  /** Output: the steps between moves that `setDetail` asked for, or 0 where the id is not in use. */
  period: Uint8Array

  /** Internal: the slot of the schedule that holds the next move. */
  slot: Uint8Array
  /** Internal: right of way borrowed from a neighbour, as metres to a goal. */
  borrowedRank: Float32Array
  /** Internal: steps spent held up or, below zero, steps left of pushing past. */
  waited: Int16Array
  /** Internal: builds up while held up between a wall and another stream, and wears off. */
  squeeze: Uint8Array
  /** Internal: steps left of a detour round someone who stands in the way; the sign is the side. */
  detour: Int8Array
}

export function createWalkers(capacity: number, allocate: Allocate = allocateOwn): Walkers {
  const floats = () => allocate(Float32Array, capacity)
  return {
    wantX: floats(),
    wantY: floats(),
    wantSpeed: floats(),
    goal: allocate(Int32Array, capacity),
    remaining: floats(),
    straight: floats(),
    stance: allocate(Uint8Array, capacity),
    x: floats(),
    y: floats(),
    vx: floats(),
    vy: floats(),
    headingX: floats(),
    headingY: floats(),
    radius: floats(),
    period: allocate(Uint8Array, capacity),
    slot: allocate(Uint8Array, capacity),
    borrowedRank: floats(),
    waited: allocate(Int16Array, capacity),
    squeeze: allocate(Uint8Array, capacity),
    detour: allocate(Int8Array, capacity),
  }
}

export const columnNames = (walkers: Walkers) => Object.keys(walkers) as (keyof Walkers)[]

/** New columns of the given length, holding as much of the old ones as fits. */
export function copyWalkers(walkers: Walkers, capacity: number, allocate?: Allocate): Walkers {
  const copy = createWalkers(capacity, allocate)
  for (const name of columnNames(copy)) copy[name].set(walkers[name].subarray(0, capacity))
  return copy
}

/** Writes every input and output, so that a reused id inherits nothing. */
export function resetWalker(walkers: Walkers, id: number): void {
  walkers.wantX[id] = walkers.wantY[id] = walkers.wantSpeed[id] = 0
  walkers.x[id] = walkers.y[id] = walkers.vx[id] = walkers.vy[id] = 0
  walkers.period[id] = walkers.slot[id] = walkers.detour[id] = walkers.waited[id] = walkers.squeeze[id] = 0
  walkers.goal[id] = -1
  walkers.remaining[id] = walkers.straight[id] = walkers.borrowedRank[id] = Infinity
  walkers.stance[id] = Stance.Free
  walkers.headingX[id] = 1
  walkers.headingY[id] = 0
}
