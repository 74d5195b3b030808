import { cellsAcross, girthOf, wallMargin } from '../../map/body-size.ts'

/** The size of people, and of all bodies that their routes suit. */
export const USUAL_SIZE = 0

/** Bodies of one size share their routes. Beyond the usual, a size is the cells across the gaps that it needs. */
export function sizeOf(radius: number, cellSize: number, clearance: number): number {
  const across = cellsAcross(radius, cellSize)
  const isSuited = girthOf(radius) <= 0 || (across === 1 && wallMargin(radius, cellSize) <= clearance)
  return isSuited ? USUAL_SIZE : across
}

/** Metres by which walls are thicker for a size. A goal is as much nearer, since a body cannot be nearer a wall. */
export const paddingOf = (size: number, cellSize: number) => (Math.max(size - 1, 0) * cellSize) / 2

/** Metres to take off a position, both ways, to find it on the `ErodedMap` for a size. */
export const offsetOf = (size: number, cellSize: number) => (size > 0 && size % 2 === 0 ? cellSize / 2 : 0)
