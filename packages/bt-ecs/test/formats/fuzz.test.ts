import { effect, input, key } from 'bt-ecs'
import { lintTree, loadTree, parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { generateSource } from '../../src/tick/generate.ts'
import { agentOf, fixture, leaves, withoutPlaces, xml } from './support.ts'

const FORMATS = ['bt', 'json', 'groot']
const runs = (count) => ({ seed: 4, numRuns: count * Number(process.env.PROPERTY_SCALE ?? 1) })
const treesOf = (document) => withoutPlaces(document.trees)

const AWKWARD =
  `__proto__ constructor toString name ID wait Sequence bt_wait subtree tree blackboard Action SubTree true 5 1..3
  _x {a} {=} = a=b a:b a? a! #a "a" 'a' \`a\` \${a} a\\ </root> ]]> <!-- &amp; é`.split(/\s+/)
const awkwardText = fc.oneof(
  fc.constantFrom(...AWKWARD, 'a b', ' a', 'a\nb', '\t', "');throw 1;//", '\u2028'),
  fc.string({ minLength: 1, maxLength: 6 }),
)

test('any name stays a name in every format', () => {
  const names = fc.record({
    tree: awkwardText,
    leaf: awkwardText,
    label: awkwardText,
    port: awkwardText,
    text: awkwardText,
    slot: awkwardText,
    signal: awkwardText,
  })
  fc.assert(
    fc.property(names, ({ tree, leaf, label, port, text, slot, signal }) => {
      const children = [
        { type: 'effect', id: leaf, name: label, args: Object.fromEntries([[port, { text }]]), children: [] },
        { type: 'action', id: leaf, args: Object.fromEntries([[port, { text }]]), children: [] },
        { type: 'send', args: { signal }, children: [] },
      ]
      const keys = [{ name: slot, type: 'enum', values: [text], initial: { text } }]
      const document = {
        trees: [{ name: tree, params: [], keys, root: { type: 'sequence', args: {}, children } }],
        models: [],
      }
      for (const format of FORMATS) {
        const seen = []
        const ports = Object.fromEntries([[port, input(key.opaque())]])
        const game = [effect(leaf, { ports, run: (_eid, _ctx, io) => seen.push(io[port]) })]
        const loaded = loadTree(printTree(document, format), { leaves: game })
        const agent = agentOf(loaded)
        expect(JSON.stringify(treesOf(loaded.document))).toBe(
          JSON.stringify(treesOf(parseTree(printTree(document, 'json')))),
        )
        expect([agent.tick(), seen, agent.get(slot)]).toEqual(['S', [text, text], text])
        expect(generateSource(loaded.table, false)).not.toContain('throw 1')
      }
      expect(printTree(document, 'mermaid').split('\n')).toHaveLength(9)
    }),
    runs(300),
  )
})

test('any source is printed so that it reads back', () => {
  fc.assert(
    fc.property(awkwardText, (source) => {
      const children = [
        { type: 'when', args: { test: source }, children: [] },
        { type: 'action', id: 'a', args: { p: source, _skipIf: source }, children: [] },
      ]
      const wait = { type: 'wait', args: { seconds: source }, children: [] }
      const root = { type: 'ifThenElse', args: {}, children: [...children, wait] }
      const document = { dialect: 'btcpp', trees: [{ name: 'a', params: [], keys: [], root }], models: [] }
      for (const format of FORMATS)
        expect(treesOf(parseTree(printTree(document, format)))).toEqual(document.trees)
    }),
    runs(500),
  )
})

const imported = xml(
  `<Sequence _while="a < 3 && b"><Script code="a := (1 + 2) * 3; b = a > 1 ? 'x' : 'y'"/><Parallel success_count="-1"><SubTree ID="Sub" p="{a}" _autoremap="true"/>
  <Switch2 variable="{a}" case_1="1" case_2="x"><hurt/><Sleep msec="{t}"/><RunOnce><shout/></RunOnce></Switch2></Parallel></Sequence>`,
  `<BehaviorTree ID="Sub"><Repeat num_cycles="2"><SetBlackboard value="{p}" output_key="q"/></Repeat></BehaviorTree>
  <TreeNodesModel><Condition ID="hurt"><input_port name="x" default="1">x</input_port></Condition></TreeNodesModel>`,
)
const runnable = xml(
  `<Sequence><Script code="n := 2; k := 'x'"/><Repeat num_cycles="{n}"><SubTree ID="Sub" name="one" p="{k}" q="1.5"/></Repeat></Sequence>`,
  `<BehaviorTree ID="Sub"><Switch2 variable="{p}" case_1="1" case_2="x"><hurt _skipIf="q"/><Sleep msec="100"/><shout/></Switch2></BehaviorTree>`,
)
const samples = [fixture('every-node.bt'), imported, runnable].flatMap((text) =>
  FORMATS.map((format) => printTree(parseTree(text), format)),
)

/** Whether it exports. If so, the export has to read back. */
function isExported(document, format) {
  let text: string
  try {
    text = printTree(document, format)
  } catch (error) {
    if (!(error instanceof TreeFileError && error.place)) throw error
    return false
  }
  expect(() => parseTree(text)).not.toThrow()
  return true
}

test('a damaged file loads and converts, or is refused with a place', () => {
  let exported = 0
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.oneof(fc.nat(), fc.constantFrom('', '\n', '-1', '1e999', '()', 'null', '[', ...AWKWARD)),
  )
  fc.assert(
    fc.property(
      fc.constantFrom(...samples),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      (sample, edits) => {
        const tokens = sample.match(/\w+|\s+|./gs)
        for (const [at, count, by] of edits)
          tokens.splice(
            at % tokens.length,
            count % 2,
            typeof by === 'number' ? tokens[by % tokens.length] : by,
          )
        const text = tokens.join('')
        const hasError = lintTree(text, { leaves }).some(({ severity }) => severity === 'error')
        try {
          const document = parseTree(text)
          for (const format of ['bt', 'json'])
            expect(treesOf(parseTree(printTree(document, format)))).toEqual(treesOf(document))
          if (document.dialect)
            for (const format of ['xml', 'xml3']) exported += Number(isExported(document, format))
          loadTree(text, { leaves }).program(false)
          expect(hasError).toBe(false)
        } catch (error) {
          if (!(error instanceof TreeFileError)) throw error
          expect([error.place?.line > 0, hasError], error.message).toEqual([true, true])
        }
      },
    ),
    runs(2250),
  )
  expect(exported).toBeGreaterThan(10)
})

test('any script compiles to valid code, or is refused', () => {
  const token = fc.constantFrom(
    ...`a @b 1 0x1f 2.5 'x' true ( ) ( ) ? : ; := = += + - * / .. < <= == && || | & ^ ! ~ @ '`.split(' '),
  )
  let compiled = 0
  fc.assert(
    fc.property(fc.array(token, { minLength: 1, maxLength: 7 }), (tokens) => {
      try {
        loadTree(xml(`<Script code="${tokens.join(' ')}"/>`)).program(false)
        compiled++
      } catch (error) {
        if (!(error instanceof TreeFileError)) throw error
      }
    }),
    runs(3000),
  )
  expect(compiled).toBeGreaterThan(50)
})
