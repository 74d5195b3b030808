import { readFileSync } from 'node:fs'
import { action, input, key, output, Status } from 'bt-ecs'
import { buildTree, parseTree, printTree } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BranchEdits, linesOf } from '../../src/editing/branch-edits.ts'
import { addKeys, changeKey, removeKey } from '../../src/editing/key-edits.ts'
import { Kinds } from '../../src/editing/kinds.ts'
import { withLineEndsOf } from '../../src/editing/line-ends.ts'
import { printNodeLine } from '../../src/editing/node-line.ts'
import { EditError } from '../../src/editing/patch.ts'
import { PLACEHOLDER, readSketch } from '../../src/editing/sketch.ts'
import { vocabularyOf } from '../../src/editing/vocabulary.ts'
import { nodesIn } from '../../src/formats/document/model.ts'

const ports = { place: output(key.vector()), speed: input(key.number({ initial: 1 })) }
const leaves = {
  goTo: action('goTo', { ports, tick: () => Status.Running }),
  isHurt: () => false,
  wait: () => 1,
}

function open(text: string) {
  const sketch = readSketch(text, 'a.bt')
  const kinds = new Kinds([sketch], vocabularyOf({ trees: [], models: [] }, { leaves }))
  const branches = sketch.trees.flatMap(({ root }) => nodesIn(root))
  const at = (words: string) => branches.find(({ line }) => sketch.lines[line].includes(words))
  const kind = (name: string) => kinds.all.findLast(({ type, id }) => (id ?? type) === name)
  return { sketch, kinds, branches, at, kind, edits: new BranchEdits(kinds) }
}

const GUARD = `# About the file.
blackboard
  place: vector   # Where to.
  fear: number

selector
  # First things first.
  flee: sequence    # Aligned.
    when fear  >  1
    goTo speed=fear
  cooldown 5
    wait 1
`

/** The lines that went, after a minus, and those that came, after a plus. */
function changed(before: string, after: string): string[] {
  const [olds, news] = [before.split('\n'), after.split('\n')]
  const gone = olds.filter((line) => !news.includes(line)).map((line) => `-${line}`)
  return [...gone, ...news.filter((line) => !olds.includes(line)).map((line) => `+${line}`)]
}

test.each([
  [
    ({ edits, at }) => edits.setLabel(at('flee'), 'run'),
    ['-  flee: sequence    # Aligned.', '+  run: sequence     # Aligned.'],
  ],
  [
    ({ edits, at }) => edits.setArgument(at('goTo'), 'speed', ' fear * 2 '),
    ['-    goTo speed=fear', '+    goTo speed=fear * 2'],
  ],
  [
    ({ edits, at, kind }) => edits.changeKind(at('cooldown'), kind('timeout')),
    ['-  cooldown 5', '+  timeout 5'],
  ],
  [({ edits, at }) => edits.remove(at('wait')), ['-    wait 1', `+    ${PLACEHOLDER}`]],
  [
    ({ edits, at }) => edits.toggle(at('cooldown')),
    ['-  cooldown 5', '-    wait 1', '+  #~ cooldown 5', '+  #~   wait 1'],
  ],
  [
    ({ edits, at, kind }) => edits.wrap(at('wait'), kind('guard')),
    ['-    wait 1', '+    guard true', '+      wait 1'],
  ],
  [({ edits, at }) => edits.move(at('flee'), { branch: at('cooldown'), relation: 'after' }), []],
  [
    ({ at, kinds, sketch: { trees } }) =>
      changeKey(at('flee'), trees[0].keys[0], { name: 'goal', type: 'vector' }, kinds),
    [
      '-  place: vector   # Where to.',
      '-    goTo speed=fear',
      '+  goal: vector    # Where to.',
      '+    goTo speed=fear place=goal',
    ],
  ],
])('an edit changes its own lines: %#', (edit, lines) => {
  const after = edit(open(GUARD)).texts['a.bt']
  expect(changed(GUARD, after)).toEqual(lines)
  expect(after).not.toBe(GUARD)
  expect(buildTree(parseTree(after), { leaves }).nodes.length).toBeGreaterThan(3)
})

test('an extracted branch takes the keys that it uses, by name or by an open port, and the tree is the same', () => {
  const { edits, at } = open(GUARD)
  const after = edits.extract(at('flee'), 'escape').texts['a.bt']
  expect(after).toContain('  # First things first.\n  subtree escape\n')
  expect(after).toContain('\ntree escape(place: vector, fear: number)\n  flee: sequence    # Aligned.\n')
  const [one, other] = [GUARD, after].map((text) => buildTree(parseTree(text), { leaves }).table)
  expect([other.kind, other.end, other.keys.length]).toEqual([one.kind, one.end, 2])
})

test.each([
  [
    ({ edits, at }) => edits.move(at('flee'), { branch: at('goTo'), relation: 'after' }),
    'cannot go into itself',
  ],
  [
    ({ edits, at, kind }) => edits.add(kind('fail'), { branch: at('wait'), relation: 'after' }),
    'cooldown takes one child',
  ],
  [({ edits, at, kind }) => edits.add(kind('case'), edits.spotAt(at('flee'))), 'child of switchOn'],
  [({ edits, at, kind }) => edits.changeKind(at('flee'), kind('fail')), 'takes no children'],
  [({ edits, at }) => edits.paste('tree other\n  fail', edits.spotAt(at('flee'))), 'not a branch'],
  [({ edits, at }) => edits.setArgument(at('wait'), 'seconds', ' '), 'needs its seconds'],
])('an edit that makes no sense says why: %#', (edit, words) =>
  expect(() => edit(open(GUARD))).toThrow(words),
)

test('each built-in node is added in a form that parses', () => {
  const { edits, at, kinds } = open(GUARD)
  for (const kind of kinds.all.filter(({ within, type }) => !within && type !== 'subtree'))
    expect(() => parseTree(edits.add(kind, edits.spotAt(at('flee'))).texts['a.bt']), kind.type).not.toThrow()
})

test('a saved file keeps its byte order mark, and each line its own end', () => {
  expect(withLineEndsOf('\uFEFFa\r\nb\nc\r\n', 'a\nnew\nb\nc\n')).toBe('\uFEFFa\r\nnew\r\nb\nc\r\n')
})

/** Every line gets a comment with a number of its own, by which it is known after any edit. */
const numbered = (text: string) => text.replace(/^.*\S.*$/gm, (line, at) => `${line}  # n${at}`)
const EVERY_NODE = numbered(
  readFileSync(new URL('../formats/fixtures/every-node.bt', import.meta.url), 'utf8'),
)
const FILES = [
  EVERY_NODE,
  EVERY_NODE.replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2)),
  numbered(GUARD),
  numbered(readFileSync(new URL('../formats/fixtures/minds.bt', import.meta.url), 'utf8')),
]
const TYPED = [
  '2',
  '1..3',
  'a = b',
  '"a # b"',
  'x # y',
  '"open',
  'two words',
  '<b>',
  'hurt?',
  'a\nb',
  '(1, 2)',
  'é',
  '`',
  'a,',
]

/** What a node of the sketch comes to in the parser's document, without the first child that is on its line. */
const fromSketch = (branch) => [
  branch.label,
  branch.type,
  branch.id,
  branch.children.filter((child) => !child.isDisabled).map(fromSketch),
]
const fromDocument = ({ name, type, id, children, place }) => [
  name,
  type,
  id,
  children.filter((child) => child.place.line !== place.line).map(fromDocument),
]
const withoutPlaces = (document) =>
  JSON.parse(JSON.stringify(document, (name, value) => (name === 'place' && value?.line ? undefined : value)))

test('random edits survive printing and parsing, and leave other lines untouched', () => {
  const made = new Map<string, number>()
  const step = fc.record({
    op: fc.constantFrom(
      ...'add paste move remove wrap unwrap changeKind setArgument setLabel toggle extract addKey removeKey'.split(
        ' ',
      ),
    ),
    picks: fc.tuple(fc.nat(), fc.nat(), fc.nat()),
    relation: fc.constantFrom('before', 'after', 'inside'),
    typed: fc.constantFrom(...TYPED),
  })
  const property = fc.property(
    fc.constantFrom(...FILES),
    fc.array(step, { minLength: 4, maxLength: 10 }),
    (first, steps) => {
      let text = first
      for (const { op, picks, relation, typed } of steps) {
        const { sketch, kinds, branches, edits } = open(text)
        const pick = (list, i) => list[picks[i] % list.length]
        const [branch, other, kind] = [pick(branches, 0), pick(branches, 1), pick(kinds.all, 2)]
        const spot = { branch: other, relation }
        const key = pick(branch.tree.keys, 1)
        const field = pick(
          kinds.of(branch).fields.filter(({ type }) => type !== 'choice'),
          1,
        )
        if ((op === 'setArgument' && !field) || (op === 'removeKey' && !key)) continue
        const make =
          {
            add: () => edits.add(kind, spot),
            paste: () => edits.paste(linesOf(branch).join('\n').replaceAll('# n', '# copy '), spot),
            move: () => edits.move(branch, spot),
            setArgument: () => edits.setArgument(branch, field.name, typed),
            addKey: () => addKeys(branch, [{ name: typed, type: 'number' }]),
            removeKey: () => removeKey(branch, key),
          }[op] ?? (() => edits[op](branch, /wrap|Kind/.test(op) ? kind : typed))
        let edited: ReturnType<typeof make>
        try {
          edited = make()
        } catch (error) {
          if (error instanceof EditError) continue
          throw error
        }
        const after = edited.texts['a.bt']
        made.set(op, (made.get(op) ?? 0) + 1)

        // The lines that an edit is not about stay, letter for letter and in order.
        const isWhole = ['move', 'remove', 'wrap', 'unwrap', 'toggle', 'extract'].includes(op)
        const isOwn = (line: number) =>
          op === 'removeKey'
            ? Math.abs(line - key.place.line + 1.5) < 1
            : isWhole
              ? line >= branch.first && line <= branch.last
              : /Kind|set/.test(op) && line === branch.line
        const others = sketch.lines.filter((line, i) => !isOwn(i) && /# n\d+$/.test(line))
        expect(after.split('\n').filter((line) => others.includes(line))).toEqual(others)
        // Only taking something away takes its comments away.
        const comments = (of: string) => (of.match(/# n\d+$/gm) ?? []).sort()
        if (!/remove|unwrap/.test(op)) expect(comments(after)).toEqual(comments(text))

        const next = open(after)
        const result = next.branches.find(({ line }) => line === edited.line)
        expect(result).toBeDefined()
        if (op === 'setLabel') expect(result.label).toBe(typed)
        if (op === 'move') expect(printNodeLine(result)).toBe(printNodeLine(branch))
        if (op === 'toggle' && !branch.isDisabled)
          expect(next.edits.toggle(result).texts['a.bt'].replaceAll(PLACEHOLDER, '').split(/\n\s*/)).toEqual(
            text.replaceAll(PLACEHOLDER, '').split(/\n\s*/),
          )

        // The parser reads what the picture shows, and printing that changes nothing.
        const document = parseTree(after, { file: 'a.bt' })
        expect(document.trees.map(({ root }) => fromDocument(root))).toEqual(
          next.sketch.trees.map(({ root }) => fromSketch(root)),
        )
        expect(withoutPlaces(parseTree(printTree(document), { file: 'a.bt' }).trees)).toEqual(
          withoutPlaces(document.trees),
        )
        text = after
      }
    },
  )
  fc.assert(property, { seed: 19, numRuns: 60 * Number(process.env.PROPERTY_SCALE ?? 1), endOnFailure: true })
  expect(made.size).toBe(13)
})
