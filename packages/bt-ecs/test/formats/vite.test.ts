import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import btEcs from 'bt-ecs/vite'
import { build, createLogger, createServer, preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { chromiumIsAbsent, launchChromium } from '../../../../test/chromium.ts'
import { project } from './project.ts'

const guard = (first) => `leaves "./leaves.ts"\ninclude "duty.bt"\nselector\n  ${first}\n  subtree duty\n`
const leaves = (word) => `import { action, Status } from 'bt-ecs'
const task = (name: string) => action(name, {
  start: (eid) => log.push(name + eid + ' ${word}'),
  tick: () => Status.Running,
  stop: (eid, _, reason) => log.push(name + eid + ' ' + reason),
})
export const patrol = task('patrol'), rest = task('rest'), hurt = () => false`

const GAME = {
  'index.html': '<script type="module" src="/main.js"></script>',
  'main.js': `import { addEntity, createWorld, resetWorld } from 'bitecs'
    import { createBehaviorSystem } from 'bt-ecs'
    import guard from './guard.bt'
    let ai = createBehaviorSystem(createWorld())
    globalThis.log = []
    globalThis.game = {
      spawn: () => ai.attach(addEntity(ai.world), guard),
      dispose: () => ai.dispose(),
      reset: () => resetWorld(ai.world),
      nextLevel: () => void (ai = createBehaviorSystem(createWorld())),
      step: () => (ai.step(), log.splice(0)),
      nodes: () => ai.treeOf(1).nodes.map((node) => node.name ?? node.kind.name).join(' '),
    }`,
  'guard.bt': guard('hurt?'),
  'duty.bt': 'tree duty\n  patrol',
  'leaves.ts': leaves('starts'),
}

// A script of the page's own has to start the game: the policy does not bind what a test evaluates.
const START = `\ntry { game.spawn(); document.title = game.step() } catch (error) { document.title = error.message }`

const source = (path) => fileURLToPath(new URL(`../../src/${path}`, import.meta.url))
const configFor = (root, options?) => ({
  root,
  configFile: false,
  cacheDir: `${root}/.vite`,
  logLevel: 'silent',
  plugins: [btEcs(options)],
  resolve: {
    alias: {
      '@rgrove/parse-xml': source('../node_modules/@rgrove/parse-xml'),
      'bt-ecs/formats': source('formats/index.ts'),
      'bt-ecs': source('index.ts'),
    },
  },
  optimizeDeps: { noDiscovery: true, include: ['@rgrove/parse-xml'] },
  server: { host: '127.0.0.1', port: 0, fs: { strict: false } },
  preview: { host: '127.0.0.1', port: 0, headers: { 'Content-Security-Policy': "script-src 'self'" } },
})

describe.skipIf(chromiumIsAbsent)('the Vite plugin, in Chromium', () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>

  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  async function visit(server) {
    const page = await browser.newPage()
    onTestFinished(() => page.close().then(() => server.close()))
    await page.goto(server.resolvedUrls.local[0])
    return page
  }

  test('saving a file reloads the running game with its state kept', async () => {
    const { root, write } = project(GAME)
    const page = await visit(await (await createServer(configFor(root))).listen())
    const call = (method) => page.evaluate(`game.${method}()`)
    // The file watcher drops a change that comes within 50 ms of the one before.
    const save = (name, text) => setTimeout(150).then(() => write(name, text))
    const until = (read) => expect.poll(read, { timeout: 15_000 })
    await call('spawn')
    expect(await call('step')).toEqual(['patrol1 starts'])

    // A bad edit leaves the old tree running, even if it is the first.
    await save('guard.bt', guard('wait'))
    await until(() => page.locator('vite-error-overlay .message-body').allTextContents()).toEqual([
      expect.stringContaining('guard.bt:4:3: wait needs'),
    ])
    expect(await call('step')).toEqual([])

    await save('guard.bt', guard('fail'))
    await until(() => call('nodes')).toBe('selector selector patrol')
    expect(await call('step')).toEqual([])

    await save('guard.bt', guard('hrut?'))
    await until(() => page.locator('vite-error-overlay .message-body').allTextContents()).toEqual([
      expect.stringContaining('guard.bt:4:3: error: unknown node "hrut"; did you mean "hurt"?'),
    ])
    await save('guard.bt', guard('hurt?'))
    await until(() => call('nodes')).toBe('selector hurt patrol')

    await save('duty.bt', 'tree duty\n  rest')
    await until(() => call('nodes')).toBe('selector hurt rest')
    expect(await call('step')).toEqual(['patrol1 reloaded', 'rest1 starts'])

    const updated = page.waitForEvent('console', (message) => message.text().includes('hot updated'))
    await save('leaves.ts', leaves('begins'))
    await updated
    await call('spawn')
    expect(await call('step')).toEqual(['rest2 begins'])
  })

  test('levels that have ended do not stand in the way of a reload', async () => {
    const { root, write } = project(GAME)
    const page = await visit(await (await createServer(configFor(root))).listen())
    const call = (method) => page.evaluate(`game.${method}()`)
    for (const method of ['spawn', 'dispose', 'nextLevel', 'spawn', 'reset', 'nextLevel']) await call(method)
    const updated = page.waitForEvent('console', (message) => /hot updated|Failed/.test(message.text()))
    write('duty.bt', 'tree duty\n  rest')
    expect((await updated).text()).toContain('hot updated')
    await call('spawn')
    expect(await call('step')).toEqual(['rest1 starts'])
  })

  test('lint knows the leaves', async () => {
    const { root } = project({
      ...GAME,
      'guard.bt': guard('sequence\n    near\n    patrol\n    rest'),
      'leaves.ts': `${leaves('starts')}\nimport { condition } from 'bt-ecs'\nexport const near = condition('near', hurt)`,
    })
    const warnings = []
    const customLogger = { ...createLogger('silent'), warn: (line) => warnings.push(line) }
    await visit(await (await createServer({ ...configFor(root), customLogger })).listen())
    await expect
      .poll(() => warnings.filter((line) => line.includes('[restarting-action]')), { timeout: 15_000 })
      .toEqual([expect.stringContaining('"patrol" starts again')])
  })

  test.each([true, false])('under a policy without unsafe-eval, with prebuilt %s', async (prebuilt) => {
    const config = configFor(project({ ...GAME, 'main.js': GAME['main.js'] + START }).root, { prebuilt })
    await build(config)
    const page = await visit(await preview(config))
    expect(await page.title()).toMatch(
      prebuilt ? /^patrol1 starts$/ : /forbids eval.*"bt-ecs compile".*"prebuilt"/,
    )
  })

  test('a tree built in code runs there too, with the functions from bt-ecs compile', async () => {
    const { root, command } = project({
      ...GAME,
      'trees.js': `import { compile, cooldown } from 'bt-ecs'
        import { rest } from './leaves.ts'
        import prebuilt from './prebuilt.js'
        export default compile(cooldown(1, rest), { prebuilt })`,
      'main.js': GAME['main.js'].replace('guard.bt', 'trees.js') + START,
    })
    expect(command('compile', 'trees.js', '--out', 'prebuilt.js')).toMatchObject({ stderr: '', status: 0 })
    await build(configFor(root))
    expect(await (await visit(await preview(configFor(root)))).title()).toBe('rest1 starts')
  })
})
