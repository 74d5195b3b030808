import { AgentError } from 'bt-ecs'
import type { Parts } from './parts.ts'

/** Milliseconds that each phase of a step took, in their order: the system's own, and the modules' by name. */
export type Timings = Record<'inputs' | 'trees' | 'routes' | 'steering' | 'walking', number> &
  Record<string, number>

interface Phase {
  readonly name: string
  readonly run: () => void
}

/** How far into a sliced step these stages come. At six frames to a step, they are the fourth and the fifth. */
const ROUTES_AT = 0.6
const STEERING_AT = 0.8

/** Runs the phases round the trees' own, which the behaviour system runs in between. */
export class Stepper {
  isTimed = false
  readonly timings = { inputs: 0 } as Timings
  readonly #parts: Parts
  readonly #before: Phase[] = []
  readonly #after: Phase[] = []
  /** What follows the trees. With `slice`, each has a frame of its own, and nobody moves until the last. */
  readonly #stages = [() => this.#route(), () => this.#steer(), () => this.#walk()]
  #lapStart = 0
  #pausedAt = 0

  /** The modules have to have started. */
  constructor(parts: Parts) {
    this.#parts = parts
    for (const { name, hooks } of parts.modules.list) {
      if (hooks.beforeTrees) this.#before.push({ name, run: () => hooks.beforeTrees?.() })
      if (hooks.afterTrees)
        this.#after.push({
          name: hooks.beforeTrees ? `${name}, after trees` : name,
          run: () => hooks.afterTrees?.(),
        })
    }
    const names = (phases: Phase[]) => phases.map(({ name }) => name)
    for (const name of [
      ...names(this.#before),
      'trees',
      ...names(this.#after),
      'routes',
      'steering',
      'walking',
    ])
      this.timings[name] = 0
  }

  beforeTrees(): void {
    const { settings, scheduled, walking } = this.#parts
    if (this.isTimed) this.#lapStart = performance.now()
    this.#parts.gate.recorder?.beforeStep()
    this.#takeWrittenPositions(true)
    if (settings.beforeStep) {
      settings.beforeStep()
      // The hook runs in a replay too, so what it writes is not recorded.
      this.#takeWrittenPositions(false)
    }
    this.#raiseErrors()
    scheduled.applyDue(walking.steps)
    this.#lap('inputs')
    this.#run(this.#before)
  }

  /** Does the stages that are due this far into a sliced step. */
  afterTicks(alpha: number): void {
    this.#runStages(alpha < ROUTES_AT ? 0 : alpha < STEERING_AT ? 1 : 2)
  }

  afterTrees(): void {
    try {
      this.#runStages(this.#stages.length)
      this.#parts.settings.afterStep?.()
    } finally {
      this.#parts.stagesDone = 0
      this.#parts.gate.recorder?.afterStep()
    }
  }

  /** Comes before each call of `step` or `update`. The frames between the slices of a step are no part of its time. */
  enter(): void {
    const { gate, ai } = this.#parts
    gate.checkUsable()
    if (gate.depth === 0 && ai.isStepping) gate.recorder?.beforeStep()
    if (gate.depth++ === 0 && this.isTimed) this.#lapStart += performance.now() - this.#pausedAt
  }

  leave(): void {
    if (--this.#parts.gate.depth === 0 && this.isTimed) this.#pausedAt = performance.now()
  }

  /** The trees have had their step, so the bodies must have theirs whatever throws. */
  #runStages(end: number): void {
    if (this.#parts.stagesDone >= end) return
    try {
      this.#stages[this.#parts.stagesDone++]()
    } finally {
      this.#runStages(end)
    }
  }

  #route(): void {
    const { router, walking, obstacles, groups } = this.#parts
    this.#lap('trees')
    try {
      this.#run(this.#after)
    } finally {
      obstacles.settle()
      groups.review()
      router.update(walking.stepSeconds)
      this.#lap('routes')
    }
  }

  #steer(): void {
    this.#parts.detail.reviewOthers()
    this.#parts.steering.steer()
    this.#lap('steering')
  }

  #walk(): void {
    const { walking, positions, obstacles, barriers, bodies } = this.#parts
    obstacles.dodge()
    bodies.floors?.beforeWalking()
    const count = walking.listDue()
    barriers.noteStarts(count)
    walking.step()
    barriers.enforce()
    positions.publish(walking.due, bodies.floors?.afterWalking(count) ?? count)
    obstacles.keepClear()
    this.#lap('walking')
  }

  #takeWrittenPositions(isRecorded: boolean): void {
    const { positions, obstacles, members } = this.#parts
    obstacles.follow(isRecorded ? this.#parts.gate.recorder?.onWritten : undefined, members.errors)
    for (let row = positions.nextWritten(1); row !== 0; row = positions.nextWritten(row + 1))
      this.#takePosition(row, isRecorded)
  }

  /** A position where nobody can stand is put back. */
  #takePosition(row: number, isRecorded: boolean): void {
    const { positions, members, rows, bodies } = this.#parts
    if (bodies.floors?.isTakenOver(row)) return
    const eid = rows.columns.entity[row]
    try {
      positions.makeRoom(eid)
      const point = members.standingPoint(eid, positions.read(eid))
      if (isRecorded) this.#parts.gate.recorder?.onWritten(eid)
      members.place(row, point)
    } catch (error) {
      positions.putBack(row)
      members.errors.push(new AgentError(eid, 'the crowd', 'position', error))
    }
  }

  #raiseErrors(): void {
    const { members, settings } = this.#parts
    const { errors } = members
    if (errors.length === 0) return
    if (settings.onError) while (errors.length > 0) settings.onError(errors.shift() as AgentError)
    else {
      const [first, ...others] = errors.splice(0)
      first.others = others
      throw first
    }
  }

  #run(phases: readonly Phase[]): void {
    for (let i = 0; i < phases.length; i++) {
      phases[i].run()
      this.#lap(phases[i].name)
    }
  }

  #lap(phase: string): void {
    if (!this.isTimed) return
    const now = performance.now()
    this.timings[phase] = now - this.#lapStart
    this.#lapStart = now
  }
}
