// Regenerates docs/demo.png and docs/editor.png: the festival a few seconds after a shot, with someone who flees
// in the inspector, and then in the editor.
import { fileURLToPath } from 'node:url'
import { launchChromium } from '../test/chromium.ts'
import { serveSite } from '../test/site.ts'

const [site, browser] = [await serveSite(), await launchChromium()]
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } })
  const settle = () =>
    page.waitForFunction('window.demo?.isSettled && demo.picture.isComplete && demo.picture.alpha === 1')
  const step = (count: number) =>
    page.evaluate(`Promise.all(Array.from({ length: ${count} }, () => demo.playback.step()))`)
  const use = async (tool: string, x: number, y: number) => {
    await page.getByRole('button', { name: tool, exact: true }).click()
    await page.mouse.click(x, y)
    await settle()
  }
  const capture = async (name: string) => {
    const path = fileURLToPath(new URL(`../docs/${name}`, import.meta.url))
    // The cost of a step is left out: it says more of the machine that took the picture than of the demo.
    await page.screenshot({ path, style: '#gauges, #hint { display: none }' })
    console.log(`Wrote ${path}`)
  }

  await page.goto(`${site.url}?scene=festival&seed=1&paused`)
  await settle()
  await page.evaluate('demo.picture.camera.panBy(60, 70)')
  await step(300)
  await use('Shot', 800, 560)
  await step(16)
  await page.getByRole('button', { name: 'Inspect', exact: true }).click()
  await page.evaluate(`{
    const shot = demo.frame.pulses[0].position
    demo.select(demo.picture.pick({ x: shot.x - 11, y: shot.y - 8 }))
  }`)
  await page.getByText(/^Why: \d+ nodes/).waitFor()
  await settle()
  await capture('demo.png')
  await page.getByRole('button', { name: 'Edit tree', exact: true }).click()
  await page.locator('.node[aria-selected=true][data-outcome=running]').waitFor()
  await settle()
  await capture('editor.png')
} finally {
  await Promise.all([browser.close(), site.close()])
}
