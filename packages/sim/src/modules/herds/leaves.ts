import {
  action,
  type Context,
  condition,
  effect,
  forceSuccess,
  key,
  memorySequence,
  named,
  Status,
  scratch,
  selector,
  sequence,
  subtree,
  timeout,
} from 'bt-ecs'
import { cos, sin } from '../../math/index.ts'
import { crowdAwaitedBy, crowdOf } from '../../system/index.ts'
import {
  Activity,
  acceptDestination,
  basicLeaves,
  isOpenTo,
  port,
  showActivity,
  standDown,
} from '../basics/index.ts'
import { herdsOf } from './herds.ts'

const TRIES = 8
/** Metres that a grazer goes for its next mouthful, at most. */
const AMBLE = 3
/** Radians to either side that a watcher turns its head, and how fast. */
const SWEEP = 1.1
const SWEEP_RATE = 0.8

const eitherWay = (ctx: Context) => 2 * ctx.random() - 1

/** Whether the agent's herd is bolting. */
const isBolting = condition('isBolting', {
  waits: true,
  test(eid, ctx) {
    const crowd = crowdAwaitedBy(ctx)
    const herds = herdsOf(crowd)
    const herd = herds.herdOf(crowd.bodies.rowFor(eid))
    return herd !== undefined && herds.isBolting(herd)
  },
})

/** Whether the agent is one of its herd's watchers. */
const isWatcher = condition('isWatcher', {
  waits: true,
  test(eid, ctx) {
    const crowd = crowdAwaitedBy(ctx)
    return herdsOf(crowd).columns.isWatcher[crowd.bodies.rowFor(eid)] !== 0
  },
})

/** Has the agent's whole herd bolt from a point. */
const startle = effect('startle', {
  ports: { from: port.point() },
  run(eid, { world }, { from }) {
    const crowd = crowdOf(world)
    const herd = herdsOf(crowd).herdOf(crowd.bodies.rowFor(eid))
    if (herd !== undefined) herdsOf(crowd).startle(herd, crowd.space.fromGround(from))
  },
})

/** Runs to the herd's refuge, keeping its own place in the herd, and stays there until it is stopped. */
const bolt = action('bolt', {
  ports: { x: scratch(-1), y: scratch(-1) },
  start(eid, { world }) {
    const crowd = crowdOf(world)
    showActivity(crowd, crowd.bodies.rowFor(eid), Activity.Flee)
  },
  tick(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const { bodies, moves } = crowd
    const { query, walkers } = bodies
    const herds = herdsOf(crowd)
    const row = bodies.rowOf(eid)
    const herd = herds.herdOf(row)
    if (herd === undefined) return Status.Failure
    if (ports.x === herd.x && ports.y === herd.y) return Status.Running
    ports.x = herd.x
    ports.y = herd.y
    const radius = herds.radiusOf(herd)
    const { fromX: x, fromY: y } = herd
    // A herd draws together as it runs.
    const scale = 0.7 * Math.min(1, radius / (bodies.distanceTo(row, x, y) + 1e-9))
    query.x = herd.x + (walkers.x[row] - x) * scale
    query.y = herd.y + (walkers.y[row] - y) * scale
    const hasOwnPlace = isOpenTo(crowd, row) && crowd.map.lineOfSight(herd.x, herd.y, query.x, query.y)
    moves.toPoint(row, hasOwnPlace ? query : herd, hasOwnPlace ? 1 : radius, 'run')
    return Status.Running
  },
  stop: standDown,
})

/** Picks a spot of the herd's pasture: one close by for those who are there, and for a watcher one at its edge. */
const pickPasture = condition('pickPasture', {
  ports: { to: port.pointOut() },
  test(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const { bodies, map } = crowd
    const { query, walkers } = bodies
    const herds = herdsOf(crowd)
    const row = bodies.rowFor(eid)
    const herd = herds.herdOf(row)
    if (herd === undefined) return false
    const radius = herds.radiusOf(herd)
    const isThere = bodies.distanceTo(row, herd.x, herd.y) <= radius + 1
    // From another floor, any way to the herd will do.
    if (!herds.isOnFloorOf(herd, walkers.y[row])) {
      ports.to = crowd.space.toGround(herd)
      return true
    }
    for (let i = 0; i < TRIES; i++) {
      const dx = isThere ? walkers.x[row] - herd.x + AMBLE * eitherWay(ctx) : radius * eitherWay(ctx)
      const dy = isThere ? walkers.y[row] - herd.y + AMBLE * eitherWay(ctx) : radius * eitherWay(ctx)
      const toEdge = (radius * (1 - i / TRIES)) / Math.sqrt(dx * dx + dy * dy + 1e-9)
      const scale = herds.columns.isWatcher[row] ? toEdge : Math.min(toEdge, 1)
      query.x = herd.x + dx * scale
      query.y = herd.y + dy * scale
      if (map.lineOfSight(herd.x, herd.y, query.x, query.y) && acceptDestination(crowd, row, ports))
        return true
    }
    query.copy(herd)
    return acceptDestination(crowd, row, ports)
  },
})

/** Stands and looks outwards, from side to side. Succeeds once the herd has moved on. */
const keepWatch = action('keepWatch', {
  ports: { x: scratch(), y: scratch() },
  start(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowFor(eid)
    showActivity(crowd, row, Activity.Watch)
    ports.x = herdsOf(crowd).herdOf(row)?.x ?? 0
    ports.y = herdsOf(crowd).herdOf(row)?.y ?? 0
  },
  tick(eid, { world, time }, ports) {
    const crowd = crowdOf(world)
    const { query, walkers } = crowd.bodies
    const row = crowd.bodies.rowOf(eid)
    const herd = herdsOf(crowd).herdOf(row)
    if (herd === undefined) return Status.Failure
    if (herd.x !== ports.x || herd.y !== ports.y) return Status.Success
    const angle = SWEEP * sin(SWEEP_RATE * time + row)
    const dx = walkers.x[row] - herd.x
    const dy = walkers.y[row] - herd.y
    query.x = walkers.x[row] + dx * cos(angle) - dy * sin(angle)
    query.y = walkers.y[row] + dx * sin(angle) + dy * cos(angle)
    crowd.bodies.turnTo(row, query)
    return Status.Running
  },
  stop: standDown,
})

const { goTo, stay } = basicLeaves

/** The whole life of a member: it bolts with the herd, takes its turn on watch, and otherwise grazes. */
const liveInHerd = subtree(
  'liveInHerd',
  { keys: { to: key.vector() } },
  selector(
    named('bolt', sequence(isBolting, bolt)),
    named('watch', sequence(isWatcher, memorySequence(pickPasture, goTo, keepWatch))),
    named(
      'graze',
      memorySequence(pickPasture, goTo, forceSuccess(timeout([3, 8], stay.with({ as: 'Browse' })))),
    ),
  ),
)

/** The leaves of the module `herds`, and the subtree that is made of them. */
export const herdLeaves = { bolt, isBolting, isWatcher, keepWatch, liveInHerd, pickPasture, startle }
