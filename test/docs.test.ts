import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { slug } from 'github-slugger'
import { beforeAll, expect, test } from 'vitest'
import { manualGroups } from '../site/layout.ts'

/**
 * The `ts` blocks of a page make one program, in order, which has to compile and run. A comment
 * `// prints: TEXT` says what its line writes. A block marked `file=NAME` is saved beside the program
 * instead, and compiled if it is TypeScript: that is for tree files, and for code that needs a browser.
 */
const root = fileURLToPath(new URL('..', import.meta.url))
const folder = join(root, 'samples.tmp')
const run = (command, args, cwd) =>
  promisify(execFile)(join(root, 'node_modules/.bin', command), args, { cwd }).catch((error) => {
    throw new Error(`${error.stdout}${error.stderr}`)
  })

const pages = [
  'README.md',
  'CHANGELOG.md',
  'examples/README.md',
  'packages/bt-ecs/README.md',
  'packages/sim/README.md',
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
]
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const text = readFileSync(join(root, path), 'utf8')
    const blocks = [...text.matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```$/gms)]
    const program = blocks
      .flatMap(([, language, file, code]) => (language === 'ts' && !file ? [code] : []))
      .join('\n')
    const files = blocks.flatMap(([, , file, code]) => (file ? [[file, code]] : []))
    return { path, text, program, files, home: join(folder, path) }
  })

beforeAll(() => {
  rmSync(folder, { recursive: true, force: true })
  for (const { home, program, files } of pages)
    for (const [name, code] of [['sample.ts', program], ...files]) {
      mkdirSync(dirname(join(home, name)), { recursive: true })
      writeFileSync(join(home, name), code)
    }
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: '../tsconfig.json', include: ['**/*.ts'] }),
  )
})

test('every sample compiles', async () => {
  expect((await run('tsc', ['-p', '.'], folder)).stdout).toBe('')
})

test.each(pages.filter(({ program }) => program))(
  'the samples of $path run, and print what they say',
  async ({ home, program }) => {
    const { stdout } = await run('tsx', ['--conditions=source', 'sample.ts'], home)
    const promised = [...program.matchAll(/\/\/ prints: (.*)/g)].map(([, text]) => text)
    expect(stdout.split('\n').filter((line) => promised.includes(line))).toEqual(promised)
  },
)

/** The anchors of a page's headings, as GitHub and the site make them. */
const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, heading]) => slug(heading.replace(/\[(.*?)\]\(.*?\)/g, '$1')))

test.each(pages)('the links of $path lead somewhere', ({ path, text }) => {
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(root, dirname(path), file) : join(root, path)
    return !existsSync(target) || (anchor && !anchorsOf(readFileSync(target, 'utf8')).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

test("every page has a row in the README's manual, and so in the site's navigation", () => {
  const listed = manualGroups().flatMap(({ items }) => items.map(({ link }) => `${link.slice(1)}.md`))
  expect(
    pages.map(({ path }) => path).filter((path) => /^docs/.test(path) && !listed.includes(path)),
  ).toEqual([])
})
