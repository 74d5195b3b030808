import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { createMessageConnection } from 'vscode-languageserver/node'
import oniguruma from 'vscode-oniguruma'
import textmate from 'vscode-textmate'
import { BUILT_INS } from '../../src/formats/built-ins/catalog.ts'
import { project } from '../formats/project.ts'

const require = createRequire(import.meta.url)
const GUARD = `leaves "./leaves.ts"
include "parts.bt"
blackboard
  hunger: number = 1  # From 0 to 100.
  mood: calm | angry

selector
  when hunger > 50
  waitFor alarm
  goTo pace=run
  subtree rest
`
const FILES = {
  'guard.bt': GUARD,
  'parts.bt': '# Does nothing.\ntree rest\n  wait 1\n',
  'leaves.ts': `import { blackboard as keys, key } from 'bt-ecs'
export { goTo } from './walking.ts'
export const blackboard = keys({ post: key.vector() })
export const signals = ['alarm', 'allClear'] as const`,
  'walking.ts': `import { action, input, key, Status } from 'bt-ecs'
const ports = { pace: input(key.enum(['walk', 'run'])), within: input(key.number({ initial: 1 })) }
/**
 * Walks to
 * the post.
 */
export const goTo = action('goTo', { ports, tick: () => Status.Running })`,
}

test('with the types of a file, a wrong key, value or signal does not compile', () => {
  const compilerOptions = {
    noEmit: true,
    customConditions: ['source'],
    allowArbitraryExtensions: true,
    types: ['node', 'bt-ecs/client'],
  }
  const { root, command, write } = project({
    ...FILES,
    'tsconfig.json': JSON.stringify({
      extends: fileURLToPath(new URL('../../../../tsconfig.base.json', import.meta.url)),
      compilerOptions,
      files: ['game.ts'],
    }),
    'game.ts': `import { createWorld } from 'bitecs'
      import { createBehaviorSystem } from 'bt-ecs'
      import guard, { keys } from './guard.bt'
      const ai = createBehaviorSystem(createWorld())
      ai.attach(1, guard)
      ai.set(1, 'hunger', ai.get(1, 'post').x + ai.get(1, keys.hunger))
      ai.set(1, 'mood', 'angry')
      ai.set(1, String(Math.random()), ai.get<number>(1, 'any'))
      ai.send(1, 'allClear')
      ai.set(1, 'hungr', 'lots') // wrong
      ai.set(1, 'hunger', 'lots') // wrong
      ai.set(1, keys.mood, 'furious') // wrong
      ai.get(1, 'mood').toFixed() // wrong
      ai.send(1, 'alram') // wrong`,
  })
  expect(command('types', 'guard.bt')).toMatchObject({ stderr: '', status: 0 })
  const { stdout } = spawnSync(`${root}/node_modules/.bin/tsc`, ['-p', '.'], { cwd: root, encoding: 'utf8' })
  expect(stdout.match(/^\S+?\(\d+/gm), stdout).toEqual([10, 11, 12, 13, 14].map((line) => `game.ts(${line}`))
  write('guard.bt', GUARD.replace('angry', 'furious'))
  expect(command('types', 'guard.bt', '--check')).toMatchObject({
    stderr: expect.stringContaining('out of date'),
    status: 1,
  })
})

test('bt-ecs lsp gives findings, completion, hover and definitions', async () => {
  const { root, path } = project(FILES)
  const main = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url))
  const child = spawn(process.execPath, ['--conditions=source', '--import=tsx', main, 'lsp', '--stdio'], {
    cwd: root,
  })
  onTestFinished(() => void child.kill())
  const server = createMessageConnection(child.stdout, child.stdin)
  const uriOf = (name) => pathToFileURL(path(name)).href
  const uri = uriOf('guard.bt')
  const findings = () =>
    new Promise((resolve) =>
      server.onNotification('textDocument/publishDiagnostics', ({ diagnostics }) => resolve(diagnostics)),
    )
  let version = 1
  /** Asks about the place of the bar in a version of the file. */
  const ask = (what: string, from: string, to: string) => {
    const [before, after] = GUARD.replace(from, to).split('‖')
    const lines = before.split('\n')
    server.sendNotification('textDocument/didChange', {
      textDocument: { uri, version: ++version },
      contentChanges: [{ text: before + after }],
    })
    return server.sendRequest(`textDocument/${what}`, {
      textDocument: { uri },
      position: { line: lines.length - 1, character: lines.at(-1).length },
    })
  }
  const offered = async (from, to) => (await ask('completion', from, to)).map(({ label }) => label)
  const hover = async (from, to) => (await ask('hover', from, to))?.contents.value
  const definition = async (from, to) => {
    const { uri, range } = await ask('definition', from, to)
    return [uri, range.start.line]
  }

  server.listen()
  await server.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} })
  server.sendNotification('textDocument/didOpen', {
    textDocument: {
      uri,
      languageId: 'bt',
      version,
      text: GUARD.replace('pace=', 'pase=').replaceAll('\n', '\r\n'),
    },
  })
  expect((await findings()).filter(({ severity }) => severity === 1)).toMatchObject([
    {
      code: 'unknown-port',
      message: 'unknown port "pase"; did you mean "pace"?',
      range: { start: { line: 9, character: 2 }, end: { character: 15 } },
    },
  ])

  expect(await offered('goTo pace=run', 'go‖')).toEqual(
    expect.arrayContaining(['goTo', 'sequence', 'subtree rest']),
  )
  expect(await offered('pace=run', 'pace=‖')).toEqual(['walk', 'run'])
  expect(await offered('pace=run', 'pace=run ‖')).toEqual(['within='])
  expect(await offered('> 50', '> 50 && (m‖')).toEqual(['hunger', 'mood', 'post', 'calm', 'angry'])
  expect(await offered('alarm', 'al‖')).toEqual(['alarm', 'allClear'])
  expect(await offered('mood: calm', 'mood: v‖')).toContain('vector')
  expect(await hover('goTo', 'go‖To')).toBe(
    '```bt\ngoTo\n  pace: walk | run\n  within: number = 1\n```\nWalks to the post.',
  )
  expect(await hover('when hunger', 'when hun‖ger')).toBe('```bt\nhunger: number = 1\n```\nFrom 0 to 100.')
  expect(await hover('selector', 'sel‖ector')).toContain(BUILT_INS.get('selector').about)
  expect(await hover('goTo', 'go‖Nowhere')).toBeUndefined()
  expect(await definition('goTo', 'go‖To')).toEqual([uriOf('walking.ts'), 6])
  expect(await definition('subtree rest', 'subtree re‖st')).toEqual([uriOf('parts.bt'), 1])
  expect(await definition('when hunger', 'when ‖hunger')).toEqual([uri, 3])

  await ask('hover', 'waitFor alarm', 'waitFor "ala‖rm')
  expect(await findings()).toMatchObject([
    { message: expect.stringContaining('is not closed'), range: { start: { line: 8 } } },
  ])
  await server.sendRequest('shutdown')
  server.sendNotification('exit')
  expect(await once(child, 'exit')).toEqual([0, null])
})

test('the TextMate grammar knows each built-in node, and the parts of a line', async () => {
  await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')))
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require('bt-ecs/bt.tmLanguage.json'),
  })
  const grammar = await registry.loadGrammar('source.bt')
  const scopesIn = (text: string) => {
    let state = textmate.INITIAL
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state)
      state = ruleStack
      return tokens.flatMap(({ startIndex, endIndex, scopes }) =>
        scopes[1] ? `${line.slice(startIndex, endIndex)} ${scopes.at(-1).slice(0, -3)}` : [],
      )
    })
  }
  const unknown = [...BUILT_INS.keys()].filter(
    (name) => scopesIn(`  ${name}`)[0] !== `${name} keyword.control`,
  )
  expect(unknown, 'run packages/bt-ecs/scripts/write-grammar.ts').toEqual([])
  expect(
    scopesIn(
      'tree a\n  blackboard\n    game to: vector\n\n  "a b": guard hurt? # c\n    waitress x="#" y=1..2',
    ),
  ).toEqual([
    'tree keyword.other.section',
    'a entity.name.type.tree',
    'blackboard keyword.other.section',
    'game storage.modifier',
    'to variable.other.key',
    'vector support.type',
    '"a b" entity.name.tag.label',
    'guard keyword.control',
    'hurt? support.function.leaf',
    '# c comment.line.number-sign',
    'waitress entity.name.function',
    'x variable.parameter',
    '= keyword.operator',
    '"#" string.quoted',
    'y variable.parameter',
    '= keyword.operator',
    '1 constant.numeric',
    '.. keyword.operator',
    '2 constant.numeric',
  ])
})
