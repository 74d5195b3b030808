import { removeEntity } from 'bitecs'
import { action, condition, effect, input, key, Status, scratch } from 'bt-ecs'
import { type CrowdSystem, crowdOf, Move, type Pace } from '../../system/index.ts'
import { Activity, port, showActivity, standDown, statusOfMove } from '../basics/index.ts'
import type { Entrances } from './entrances.ts'
import { type Exits, exitsOf } from './exits.ts'

/** Far from their exit, the calm wait a second for every so many metres before they look at the others. */
const METRES_A_SECOND = 20
/** Metres from an exit at which people begin to head straight for it, and how far inside it they aim. */
const HOME_STRAIGHT = 30
const EXIT_INSET = 0.3

function headForExit(crowd: CrowdSystem, row: number, pace: Pace): boolean {
  const exits = exitsOf(crowd)
  const former = exits.of(row)
  const exit = exits.choose(row, pace === 'run')
  if (exit < 0) crowd.moves.end(row, Move.Unreachable)
  else if (exit !== former) crowd.moves.toArea(row, exits.goals[exit], pace)
  return exit >= 0
}

/** A route ends at one point of an exit. Heading for the nearest point instead keeps a stream abreast. */
function straightenApproach(crowd: CrowdSystem, row: number): void {
  const { walkers, query } = crowd.bodies
  const exits = exitsOf(crowd)
  const area = exits.areas[exits.of(row)]
  const inset = Math.min(EXIT_INSET, area.width / 2, area.height / 2)
  query.x = Math.max(area.x + inset, Math.min(walkers.x[row], area.x + area.width - inset))
  query.y = Math.max(area.y + inset, Math.min(walkers.y[row], area.y + area.height - inset))
  if (query.isOnOpenGround() && query.isInSightOf(row)) crowd.moves.approach(row, query)
}

/** Makes for the best exit by distance and congestion, and thinks again every few seconds. */
const goToExit = action('goToExit', {
  ports: { pace: port.pace(), as: port.shownAs('Leave'), chosenAt: scratch(-1) },
  check(eid, { world }) {
    const crowd = crowdOf(world)
    const exits = exitsOf(crowd)
    if (exits.isAnyOpenTo(crowd.bodies.rowFor(eid))) return Status.Running
    // Exits that are walled in should show in the tally.
    if (exits.areas.length > 0) crowd.moves.failed.unreachable++
    return Status.Failure
  },
  start(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const row = crowd.bodies.rowOf(eid)
    showActivity(crowd, row, Activity[ports.as])
    headForExit(crowd, row, ports.pace)
  },
  tick(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const { bodies, steps } = crowd
    const row = bodies.rowOf(eid)
    const exits = exitsOf(crowd)
    if (exits.of(row) < 0) return Status.Failure
    if (exits.isReached(row)) return Status.Success
    // People take turns, or everyone would desert a crowded exit in the same step.
    if (ports.chosenAt < 0) ports.chosenAt = steps - (row % exits.reconsider)
    const waited = steps - ports.chosenAt
    const { remaining } = bodies.walkers
    const isDue =
      waited >= exits.reconsider &&
      (ports.pace === 'run' || waited * METRES_A_SECOND >= remaining[row] * crowd.ai.hz)
    if (isDue || bodies.columns.move[row] === Move.Unreachable) {
      ports.chosenAt = steps
      if (!headForExit(crowd, row, ports.pace)) return Status.Failure
      if (remaining[row] < HOME_STRAIGHT) straightenApproach(crowd, row)
    }
    return statusOfMove(bodies.columns.move[row])
  },
  stop(eid, ctx) {
    const crowd = crowdOf(ctx.world)
    standDown(eid, ctx)
    exitsOf(crowd).release(crowd.bodies.rowOf(eid))
  },
})

/** Leaves the map for good: the entity is removed and, with the module `exits`, counted in its tally. */
const leave = effect('leave', {
  ports: { counted: input(key.enum(['left', 'arrived'], { initial: 'left' })) },
  run(eid, { world }, { counted }) {
    const exits = crowdOf(world).modules.exits as Exits | undefined
    if (exits) exits.tally[counted]++
    removeEntity(world, eid)
  },
})

/** Whether people are being let in, so that it makes sense for others to go home. */
const hasTurnover = condition('hasTurnover', (_, { world }) => {
  const entrances = crowdOf(world).modules.entrances as Entrances | undefined
  return entrances !== undefined && entrances.admission.perSecond > 0
})

/** The leaves of the modules `exits` and `entrances`. */
export const exitLeaves = { goToExit, hasTurnover, leave }
