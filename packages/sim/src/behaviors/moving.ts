import { removeEntity } from 'bitecs'
import { action, type Context, condition, effect, input, key, output, Status, scratch } from 'bt-ecs'
import { leaderOf } from '../crowd/groups.ts'
import { halt, type Pace, reviewMove, setOff, setOffForArea } from '../crowd/moves.ts'
import { Activity, Move } from '../crowd/people.ts'
import { HZ, type Simulation, simulationOf } from '../crowd/simulation.ts'
import { RouteStatus } from '../routes/index.ts'
import { Stance } from '../walking/index.ts'
import { amount, pace, point, shownAs } from './ports.ts'

/** A goal that moves is followed once it has shifted by this share of the way there, or by half a metre. */
const RETARGET = 0.1
/** Steps between looks at the other exits, and at one's leader. */
const RECONSIDER = 3 * HZ
const KEEP_IN_TOUCH = HZ
/** Metres beyond which a companion needs a route to their leader, and beyond which they give up. */
const OUT_OF_STEP = 6
const LOST = 40

export function statusOfMove(sim: Simulation, id: number): Status {
  const move = reviewMove(sim, id)
  return move === Move.Going ? Status.Running : move === Move.Arrived ? Status.Success : Status.Failure
}

export const keepRunning = (): Status => Status.Running

/** The `stop` of every action that shows an activity. The person may be gone by now. */
export function standDown(eid: number, { world }: Context): void {
  const sim = simulationOf(world)
  const id = sim.idOf(eid)
  if (id === 0) return
  halt(sim, id)
  sim.exits.release(id)
  sim.people.activity[id] = Activity.Idle
}

export function turnTo(sim: Simulation, id: number, x: number, y: number): void {
  const { walkers } = sim
  const distance = sim.distanceTo(id, x, y)
  if (!(distance > 0.01 && distance < Infinity)) return
  walkers.headingX[id] = (x - walkers.x[id]) / distance
  walkers.headingY[id] = (y - walkers.y[id]) / distance
}

/** Walks to within some metres of a point, which may move. Fails if it is unreachable or the way is blocked. */
export const goTo = action('goTo', {
  ports: { to: point(), within: amount(0.5), pace: pace(), as: shownAs('Stroll') },
  start(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    sim.people.aimX[id] = ports.to.x
    sim.people.aimY[id] = ports.to.y
    sim.people.aimRadius[id] = Math.max(ports.within, 0.01)
    sim.people.activity[id] = Activity[ports.as]
    setOff(sim, id, ports.pace)
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    const { aimX, aimY } = sim.people
    const shift = Math.abs(ports.to.x - aimX[id]) + Math.abs(ports.to.y - aimY[id])
    if (shift > 0.5 && shift > RETARGET * sim.distanceTo(id, aimX[id], aimY[id])) {
      aimX[id] = ports.to.x
      aimY[id] = ports.to.y
      setOff(sim, id, ports.pace)
    }
    return statusOfMove(sim, id)
  },
  stop: standDown,
})

function headForExit(sim: Simulation, id: number, pace: Pace): boolean {
  const former = sim.exits.of(id)
  const exit = sim.exits.choose(id, pace === 'run')
  if (exit < 0) sim.people.move[id] = Move.Unreachable
  else if (exit !== former) setOffForArea(sim, id, sim.exits.goals[exit], pace)
  return exit >= 0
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
    if (sim.now - ports.chosenAt >= RECONSIDER || sim.router.status(id) === RouteStatus.Failed) {
      ports.chosenAt = sim.now
      if (!headForExit(sim, id, ports.pace)) return Status.Failure
    }
    return statusOfMove(sim, id)
  },
  stop: standDown,
})

function keepUp(sim: Simulation, id: number, leader: number): void {
  const { people } = sim
  if (sim.distanceBetween(id, leader) < OUT_OF_STEP && sim.hasClearLine(id, leader)) {
    if (people.move[id] === Move.Going) halt(sim, id)
    people.move[id] = Move.Following
    if (sim.walkers.wantSpeed[id] === 0) turnTo(sim, id, people.x[leader], people.y[leader])
    return
  }
  if (
    people.move[id] === Move.Going &&
    sim.distanceTo(leader, people.aimX[id], people.aimY[id]) < OUT_OF_STEP
  )
    return
  people.aimX[id] = people.x[leader]
  people.aimY[id] = people.y[leader]
  people.aimRadius[id] = 1
  setOff(sim, id, 'hurry')
}

/** Keeps one's leader company. Succeeds when the leader goes home, and fails with none or on losing them. */
export const follow = action('follow', {
  ports: { lookedAt: scratch(0) },
  check(eid, { world }) {
    const sim = simulationOf(world)
    return sim.people.leader[sim.personOf(eid)] === 0 ? Status.Failure : Status.Running
  },
  start(eid, { world }) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    sim.people.activity[id] = Activity.Follow
    if (leaderOf(sim, id) !== 0) keepUp(sim, id, sim.people.leader[id])
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    if (sim.now - ports.lookedAt < KEEP_IN_TOUCH) return Status.Running
    const id = sim.idOf(eid)
    const leader = leaderOf(sim, id)
    ports.lookedAt = sim.now - (ports.lookedAt === 0 ? id % KEEP_IN_TOUCH : 0)
    if (leader === 0 || reviewMove(sim, id) >= Move.Unreachable || sim.distanceBetween(id, leader) > LOST) {
      sim.people.leader[id] = 0
      return Status.Failure
    }
    if (sim.people.activity[leader] === Activity.Leave) return Status.Success
    keepUp(sim, id, leader)
    return Status.Running
  },
  stop: standDown,
})

function pose(sim: Simulation, id: number, activity: Activity): void {
  sim.people.activity[id] = activity
  if (activity === Activity.Sit || activity === Activity.Prone) sim.walkers.stance[id] = Stance.Fixed
}

/** Stays put until stopped. Whoever is shown as `Sit` or `Prone` does not make way. */
export const stay = action('stay', {
  ports: { as: shownAs('Idle') },
  start(eid, { world }, ports) {
    const sim = simulationOf(world)
    pose(sim, sim.personOf(eid), Activity[ports.as])
  },
  tick: keepRunning,
  stop: standDown,
})

/** As `stay`, turned towards a point. */
export const face = action('face', {
  ports: { toward: point(), as: shownAs('Stare') },
  start(eid, { world }, { toward, as }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    pose(sim, id, Activity[as])
    turnTo(sim, id, toward.x, toward.y)
  },
  tick(eid, { world }, { toward }) {
    const sim = simulationOf(world)
    turnTo(sim, sim.idOf(eid), toward.x, toward.y)
    return Status.Running
  },
  stop: standDown,
})

/** Whether the latest move failed because the way was blocked, rather than because there is none. */
export const wasBlocked = condition('wasBlocked', (eid, { world }) => {
  const sim = simulationOf(world)
  return sim.people.move[sim.personOf(eid)] === Move.Blocked
})

/** Leaves the map for good: the entity is removed, and counted in the crowd's tally. */
export const leave = effect('leave', {
  ports: { counted: input(key.enum(['left', 'arrived'], { initial: 'left' })) },
  run(eid, { world }, { counted }) {
    simulationOf(world).ledger.tally[counted]++
    removeEntity(world, eid)
  },
})

/** Whether the person was spawned with a goal, which it writes out. */
export const hasGoal = condition('hasGoal', {
  ports: { to: output(key.vector()), within: output(key.number()) },
  test(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    const { goalX, goalY, goalRadius } = sim.people
    if (goalRadius[id] === 0) return false
    ports.to.x = goalX[id]
    ports.to.y = goalY[id]
    ports.within = goalRadius[id]
    return true
  },
})
