import { HZ } from '@bt-ecs/sim'
import { plansOf } from 'bt-ecs/planning'
import { holdersOf } from 'bt-ecs/tactics'
import { describe, expect, test } from 'vitest'
import { chromiumIsAbsent } from '../../../test/chromium.ts'
import { Kind, Look, lookOf } from '../src/protocol/frame.ts'
import { floorsOf } from '../src/worker/floors.ts'
import { ISOLATION } from '../vite.config.ts'
import { PHONE, serveDemo, toNumber } from './page.ts'
import { open, reopen, run, WISHES } from './session.ts'

const MINDS = { ...WISHES, lod: false, field: 'minds' }

test.each([0, 1, 2])('on floor %i of the station, each tool works on that floor alone', async (floor) => {
  const session = await open({ scene: 'station', people: 600 })
  const { crowd, stage } = session
  const area = floorsOf(stage)[floor]
  const at = { x: 20, y: area.y + 10 }
  // The middle of this view lies over another floor.
  const wishes = { ...WISHES, floor, view: { ...area, y: area.y + (floor ? -50 : 50) } }
  session.act({ type: 'pulse', kind: 'scare', position: at, radius: 15 })
  session.act({ type: 'wall', area: { x: 10, y: at.y, width: 1, height: 1 } })
  const frame = session.advance(1, wishes)
  const everyone = [...crowd.people.entity.keys()].filter((id) => crowd.people.entity[id])
  const floorOf = (id) => crowd.floorOf(crowd.people.entity[id])
  expect(new Set(everyone.filter((id) => crowd.people.fear[id] > 0).map(floorOf))).toEqual(new Set([floor]))
  expect(frame.floorCounts).toEqual(
    [0, 1, 2].map((each) => everyone.filter((id) => floorOf(id) === each).length),
  )
  expect(frame.pulses).toMatchObject([{ position: at }])
  expect(crowd.focus).toMatchObject([{ floor }])
  // The station's own walls are not the user's.
  expect([...frame.terrain.edits].map((cell) => Math.floor(cell / crowd.map.width) / 2 - at.y)).toEqual([
    0, 0, 0.5, 0.5,
  ])

  session.act({ type: 'walk', to: at, speed: 3, route: true })
  run(session, 90 * HZ, wishes)
  const { x, y } = crowd.people
  expect(Math.hypot(x[stage.player] - at.x, y[stage.player] - at.y)).toBeLessThan(1)
  // A held key aims far past the floors that lie before this one in the map.
  session.act({ type: 'walk', to: { x: at.x, y: at.y - 1000 }, speed: 3, route: false })
  run(session, 5 * HZ, wishes)
  expect([floorOf(stage.player), y[stage.player] < at.y - 2]).toEqual([floor, true])
  session.act({ type: 'alarm' })
  run(session, HZ, wishes)
  const opened = await reopen(session)
  opened.seek(crowd.steps, wishes)
  expect(opened.crowd.hash()).toBe(crowd.hash())
})

test('during a pause the station shows the tiers that running on gives', async () => {
  const session = await open({ scene: 'station', people: 600 })
  const wishes = {
    ...WISHES,
    colouring: 'tier',
    floor: 2,
    view: { ...floorsOf(session.stage)[2], width: 20 },
  }
  const [near] = session.advance(0, wishes).colourCounts
  run(session, 16, wishes)
  // Some have walked over a border meanwhile.
  expect(Math.abs(session.advance(1, wishes).colourCounts[0] - near)).toBeLessThan(0.15 * near)
})

test("the village shows its plans, claims and a picked villager's scores, and looking changes nothing", async () => {
  const [session, unseen] = await Promise.all([0, 1].map(() => open({ scene: 'village', people: 100 })))
  const { crowd, stage } = session
  run(session, 80, MINDS)
  const frame = session.advance(0, { ...MINDS, colouring: 'village' })
  const { claims, plans } = frame.minds
  const held = stage.things.flatMap((at) => holdersOf(crowd.ai, at.entity).map((entity) => ({ entity, at })))
  expect(held.length).toBeGreaterThan(10)
  expect(new Set(claims)).toEqual(new Set(held))
  expect(plans.length).toBeGreaterThan(10)
  for (const { entity, steps, done } of plans) {
    const [plan] = plansOf(crowd.ai, entity)
    expect(steps[done]).toBe(plan.steps[plan.done].name)
  }
  const kinds = [...crowd.people.entity].map((entity) => lookOf(frame, entity, Look.Kind))
  expect([Kind.Deer, Kind.Wolf].map((kind) => kinds.filter((each) => each === kind).length)).toEqual([40, 2])

  // They are picked after their query has run.
  const { entity, at } = held.find(({ at }) => at.kind === 'bed')
  const { queries } = session.advance(0, { ...MINDS, selected: entity, isPaused: true }).minds
  const { candidates } = queries.find(({ into }) => into === 'bed')
  expect(candidates.filter(({ state }) => state === 'chosen')).toMatchObject([{ x: at.x, y: at.y }])
  run(session, 20, { ...MINDS, selected: entity })
  run(unseen, 100, { ...WISHES, lod: false })
  expect(crowd.hash()).toBe(unseen.crowd.hash())
})

test("the strengths at the siege's objectives add up to its two sides", async () => {
  const session = await open({ scene: 'siege', people: 80 })
  run(session, 12 * HZ, MINDS)
  const { minds, colourCounts } = session.advance(0, { ...MINDS, colouring: 'side' })
  const total = (side) => minds.objectives.reduce((sum, { sides }) => sum + (sides[side]?.strength ?? 0), 0)
  expect([[total(0), total(1)], colourCounts]).toEqual([
    [32, 48],
    [32, 48],
  ])
})

describe.skipIf(chromiumIsAbsent)('in an isolated page', () => {
  const visit = serveDemo(ISOLATION)
  const FLEEING = [255, 106, 31]

  test('the station shows one floor at a time, and follows someone up the stairs', async () => {
    const it = await visit('scene=station&size=300&paused', PHONE)
    const shown = () => it.page.locator('#floors [aria-pressed=true]').getAttribute('aria-label')
    const counts = await it.page.locator('#floors span').allInnerTexts()
    expect([await shown(), counts.reduce((sum, count) => sum + toNumber(count), 0)]).toEqual([
      'Concourse',
      301,
    ])
    await it.button('Platforms').tap()
    await it.use('Shot', { x: 20, y: 30 })
    await it.step(10)
    await it.page.keyboard.press('0')
    expect(await it.pixelsLike(FLEEING)).toBeGreaterThan(0)
    // On a tall screen the platforms would be in sight above the concourse.
    await it.page.keyboard.press('PageUp')
    expect([await shown(), await it.pixelsLike(FLEEING)]).toEqual(['Concourse', 0])

    await it.button('Gallery').tap()
    await it.use('Walk', { x: 18, y: await it.page.evaluate(() => demo.stage.floors[2].y + 20) })
    await expect.poll(shown).toBe('Concourse')
    await it.step(60 * HZ)
    await expect.poll(shown).toBe('Gallery')
  })

  test('the village and the siege draw what their people have in mind', async () => {
    const it = await visit('scene=village&size=100&paused')
    const [CLAIM, BEST_SCORE] = [
      [218, 157, 202],
      [194, 246, 142],
    ]
    await it.step(50)
    expect(await it.pixelsLike(CLAIM)).toBeGreaterThan(50)
    const before = await it.pixelsLike(BEST_SCORE)
    await it.page.evaluate(() => demo.select(demo.frame.minds.claims[0].entity))
    await it.page.getByText('is the most pressing goal').waitFor()
    expect(await it.pixelsLike(BEST_SCORE)).toBeGreaterThan(before + 50)
    await it.visit('scene=siege&paused')
    await it.step(30)
    expect(await it.text('#card')).toMatch(/Attackers\s+144/)
  })

  test('a large crowd uses threads, which end with its scene', async () => {
    const it = await visit('scene=city&size=30000&paused')
    const hasCores = await it.page.evaluate(() => navigator.hardwareConcurrency > 1)
    await it.step(5)
    expect(/\d threads/.test(await it.text('#cost-text'))).toBe(hasCores)
    await expect.poll(() => it.page.workers().length > 1).toBe(hasCores)
    await it.page.getByLabel('Scene', { exact: true }).selectOption('guard')
    await expect.poll(() => it.page.workers().length, { timeout: 20_000 }).toBe(1)
  })
})
