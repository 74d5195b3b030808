import { fileURLToPath } from 'node:url'
import { build, defaultClientConditions, type Rolldown } from 'vite'
import { launchChromium } from '../../test/chromium.ts'
import type { Runner } from './isolate.ts'

/** Isolation makes the page's clock precise enough to time one step. */
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
}

/** Bundles a module, and lends `work` a way to call its default export, each time in a new page. */
export async function inChromium<Result>(
  module: URL,
  external: RegExp,
  work: (run: Runner, version: string) => Promise<Result>,
): Promise<Result> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['source', ...defaultClientConditions] },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: fileURLToPath(module), external, preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput
  const browser = await launchChromium()
  const run: Runner = async (job) => {
    const page = await browser.newPage()
    await page.route('**/*', (route) => {
      const isScript = route.request().url().endsWith('.js')
      return route.fulfill({
        headers: HEADERS,
        contentType: isScript ? 'text/javascript' : 'text/html',
        body: isScript ? output[0].code : '',
      })
    })
    await page.goto('http://localhost/')
    const result = await page.evaluate(
      `globalThis.BENCH_JOB = ${JSON.stringify(job)}; import('/job.js').then((module) => module.default(BENCH_JOB))`,
    )
    await page.close()
    return result
  }
  try {
    return await work(run, browser.version())
  } finally {
    await browser.close()
  }
}
