import { grown, IntList } from '../../system/storage/int-list.ts'
import type { Domain } from '../domain/domain.ts'
import type { CompiledGoal } from '../domain/goals.ts'
import type { Landmarks } from './landmarks.ts'
import { OpenList } from './open-list.ts'
import { type Plan, type PlanCache, type Question, type Search, Verdict } from './search.ts'
import { VectorSet } from './vector-set.ts'

/** Bounds are rounded to this many parts of 1, so that sums which differ only by rounding are ties. */
const GRAIN = 2 ** 30
const NO_TRAIL = /* @__PURE__ */ new IntList()
const UNKNOWN = -1

/**
 * Finds the cheapest plan by A*, forwards from the agent's state. Without `landmarks` it is Dijkstra's search,
 * which is the faster for a small problem. With them, a state is estimated only when its turn comes.
 */
export class GoalSearch implements Search {
  work = 0
  plan: Plan | undefined
  readonly #domain: Domain
  readonly #goals: readonly CompiledGoal[]
  readonly #limit: number
  readonly #cache: PlanCache
  readonly #landmarks: Landmarks | undefined
  readonly #states: VectorSet
  readonly #open = new OpenList()
  readonly #costs: Float64Array
  readonly #usable = new IntList()
  readonly #steps = new IntList()
  #goal = 0
  // By state: the cost of the best way there, of a whole plan at least, and of the rest by the landmarks.
  #spent = new Float64Array(0)
  #bound = new Float64Array(0)
  #estimate = new Float64Array(0)
  #parent = new Int32Array(0)
  #step = new Int32Array(0)
  #isOpen = new Uint8Array(0)

  constructor(
    domain: Domain,
    goals: readonly CompiledGoal[],
    limit: number,
    cache: PlanCache,
    landmarks?: Landmarks,
  ) {
    this.#domain = domain
    this.#goals = goals
    this.#limit = limit
    this.#cache = cache
    this.#landmarks = landmarks
    this.#states = new VectorSet(domain.width)
    this.#costs = new Float64Array(domain.needs.length)
    this.#grow()
  }

  begin({ values, goal }: Question): void {
    const { steps } = this.#goals[goal]
    this.work = this.#open.size = this.#usable.length = 0
    this.#goal = goal
    if (this.#landmarks) this.#costs.fill(Infinity)
    for (let i = 0; i < steps.length; i++) {
      this.#costs[steps[i]] = values[this.#domain.width + steps[i]]
      if (this.#costs[steps[i]] < Infinity) this.#usable.push(steps[i])
    }
    this.#states.clear()
    this.#states.propose(values, 0)
    this.#states.add()
    this.#spent[0] = this.#bound[0] = 0
    this.#estimate[0] = UNKNOWN
    this.#isOpen[0] = 1
    this.#open.push(0, this.#bound)
  }

  run(until: number): Verdict {
    const { condition } = this.#goals[this.#goal]
    while (this.#open.size > 0) {
      if (this.work >= until) return Verdict.Searching
      const state = this.#open.pop()
      if (this.#isOpen[state] === 0) continue
      if (condition.holds(this.#states.values, state * this.#domain.width)) return this.#traceBack(state)
      if (this.#landmarks !== undefined && this.#isPutBack(state, this.#landmarks)) continue
      if (this.#states.size >= this.#limit) return Verdict.GaveUp
      this.#expand(state)
    }
    return Verdict.Impossible
  }

  /** A state that turns out to be further from the goal than its parent let on has to wait its turn again. */
  #isPutBack(state: number, landmarks: Landmarks): boolean {
    if (this.#estimate[state] === UNKNOWN) {
      const at = state * this.#domain.width
      this.work += landmarks.estimate(this.#goals[this.#goal], this.#costs, this.#states.values, at)
      this.#estimate[state] = landmarks.bound
    }
    const bound = Math.round((this.#spent[state] + this.#estimate[state]) * GRAIN) / GRAIN
    if (bound <= this.#bound[state]) return false
    this.#bound[state] = bound
    if (bound < Infinity) this.#open.push(state, this.#bound)
    else this.#isOpen[state] = 0
    return true
  }

  #expand(state: number): void {
    const { needs, effects, width } = this.#domain
    const { items, length } = this.#usable
    const states = this.#states
    const { masks } = this.#goals[this.#goal]
    const bits = states.values[state * width] | 0
    this.#isOpen[state] = 0
    this.work += length + 1
    for (let i = 0; i < length; i++) {
      const step = items[i]
      if ((bits & masks[4 * step]) !== masks[4 * step + 1]) continue
      if ((bits & masks[4 * step + 2]) === masks[4 * step + 3]) continue
      if (!needs[step].holds(states.values, state * width)) continue
      effects[step].apply(states.values, states.propose(states.values, state * width))
      const known = states.size
      const next = states.add()
      const spent = this.#spent[state] + this.#costs[step]
      if (next === known) {
        if (next === this.#spent.length) this.#grow()
        this.#estimate[next] = UNKNOWN
      } else if (spent >= this.#spent[next] * (1 - 1e-12)) continue
      this.#spent[next] = spent
      // What is true of every plan through the parent is true of these.
      this.#bound[next] = this.#bound[state] > spent - 1 / GRAIN ? this.#bound[state] : spent
      this.#parent[next] = state
      this.#step[next] = step
      this.#isOpen[next] = 1
      this.#open.push(next, this.#bound)
    }
  }

  #traceBack(end: number): Verdict {
    const steps = this.#steps
    let length = 0
    for (let state = end; state !== 0; state = this.#parent[state]) length++
    steps.length = 0
    steps.reserve(length)
    steps.length = length
    for (let state = end; state !== 0; state = this.#parent[state]) steps.items[--length] = this.#step[state]
    this.plan = this.#cache.get(this.#goal, steps, NO_TRAIL)
    return Verdict.Found
  }

  #grow(): void {
    const { room } = this.#states
    this.#spent = grown(this.#spent, room)
    this.#bound = grown(this.#bound, room)
    this.#estimate = grown(this.#estimate, room)
    this.#parent = grown(this.#parent, room)
    this.#step = grown(this.#step, room)
    this.#isOpen = grown(this.#isOpen, room)
  }
}
