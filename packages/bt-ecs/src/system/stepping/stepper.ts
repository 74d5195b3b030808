import { NEVER } from '../../table/table.ts'
import type { AgentRegistry } from '../agents/agent-registry.ts'
import type { Population } from '../agents/population.ts'

/** When the timers' clock gets this far, it and every timer are set back, so that none ever overflows. */
const REBASE_AT = 2 ** 29
const REBASE_BY = 2 ** 28

export interface StepHooks {
  /** Called at the beginning of every step, for game systems that feed the trees. */
  beforeStep?: () => void
  /** Called at the end of every step, for game systems that act on what the trees decided. */
  afterStep?: () => void
  /**
   * With `slice`, leaves the later frames of a step to the game, which can do a part of `afterStep`'s work in each.
   * It is called in each frame after the agents have been ticked, with how far the step is, from 0.45 to 1.
   */
  afterTicks?: (alpha: number) => void
}

/** The share of a sliced step that is left to the agents where there is an `afterTicks`. */
const TICKS_SHARE = 0.45

/**
 * Carries out steps: whole, or a part of the due agents at a time. Code that runs once in a step stays
 * unoptimised for minutes, and there an iterator allocates, so its loops count.
 */
export class Stepper {
  /** How many agents the latest step has listed. */
  listed = 0
  /** Whether a sliced step has ticked all its agents, and waits for its last frame. */
  isEnding = false
  /** The populations with agents listed, and how many there are. The array is reused. */
  readonly #order: Population[] = []
  #count = 0
  #ticked = 0
  readonly #registry: AgentRegistry
  readonly #hooks: StepHooks

  constructor(registry: AgentRegistry, hooks: StepHooks, startStep: number) {
    this.#registry = registry
    this.#hooks = hooks
    this.setClock(startStep, startStep < REBASE_AT ? startStep : REBASE_BY + (startStep % REBASE_BY))
  }

  setClock(begun: number, now: number): void {
    const { frame } = this.#registry
    frame.step = begun
    frame.now = now | 0
  }

  /** Runs a step, or the rest of one that is under way. */
  runToEnd(): void {
    this.#tickShare(1)
    this.isEnding = false
    this.#hooks.afterStep?.()
    this.#registry.errors.raise()
  }

  /** Gets this share of a step done, beginning it if need be. */
  advance(share: number): void {
    const { afterTicks } = this.#hooks
    this.#tickShare(afterTicks ? share / TICKS_SHARE : share)
    if (!this.isEnding) return
    // The hook finds the system just as `afterStep` would.
    this.isEnding = false
    try {
      afterTicks?.(share)
    } finally {
      this.isEnding = true
    }
  }

  /** Takes up the populations' due lists, wherever they have got to. */
  resume(): void {
    this.listed = this.#ticked = this.#count = 0
    const { active } = this.#registry
    for (let i = 0; i < active.length; i++) {
      const population = active[i]
      this.listed += population.due.length
      this.#ticked += population.ticked
      this.#order[this.#count++] = population
    }
  }

  /** Begins a step, unless one is under way. */
  begin(): void {
    const registry = this.#registry
    if (registry.isStepping || this.isEnding) return
    const { active, frame } = registry
    this.#hooks.beforeStep?.()
    let kept = 0
    for (let i = 0; i < active.length; i++) {
      const population = active[i]
      if (population.size > 0) active[kept++] = population
      else population.retire()
    }
    if (kept < active.length) active.length = kept

    if (frame.now >= REBASE_AT) this.#rebase()
    frame.step++
    frame.now++
    registry.mailbox.deliver()
    registry.isPlanning = true
    registry.schedule.plan(active, frame.step, frame.now)
    registry.isPlanning = false
    registry.isStepping = true
    registry.schedule.reportTiers(registry)
  }

  #tickShare(share: number): void {
    if (this.isEnding) return
    this.begin()
    this.#catchUp()
    this.#tickUpTo(share < 1 ? Math.floor(share * this.listed) : this.listed)
    if (share < 1) return
    this.#registry.mailbox.forget()
    this.#registry.isStepping = false
    this.isEnding = true
  }

  /** Between the slices of a step, the game may have removed agents and replaced columns. */
  #catchUp(): void {
    const { active } = this.#registry
    for (let i = 0; i < active.length; i++) {
      active[i].compactDue()
      active[i].bound?.follow()
    }
    this.resume()
  }

  #tickUpTo(target: number): void {
    for (let i = 0; i < this.#count && this.#ticked < target; i++) {
      const population = this.#order[i]
      const count = Math.min(population.due.length - population.ticked, target - this.#ticked)
      if (count === 0) continue
      this.#ticked += count
      population.run(population.ticked + count)
    }
  }

  #rebase(): void {
    this.#registry.frame.now -= REBASE_BY
    for (const agents of this.#registry.active) {
      const { table, columns, lastTick, used } = agents
      agents.invalidateDue()
      agents.clearSharedChanges()
      agents.noteSharedChange(this.#registry.frame.now)
      const times = columns.filter(
        (_, column) => table.columns[column] === 'timers' || table.columns[column] === 'cooldowns',
      )
      for (const steps of [lastTick, ...times])
        for (let row = 0; row < used; row++)
          if (steps[row] !== NEVER) steps[row] = Math.max(steps[row] - REBASE_BY, 0)
    }
  }
}
