import { condition } from 'bt-ecs'
import { type Bodies, crowdOf, Move } from '../../system/index.ts'
import { metresOf, port, portOnMap } from './ports.ts'

/** Metres between centres at which a player touches someone. */
export const TOUCH = 0.7

/** The row of the player nearest to a body, or 0. */
export function nearestPlayer(bodies: Bodies, row: number): number {
  const { players } = bodies
  let nearest = 0
  for (let i = 0; i < players.length; i++)
    if (nearest === 0 || bodies.distanceBetween(row, players[i]) < bodies.distanceBetween(row, nearest))
      nearest = players[i]
  return nearest
}

/** Whether the body is within some distance of a point, by default 5 m. */
export const isNear = condition('isNear', {
  ports: { point: port.point(), within: port.length() },
  test(eid, { world }, { point, within }) {
    const { bodies, space } = crowdOf(world)
    const { x, y } = portOnMap(space, point)
    return bodies.distanceTo(bodies.rowFor(eid), x, y) <= metresOf(space, within, 5)
  },
})

/** Whether a player is within some distance, by default touching. Writes where to `at`. */
export const isPlayerNear = condition('isPlayerNear', {
  ports: { within: port.length(), at: port.pointOut() },
  test(eid, { world }, ports) {
    const { bodies, space } = crowdOf(world)
    const row = bodies.rowFor(eid)
    const player = nearestPlayer(bodies, row)
    if (player === 0 || bodies.distanceBetween(row, player) > metresOf(space, ports.within, TOUCH))
      return false
    ports.at = space.toGround(bodies.query.moveTo(player))
    return true
  },
})

/** Whether the latest move failed because the way was blocked, rather than because there is none. */
export const wasBlocked = condition('wasBlocked', (eid, { world }) => {
  const { bodies } = crowdOf(world)
  return bodies.columns.move[bodies.rowFor(eid)] === Move.Blocked
})
