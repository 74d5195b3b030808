import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createServer, type UserConfig } from 'vite'
import { expect, onTestFinished } from 'vitest'
import { launchChromium } from './chromium.ts'

/** Serves a folder with Vite and opens it in Chromium, for the length of a test. An error in the page fails the test. */
export async function openInVite(root: string, config: UserConfig) {
  const cacheDir = mkdtempSync(join(tmpdir(), 'bt-ecs-vite-'))
  onTestFinished(() => rmSync(cacheDir, { recursive: true }))
  const server = await createServer({
    ...config,
    root,
    cacheDir,
    configFile: false,
    logLevel: 'error',
    server: { ...config.server, host: '127.0.0.1', port: 0 },
  })
  onTestFinished(() => server.close())
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1200, height: 740 } })
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  onTestFinished(() => expect(errors).toEqual([]))
  await page.goto((await server.listen()).resolvedUrls?.local[0] as string)
  return page
}
