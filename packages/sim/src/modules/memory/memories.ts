import type { Point } from '../../map/index.ts'
import type { Bodies, Columns } from '../../system/index.ts'

/** Metres within which two sounds of no known source are taken for one. */
const SAME_PLACE = 3

const FIELDS = {
  /** Its description, from 1, or 0 for an empty slot. */
  what: Uint8Array,
  /** The position of its sense in `SENSES`. */
  how: Uint8Array,
  /** The row and the serial of its source, or 0. */
  who: Int32Array,
  serial: Int32Array,
  x: Float32Array,
  y: Float32Array,
  /** The step in which it was last sensed, and the suspicion then. */
  when: Int32Array,
  level: Float32Array,
}

export const SENSES = ['sight', 'hearing', 'told'] as const
export const [SIGHT, HEARING, TOLD] = [...SENSES.keys()]

/** One memory of every body, in columns by row. */
export type Slot = Columns<typeof FIELDS>

/** The columns of so many slots. */
export const slotColumns = (capacity: number) =>
  Object.fromEntries(
    Array.from({ length: capacity }, (_, slot) =>
      Object.entries(FIELDS).map(([field, type]) => [field + slot, type] as const),
    ).flat(),
  )

/** A kind of observer, with its times in steps. */
export interface Retention {
  /** By description. */
  readonly interest: Float64Array
  readonly fade: number
  readonly lifetime: number
  /** What is still in sight does not fade between one look and the next. */
  readonly grace: number
}

/** Something that is being sensed. It is one reused object, since fractions that are passed may be boxed. */
export class Stimulus implements Point {
  what = 0
  how = 0
  /** A row, or 0. */
  who = 0
  x = 0.5
  y = 0.5
  /** The suspicion that it adds. */
  amount = 0.5
  /** The steps since it was sensed, if it is passed on. */
  age = 0
}

/** What everyone remembers. Nothing is done to fade or forget: both follow from a memory's age when it is read. */
export class Memories {
  slots: readonly Slot[] = []
  /** Of the memory that `isKept` was last asked about. */
  suspicion = 0.5
  readonly #bodies: Bodies

  constructor(bodies: Bodies) {
    this.#bodies = bodies
  }

  takeColumns(columns: Readonly<Record<string, unknown>>, capacity: number): void {
    this.slots = Array.from(
      { length: capacity },
      (_, slot) =>
        Object.fromEntries(Object.keys(FIELDS).map((field) => [field, columns[field + slot]])) as Slot,
    )
  }

  /** Whether a slot holds a memory that has not been forgotten. It sets `suspicion`. */
  isKept(row: number, slot: Slot, { fade, lifetime, grace }: Retention, now: number): boolean {
    const age = now - slot.when[row]
    this.suspicion = Math.max(slot.level[row] - fade * Math.max(age - grace, 0), 0)
    return slot.what[row] !== 0 && age <= lifetime
  }

  /** The row of a memory's source, or 0 if it had none or that has gone. */
  sourceOf(row: number, slot: Slot): number {
    const { entity, serial } = this.#bodies.columns
    const who = slot.who[row]
    return who !== 0 && entity[who] !== 0 && serial[who] === slot.serial[row] ? who : 0
  }

  /** Adds to the memory of the same thing, or makes one. Returns false if it is no news, or there is no room for it. */
  note(row: number, retention: Retention, stimulus: Stimulus, now: number): boolean {
    let slot: Slot | undefined
    let least = retention.interest[stimulus.what] + stimulus.amount
    let level = 0
    for (let i = 0; i < this.slots.length; i++) {
      const each = this.slots[i]
      const isKept = this.isKept(row, each, retention, now)
      if (isKept && this.#isOf(row, each, stimulus)) {
        const isKnown =
          each.when[row] > now - stimulus.age ||
          (each.when[row] === now - stimulus.age && each.level[row] >= stimulus.amount)
        if (stimulus.how === TOLD && isKnown) return false
        slot = each
        // Hearsay does not add up, or two who told each other would grow certain.
        level = stimulus.how === TOLD ? Math.max(this.suspicion - stimulus.amount, 0) : this.suspicion
        break
      }
      const freshness = 1 - (now - each.when[row]) / retention.lifetime
      const importance = isKept ? retention.interest[each.what[row]] * freshness + this.suspicion : -1
      if (importance >= least) continue
      slot = each
      least = importance
    }
    if (slot === undefined) return false
    slot.what[row] = stimulus.what
    slot.how[row] = stimulus.how
    slot.who[row] = stimulus.who
    slot.serial[row] = this.#bodies.columns.serial[stimulus.who]
    slot.x[row] = stimulus.x
    slot.y[row] = stimulus.y
    slot.when[row] = now - stimulus.age
    slot.level[row] = Math.min(level + stimulus.amount, 1)
    return true
  }

  #isOf(row: number, slot: Slot, { what, who, x, y }: Stimulus): boolean {
    if (slot.what[row] !== what) return false
    if (who !== 0) return this.sourceOf(row, slot) === who
    return slot.who[row] === 0 && Math.abs(slot.x[row] - x) + Math.abs(slot.y[row] - y) <= SAME_PLACE
  }
}
