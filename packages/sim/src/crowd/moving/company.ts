import { Activity, Move } from '../data/people.ts'
import { HZ, type Simulation } from '../simulation.ts'
import { leaderOf } from './groups.ts'
import { BEAT } from './moves.ts'

/** Metres beyond which a companion needs a route to their leader. */
export const OUT_OF_STEP = 6

/** Whether a companion can keep formation. */
export const isInStep = (sim: Simulation, id: number, leader: number): boolean =>
  sim.areWithin(id, leader, OUT_OF_STEP) &&
  (areInAdjoiningCells(sim, id, leader) || sim.hasClearLine(id, leader))

/** Then no wall is between them, which spares a look at the map. Two walls can meet between diagonal cells. */
function areInAdjoiningCells(
  { walkers: { x, y }, map: { cellSize } }: Simulation,
  a: number,
  b: number,
): boolean {
  const across = ((x[a] / cellSize) | 0) - ((x[b] / cellSize) | 0)
  const down = ((y[a] / cellSize) | 0) - ((y[b] / cellSize) | 0)
  return across * across + down * down <= 1
}

/** About once a second, a companion in formation looks at their leader. Their tree is woken if need be. */
export function reviewCompany(sim: Simulation, id: number): void {
  const { people, walkers } = sim
  if ((sim.now + id) % HZ >= Math.max(walkers.period[id], BEAT)) return
  const { activity } = people
  const leader = leaderOf(sim, id)
  if (leader === 0 || activity[leader] === Activity.Leave || !isInStep(sim, id, leader)) {
    people.move[id] = Move.None
    sim.wakeTree(id)
    return
  }
  activity[id] = Activity.Follow
  if (walkers.wantSpeed[id] > 0) return
  if (activity[leader] === Activity.Watch || activity[leader] === Activity.Browse) {
    activity[id] = activity[leader]
    walkers.headingX[id] = walkers.headingX[leader]
    walkers.headingY[id] = walkers.headingY[leader]
  } else sim.turnTo(id, sim.prospect.moveTo(leader))
}
