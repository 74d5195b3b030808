import { BlockingError } from '@bt-ecs/sim/formats'
import type { EditedTree } from 'bt-ecs/devtools'
import { TreeFileError } from 'bt-ecs/formats'
import { expose, transfer } from 'comlink'
import type { Frame } from '../protocol/frame.ts'
import type {
  Action,
  BlockingProblem,
  FileProblem,
  Setup,
  StageInfo,
  TextFile,
  Wishes,
} from '../protocol/stage.ts'
import { buildScene, MapError, SCENES } from './build-scene.ts'
import { floorsOf } from './floors.ts'
import { openRecording, saveRecording } from './recordings.ts'
import { Session } from './session.ts'
import { applyFiles } from './tree-files.ts'

/** From vite.config.ts: what the doc comments of the crowd's leaves say. */
declare const LEAF_DESCRIPTIONS: Record<string, string>

let session: Session

const handOver = (frame: Frame) => transfer(frame, [frame.motion.buffer, frame.looks.buffer])

/** Gives the page the fields of an error that is about one file. */
function keepFields(error: Error): never {
  const { message, cause } = error
  const file = error instanceof MapError ? error.file : error instanceof TreeFileError && error.place?.file
  if (!file) throw error
  if (!(cause instanceof BlockingError)) throw { message, file } satisfies FileProblem
  const { layers, properties, hasShapes } = cause
  throw { message, file, layers, properties, hasShapes } satisfies BlockingProblem
}

/** Puts a session in the place of the last, which until then has kept running. */
function begin(next: Session): StageInfo {
  session?.dispose()
  session = next
  const { setup, crowd, stage } = next
  const { width, height, cellSize, ground, features, floors } = crowd.map
  return {
    setup,
    scenes: [...SCENES].map(([name, { title, summary }]) => ({ name, title, summary })),
    grid: { width, height, cellSize, ground },
    features,
    scenery: stage.scenery,
    things: stage.things ?? [],
    floors: floorsOf(stage),
    stairs: (floors?.links ?? []).map(({ from, to, width }) => ({ from, to, width })),
    otherLevels: next.otherLevels,
    centre: stage.centre,
    subject: crowd.people.entity[stage.subject],
    isFromEarlierRelease: next.recording.isFromEarlierRelease ?? false,
    edited: next.editedTrees().map(({ name }) => name),
    whyNotEdited: next.whyNotEdited,
    sight: { range: crowd.senses.range, angle: crowd.senses.angle },
  }
}

/** What the page can ask of the worker. A call that throws leaves the running scene as it was. */
const simulation = {
  open: async (setup: Setup, trees: readonly EditedTree[], port: MessagePort) =>
    begin(
      new Session(
        await buildScene(setup).catch(keepFields),
        { port, descriptions: LEAF_DESCRIPTIONS },
        { trees },
      ),
    ),
  openRecording: async (bytes: ArrayBuffer, port: MessagePort) =>
    begin(await openRecording(bytes, { port, descriptions: LEAF_DESCRIPTIONS })),
  saveRecording() {
    const bytes = saveRecording(session)
    return transfer(bytes, [bytes.buffer])
  },
  advance: (steps: number, wishes: Wishes) => handOver(session.advance(steps, wishes)),
  seek: (step: number, wishes: Wishes) => handOver(session.seek(step, wishes)),
  back: (steps: number, wishes: Wishes) => handOver(session.seek(session.crowd.steps - steps, wishes)),
  act(actions: readonly Action[]) {
    for (const action of actions) session.act(action)
  },
  editedTrees: () => session.editedTrees(),
  editFromFiles(files: readonly TextFile[], taken: readonly string[]) {
    try {
      return applyFiles(session, files, taken)
    } catch (error) {
      return keepFields(error as Error)
    }
  },
}

export type Simulation = typeof simulation

expose(simulation)
