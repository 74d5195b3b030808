import { Claims } from 'bt-ecs'
import * as v from 'valibot'
import { Ground, type Place } from '../../map/index.ts'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type GamePoint,
  type ModuleHooks,
  missingModule,
  type SavedModule,
  whyNotStand,
} from '../../system/index.ts'
import { Activity, activities, activitiesOf, isInviting, metresOf } from '../basics/index.ts'
import { Directory } from './directory.ts'
import { layOutSpots, type Spots } from './spots.ts'

/** What `places` takes. */
export interface PlaceOptions {
  /** The distance within which a stall is noticed, up to 40 m. Default 25 m. */
  readonly noticedWithin?: number
}

/** Adds a place, under a name that no other has. */
export interface AddPlaceInput {
  readonly type: 'addPlace'
  readonly name: string
  readonly kind: string
  readonly position: GamePoint
  /** The direction that a visitor faces. Default: up the map. */
  readonly facing?: GamePoint
  /** Default 1 m. */
  readonly radius?: number
  /** Default 4. */
  readonly capacity?: number
}

/** Adds a place, or removes every place of a name, the map's own too. */
export type PlaceInput = AddPlaceInput | { readonly type: 'removePlace'; readonly name: string }

interface Change {
  readonly index: number
  readonly place: Place
}

/** The kind of a place that has been removed. */
const GONE = '\0'

const traitFields = () => ({
  name: checks.text,
  radius: v.optional(checks.between(0, 1e9)),
  capacity: v.optional(checks.count),
})
const placeFields = () => ({
  ...traitFields(),
  kind: checks.text,
  position: checks.point,
  facing: v.optional(checks.point),
})

const COLUMNS = {
  /** 1 more than the index in `list` of where a spot is reserved, or 0. */
  place: Int32Array,
  spot: Int32Array,
}

/** The seats, queue places and standing room of a map's places, and who has reserved each. */
export class Places implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  /** The map's own, and then those that were added. One that has been removed stays, with no kind. */
  list: readonly Place[] = []
  spots: Spots = layOutSpots([])
  /** Whole metres within which a stall is noticed. */
  readonly noticedWithin: number
  readonly inputs = {
    addPlace: { check: checks.input(placeFields()), apply: (input: AddPlaceInput) => this.#add(input) },
    removePlace: {
      check: checks.input({ name: checks.text }),
      apply: ({ name }: PlaceInput) => this.#remove(name),
    },
  }
  /** Who holds each spot, by row. */
  readonly #claims = new Claims()
  /** How many spots of each place are held. */
  #taken = new Int32Array(0)
  readonly #directories = new Map<string, Directory>()
  readonly #crowd: CrowdSystem

  constructor(crowd: CrowdSystem, columns: Places['columns'], options: PlaceOptions) {
    this.#crowd = crowd
    this.columns = columns
    this.noticedWithin = Math.round(metresOf(crowd.space, options.noticedWithin, 25))
    this.#layOut(crowd.map.features.places)
  }

  /** The place at which an entity holds a spot. */
  placeOf(eid: number): Place | undefined {
    return this.list[this.columns.place[this.#crowd.bodies.rowOf(eid)] - 1]
  }

  /** The row of whoever has a spot, or 0. */
  holderOf(spot: number): number {
    return this.#claims.holderOf(this.#claims.firstAt(spot))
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
    const { columns } = this
    const end = this.spots.first[place + 1]
    let spot = this.spots.first[place]
    if (this.#taken[place] === end - spot) return false
    if (this.list[place].kind === 'stall')
      for (let taken = spot; taken < end; taken++) if (this.holderOf(taken) !== 0) spot = taken + 1
    while (spot < end && (this.holderOf(spot) !== 0 || !this.#isUsable(spot, row))) spot++
    if (spot === end) return false
    this.release(row)
    this.#claims.take(spot, row)
    this.#taken[place]++
    columns.place[row] = place + 1
    columns.spot[row] = spot
    return true
  }

  release(row: number): void {
    const { place, spot } = this.columns
    if (place[row] === 0) return
    this.#claims.release(this.#claims.firstAt(spot[row]))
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
      activitiesOf(this.#crowd)[this.holderOf(this.columns.spot[row] - 1)] !== Activity.Queue
    )
  }

  /** Swaps someone's spot with the one before it. */
  moveUp(row: number): void {
    const { spot } = this.columns
    const claims = this.#claims
    const ahead = this.holderOf(spot[row] - 1)
    claims.release(claims.firstAt(spot[row]))
    if (ahead !== 0) {
      claims.release(claims.firstAt(spot[ahead]))
      claims.take(++spot[ahead], ahead)
    }
    claims.take(--spot[row], row)
  }

  onRemove(_: number, row: number): void {
    this.release(row)
  }

  /** The places that differ from the map's, by index. */
  save(): Change[] {
    const { places } = this.#crowd.map.features
    return this.list.flatMap((place, index) => (place === places[index] ? [] : { index, place }))
  }

  check({ data, columns: { place, spot } }: SavedModule): void {
    const shape = checks.part({
      ...checks.point.entries,
      ...traitFields(),
      kind: checks.text,
      facing: checks.point,
    })
    const changes = checks.check(
      checks.listOf(checks.fields({ index: checks.count, place: v.required(shape, ['radius', 'capacity']) })),
      data,
      'places',
    )
    const list = this.#listAfter(changes as Change[])
    const { first } = changes.length + this.save().length === 0 ? this.spots : layOutSpots(list)
    checks.checkBelow(place, 'place', list.length + 1)
    const row = place.findIndex(
      (at, row) => at !== 0 && !(spot[row] >= first[at - 1] && spot[row] < first[at]),
    )
    if (row >= 0) throw new RangeError(`person ${row} has a spot that is not at their place`)
  }

  load({ data }: SavedModule): void {
    if ((data as Change[]).length + this.save().length > 0) this.#layOut(this.#listAfter(data as Change[]))
    this.#recount()
  }

  #listAfter(changes: readonly Change[]): Place[] {
    const list = [...this.#crowd.map.features.places]
    for (const { index, place } of changes) {
      if (index > list.length) throw new RangeError(`there is no place ${index}`)
      list[index] = place
    }
    return list
  }

  #add({ name, kind, position, facing = { x: 0, y: -1 }, radius, capacity = 4 }: AddPlaceInput): void {
    const { map, space } = this.#crowd
    const at = { ...space.toMap(position) }
    const problem = whyNotStand(map, at)
    const down = facing[space.down] ?? facing.y
    const length = Math.sqrt(facing.x * facing.x + down * down)
    if (problem) throw new RangeError(`the place "${name}" is ${problem}`)
    if (length === 0) throw new RangeError(`the place "${name}" faces no direction`)
    if (this.list.some((place) => place.name === name && place.kind !== GONE))
      throw new RangeError(`there is a place "${name}" already`)
    const place = {
      name,
      kind,
      ...at,
      facing: { x: facing.x / length, y: down / length },
      radius: metresOf(space, radius, 1),
      capacity,
    }
    const free = this.list.findIndex(
      (each, index) => each.kind === GONE && index >= map.features.places.length,
    )
    this.#change(this.list.toSpliced(free < 0 ? this.list.length : free, 1, place))
  }

  /** Whoever holds a spot there loses it, and their visit fails. */
  #remove(name: string): void {
    const isNamed = (place: Place) => place.name === name && place.kind !== GONE
    if (!this.list.some(isNamed)) throw new RangeError(`there is no place "${name}"`)
    for (const row of this.#holders().filter((row) => isNamed(this.list[this.columns.place[row] - 1]))) {
      this.release(row)
      this.#crowd.moves.wake(row)
    }
    this.#change(this.list.map((place) => (isNamed(place) ? { ...place, kind: GONE, capacity: 0 } : place)))
  }

  /** Takes another list, in which everyone keeps their spot. */
  #change(list: readonly Place[]): void {
    const { place, spot } = this.columns
    const { spots } = this
    const holders = this.#holders()
    this.#layOut(list)
    for (const row of holders) spot[row] += this.spots.first[place[row] - 1] - spots.first[place[row] - 1]
    this.#recount()
  }

  #holders(): number[] {
    return Array.from(this.spots.x, (_, spot) => this.holderOf(spot)).filter((row) => row !== 0)
  }

  #layOut(list: readonly Place[]): void {
    this.list = list
    this.spots = layOutSpots(list)
    this.#taken = new Int32Array(list.length)
    this.#directories.clear()
  }

  #recount(): void {
    const { place, spot } = this.columns
    this.#claims.clear()
    this.#taken.fill(0)
    for (let row = 1; row < place.length; row++) {
      if (place[row] === 0) continue
      this.#claims.take(spot[row], row)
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
    const directory = new Directory(this.#crowd.map, this.list, this.#crowd.bodies.walkers, kind)
    this.#directories.set(kind, directory)
    return directory
  }
}

/** The module of seats, queues and audiences. It takes the inputs `addPlace` and `removePlace`, and brings `activities`. */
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

/** A crowd's `places` module. It throws if the crowd has none. */
export const placesOf = (crowd: Pick<CrowdSystem, 'modules'>): Places =>
  (crowd.modules.places ?? missingModule('places')) as Places
