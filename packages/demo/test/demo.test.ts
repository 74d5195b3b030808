import type { Browser } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { chromiumIsAbsent, launchChromium } from '../../../test/chromium.ts'
import { DemoPage } from './page.ts'
import { serveSite } from './site.ts'

const WHITE = [238, 241, 250]
const ORANGE = [255, 106, 31]
const YARD = `type octile\nheight 20\nwidth 30\nmap\n${`${'.'.repeat(14)}@@${'.'.repeat(14)}\n`.repeat(12)}${`${'.'.repeat(30)}\n`.repeat(8)}`

describe.skipIf(chromiumIsAbsent)('the built demo, served from a subfolder', () => {
  let site: Awaited<ReturnType<typeof serveSite>>
  let browser: Browser
  let it: DemoPage

  beforeAll(async () => {
    ;[site, browser] = await Promise.all([serveSite(), launchChromium()])
    it = await DemoPage.create(browser, site.url)
  })
  afterEach(() => expect(it.errors.splice(0)).toEqual([]))
  afterAll(() => Promise.all([browser?.close(), site?.close()]))

  test('opens on a living town of 10,000, which can be panned, scared, resized and replaced', async () => {
    const { page } = it
    await page.goto(site.url)
    await page.getByText(/^10,\d{3} people · [\d.]+ ms a step$/).waitFor()
    await it.button('Pause').click()
    await page.keyboard.press('0')
    expect(await it.pixelsLike(WHITE)).toBeGreaterThan(500)
    expect((await it.legend()).Fleeing).toBe(0)

    const centre = await page.evaluate(() => demo.stage.centre)
    await it.use('Shot', centre)
    await it.step(10)
    expect((await it.legend()).Fleeing).toBeGreaterThan(50)
    expect(await it.pixelsLike(ORANGE)).toBeGreaterThan(500)

    await it.drag(centre, { x: centre.x - 12, y: centre.y })
    await it.step()
    expect(await page.evaluate(() => demo.frame.focus[0].x)).toBeGreaterThan(centre.x + 6)
    const zoom = await page.evaluate(() => demo.picture.camera.zoom)
    await page.mouse.wheel(0, 300)
    await page.waitForFunction((before) => demo.picture.camera.zoom < 0.9 * before, zoom)

    await page.getByLabel('Overlay').selectOption('LOD tier')
    await it.step(16)
    const tiers = await it.legend()
    expect(Math.min(tiers.Near, tiers.Middle, tiers.Far)).toBeGreaterThan(100)

    await page.getByLabel('People').selectOption('300')
    await page.getByText(/^3\d\d people/).waitFor()
    expect(page.url()).toContain('scene=festival&seed=1&size=300')

    await it.drop({ 'yard.map': YARD })
    await page.waitForFunction(() => demo.stage.grid.width === 30)
    await page.getByLabel('Overlay').selectOption('Activity')
    await it.step(5)
    expect(await it.pixelsLike(WHITE)).toBeGreaterThan(500)
  })
})
