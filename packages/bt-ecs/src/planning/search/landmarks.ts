import { IntList } from '../../system/storage/int-list.ts'
import type { Domain } from '../domain/domain.ts'
import type { CompiledGoal } from '../domain/goals.ts'

/** Costs below this have been used up, but for rounding. */
const SPENT = 1e-9
/** What a step that needs nothing waits for. */
const NOTHING = -1

/**
 * A lower bound on what it costs to meet a goal: Helmert and Domshlak's landmark cut. Pretending that no step
 * undoes anything, it finds a set of steps of which every plan needs one, charges the cheapest, and repeats.
 * A step that has to be repeated to reach a count is charged that often.
 */
export class Landmarks {
  /** The latest estimate: Infinity if no plan can exist. */
  bound = 0.5
  readonly #domain: Domain
  /** For each part, the steps that need it. For each step, the parts that it helps. */
  readonly #users: number[][]
  readonly #helped: number[][]
  // By step: what is left of its cost, the dearest of its needs, the cost of that, and how often a cut needs it.
  readonly #left: Float64Array
  readonly #waitsFor: Int32Array
  readonly #ready: Float64Array
  readonly #times: Float64Array
  // By part.
  readonly #isTrue: Uint8Array
  readonly #shortfall: Float64Array
  readonly #reach: Float64Array
  readonly #isListed: Uint8Array
  readonly #parts = new IntList()
  readonly #cut = new IntList()
  #work = 0

  constructor(domain: Domain) {
    const { parts, needs } = domain
    this.#domain = domain
    this.#users = parts.map(() => [])
    this.#helped = needs.map(() => [])
    for (const [step, need] of needs.entries()) for (const { id } of need.parts) this.#users[id].push(step)
    for (const { id, helpers } of parts) for (const step of helpers) this.#helped[step].push(id)
    this.#left = new Float64Array(needs.length)
    this.#waitsFor = new Int32Array(needs.length)
    this.#ready = new Float64Array(needs.length)
    this.#times = new Float64Array(needs.length)
    this.#isTrue = new Uint8Array(parts.length)
    this.#shortfall = new Float64Array(parts.length)
    this.#reach = new Float64Array(parts.length)
    this.#isListed = new Uint8Array(parts.length)
  }

  /** Sets `bound` for a state, and returns the work that it took. Steps that are of no use cost Infinity. */
  estimate(goal: CompiledGoal, costs: Float64Array, states: Float64Array, at: number): number {
    this.#work = goal.parts.length
    this.#left.set(costs)
    for (let i = 0; i < goal.parts.length; i++) {
      const { id, test, shortfall } = goal.parts[i]
      this.#isTrue[id] = test(states, at)
      this.#shortfall[id] = shortfall ? shortfall(states, at) : 0
    }
    this.#spreadFromState(goal)
    for (this.bound = 0; ; this.#spread()) {
      const dearest = this.#dearestOf(goal.condition.parts)
      if (dearest === NOTHING || this.#reach[dearest] <= SPENT) return this.#work
      if (this.#reach[dearest] === Infinity) {
        this.bound = Infinity
        return this.#work
      }
      this.#findCut(dearest)
      this.#chargeCut()
    }
  }

  #dearestOf(parts: CompiledGoal['parts']): number {
    let dearest = NOTHING
    for (let i = 0; i < parts.length; i++)
      if (dearest === NOTHING || this.#reach[parts[i].id] > this.#reach[dearest]) dearest = parts[i].id
    return dearest
  }

  /** Works out what it costs to reach each part, where a step waits only for the dearest of its needs. */
  #spreadFromState({ parts, steps }: CompiledGoal): void {
    this.#reach.fill(Infinity)
    this.#ready.fill(Infinity)
    for (let i = 0; i < parts.length; i++) if (this.#isTrue[parts[i].id]) this.#reach[parts[i].id] = 0
    for (let i = 0; i < steps.length; i++) this.#offer(steps[i])
    this.#spread()
  }

  /** Passes on the lower costs of the listed parts. */
  #spread(): void {
    const listed = this.#parts
    for (let i = 0; i < listed.length; i++) {
      const users = this.#users[listed.items[i]]
      this.#isListed[listed.items[i]] = 0
      for (let j = 0; j < users.length; j++) this.#offer(users[j])
    }
    listed.length = 0
  }

  #offer(step: number): void {
    if (this.#left[step] === Infinity) return
    const dearest = this.#dearestOf(this.#domain.needs[step].parts)
    const helped = this.#helped[step]
    this.#work += 2
    this.#waitsFor[step] = dearest
    this.#ready[step] = dearest === NOTHING ? 0 : this.#reach[dearest]
    for (let i = 0; i < helped.length; i++) {
      if (!(this.#ready[step] + this.#left[step] < this.#reach[helped[i]])) continue
      this.#reach[helped[i]] = this.#ready[step] + this.#left[step]
      this.#list(helped[i])
    }
  }

  #list(part: number): void {
    if (!this.#isListed[part]) this.#parts.push(part)
    this.#isListed[part] = 1
  }

  /** Lists the steps that lead from outside into the parts from which `goal` costs nothing more. */
  #findCut(goal: number): void {
    const zone = this.#parts
    const { parts } = this.#domain
    this.#list(goal)
    for (let i = 0; i < zone.length; i++) {
      const { helpers } = parts[zone.items[i]]
      for (let j = 0; j < helpers.length; j++) {
        const step = helpers[j]
        if (this.#left[step] === 0 && this.#ready[step] < Infinity) this.#list(this.#waitsFor[step])
      }
    }
    this.#cut.length = 0
    for (let i = 0; i < zone.length; i++) {
      const { id, helpers, gains } = parts[zone.items[i]]
      this.#work += helpers.length
      for (let j = 0; j < helpers.length; j++) {
        const step = helpers[j]
        const from = this.#waitsFor[step]
        if (this.#ready[step] === Infinity || (from !== NOTHING && this.#isListed[from])) continue
        const share = this.#shortfall[id] / gains[j]
        const times = share > 1 && share < Infinity ? share : 1
        if (this.#times[step] === 0) this.#cut.push(step)
        if (this.#times[step] === 0 || times < this.#times[step]) this.#times[step] = times
      }
    }
    for (let i = 0; i < zone.length; i++) this.#isListed[zone.items[i]] = 0
    zone.length = 0
  }

  #chargeCut(): void {
    const { items, length } = this.#cut
    let charge = Infinity
    for (let i = 0; i < length; i++) charge = Math.min(charge, this.#left[items[i]] * this.#times[items[i]])
    this.bound += charge
    for (let i = 0; i < length; i++) {
      const left = this.#left[items[i]] - charge / this.#times[items[i]]
      this.#left[items[i]] = left > SPENT * this.#left[items[i]] ? left : 0
      this.#times[items[i]] = 0
      this.#offer(items[i])
    }
  }
}
