import type { Allocate } from '../threads/index.ts'

/** A slab has enough people to be worth a sweep of the map's width, and few enough to stay in cache. */
const SMALLEST_SLAB = 1536
const LARGEST_SLAB = 8192
/** A slab also lines up the strip on either side of it, which this many of its own make up for. */
const FEWEST_STRIPS = 8
export const STRIDERS_PER_TASK = 2048

/** A step's moves, cut into tasks: first slabs of strips for the full model, then runs of striders. */
export interface Tasks {
  /** Slab `s` is the strips from `cuts[s]` up to `cuts[s + 1]`. */
  readonly cuts: Int32Array
  /** Indexed by `Count`. */
  readonly counts: Int32Array
}

export const Count = { Steps: 0, Slabs: 1, Striders: 2, Size: 3 } as const

export const createTasks = (strips: number, allocate: Allocate): Tasks => ({
  cuts: allocate(Int32Array, strips),
  counts: allocate(Int32Array, Count.Size),
})

/** Returns how many slabs it made. They shrink towards the end, so that threads finish together. */
export function cutSlabs({ cuts }: Tasks, starts: Int32Array, threads: number): number {
  const end = starts.length - 2
  let slabs = 0
  let strip = 1
  while (strip < end && starts[strip + 1] === 0) strip++
  cuts[0] = strip
  while (starts[strip] < starts[end]) {
    const left = starts[end] - starts[strip]
    const share = threads === 1 ? left : left / (2 * threads)
    const full = starts[strip] + Math.min(left, LARGEST_SLAB, Math.max(SMALLEST_SLAB, share))
    strip = Math.min(strip + FEWEST_STRIPS, end)
    while (starts[strip] < full) strip++
    cuts[++slabs] = strip
  }
  return slabs
}
