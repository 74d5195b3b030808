import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { bundle, CROWD_SYSTEM, exportFrom } from '../../../../bench/harness/bundle.ts'

const SOURCE = new URL('../../src/', import.meta.url)

/** The files that one imports or passes on, as paths from the source folder. */
const importsOf = (file) =>
  [...readFileSync(new URL(file, SOURCE), 'utf8').matchAll(/(?:from |import[ (])'(\.[^']*)'/g)].map(
    ([, path]) => posix.join(posix.dirname(file), path),
  )

const filesIn = (folder) =>
  readdirSync(new URL(folder, SOURCE), { recursive: true })
    .map((file) => posix.join(folder, file.replaceAll('\\', '/')))
    .filter((file) => file.endsWith('.ts'))

/** The package's main entry, and the files of which it passes on every export. */
function publicFiles(file = 'index.ts') {
  const wholes = readFileSync(new URL(file, SOURCE), 'utf8').matchAll(/^export \* from '(.*)'/gm)
  return [file, ...[...wholes].flatMap(([, path]) => publicFiles(posix.join(posix.dirname(file), path)))]
}

const modules = readdirSync(new URL('modules', SOURCE)).filter((name) => name !== 'index.ts')

test.each([...modules.map((name) => `modules/${name}/`), 'scenes/'])(
  '%s imports only what the package exports',
  (folder) => {
    const outside = filesIn(folder)
      .flatMap(importsOf)
      .filter((path) => !path.startsWith(folder))
    expect(outside.length).toBeGreaterThan(0)
    expect(outside.filter((path) => !publicFiles().includes(path))).toEqual([])
  },
)

test('the system and a map ship in 90 kB, with no module, town, stock tree or file format', async () => {
  const { code, files } = await bundle(CROWD_SYSTEM)
  expect(files.some((file) => file.endsWith('crowd-system.ts'))).toBe(true)
  expect(
    files.filter((file) => /src\/(modules|crowd|town|behaviors|scenes|scenarios|formats)\//.test(file)),
  ).toEqual([])
  expect(gzipSync(code).length).toBeLessThanOrEqual(90_000)
})

test('even the ready-made crowd ships no planner, tactics, memory, herd or query', async () => {
  const { files } = await bundle(exportFrom('sim', '{ createCrowd }'))
  expect(files.some((file) => file.includes('/modules/moods/'))).toBe(true)
  expect(
    files.filter((file) => /src\/(planning|tactics|modules\/(memory|herds|queries))\//.test(file)),
  ).toEqual([])
})
