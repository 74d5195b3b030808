import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { lintTree, loadTree } from 'bt-ecs/formats'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createGame } from '../examples/stealth/game.ts'
import { blackboard, leaves } from '../examples/stealth/leaves.ts'
import config from '../examples/stealth/vite.config.ts'
import { chromiumIsAbsent } from './chromium.ts'
import { openInVite } from './dev-server.ts'

const examples = fileURLToPath(new URL('../examples', import.meta.url))
const until = (read) => expect.poll(read, { timeout: 20_000 })

function start(...args) {
  const child = spawn(process.execPath, ['--import=tsx', '--conditions=source', ...args], {
    cwd: examples,
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void child.kill())
  return child
}

test.each(['examples', 'packages/demo'])(
  '%s reaches the packages only by name, and so through their exports',
  (folder) => {
    const home = join(examples, '..', folder)
    const files = readdirSync(home)
      .filter((name) => /^(src|guard|profile|server|stealth|outbreak)$/.test(name))
      .flatMap((name) => readdirSync(join(home, name), { recursive: true }).map((file) => join(name, file)))
      .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'))
    const imported = files.flatMap((file) =>
      [...readFileSync(join(home, file), 'utf8').matchAll(/'(\.\.?\/[^']*)'/g)].map(([, path]) =>
        join(home, file, '..', path),
      ),
    )
    expect(imported.length).toBeGreaterThan(10)
    expect(imported.filter((path) => !path.startsWith(home))).toEqual([])
  },
)

test('the guard patrols, chases and flees', async () => {
  expect(await text(start('guard/main.ts').stdout)).toMatch(
    /^0\.1 s: patrol\n2\.\d s: chase\n5\.\d s: flee\n$/,
  )
})

test('the server steps the rooms that have players, in detail around each', async () => {
  const [address] = String(await once(start('server/main.ts').stdout, 'data')).split('\n')
  const ask = async (method, path) => (await fetch(address + path, { method })).json()
  const rooms = () => ask('GET', '/rooms')
  const startled = async () =>
    (await ask('PUT', '/rooms/1/players/a?x=100&y=100')).filter(
      ({ x, y }) => Math.hypot(x - 100, y - 100) < 10,
    )

  expect(await startled()).toHaveLength(4)
  for (const place of ['a?x=100&y=100', 'b?x=300&y=100', 'c?x=200&y=300'])
    await ask('PUT', `/rooms/2/players/${place}`)
  await until(async () => (await rooms())[2].steps).toBeGreaterThan(20)
  expect(await startled()).toEqual([])
  const [empty, one, three] = await rooms()
  expect(empty.steps).toBe(0)
  expect(three.thinking).toBeGreaterThan(1.5 * one.thinking)
  expect(three.thinking).toBeLessThan(three.deer / 2)

  expect(await ask('PUT', '/rooms/2/players/d?x=1')).toEqual({
    error: 'x and y must be numbers from 0 to 400',
  })
  expect((await ask('PUT', '/rooms/50/players/d?x=1&y=1')).error).toMatch('no such room')
  await ask('DELETE', '/rooms/2/players/a')
  expect((await rooms())[2].players).toBe(2)
})

describe('the stealth game', () => {
  const source = readFileSync(join(examples, 'stealth/guard.bt'), 'utf8')
  const newGame = () => createGame(loadTree(source, { file: 'guard.bt', leaves, blackboard }))
  const moods = ({ ai, guards }) => guards.map((eid) => ai.get(eid, blackboard.mood))
  const play = (game, seconds) => {
    for (let step = 0; step < seconds * 30; step++) game.update(1 / 30, 0, 0)
  }
  const putThief = ({ world: { Position, thief } }, x, y) => {
    Position.x[thief] = x
    Position.y[thief] = y
  }

  test('has a tree that lint passes', () => expect(lintTree(source, { leaves, blackboard })).toEqual([]))

  test('a guard who sees the thief calls his own squad, and catches the thief', () => {
    const game = newGame()
    putThief(game, 13.5, 1.5)
    play(game, 0.2)
    expect(moods(game)).toEqual(['wary', 'alert', 'wary', 'calm', 'calm', 'calm'])
    play(game, 2)
    expect(game.outcome()).toBe('caught')
  })

  test('is won with every gem, at the door', () => {
    const game = newGame()
    const { Position } = game.world
    for (const place of [...game.gems, game.world.thief].map((eid) => [Position.x[eid], Position.y[eid]])) {
      expect(game.outcome()).toBe('playing')
      putThief(game, ...place)
      play(game, 0.1)
    }
    expect(game.outcome()).toBe('escaped')
  })

  test('a save from the middle of a search goes on bit for bit in a new game', () => {
    const [game, other] = [newGame(), newGame()]
    putThief(game, 13.5, 7.5)
    game.whistle()
    putThief(game, 2.5, 13.5)
    play(game, 3)
    expect(moods(game)).toContain('wary')
    other.load(game.save())
    for (const each of [game, other]) play(each, 20)
    expect(moods(other)).toEqual(Array(6).fill('calm'))
    expect(other.save()).toEqual(game.save())
  })

  test.skipIf(chromiumIsAbsent)('is played, saved and edited in a browser', async () => {
    // A copy, because the test edits the tree.
    const root = mkdtempSync(join(tmpdir(), 'bt-ecs-stealth-'))
    onTestFinished(() => rmSync(root, { recursive: true }))
    cpSync(join(examples, 'stealth'), root, {
      recursive: true,
      filter: (path) => !path.endsWith('node_modules'),
    })
    symlinkSync(join(examples, 'node_modules'), join(root, 'node_modules'), 'junction')
    const page = await openInVite(root, config)

    const thiefX = () => page.evaluate('game.world.Position.x[game.world.thief]')
    const speeds = () =>
      page.evaluate(
        'game.guards.map((eid) => Math.hypot(game.world.Velocity.x[eid], game.world.Velocity.y[eid]).toFixed(1))',
      )
    await until(() => page.textContent('output')).toBe('Gems to steal: 4')
    await page.keyboard.down('ArrowLeft')
    await until(thiefX).toBeLessThan(1.5)
    await page.keyboard.up('ArrowLeft')
    const savedX = await thiefX()
    await page.keyboard.press('s')
    await page.keyboard.press('r')
    expect(await thiefX()).toBe(2.5)

    await until(speeds).toContain('1.4')
    await page.evaluate('window.isSamePage = true')
    writeFileSync(join(root, 'guard.bt'), source.replaceAll('speed=1.4', 'speed=0.7'))
    await until(speeds).toContain('0.7')
    expect(await page.evaluate('window.isSamePage')).toBe(true)

    // The save is older than the edit, and opens in the edited tree.
    await page.keyboard.press('l')
    expect(await thiefX()).toBeCloseTo(savedX, 0)
    await until(speeds).toContain('0.7')
    expect(await speeds()).not.toContain('1.4')

    await page.evaluate('localStorage.gallery = localStorage.gallery.slice(0, 200)')
    await page.keyboard.press('l')
    await until(() => page.textContent('output')).toMatch('the saved game is cut off')
  })
})

test('the profile finds the slow leaf of its example', async () => {
  const command = '../packages/bt-ecs/src/cli/main.ts'
  const { stdout } = start(command, 'profile', 'profile/sentry.bt', '--agents=1000', '--json')
  const [{ nodes }] = JSON.parse(await text(stdout))
  expect(nodes.toSorted((a, b) => b.share - a.share)[0].label).toBe('seesIntruder?')
})
