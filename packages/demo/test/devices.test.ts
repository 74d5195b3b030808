import { describe, expect, test } from 'vitest'
import { chromiumIsAbsent } from '../../../test/chromium.ts'
import { PHONE, serveDemo, WHITE } from './page.ts'

describe.skipIf(chromiumIsAbsent)('the demo, as browsers and screens treat it', () => {
  const openTab = serveDemo()

  test('a lost context and a frozen tab lose nothing', async () => {
    const it = await openTab('paused&size=100')
    const { page } = it
    await it.step(5)
    const before = await it.positions()
    const context = await page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    )
    const drawn = await it.pixelsLike(WHITE)
    await context.evaluate((extension) => extension.loseContext())
    await it.notice('The crowd runs on')
    await context.evaluate((extension) => extension.restoreContext())
    await page.locator('#notice').waitFor({ state: 'hidden' })
    expect(drawn).toBeGreaterThan(20)
    expect(await it.pixelsLike(WHITE)).toBe(drawn)
    expect(await it.positions()).toEqual(before)
    await it.step()
    expect(await it.steps()).toBe(6)

    const tab = await page.context().newCDPSession(page)
    await it.button('Play').click()
    for (const state of ['frozen', 'active'] as const) await tab.send('Page.setWebLifecycleState', { state })
    const thawedAt = await it.steps()
    await page.waitForFunction((step) => demo.frame.step > step, thawedAt)
    await it.button('Pause').click()
  })

  test('the textures of a scene go with it', async () => {
    const it = await openTab()
    const { page } = it
    await page.addInitScript(() => {
      const gl = WebGL2RenderingContext.prototype
      const { createTexture } = gl
      const made = []
      gl.createTexture = function () {
        Object.assign(window, { liveTextures: () => made.filter((each) => this.isTexture(each)).length })
        made.push(createTexture.call(this))
        return made.at(-1)
      }
    })
    await it.visit('paused&scene=guard')
    const live = []
    for (const scene of ['guard', 'arena', 'guard', 'arena', 'guard']) {
      await page.getByLabel('Scene', { exact: true }).selectOption(scene)
      await it.drawn()
      live.push(await page.evaluate('liveTextures()'))
    }
    expect(live[2]).toBeGreaterThan(1)
    expect(live[4]).toBe(live[2])
  })

  test('it follows the pointer beyond the picture, a pinch on a trackpad, and a move to a sharper screen', async () => {
    const it = await openTab('paused&scene=arena')
    const { page } = it
    const read = () =>
      page.evaluate(() => ({ x: demo.picture.camera.centre.x, zoom: demo.picture.camera.zoom }))
    await it.lookAt({ x: 40, y: 20 }, 10)
    await it.drawn()
    const before = await read()
    await page.mouse.move(500, 300)
    await page.mouse.down()
    await page.mouse.move(850, 300, { steps: 7 })
    expect((before.x - (await read()).x) * before.zoom).toBeCloseTo(350, -1)
    await page.mouse.up()

    // Browsers report a pinch as small turns of the wheel with Control held.
    await page.mouse.move(300, 300)
    await page.keyboard.down('Control')
    await page.mouse.wheel(0, 50)
    await expect.poll(async () => (await read()).zoom).toBeLessThan(0.85 * before.zoom)

    const width = await page.evaluate(() => demo.picture.canvas.width)
    const screen = await page.context().newCDPSession(page)
    await screen.send('Emulation.setDeviceMetricsOverride', {
      ...page.viewportSize(),
      deviceScaleFactor: 1.5,
      mobile: false,
    })
    await page.waitForFunction((width) => demo.picture.canvas.width === 1.5 * width, width)
  })

  /** The controls and figures that something covers, or that are off the screen or too narrow to use. */
  const outOfReach = (page) =>
    page.locator(':is(button, select, input, #cost-text):visible').evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { left, right, top, bottom, width } = control.getBoundingClientRect()
          const isHit = (x) => control.contains(document.elementFromPoint(x, (top + bottom) / 2))
          return !isHit(left + 3) || !isHit(right - 3) || (control.matches('select') && width < 40)
        })
        .map((control) => control.outerHTML),
    )

  test('on the narrowest phone, a long seed and the floors leave everything in reach', async () => {
    const viewport = { width: 320, height: 568 }
    const phone = await openTab('paused&scene=station&seed=-2147483648', { ...PHONE, viewport })
    await phone.step(2)
    expect(await outOfReach(phone.page)).toEqual([])
  })

  test('on a phone, either way up, every control and both people of One guard are in reach', async () => {
    const phone = await openTab('paused&scene=guard', PHONE)
    const { page } = phone
    for (const [width, height] of [
      [375, 667],
      [667, 375],
    ]) {
      await page.setViewportSize({ width, height })
      await page.waitForFunction(() => demo.picture.canvas.width === demo.picture.canvas.clientWidth)
      expect([await outOfReach(page), await page.locator('#hint').isVisible()]).toEqual([[], true])
      const people = await page.evaluate(() =>
        [demo.frame.player, demo.stage.subject].map((entity) => demo.picture.locate(entity)),
      )
      for (const at of people)
        expect(
          await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).tagName, await phone.onPage(at)),
        ).toBe('CANVAS')
    }
  })

  test('on a phone, a guard is built from an empty tree by tapping, and then broken and mended', async () => {
    const phone = await openTab('paused&scene=guard', PHONE)
    const { page } = phone
    const add = async (name: string) => {
      await page.locator('.tabs').getByText('Add').tap()
      await page.getByRole('listbox').getByRole('option', { name, exact: true }).tap()
    }
    const doing = async (activity: string) => {
      await page.getByText(/^Running as edited/).waitFor()
      await phone.step(4)
      await phone.button('Agent').tap()
      await page.getByText(new RegExp(`^Running ${activity}`)).waitFor()
    }
    await phone.button('Edit tree').tap()
    await page.getByRole('treeitem', { name: 'selector' }).tap()
    await phone.button('Delete').tap()
    await add('patrol')
    await doing('patrol')
    await add('stay')
    await phone.button('Move earlier').tap()
    await doing('stay')
    await phone.button('Node').tap()
    await phone.button('Wrap…').tap()
    await page.getByRole('listbox').getByRole('option', { name: 'guard', exact: true }).tap()
    await page.getByLabel('test', { exact: true }).fill('isHrt?')
    await page.keyboard.press('Enter')
    await page.locator('.node[data-finding=error]').waitFor()
    await phone.button('Undo').tap()
    await page.getByLabel('test', { exact: true }).fill('isHurt?')
    await page.keyboard.press('Enter')
    await doing('patrol, because isHurt\\? failed')
  })

  test('on a phone it works by touch', async () => {
    const phone = await openTab('paused&size=300', PHONE)
    const { page } = phone
    await phone.step(16)
    await phone.drawn()
    await phone.button('Wall').tap()
    const touch = await page.context().newCDPSession(page)
    const zoom = await page.evaluate(() => demo.picture.camera.zoom)
    for (const [type, gap] of [
      ['touchStart', 20],
      ['touchMove', 25],
      ['touchStart', 30],
      ['touchMove', 35],
      ['touchMove', 50],
      ['touchMove', 70],
      ['touchEnd', 0],
    ] as const) {
      const touchPoints = gap ? [-gap, gap].map((dx, id) => ({ x: 195 + dx, y: 300, id })) : []
      // One finger comes down a moment before the other.
      await touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: touchPoints.slice(0, gap < 30 ? 1 : 2),
      })
    }
    expect(await page.evaluate(() => demo.picture.camera.zoom)).toBeGreaterThan(1.3 * zoom)
    await phone.settle()
    expect(await page.evaluate(() => demo.terrain.edits.length)).toBe(0)

    await phone.button('Inspect').tap()
    const at = await page.evaluate(() => demo.picture.locate(100))
    await phone.lookAt(at, 30)
    const { x, y } = await phone.onPage(at)
    await page.touchscreen.tap(x, y)
    await page.getByRole('heading', { name: 'Civilian #100' }).waitFor()
    expect(await phone.button('Inspect').getAttribute('aria-pressed')).toBe('true')
  })
})
