import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'

const HOW_TO_GET_IT =
  'Install it (apt-get install chromium, brew install chromium), or set CHROMIUM to the path of Chromium or Chrome.'

export const findOnPath = (program: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync)

const executablePath = process.env.CHROMIUM ?? findOnPath('chromium')

/** True where browser tests have to be skipped: `describe.skipIf(chromiumIsAbsent)`. In CI they fail instead. */
export const chromiumIsAbsent = !executablePath && !process.env.CI

if (chromiumIsAbsent) console.warn(`Skipping browser tests: there is no chromium on PATH. ${HOW_TO_GET_IT}`)

/** Starts headless Chromium, with WebGL in software so that no GPU is needed. The caller closes it. */
export async function launchChromium(): Promise<Browser> {
  if (!executablePath) throw new Error(`There is no chromium on PATH. ${HOW_TO_GET_IT}`)
  // All but WebGL is quicker drawn directly than through a GPU in software.
  return chromium.launch({
    executablePath,
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-gpu-compositing',
      '--disable-accelerated-2d-canvas',
    ],
  })
}
