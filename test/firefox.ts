import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { findOnPath } from './chromium.ts'

const executablePath = process.env.FIREFOX ?? findOnPath('firefox-esr') ?? findOnPath('firefox')

/** Even headless, Firefox on Linux has WebGL only with an X server. */
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY

/** As `chromiumIsAbsent`. */
export const firefoxIsAbsent = (!executablePath || (needsDisplay && !findOnPath('Xvfb'))) && !process.env.CI

if (firefoxIsAbsent)
  console.warn('Skipping the test in Firefox: install firefox-esr and xvfb, or set FIREFOX to its path.')

const PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'webgl.force-enabled': true,
  // It has no business beyond the test's own server.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
}

/** Starts a program for the length of a test, and gives the lines that it prints. */
function start(program: string, args: string[], env = process.env) {
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] })
  const exit = once(child, 'exit')
  onTestFinished(async () => {
    child.kill()
    await exit
  })
  return createInterface(child.stdout)
}

/**
 * Opens a page in headless Firefox, and gives what it passes to `dump` as a line of `RESULT` and JSON. Playwright
 * drives only a Firefox of its own making, so the page has to work by itself.
 */
export async function resultInFirefox(url: string): Promise<unknown> {
  if (!executablePath) throw new Error('There is no firefox-esr or firefox on PATH.')
  const profile = mkdtempSync(join(tmpdir(), 'bt-ecs-firefox-'))
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`)
  writeFileSync(join(profile, 'user.js'), lines.join(''))
  onTestFinished(() => rmSync(profile, { recursive: true, maxRetries: 5 }))
  const display = needsDisplay
    ? { DISPLAY: `:${await once(start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp']), 'line')}` }
    : {}
  const args = ['--headless', '--no-remote', '--profile', profile, url]
  for await (const line of start(executablePath, args, { ...process.env, ...display }))
    if (line.startsWith('RESULT ')) return JSON.parse(line.slice(7))
  throw new Error('Firefox ended without a result.')
}
