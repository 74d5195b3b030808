import { expect, onTestFinished, test, vi } from 'vitest'
import { Playback } from '../src/playback.ts'

test('the clock never asks for more than it can catch up, or twice at once', () => {
  const asked = []
  const advance = (steps) => new Promise(() => asked.push(steps))
  const playback = new Playback(
    { advance, seek: advance },
    () => {},
    () => {},
  )
  for (let frame = 1; frame <= 3; frame++) playback.tick(frame * 60_000, 60_000)
  expect(asked).toEqual([6])
})

/** Plays 20 s against a worker that takes 25 ms a step and 250 ms a checkpoint. Gives the step drawn in each frame. */
async function play({ isStallAnnounced }) {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const worker = { step: 0, checkpoint: 0, freeAt: 0 }
  const isDue = () => worker.step >= worker.checkpoint + 50
  async function advance(stepsRun) {
    const wasDue = isDue()
    const sentAt = Math.max(worker.freeAt, performance.now()) + 25 * stepsRun
    worker.step += stepsRun
    worker.freeAt = sentAt + (wasDue ? 250 : 0)
    if (wasDue) worker.checkpoint = worker.step
    await new Promise((resolve) => setTimeout(resolve, sentAt - performance.now()))
    return { step: worker.step, stepsRun, stall: isStallAnnounced && isDue() ? 250 : 0 }
  }
  let shown = { step: 0, stepsRun: 0 }
  const playback = new Playback(
    { advance },
    (frame) => {
      shown = frame
    },
    expect.unreachable,
  )
  const drawn = []
  for (let frame = 0; frame < 1250; frame++) {
    await vi.advanceTimersByTimeAsync(16)
    drawn.push(shown.step - (1 - playback.tick(performance.now(), 16)) * shown.stepsRun)
  }
  return drawn
}

const stillFrames = (drawn) => drawn.filter((step, frame) => frame > 30 && step <= drawn[frame - 1]).length

test('people keep moving through a checkpoint that the worker has announced, and keep time', async () => {
  expect(stillFrames(await play({ isStallAnnounced: false }))).toBeGreaterThan(20)
  const drawn = await play({ isStallAnnounced: true })
  expect(stillFrames(drawn)).toBe(0)
  expect(Math.abs(drawn.at(-1) - 200)).toBeLessThan(3)
})

test('steps back and forth that are asked for at once are all taken', async () => {
  let step = 20
  const by = async (steps) => {
    step += steps
    return { step, stepsRun: 0 }
  }
  const playback = new Playback(
    { advance: by, back: (steps) => by(-steps) },
    () => {},
    () => {},
  )
  for (const key of ',,,,,.,,,,,') key === ',' ? playback.stepBack() : playback.step()
  await expect.poll(() => playback.isSettled).toBe(true)
  expect(step).toBe(11)
})
