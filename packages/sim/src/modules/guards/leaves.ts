import { action, condition, effect, key, output, Status } from 'bt-ecs'
import type { Patrol } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'
import { type Bodies, type CrowdSystem, crowdOf } from '../../system/index.ts'
import { Activity, port, showActivity, standDown, statusOfMove } from '../basics/index.ts'
import { guardsOf } from './guards.ts'

/** Radians in a second that someone turns while looking round. */
const TURN_RATE = 1.6
/** Metres to either side of a route over which a squad spreads. */
const ABREAST = 1.5

/** Writes the nearest enemy in sight to `target`, or 0, and where they are to `lastSeen`. */
const lookOut = effect('lookOut', {
  ports: { target: output(key.entity()), lastSeen: port.pointOut() },
  run(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const { bodies, space } = crowd
    const seen = guardsOf(crowd).nearestEnemy(bodies.rowFor(eid))
    ports.target = seen < 0 ? 0 : bodies.columns.entity[seen]
    if (seen >= 0) ports.lastSeen = space.toGround(bodies.query.moveTo(seen))
  },
})

/** Whether someone's health is below a level. */
const isHurt = condition('isHurt', {
  ports: { below: port.amount(30) },
  test(eid, { world }, { below }) {
    const crowd = crowdOf(world)
    return guardsOf(crowd).healthOf(crowd.bodies.rowFor(eid)) < below
  },
})

/** Adds to someone's health for each second since their last tick, up to full health. */
const heal = effect('heal', {
  ports: { perSecond: port.amount(5) },
  run(eid, { world, dt }, { perSecond }) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowFor(eid)
    const guards = guardsOf(crowd)
    guards.setHealth(row, Math.max(0, Math.min(guards.fullHealth, guards.healthOf(row) + perSecond * dt)))
  },
})

/** The leg of a route that follows one, counting from 1. After none, it is that of the nearest point. */
function nextLeg(bodies: Bodies, row: number, { points, loop }: Patrol, leg: number): number {
  // A route that is no loop is walked out and back.
  if (leg >= 1) return (Math.floor(leg) % (loop ? points.length : Math.max(1, 2 * points.length - 2))) + 1
  let nearest = 0
  for (let i = 1; i < points.length; i++)
    if (
      bodies.distanceTo(row, points[i].x, points[i].y) <
      bodies.distanceTo(row, points[nearest].x, points[nearest].y)
    )
      nearest = i
  return nearest + 1
}

function routeOf({ map, ai }: CrowdSystem, eid: number): Patrol {
  const { patrols } = map.features
  return patrols[(ai.has(eid) ? ai.squadOf(eid) : 0) % patrols.length]
}

/** Walks the next leg of the squad's patrol route, which `leg` keeps count of. Fails on a map with no route. */
const patrol = action('patrol', {
  ports: { leg: output(key.number()) },
  check: (_, { world }) => (crowdOf(world).map.features.patrols.length > 0 ? Status.Running : Status.Failure),
  start(eid, ctx, { leg }) {
    const crowd = crowdOf(ctx.world)
    const { bodies, map } = crowd
    const { query } = bodies
    const row = bodies.rowFor(eid)
    const route = routeOf(crowd, eid)
    const { points } = route
    const index = nextLeg(bodies, row, route, leg) - 1
    const point = points[index < points.length ? index : 2 * points.length - 2 - index]
    query.x = point.x + ABREAST * (2 * ctx.random() - 1)
    query.y = point.y + ABREAST * (2 * ctx.random() - 1)
    if (map.regionAt(query.x, query.y) !== map.regionAt(point.x, point.y)) query.copy(point)
    showActivity(crowd, row, Activity.Patrol)
    crowd.moves.toPoint(row, query, 1, 'walk')
  },
  tick(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowOf(eid)
    const status = statusOfMove(crowd.bodies.columns.move[row])
    if (status !== Status.Running) ports.leg = nextLeg(crowd.bodies, row, routeOf(crowd, eid), ports.leg)
    return status
  },
  stop: standDown,
})

/** Stands and turns, sweeping the sight cone round, until stopped. */
const lookAround = action('lookAround', {
  start(eid, { world }) {
    const crowd = crowdOf(world)
    showActivity(crowd, crowd.bodies.rowFor(eid), Activity.Search)
  },
  tick(eid, { world, dt }) {
    const { bodies } = crowdOf(world)
    const row = bodies.rowOf(eid)
    if (row === 0) return Status.Failure
    const { headingX, headingY } = bodies.walkers
    const turn = (row % 2 === 0 ? TURN_RATE : -TURN_RATE) * dt
    const x = headingX[row] * cos(turn) - headingY[row] * sin(turn)
    const y = headingX[row] * sin(turn) + headingY[row] * cos(turn)
    headingX[row] = x / Math.sqrt(x * x + y * y)
    headingY[row] = y / Math.sqrt(x * x + y * y)
    return Status.Running
  },
  stop: standDown,
})

/** The leaves of the module `guards`. `patrol` and `lookAround` work without it. */
export const guardLeaves = { heal, isHurt, lookAround, lookOut, patrol }
