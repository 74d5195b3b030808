import { type ArchiveFormat, readArchive, writeArchive } from 'bt-ecs'
import * as v from 'valibot'
import { checkInput } from '../data/check-input.ts'
import { check, fields, listOf, MAX_STEPS, whole } from '../data/checks.ts'
import type { TimedInput } from '../data/inputs.ts'
import { refusing } from './reading.ts'

const RECORDING: ArchiveFormat = { name: 'crowd recording', magic: 'BTCR', version: 1 }

const schema = fields({
  snapshot: v.instance(Uint8Array, 'must be a Uint8Array'),
  from: whole(0, MAX_STEPS),
  to: whole(0, MAX_STEPS),
  inputs: listOf(fields({ step: whole(0, MAX_STEPS), input: v.unknown() })),
  about: v.optional(v.unknown()),
})

/** A snapshot and the inputs since, which is all it takes to repeat a run. */
export interface Recording {
  readonly snapshot: Uint8Array
  /** The crowd's `steps` at the snapshot, and at the recording's end. */
  readonly from: number
  readonly to: number
  readonly inputs: readonly TimedInput[]
  /** Any JSON data of the game's, such as how to make the map again. */
  readonly about?: unknown
}

/** A recording as bytes, for a file. */
export const writeRecording = (recording: Recording): Uint8Array => writeArchive(RECORDING, recording)

/** Reads what `writeRecording` wrote, or throws a `SnapshotError` that says why not. */
export function readRecording(bytes: Uint8Array | ArrayBuffer): Recording {
  return refusing(RECORDING.name, () => {
    const { data } = readArchive(RECORDING, bytes)
    const { inputs, ...rest } = check(schema, data, 'data')
    const steps = [rest.from, ...inputs.map(({ step }) => step), rest.to]
    const late = steps.findIndex((step, i) => step > steps[i + 1])
    if (late >= 0) throw new RangeError(`step ${steps[late]} comes before step ${steps[late + 1]}`)
    return { ...rest, inputs: inputs.map(({ step, input }) => ({ step, input: checkInput(input) })) }
  })
}
