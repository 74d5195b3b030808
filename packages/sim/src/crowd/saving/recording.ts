import { type ArchiveFormat, readArchive, writeArchive } from 'bt-ecs'
import { checkInput } from '../data/check-input.ts'
import type { TimedInput } from '../data/inputs.ts'

const RECORDING: ArchiveFormat = { name: 'crowd recording', magic: 'BTCR', version: 1 }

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
  const recording = readArchive(RECORDING, bytes).data as Recording
  return {
    ...recording,
    inputs: recording.inputs.map(({ step, input }) => ({ step, input: checkInput(input) })),
  }
}
