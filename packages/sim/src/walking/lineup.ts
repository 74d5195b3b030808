import { accumulate, Before, type Strips, stripAt } from './strips.ts'
import { Stance, type Walkers } from './walkers.ts'

/** The lineup is sorted from left to right into bins, this many to the metre. */
export const BINS_PER_METRE = 4
export const binAt = (x: number) => (x * BINS_PER_METRE) | 0

/** What the others need to know of someone's intent. */
export const Role = { Walking: 0, Standing: 1, Fixed: 2, Player: 3 } as const

/** The old state of the people in some strips, sorted by bin, then by strip, then by id. */
export class Lineup {
  count = 0
  /** Where each bin starts in the sorted columns. One more entry ends the last bin. */
  readonly binStarts: Int32Array
  readonly ids: Int32Array
  readonly strip: Int32Array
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
    this.strip = new Int32Array(capacity)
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

  /** A counting sort of a range of the strips' people. */
  fill(strips: Strips, walkers: Walkers, from: number, to: number): void {
    const { before } = strips
    const counts = this.binStarts.fill(0)
    for (let place = from; place < to; place++) counts[binAt(before[place * Before.Size + Before.X])]++
    accumulate(counts)
    this.count = to - from
    this.#gather(strips, walkers, from, to)
  }

  /** Copies each person's state to their place. Whatever is not finite stops here. */
  #gather(strips: Strips, walkers: Walkers, from: number, to: number): void {
    const { binStarts, ids, strip, x, y, vx, vy, wantX, wantY, remaining, rank, goal, role } = this
    const { before } = strips
    for (let place = to - 1; place >= from; place--) {
      const id = strips.ids[place]
      const row = place * Before.Size
      const i = --binStarts[binAt(before[row + Before.X])]
      ids[i] = id
      x[i] = before[row + Before.X]
      y[i] = before[row + Before.Y]
      strip[i] = stripAt(y[i])
      const sane = Math.abs(before[row + Before.Vx]) + Math.abs(before[row + Before.Vy]) < 100
      vx[i] = sane ? before[row + Before.Vx] : 0
      vy[i] = sane ? before[row + Before.Vy] : 0
      remaining[i] = walkers.remaining[id]
      rank[i] = Math.min(before[row + Before.BorrowedRank], remaining[i])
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
