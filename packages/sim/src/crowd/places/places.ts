import { type CellMap, Ground, type Place } from '../../map/index.ts'
import { Activity, type Columns } from '../data/people.ts'
import { Directory } from './directory.ts'
import { layOutSpots, type Spots } from './spots.ts'

/** The seats, queue places and standing room of a map's places, and who has reserved each. */
export class Places {
  readonly list: readonly Place[]
  readonly spots: Spots
  /** For each spot, the id of whoever has it, or 0. */
  readonly holders: Int32Array
  /** How many spots of each place are held. */
  readonly #taken: Int32Array
  readonly #directories = new Map<string, Directory>()
  readonly #map: CellMap
  readonly #people: Columns

  constructor(map: CellMap, people: Columns) {
    this.#map = map
    this.#people = people
    this.list = map.features.places
    this.spots = layOutSpots(this.list)
    this.holders = new Int32Array(this.spots.x.length)
    this.#taken = new Int32Array(this.list.length)
  }

  load(holders: Int32Array): void {
    const { first } = this.spots
    this.holders.set(holders)
    for (let place = 0; place < this.list.length; place++) {
      this.#taken[place] = 0
      for (let spot = first[place]; spot < first[place + 1]; spot++)
        if (holders[spot] !== 0) this.#taken[place]++
    }
  }

  ofKind(kind: string): Directory {
    return this.#directories.get(kind) ?? this.#addDirectory(kind)
  }

  /** Reserves the best free spot that can be walked to, or at a stall the one behind the last. */
  reserve(id: number, place: number): boolean {
    const { holders } = this
    const people = this.#people
    const end = this.spots.first[place + 1]
    let spot = this.spots.first[place]
    if (this.#taken[place] === end - spot) return false
    if (this.list[place].kind === 'stall')
      for (let taken = spot; taken < end; taken++) if (holders[taken] !== 0) spot = taken + 1
    while (spot < end && (holders[spot] !== 0 || !this.#isUsable(spot, id))) spot++
    if (spot === end) return false
    this.release(id)
    holders[spot] = id
    this.#taken[place]++
    people.place[id] = place + 1
    people.spot[id] = spot
    return true
  }

  release(id: number): void {
    const people = this.#people
    if (people.place[id] === 0) return
    this.holders[people.spot[id]] = 0
    this.#taken[people.place[id] - 1]--
    people.place[id] = people.spot[id] = 0
  }

  isFirst(id: number): boolean {
    return this.#people.spot[id] === this.spots.first[this.#people.place[id] - 1]
  }

  /** Whether the spot before someone's is free, or held by someone who has not yet come. */
  mayMoveUp(id: number): boolean {
    const { spot, activity } = this.#people
    return !this.isFirst(id) && activity[this.holders[spot[id] - 1]] !== Activity.Queue
  }

  /** Swaps someone's spot with the one before it. */
  moveUp(id: number): void {
    const { spot } = this.#people
    const ahead = this.holders[spot[id] - 1]
    if (ahead !== 0) spot[ahead]++
    this.holders[spot[id]] = ahead
    this.holders[--spot[id]] = id
  }

  #isUsable(spot: number, id: number): boolean {
    const map = this.#map
    const there = map.cellAt(this.spots.x[spot], this.spots.y[spot])
    if (there < 0 || map.ground[there] !== Ground.Open) return false
    const here = map.cellAt(this.#people.x[id], this.#people.y[id])
    return map.regionOfCell(there, true) === map.regionOfCell(here, true)
  }

  #addDirectory(kind: string): Directory {
    const directory = new Directory(this.#map, this.#people, kind)
    this.#directories.set(kind, directory)
    return directory
  }
}
