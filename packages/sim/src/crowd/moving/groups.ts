import type { Simulation } from '../simulation.ts'

/** Metres ahead of the leader and to their right, for each companion. */
const FORMATION = [
  { ahead: 0, aside: 0.65 },
  { ahead: 0, aside: -0.65 },
  { ahead: -0.9, aside: 0.3 },
]
export const MOST_COMPANIONS = FORMATION.length
/** Metres between people in single file. */
const FILE_GAP = 0.8
/** Companions stand still within this many metres of a leader who has stopped. */
const COMPANY = 1.6
/** The most that a companion hurries to keep up, as a multiple of the leader's free speed. */
const CATCH_UP = 1.35
/** Seconds in which a companion means to regain their place. */
const REGAIN = 1.5

export function join(sim: Simulation, id: number, leader: number, rank: number): void {
  const { people } = sim
  people.leader[id] = leader
  people.leaderSerial[id] = people.serial[leader]
  people.rank[id] = rank
}

/** Someone's leader, or 0 if they have none or the leader has gone. */
export function leaderOf({ people }: Simulation, id: number): number {
  if (people.serial[people.leader[id]] !== people.leaderSerial[id]) people.leader[id] = 0
  return people.leader[id]
}

/** Steers a companion who has their leader in plain sight, which takes no route. */
export function keepFormation(sim: Simulation, id: number): void {
  const { people, walkers } = sim
  const { x, y, headingX, headingY } = walkers
  const leader = leaderOf(sim, id)
  const isUnderWay = walkers.wantSpeed[leader] > 0
  let dx = x[leader] - x[id]
  let dy = y[leader] - y[id]
  if (leader === 0 || (!isUnderWay && dx * dx + dy * dy < COMPANY * COMPANY)) {
    walkers.wantSpeed[id] = 0
    return
  }
  // A distant companion plans for the whole of a stride.
  const regain = Math.max(REGAIN, walkers.period[id] * sim.walking.stepSeconds)
  if (isUnderWay) {
    const { ahead, aside } = FORMATION[people.rank[id]]
    const offsetX = headingX[leader] * ahead - headingY[leader] * aside
    const offsetY = headingY[leader] * ahead + headingX[leader] * aside
    sim.prospect.x = x[leader] + 1.5 * offsetX
    sim.prospect.y = y[leader] + 1.5 * offsetY
    const hasRoom = sim.prospect.isOnOpenGround()
    const behind = FILE_GAP * (people.rank[id] + 1)
    dx += (hasRoom ? offsetX : -headingX[leader] * behind) + walkers.vx[leader] * regain
    dy += (hasRoom ? offsetY : -headingY[leader] * behind) + walkers.vy[leader] * regain
  }
  const distance = Math.sqrt(dx * dx + dy * dy)
  walkers.wantX[id] = dx
  walkers.wantY[id] = dy
  walkers.straight[id] = distance
  walkers.wantSpeed[id] = Math.min(distance / regain, CATCH_UP * people.speed[leader])
}
