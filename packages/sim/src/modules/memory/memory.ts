import * as v from 'valibot'
import type { Point } from '../../map/index.ts'
import { createSenses, type Senses } from '../../senses/index.ts'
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
import { metresOf } from '../basics/index.ts'
import type { DescribeInput, NoiseInput, PerceiveInput, TellInput } from './inputs.ts'
import {
  HEARING,
  Memories,
  type Retention,
  SENSES,
  SIGHT,
  type Slot,
  Stimulus,
  slotColumns,
  TOLD,
} from './memories.ts'
import { type MemoryOptions, type MemorySettings, readOptions } from './options.ts'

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

interface Observer extends Retention {
  readonly senses: Senses
  readonly hearing: number
}

/** What is left of a stimulus at the limit of a sense. */
const FAINTEST = 0.25

/** Both count from 1, with 0 for none. */
const COLUMNS = { kind: Uint8Array, looksLike: Uint8Array }

/** What each agent has seen and heard. Leaves use it by rows, and a game by `of`. */
export class Memory implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  readonly memories: Memories
  readonly inputs
  readonly #crowd: CrowdSystem
  readonly #settings: MemorySettings
  readonly #observers: readonly Observer[]
  readonly #numbers: ReadonlyMap<string, number>
  readonly #period: number
  readonly #longestSight: number
  readonly #stimulus = new Stimulus()
  #near = new Int32Array(0)

  constructor(crowd: CrowdSystem, columns: Memory['columns'], settings: MemorySettings) {
    const { kinds, descriptions, every } = settings
    const { hz } = crowd.ai
    this.#crowd = crowd
    this.#settings = settings
    this.columns = columns
    this.memories = new Memories(crowd.bodies)
    this.#period = Math.max(1, Math.round(every * hz))
    this.#numbers = new Map(descriptions.map((name, i) => [name, i + 1]))
    this.#observers = Object.values(kinds).map(({ notices, range, angle, hearing, fade, forgetAfter }) => ({
      interest: Float64Array.of(
        0,
        ...descriptions.map((name) => (Object.hasOwn(notices, name) ? notices[name] : 0)),
      ),
      senses: createSenses(crowd.map, crowd.walking, {
        range: metresOf(crowd.space, range, crowd.senses.range),
        angle: angle ?? crowd.senses.angle,
      }),
      hearing,
      fade: fade / hz,
      lifetime: forgetAfter * hz,
      grace: this.#period,
    }))
    this.#longestSight = Math.max(...this.#observers.map(({ senses }) => senses.range))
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
    const { senses, bodies } = this.#crowd
    const stimulus = this.#prepare(what, HEARING, source, at)
    let furthest = 0
    for (let i = 0; i < this.#observers.length; i++)
      if (this.#observers[i].interest[what] > 0)
        furthest = Math.max(furthest, this.#observers[i].hearing * metres)
    for (let i = this.#findNear(stimulus, furthest) - 1; i >= 0; i--) {
      const row = this.#near[i]
      const observer = this.#observerOf(row, what)
      if (
        !observer ||
        row === source ||
        !senses.hears(row, stimulus.x, stimulus.y, observer.hearing * metres)
      )
        continue
      const share = bodies.distanceTo(row, stimulus.x, stimulus.y) / (observer.hearing * metres)
      stimulus.amount = observer.interest[what] * (1 - (1 - FAINTEST) * Math.min(share || 0, 1))
      this.#alert(row, observer)
    }
  }

  /** Passes a memory on to the observers of the teller's kind who are in earshot. */
  passOn(teller: number, slot: Slot, metres: number): void {
    const { senses, bodies, steps } = this.#crowd
    const { x, y } = bodies.walkers
    const { kind } = this.columns
    const count = this.#findNear(bodies.query.moveTo(teller), metres)
    bodies.query.x = slot.x[teller]
    bodies.query.y = slot.y[teller]
    const stimulus = this.#prepare(
      slot.what[teller],
      TOLD,
      this.memories.sourceOf(teller, slot),
      bodies.query,
    )
    const observer = this.#observers[kind[teller] - 1]
    stimulus.amount = slot.level[teller]
    // News keeps its age, or a rumour would go round for ever.
    stimulus.age = steps - slot.when[teller]
    for (let i = 0; i < count; i++) {
      const row = this.#near[i]
      if (row !== teller && kind[row] === kind[teller] && senses.hears(row, x[teller], y[teller], metres))
        this.#alert(row, observer)
    }
  }

  /** Each observer looks once in a period, in a step of its own, whatever its tier. */
  beforeTrees(): void {
    const { bodies, steps } = this.#crowd
    const { kind, looksLike } = this.columns
    const first = 1 + (steps % this.#period)
    let lookers = 0
    let targets = 0
    for (let row = first; row < bodies.limit; row += this.#period) if (kind[row] !== 0) lookers++
    for (let row = 1; row < bodies.limit && targets < lookers; row++) if (looksLike[row] !== 0) targets++
    // Finding neighbours is most of the work, so it is done from whichever side has fewer.
    if (targets < lookers) {
      for (let row = 1; row < bodies.limit; row++) if (looksLike[row] !== 0) this.#show(row, first)
    } else
      for (let row = first; row < bodies.limit; row += this.#period) if (kind[row] !== 0) this.#lookRound(row)
  }

  onNewColumns(): void {
    this.memories.takeColumns(this.columns, this.#settings.capacity)
  }

  check({ columns }: SavedModule): void {
    const descriptions = this.#settings.descriptions.length + 1
    const limits = {
      kind: this.#observers.length + 1,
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
    return kind !== 0 && this.memories.isKept(row, slot, this.#observers[kind - 1], this.#crowd.steps)
  }

  /** The body's kind, if it has one that heeds a description. */
  #observerOf(row: number, what: number): Observer | undefined {
    const kind = this.columns.kind[row]
    return kind !== 0 && this.#observers[kind - 1].interest[what] > 0 ? this.#observers[kind - 1] : undefined
  }

  #prepare(what: number, how: number, who: number, at: Point): Stimulus {
    const stimulus = this.#stimulus
    stimulus.what = what
    stimulus.how = how
    stimulus.who = who
    stimulus.x = at.x
    stimulus.y = at.y
    stimulus.age = 0
    return stimulus
  }

  #findNear(at: Point, metres: number): number {
    const { bodies, walking } = this.#crowd
    if (this.#near.length < bodies.limit) this.#near = new Int32Array(bodies.found.length)
    return walking.near(at.x, at.y, metres, this.#near)
  }

  #lookRound(row: number): void {
    const { bodies } = this.#crowd
    const { range } = this.#observers[this.columns.kind[row] - 1].senses
    for (let i = bodies.near(row, range) - 1; i >= 0; i--) this.#lookAt(row, bodies.found[i])
  }

  /** Has those near a body look at it, if it is their turn: that of row `first`. */
  #show(row: number, first: number): void {
    const { bodies } = this.#crowd
    for (let i = bodies.near(row, this.#longestSight) - 1; i >= 0; i--)
      if ((bodies.found[i] - first) % this.#period === 0) this.#lookAt(bodies.found[i], row)
  }

  #lookAt(row: number, other: number): void {
    const { bodies, ai, steps } = this.#crowd
    const what = this.columns.looksLike[other]
    const observer = this.#observerOf(row, what)
    if (!observer || other === row || !observer.senses.sees(row, other)) return
    const stimulus = this.#prepare(what, SIGHT, other, bodies.query.moveTo(other))
    const dx = stimulus.x - bodies.walkers.x[row]
    const dy = stimulus.y - bodies.walkers.y[row]
    const share = Math.min(Math.sqrt(dx * dx + dy * dy) / observer.senses.range || 0, 1)
    stimulus.amount = (observer.interest[what] * (1 - (1 - FAINTEST) * share) * this.#period) / ai.hz
    const eid = bodies.columns.entity[row]
    if (this.memories.note(row, observer, stimulus, steps) && ai.has(eid)) ai.endSleep(eid)
  }

  #alert(row: number, observer: Observer): void {
    if (this.memories.note(row, observer, this.#stimulus, this.#crowd.steps)) this.#crowd.moves.wakeTree(row)
  }

  #perceive({ entity, as }: PerceiveInput): void {
    const row = this.#crowd.bodies.rowFor(entity)
    this.columns.kind[row] = Object.keys(this.#settings.kinds).indexOf(as as string) + 1
    for (const { what } of this.memories.slots) what[row] = 0
  }

  #tell({ entity, description, position, source = 0, suspicion = 1 }: TellInput): void {
    const { bodies, space } = this.#crowd
    const row = bodies.rowFor(entity)
    const stimulus = this.#prepare(
      this.numberOf(description),
      TOLD,
      bodies.rowOf(source),
      space.toMap(position),
    )
    const observer = this.#observerOf(row, stimulus.what)
    stimulus.amount = suspicion
    if (observer) this.#alert(row, observer)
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
