import { JsonError, parseTree, printTree, readJson } from 'bt-ecs/formats'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fixture } from './support.ts'

function errorOf(read) {
  try {
    read()
  } catch (error) {
    return error
  }
}

/** Every kind of token, and every kind of gap between them. */
const TYPED = String.raw`/* a */ // b
{ "text": "q\"\\\u00e9}]", "numbers": [-1.5e+3, 0, 20,], /* c */
  "words": [true, false, null], "": {}, // d
  "deep": [[{ "a": [] }]],
}`

describe('readJson', () => {
  test('gives what JSON.parse gives', () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom('', '\t'), (value, indent) => {
        const text = JSON.stringify(value, null, indent)
        expect(JSON.stringify(readJson(text).value)).toBe(JSON.stringify(JSON.parse(text)))
      }),
      { seed: 1, numRuns: 500 },
    )
  })

  test('refuses a mangled text exactly when JSON.parse does', () => {
    const plain = String.raw`{"one":"q\"\u00e9","three":[-1.5e+3,0,20],"fifteen":[true,null,{"eleven":[]}]}`
    const junk = fc.constantFrom('', ...'0-+.e"\\,:[]{}x\n\t\u00a0')
    fc.assert(
      fc.property(fc.nat(plain.length), fc.nat(3), junk, (at, cut, insert) => {
        const text = plain.slice(0, at) + insert + plain.slice(at + cut)
        fc.pre(!/,\s*[\]}]/.test(text))
        if (errorOf(() => JSON.parse(text))) expect(() => readJson(text)).toThrow(JsonError)
        else expect(readJson(text).value).toEqual(JSON.parse(text))
      }),
      { seed: 1, numRuns: 3000 },
    )
  })

  test('takes "__proto__" for a name like any other', () => {
    const { value } = readJson('{ "__proto__": { "polluted": true } }')
    expect([Object.keys(value), value.polluted]).toEqual([['__proto__'], undefined])
  })

  test.each(['\n', '\r\n', '\r'])(
    'knows where each part is, with a byte order mark and the line end %j',
    (end) => {
      const { value, placeOf } = readJson(`\ufeff${TYPED.replaceAll('\n', end)}`)
      const places = [placeOf(), placeOf(value, 'words'), placeOf(value.words, 2), placeOf(value.deep[0][0])]
      expect(places.map(({ line, column }) => `${line}:${column}`)).toEqual(['2:1', '3:12', '3:26', '4:13'])
    },
  )

  test('says of every cut that it ends too soon, and where', () => {
    for (let end = 1; end < TYPED.length; end++) {
      const text = TYPED.slice(0, end)
      for (const saved of [text, `${text}\r\n`]) {
        const { reason, place } = errorOf(() => readJson(saved))
        expect([reason, place.line], text).toEqual(['it ends too soon', text.trimEnd().split('\n').length])
      }
    }
  })

  test.each([
    [' \n', 'line 1, column 1: it is empty'],
    [
      '{ "a": 1,\n  "b": { "a": 2 },\n  "\\u0061": 1 }',
      'line 3, column 3: "a" is given twice, first on line 1',
    ],
    ['{ "a": 1\n  "b": 2 }', 'line 2, column 3: expected a comma but found "b"'],
    ['{ "a": [1 }', 'line 1, column 11: expected a comma but found "}"'],
    ['{ "a": 1 }}', 'expected the end of the file but found "}"'],
    ['{ "a": "b,\n  "c": 1 }', 'line 1, column 8: "b, is not closed on its line'],
    ['{ "a": "C:\\maps" }', 'has an escape that JSON does not allow'],
    ["{ 'a': 1 }", 'straight double quotes'],
    ['{ “a”: 1 }', 'straight double quotes'],
    ['{ a: 1 }', 'straight double quotes'],
    ['{ "a": NaN }', 'JSON has only finite numbers'],
    ['{ "a": True }', 'write true, false or null'],
    ['{\u00a0"a": 1 }', 'write a plain space'],
    ['{ # a\n}', 'a comment begins with //'],
    ['['.repeat(100_000), 'column 1001: objects and lists are limited to 1000 levels'],
  ])('gives the cause of fault %#', (text, message) => expect(() => readJson(text)).toThrow(message))
})

describe('a tree file is refused with its true cause', () => {
  const refusal = (text) => errorOf(() => parseTree(text, { file: 'a' }))?.message

  test('when it is JSON that is cut off anywhere', () => {
    const text = `// a note\n${printTree(parseTree(fixture('every-node.bt')), 'json').trimEnd()}`
    for (let end = 1; end < text.length; end += end < 500 ? 1 : 37)
      expect(refusal(text.slice(0, end))).toMatch(/^a:\d+:\d+: invalid JSON: it ends too soon$/)
  })

  const mistreevous = { type: 'root', child: { type: 'action', call: 'Purr' } }
  const tree = (root, more = '') => `{ "trees": [{ "name": "a", ${more}\n"root": ${root} }] }`

  test.each([
    ['\ufeff \r\n', 'a:1:1: the file is empty'],
    ['root {\n  action [Purr]\n}', 'this is a mistreevous definition'],
    ['/* A cat. */\nroot [Cat] while(Fed)\n{ action [Purr] }', 'this is a mistreevous definition'],
    [JSON.stringify(mistreevous), 'this is a mistreevous definition'],
    [JSON.stringify([mistreevous], null, 1), 'this is a mistreevous definition'],
    ['{ "width": 3, "layers": [] }', 'this JSON is not a tree file'],
    ['{ "type": "sequence", "children": [] }', 'this JSON is not a tree file'],
    ['[1]', 'this JSON is not a tree file'],
    ['{ "tree": [] }', 'unknown field "tree"; did you mean "trees"?'],
    ['// A cat.\nsequence\n  purr', 'a:1:1: a line cannot begin with /; a comment begins with #'],
    [tree('{ "type": "wait", "args": { "seconds": 1, "seconds": 2 } }'), 'a:2:51: "seconds" is given twice'],
    [tree('{ "type": "fail" }', '"name": "b",'), 'a:1:28: "name" is given twice'],
    ['wait seconds=1 seconds=2', 'a:1:23: "seconds" is given twice'],
    ['give item={"n": 1, "n": 2}', 'a:1:1: "{\\"n\\": 1, \\"n\\": 2}" gives a field twice'],
    ['blackboard\n  bag: opaque = [{"n": 1, "n": 2}]\nfail', 'gives a field twice'],
    ['nodes\n  action go\n    input to type=vector type=entity', 'a:3:30: "type" is given twice'],
    ['nodes\n  action go\n    input to\n    output to', 'the model of "go" has the port "to" twice'],
    ['nodes\n  action go\n  condition go', 'the model of "go" is given twice'],
  ])('when it is %j', (text, message) => expect(refusal(text)).toContain(message))

  test('but not for a leaf that is called root', () => {
    expect(refusal('sequence\n  root depth={"metres": 2}')).toBeUndefined()
  })
})

test('a long list of numbers reads as a short one does, wherever it stands', () => {
  const numbers = Array.from({ length: 200 }, (_, i) => i)
  const list = `[${numbers.join(',\n')}]`
  const file = readJson(`{ "a": ${list},\n"b": [${list}] }`)
  expect(file.value).toEqual({ a: numbers, b: [numbers] })
  expect(file.placeOf(file.value as object, 'b')).toEqual({ line: 201, column: 6 })
  expect(readJson(`["[${numbers}]"]`).value).toEqual([`[${numbers}]`])
  expect(readJson(`/* ${list} */ 1`).value).toBe(1)
  expect(readJson(`[${numbers},]`).value).toEqual(numbers)
  expect(() => readJson(list.replace('150,', '150'))).toThrow('line 152')
})
