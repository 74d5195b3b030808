import { type Plan, type Question, type Search, Verdict } from './search.ts'
import { VectorSet } from './vector-set.ts'

/** The work after which a search counts as hard. */
const QUICK_WORK = 2000
/** How many answers are kept for sharing. When there are so many, all are forgotten. */
const MOST_ANSWERS = 4096
/** Steps after which an answer that nobody has fetched is dropped. Its asker, if still there, asks again. */
const ANSWER_LIFETIME = 1024

export interface Answer {
  verdict: Verdict
  plan: Plan | undefined
}

/** A question that has had to wait. It is JSON data. */
export interface Request extends Answer, Omit<Question, 'values'> {
  readonly ticket: number
  readonly values: number[]
  /** The question's plan, since `plan` is the answer's. */
  readonly from: Plan | undefined
  isHard: boolean
  answeredAt: number
}

/** A scheduler in a snapshot. */
export interface SavedScheduler {
  readonly step: number
  readonly left: number
  readonly tickets: number
  readonly requests: readonly Request[]
  readonly begun: number
  readonly work: number
  readonly questions: readonly number[]
  readonly answers: readonly Answer[]
}

/** What a scheduler needs of a planner. */
export interface Searcher {
  /** The same for planners that mean the same, and for no others. */
  readonly fingerprint: string
  readonly budget: number
  /** The length of a question's values. */
  readonly questionWidth: number
  /** Whether an answer serves everyone who asks the same. */
  readonly isShared: boolean
  /** One search that is quick to begin, and one that does better with a hard question. */
  createSearches(): [quick: Search, thorough: Search]
}

/**
 * Shares out the searches of one planner in one world. A question is answered at once while the step's budget
 * lasts, and otherwise in its turn. One that proves hard joins a second queue, which gets half of each step's
 * budget, so that it holds up no easy one. All of this decides when plans come, so a snapshot keeps it.
 */
export class Scheduler {
  /** Of the latest `ask`. While that is `Searching`, `ticket` fetches the answer. */
  readonly answer: Answer = { verdict: Verdict.Searching, plan: undefined }
  ticket = 0
  /** The latest step in which it was used. */
  step = -1
  /** Since it was made or restored. */
  readonly counts = { searches: 0, shared: 0, work: 0 }
  readonly #searcher: Searcher
  readonly #quick: Search
  readonly #thorough: Search
  readonly #requests = new Map<number, Request>()
  readonly #easy = new Set<Request>()
  readonly #hard = new Set<Request>()
  readonly #question: Question
  readonly #questions: VectorSet
  readonly #answers: Answer[] = []
  #left = 0
  /** The ticket that the thorough search is working on. */
  #begun = 0

  constructor(searcher: Searcher, saved?: SavedScheduler) {
    this.#searcher = searcher
    ;[this.#quick, this.#thorough] = searcher.createSearches()
    this.#question = {
      values: new Float64Array(searcher.questionWidth),
      goal: 0,
      plan: undefined,
      position: 0,
    }
    this.#questions = new VectorSet(searcher.questionWidth + 1)
    if (saved) this.#load(saved)
  }

  get waiting(): number {
    return this.#easy.size + this.#hard.size
  }

  /** Call it before asking or fetching. The first call in a step renews the budget, and works on the queues. */
  catchUp(step: number): void {
    if (step === this.step) return
    const isSweepDue = Math.floor(step / ANSWER_LIFETIME) !== Math.floor(this.step / ANSWER_LIFETIME)
    this.step = step
    this.#left = this.#searcher.budget
    if (this.#requests.size > 0) this.#serve(isSweepDue)
  }

  ask(question: Question): Verdict {
    const { answer } = this
    if (this.#recall(question, answer)) return answer.verdict
    const isServed = this.#left > 0 && this.#easy.size === 0
    if (isServed && this.#attempt(question, answer)) return answer.verdict
    return this.#enqueue(question, isServed)
  }

  /** The request of a ticket, or nothing if it has been dropped. */
  find(ticket: number): Request | undefined {
    return this.#requests.get(ticket)
  }

  /** Forgets a request, answered or not. */
  drop(ticket: number): void {
    const request = this.#requests.get(ticket)
    if (!request) return
    this.#requests.delete(ticket)
    this.#easy.delete(request)
    this.#hard.delete(request)
  }

  save(): SavedScheduler {
    const { values, size } = this.#questions
    const isUnderWay = this.#hard.has(this.#requests.get(this.#begun) as Request)
    return {
      step: this.step,
      left: this.#left,
      tickets: this.ticket,
      requests: [...this.#requests.values()],
      begun: isUnderWay ? this.#begun : 0,
      work: isUnderWay ? this.#thorough.work : 0,
      questions: Array.from(values.subarray(0, size * (this.#searcher.questionWidth + 1))),
      answers: this.#answers.slice(0, size),
    }
  }

  #load({ step, left, tickets, requests, begun, work, questions, answers }: SavedScheduler): void {
    this.step = step
    this.#left = left
    this.ticket = tickets
    for (const request of requests) this.#add({ ...request })
    const values = Float64Array.from(questions)
    for (const [i, answer] of answers.entries()) {
      this.#questions.propose(values, (i * questions.length) / answers.length)
      this.#answers[this.#questions.add()] = { ...answer }
    }
    // A search is not saved, but done again up to where it was.
    const request = this.#requests.get(begun)
    if (!request) return
    this.#beginThorough(request)
    this.#thorough.run(work)
  }

  #enqueue({ values, goal, plan: from, position }: Question, isHard: boolean): Verdict {
    this.ticket = (this.ticket % 0x3fffffff) + 1
    const waits = { verdict: Verdict.Searching, plan: undefined, answeredAt: 0 }
    const request: Request = {
      ticket: this.ticket,
      values: [...values],
      goal,
      from,
      position,
      isHard,
      ...waits,
    }
    this.#add(request)
    if (isHard && this.#hard.size === 1) this.#serveHard(this.#left / 2)
    if (request.verdict !== Verdict.Searching) this.drop(request.ticket)
    this.answer.plan = request.plan
    this.answer.verdict = request.verdict
    return request.verdict
  }

  #add(request: Request): void {
    this.#requests.set(request.ticket, request)
    if (request.verdict === Verdict.Searching) (request.isHard ? this.#hard : this.#easy).add(request)
  }

  #serve(isSweepDue: boolean): void {
    const { budget } = this.#searcher
    this.#serveHard(budget / 2)
    // However far a hard search has overshot, the easy ones get their half.
    this.#left = Math.max(this.#left, budget / 2)
    for (const request of this.#easy) {
      if (this.#left <= 0) break
      const question = this.#questionOf(request)
      this.#easy.delete(request)
      request.answeredAt = this.step
      request.isHard = !this.#recall(question, request) && !this.#attempt(question, request)
      if (request.isHard) this.#hard.add(request)
    }
    for (const { ticket, verdict, answeredAt } of isSweepDue ? this.#requests.values() : [])
      if (verdict !== Verdict.Searching && answeredAt < this.step - ANSWER_LIFETIME) this.drop(ticket)
  }

  #serveHard(allowance: number): void {
    const search = this.#thorough
    const least = this.#left - allowance
    for (const request of this.#hard) {
      const isBegun = request.ticket === this.#begun
      if (isBegun || !this.#recall(this.#questionOf(request), request)) {
        if (this.#left <= least) return
        if (!isBegun) this.#beginThorough(request)
        const before = search.work
        const verdict = search.run(before + this.#left - least)
        this.#charge(search.work - before)
        if (verdict === Verdict.Searching) return
        this.#settle(this.#questionOf(request), request, verdict, search)
      }
      request.answeredAt = this.step
      this.#hard.delete(request)
    }
  }

  #beginThorough(request: Request): void {
    this.#begun = request.ticket
    this.#thorough.begin(this.#questionOf(request))
  }

  #questionOf({ values, goal, from, position }: Request): Question {
    this.#question.values.set(values)
    return Object.assign(this.#question, { goal, plan: from, position })
  }

  /** Tries the quick search. Returns whether that has settled it. */
  #attempt(question: Question, answer: Answer): boolean {
    const search = this.#quick
    search.begin(question)
    const verdict = search.run(QUICK_WORK)
    this.#charge(search.work + 1)
    if (verdict !== Verdict.Searching) this.#settle(question, answer, verdict, search)
    return verdict !== Verdict.Searching
  }

  #charge(work: number): void {
    this.#left -= work
    this.counts.work += work
  }

  #settle(question: Question, answer: Answer, verdict: Verdict, search: Search): void {
    const plan = verdict === Verdict.Found || verdict === Verdict.TooDeep ? search.plan : undefined
    this.counts.searches++
    answer.verdict = verdict
    answer.plan = plan
    if (this.#questions.size === MOST_ANSWERS) this.#questions.clear()
    if (!this.#propose(question)) return
    const number = this.#questions.add()
    this.#answers[number] ??= { verdict, plan }
    this.#answers[number].verdict = verdict
    this.#answers[number].plan = plan
  }

  /** Takes the answer that someone else got to the same question, if there is one. */
  #recall(question: Question, answer: Answer): boolean {
    const number = this.#propose(question) ? this.#questions.find() : -1
    if (number < 0) return false
    this.counts.shared++
    answer.verdict = this.#answers[number].verdict
    answer.plan = this.#answers[number].plan
    return true
  }

  /** Makes a question the candidate among those that are known. Returns false if answers are not shared. */
  #propose({ values, goal }: Question): boolean {
    if (!this.#searcher.isShared) return false
    const known = this.#questions
    const at = known.size * (values.length + 1)
    for (let i = 0; i < values.length; i++) known.values[at + i] = values[i]
    known.values[at + values.length] = goal
    return true
  }
}

/** A planner that nobody has used for this many steps is forgotten when another comes, as after an edit. */
const IDLE_STEPS = 10_000

/** The schedulers of one world, by their planners' fingerprints. A world key holds it, and so it is saved. */
export class Schedulers {
  readonly #byFingerprint: Map<string, Scheduler | SavedScheduler>

  constructor(saved: Readonly<Record<string, SavedScheduler>> = {}) {
    this.#byFingerprint = new Map(Object.entries(saved))
  }

  /** The planner's scheduler, caught up with the step. */
  of(searcher: Searcher, step: number): Scheduler {
    const known = this.#byFingerprint.get(searcher.fingerprint)
    const scheduler = known instanceof Scheduler ? known : this.#create(searcher, step, known)
    scheduler.catchUp(step)
    return scheduler
  }

  /** The planner's scheduler, if it has been used. */
  peek({ fingerprint }: Searcher): Scheduler | undefined {
    const known = this.#byFingerprint.get(fingerprint)
    return known instanceof Scheduler ? known : undefined
  }

  save(): Record<string, SavedScheduler> {
    const all = [...this.#byFingerprint]
    return Object.fromEntries(
      all.map(([name, each]) => [name, each instanceof Scheduler ? each.save() : each]),
    )
  }

  #create(searcher: Searcher, step: number, saved: SavedScheduler | undefined): Scheduler {
    for (const [name, other] of saved ? [] : this.#byFingerprint)
      if (other.step < step - IDLE_STEPS) this.#byFingerprint.delete(name)
    const scheduler = new Scheduler(searcher, saved)
    this.#byFingerprint.set(searcher.fingerprint, scheduler)
    return scheduler
  }
}
