import { fileURLToPath } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { launchChromium } from '../test/chromium.ts'
import { serveSite } from '../test/site.ts'
import { atMost, type Suite } from './harness/table.ts'

const PEOPLE = 100_000
const BARE = fileURLToPath(new URL('../packages/demo/bench', import.meta.url))
const NOTE =
  "Processor time of all script on the page's thread, by Chromium's own count, over the frames drawn. The demo " +
  'runs as it opens, with the heat map showing. Without a GPU there are few frames, so more of them than on ' +
  'a real screen carry the work of a new step.'

const passFrames = (page: Page, count: number) =>
  page.evaluate(
    `(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame) })()`,
  )

async function scriptPerFrame(page: Page, frames: number): Promise<number> {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const seconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')
      ?.value ?? NaN
  await passFrames(page, frames / 2)
  const before = await seconds()
  await passFrames(page, frames)
  return (1000 * ((await seconds()) - before)) / frames
}

async function visit(browser: Browser, url: string, isReady: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } })
  await page.goto(url)
  await page.waitForFunction(isReady)
  return page
}

const suite: Suite = async ({ quick, wants }) => {
  const views = Object.entries({ 'the whole city': 0, 'close up': 9 }).filter(([name]) => wants(name))
  if (!views.length) return []
  const frames = quick ? 20 : 100
  const [demo, bare, browser] = [await serveSite(), await serveSite(BARE), await launchChromium()]
  try {
    const barePage = await visit(browser, `${bare.url}?size=${PEOPLE}`, 'document.querySelector("canvas")')
    const baseline = await scriptPerFrame(barePage, frames)
    await barePage.close()
    const page = await visit(browser, `${demo.url}?scene=city&size=${PEOPLE}`, 'window.demo?.frame')
    const rows = []
    for (const [view, zooms] of views) {
      for (let i = 0; i < zooms; i++) await page.keyboard.press('+')
      await page.waitForFunction('demo.picture.isComplete')
      const firstStep = await page.evaluate<number>('demo.frame.step')
      const time = await scriptPerFrame(page, frames)
      const steps = (await page.evaluate<number>('demo.frame.step')) - firstStep
      const ratio = time / baseline
      rows.push({
        view,
        'steps shown': steps,
        'demo, ms': time,
        'bare Pixi, ms': baseline,
        ratio,
        ...atMost(ratio, 1.5),
      })
    }
    return [{ title: `Script time per frame, ${PEOPLE.toLocaleString('en')} people`, note: NOTE, rows }]
  } finally {
    await Promise.all([browser.close(), demo.close(), bare.close()])
  }
}

export default suite
