import { cellsAcross, girthOf, wallMargin } from '../../map/body-size.ts'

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
