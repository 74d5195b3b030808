import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import * as bt from 'bt-ecs'
import { leavesOf, lintTree, loadTree, parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import { describe, expect, test } from 'vitest'
import { createJsonSchema } from '../../src/formats/json/schema.ts'
import { generateSource } from '../../src/tick/generate.ts'
import { compileShape, randomShape } from '../support/random-tree.ts'
import { agentOf, fixture, leaves, withoutPlaces, xml } from './support.ts'

const FORMATS = ['bt', 'json', 'xml']
const everyNode = fixture('every-node.bt')
const plain = (text, options?) => withoutPlaces({ ...parseTree(text, options), models: [] })

describe('every form is the same tree', () => {
  test('the fixture prints as it was written', () => {
    for (const format of [...FORMATS, 'xml3'])
      expect(printTree(plain(printTree(parseTree(everyNode), format)))).toBe(everyNode)
  })

  test('a random tree built in code gives the same tick function from each format', () => {
    for (let seed = 1; seed <= 60; seed++) {
      const tree = compileShape(randomShape(seed, 40))
      const [source, names] = [generateSource(tree.table, false), tree.nodes.map(({ name }) => name)]
      for (const format of FORMATS) {
        const loaded = loadTree(printTree(tree, format), { leaves: leavesOf(tree) })
        // XML has no empty composites, so there they are AlwaysSuccess and AlwaysFailure.
        if (
          format === 'xml' &&
          tree.nodes.some(({ kind, children }) => kind.arity[1] > 1 && !children.length)
        )
          continue
        expect(generateSource(loaded.table, false), `${seed} ${format}`).toBe(source)
        expect(loaded.nodes.map(({ name }) => name)).toEqual(names)
      }
    }
  })

  test('different leaves of one name, functions and constants survive printing', () => {
    const seen = []
    const say = (word) =>
      bt.effect('say', {
        ports: { what: bt.input(bt.key.opaque()) },
        run: (_e, _c, { what }) => seen.push([word, what]),
      })
    const map = new Map()
    const root = bt.memorySequence(
      say('a').with({ what: bt.constant('x y') }),
      say('b').with({ what: map }),
      bt.wait(() => 0.1),
    )
    const tree = bt.compile(root)
    expect(agentOf(loadTree(printTree(tree), { leaves: leavesOf(tree) })).tick(2)).toBe('RS')
    expect(seen).toEqual([
      ['a', 'x y'],
      ['b', map],
    ])
  })

  test('XML from code has a model for Groot2', () => {
    const text = printTree(
      bt.compile(bt.sequence(leaves.hurt, bt.cooldown(2, leaves.goTo.with({ place: { x: 1, y: 2 } })))),
      'xml',
    )
    expect(text).toContain('<Condition ID="hurt"/>')
    expect(text).toContain('<input_port name="speed" type="number" default="1"/>')
    expect(text).toMatch(/<Decorator ID="bt_cooldown">\s*<input_port name="seconds">/)
  })

  test('XML survives an editor that keeps only nodes and their ports, and writes empty ones', () => {
    const saved = printTree(parseTree(everyNode), 'xml').replace(/ (_\w+|main_tree_to_execute)="[^"]*"/g, '')
    expect(printTree(plain(saved))).toBe(everyNode)
    expect(saved).toContain('<inout_port name="pace" type="number" default="1"/>')
    const [empty, absent] = [' pace=""', ''].map((port) =>
      generateSource(loadTree(saved.replace(' pace="2"', port), { leaves }).table, false),
    )
    expect(empty).toBe(absent)
    expect(printTree(parseTree('say name=1'), 'xml')).not.toContain('<inout_port name="name"')
  })

  test('Mermaid', () => {
    expect(printTree(parseTree('sequence\n  when a < 3\n  "%%{x}%% <b>"'), 'mermaid')).toBe(`flowchart TD
  subgraph tree0["tree"]
    direction TB
    n0["sequence"]
    n0 --> n1(["when a #60; 3"])
    n0 --> n2("#34;#37;#37;#123;x#125;#37;#37; #60;b#62;#34;")
  end
`)
  })

  test('the JSON Schema is current, and accepts what is printed', () => {
    const schema = JSON.parse(readFileSync(new URL('../../tree.schema.json', import.meta.url), 'utf8'))
    expect(schema, 'run packages/bt-ecs/scripts/write-schema.ts').toEqual(createJsonSchema())
    const isValid = new Ajv({ strictTypes: false }).compile(schema)
    expect(isValid(JSON.parse(printTree(parseTree(everyNode), 'json')))).toBe(true)
    for (const root of [
      { type: 'wiat' },
      { type: 'wait' },
      { type: 'action' },
      { type: 'invert' },
      { type: 'fail', args: { x: 1 } },
    ])
      expect(isValid({ trees: [{ name: 'a', root }] }), root.type).toBe(false)
  })
})

describe('binding', () => {
  test('plain functions take their kind from the mark', () => {
    const calls = []
    const game = { hurt: () => true, shout: () => calls.push('shout'), flee: () => bt.Status.Running }
    const tree = loadTree('sequence\n  hurt?\n  shout!\n  flee', { leaves: game, file: 'ai/guard.bt' })
    expect([agentOf(tree).tick(), calls, tree.name]).toEqual(['R', ['shout'], 'guard'])
    expect(tree.places[3]).toEqual({ file: 'ai/guard.bt', line: 4, column: 3 })
  })

  test("a key keeps the game's column", () => {
    const hp = new Float32Array(8).fill(10)
    const blackboard = { health: bt.key.number({ column: hp }) }
    expect(
      agentOf(loadTree('blackboard\n  game health: number = 99\nwhen health == 10', { blackboard })).tick(),
    ).toBe('S')
    expect(() => loadTree('blackboard\n  health: boolean\nfail', { blackboard })).toThrow(
      /2:3: key "health" is agent boolean here/,
    )
  })

  test('each agent gets its own copy of an initial object', () => {
    const tree = loadTree('blackboard\n  bag: opaque = []\nfail')
    const [first, second] = [agentOf(tree), agentOf(tree)]
    first.get('bag').push(1)
    expect([first.get('bag'), second.get('bag')]).toEqual([[1], []])
  })

  test.each([
    ['t/m.bt', '../../x.bt', '../x.bt'],
    ['/m.bt', '../../x.bt', '/x.bt'],
    ['t//m.bt', 'a//../x.bt', 't/x.bt'],
    ['C:\\t\\m.bt', '..\\..\\x.bt', 'C:/x.bt'],
    ['file:///t/m.bt', './x.bt', 'file:///t/x.bt'],
  ])('from %s, %s is %s', (file, path, expected) => {
    const { trees } = parseTree(`include ${JSON.stringify(path)}\nfail`, { file, read: () => 'succeed' })
    expect(trees[0].place.file).toBe(expected)
  })

  test('includes are relative to the file that has them, in any format', () => {
    const files = {
      'ai/parts/a.bt': 'include "../b.json"\ntree a\n  subtree b',
      'ai/b.json': printTree(parseTree('tree b\n  fail'), 'json'),
    }
    expect(
      agentOf(
        loadTree('include "parts/a.bt"\nsubtree a', { file: 'ai/main.bt', read: (file) => files[file] }),
      ).tick(),
    ).toBe('F')
  })
})

describe('files as people save them', () => {
  const VARIANTS = {
    crlf: (text) => text.replaceAll('\n', '\r\n'),
    cr: (text) => text.replaceAll('\n', '\r'),
    bom: (text) => `\uFEFF${text}`,
    tabs: (text) => text.replaceAll('  ', '\t'),
    wide: (text) => text.replaceAll('  ', '    '),
    blanks: (text) => `\n${text.replaceAll('\n', ' \n\t\n')}`,
  }
  test.each(Object.keys(VARIANTS))('%s', (variant) => {
    for (const format of FORMATS)
      expect(plain(VARIANTS[variant](printTree(parseTree(everyNode), format)))).toEqual(plain(everyNode))
  })

  test('comments, spacing, no-break spaces and decomposed accents in .bt', () => {
    const loose = "# top\nsequence # note\n\u00a0\u00a0fa\u0302che\u0301 ?\n      # stray\n  go a = 1, b='#'"
    expect(plain(loose)).toEqual(plain('sequence\n  fâché?\n  go a=1 b="#"'))
  })

  test('comments and trailing commas in JSON', () => {
    expect(plain('// note\n{"trees": [{"name": "a", "root": {"type": "fail"},}]}')).toEqual(
      plain('tree a\n  fail'),
    )
  })

  test('bare && and <, and dashes in comments, in XML', () => {
    const loose = `<!-- a -- b="c -->${xml('<a _while="x && y < 1 &amp;&amp; z" name="😀"/>')}`
    expect(parseTree(loose).trees[0].root.args).toEqual({ _while: 'x && y < 1 && z' })
  })
})

describe('errors give place and cause', () => {
  test.each([
    ['sequence\n    hurt?\n  shout!', /3:3: this line is indented like none/],
    ['sequence\n\thurt?\n  shout!', /3:3: this line and line 2 mix tabs and spaces/],
    ['hurt?\nshout!', /2:1: a tree has one top node/],
    ['selecter\n  hurt?', /1:1: unknown node "selecter"; did you mean "selector"/],
    ['Sequence\n  hurt?', /did you mean "memorySequence"/],
    ['sequence\n  hrut?', /2:3: unknown node "hrut"; did you mean "hurt"/],
    ['sequence:\n  hurt?', /1:9: a colon makes/],
    ['cooldown\n  hurt?', /1:1: cooldown needs its argument "seconds"/],
    ['cooldown 1', /cooldown takes 1 child, but has 0/],
    ['sequence\n  wait -1', /2:3: the time in seconds must be/],
    ['shout!\n  hurt?', /shout takes no children/],
    ['goTo\n  hurt?', /1:1: "goTo" has children here/],
    ['goTo place=(1, 2) sped=1', /unknown port "sped"; did you mean "speed"/],
    ['goTo 3', /1:6: unexpected "3"/],
    ['goTo place="x', /1:12: the text that begins with " is not closed/],
    ['goTo place=(1, 2', /1:12: this \( is not closed/],
    ['blackboard\n  health: number\nwhen helth < 3', /3:1: unknown key "helth"; did you mean "health"/],
    ['blackboard\n  health: number\nwhen health = 3', /3:\d+: .*==/],
    ['blackboard\n  health: numbr\nfail', /2:11: unknown type "numbr"; did you mean "number"/],
    ['blackboard\n  a: number = yes\nfail', /2:3: the initial value of key "a"/],
    ['blackboard\n  a: number\n  a: number\nfail', /3:3: key "a" is already defined/],
    ['guard abort=all\n  hurt?\n  fail', /abort must be one of none, self/],
    ['guard\n  wait 1\n  fail', /2:3: a guard's test has to finish at once/],
    [
      'stateMachine\n  state idle\n    goto idel on=done\n    fail',
      /3:5: unknown state "idel"; did you mean "idle"/,
    ],
    ['sequence\n  case a\n    fail', /2:3: case has to be a child of switchOn/],
    ['tree a\n  fail\ntree b\n  fail', /3:1: say which tree is the main one/],
    ['wiat 3', /did you mean "wait"/],
    [
      '<root><BehaviorTree><a/></BehaviorTree><BehaviorTree><b/></BehaviorTree></root>',
      /needs the attribute ID/,
    ],
    [xml('<bt_tree format="2"><a/></bt_tree>'), /in this release, the format must be 1/],
    ['format 2\nfail', /1:1: in this release, the format must be 1/],
    ['# nothing', /1:1: the file holds no tree/],
    ['{\n  "trees": [}', /2:13: invalid JSON/],
    [
      '{"trees": [{"name": "a",\n "root": {"type": "fail", "chidren": []}}]}',
      /2:38: unknown field "chidren"; did you mean "children"/,
    ],
    ['<root>\n  <BehaviorTree>\n</root>', /\d:\d+: invalid XML: .*BehaviorTree/],
    [xml('<Sequence name="😀">\n  <Inverter/></Sequence>'), /2:3: Inverter takes 1 child/],
    [xml('<Sleep msec="soon"/>'), /msec must be a number or a \{key\}/],
  ])('%j', (text, message) => {
    const load = () => loadTree(text, { leaves, file: 'a.bt' })
    expect(load).toThrow(TreeFileError)
    expect(load).toThrow(new RegExp(`^(?=a\\.bt:\\d+:\\d+: ).*${message.source}`))
  })
})

describe('limits', () => {
  const nested = (depth) =>
    Array.from({ length: depth }, (_, i) => `${' '.repeat(i)}${i < depth - 1 ? 'invert' : 'fail'}`).join('\n')

  test('256 levels load in every format, and more do not', () => {
    for (const format of FORMATS)
      expect(
        agentOf(
          loadTree(printTree(parseTree(`tree a\n ${nested(256).replaceAll('\n', '\n ')}`), format)),
        ).tick(),
      ).toBe('S')
    const deep = [
      nested(257),
      xml(`${'<Inverter>'.repeat(50_000)}<a/>${'</Inverter>'.repeat(50_000)}`),
      `{"trees":[{"name":"a","root":${'{"type":"invert","children":['.repeat(50_000)}{"type":"fail"}${']}'.repeat(50_000)}}]}`,
    ]
    for (const text of deep) expect(() => loadTree(text)).toThrow(/limited to 256 levels/)
  })

  test('a file that is too large is refused before it is parsed', () => {
    const many = (part) => part.repeat(1_100_000)
    for (const text of [`sequence\n${many(' a\n')}`, xml(many('<a/>')), `{"trees":[${many('1,')}]}`])
      expect(() => parseTree(text)).toThrow(/limited to 1000000 words and signs/)
    expect(() => parseTree('a\n'.repeat(200_001))).toThrow(/limited to 200000 lines/)
    const script = `<BehaviorTree ID="S"><Script code="${'a:=1;'.repeat(1900)}"/></BehaviorTree>`
    expect(() => loadTree(xml(`<Sequence>${'<SubTree ID="S"/>'.repeat(1000)}</Sequence>`, script))).toThrow(
      /limited to 4000000 characters of arguments/,
    )
  })

  test('keys, ports and arguments that multiply are refused', () => {
    const many = (part) => Array.from({ length: 2000 }, (_, i) => part.replace('#', i)).join('')
    const uses = `sequence\n${many(' subtree t\n')}tree t\n`
    for (const text of [
      `${uses} blackboard\n${many('  k#: number\n')} fail`,
      `${uses} a ${many('k#="" ')}`,
      `${uses} a\nnodes\n action a\n${many('  input p#\n')}`,
      `dialect btcpp\n${uses} a\nnodes\n subtree t\n${many('  input p# default=1\n')}`,
    ])
      expect(() => loadTree(text)).toThrow(/:\d+:\d+: a tree is limited to 300000 keys, ports and arguments/)
  })

  test('parameters that double at each level are refused', () => {
    const level = (i) => `tree t${i}(a: number, b: number)\n subtree t${i + 1} a=a+b b=a+b\n`
    const levels = Array.from({ length: 60 }, (_, i) => level(i)).join('')
    const text = `subtree t0 a=1 b=random()\n${levels}tree t60(a: number, b: number)\n when a > b`
    expect(lintTree(text)).toMatchObject([{ severity: 'error', reason: expect.stringMatching(/limited to/) }])
  })

  test('a message does not repeat a huge name', () => {
    expect(() => loadTree('a'.repeat(100_000))).toThrow(
      /^tree:1:1: unknown node "a{1,300} … a{1,300}"; supply/,
    )
  })

  test('a file that is cut off anywhere loads, or is refused with a place', () => {
    for (const format of FORMATS) {
      const text = printTree(parseTree(everyNode), format).trimEnd()
      for (let end = 0; end < text.length; end += 37) {
        const errors = lintTree(text.slice(0, end), { leaves }).filter(({ severity }) => severity === 'error')
        // The first lines of a .bt file are a .bt file.
        if (format !== 'bt') expect(errors, `${format} ${end}`).toHaveLength(1)
        for (const { place } of errors) expect(place.line).toBeGreaterThan(0)
      }
    }
  })

  test('cycles and subtrees that multiply are refused', () => {
    expect(() => loadTree('include "b"\nfail', { file: 'a', read: () => 'include "./a"' })).toThrow(
      'b:1:1: the files include each other: a > b > a',
    )
    expect(() => loadTree('tree a\n  subtree b\ntree b\n  subtree a')).toThrow(
      '4:3: a tree cannot contain itself: a > b > a',
    )
    const doubling = Array.from(
      { length: 60 },
      (_, i) => `tree t${i}\n  sequence\n    subtree t${i + 1}\n    subtree t${i + 1}\n`,
    )
    expect(() => loadTree(`${doubling.join('')}tree t60\n  fail`)).toThrow(/limited to 32000 nodes/)
    expect(() => parseTree(' '.repeat(10_000_001))).toThrow(/limited to 10000000 characters/)
    expect(() => loadTree(xml(`<Script code="${'(1<'.repeat(30)}1${'<1)'.repeat(30)}"/>`))).toThrow(
      /script is limited/,
    )
  })
})
