import type { Allocate } from '../threads/index.ts'
import type { Walkers } from './walkers.ts'

/** Metres within which people notice each other, and the height of a strip. */
export const SIGHT = 1.5

/** Offsets into a row of `before`: what a person's move overwrites, and their neighbours still need. */
export const Before = { X: 0, Y: 1, Vx: 2, Vy: 3, BorrowedRank: 4, Size: 5 } as const

/** Everyone who moves in full this step, sorted by the strip across the map that they are in, then by id. */
export interface Strips {
  /** Where each strip starts in `ids`. The first is empty, and so are the last two. */
  readonly starts: Int32Array
  readonly ids: Int32Array
  readonly before: Float32Array
}

export const stripAt = (y: number) => (y * (1 / SIGHT) + 1) | 0

export const createStarts = (height: number, allocate: Allocate) => allocate(Int32Array, stripAt(height) + 4)

export const createStrips = (starts: Int32Array, capacity: number, allocate: Allocate): Strips => ({
  starts,
  ids: allocate(Int32Array, capacity),
  before: allocate(Float32Array, capacity * Before.Size),
})

/** The second half of a counting sort: `starts` holds each strip's count on entry. */
export function fillStrips(
  { starts, ids, before }: Strips,
  walkers: Walkers,
  chosen: Int32Array,
  count: number,
): void {
  const { x, y, vx, vy, borrowedRank } = walkers
  accumulate(starts)
  for (let i = count - 1; i >= 0; i--) {
    const id = chosen[i]
    const place = --starts[stripAt(y[id])]
    const row = place * Before.Size
    ids[place] = id
    before[row + Before.X] = x[id]
    before[row + Before.Y] = y[id]
    before[row + Before.Vx] = vx[id]
    before[row + Before.Vy] = vy[id]
    before[row + Before.BorrowedRank] = borrowedRank[id]
  }
}

/** Turns counts into running totals. */
export function accumulate(counts: Int32Array): void {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1]
}
