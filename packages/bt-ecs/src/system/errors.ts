import { mustBe, type Problem, show } from '../definition/errors.ts'

/** Something went wrong in one agent's tick, or in a hook called for it. What was thrown is the `cause`. */
export class AgentError extends Error {
  override readonly name = 'AgentError'
  readonly entity: number
  /** The way from the root to the node, such as `selector > sequence[0] > flee[1]`. */
  readonly path: string
  /** The errors of other agents that surface with this one. */
  others: readonly AgentError[] = []

  constructor(entity: number, tree: string, path: string, cause: unknown) {
    const problem = cause instanceof Error ? cause.message : typeof cause === 'string' ? cause : show(cause)
    super(`Entity ${entity}, in ${tree} at ${path}: ${problem}`, { cause })
    this.entity = entity
    this.path = path
  }
}

/** Holds errors until it is safe to raise them: after the step, and never inside bitECS's own code. */
export class ErrorQueue {
  readonly #handler: ((error: AgentError) => void) | undefined
  readonly #errors: AgentError[] = []

  constructor(handler: ((error: AgentError) => void) | undefined) {
    this.#handler = handler
  }

  add(error: AgentError): void {
    this.#errors.push(error)
  }

  /** How many are waiting. */
  get count(): number {
    return this.#errors.length
  }

  /** The first `count` are of a run that has been given up. A handler still gets them, but they are not thrown. */
  writeOff(count: number): void {
    if (!this.#handler) this.#errors.splice(0, count)
  }

  /** Raises all but the first `from`. */
  raise(from = 0): void {
    if (this.#errors.length <= from) return
    const errors = this.#errors.splice(from)
    const handler = this.#handler
    if (handler) {
      let handled = 0
      try {
        while (handled < errors.length) handler(errors[handled++])
      } finally {
        for (const error of errors.slice(handled)) this.add(error)
      }
      return
    }
    const [first, ...others] = errors
    first.others = others
    if (others.length) first.message += ` (and ${others.length} more, in "others")`
    throw first
  }
}

export function refuse(problem: Problem | string): never {
  throw new RangeError(`${problem}`)
}

export function refuseLateUse(what: string): never {
  throw new Error(`${what} was used outside its agent's tick; from a callback, use ai.get and ai.set`)
}

/** Refuses anything but a whole number within the bounds. */
export function checkWhole(value: unknown, what: string, min: number, max = Infinity): void {
  if (!Number.isInteger(value) || (value as number) < min || (value as number) > max)
    refuse(
      mustBe(
        what,
        max === Infinity ? `a whole number of at least ${min}` : `a whole number from ${min} to ${max}`,
        value,
      ),
    )
}

export function checkNonNegative(value: unknown, what: string): void {
  if (!(Number.isFinite(value) && (value as number) >= 0))
    refuse(mustBe(what, 'a finite number of at least 0', value))
}

/** Refuses anything but a function or nothing. */
export function checkHook(value: unknown, what: string): void {
  if (value !== undefined && typeof value !== 'function') refuse(mustBe(what, 'a function', value))
}
