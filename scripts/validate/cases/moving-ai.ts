import { readdirSync, readFileSync } from 'node:fs'
import type { CellMap } from '@bt-ecs/sim'
import { type MovingAiProblem, readMovingAiMap, readMovingAiProblems } from '@bt-ecs/sim/formats'
import { sharedIsAbsent, sharedPath } from '../../../test/shared.ts'
import { type Case, sum } from '../case.ts'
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
  return { scene, worst: Math.max(...ratios) }
}

export const movingAi: Case = {
  name: 'Moving AI problems, walked',
  skip: sharedIsAbsent ? `${sharedPath(FOLDER)} is absent` : undefined,
  run(quick) {
    const maps = readdirSync(sharedPath(FOLDER))
      .filter((file) => file.endsWith('.map'))
      .map((file) => ({
        map: readMovingAiMap(read(file)),
        problems: readMovingAiProblems(read(`${file}.scen`)).filter((_, row) => !quick || row % 10 === 0),
      }))
    const count = sum(maps.map(({ problems }) => problems.length))
    const walkInGroups = (size: number, period: number) =>
      maps.flatMap(({ map, problems }) =>
        problems.flatMap((_, row) =>
          row % size === 0 ? [walkProblems(map, problems.slice(row, row + size), period)] : [],
        ),
      )
    // A whole file at once jams the doors of the small maps: everyone has to arrive, but not by the shortest way.
    return [{ size: 10, atMost: 1.1 }, { size: 200 }].flatMap(({ size, atMost }) =>
      [1, 16].flatMap((period) => {
        const runs = walkInGroups(size, period)
        const setting = `${size} at a time, period ${period}`
        return [
          {
            label: `arrivals, ${setting}`,
            value: sum(runs.map(({ scene }) => scene.arrivals.length)),
            atLeast: count,
          },
          {
            label: 'longest walk over its optimum',
            value: Math.max(...runs.map(({ worst }) => worst)),
            atMost,
          },
          { label: 'wall crossings', value: sum(runs.map(({ scene }) => scene.wallCrossings)), atMost: 0 },
        ]
      }),
    )
  },
}
