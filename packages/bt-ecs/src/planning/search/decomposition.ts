import { grown, IntList } from '../../system/storage/int-list.ts'
import type { Domain } from '../domain/domain.ts'
import type { TaskNetwork } from '../domain/tasks.ts'
import { type Plan, type PlanCache, type Question, type Search, Verdict } from './search.ts'

/** How deep tasks can be nested in one plan, and how many steps it can have. */
export const MAX_TASK_DEPTH = 1000
export const MAX_PLAN_STEPS = 10_000

/** What a `Question` asks for: a plan for the root, the rest of a partial plan, or a better one. */
export const Ask = { Afresh: 0, Rest: 1, Better: 2 } as const

/** A frame is one use of a method: its number, the frame that it is within, and its task's position there. */
const METHOD = 0
const PARENT = 1
const SLOT = 2
const DEPTH = 3
const FRAME = 4
const NONE = -1

/** A place in a plan: a frame, and a position among its method's items. */
const PLACE = 2

/**
 * A plan's trail has a place for each step, then one for where it is to be taken up, and then the frames.
 * This is the frame of a step or, after the last, of the pause; -1 if there is none.
 */
export const frameAt = ({ trail }: Plan, position: number): number => trail[PLACE * position]

const fieldOf = ({ steps, trail }: Plan, frame: number, field: number) =>
  trail[PLACE * (steps.length + 1) + FRAME * frame + field]

export const methodOf = (plan: Plan, frame: number): number => fieldOf(plan, frame, METHOD)
export const parentOf = (plan: Plan, frame: number): number => fieldOf(plan, frame, PARENT)

/**
 * Decomposes tasks depth first, going back to the latest choice of method when a step or a task is impossible.
 * Each frame is such a choice, and keeps the state in which it was made.
 */
export class Decomposition implements Search {
  work = 0
  plan: Plan | undefined
  readonly #domain: Domain
  readonly #network: TaskNetwork
  readonly #limit: number
  readonly #inertia: number
  readonly #cache: PlanCache
  /** The question's: the state, which changes as the plan grows, a cost for each step and then the scores. */
  readonly #values: Float64Array
  readonly #scoresAt: number
  readonly #hasScores: boolean
  readonly #frames = new IntList()
  readonly #steps = new IntList()
  readonly #trail = new IntList()
  // By frame: the state, and the number of steps, before it.
  #states = new Float64Array(0)
  #stepsBefore = new Int32Array(0)
  /** The frames below this one are a running plan's. They are not chosen again. */
  #kept = 0
  /** The frames of the running plan that lead to its present step, from the inside out. */
  readonly #chain = new IntList()
  #running: Plan | undefined
  /** The method that frame `#kept` has to be better than. */
  #rival = NONE
  #frame = NONE
  #slot = 0
  #isStuck = false
  #choices = 0

  constructor(
    domain: Domain,
    network: TaskNetwork,
    { limit, inertia, hasScores }: { limit: number; inertia: number; hasScores: boolean },
    cache: PlanCache,
  ) {
    this.#domain = domain
    this.#network = network
    this.#limit = limit
    this.#inertia = inertia
    this.#hasScores = hasScores
    this.#cache = cache
    this.#scoresAt = domain.width + domain.needs.length
    this.#values = new Float64Array(this.#scoresAt + network.methods.length)
  }

  begin({ values, goal, plan, position }: Question): void {
    for (let i = 0; i < this.#values.length; i++) this.#values[i] = values[i]
    this.work = this.#choices = this.#kept = 0
    this.#frames.length = this.#steps.length = this.#trail.length = this.#chain.length = 0
    this.#rival = NONE
    this.#running = plan
    if (plan === undefined || goal === Ask.Afresh) {
      this.#isStuck = !this.#enter(this.#network.root, NONE, 0)
      return
    }
    for (let frame = frameAt(plan, position); frame !== NONE; frame = parentOf(plan, frame))
      this.#chain.push(frame)
    this.#isStuck = goal === Ask.Better
    if (this.#isStuck) return
    while (this.#chain.length > 0) this.#keep(plan, this.#chain.items[--this.#chain.length])
    this.#frame = this.#kept - 1
    this.#slot = this.#network.methods[this.#frames.items[FRAME * this.#frame]].pause
  }

  run(until: number): Verdict {
    const { methods } = this.#network
    const { needs, effects, width } = this.#domain
    const values = this.#values
    for (; this.work < until; this.work++) {
      if (this.#isStuck) {
        if (this.#choices >= this.#limit) return Verdict.GaveUp
        if (this.#frames.length > FRAME * this.#kept) this.#isStuck = !this.#chooseAgain()
        else if (this.#chain.length > 0) this.#challenge()
        else return Verdict.Impossible
        continue
      }
      const frame = this.#frame
      if (frame === NONE) return this.#finish(NONE)
      const frames = this.#frames.items
      const { items, pause } = methods[frames[FRAME * frame]]
      // With no step before it, the agent is there already.
      if (this.#slot === pause && this.#steps.length > 0) return this.#finish(frame)
      if (this.#slot === items.length) {
        this.#frame = frames[FRAME * frame + PARENT]
        this.#slot = frames[FRAME * frame + SLOT] + 1
        continue
      }
      const item = items[this.#slot]
      if (item < 0) {
        if (frames[FRAME * frame + DEPTH] === MAX_TASK_DEPTH) return this.#overflow(frame)
        if (this.#choices >= this.#limit) return Verdict.GaveUp
        this.#isStuck = !this.#enter(~item, frame, this.#slot)
      } else if (values[width + item] < Infinity && needs[item].holds(values, 0)) {
        if (this.#steps.push(item) === MAX_PLAN_STEPS) return this.#overflow(frame)
        effects[item].apply(values, 0)
        this.#trail.push(frame)
        this.#trail.push(this.#slot++)
      } else this.#isStuck = true
    }
    return Verdict.Searching
  }

  /** Begins a task by its best method that applies. Returns false if there is none. */
  #enter(task: number, parent: number, slot: number): boolean {
    const method = this.#nextMethod(task, NONE)
    if (method === NONE) return false
    const { width } = this.#domain
    const frame = this.#push(method, parent, slot)
    for (let cell = 0; cell < width; cell++) this.#states[frame * width + cell] = this.#values[cell]
    this.#stepsBefore[frame] = this.#steps.length
    this.#frame = frame
    this.#slot = 0
    return true
  }

  /** Undoes the latest frame, and makes it again with its next method. Returns false if there is none. */
  #chooseAgain(): boolean {
    const { width } = this.#domain
    const at = this.#frames.length - FRAME
    const frame = at / FRAME
    const { items } = this.#frames
    for (let cell = 0; cell < width; cell++) this.#values[cell] = this.#states[frame * width + cell]
    this.#steps.length = this.#stepsBefore[frame]
    this.#trail.length = PLACE * this.#steps.length
    this.#frames.length = at
    items[at] = this.#nextMethod(this.#network.methods[items[at]].task, items[at])
    if (items[at] === NONE) return false
    this.#frames.length += FRAME
    this.#frame = frame
    this.#slot = 0
    return true
  }

  /** Tries the better methods of the next task on the way to the running step. The one before it stands. */
  #challenge(): void {
    const plan = this.#running as Plan
    const chain = this.#chain
    if (this.#rival !== NONE) this.#keep(plan, chain.items[chain.length])
    const frame = chain.items[--chain.length]
    this.#rival = methodOf(plan, frame)
    const { task } = this.#network.methods[this.#rival]
    this.#isStuck = !this.#enter(task, this.#kept - 1, fieldOf(plan, frame, SLOT))
  }

  /** Takes over a frame of the running plan, within the last that was taken over. */
  #keep(plan: Plan, frame: number): void {
    const { methods } = this.#network
    const { items } = this.#frames
    const method = methodOf(plan, frame)
    let slot = fieldOf(plan, frame, SLOT)
    // A task that ends by doing itself again takes its own place, or a loop of partial plans would grow for ever.
    for (let above = this.#kept - 1, within = slot; above >= 0 && this.#rival === NONE; above--) {
      const outer = methods[items[FRAME * above]]
      if (within < outer.items.length - 1) break
      within = items[FRAME * above + SLOT]
      if (outer.task !== methods[method].task) continue
      this.#kept = above
      this.#frames.length = FRAME * above
      slot = within
    }
    this.#push(method, this.#kept++ - 1, slot)
  }

  #push(method: number, parent: number, slot: number): number {
    const frames = this.#frames
    const frame = frames.length / FRAME
    if (frame === this.#stepsBefore.length) {
      this.#stepsBefore = grown(this.#stepsBefore, 2 * frame + 16)
      this.#states = grown(this.#states, this.#stepsBefore.length * this.#domain.width)
    }
    frames.push(method)
    frames.push(parent)
    frames.push(slot)
    frames.push(parent === NONE ? 1 : frames.items[FRAME * parent + DEPTH] + 1)
    return frame
  }

  /** The task's best method that ranks below `after`, and whose needs hold. */
  #nextMethod(task: number, after: number): number {
    const { firstMethod } = this.#network
    const { conditions } = this.#domain
    const rival = this.#frames.length === FRAME * this.#kept ? this.#rival : NONE
    this.#choices++
    let best = NONE
    for (let method = firstMethod[task]; method < firstMethod[task + 1]; method++) {
      this.work++
      if (!(this.#values[this.#scoresAt + method] > 0)) continue
      if (after !== NONE && !this.#outranks(after, method)) continue
      if (best !== NONE && !this.#outranks(method, best)) continue
      if (rival !== NONE && !this.#displaces(method, rival)) continue
      if (!conditions[method].holds(this.#values, 0)) continue
      if (!this.#hasScores) return method
      best = method
    }
    return best
  }

  #outranks(method: number, other: number): boolean {
    const score = this.#values[this.#scoresAt + method]
    const others = this.#values[this.#scoresAt + other]
    return score > others || (score === others && method < other)
  }

  #displaces(method: number, running: number): boolean {
    const score = this.#values[this.#scoresAt + method]
    const held = this.#values[this.#scoresAt + running]
    return score === held ? method < running : score > held * (1 + this.#inertia)
  }

  #finish(pause: number): Verdict {
    const trail = this.#trail
    const { items, length } = this.#frames
    trail.push(pause)
    trail.push(0)
    for (let i = 0; i < length; i++) trail.push(items[i])
    this.plan = this.#cache.get(0, this.#steps, trail)
    return Verdict.Found
  }

  /** The plan that goes with this verdict only names the task, as its goal. */
  #overflow(frame: number): Verdict {
    this.plan = { goal: this.#network.methods[this.#frames.items[FRAME * frame]].task, steps: [], trail: [] }
    return Verdict.TooDeep
  }
}
