import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import btEcs from 'bt-ecs/vite'
import { defaultClientConditions } from 'vite'
import { expect, test } from 'vitest'
import { chromiumIsAbsent } from '../../../../test/chromium.ts'
import { openInVite } from '../../../../test/dev-server.ts'
import { TreeFiles } from '../../src/vite/tree-files.ts'
import { project } from '../formats/project.ts'

const HEADING = '# The guard.\r\nleaves "./leaves.ts"\r\n\r\n'
const GAME = {
  'index.html': '<body style="margin: 0; height: 100vh"><script type="module" src="/main.js"></script>',
  'main.js': `import { addEntity, createWorld } from 'bitecs'
    import { createBehaviorSystem } from 'bt-ecs'
    import { mountDevtools } from 'bt-ecs/devtools'
    import guard from './guard.bt'
    const ai = createBehaviorSystem(createWorld())
    const spawn = () => ai.attach(addEntity(ai.world), guard)
    Object.assign(window, { ai, spawn, log: [], keys: [] })
    addEventListener('keydown', ({ key }) => keys.push(key))
    spawn()
    spawn()
    setInterval(() => ai.update(0.1), 50)
    window.devtools = mountDevtools(document.body, ai)`,
  'guard.bt': `${HEADING}selector  # The first that applies.\r\n`,
  'leaves.ts': `import { action, condition, input, key, output, Status } from 'bt-ecs'
const logged = (name: string) => ({
  start: (eid: number) => log.push(name + eid),
  tick: () => Status.Running,
})
/** Walks the <b>beat</b>. */
export const patrol = action('patrol', logged('patrol'))
export const chase = action('chase', { ports: { speed: input(key.number({ initial: 2 })) }, ...logged('chase') })
export const seesThief = condition('seesThief', { ports: { at: output(key.vector()) }, test: () => false })`,
}

const CONFIG = {
  resolve: { conditions: ['source', ...defaultClientConditions] },
  optimizeDeps: {
    entries: ['index.html', fileURLToPath(new URL('../../src/devtools/index.ts', import.meta.url))],
  },
  server: { fs: { strict: false } },
}

test.skipIf(chromiumIsAbsent)(
  'a guard is built from an empty tree, run, broken, mended and saved, under Vite',
  async () => {
    const { root, path, write } = project(GAME)
    const page = await openInVite(root, { ...CONFIG, plugins: [btEcs()] })
    const button = (name) => page.getByRole('button', { name, exact: true })
    const node = (name) => page.getByRole('treeitem', { name })
    const soon = (read) => expect.poll(read, { timeout: 20_000 })
    const running = (eid = 1) =>
      soon(() =>
        page.evaluate(`ai.treeOf(${eid}).nodes.map((node) => node.name ?? node.kind.name).join(' ')`),
      )
    const onDisk = () => readFileSync(path('guard.bt'), 'utf8')
    const isLoaded = (part) =>
      page.evaluate(
        (part) => performance.getEntriesByType('resource').some(({ name }) => name.includes(part)),
        part,
      )
    const press = async (...keys) => {
      for (const key of keys)
        await (key.startsWith('"') ? page.keyboard.type(key.slice(1)) : page.keyboard.press(key))
    }
    async function drag(from, to, across = 0.5, down = 0.6) {
      await from.hover()
      await page.mouse.down()
      const { x, y, width, height } = await to.boundingBox()
      // A hand takes a moment to cross the picture's edge, which must not scroll the target away.
      const picture = await page.getByRole('tree').boundingBox()
      await page.mouse.move(x, picture.y + picture.height - 5)
      await setTimeout(60)
      await page.mouse.move(x + across * width, y + down * height, { steps: 3 })
      await page.mouse.up()
    }

    await page.evaluate('performance.setResourceTimingBufferSize(1000)')
    await button('Heat map').waitFor()
    expect([await isLoaded('/devtools/mount'), await isLoaded('/editor/')]).toEqual([true, false])
    await button('Editor').click()
    await page.getByText('Walks the <b>beat</b>.').waitFor()

    // By pointer, and then by keyboard. Whoever is on patrol goes on with it.
    await drag(page.getByRole('option', { name: 'patrol' }), node('selector'))
    await running().toBe('selector patrol')
    await soon(() => page.evaluate('log')).toEqual(['patrol1', 'patrol2'])
    await press(
      'Home',
      'a',
      '"sequence\n',
      'a',
      '"sees\n',
      'a',
      '"chase\n',
      'Enter',
      '"3\n',
      'ArrowUp',
      'Enter',
      '"<img src=x>\n',
    )
    await drag(node('<img src=x>'), node('patrol'), 0.1)
    await running().toBe('selector <img src=x> seesThief chase patrol')
    await drag(page.getByRole('option', { name: 'chase' }), node('selector'))
    await press('w', '"cooldown\n', 'c', '"timeout\n')
    await running().toBe('selector <img src=x> seesThief chase patrol timeout chase')
    await press('d')
    await running().toBe('selector <img src=x> seesThief chase patrol')
    await node('patrol').getByText('2').waitFor()
    expect(await page.evaluate('[log, keys]')).toEqual([['patrol1', 'patrol2'], []])

    // A bad argument is marked in place and does not run or save, and an undo mends it.
    await node('chase').dblclick()
    await press('"sped\n')
    await page.getByRole('region', { name: 'Node' }).getByText('unknown key "sped"').waitFor()
    await press('Control+s')
    await page.getByText('guard.bt was not written').waitFor()
    await press('Control+z', 'Control+c', 'Control+v')
    await running().toBe('selector <img src=x> seesThief chase chase patrol')
    await press('Delete', 'ArrowUp', 'e', '"pursuit\n')

    // One agent's leaf is forced, and the picture is lit by what comes of it.
    await page.getByText('Running, not saved').waitFor()
    await page.evaluate('devtools.select(2)')
    await node('seesThief?').click()
    await button('Force success').click()
    await node('chase').getByText('►').waitFor()
    expect(await page.evaluate('log')).toEqual(['patrol1', 'patrol2', 'chase2'])

    await button('Save').click()
    await page.getByText('Saved guard.bt.').waitFor()
    const saved = `${HEADING}blackboard
  at: vector

selector  # The first that applies.
  subtree pursuit
  patrol
  #~ timeout 1
  #~   chase

tree pursuit(at: vector)
  "<img src=x>": sequence
    seesThief?
    chase speed=3
`.replace(/\r?\n/g, '\r\n')
    expect(onDisk()).toBe(saved)

    // The text is the same document. Newcomers get the edit, and a newer file is never written over.
    await soon(() => page.evaluate('"forcedResults" in ai.treeOf(1).blackboard')).toBe(false)
    await button('Text').click()
    await page.locator('.cm-line', { hasText: 'patrol' }).click()
    await press('End', 'Enter', '"fail')
    await running().toMatch(/patrol selector$/)
    await page.evaluate('spawn()')
    await running(3).toMatch(/patrol selector$/)
    await setTimeout(100)
    write('guard.bt', saved.replace('  patrol', '  patrol  # Newer.'))
    await running().toMatch(/patrol$/)
    await button('Bring them back').click()
    await running().toMatch(/patrol selector$/)
    await button('Save').click()
    await page.getByText('guard.bt has changed on disk').waitFor()
    expect(onDisk()).toContain('# Newer.')

    // Of 2,000 nodes, only those in sight are in the page.
    write('guard.bt', `${HEADING}selector\n${`  sequence\n${'    chase\n'.repeat(39)}`.repeat(50)}`)
    await button('Outline').click()
    await soon(() => page.locator('.world').evaluate((world) => world.clientHeight)).toBeGreaterThan(
      2000 * 26,
    )
    expect(await page.locator('.node').count()).toBeLessThan(60)
  },
)

test('the plugin writes only the tree files that it has loaded, and none if one has changed', () => {
  const { path } = project({ 'a.bt': 'fail\n', 'b.bt': 'succeed\n', 'c.bt': 'fail\n', 'd.xml': 'fail\n' })
  const files = new TreeFiles()
  for (const name of ['a.bt', 'b.bt', 'd.xml']) files.add(name, path(name))
  const save = (...names) =>
    files.save({ id: 1, files: names.map((file) => ({ file, base: 'fail\n', text: 'wait 1\n' })) }).problem
  for (const name of ['c.bt', 'd.xml', path('a.bt'), './a.bt'])
    expect(save(name)).toMatch('is not a tree file that the plugin has loaded')
  expect(save('a.bt', 'b.bt')).toMatch('b.bt has changed on disk')
  expect(readFileSync(path('a.bt'), 'utf8')).toBe('fail\n')
  expect([save('a.bt'), readFileSync(path('a.bt'), 'utf8')]).toEqual([undefined, 'wait 1\n'])
})
