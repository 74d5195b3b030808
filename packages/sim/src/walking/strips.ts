import type { Allocate } from '../threads/index.ts'
import * as measures from './measures.ts'

const SIGHT = measures.SIGHT

const STRIPS_PER_METRE = 1 / SIGHT

/** A slab has enough people to be worth a sweep of the map's width, and few enough to share out evenly. */
const SMALLEST_SLAB = 3400
const LARGEST_SLAB = 8192
/** A slab also lines up a strip on either side, or four for the largest bodies. This many make up for that. */
const FEWEST_STRIPS = 8

/** Everyone who moves in full this step, sorted by the strip across the map that they are in, then by id. */
export interface Strips {
  readonly ids: Int32Array
  /** Where each strip starts in `ids`. The first is empty, and so are the last two. */
  readonly starts: Int32Array
  /** Slab `s` is the strips from `cuts[s]` up to `cuts[s + 1]`. */
  readonly cuts: Int32Array
}

/** Strips count from 1. */
export const stripAt = (y: number) => (y * STRIPS_PER_METRE + 1) | 0

/** Strips for a map of some height in metres, with room for `capacity` people. */
export const createStrips = (height: number, capacity: number, allocate: Allocate): Strips => ({
  ids: allocate(Int32Array, capacity),
  starts: allocate(Int32Array, stripAt(height) + 4),
  cuts: allocate(Int32Array, stripAt(height) + 4),
})

/** A counting sort of the first `count` of `due` by their marks. Those with a negative mark are left out. */
export function fillStrips({ ids, starts }: Strips, due: Int32Array, marks: Int16Array, count: number): void {
  starts.fill(0)
  for (let i = 0; i < count; i++) {
    const strip = marks[due[i]]
    if (strip >= 0) starts[strip]++
  }
  for (let strip = 1; strip < starts.length; strip++) starts[strip] += starts[strip - 1]
  for (let i = count - 1; i >= 0; i--) {
    const id = due[i]
    const strip = marks[id]
    if (strip >= 0) ids[--starts[strip]] = id
  }
}

/**
 * Returns how many slabs it made. They shrink towards the end, so that threads finish together. The cuts must
 * not depend on how many threads there are, since people along one see the other side before or after its move.
 */
export function cutSlabs({ starts, cuts }: Strips): number {
  const end = starts.length - 2
  let slabs = 0
  let strip = 1
  while (strip < end && starts[strip + 1] === 0) strip++
  cuts[0] = strip
  while (starts[strip] < starts[end]) {
    const left = starts[end] - starts[strip]
    const full = starts[strip] + Math.min(left, LARGEST_SLAB, Math.max(SMALLEST_SLAB, left >> 2))
    strip = Math.min(strip + FEWEST_STRIPS, end)
    while (starts[strip] < full) strip++
    cuts[++slabs] = strip
  }
  return slabs
}
