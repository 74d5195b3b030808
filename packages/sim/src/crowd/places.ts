import { type CellMap, Ground, type Place, type Point } from '../map/index.ts'
import { cos, sin } from '../math/index.ts'
import { Activity, type Columns } from './people.ts'

/** People consider the places in their own square of this many metres, and in the eight around it. */
const DISTRICT = 40
/** Metres from one person in a queue to the next. */
const QUEUE_GAP = 0.7
/** The most spots that a place has for each square metre, and in a line. */
const DENSEST = 4
const LONGEST_LINE = 200
/** Metres beyond a place's radius that still count as being at it. */
const AT_HAND = 1
const GOLDEN_ANGLE = 2.399963229728653
const NONE: readonly number[] = []

/** Where the visitors of a place stand, the best spot first. */
function layOut({ kind, x, y, facing, radius, capacity }: Place): Point[] {
  const at = (ahead: number, aside: number) => ({
    x: x + facing.x * ahead - facing.y * aside,
    y: y + facing.y * ahead + facing.x * aside,
  })
  const inLine = Math.min(capacity, LONGEST_LINE)
  if (kind === 'stall') return Array.from({ length: inLine }, (_, i) => at(-i * QUEUE_GAP, 0))
  if (kind === 'bench')
    return Array.from({ length: inLine }, (_, i) => at(0, radius * ((2 * i + 1) / inLine - 1)))
  const length = Math.min(capacity, Math.ceil(DENSEST * Math.PI * radius * radius) || 1, 100_000)
  return Array.from({ length }, (_, i) => {
    const out = radius * Math.sqrt(i / length)
    return [out * cos(i * GOLDEN_ANGLE), out * sin(i * GOLDEN_ANGLE)]
  })
    .sort((a, b) => b[0] - a[0])
    .map(([ahead, aside]) => at(ahead, aside))
}

/** The seats, queue places and standing room of a map's places, and who has reserved each. */
export class Places {
  readonly list: readonly Place[]
  readonly spots: readonly Point[]
  /** For each spot, the id of whoever has it, or 0. */
  readonly holders: Int32Array
  /** The spots of place `p` are those from `#first[p]` up to `#first[p + 1]`. */
  readonly #first = [0]
  /** The places that are near each district, and those that reach into it. */
  readonly #near: Index = new Map()
  readonly #within: Index = new Map()
  readonly #map: CellMap
  readonly #people: Columns

  constructor(map: CellMap, people: Columns) {
    this.#map = map
    this.#people = people
    this.list = map.features.places
    this.spots = this.list.flatMap((place, index) => {
      const spots = layOut(place)
      this.#first.push(this.#first[index] + spots.length)
      enter(this.#near, place, index, DISTRICT)
      enter(this.#within, place, index, Math.min(place.radius + AT_HAND, DISTRICT))
      return spots
    })
    this.holders = new Int32Array(this.spots.length)
  }

  /** The indices of the places of a kind that are near someone. */
  around(id: number, kind: string): readonly number[] {
    return this.#near.get(kind)?.get(districtOf(this.#people.x[id], this.#people.y[id])) ?? NONE
  }

  /** The index of a place of some kind that someone stands at, or -1. */
  at(id: number, kind: string): number {
    const x = this.#people.x[id]
    const y = this.#people.y[id]
    const within = this.#within.get(kind)?.get(districtOf(x, y)) ?? NONE
    for (let i = 0; i < within.length; i++) {
      const place = this.list[within[i]]
      const reach = place.radius + AT_HAND
      if ((place.x - x) * (place.x - x) + (place.y - y) * (place.y - y) <= reach * reach) return within[i]
    }
    return -1
  }

  /** Reserves the best free spot that can be walked to, or at a stall the one behind the last. */
  reserve(id: number, place: number): boolean {
    const { holders, spots } = this
    const people = this.#people
    const end = this.#first[place + 1]
    let spot = this.#first[place]
    if (this.list[place].kind === 'stall')
      for (let taken = spot; taken < end; taken++) if (holders[taken] !== 0) spot = taken + 1
    const region = this.#map.regionAt(people.x[id], people.y[id], true)
    while (spot < end && (holders[spot] !== 0 || !this.#isUsable(spots[spot], region))) spot++
    if (spot === end) return false
    this.release(id)
    holders[spot] = id
    people.place[id] = place + 1
    people.spot[id] = spot
    return true
  }

  release(id: number): void {
    const people = this.#people
    if (people.place[id] === 0) return
    this.holders[people.spot[id]] = 0
    people.place[id] = people.spot[id] = 0
  }

  isFirst(id: number): boolean {
    return this.#people.spot[id] === this.#first[this.#people.place[id] - 1]
  }

  /** Moves someone one place up their queue, past anyone who has reserved it but not yet come. */
  moveUp(id: number): boolean {
    const { spot, activity } = this.#people
    if (this.isFirst(id)) return false
    const ahead = this.holders[spot[id] - 1]
    if (ahead !== 0 && activity[ahead] === Activity.Queue) return false
    if (ahead !== 0) spot[ahead]++
    this.holders[spot[id]] = ahead
    this.holders[--spot[id]] = id
    return true
  }

  #isUsable({ x, y }: Point, region: number): boolean {
    return this.#map.groundAt(x, y) === Ground.Open && this.#map.regionAt(x, y, true) === region
  }
}

/** Places by kind, then by district. */
type Index = Map<string, Map<number, number[]>>

/** Lists a place in the districts within some metres of it, which are no more than a district's side. */
function enter(byKind: Index, { kind, x, y }: Place, index: number, reach: number): void {
  const districts = byKind.get(kind) ?? new Map<number, number[]>()
  byKind.set(kind, districts)
  const offsets = [-reach, 0, reach]
  for (const district of new Set(offsets.flatMap((dx) => offsets.map((dy) => districtOf(x + dx, y + dy)))))
    if (!districts.get(district)?.push(index)) districts.set(district, [index])
}

const districtOf = (x: number, y: number) => (((y / DISTRICT + 1) | 0) << 10) | (x / DISTRICT + 1)
