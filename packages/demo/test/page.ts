import { readFileSync } from 'node:fs'
import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchChromium } from '../../../test/chromium.ts'
import { serveSite } from '../../../test/site.ts'
import type { App } from '../src/app.ts'

declare global {
  /** The page's own `window.demo`, for functions that run there. */
  const demo: App
}

const LAPTOP = { viewport: { width: 900, height: 600 } }
export const PHONE = {
  viewport: { width: 390, height: 720 },
  hasTouch: true,
  isMobile: true,
  userAgent: 'Mozilla/5.0 (Linux; Android 14) Mobile',
}
/** The colour of those who walk. */
export const WHITE = [238, 241, 250]
export const YARD = `type octile\nheight 20\nwidth 30\nmap\n${`${'.'.repeat(14)}@@${'.'.repeat(14)}\n`.repeat(12)}${`${'.'.repeat(30)}\n`.repeat(8)}`

interface Point {
  x: number
  y: number
}

/** Works the demo as a visitor does. It looks inside only to aim the pointer and to wait. */
export class DemoPage {
  readonly page: Page
  /** Errors that the console has shown. */
  readonly errors: string[] = []
  readonly url: string
  /** Where the site's files are. */
  readonly folder: string

  constructor(page: Page, { url, folder }: { url: string; folder: string }) {
    this.page = page
    this.url = url
    this.folder = folder
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()))
    page.on('pageerror', (error) => this.errors.push(String(error.stack)))
  }

  async visit(query: string) {
    await this.page.goto(`${this.url}?${query}`)
    await this.settle()
  }

  /** It starts folded in a small window. */
  async openLegend() {
    if (!(await this.page.locator('#overlay').isVisible())) await this.page.locator('#legend summary').click()
  }

  /** Waits until all that was asked of the worker has been done and shown. */
  async settle() {
    await this.page.waitForFunction(() => 'demo' in window && demo.isSettled, undefined, { polling: 5 })
  }

  /** Pauses, and takes so many steps. */
  async step(count = 1) {
    await this.settle()
    await this.page.evaluate(async (count) => {
      const end = demo.frame.step + count
      while (demo.frame.step < end) await demo.playback.step(end - demo.frame.step)
    }, count)
  }

  /** Waits until the paused picture is sharp, and everyone has come to rest. */
  async drawn() {
    await this.settle()
    await this.page.waitForFunction(() => demo.picture.isComplete && demo.picture.alpha === 1)
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true })
  }

  /** Turns the open editor to its text. */
  async editAsText() {
    await this.page.locator('.node').first().waitFor()
    await ((await this.button('Text').isVisible())
      ? this.button('Text').click()
      : this.page.getByLabel('View').selectOption('Text'))
    await this.page.locator('.cm-content').click()
  }

  /** Clicks a button, and gives the bytes of the file that this downloads. */
  async download(name: string) {
    const download = this.page.waitForEvent('download')
    await this.button(name).click()
    return readFileSync(await (await download).path())
  }

  /** Waits for a notice. */
  notice(text: string | RegExp) {
    return this.page.locator('#notice').getByText(text).waitFor()
  }

  steps() {
    return this.page.evaluate(() => demo.frame.step)
  }

  text(selector: string) {
    return this.page.locator(selector).innerText()
  }

  /** The counts in the legend, by label. */
  async legend() {
    await this.settle()
    const rows = await this.page
      .locator('#swatches li')
      .evaluateAll((items) =>
        items.map(({ childNodes: [, name, count] }) => [name.textContent, count.textContent]),
      )
    return Object.fromEntries(rows.map(([name, count]) => [name, toNumber(count ?? '')]))
  }

  /** Shows so many metres round a point of the map. */
  async lookAt({ x, y }: Point, metres: number) {
    await this.page.evaluate(
      ([x, y, metres]) => {
        const { camera, canvas } = demo.picture
        camera.jumpTo({ x, y }, Math.min(canvas.clientWidth, canvas.clientHeight) / metres)
      },
      [x, y, metres],
    )
  }

  /** Where on the page a point of the map is. */
  onPage(at: Point) {
    return this.page.evaluate(({ x, y }) => {
      const { left, top } = (document.getElementById('picture') as HTMLElement).getBoundingClientRect()
      const pixel = demo.picture.camera.viewport.toScreen(x, y)
      return { x: left + pixel.x, y: top + pixel.y }
    }, at)
  }

  /** Chooses a tool, and clicks with it on a point of the map. */
  async use(tool: string, at: Point) {
    await this.button(tool).click()
    await this.lookAt(at, 30)
    await this.drawn()
    const { x, y } = await this.onPage(at)
    await this.page.mouse.click(x, y)
    await this.settle()
  }

  async drag(from: Point, to: Point) {
    const [start, end] = [await this.onPage(from), await this.onPage(to)]
    await this.page.mouse.move(start.x, start.y)
    await this.page.mouse.down()
    await this.page.mouse.move(end.x, end.y, { steps: 3 })
    await this.page.mouse.up()
    await this.settle()
  }

  /** Drops files on the page. The caller waits for what should come of it. */
  async drop(files: Record<string, string | Uint8Array>) {
    const list = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString('base64'),
    ])
    await this.page.evaluate((list) => {
      const dataTransfer = new DataTransfer()
      for (const [name, base64] of list)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    }, list)
  }

  /** Everyone's position, which stands for the state of the crowd. */
  positions() {
    return this.page.evaluate(() => {
      const { motion } = demo.frame as NonNullable<App['frame']>
      const points = Array.from(
        { length: motion.length / 4 },
        (_, i) => `${motion[4 * i + 2]} ${motion[4 * i + 3]}`,
      )
      // By place, not by entity, since those who left and were brought back by a rewind get new ones.
      return points.filter((point) => point !== '0 0').sort()
    })
  }

  /** How many pixels of a screenshot of the picture are close to a colour. */
  async pixelsLike(rgb: number[]) {
    await this.drawn()
    const style = '#world > :not(#picture) { visibility: hidden }'
    const png = await this.page.locator('#picture').screenshot({ style })
    return this.page.evaluate(
      async ([base64, rgb]) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob())
        const pen = new OffscreenCanvas(image.width, image.height).getContext(
          '2d',
        ) as OffscreenCanvasRenderingContext2D
        pen.drawImage(image, 0, 0)
        const { data } = pen.getImageData(0, 0, image.width, image.height)
        let count = 0
        for (let at = 0; at < data.length; at += 4)
          if (rgb.every((part, i) => Math.abs(data[at + i] - part) < 30)) count++
        return count
      },
      [png.toString('base64'), rgb] as const,
    )
  }
}

/**
 * Builds and serves the demo for the tests of a suite, and gives the way to open it in a new tab. A test fails if
 * its tab's console shows an error.
 */
export function serveDemo(headers?: Record<string, string>) {
  let site: Awaited<ReturnType<typeof serveSite>>
  let browser: Browser
  const tabs: DemoPage[] = []
  beforeAll(async () => {
    ;[site, browser] = await Promise.all([serveSite(undefined, headers), launchChromium()])
  })
  afterEach(async () => {
    const closed = tabs.splice(0)
    await Promise.all(closed.map(({ page }) => page.close()))
    expect(closed.flatMap(({ errors }) => errors)).toEqual([])
  })
  afterAll(() => Promise.all([browser?.close(), site?.close()]))
  return async (query?: string, options: BrowserContextOptions = LAPTOP) => {
    const tab = new DemoPage(await browser.newPage(options), site)
    tabs.push(tab)
    if (query) await tab.visit(query)
    return tab
  }
}

export const toNumber = (text: string) => Number(text.replaceAll(',', ''))
