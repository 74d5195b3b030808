import { hash32 } from '../math/index.ts'
import { Motion } from './ground/motion.ts'
import * as measures from './measures.ts'
import { speedInCrowd } from './measures.ts'
import { MAX_PERIOD, stepsToTurn } from './schedule.ts'
import { safeGirth, surplusOf } from './sizes.ts'
import { Stance } from './walkers.ts'
import type { Workspace } from './workspace.ts'

const SQUARE = measures.SQUARE
const TOP_SPEED = measures.TOP_SPEED

/** The longest stride in metres. Anyone faster takes more of them, and so cannot leap a queue. */
const LONGEST_STRIDE = 2.4
/** Twice that is allowed to those who have no more than this many others about, here and ahead. */
const ALONE = 1
/** Metres that a stride may go past a turn of the route. */
const OVERSHOOT = 0.3
/** The cosine of a turn that leads back. */
const TURNING_BACK = -0.5
/** With this many people in their square, people spread sideways, and stride at least every so many steps. */
const CROWDED = 6
const CROWDED_PERIOD = 8
/** The tangent of the turn for each person more on one side than on the other. */
const SPREAD = 0.06
/** With this many people in it, a square takes in nobody from an emptier one. */
const PACKED = 17
/** Turns a count of people in a square into people per m², allowing for their being bunched within it. */
const PER_SQUARE = 0.29
/** Nobody slows below this many m/s for density alone. */
const CREEP = 0.2
/**
 * Within these metres of their goal, people press on as near ones do: a little faster, and straight at it unless a
 * wall is near. In a crowded square they take short strides, and at the goal so they do with only a few others,
 * or those who have arrived would long keep the rest out.
 */
const NEAR_GOAL = 16
const AT_GOAL = 4
const CREEP_NEAR_GOAL = 0.255
const IN_THE_OPEN = 4
const GATHERED = 3
const GATHERED_PERIOD = 4

/**
 * The cheap model: one straight stride for several steps, at the speed that the density ahead allows. It
 * reads the grid's old counts and writes each person's own columns, so people can be moved in any order.
 */
export class CheapModel {
  readonly #space: Workspace
  readonly #motion: Motion
  /** The size of the body in hand. */
  readonly #size = { girth: 0.5, surplus: 0 }

  constructor(space: Workspace) {
    this.#space = space
    this.#motion = new Motion(space.walls)
  }

  /** Moves someone, and returns how many steps pass until their next move. */
  move(id: number): number {
    const { walkers, steps: now } = this.#space
    const motion = this.#motion
    const wantX = walkers.wantX[id]
    const wantY = walkers.wantY[id]
    const length = Math.sqrt(wantX * wantX + wantY * wantY)
    if (
      !(length > 0 && length < Infinity && walkers.wantSpeed[id] > 0) ||
      walkers.stance[id] === Stance.Fixed
    ) {
      walkers.vx[id] = walkers.vy[id] = 0
      return stepsToTurn(id, walkers.period[id], now)
    }
    motion.x = walkers.x[id]
    motion.y = walkers.y[id]
    if (this.#space.hasSizes) this.#takeSize(id)
    motion.dx = wantX / length
    motion.dy = wantY / length
    return this.#stride(id)
  }

  #takeSize(id: number): void {
    const size = this.#size
    size.girth = safeGirth(this.#space.walkers.radius[id])
    size.surplus = surplusOf(size.girth)
    this.#motion.fit(size)
  }

  /** Takes a stride along the unit vector in the move, and returns how many steps it lasts. */
  #stride(id: number): number {
    const { walkers, walls, squares, stepSeconds, steps: now } = this.#space
    const motion = this.#motion
    const { x, y } = motion
    const square = squares.squareAt(x, y)
    const here = this.#peopleIn(square, this.#size.surplus)
    const isNearGoal = walkers.remaining[id] < NEAR_GOAL
    const room = walls.roomAt(x, y)
    if (here >= CROWDED && !(isNearGoal && room >= IN_THE_OPEN)) this.#spread(here)
    let period = here < GATHERED ? walkers.period[id] : this.#periodAmong(id, here, isNearGoal)

    const ahead = squares.squareAt(x + motion.dx * SQUARE, y + motion.dy * SQUARE)
    const others = (here - 1 + (ahead === square ? here - 1 : this.#peopleIn(ahead, 0))) / 2
    const speed = Math.min(
      walkers.wantSpeed[id],
      TOP_SPEED,
      Math.max(isNearGoal ? CREEP_NEAR_GOAL : CREEP, speedInCrowd(others * PER_SQUARE)),
    )
    const reach = others <= ALONE ? 2 * LONGEST_STRIDE : LONGEST_STRIDE
    while (period > 1 && period * stepSeconds * speed > reach) period = (period + 1) >> 1
    let steps = stepsToTurn(id, period, now)
    const straight = walkers.straight[id]
    const toTurn = Math.min(walkers.remaining[id], straight + OVERSHOOT)
    if (toTurn >= 0 && steps * stepSeconds * speed > toTurn)
      steps = Math.max(1, (toTurn / (stepSeconds * speed)) | 0)
    const seconds = steps * stepSeconds

    // Someone who has overshot a tight turn steps right onto it, or they could overshoot it for ever.
    let length = speed * seconds
    if (
      straight < length &&
      straight > 0 &&
      walkers.headingX[id] * motion.dx + walkers.headingY[id] * motion.dy < TURNING_BACK
    )
      length = straight
    walkers.headingX[id] = motion.dx
    walkers.headingY[id] = motion.dy
    motion.dx *= length
    motion.dy *= length
    if (room < length + motion.radius) motion.slide()
    const target = squares.squareAt(x + motion.dx, y + motion.dy)
    if (target !== square && this.#isShutOut(id, square, target)) {
      motion.dx = motion.dy = 0
      // An early turn makes the next stride shorter, or they would wait too far back to count as queueing.
      if (length > SQUARE) steps = (steps + 1) >> 1
    }
    walkers.x[id] = x + motion.dx
    walkers.y[id] = y + motion.dy
    walkers.vx[id] = motion.dx / seconds
    walkers.vy[id] = motion.dy / seconds
    return steps
  }

  /**
   * All decide by the old counts, so only as many enter a packed square as would level the two. Between equally
   * packed ones a few get through, or two crowds could hold each other for good. For the same reason a large
   * body counts in full in its own square.
   */
  #isShutOut(id: number, square: number, target: number): boolean {
    const there = this.#peopleIn(target, 0)
    if (there < PACKED) return false
    const here = this.#peopleIn(square, 0)
    const chance = (hash32(id, this.#space.steps) >>> 8) % (2 * here)
    return there > here || chance >= Math.max(here - there, here >> 3)
  }

  /** The most steps that a stride may last among the people in someone's square. */
  #periodAmong(id: number, here: number, isNearGoal: boolean): number {
    const { walkers } = this.#space
    let most = here >= CROWDED ? CROWDED_PERIOD : MAX_PERIOD
    if (walkers.remaining[id] < AT_GOAL) most = here >= CROWDED ? GATHERED_PERIOD / 2 : GATHERED_PERIOD
    else if (isNearGoal && here >= CROWDED) most = GATHERED_PERIOD
    let period = walkers.period[id]
    while (period > most) period = (period + 1) >> 1
    return period
  }

  /** As how many people the bodies in a square count, given the surplus of the one who asks if they are in it. */
  #peopleIn(square: number, own: number): number {
    const { squares, hasSizes } = this.#space
    return squares.countIn(square) + (hasSizes ? (squares.surplusIn(square) - own + 3) >> 2 : 0)
  }

  /** Turns the unit vector in the move towards the emptier side, as being jostled would. */
  #spread(here: number): void {
    const { walls, squares } = this.#space
    const motion = this.#motion
    const { dx, dy } = motion
    let leftOverRight = 0
    for (let side = -1; side <= 1; side += 2) {
      const x = motion.x - side * dy * SQUARE
      const y = motion.y + side * dx * SQUARE
      leftOverRight -= side * (walls.isOpen(x, y) ? this.#peopleIn(squares.squareAt(x, y), 0) : here)
    }
    const turn = Math.max(-1, Math.min(1, leftOverRight * SPREAD))
    const scale = 1 / Math.sqrt(1 + turn * turn)
    motion.dx = (dx - dy * turn) * scale
    motion.dy = (dy + dx * turn) * scale
  }
}
