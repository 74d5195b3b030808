import {
  type CellMap,
  createCellMap,
  createRandom,
  createRouter,
  Ground,
  generateTown,
  type Point,
  RouteStatus,
} from '@bt-ecs/sim'
import { allocationOf, time, timed, timingOf } from '../harness/timing.ts'

export interface RoutingJob {
  readonly ground: 'town' | 'rubble'
  readonly people: number
  readonly goals: 'nearby' | 'across the map' | 'the exits'
  readonly areDistant: boolean
}

/** Metres that a nearby goal may be off along each axis. */
const NEARBY = 30
const STRIDE = 0.134

/** A square of 500 m strewn with blocks of random sizes, which nothing was tuned to. */
function rubble(): CellMap {
  const side = 500
  const random = createRandom(2)
  const ground = new Uint8Array(side * side)
  const upTo = (most: number) => Math.floor(random.between(1, most))
  for (let block = 0; block < 1500; block++) {
    const [left, top, width, height] = [upTo(side - 14), upTo(side - 14), upTo(14), upTo(14)]
    for (let y = top; y < top + height; y++)
      ground.fill(Ground.Wall, y * side + left, y * side + left + width)
  }
  return createCellMap({ width: side, height: side, ground })
}

export default function measure({ ground, people, goals, areDistant }: RoutingJob) {
  const map = ground === 'town' ? generateTown({ people }).map : rubble()
  const [width, height] = [map.width * map.cellSize, map.height * map.cellSize]
  const random = createRandom(1)
  const [hub = { x: 0.5, y: 0.5 }] = map.features.places
  const region = map.regionAt(hub.x, hub.y)
  const around = (centre: Point, across: number, down: number): Point => {
    for (;;) {
      const x = Math.fround(centre.x + random.between(-across, across))
      const y = Math.fround(centre.y + random.between(-down, down))
      if (map.regionAt(x, y) === region) return { x, y }
    }
  }
  const anywhere = () => around({ x: width / 2, y: height / 2 }, width / 2, height / 2)
  const starts = Array.from({ length: people }, anywhere)
  const ends = starts.map((start) => (goals === 'nearby' ? around(start, NEARBY, NEARBY) : anywhere()))

  const router = createRouter(map)
  const exits = goals === 'the exits' ? router.areaGoal(map.features.exits) : 0
  const x = Float32Array.from(starts, (start) => start.x)
  const y = Float32Array.from(starts, (start) => start.y)
  const ids = Uint32Array.from(starts.keys())
  const [, asking] = timed(() => {
    for (const id of ids) {
      router.setDistant(id, areDistant)
      if (exits) router.requestArea(id, x[id], y[id], exits, true)
      else router.request(id, x[id], y[id], ends[id].x, ends[id].y, 1)
    }
  })
  const updates: number[] = []
  do updates.push(timed(() => router.update())[1])
  while (router.stats().waiting > 0)
  if (ids.some((id) => router.status(id) !== RouteStatus.Ready)) throw new Error('Someone got no route')

  const columns = { x, y, directionX: x.map(() => 0), directionY: x.map(() => 0), remaining: x.map(() => 0) }
  const steering = {
    prepare() {
      for (let id = 0; id < people; id++) {
        x[id] += columns.directionX[id] * STRIDE
        y[id] += columns.directionY[id] * STRIDE
      }
    },
    step: () => router.steer(ids, people, columns),
  }
  return {
    'µs a route': (1000 * updates.reduce((sum, each) => sum + each, asking)) / people,
    updates: updates.length,
    ...timingOf(updates),
    'fields, MB': router.stats().fieldBytes / 1e6,
    'steer, ns': (1e6 * time(steering, 32, 8).median) / people,
    'bytes/steer': allocationOf(steering, 9),
  }
}
