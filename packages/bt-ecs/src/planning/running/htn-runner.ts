import { show } from '../../definition/errors.ts'
import type { TaskNetwork } from '../domain/tasks.ts'
import { Ask, frameAt, MAX_PLAN_STEPS, MAX_TASK_DEPTH, methodOf, parentOf } from '../search/decomposition.ts'
import type { Answer } from '../search/scheduler.ts'
import { type Plan, Verdict } from '../search/search.ts'
import { type CompiledPlanner, Next, PlanRunner } from './plan-runner.ts'

export interface CompiledHtn extends CompiledPlanner {
  readonly network: TaskNetwork
  readonly hasScores: boolean
}

/** The root task is the only goal. */
const ROOT = 1

/** The runner of `htn`. */
export class HtnRunner extends PlanRunner<CompiledHtn> {
  protected review(hasAdvanced: boolean, isSurprised: boolean, haveRanksChanged: boolean): void {
    const { plan } = this
    if (isSurprised || haveRanksChanged) this.doubted |= this.hopeless
    if (plan === undefined) return
    const isBroken = isSurprised && !this.works(plan, this.position, undefined)
    // A search for a better plan was about the step that has just ended.
    if (this.ticket !== 0 && (hasAdvanced || isBroken)) {
      this.dropTicket()
      this.isStale = true
    }
    if (isBroken) this.plan = undefined
    this.isStale ||= isSurprised || haveRanksChanged
  }

  protected choose(): number {
    const request = this.answered()
    if (request !== undefined) {
      const isOutdated = request.values.some(
        (value, i) => i < this.surprises.length && value !== this.present[i],
      )
      this.dropTicket()
      if (!request.plan || this.works(request.plan, 0, undefined))
        this.#take(request.goal, request, request.values)
      if (isOutdated) this.doubted |= this.hopeless
      this.isStale ||= isOutdated
    }
    for (;;) {
      const { plan, position } = this
      const isUnderWay = plan !== undefined && position < plan.steps.length
      if (isUnderWay && (this.ticket !== 0 || !this.isStale || !this.#hasRivals(plan)))
        return plan.steps[position]
      if (plan !== undefined && !isUnderWay && frameAt(plan, position) < 0) return Next.Succeed
      if (plan === undefined && this.hopeless !== 0) return Next.Fail
      if (this.ticket !== 0) return Next.Wait
      if (this.lacksCosts) return Next.Weigh
      this.#search(plan === undefined ? Ask.Afresh : isUnderWay ? Ask.Better : Ask.Rest)
    }
  }

  /** Whether any task on the way to the present step could have a better method. If not, nothing is in doubt. */
  #hasRivals(plan: Plan): boolean {
    const { network, hasScores } = this.compiled
    for (let frame = frameAt(plan, this.position); frame >= 0; frame = parentOf(plan, frame)) {
      const method = methodOf(plan, frame)
      if (hasScores || method > network.firstMethod[network.methods[method].task]) return true
    }
    this.isStale = false
    return false
  }

  #search(ask: number): void {
    const { question, ranks } = this
    const { width } = this.compiled.domain
    for (let cell = 0; cell < width; cell++) question.values[cell] = this.present[cell]
    for (let i = 0; i < ranks.length; i++) question.values[width + this.costs.length + i] = ranks[i]
    question.goal = ask
    question.plan = this.plan
    question.position = this.position
    this.isStale = false
    const scheduler = this.scheduler()
    if (this.ask(scheduler) !== Verdict.Searching) this.#take(ask, scheduler.answer, question.values)
  }

  #take(ask: number, { verdict, plan }: Answer, asked: ArrayLike<number>): void {
    if (verdict === Verdict.TooDeep)
      throw new RangeError(
        `task ${show(this.compiled.network.names[(plan as Plan).goal])} seems to recurse for ever: a plan is limited to ${MAX_TASK_DEPTH} levels and ${MAX_PLAN_STEPS} steps; give its recursive method a condition that ends`,
      )
    if (plan === undefined && ask === Ask.Better) return
    this.plan = plan
    this.position = 0
    if (plan !== undefined) return
    this.markHopeless(ROOT, verdict === Verdict.GaveUp, asked)
    // That the rest of a plan is impossible says nothing about a new one.
    if (ask === Ask.Rest) this.doubted |= ROOT
  }
}
