import { action, effect, input, key, output, Status } from 'bt-ecs'
import { loadTree, parseTree, printTree } from 'bt-ecs/formats'
import { inspect } from 'bt-ecs/inspect'
import { traceTree } from 'bt-ecs/testing'
import { describe, expect, test } from 'vitest'
import { agentOf, xml } from './support.ts'

const run = (body, scripts = {}, options = {}) =>
  traceTree(xml(body), { scripts, ...options }).map(({ status, events }) => [status, ...events].join(' '))
const agent = (body, rest?, options?) => agentOf(loadTree(xml(body, rest), options))
const SKIP = '<AlwaysFailure _skipIf="true"/>'

describe('scripts', () => {
  test.each([
    ['1 + 2 * 3 - -4 / 2', 9],
    ['0x10 | 3 & 6 ^ 1', 19],
    ['~5', -6],
    ['1 < 2 < 3', true],
    ['3 > 2 > 2', false],
    ['0.1 + 0.2 == 0.3', true],
    ["'a' + 'b' .. 1", 'ab1'],
    ["'a' < 'b' && '2' == 2", true],
    ['!0 || false', true],
    ["0 ? 'a' : 1 ? 'b' : 'c'", 'b'],
    ['RED + 1', 8],
    ['2; x *= 5; x -= 1; x /= 3; x += x;', 6],
    ['1 << 0', undefined],
  ])('x := %s', (code, value) => {
    const evaluate = () => {
      const one = agent(`<Script code="x := ${code}"/>`, '', { enums: { RED: 7 } })
      one.tick()
      return one.get('x')
    }
    if (value === undefined) expect(evaluate).toThrow(/tree:1:76: expected a value but found "<"/)
    else expect(evaluate()).toBe(value)
  })

  test.each([
    ['x = 1', /entry "x" has no value/],
    ['y := x', /entry "x" has no value/],
    ["x := 'a' * 2", /needs a number, not "a"/],
    ['x := 1.5 | 1', /whole number/],
  ])('%s throws', (code, message) => expect(agent(`<Script code="${code}"/>`).tick).toThrow(message))

  test('typed keys convert', () => {
    const blackboard = { on: key.boolean(), n: key.number(), mood: key.enum(['calm', 'angry']) }
    const one = agent(`<Script code="on = 1; n = on + '2'; mood = mood == 'calm' ? 'angry' : 'none'"/>`, '', {
      blackboard,
    })
    one.tick()
    expect(['on', 'n', 'mood'].map(one.get)).toEqual([true, 3, 'angry'])
    expect(one.tick).toThrow(/key "mood" must be of type enum/)
  })

  test('a script gives the same whether or not its keys have types', () => {
    const typed = { a: key.number(), b: key.number(), on: key.boolean(), x: key.number() }
    for (const operator of '+ - * / == != < <= > >= && || & | ^'.split(' '))
      for (const [a, b] of [
        [1, 2],
        [2, 2],
        [3, 1],
        [0, 5],
      ]) {
        const results = [typed, {}].map((blackboard) => {
          const one = agent(
            `<Script code="x := (a ${operator} b) + 10 * (on ${operator} b) + 100 * !a"/>`,
            '',
            { blackboard },
          )
          for (const [name, value] of Object.entries({ a, b, on: a > 0 })) one.set(name, value)
          return [one.tick(), one.get('x')]
        })
        expect(results[0], `${a} ${operator} ${b}`).toEqual(results[1])
      }
    expect(agent('<Script code="x = 0 / 0"/>', '', { blackboard: typed }).tick).toThrow(/NaN/)
    const emptied = agent('<Sequence><Script code="x = 3"/><UnsetBlackboard key="x"/></Sequence>', '', {
      blackboard: typed,
    })
    expect([emptied.tick(), emptied.get('x')]).toEqual(['S', 0])
  })

  test('SetBlackboard copies and UnsetBlackboard empties', () => {
    const one =
      agent(`<Sequence><SetBlackboard value="hi" output_key="a"/><SetBlackboard value="{a}" output_key="b"/>
      <UnsetBlackboard key="a"/></Sequence>`)
    expect([one.tick(), one.get('a'), one.get('b')]).toEqual(['S', undefined, 'hi'])
    const copy = '<SetBlackboard value="{a}" output_key="b"/>'
    expect(agent(copy).tick).toThrow(/"a" has no value/)
    expect(agent(copy, '', { blackboard: { a: key.opaque() } }).tick()).toBe('F')
  })

  test('the name of the key to write can come from another key', () => {
    const text = xml(
      '<Sequence><SubTree ID="Sub" k="{k}" inner="{a}"/><Script code="a := a"/></Sequence>',
      '<BehaviorTree ID="Sub"><SetBlackboard value="5" output_key="{k}"/></BehaviorTree>',
    )
    for (const format of ['bt', 'json', 'xml']) {
      const one = agentOf(loadTree(printTree(parseTree(text), format), { blackboard: { n: key.number() } }))
      const after = (name) => [one.set('k', name) ?? one.tick(), one.get('a'), one.get('n')]
      expect(after('inner')).toEqual(['S', '5', 0])
      expect(after('@n')).toEqual(['S', '5', 5])
      expect(() => after('n')).toThrow(/there is no key "n"/)
    }
    expect(() => printTree(parseTree(xml('<SetBlackboard value="5" output_key="{k}"/>')), 'xml3')).toThrow(
      /read from a key/,
    )
    const emptied = agent(
      `<Sequence><Script code="a := 1; k := 'a'"/><UnsetBlackboard key="{k}"/></Sequence>`,
    )
    expect([emptied.tick(), emptied.get('a')]).toEqual(['S', undefined])
  })

  test.each([
    '<SetBlackboard output_key="a" value="10"/>',
    '<SetBlackboard output_key="{k}" value="10"/>',
    `<Script code="a = '10'"/>`,
  ])('%s keeps the type of the value that it replaces', (write) => {
    const one = agent(`<Sequence><Script code="k := 'a'; a := a"/>${write}</Sequence>`)
    const after = (old) => one.set('a', old) ?? (one.tick() && one.get('a'))
    expect([1, false, 'x'].map(after)).toEqual([10, true, '10'])
  })

  test('text is a test only if it spells a number or a boolean', () => {
    const one = agent('<ScriptCondition code="a"/>')
    const given = (text) => one.set('a', text) ?? one.tick()
    expect(['false', '0', 'true', '2'].map(given).join('')).toBe('FFSS')
    expect(() => given('no')).toThrow(/needs a number, not "no"/)
  })

  test('a key that an expression would misread cannot be a time', () =>
    expect(() => agent('<Sequence><Script code="a := 9; b := 1"/><Sleep msec="{a-b}"/></Sequence>')).toThrow(
      /"a-b" cannot give a time/,
    ))
})

describe('pre- and post-conditions', () => {
  test('the first that holds wins, and post-conditions follow a forced result', () => {
    const after = (attributes) => {
      const one = agent(
        `<AlwaysSuccess ${attributes} _onSuccess="s += 'S'" _onFailure="s += 'F'" _post="s += '!'"/>`,
      )
      one.set('s', '')
      return `${one.tick()} ${one.get('s')}`
    }
    expect(after('_skipIf="1" _successIf="1" _failureIf="1"')).toBe('F F!')
    expect(after('_skipIf="1" _successIf="1"')).toBe('S S!')
    expect(after('_skipIf="1"')).toBe('K ')
    expect(after('_while="0"')).toBe('K ')
  })

  test('only _while is tested while the node runs, and its halt runs _onHalted alone', () => {
    const one = agent(
      `<Sleep msec="9000" _skipIf="n == 1" _while="n < 2" _onHalted="n := 7" _post="n := 8"/>`,
    )
    const results = [0, 1, 2].map((n) => one.set('n', n) ?? one.tick())
    expect([...results, one.get('n')]).toEqual(['R', 'R', 'K', 7])
  })

  test('a misspelt one is refused', () =>
    expect(() => agent('<AlwaysSuccess _skipif="1"/>')).toThrow(/did you mean "_skipIf"/))
})

describe('SKIPPED', () => {
  const SERIES =
    'Sequence Fallback ReactiveSequence ReactiveFallback AsyncSequence AsyncFallback SequenceWithMemory'.split(
      ' ',
    )

  test.each([...SERIES, 'ParallelAll'])('%s is skipped only if all its children are', (tag) => {
    expect(run(`<${tag}>${SKIP}${SKIP}</${tag}>`, {}, { ticks: 1 })).toEqual(['K'])
    expect(run(`<${tag}>${SKIP}<a _skipIf="0"/></${tag}>`, { a: 'SF' })).toEqual(['S a:start', 'F a:start'])
  })

  test('a sequence remembers that an earlier child ran', () => {
    const one = agent('<Sequence><AlwaysSuccess _skipIf="0"/><Sleep msec="900" _while="go"/></Sequence>')
    expect([1, 0].map((go) => one.set('go', go) ?? one.tick())).toEqual(['R', 'S'])
  })

  test('Parallel counts it as a success only under a negative threshold', () => {
    expect(run(`<Parallel>${SKIP}${SKIP}</Parallel>`, {}, { ticks: 1 })).toEqual(['S'])
    expect(run(`<Parallel success_count="1">${SKIP}${SKIP}</Parallel>`, {}, { ticks: 1 })).toEqual(['K'])
    expect(run(`<Parallel success_count="2">${SKIP}<a/></Parallel>`, { a: 'SS' })).toEqual(['R a:start', 'R'])
  })

  test.each([
    ['Inverter', 'K'],
    ['ForceSuccess', 'K'],
    ['Repeat num_cycles="2"', 'K'],
    ['RetryUntilSuccessful num_attempts="2"', 'K'],
    ['Timeout msec="100"', 'K'],
    ['RunOnce then_skip="false"', 'K'],
    ['KeepRunningUntilFailure', 'R'],
  ])('%s gives %s', (tag, status) => {
    expect(run(`<Sequence><${tag}>${SKIP}</${tag.split(' ')[0]}></Sequence>`, {}, { ticks: 1 })).toEqual([
      status,
    ])
  })

  test('a branch passes it up, and a test must not give it', () => {
    expect(run(`<IfThenElse><AlwaysSuccess/>${SKIP}</IfThenElse>`, {}, { ticks: 1 })).toEqual(['K'])
    expect(() => run(`<WhileDoElse>${SKIP}<AlwaysSuccess/></WhileDoElse>`)).toThrow(/was skipped/)
  })

  test('a node that has passed it up is not halted afterwards, as it is in BehaviorTree.CPP', () => {
    const body = `<Parallel><TryCatch catch_on_halt="true" _onHalted="missing += 1">${SKIP}<undo/></TryCatch><a/></Parallel>`
    expect(run(body, { a: 'RS', undo: 'S' })).toEqual(['R a:start', 'S a:run'])
  })

  test('RunOnce skips by default', () => {
    expect(run('<RunOnce><a/></RunOnce>', { a: 'RFS' })).toEqual(['R a:start', 'F a:run', 'K'])
  })
})

describe('nodes that the recorded traces lack', () => {
  test('times are milliseconds, as literals or keys', () => {
    for (const [time, values] of [
      ['200', {}],
      ['{t}', { t: 200 }],
    ]) {
      expect(run(`<Timeout msec="${time}"><a/></Timeout>`, { a: 'RRR' }, { values })).toEqual([
        'R a:start',
        'R a:run',
        'F a:halt',
      ])
      expect(run(`<Delay delay_msec="${time}"><a/></Delay>`, { a: 'SSS' }, { values })).toEqual([
        'R',
        'R',
        'S a:start',
      ])
      expect(run(`<Sleep msec="${time}"/>`, {}, { values, ticks: 3 })).toEqual(['R', 'R', 'S'])
    }
    for (const [time, values] of [
      ['0', {}],
      ['{t}', { t: 0 }],
    ]) {
      expect(run(`<Timeout msec="${time}"><a/></Timeout>`, { a: 'RS' }, { values })).toEqual([
        'R a:start',
        'S a:run',
      ])
      expect(run(`<Delay delay_msec="${time}"><a/></Delay>`, { a: 'SS' }, { values })).toEqual([
        'R',
        'S a:start',
      ])
      expect(run(`<Sleep msec="${time}"/>`, {}, { values, ticks: 1 })).toEqual(['S'])
    }
  })

  test('counts can be keys', () => {
    const repeat = '<Repeat num_cycles="{n}"><AlwaysSuccess/></Repeat>'
    expect(run(repeat, {}, { values: { n: 2 }, ticks: 3 })).toEqual(['R', 'S', 'R'])
    expect(run(repeat, {}, { values: { n: -1 }, ticks: 3 })).toEqual(['R', 'R', 'R'])
    const parallel = '<Parallel success_count="{n}"><a/><b/></Parallel>'
    expect(run(parallel, { a: 'R', b: 'S' }, { values: { n: 1 } })).toEqual(['S a:start b:start a:halt'])
    expect(() => run(parallel, { a: 'R', b: 'S' }, { values: { n: 3 } })).toThrow(/threshold/)
  })

  test('Switch chooses on every tick, and halts before it starts', () => {
    const body = `<ReactiveSequence><Script code="v := v == 'x' ? 2.00000001 : v == 'y' ? 'x' : 7"/>
      <Switch3 variable="{v}" case_1="x" case_2="2" case_3="RED"><a/><b/><c/><d/></Switch3></ReactiveSequence>`
    const scripts = { a: 'RRR', b: 'R', c: 'R', d: 'R' }
    const options = { values: { v: 'y' }, enums: { RED: 7 } }
    expect(run(body.replace(/v == '(.)'/g, "v .. '' == '$1'"), scripts, options)).toEqual([
      'R a:start',
      'R a:halt b:start',
      'R b:halt c:start',
    ])
    expect(
      run('<Switch2 variable="{v}" case_1="1" case_2="2"><a/><b/><c/></Switch2>', {
        a: 'R',
        b: 'R',
        c: 'R',
      })[0],
    ).toBe('R c:start')
  })

  test('Precondition tests on entry only', () => {
    const one = agent('<Precondition if="go" else="RUNNING"><Sleep msec="200"/></Precondition>')
    expect([0, 1, 0, 0].map((go) => one.set('go', go) ?? one.tick()).join('')).toBe('RRRS')
    expect(run('<Precondition if="0"><a/></Precondition>', { a: 'S' })).toEqual(['F'])
    expect(
      run('<Sequence><Precondition if="0" else="SKIPPED"><a/></Precondition><b/></Sequence>', {
        a: 'S',
        b: 'S',
      }),
    ).toEqual(['S b:start'])
  })

  test('TryCatch cleans up after a failure, and on request after a halt', () => {
    const scripts = { a: 'S', b: 'SRFF', c: 'RRRS' }
    expect(run('<TryCatch><a/><b/><c/></TryCatch>', scripts)).toEqual([
      'S a:start b:start',
      'R a:start b:start',
      'R b:run c:start',
      'F c:run',
    ])
    const halted = (flag) =>
      `<ReactiveSequence><Cond name="go"/><TryCatch catch_on_halt="${flag}"><a/><c/></TryCatch></ReactiveSequence>`
    expect(run(halted(false), { go: 'SF', a: 'R', c: 'R' })[1]).toBe('F go a:halt')
    expect(run(halted(true), { go: 'SF', a: 'R', c: 'R' })[1]).toBe('F go a:halt c:start c:halt')
    expect(run(halted(true), { go: 'SF', a: 'F', c: 'R' })[1]).toBe('F go c:halt')
  })

  test('a clean-up on detach is safe under the inspector', () => {
    let cleaned = 0
    const leaves = { clean: effect('clean', () => cleaned++) }
    const { ai, eid, tick } = agent(
      '<TryCatch catch_on_halt="true"><Sleep msec="900"/><clean/></TryCatch>',
      '',
      { leaves },
    )
    inspect(ai).watch(eid)
    tick()
    ai.detach(eid)
    expect(cleaned).toBe(1)
  })

  test('a yield survives a snapshot and a reload', () => {
    const body = (more) =>
      xml(`<SequenceWithMemory>${more}<Script code="n := 1"/><Script code="n += 1"/></SequenceWithMemory>`)
    const [before, after] = [loadTree(body('')), loadTree(body('<AlwaysFailure/>'))]
    const one = agentOf(before)
    one.tick()
    one.ai.restore(one.ai.snapshot())
    one.ai.reload(before, after)
    expect([one.tick(), one.get('n')]).toEqual(['S', 2])
  })
})

describe('ports and subtrees', () => {
  const sub = (code) => `<BehaviorTree ID="Sub"><Script code="${code}"/></BehaviorTree>`
  const outerAfter = (attributes, code, rest = '') => {
    const one = agent(
      `<Sequence><Script code="x := 1; _y := 1"/><SubTree ID="Sub" ${attributes}/></Sequence>`,
      sub(code) + rest,
    )
    one.tick()
    return [one.get('x'), one.get('_y')]
  }

  test('a subtree sees only what it is given', () => {
    expect(outerAfter('', 'x := 5')).toEqual([1, 1])
    expect(outerAfter('p="{x}"', 'p += 5')).toEqual([6, 1])
    expect(outerAfter('x="{=}"', 'x += 5')).toEqual([6, 1])
    expect(outerAfter('p="2"', '@x = p + p')).toEqual([4, 1])
    expect(outerAfter('p="two"', "@x = p + p == 'twotwo' ? 4 : 0")).toEqual([4, 1])
    expect(outerAfter('_autoremap="true"', 'x := 5; _y := 5')).toEqual([5, 1])
    expect(outerAfter('_autoremap="true" x="3"', 'x += 5')).toEqual([1, 1])
  })

  test('in a reload, its keys follow its label, and an edited literal takes effect', () => {
    const body =
      '<Sequence><Script code="n := p"/><Sleep msec="200"/><Script code="@out := n * 10 + p"/></Sequence>'
    const load = (uses) =>
      loadTree(xml(`<Sequence>${uses}</Sequence>`, `<BehaviorTree ID="Sub">${body}</BehaviorTree>`))
    const use = (name, p) => `<SubTree ID="Sub" name="${name}" p="${p}"/>`
    const [before, after] = [load(use('x', 1)), load(use('y', 2) + use('x', 3))]
    const one = agentOf(before)
    one.tick()
    one.ai.reload(before, after)
    expect([one.tick(2), one.get('out')]).toEqual(['RS', 13])
  })

  test('a port of its model takes the default, or has to be given', () => {
    const model = (details) =>
      `<TreeNodesModel><SubTree ID="Sub"><input_port name="p" ${details}/></SubTree></TreeNodesModel>`
    expect(outerAfter('', '@x = p', model('default="9"'))).toEqual([9, 1])
    expect(() => outerAfter('', '@x = p', model(''))).toThrow(/port "p" of Sub has no default/)
  })

  test("literals take their port's type, and ports that are left out touch no key", () => {
    let seen = []

    const ports = {
      n: input(key.number()),
      on: input(key.boolean()),
      at: input(key.vector()),
      id: input(key.opaque()),
      left: input(key.number({ initial: 4 })),
      out: output(key.number()),
      lost: output(key.number()),
    }
    const look = action('look', {
      ports,
      tick(_eid, _ctx, io) {
        seen = [io.n, io.on, { ...io.at }, io.id, io.left]
        io.out = io.lost = 3
        return Status.Success
      },
    })
    const one = agent(
      '<Sequence><Script code="left := 0; lost := 0"/><look n=" 1.50" on="True" at="1;2" id="1.10" out="{x}"/></Sequence>',
      '',
      { leaves: [look] },
    )
    one.tick()
    expect([seen, one.get('x'), one.get('lost')]).toEqual([[1.5, true, { x: 1, y: 2 }, '1.10', 4], 3, 0])
    expect(() => agent('<look n="many"/>', '', { leaves: [look] })).toThrow(
      /port "n" must be of type number, not "many"/,
    )
    expect(() => agent('<look lefd="1"/>', '', { leaves: [look] })).toThrow(
      /unknown port "lefd"; did you mean "left"/,
    )
  })
})

test('a port that takes anything can share its key with one that takes numbers', () => {
  const seen = []
  const log = effect('log', {
    ports: { what: input(key.opaque()) },
    run: (_eid, _ctx, { what }) => seen.push(what),
  })
  const one = agent(
    '<Sequence><Script code="n := 2"/><log what="{n}"/><Repeat num_cycles="{n}"><log what="x"/></Repeat></Sequence>',
    '',
    { leaves: [log] },
  )
  expect([one.tick(2), seen]).toEqual(['RS', [2, 'x', 'x']])

  const put = effect('put', {
    ports: { to: output(key.opaque()) },
    run: (_eid, _ctx, io) => Object.assign(io, { to: 100 }),
  })
  const body = '<Sequence><put to="{free}"/><put to="{t}"/><Sleep msec="{t}"/></Sequence>'
  const other = agent(body, '', { leaves: [put] })
  expect([other.tick(2), other.get('free')]).toEqual(['RS', 100])
})

describe('version 3', () => {
  const old = `<root main_tree_to_execute="Main"><BehaviorTree ID="Main"><SequenceStar>
    <SetBlackboard output_key="{outer}" value="5"/><SubTree ID="Sub" inner="outer"/>
    <Parallel success_threshold="1"><SubTreePlus ID="Sub" inner="6"/></Parallel></SequenceStar></BehaviorTree>
    <BehaviorTree ID="Sub"><BlackboardCheckInt value_A="{inner}" value_B="5" return_on_mismatch="FAILURE"><a/></BlackboardCheckInt></BehaviorTree></root>`

  test('is read, and written', () => {
    const written = printTree(parseTree(old), 'xml3')
    expect(written).toMatch(/<SequenceStar>.*success_threshold/s)
    expect(written).not.toContain('BTCPP_format')
    for (const text of [old, written, printTree(parseTree(old), 'groot')])
      expect(traceTree(text, { scripts: { a: 'SSS' } })).toEqual([
        { status: 'R', events: [] },
        { status: 'R', events: ['a:start'] },
        { status: 'F', events: [] },
      ])
  })

  test('is not assumed of a file that has scripts', () => {
    const text = xml(
      '<SubTree ID="Sub" p="hello"/>',
      '<BehaviorTree ID="Sub"><Script code="@out := p"/></BehaviorTree>',
    )
    const one = agentOf(loadTree(text.replace(' BTCPP_format="4"', '')))
    expect([one.tick(), one.get('out')]).toEqual(['S', 'hello'])
  })

  test('gets the threshold that it has no default for', () =>
    expect(printTree(parseTree(xml('<Parallel><a/></Parallel>')), 'xml3')).toContain(
      'success_threshold="-1"',
    ))

  test('cannot hold scripts', () => {
    expect(() => printTree(parseTree(xml('<a _while="x"/>')), 'xml3')).toThrow(
      /1:76: version 3 .* has no _while/,
    )
  })
})

test("BehaviorTree.CPP's nodes work among declared keys too", () => {
  const one = agentOf(
    loadTree(`blackboard
  n: number
sequence
  subtree add by=n + 2
  fail _skipIf="n < 5"
tree add(by: number, n: number)
  Script "n += by"`),
  )
  expect([one.tick(2), one.get('n')]).toEqual(['SF', 6])
})

test('a run goes on from a snapshot, or through a reload, at any tick', () => {
  const text = xml(
    `<Sequence><RunOnce><Script code="n := 0; log := ''"/></RunOnce><Parallel success_count="2">
      <Repeat num_cycles="3"><SubTree ID="Sub" by="2" _autoremap="true" _skipIf="n == 5"/></Repeat>
      <TryCatch><Timeout msec="300"><Sleep msec="900" _onHalted="log += 'h'"/></Timeout><Sleep msec="100"/></TryCatch>
      <SequenceWithMemory><Script code="log += 'a'"/><Delay delay_msec="200"><Script code="log += 'b'"/></Delay></SequenceWithMemory>
    </Parallel></Sequence>`,
    `<BehaviorTree ID="Sub"><Switch2 variable="{n}" case_1="0" case_2="2"><Sleep msec="100" _post="n += by"/>
      <AsyncSequence><Script code="_own := n"/><Script code="n += _own"/></AsyncSequence>
      <Precondition if="n > 0"><Sleep msec="300" _post="n -= by"/></Precondition></Switch2></BehaviorTree>`,
  )
  const play = (one, ticks) =>
    Array.from({ length: ticks }, () => `${one.tick()} ${one.get('n')} ${one.get('log')}`)
  const expected = play(agentOf(loadTree(text)), 20)
  expect(new Set(expected).size).toBeGreaterThan(10)
  for (let cut = 1; cut < 20; cut++) {
    const [tree, again] = [loadTree(text), loadTree(printTree(parseTree(text), 'bt'))]
    const [one, restored] = [agentOf(tree), agentOf(again)]
    play(one, cut)
    restored.ai.restore(one.ai.snapshot())
    one.ai.reload(tree, again)
    for (const each of [one, restored]) expect(play(each, 20 - cut)).toEqual(expected.slice(cut))
  }
})
