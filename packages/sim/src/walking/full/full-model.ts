import { Mark } from '../tasks.ts'
import type { Workspace } from '../workspace.ts'
import { chooseVelocity } from './avoidance.ts'
import { CarefulMove } from './careful-move.ts'
import { Intent } from './intent.ts'
import { LargeNeighbours } from './large-neighbours.ts'
import { Neighbours } from './neighbours.ts'
import { BATCH, Sweep } from './sweep.ts'

/**
 * The full model, a slab at a time. People decide by each other's bodies, which keep the state from before the
 * move, and the result goes to their own columns. Its fields are scratch: one instance serves one thread.
 */
export class FullModel {
  readonly #space: Workspace
  readonly #sweep: Sweep
  readonly #neighbours: Neighbours
  readonly #largeNeighbours: LargeNeighbours
  readonly #careful: CarefulMove
  /** For those who have only the people ahead to think of. */
  readonly #intent = new Intent()

  constructor(space: Workspace) {
    this.#space = space
    this.#sweep = new Sweep(space)
    this.#neighbours = new Neighbours(space, this.#sweep)
    this.#largeNeighbours = new LargeNeighbours(space, this.#sweep)
    this.#careful = new CarefulMove(space)
  }

  /** Sweeps a slab from left to right. */
  moveSlab(slab: number): void {
    const sweep = this.#sweep
    sweep.fill(slab)
    this.#neighbours.clear()
    for (let from = 0, looked = 0, moved = 0; from < sweep.count; from += BATCH) {
      const to = Math.min(from + BATCH, sweep.count)
      sweep.loadBodies(from, to)
      this.#neighbours.meet(from, to)
      // Whoever is out of sight of the sweep's front has met all their neighbours.
      const isLast = to === sweep.count
      let ready = isLast ? to : sweep.bodies[(to - 1) & sweep.mask].firstInSight
      if (sweep.binsInRange > 0) {
        const surrounded = isLast ? to : sweep.firstInRange(to - 1)
        this.#largeNeighbours.enter(from, to)
        this.#largeNeighbours.meet(looked, surrounded)
        looked = surrounded
        if (!isLast) ready = Math.min(ready, sweep.firstInRange(looked))
      }
      this.#moveRange(moved, ready)
      moved = ready
    }
  }

  #moveRange(from: number, to: number): void {
    const space = this.#space
    const { walkers, squares, squareOf, marks, stepSeconds } = space
    const { bodies, mask } = this.#sweep
    const intent = this.#intent
    const stepsPerSecond = 1 / stepSeconds
    for (let position = from | 0; position < to; position++) {
      const self = bodies[position & mask]
      if (!self.isInSlab) continue
      let dx = 0
      let dy = 0
      if (self.closeCount > 0 || self.isNearWall || self.isHeldUp || self.isPlayer) {
        const motion = this.#careful.make(self)
        dx = motion.dx
        dy = motion.dy
      } else if (self.walks) {
        intent.topSpeed = self.topSpeed
        chooseVelocity(space, self, intent)
        dx = intent.vx * stepSeconds
        dy = intent.vy * stepSeconds
      }
      const { id } = self
      const x = Math.fround(self.x + dx)
      const y = Math.fround(self.y + dy)
      if (squares.squareAt(x, y) !== squareOf[id]) marks[id] = Mark.Refile
      walkers.x[id] = x
      walkers.y[id] = y
      walkers.vx[id] = dx * stepsPerSecond
      walkers.vy[id] = dy * stepsPerSecond
      walkers.headingX[id] = self.headingX
      walkers.headingY[id] = self.headingY
    }
  }
}
