import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import type { Browser } from 'playwright-core'
import { preview } from 'vite'
import type { Project } from './project.ts'

const AGREE = '2000 people, most moved, 2 threads agree'
const ISOLATING = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
}

/** All the files of a bundle, as one text. */
const contentsOf = (folder: string): string =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? [readFileSync(`${entry.parentPath}/${entry.name}`, 'utf8')] : []))
    .join('\n')

/** The consumer's pages put their result, or their error, in the title. */
async function checkTitle(browser: Browser, url: string, expected: RegExp): Promise<void> {
  const page = await browser.newPage()
  try {
    await page.goto(url, { timeout: 120_000 })
    await page.waitForFunction('document.title', undefined, { timeout: 120_000 })
    assert.match(await page.title(), expected)
  } finally {
    await page.close()
  }
}

async function checkPage(project: Project, browser: Browser | undefined, outDir: string, expected: RegExp) {
  assert.ok(!contentsOf(project.path(outDir)).includes(project.folder), `${outDir} holds the builder's path`)
  if (!browser) return
  const server = await preview({
    configFile: false,
    root: project.folder,
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATING },
  })
  await checkTitle(browser, server.resolvedUrls?.local[0] as string, expected).finally(() => server.close())
}

async function checkDevServer(project: Project, browser: Browser, expected: RegExp): Promise<void> {
  const server = spawn(project.path('node_modules/.bin/vite'), ['--host', '127.0.0.1', '--port', '0'], {
    cwd: project.folder,
    env: { ...project.env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  try {
    for await (const line of createInterface(server.stdout)) {
      const [url] = /http:\S+/.exec(line) ?? []
      if (url) return await checkTitle(browser, url, expected)
    }
    assert.fail("Vite's development server did not start")
  } finally {
    server.kill()
  }
}

export async function checkVite(project: Project, browser: Browser | undefined): Promise<void> {
  const expected = new RegExp(`^bell here, bell in a worker, ${AGREE}$`)
  await project.bin('vite', 'build')
  await checkPage(project, browser, 'dist', expected)
  if (browser) await checkDevServer(project, browser, expected)

  const build = (entry: string) => {
    project.write('index.html', `<script type="module" src="/${entry}"></script>`)
    return project.bin('vite', 'build', '--sourcemap')
  }
  const optional = /bt-ecs\/dist\/(formats|btcpp|devtools|inspect)\/|parse-xml|jsonc-parser/
  await build('bell.bt')
  assert.match(contentsOf(project.path('dist')), optional)
  await build('guard.ts')
  assert.match(contentsOf(project.path('dist')), /bt-ecs\/dist\/compile\.js/)
  assert.doesNotMatch(contentsOf(project.path('dist')), optional)
  await assert.rejects(build('misspelt.bt'), /did you mean "ring"/)
}

export async function checkWebpack(project: Project, browser: Browser | undefined): Promise<void> {
  const config = {
    mode: 'production',
    performance: false,
    entry: './out/plain-page.js',
    output: { path: project.path('webpack') },
  }
  const script = `require('webpack')(${JSON.stringify(config)}, (error, stats) =>
    console.log(error ?? stats.toString('errors-warnings')))`
  assert.match(await project.run('node', '--input-type=commonjs', '-e', script), /compiled successfully/)
  project.write('webpack/index.html', '<script src="main.js"></script>')
  await checkPage(project, browser, 'webpack', new RegExp(AGREE))
}

export async function checkEsbuild(project: Project, browser: Browser | undefined): Promise<void> {
  const worker = 'crowd-worker=@bt-ecs/sim/worker'
  const [noUrl, noWorker] = [/a CommonJS or IIFE bundle lacks/, /as crowd-worker\.js beside the game/]
  const bundle = (outDir: string, ...args: string[]) =>
    project.bin('esbuild', '--bundle', '--minify', `--outdir=${outDir}`, ...args)

  const pages: [RegExp, ...string[]][] = [
    [new RegExp(AGREE), '--format=esm', worker],
    [noWorker, '--format=esm'],
    [noUrl, '--format=iife'],
  ]
  for (const [i, [expected, ...args]] of pages.entries()) {
    await bundle(`page${i}`, 'main=./plain-page.ts', ...args)
    project.write(`page${i}/index.html`, '<script type="module" src="main.js"></script>')
    await checkPage(project, browser, `page${i}`, expected)
  }

  const inNode = async (file: string, ...args: string[]) => {
    await bundle('server', '--platform=node', 'main=./crowd.ts', ...args)
    return project.run('node', `server/${file}`)
  }
  await assert.rejects(inNode('main.cjs', '--format=cjs', '--out-extension:.js=.cjs'), noUrl)
  await assert.rejects(inNode('main.js', '--format=esm'), noWorker)
  assert.match(await inNode('main.js', '--format=esm', worker), /2 threads agree/)
}
