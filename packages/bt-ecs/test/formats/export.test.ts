import { loadTree, parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import { describe, expect, test } from 'vitest'
import { agentOf, fixture, leaves, withoutPlaces, xml } from './support.ts'

/** Trees are written on one line here, with " ¦" for each line break. */
const documentOf = (text) => parseTree(`dialect btcpp\n${text.replaceAll(' ¦', '\n')}`)
const exported = (text, format = 'xml') => printTree(documentOf(text), format)

function refusalOf(text, format = 'xml') {
  try {
    exported(text, format)
  } catch (error) {
    if (error instanceof TreeFileError) return error
    throw error
  }
}

/** It is refused at this line of the text, with a remedy, and its mended form is not. */
function expectRefusal(text, line, reason, mended, format = 'xml') {
  expect(refusalOf(text, format)).toMatchObject({
    place: { line: line + 1 },
    reason: expect.stringMatching(reason),
    remedy: expect.stringMatching(/\w/),
  })
  expect(refusalOf(mended, format)).toBeUndefined()
}

const SEQUENCE = 'memorySequence ¦ '
const SKIPPED = 'a _skipIf="true"'
const typed = (direction, type) => `nodes ¦ action a ¦  ${direction} p type=${type} ¦`

describe('is spelt as BehaviorTree.CPP reads it', () => {
  test.each([
    ['Switch2 variable=k case_1="1" ¦ a ¦ b ¦ c', '<Switch2 variable="{k}" case_1="1">'],
    ['SetBlackboard output_key=k value="5"', '<SetBlackboard output_key="k" value="5"/>'],
    ['a p="true"', '<a p="true"/>'],
    ['Repeat 1e1 ¦ a', 'num_cycles="10"'],
    ['Repeat forever ¦ a', 'num_cycles="-1"'],
    ['Timeout forever ¦ a', 'msec="0"'],
    ['Sleep +2.5e2', 'msec="250"'],
    ['goTo place=(1, 2.5)', '<goTo place="1;2.5"/>'],
    [`${typed('input', 'int')}a p=1e3`, '<a p="1000"/>'],
    [`${typed('input', 'double')}a p=" 1.5"`, '<a p="1.5"/>'],
    [`${typed('input', 'bool')}a p="tRUE"`, '<a p="true"/>'],
    [`${typed('input', 'double')}a p=""`, '<a/>'],
    [`${typed('output', 'double')}a p="k"`, '<a p="{k}"/>'],
    ['a _skipIf=""', '<a/>'],
    ['sequence ¦ _ready?', '<_ready/>'],
    ['sequence ¦ near? ¦ near', '<near _type="action"/>'],
    ['sequence ¦ "go-to" "max-speed"=2', '<go-to max-speed="2"/>'],
    ['sequence ¦ Tür_öffnen größe=1', '<Tür_öffnen größe="1"/>'],
    ['ScriptCondition "ammo"', 'code="ammo != 0"'],
    ['ScriptCondition "n := 3; n && !n"', 'code="n := 3; n != 0 &amp;&amp; !n"'],
    ['a _while="n := -1"', '_while="(n := -1) != 0"'],
    ['subtree s p=false ¦tree s ¦ ScriptCondition "!p"', 'code="!(p != 0)"'],
    ['Script "k := \\"a\\""', `code="k := 'a'"`],
    ['Script "c ? a := 1 : b := 2"', 'code="c ? a := 1 : (b := 2)"'],
    ['a _skipIf="done  ||\\n(n<3)" _post="done := true"', '_skipIf="done  ||&#10;(n&lt;3)"'],
  ])('%s', (text, written) => {
    const printed = exported(text)
    expect(printed).toContain(written)
    expect(printed).not.toMatch(/_args|bt_|<!--/)
  })

  test('effects and the module of leaves need no node of ours', () => {
    const text = exported(`leaves "./leaves.ts" ¦${SEQUENCE}shout! ¦ hurt? ¦ goTo place=(1, 2)`)
    expect(text).not.toContain('bt_')
    const document = parseTree(text)
    expect([document.leaves, document.trees[0].root.children.map(({ type }) => type)]).toEqual([
      './leaves.ts',
      ['effect', 'condition', 'action'],
    ])
    expect(agentOf(loadTree(text, { leaves })).tick()).toBe('F')
  })

  test('version 3 gets no attribute of ours, and the defaults that it would not apply', () => {
    expect(exported('sequence ¦ near? ¦ near', 'xml3')).not.toContain('_type')
    const text = 'nodes ¦ subtree s ¦  input p default="5" ¦subtree s ¦tree s ¦ a v=p'
    expect(exported(text, 'xml3')).toContain('<SubTreePlus ID="s" p="5"/>')
    expect(exported(text)).toContain('<SubTree ID="s"/>')
  })
})

describe('is refused', () => {
  test.each([
    ['cooldown 2 ¦ a', 1, /has no cooldown/, 'Timeout 2 ¦ a'],
    ['blackboard ¦ n: number ¦a', 2, /no place to declare "n"/, 'a'],
    ['tree Root ¦ a', 1, /"Root" is reserved/, 'tree Main ¦ a'],
    ['tree Sequence ¦ a', 1, /reserved or is that of a node/, 'tree BehaviorTree ¦ a'],
    ['tree a ¦ a', 1, /is that of a node/, 'tree b ¦ a'],
    ['tree "my tree" ¦ a', 1, /allows no tree the name/, 'tree "my-tree" ¦ a'],
    [`${SEQUENCE}"AlwaysFailure"`, 2, /meaning of its own for "AlwaysFailure"/, `${SEQUENCE}"SequenceStar"`],
    [`${SEQUENCE}a ¦ a ¦  b`, 3, /know "a" as one action/, `${SEQUENCE}a ¦ c ¦  b`],
    ['sequence ¦ "2go"', 2, /directly in a ReactiveSequence/, `${SEQUENCE}"2go"`],
    [
      'sequence ¦ AsyncSequence ¦  a ¦ AsyncSequence ¦  a',
      4,
      /one AsyncSequence/,
      'sequence ¦ AsyncSequence ¦  a ¦ memorySequence ¦  AsyncSequence ¦   a',
    ],
    [
      `${SEQUENCE}x: subtree s ¦ invert ¦  x: subtree s ¦tree s ¦ a`,
      4,
      /second subtree with the label "x"/,
      `${SEQUENCE}x: subtree s ¦ subtree s ¦ subtree s ¦tree s ¦ x: subtree t ¦tree t ¦ a`,
    ],
    ['BlackboardCheckInt value_A=1 value_B=1 ¦ a', 1, /version 4 .* has no/, 'Precondition "1 == 1" ¦ a'],
    ['Parallel success_count=0 ¦ a', 1, /threshold/, 'Parallel success_count=1 ¦ a'],
    ['a name=1', 1, /allows no port the name "name"/, 'a label=1'],
    ['a p="{x}"', 1, /take the text "\{x\}" for the name of a key/, 'a p="json:{}"'],
    ['a p=1..3', 1, /take 1..3 for the name of a key/, 'a p=2'],
    ['Sleep patience()', 1, /take patience\(\) for the name of a key/, 'Sleep patience'],
    ['a p=x + 1', 1, /not the name of a key/, 'a p=x'],
    ['a p=+5', 1, /does not read \+5/, 'a p="+5"'],
    ['Sleep 0.5', 1, /of type unsigned, which cannot hold "0.5"/, 'Sleep 1'],
    ['Sleep forever', 1, /no endless msec/, 'Sleep 4000000000'],
  ])('where BehaviorTree.CPP would not load or would misread %s', (text, line, reason, mended) =>
    expectRefusal(text, line, reason, mended),
  )

  test.each([
    ['Script "n := 1; n += 0.5"', 1, /may be an integer/, 'Script "n := 1.0; n += 0.5"'],
    [
      `${SEQUENCE}Script "b = c" ¦ Script "b := 0; c := a; a := 1 / 3"`,
      2,
      /"b" may be an integer/,
      `${SEQUENCE}Script "b = c" ¦ Script "b := 0; c := a; a := 1 * 3"`,
    ],
    [
      'subtree s n=1 ¦tree s ¦ Script "n /= 2"',
      3,
      /may be an integer/,
      'subtree s n=1.0 ¦tree s ¦ Script "n /= 2"',
    ],
    [
      `${typed('output', 'double')}a p=k _onHalted="k := 0"`,
      4,
      /may be an integer/,
      `${typed('output', 'double')}a p=k _onHalted="k := 0.0"`,
    ],
    [
      `${SEQUENCE}SetBlackboard output_key=k value=1 ¦ Script "k += 1"`,
      3,
      /does not turn text into a number/,
      `${SEQUENCE}Script "k := 1" ¦ Script "k += 1"`,
    ],
    [`Script "k := 'a'; k := 1"`, 1, /both text and numbers/, `Script "k := 'a'; k += 'b'"`],
    [`Script "k := 'a' .. 1.5"`, 1, /1\.000000/, `Script "n := 1; n += 1; k := 'a' .. n"`],
    [`Script "k := 'a' ? 1 : 2"`, 1, /text before \?/, `Script "k := 'a' != '' ? 1 : 2"`],
    ['Script "größe := 1"', 1, /cannot spell "größe"/, `Script "size := 'größe'"`],
    [
      `${SEQUENCE}Script "k := 'a'" ¦ SetBlackboard output_key=k value="b"`,
      3,
      /would empty "k"/,
      `${SEQUENCE}Script "k := 'a'" ¦ Script "k := 'b'"`,
    ],
    [
      `${SEQUENCE}SetBlackboard output_key=t value=1e3 ¦ Sleep t`,
      2,
      /read "1e3" as type unsigned/,
      `${SEQUENCE}SetBlackboard output_key=t value=1000 ¦ Sleep t ¦ Script "t += 1"`,
    ],
    ['Sleep t _post="t := 1 / 3"', 1, /needs a whole number/, 'Sleep t _post="t := 2 * 3"'],
    [
      'Repeat n ¦ Sleep n',
      2,
      /already of type int, and this port is of type unsigned/,
      'Repeat n ¦ Repeat n ¦  a',
    ],
    ['subtree s t=100 ¦tree s ¦ Sleep t', 3, /already of type int/, 'subtree s t=t ¦tree s ¦ Sleep t'],
  ])('where its entries have types that our keys lack: %s', (text, line, reason, mended) =>
    expectRefusal(text, line, reason, mended),
  )

  test.each([
    [
      `Parallel ¦ TryCatch catch_on_halt=true ¦  ${SKIPPED} ¦  undo ¦ a`,
      2,
      /the clean-up would run/,
      'Parallel ¦ TryCatch catch_on_halt=true ¦  a _successIf="true" ¦  undo ¦ a',
    ],
    [`invert _onHalted="n := 1" ¦ ${SKIPPED}`, 1, /_onHalted would run/, `${SKIPPED} _onHalted="n := 1"`],
    [`Repeat 3 ¦ ${SKIPPED}`, 1, /keeps its count/, `${SEQUENCE}Repeat 3 ¦  ${SKIPPED}`],
    [
      `Parallel ¦ invert _failureIf="x" ¦  ${SKIPPED}`,
      2,
      /no longer tests/,
      `Parallel ¦ memorySequence ¦  invert _failureIf="x" ¦   ${SKIPPED}`,
    ],
    ['ifThenElse ¦ a ¦ b', 1, /does not reset the test/, 'ifThenElse ¦ memorySequence ¦  a ¦ b'],
    ['whileDoElse ¦ invert ¦  a ¦ b', 1, /freezes the branch/, 'whileDoElse ¦ invert ¦  a? ¦ b'],
    ['Timeout 5 ¦ Precondition "x" ¦  a', 2, /without its test/, 'Timeout 5 ¦ a _failureIf="!x"'],
    [
      'subtree s k=k ¦tree s ¦ UnsetBlackboard k',
      3,
      /would leave k/,
      'subtree s ¦tree s ¦ UnsetBlackboard k',
    ],
  ])('where it could meet a quirk: %s', (text, line, reason, mended) =>
    expectRefusal(text, line, reason, mended),
  )

  test.each([
    ['whileDoElse a? ¦ b', 1, /needs three children/, 'whileDoElse a? ¦ b ¦ fail'],
    ['a _while="x"', 1, /has no _while/, 'a'],
    ['a p=@k', 1, /no way to reach @k/, 'a p=k'],
    ['Repeat forever ¦ a?', 1, /never end its tick/, 'KeepRunningUntilFailure ¦ a?'],
    ['Timeout 5 ¦ SequenceWithMemory ¦  a', 2, /loses its place/, 'SequenceWithMemory ¦ a'],
  ])('for version 3: %s', (text, line, reason, mended) => expectRefusal(text, line, reason, mended, 'xml3'))

  test('past its limits', () => {
    const trees = Array.from({ length: 1001 }, (_, i) => `tree t${i} ¦ a`)
    expect(refusalOf(trees.join(' ¦')).reason).toMatch(/limited to 1000 trees/)
  })
})

describe('for editing', () => {
  const NOTICE = /<!-- .* not meant to run in BehaviorTree.CPP/

  test('the format groot holds what an export is refused for, and says that it is not for running', () => {
    const document = documentOf('tree Root ¦ cooldown 2 ¦  Script "n := 1; n += 0.5"')
    const text = printTree(document, 'groot')
    expect(text).toMatch(NOTICE)
    expect(withoutPlaces(parseTree(text).trees)).toEqual(withoutPlaces(document.trees))
  })

  test.each(['xml', 'xml3'])('so does %s of a tree in our own dialect', (format) => {
    expect(printTree(parseTree('wait 1'), format)).toMatch(NOTICE)
  })

  test('every node has as many children as its model allows', () => {
    const text = printTree(parseTree(fixture('every-node.bt')), 'groot')
    const uses = [...text.matchAll(/<(bt_\w+)(?: \w+="[^"]*")*(\/?)>/g)]
    expect(uses.map(([, id]) => id)).toEqual(expect.arrayContaining(['bt_goto', 'bt_gotoIf']))
    for (const [, id, isEmpty] of uses) expect(text.includes(`<Action ID="${id}"`), id).toBe(Boolean(isEmpty))
  })

  test('JSON in a port is kept, but is not exported', () => {
    const document = parseTree(xml(`<a p='{"speed": 2}'/>`))
    expect(parseTree(printTree(document, 'groot')).trees[0].root.args).toEqual({
      p: { text: '{"speed": 2}' },
    })
    expect(() => printTree(document, 'xml')).toThrow(/begin it with json:/)
  })
})
