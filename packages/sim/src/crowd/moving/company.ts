import { Activity, Move } from '../data/people.ts'
import { HZ, type Simulation } from '../simulation.ts'
import { leaderOf } from './groups.ts'
import { BEAT } from './moves.ts'

/** Metres beyond which a companion needs a route to their leader. */
export const OUT_OF_STEP = 6

/** Whether a companion can keep formation. No wall fits between people who are less than a cell apart. */
export function isInStep(sim: Simulation, id: number, leader: number): boolean {
  const { x, y } = sim.walkers
  const dx = x[leader] - x[id]
  const dy = y[leader] - y[id]
  const squared = dx * dx + dy * dy
  const { cellSize } = sim.map
  return (
    squared < OUT_OF_STEP * OUT_OF_STEP && (squared < cellSize * cellSize || sim.hasClearLine(id, leader))
  )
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
