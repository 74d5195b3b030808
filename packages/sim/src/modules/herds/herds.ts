import type { Point } from '../../map/index.ts'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type GamePoint,
  type ModuleHooks,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import { activities, isOpenTo, metresOf } from '../basics/index.ts'
import type { HerdInput, StartleInput } from './inputs.ts'
import { type HerdOptions, type HerdSettings, readOptions } from './options.ts'

/** One herd, as plain data in the game's units. */
export interface HerdReport {
  readonly herd: number
  readonly members: readonly number[]
  readonly watchers: readonly number[]
  /** Where it grazes or is running to, and how far that place reaches. */
  readonly pasture: GamePoint
  readonly radius: number
  readonly isBolting: boolean
}

/** A herd, in metres and steps. `x` and `y` are its pasture, and `fromX` and `fromY` where its middle was when it set off. */
export interface Herd {
  readonly id: number
  x: number
  y: number
  fromX: number
  fromY: number
  movesAt: number
  changesWatchAt: number
  calmAt: number
}

const MOST_HERDS = 65_535
/** Steps between reviews. */
const PERIOD = 5
const TRIES = 16
/** A bolting herd keeps its course unless the threat is nearer to where it is bound than this share of a flight. */
const SAFE = 0.5

const COLUMNS = { herd: Uint16Array, isWatcher: Uint8Array }

/** Each herd's pasture, watch and alarm. Its members' trees act on them. */
export class Herds implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  readonly inputs = {
    herd: {
      check: checks.input({ entities: checks.listOf(checks.entity), herd: checks.whole(0, MOST_HERDS) }),
      apply: (input: HerdInput) => this.#gather(input),
      entities: ['entities'],
    },
    startle: {
      check: checks.input({ herd: checks.whole(1, MOST_HERDS), position: checks.point }),
      apply: ({ herd, position }: StartleInput) => {
        if (!this.#byId.has(herd)) throw new RangeError(`there is no herd ${herd}`)
        this.startle(this.#byId.get(herd) as Herd, this.#crowd.space.toMap(position))
      },
    },
  }
  readonly #crowd: CrowdSystem
  readonly #settings: HerdSettings
  readonly #byId = new Map<number, Herd>()
  #list: Herd[] = []
  /** By herd: its rows, in ascending order. */
  readonly #members = new Map<number, number[]>()

  constructor(crowd: CrowdSystem, columns: Herds['columns'], settings: HerdSettings) {
    this.#crowd = crowd
    this.columns = columns
    this.#settings = settings
  }

  /** Every herd, by ascending number. */
  all(): HerdReport[] {
    const { bodies, space } = this.#crowd
    const entitiesOf = (rows: number[]) => rows.map((row) => bodies.columns.entity[row])
    return this.#list.map((herd) => ({
      herd: herd.id,
      members: entitiesOf(this.#rowsOf(herd)),
      watchers: entitiesOf(this.#rowsOf(herd).filter((row) => this.columns.isWatcher[row])),
      pasture: space.toGame(herd),
      radius: space.units(this.radiusOf(herd)),
      isBolting: this.isBolting(herd),
    }))
  }

  herdOf(row: number): Herd | undefined {
    return this.#byId.get(this.columns.herd[row])
  }

  /** The metres round its pasture that a herd fills. */
  radiusOf(herd: Herd): number {
    return (
      metresOf(this.#crowd.space, this.#settings.spacing, 2) *
      Math.sqrt(this.#rowsOf(herd).length / Math.PI + 1)
    )
  }

  /** Whether a `y` of the map's is on the floor of a herd's pasture. */
  isOnFloorOf(herd: Herd, y: number): boolean {
    const { floors } = this.#crowd.map
    return !floors || floors.floorAt(y) === floors.floorAt(herd.y)
  }

  isBolting(herd: Herd): boolean {
    return this.#crowd.steps < herd.calmAt
  }

  /** Gives the whole herd one place to run to, away from a point, and wakes every member. Another floor is no threat. */
  startle(herd: Herd, { x, y }: Point): void {
    const { space, ai, steps, moves } = this.#crowd
    if (!this.isOnFloorOf(herd, y)) return
    const flight = metresOf(space, this.#settings.flight, 35)
    const clearance = Math.sqrt((herd.x - x) * (herd.x - x) + (herd.y - y) * (herd.y - y))
    if (this.isBolting(herd) && clearance >= SAFE * flight) return
    const wasBolting = this.isBolting(herd)
    if (!this.#findPasture(herd, flight, x, y) && wasBolting) return
    herd.calmAt = steps + Math.ceil(this.#settings.boltFor * ai.hz)
    herd.movesAt = herd.calmAt + Math.ceil(this.#settings.grazeFor * ai.hz)
    herd.changesWatchAt = herd.calmAt
    const rows = this.#rowsOf(herd)
    for (let i = 0; i < rows.length; i++) moves.wake(rows[i])
  }

  beforeTrees(): void {
    const { steps, ai, space } = this.#crowd
    for (let i = 0; i < this.#list.length; i++) {
      const herd = this.#list[i]
      if ((steps + herd.id) % PERIOD !== 0) continue
      if (steps >= herd.movesAt) {
        this.#findPasture(herd, metresOf(space, this.#settings.roam, 10))
        herd.movesAt = steps + Math.ceil(this.#settings.grazeFor * ai.hz)
      }
      if (steps >= herd.changesWatchAt) this.#changeWatch(herd)
    }
  }

  onRemove(_: number, row: number): void {
    this.#leave(row)
  }

  save(): Herd[] {
    return this.#list
  }

  check({ data, columns, hasBody }: SavedModule): void {
    const { count, coordinate } = checks
    const shape = {
      id: checks.whole(1, MOST_HERDS),
      x: coordinate,
      y: coordinate,
      fromX: coordinate,
      fromY: coordinate,
      movesAt: count,
      changesWatchAt: count,
      calmAt: count,
    }
    const ids = new Set(checks.check(checks.listOf(checks.fields(shape)), data, 'herds').map(({ id }) => id))
    const row = columns.herd.findIndex((id, row) => id !== 0 && !(ids.has(id) && hasBody(row)))
    if (row >= 0) throw new RangeError(`person ${row} is in a herd that there is not`)
  }

  load({ data }: SavedModule): void {
    this.#byId.clear()
    this.#members.clear()
    for (const [row, id] of this.columns.herd.entries())
      if (id !== 0 && !this.#members.get(id)?.push(row)) this.#members.set(id, [row])
    for (const herd of data as Herd[]) if (this.#members.has(herd.id)) this.#byId.set(herd.id, { ...herd })
    this.#relist()
  }

  #rowsOf({ id }: Herd): number[] {
    return this.#members.get(id) as number[]
  }

  #relist(): void {
    this.#list = [...this.#byId.values()].sort((a, b) => a.id - b.id)
  }

  #leave(row: number): void {
    const herd = this.herdOf(row)
    if (!herd) return
    const rows = this.#rowsOf(herd)
    rows.splice(rows.indexOf(row), 1)
    if (this.columns.isWatcher[row]) herd.changesWatchAt = 0
    this.columns.herd[row] = this.columns.isWatcher[row] = 0
    if (rows.length > 0) return
    this.#byId.delete(herd.id)
    this.#members.delete(herd.id)
    this.#relist()
  }

  #gather({ entities, herd: id }: HerdInput): void {
    const { bodies, moves, steps, ai } = this.#crowd
    const rows = [...new Set(entities.map((eid) => bodies.rowFor(eid)))].filter(
      (row) => this.columns.herd[row] !== id,
    )
    for (const row of rows) {
      this.#leave(row)
      this.columns.herd[row] = id
      moves.wake(row)
    }
    if (id === 0 || rows.length === 0) return
    this.#members.set(
      id,
      [...(this.#members.get(id) ?? []), ...rows].sort((a, b) => a - b),
    )
    const movesAt = steps + Math.ceil(this.#settings.grazeFor * ai.hz)
    const herd = this.#byId.get(id) ?? {
      id,
      x: 0,
      y: 0,
      fromX: 0,
      fromY: 0,
      movesAt,
      changesWatchAt: 0,
      calmAt: 0,
    }
    herd.changesWatchAt = 0
    if (this.#byId.has(id)) return
    this.#byId.set(id, herd)
    this.#relist()
    // The median is on the floor where most of them are.
    herd.y = rows.map((row) => bodies.walkers.y[row]).sort((a, b) => a - b)[rows.length >> 1]
    const { x, y } = bodies.query.moveTo(this.#findMiddle(herd))
    Object.assign(herd, { x, y })
  }

  /** The members on the floor of the pasture or, if it has none, the first. */
  #presentIn(herd: Herd): number[] {
    const { y } = this.#crowd.bodies.walkers
    const present = this.#rowsOf(herd).filter((row) => this.isOnFloorOf(herd, y[row]))
    return present.length > 0 ? present : this.#rowsOf(herd).slice(0, 1)
  }

  /** Notes where the herd's middle is, which may be in a wall, and returns the member who is nearest to it. */
  #findMiddle(herd: Herd): number {
    const { bodies } = this.#crowd
    const rows = this.#presentIn(herd)
    const meanOf = (column: Float32Array) => rows.reduce((sum, row) => sum + column[row], 0) / rows.length
    const [x, y] = [meanOf(bodies.walkers.x), meanOf(bodies.walkers.y)]
    herd.fromX = x
    herd.fromY = y
    let midmost = rows[0]
    for (let i = 1; i < rows.length; i++)
      if (bodies.distanceTo(rows[i], x, y) < bodies.distanceTo(midmost, x, y)) midmost = rows[i]
    return midmost
  }

  /** Moves the pasture by up to some metres, to ground in the herd's sight: anywhere, or as far as can be from a point. */
  #findPasture(herd: Herd, metres: number, fromX = Number.NaN, fromY = Number.NaN): boolean {
    const { bodies, random } = this.#crowd
    const { query, walkers } = bodies
    const leader = this.#findMiddle(herd)
    let furthest = 0
    for (let i = 0; i < 4 * TRIES; i++) {
      const dx = random.next() - 0.5
      const dy = random.next() - 0.5
      const scale = (metres * (1 - Math.floor(i / TRIES) / 4)) / Math.sqrt(dx * dx + dy * dy + 1e-9)
      query.x = walkers.x[leader] + dx * scale
      query.y = walkers.y[leader] + dy * scale
      const away = (query.x - fromX) * (query.x - fromX) + (query.y - fromY) * (query.y - fromY)
      if (away <= furthest || !query.isInSightOf(leader) || !isOpenTo(this.#crowd, leader)) continue
      herd.x = query.x
      herd.y = query.y
      if (Number.isNaN(away)) return true
      furthest = away
    }
    return furthest > 0
  }

  /** The watch goes to those who are furthest out, and last of all to those who have just kept it. */
  #changeWatch(herd: Herd): void {
    const { bodies, steps, ai, moves } = this.#crowd
    const { isWatcher } = this.columns
    const rows = this.#rowsOf(herd)
    const present = new Set(this.#presentIn(herd))
    const turns = Uint8Array.from(rows, (row) => (present.has(row) ? isWatcher[row] : 2))
    const distances = Float64Array.from(rows, (row) => bodies.distanceTo(row, herd.x, herd.y))
    const ranked = [...rows.keys()].sort(
      (a, b) => turns[a] - turns[b] || Math.sign(distances[b] - distances[a]),
    )
    const count = rows.length < 3 ? 0 : Math.ceil(this.#settings.watchers * rows.length)
    for (let i = 0; i < ranked.length; i++) {
      const row = rows[ranked[i]]
      if (isWatcher[row] !== Number(i < count)) moves.wakeTree(row)
      isWatcher[row] = Number(i < count)
    }
    herd.changesWatchAt = steps + Math.ceil(this.#settings.shift * ai.hz)
  }
}

/** The module of herds, which keep together, graze, post watchers and bolt as one. It brings `activities`. */
export function herds(options: HerdOptions = {}): CrowdModule<Herds, typeof COLUMNS> {
  const settings = readOptions(options)
  return {
    name: 'herds',
    columns: COLUMNS,
    needs: [activities()],
    start: (crowd, columns) => new Herds(crowd, columns, settings),
  }
}

/** A crowd's `herds` module. It throws if the crowd has none. */
export const herdsOf = (crowd: Pick<CrowdSystem, 'modules'>): Herds =>
  (crowd.modules.herds ?? missingModule('herds')) as Herds
