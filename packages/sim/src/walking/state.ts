import type { CellMap } from '../map/cell-map.ts'
import { Bands } from './bands.ts'
import { markBottlenecks } from './bottlenecks.ts'
import { Grid } from './grid.ts'
import { Lineup } from './lineup.ts'
import { MAX_PERIOD, Schedule } from './schedule.ts'
import { copyWalkers, createWalkers, type Walkers } from './walkers.ts'
import { Walls } from './walls.ts'

/** What the phases of a step share. All but `walkers`, `steps` and the grid's order is derived. */
export class State {
  readonly stepSeconds: number
  /** The map's size in metres. */
  readonly width: number
  readonly height: number
  readonly walkers = createWalkers(0)
  readonly walls: Walls
  /** For each square of the grid, 1 in or near a narrow gap. */
  readonly bottlenecks: Uint8Array
  grid: Grid
  schedule = new Schedule(0)
  lineup = new Lineup(0, 0)
  bands = new Bands(0, 0)
  count = 0
  steps = 0
  /** The ids that move in this step. */
  due = new Int32Array(0)
  /** How many of `due` are valid, or -1 once the schedule has changed. */
  dueCount = -1
  /** Those of `due` who take a stride of the cheap model. */
  striders = new Int32Array(0)
  striderCount = 0
  /** Room for the result of any query of the grid. */
  found = new Int32Array(0)

  constructor(map: CellMap, stepSeconds: number, capacity: number) {
    this.stepSeconds = stepSeconds
    this.width = map.width * map.cellSize
    this.height = map.height * map.cellSize
    this.walls = new Walls(map)
    this.grid = new Grid(this.width, this.height, 0)

    this.bottlenecks = new Uint8Array(this.grid.counts.length)
    markBottlenecks(this.bottlenecks, this.grid, map, {
      left: 0,
      top: 0,
      right: map.width,
      bottom: map.height,
    })
    this.adopt(this.walkers, capacity)
  }

  /** The slot of the schedule that the next step moves. */
  get slot(): number {
    return this.steps % MAX_PERIOD
  }

  /** Takes a copy of some columns, in storage of the given size. The grid keeps its lists. */
  adopt(walkers: Walkers, capacity: number): void {
    const { period, slot } = Object.assign(this.walkers, copyWalkers(walkers, capacity))
    this.grid.grow(capacity)
    this.lineup = new Lineup(this.width, capacity)
    this.bands = new Bands(this.height, capacity)
    this.due = new Int32Array(capacity)
    this.dueCount = -1
    this.striders = new Int32Array(capacity)
    this.found = new Int32Array(capacity)
    this.schedule = new Schedule(capacity)
    for (let id = 0; id < capacity; id++) if (period[id] !== 0) this.schedule.book(id, slot[id])
  }
}
