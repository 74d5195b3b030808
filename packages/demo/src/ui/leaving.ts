import type { App } from '../app.ts'
import { make } from './dom.ts'
import { choose } from './notices.ts'

/** Milliseconds. No event says when a download has begun, and some browsers drop it if its address goes first. */
const DOWNLOAD_TIME = 60_000

export async function saveRecording(app: App): Promise<void> {
  if (!app.stage) return
  const download = `${app.stage.setup.scene}.btrec`
  const bytes = (await app.simulation.saveRecording()) as Uint8Array<ArrayBuffer>
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }))
  make('a', { href, download }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME)
  app.hasUnsavedWalls = false
}

/** Edited trees and opened maps are kept, but drawn walls go with their run. */
export const hasWorkToLose = ({ hasUnsavedWalls, terrain }: App): boolean =>
  hasUnsavedWalls && Boolean(terrain?.edits.length)

/** Asks before a run is replaced, if that would lose something. */
export async function mayLeave(app: App): Promise<boolean> {
  if (!hasWorkToLose(app)) return true
  const answer = await choose('The walls that you drew will go with this run.', [
    ['Save a recording first', 'save'],
    ['Drop them', 'drop'],
    ['Stay', undefined],
  ])
  if (answer === 'save') await saveRecording(app)
  return answer !== undefined
}
