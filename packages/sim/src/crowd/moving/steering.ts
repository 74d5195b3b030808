import { Move, Role } from '../data/people.ts'
import type { Simulation } from '../simulation.ts'
import { reviewCompany } from './company.ts'
import { keepFormation } from './groups.ts'
import { looksAbout, reviewMove } from './moves.ts'
import { swerve } from './swerving.ts'

const { Going: GOING, Following: FOLLOWING } = Move
const { Player: PLAYER } = Role
/** With this many metres to their next turn and to their goal, someone keeps their direction between beats. */
const LONG_STRAIGHT = 4

/** Gives everyone who is about to move their direction, and wakes the trees of those whose move has ended. */
export function steer(sim: Simulation): void {
  pointPlayers(sim)
  const count = listRouted(sim)
  sim.router.steer(sim.routed, count, sim.steering)
  reviewRouted(sim, count)
}

/** Points the players at where they were sent. Those on a route are steered with everyone else. */
function pointPlayers(sim: Simulation): void {
  const { people, walkers } = sim
  const { players } = sim.ledger
  for (let i = 0; i < players.length; i++) {
    const id = players[i]
    // They may be faster than anyone walks, so they never keep on blindly.
    walkers.straight[id] = 0
    if (people.move[id] !== FOLLOWING) continue
    sim.walking.movePlayer(id, people.aimX[id], people.aimY[id])
    walkers.wantSpeed[id] = Math.min(walkers.wantSpeed[id], people.speed[id])
  }
}

/** Lists in `routed` those whom the router is to steer, and returns how many. Companions need no route. */
function listRouted(sim: Simulation): number {
  const { walking, routed, now } = sim
  const { move, role, aimRadius } = sim.people
  const { period, straight } = sim.walkers
  const dueCount = walking.listDue()
  const { due } = walking
  let count = 0
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    const isOffBeat = !looksAbout(id, period[id], now)
    if (isOffBeat && straight[id] > aimRadius[id] + LONG_STRAIGHT) continue
    if (move[id] === GOING) routed[count++] = id
    else if (!isOffBeat && move[id] === FOLLOWING && role[id] !== PLAYER) {
      keepFormation(sim, id)
      reviewCompany(sim, id)
    }
  }
  return count
}

function reviewRouted(sim: Simulation, count: number): void {
  const { routed } = sim
  const { role } = sim.people
  const { remaining } = sim.walkers
  for (let i = 0; i < count; i++) {
    const id = routed[i]
    if (reviewMove(sim, id) !== GOING) sim.wakeTree(id)
    else if (remaining[id] !== 0 && role[id] !== PLAYER) swerve(sim, id)
  }
}
