import type { Place, Point } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'

/** Metres from one person in a queue to the next. */
const QUEUE_GAP = 0.7
/** The most spots that a place has for each square metre, in a line, and in all. */
const DENSEST = 4
const LONGEST_LINE = 200
const LARGEST_AUDIENCE = 100_000
const GOLDEN_ANGLE = 2.399963229728653

/** Where the visitors of a map's places stand, in metres. */
export interface Spots {
  readonly x: Float32Array
  readonly y: Float32Array
  /** The spots of place `p` are those from `first[p]` up to `first[p + 1]`, the best one first. */
  readonly first: Int32Array
}

export function layOutSpots(places: readonly Place[]): Spots {
  const first = new Int32Array(places.length + 1)
  for (const [index, place] of places.entries()) first[index + 1] = first[index] + countSpots(place)
  const x = new Float32Array(first[places.length])
  const y = new Float32Array(x.length)
  for (const [index, place] of places.entries())
    for (const [i, spot] of layOut(place).entries()) {
      x[first[index] + i] = spot.x
      y[first[index] + i] = spot.y
    }
  return { x, y, first }
}

function countSpots({ kind, radius, capacity }: Place): number {
  if (kind === 'stall' || kind === 'bench') return Math.min(capacity, LONGEST_LINE)
  return Math.min(capacity, Math.ceil(DENSEST * Math.PI * radius * radius) || 1, LARGEST_AUDIENCE)
}

function layOut(place: Place): Point[] {
  const { kind, x, y, facing, radius } = place
  const length = countSpots(place)
  const at = (ahead: number, aside: number) => ({
    x: x + facing.x * ahead - facing.y * aside,
    y: y + facing.y * ahead + facing.x * aside,
  })
  if (kind === 'stall') return Array.from({ length }, (_, i) => at(-i * QUEUE_GAP, 0))
  if (kind === 'bench') return Array.from({ length }, (_, i) => at(0, radius * ((2 * i + 1) / length - 1)))
  return Array.from({ length }, (_, i) => {
    const out = radius * Math.sqrt(i / length)
    return [out * cos(i * GOLDEN_ANGLE), out * sin(i * GOLDEN_ANGLE)]
  })
    .sort((a, b) => b[0] - a[0])
    .map(([ahead, aside]) => at(ahead, aside))
}
