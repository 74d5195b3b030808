import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { preview } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { APPS, ROOT } from '../site/layout.ts'
import { chromiumIsAbsent, launchChromium } from './chromium.ts'

const base = '/some/folder/'

test.skipIf(chromiumIsAbsent)(
  'the site has the manual, the API and the games, and finds things, in any folder of a host',
  { timeout: 400_000 },
  async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'bt-ecs-manual-'))
    onTestFinished(() => rmSync(outDir, { recursive: true }))
    const args = ['--import=tsx', '--conditions=source', 'site/build.ts', '--base', base, '--out', outDir]
    await promisify(execFile)(process.execPath, args, {
      cwd: ROOT,
      env: { ...process.env, NODE_ENV: 'production' },
    })
    const server = await preview({
      configFile: false,
      appType: 'mpa',
      base,
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0 },
    })
    onTestFinished(() => server.close())
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    const problems = []
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('response', (response) => response.status() >= 400 && problems.push(response.url()))

    const home = server.resolvedUrls.local[0]
    await page.goto(home, { waitUntil: 'networkidle' })
    expect(await page.locator('.VPSidebar h2').allTextContents()).toEqual([
      'Guides',
      'Reference',
      'Internals',
    ])
    const games = await page
      .locator('.VPNavBar a[href*="play/"]')
      .evaluateAll((all) => all.map(({ href }) => href))
    expect(games).toHaveLength(APPS.length)

    await page.getByRole('button', { name: 'Search' }).click()
    await page.getByRole('searchbox').fill('withSubtrees')
    await page.locator('a.result[href*="docs/nodes.html#slots"]').waitFor()
    await page.locator('a.result[href*="api/bt-ecs.html#withsubtrees"]').click()
    await page.getByText('A copy of a tree in which each').first().waitFor()

    for (const game of games) {
      await page.goto(game)
      await page.locator('canvas').first().waitFor()
    }
    expect(problems.filter((problem) => !problem.endsWith('favicon.ico'))).toEqual([])
  },
)
