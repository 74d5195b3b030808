import type { Input, TimedInput } from '../data/inputs.ts'
import type { Recording } from './recording.ts'

/** The recording that is being made, and the one that is being played. */
export class Tape {
  #recording: (Recording & { to: number; inputs: TimedInput[] }) | undefined
  /** What is left of a replay: its inputs, the soonest last. */
  script: TimedInput[] = []
  /** The step at which the replay ends. */
  scriptEnd = 0

  record(snapshot: Uint8Array, step: number, about: unknown): Recording {
    this.#recording = { snapshot, from: step, to: step, inputs: [], about }
    return this.#recording
  }

  add(step: number, input: Input): void {
    this.#recording?.inputs.push({ step, input })
  }

  extendTo(step: number): void {
    if (this.#recording) this.#recording.to = step
  }

  stopRecording(): void {
    this.#recording = undefined
  }

  play({ inputs, to }: Recording): void {
    this.script = inputs.toReversed()
    this.scriptEnd = to
  }

  stopPlaying(): void {
    this.script.length = this.scriptEnd = 0
  }
}
