import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createCellMap, createCrowd, createWalking } from '@bt-ecs/sim'
import { build, defaultClientConditions, preview } from 'vite'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { chromiumIsAbsent, launchChromium } from '../../../../test/chromium.ts'
import { Pool } from '../../src/threads/index.ts'
import { muster, play } from './play.js'

const HERE = import.meta.dirname
const map = () => createCellMap({ width: 100, height: 100 })

let hash: string
beforeAll(async () => {
  ;({ hash } = await play(1))
})

async function crowdAndWorker() {
  const crowd = createCrowd({ map: map(), threads: 2 })
  crowd.spawn({ count: 8000 })
  const [[worker]] = await Promise.all([once(process, 'worker'), muster(crowd, 2)])
  // Otherwise nothing would keep the test alive until the worker has ended.
  worker.ref()
  return { crowd, worker }
}

test.each([2, 3])('%i threads give the hash of one', async (threads) => {
  expect(await play(threads)).toEqual({ hash, threads })
})

test.each([0.2, 2])(
  'slabs side by side give the result of one thread, with radii up to %s',
  async (radius) => {
    const [alone, shared] = [1, 3].map((threads) => {
      const crowd = createCrowd({ map: createCellMap({ width: 170, height: 170 }), threads })
      onTestFinished(() => crowd.dispose())
      crowd.spawn({ count: 24_000, goal: { x: 85, y: 85 } })
      for (let id = 1; id < 24_000; id += 100) crowd.walking.setRadius(id, radius)
      return crowd
    })
    await muster(shared, 3)
    for (let step = 0; step < 20; step++) for (const crowd of [alone, shared]) crowd.step()
    expect(shared.walking.threads).toBe(3)
    expect(shared.walking.movedInFull).toBeGreaterThan(23_000)
    expect(shared.hash()).toBe(alone.hash())
  },
)

test('the built package runs its workers in plain Node, and they do not keep it alive', () => {
  execFileSync('npx', ['tsc', '-b'], { cwd: join(HERE, '../..') })
  const script = `
    import { createCrowd } from '@bt-ecs/sim'
    import { muster, play } from './play.js'
    await muster(createCrowd({ threads: 2 }), 2)
    console.log(JSON.stringify(await play(2)))`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: HERE })
  expect(JSON.parse(`${output}`)).toEqual({ hash, threads: 2 })
})

test('a rewind takes no new shared memory, and the workers go on with it', async () => {
  const { crowd } = await crowdAndWorker()
  onTestFinished(() => crowd.dispose())
  const { x } = crowd.people
  const recording = crowd.record()
  for (let step = 0; step < 20; step++) crowd.step()
  const hash = crowd.hash()
  crowd.replay(recording)
  expect([crowd.hash(), crowd.people.x === x, crowd.walking.threads]).toEqual([hash, true, 2])
})

test('dispose ends the workers', async () => {
  const { crowd, worker } = await crowdAndWorker()
  crowd.dispose()
  await once(worker, 'exit')
  expect(crowd.walking.threads).toBe(1)
})

test('a worker that dies between steps makes the next one throw', async () => {
  const { crowd, worker } = await crowdAndWorker()
  await worker.terminate()
  expect(() => crowd.walking.step()).toThrow(/A worker thread has died: it ended with code 1/)
})

// Through the pool itself, since a crowd's worker cannot be made to die in the middle of a task.
test.each([
  ['throws', /one of its tasks threw/],
  ['exits', /gave no answer in 5 s/],
])('a worker that %s with a task in hand is an error, not a hang', (fate, message) => {
  const pool = new Pool(1, { url: () => new URL('./doomed-worker.js', import.meta.url) })
  const taken = new Int32Array(new SharedArrayBuffer(4))
  pool.share({ taken, fate })
  expect(() => pool.run(2, { do: () => Atomics.wait(taken, 0, 0, 30_000) })).toThrow(message)
  expect(() => pool.check()).toThrow(message)
})

test.each([0, 1.5, 65, Number.NaN])('%s threads are refused', (threads) => {
  expect(() => createWalking(map(), { threads })).toThrow(/threads must be a whole number from 1 to 64/)
  expect(() => createCrowd({ map: map(), threads })).toThrow(/threads/)
})

describe.skipIf(chromiumIsAbsent)('in Chromium', () => {
  test('an isolated page gets its threads, any other gets one, and both get the same hash', async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'threads-'))
    onTestFinished(() => rmSync(outDir, { recursive: true }))
    const resolve = { conditions: ['source', ...defaultClientConditions] }
    const config = { configFile: false, root: HERE, logLevel: 'error', resolve, build: { outDir } } as const
    await build(config)
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const isolating = {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    }
    for (const [headers, threads] of [
      [isolating, 2],
      [{}, 1],
    ]) {
      const server = await preview({ ...config, preview: { headers, host: '127.0.0.1', port: 0 } })
      onTestFinished(() => server.close())
      const page = await browser.newPage()
      await page.goto(server.resolvedUrls.local[0])
      expect(await page.evaluate(`play(2, ${threads})`)).toEqual({ hash, threads })
    }
  })
})
