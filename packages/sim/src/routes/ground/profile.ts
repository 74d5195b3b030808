import { cellsAcross, girthOf, wallMargin } from '../../map/body-size.ts'
import type { MapView } from '../../map/cell-map.ts'
import type { Kinds } from '../types.ts'

/** The size, the kind and the profile of people, and of all bodies that their routes suit. */
export const USUAL = 0

/** Bodies of one profile, which is a size and a kind, share their routes. Kinds count from 1. */
export const profileOf = (size: number, kind: number) => size | (kind << 16)
export const sizeIn = (profile: number) => profile & 0xffff
export const kindIn = (profile: number) => profile >> 16

/** Beyond the usual, a size is the cells across the gaps that a body needs. */
export function sizeOf(radius: number, cellSize: number, clearance: number): number {
  const across = cellsAcross(radius, cellSize)
  const isSuited = girthOf(radius) <= 0 || (across === 1 && wallMargin(radius, cellSize) <= clearance)
  return isSuited ? USUAL : across
}

/** Metres by which walls are thicker for a size. A goal is as much nearer, since a body cannot be nearer a wall. */
export const paddingOf = (size: number, cellSize: number) => (Math.max(size - 1, 0) * cellSize) / 2

/** Metres to take off a position, both ways, to find it on the `BodyMap` for a size. */
export const offsetOf = (size: number, cellSize: number) => (size > 0 && size % 2 === 0 ? cellSize / 2 : 0)

/** For each kind, in order, what each cell costs it: 0 where it is barred. */
export function costsOfKinds({ width, cellSize, cost }: MapView, kinds: Kinds): Uint8Array[] {
  return Object.entries(kinds).map(([name, costOf]) =>
    cost.map((usual, cell) => {
      const x = ((cell % width) + 0.5) * cellSize
      const y = (Math.floor(cell / width) + 0.5) * cellSize
      const own = costOf(usual, { x, y })
      if (own === Infinity) return 0
      if (Number.isInteger(own) && own >= 1 && own <= 255) return own
      throw new RangeError(
        `The cost for the kind "${name}" at ${x}, ${y} must be a whole number from 1 to 255 or Infinity, not ${own}`,
      )
    }),
  )
}
