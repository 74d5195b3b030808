import { scenes } from '@bt-ecs/sim/scenes'
import { median, timed } from '../harness/timing.ts'

const FRAMES_A_STEP = 6
const [OPENING, STEPS] = [150, 100]

/** Plays the same city at 60 frames a second with `slice` and without, by turns. Times are of a step's worst frame. */
export default function measure({ people }: { people: number }) {
  const games = [false, true].map((slice) => {
    const { crowd } = scenes.city.create({ people })
    crowd.ai.slice = slice
    return { crowd, worst: [] as number[] }
  })
  for (let step = 0; step < OPENING + STEPS; step++)
    for (const { crowd, worst } of games) {
      const frames = Array.from({ length: FRAMES_A_STEP }, () => timed(() => crowd.update(1 / 60))[1])
      if (step >= OPENING) worst.push(Math.max(...frames))
    }
  for (const { crowd } of games) crowd.step()
  if (games[0].crowd.hash() !== games[1].crowd.hash()) throw new Error('slice changed the result')
  const [whole, sliced] = games.map(({ worst }) => median(worst))
  return { whole, sliced }
}
