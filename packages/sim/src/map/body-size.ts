/** Metres from a person's centre to their shoulder, unless they are given another radius. */
export const BODY_RADIUS = 0.2
/** The least metres that a body's radius may be. */
export const MIN_BODY_RADIUS = 0.1
/** The most metres that a body's radius may be. */
export const MAX_BODY_RADIUS = 2

/** A radius as a column holds it, less that of a person: exactly 0 for a person. */
export const girthOf = (radius: number) => Math.fround(radius) - Math.fround(BODY_RADIUS)

export const isBodyRadius = (radius: number) =>
  typeof radius === 'number' && radius >= MIN_BODY_RADIUS && radius <= MAX_BODY_RADIUS

export function checkBodyRadius(id: number, radius: number): void {
  if (isBodyRadius(radius)) return
  throw new RangeError(
    `The radius of person ${id} must be a number from ${MIN_BODY_RADIUS} to ${MAX_BODY_RADIUS} m, not ${radius}.`,
  )
}

/** Keeps a body that fits a gap exactly from being a rounding error too wide for it. */
const HAIR = 1e-4

/** Cells across the narrowest gap that a body passes. Up to a person's size, any gap will do. */
export const cellsAcross = (radius: number, cellSize: number) =>
  girthOf(radius) > 0 ? Math.ceil((2 * Math.fround(radius)) / cellSize - HAIR) : 1

/** Metres that a body's centre keeps from walls: its radius, or a little less if it only just fits its gap. */
export const wallMargin = (radius: number, cellSize: number) =>
  Math.min(radius, (0.45 + (cellsAcross(radius, cellSize) - 1) / 2) * cellSize)
