import type { Point, Random } from '@bt-ecs/sim'

/** Left, top, right and bottom, in metres. */
export type Rectangle = readonly [number, number, number, number]

/** Centres closer than this many metres overlap deeply: bodies are 0.4 m across. */
const DEEP_OVERLAP = 0.32

/** A free speed in m/s: Weidmann's mean and deviation, cut as Vadere cuts them. */
export const freeSpeed = (random: Random) => Math.max(0.5, Math.min(2.2, random.normal(1.34, 0.26)))

/** Random points in a rectangle, no two of which overlap. */
export function scatter(
  count: number,
  [left, top, right, bottom]: Rectangle,
  random: Random,
  allowed: (point: Point) => boolean = () => true,
): Point[] {
  const apart = 0.36
  const squares = new Map<number, Point[]>()
  const keyOf = ({ x, y }: Point) => Math.floor(y / apart) * 65_536 + Math.floor(x / apart)
  const around = [-65_537, -65_536, -65_535, -1, 0, 1, 65_535, 65_536, 65_537]
  const points: Point[] = []
  for (let tries = 0; points.length < count; tries++) {
    if (tries > 1000 * count) throw new Error(`Only ${points.length} of ${count} people fit`)
    const point = { x: random.between(left + 0.2, right - 0.2), y: random.between(top + 0.2, bottom - 0.2) }
    const key = keyOf(point)
    const touches = (other: Point) => Math.hypot(other.x - point.x, other.y - point.y) < apart
    if (!allowed(point) || around.some((offset) => squares.get(key + offset)?.some(touches))) continue
    squares.set(key, [...(squares.get(key) ?? []), point])
    points.push(point)
  }
  return points
}

/** The people who overlap another deeply. It shares no code with the product's neighbour search. */
export function overlapping(ids: number[], x: ArrayLike<number>, y: ArrayLike<number>): Set<number> {
  const sorted = ids.toSorted((a, b) => x[a] - x[b])
  const found = new Set<number>()
  for (let i = 0; i < sorted.length; i++) {
    const a = sorted[i]
    for (let j = i + 1; j < sorted.length && x[sorted[j]] - x[a] < DEEP_OVERLAP; j++) {
      const b = sorted[j]
      if ((x[b] - x[a]) ** 2 + (y[b] - y[a]) ** 2 < DEEP_OVERLAP ** 2) found.add(a).add(b)
    }
  }
  return found
}
