import { type ArchiveFormat, readArchive, type Tree, writeArchive } from 'bt-ecs'
import * as v from 'valibot'
import { check, fields, flag, listOf, MAX_STEPS, part, text, whole } from '../checks.ts'
import type { AnyInput } from '../inputs/types.ts'
import { refusing } from '../saving/reading.ts'

const RECORDING: ArchiveFormat = { name: 'crowd recording', magic: 'BTCR', version: 2 }

const schema = fields({
  snapshot: v.instance(Uint8Array, 'must be a Uint8Array'),
  from: whole(0, MAX_STEPS),
  to: whole(0, MAX_STEPS),
  inputs: listOf(fields({ step: whole(0, MAX_STEPS), input: part({ type: text }) })),
  hashes: v.optional(listOf(v.number('must be a number')), []),
  aliases: v.optional(v.record(text, text, 'must be an object')),
  isFromEarlierRelease: v.optional(flag, false),
  about: v.optional(v.unknown()),
})

/** A change, and how many steps had ended when it was made. */
export interface TimedInput<I = AnyInput> {
  readonly step: number
  readonly input: I
}

/** A snapshot and the changes since, which is all it takes to repeat a run. */
export interface Recording {
  readonly snapshot: Uint8Array
  /** The crowd's `steps` at the snapshot, and at the recording's end. */
  readonly from: number
  readonly to: number
  /** Inputs as they were applied. An edit of trees has the type `edit`, and any other change `call`. */
  readonly inputs: readonly TimedInput[]
  /** A hash of each step's outcome, which a replay checks. */
  readonly hashes?: readonly number[]
  /** Which of the entities that it names stood in for which, after rewinds. */
  readonly aliases?: Readonly<Record<string, string>>
  /** It plays by today's rules, so it may come out otherwise than it did. An input that no longer applies is passed over. */
  readonly isFromEarlierRelease?: boolean
  /** The trees at the snapshot. They are code, so a file has none. */
  readonly trees?: readonly Tree[]
  /** Any JSON data of the game's, such as how to make the map again. */
  readonly about?: unknown
}

/** A recording as bytes, for a file. */
export const writeRecording = ({ trees: _, ...data }: Recording): Uint8Array => writeArchive(RECORDING, data)

/** Reads what `writeRecording` wrote, or throws a `SnapshotError` that says why not. */
export function readRecording(bytes: Uint8Array | ArrayBuffer): Recording {
  return refusing(RECORDING.name, () => {
    const { version, data } = readArchive(RECORDING, bytes)
    const recording = check(schema, data, 'data')
    const steps = [recording.from, ...recording.inputs.map(({ step }) => step), recording.to]
    const late = steps.findIndex((step, i) => step > steps[i + 1])
    if (late >= 0) throw new RangeError(`step ${steps[late]} comes before step ${steps[late + 1]}`)
    return {
      ...recording,
      isFromEarlierRelease: recording.isFromEarlierRelease || version < RECORDING.version,
    }
  })
}

/** A replay has come out otherwise than its recording. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError'
  /** The first step after which it differed. */
  readonly step: number

  constructor(step: number) {
    super(
      `the replay departs from its recording at step ${step}: a tree or a leaf differs, or depends on something that was not recorded`,
    )
    this.step = step
  }
}
