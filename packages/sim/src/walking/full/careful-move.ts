import { Motion } from '../ground/motion.ts'
import { turnAlongSlant } from '../ground/slant.ts'
import * as measures from '../measures.ts'
import type { Workspace } from '../workspace.ts'
import { chooseVelocity, holdCourseInGap } from './avoidance.ts'
import type { Body } from './body.ts'
import { slidePastOthers, stopShortOfOthers } from './contact.ts'
import { noticeHoldUp, pushPast, recover, stepAside, turnSideways } from './hold-ups.ts'
import { Intent } from './intent.ts'
import { jostle } from './jostling.ts'

const BODY_RADIUS = measures.BODY_RADIUS
const HELD_UP = measures.HELD_UP

/** Seconds in which a shoulder comes away from a wall. */
const OFF_WALL_SECONDS = 0.25
/** From this many m/s against the way that they want, someone has overshot a turn. */
const TURNING_BACK = 1

/** Every rule of the full model, in order, for a player and for anyone who is near a wall, touched or held up. */
export class CarefulMove {
  readonly #space: Workspace
  readonly #motion: Motion
  readonly #intent = new Intent()

  constructor(space: Workspace) {
    this.#space = space
    this.#motion = new Motion(space.walls)
  }

  /** Returns their motion, which the next call overwrites. */
  make(self: Body): Motion {
    this.#intent.reset(self)
    this.#motion.startAt(self)
    if (self.isPlayer) this.#movePlayer(self)
    else if (!self.isFixed) this.#moveAmongOthers(self)
    return this.#motion
  }

  #moveAmongOthers(self: Body): void {
    const space = this.#space
    const { walkers, stepSeconds } = space
    const motion = this.#motion
    const intent = this.#intent
    const { id, walks, isHeldUp, isNearWall } = self
    if (isHeldUp) recover(space, self)
    if (isHeldUp && walkers.waited[id] < 0) pushPast(space, self, intent)
    const isNearOthers = self.closeCount > 0
    if (isNearWall) intent.touchesWall = motion.findWall()

    if (self.vx * self.wantX + self.vy * self.wantY < -TURNING_BACK) this.#stepOntoTurn(id)
    if (walks && isNearOthers) holdCourseInGap(space, self)
    if (walks && isHeldUp && walkers.detour[id] !== 0) stepAside(space, self, intent)
    else if (walks) chooseVelocity(space, self, intent)
    if (isNearOthers) jostle(space, self, intent)
    if (isHeldUp && walkers.squeeze[id] > 0) turnSideways(space, self, motion)
    if (
      isNearWall &&
      intent.touchesWall &&
      !(motion.isSideways && isNearOthers) &&
      !(walks && this.#mustSqueeze(self))
    )
      this.#followWall()

    motion.dx = intent.vx * stepSeconds
    motion.dy = intent.vy * stepSeconds
    if (isNearOthers) slidePastOthers(self, motion)
    if (isNearWall) motion.slide()
    if (isNearWall && walks && !isNearOthers) this.#hurryAlongWall()
    if (isNearOthers && stopShortOfOthers(self, motion) && isNearWall) motion.cancelIfBlocked()
    if (isNearOthers && walks) noticeHoldUp(space, self, motion, intent)
    else if (isHeldUp && walkers.waited[id] > 0) walkers.waited[id]--
  }

  /** A runner who has overshot a tight turn would otherwise overshoot it again, for ever. */
  #stepOntoTurn(id: number): void {
    const speed = this.#space.walkers.straight[id] / this.#space.stepSeconds
    if (speed > 0 && speed < this.#intent.topSpeed) this.#intent.topSpeed = speed
  }

  /** Someone whose way leads almost square past a corner would otherwise creep to it. */
  #hurryAlongWall(): void {
    const motion = this.#motion
    const { vx, vy } = this.#intent
    const wanted = (vx * vx + vy * vy) * this.#space.stepSeconds * this.#space.stepSeconds
    const made = motion.dx * motion.dx + motion.dy * motion.dy
    if (!(16 * made < wanted)) return
    motion.dx *= 3
    motion.dy *= 3
    motion.slide()
  }

  #movePlayer(self: Body): void {
    const { walkers, walls, stepSeconds, width, height } = this.#space
    const { id } = self
    const length = Math.min(walkers.wantSpeed[id] * stepSeconds, walkers.remaining[id], width + height)
    if (!(length > 0) || (self.wantX === 0 && self.wantY === 0)) return
    walkers.remaining[id] -= length
    self.headingX = self.wantX
    self.headingY = self.wantY
    const motion = this.#motion
    motion.dx = self.wantX * length
    motion.dy = self.wantY * length
    motion.slide()
    const isStoppedInX = motion.dx * self.wantX < 0.5 * length * self.wantX * self.wantX
    const isStoppedInY = motion.dy * self.wantY < 0.5 * length * self.wantY * self.wantY
    if (!isStoppedInX && !isStoppedInY) return
    motion.startAt(self)
    motion.dx = self.wantX * length
    motion.dy = self.wantY * length
    if (!(isStoppedInX && turnAlongSlant(walls, motion, true)) && isStoppedInY)
      turnAlongSlant(walls, motion, false)
    motion.slide()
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
    const { awayX, awayY, wallDistance, radius } = this.#motion
    const intent = this.#intent
    const into = Math.min(0, intent.vx * awayX + intent.vy * awayY)
    const out = Math.min((radius - wallDistance) / OFF_WALL_SECONDS, 0.1 + 0.25 * intent.topSpeed)
    intent.vx += awayX * (out - into)
    intent.vy += awayY * (out - into)
    intent.limitSpeed()
  }
}
