import { type CellMap, Ground } from '@bt-ecs/sim'
import { createRecast, Steering } from '../peers/recast.ts'
import { type Plan, type Runners, SPEED } from './plan.ts'

/** The values of `targetState` from `DT_CROWDAGENT_TARGET_REQUESTING` to `..._WAITING_FOR_PATH`. */
const WAITING_STATES = [3, 4, 5]

/** Two triangles for each run of open cells in a row. */
function floorOf(map: CellMap) {
  const { width, height, cellSize } = map
  const positions: number[] = []
  const indices: number[] = []
  for (let row = 0; row < height; row++) {
    let first = 0
    for (let column = 0; column <= width; column++) {
      if (column < width && map.ground[row * width + column] === Ground.Open) continue
      const [left, right, top, bottom] = [first, column, row, row + 1].map((cells) => cells * cellSize)
      first = column + 1
      if (left === right) continue
      const corner = positions.length / 3
      indices.push(...[0, 1, 2, 0, 2, 3].map((i) => corner + i))
      positions.push(left, 0, top, left, 0, bottom, right, 0, bottom, right, 0, top)
    }
  }
  return { positions, indices }
}

/** recast-navigation's crowd. It has no trees: who has arrived is found off the clock. */
export async function createRecastRunners({ map, stops, within }: Plan): Promise<Runners> {
  const crowd = await createRecast({
    capacity: stops.length,
    floor: floorOf(map),
    // Its queue serves only a few paths in a step, so it gains most from few polygons. Edges may therefore stray
    // 1 m from the walls. With the default of 0.33 m it is slower, and more people wait for a path.
    mesh: { cs: 0.25, ch: 0.2, walkableRadius: 1, maxEdgeLen: 0, maxSimplificationError: 4 },
    maxAgentRadius: 0.5,
    updateFlags: Steering.Avoidance,
    range: 1,
  })
  for (const [{ x, y }] of stops) crowd.add(x, y, SPEED)
  const bound = new Int32Array(stops.length)
  const people = [...stops.keys()]
  let arrived: number[] = []
  return {
    ...crowd,
    bound,
    prepare() {
      const { x, y } = crowd.positions()
      arrived = people.filter((person) => {
        const stop = stops[person][bound[person]]
        return Math.hypot(stop.x - x[person], stop.y - y[person]) <= within
      })
    },
    step() {
      for (const person of arrived) {
        const { x, y } = stops[person][++bound[person]]
        crowd.agents[person].requestMoveTarget({ x, y: 0, z: y })
      }
      crowd.step()
    },
    waiting: () => crowd.agents.filter(({ raw }) => WAITING_STATES.includes(raw.targetState)).length,
  }
}
