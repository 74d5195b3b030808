import { BlockingError } from '@bt-ecs/sim/formats'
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
import { openRecording, saveRecording } from './recordings.ts'
import { Session } from './session.ts'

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
  const { width, height, cellSize, ground, features } = crowd.map
  return {
    setup,
    scenes: [...SCENES].map(([name, { title, summary }]) => ({ name, title, summary })),
    grid: { width, height, cellSize, ground },
    features,
    scenery: stage.scenery,
    centre: stage.centre,
    subject: crowd.people.entity[stage.subject],
    isFromEarlierRelease: next.recording.isFromEarlierRelease ?? false,
    sight: { range: crowd.senses.range, angle: crowd.senses.angle },
  }
}

/** What the page can ask of the worker. A call that throws leaves the running scene as it was. */
const simulation = {
  open: async (setup: Setup, devtools: MessagePort) =>
    begin(new Session(await buildScene(setup).catch(keepFields), devtools)),
  openRecording: async (bytes: ArrayBuffer, devtools: MessagePort) =>
    begin(await openRecording(bytes, devtools)),
  saveRecording() {
    const bytes = saveRecording(session)
    return transfer(bytes, [bytes.buffer])
  },
  advance: (steps: number, wishes: Wishes) => handOver(session.advance(steps, wishes)),
  seek: (step: number, wishes: Wishes) => handOver(session.seek(step, wishes)),
  act(actions: readonly Action[]) {
    for (const action of actions) session.act(action)
  },
  trees: () => session.texts.list(),
  lint: (file: TextFile) => session.texts.lint(file),
  edit: (file: TextFile) => session.edit(file),
  editFromFiles(files: readonly TextFile[]) {
    try {
      return session.edit(session.texts.read(files))
    } catch (error) {
      return keepFields(error as Error)
    }
  },
}

export type Simulation = typeof simulation

expose(simulation)
