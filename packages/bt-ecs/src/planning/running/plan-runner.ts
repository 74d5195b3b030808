import { mustBe, show } from '../../definition/errors.ts'
import type { Population } from '../../system/agents/population.ts'
import type { Domain } from '../domain/domain.ts'
import type { Condition, Mask } from '../domain/state.ts'
import {
  type Request,
  type SavedScheduler,
  type Scheduler,
  Schedulers,
  type Searcher,
} from '../search/scheduler.ts'
import { type Plan, type Question, Verdict } from '../search/search.ts'

/** Why a runner is asked what to do. */
export const Event = { Tick: 0, Entry: 1, Success: 2, Failure: 3 } as const

/** What it answers, if not the number of a step to tick. For `Weigh`, fill in `costs` and call `weighed`. */
export const Next = { Succeed: -2, Fail: -3, Wait: -4, Weigh: -5 } as const

/** A planner as it is compiled, which all worlds share. */
export interface CompiledPlanner extends Searcher {
  readonly domain: Domain
  /** The fingerprint as a number other than 0, by which an agent's state is known to belong to this planner. */
  readonly version: number
  readonly inertia: number
  /** The cost of each step, and the priority of each goal or score of each method. NaN where it is not fixed. */
  readonly costs: Float64Array
  readonly ranks: Float64Array
  /** What each of the ranks is, for errors. */
  readonly rankNames: readonly string[]
}

/** The whole numbers that each agent keeps. A slot is known by its position, so `version` has to stay first. */
export const FIELDS = [
  'version',
  'settled',
  'step',
  'position',
  'ticket',
  'hopeless',
  'doubted',
  'gaveUp',
  'isStale',
] as const
export const STEPS_IN_WORD = 30

/** Where an agent's state is: slots, and for the last two, keys. */
export type Layout = {
  readonly node: number
  readonly fields: Readonly<Record<(typeof FIELDS)[number], number>>
  /** The cells of the state that it last saw, and then the ranks that are not fixed. */
  readonly seen: readonly number[]
  /** A bit for each step that has failed in this run. */
  readonly barred: readonly number[]
  readonly plan: number
  readonly schedulers: number
}

/**
 * Runs one planner node for the agents of one population. Generated code fills `present` and calls `decide`
 * whenever something has happened to an agent. That takes the agent's state from its columns into the fields here,
 * and puts it back afterwards.
 */
export abstract class PlanRunner<P extends CompiledPlanner = CompiledPlanner> {
  readonly compiled: P
  readonly node: number
  /** The agent's state as it is now, and then the ranks that are not fixed. */
  readonly present: Float64Array
  readonly costs: Float64Array
  readonly ranks: Float64Array

  plan: Plan | undefined
  /** How many of the plan's steps are done. */
  position = 0
  /** The search that the agent is waiting for, or 0. */
  ticket = 0
  /** A bit for each goal that has no plan, for each of those that may have one by now, and for each given up. */
  hopeless = 0
  doubted = 0
  gaveUp = 0
  /** The plan still works, but there may be a better one. */
  isStale = false

  protected readonly agents: Population
  protected readonly question: Question
  /** The bits in which the present differs from what was foreseen. */
  protected readonly surprises: Mask
  readonly #layout: Layout
  readonly #fields: Layout['fields']
  readonly #seen: Int32Array
  readonly #barred: Int32Array
  readonly #changingRanks: readonly number[]
  readonly #hasChangingCosts: boolean
  readonly #foreseen: Float64Array
  /** For each step, the last tick in which it began and ended. */
  readonly #ranIn: Int32Array
  #tick = 0
  #turn = 0
  #row = 0
  #isWeighed = false

  constructor(agents: Population, compiled: P, layout: Layout) {
    const columnOf = (slot: number) => agents.table.slots[slot].column
    this.agents = agents
    this.compiled = compiled
    this.node = layout.node
    this.#layout = layout
    this.#fields = Object.fromEntries(FIELDS.map((name) => [name, columnOf(layout.fields[name])])) as never
    this.#seen = Int32Array.from(layout.seen, columnOf)
    this.#barred = Int32Array.from(layout.barred, columnOf)
    this.present = new Float64Array(layout.seen.length)
    this.costs = compiled.costs.slice()
    this.ranks = compiled.ranks.slice()
    this.#changingRanks = [...compiled.ranks.keys()].filter((rank) => Number.isNaN(compiled.ranks[rank]))
    this.#hasChangingCosts = compiled.costs.includes(Number.NaN)
    this.question = {
      values: new Float64Array(compiled.questionWidth),
      goal: 0,
      plan: undefined,
      position: 0,
    }
    this.surprises = compiled.domain.newMask()
    this.#foreseen = new Float64Array(compiled.domain.width)
    this.#ranIn = new Int32Array(compiled.costs.length)
  }

  /** `turn` counts the steps that have ended in this tick, and `wasBrief` says that the last also began in it. */
  decide(row: number, event: number, turn: number, wasBrief: boolean): number {
    const { columns } = this.agents
    const isOwn = this.load(row)
    const step = columns[this.#fields.step][row]
    this.#turn = turn
    if (turn === 1) this.#tick = (this.#tick + 1) & 0x3fffffff
    if (turn > 0 && wasBrief) this.#ranIn[step] = this.#tick

    if (event === Event.Entry || !isOwn) this.#beginRun(isOwn)
    else if (event === Event.Failure) this.#bar(step)
    else if (event === Event.Success) {
      this.compiled.domain.effects[step].apply(this.#foreseen, 0)
      this.position++
    }
    const isSurprised = this.#compare()
    const haveRanksChanged = this.#takeRanks()
    for (let i = 0; i < this.#seen.length; i++) columns[this.#seen[i]][row] = this.present[i]
    this.#isWeighed = false
    this.review(event === Event.Success, isSurprised, haveRanksChanged)
    if (this.ticket === 0) {
      this.hopeless &= ~this.doubted
      this.doubted = 0
    }
    return this.#answer(this.choose())
  }

  weighed(): number {
    const { costs } = this
    for (let step = 0; step < costs.length; step++)
      if (!(costs[step] >= 0))
        throw new RangeError(
          mustBe(`the cost of step ${show(this.compiled.domain.names[step])}`, 'at least 0', costs[step]),
        )
    this.#isWeighed = true
    return this.#answer(this.choose())
  }

  /** Takes in an agent's state. Returns false if it has none, or it is that of another planner, from before an edit. */
  load(row: number): boolean {
    const { columns, table } = this.agents
    const fields = this.#fields
    const isOwn = columns[fields.version][row] === this.compiled.version
    this.#row = row
    this.plan = isOwn ? (columns[table.keys[this.#layout.plan].column][row] as unknown as Plan) : undefined
    this.position = columns[fields.position][row]
    this.ticket = isOwn ? columns[fields.ticket][row] : 0
    this.hopeless = isOwn ? columns[fields.hopeless][row] : 0
    this.doubted = columns[fields.doubted][row]
    this.gaveUp = columns[fields.gaveUp][row]
    this.isStale = columns[fields.isStale][row] !== 0
    for (let cell = 0; cell < this.#foreseen.length; cell++)
      this.#foreseen[cell] = columns[this.#seen[cell]][row]
    return isOwn
  }

  /** After `load`, for inspection: takes what the agent last saw as the present, and gives what it was told. */
  recall(): number {
    const { columns } = this.agents
    for (let i = 0; i < this.#seen.length; i++) this.present[i] = columns[this.#seen[i]][this.#row]
    this.#takeRanks()
    return columns[this.#fields.step][this.#row]
  }

  isBarred(step: number): boolean {
    const word = this.agents.columns[this.#barred[(step / STEPS_IN_WORD) | 0]][this.#row]
    return (word & (1 << (step % STEPS_IN_WORD))) !== 0
  }

  schedulers(): Schedulers {
    const { columns, table } = this.agents
    const held = columns[table.keys[this.#layout.schedulers].column] as unknown as unknown[]
    if (!(held[0] instanceof Schedulers)) held[0] = new Schedulers(held[0] as Record<string, SavedScheduler>)
    return held[0] as Schedulers
  }

  /** Drops a plan that no longer works, and notes what has to be looked at again. */
  protected abstract review(hasAdvanced: boolean, isSurprised: boolean, haveRanksChanged: boolean): void

  /** A step, or a `Next`. */
  protected abstract choose(): number

  /** Whether the steps of a plan from `position` on can all be done, and leave `goal` met. */
  protected works({ steps }: Plan, position: number, goal: Condition | undefined): boolean {
    const { needs, effects } = this.compiled.domain
    const state = this.#foreseen
    for (let cell = 0; cell < state.length; cell++) state[cell] = this.present[cell]
    for (let i = position; i < steps.length; i++) {
      if (this.isBarred(steps[i]) || !needs[steps[i]].holds(state, 0)) return false
      effects[steps[i]].apply(state, 0)
    }
    return goal === undefined || goal.holds(state, 0)
  }

  /** Whether `costs` has yet to be worked out for this agent. */
  protected get lacksCosts(): boolean {
    return !this.#isWeighed && this.#hasChangingCosts
  }

  protected scheduler(): Scheduler {
    return this.schedulers().of(this.compiled, this.agents.frame.step)
  }

  /** Asks `question`, with the agent's costs. The answer is the scheduler's; if there is none yet, it has a ticket. */
  protected ask(scheduler: Scheduler): Verdict {
    const { values } = this.question
    const { width } = this.compiled.domain
    for (let step = 0; step < this.costs.length; step++) values[width + step] = this.costs[step]
    for (let i = 0; i < this.#barred.length; i++)
      for (let word = this.agents.columns[this.#barred[i]][this.#row]; word !== 0; word &= word - 1)
        values[width + i * STEPS_IN_WORD + 31 - Math.clz32(word & -word)] = Infinity
    const verdict = scheduler.ask(this.question)
    if (verdict === Verdict.Searching) this.ticket = scheduler.ticket
    return verdict
  }

  /** The request that the agent waits for, once it is answered. One that has been dropped ends the wait too. */
  protected answered(): Request | undefined {
    const request = this.ticket === 0 ? undefined : this.scheduler().find(this.ticket)
    if (request === undefined) this.ticket = 0
    return request?.verdict === Verdict.Searching ? undefined : request
  }

  protected dropTicket(): void {
    if (this.ticket !== 0) this.scheduler().drop(this.ticket)
    this.ticket = 0
  }

  /** Notes that a goal has no plan. That may change unseen if a step's cost has ruled it out. */
  protected markHopeless(bit: number, hasGivenUp: boolean, asked: ArrayLike<number>): void {
    const { domain, costs } = this.compiled
    this.hopeless |= bit
    this.gaveUp = hasGivenUp ? this.gaveUp | bit : this.gaveUp & ~bit
    for (let step = 0; step < costs.length; step++)
      if (Number.isNaN(costs[step]) && asked[domain.width + step] === Infinity && !this.isBarred(step))
        this.doubted |= bit
  }

  #beginRun(isOwn: boolean): void {
    const { columns } = this.agents
    if (this.ticket !== 0) this.dropTicket()
    this.plan = undefined
    this.isStale = false
    for (let i = 0; i < this.#barred.length; i++) {
      if (isOwn && columns[this.#barred[i]][this.#row] !== 0) this.hopeless = 0
      columns[this.#barred[i]][this.#row] = 0
    }
  }

  /** A step that has failed is left out of this run's plans, or the same plan would be found again. */
  #bar(step: number): void {
    this.agents.columns[this.#barred[(step / STEPS_IN_WORD) | 0]][this.#row] |= 1 << (step % STEPS_IN_WORD)
    this.plan = undefined
    this.dropTicket()
  }

  #compare(): boolean {
    const { present, surprises } = this
    const { holdsBits } = this.compiled.domain
    let any = 0
    for (let cell = 0; cell < surprises.length; cell++) {
      const foreseen = this.#foreseen[cell]
      surprises[cell] = holdsBits[cell] ? foreseen ^ present[cell] : foreseen === present[cell] ? 0 : -1
      any |= surprises[cell]
    }
    return any !== 0
  }

  /** Returns whether any differs from what the agent last saw. */
  #takeRanks(): boolean {
    const { width } = this.compiled.domain
    let hasChanged = false
    for (let i = 0; i < this.#changingRanks.length; i++) {
      const rank = this.#changingRanks[i]
      this.ranks[rank] = this.present[width + i]
      if (Number.isNaN(this.ranks[rank]))
        throw new RangeError(mustBe(this.compiled.rankNames[rank], 'a number', Number.NaN))
      hasChanged ||= this.ranks[rank] !== this.agents.columns[this.#seen[width + i]][this.#row]
    }
    return hasChanged
  }

  /** Puts the agent's state back. While it is settled, generated code goes straight to its step. */
  #answer(chosen: number): number {
    if (chosen === Next.Weigh) return chosen
    const { columns, table, frame } = this.agents
    const fields = this.#fields
    const row = this.#row
    // No step is done twice in one tick, which keeps a tick bounded.
    const next = chosen >= 0 && this.#turn > 0 && this.#ranIn[chosen] === this.#tick ? Next.Wait : chosen
    const hasEnded = next === Next.Succeed || next === Next.Fail
    if (hasEnded) this.dropTicket()
    const isSettled = this.ticket === 0 && (this.doubted & this.hopeless) === 0 && next !== Next.Wait
    if (!isSettled || (hasEnded && (this.#turn > 0 || this.plan !== undefined || this.#hasBars())))
      frame.stayAwake()
    ;(columns[table.keys[this.#layout.plan].column] as unknown as unknown[])[row] = this.plan
    columns[fields.version][row] = this.compiled.version
    columns[fields.settled][row] = isSettled && next >= 0 ? this.compiled.version : 0
    columns[fields.step][row] = next
    columns[fields.position][row] = this.position
    columns[fields.ticket][row] = this.ticket
    columns[fields.hopeless][row] = this.hopeless
    columns[fields.doubted][row] = this.doubted
    columns[fields.gaveUp][row] = this.gaveUp
    columns[fields.isStale][row] = Number(this.isStale)
    return next
  }

  #hasBars(): boolean {
    for (let i = 0; i < this.#barred.length; i++)
      if (this.agents.columns[this.#barred[i]][this.#row] !== 0) return true
    return false
  }
}
