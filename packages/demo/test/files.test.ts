import { copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { chromiumIsAbsent } from '../../../test/chromium.ts'
import { firefoxIsAbsent, resultInFirefox } from '../../../test/firefox.ts'
import { sharedIsAbsent, sharedPath } from '../../../test/shared.ts'
import { serveDemo, YARD } from './page.ts'

const layers = ['floor', 'a", "b'].map((name, i) => ({
  data: Array.from({ length: 64 }, (_, cell) => Number(!i || cell < 8)),
  height: 8,
  name,
  type: 'tilelayer',
  width: 8,
}))
/** With its fields in the order that Tiled writes them. */
const HALL = JSON.stringify({
  height: 8,
  layers,
  orientation: 'orthogonal',
  tileheight: 16,
  tilesets: [],
  tilewidth: 16,
  width: 8,
})
const asWindowsSaves = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')

describe.skipIf(chromiumIsAbsent)('what the demo is given to open', () => {
  const openTab = serveDemo()

  test('a file that cannot be opened is named, with the cause, and the scene stays whole', async () => {
    const it = await openTab('paused&size=100')
    await it.step(5)
    const before = await it.positions()
    const bad: [Record<string, string>, string | RegExp][] = [
      [{ '<b>bold.png': 'x' }, '<b>bold.png is not a map'],
      [{ 'short.map': YARD.slice(0, -40) }, /short\.map: Line \d+/],
      [{ 'walls.map': YARD.replaceAll('.', '@') }, 'walls.map: The map has no open ground'],
      [{ 'hall.json': HALL.slice(0, 200) }, /^hall\.json: (?!scenario).*ends too soon/],
      [{ 'run.json': '{"groups": [{"count": -1}]}' }, /run\.json.*groups.*count/],
      [{ 'run.json': '{"groups": [{"count": 1000001}]}' }, 'the page runs up to 1000000'],
      [{ 'run.json': '{"map": "maps/hall.map", "groups": [{"count": 1}]}' }, '"hall.map" is needed as well'],
      [{ 'tree.bt': 'selector\n  fly\n' }, 'tree.bt:2:3'],
      [{ 'old.btrec': 'BTCR' }, /old\.btrec.*cut off/],
    ]
    for (const [files, message] of bad) {
      await it.drop(files)
      await it.notice(message)
    }
    await it.page.locator('#files').evaluate((input: HTMLInputElement) => {
      const { items, files } = new DataTransfer()
      items.add(new File([new Uint8Array(65 * 2 ** 20)], 'vast.map'))
      Object.assign(input, { files }).dispatchEvent(new Event('change'))
    })
    await it.notice('vast.map is over 64 MiB')
    await it.button('Dismiss').click()
    await it.page.locator('#notice').waitFor({ state: 'hidden' })
    expect(await it.positions()).toEqual(before)
    await it.step()
    expect(await it.steps()).toBe(6)
  })

  test('maps, trees and scenarios open, also as UTF-16 and with names in capitals', async () => {
    const it = await openTab('paused&size=100')
    const { page } = it
    await it.drop({ 'hall.json': HALL })
    await it.button('a", "b').click()
    await page.waitForFunction(() => demo.isSettled && demo.stage.grid.ground.filter(Boolean).length === 8)

    await it.drop({ 'MINE.BT': asWindowsSaves('selector\n\tstay as=Prone\n') })
    await it.notice('MINE.BT now runs as: civilian.')
    const scenario = {
      map: 'maps/yard.map',
      groups: [{ count: 5, position: [3, 16], goal: [6, 16], goalRadius: 2 }],
    }
    await it.drop({ 'YARD.MAP': asWindowsSaves(YARD), 'run.json': asWindowsSaves(JSON.stringify(scenario)) })
    await page.getByText('5 of 5 are still inside.').waitFor()
    await it.step(60)
    await page.getByText('0 of 5 are still inside.').waitFor()
  })

  test('an LDtk project opens with its levels, and a Tiled world with its maps', async () => {
    const it = await openTab('paused&size=100')
    const hasGrid = (size: number[]) =>
      it.page.waitForFunction(([width, walls]) => {
        const { grid } = demo.stage
        return demo.isSettled && grid.width === width && grid.ground.filter(Boolean).length === walls
      }, size)
    const walls = {
      __type: 'IntGrid',
      __identifier: 'Walls',
      __gridSize: 8,
      __cWid: 6,
      __cHei: 6,
      layerDefUid: 1,
    }
    const level = {
      identifier: 'Yard',
      worldX: 0,
      worldY: 0,
      pxWid: 48,
      pxHei: 48,
      externalRelPath: 'a/Yard.ldtkl',
    }
    const intGridCsv = Array.from({ length: 36 }, (_, cell) => Number(cell < 5))
    await it.drop({
      'Yard.ldtkl': JSON.stringify({ layerInstances: [{ ...walls, intGridCsv }] }),
      'a.ldtk': JSON.stringify({ defs: { layers: [{ uid: 1 }] }, levels: [level] }),
    })
    await hasGrid([6, 5])

    const maps = [0, 128].map((x) => ({ fileName: 'hall.json', x, y: 0 }))
    await it.drop({ 'hall.json': HALL, 'all.world': JSON.stringify({ maps, type: 'world' }) })
    await it.button('a", "b').click()
    await hasGrid([16, 16])
  })

  test.skipIf(sharedIsAbsent)(
    "other people's levels open, and a choice that fails is asked again",
    async () => {
      const it = await openTab('paused&size=100')
      const choose = (...paths: string[]) =>
        it.page.locator('#files').setInputFiles(paths.map((path) => sharedPath(`maps/${path}`)))
      const runs = async (...names: string[]) => {
        await expect
          .poll(() => it.page.evaluate(() => demo.stage.setup.files?.map(({ name }) => name)))
          .toEqual(names)
        await it.step(5)
      }
      const levels = [0, 1, 2].map((level) => `ldtk/SeparateLevelFiles/World_Level_${level}.ldtkl`)
      await choose('ldtk/SeparateLevelFiles.ldtk', ...levels)
      await runs('SeparateLevelFiles.ldtk', 'World_Level_0.ldtkl')
      await it.button('World_Level_2').click()
      await runs('SeparateLevelFiles.ldtk', 'World_Level_2.ldtkl')
      await choose('tiled/bonfire/tileset/0x72_DungeonTilesetII_v1.json', 'tiled/bonfire/mapa2.json')
      await runs('mapa2.json', '0x72_DungeonTilesetII_v1.json')
      for (const name of ['hexagonal-mini.tmx', 'isometric_grass_and_water.tmx']) {
        await choose(`tiled/orientations/${name}`)
        await it.button(/^(Ground|Tile Layer 1)$/).click()
        await it.notice('has no open ground')
        await it.button('Nothing').click()
        await runs(name)
      }
    },
  )

  test('every file of a drop is used or named, a map stays, and a scenario goes by what was said of its map', async () => {
    const it = await openTab('paused&size=100')
    const { page } = it
    const scene = page.getByLabel('Scene', { exact: true })
    const shown = () =>
      page.evaluate(() => [demo.stage.setup.scene, demo.stage.grid.width, demo.stage.setup.seed])
    await it.drop({
      'a.bt': 'stay',
      'yard.map': YARD,
      'yard.scen': 'version 1',
      'b.bt': 'tree guard\n  stay',
      'c.bt': 'wait 1',
    })
    await it.notice(
      /a\.bt now runs as: civilian.*b\.bt now runs as: guard.*c\.bt: It was left out.*Left out.*: yard\.scen\.$/s,
    )
    await scene.selectOption('evacuation')
    await it.notice('This map has no exits')
    expect([await shown(), page.url()]).toEqual([
      ['evacuation', 30, 1],
      expect.stringContaining('file=yard.map'),
    ])

    const scenario = { 'run.json': '{"map": "hall.json", "seed": 77, "groups": [{"count": 1}]}' }
    await it.drop({ ...scenario, 'hall.json': HALL })
    await it.button('a", "b').click()
    await page.getByText('1 of 1 is still inside.').waitFor()
    await page.getByText(/^1 person/).waitFor()
    await it.drop({ 'run.json': scenario['run.json'].replace('77', '78') })
    await expect.poll(shown).toEqual(['scenario', 8, 78])
  })

  test.skipIf(firefoxIsAbsent)('a recording that is saved in Chromium plays alike in Firefox', async () => {
    const it = await openTab('paused&size=300')
    await it.step(20)
    await it.page.keyboard.press('Enter')
    await it.step(20)
    await it.drop({ 'guard.bt': 'tree guard\n  memorySequence\n    wait 0.1..1\n    patrol\n' })
    await it.notice('now runs as: guard')
    await it.step(40)
    writeFileSync(join(it.folder, 'saved.btrec'), await it.download('Save a recording'))
    copyFileSync(new URL('in-firefox.html', import.meta.url), join(it.folder, 'in-firefox.html'))
    const here = await it.page.evaluate(() => [...demo.frame.motion])
    const { motion = [], ...rest } = Object(await resultInFirefox(`${it.url}in-firefox.html`))
    const positions = (list: number[]) => list.filter((_, i) => i % 4 > 1)
    expect(rest).toEqual({ step: 80, problem: '' })
    expect(positions(motion)).toEqual(positions(here))
  })

  test('the address keeps its good values and its pause, and Back leads to the last scene', async () => {
    const it = await openTab('paused&scene=guard&size=500&seed=many')
    const { page } = it
    await it.notice('seed must be a whole number')
    expect(new URL(page.url()).search).toBe('?scene=guard&seed=1&size=2&paused')
    await page.getByLabel('Scene', { exact: true }).selectOption('arena')
    await page.waitForURL(/scene=arena/)
    await page.goBack()
    await page.waitForFunction(() => demo.stage.setup.scene === 'guard' && demo.playback.paused)
  })
})
