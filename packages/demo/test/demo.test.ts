import { beforeEach, describe, expect, test } from 'vitest'
import { chromiumIsAbsent } from '../../../test/chromium.ts'
import { Kind } from '../src/protocol/frame.ts'
import { type DemoPage, serveDemo, toNumber, WHITE, YARD } from './page.ts'

const ORANGE = [255, 106, 31]
const FLOW = [127, 227, 255]
const LIT = [0, 255, 240]
const PATIENTLY = { timeout: 30_000 }

describe.skipIf(chromiumIsAbsent)('the built demo, served from a subfolder', () => {
  const openTab = serveDemo()
  let it: DemoPage
  beforeEach(async () => {
    it = await openTab()
  })

  const centre = () => it.page.evaluate(() => demo.stage.centre)
  const rowOf = (label: string) => it.page.locator('.row:visible', { has: it.button(label) })
  /** Someone of a kind who is well away from the player, and where they are. */
  const someone = (kind: number) =>
    it.page.evaluate((kind) => {
      const { looks, motion, player } = demo.frame
      const placeOf = (entity) => ({ x: motion[4 * entity + 2], y: motion[4 * entity + 3] })
      const from = placeOf(player)
      for (let entity = 1; 8 * entity < looks.length; entity++) {
        const at = placeOf(entity)
        if (looks[8 * entity + 6] === kind && Math.hypot(at.x - from.x, at.y - from.y) > 15)
          return { entity, at }
      }
    }, kind)

  test('opens on a living town of 10,000, which can be panned, scared, resized and replaced', async () => {
    const { page } = it
    await page.goto(it.url)
    await page.getByText(/^10,\d{3} people · [\d.]+ ms a step$/).waitFor()
    await it.button('Pause').click()
    await page.keyboard.press('0')
    expect(await it.pixelsLike(WHITE)).toBeGreaterThan(200)
    expect((await it.legend()).Fleeing).toBe(0)

    const middle = await centre()
    await it.use('Shot', middle)
    await it.step(10)
    expect((await it.legend()).Fleeing).toBeGreaterThan(50)
    expect(await it.pixelsLike(ORANGE)).toBeGreaterThan(500)

    await it.drag(middle, { x: middle.x - 12, y: middle.y })
    await it.step()
    expect(await page.evaluate(() => demo.frame.focus[0].x)).toBeGreaterThan(middle.x + 6)
    const zoom = await page.evaluate(() => demo.picture.camera.zoom)
    await page.locator('#picture').hover()
    await page.mouse.wheel(0, 300)
    await page.waitForFunction((before) => demo.picture.camera.zoom < 0.9 * before, zoom)

    await it.openLegend()
    await page.getByLabel('Overlay').selectOption('LOD tier')
    await it.step(16)
    const tiers = await it.legend()
    expect(Math.min(tiers.Near, tiers.Middle, tiers.Far)).toBeGreaterThan(100)
    await it.button('Profiler').click()
    const ticks = async () => toNumber(await it.text('.plot:has-text("Agents due") figcaption span'))
    await it.step()
    const [awake, asleep] = (await page.locator('.plot:has-text("Asleep") li').allInnerTexts()).map((text) =>
      toNumber(text.split('\n')[1]),
    )
    expect([Math.round((awake + asleep) / 1000), asleep > 1000]).toEqual([10, true])
    const ticksWithLod = await ticks()
    await page.getByLabel('LOD', { exact: true }).uncheck()
    await it.step(31)
    expect(await it.legend()).toMatchObject({ Middle: 0, Far: 0 })
    expect(await ticks()).toBeGreaterThan(2 * ticksWithLod)

    await page.getByLabel('People').selectOption('300')
    await page.getByText(/^3\d\d people/).waitFor()
    expect(page.url()).toContain('scene=festival&seed=1&size=300')
    await it.drop({ 'yard.map': YARD })
    await page.waitForFunction(() => demo.stage.grid.width === 30)
    await it.openLegend()
    await page.getByLabel('Overlay').selectOption('Activity')
    await it.step(5)
    expect(await it.pixelsLike(WHITE)).toBeGreaterThan(200)
  })

  test('each tool changes the crowd', async () => {
    const { page } = it
    await it.visit('paused&size=300&seed=2')
    await it.step(16)
    const civilian = await someone(Kind.Civilian)
    const before = await it.legend()
    await it.use('Act', civilian.at)
    await it.step(80)
    expect((await it.legend()).Watching).toBeGreaterThan(before.Watching)

    await it.openLegend()
    await page.getByLabel('Overlay').selectOption('Mood')
    await it.use('Shout', civilian.at)
    await it.step()
    expect(await it.legend()).toMatchObject({ 'Scared !': 0 })
    expect((await it.legend())['Alert ?']).toBeGreaterThan(3)

    const [gate] = await page.evaluate(() => demo.stage.features.doors)
    for (const state of [0, 1]) {
      await it.use('Gate', gate)
      expect(await page.evaluate(() => demo.terrain.doors[0])).toBe(state)
    }

    const middle = await centre()
    const drawn = () => page.evaluate(() => demo.terrain.edits.length)
    const [from, to] = [-4, 4].map((dx) => ({ x: middle.x + dx, y: middle.y - 3 }))
    await it.button('Wall').click()
    await it.lookAt(middle, 30)
    await it.drag(from, to)
    expect(await drawn()).toBeGreaterThanOrEqual(32)
    const line = await drawn()
    const corner = { x: to.x, y: to.y + 3 }
    await it.drag(to, corner)
    expect(await drawn()).toBeGreaterThan(line)
    await page.getByLabel('Scene', { exact: true }).selectOption('arena')
    await it.button('Stay').click()
    await it.button('Erase').click()
    for (const end of [from, corner]) await it.drag(to, end)
    expect(await drawn()).toBe(0)

    await it.use('Possess', (await someone(Kind.Civilian)).at)
    await page.getByRole('heading', { name: /^Possessed civilian/ }).waitFor()

    const player = () => page.evaluate(() => ({ x: demo.frame.motion[4 * demo.frame.player + 2] }))
    await it.use('Walk', to)
    await it.step(40)
    expect((await player()).x).toBeCloseTo(to.x, 0)
    await page.keyboard.down('a')
    await it.step(10)
    await page.keyboard.up('a')
    await expect.poll(async () => (await player()).x).toBeLessThan(to.x - 2)
    await expect
      .poll(async () => {
        await it.step()
        return Math.abs((await page.evaluate(() => demo.frame.focus[1].x)) - (await player()).x)
      }, PATIENTLY)
      .toBeLessThan(2.5)

    for (const [overlay, key] of [
      ['Density', '1 people/m²'],
      ['Flow field', 'The way to'],
    ]) {
      await page.getByLabel('Overlay').selectOption(overlay)
      await page.locator('#swatches').getByText(key).waitFor()
    }
    expect(await it.pixelsLike(FLOW)).toBeGreaterThan(200)
  })

  test('the keyboard alone steps, aims and fires', async () => {
    const { page } = it
    await it.visit('paused&size=300')
    for (const key of ['.', '.', ',', '-', 'ArrowDown', '2', 'Enter', '.']) {
      await page.keyboard.press(key)
      await it.settle()
    }
    expect(await it.text('#clock')).toBe('0:00.2')
    expect((await it.legend()).Fleeing).toBeGreaterThan(0)

    // Whichever control was clicked last, and on whatever it was left.
    const state = () =>
      page.evaluate(() => [
        demo.playback.paused,
        demo.stage.setup.people,
        demo.frame.colouring,
        demo.frame.history[1] > 1,
      ])
    await page.setViewportSize({ width: 1400, height: 340 })
    for (const control of [
      it.button('Festival'),
      page.getByLabel('Rewind'),
      page.getByLabel('LOD', { exact: true }),
      page.getByLabel('People'),
    ]) {
      await ((await control.evaluate(({ tagName }) => tagName === 'SELECT'))
        ? control.focus()
        : control.click({ force: true }))
      for (const key of ['5', 'd', ' ']) await page.keyboard.press(key)
      expect(await state()).toEqual([false, 300, 'activity', true])
      expect(await it.button('Gate').getAttribute('aria-pressed')).toBe('true')
      await it.button('Shot').click()
      await page.keyboard.press(' ')
      await it.step(2)
    }
    const bar = () => page.getByLabel('Rewind').boundingBox()
    const [before, end] = [await bar(), await it.steps()]
    await page.keyboard.type(',,,')
    await it.settle()
    expect([
      await it.steps(),
      await bar(),
      await page.getByLabel('LOD', { exact: true }).isDisabled(),
    ]).toEqual([end - 3, before, true])

    await page.getByLabel('Speed').selectOption('8')
    await page.locator('#picture').press(' ')
    await page.waitForFunction(() => demo.frame.stepsRun > 1)
  })

  test('a breakpoint stops on the first to try fleeing, and shows why', async () => {
    const { page } = it
    await it.visit('paused&size=300')
    await it.step(16)
    await it.button('Breakpoint on flee').click()
    await it.button('Anyone enters flee ✕').waitFor()
    await it.use('Shot', await centre())
    await it.button('Play').click()
    await page.getByText(/^Paused: Civilian #\d+ entered flee \(1 of \d+\)$/).waitFor()
    await page.getByText(/^Running .*, because isDisturbed\?/).waitFor()
    await page.locator('.why').getByText('flee', { exact: true }).waitFor()
    expect(await it.steps()).toBe(17)

    await it.button('Anyone enters flee ✕').click()
    await it.button('Heat map').click()
    await page.locator('.crowd').getByRole('button', { name: 'flee', exact: true }).click()
    await page.keyboard.press('0')
    await expect.poll(() => it.pixelsLike(LIT), PATIENTLY).toBeGreaterThan(50)
    await page.locator('.crowd').getByLabel('Tree').selectOption('guard')
    await expect.poll(() => it.pixelsLike(LIT), PATIENTLY).toBe(0)
    await it.button('Resume').click()
    await page.waitForFunction(() => demo.frame.step > 18)
  })

  test('a sleeper says why, a replay is not counted, and each stop shows without taking the keys', async () => {
    const { page } = it
    await it.visit('paused&size=300')
    await it.step(60)
    await it.button('Reset counts').click()
    await it.use('Inspect', (await someone(Kind.Civilian)).at)
    await page.getByText(/^Why: \d+ nodes visited/).waitFor()
    await it.button('Heat map').click()
    await rowOf('selector').first().waitFor()
    expect((await page.locator('.row .failures').allTextContents()).join('')).toBe('')

    await it.button('Play').click()
    for (const entity of [150, 200, 250]) {
      await page.evaluate((entity) => demo.select(entity), entity)
      await page.getByRole('heading', { name: `#${entity}` }).waitFor()
      await page.getByText(/^Running .* in ".*", because /).waitFor()
    }
    await it.button('Heat map').click()
    await it.button('Breakpoint on react').click()
    for (let stops = 0, last = 0; stops < 4; stops++) {
      await page.getByText(/^Paused: /).waitFor()
      await it.settle()
      expect(await it.steps()).toBeGreaterThan(last)
      last = await it.steps()
      if (stops < 3) await it.button('Resume').click()
    }
    await page.locator('.agent .breakpoint.anyones').waitFor()

    await it.button('Edit tree').click()
    await it.editAsText()
    await page.keyboard.press('Control+Home')
    await page.evaluate(() => demo.setPaused(false))
    await page.waitForFunction(() => demo.playback.paused)
    await page.keyboard.type('# 2 shots\n', { delay: 40 })
    expect(await page.locator('.cm-line').first().innerText()).toBe('# 2 shots')
  })

  test('an edit is linted, runs with state kept, and can be rewound, saved and opened again', async () => {
    const { page } = it
    const write = async (text: string) => {
      await page.locator('.cm-content').press('Control+a')
      await page.keyboard.insertText(text)
    }
    await it.visit('paused&size=300')
    await it.step(20)
    const early = await it.positions()
    await it.use('Shot', await centre())
    await it.step(20)
    const beforeEdit = await it.positions()

    await it.button('Edit tree').click()
    await it.editAsText()
    await write('selector\n  sty as=Prone\n')
    await page.getByText(/^Line 2, error: .*did you mean "stay"/).waitFor()
    await write('# Everyone sits.\n"<img src=x>": selector\n  stay as=Sit\n')
    await page.getByText('Running as edited. No problems.').waitFor()
    await it.settle()
    expect(String(await it.download('Save'))).toMatch(/^# Everyone sits/)
    expect(await it.positions()).toEqual(beforeEdit)
    await it.step(20)
    expect((await it.legend()).Resting).toBeGreaterThan(280)
    const late = await it.positions()
    const recording = await it.download('Save a recording')

    await page.getByLabel('Rewind').fill('20')
    await it.settle()
    expect(await it.positions()).toEqual(early)
    await page.locator('.cm-line', { hasText: 'tree civilian' }).waitFor()
    await it.button('Bring them back').waitFor()
    await it.button('Inspector').click()
    await it.use('Inspect', (await someone(Kind.Civilian)).at)
    await page.getByText(/^Why: \d+ nodes visited/).waitFor()
    expect(await it.positions()).toEqual(early)
    await it.use('Shout', await centre())
    expect(await it.text('#clock')).toBe('0:02.0')

    // The edit lasts through a reload, and a change of size.
    await it.visit('paused&size=100')
    await it.notice('Running as you edited: civilian.')
    await page.getByLabel('People').selectOption('300')
    await page.getByText(/^3\d\d people/).waitFor()
    await it.step(16)
    expect((await it.legend()).Resting).toBeGreaterThan(280)

    await it.visit('paused&scene=guard')
    await it.drop({ 'saved.btrec': recording })
    await page.getByText('0:00.0 of 0:06.0').waitFor()
    await page.getByLabel('Rewind').fill('60')
    await it.settle()
    expect(await it.positions()).toEqual(late)
    await it.button('Heat map').click()
    await it.button('<img src=x>').waitFor()
  })

  test('One guard visits 6 nodes, or 2 with memory, chases the target and flees when hurt', async () => {
    const { page } = it
    await it.visit('paused&scene=guard')
    for (const [tree, nodes] of [
      ['Memory', 2],
      ['Reactive', 6],
    ]) {
      await it.button(`${tree}`).click()
      await it.settle()
      expect(await it.text('#card strong')).toBe('–')
      await it.step()
      await it.step()
      expect(await it.text('#card strong')).toBe(`${nodes}`)
      await page.getByText(`Why: ${nodes} nodes visited`).waitFor()
    }
    await it.drawn()
    const [target, guard] = await page.evaluate(() =>
      [demo.frame.player, demo.stage.subject].map((entity) => demo.picture.locate(entity)),
    )
    await it.drag(target, { x: guard.x, y: guard.y + 5 })
    await it.step(2)
    await rowOf('chase').getByText('►').waitFor()
    await page.getByLabel('Health').fill('10')
    await it.step(2)
    await rowOf('flee').getByText('►').waitFor()
  })

  test('Arena keeps a tally for both teams', async () => {
    await it.visit('paused&scene=arena')
    await it.step(200)
    const row = async (name: string) =>
      (await it.page.locator('#card tr', { hasText: name }).locator('td').allInnerTexts()).map(Number)
    const [[reactive, memory], kills, alive] = await Promise.all(['Nodes', 'Kills', 'Alive'].map(row))
    expect(memory).toBeGreaterThan(1)
    expect(reactive).toBeGreaterThan(memory)
    expect(kills[0] + kills[1]).toBeGreaterThan(0)
    expect(Math.min(...alive)).toBeGreaterThan(0)
  })

  test('Evacuation plots the people who are out', async () => {
    await it.visit('paused&scene=evacuation&size=100')
    await it.step(250)
    const out = toNumber(await it.text('#card figcaption span'))
    expect(out).toBeGreaterThan(10)
    expect(await it.text('#card .remark')).toBe(`${100 - out} of 100 are still inside.`)
  })

  test('City holds 100,000, and says when it cannot keep up', async () => {
    const { page } = it
    await it.visit('paused&scene=city')
    await page.getByText(/^100,\d{3} people/).waitFor()
    // No machine does this many steps in a second.
    await page.evaluate(() => Object.assign(demo.playback, { speed: 1000, paused: false }))
    await page.getByText(/^Cannot keep 1000×: running at [\d.]+×$/).waitFor()
  })
})
