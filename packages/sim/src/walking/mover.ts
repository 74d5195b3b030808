import type { Doer } from '../threads/index.ts'
import { CheapModel } from './cheap-model.ts'
import { FullModel } from './full/full-model.ts'
import { MAX_PERIOD } from './schedule.ts'
import { stripAt } from './strips.ts'
import { Mark, Orders, Phase, RUN } from './tasks.ts'
import { Stance } from './walkers.ts'
import { type Shared, Workspace } from './workspace.ts'

const { Refile: REFILE, Lost: LOST } = Mark
const { Player: PLAYER } = Stance
const LAST_SLOT = MAX_PERIOD - 1
/** With this many people in the 6 by 6 m around them, someone at a bottleneck is in a queue. */
const QUEUE = 12

/** Moves people, a task at a time. Each thread has one. */
export class Mover implements Doer {
  readonly #space: Workspace
  readonly #full: FullModel
  readonly #cheap: CheapModel

  constructor(shared: Shared) {
    this.#space = new Workspace(shared)
    this.#full = new FullModel(this.#space)
    this.#cheap = new CheapModel(this.#space)
  }

  do(task: number): void {
    const { orders } = this.#space
    const phase = orders[Orders.Phase]
    const from = task * RUN
    const to = Math.min(from + RUN, orders[Orders.Due])
    this.#space.steps = orders[Orders.Steps]
    this.#space.hasSizes = orders[Orders.HasSizes] === 1
    if (phase === Phase.Choose) {
      this.#choose(from, to)
      this.#moveCheaply(from, to)
    } else this.#full.moveSlab(2 * task + (phase === Phase.OddSlabs ? 1 : 0))
  }

  /**
   * Marks those of a run who move in full with their strips. Each look at the map is a miss of the cache, and
   * in a loop as short as this the processor waits for several at once.
   */
  #choose(from: number, to: number): void {
    const { due, marks, clearanceOf, squareOf, walkers, walls, squares } = this.#space
    for (let i = from | 0; i < to; i++) {
      const id = due[i]
      const x = walkers.x[id]
      const y = walkers.y[id]
      const square = squares.squareAt(x, y)
      // Only those who move in full see each other, so whoever is beside someone near does too.
      const isNear = walkers.period[id] === 1 || walkers.stance[id] === PLAYER || squares.isWatched(square)
      // Much of a great crowd stands still, and is spared the looks at the map.
      const isAtRest = !isNear && !(walkers.wantSpeed[id] > 0) && square === squareOf[id]
      let mark: number = REFILE
      if (!isAtRest) {
        clearanceOf[id] = walls.at(x, y)
        if (clearanceOf[id] === 0) mark = LOST
        else if (isNear || this.#isInQueue(square)) mark = stripAt(y)
      }
      marks[id] = mark
    }
  }

  /** Moves the others of the run, and gives everyone the slot of their next move. */
  #moveCheaply(from: number, to: number): void {
    const { due, marks, walkers, steps: now } = this.#space
    for (let i = from | 0; i < to; i++) {
      const id = due[i]
      const steps = marks[id] === REFILE ? this.#cheap.move(id) : 1
      walkers.slot[id] = (now + steps) & LAST_SLOT
    }
  }

  /** What a door lets through is decided at the head of its queue, so those move in full however distant. */
  #isInQueue(square: number): boolean {
    return this.#space.squares.isBottleneck(square) && this.#space.squares.countAround(square) >= QUEUE
  }
}
