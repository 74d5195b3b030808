import type { Entities } from 'bt-ecs'
import type { Bodies } from '../bodies/bodies.ts'
import type { CrowdInput } from '../module.ts'
import type { InputKinds } from './input-kinds.ts'

/** A scheduled input as a snapshot has it. */
export interface SavedEntry {
  readonly step: number
  readonly input: CrowdInput
}

interface Entry extends SavedEntry {
  /** Of two for one step, the earlier scheduled comes first. */
  readonly order: number
  /** The generation of each entity that it names, and the serial of each row, in the order of their fields. */
  readonly generations: readonly number[]
  readonly serials: readonly number[]
}

/** Inputs that wait for their step. Each notices if someone it names has gone in the meantime. */
export class ScheduledInputs {
  /** When sorted, the soonest is last. */
  #entries: Entry[] = []
  #isSorted = true
  #soonest = Infinity
  #added = 0
  readonly #kinds: InputKinds
  readonly #bodies: Bodies
  readonly #entities: Entities

  constructor(kinds: InputKinds, bodies: Bodies, entities: Entities) {
    this.#kinds = kinds
    this.#bodies = bodies
    this.#entities = entities
  }

  add(step: number, input: CrowdInput): void {
    const generations: number[] = []
    const serials: number[] = []
    this.#kinds.mapIds(input, 'entities', (eid: number) => {
      this.#entities.checkUsable(eid, 'schedule an input for')
      return generations.push(this.#entities.track(eid))
    })
    this.#kinds.mapIds(input, 'rows', (row: number) => serials.push(this.#bodies.columns.serial[row] ?? 0))
    this.#entries.push({ step, input, order: this.#added++, generations, serials })
    this.#isSorted = false
    this.#soonest = Math.min(this.#soonest, step)
  }

  /** Applies those that are due. One that throws is not tried again. */
  applyDue(now: number): void {
    while (this.#soonest <= now) {
      const entry = this.#sorted().pop() as Entry
      this.#soonest = this.#entries.at(-1)?.step ?? Infinity
      const input = this.#withoutTheGone(entry)
      if (input) this.#kinds.apply(input)
    }
  }

  /** The soonest first. */
  save(): SavedEntry[] {
    return this.#sorted()
      .flatMap((entry) => {
        const input = this.#withoutTheGone(entry)
        return input ? { step: entry.step, input } : []
      })
      .reverse()
  }

  /** The bodies come first. `renumber` gives the entity for a saved id, or 0. */
  load(entries: readonly SavedEntry[], renumber: (eid: number) => number): void {
    this.#entries = []
    this.#soonest = Infinity
    for (const entry of entries) {
      const input = this.#kinds.mapIds(entry.input, 'entities', (eid: number) => renumber(eid) || undefined)
      if (input) this.add(entry.step, input)
    }
  }

  #sorted(): Entry[] {
    if (!this.#isSorted) this.#entries.sort((a, b) => b.step - a.step || b.order - a.order)
    this.#isSorted = true
    return this.#entries
  }

  #withoutTheGone({ input, generations, serials }: Entry): CrowdInput | undefined {
    let nth = 0
    const rest = this.#kinds.mapIds(
      input,
      'entities',
      (eid: number) => this.#entities.resolve(eid, generations[nth++]) || undefined,
    )
    nth = 0
    // A row that was nobody's when it was named stands for whoever has it by now.
    const isSame = (row: number, serial: number) =>
      serial === 0 || this.#bodies.columns.serial[row] === serial
    return (
      rest &&
      this.#kinds.mapIds(rest, 'rows', (row: number) => (isSame(row, serials[nth++]) ? row : undefined))
    )
  }
}
