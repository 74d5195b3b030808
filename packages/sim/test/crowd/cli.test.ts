import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseXml } from '@rgrove/parse-xml'
import { afterAll, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { box, objects, tiledMap, tiles } from '../formats/levels.ts'

const main = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url))
const folder = mkdtempSync(join(tmpdir(), 'bt-crowd-'))
afterAll(() => rmSync(folder, { recursive: true }))

function save(name: string, content: string | object) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
  return join(folder, name)
}

const btCrowd = (...args: string[]) =>
  spawnSync(process.execPath, ['--import=tsx', '--conditions=source', main, ...args], { encoding: 'utf8' })

const rowsOf = (path: string) => readFileSync(path, 'utf8').trimEnd().split('\n')

save('hall.map', `type octile\nheight 4\nwidth 40\nmap\n${`${'.'.repeat(40)}\n`.repeat(4)}`)

test('runs until nobody is left, and writes a summary and trajectories', () => {
  const scenario = save('hall.json', {
    map: 'hall.map',
    cellSize: 0.5,
    groups: [
      { count: 1, position: [9, 1], goal: [19, 1], goalRadius: 1, speed: 1.5 },
      { count: 5, area: [4, 2, 0, 0], goal: [19, 1] },
    ],
  })
  const { status, stdout, stderr } = btCrowd(
    'run',
    scenario,
    '--json',
    '--trajectories',
    join(folder, 'hall.txt'),
  )
  expect([status, stderr]).toEqual([0, ''])
  const summary = JSON.parse(stdout)
  expect(summary).toMatchObject({
    agents: 6,
    arrived: 6,
    remaining: 0,
    hash: expect.stringMatching(/^[\da-f]{16}$/),
  })
  expect(summary.steps).toBeLessThan(400)
  expect(Object.keys(summary.msPerStep)).toEqual(['median', 'p99', 'max'])

  const [rate, units, ...rows] = rowsOf(join(folder, 'hall.txt'))
  expect([rate, units, rows[0]]).toEqual(['# framerate: 10', '# id frame x/m y/m', '1 0 9.000 1.000'])
  expect(rows.slice(0, 7).map((row) => row.slice(0, 3))).toEqual([
    '1 0',
    '2 0',
    '3 0',
    '4 0',
    '5 0',
    '6 0',
    '1 1',
  ])
  expect(rows.filter((row) => row.startsWith('1 ')).length).toBeCloseTo(62, -1)
})

test('reads a Tiled map with a tileset beside it, whose exits the scared take', () => {
  save('tiles.tsj', {
    tilewidth: 8,
    tileheight: 8,
    tiles: [{ id: 0, properties: [{ name: 'stone', value: true }] }],
  })
  save('room.tmj', {
    ...{ orientation: 'orthogonal', width: 8, height: 2, tilewidth: 8, tileheight: 8 },
    tilesets: [{ firstgid: 1, source: 'tiles.tsj' }],
    layers: [
      {
        type: 'tilelayer',
        name: 'floor',
        width: 8,
        height: 2,
        data: Array.from({ length: 16 }, (_, i) => +(i === 4)),
      },
      { type: 'objectgroup', name: 'marks', objects: [{ type: 'exit', x: 56, y: 0, width: 8, height: 16 }] },
    ],
  })
  const groups = [{ count: 4, area: [0, 0, 3, 2] }]
  const events = [{ at: 1, pulse: 'scare', position: [0, 1], radius: 20 }]
  const unclear = btCrowd('run', save('room.json', { map: 'room.tmj', groups, events }))
  expect([unclear.status, unclear.stderr]).toEqual([1, expect.stringContaining('Properties: "stone"')])
  const { stdout } = btCrowd(
    'run',
    save('room.json', { map: 'room.tmj', blocking: { property: 'stone' }, groups, events }),
  )
  expect(stdout).toContain('4 (0 arrived, 4 left by an exit, 0 remain)')
})

test.skipIf(sharedIsAbsent)('walks 10,000 people on the map of Paris with nobody in a wall', () => {
  const map = sharedPath('maps/movingai/Paris_1_512.map')
  const events = [{ at: 3, pulse: 'scare', position: [250, 250], radius: 120 }]
  const scenario = save('paris.json', {
    map,
    seconds: 8,
    focus: [[250, 250]],
    groups: [{ count: 10_000 }],
    events,
  })
  expect(btCrowd('run', scenario, '--trajectories', join(folder, 'paris.txt')).status).toBe(0)
  const cells = rowsOf(map).slice(4)
  const rows = rowsOf(join(folder, 'paris.txt'))
    .slice(2)
    .map((row) => row.split(' ').map(Number))
  expect(rows).toHaveLength(81 * 10_000)
  expect(rows.filter(([, , x, y]) => cells[Math.floor(y)][Math.floor(x)] !== '.')).toEqual([])
  const walked = rows
    .slice(-10_000)
    .filter(([id, , x, y]) => Math.hypot(x - rows[id - 1][2], y - rows[id - 1][3]) > 2)
  expect(walked.length).toBeGreaterThan(6000)
})

const NAME = '</text><script>&\u0007'
const yard = tiledMap(4, 2, [
  tiles('Walls', ['...1', '...1']),
  objects('Exits', box(48, 0, 16, 16, { name: NAME })),
])

test('draws a map with its names as text, and lists what looks wrong', () => {
  const path = save('yard.tmj', yard)
  const { status, stdout, stderr } = btCrowd('map', path)
  expect([status, stderr]).toEqual([
    0,
    expect.stringContaining(`1. The exit ${JSON.stringify(NAME)} is inside a wall.`),
  ])
  expect(parseXml(stdout).text).toContain('exit: </text><script>&\ufffd')
  expect(stdout).toContain('d="M0 0h3v2h-3z"')

  const out = join(folder, 'yard.svg')
  const strict = btCrowd('map', path, '--strict', '--json', '--out', out, '--cells-per-tile', '2')
  expect([strict.status, JSON.parse(strict.stdout)]).toMatchObject([
    1,
    { width: 8, problems: [{ at: { x: 3.5 } }] },
  ])
  expect(readFileSync(out, 'utf8')).toContain('d="M0 0h6v4h-6z"')
  expect(btCrowd('map', path, '--strict', '--no-walls')).toMatchObject({ status: 0, stderr: '' })
})

test('a run warns of its map, and draws tracks and density', () => {
  save('yard.tmj', yard)
  const groups = [{ position: [0.5, 0.5], goal: [2.5, 0.5], goalRadius: 0.2, speed: 0.2 }]
  const scenario = save('yard.json', { map: 'yard.tmj', cellsPerTile: 2, groups })
  const [tracks, density] = ['tracks.svg', 'density.svg'].map((name) => join(folder, name))
  const { stderr } = btCrowd('run', scenario, '--tracks', tracks, '--density', density)
  expect(stderr).toContain('is inside a wall')
  expect(readFileSync(tracks, 'utf8')).toMatch(/d="M0.5 0.5(L[\d.]+ 0.[45]\d*){4,6}"/)
  // One person spends a whole 2 s in each of the first two square metres, and none in the second row.
  expect(readFileSync(density, 'utf8')).toMatch(/d="M0 0h1v1h-1zM1 0h1v1h-1z"/)
  expect(readFileSync(density, 'utf8')).not.toMatch(/M\d 1h1v1/)
})

test('gives help, and problems on standard error', () => {
  expect(btCrowd('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Usage: bt-crowd run'),
  })
  const own = save('own.json', { map: 'hall.map', groups: [] })
  const problems = {
    'no command "walk"': ['walk'],
    'lost.map does not exist': ['run', save('lost.json', { map: 'lost.map', groups: [] }), '--json'],
    [`${folder} is a folder`]: ['run', folder],
    '--out would overwrite': ['map', join(folder, 'hall.map'), '--out', join(folder, 'hall.map')],
    'run has no option --layer': ['run', own, '--layer', 'a'],
    'would overwrite': ['run', own, '--trajectories', own],
  }
  for (const [message, args] of Object.entries(problems))
    expect(btCrowd(...args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
})
