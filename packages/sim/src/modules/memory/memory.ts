import * as v from 'valibot'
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
import type { DescribeInput, NoiseInput, PerceiveInput, TellInput } from './inputs.ts'
import { Memories, SENSES, type Slot, slotColumns } from './memories.ts'
import { type MemoryOptions, type MemorySettings, readOptions } from './options.ts'
import { COLUMNS, Perception } from './perception.ts'

/** Something that an agent remembers. */
export interface Recollection {
  readonly description: string
  /** The entity, or 0 if it is not known or has gone. */
  readonly source: number
  /** Where it was last sensed, how, and how many seconds ago. */
  readonly position: GamePoint
  readonly sense: (typeof SENSES)[number]
  readonly age: number
  /** From 0 to 1. */
  readonly suspicion: number
}

/** What each agent has seen and heard. Leaves use it by rows, and a game by `of`. */
export class Memory implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  readonly memories: Memories
  readonly inputs
  readonly #crowd: CrowdSystem
  readonly #settings: MemorySettings
  readonly #perception: Perception
  readonly #numbers: ReadonlyMap<string, number>

  constructor(crowd: CrowdSystem, columns: Memory['columns'], settings: MemorySettings) {
    const { kinds, descriptions } = settings
    this.#crowd = crowd
    this.#settings = settings
    this.columns = columns
    this.memories = new Memories(crowd.bodies)
    this.#perception = new Perception(crowd, columns, this.memories, settings)
    this.#numbers = new Map(descriptions.map((name, i) => [name, i + 1]))
    const { entity } = checks
    const description = checks.oneOf(...descriptions)
    const event = { description, position: checks.point, source: v.optional(entity) }
    this.inputs = {
      perceive: {
        check: checks.input({ entity, as: v.optional(checks.oneOf(...Object.keys(kinds))) }),
        apply: (input: PerceiveInput) => this.#perceive(input),
        entities: ['entity'],
      },
      describe: {
        check: checks.input({ entity, as: v.optional(description) }),
        apply: ({ entity, as }: DescribeInput) => {
          columns.looksLike[crowd.bodies.rowFor(entity)] = this.numberOf(as)
        },
        entities: ['entity'],
      },
      noise: {
        check: checks.input({ ...event, reach: checks.between(0, 1e9) }),
        apply: ({ description, position, reach, source = 0 }: NoiseInput) =>
          this.sound(
            this.numberOf(description),
            crowd.space.toMap(position),
            crowd.space.metres(reach),
            crowd.bodies.rowOf(source),
          ),
        entities: ['source'],
      },
      tell: {
        check: checks.input({ ...event, entity, suspicion: v.optional(checks.between(0, 1)) }),
        apply: (input: TellInput) => this.#tell(input),
        entities: ['entity', 'source'],
      },
    }
  }

  /** All that an entity remembers, the most suspicious first. */
  of(eid: number): Recollection[] {
    const { bodies, space, steps, ai } = this.#crowd
    const row = bodies.rowOf(eid)
    const kept = this.memories.slots.flatMap((slot): Recollection | [] =>
      this.#isKept(row, slot)
        ? {
            description: this.#settings.descriptions[slot.what[row] - 1],
            source: bodies.columns.entity[this.memories.sourceOf(row, slot)],
            position: space.toGame({ x: slot.x[row], y: slot.y[row] }),
            sense: SENSES[slot.how[row]],
            age: (steps - slot.when[row]) / ai.hz,
            suspicion: this.memories.suspicion,
          }
        : [],
    )
    return kept.sort((a, b) => b.suspicion - a.suspicion)
  }

  /** The number of a description. With none it is 0, which stands for any. */
  numberOf(description: string | undefined): number {
    const number = description ? this.#numbers.get(description) : 0
    if (number !== undefined) return number
    throw new RangeError(`no kind notices "${description}", only ${this.#settings.descriptions.join(', ')}`)
  }

  /** Whether a slot holds a memory of that description. If so, `memories.suspicion` is its suspicion. */
  holds(row: number, slot: Slot, what: number): boolean {
    return this.#isKept(row, slot) && (what === 0 || slot.what[row] === what)
  }

  /** The most suspicious memory of a description, and among equals the newest, that meets both limits. */
  best(
    row: number,
    what: number,
    limits: { readonly atLeast: number; readonly within: number },
  ): Slot | undefined {
    const { slots } = this.memories
    const { steps, ai } = this.#crowd
    let best: Slot | undefined
    let highest = limits.atLeast
    for (let i = 0; i < slots.length; i++) {
      if (!this.holds(row, slots[i], what) || steps - slots[i].when[row] > limits.within * ai.hz) continue
      const { suspicion } = this.memories
      if (suspicion < highest || (suspicion === highest && best && slots[i].when[row] <= best.when[row]))
        continue
      best = slots[i]
      highest = suspicion
    }
    return best
  }

  /** Has every observer in earshot hear something. `source` is a row, or 0. */
  sound(what: number, at: Point, metres: number, source: number): void {
    this.#perception.sound(what, at, metres, source)
  }

  /** Passes a memory on to the observers of the teller's kind who are in earshot. */
  passOn(teller: number, slot: Slot, metres: number): void {
    this.#perception.passOn(teller, slot, metres)
  }

  beforeTrees(): void {
    this.#perception.look()
  }

  onNewColumns(): void {
    this.memories.takeColumns(this.columns, this.#settings.capacity)
  }

  check({ columns }: SavedModule): void {
    const descriptions = this.#settings.descriptions.length + 1
    const limits = {
      kind: this.#perception.observers.length + 1,
      looksLike: descriptions,
      what: descriptions,
      how: SENSES.length,
      who: columns.kind.length,
    }
    for (const [name, column] of Object.entries(columns)) {
      const limit = limits[name.replace(/\d+$/, '') as 'kind']
      if (limit !== undefined) checks.checkBelow(column, name, limit)
    }
    checks.checkNumbers(columns, Object.keys(columns))
  }

  #isKept(row: number, slot: Slot): boolean {
    const kind = this.columns.kind[row]
    return (
      kind !== 0 && this.memories.isKept(row, slot, this.#perception.observers[kind - 1], this.#crowd.steps)
    )
  }

  #perceive({ entity, as }: PerceiveInput): void {
    const row = this.#crowd.bodies.rowFor(entity)
    this.columns.kind[row] = Object.keys(this.#settings.kinds).indexOf(as as string) + 1
    for (const { what } of this.memories.slots) what[row] = 0
  }

  #tell({ entity, description, position, source = 0, suspicion = 1 }: TellInput): void {
    const { bodies, space } = this.#crowd
    const row = bodies.rowFor(entity)
    const what = this.numberOf(description)
    this.#perception.tell(row, what, space.toMap(position), bodies.rowOf(source), suspicion)
  }
}

/** The module of what each agent has seen and heard. It takes the inputs `perceive`, `describe`, `noise` and `tell`. */
export function memory(options: MemoryOptions): CrowdModule<Memory, typeof COLUMNS> {
  const settings = readOptions(options)
  const { descriptions, capacity } = settings
  return {
    name: 'memory',
    columns: { ...COLUMNS, ...slotColumns(capacity) },
    // The numbers may be tuned between a save and a restore, but the columns hold the names by position.
    settings: { kinds: Object.keys(settings.kinds), descriptions, capacity },
    start: (crowd, columns) => new Memory(crowd, columns, settings),
  }
}

/** A crowd's `memory` module. It throws if the crowd has none. */
export const memoryOf = (crowd: Pick<CrowdSystem, 'modules'>): Memory =>
  (crowd.modules.memory ?? missingModule('memory')) as Memory
