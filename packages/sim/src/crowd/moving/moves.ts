import { RouteStatus } from '../../routes/index.ts'
import { Stance } from '../../walking/index.ts'
import { Move } from '../data/people.ts'
import { HZ, type Simulation } from '../simulation.ts'

/** A move fails as blocked after this many seconds without getting half a metre nearer. */
export const BLOCKED_SECONDS = 10
const PROGRESS = 0.5
/** A route that has grown by this many metres is a new one, and progress is measured along it. */
const DETOUR = 4
/** Steps without progress after which being within some metres of an arrival counts as arriving. */
const SETTLE_STEPS = 2 * HZ
const BESIDE = 2
/** Each arrival adds this to the squared radius within which that holds, so that no tail grows from them. */
const ROOM = 0.25

/** How fast to go, as a multiple of one's free speed. Runners also cross panic-only ground. */
const PACES = { walk: 1, hurry: 1.4, run: 2.4 } as const
export type Pace = keyof typeof PACES

/** People who move in every step look about them once in this many. */
export const BEAT = 4
const BEAT_MASK = BEAT - 1
/** Distant people do so at each move. Runs of 16 ids share a beat, as they share a cache line in each column. */
export const looksAbout = (id: number, period: number, now: number) =>
  period > 1 || ((now + (id >> 4)) & BEAT_MASK) === 0

/** Starts a move to the person's aim. */
export function setOff(sim: Simulation, id: number, pace: Pace): void {
  const { people, router } = sim
  const trip = sim.tripOf(id, pace === 'run')
  trip.goalX = people.aimX[id]
  trip.goalY = people.aimY[id]
  trip.radius = people.aimRadius[id]
  router.requestTrip(id)
  begin(sim, id, pace)
}

/** Starts a move to one of the router's area goals. */
export function setOffForArea(sim: Simulation, id: number, goal: number, pace: Pace): void {
  sim.tripOf(id, pace === 'run')
  sim.router.requestTripToArea(id, goal)
  sim.people.aimRadius[id] = 0
  begin(sim, id, pace)
}

function begin(sim: Simulation, id: number, pace: Pace): void {
  const { people, walkers } = sim
  // A goal that keeps moving is one move, in which making headway counts as progress.
  if (people.move[id] !== Move.Going) {
    people.closest[id] = Infinity
    people.closestAt[id] = sim.now
    walkers.remaining[id] = 0
    sim.walking.wake(id)
  } else if (walkers.vx[id] * walkers.wantX[id] + walkers.vy[id] * walkers.wantY[id] > PROGRESS) {
    people.closestAt[id] = sim.now
  }
  people.move[id] = Move.Going
  settle(sim, id, 0)
  walkers.wantSpeed[id] = people.speed[id] * PACES[pace]
  walkers.goal[id] = sim.router.goalOf(id)
  walkers.straight[id] = 0
}

/** Ends any move. How the last one ended stays readable. */
export function halt(sim: Simulation, id: number): void {
  const { people, walkers } = sim
  if (people.move[id] < Move.Arrived) people.move[id] = Move.None
  sim.router.cancel(id)
  walkers.wantX[id] = walkers.wantY[id] = walkers.wantSpeed[id] = 0
  walkers.goal[id] = -1
  walkers.remaining[id] = walkers.straight[id] = Infinity
  if (walkers.stance[id] === Stance.Fixed) walkers.stance[id] = Stance.Free
}

/** How a move that was under way stands, ending it if it has arrived or failed. */
export function reviewMove(sim: Simulation, id: number): Move {
  const { closest, closestAt } = sim.people
  const remaining = sim.walkers.remaining[id]
  if (remaining === 0) {
    const status = sim.router.status(id)
    if (status === RouteStatus.Arrived) return endMove(sim, id, Move.Arrived)
    if (status === RouteStatus.Failed) return endMove(sim, id, Move.Unreachable)
    // The router serves everyone in turn, so waiting for it is not being blocked.
    if (status === RouteStatus.Pending) closestAt[id] = sim.now
  } else if (remaining < closest[id] - PROGRESS) {
    closest[id] = remaining
    closestAt[id] = sim.now
  } else if (remaining > closest[id] + DETOUR) closest[id] = remaining
  return sim.now - closestAt[id] < SETTLE_STEPS ? Move.Going : reviewStall(sim, id)
}

function reviewStall(sim: Simulation, id: number): Move {
  const { people, walkers } = sim
  const stalled = sim.now - people.closestAt[id]
  if (stalled >= BLOCKED_SECONDS * HZ) return endMove(sim, id, Move.Blocked)
  if (!looksAbout(id, walkers.period[id], sim.now) || people.aimRadius[id] === 0) return Move.Going
  const { settled } = sim.ledger
  const rim = people.aimRadius[id] + Math.sqrt(settled[walkers.goal[id] % settled.length] * ROOM)
  if (!(walkers.remaining[id] <= rim)) return Move.Going
  for (let i = sim.walking.near(walkers.x[id], walkers.y[id], BESIDE, sim.found) - 1; i >= 0; i--) {
    const other = sim.found[i]
    if (people.settledAt[other] === walkers.goal[id] && sim.hasClearLine(id, other))
      return endMove(sim, id, Move.Arrived)
  }
  return Move.Going
}

/** Notes the goal that someone has stopped at, or with 0, that they are no longer there. */
export function settle({ people, ledger: { settled } }: Simulation, id: number, goal: number): void {
  if (people.settledAt[id] > 0) settled[people.settledAt[id] % settled.length]--
  if (goal > 0) settled[goal % settled.length]++
  people.settledAt[id] = goal
}

export function endMove(sim: Simulation, id: number, outcome: Move): Move {
  const { tally } = sim.ledger
  if (outcome === Move.Arrived) settle(sim, id, sim.walkers.goal[id])
  else if (outcome === Move.Blocked) tally.blocked++
  else tally.unreachable++
  sim.people.move[id] = outcome
  halt(sim, id)
  return outcome
}
