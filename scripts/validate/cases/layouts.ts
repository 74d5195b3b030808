import { createCrowd } from '@bt-ecs/sim'
import { createRecast, Steering } from '../../../bench/peers/recast.ts'
import { type Case, mean, seeds } from '../case.ts'
import { LAYOUTS, type Layout } from '../layouts.ts'
import { overlapping } from '../people.ts'
import { floorPlan } from '../scene.ts'

const LIMIT_SECONDS = 1200
const GOAL_RADIUS = 1

function populate({ floors, groups }: Layout, cellSize: number, seed: number) {
  const crowd = createCrowd({ map: floorPlan(floors, cellSize), seed })
  const people = groups.flatMap(({ count, from: [x, y, right, bottom], to: goal }) => {
    const area = { x, y, width: right - x, height: bottom - y }
    return Array.from(crowd.spawn({ count, area, goal, goalRadius: GOAL_RADIUS }), (id) => ({ id, goal }))
  })
  return { crowd, people }
}

/** Takes steps until `step` says that nobody is left, and looks for deep overlap once a second. */
function watch(step: () => { ids: number[]; x: Float32Array; y: Float32Array }) {
  let looked = 0
  let overlapped = 0
  let steps = 0
  for (let left = 1; left > 0 && steps < 10 * LIMIT_SECONDS; steps++) {
    const { ids, x, y } = step()
    left = ids.length
    if (steps % 10 !== 0) continue
    looked += left
    overlapped += overlapping(ids, x, y).size
  }
  return { seconds: steps / 10, overlapPercent: (100 * overlapped) / looked }
}

function cross(layout: Layout, cellSize: number, seed: number) {
  const { crowd, people } = populate(layout, cellSize, seed)
  return watch(() => {
    crowd.step()
    const { entity, x, y } = crowd.people
    return { ids: people.map(({ id }) => id).filter((id) => entity[id] !== 0), x, y }
  })
}

/** The same people, at the same places and speeds. */
async function crossWithRecast(layout: Layout, seed: number) {
  const { crowd, people } = populate(layout, 0.5, seed)
  const recast = await createRecast({
    capacity: people.length,
    floor: {
      positions: layout.floors.flatMap(([left, top, right, bottom]) => [
        left,
        0,
        top,
        left,
        0,
        bottom,
        right,
        0,
        bottom,
        right,
        0,
        top,
      ]),
      indices: layout.floors.flatMap((_, floor) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * floor + corner)),
    },
    // With the cell that it drops at a ledge, this keeps centres 0.2 m from walls.
    mesh: { cs: 0.1, ch: 0.2, walkableRadius: 1 },
    maxAgentRadius: 0.3,
    updateFlags: Steering.AnticipateTurns | Steering.Avoidance | Steering.Separation,
    range: 1.5,
  })
  for (const [index, { id, goal }] of people.entries()) {
    recast.add(crowd.people.x[id], crowd.people.y[id], crowd.people.speed[id])
    recast.agents[index].requestMoveTarget({ x: goal.x, y: 0, z: goal.y })
  }
  const left = new Set(people.keys())
  const result = watch(() => {
    recast.step()
    const { x, y } = recast.positions()
    for (const index of left) {
      if (Math.hypot(x[index] - people[index].goal.x, y[index] - people[index].goal.y) > GOAL_RADIUS) continue
      recast.remove(index)
      left.delete(index)
    }
    return { ids: [...left], x, y }
  })
  recast.dispose()
  return result
}

export const cellSizes: Case = {
  name: 'One layout in cells of 0.25, 0.5 and 1 m',
  run: (quick) =>
    Object.entries(LAYOUTS).flatMap(([name, layout]) => {
      const bySize = (quick ? [0.5, 1] : [0.25, 0.5, 1]).map((cellSize) =>
        seeds(quick ? 2 : 16).map((seed) => cross(layout, cellSize, seed).seconds),
      )
      const means = bySize.map(mean)
      return [
        { label: `most seconds for ${name}`, value: Math.max(...bySize.flat()), atMost: LIMIT_SECONDS / 2 },
        {
          label: 'the longest mean over the shortest',
          value: Math.max(...means) / Math.min(...means),
          atMost: 1.25,
        },
      ]
    }),
}

export const besideRecast: Case = {
  name: 'The same layouts beside recast-navigation',
  async run(quick) {
    const findings = []
    for (const [name, layout] of Object.entries(LAYOUTS).slice(0, quick ? 1 : undefined)) {
      const own = seeds(quick ? 1 : 3).map((seed) => cross(layout, 0.5, seed))
      const peer: typeof own = []
      for (const seed of seeds(own.length)) peer.push(await crossWithRecast(layout, seed))
      const meanOf = (runs: typeof own, figure: keyof (typeof own)[number]) =>
        mean(runs.map((run) => run[figure]))
      findings.push(
        {
          label: `seconds for ${name}`,
          value: meanOf(own, 'seconds'),
          atMost: layout.isBoundByDoors ? undefined : meanOf(peer, 'seconds'),
        },
        { label: `recast-navigation's, cut off at ${LIMIT_SECONDS}`, value: meanOf(peer, 'seconds') },
        {
          label: "% in deep overlap, against recast-navigation's",
          value: meanOf(own, 'overlapPercent'),
          atMost: meanOf(peer, 'overlapPercent'),
        },
      )
    }
    return findings
  },
}
