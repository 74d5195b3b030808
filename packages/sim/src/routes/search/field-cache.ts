import type { MapView } from '../../map/cell-map.ts'
import type { CellBox } from '../../map/cells.ts'
import type { Goals } from '../goals/goals.ts'
import type { Demand } from '../requests/demand.ts'
import { BYTES_PER_ENTRY, type Field } from './field.ts'
import { Search } from './search.ts'

/** What a field's objects weigh, counted in entries. */
const OVERHEAD = 32
/** Updates for which a field must have lain unused before it gives way to another. */
const IDLE_UPDATES = 300
/** Fields looked at in one attempt to make room, besides one for each person waiting. */
const EVICTION_TRIES = 16
/** A field in use gives way to a goal for which this many times as many people wait, counting from 1. */
const OUTNUMBERED = 64

interface Slot {
  readonly size: number
  readonly extent: number
  lastUsed: number
  /** Absent after a load, until it is needed. */
  field: Field | undefined
}

/**
 * Flow fields within a memory bound. Routes are copied out of fields, so losing one strands nobody, and one
 * in use gives way only to a far more wanted one: otherwise new goals are searched for instead.
 */
export class FieldCache {
  /** Updates so far. */
  now = 0
  readonly #map: MapView
  readonly #goals: Goals
  readonly #capacity: number
  #slots = new Map<number, Slot>()
  #used = 0
  #rebuilder: Search | undefined

  constructor(map: MapView, goals: Goals, bytes: number) {
    this.#map = map
    this.#goals = goals
    this.#capacity = Math.floor(bytes / BYTES_PER_ENTRY)
  }

  get count(): number {
    return this.#slots.size
  }

  get bytes(): number {
    return this.#used * BYTES_PER_ENTRY
  }

  sizeOf(key: number): number {
    return this.#slots.get(key)?.size ?? 0
  }

  use(key: number): Field | undefined {
    const slot = this.#slots.get(key)
    if (!slot) return undefined
    slot.lastUsed = this.now
    slot.field ??= this.#rebuild(key, slot.size)
    return slot.field
  }

  /** Evicts fields to make room for a key's new one, and returns how many entries that may have. */
  makeRoom(key: number, wanted: number, demand: Demand): number {
    const waiting = demand.waitingFor(key)
    const room = () => this.#capacity - this.#used + (this.#slots.has(key) ? this.sizeOf(key) : -OVERHEAD)
    let tries = Math.min(EVICTION_TRIES + waiting, this.#slots.size)
    for (const [other, slot] of this.#slots) {
      if (room() >= wanted || tries-- === 0) break
      this.#remove(other)
      const isIdle = this.now - slot.lastUsed >= IDLE_UPDATES
      const isOutnumbered = waiting >= OUTNUMBERED * (demand.waitingFor(other) + 1)
      if (other === key || !(isIdle || isOutnumbered)) this.#insert(other, slot)
    }
    return Math.min(wanted, room())
  }

  store(key: number, field: Field): void {
    this.#remove(key)
    this.#insert(key, { size: field.size, extent: field.extent, lastUsed: this.now, field })
  }

  /** Drops the fields that reach into some blocks. A jump may lead anywhere, so with floors that is all of them. */
  mapChanged(blocks: readonly CellBox[]): void {
    const goals = this.#goals
    if (this.#map.floors) this.clear()
    // A search has looked across the patch beyond its last portal.
    for (const block of blocks) {
      for (const [key, { extent }] of this.#slots)
        if (goals.distanceToBox(key, block) <= extent + this.#map.patches().longestDiagonal) this.#remove(key)
    }
  }

  clear(): void {
    this.#slots.clear()
    this.#used = 0
  }

  /** Key, size, extent and time of last use. A field follows from its key and size, so it is not stored. */
  save(): Float64Array {
    return Float64Array.from(
      [...this.#slots].flatMap(([key, { size, extent, lastUsed }]) => [key, size, extent, lastUsed]),
    )
  }

  /** Whether saved fields are for goals that exist, and within the memory bound. */
  fits(saved: Float64Array, isKey: (key: number) => boolean): boolean {
    if (!(saved instanceof Float64Array) || saved.length % 4 !== 0) return false
    let used = 0
    for (let at = 0; at < saved.length; at += 4) {
      if (!isKey(saved[at]) || !(saved[at + 1] >= 0)) return false
      used += saved[at + 1] + OVERHEAD
    }
    return used <= this.#capacity
  }

  load(saved: Float64Array): void {
    const before = this.#slots
    this.#slots = new Map()
    this.#used = 0
    for (let at = 0; at < saved.length; at += 4) {
      const key = saved[at] | 0
      const size = saved[at + 1] | 0
      const field = before.get(key)?.size === size ? before.get(key)?.field : undefined
      this.#insert(key, { size, extent: saved[at + 2], lastUsed: saved[at + 3], field })
    }
  }

  #insert(key: number, slot: Slot): void {
    this.#slots.set(key, slot)
    this.#used += slot.size + OVERHEAD
  }

  #remove(key: number): void {
    if (this.#slots.has(key)) this.#used -= this.sizeOf(key) + OVERHEAD
    this.#slots.delete(key)
  }

  /** Outside the budget, since the router that was saved had paid for it. */
  #rebuild(key: number, size: number): Field {
    this.#rebuilder ??= new Search(this.#map, this.#goals)
    this.#rebuilder.work = 0
    this.#rebuilder.begin(key, undefined, Infinity)
    this.#rebuilder.run(size, Infinity)
    return this.#rebuilder.field.copy()
  }
}
