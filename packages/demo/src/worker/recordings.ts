import { readRecording, writeRecording } from '@bt-ecs/sim'
import type { Setup, TextFile } from '../protocol/stage.ts'
import { buildScene } from './build-scene.ts'
import { Session } from './session.ts'
import type { Entry } from './timeline.ts'

/** What the demo keeps in a recording, beside the crowd's snapshot and inputs. */
interface About {
  readonly demo: typeof VERSION
  readonly setup: Setup
  /** Those that had been edited when the recording begins. */
  readonly trees: readonly TextFile[]
  /** `index` is the edit's place among all changes, inputs included. */
  readonly edits: readonly (TextFile & { readonly step: number; readonly index: number })[]
}

const VERSION = 1

/** All that the session can rewind to, as the bytes of a file. */
export function saveRecording({ setup, timeline, texts }: Session): Uint8Array {
  const { snapshot, step: from, to, trees, entries } = timeline.history()
  const about: About = {
    demo: VERSION,
    setup,
    trees: trees
      .filter((tree) => texts.isEdited(tree))
      .map((tree) => ({ name: tree.name, text: texts.textOf(tree) })),
    edits: entries.flatMap(({ step, change }, index) =>
      change.type === 'tree' ? { step, index, name: change.tree.name, text: texts.textOf(change.tree) } : [],
    ),
  }
  const inputs = entries.flatMap(({ step, change }) =>
    change.type === 'tree' ? [] : { step, input: change },
  )
  return writeRecording({ snapshot, from, to, inputs, about })
}

/** Builds the recording's scene, and stands at its first step. */
export async function openRecording(bytes: ArrayBuffer, devtools: MessagePort): Promise<Session> {
  const { snapshot, from, to, inputs, ...rest } = readRecording(bytes)
  const about = rest.about as About | undefined
  if (!about?.demo) throw new Error('This recording was not saved by the demo, so its scene is not known.')
  if (about.demo > VERSION) throw new Error('This recording was saved by a later version of the demo.')
  return new Session(await buildScene(about.setup), devtools, (texts) => {
    const entries: Entry[] = inputs.map(({ step, input }) => ({ step, change: input }))
    for (const { step, index, ...file } of about.edits)
      entries.splice(index, 0, { step, change: { type: 'tree', tree: texts.compile(file) } })
    return { snapshot, step: from, to, entries, edited: about.trees.map((file) => texts.compile(file)) }
  })
}
