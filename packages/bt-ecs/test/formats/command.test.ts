import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runCommand } from '../../src/cli/run.ts'
import { project } from './project.ts'
import { fixture } from './support.ts'

const GUARD = 'selector\n  sequence\n    hurt?\n    flee\n  patrol\n'
const run = (...args) => runCommand(args)

test('check lists leaves, and fails only for errors', async () => {
  const { path } = project({
    'good.bt': GUARD,
    'odd.bt': 'sequence\n  flee\n  hurt?',
    'bad.bt': 'sequence\n  wait',
    'latin.bt': Buffer.from('sequence\n  fâché?', 'latin1'),
    'nodes.xml':
      '<root><TreeNodesModel><Action ID="flee"/><Action ID="patrol"/><Condition ID="hurts"/></TreeNodesModel></root>',
  })
  expect(await run('check', path('good.bt'))).toEqual({
    stdout: `${path('good.bt')}: the game supplies flee, hurt, patrol\n`,
    stderr: '',
    code: 0,
  })
  expect(await run('check', path('odd.bt'))).toMatchObject({
    stdout: expect.stringContaining('odd.bt:3:3: warning'),
    code: 0,
  })
  expect((await run('check', path('odd.bt'), '--strict')).code).toBe(1)
  expect((await run('check', path('good.bt'), '--nodes', path('nodes.xml'))).stderr).toMatch(
    /3:5: error: .*did you mean "hurts"/,
  )

  const { stdout, stderr, code } = await run(
    'check',
    '--json',
    ...['bad.bt', 'absent.bt', 'latin.bt', 'good.bt'].map(path),
  )
  expect([JSON.parse(stdout).errors, code]).toEqual([3, 1])
  expect(stderr).toMatch(
    /bad.bt:2:3: error.*\n.*absent.bt: there is no such file.*\n.*latin.bt:2:4: error: this is not UTF-8/,
  )
})

test('convert says when its XML is not for running, and refuses what would not run', async () => {
  const { path } = project({
    'native.bt': 'wait 1',
    'sound.bt': 'dialect btcpp\nSleep 100',
    'unsound.bt': 'dialect btcpp\nwait 1',
  })
  expect(await run('convert', path('native.bt'), '--to=xml')).toMatchObject({
    stdout: expect.stringContaining('<bt_wait'),
    stderr: expect.stringContaining('not meant to run in BehaviorTree.CPP'),
    code: 0,
  })
  expect(await run('convert', path('sound.bt'), '--to=xml')).toMatchObject({ stderr: '', code: 0 })
  expect(await run('convert', path('unsound.bt'), '--to=xml')).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/unsound.bt:2:1: BehaviorTree.CPP has no wait; .* groot/),
    code: 1,
  })
  expect(await run('convert', path('unsound.bt'), '--to=groot')).toMatchObject({ stderr: '', code: 0 })
})

test('convert goes there and back', async () => {
  const { path, write } = project({ 'a.bt': fixture('every-node.bt') })
  write('a.json', (await run('convert', path('a.bt'), '--to', 'json')).stdout)
  expect((await run('convert', path('a.json'), '--to=bt')).stdout).toBe(fixture('every-node.bt'))
  expect(await run('convert', path('a.bt'), '--to', 'yaml')).toMatchObject({ stdout: '', code: 1 })
})

test('trace prints a line for each case, and carries on after a bad one', async () => {
  const cases = [
    { id: 'bad', tree: 'flee', scripts: { flea: 'S' } },
    { id: 'ok', tree: GUARD, scripts: { hurt: 'FS', flee: 'R', patrol: 'R' } },
  ]
  const { path } = project({
    'cases.jsonl': `\uFEFF${cases.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`,
  })
  const { stdout, stderr, code } = await run('trace', path('cases.jsonl'))
  expect(JSON.parse(stdout.split('\n')[1])).toEqual({
    id: 'ok',
    ticks: [
      { status: 'R', events: ['hurt', 'patrol:start'] },
      { status: 'R', events: ['hurt', 'flee:start', 'patrol:halt'] },
    ],
  })
  expect(stderr).toMatch(/cases.jsonl:1:1: case "bad": .*no script for "flee"; did you mean "flea"/)
  expect(code).toBe(1)
})

test.each([
  ['{"id": 1, "tree": "a", "scr', /:1:1: invalid JSON: .*all on one line/],
  ['\r\n{"tree": "fail", "values": null}', /:2:1: values must be an object/],
  ['x\n'.repeat(10_001), /:10001:1: a file is limited to 10000 cases/],
  [JSON.stringify({ tree: 'invert\n a', scripts: { a: 'R'.repeat(1_000_001) } }), /:1:1: .*limit of 2000000/],
])('trace refuses bad file %#', async (text, message) => {
  const { path } = project({ 'cases.jsonl': text })
  expect(await run('trace', path('cases.jsonl'))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  })
})

test('help and mistakes', async () => {
  for (const command of ['check', 'convert', 'trace', 'compile']) {
    expect(await run(command, '--help')).toMatchObject({
      stdout: expect.stringContaining(`bt-ecs ${command} `),
      code: 0,
    })
    expect((await run(command)).code).toBe(1)
  }
  expect((await run('chekc')).stderr).toContain('did you mean "check"')
})

test('compile writes modules that run where eval is forbidden', async () => {
  const { node, command, path, write } = project({
    'ai/guard.bt': `leaves "./leaves.ts"\n${GUARD}`,
    'ai/leaves.ts': 'export const hurt = (): boolean => false, flee = () => 1, patrol = () => 3',
    'trees.js': `import { compile, invert, sequence } from 'bt-ecs'
      import prebuilt from './prebuilt.js'
      export const trees = { failing: compile(invert(sequence()), { prebuilt }) }`,
    'game.js': `import { addEntity, createWorld } from 'bitecs'
      import { createBehaviorSystem } from 'bt-ecs'
      import guard from './out/guard.js'
      import { trees } from './trees.js'
      globalThis.Function = function () { throw new EvalError() }
      const ai = createBehaviorSystem(createWorld())
      const agents = [guard, trees.failing].map((tree, eid) => (ai.attach((eid = addEntity(ai.world)), tree), eid))
      ai.step()
      console.log(agents.map((eid) => ai.statusOf(eid)).join())`,
    'out/.keep': '',
  })
  expect(command('compile', 'ai/guard.bt', '--out', 'out/guard.js')).toMatchObject({
    stderr: '',
    status: 0,
  })
  expect(command('compile', 'trees.js', '--out', 'prebuilt.js')).toMatchObject({ stderr: '', status: 0 })
  expect(node('game.js')).toMatchObject({ stdout: '3,2\n', stderr: '' })

  const document = ['compile', path('ai/guard.bt'), '--document', '--out', path('ai/guard.bt.ts')]
  expect((await run(...document, '--check')).code).toBe(1)
  await run(...document)
  write('ai/guard.bt', `leaves "./leaves.ts"\n${GUARD}`.replaceAll('\n', '\r\n'))
  expect((await run(...document, '--check')).code).toBe(0)
  write('ai/guard.bt', 'fail')
  expect((await run(...document, '--check')).stderr).toMatch(/out of date/)

  expect((await run('compile', path('ai/guard.bt'), '--out', path('game.js'))).stderr).toMatch(/left alone/)
  expect(readFileSync(path('game.js'), 'utf8')).toContain('createWorld')
})
