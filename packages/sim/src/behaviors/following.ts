import { action, Status } from 'bt-ecs'
import { Activity, Move } from '../crowd/data/people.ts'
import { simulationAwaitedBy, simulationOf } from '../crowd/host.ts'
import { isInStep, OUT_OF_STEP } from '../crowd/moving/company.ts'
import { leaderOf } from '../crowd/moving/groups.ts'
import { halt, setOff } from '../crowd/moving/moves.ts'
import type { Simulation } from '../crowd/simulation.ts'
import { standDown } from './moving.ts'

/** Metres beyond which a companion gives their leader up. */
const LOST = 40

/** Falls into formation, which the crowd keeps up by itself, or else hurries after the leader. */
function keepUp(sim: Simulation, id: number): void {
  const { people } = sim
  const leader = leaderOf(sim, id)
  people.activity[id] = Activity.Follow
  if (leader !== 0 && isInStep(sim, id, leader)) {
    if (people.move[id] === Move.Going) halt(sim, id)
    people.move[id] = Move.Following
    return
  }
  const dx = people.x[leader] - people.aimX[id]
  const dy = people.y[leader] - people.aimY[id]
  const isOnTheWay = people.move[id] === Move.Going && dx * dx + dy * dy < OUT_OF_STEP * OUT_OF_STEP
  if (leader === 0 || isOnTheWay) return
  people.aimX[id] = people.x[leader]
  people.aimY[id] = people.y[leader]
  people.aimRadius[id] = 1
  setOff(sim, id, 'hurry')
}

/** Keeps one's leader company. Succeeds when the leader goes home, and fails with none or on losing them. */
export const follow = action('follow', {
  waits: true,
  check(eid, { world }) {
    const sim = simulationOf(world)
    return sim.people.leader[sim.personOf(eid)] === 0 ? Status.Failure : Status.Running
  },
  start(eid, { world }) {
    const sim = simulationOf(world)
    keepUp(sim, sim.idOf(eid))
  },
  tick(eid, ctx) {
    const sim = simulationAwaitedBy(ctx)
    const id = sim.idOf(eid)
    const { move, activity } = sim.people
    if (move[id] === Move.Following) return Status.Running
    const leader = leaderOf(sim, id)
    if (leader === 0 || move[id] >= Move.Unreachable || !sim.areWithin(id, leader, LOST)) {
      sim.people.leader[id] = 0
      return Status.Failure
    }
    if (activity[leader] === Activity.Leave) return Status.Success
    ctx.stayAwake()
    keepUp(sim, id)
    return Status.Running
  },
  stop: standDown,
})
