import { action, condition, key, output, Status } from 'bt-ecs'
import { Activity, Move } from '../crowd/data/people.ts'
import { simulationAwaitedBy, simulationOf } from '../crowd/host.ts'
import { setOff } from '../crowd/moving/moves.ts'
import type { Simulation } from '../crowd/simulation.ts'
import { CATCHES_THE_EYE, isInvitingPlace } from './choosing.ts'
import { standDown, statusOfMove } from './moving.ts'
import { amount, placeKind } from './ports.ts'

const TRIES = 8
/** More metres than any place that is near can be away. */
const ANY_DISTANCE = 1000
/** Metres within which someone who cannot get through to their spot in an audience makes do. */
const NEAR_ENOUGH = 6
/** Metres from their spot at which someone who moves up a queue stops. */
const IN_LINE = 0.25

/** Whether the person feels like visiting a kind of place: always when at one, and by chance when one is near. */
export const fancies = condition('fancies', {
  ports: { kind: placeKind(), odds: amount(0.2) },
  test(eid, ctx, { kind = '', odds }) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const directory = sim.places.ofKind(kind)
    return directory.countNear(id) > 0 && (ctx.random() < odds || directory.at(id) >= 0)
  },
})

/**
 * Holds a seat, queue place or standing room at a nearby place for as long as it runs, and fails if there
 * is none. Run it as the first child of a `parallel`, beside the visit.
 */
export const reserve = action('reserve', {
  ports: { kind: placeKind() },
  waits: true,
  check(eid, { world }, { kind = '' }) {
    const sim = simulationOf(world)
    return sim.places.ofKind(kind).countNear(sim.personOf(eid)) > 0 ? Status.Running : Status.Failure
  },
  start(eid, ctx, { kind = '' }) {
    const sim = simulationOf(ctx.world)
    const id = sim.idOf(eid)
    const directory = sim.places.ofKind(kind)
    const here = directory.at(id)
    if (here >= 0 && sim.places.reserve(id, here)) return
    const count = directory.countNear(id)
    const isStall = kind === 'stall'
    for (let i = 0; i < TRIES && count > 0; i++) {
      const place = directory.near(id, (ctx.random() * count) | 0, isStall ? CATCHES_THE_EYE : ANY_DISTANCE)
      const isWanted = place >= 0 && (!isStall || isInvitingPlace(sim, id, place))
      if (isWanted && sim.places.reserve(id, place)) return
    }
  },
  tick(eid, ctx) {
    const sim = simulationAwaitedBy(ctx)
    return sim.people.place[sim.idOf(eid)] === 0 ? Status.Failure : Status.Running
  },
  stop(eid, ctx) {
    const sim = simulationOf(ctx.world)
    // Leaves in other lanes of a parallel may be waiting on the spot.
    ctx.stayAwake()
    sim.places.release(sim.idOf(eid))
  },
})

function headForSpot(sim: Simulation, id: number): void {
  const { people } = sim
  people.aimX[id] = sim.places.spots.x[people.spot[id]]
  people.aimY[id] = sim.places.spots.y[people.spot[id]]
  setOff(sim, id, 'walk')
}

function isAimedAtSpot({ people, places }: Simulation, id: number): boolean {
  const spot = people.spot[id]
  return people.aimX[id] === places.spots.x[spot] && people.aimY[id] === places.spots.y[spot]
}

/** Walks to the reserved spot, and writes to `look` what visitors there face. */
export const goToSpot = action('goToSpot', {
  ports: { within: amount(0.25), look: output(key.vector()) },
  waits: true,
  start(eid, { world }, { within }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    if (sim.people.place[id] === 0) return
    sim.people.activity[id] = Activity.Stroll
    sim.people.aimRadius[id] = Math.max(within, 0.01)
    headForSpot(sim, id)
  },
  tick(eid, ctx, ports) {
    const sim = simulationAwaitedBy(ctx)
    const id = sim.idOf(eid)
    const { people, places } = sim
    if (people.place[id] === 0) return Status.Failure
    if (!isAimedAtSpot(sim, id)) {
      ctx.stayAwake()
      headForSpot(sim, id)
    }
    const status = statusOfMove(sim, id)
    if (status === Status.Running) return status
    const { kind, x, y, facing, radius } = places.list[people.place[id] - 1]
    const ahead = kind === 'bench' ? 20 : radius + 3
    sim.prospect.x = x + facing.x * ahead
    sim.prospect.y = y + facing.y * ahead
    ports.look = sim.prospect
    const makesDo = kind === 'stage' && sim.distanceTo(id, people.aimX[id], people.aimY[id]) < NEAR_ENOUGH
    return makesDo ? Status.Success : status
  },
  stop: standDown,
})

/** Whoever is overtaken on their way to the queue makes for their new spot, even if their tree is asleep. */
function moveUp(sim: Simulation, id: number): void {
  const { people, places } = sim
  const overtaken = places.holders[people.spot[id] - 1]
  const wasOnTheWay =
    overtaken !== 0 && people.move[overtaken] === Move.Going && isAimedAtSpot(sim, overtaken)
  places.moveUp(id)
  people.aimRadius[id] = IN_LINE
  headForSpot(sim, id)
  if (wasOnTheWay) headForSpot(sim, overtaken)
}

/** Waits in line from the reserved spot, moving up as others leave. Succeeds at the head of the queue. */
export const queue = action('queue', {
  start(eid, { world }) {
    const sim = simulationOf(world)
    sim.people.activity[sim.personOf(eid)] = Activity.Queue
  },
  tick(eid, { world }) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    const { people, places } = sim
    const move = people.move[id]
    if (people.place[id] === 0 || move >= Move.Unreachable) return Status.Failure
    if (places.mayMoveUp(id)) moveUp(sim, id)
    else if (move !== Move.Going) {
      const { x, y, facing } = places.list[people.place[id] - 1]
      sim.prospect.x = x + facing.x
      sim.prospect.y = y + facing.y
      sim.turnTo(id, sim.prospect)
      if (places.isFirst(id)) return Status.Success
    }
    return Status.Running
  },
  stop: standDown,
})

/** Whether people are being let in, so that it makes sense for others to go home. */
export const hasTurnover = condition(
  'hasTurnover',
  (_, { world }) => simulationOf(world).ledger.admission.perSecond > 0,
)
