import { action, Status, scratch } from 'bt-ecs'
import { leaderOf } from '../crowd/groups.ts'
import { halt, setOff } from '../crowd/moves.ts'
import { Activity, Move } from '../crowd/people.ts'
import { HZ, type Simulation, simulationOf } from '../crowd/simulation.ts'
import { standDown, turnTo } from './moving.ts'

/** Steps between looks at one's leader. */
const KEEP_IN_TOUCH = HZ
/** Metres beyond which a companion needs a route to their leader, and beyond which they give up. */
const OUT_OF_STEP = 6
const LOST = 40

function keepUp(sim: Simulation, id: number, leader: number): void {
  const { people } = sim
  people.activity[id] = Activity.Follow
  if (sim.areWithin(id, leader, OUT_OF_STEP) && sim.hasClearLine(id, leader)) {
    if (people.move[id] === Move.Going) halt(sim, id)
    people.move[id] = Move.Following
    if (sim.walkers.wantSpeed[id] > 0) return
    if (people.activity[leader] === Activity.Watch || people.activity[leader] === Activity.Browse) {
      people.activity[id] = people.activity[leader]
      sim.walkers.headingX[id] = people.headingX[leader]
      sim.walkers.headingY[id] = people.headingY[leader]
    } else turnTo(sim, id, sim.prospect.moveTo(leader))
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
    if (leaderOf(sim, id) !== 0) keepUp(sim, id, sim.people.leader[id])
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    if (sim.now - ports.lookedAt < KEEP_IN_TOUCH) return Status.Running
    const id = sim.idOf(eid)
    const leader = leaderOf(sim, id)
    ports.lookedAt = sim.now - (ports.lookedAt === 0 ? id % KEEP_IN_TOUCH : 0)
    if (leader === 0 || sim.people.move[id] >= Move.Unreachable || !sim.areWithin(id, leader, LOST)) {
      sim.people.leader[id] = 0
      return Status.Failure
    }
    if (sim.people.activity[leader] === Activity.Leave) return Status.Success
    keepUp(sim, id, leader)
    return Status.Running
  },
  stop: standDown,
})
