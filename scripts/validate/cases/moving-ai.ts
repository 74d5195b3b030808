import { readdirSync, readFileSync } from 'node:fs'
import { type CellMap, createRandom } from '@bt-ecs/sim'
import { type MovingAiProblem, readMovingAiMap, readMovingAiProblems } from '@bt-ecs/sim/formats'
import { sharedIsAbsent, sharedPath } from '../../../test/shared.ts'
import { type Case, seeds, sum } from '../case.ts'
import { Scene } from '../scene.ts'

const FOLDER = 'maps/movingai'
const GOAL_RADIUS = 0.25
const read = (file: string) => readFileSync(sharedPath(`${FOLDER}/${file}`), 'utf8')

/** Walks some problems at the same time, in cells of 1 m. */
function walkProblems(map: CellMap, problems: MovingAiProblem[], period: number) {
  const scene = new Scene(map)
  for (const { start, goal } of problems) {
    const from = { x: start.x + 0.5, y: start.y + 0.5 }
    scene.router.request(
      scene.add(from, 1.34, period),
      from.x,
      from.y,
      goal.x + 0.5,
      goal.y + 0.5,
      GOAL_RADIUS,
    )
  }
  scene.run(60 + 2 * Math.max(...problems.map(({ optimum }) => optimum)))
  const ratios = problems.map(({ optimum }, id) =>
    optimum > 20 ? (scene.walked[id] + GOAL_RADIUS) / optimum : 0,
  )
  return { arrivals: scene.arrivals.length, wallCrossings: scene.wallCrossings, worst: Math.max(...ratios) }
}

/** A person's place in the list decides their lane, their turn for a route and whom they meet at a door. */
function shuffled(problems: MovingAiProblem[], seed: number): MovingAiProblem[] {
  const random = createRandom(seed)
  return problems
    .map((problem) => ({ problem, rank: random.between(0, 1) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ problem }) => problem)
}

export const movingAi: Case = {
  name: 'Moving AI problems, walked',
  skip: sharedIsAbsent ? `${sharedPath(FOLDER)} is absent` : undefined,
  run(quick) {
    const maps = readdirSync(sharedPath(FOLDER))
      .filter((file) => file.endsWith('.map'))
      .map((file) => ({
        map: readMovingAiMap(read(file)),
        problems: readMovingAiProblems(read(`${file}.scen`)),
      }))
    const sampled = maps.map(({ map, problems }) => ({
      map,
      problems: problems.filter((_, row) => row % 10 === 0),
    }))
    const orders = seeds(quick ? 2 : 10)
    const reordered = orders.flatMap((seed) =>
      maps.map(({ map, problems }) => ({ map, problems: shuffled(problems, seed) })),
    )
    const settings = [
      { name: '10 at a time', size: 10, files: quick ? sampled : maps },
      { name: '200 at a time', size: 200, files: maps },
      { name: `200 at a time in ${orders.length} other orders`, size: 200, files: reordered },
    ]
    return settings.flatMap(({ name, size, files }) =>
      [1, 16].flatMap((period) => {
        const runs = files.flatMap(({ map, problems }) =>
          problems.flatMap((_, row) =>
            row % size === 0 ? [walkProblems(map, problems.slice(row, row + size), period)] : [],
          ),
        )
        return [
          {
            label: `arrivals, ${name}, period ${period}`,
            value: sum(runs.map(({ arrivals }) => arrivals)),
            atLeast: sum(files.map(({ problems }) => problems.length)),
          },
          {
            label: 'longest walk over its optimum',
            value: Math.max(...runs.map(({ worst }) => worst)),
            atMost: 1.1,
          },
          { label: 'wall crossings', value: sum(runs.map(({ wallCrossings }) => wallCrossings)), atMost: 0 },
        ]
      }),
    )
  },
}
