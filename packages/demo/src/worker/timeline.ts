import type { Recording } from '@bt-ecs/sim'
import type { Stage } from '@bt-ecs/sim/scenes'
import { AgentError } from 'bt-ecs'
import type { Frame } from '../protocol/frame.ts'

/** The most points of a curve that go to the page. */
const MOST_POINTS = 400

/**
 * Moves a crowd along its recording. Every step but the last is shown before the changes that were made at it, so
 * a change that is made there takes their place.
 */
export class Timeline {
  readonly #stage: Stage
  /** From the step `#first` on, how many people were out. Absent in a scene that does not count them. */
  readonly #out: number[] | undefined
  readonly #first: number

  constructor(stage: Stage) {
    const { out } = stage.readout()
    this.#stage = stage
    this.#out = out === undefined ? undefined : [out]
    this.#first = stage.crowd.steps
  }

  get recording(): Recording {
    return this.#stage.crowd.recorder.recording as Recording
  }

  /** Gives the error of a tree that threw. The step has run to its end all the same. */
  step(): AgentError | undefined {
    const { crowd, readout } = this.#stage
    const error = despiteTrees(() => crowd.step())
    if (this.#out) this.#out[crowd.steps - this.#first] = readout().out
    return error
  }

  /** At least the last `rerun` steps are run. Whatever trees threw on the way has been told before. */
  goTo(step: number, rerun: number): void {
    const { crowd } = this.#stage
    const { recorder } = crowd
    const { from, to } = this.recording
    // A recording from a file is sampled as it is first passed through.
    const sampled = this.#out ? this.#first + this.#out.length - 1 : to
    const start = Math.min(step - Math.max(rerun, 1), sampled)
    if (start < from) recorder.rewind()
    else while (despiteTrees(() => recorder.seek(start)) && crowd.steps < start);
    while (crowd.steps < step) {
      recorder.checkpointIfDue()
      this.step()
    }
    if (step === to) despiteTrees(() => recorder.seek(to))
  }

  curve(): Frame['curve'] {
    const out = this.#out
    if (!out) return undefined
    const last = this.#stage.crowd.steps - this.#first
    const stride = Math.ceil((last + 1) / MOST_POINTS)
    return Array.from({ length: Math.ceil(last / stride) + 1 }, (_, i) => {
      const index = Math.min(i * stride, last)
      return [this.#first + index, out[index]]
    })
  }
}

function despiteTrees(run: () => void): AgentError | undefined {
  try {
    run()
  } catch (error) {
    if (error instanceof AgentError) return error
    throw error
  }
}
