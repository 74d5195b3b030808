import { DIRECTION_X, DIRECTION_Y, isAgainst } from '../../map/ground.ts'
import { PANIC_TERRAIN } from '../../map/rectangles.ts'

/** Makes a calm person who finds themselves on panic-only ground leave it by a short way. */
const TRESPASS_COST = 4

/**
 * What it costs to walk `dx`, `dy` over a terrain. Crossing a preferred direction costs half as much again
 * as following it, and going against it twice as much. `barred` is `barredTerrain` for the walker.
 */
export function walkingCost(terrain: number, barred: number, dx: number, dy: number): number {
  const length = Math.sqrt(dx * dx + dy * dy)
  if (terrain === 1) return length
  const direction = (terrain >> 8) & 15
  const against = direction === 0 ? 0 : length - dx * DIRECTION_X[direction] - dy * DIRECTION_Y[direction]
  return (terrain & 255) * (terrain & barred ? TRESPASS_COST : 1) * (length + against / 2)
}

/** Whether one-way ground bars a step from one terrain into another. */
export const isWrongWay = (from: number, into: number, across: number, down: number) =>
  isAgainst(from >> 8, across, down) || isAgainst(into >> 8, across, down)

/** The terrain bit that a walker may leave but never enter. */
export const barredTerrain = (panic: boolean) => (panic ? 0 : PANIC_TERRAIN)

// Without `Math.` these are short enough that V8 always inlines them, so their numbers are never boxed.
const { max, min, sqrt } = Math

export const clamp = (value: number, least: number, most: number) => min(max(value, least), most)

export const lengthOf = (dx: number, dy: number) => sqrt(dx * dx + dy * dy)
