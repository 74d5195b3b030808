import * as bodySize from '../map/body-size.ts'

const MAX_BODY_RADIUS = bodySize.MAX_BODY_RADIUS
const MIN_BODY_RADIUS = bodySize.MIN_BODY_RADIUS
const USUAL = Math.fround(bodySize.BODY_RADIUS)
/** A body counts as at most this many people in its square, so that one alone never packs it. */
const MOST_BULK = 9

/** The girth of a radius in the column, which may have been overwritten with anything. */
export const safeGirth = (radius: number) =>
  radius >= MIN_BODY_RADIUS && radius <= MAX_BODY_RADIUS ? radius - USUAL : 0

/** The class of a body's size, which makes way for every higher one. A person's is 0, and each is twice the last. */
export function heftOf(girth: number): number {
  const radius = USUAL + girth + 1e-6
  return radius < 0.15 ? -1 : radius < 0.3 ? 0 : radius < 0.6 ? 1 : radius < 1.2 ? 2 : 3
}

/** How many quarters of a person's ground a body takes beyond one person's. */
export function surplusOf(girth: number): number {
  const scale = 1 + girth * (1 / USUAL)
  return ((4 * Math.min(scale * scale, MOST_BULK) + 0.5) | 0) - 4
}
