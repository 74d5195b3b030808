import { createCellMap, createRandom, createWalking } from '@bt-ecs/sim'
import { overlapping, scatter } from './people.ts'

/** What a comparison needs of a crowd on an open square. Ids count from 0 in the order of adding. */
export interface SquareCrowd {
  add(x: number, y: number, speed: number): void
  /** Sends someone in a unit direction. */
  head(id: number, directionX: number, directionY: number): void
  place(id: number, x: number, y: number): void
  /** Takes one step of 0.1 s. */
  step(): void
  positions(): { x: Float32Array; y: Float32Array }
  dispose(): void
}

export type CreateSquareCrowd = (side: number, capacity: number) => SquareCrowd | Promise<SquareCrowd>

export function createOwnCrowd(side: number, capacity: number, threads = 1): SquareCrowd {
  const walking = createWalking(createCellMap({ width: side, height: side }), { capacity, threads })
  const { walkers } = walking
  return {
    add(x, y, speed) {
      const id = walking.count
      walking.add(id, x, y)
      walkers.wantSpeed[id] = speed
    },
    head(id, directionX, directionY) {
      walkers.wantX[id] = directionX
      walkers.wantY[id] = directionY
    },
    place: (id, x, y) => walking.place(id, x, y),
    step: () => walking.step(),
    positions: () => walkers,
    dispose: () => walking.dispose(),
  }
}

/** One coordinate of a goal that is straight ahead, on the rim of the floor. */
export const farEdge = (side: number, from: number, direction: number) =>
  direction === 0 ? from : direction > 0 ? side - 0.3 : 0.3

const WAYS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
]
/** Metres of floor around the square that the streams fill. */
const BORDER = 1

const wrap = (value: number, side: number) =>
  value + (value < BORDER ? side : value > BORDER + side ? -side : 0)

/**
 * Puts whoever has left the square on its opposite side, and returns the metres that all have made since
 * `last`. It leaves next to no garbage, since a collector's threads would take a core from the next step.
 */
function bringBack(
  crowd: SquareCrowd,
  side: number,
  last: Record<'x' | 'y', Float64Array>,
  x: Float32Array,
  y: Float32Array,
): number {
  let metres = 0
  for (let id = 0; id < last.x.length; id++) {
    const way = WAYS[id % 4]
    metres += (x[id] - last.x[id]) * way.x + (y[id] - last.y[id]) * way.y
    last.x[id] = wrap(x[id], side)
    last.y[id] = wrap(y[id], side)
    if (last.x[id] === x[id] && last.y[id] === y[id]) continue
    crowd.place(id, last.x[id], last.y[id])
    crowd.head(id, way.x, way.y)
  }
  return metres
}

/**
 * Four streams, mixed evenly at the start, cross a square at a wanted 1.34 m/s. Whoever leaves it comes back
 * on the opposite side, so the density holds. That may put them on someone, so overlap is counted only from
 * 3 m inside. Only `step` is timed.
 */
export async function crossStreams(
  create: CreateSquareCrowd,
  { people, density, seconds }: { people: number; density: number; seconds: number },
) {
  const side = Math.round(Math.sqrt(people / density))
  const crowd = await create(side + 2 * BORDER, people)
  const points = scatter(people, [BORDER, BORDER, BORDER + side, BORDER + side], createRandom(1))
  const ids = points.map(({ x, y }, id) => {
    crowd.add(x, y, 1.34)
    crowd.head(id, WAYS[id % 4].x, WAYS[id % 4].y)
    return id
  })
  const last = { x: Float64Array.from(points, ({ x }) => x), y: Float64Array.from(points, ({ y }) => y) }
  const isInside = (value: number) => value > BORDER + 3 && value < BORDER + side - 3
  const milliseconds: number[] = []
  let metres = 0
  let looked = 0
  let overlapped = 0
  for (let step = 1; step <= seconds * 10; step++) {
    const start = performance.now()
    crowd.step()
    milliseconds.push(performance.now() - start)
    const { x, y } = crowd.positions()
    if (step % 20 === 0) {
      const inside = ids.filter((id) => isInside(x[id]) && isInside(y[id]))
      looked += inside.length
      overlapped += overlapping(inside, x, y).size
    }
    metres += bringBack(crowd, side, last, x, y)
  }
  crowd.dispose()
  return {
    /** Metres per second in the wanted direction. */
    progress: metres / people / seconds,
    overlapPercent: (100 * overlapped) / looked,
    /** How long each step took. */
    milliseconds,
  }
}
