import { MAX_BODY_RADIUS } from '../../map/body-size.ts'
import { Stance } from '../../walking/index.ts'
import { Move } from '../bodies/columns.ts'
import { BEAT, type MovingParts } from './parts.ts'

/** A move fails as blocked after this many seconds without getting half a metre nearer, unless it is in a queue. */
export const BLOCKED_SECONDS = 10
/** This many on their way within some metres make a queue, which is blocked after so many seconds. */
const QUEUE = 6
const QUEUE_REACH = 4
const QUEUE_SECONDS = 60
/** Seconds without progress after which someone who will not move, within some metres, is taken for the cause. */
const PLUGGED_SECONDS = 4
const TOUCH = 0.6
/** Seconds without progress after which someone pushes past a walker in their way: soon enough to count. */
const DEADLOCK_SECONDS = 7
/** In a queue, only a head-on meeting is a deadlock, and only after this many seconds. */
const DEADLOCK_IN_QUEUE_SECONDS = 20
/** The cosine between two ways that meet head on. */
const HEAD_ON = -0.3

/** Finds out why a move is getting nowhere, and what can be done about that. */
export class Stalls {
  readonly #parts: MovingParts
  readonly #hz: number

  constructor(parts: MovingParts) {
    this.#parts = parts
    this.#hz = parts.ai.hz
  }

  /** In a queue, the progress of those around counts as one's own. So word of it spreads back from the head. */
  isBlocked(row: number, now: number): boolean {
    const { bodies } = this.#parts
    const { move, group, closestAt } = bodies.columns
    const steps = now - closestAt[row]
    // The look comes early, so that the last of a queue have time to get going once it has cleared.
    if (steps < DEADLOCK_SECONDS * this.#hz) return false
    let waiting = 0
    let latest = 0
    for (let i = bodies.near(row, QUEUE_REACH) - 1; i >= 0; i--) {
      const other = bodies.found[i]
      if (move[other] !== Move.Going) continue
      waiting++
      // A group's members count standing in their places as progress, which is none for anyone else.
      if (group[other] <= 0 || group[row] > 0) latest = Math.max(latest, closestAt[other])
    }
    if (waiting < QUEUE) return steps >= BLOCKED_SECONDS * this.#hz
    // They still count as stalled, and go on reporting the jam.
    closestAt[row] = Math.min(latest, now - PLUGGED_SECONDS * this.#hz)
    return now - latest >= QUEUE_SECONDS * this.#hz
  }

  /** Tells the router of the jam, and ends a deadlock. Call it once in each beat of a stall. */
  seekRemedy(row: number, now: number): void {
    const { bodies, router, walking } = this.#parts
    const { x, y, radius, period } = bodies.walkers
    const steps = now - bodies.columns.closestAt[row]
    const plug = steps >= PLUGGED_SECONDS * this.#hz ? this.#findImmovable(row) : 0
    if (plug !== 0) router.reportPlug(x[plug], y[plug], radius[plug])
    router.reportJam(row, plug !== 0)

    const overdue = steps - DEADLOCK_SECONDS * this.#hz
    const isTime = overdue >= 0 && overdue % (BLOCKED_SECONDS * this.#hz) < BEAT
    const opponent = isTime && period[row] === 1 ? this.#findOpponent(row, steps) : 0
    if (opponent === 0) return
    // One who gave way would only be driven back down the passage.
    walking.pushPast(row)
    if (period[opponent] === 1) walking.pushPast(opponent)
  }

  /** The row of a body that another is up against, and that will not make way for it. Or else 0. */
  #findImmovable(row: number): number {
    const { bodies, walking } = this.#parts
    for (
      let i = bodies.near(row, bodies.walkers.radius[row] + TOUCH + walking.largestRadius) - 1;
      i >= 0;
      i--
    ) {
      const other = bodies.found[i]
      if (this.#touches(row, other) && this.#isImmovable(row, other)) return other
    }
    return 0
  }

  /**
   * A walker who is bound elsewhere and is all that stops someone, or else 0. Two bodies that each fill a gap may
   * circle at its mouth for ever, and never be still enough for walking's own remedies.
   */
  #findOpponent(row: number, steps: number): number {
    const { bodies, map } = this.#parts
    const { x, y, wantX, wantY, straight, goal, radius } = bodies.walkers
    const ahead = Math.min(straight[row], QUEUE_REACH)
    if (!map.lineOfSight(x[row], y[row], x[row] + wantX[row] * ahead, y[row] + wantY[row] * ahead)) return 0
    let waiting = 0
    let crossing = 0
    let oncoming = 0
    const reach = Math.max(QUEUE_REACH, radius[row] + TOUCH + MAX_BODY_RADIUS)
    for (let i = bodies.near(row, reach) - 1; i >= 0; i--) {
      const other = bodies.found[i]
      if (this.#isImmovable(row, other)) return 0
      if (bodies.columns.move[other] !== Move.Going) continue
      waiting++
      if (!this.#touches(row, other)) continue
      if (goal[other] !== goal[row]) crossing = other
      if (wantX[row] * wantX[other] + wantY[row] * wantY[other] < HEAD_ON) oncoming = other
    }
    if (waiting < QUEUE) return oncoming || crossing
    return steps > DEADLOCK_IN_QUEUE_SECONDS * this.#hz ? oncoming : 0
  }

  #touches(row: number, other: number): boolean {
    const { bodies } = this.#parts
    const { radius } = bodies.walkers
    return other !== row && bodies.areWithin(row, other, radius[row] + TOUCH + radius[other])
  }

  #isImmovable(row: number, other: number): boolean {
    const { radius, stance, wantSpeed } = this.#parts.bodies.walkers
    return stance[other] !== Stance.Free || (wantSpeed[other] === 0 && radius[other] > radius[row])
  }
}
