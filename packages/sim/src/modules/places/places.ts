import * as v from 'valibot'
import { Ground, type Place } from '../../map/index.ts'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type ModuleHooks,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import { Activity, activities, activitiesOf, isInviting, metresOf } from '../basics/index.ts'
import { Directory } from './directory.ts'
import { layOutSpots, type Spots } from './spots.ts'

/** What `places` takes. */
export interface PlaceOptions {
  /** The distance within which a stall is noticed, up to 40 m. Default 25 m. */
  readonly noticedWithin?: number
}

const COLUMNS = {
  /** 1 more than the index in `map.features.places` of where a spot is reserved, or 0. */
  place: Int32Array,
  spot: Int32Array,
}

/** The seats, queue places and standing room of a map's places, and who has reserved each. */
export class Places implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  readonly list: readonly Place[]
  readonly spots: Spots
  /** For each spot, the row of whoever has it, or 0. */
  readonly holders: Int32Array
  /** Whole metres within which a stall is noticed. */
  readonly noticedWithin: number
  /** How many spots of each place are held. */
  readonly #taken: Int32Array
  readonly #directories = new Map<string, Directory>()
  readonly #crowd: CrowdSystem

  constructor(crowd: CrowdSystem, columns: Places['columns'], options: PlaceOptions) {
    this.#crowd = crowd
    this.columns = columns
    this.noticedWithin = Math.round(metresOf(crowd.space, options.noticedWithin, 25))
    this.list = crowd.map.features.places
    this.spots = layOutSpots(this.list)
    this.holders = new Int32Array(this.spots.x.length)
    this.#taken = new Int32Array(this.list.length)
  }

  /** The place at which an entity holds a spot. */
  placeOf(eid: number): Place | undefined {
    return this.list[this.columns.place[this.#crowd.bodies.rowOf(eid)] - 1]
  }

  ofKind(kind: string): Directory {
    return this.#directories.get(kind) ?? this.#addDirectory(kind)
  }

  /** People go to a stall that they can see and that is not mobbed, or a market would fill until it jams. */
  isInviting(row: number, place: number): boolean {
    return isInviting(this.#crowd.bodies.query.copy(this.list[place]), row)
  }

  /** Reserves the best free spot that can be walked to, or at a stall the one behind the last. */
  reserve(row: number, place: number): boolean {
    const { holders, columns } = this
    const end = this.spots.first[place + 1]
    let spot = this.spots.first[place]
    if (this.#taken[place] === end - spot) return false
    if (this.list[place].kind === 'stall')
      for (let taken = spot; taken < end; taken++) if (holders[taken] !== 0) spot = taken + 1
    while (spot < end && (holders[spot] !== 0 || !this.#isUsable(spot, row))) spot++
    if (spot === end) return false
    this.release(row)
    holders[spot] = row
    this.#taken[place]++
    columns.place[row] = place + 1
    columns.spot[row] = spot
    return true
  }

  release(row: number): void {
    const { place, spot } = this.columns
    if (place[row] === 0) return
    this.holders[spot[row]] = 0
    this.#taken[place[row] - 1]--
    place[row] = spot[row] = 0
  }

  isFirst(row: number): boolean {
    return this.columns.spot[row] === this.spots.first[this.columns.place[row] - 1]
  }

  /** Whether the spot before someone's is free, or held by someone who has not yet come. */
  mayMoveUp(row: number): boolean {
    return (
      !this.isFirst(row) &&
      activitiesOf(this.#crowd)[this.holders[this.columns.spot[row] - 1]] !== Activity.Queue
    )
  }

  /** Swaps someone's spot with the one before it. */
  moveUp(row: number): void {
    const { spot } = this.columns
    const ahead = this.holders[spot[row] - 1]
    if (ahead !== 0) spot[ahead]++
    this.holders[spot[row]] = ahead
    this.holders[--spot[row]] = row
  }

  onRemove(_: number, row: number): void {
    this.release(row)
  }

  check({ columns: { place, spot } }: SavedModule): void {
    const { first } = this.spots
    checks.checkBelow(place, 'place', this.list.length + 1)
    const row = place.findIndex(
      (at, row) => at !== 0 && !(spot[row] >= first[at - 1] && spot[row] < first[at]),
    )
    if (row >= 0) throw new RangeError(`person ${row} has a spot that is not at their place`)
  }

  load(): void {
    const { place, spot } = this.columns
    this.holders.fill(0)
    this.#taken.fill(0)
    for (let row = 1; row < place.length; row++) {
      if (place[row] === 0) continue
      this.holders[spot[row]] = row
      this.#taken[place[row] - 1]++
    }
  }

  #isUsable(spot: number, row: number): boolean {
    const { map, bodies } = this.#crowd
    const there = map.cellAt(this.spots.x[spot], this.spots.y[spot])
    if (there < 0 || map.ground[there] !== Ground.Open) return false
    const here = map.cellAt(bodies.walkers.x[row], bodies.walkers.y[row])
    return map.regionOfCell(there, true) === map.regionOfCell(here, true)
  }

  #addDirectory(kind: string): Directory {
    const directory = new Directory(this.#crowd.map, this.#crowd.bodies.walkers, kind)
    this.#directories.set(kind, directory)
    return directory
  }
}

/** The module of seats, queues and audiences. It brings `activities`. */
export function places(options: PlaceOptions = {}): CrowdModule<Places, typeof COLUMNS> {
  const settings = checks.check(
    checks.fields({ noticedWithin: v.optional(checks.distance) }),
    options,
    'places',
  )
  return {
    name: 'places',
    columns: COLUMNS,
    settings,
    needs: [activities()],
    start: (crowd, columns) => new Places(crowd, columns, settings),
  }
}

export const placesOf = (crowd: CrowdSystem): Places =>
  (crowd.modules.places ?? missingModule('places')) as Places
