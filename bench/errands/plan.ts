import { readFileSync } from 'node:fs'
import { type CellMap, createCellMap, createRandom, Ground, type Point, type Random } from '@bt-ecs/sim'
import { readMovingAiMap } from '@bt-ecs/sim/formats'
import { scatter } from '../../scripts/validate/people.ts'
import { sharedPath } from '../../test/shared.ts'

export const PARIS = sharedPath('maps/movingai/Paris_1_512.map')
export const SPEED = 1.34
const WITHIN = 1
/** An errand ends this far from the last, in a straight line. */
const [NEAREST, FURTHEST] = [10, 50]
/** Points keep this far from walls, so that they are on the floor of every contestant. */
const CLEARANCE = 0.5

/** What every contestant is asked to do. */
export interface Plan {
  readonly map: CellMap
  /** For each person, where they start and then where they go, in order. */
  readonly stops: readonly (readonly Point[])[]
  /** Metres from a stop that count as arriving. */
  readonly within: number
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

const isIn =
  (map: CellMap, region: number) =>
  ({ x, y }: Point) =>
    [-CLEARANCE, 0, CLEARANCE].every((dx) =>
      [-CLEARANCE, 0, CLEARANCE].every((dy) => map.regionAt(x + dx, y + dy) === region),
    )

function nextStop(from: Point, random: Random, isAllowed: (point: Point) => boolean): Point {
  for (;;) {
    const [x, y] = [from.x, from.y].map((value) => value + random.between(-FURTHEST, FURTHEST))
    const distance = Math.hypot(x - from.x, y - from.y)
    if (distance >= NEAREST && distance <= FURTHEST && isAllowed({ x, y })) return { x, y }
  }
}

/** Random errands in the streets of Paris, enough for some seconds. Walls play no part in choosing them. */
export function planParis(people: number, cellSize: number, seconds: number): Plan {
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
  const isInStreet = isIn(map, streets)
  const errands = 2 + Math.ceil((seconds * SPEED) / (NEAREST - 2 * WITHIN))
  const stops = scatter(people, [0, 0, width, height], random, isInStreet).map((start) => {
    const points = [start]
    for (let i = 0; i < errands; i++) points.push(nextStop(points[i], random, isInStreet))
    return points
  })
  return { map, stops, within: WITHIN }
}

/** A square with a pillar of 2 m in every 10, and a goal in each quarter. People go from one to another at random. */
export function planPillars(people: number, density: number, seconds: number): Plan {
  const side = Math.round(Math.sqrt(people / density / 0.96))
  const isPillar = (at: number) => Math.floor(at) % 10 === 4 || Math.floor(at) % 10 === 5
  const ground = Array.from({ length: side * side }, (_, cell) =>
    isPillar(cell % side) && isPillar(cell / side) ? Ground.Wall : Ground.Open,
  )
  const map = createCellMap({ width: side, height: side, ground })
  const [near, far] = [0.2, 0.8].map((share) => 10 * Math.round((share * side) / 10))
  const goals = [near, far].flatMap((x) => [near, far].map((y) => ({ x, y })))
  const within = side / 8
  const random = createRandom(1)
  const legs = 2 + Math.ceil((seconds * SPEED) / (far - near - 2 * within))
  const stops = scatter(people, [0, 0, side, side], random, isIn(map, map.regionAt(near, near))).map(
    (start) => {
      let goal = Math.floor(4 * random.next())
      const next = () => {
        goal = (goal + 1 + Math.floor(3 * random.next())) % 4
        return goals[goal]
      }
      return [start, ...Array.from({ length: legs }, next)]
    },
  )
  return { map, stops, within }
}
