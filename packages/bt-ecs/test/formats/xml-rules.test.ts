import { action, decorator, effect, input, key, Status } from 'bt-ecs'
import { buildTree, lintTree, loadTree, parseTree, printTree } from 'bt-ecs/formats'
import { describe, expect, test } from 'vitest'
import { agentOf, xml } from './support.ts'

// What BehaviorTree.CPP's parser, xml_parsing.cpp, does with a file.

const rootOf = (text) => parseTree(text).trees[0].root

describe('reading', () => {
  test('line breaks and tabs in an attribute are kept, and still count as lines', () => {
    expect(rootOf(xml('<Say text = "a\r\n\tb"/>')).args).toEqual({ text: { text: 'a\n\tb' } })
    expect(() => parseTree(xml('<Say text="😀\n😀" x/>'))).toThrow(/^tree:2:6: invalid XML/)
  })

  test('other elements in the root are ignored, unless they are misspelt', () => {
    expect(rootOf(xml('<Go/>', '<Notes><a/></Notes>')).id).toBe('Go')
    expect(() => parseTree(xml('<Go/>', '<BehaviourTree/>'))).toThrow(/did you mean "BehaviorTree"/)
  })

  test('the format may be a whole release number', () => {
    expect(rootOf(xml('<Go/>').replace('"4"', '"4.6.2"')).id).toBe('Go')
  })

  test('an attribute that begins with _ remaps nothing in version 4', () => {
    expect(rootOf(xml('<SubTree ID="S" _x="{a}" y="{a}"/>')).args).toEqual({ y: 'a' })
  })
})

const enums = { Calm: 1, Angry: 2 }
const mood = key.enum(['Calm', 'Angry'])

/** What the port of a leaf `Say` is given in one tick. */
function heard(spec, body, rest?) {
  const values = []
  const Say = effect('Say', {
    ports: { v: input(spec) },
    run: (_eid, _ctx, { v }) => values.push(structuredClone(v)),
  })
  agentOf(loadTree(xml(body, rest), { leaves: [Say], enums })).tick()
  return values
}

describe('literals', () => {
  test.each([
    ['1.', key.number(), 1],
    ['-.5', key.number(), -0.5],
    ['1.e2', key.number(), 100],
    ['2.5f', key.number(), 2.5],
    ['inf', key.number(), Infinity],
    ['-INFINITY', key.number(), -Infinity],
    ['Angry', key.number(), 2],
    ['2', mood, 'Angry'],
    ['1.;2f;', key.vector(), { x: 1, y: 2 }],
    ['json:[1, 2, 3]', key.vector3(), { x: 1, y: 2, z: 3 }],
    ['json:{"y": 2, "x": 1}', key.vector(), { x: 1, y: 2 }],
    ['{"speed": 2}', key.opaque(), '{"speed": 2}'],
    ['{"speed":2}', key.opaque(), '{"speed":2}'],
  ])('%s is read by a port, and also by way of a subtree or a SetBlackboard', (text, spec, value) => {
    const use = '<Say v="{p}"/>'
    expect(heard(spec, `<Say v='${text}'/>`)).toEqual([value])
    expect(
      heard(spec, `<SubTree ID="S" p='${text}'/>`, `<BehaviorTree ID="S">${use}</BehaviorTree>`),
    ).toEqual([value])
    expect(heard(spec, `<Sequence><SetBlackboard output_key="p" value='${text}'/>${use}</Sequence>`)).toEqual(
      [value],
    )
  })

  test.each([
    ['information', key.number()],
    ['nan', key.number()],
    ['3', mood],
    ['1;2;3', key.vector()],
    ['json:{"x": 1}', key.vector()],
  ])('%s is refused', (text, spec) => {
    expect(() => heard(spec, `<Say v='${text}'/>`)).toThrow(/port "v" must be of type/)
  })

  test('our own dialect does not ignore the end of a number', () => {
    const Say = effect('Say', { ports: { v: input(key.number()) }, run() {} })
    expect(() => loadTree('Say! v="1,5"', { leaves: [Say] })).toThrow(/must be of type number/)
  })

  test.each([
    ['<Sleep msec="500ms"/>', '500'],
    ['<Sleep msec="500."/>', '500'],
    ['<Repeat num_cycles="2.5"><a/></Repeat>', '2'],
  ])('the integer in %s is %s', (body, integer) => {
    expect(Object.values(rootOf(xml(body)).args)).toEqual([integer])
  })

  test("a key's name may have spaces in it", () => {
    const body = '<Sequence><SetBlackboard output_key="my key" value="3"/><Say v="{my key}"/></Sequence>'
    expect(heard(key.number(), body)).toEqual([3])
  })
})

describe('scripts', () => {
  const after = (code, blackboard = {}) => {
    const one = agentOf(loadTree(xml(`<Script code="${code}"/>`), { enums, blackboard }))
    one.tick()
    return one.get('x')
  }

  test.each([
    ['a := 1\nx := a + 1', 2],
    ['a := 1 x := a + 1;; x += 1', 3],
    ['x := 3\n- 1', 2],
    ['(x) := 4', 4],
    ['@1 := 5; x := @1', 5],
    ['x := ~1.5', -2],
    ["x := 'Angry' == Angry", true],
    ["x := '2.5f' > 2", true],
    ["x := 1; x = 'Angry'", 2],
    ['x := 0; 0 < (x += 1) < 5', 1],
    ['x := 0; 2 < 1 < (x += 1)', 0],
    ['n := 0; x := 0 < (n += 1) < (n += 1) <= 2', true],
  ])('%j leaves %j', (code, value) => expect(after(code)).toBe(value))

  test('an enum key takes, and equals, the number of its choice', () => {
    expect(after('mood = Angry; x := mood == Angry', { mood })).toBe(true)
  })

  test.each(['x := 3x', 'x := 0x', 'x := 1e', 'x := 1.', 'x := 1.5.2', '; x := 1', 'x := 1, 2'])(
    '%s is refused, as it is there',
    (code) => expect(() => after(code)).toThrow(/^tree:1:\d+: expected/),
  )
})

test('to a Switch, a boolean is a number, and only text is "true"', () => {
  const choose = `<Switch2 variable="{v}" case_1="true" case_2="1"><Script code="@x := 'true'"/>
    <Script code="@x := '1'"/><Script code="@x := 'default'"/></Switch2>`
  const chosen = (text, value, blackboard = {}) => {
    const one = agentOf(loadTree(text, { blackboard }))
    if (value !== undefined) one.set('v', value)
    return one.tick() && one.get('x')
  }
  expect([true, false, 'true'].map((value) => chosen(xml(choose), value))).toEqual(['1', 'default', 'true'])
  expect(chosen(xml(choose), true, { v: key.boolean() })).toBe('1')
  const passed = xml('<SubTree ID="S" v="true"/>', `<BehaviorTree ID="S">${choose}</BehaviorTree>`)
  expect(chosen(passed, undefined)).toBe('true')
})

describe("a game's node with the ID of one that its version lacks", () => {
  const old = (body, rest = '') => xml(body, rest).replace(' BTCPP_format="4"', '')
  const seen = []
  const sleepWith = (port) =>
    effect('Sleep', { ports: { [port]: input(key.number()) }, run: (_eid, _ctx, io) => seen.push(io[port]) })

  test.each([
    ['<Action ID="Sleep" seconds="5.0"/>', 'seconds'],
    ['<Sleep msec="5"/>', 'msec'],
  ])('%s is the leaf that the game supplies', (body, port) => {
    const leaves = [sleepWith(port)]
    const tree = buildTree(parseTree(old(body)), { leaves })
    expect([agentOf(tree).tick(), seen.splice(0)]).toEqual(['S', [5]])
    for (const format of ['bt', 'json', 'groot', 'xml3'])
      expect([agentOf(loadTree(printTree(tree, format), { leaves })).tick(), seen.splice(0)]).toEqual([
        'S',
        [5],
      ])
    expect(() => printTree(tree, 'xml')).toThrow(/meaning of its own for "Sleep"/)
  })

  test('the built-in node serves where the game has none, and always in its own version', () => {
    expect(agentOf(loadTree(old('<Sleep msec="100"/>'))).tick(2)).toBe('RS')
    expect(agentOf(loadTree(xml('<Sleep msec="100"/>'), { leaves: [sleepWith('msec')] })).tick(2)).toBe('RS')
  })

  test('lint holds it to the ports of that leaf', () => {
    const findings = lintTree(old('<Sleep msec="5"/>'), { leaves: [sleepWith('seconds')] })
    expect(findings.map(({ rule }) => rule)).toContain('unknown-port')
  })

  test('a model stands for the game in a conversion', () => {
    const text = old('<Sleep msec="5"/>', '<TreeNodesModel><Action ID="Sleep"/></TreeNodesModel>')
    expect(rootOf(printTree(parseTree(text), 'json'))).toMatchObject({ type: 'action', id: 'Sleep' })
  })

  test('so it is for decorators, and in version 4', () => {
    const RunOnce = decorator('RunOnce', () => Status.Failure)
    expect(
      agentOf(loadTree(old('<RunOnce><AlwaysSuccess/></RunOnce>'), { leaves: { RunOnce } })).tick(),
    ).toBe('F')
    const BlackboardCheckInt = action('BlackboardCheckInt', () => Status.Running)
    expect(agentOf(loadTree(xml('<BlackboardCheckInt/>'), { leaves: [BlackboardCheckInt] })).tick()).toBe('R')
  })
})
