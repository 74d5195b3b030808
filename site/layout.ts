import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'

export const SITE = fileURLToPath(new URL('.', import.meta.url))
export const ROOT = join(SITE, '..')
/** The Markdown that the site is built from, which is copied or generated for each build. */
export const PAGES = join(SITE, 'pages.tmp')

export const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8')

/** The programs that run in a page: where each is in the repository, and on the site. */
export const APPS = [
  { text: 'The demo', source: 'packages/demo', path: 'play/demo' },
  { text: 'A stealth game', source: 'examples/stealth', path: 'play/stealth' },
  { text: 'An outbreak', source: 'examples/outbreak', path: 'play/outbreak' },
  { text: 'Two storeys', source: 'examples/storeys', path: 'play/storeys' },
]

/** Each public entry of the libraries: what a game imports, and its source file. */
export const ENTRIES = ['packages/bt-ecs', 'packages/sim'].flatMap((folder) => {
  const manifest: { name: string; exports: Record<string, { source?: string }> } = JSON.parse(
    read(`${folder}/package.json`),
  )
  return Object.entries(manifest.exports).flatMap(([entry, { source }]) => {
    const name = posix.join(manifest.name, entry)
    return source?.endsWith('index.ts') ? [{ name, source: join(ROOT, folder, source) }] : []
  })
})

/** The groups of pages, as the README lists them under "Manual". */
export function manualGroups(): { text: string; items: { text: string; link: string }[] }[] {
  const manual = read('README.md')
    .split(/^## Manual$/m)[1]
    .split(/^## /m)[0]
  const [, ...groups] = manual.split(/^### /m)
  return groups.map((group) => ({
    text: group.split('\n')[0].trim(),
    items: [...group.matchAll(/^\| \[(.+?)\]\((.+?)\.md\)/gm)].map(([, text, path]) => ({
      text,
      link: `/${path}`,
    })),
  }))
}
