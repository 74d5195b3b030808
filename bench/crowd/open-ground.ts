import { createCellMap, createRandom, createSenses, createWalking } from '@bt-ecs/sim'
import { allocationOf, time } from '../harness/timing.ts'

export interface OpenGroundJob {
  readonly call: keyof ReturnType<typeof callsFor>
  readonly people: number
}

/** How many people use their senses in one timed step. */
export const LOOKERS = 1000

function callsFor(people: number) {
  const side = Math.round(Math.sqrt(people / 0.5))
  const map = createCellMap({ width: side, height: side })
  const walking = createWalking(map, { capacity: people })
  const { x, y, wantX, wantY, wantSpeed } = walking.walkers
  const random = createRandom(1)
  for (let id = 0; id < people; id++) {
    walking.add(id, random.between(1, side - 1), random.between(1, side - 1))
    const fromFocus = Math.hypot(x[id] - side / 2, y[id] - side / 2)
    walking.setDetail(id, fromFocus < 40 ? 1 : fromFocus < 120 ? 4 : 16)
    wantX[id] = random.between(-1, 1)
    wantY[id] = random.between(-1, 1)
    wantSpeed[id] = 1.34
  }
  const senses = createSenses(map, walking)
  const [drawnX, drawnY, found] = [x.slice(), y.slice(), new Int32Array(people)]
  const isEnemy = (other: number) => other % 50 === 0
  const byLookers = (look: (id: number) => unknown) => () => {
    for (let id = 0; id < LOOKERS; id++) look(id)
  }
  return {
    step: () => walking.step(),
    interpolate: () => walking.interpolate(0.5, drawnX, drawnY),
    near: byLookers((id) => walking.near(x[id], y[id], 2.5, found)),
    nearestSeen: byLookers((id) => senses.nearestSeen(id, isEnemy)),
    hears: byLookers((id) => senses.hears(id, x[id] + 20, y[id] + 5, 30)),
  }
}

export default function measure({ call, people }: OpenGroundJob) {
  const work = { step: callsFor(people)[call] }
  return { ...time(work, 64, 48), 'bytes/step': allocationOf(work, 9) }
}
