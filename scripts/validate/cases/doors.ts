import { type Case, mean, seeds, sum } from '../case.ts'
import { drawPlot } from '../plot.ts'
import { floorPlan, Scene } from '../scene.ts'

interface Room {
  /** Metres across the door, and through the wall. */
  door: number
  wall: number
  /** Metres along the side of the square room. */
  side: number
  people: number
  cellSize?: number
  period?: number
  hurry?: number
}

/** Empties a square room through a door in the middle of one wall. The exit lies 4 m beyond. */
function evacuate({ door, wall, side, people, cellSize = 0.1, ...gait }: Room, seed: number) {
  const jamb = Math.floor((side - door) / 2 / cellSize) * cellSize
  const outside = side + wall
  const map = floorPlan(
    [
      [0, 0, side, side],
      [side, jamb, outside, jamb + door],
      [outside, 0, outside + 6, side],
    ],
    cellSize,
  )
  const scene = new Scene(map, seed)
  scene.addGroup(people, [0, 0, side, side], [[outside + 4, 0, outside + 6, side]], gait)
  const passed = new Map<number, number>()
  const seconds = scene.run(people * 2, () => {
    for (const id of scene.ids)
      if (scene.walking.walkers.x[id] > outside && !passed.has(id)) passed.set(id, scene.seconds)
  })
  const times = [...passed.values()]
  const flow = (0.8 * people) / (times[Math.round(0.9 * people)] - times[Math.round(0.1 * people)])
  return { scene, seconds, flow }
}

export const doorFlow: Case = {
  name: 'Door flow',
  run: (quick) =>
    (quick ? [1, 2] : [1, 1.2, 1.4, 1.6, 1.8, 2]).map((door) => ({
      label: `people per second through ${door} m`,
      at: door,
      value: mean(
        seeds(quick ? 1 : 5).map((seed) => evacuate({ door, wall: 0.4, side: 9, people: 160 }, seed).flow),
      ),
      atLeast: 1.5 * door,
      atMost: 2.3 * door,
    })),
  plot: {
    file: 'door-flow.svg',
    draw: (findings) =>
      drawPlot({
        title: 'Flow through a door',
        x: { label: 'Width (m)', max: 2.5, tick: 0.5 },
        y: { label: 'Flow (people per second)', max: 6, tick: 1 },
        findings,
        measured: [
          {
            name: 'Seyfried et al. 2009',
            points: [
              [0.8, 1.29],
              [0.9, 1.67],
              [1, 1.9],
              [1.1, 2.12],
              [1.2, 2.36],
            ],
          },
          {
            name: "JuPedSim's reference series",
            points: [
              [0.9, 1.71],
              [1, 2.02],
              [1.1, 2.19],
              [1.2, 2.53],
              [1.6, 3.11],
              [2, 3.91],
              [2.5, 5.55],
            ],
          },
        ],
      }),
  },
}

/** People per second that Seyfried et al. (2009) saw in a passage 2.8 m long, by its width. */
const NARROW_FLOWS = [
  [0.8, 1.29],
  [0.9, 1.67],
  [1, 1.9],
]

export const narrowPassages: Case = {
  name: 'Flow through a narrow passage',
  run: (quick) =>
    NARROW_FLOWS.map(([door, measured]) => ({
      label: `people per second through ${door} m`,
      value: mean(
        seeds(quick ? 2 : 10).map((seed) => evacuate({ door, wall: 2.8, side: 6, people: 80 }, seed).flow),
      ),
      atLeast: 0.85 * measured,
      atMost: 1.15 * measured,
    })),
}

export const doorFlowOnOtherMaps: Case = {
  name: 'Door flow on coarser maps',
  run: (quick) =>
    (quick ? [0.5] : [0.25, 0.5, 1]).flatMap((cellSize) =>
      [1, 2].map((door) => ({
        label: `people per metre and second, ${door} m door, ${cellSize} m cells`,
        value: mean(
          seeds(quick ? 1 : 5).map(
            (seed) => evacuate({ door, wall: cellSize, side: 9, people: 160, cellSize }, seed).flow / door,
          ),
        ),
        atLeast: 1.5,
        atMost: 2.3,
      })),
    ),
}

export const twoWayDoor: Case = {
  name: 'Two crowds that meet in a passage',
  run: (quick) =>
    [
      [1, 1],
      [2, 10],
    ].flatMap(([width, length]) => {
      const second = 10 + length
      const people = quick ? 30 : 100
      const scenes = seeds(quick ? 1 : 5).map((seed) => {
        const scene = new Scene(
          floorPlan(
            [
              [0, 0, 10, 10],
              [10, 4, second, 4 + width],
              [second, 0, second + 10, 10],
            ],
            seed % 2 === 1 ? 1 : 0.1,
          ),
          seed,
        )
        scene.addGroup(people, [0, 0, 10, 10], [[second + 8, 0, second + 10, 10]])
        scene.addGroup(people, [second, 0, second + 10, 10], [[0, 0, 2, 10]])
        scene.run(4 * people)
        return scene
      })
      return [
        {
          label: `people left, ${people} each way, ${width} by ${length} m`,
          value: sum(scenes.map(({ ids }) => ids.length)),
          atMost: 0,
        },
        {
          label: '% in deep overlap',
          value: mean(scenes.map(({ overlapPercent }) => overlapPercent)),
          atMost: 0.1,
        },
      ]
    }),
}

export const noDeadlock: Case = {
  name: 'No deadlock at a door',
  run: (quick) =>
    [0.1, 0.4].flatMap((cellSize) => {
      const runs = seeds(quick ? 2 : 20).map((seed) =>
        evacuate({ door: 0.8, wall: 0.4, side: 6, people: 80, cellSize }, seed),
      )
      const label = `people left behind a 0.8 m door, ${cellSize} m cells, ${runs.length} seeds`
      return { label, value: sum(runs.map(({ scene }) => scene.ids.length)), atMost: 0 }
    }),
}

export const panic: Case = {
  name: 'Panic through a 2 m door in a thin wall',
  run: (quick) =>
    (quick ? [1, 16] : [1, 4, 16, 32]).flatMap((period) => {
      const room = { door: 2, wall: 0.1, side: quick ? 12 : 25, people: quick ? 250 : 1000, hurry: 3, period }
      const { scene } = evacuate(room, 1)
      const findings = [
        { label: `wall crossings, period ${period}`, value: scene.wallCrossings, atMost: 0 },
        { label: `people left of ${room.people}, period ${period}`, value: scene.ids.length, atMost: 0 },
      ]
      const overlap = { label: '% in deep overlap at full detail', value: scene.overlapPercent, atMost: 0.1 }
      return period === 1 ? [overlap, ...findings] : findings
    }),
}

const ROOMS: Record<string, Room> = {
  '200 by a 1 m door': { door: 1, wall: 0.5, side: 12, people: 200, cellSize: 0.5 },
  '400 running by a 2 m door': { door: 2, wall: 0.2, side: 16, people: 400, cellSize: 0.2, hurry: 3 },
  '40 by a 1 m door': { door: 1, wall: 1, side: 20, people: 40, cellSize: 1 },
  '1,000 by a 3 m door': { door: 3, wall: 1, side: 30, people: 1000, cellSize: 1 },
  '1,500 by a 6 m gate': { door: 6, wall: 2, side: 30, people: 1500, cellSize: 2 },
  '1,500 running by a 10 m gate': { door: 10, wall: 0.5, side: 30, people: 1500, cellSize: 0.5, hurry: 3 },
}

export const evacuationWithLod: Case = {
  name: 'Evacuation time with LOD, over that at full detail',
  run: (quick) =>
    Object.entries(ROOMS)
      .slice(0, quick ? 2 : undefined)
      .flatMap(([name, room]) => {
        const secondsAt = (period: number) =>
          mean(seeds(quick ? 1 : 2).map((seed) => evacuate({ ...room, period }, seed).seconds))
        const full = secondsAt(1)
        return (quick ? [16] : [4, 16, 32]).map((period) => ({
          label: `${name}, period ${period}`,
          value: secondsAt(period) / full,
          atLeast: 0.85,
          atMost: 1.15,
        }))
      }),
}
