import { action, type Context, condition, key, output, Status } from 'bt-ecs'
import { Activity, Move } from '../crowd/data/people.ts'
import { simulationAwaitedBy, simulationOf } from '../crowd/host.ts'
import { halt, setOff } from '../crowd/moving/moves.ts'
import type { Simulation } from '../crowd/simulation.ts'
import { Stance } from '../walking/index.ts'
import { amount, pace, point, shownAs } from './ports.ts'

/** A goal that moves is followed once it has shifted by this share of the way there, and by these metres. */
const RETARGET = 0.1
const LEAST_SHIFT = 0.5

export function statusOfMove(sim: Simulation, id: number): Status {
  const move = sim.people.move[id]
  return move === Move.Going ? Status.Running : move === Move.Arrived ? Status.Success : Status.Failure
}

/** The `stop` of every action that shows an activity. The person may be gone by now. */
export function standDown(eid: number, ctx: Context): void {
  const sim = simulationOf(ctx.world)
  const id = sim.idOf(eid)
  if (id === 0) return
  // A leaf in another lane of a parallel may be waiting for the move that this ends.
  ctx.stayAwake()
  halt(sim, id)
  sim.exits.release(id)
  sim.people.activity[id] = Activity.Idle
}

/** Walks to within some metres of a point, which may move. Fails if it is unreachable or the way is blocked. */
export const goTo = action('goTo', {
  ports: { to: point(), within: amount(0.5), pace: pace(), as: shownAs('Stroll') },
  waits: true,
  start(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    sim.people.aimX[id] = ports.to.x
    sim.people.aimY[id] = ports.to.y
    sim.people.aimRadius[id] = Math.max(ports.within, 0.01)
    sim.people.activity[id] = Activity[ports.as]
    setOff(sim, id, ports.pace)
  },
  tick(eid, ctx, ports) {
    const sim = simulationAwaitedBy(ctx)
    const id = sim.idOf(eid)
    const { move, aimX, aimY } = sim.people
    if (move[id] >= Move.Unreachable) return Status.Failure
    const shift = Math.abs(ports.to.x - aimX[id]) + Math.abs(ports.to.y - aimY[id])
    if (shift <= LEAST_SHIFT) return statusOfMove(sim, id)
    // A shift that is too small to matter from afar comes to matter on the way.
    ctx.stayAwake()
    if (shift > RETARGET * sim.distanceTo(id, aimX[id], aimY[id])) {
      aimX[id] = ports.to.x
      aimY[id] = ports.to.y
      setOff(sim, id, ports.pace)
    }
    return statusOfMove(sim, id)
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
  waits: true,
  start(eid, { world }, ports) {
    const sim = simulationOf(world)
    pose(sim, sim.personOf(eid), Activity[ports.as])
  },
  tick: () => Status.Running,
  stop: standDown,
})

/** As `stay`, turned towards a point. */
export const face = action('face', {
  ports: { toward: point(), as: shownAs('Stare') },
  start(eid, { world }, { toward, as }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    pose(sim, id, Activity[as])
    sim.turnTo(id, toward)
  },
  tick(eid, { world }, { toward }) {
    const sim = simulationOf(world)
    sim.turnTo(sim.idOf(eid), toward)
    return Status.Running
  },
  stop: standDown,
})

/** Whether the latest move failed because the way was blocked, rather than because there is none. */
export const wasBlocked = condition('wasBlocked', (eid, { world }) => {
  const sim = simulationOf(world)
  return sim.people.move[sim.personOf(eid)] === Move.Blocked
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
