import { show } from '../../definition/errors.ts'
import { Status } from '../../definition/status.ts'
import { NEVER, ROUNDING_SLACK } from '../../table/table.ts'
import type { Helper, Population } from '../agents/population.ts'
import { type EndReason, Run, type Script } from './run.ts'
import { portsOfRun } from './run-ports.ts'

/** What `advance` gives, unless it is the position of a child to tick. */
export const Next = { Wait: -1, Succeed: -2, Fail: -3 } as const

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'

/** The scripts that one population's agents are running. A generator cannot be copied, so none is saved. */
export class Runs implements Helper {
  /** By row. An agent has several if scripts are nested or in parallel. */
  readonly #runs: (Run[] | undefined)[] = []
  readonly #agents: Population

  constructor(agents: Population) {
    this.#agents = agents
  }

  has(row: number, node: number): boolean {
    return this.#find(row, node) !== undefined
  }

  /** `ports` is the node's set of them, or -1. Their inputs have been loaded. */
  begin(
    row: number,
    node: number,
    create: (eid: number, run: Run, ports?: object) => Script,
    ports: number,
  ): void {
    const { frame, entity } = this.#agents
    const run = new Run(node, frame, row)
    run.script = create(entity[row], run, ports < 0 ? undefined : portsOfRun(run, this.#agents, ports))
    if (typeof run.script?.next !== 'function' || Symbol.asyncIterator in run.script)
      throw frame.wrongResult('a generator, as from function*', run.script)
    // A plain function that returns a generator may have removed the agent, whose row must stay empty.
    if (frame.gone) return
    while (this.#runs.length <= row) this.#runs.push(undefined)
    this.#runs[row] ??= []
    this.#runs[row].push(run)
  }

  /** Resumes the script if what it waits for has come, and says what is next. `uses` are the nodes that it may yield. */
  advance(row: number, node: number, uses: readonly unknown[]): number {
    const { frame } = this.#agents
    const run = this.#find(row, node) as Run
    if (run.child >= 0) return run.child
    if (frame.step < run.until) return Next.Wait
    const { done, value } = this.#resume(run)
    if (run.endedBy) {
      // Nobody is left to hear of a rejection.
      if (isPromise(value)) this.#await(row, run, value)
      return Next.Wait
    }
    if (done) return this.#finish(row, node, value)
    if (isPromise(value)) this.#await(row, run, value)
    else if (value === undefined) run.until = frame.step + 1
    else if (typeof value === 'number' && !Number.isNaN(value))
      run.until = frame.step + Math.max(Math.ceil(value * frame.hz * ROUNDING_SLACK), 1)
    else run.child = uses.indexOf(value)
    if (run.child >= 0) return run.child
    if (run.until > frame.step) return Next.Wait
    throw new TypeError(
      `it yielded ${show(value)}, not seconds, a promise, a node among its "uses" or nothing`,
    )
  }

  /** The child that the script was waiting for has finished. */
  answer(row: number, node: number, hasSucceeded: boolean): void {
    const run = this.#find(row, node) as Run
    run.child = -1
    run.answer = hasSucceeded
  }

  /** The step, on the scale of the timers, until which a script that waits has nothing to do. */
  alarmOf(row: number, node: number): number {
    const { now, step } = this.#agents.frame
    return Math.min(now + (this.#find(row, node) as Run).until - step, NEVER) | 0
  }

  end(row: number, node: number, reason: EndReason): void {
    const run = this.#find(row, node)
    if (!run) return
    const runs = this.#runs[row] as Run[]
    runs.splice(runs.indexOf(run), 1)
    run.end(reason)
  }

  endRuns(row: number, reason: EndReason): void {
    const agents = this.#agents
    const runs = this.#runs[row]
    while (runs?.length) {
      const { node } = runs[runs.length - 1]
      try {
        this.end(row, node, reason)
      } catch (error) {
        agents.frame.node = node
        agents.report(agents.entity[row], error)
      }
    }
  }

  endAll(reason: EndReason): void {
    const agents = this.#agents
    for (const row of agents.inOrder())
      if (this.#runs[row]?.length) agents.callOutsideTick(row, () => this.endRuns(row, reason))
  }

  #find(row: number, node: number): Run | undefined {
    const runs = row < this.#runs.length ? this.#runs[row] : undefined
    for (let i = 0; runs && i < runs.length; i++) if (runs[i].node === node) return runs[i]
    return undefined
  }

  #resume(run: Run): IteratorResult<unknown> {
    const { answer, isRejected } = run
    run.answer = undefined
    run.isRejected = false
    run.isExecuting = true
    try {
      return isRejected ? run.script.throw(answer) : run.script.next(answer)
    } finally {
      run.isExecuting = false
      // The script has ended its own run, as by removing its entity.
      if (run.endedBy) run.end(run.endedBy)
    }
  }

  #finish(row: number, node: number, result: unknown): number {
    const fails = result === false || result === Status.Failure
    if (!fails && result !== undefined && result !== true && result !== Status.Success)
      throw this.#agents.frame.wrongResult('true, false, Success, Failure or nothing', result)
    this.end(row, node, fails ? 'failure' : 'success')
    return fails ? Next.Fail : Next.Succeed
  }

  #await(row: number, run: Run, promise: PromiseLike<unknown>): void {
    const settle = (isRejected: boolean) => (answer: unknown) => {
      if (run.endedBy) return
      Object.assign(run, { answer, isRejected, until: 0 })
      this.#agents.endSleep(row)
      this.#agents.wake(row)
    }
    run.until = Infinity
    Promise.resolve(promise).then(settle(false), settle(true))
  }
}
