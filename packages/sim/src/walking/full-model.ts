import { CONTACT, slidePastOthers, stopShortOfOthers } from './contact.ts'
import { HELD_UP, noticeHoldUp, stepAside, turnSideways } from './hold-ups.ts'
import { FASTEST_SHOVE, Intent } from './intent.ts'
import { jostle, PERSONAL_SPACE } from './jostling.ts'
import { Role } from './lineup.ts'
import { BODY_RADIUS, Move } from './move.ts'
import { Neighbours } from './neighbours.ts'
import { TOP_SPEED } from './pace.ts'
import { steer } from './steering.ts'
import type { Workspace } from './workspace.ts'

/** Metres within which someone standing notices those who come. */
const STANDING_REACH = 1.1
/** Seconds in which a shoulder comes away from a wall. */
const OFF_WALL_SECONDS = 0.25

/**
 * The full model. It reads the old state from the lineup and writes the new to each person's own columns,
 * so strips can be moved in any order. Its fields are scratch: one instance serves one thread.
 */
export class FullModel {
  readonly #space: Workspace
  readonly #move: Move
  readonly #neighbours = new Neighbours()
  readonly #intent = new Intent()

  constructor(space: Workspace) {
    this.#space = space
    this.#move = new Move(space.walls)
  }

  /** Moves those of the lineup who are in the strips from `first` up to `end`. */
  moveStrips(first: number, end: number): void {
    const { lineup } = this.#space
    const { x, y, vx, vy } = this.#space.walkers
    const stepsPerSecond = 1 / this.#space.stepSeconds
    const move = this.#move
    for (let i = 0; i < lineup.count; i++) {
      if (lineup.strip[i] < first || lineup.strip[i] >= end) continue
      const id = lineup.ids[i]
      const role = lineup.role[i]
      move.x = lineup.x[i]
      move.y = lineup.y[i]
      move.dx = move.dy = 0
      move.isSideways = false
      if (role === Role.Player) this.#movePlayer(i, id)
      else if (role !== Role.Fixed) this.#moveAmongOthers(i, id, role === Role.Walking)
      x[id] = move.x + move.dx
      y[id] = move.y + move.dy
      vx[id] = move.dx * stepsPerSecond
      vy[id] = move.dy * stepsPerSecond
    }
  }

  #moveAmongOthers(i: number, id: number, walks: boolean): void {
    const space = this.#space
    const { lineup, walkers, stepSeconds } = space
    const move = this.#move
    const neighbours = this.#neighbours
    const intent = this.#intent
    intent.vx = intent.vy = 0
    intent.topSpeed = walks ? Math.min(walkers.wantSpeed[id], TOP_SPEED) : 0
    intent.bestRank = walkers.borrowedRank[id] = Infinity
    intent.touchesStander = intent.touchesOtherStream = false
    const longest = Math.max(intent.topSpeed, FASTEST_SHOVE) * stepSeconds
    const nearWall = space.walls.roomAt(move.x, move.y) < longest + BODY_RADIUS
    neighbours.reach = walks ? Math.max(PERSONAL_SPACE, CONTACT + 2 * longest) : STANDING_REACH
    neighbours.find(lineup, space.bands, i)
    if (walkers.waited[id] < 0) {
      // Pushing past: nobody else counts.
      walkers.waited[id]++
      neighbours.aheadCount = neighbours.closeCount = 0
      intent.topSpeed = Math.min(intent.topSpeed, FASTEST_SHOVE)
    }
    const nearOthers = neighbours.closeCount > 0
    intent.touchesWall = nearWall && move.findWall()

    if (walks && walkers.detour[id] !== 0) stepAside(space, i, intent)
    else if (walks) steer(space, neighbours, i, intent)
    if (nearOthers) jostle(space, neighbours, i, intent)
    if (walkers.squeeze[id] > 0) turnSideways(space, move, id)
    if (intent.touchesWall && !(move.isSideways && nearOthers) && !(walks && this.#mustSqueeze(i, id)))
      this.#followWall()

    move.dx = intent.vx * stepSeconds
    move.dy = intent.vy * stepSeconds
    if (nearOthers) slidePastOthers(lineup, neighbours, move)
    if (nearWall) move.slide()
    if (nearOthers && stopShortOfOthers(lineup, neighbours, move) && nearWall) move.cancelIfBlocked()
    if (nearOthers && walks) noticeHoldUp(space, move, i, intent)
    else if (walkers.waited[id] > 0) walkers.waited[id]--
  }

  #movePlayer(i: number, id: number): void {
    const { lineup, walkers, stepSeconds, width, height } = this.#space
    const length = Math.min(walkers.wantSpeed[id] * stepSeconds, walkers.remaining[id], width + height)
    if (!(length > 0) || (lineup.wantX[i] === 0 && lineup.wantY[i] === 0)) return
    walkers.remaining[id] -= length
    walkers.headingX[id] = lineup.wantX[i]
    walkers.headingY[id] = lineup.wantY[i]
    this.#move.dx = lineup.wantX[i] * length
    this.#move.dy = lineup.wantY[i] * length
    this.#move.slide()
  }

  /** On a fine map, a route may end closer to a wall than a shoulder goes, or use a gap narrower than a body. */
  #mustSqueeze(i: number, id: number): boolean {
    const { lineup, walkers } = this.#space
    if (lineup.remaining[i] < 2 * BODY_RADIUS) return true
    const progress = lineup.vx[i] * lineup.wantX[i] + lineup.vy[i] * lineup.wantY[i]
    if (progress > HELD_UP || this.#intent.bestRank < lineup.rank[i]) return false
    const move = this.#move
    const ahead = walkers.straight[id] > 0 ? Math.min(walkers.straight[id], 2 * BODY_RADIUS) : 2 * BODY_RADIUS
    move.dx = lineup.wantX[i] * ahead
    move.dy = lineup.wantY[i] * ahead
    move.cancelIfBlocked()
    return move.dx !== 0 || move.dy !== 0
  }

  /** Turns a velocity that leads into a wall along it, and eases the shoulder off it. */
  #followWall(): void {
    const { awayX, awayY, wallDistance } = this.#move
    const intent = this.#intent
    const into = Math.min(0, intent.vx * awayX + intent.vy * awayY)

    const out = Math.min((BODY_RADIUS - wallDistance) / OFF_WALL_SECONDS, 0.1 + 0.25 * intent.topSpeed)
    intent.vx += awayX * (out - into)
    intent.vy += awayY * (out - into)
    intent.limitSpeed()
  }
}
