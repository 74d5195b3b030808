import type { BehaviorSystem } from 'bt-ecs'
import type { CrowdInput } from './module.ts'

/** What a crowd tells its recorder, if it has one. */
export interface RecorderHooks {
  /** Whether a change that is made now has to be recorded. */
  readonly isListening: boolean
  /** Applies a checked input, and records it. */
  apply(input: CrowdInput): unknown
  /** Comes before a step, or before the rest of one that a snapshot was taken in. */
  beforeStep(): void
  afterStep(): void
  /** Comes after a call of `step` or `update`. */
  afterSteps(): void
  /** The game has written a position. */
  readonly onWritten: (eid: number) => void
  /** An entity is losing its body or obstacle, or is being removed. */
  onRemove(eid: number, component: object): void
  stop(): void
  /** As `stop`, when the crowd has gone to another moment, which has a focus of its own. */
  abandon(): void
}

/** Knows whether the crowd is at work. What happens then is not recorded, since a replay does it again. */
export class Gate {
  /** Above 0 during a step or a change. */
  depth = 0
  isDisposed = false
  recorder: RecorderHooks | undefined
  readonly #ai: BehaviorSystem

  constructor(ai: BehaviorSystem) {
    this.#ai = ai
  }

  get isBusy(): boolean {
    return this.depth > 0 || this.#ai.isTicking
  }

  /** Does something that is not to be recorded in its own right. */
  quietly<T>(work: () => T): T {
    this.depth++
    try {
      return work()
    } finally {
      this.depth--
    }
  }

  checkUsable(): void {
    if (this.isDisposed) throw new Error('this crowd has been disposed of')
    this.#ai.entities.checkWorld()
  }

  checkIdle(method: string): void {
    if (this.isBusy) throw new Error(`${method} cannot be called during a step or an input`)
  }

  checkBetweenSteps(method: string): void {
    this.checkUsable()
    this.checkIdle(method)
  }
}
