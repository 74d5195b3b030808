import { type Case, mean } from '../case.ts'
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

/** The highest mean of a count over 10 s: a queue lasts, and a bunch passing through does not. */
const busiest = (counts: number[]) =>
  Math.max(...counts.slice(100).map((_, step) => mean(counts.slice(step, step + 100))))

/** Two rooms joined by a passage, with a 1 m exit from the second. A queue is those within 3 m of an opening. */
function twoRooms(length: number, width: number) {
  const second = 10 + length
  const end = second + 10
  const scene = new Scene(
    floorPlan([
      [0, 0, 10, 10],
      [10, 4.5, second, 4.5 + width],
      [second, 0, end, 10],
      [end, 4.5, end + 0.4, 5.5],
    ]),
  )
  scene.addGroup(150, [0, 0, 5, 10], [[end + 0.2, 4.5, end + 0.4, 5.5]])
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
  return { first: busiest(atPassage), second: busiest(atExit), throughPassage, seconds }
}

export const rimea12: Case = {
  name: 'RiMEA 12, two bottlenecks',
  run() {
    const standard = twoRooms(5, 1)
    const gainOver = (faster: typeof standard, slower: typeof standard) =>
      slower.throughPassage - faster.throughPassage
    return [
      { label: 'seconds to empty', value: standard.seconds, atMost: 400 },
      // The half disc holds 14 m², so 28 people are 2 per m², a queue, and 14 are 1 per m², free flow.
      { label: 'people before the passage, busiest 10 s', value: standard.first, atLeast: 28 },
      { label: 'people before the exit, busiest 10 s', value: standard.second, atMost: 14 },
      {
        label: 'seconds saved by a 0.2 m passage over 5 m',
        value: gainOver(twoRooms(0.2, 1), standard),
        atLeast: 1,
      },
      {
        label: 'seconds saved by 1 m of width over 0.8',
        value: gainOver(standard, twoRooms(5, 0.8)),
        atLeast: 1,
      },
      {
        label: 'seconds saved by 1.2 m of width over 1',
        value: gainOver(twoRooms(5, 1.2), standard),
        atLeast: 1,
      },
    ]
  },
}
