import { action, condition, input, key, Status } from 'bt-ecs'
import { type CrowdSystem, crowdAwaitedBy, crowdOf, Move } from '../../system/index.ts'
import {
  Activity,
  acceptDestination,
  metresOf,
  port,
  showActivity,
  standDown,
  statusOfMove,
} from '../basics/index.ts'
import { placesOf } from './places.ts'

const TRIES = 8
/** More metres than any place that is near can be away. */
const ANY_DISTANCE = 1000
/** Metres within which someone who cannot get through to their spot in an audience makes do. */
const NEAR_ENOUGH = 6
/** Metres from their spot at which someone stops, by default and when moving up a queue. */
const IN_LINE = 0.25

const placeKind = () => input(key.opaque<string>({ initial: 'stall' }))

/** Whether someone feels like visiting a kind of place: always when at one, and by chance when one is near. */
const fancies = condition('fancies', {
  ports: { kind: placeKind(), odds: port.amount(0.2) },
  test(eid, ctx, { kind = '', odds }) {
    const crowd = crowdOf(ctx.world)
    const row = crowd.bodies.rowFor(eid)
    const directory = placesOf(crowd).ofKind(kind)
    return directory.countNear(row) > 0 && (ctx.random() < odds || directory.at(row) >= 0)
  },
})

/** Picks a place of some kind nearby, and a point beside its queue from which to look on. */
const pickPlace = condition('pickPlace', {
  ports: { kind: placeKind(), to: port.pointOut(), look: port.pointOut() },
  test(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const row = crowd.bodies.rowFor(eid)
    const { query } = crowd.bodies
    const places = placesOf(crowd)
    const directory = places.ofKind(ports.kind ?? '')
    const count = directory.countNear(row)
    for (let i = 0; i < TRIES && count > 0; i++) {
      const place = directory.near(row, (ctx.random() * count) | 0, places.noticedWithin)
      if (place < 0 || !places.isInviting(row, place)) continue
      const { x, y, facing, radius } = places.list[place]
      const aside = (ctx.random() < 0.5 ? -radius : radius) * (0.7 + 0.6 * ctx.random())
      const back = radius * ctx.random()
      query.x = x + facing.x
      query.y = y + facing.y
      ports.look = crowd.space.toGround(query)
      query.x = x - facing.x * back - facing.y * aside
      query.y = y - facing.y * back + facing.x * aside
      if (acceptDestination(crowd, row, ports)) return true
    }
    return false
  },
})

/**
 * Holds a seat, queue place or standing room at a nearby place for as long as it runs, and fails if there
 * is none. Run it as the first child of a `parallel`, beside the visit.
 */
const reserve = action('reserve', {
  ports: { kind: placeKind() },
  waits: true,
  check(eid, { world }, { kind = '' }) {
    const crowd = crowdOf(world)
    return placesOf(crowd).ofKind(kind).countNear(crowd.bodies.rowFor(eid)) > 0
      ? Status.Running
      : Status.Failure
  },
  start(eid, ctx, { kind = '' }) {
    const crowd = crowdOf(ctx.world)
    const row = crowd.bodies.rowOf(eid)
    const places = placesOf(crowd)
    const directory = places.ofKind(kind)
    const here = directory.at(row)
    if (here >= 0 && places.reserve(row, here)) return
    const count = directory.countNear(row)
    const isStall = kind === 'stall'
    for (let i = 0; i < TRIES && count > 0; i++) {
      const place = directory.near(
        row,
        (ctx.random() * count) | 0,
        isStall ? places.noticedWithin : ANY_DISTANCE,
      )
      const isWanted = place >= 0 && (!isStall || places.isInviting(row, place))
      if (isWanted && places.reserve(row, place)) return
    }
  },
  tick(eid, ctx) {
    const crowd = crowdAwaitedBy(ctx)
    return placesOf(crowd).columns.place[crowd.bodies.rowOf(eid)] === 0 ? Status.Failure : Status.Running
  },
  stop(eid, ctx) {
    const crowd = crowdOf(ctx.world)
    // Leaves in other lanes of a parallel may be waiting on the spot.
    ctx.stayAwake()
    placesOf(crowd).release(crowd.bodies.rowOf(eid))
  },
})

/** Without a distance, it keeps that of the last move. */
function headForSpot(crowd: CrowdSystem, row: number, within = crowd.bodies.columns.aimRadius[row]): void {
  const { spots, columns } = placesOf(crowd)
  const { query } = crowd.bodies
  query.x = spots.x[columns.spot[row]]
  query.y = spots.y[columns.spot[row]]
  crowd.moves.toPoint(row, query, within, 'walk')
}

function isAimedAtSpot(crowd: CrowdSystem, row: number): boolean {
  const { spots, columns } = placesOf(crowd)
  const { aimX, aimY } = crowd.bodies.columns
  return aimX[row] === spots.x[columns.spot[row]] && aimY[row] === spots.y[columns.spot[row]]
}

/** Walks to the reserved spot, and writes to `look` what visitors there face. */
const goToSpot = action('goToSpot', {
  ports: { within: port.length(), look: port.pointOut() },
  waits: true,
  start(eid, { world }, { within }) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowFor(eid)
    if (placesOf(crowd).columns.place[row] === 0) return
    showActivity(crowd, row, Activity.Stroll)
    headForSpot(crowd, row, metresOf(crowd.space, within, IN_LINE))
  },
  tick(eid, ctx, ports) {
    const crowd = crowdAwaitedBy(ctx)
    const { bodies } = crowd
    const row = bodies.rowOf(eid)
    const { columns, list } = placesOf(crowd)
    if (columns.place[row] === 0) return Status.Failure
    if (!isAimedAtSpot(crowd, row)) {
      ctx.stayAwake()
      headForSpot(crowd, row)
    }
    const { move, aimX, aimY } = bodies.columns
    const status = statusOfMove(move[row])
    if (status === Status.Running) return status
    const { kind, x, y, facing, radius } = list[columns.place[row] - 1]
    const ahead = kind === 'bench' ? 20 : radius + 3
    bodies.query.x = x + facing.x * ahead
    bodies.query.y = y + facing.y * ahead
    ports.look = crowd.space.toGround(bodies.query)
    const makesDo = kind === 'stage' && bodies.distanceTo(row, aimX[row], aimY[row]) < NEAR_ENOUGH
    return makesDo ? Status.Success : status
  },
  stop: standDown,
})

/** Whoever is overtaken on their way to the queue makes for their new spot, even if their tree is asleep. */
function moveUp(crowd: CrowdSystem, row: number): void {
  const places = placesOf(crowd)
  const overtaken = places.holderOf(places.columns.spot[row] - 1)
  const wasOnTheWay =
    overtaken !== 0 && crowd.bodies.columns.move[overtaken] === Move.Going && isAimedAtSpot(crowd, overtaken)
  places.moveUp(row)
  headForSpot(crowd, row, IN_LINE)
  if (wasOnTheWay) headForSpot(crowd, overtaken)
}

/** Waits in line from the reserved spot, moving up as others leave. Succeeds at the head of the queue. */
const queue = action('queue', {
  start(eid, { world }) {
    const crowd = crowdOf(world)
    showActivity(crowd, crowd.bodies.rowFor(eid), Activity.Queue)
  },
  tick(eid, { world }) {
    const crowd = crowdOf(world)
    const { bodies } = crowd
    const row = bodies.rowOf(eid)
    const places = placesOf(crowd)
    const place = places.columns.place[row]
    const move = bodies.columns.move[row]
    if (place === 0 || move >= Move.Unreachable) return Status.Failure
    if (places.mayMoveUp(row)) moveUp(crowd, row)
    else if (move !== Move.Going) {
      const { x, y, facing } = places.list[place - 1]
      bodies.query.x = x + facing.x
      bodies.query.y = y + facing.y
      bodies.turnTo(row, bodies.query)
      if (places.isFirst(row)) return Status.Success
    }
    return Status.Running
  },
  stop: standDown,
})

/** The leaves of the module `places`. */
export const placeLeaves = { fancies, goToSpot, pickPlace, queue, reserve }
