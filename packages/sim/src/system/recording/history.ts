import type { Tree } from 'bt-ecs'
import * as v from 'valibot'
import { between, check, fields, flag, whole } from '../checks.ts'
import type { AnyInput } from '../inputs/types.ts'
import type { Recording, TimedInput } from './recording.ts'

/** How a recording keeps checkpoints, from which `recorder.seek` runs on. */
export interface RecordOptions {
  /** Steps between checkpoints. Default: 30, or one for every 1,000 bodies if that is more. */
  readonly every?: number
  /** The oldest go once there are more than this many, by default 100, or they take more bytes, by default 256 MiB. */
  readonly checkpoints?: number
  readonly bytes?: number
  /** Whether the past before the oldest checkpoint is forgotten, which bounds memory. Default false. */
  readonly rolling?: boolean
  /** Leaves it to the game to call `recorder.checkpointIfDue`, at a moment when the wait does not show. */
  readonly manual?: boolean
}

const schema = fields({
  every: v.optional(between(1, Infinity)),
  checkpoints: v.optional(whole(2, 1e6), 100),
  bytes: v.optional(between(0, Infinity), 256 * 2 ** 20),
  rolling: v.optional(flag, false),
  manual: v.optional(flag, false),
})

export const readRecordOptions = (options: RecordOptions) => check(schema, options, 'record')

/** A moment that the crowd can be put back to. */
export interface Checkpoint {
  readonly step: number
  readonly snapshot: Uint8Array
  readonly trees: readonly Tree[]
  /** How many of the changes had been made. */
  done: number
  /** How many bodies had been added. */
  readonly added: number
}

type Writable<T> = { -readonly [Field in keyof T]: T[Field] }

/** A recording, its checkpoints, and how far the crowd has got through it. */
export class History {
  readonly recording: Writable<Recording> & { inputs: TimedInput[]; hashes: number[] }
  /** Absent while it is only being played. */
  readonly options: ReturnType<typeof readRecordOptions> | undefined
  /** How many of the changes have been made. */
  done = 0
  #checkpoints: Checkpoint[]

  constructor(recording: History['recording'], first: Checkpoint, options: History['options']) {
    this.recording = recording
    this.options = options
    this.#checkpoints = [first]
  }

  /** What the checkpoints take. */
  get bytes(): number {
    return this.#checkpoints.reduce((sum, { snapshot }) => sum + snapshot.length, 0)
  }

  /** A snapshot holds a large crowd up for a moment, so a larger crowd takes them less often. */
  isCheckpointDue(step: number, bodies: number): boolean {
    if (!this.options) return false
    const every = this.options.every ?? Math.max(30, Math.round(bodies / 1000))
    return step >= this.#checkpoints[this.#checkpoints.length - 1].step + every
  }

  /** The latest that is not after a step. */
  checkpointFor(step: number): Checkpoint {
    return this.#checkpoints.findLast((checkpoint) => checkpoint.step <= step) ?? this.#checkpoints[0]
  }

  addCheckpoint(checkpoint: Checkpoint): void {
    const checkpoints = this.#checkpoints
    const { checkpoints: most = 0, bytes = 0, rolling } = this.options ?? {}
    checkpoints.push(checkpoint)
    // Two stay whatever their size, so that there is always something to rewind over.
    while (checkpoints.length > 2 && (checkpoints.length > most || this.bytes > bytes))
      checkpoints.splice(rolling ? 0 : 1, 1)
    if (rolling) this.#startAt(checkpoints[0])
  }

  /** The next change that was made by a step, which then counts as done. */
  takeDue(step: number): AnyInput | undefined {
    const { inputs } = this.recording
    return this.done < inputs.length && inputs[this.done].step <= step ? inputs[this.done++].input : undefined
  }

  /** Adds a change, in place of all that was to come. */
  add(step: number, input: AnyInput): void {
    const { inputs } = this.recording
    this.cutAt(step)
    const last = inputs.at(-1)
    // A camera sets the focus in every frame, and only a step's last counts.
    const isOutdated = input.type === 'focus' && last?.step === step && last.input.type === 'focus'
    if (isOutdated && this.checkpointFor(step).done < inputs.length) inputs.pop()
    this.done = inputs.push({ step, input })
  }

  /** Forgets all that was to come. */
  cutAt(step: number): void {
    const { recording } = this
    if (recording.to === step && recording.inputs.length === this.done) return
    this.#checkpoints = this.#checkpoints.filter((each) => each.step <= step && each.done <= this.done)
    recording.inputs.length = this.done
    recording.hashes.length = Math.min(recording.hashes.length, step - recording.from)
    recording.to = step
  }

  #startAt({ step, snapshot, trees, done }: Checkpoint): void {
    const { recording } = this
    recording.inputs.splice(0, done)
    recording.hashes.splice(0, step - recording.from)
    Object.assign(recording, { from: step, snapshot, trees })
    for (const checkpoint of this.#checkpoints) checkpoint.done -= done
    this.done -= done
  }
}
