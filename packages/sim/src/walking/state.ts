import type { CellMap } from '../map/cell-map.ts'
import { type Allocate, allocateOwn, allocateShared, Pool } from '../threads/index.ts'
import { markBottlenecks } from './bottlenecks.ts'
import { Clearance } from './clearance.ts'
import { Grid } from './grid.ts'
import { Mover } from './mover.ts'
import { MAX_PERIOD, Schedule } from './schedule.ts'
import { Squares } from './squares.ts'
import { createStarts, createStrips } from './strips.ts'
import { createTasks } from './tasks.ts'
import type { WalkingOptions } from './types.ts'
import { copyWalkers, createWalkers, type Walkers } from './walkers.ts'
import { WallSurvey } from './walls.ts'
import { workerEntry } from './worker-entry.ts'
import type { Shared } from './workspace.ts'

/** What the phases of a step share. All but `walkers`, `steps` and the grid's order is derived. */
export class State {
  readonly map: CellMap
  readonly stepSeconds: number
  readonly walkers = createWalkers(0)
  readonly walls: Clearance
  readonly survey: WallSurvey
  readonly squares: Squares
  readonly grid: Grid
  /** For each square, 1 in or near a narrow gap. */
  readonly bottlenecks: Uint8Array
  /** Absent with one thread. */
  readonly pool: Pool<Shared> | undefined
  shared: Shared
  mover!: Mover
  schedule = new Schedule(0)
  count = 0
  steps = 0
  /** The ids that move in this step. */
  due = new Int32Array(0)
  /** How many of `due` are valid, or -1 once the schedule has changed. */
  dueCount = -1
  /** How many of them move in full, and how many take a stride of the cheap model. */
  fullCount = 0
  striderCount = 0
  /** Room for every id, for whoever needs a list for a moment. */
  found = new Int32Array(0)
  readonly #allocate: Allocate

  constructor(map: CellMap, { stepSeconds, capacity, threads }: Required<WalkingOptions>) {
    const { width, height, cellSize } = map
    const allocate = threads > 1 ? allocateShared : allocateOwn
    this.#allocate = allocate
    this.map = map
    this.stepSeconds = stepSeconds
    this.walls = new Clearance(map, allocate(Uint8Array, (width + 2) * (height + 2)))
    this.survey = new WallSurvey(map, this.walls)
    this.squares = new Squares(width * cellSize, height * cellSize, (length) => allocate(Int32Array, length))
    this.grid = new Grid(this.squares)
    this.bottlenecks = new Uint8Array(this.squares.counts.length)
    markBottlenecks(this.bottlenecks, this.squares, map, { left: 0, top: 0, right: width, bottom: height })
    this.pool = threads > 1 ? new Pool(threads - 1, workerEntry) : undefined
    const starts = createStarts(height * cellSize, allocate)
    this.shared = {
      stepSeconds,
      size: { width, height, cellSize },
      walkers: this.walkers,
      clearance: this.walls.cells,
      counts: this.squares.counts,
      strips: createStrips(starts, 0, allocate),
      striders: allocate(Int32Array, 0),
      tasks: createTasks(starts.length, allocate),
    }
    this.adopt(this.walkers, capacity)
  }

  /** The slot of the schedule that the next step moves. */
  get slot(): number {
    return this.steps % MAX_PERIOD
  }

  /** Takes a copy of some columns, in storage of the given size. The grid keeps its lists. */
  adopt(walkers: Walkers, capacity: number): void {
    const { period, slot } = Object.assign(this.walkers, copyWalkers(walkers, capacity, this.#allocate))
    this.grid.grow(capacity)
    this.due = new Int32Array(capacity)
    this.dueCount = -1
    this.found = new Int32Array(capacity)
    this.schedule = new Schedule(capacity)
    for (let id = 0; id < capacity; id++) if (period[id] !== 0) this.schedule.book(id, slot[id])
    this.#share({ ...this.shared, striders: this.#allocate(Int32Array, capacity) })
  }

  /** Makes the strips fit everyone who moves in full, who in a great crowd are few. */
  growStrips(): void {
    const capacity = Math.min(2 * this.fullCount, this.due.length)
    this.#share({ ...this.shared, strips: createStrips(this.shared.strips.starts, capacity, this.#allocate) })
  }

  #share(shared: Shared): void {
    this.shared = shared
    this.mover = new Mover(shared)
    this.pool?.share(shared)
  }
}
