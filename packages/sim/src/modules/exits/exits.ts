import * as v from 'valibot'
import type { Area } from '../../map/index.ts'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type ModuleHooks,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import type { Walkers } from '../../walking/index.ts'
import type { Moods } from '../moods/index.ts'

/** What `exits` takes. */
export interface ExitOptions {
  /** With this many people ahead for each metre of its width, an exit seems twice as far. Default 120. */
  readonly daunting?: number
  /** The exit that someone has chosen seems this share as far, so that they do not dither. Default 0.7. */
  readonly loyalty?: number
  /** Seconds between looks at the other exits. Default 3. */
  readonly reconsider?: number
}

const COLUMNS = {
  /** 1 more than the index in `bound` at which someone is counted, or 0. */
  exitBand: Int32Array,
}

/** Those bound for an exit are counted in bands of distance, which widen with it. */
const BANDS = 64
const bandOf = (metres: number) => Math.min(BANDS - 1, (2 * Math.sqrt(metres)) | 0)
/** A threat within `THREAT_RANGE` metres makes the exits beyond it seem this many metres further. */
const PAST_THREAT = 80
const THREAT_RANGE = 25
/** People weigh this many exits, the nearest first, and then only those that may be a shorter walk. */
const ALTERNATIVES = 4

/** Chooses among a map's exits, by the way there, by how many are ahead on it and, with moods, by any threat. */
export class Exits implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  readonly areas: readonly Area[]
  /** The router's goal for each exit. */
  readonly goals: readonly number[]
  /** How many the leaf `leave` has removed, under each of its names for them. */
  readonly tally = { left: 0, arrived: 0 }
  /** Steps between looks at the other exits. */
  readonly reconsider: number
  /** How many people are bound for each exit, band by band. */
  readonly #bound: Int32Array
  /** Metres as the crow flies to each exit that the person in hand has yet to weigh. */
  readonly #straight: Float64Array
  readonly #crowd: CrowdSystem
  readonly #walkers: Walkers
  readonly #options: Required<ExitOptions>

  constructor(crowd: CrowdSystem, columns: Exits['columns'], options: Required<ExitOptions>) {
    this.columns = columns
    this.areas = crowd.map.features.exits
    this.goals = this.areas.map((area) => crowd.router.areaGoal([area]))
    this.reconsider = Math.ceil(options.reconsider * crowd.ai.hz)
    this.#bound = new Int32Array(this.areas.length * BANDS)
    this.#straight = new Float64Array(this.areas.length)
    this.#crowd = crowd
    this.#walkers = crowd.bodies.walkers
    this.#options = options
  }

  /** The exit that someone is bound for, or -1. */
  of(row: number): number {
    return Math.floor((this.columns.exitBand[row] - 1) / BANDS)
  }

  /** Whether any exit can be reached, if only in panic. */
  isAnyOpenTo(row: number): boolean {
    for (let i = 0; i < this.goals.length; i++)
      if (this.#crowd.moves.canReach(row, this.goals[i], true)) return true
    return false
  }

  /** Binds someone for the exit that is best now, and returns it, or -1 if none can be reached. */
  choose(row: number, panic: boolean): number {
    const { exitBand } = this.columns
    const x = this.#walkers.x[row]
    const y = this.#walkers.y[row]
    const former = this.of(row)
    this.release(row)
    const feelings = (this.#crowd.modules.moods as Moods | undefined)?.columns
    const threatX = feelings ? feelings.sourceX[row] - x : 0
    const threatY = feelings ? feelings.sourceY[row] - y : 0
    const toThreat = Math.sqrt(threatX * threatX + threatY * threatY)
    const fearsThreat = feelings && feelings.fear[row] > 0 && toThreat < THREAT_RANGE
    let least = Infinity
    let shortest = Infinity
    let weighed = 0
    this.#measureStraight(row)
    // The former choice comes first, since it usually rules out the rest without measuring the way.
    for (let exit = former < 0 ? this.#nearest() : former; exit >= 0; exit = this.#nearest()) {
      const straight = this.#straight[exit]
      this.#straight[exit] = Infinity
      if (straight >= (weighed < ALTERNATIVES ? least : Math.min(least, shortest))) break
      const area = this.areas[exit]
      const dx = Math.max(area.x, Math.min(x, area.x + area.width)) - x
      const dy = Math.max(area.y, Math.min(y, area.y + area.height)) - y
      const metres = this.#crowd.moves.measureWay(row, this.goals[exit], panic).distance
      if (metres === Infinity) continue
      shortest = Math.min(shortest, metres)
      weighed++
      const band = exit * BANDS + bandOf(metres)
      let ahead = this.#bound[band] / 2
      for (let nearer = exit * BANDS; nearer < band; nearer++) ahead += this.#bound[nearer]
      let cost = metres * (1 + ahead / (this.#options.daunting * Math.max(area.width, area.height, 1)))
      if (fearsThreat && toThreat < straight && dx * threatX + dy * threatY > 0.5 * straight * toThreat)
        cost += PAST_THREAT
      if (exit === former) cost *= this.#options.loyalty
      if (cost >= least) continue
      least = cost
      exitBand[row] = band + 1
    }
    if (least < Infinity) this.#bound[exitBand[row] - 1]++
    return this.of(row)
  }

  release(row: number): void {
    const { exitBand } = this.columns
    if (exitBand[row] !== 0) this.#bound[exitBand[row] - 1]--
    exitBand[row] = 0
  }

  /** Whether someone stands in the exit that they are bound for. */
  isReached(row: number): boolean {
    const { x, y, width, height } = this.areas[this.of(row)]
    const dx = this.#walkers.x[row] - x
    const dy = this.#walkers.y[row] - y
    return dx >= 0 && dx <= width && dy >= 0 && dy <= height
  }

  onRemove(_: number, row: number): void {
    this.release(row)
  }

  save(): Exits['tally'] {
    return this.tally
  }

  check({ data, columns }: SavedModule): void {
    checks.check(checks.fields({ left: checks.count, arrived: checks.count }), data, 'exits')
    checks.checkBelow(columns.exitBand, 'exitBand', this.#bound.length + 1)
  }

  load({ data }: SavedModule): void {
    Object.assign(this.tally, data)
    this.#bound.fill(0)
    for (const band of this.columns.exitBand) if (band !== 0) this.#bound[band - 1]++
  }

  #measureStraight(row: number): void {
    const x = this.#walkers.x[row]
    const y = this.#walkers.y[row]
    for (let exit = 0; exit < this.areas.length; exit++) {
      const area = this.areas[exit]
      const dx = Math.max(area.x - x, 0, x - area.x - area.width)
      const dy = Math.max(area.y - y, 0, y - area.y - area.height)
      this.#straight[exit] = Math.sqrt(dx * dx + dy * dy)
    }
  }

  /** The nearest exit that is yet to be weighed, or -1. */
  #nearest(): number {
    const straight = this.#straight
    let nearest = -1
    for (let exit = 0, least = Infinity; exit < straight.length; exit++) {
      if (!(straight[exit] < least)) continue
      least = straight[exit]
      nearest = exit
    }
    return nearest
  }
}

/** The module of leaving by the map's exits. */
export function exits(options: ExitOptions = {}): CrowdModule<Exits, typeof COLUMNS> {
  const schema = checks.fields({
    daunting: v.optional(checks.between(1, 1e9), 120),
    loyalty: v.optional(checks.between(0, 1), 0.7),
    reconsider: v.optional(checks.between(0.1, 3600), 3),
  })
  const settings = checks.check(schema, options, 'exits')
  return {
    name: 'exits',
    columns: COLUMNS,
    settings,
    start: (crowd, columns) => new Exits(crowd, columns, settings),
  }
}

/** A crowd's `exits` module. It throws if the crowd has none. */
export const exitsOf = (crowd: Pick<CrowdSystem, 'modules'>): Exits =>
  (crowd.modules.exits ?? missingModule('exits')) as Exits
