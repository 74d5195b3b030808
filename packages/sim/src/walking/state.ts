import { BODY_RADIUS, girthOf } from '../map/body-size.ts'
import type { CellMap } from '../map/cell-map.ts'
import { type Allocate, allocateOwn, allocateShared, Pool } from '../threads/index.ts'
import { markBottlenecks } from './ground/bottlenecks.ts'
import { Clearance } from './ground/clearance.ts'
import { ClearanceUpdater } from './ground/clearance-updater.ts'
import { Grid } from './ground/grid.ts'
import { allocateSquares, Squares } from './ground/squares.ts'
import { Mover } from './mover.ts'
import { MAX_PERIOD, Schedule } from './schedule.ts'
import { surplusOf } from './sizes.ts'
import { createStrips } from './strips.ts'
import { Orders } from './tasks.ts'
import type { WalkingOptions } from './types.ts'
import { columnNames, copyWalkers, createWalkers, type Walkers } from './walkers.ts'
import { workerEntry } from './worker-entry.ts'
import type { Shared } from './workspace.ts'

/** What the phases of a step share. All but `walkers`, `steps` and the grid's order is derived. */
export class State {
  readonly map: CellMap
  readonly stepSeconds: number
  readonly walkers = createWalkers(0)
  readonly walls: Clearance
  readonly clearanceUpdater: ClearanceUpdater
  readonly squares: Squares
  readonly grid: Grid
  /** Absent with one thread. */
  readonly pool: Pool<Shared> | undefined
  shared!: Shared
  mover!: Mover
  schedule = new Schedule(0)
  count = 0
  steps = 0
  /** The ids that move in this step. */
  due: Int32Array = new Int32Array(0)
  /** How many of `due` are valid, or -1 once the schedule has changed. */
  dueCount = -1
  /** How many of them move in full. */
  fullCount = 0
  /** Whether anyone has had another radius than the default. Until then, sizes need no look. */
  hasSizes = false
  largestRadius = BODY_RADIUS
  /** Room for every id, for whoever needs a list for a moment. */
  found = new Int32Array(0)
  readonly allowsPush: Required<WalkingOptions>['allowsPush']
  readonly #allocate: Allocate

  constructor(map: CellMap, { stepSeconds, capacity, threads, allowsPush }: Required<WalkingOptions>) {
    const { width, height, cellSize } = map
    const allocate = threads > 1 ? allocateShared : allocateOwn
    this.#allocate = allocate
    this.map = map
    this.allowsPush = allowsPush
    this.stepSeconds = stepSeconds
    this.walls = new Clearance(map, allocate(Uint8Array, (width + 2) * (height + 2)))
    this.clearanceUpdater = new ClearanceUpdater(map, this.walls)
    const squares = allocateSquares(width * cellSize, height * cellSize, allocate)
    this.squares = new Squares(width * cellSize, height * cellSize, squares)
    this.grid = new Grid(this.squares)
    markBottlenecks(this.squares, map, { left: 0, top: 0, right: width, bottom: height })
    this.pool = threads > 1 ? new Pool(threads - 1, workerEntry) : undefined
    this.grow(capacity)
  }

  /** The slot of the schedule that the next step moves. */
  get slot(): number {
    return this.steps % MAX_PERIOD
  }

  /** For someone who is in the grid. */
  put(id: number, x: number, y: number): void {
    const { walkers } = this
    walkers.x[id] = x
    walkers.y[id] = y
    this.grid.move(id, this.squares.squareAt(walkers.x[id], walkers.y[id]))
  }

  /** For someone who is in the grid. */
  setRadius(id: number, radius: number): void {
    this.walkers.radius[id] = radius
    this.largestRadius = Math.max(this.largestRadius, this.walkers.radius[id])
    this.hasSizes ||= girthOf(radius) !== 0
    this.grid.setSurplus(id, surplusOf(girthOf(radius)))
  }

  /** Moves to larger storage. The grid keeps its lists. */
  grow(capacity: number): void {
    Object.assign(this.walkers, copyWalkers(this.walkers, capacity, this.#allocate))
    this.grid.grow(capacity, this.#allocate)
    this.due = this.#allocate(Int32Array, capacity)
    this.found = new Int32Array(capacity)
    this.#share(capacity)
    this.#bookEveryone()
  }

  /** Takes a copy of some columns. Storage that will do is kept, as workers are slow to let go of shared memory. */
  adopt(walkers: Walkers): void {
    const { length } = walkers.x
    if (length > this.walkers.x.length) this.grow(length)
    for (const name of columnNames(this.walkers)) this.walkers[name].fill(0, length).set(walkers[name])
    this.shared.unhindered.fill(0)
    this.#bookEveryone()
  }

  #bookEveryone(): void {
    const { period, slot } = this.walkers
    this.schedule = new Schedule(period.length)
    for (let id = 0; id < period.length; id++) if (period[id] !== 0) this.schedule.book(id, slot[id])
    this.dueCount = -1
  }

  /** Hands the new storage to this thread's mover and to the workers. */
  #share(capacity: number): void {
    const { width, height, cellSize } = this.map
    const allocate = this.#allocate
    this.shared = {
      stepSeconds: this.stepSeconds,
      size: { width, height, cellSize },
      walkers: this.walkers,
      clearance: this.walls.cells,
      squares: this.squares.table,
      squareOf: this.grid.squareOf,
      unhindered: allocate(Uint8Array, capacity),
      marks: allocate(Int16Array, capacity),
      clearanceOf: allocate(Uint8Array, capacity),
      due: this.due,
      strips: createStrips(height * cellSize, capacity, allocate),
      orders: allocate(Int32Array, Orders.Size),
    }
    this.mover = new Mover(this.shared)
    this.pool?.share(this.shared)
  }
}
