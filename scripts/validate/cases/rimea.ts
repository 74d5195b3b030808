import { type Case, seeds } from '../case.ts'
import type { Rectangle } from '../people.ts'
import { floorPlan, Scene } from '../scene.ts'

export const rimea1: Case = {
  name: 'RiMEA 1, corridor',
  run() {
    const scene = new Scene(floorPlan([[0, 0, 42, 2]]))
    scene.router.request(scene.add({ x: 0.5, y: 1 }, 1.33), 0.5, 1, 41, 1, 0.5)
    return [{ label: 'seconds for 40 m at 1.33 m/s', value: scene.run(60), atLeast: 26, atMost: 34 }]
  },
}

export const rimea6: Case = {
  name: 'RiMEA 6, corner',
  run() {
    const scene = new Scene(
      floorPlan([
        [0, 0, 12, 2],
        [10, 0, 12, 12],
      ]),
    )
    scene.addGroup(20, [0, 0, 6, 2], [[10, 11, 12, 12]])
    scene.run(90)
    return [
      { label: 'arrivals', value: scene.arrivals.length, atLeast: 20 },
      { label: 'wall crossings', value: scene.wallCrossings, atMost: 0 },
    ]
  },
}

export const rimea9: Case = {
  name: 'RiMEA 9, large room',
  run(quick) {
    const doorsAt = (top: number, bottom: number): Rectangle[] => [
      [4, top, 5, bottom],
      [25, top, 26, bottom],
    ]
    const empty = (doors: Rectangle[], exits: Rectangle[]) => {
      const scene = new Scene(floorPlan([[0, 1, 30, 21], ...doors]))
      scene.addGroup(quick ? 300 : 1000, [0, 1, 30, 21], exits)
      return scene.run(900)
    }
    const byFour = empty([...doorsAt(0, 1), ...doorsAt(21, 22)], [...doorsAt(0, 0.3), ...doorsAt(21.7, 22)])
    const byTwo = empty(doorsAt(0, 1), doorsAt(0, 0.3))
    return [
      { label: 'seconds by four exits', value: byFour },
      { label: 'time by two exits over time by four', value: byTwo / byFour, atLeast: 1.5, atMost: 2.5 },
    ]
  },
}

/** A queue is counted within 3 m of an opening, on 14 m²: this many are 2 per m², and 1 per m², free flow. */
const QUEUE = 28
const FREE_FLOW = 14

/** Two rooms joined by a passage, with an exit from the second through a wall. All are in metres. */
function twoRooms({ length = 5, width = 1, exit = 1, wall = 0.4, seed = 1 } = {}) {
  const second = 10 + length
  const end = second + 10
  const scene = new Scene(
    floorPlan([
      [0, 0, 10, 10],
      [10, 4.5, second, 4.5 + width],
      [second, 0, end, 10],
      [end, 4.5, end + wall, 4.5 + exit],
    ]),
    seed,
  )
  scene.addGroup(150, [0, 0, 5, 10], [[end + wall - 0.2, 4.5, end + wall, 4.5 + exit]])
  const { x, y } = scene.walking.walkers
  const queueAt = (opening: number) =>
    scene.ids.filter((id) => x[id] < opening && Math.hypot(x[id] - opening, y[id] - 5) < 3).length
  const atPassage: number[] = []
  const atExit: number[] = []
  let throughPassage = 0
  const seconds = scene.run(400, () => {
    atPassage.push(queueAt(10))
    atExit.push(queueAt(end))
    if (scene.ids.some((id) => x[id] < second)) throughPassage = scene.seconds
  })
  return { first: Math.max(...atPassage), second: Math.max(...atExit), throughPassage, seconds }
}

export const rimea12: Case = {
  name: 'RiMEA 12, two bottlenecks',
  run(quick) {
    const runs = seeds(quick ? 1 : 5).map((seed) => twoRooms({ seed }))
    const deepRuns = seeds(quick ? 1 : 5).map((seed) => twoRooms({ seed, wall: 1 }))
    const [standard] = runs
    const gainOver = (faster: typeof standard, slower: typeof standard) =>
      slower.throughPassage - faster.throughPassage
    return [
      { label: 'seconds to empty', value: standard.seconds, atMost: 400 },
      {
        label: 'most people before the passage, lowest seed',
        value: Math.min(...runs.map(({ first }) => first)),
        atLeast: QUEUE,
      },
      {
        label: 'most people before the exit, highest seed',
        value: Math.max(...runs.map(({ second }) => second)),
        atMost: FREE_FLOW,
      },
      // Such an exit lets through barely more than the passage does, so people bunch there, but must not queue.
      {
        label: 'the same with an exit 1 m deep',
        value: Math.max(...deepRuns.map(({ second }) => second)),
        atMost: QUEUE - 1,
      },
      {
        label: 'the same with it also half as wide, which must queue',
        value: twoRooms({ exit: 0.5, wall: 1 }).second,
        atLeast: QUEUE,
      },
      {
        label: 'seconds saved by a 0.2 m passage over 5 m',
        value: gainOver(twoRooms({ length: 0.2 }), standard),
        atLeast: 1,
      },
      {
        label: 'seconds saved by 1 m of width over 0.8',
        value: gainOver(standard, twoRooms({ width: 0.8 })),
        atLeast: 1,
      },
      {
        label: 'seconds saved by 1.2 m of width over 1',
        value: gainOver(twoRooms({ width: 1.2 }), standard),
        atLeast: 1,
      },
    ]
  },
}
