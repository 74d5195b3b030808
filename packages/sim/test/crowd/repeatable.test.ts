import { fileURLToPath } from 'node:url'
import {
  type Crowd,
  createCellMap,
  createCrowd,
  createRandom,
  drawCellMap,
  Ground,
  leaves,
  readRecording,
  writeRecording,
} from '@bt-ecs/sim'
import { addComponent, addEntity, createWorld, getAllEntities, hasComponent } from 'bitecs'
import { compile, effect, sequence, wait } from 'bt-ecs'
import fc from 'fast-check'
import { build } from 'vite'
import { describe, expect, test } from 'vitest'
import { chromiumIsAbsent, launchChromium } from '../../../../test/chromium.ts'
import { createGolden, GOLDEN_HASH, playGolden } from './golden.ts'
import { idsOf, inWalls, openCrowd, placeOf, run } from './support.ts'

describe('the golden hash holds', () => {
  test('in Node', () => expect(playGolden()).toBe(GOLDEN_HASH))

  test('across a restore into another crowd', () => {
    const hash = playGolden((crowd) => {
      const other = createCrowd({ map: createGolden().crowd.map })
      other.restore(crowd.snapshot())
      return other
    })
    expect(hash).toBe(GOLDEN_HASH)
  })

  test.skipIf(chromiumIsAbsent)('in Chromium', async () => {
    const entry = fileURLToPath(new URL('./golden.ts', import.meta.url))
    const [{ output }] = (await build({
      configFile: false,
      logLevel: 'error',
      resolve: { conditions: ['source'] },
      build: { write: false, lib: { entry, name: 'golden', formats: ['iife'] } },
    })) as { output: { code: string }[] }[]
    const browser = await launchChromium()
    try {
      const page = await browser.newPage()
      await page.addScriptTag({ content: output[0].code })
      expect(await page.evaluate('golden.playGolden()')).toBe(GOLDEN_HASH)
    } finally {
      await browser.close()
    }
  })
})

const rows = Array.from({ length: 24 }, (_, y) => {
  const [west, middle, east] = y > 9 && y < 13 ? 'SDE' : '.#.'
  return `${west}${'.'.repeat(18)}${middle}${(y < 4 ? ',' : '.').repeat(10)}${east}`
})
const places = [
  placeOf('bench', 5, 20, 0.9, 3),
  placeOf('stall', 12, 2, 1.2, 4),
  placeOf('stage', 10, 12, 3, 10),
]
const tiers = [{ within: 8, every: 1 }, { within: 16, every: 4 }, { every: 16 }]
const fair = (options = {}) =>
  createCrowd({
    map: drawCellMap(rows, { features: { places } }),
    tiers,
    possession: { pool: 3 },
    ...options,
  })

function busyFair() {
  const crowd = fair()
  crowd.spawn({ role: 'player', position: { x: 8, y: 8 } })
  crowd.spawn({ role: 'guard', count: 4 })
  crowd.spawn({ count: 70 })
  crowd.apply({ type: 'admit', perSecond: 2, upTo: 80 })
  run(crowd, 8)
  return crowd
}

const point = fc.record({ x: fc.integer({ min: 0, max: 30 }), y: fc.integer({ min: 0, max: 23 }) })
const id = fc.integer({ min: 1, max: 80 })
const typed = (type: string, fields: object) => fc.record({ type: fc.constant(type), ...fields })
const pulse = typed('pulse', {
  kind: fc.constantFrom('attract', 'avoid', 'alert', 'scare', 'prone'),
  position: point,
  radius: fc.integer({ min: 1, max: 12 }),
})
const anyInput = fc.oneof(
  pulse,
  typed('spawn', { count: fc.nat(5), position: point }),
  typed('spawn', { goal: point }),
  typed('remove', { ids: fc.array(id, { maxLength: 4 }) }),
  typed('focus', { points: fc.array(point, { maxLength: 2 }) }),
  typed('move', { id: fc.constant(1), to: point, route: fc.boolean() }),
  typed('door', { door: fc.constant(0), open: fc.boolean() }),
  typed('wall', { area: point.map((corner) => ({ ...corner, width: 3, height: 2 })), solid: fc.boolean() }),
  typed('possess', { id }),
  typed('release', { id }),
  typed('set', { id, position: point, team: fc.nat(2), health: fc.nat(100) }),
  typed('set', { id, tree: fc.constantFrom('guard', 'civilian') }),
  typed('schedule', { at: fc.nat(30), input: pulse }),
)
const sessions = fc.array(fc.tuple(anyInput, fc.nat(25)), { minLength: 8, maxLength: 24 })

function play(crowd: Crowd, session: [unknown, number][], afterStep?: () => void) {
  for (const [input, steps] of session) {
    try {
      crowd.apply(input as never)
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
    }
    run(crowd, steps / 10, afterStep)
  }
}

test('whatever the inputs, a restore midway and a saved recording both repeat the run', () => {
  const repeats = (session) => {
    const crowd = busyFair()
    const recording = crowd.record({ scene: 'fair' })
    play(crowd, session.slice(0, 6))
    const world = createWorld()
    for (let i = 0; i < 9; i++) addEntity(world)
    const copy = fair({ world, seed: 99 })
    copy.restore(crowd.snapshot())
    for (const each of [crowd, copy]) play(each, session.slice(6))
    const hash = crowd.hash()
    expect(copy.hash()).toBe(hash)
    const read = readRecording(writeRecording(recording))
    expect(read.about).toEqual({ scene: 'fair' })
    crowd.replay(read)
    expect(crowd.hash()).toBe(hash)
    expect(getAllEntities(crowd.world)).toHaveLength(crowd.size)
  }
  fc.assert(fc.property(sessions, repeats), {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 20),
    endOnFailure: true,
  })
})

test('whatever the inputs, nobody is in a wall, and every spot is released in the end', () => {
  const holder = compile(sequence(wait([0.1, 2]), leaves.stay), { name: 'civilian' })
  const releases = (session) => {
    const crowd = busyFair()
    play(crowd, session, () => expect(inWalls(crowd)).toEqual([]))
    for (const name of crowd.trees.keys()) crowd.setTree(name, compile(holder.root, { name }))
    expect(idsOf(crowd).filter((each) => crowd.people.place[each] !== 0)).toEqual([])

    for (const each of idsOf(crowd)) crowd.apply({ type: 'remove', ids: [each] })
    crowd.apply({ type: 'admit', perSecond: 0, upTo: 0 })
    crowd.setFocus([])
    crowd.apply({ type: 'wall', area: { x: 0, y: 0, width: 18, height: 24 }, solid: false })
    for (const { kind, x, y, capacity } of places) {
      crowd.setTree(kind, compile(leaves.reserve.with({ kind: { constant: kind } }), { name: kind }))
      crowd.spawn({ tree: kind, count: capacity + 1, position: { x, y } })
    }
    crowd.step()
    expect(idsOf(crowd).filter((each) => crowd.people.place[each] !== 0)).toHaveLength(17)
  }
  fc.assert(fc.property(sessions, releases), {
    seed: 2,
    numRuns: Number(process.env.RUNS ?? 10),
    endOnFailure: true,
  })
})

test('a replay seeks to any step, plays on from there, and gives way to a new input', () => {
  const crowd = busyFair()
  const recording = crowd.record()
  const hashes = new Map()
  run(crowd, 6, () => {
    hashes.set(crowd.steps, crowd.hash())
    crowd.setFocus([{ x: crowd.steps % 30, y: 5 }])
    if (crowd.steps === 120) crowd.pulse({ kind: 'scare', position: { x: 10, y: 10 } })
  })
  crowd.replay(recording, 100)
  expect([crowd.hash(), crowd.isReplaying]).toEqual([hashes.get(100), true])
  run(crowd, 4)
  expect([crowd.hash(), crowd.isReplaying]).toEqual([hashes.get(140), false])
  crowd.replay(recording, 110)
  crowd.apply({ type: 'door', door: 0, open: true })
  run(crowd, 3)
  expect(idsOf(crowd).filter((each) => crowd.people.fear[each] > 0)).toEqual([])
  expect(() => crowd.replay(recording, 141)).toThrow('runs from step 80 to 140')
})

test('inputs that leaves make are not made twice in a replay', () => {
  const breed = effect('breed', () => crowd.spawn())
  const crowd: Crowd = openCrowd(20, 20, {
    trees: { parent: compile(sequence(wait(1), breed), { name: 'parent' }) },
  })
  crowd.spawn({ tree: 'parent' })
  const recording = crowd.record()
  run(crowd, 5)
  const hash = crowd.hash()
  crowd.replay(recording)
  expect([crowd.size, crowd.hash()]).toEqual([5, hash])
})

test("a rewind brings back the removed, drops the spawned, and keeps the others' entities", () => {
  const crowd = openCrowd()
  const Hat = {}
  const ids = crowd.spawn({ count: 20 })
  addComponent(crowd.world, crowd.people.entity[10], Hat)
  const bytes = crowd.snapshot()
  crowd.apply({ type: 'remove', ids: [1, 2, 3, 4, 5] })
  const bullet = addEntity(crowd.world)
  crowd.spawn({ count: 10 })
  crowd.restore(bytes)
  expect(idsOf(crowd)).toEqual(ids)
  expect(hasComponent(crowd.world, crowd.people.entity[10], Hat)).toBe(true)
  expect(new Set(getAllEntities(crowd.world))).toEqual(
    new Set([bullet, ...ids.map((each) => crowd.people.entity[each])]),
  )
})

test('a snapshot that does not fit is refused, and changes nothing', () => {
  const crowd = busyFair()
  const hash = crowd.hash()
  const bytes = crowd.snapshot()
  const refusals = {
    'on another map': openCrowd(31, 24, { tiers }).snapshot(),
    'with possession': fair({ possession: {} }).snapshot(),
    'with a tree "baker"': fair({ trees: { baker: compile(leaves.stay, { name: 'baker' }) } }).snapshot(),
    'cut off': bytes.subarray(0, 5000),
    checksum: bytes.with(9000, bytes[9000] ^ 1),
    'not a crowd snapshot': writeRecording(fair().record()),
  }
  for (const [message, bad] of Object.entries(refusals)) expect(() => crowd.restore(bad)).toThrow(message)
  expect(crowd.hash()).toBe(hash)
})

test('a scheduled input that fails throws from its step, and the crowd carries on', () => {
  const crowd = openCrowd()
  crowd.apply({ type: 'schedule', at: 0, input: { type: 'remove', ids: [5] } })
  expect(() => crowd.step()).toThrow('there is no person 5')
  crowd.restore(crowd.snapshot())
  crowd.step()
  expect(crowd.steps).toBe(1)
})

test('sleeping trees miss nothing: waking everyone in every step changes no hash', () => {
  const [asleep, awake] = [createGolden(), createGolden()].map(({ crowd, centre }) => {
    crowd.setFocus([])
    const lure = { type: 'pulse', kind: 'attract', position: centre, radius: 40, seconds: 90 } as const
    crowd.apply({ type: 'schedule', at: 2, input: lure })
    crowd.apply({ type: 'schedule', at: 20, input: { ...lure, kind: 'alert', radius: 10, seconds: 0 } })
    return crowd
  })
  run(asleep, 60)
  run(awake, 60, () => {
    for (const eid of awake.people.entity) if (awake.ai.has(eid)) awake.ai.wake(eid)
  })
  expect(asleep.hash()).toBe(awake.hash())
})

test('making room at the start changes nothing but that the columns stay put', () => {
  const [grown, roomy] = [openCrowd(60), openCrowd(60, 60, { capacity: 2000 })]
  const { x, fear } = roomy.people
  for (const crowd of [grown, roomy]) {
    for (const count of [10, 1990]) crowd.spawn({ count })
    run(crowd, 2)
  }
  expect(roomy.hash()).toBe(grown.hash())
  expect([roomy.people.x === x, roomy.people.fear === fear]).toEqual([true, true])
})

test('a snapshot between two changes to the map makes no difference', () => {
  const [plain, saved] = [false, true].map((saves) => {
    const { crowd, centre } = createGolden()
    const inputs = [
      { type: 'door', door: 0, open: false },
      { type: 'door', door: 0, open: true },
      { type: 'wall', area: { ...centre, width: 3, height: 1 } },
      { type: 'spawn', count: 20 },
    ] as const
    return [inputs.slice(0, 2), inputs.slice(2)].map((pair) => {
      crowd.setFocus([{ x: 0, y: 0 }])
      run(crowd, 4)
      for (const input of pair) {
        crowd.apply(input)
        if (saves) crowd.snapshot()
      }
      crowd.step()
      return crowd.router.save()
    })
  })
  expect(saved).toEqual(plain)
})

test.each([1, 2])('nor does one while a wall cuts off a search that is %s steps old', (steps) => {
  const [plain, saved] = [false, true].map((saves) => {
    const [random, side] = [createRandom(2), 120]
    const ground = Array.from({ length: side * side }, (_, cell) =>
      random.next() < 0.1 && cell % side > 5 && cell % side < side - 5 ? Ground.Wall : Ground.Open,
    )
    const map = createCellMap({ width: side, height: side, ground })
    const crowd = createCrowd({ map, routes: { budget: 200 } })
    crowd.spawn({ position: { x: 2, y: 2 }, goal: { x: 117, y: 117 } })
    run(crowd, steps)
    expect(crowd.router.stats().waiting).toBe(1)
    const area = { x: 3, y: 0, width: 1, height: side }
    crowd.apply({ type: 'wall', area })
    if (saves) crowd.snapshot()
    crowd.apply({ type: 'wall', area, solid: false })
    run(crowd, 300)
    return crowd.hash()
  })
  expect(saved).toBe(plain)
})
