// Builds the manual, the API reference, the demo and the examples into one static site, in site/dist.
//
// Usage: pnpm site [--base /FOLDER/] [--out FOLDER]. `base` is where on its host the site will be served.

import { rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build as buildPage } from 'vite'
import { build as buildManual } from 'vitepress'
import { writeApiReference } from './api.ts'
import { APPS, PAGES, ROOT, SITE } from './layout.ts'
import { copyPages } from './pages.ts'

const { values } = parseArgs({
  options: { base: { type: 'string', default: '/' }, out: { type: 'string', default: join(SITE, 'dist') } },
})
const outDir = resolve(values.out)

rmSync(PAGES, { recursive: true, force: true })
copyPages()
await writeApiReference()
await buildManual(SITE, { base: values.base, outDir })
for (const { source, path } of APPS)
  await buildPage({
    root: join(ROOT, source),
    base: './',
    // An example's settings import the Vite plugin, which this process can load from source.
    configLoader: 'native',
    logLevel: 'error',
    build: { outDir: join(outDir, path), emptyOutDir: true },
  })
console.log(`The site is in ${outDir}`)
