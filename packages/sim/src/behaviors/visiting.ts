import { action, condition, key, output, Status } from 'bt-ecs'
import { reviewMove, setOff } from '../crowd/moves.ts'
import { Activity, Move } from '../crowd/people.ts'
import { type Simulation, simulationOf } from '../crowd/simulation.ts'
import { isInviting } from './choosing.ts'
import { standDown, statusOfMove, turnTo } from './moving.ts'
import { amount, placeKind } from './ports.ts'

const TRIES = 8
/** Metres within which someone who cannot get through to their spot in an audience makes do. */
const NEAR_ENOUGH = 6

/** Whether the person feels like visiting a kind of place: always when at one, and by chance when one is near. */
export const fancies = condition('fancies', {
  ports: { kind: placeKind(), odds: amount(0.2) },
  test(eid, ctx, { kind = '', odds }) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    return sim.places.around(id, kind).length > 0 && (ctx.random() < odds || sim.places.at(id, kind) >= 0)
  },
})

/**
 * Holds a seat, queue place or standing room at a nearby place for as long as it runs, and fails if there
 * is none. Run it as the first child of a `parallel`, beside the visit.
 */
export const reserve = action('reserve', {
  ports: { kind: placeKind() },
  check(eid, { world }, { kind = '' }) {
    const sim = simulationOf(world)
    return sim.places.around(sim.personOf(eid), kind).length > 0 ? Status.Running : Status.Failure
  },
  start(eid, ctx, { kind = '' }) {
    const sim = simulationOf(ctx.world)
    const id = sim.idOf(eid)
    const here = sim.places.at(id, kind)
    if (here >= 0 && sim.places.reserve(id, here)) return
    const around = sim.places.around(id, kind)
    for (let i = 0; i < TRIES && around.length > 0; i++) {
      const place = around[(ctx.random() * around.length) | 0]
      const isWanted = kind !== 'stall' || isInviting(sim, id, sim.places.list[place])
      if (isWanted && sim.places.reserve(id, place)) return
    }
  },
  tick(eid, { world }) {
    const sim = simulationOf(world)
    return sim.people.place[sim.idOf(eid)] === 0 ? Status.Failure : Status.Running
  },
  stop(eid, { world }) {
    const sim = simulationOf(world)
    sim.places.release(sim.idOf(eid))
  },
})

function headForSpot(sim: Simulation, id: number, within: number): void {
  const { people } = sim
  const spot = sim.places.spots[people.spot[id]]
  people.aimX[id] = spot.x
  people.aimY[id] = spot.y
  people.aimRadius[id] = Math.max(within, 0.01)
  setOff(sim, id, 'walk')
}

function isAimedAtSpot({ people, places }: Simulation, id: number): boolean {
  const spot = places.spots[people.spot[id]]
  return people.aimX[id] === Math.fround(spot.x) && people.aimY[id] === Math.fround(spot.y)
}

/** Walks to the reserved spot, and writes to `look` what visitors there face. */
export const goToSpot = action('goToSpot', {
  ports: { within: amount(0.25), look: output(key.vector()) },
  start(eid, { world }, { within }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    if (sim.people.place[id] === 0) return
    sim.people.activity[id] = Activity.Stroll
    headForSpot(sim, id, within)
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    const { people, places } = sim
    if (people.place[id] === 0) return Status.Failure
    if (!isAimedAtSpot(sim, id)) headForSpot(sim, id, ports.within)
    const status = statusOfMove(sim, id)
    if (status === Status.Running) return status
    const { kind, x, y, facing, radius } = places.list[people.place[id] - 1]
    const ahead = kind === 'bench' ? 20 : radius + 3
    ports.look.x = x + facing.x * ahead
    ports.look.y = y + facing.y * ahead
    const makesDo = kind === 'stage' && sim.distanceTo(id, people.aimX[id], people.aimY[id]) < NEAR_ENOUGH
    return makesDo ? Status.Success : status
  },
  stop: standDown,
})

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
    const move = reviewMove(sim, id)
    if (people.place[id] === 0 || move >= Move.Unreachable) return Status.Failure
    if (places.moveUp(id)) headForSpot(sim, id, 0.25)
    else if (move !== Move.Going) {
      const { x, y, facing } = places.list[people.place[id] - 1]
      sim.prospect.x = x + facing.x
      sim.prospect.y = y + facing.y
      turnTo(sim, id, sim.prospect)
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
