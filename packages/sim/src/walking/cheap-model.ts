import { SQUARE } from './grid.ts'
import { BODY_RADIUS, Move } from './move.ts'
import { speedInCrowd, TOP_SPEED } from './pace.ts'
import { MAX_PERIOD, stepsToTurn } from './schedule.ts'
import type { State } from './state.ts'
import { Stance } from './walkers.ts'

/** The longest stride in metres. Anyone faster takes more of them, and cannot leap a queue. */
const LONGEST_STRIDE = 2.4
/** Metres that a stride may go past a turn of the route. */
const OVERSHOOT = 0.3
/** People per m² at which a square takes in nobody from an emptier one. */
const PACKED = 3.5
/** Nobody slows below this many m/s for the crowd alone. */
const SHUFFLE = 0.3

/**
 * The cheap model: one straight stride for several steps, at the speed that the density ahead allows. It
 * reads the grid's old counts and writes each person's own columns, so ranges can be moved in any order.
 */
export class CheapModel {
  readonly #state: State
  readonly #move: Move

  constructor(state: State) {
    this.#state = state
    this.#move = new Move(state.walls)
  }

  moveRange(from: number, to: number): void {
    for (let i = from; i < to; i++) this.#stride(this.#state.striders[i])
  }

  #stride(id: number): void {
    const { walkers, walls, grid, stepSeconds, steps: now, slot } = this.#state
    const move = this.#move
    const { wantX, wantY } = walkers
    const wantLength = Math.sqrt(wantX[id] * wantX[id] + wantY[id] * wantY[id])
    const wantSpeed = Math.min(walkers.wantSpeed[id], TOP_SPEED)
    let period = walkers.period[id]
    if (!(wantLength > 0 && wantLength < Infinity && wantSpeed > 0) || walkers.stance[id] === Stance.Fixed) {
      walkers.vx[id] = walkers.vy[id] = 0
      walkers.slot[id] = (slot + stepsToTurn(id, period, now)) % MAX_PERIOD
      return
    }
    const x = walkers.x[id]
    const y = walkers.y[id]
    const forwardX = wantX[id] / wantLength
    const forwardY = wantY[id] / wantLength
    const square = grid.squareOf(id)
    const squareAhead = grid.squareAt(x + forwardX * SQUARE, y + forwardY * SQUARE)
    const others = (grid.counts[square] - 1 + grid.counts[squareAhead] - +(squareAhead === square)) / 2
    const speed = Math.min(wantSpeed, Math.max(SHUFFLE, speedInCrowd(others / (SQUARE * SQUARE))))

    const toTurn = Math.min(walkers.remaining[id], walkers.straight[id] + OVERSHOOT)
    const longest = toTurn >= 0 ? Math.min(toTurn, LONGEST_STRIDE) : LONGEST_STRIDE
    while (period > 1 && period * stepSeconds * speed > longest) period = (period + 1) >> 1
    const steps = stepsToTurn(id, period, now)
    const length = speed * steps * stepSeconds
    move.x = x
    move.y = y
    move.dx = forwardX * length
    move.dy = forwardY * length
    if (walls.roomAt(x, y) < length + BODY_RADIUS) move.slide()
    const awaiting = grid.counts[grid.squareAt(x + move.dx, y + move.dy)]
    if (awaiting >= PACKED * SQUARE * SQUARE && awaiting > grid.counts[square]) move.dx = move.dy = 0

    walkers.x[id] = x + move.dx
    walkers.y[id] = y + move.dy
    walkers.vx[id] = move.dx / (steps * stepSeconds)
    walkers.vy[id] = move.dy / (steps * stepSeconds)
    walkers.headingX[id] = forwardX
    walkers.headingY[id] = forwardY
    walkers.slot[id] = (slot + steps) % MAX_PERIOD
  }
}
