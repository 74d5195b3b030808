// Routing at scale: `tsx --conditions=source bench/routes.ts [PEOPLE...] [FILE.map]`.
import { readFileSync } from 'node:fs'
import { getHeapStatistics } from 'node:v8'
import { type CellMap, createRandom, createRouter, generateTown, type Point, RouteStatus } from '@bt-ecs/sim'
import { readMovingAiMap } from '@bt-ecs/sim/formats'

const STRIDE = 0.134
const STEADY_STEPS = 40
/** Steps after which a queue is left undrained, so that the largest crowd is measured in good time. */
const MOST_STEPS = 150
const PLACES_ON_A_FILE = 100
/** Metres within which people look for a place in a town too large to cross. */
const NEIGHBOURHOOD = 150

function measure(name: string, map: CellMap, count: number) {
  const random = createRandom(1)
  const anywhere = (region?: number): Point => {
    for (;;) {
      const x = random.between(0, map.width * map.cellSize)
      const y = random.between(0, map.height * map.cellSize)
      if (region ? map.regionAt(x, y) === region : map.regionAt(x, y) > 0) return { x, y }
    }
  }
  const sample = Array.from({ length: 15 }, () => anywhere()).map(({ x, y }) => map.regionAt(x, y))
  const region = sample.sort()[7]
  const { places: own, exits } = map.features
  const places = own.length > 0 ? own : Array.from({ length: PLACES_ON_A_FILE }, () => anywhere(region))
  const quarterOf = ({ x, y }: Point) =>
    count > 10_000 && own.length > 0
      ? `${Math.floor(x / NEIGHBOURHOOD)} ${Math.floor(y / NEIGHBOURHOOD)}`
      : ''
  const quarters = new Map<string, Point[]>()
  for (const place of places)
    quarters.set(quarterOf(place), [...(quarters.get(quarterOf(place)) ?? []), place])

  const router = createRouter(map)
  const column = () => new Float32Array(count)
  const columns = {
    x: column(),
    y: column(),
    directionX: column(),
    directionY: column(),
    remaining: column(),
  }
  const { x, y, directionX, directionY } = columns
  const ids = Uint32Array.from({ length: count }, (_, id) => id)
  for (const id of ids) {
    const from = anywhere(region)
    const near = quarters.get(quarterOf(from)) ?? places
    const to = near[Math.floor(random.next() * near.length)]
    x[id] = from.x
    y[id] = from.y
    router.request(id, x[id], y[id], to.x, to.y, 1)
  }

  const drain = () => {
    const times: number[] = []
    while (router.stats().waiting > 0 && times.length < MOST_STEPS) times.push(timed(() => router.update()))
    times.sort((a, b) => a - b)
    const served = Math.floor(100 - (100 * router.stats().waiting) / count)
    return `${served}% in ${times.length} steps of ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1)?.toFixed(0)}`
  }
  const strolling = drain()
  const { fields, fieldBytes, searches } = router.stats()
  const failed = ids.filter((id) => router.status(id) === RouteStatus.Failed).length

  let steering = 0
  const allocated: number[] = []
  for (let step = -STEADY_STEPS; step < STEADY_STEPS; step++) {
    const before = getHeapStatistics().used_heap_size
    const time = timed(() => router.steer(ids, count, columns))
    if (step >= 0) {
      steering += time
      allocated.push(getHeapStatistics().used_heap_size - before)
    }
    for (let id = 0; id < count; id++) {
      x[id] += directionX[id] * STRIDE
      y[id] += directionY[id] * STRIDE
    }
  }

  if (exits.length > 0) {
    const out = router.areaGoal(exits)
    for (const id of ids) router.requestArea(id, x[id], y[id], out, true)
  }
  return {
    map: name,
    people: count,
    strolling,
    fields: `${fields}, ${(fieldBytes / 2 ** 20).toFixed(0)} MiB`,
    searches,
    failed,
    'steer ns': Math.round((steering * 1e6) / STEADY_STEPS / count),
    'heap bytes a call': allocated.sort((a, b) => a - b)[STEADY_STEPS >> 1],
    fleeing: exits.length > 0 ? drain() : '',
  }
}

function timed(work: () => void): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

const file = process.argv.slice(2).find((word) => word.endsWith('.map'))
const sizes = process.argv
  .slice(2)
  .filter((word) => word !== file)
  .map(Number)
const rows = (sizes.length > 0 ? sizes : [10_000, 100_000]).map((people) =>
  measure('town', generateTown({ people }).map, people),
)
if (file) rows.push(measure('file', readMovingAiMap(readFileSync(file, 'utf8')), 10_000))
console.table(rows)
