// The leaves of sentry.bt, and the world in which `bt-ecs profile` times them.
import { createWorld } from 'bitecs'
import { leavesFor, Status } from 'bt-ecs'
import type { ProfileOptions } from 'bt-ecs/profile'

const createGame = (agents: number) =>
  createWorld({
    x: new Float32Array(agents + 1),
    intruders: Float32Array.from({ length: 200 }, (_, i) => 100 * i),
  })
type Game = ReturnType<typeof createGame>

const { action, condition } = leavesFor<Game>()

export const onWatch = condition('onWatch', (eid) => eid % 2 === 0)

export const seesIntruder = condition('seesIntruder', (eid, { world }) =>
  world.intruders.some((x) => Math.abs(x - world.x[eid]) < 5),
)

export const chase = action('chase', () => Status.Running)

export const profile: ProfileOptions<Game> = {
  world: createGame,
  spawn(eid, { world }) {
    world.x[eid] = 2 * eid
  },
  steps: 50,
}
