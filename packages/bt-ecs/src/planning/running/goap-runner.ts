import type { CompiledGoal } from '../domain/goals.ts'
import { type Condition, overlap } from '../domain/state.ts'
import type { Answer, Request } from '../search/scheduler.ts'
import { type Plan, Verdict } from '../search/search.ts'
import { type CompiledPlanner, Next, PlanRunner } from './plan-runner.ts'

export interface CompiledGoap extends CompiledPlanner {
  readonly goals: readonly CompiledGoal[]
}

const NONE = -1

/** The runner of `goap`. */
export class GoapRunner extends PlanRunner<CompiledGoap> {
  /** Whether the most recent call of `#mostPressing` saw any goal that is unmet. */
  #hasUnmet = false

  protected review(_: boolean, isSurprised: boolean): void {
    const { plan, position, surprises } = this
    const { goals } = this.compiled
    if (isSurprised)
      for (let goal = 0; goal < goals.length; goal++)
        if (overlap(surprises, goals[goal].reads)) this.doubted |= this.hopeless & (1 << goal)
    if (plan === undefined || goals[plan.goal].condition.holds(this.present, 0)) return
    const { condition } = goals[plan.goal]
    if (position === plan.steps.length || (isSurprised && !this.works(plan, position, condition)))
      this.plan = undefined
    // A count may change in every tick, so that matters only if it has made the present step needless.
    else if (isSurprised)
      this.isStale ||= this.#isTouched(plan, condition) || this.works(plan, position + 1, condition)
  }

  protected choose(): number {
    const { goals } = this.compiled
    if (this.plan !== undefined && goals[this.plan.goal].condition.holds(this.present, 0)) return Next.Succeed
    const request = this.answered()
    if (request !== undefined) {
      if (this.lacksCosts) return Next.Weigh
      this.#takeLate(request)
    }
    for (;;) {
      const goal = this.#mostPressing()
      const { plan } = this
      if (goal === NONE) return this.#hasUnmet ? Next.Fail : Next.Succeed
      if (plan !== undefined && (this.ticket !== 0 || (plan.goal === goal && !this.isStale)))
        return plan.steps[this.position]
      if (this.ticket !== 0) return Next.Wait
      if (this.lacksCosts) return Next.Weigh
      this.#search(goal)
    }
  }

  /** Whether a yes-or-no fact that the rest of the plan needs has changed. */
  #isTouched({ steps }: Plan, goal: Condition): boolean {
    const { needs, holdsBits } = this.compiled.domain
    for (let i = this.position; i <= steps.length; i++) {
      const { parts } = i < steps.length ? needs[steps[i]] : goal
      for (let j = 0; j < parts.length; j++)
        for (let cell = 0; cell < holdsBits.length; cell++)
          if (holdsBits[cell] && parts[j].reads[cell] & this.surprises[cell]) return true
    }
    return false
  }

  /** Of the goals that are unmet and not known to be hopeless. The one that is being pursued wins a tie. */
  #mostPressing(): number {
    const { goals, inertia } = this.compiled
    const pursued = this.plan?.goal ?? NONE
    let best = pursued
    let highest =
      pursued === NONE ? 0 : this.ranks[pursued] + (inertia && inertia * Math.abs(this.ranks[pursued]))
    this.#hasUnmet = false
    for (let goal = 0; goal < goals.length; goal++) {
      if (goals[goal].condition.holds(this.present, 0)) continue
      this.#hasUnmet = true
      if (this.hopeless & (1 << goal) || (best !== NONE && !(this.ranks[goal] > highest))) continue
      best = goal
      highest = this.ranks[goal]
    }
    return best
  }

  #search(goal: number): void {
    const { question, present } = this
    const { reads } = this.compiled.goals[goal]
    const { holdsBits } = this.compiled.domain
    // Without the facts that cannot matter, more agents are in the same situation.
    for (let cell = 0; cell < reads.length; cell++)
      question.values[cell] = holdsBits[cell] ? present[cell] & reads[cell] : reads[cell] && present[cell]
    question.goal = goal
    if (this.plan?.goal === goal) this.isStale = false
    const scheduler = this.scheduler()
    if (this.ask(scheduler) !== Verdict.Searching) this.#take(goal, scheduler.answer, question.values)
  }

  #take(goal: number, { verdict, plan }: Answer, asked: ArrayLike<number>): void {
    const running = this.plan
    if (plan === undefined) {
      if (running?.goal !== goal) this.markHopeless(1 << goal, verdict === Verdict.GaveUp, asked)
    } else if (running?.goal !== goal || this.#isCheaper(plan, running)) {
      this.plan = plan
      this.position = 0
      this.isStale = false
    }
  }

  #isCheaper({ steps }: Plan, running: Plan): boolean {
    let cost = 0
    let rest = 0
    for (let i = 0; i < steps.length; i++) cost += this.costs[steps[i]]
    for (let i = this.position; i < running.steps.length; i++) rest += this.costs[running.steps[i]]
    return cost < rest * (1 - 1e-12) || (cost <= rest && steps.length < running.steps.length - this.position)
  }

  /** An answer that has taken some steps is to a question about the past, so it has to be checked. */
  #takeLate(request: Request): void {
    const { goal, plan, values } = request
    const { condition, reads } = this.compiled.goals[goal]
    const { holdsBits } = this.compiled.domain
    const isOutdated = (value: number, cell: number) =>
      holdsBits[cell] ? (value & reads[cell]) !== values[cell] : reads[cell] !== 0 && value !== values[cell]
    const changed = [...reads.keys()].filter((cell) => isOutdated(this.present[cell], cell))
    this.dropTicket()
    if (plan === undefined) {
      this.#take(goal, request, values)
      if (changed.length) this.doubted |= 1 << goal
    } else if (goal === this.#mostPressing() && this.works(plan, 0, condition)) {
      this.#take(goal, request, values)
      this.isStale ||= changed.some((cell) => holdsBits[cell])
    }
  }
}
