import { readFileSync } from 'node:fs'
import { type CellMap, createRandom, type Point, type Random } from '@bt-ecs/sim'
import { readMovingAiMap } from '@bt-ecs/sim/formats'
import { scatter } from '../../scripts/validate/people.ts'
import { sharedPath } from '../../test/shared.ts'

export const PARIS = sharedPath('maps/movingai/Paris_1_512.map')
export const SPEED = 1.34
/** Metres from an errand's point that count as arriving. */
export const WITHIN = 1
/** An errand ends this far from the last, in a straight line. */
const [NEAREST, FURTHEST] = [10, 50]
/** Points keep this far from walls, so that they are on the floor of every contestant. */
const CLEARANCE = 0.5

/** What every contestant is asked to do. */
export interface Plan {
  readonly map: CellMap
  /** For each person, where they start and then where they go, in order. */
  readonly stops: readonly (readonly Point[])[]
}

/** A crowd that follows a plan. People are numbered as in `stops`. */
export interface Runners {
  /** Off the clock, before each step. */
  prepare?(): void
  step(): void
  positions(): { x: Float32Array; y: Float32Array }
  /** For each person, the stop that they are bound for. */
  readonly bound: Int32Array
  /** How many are waiting for a route. */
  waiting(): number
  /** Counts since the start, where the contestant has them. */
  totals?(): { searches: number; treesWalked: number }
  dispose(): void
}

function nextStop(from: Point, random: Random, isAllowed: (point: Point) => boolean): Point {
  for (;;) {
    const [x, y] = [from.x, from.y].map((value) => value + random.between(-FURTHEST, FURTHEST))
    const distance = Math.hypot(x - from.x, y - from.y)
    if (distance >= NEAREST && distance <= FURTHEST && isAllowed({ x, y })) return { x, y }
  }
}

/** Random errands in the streets of Paris, enough for some seconds. Walls play no part in choosing them. */
export function planErrands(people: number, cellSize: number, seconds: number): Plan {
  const map = readMovingAiMap(readFileSync(PARIS, 'utf8'), { cellSize })
  const [width, height] = [map.width * cellSize, map.height * cellSize]
  const random = createRandom(1)
  const sample = Array.from({ length: 101 }, () =>
    map.regionAt(random.between(0, width), random.between(0, height)),
  )
  // Courtyards are regions of their own. The streets hold most of the map.
  const [streets] = [...new Set(sample)].filter(
    (region) => sample.filter((each) => each === region).length > 50,
  )
  const isInStreet = ({ x, y }: Point) =>
    [-CLEARANCE, 0, CLEARANCE].every((dx) =>
      [-CLEARANCE, 0, CLEARANCE].every((dy) => map.regionAt(x + dx, y + dy) === streets),
    )
  const errands = 2 + Math.ceil((seconds * SPEED) / (NEAREST - 2 * WITHIN))
  const stops = scatter(people, [0, 0, width, height], random, isInStreet).map((start) => {
    const points = [start]
    for (let i = 0; i < errands; i++) points.push(nextStop(points[i], random, isInStreet))
    return points
  })
  return { map, stops }
}
