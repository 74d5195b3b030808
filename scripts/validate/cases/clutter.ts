import { createRandom } from '@bt-ecs/sim'
import { type Case, mean, seeds, sum } from '../case.ts'
import { scatter } from '../people.ts'
import { carve, Scene } from '../scene.ts'

/** 500 people, each with a goal of their own, among posts that leave many gaps of one body's width. */
function crossClutter(seed: number, speed: number): Scene {
  const random = createRandom(seed)
  const map = carve(40, 40, 0.5, ({ x, y }) => random.next() > 0.12 || Math.hypot(x - 20, y - 20) < 1)
  const scene = new Scene(map)
  const points = scatter(
    1000,
    [0, 0, 40, 40],
    random,
    ({ x, y }) => map.regionAt(x, y) === map.regionAt(20, 20),
  )
  for (const [index, start] of points.slice(0, 500).entries()) {
    const goal = points[500 + index]
    scene.router.request(scene.add(start, speed), start.x, start.y, goal.x, goal.y, 0.5)
  }
  scene.run(300)
  return scene
}

export const clutter: Case = {
  name: 'Single-file gaps, used both ways',
  run: (quick) =>
    [1.34, 5].flatMap((speed) => {
      const scenes = seeds(quick ? 1 : 10).map((seed) => crossClutter(seed, speed))
      return [
        {
          label: `people left at ${speed} m/s, ${scenes.length} seeds`,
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
