import { fileURLToPath } from 'node:url'
import { Move } from '@bt-ecs/sim'
import { expect, onTestFinished, test } from 'vitest'
import { createGame } from '../examples/storeys/game.ts'
import { chromiumIsAbsent, launchChromium } from './chromium.ts'
import { serveSite } from './site.ts'

test('everyone who is called to the gallery gets up there', () => {
  const { crowd, people, Position, callTo } = createGame()
  const waiting = new Set(people)
  callTo({ x: 0, y: 4, z: -8 })
  while (waiting.size > 0 && crowd.ai.time < 120) {
    crowd.step()
    for (const eid of waiting) if (Math.abs(Position.y[eid] - 4) < 0.01) waiting.delete(eid)
  }
  expect([...waiting]).toEqual([])
})

test.skipIf(chromiumIsAbsent)('a click in the page calls them', async () => {
  const site = await serveSite(fileURLToPath(new URL('../examples/storeys', import.meta.url)))
  onTestFinished(site.close)
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } })
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  await page.goto(site.url)
  await page.waitForFunction('window.game?.crowd.steps > 0')
  await page.mouse.click(520, 200)
  const goals = await page.evaluate('[...new Set(game.people.map((eid) => game.crowd.moveOf(eid)))]')
  expect(goals).not.toContain(Move.None)
  expect(errors).toEqual([])
})
