import * as sim from '@bt-ecs/sim'
import { readMap } from '@bt-ecs/sim/formats'
import { mapFromMesh } from '@bt-ecs/sim/mesh'
import { addEntity, removeEntity } from 'bitecs'
import { median, memoryInUse, timed } from '../harness/timing.ts'
import { createGame, expectThat, type Game, moor, random, sideFor, spotOn } from './game.ts'

export type Figures = Record<string, number>

const time = (work: () => unknown) => timed(work)[1]

/** Sends everyone to a goal of their own, and gives the median step from the 6th second to the 12th. */
function walk({ crowd, people, countWith, steps }: Game, goal: () => sim.GamePoint): number {
  for (const eid of people) crowd.moveTo(eid, goal())
  const step = median(steps(120).slice(60))
  expectThat(countWith(sim.Move.Going) > 0.6 * people.length, 'most are on their way')
  return step
}

function onMoor(count: number, radiusOf?: (nth: number) => number) {
  const map = moor(sideFor(count))
  const anywhere = () => spotOn(map)
  const game = createGame({ map }, count, (nth) => ({ position: anywhere(), radius: radiusOf?.(nth) }))
  return { ...game, anywhere, step: walk(game, anywhere) }
}

/** Each is given 1 or 10, by which it multiplies the size in its name. */
export const LOADS = {
  '2,000 bodies'(scale) {
    const { crowd, people, step } = onMoor(2000 * scale)
    const askers = people.slice(0, 1000)
    const found: number[] = []
    const ask = (query: (eid: number) => unknown) => {
      expectThat(askers.filter(query).length > 900, 'the queries find someone')
      return median([0, 1, 2, 3, 4].map(() => time(() => askers.map(query))))
    }
    const [bytes, snapshot] = timed(() => crowd.snapshot())
    return {
      'a step': step,
      '1,000 calls of near, within 5 m': ask((eid) => crowd.find.near(eid, 5, undefined, found).length),
      '1,000 calls of nearest, at any distance': ask((eid) => crowd.find.nearest(eid, Infinity)),
      'a snapshot': snapshot,
      'a restore': time(() => crowd.restore(bytes)),
      dispose: time(() => crowd.dispose()),
    }
  },
  '2,000 of mixed sizes': (scale) => ({
    'a step': onMoor(2000 * scale, (nth) => (nth % 50 ? random.between(0.1, 0.4) : random.between(0.6, 1.6)))
      .step,
  }),
  '2,000 in 3D pixels, in plain arrays'(scale) {
    const map = moor(sideFor(2000 * scale))
    const space = { unitsPerMetre: 32, up: 'y' } as const
    const anywhere = ({ x, y } = spotOn(map)) => ({ x: 32 * x, y: 0, z: 32 * y })
    const columns = () => ({ x: [], y: [], z: [] })
    const options = { map, space, position: columns(), velocity: columns() }
    return {
      'a step': walk(
        createGame(options, 2000 * scale, () => ({ position: anywhere() })),
        anywhere,
      ),
    }
  },
  '200 obstacles among 2,000'(scale) {
    const { crowd, anywhere, steps } = onMoor(2000 * scale)
    const carts = Array.from({ length: 200 * scale }, () => addEntity(crowd.world))
    const adding = time(() => carts.map((eid) => crowd.addObstacle(eid, { width: 2, height: 1 }, anywhere())))
    const moving = steps(30, () => {
      for (const eid of carts) crowd.position.x[eid] += 0.1
    })
    const { revision } = crowd.map
    const stopping = steps(15)
    expectThat(crowd.map.revision > revision, 'they became walls')
    return {
      'adding them': adding,
      'a step as all move': median(moving),
      'the worst step as all stop at once': Math.max(...stopping),
      'removing them': time(() => carts.map((eid) => removeEntity(crowd.world, eid))),
    }
  },
  'a group of 500'(scale) {
    const count = 500 * scale
    const side = Math.round(1.5 * Math.sqrt(count))
    const map = moor(2 * side)
    const { crowd, people, countWith, steps } = createGame({ map }, count, () => ({
      position: spotOn(map, side),
    }))
    const goal = map.nearestOpen(1.5 * side, 1.5 * side) as sim.Point
    const order = time(() => crowd.moveGroup(people, goal))
    const march = steps(100)
    expectThat(countWith(sim.Move.Going) === count, 'all are on their way')
    return { moveGroup: order, 'the worst step of the first 100': Math.max(...march) }
  },
  '1,000 on 2 floors'(scale) {
    const floors = Array.from({ length: 2 * scale }, () => moor(sideFor(500)))
    const links = floors.slice(1).flatMap((above, floor) =>
      Array.from({ length: 8 }, () => spotOn(floors[floor])).map((from) => ({
        from: { ...from, floor },
        to: { ...(above.nearestOpen(from.x, from.y) as sim.Point), floor: floor + 1 },
      })),
    )
    const anywhere = (floor = Math.floor(random.between(0, floors.length))) => ({
      ...spotOn(floors[floor]),
      floor,
    })
    const game = createGame({ map: sim.stackMaps(floors, { links }) }, 1000 * scale, () => ({
      position: anywhere(),
    }))
    const step = walk(game, anywhere)
    const { router, bodies } = game.crowd
    const waiting = game.people.filter((eid) => router.status(bodies.rowOf(eid)) === sim.RouteStatus.Pending)
    return { 'a step': step, 'people without a route after 12 s': waiting.length }
  },
  '500 on a mesh of hills'(scale) {
    const side = sideFor(500 * scale)
    const pointAt = (x: number, z: number) => ({ x, y: 2 * Math.sin(x / 9) * Math.cos(z / 11), z })
    const [positions, indices]: number[][] = [[], []]
    for (let corner = 0; corner < side * side; corner++) {
      const { x, y, z } = pointAt(corner % side, Math.floor(corner / side))
      positions.push(x, y, z)
      if (x > 0 && z > 0)
        indices.push(corner - side - 1, corner - 1, corner, corner - side - 1, corner, corner - side)
    }
    const [map, building] = timed(() => mapFromMesh({ positions, indices }))
    const anywhere = () => pointAt(random.between(2, side - 3), random.between(2, side - 3))
    const options = { map, space: { up: 'y' as const }, position: { x: [], y: [], z: [] } }
    const game = createGame(options, 500 * scale, () => ({ position: anywhere() }))
    return { mapFromMesh: building, 'a step': walk(game, anywhere) }
  },
  '100 worlds of 10 bodies'(scale) {
    const before = memoryInUse()
    const [crowds, making] = timed(() =>
      Array.from({ length: 100 * scale }, () => moor(20)).map((map) => {
        const { crowd, people } = createGame({ map }, 10, () => ({ position: spotOn(map) }))
        for (const eid of people) crowd.moveTo(eid, spotOn(map))
        return crowd
      }),
    )
    const steps = Array.from({ length: 30 }, () => time(() => crowds.map((crowd) => crowd.step())))
    return {
      'making them': making,
      'a step of all': median(steps),
      'kB for each': (memoryInUse() - before) / crowds.length / 1000,
      dispose: time(() => crowds.map((crowd) => crowd.dispose())),
    }
  },
  async 'a Tiled map of 100,000 tiles in two layers'(scale) {
    const [width, height] = [1000, 100 * scale]
    const layer = (name: string, share: number) => {
      const data = Array.from({ length: width * height }, () => Number(random.next() < share))
      return { type: 'tilelayer', name, width, height, data }
    }
    const layers = [layer('Ground', 1), layer('Walls', 0.1)]
    const text = JSON.stringify({
      orientation: 'orthogonal',
      width,
      height,
      tilewidth: 16,
      tileheight: 16,
      layers,
    })
    const start = performance.now()
    const { ground } = await readMap('moor.tmj', text)
    const reading = performance.now() - start
    expectThat(ground.includes(sim.Ground.Wall), 'it has walls')
    return { 'reading its JSON': reading }
  },
} satisfies Record<string, (scale: number) => Figures | Promise<Figures>>

/** The same work at its usual size comes first, to warm the engine up. */
export default async function run({
  name,
  scale,
}: {
  name: keyof typeof LOADS
  scale: number
}): Promise<Figures> {
  await LOADS[name](1)
  return LOADS[name](scale)
}
