import type { MapView } from '../../map/cell-map.ts'
import type { Point } from '../../map/index.ts'
import { type Goals, isPanicKey } from '../goals/goals.ts'
import { lengthOf } from '../ground/terrain.ts'
import { Heap } from '../search/heap.ts'
import { Districts } from './districts.ts'

/** Heap keys are costs in quarters of a cell. */
const KEY_SCALE = 4
const LARGEST_KEY = 0x3fffffff
/** Bytes that fields may take. The oldest makes room. */
const FIELD_MEMORY = 32 * 1024 * 1024
const MOST_FIELDS = 1024
const NO_GATE = -1

/** For each gate, the cost from it to one goal and the next gate on the way. */
interface CoarseField {
  readonly cost: Float32Array
  readonly next: Int32Array
}

const createCoarseField = (gates: number): CoarseField => ({
  cost: new Float32Array(gates),
  next: new Int32Array(gates),
})

/** Estimates long ways from gate to gate, as if each district could be crossed in a straight line. */
export class CoarseSearch {
  /** The cost of the way that was last found, in cells. */
  cost = 0.5
  /** Work done. Whoever pays for it sets this back to 0. */
  work = 0
  readonly #map: MapView
  readonly #goals: Goals
  readonly #heap = new Heap()
  /** For the calm, then for those in panic. */
  readonly #districts: (Districts | undefined)[] = [undefined, undefined]
  /** By goal key. After a load, a field is built again when it is needed. */
  #fields = new Map<number, CoarseField | undefined>()
  #scratch = createCoarseField(0)
  /** The first gate of the way. */
  #gate = NO_GATE
  /** Where the way starts, in cells. */
  #x = 0.5
  #y = 0.5

  constructor(map: MapView, goals: Goals) {
    this.#map = map
    this.#goals = goals
    // Now, or it would fall to the first step.
    this.#districts[0] = new Districts(map, false)
  }

  hasField(key: number): boolean {
    return this.#fields.has(key)
  }

  /** Works out the way to a goal from every gate, and keeps that. */
  keepField(key: number): void {
    if (this.#fields.has(key)) return
    const bytes = 8 * this.#districtsFor(key).edgeCount
    for (const oldest of this.#fields.keys()) {
      if (this.#fields.size < Math.min(MOST_FIELDS, FIELD_MEMORY / bytes)) break
      this.#fields.delete(oldest)
    }
    this.#build(key)
  }

  /** Finds the way from a point in cells, and sets `cost`. False if no gate is on it, or the start is off limits. */
  findWay(from: Point, key: number): boolean {
    this.#x = from.x
    this.#y = from.y
    const districts = this.#districtsFor(key)
    const patch = this.#map.patches().patchOf[(this.#y | 0) * this.#map.width + (this.#x | 0)]
    const district = patch < 0 ? 0 : districts.ofPatch[patch]
    if (district === 0) return false
    if (!this.#fields.has(key)) {
      if (this.#scratch.cost.length < districts.row.length)
        this.#scratch = createCoarseField(districts.row.length)
      this.#search(key, this.#scratch, district)
    }
    const { cost } = this.#fieldFor(key)
    const { firstLink, nextLink, column, row } = districts
    this.cost = Infinity
    for (let link = firstLink[district]; link >= 0; link = nextLink[link]) {
      const gate = link >> 1
      const total =
        cost[gate] + districts.cost[district] * lengthOf(column[gate] - this.#x, row[gate] - this.#y)
      if (total >= this.cost) continue
      this.cost = total
      this.#gate = gate
    }
    return this.cost < Infinity
  }

  /**
   * After `findWay`: the cell of the first gate that is `cells` along the way, leaving in `cost` what
   * remains from there. It gives -1 if the goal is not much further.
   */
  findStage(key: number, cells: number): number {
    const { column, row } = this.#districtsFor(key)
    const { cost, next } = this.#fieldFor(key)
    let gate = this.#gate
    while (gate !== NO_GATE && cost[gate] > this.cost - cells) gate = next[gate]
    if (gate === NO_GATE || cost[gate] < cells / 2) return -1
    this.cost = cost[gate]
    return row[gate] * this.#map.width + column[gate]
  }

  mapChanged(): void {
    this.#fields.clear()
  }

  save(): Int32Array {
    return Int32Array.from(this.#fields.keys())
  }

  load(keys: Int32Array): void {
    this.#fields = new Map(Array.from(keys, (key) => [key, undefined]))
  }

  #districtsFor(key: number): Districts {
    const districts = this.#districts[key & 1] ?? new Districts(this.#map, isPanicKey(key))
    this.#districts[key & 1] = districts
    districts.follow()
    return districts
  }

  #fieldFor(key: number): CoarseField {
    const field = this.#fields.get(key)
    if (field || !this.#fields.has(key)) return field ?? this.#scratch
    // The router that was saved had paid for it.
    const { work } = this
    const rebuilt = this.#build(key)
    this.work = work
    return rebuilt
  }

  #build(key: number): CoarseField {
    const field = createCoarseField(this.#districtsFor(key).edgeLimit)
    this.#search(key, field, 0)
    this.#fields.set(key, field)
    return field
  }

  /** Searches outwards from the goal: by A* as far as the start's district or, if that is 0, everywhere. */
  #search(key: number, field: CoarseField, target: number): void {
    const goals = this.#goals
    const heap = this.#heap
    const districts = this.#districtsFor(key)
    const { column, row, into, firstLink, nextLink } = districts
    const { cost, next } = field
    cost.fill(Infinity)
    heap.size = 0
    this.work += districts.edgeCount >> 8
    if (goals.isArea(key))
      for (const patch of goals.footprint(key).boxes.keys()) this.#seed(key, patch, field, target)
    else this.#seed(key, this.#map.patches().patchOf[(key >> 1) - 1], field, target)
    while (heap.size > 0) {
      const { leastKey } = heap
      const gate = heap.pop()
      if (leastKey > this.#keyOf(districts, cost, gate, target)) continue
      for (let side = 2 * gate; side < 2 * gate + 2; side++) {
        const district = into[side]
        if (district === target) return
        let gates = 0
        for (let link = firstLink[district]; link >= 0; link = nextLink[link], gates++) {
          const other = link >> 1
          const length = lengthOf(column[other] - column[gate], row[other] - row[gate])
          const total = cost[gate] + districts.cost[district] * length
          // The margin keeps rounding from putting a gate on the heap again for the same way.
          if (total + 0.1 >= cost[other]) continue
          cost[other] = total
          next[other] = gate
          heap.push(this.#keyOf(districts, cost, other, target), other)
        }
        this.work += 1 + (gates >> 2)
      }
    }
  }

  #seed(key: number, patch: number, { cost, next }: CoarseField, target: number): void {
    const goals = this.#goals
    const districts = this.#districtsFor(key)
    const { column, row, firstLink, nextLink } = districts
    const district = districts.ofPatch[patch]
    for (let link = firstLink[district]; link >= 0; link = nextLink[link]) {
      const gate = link >> 1
      goals.findNearest({ x: column[gate], y: row[gate] }, key, patch)
      const total = districts.cost[district] * lengthOf(goals.x - column[gate], goals.y - row[gate])
      if (total >= cost[gate]) continue
      cost[gate] = total
      next[gate] = NO_GATE
      this.#heap.push(this.#keyOf(districts, cost, gate, target), gate)
    }
  }

  #keyOf({ column, row }: Districts, cost: Float32Array, gate: number, target: number): number {
    const ahead = target === 0 ? 0 : lengthOf(column[gate] - this.#x, row[gate] - this.#y)
    return Math.min((cost[gate] + ahead) * KEY_SCALE, LARGEST_KEY) | 0
  }
}
