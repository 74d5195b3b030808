import { removeEntity } from 'bitecs'
import { action, effect, input, key, Status, scratch } from 'bt-ecs'
import { Activity, Move } from '../crowd/data/people.ts'
import { simulationOf } from '../crowd/host.ts'
import { endMove, type Pace, setOffForArea } from '../crowd/moving/moves.ts'
import { HZ, type Simulation } from '../crowd/simulation.ts'
import { standDown, statusOfMove } from './moving.ts'
import { pace, shownAs } from './ports.ts'

/** Steps between looks at the other exits. Far from theirs, the calm wait a step for every so many metres. */
const RECONSIDER = 3 * HZ
const METRES_A_STEP = 2
/** Metres from an exit at which people begin to head straight for it, and how far inside it they aim. */
const HOME_STRAIGHT = 30
const EXIT_INSET = 0.3

function headForExit(sim: Simulation, id: number, pace: Pace): boolean {
  const former = sim.exits.of(id)
  const exit = sim.exits.choose(id, pace === 'run')
  if (exit < 0) endMove(sim, id, Move.Unreachable)
  else if (exit !== former) setOffForArea(sim, id, sim.exits.goals[exit], pace)
  return exit >= 0
}

/** A route ends at one point of an exit. Heading for the nearest point instead keeps a stream abreast. */
function straightenApproach(sim: Simulation, id: number, pace: Pace): void {
  const { x, y } = sim.walkers
  const area = sim.exits.areas[sim.exits.of(id)]
  const inset = Math.min(EXIT_INSET, area.width / 2, area.height / 2)
  const { prospect } = sim
  const trip = sim.tripOf(id, pace === 'run')
  trip.goalX = prospect.x = Math.max(area.x + inset, Math.min(x[id], area.x + area.width - inset))
  trip.goalY = prospect.y = Math.max(area.y + inset, Math.min(y[id], area.y + area.height - inset))
  trip.radius = 0
  if (prospect.isOnOpenGround() && prospect.isInSightOf(id)) sim.router.requestTrip(id)
}

/** Makes for the best exit by distance and congestion, and thinks again every few seconds. */
export const goToExit = action('goToExit', {
  ports: { pace: pace(), as: shownAs('Leave'), chosenAt: scratch(-1) },
  check(eid, { world }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    return sim.exits.isAnyOpenTo(id) ? Status.Running : Status.Failure
  },
  start(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    sim.people.activity[id] = Activity[ports.as]
    headForExit(sim, id, ports.pace)
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    if (sim.exits.of(id) < 0) return Status.Failure
    if (sim.exits.isReached(id)) return Status.Success
    // People take turns, or everyone would desert a crowded exit in the same step.
    if (ports.chosenAt < 0) ports.chosenAt = sim.now - (id % RECONSIDER)
    const waited = sim.now - ports.chosenAt
    const isDue =
      waited >= RECONSIDER && (ports.pace === 'run' || waited * METRES_A_STEP >= sim.walkers.remaining[id])
    if (isDue || sim.people.move[id] === Move.Unreachable) {
      ports.chosenAt = sim.now
      if (!headForExit(sim, id, ports.pace)) return Status.Failure
      if (sim.walkers.remaining[id] < HOME_STRAIGHT) straightenApproach(sim, id, ports.pace)
    }
    return statusOfMove(sim, id)
  },
  stop: standDown,
})

/** Leaves the map for good: the entity is removed, and counted in the crowd's tally. */
export const leave = effect('leave', {
  ports: { counted: input(key.enum(['left', 'arrived'], { initial: 'left' })) },
  run(eid, { world }, { counted }) {
    simulationOf(world).ledger.tally[counted]++
    removeEntity(world, eid)
  },
})
