import { editsOf, type Recording, readRecording, writeRecording } from '@bt-ecs/sim'
import type { EditedTree } from 'bt-ecs/devtools'
import type { Setup, TextFile } from '../protocol/stage.ts'
import { buildScene } from './build-scene.ts'
import { type Panel, Session } from './session.ts'

/** What the demo keeps in a recording, beside what the crowd does. */
interface About {
  readonly demo: number
  readonly setup: Setup
  /** Those that had been edited when the recording begins. */
  readonly trees: readonly EditedTree[]
  /** The trees of the recording's edits, in order. */
  readonly edits: readonly EditedTree[]
}

/** Version 3 brought forced results. */
const VERSION = 3

/** All that the session can rewind to, as the bytes of a file. */
export function saveRecording({ setup, recording, edits }: Session): Uint8Array {
  const about: About = {
    demo: VERSION,
    setup,
    trees: (recording.trees ?? []).flatMap((tree) => edits.dataOf(tree) ?? []),
    edits: editsOf(recording).map((tree) => edits.dataOf(tree) ?? { name: tree.name }),
  }
  return writeRecording({ ...recording, about })
}

/** Version 1 kept its edits apart from the inputs, each with its step and its place among them. */
function fromVersion1(recording: Recording, { edits }: About): Recording {
  const inputs = [...recording.inputs]
  for (const { step, index, name } of edits as (TextFile & { step: number; index: number })[])
    inputs.splice(index, 0, { step, input: { type: 'edit', names: [name] } })
  return { ...recording, inputs }
}

/** Builds the recording's scene, and stands at its first step. */
export async function openRecording(bytes: ArrayBuffer, panel: Panel): Promise<Session> {
  const stored = readRecording(bytes)
  const about = stored.about as About | undefined
  if (!about?.demo) throw new Error('This recording was not saved by the demo, so its scene is not known.')
  if (about.demo > VERSION) throw new Error('This recording was saved by a later version of the demo.')
  const recording = about.demo === 1 ? fromVersion1(stored, about) : stored
  const setup = about.demo === 1 ? { ...about.setup, wholeTiles: true } : about.setup
  return new Session(await buildScene(setup), panel, {
    trees: about.trees,
    recorded: { recording, edits: about.edits },
  })
}
