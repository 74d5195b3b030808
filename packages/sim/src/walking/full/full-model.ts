import { BODY_RADIUS, Motion } from '../ground/motion.ts'
import { Mark } from '../tasks.ts'
import type { Workspace } from '../workspace.ts'
import { chooseVelocity } from './avoidance.ts'
import type { Body } from './body.ts'
import { slidePastOthers, stopShortOfOthers } from './contact.ts'
import { HELD_UP, noticeHoldUp, pushPast, recover, stepAside, turnSideways } from './hold-ups.ts'
import { FASTEST_SHOVE, Intent } from './intent.ts'
import { jostle } from './jostling.ts'
import { BATCH, Lineup } from './lineup.ts'
import { Neighbours } from './neighbours.ts'

const [SHOVED, SHOULDER] = [FASTEST_SHOVE, BODY_RADIUS]
/** Seconds in which a shoulder comes away from a wall. */
const OFF_WALL_SECONDS = 0.25

/**
 * The full model. It reads the old state from the columns and writes the new to the outcomes, so slabs can be
 * moved in any order. Its fields are scratch: one instance serves one thread.
 */
export class FullModel {
  readonly #space: Workspace
  readonly #lineup: Lineup
  readonly #neighbours: Neighbours
  readonly #motion: Motion
  readonly #intent = new Intent()

  constructor(space: Workspace) {
    this.#space = space
    this.#lineup = new Lineup(space)
    this.#neighbours = new Neighbours(space, this.#lineup)
    this.#motion = new Motion(space.walls)
  }

  /** Sweeps a slab from left to right. */
  moveSlab(slab: number): void {
    const lineup = this.#lineup
    lineup.fill(slab)
    this.#neighbours.clear()
    for (let from = 0, moved = 0; from < lineup.count; from += BATCH) {
      const to = Math.min(from + BATCH, lineup.count)
      lineup.embody(from, to)
      this.#neighbours.meet(from, to)
      // Whoever is out of sight of the sweep has met all their neighbours.
      const ready = to === lineup.count ? to : lineup.bodies[(to - 1) & lineup.mask].firstInSight
      this.#moveRange(moved, ready)
      moved = ready
    }
  }

  #moveRange(from: number, to: number): void {
    const space = this.#space
    const { walkers, stepSeconds } = space
    const { bodies, mask } = this.#lineup
    const intent = this.#intent
    for (let position = from | 0; position < to; position++) {
      const self = bodies[position & mask]
      if (!self.isInSlab) continue
      let dx = 0
      let dy = 0
      const isFree = self.closeCount === 0 && self.room >= (self.topSpeed + SHOVED) * stepSeconds + SHOULDER
      if (self.isHeldUp || self.isPlayer || !isFree) {
        this.#moveWithCare(self)
        dx = this.#motion.dx
        dy = this.#motion.dy
      } else if (self.walks) {
        intent.reset(self)
        chooseVelocity(space, self, intent)
        dx = intent.vx * stepSeconds
        dy = intent.vy * stepSeconds
      }
      const { id } = self
      const x = Math.fround(self.x + dx)
      const y = Math.fround(self.y + dy)
      if (space.squares.squareAt(x, y) !== space.squareOf[id]) space.marks[id] = Mark.Refile
      walkers.x[id] = x
      walkers.y[id] = y
      walkers.vx[id] = dx * (1 / stepSeconds)
      walkers.vy[id] = dy * (1 / stepSeconds)
      walkers.headingX[id] = self.headingX
      walkers.headingY[id] = self.headingY
    }
  }

  #moveWithCare(self: Body): void {
    this.#intent.reset(self)
    this.#motion.startAt(self)
    if (self.isPlayer) this.#movePlayer(self)
    else if (!self.isFixed) this.#moveAmongOthers(self)
  }

  #moveAmongOthers(self: Body): void {
    const space = this.#space
    const { walkers, stepSeconds } = space
    const motion = this.#motion
    const intent = this.#intent
    const { id, walks, isHeldUp: wasHeldUp } = self
    if (wasHeldUp) recover(space, self)
    const nearWall = self.room < Math.max(self.topSpeed, SHOVED) * stepSeconds + SHOULDER
    if (wasHeldUp && walkers.waited[id] < 0) pushPast(space, self, intent)
    const nearOthers = self.closeCount > 0
    if (nearWall) intent.touchesWall = motion.findWall()

    if (walks && wasHeldUp && walkers.detour[id] !== 0) stepAside(space, self, intent)
    else if (walks) chooseVelocity(space, self, intent)
    if (nearOthers) jostle(space, self, intent)
    if (wasHeldUp && walkers.squeeze[id] > 0) turnSideways(space, self, motion)
    if (
      nearWall &&
      intent.touchesWall &&
      !(motion.isSideways && nearOthers) &&
      !(walks && this.#mustSqueeze(self))
    )
      this.#followWall()

    motion.dx = intent.vx * stepSeconds
    motion.dy = intent.vy * stepSeconds
    if (nearOthers) slidePastOthers(self, motion)
    if (nearWall) motion.slide()
    if (nearOthers && stopShortOfOthers(self, motion) && nearWall) motion.cancelIfBlocked()
    if (nearOthers && walks) noticeHoldUp(space, self, motion, intent)
    else if (wasHeldUp && walkers.waited[id] > 0) walkers.waited[id]--
  }

  #movePlayer(self: Body): void {
    const { walkers, stepSeconds, width, height } = this.#space
    const { id } = self
    const length = Math.min(walkers.wantSpeed[id] * stepSeconds, walkers.remaining[id], width + height)
    if (!(length > 0) || (self.wantX === 0 && self.wantY === 0)) return
    walkers.remaining[id] -= length
    self.headingX = self.wantX
    self.headingY = self.wantY
    this.#motion.dx = self.wantX * length
    this.#motion.dy = self.wantY * length
    this.#motion.slide()
  }

  /** On a fine map, a route may end closer to a wall than a shoulder goes, or use a gap narrower than a body. */
  #mustSqueeze(self: Body): boolean {
    if (self.remaining < 2 * BODY_RADIUS) return true
    const progress = self.vx * self.wantX + self.vy * self.wantY
    if (progress > HELD_UP || this.#intent.bestRank < self.rank) return false
    const motion = this.#motion
    const straight = this.#space.walkers.straight[self.id]
    const ahead = straight > 0 ? Math.min(straight, 2 * BODY_RADIUS) : 2 * BODY_RADIUS
    motion.dx = self.wantX * ahead
    motion.dy = self.wantY * ahead
    motion.cancelIfBlocked()
    return motion.dx !== 0 || motion.dy !== 0
  }

  /** Turns a velocity that leads into a wall along it, and eases the shoulder off it. */
  #followWall(): void {
    const { awayX, awayY, wallDistance } = this.#motion
    const intent = this.#intent
    const into = Math.min(0, intent.vx * awayX + intent.vy * awayY)

    const out = Math.min((BODY_RADIUS - wallDistance) / OFF_WALL_SECONDS, 0.1 + 0.25 * intent.topSpeed)
    intent.vx += awayX * (out - into)
    intent.vy += awayY * (out - into)
    intent.limitSpeed()
  }
}
