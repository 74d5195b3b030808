import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { beforeAll, expect, test } from 'vitest'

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

test.each(pages)('the links of $path lead somewhere', ({ path, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(root, dirname(path), target),
  )
  expect(targets.filter((target) => !existsSync(target))).toEqual([])
})
