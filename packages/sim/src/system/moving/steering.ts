import { resized } from '../../math/columns.ts'
import { Stance } from '../../walking/index.ts'
import { Move } from '../bodies/columns.ts'
import type { Moves } from './moves.ts'
import { looksAbout, type MovingParts } from './parts.ts'
import { swerve } from './swerving.ts'

const { Going: GOING, Following: FOLLOWING } = Move
const { Player: PLAYER } = Stance
/** With this many metres to its next turn and to its goal, a body keeps its direction between beats. */
const LONG_STRAIGHT = 4

/** Gives every body that is about to move its direction, and wakes the trees of those whose move has ended. */
export class Steering {
  readonly #parts: MovingParts
  readonly #moves: Moves
  readonly #steerFollowers: (rows: Int32Array, count: number) => void
  #routed = new Int32Array(0)
  #followers = new Int32Array(0)
  #followerCount = 0
  /** The walking system's columns, as the router wants them. */
  #columns: ReturnType<typeof steeringColumnsOf>

  constructor(parts: MovingParts, moves: Moves, steerFollowers: (rows: Int32Array, count: number) => void) {
    this.#parts = parts
    this.#moves = moves
    this.#steerFollowers = steerFollowers
    this.#columns = steeringColumnsOf(parts)
  }

  reserve(capacity: number): void {
    this.#routed = resized(this.#routed, capacity)
    this.#followers = new Int32Array(capacity)
  }

  steer(): void {
    const { walking, router } = this.#parts
    this.#pointPlayers()
    const count = this.#list(walking.steps)
    this.#steerFollowers(this.#followers, this.#followerCount)
    // A module may have added or removed bodies just now.
    if (this.#columns.x !== walking.walkers.x) this.#columns = steeringColumnsOf(this.#parts)
    router.steer(this.#routed, count, this.#columns)
    this.#review(count, walking.steps)
  }

  /** Points the players at where they were sent. Those on a route are steered with everyone else. */
  #pointPlayers(): void {
    const { ai, bodies, router, walking } = this.#parts
    const { players, walkers } = bodies
    const { move, aimX, aimY, speed } = bodies.columns
    for (let i = 0; i < players.length; i++) {
      const row = players[i]
      // They may be faster than anyone walks, so they never keep on blindly.
      walkers.straight[row] = 0
      const isStill = walkers.vx[row] === 0 && walkers.vy[row] === 0
      if (isStill && walking.steps % Math.ceil(ai.hz) === 0)
        router.reportPlug(walkers.x[row], walkers.y[row], walkers.radius[row])
      if (move[row] !== FOLLOWING) continue
      walking.movePlayer(row, aimX[row], aimY[row])
      walkers.wantSpeed[row] = Math.min(walkers.wantSpeed[row], speed[row])
    }
  }

  /** Lists the followers, and those whom the router is to steer. Returns how many there are of those. */
  #list(now: number): number {
    const { bodies, walking } = this.#parts
    const { move, aimRadius } = bodies.columns
    const { period, straight, stance } = bodies.walkers
    const routed = this.#routed
    const followers = this.#followers
    const dueCount = walking.listDue()
    const { due } = walking
    let count = 0
    let followerCount = 0
    for (let i = 0; i < dueCount; i++) {
      const row = due[i]
      const isOffBeat = !looksAbout(row, period[row], now)
      if (isOffBeat && straight[row] > aimRadius[row] + LONG_STRAIGHT) continue
      if (move[row] === GOING) routed[count++] = row
      else if (!isOffBeat && move[row] === FOLLOWING && stance[row] !== PLAYER)
        followers[followerCount++] = row
    }
    this.#followerCount = followerCount
    return count
  }

  #review(count: number, now: number): void {
    const { bodies } = this.#parts
    const { remaining, stance } = bodies.walkers
    const { move } = bodies.columns
    const routed = this.#routed
    const moves = this.#moves
    for (let i = 0; i < count; i++) {
      const row = routed[i]
      if (move[row] !== GOING) continue
      if (moves.review(row, now) !== GOING) moves.wakeTree(row)
      else if (remaining[row] !== 0 && stance[row] !== PLAYER) swerve(bodies, row, now)
    }
  }
}

function steeringColumnsOf({ walking }: MovingParts) {
  const { x, y, wantX, wantY, remaining, straight } = walking.walkers
  return { x, y, directionX: wantX, directionY: wantY, remaining, straight }
}
