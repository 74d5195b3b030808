import { type Context, condition, type Vector } from 'bt-ecs'
import type { Point } from '../../map/index.ts'
import { type CrowdSystem, crowdOf, Move, type PointQuery } from '../../system/index.ts'
import { isOpenTo } from './ground.ts'
import { metresOf, port, portOnMap } from './ports.ts'

// These leaves write a destination to `to`, and fail if a few tries find none.

const TRIES = 8
/** People to a square metre above which nobody wants to join them. */
const CROWDED = 0.7

/** Takes the point of `bodies.query` as the destination, if the body can walk there. */
export function acceptDestination(
  crowd: Pick<CrowdSystem, 'map' | 'bodies' | 'space'>,
  row: number,
  ports: { to: Vector },
): boolean {
  if (!isOpenTo(crowd, row)) return false
  ports.to = crowd.space.toGround(crowd.bodies.query)
  return true
}

/** Whether a point is in a body's sight, and not mobbed. */
export const isInviting = (query: PointQuery, row: number): boolean =>
  query.isInSightOf(row) && query.measureDensity().density <= CROWDED

const eitherWay = (ctx: Context) => 2 * ctx.random() - 1
const squared = ({ x, y }: Point, from: Point) => (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y)

/** Picks somewhere up to `range` off, by default 40 m, more often ahead than behind. */
export const pickStroll = condition('pickStroll', {
  ports: { to: port.pointOut(), range: port.length() },
  test(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const row = crowd.bodies.rowFor(eid)
    const { query } = crowd.bodies
    const { x, y, headingX, headingY } = crowd.bodies.walkers
    // The range shrinks with each try, so that a small room is no trap.
    for (let i = 0, range = 0.7 * metresOf(crowd.space, ports.range, 40); i < 3 * TRIES; i++, range *= 0.91) {
      query.x = x[row] + range * (eitherWay(ctx) + 0.4 * headingX[row])
      query.y = y[row] + range * (eitherWay(ctx) + 0.4 * headingY[row])
      // The first tries are choosy. What is in plain sight also takes no search to get to.
      if (i < TRIES && !isInviting(query, row)) continue
      if (acceptDestination(crowd, row, ports)) return true
    }
    return false
  },
})

/** Picks somewhere in plain sight that is up to `range` further from a point, by default 15 m. */
export const pickAway = condition('pickAway', {
  ports: { from: port.point(), to: port.pointOut(), range: port.length() },
  test(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const { bodies, space } = crowd
    const row = bodies.rowFor(eid)
    const { query } = bodies
    const { x, y } = bodies.walkers
    const from = portOnMap(space, ports.from)
    const distance = Math.max(bodies.distanceTo(row, from.x, from.y), 0.01)
    for (let i = 0, range = metresOf(space, ports.range, 15); i < 2 * TRIES; i++, range *= 0.88) {
      const spread = 0.3 + i / TRIES
      query.x = x[row] + range * ((x[row] - from.x) / distance + spread * eitherWay(ctx))
      query.y = y[row] + range * ((y[row] - from.y) / distance + spread * eitherWay(ctx))
      const isFurther = squared(query, from) > distance * distance
      if (isFurther && query.isInSightOf(row) && acceptDestination(crowd, row, ports)) return true
    }
    return false
  },
})

/** Picks somewhere from which a point can be seen, at a `distance`, by default 4 m, and mostly on one's own side. */
export const pickAround = condition('pickAround', {
  ports: { centre: port.point(), distance: port.length(), to: port.pointOut() },
  test(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const { bodies, space, map } = crowd
    const row = bodies.rowFor(eid)
    const { query, walkers } = bodies
    const centre = portOnMap(space, ports.centre)
    const away = Math.max(bodies.distanceTo(row, centre.x, centre.y), 0.01)
    for (let i = 0; i < TRIES; i++) {
      const dx = (walkers.x[row] - centre.x) / away + (1 + i / 2) * eitherWay(ctx)
      const dy = (walkers.y[row] - centre.y) / away + (1 + i / 2) * eitherWay(ctx)
      const scale = metresOf(space, ports.distance, 4) / Math.sqrt(dx * dx + dy * dy + 1e-9)
      query.x = centre.x + dx * scale
      query.y = centre.y + dy * scale
      if (map.lineOfSight(centre.x, centre.y, query.x, query.y) && acceptDestination(crowd, row, ports))
        return true
    }
    return false
  },
})

/** Picks where the body was bound when its last move was cut short, as by a change of tree. */
export const pickUnfinished = condition('pickUnfinished', {
  ports: { to: port.pointOut() },
  test(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowFor(eid)
    const { query, columns } = crowd.bodies
    query.x = columns.aimX[row]
    query.y = columns.aimY[row]
    return (
      columns.move[row] === Move.None && columns.aimRadius[row] > 0 && acceptDestination(crowd, row, ports)
    )
  },
})
