import { buildScene } from '../src/worker/build-scene.ts'
import { openRecording, saveRecording } from '../src/worker/recordings.ts'
import { Session } from '../src/worker/session.ts'

/** No devtools panel listens in these tests. */
export const panel = { port: { postMessage() {}, addEventListener() {}, removeEventListener() {} } }

export const WISHES = {
  view: { x: 0, y: 0, width: 150, height: 120 },
  lod: true,
  colouring: 'activity',
  selected: 0,
}
export const open = async (setup = {}) =>
  new Session(await buildScene({ scene: 'festival', seed: 3, people: 60, ...setup }), panel)
export const reopen = (session) => openRecording(saveRecording(session), panel)
export const run = (session, steps, wishes = WISHES) => {
  for (let i = 0; i < steps; i++) session.advance(1, wishes)
}
