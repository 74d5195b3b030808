import { Stance, type Walkers } from './walkers.ts'

/** Metres within which people notice each other, and the height of a strip. */
export const SIGHT = 1.5
/** Along a strip, people are sorted into bins this many to the metre. */
const BINS_PER_METRE = 4
/** A key is a strip and a bin. Adding this gives the same bin one strip down. */
export const NEXT_STRIP = 1 << 16
export const BINS_IN_SIGHT = SIGHT * BINS_PER_METRE
/** Metres along the longest side of a map that keys, and 32-bit positions, serve. */
export const LONGEST_SIDE = 16_000

/** What the others need to know of someone's intent. */
export const Role = { Walking: 0, Standing: 1, Fixed: 2, Player: 3 } as const

/**
 * The old state of everyone who moves in full this step, sorted by strip, then along it, then by id.
 * Neighbours lie in three short runs, and the cost does not depend on the size of the map.
 */
export class Lineup {
  count = 0
  readonly ids: Int32Array
  /** Ends with a key above all others. */
  readonly keys: Int32Array
  readonly x: Float32Array
  readonly y: Float32Array
  readonly vx: Float32Array
  readonly vy: Float32Array
  /** The wanted direction as a unit vector; zero when standing. */
  readonly wantX: Float32Array
  readonly wantY: Float32Array
  readonly remaining: Float32Array
  readonly goal: Int32Array
  readonly role: Uint8Array
  readonly #halfSortedIds: Int32Array
  readonly #halfSortedKeys: Int32Array
  readonly #binStarts: Int32Array
  readonly #stripStarts: Int32Array

  constructor(width: number, height: number, capacity: number) {
    this.ids = new Int32Array(capacity)
    this.keys = new Int32Array(capacity + 1)
    this.x = new Float32Array(capacity)
    this.y = new Float32Array(capacity)
    this.vx = new Float32Array(capacity)
    this.vy = new Float32Array(capacity)
    this.wantX = new Float32Array(capacity)
    this.wantY = new Float32Array(capacity)
    this.remaining = new Float32Array(capacity)
    this.goal = new Int32Array(capacity)
    this.role = new Uint8Array(capacity)
    this.#halfSortedIds = new Int32Array(capacity)
    this.#halfSortedKeys = new Int32Array(capacity)
    this.#binStarts = new Int32Array(Math.ceil(width * BINS_PER_METRE) + 1)
    this.#stripStarts = new Int32Array(Math.ceil(height / SIGHT) + 1)
  }

  /** Sorts the first `count` of `ids`, with one counting sort by bin and another by strip. */
  sort({ x, y }: Walkers): void {
    const { ids, keys, count } = this
    const binStarts = this.#binStarts.fill(0)
    const stripStarts = this.#stripStarts.fill(0)
    const halfSortedIds = this.#halfSortedIds
    const halfSortedKeys = this.#halfSortedKeys
    for (let i = 0; i < count; i++) {
      const bin = (x[ids[i]] * BINS_PER_METRE) | 0
      const strip = (y[ids[i]] * (1 / SIGHT)) | 0
      keys[i] = (strip << 16) | bin
      binStarts[bin]++
      stripStarts[strip]++
    }
    countsToStarts(binStarts)
    countsToStarts(stripStarts)
    for (let i = 0; i < count; i++) {
      const to = binStarts[keys[i] & 0xffff]++
      halfSortedIds[to] = ids[i]
      halfSortedKeys[to] = keys[i]
    }
    for (let i = 0; i < count; i++) {
      const to = stripStarts[halfSortedKeys[i] >> 16]++
      ids[to] = halfSortedIds[i]
      keys[to] = halfSortedKeys[i]
    }
    keys[count] = 0x3fff_ffff
  }

  /** Copies the state of a range of sorted people. Whatever is not finite stops here. */
  gather(walkers: Walkers, from: number, to: number): void {
    const { ids, x, y, vx, vy, wantX, wantY, remaining, goal, role } = this
    for (let i = from; i < to; i++) {
      const id = ids[i]
      x[i] = walkers.x[id]
      y[i] = walkers.y[id]
      const sane = Math.abs(walkers.vx[id]) + Math.abs(walkers.vy[id]) < 100
      vx[i] = sane ? walkers.vx[id] : 0
      vy[i] = sane ? walkers.vy[id] : 0
      remaining[i] = walkers.remaining[id]
      goal[i] = walkers.goal[id]
      const stance = walkers.stance[id]
      const length = Math.sqrt(walkers.wantX[id] * walkers.wantX[id] + walkers.wantY[id] * walkers.wantY[id])
      const walks = length > 0 && length < Infinity && walkers.wantSpeed[id] > 0 && stance !== Stance.Fixed
      wantX[i] = walks ? walkers.wantX[id] / length : 0
      wantY[i] = walks ? walkers.wantY[id] / length : 0
      if (stance === Stance.Player) role[i] = Role.Player
      else if (stance === Stance.Fixed) role[i] = Role.Fixed
      else role[i] = walks ? Role.Walking : Role.Standing
    }
  }
}

function countsToStarts(counts: Int32Array): void {
  for (let i = 0, start = 0; i < counts.length; i++) {
    const count = counts[i]
    counts[i] = start
    start += count
  }
}
