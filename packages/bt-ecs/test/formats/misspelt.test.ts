import { existsSync } from 'node:fs'
import { lintTree, optionsFrom } from 'bt-ecs/formats'
import btEcs from 'bt-ecs/vite'
import { build, createLogger, defaultClientConditions } from 'vite'
import { expect, test } from 'vitest'
import { project } from './project.ts'

const tree = (leaves = './leaves.ts') => `leaves "${leaves}"
blackboard
  game target: entity
memorySequence
  waitFor alarm
  when health > 0
  chase who=target
  rest`

/** Each has one misspelling, on this line, which breaks this rule. */
const MISTAKES = {
  leaf: ['rest', 'rset', 8, 'unknown-leaf'],
  port: ['who=', 'woh=', 7, 'unknown-port'],
  key: ['health', 'helth', 6, 'unknown-key'],
  bound: ['=target', '=traget', 7, 'unknown-key'],
  signal: ['alarm', 'alram', 5, 'unknown-signal'],
}

const IMPORTS = "import { action, blackboard as keysOf, input, key, Status } from 'bt-ecs'\n"
const CHASE = "action('chase', { ports: { who: input(key.entity()) }, tick: () => Status.Running })"
const OPTIONS = "export const blackboard = keysOf({ health: key.number() }), signals = ['alarm']\n"
const NODES = `export const chase = ${CHASE}, rest = () => Status.Success\n`
const LEAVES = IMPORTS + OPTIONS + NODES
const manifest = (fields) => JSON.stringify({ type: 'module', main: 'index.js', ...fields })

const PACKAGES = {
  'vendor/node_modules/renderer/package.json': manifest({}),
  'vendor/node_modules/renderer/index.js':
    'export class Application {}\nexport class Sprite {}\nnavigator.gpu.requestAdapter()',
  'vendor/node_modules/stock/package.json': manifest({ peerDependencies: { 'bt-ecs': '*' } }),
  'vendor/node_modules/stock/index.js': IMPORTS + NODES,
}

/** Modules of leaves as games write them, by folder. All of them fit the tree. */
const GAMES = {
  typescript: {
    'leaves.ts': `${IMPORTS}${NODES}enum Signal { Alarm = 'alarm' }
      const logged = (..._: unknown[]) => {}
      class Unit { @logged hit(): void {} constructor(private hp: number) {} }
      export const signals = Object.values(Signal), blackboard = keysOf({ health: key.number() })`,
  },
  page: {
    'leaves.ts': `import { Application, Sprite } from 'renderer'
      import './style.css'
      import icon from './icon.svg'
      import { volume } from './settings'
      const app = new Application()
      await app.init({ width: window.innerWidth / 2 })
      document.body.append(app.canvas)
      class Guard extends Sprite { #hp = volume }
      export const guards = [new Guard(icon), new Guard(icon)]
      const save = JSON.parse(localStorage.getItem('save')).slots[0]
      const level = await (await fetch('/level.json')).json()
      setInterval(() => app.render(save, level), 16)
      void (async () => { throw new Error('no sound') })()
      ${LEAVES.replace('key.number()', 'key.number({ column: app.health }), body: key.opaque({ initial: guards[0] })')}`,
    'settings.ts':
      "export const volume = 1\nif (typeof navigator.userAgent !== 'string') throw new Error('no')",
    'style.css': 'body { margin: 0 }',
    'icon.svg': '<svg/>',
  },
  endless: {
    'leaves.ts': `import './clear.ts'\nimport './images.ts'\nimport './frames.ts'\n${LEAVES}`,
    'clear.ts': 'while (document.body.firstChild) document.body.firstChild.remove()',
    'images.ts': 'await new Promise((resolve) => { new Image().onload = resolve })\nexport {}',
    'frames.ts': 'for (;;) await scheduler.yield()\nexport {}',
  },
  aliases: {
    'leaves.ts': "export * from '@/nodes'\nexport * from '~options.js'\nexport * from '/aliases/src/more'",
    'src/nodes/index.ts': `${IMPORTS}export const chase = ${CHASE}`,
    'src/options.ts': IMPORTS + OPTIONS,
    'src/more.tsx': 'export const rest = () => 1, Label = () => <b>Zzz</b>',
  },
  paths: {
    'leaves.ts': "export * from '#ai/all'",
    'ai/all.ts': LEAVES,
    'tsconfig.json': '{ "compilerOptions": { "paths": { "#ai/*": ["./ai/*"] } } }',
  },
  modes: {
    'leaves.ts': `${IMPORTS}${OPTIONS}export const rset = () => 1
      export const leaves = {
        ...(import.meta.env.MODE === 'production' && !import.meta.env.SSR && { chase: ${CHASE} }),
        ...(__DEMO__ || !import.meta.env.CAMPS ? {} : { rest: rset }),
      }`,
  },
  list: {
    'leaves.ts': `${IMPORTS}export { default as signals } from './signals.json'
      export const blackboard = keysOf({ health: key.number() })
      export const leaves = [${CHASE}, action('rest', () => 1)]`,
    'signals.json': '["alarm"]',
  },
  library: {
    'leaves.ts': `${IMPORTS}${OPTIONS}export * from 'stock'`,
  },
  cycle: {
    'leaves.ts': `import { spawn } from './spawn.ts'\n${LEAVES}export const summon = () => spawn()`,
    'spawn.ts':
      "import tree from './good.bt'\nimport * as all from './leaves.ts'\nexport const spawn = () => [tree, all]",
  },
}

/** Modules of which a part is known only to the running game: the lines in doubt, and the mistakes still caught. */
const PARTLY_KNOWN = {
  wrapped: {
    leaves: `import { memo } from 'renderer'\n${IMPORTS}${OPTIONS}
      export const chase = memo(${CHASE}), rest = memo(() => 1)`,
    unchecked: [7],
    caught: ['key', 'leaf', 'signal'],
    message: 'the ports of "chase" cannot be checked',
  },
  mapped: {
    leaves: `import { mapValues } from 'renderer'\n${IMPORTS}${OPTIONS}export const leaves = mapValues({})`,
    unchecked: [7, 8],
    caught: ['key', 'signal'],
    message: 'unknown node "chase", which cannot be checked',
  },
  glob: {
    leaves: `${IMPORTS}${OPTIONS}
      export const leaves = Object.assign({ chase: ${CHASE} }, ...Object.values(import.meta.glob('./ai/*')))`,
    unchecked: [8],
    caught: ['bound', 'key', 'port', 'signal'],
    message: 'unknown node "rest", which cannot be checked',
  },
  virtual: {
    leaves: `${IMPORTS}${OPTIONS}export const chase = ${CHASE}\nexport * from 'virtual:leaves'`,
    unchecked: [8],
    caught: ['bound', 'key', 'port', 'signal'],
    message: 'leaves.ts: its import of "virtual:leaves" was not found',
  },
  throws: {
    leaves: `${IMPORTS}export const chase = ${CHASE}\nthrow new Error('no WebGL')
      ${OPTIONS}export const rest = () => 1`,
    unchecked: [5, 6],
    caught: ['leaf', 'port'],
    message: 'leaves.ts: no WebGL',
  },
  syntax: {
    leaves: 'export const = 1',
    unchecked: [6, 7, 8],
    caught: [],
    message: 'leaves.ts: line 1: Unexpected token',
  },
}

const viteConfig = (root) => `const root = ${JSON.stringify(root)}
export default {
  define: { __DEMO__: false, 'import.meta.env.CAMPS': 'true' },
  resolve: {
    tsconfigPaths: true,
    alias: [
      { find: '@', replacement: root + '/aliases/src' },
      { find: /^~(.*)/, replacement: root + '/aliases/src/$1' },
      { find: /^(renderer|stock)$/, replacement: root + '/vendor/node_modules/$1/index.js' },
    ],
  },
}`

const TREES = {
  'good.bt': tree(),
  ...Object.fromEntries(
    Object.entries(MISTAKES).map(([name, [right, wrong]]) => [`${name}.bt`, tree().replace(right, wrong)]),
  ),
}
const ALL = Object.keys(TREES)

function game(files) {
  const made = project({ ...PACKAGES, ...TREES, ...files })
  made.write('vite.config.js', viteConfig(made.root))
  return made
}

const inFolders = (folders, names) =>
  Object.keys(folders).flatMap((folder) => names.map((name) => `${folder}/${name}`))

/** One project with a folder for each game, since a process for each would be slow. */
function games(folders) {
  const made = game({})
  for (const [folder, files] of Object.entries(folders))
    for (const [name, text] of Object.entries({ ...TREES, ...files })) made.write(`${folder}/${name}`, text)
  return made
}

/** Builds a page that imports some trees, and gives the plugin's warnings and the error. */
async function bundle({ root, write }, trees, options?, first = '') {
  write('main.js', first + trees.map((file, i) => `export { default as t${i} } from './${file}'\n`).join(''))
  const warnings = []
  const warn = (line) => line.includes('bt-ecs]') && warnings.push(line)
  const error = await build({
    root,
    logLevel: 'warn',
    customLogger: { ...createLogger('silent'), warn },
    plugins: [btEcs(options)],
    resolve: { conditions: ['source', ...defaultClientConditions] },
    build: { write: false, rolldownOptions: { input: `${root}/main.js`, external: [/^react/] } },
  }).then(
    () => '',
    ({ message }) => message,
  )
  return { warnings, error }
}

const findingsIn = (text) =>
  [...text.matchAll(/([\w/]+)\.bt:(\d+):\d+: (\w+): .*\[([\w-]+)\]/g)]
    .map((match) => match.slice(1).join(' '))
    .sort()
const errorFor = (name) => `${name} ${MISTAKES[name][2]} error ${MISTAKES[name][3]}`
const EVERY_ERROR = inFolders(GAMES, Object.keys(MISTAKES).map(errorFor)).sort()

function check({ command }, ...args) {
  const { stdout, stderr, status } = command('check', ...args)
  return { status, findings: findingsIn(stdout + stderr), text: stdout + stderr }
}

test('check finds each misspelling, and nothing else', () => {
  expect(check(games(GAMES), ...inFolders(GAMES, ALL))).toMatchObject({ status: 1, findings: EVERY_ERROR })
})

test('a build fails on each misspelling, and on nothing else', async () => {
  const made = games(GAMES)
  expect(await bundle(made, inFolders(GAMES, ['good.bt']))).toEqual({ warnings: [], error: '' })
  expect(findingsIn((await bundle(made, inFolders(GAMES, ALL))).error)).toEqual(EVERY_ERROR)
})

test('what only the running game knows is a warning, and the rest is still checked', () => {
  const cases = Object.entries(PARTLY_KNOWN)
  const made = games(Object.fromEntries(cases.map(([name, { leaves }]) => [name, { 'leaves.ts': leaves }])))
  const { findings, text } = check(made, ...inFolders(PARTLY_KNOWN, ALL))
  for (const [name, { unchecked, caught, message }] of cases) {
    const own = findings.filter((each) => each.startsWith(name)).map((each) => each.split('/')[1])
    expect(
      own.filter((each) => /^good| error /.test(each)),
      name,
    ).toEqual([...unchecked.map((line) => `good ${line} warning unchecked`), ...caught.map(errorFor)].sort())
    expect(text).toContain(message)
  }
})

test('a build goes on, and says so, if a package ends the process', async () => {
  const made = game({
    'leaves.ts': `import 'stock'\n${LEAVES}`,
    'vendor/node_modules/stock/index.js': 'process.exit(3)',
  })
  const { warnings, error } = await bundle(made, ['good.bt'])
  expect([error, warnings.at(-1)]).toEqual(['', expect.stringContaining('ended the process with code 3')])
})

test('a build knows the leaves that other modules register', async () => {
  const made = game({
    'leaves.ts': `${IMPORTS}${OPTIONS}export const leaves = { chase: ${CHASE} }`,
    'camp.ts': "import { leaves } from './leaves.ts'\nleaves.rest = () => 1",
  })
  expect(await bundle(made, ['good.bt'], {}, "import './camp.ts'\n")).toEqual({ warnings: [], error: '' })
  expect(findingsIn((await bundle(made, ['good.bt'])).error)).toEqual(['good 8 error unknown-leaf'])
})

test("the plugin's options", async () => {
  const made = game({ 'leaves.ts': LEAVES, 'bare.bt': 'rset', 'alone.bt': 'when helth > 0' })
  expect((await bundle(made, ['bare.bt'], { leaves: 'leaves.ts' })).error).toMatch(/did you mean "rest"/)
  expect((await bundle(made, ['alone.bt'])).error).toMatch(/unknown key "helth"/)
  expect((await bundle(made, ALL, { check: false })).error).toBe('')
})

test('a worker can import a tree, and it is checked too', async () => {
  const made = game({ 'leaves.ts': LEAVES })
  const start = "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })\n"
  made.write('worker.js', "import tree from './good.bt'\npostMessage(tree.name)")
  expect(await bundle(made, [], {}, start)).toEqual({ warnings: [], error: '' })
  made.write('worker.js', "import tree from './leaf.bt'\npostMessage(tree.name)")
  expect((await bundle(made, [], {}, start)).error).toMatch(/did you mean "rest"/)
})

test('checking has no effect outside the process', () => {
  const made = game({
    'leaves.ts': `import { writeFileSync } from 'node:fs'\nwriteFileSync('log', '')\nconsole.log('hello')\n${LEAVES}`,
  })
  expect(check(made, 'good.bt', '--strict')).toMatchObject({
    status: 0,
    text: 'good.bt: the game supplies chase, rest\n',
  })
  expect(existsSync(made.path('log'))).toBe(false)
})

test('check takes the leaves from an option, or leaves them out', () => {
  const made = game({ 'leaves.ts': LEAVES, 'bare.bt': 'rset', 'lost.bt': 'leaves "./laeves.ts"\nrset' })
  expect(check(made, 'bare.bt', '--leaves', 'leaves.ts').findings).toEqual(['bare 1 error unknown-leaf'])
  expect(check(made, 'lost.bt')).toMatchObject({
    status: 1,
    text: expect.stringContaining('no module "./laeves.ts"'),
  })
  expect(check(made, 'lost.bt', '--no-leaves', '--strict').status).toBe(0)
})

test('the leaves have to fit the trees that can run, and no others', () => {
  const made = game({
    'leaves.ts': LEAVES,
    'parts.bt':
      'tree nap\n  rest\ntree swim\n  blackboard\n    health: boolean\n  paddle\ntree odd\n  when helth',
    'user.bt': 'leaves "./leaves.ts"\ninclude "parts.bt"\nsubtree nap',
    'library.bt': 'leaves "./leaves.ts"\ntree a\n  rest\ntree b\n  rset',
  })
  expect(check(made, 'user.bt', 'library.bt').findings).toEqual([
    'library 5 error unknown-leaf',
    'parts 8 error unknown-key',
  ])
})

test('compile and a prebuilt build refuse a misspelt signal', async () => {
  const made = game({
    'leaves.ts': LEAVES,
    'ring.bt': 'leaves "./ring.js"\nwaitFor alram',
    'ring.js': "export const signals = ['alarm']",
  })
  expect(findingsIn(made.command('compile', 'signal.bt').stderr)).toEqual(['signal 5 error unknown-signal'])
  expect(findingsIn((await bundle(made, ['ring.bt'], { prebuilt: true })).error)).toEqual([
    'ring 2 error unknown-signal',
  ])
})

test.each([[[]], [new Map()], [[{ name: 'alarm' }]], [() => 1]])(
  'signals = %o is no list of names',
  (signals) => {
    expect(lintTree('waitFor alarm', optionsFrom({ signals }))).toEqual([])
  },
)
