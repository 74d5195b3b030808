import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

// Biome refuses a cycle of files. This refuses a cycle of folders, and counts imports of types too.

const PACKAGES = new URL('../packages/', import.meta.url)

/** Each import, as one between two entries of the deepest folder that holds both of its ends. */
function importsIn(source: URL): Map<string, Set<string>> {
  const imports = new Map<string, Set<string>>()
  const files = readdirSync(source, { recursive: true }).map((file) => file.replaceAll('\\', '/'))
  for (const file of files.filter((each) => each.endsWith('.ts'))) {
    const text = readFileSync(new URL(file, source), 'utf8')
    for (const [, path] of text.matchAll(/(?:from |import[ (])'(\.[^']*)'/g)) {
      const ends = [file, posix.join(posix.dirname(file), path)].map((each) => each.split('/'))
      const depth = ends[0].findIndex((part, i) => part !== ends[1][i]) + 1
      const [from, to] = ends.map((parts) => parts.slice(0, depth).join('/'))
      imports.set(from, (imports.get(from) ?? new Set()).add(to))
    }
  }
  return imports
}

/** For each folder, or each entry that is asked for, that leads back to itself, the shortest way there. */
function cyclesIn(
  imports: Map<string, Set<string>>,
  isAsked = (entry: string) => !entry.endsWith('.ts'),
): string[] {
  const folders = [...imports.keys()].filter(isAsked)
  return folders.flatMap((folder) => {
    const ways = new Map([[folder, folder]])
    for (const [from, way] of ways)
      for (const to of imports.get(from) ?? []) {
        if (to === folder) return `${way} > ${to}`
        if (!ways.has(to)) ways.set(to, `${way} > ${to}`)
      }
    return []
  })
}

test.each(readdirSync(PACKAGES))('imports run one way between the folders of %s', (name) => {
  const imports = importsIn(new URL(`${name}/src/`, PACKAGES))
  expect(imports.size).toBeGreaterThan(10)
  expect(cyclesIn(imports)).toEqual([])
})

test("no file of the sim's map, routes or walking leads back to itself, even by a type", () => {
  const imports = importsIn(new URL('sim/src/', PACKAGES))
  expect(cyclesIn(imports, (entry) => /^(map|routes|walking)\/.*\.ts$/.test(entry))).toEqual([])
})

test('a cycle is found', () => {
  const imports = Object.entries({ a: ['b.ts'], 'b.ts': ['a', 'c'], c: [] })
  expect(cyclesIn(new Map(imports.map(([from, to]) => [from, new Set(to)])))).toEqual(['a > b.ts > a'])
})
