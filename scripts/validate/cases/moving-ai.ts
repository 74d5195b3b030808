import { readdirSync, readFileSync } from 'node:fs'
import type { CellMap } from '@bt-ecs/sim'
import { type MovingAiProblem, readMovingAiMap, readMovingAiProblems } from '@bt-ecs/sim/formats'
import { sharedIsAbsent, sharedPath } from '../../../packages/sim/test/support/shared.ts'
import { type Case, sum } from '../case.ts'
import { Scene } from '../scene.ts'

const FOLDER = 'maps/movingai'
const GOAL_RADIUS = 0.25
const read = (file: string) => readFileSync(sharedPath(`${FOLDER}/${file}`), 'utf8')

/** Walks all of a map's problems at once, in cells of 1 m, so people also have to get past each other. */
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
    const files = readdirSync(sharedPath(FOLDER)).filter((file) => file.endsWith('.map'))
    return [1, 16].flatMap((period) => {
      const runs = files.map((file) => {
        const problems = readMovingAiProblems(read(`${file}.scen`))
        return walkProblems(readMovingAiMap(read(file)), quick ? problems.slice(0, 40) : problems, period)
      })
      const count = sum(runs.map(({ scene }) => scene.walked.length))
      return [
        {
          label: `arrivals, period ${period}`,
          value: sum(runs.map(({ scene }) => scene.arrivals.length)),
          atLeast: count,
        },
        {
          label: `longest walk over its optimum, period ${period}`,
          value: Math.max(...runs.map(({ worst }) => worst)),
          atMost: 1.1,
        },
        {
          label: `wall crossings, period ${period}`,
          value: sum(runs.map(({ scene }) => scene.wallCrossings)),
          atMost: 0,
        },
      ]
    })
  },
}
