import { Stance, type Walkers } from './walkers.ts'

/** The lineup is sorted from left to right into bins, this many to the metre. */
export const BINS_PER_METRE = 4

/** What the others need to know of someone's intent. */
export const Role = { Walking: 0, Standing: 1, Fixed: 2, Player: 3 } as const

/** The old state of everyone who moves in full this step, sorted by bin and then by id. */
export class Lineup {
  count = 0
  /** Who is to be lined up, in ascending order. */
  readonly chosen: Int32Array
  /** Where each bin starts in the sorted columns. One more entry ends the last bin. */
  readonly binStarts: Int32Array
  readonly ids: Int32Array
  readonly x: Float32Array
  readonly y: Float32Array
  readonly vx: Float32Array
  readonly vy: Float32Array
  /** The wanted direction as a unit vector; zero when standing. */
  readonly wantX: Float32Array
  readonly wantY: Float32Array
  readonly remaining: Float32Array
  /** Of two people who touch, the lower rank has right of way: `remaining`, or less if borrowed. */
  readonly rank: Float32Array
  readonly goal: Int32Array
  readonly role: Uint8Array

  constructor(width: number, capacity: number) {
    this.chosen = new Int32Array(capacity)
    this.binStarts = new Int32Array(Math.ceil(width * BINS_PER_METRE) + 2)
    this.ids = new Int32Array(capacity)
    this.x = new Float32Array(capacity)
    this.y = new Float32Array(capacity)
    this.vx = new Float32Array(capacity)
    this.vy = new Float32Array(capacity)
    this.wantX = new Float32Array(capacity)
    this.wantY = new Float32Array(capacity)
    this.remaining = new Float32Array(capacity)
    this.rank = new Float32Array(capacity)
    this.goal = new Int32Array(capacity)
    this.role = new Uint8Array(capacity)
  }

  /** A counting sort of `chosen` into `ids`. */
  sort({ x }: Walkers): void {
    const { chosen, ids, count, binStarts } = this
    this.#countBins(x)
    accumulate(binStarts)
    for (let i = count - 1; i >= 0; i--) ids[--binStarts[(x[chosen[i]] * BINS_PER_METRE) | 0]] = chosen[i]
  }

  #countBins(x: Float32Array): void {
    const { chosen, count } = this
    const counts = this.binStarts.fill(0)
    for (let i = 0; i < count; i++) counts[(x[chosen[i]] * BINS_PER_METRE) | 0]++
  }

  /** Copies the state of a range of sorted people. Whatever is not finite stops here. */
  gather(walkers: Walkers, from: number, to: number): void {
    const { ids, x, y, vx, vy, wantX, wantY, remaining, rank, goal, role } = this
    for (let i = from; i < to; i++) {
      const id = ids[i]
      x[i] = walkers.x[id]
      y[i] = walkers.y[id]
      const sane = Math.abs(walkers.vx[id]) + Math.abs(walkers.vy[id]) < 100
      vx[i] = sane ? walkers.vx[id] : 0
      vy[i] = sane ? walkers.vy[id] : 0
      remaining[i] = walkers.remaining[id]
      rank[i] = Math.min(walkers.borrowedRank[id], remaining[i])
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

/** Turns counts into running totals. */
export function accumulate(counts: Int32Array): void {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1]
}
