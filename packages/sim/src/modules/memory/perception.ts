import type { Point } from '../../map/index.ts'
import { createSenses, type Senses } from '../../senses/index.ts'
import type { Columns, CrowdSystem } from '../../system/index.ts'
import { metresOf } from '../basics/index.ts'
import { HEARING, type Memories, type Retention, SIGHT, type Slot, Stimulus, TOLD } from './memories.ts'
import type { MemorySettings } from './options.ts'

interface Observer extends Retention {
  readonly senses: Senses
  readonly hearing: number
}

/** What is left of a stimulus at the limit of a sense. */
const FAINTEST = 0.25

/** Both count from 1, with 0 for none. */
export const COLUMNS = { kind: Uint8Array, looksLike: Uint8Array }

/** Works out who sees, hears or is told what, and notes it in their memories. */
export class Perception {
  /** By kind, less 1. */
  readonly observers: readonly Observer[]
  readonly #crowd: CrowdSystem
  readonly #columns: Columns<typeof COLUMNS>
  readonly #memories: Memories
  readonly #period: number
  readonly #longestSight: number
  readonly #stimulus = new Stimulus()
  #near = new Int32Array(0)

  constructor(
    crowd: CrowdSystem,
    columns: Columns<typeof COLUMNS>,
    memories: Memories,
    settings: MemorySettings,
  ) {
    const { kinds, descriptions, every } = settings
    const { hz } = crowd.ai
    this.#crowd = crowd
    this.#columns = columns
    this.#memories = memories
    this.#period = Math.max(1, Math.round(every * hz))
    this.observers = Object.values(kinds).map(({ notices, range, angle, hearing, fade, forgetAfter }) => ({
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
    this.#longestSight = Math.max(...this.observers.map(({ senses }) => senses.range))
  }

  /** Has every observer in earshot hear something. `source` is a row, or 0. */
  sound(what: number, at: Point, metres: number, source: number): void {
    const { senses, bodies } = this.#crowd
    const stimulus = this.#prepare(what, HEARING, source, at)
    let furthest = 0
    for (let i = 0; i < this.observers.length; i++)
      if (this.observers[i].interest[what] > 0)
        furthest = Math.max(furthest, this.observers[i].hearing * metres)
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
    const { kind } = this.#columns
    const count = this.#findNear(bodies.query.moveTo(teller), metres)
    bodies.query.x = slot.x[teller]
    bodies.query.y = slot.y[teller]
    const stimulus = this.#prepare(
      slot.what[teller],
      TOLD,
      this.#memories.sourceOf(teller, slot),
      bodies.query,
    )
    const observer = this.observers[kind[teller] - 1]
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
  look(): void {
    const { bodies, steps } = this.#crowd
    const { kind, looksLike } = this.#columns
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

  /** Tells one observer of something, if its kind heeds that. `source` is a row, or 0. */
  tell(row: number, what: number, at: Point, source: number, suspicion: number): void {
    const observer = this.#observerOf(row, what)
    this.#prepare(what, TOLD, source, at).amount = suspicion
    if (observer) this.#alert(row, observer)
  }

  /** The body's kind, if it has one that heeds a description. */
  #observerOf(row: number, what: number): Observer | undefined {
    const kind = this.#columns.kind[row]
    return kind !== 0 && this.observers[kind - 1].interest[what] > 0 ? this.observers[kind - 1] : undefined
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
    const { range } = this.observers[this.#columns.kind[row] - 1].senses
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
    const what = this.#columns.looksLike[other]
    const observer = this.#observerOf(row, what)
    if (!observer || other === row || !observer.senses.sees(row, other)) return
    const stimulus = this.#prepare(what, SIGHT, other, bodies.query.moveTo(other))
    const dx = stimulus.x - bodies.walkers.x[row]
    const dy = stimulus.y - bodies.walkers.y[row]
    const share = Math.min(Math.sqrt(dx * dx + dy * dy) / observer.senses.range || 0, 1)
    stimulus.amount = (observer.interest[what] * (1 - (1 - FAINTEST) * share) * this.#period) / ai.hz
    const eid = bodies.columns.entity[row]
    if (this.#memories.note(row, observer, stimulus, steps) && ai.has(eid)) ai.endSleep(eid)
  }

  #alert(row: number, observer: Observer): void {
    if (this.#memories.note(row, observer, this.#stimulus, this.#crowd.steps)) this.#crowd.moves.wakeTree(row)
  }
}
