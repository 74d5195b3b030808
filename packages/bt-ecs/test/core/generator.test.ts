import { readdirSync, readFileSync } from 'node:fs'
import * as bt from 'bt-ecs'
import { loadTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'
import { version } from '../../package.json' with { type: 'json' }
import { fingerprint } from '../../src/hash.ts'
import { generateSource } from '../../src/tick/generate.ts'
import { identityOf, REVISION } from '../../src/tick/identity.ts'
import { fixture, mindsLeaves } from '../formats/support.ts'
import { compileShape, randomShape } from '../support/random-tree.ts'
import { stage } from '../support/stage.ts'

const samples = Array.from({ length: 300 }, (_, seed) =>
  compileShape(randomShape(seed, seed % 99 ? 1 + (seed % 12) : 200)),
).flatMap(({ table }) =>
  [false, true].map((traced) => [identityOf(table, traced), generateSource(table, traced)]),
)

test('trees of one identity have one source', () => {
  const sources = new Map(samples)
  expect(sources.size).toBeLessThan(samples.length)
  for (const [identity, source] of samples) expect(source).toBe(sources.get(identity))
})

test('the revision in an identity changes with the generator and with each release', () => {
  const minds = generateSource(loadTree(fixture('minds.bt'), { leaves: mindsLeaves }).table, false)
  expect(REVISION).toBe(`${version} ${fingerprint(samples.map(([, source]) => source).join() + minds)}`)
})

test('a prebuilt tree finds its code without generating any', () => {
  const root = bt.effect('ring', () => void log.push('ring'))
  const { spawn, events, log } = stage()
  const { table } = bt.compile(root)
  const prebuilt = { [identityOf(table, false)]: new Function('values', generateSource(table, false)) }
  const emit = () => expect.unreachable()
  spawn(bt.compile({ ...root, kind: { ...root.kind, emit } }, { prebuilt }))
  expect(events(1)).toEqual(['ring'])
})

test('source is indented by its braces', () => {
  for (const [, source] of samples) {
    let depth = 0
    const misplaced = source.split('\n').filter((line) => {
      if (/^ *\}/.test(line)) depth--
      const isInPlace = !line || line.search(/\S/) === 2 * depth
      if (line.endsWith('{')) depth++
      return !isInPlace
    })
    expect(misplaced).toEqual([])
  }
})

test.each([
  ['a constant test', /(if|&&|\|\|) [(!]*(true|false)\b|(?<!== )\b(true|false)\)* (\?|&&|\|\|)/],
  ['a statement after a jump', /^( *)(break|continue|return|throw)\b.*\n\1(?!case )\S/m],
  ['a label that nothing breaks to', /^ *(\w+): \{$(?![\s\S]*break \1;)/m],
])('source has no dead code: %s', (_, pattern) => {
  for (const [, source] of samples) expect(pattern.exec(source)?.[0]).toBeUndefined()
})

test('no kind names a member of the run time in plain text, where the compiler cannot check it', () => {
  const source = new URL('../../src/', import.meta.url)
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.ts'))
  const texts = files.map((file) => [file, readFileSync(new URL(file, source), 'utf8')])
  const writers = texts.filter(([, text]) => /\b(NodeCode|NodeKind|LaneCode|Module)\b/.test(text))
  expect(writers.length).toBeGreaterThan(20)
  for (const [file, text] of writers) {
    let code = text.replace(/\/\*[\s\S]*?\*\/|\/\/ .*/g, '')
    const literals = []
    // From the inside out, so that what is left of a template is its plain text.
    for (let before = ''; before !== code; ) {
      before = code
      code = code
        .replace(/\$\{[^{}`]*\}/g, '')
        .replace(/(?<=[\s(])`[^`$]*`/g, (literal) => literals.push(literal))
    }
    expect(
      literals.filter((literal) => /\b(p|ctx)\.\w/.test(literal)),
      file,
    ).toEqual([])
  }
})
