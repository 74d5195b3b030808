import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { PAGES, ROOT, read } from './layout.ts'

/** The target of a link within the repository, unless it is a picture. */
const LINK = /(?<=\]\()(?!https?:|#)([^)#]+)(?<!\.png|\.svg)(?=[)#])/g
const SOURCE = /\.(ts|bt|json|html)$/

function write(path: string, text: string): void {
  mkdirSync(dirname(join(PAGES, path)), { recursive: true })
  writeFileSync(join(PAGES, path), text)
}

const listing = (path: string) => `\`\`\`\`${posix.extname(path).slice(1)}\n${read(path)}\n\`\`\`\``

/** The site has no repository to link to, so a source file or a folder of them gets a page. Returns its path. */
function showSource(path: string): string {
  const body = statSync(join(ROOT, path)).isDirectory()
    ? readdirSync(join(ROOT, path))
        .filter((name) => SOURCE.test(name))
        .map((name) => `## ${name}\n\n${listing(`${path}/${name}`)}`)
    : [listing(path)]
  const page = `source/${path.replace(/\W/g, '-')}.md`
  write(page, ['---\nsearch: false\n---', `# ${path}`, ...body].join('\n\n'))
  return page
}

const pageOf = (path: string) => (path === 'README.md' ? 'index.md' : path)

/** Copies the README and every page that it leads to, with the pictures. */
export function copyPages(): void {
  cpSync(join(ROOT, 'docs'), join(PAGES, 'docs'), {
    recursive: true,
    filter: (path) => !path.endsWith('.md'),
  })
  const found = new Set(['README.md'])
  for (const path of found) {
    const follow = (link: string) => {
      const target = posix.join(posix.dirname(path), link)
      if (!target.endsWith('.md')) return `/${showSource(target)}`
      found.add(target)
      return `/${pageOf(target)}`
    }
    write(pageOf(path), read(path).replace(LINK, follow))
  }
}
