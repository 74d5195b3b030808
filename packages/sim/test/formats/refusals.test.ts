import { readFileSync } from 'node:fs'
import { Ground } from '@bt-ecs/sim'
import { BlockingError, readMap, readMovingAiProblems, readScenario, readTiledMap } from '@bt-ecs/sim/formats'
import { describe, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { asJson, asXml } from './tiled-writers.ts'

const flag = (name, value = true) => ({ name, type: typeof value === 'string' ? 'string' : 'bool', value })
/** A layer with the first tile in one of three cells. */
const layer = (name, cell = 0, properties = []) => ({
  type: 'tilelayer',
  name,
  width: 3,
  height: 1,
  encoding: 'csv',
  data: [0, 1, 2].map((each) => Number(each === cell)),
  properties,
})
const group = (name, ...layers) => ({ type: 'group', name, layers })
const crate = (name, ...properties) => ({
  type: 'objectgroup',
  name,
  objects: [{ x: 20, y: 0, width: 10, height: 10, properties }],
})
const tiledMap = (layers, properties = []) => ({
  type: 'map',
  width: 3,
  height: 1,
  tilewidth: 10,
  tileheight: 10,
  tilesets: [{ firstgid: 1, tiles: [{ id: 0, properties }] }],
  layers,
})

describe.each([
  ['XML', asXml, 'a.tmx'],
  ['JSON', asJson, 'a.tmj'],
])('a Tiled map in %s', (_, write, name) => {
  const walls = async (map, blocking?) =>
    [...(await readTiledMap(write(map), { blocking })).map.ground]
      .map((each) => Number(each === Ground.Wall))
      .join('')

  test.each([
    'Walls',
    'collision',
    'COLLISIONS',
    'Collision Layer 2',
    'solid_tiles',
    'WallObjects',
    'Outer Walls',
    'blocked',
  ])('has its walls in a layer called %s', async (called) =>
    expect(await walls(tiledMap([layer('ground'), layer(called, 1)]))).toBe('010'),
  )

  test.each([
    ['a property of a tile', tiledMap([layer('ground')], [flag('isSolid')]), '100'],
    ['a property of an object', tiledMap([layer('ground'), crate('things', flag('collides'))]), '001'],
    ['a layer in a group', tiledMap([group('town', layer('ground'), layer('Walls', 1))]), '010'],
    ['a group of plain layers', tiledMap([group('Walls', layer('Layer 1'), layer('Layer 2', 1))]), '110'],
    [
      'a layer whose properties agree',
      tiledMap([layer('a', 0, [flag('solid', false)]), layer('Walls', 1, [flag('solid')])]),
      '010',
    ],
    [
      'a layer, whatever else objects have',
      tiledMap([layer('Walls'), crate('signs', flag('wallText', 'Exit'))]),
      '100',
    ],
  ])('has its walls in %s', async (_, map, expected) => expect(await walls(map)).toBe(expected))

  const UNCLEAR = [
    'decor_nonblocking',
    'No Collision',
    'noCollide',
    'Wallpaper',
    'unblocked',
    'Non-Solid',
    'collision off',
    'behind walls',
    'blocksSight',
    'sin colisión wall',
  ]
  test.each([
    ...UNCLEAR.map((called) => [`a layer called ${called}`, tiledMap([layer(called)])]),
    ...UNCLEAR.map((called) => [`a property called ${called}`, tiledMap([layer('ground')], [flag(called)])]),
    ['a rival name', tiledMap([layer('Walls'), layer('Walls above', 1)])],
    [
      'a group with a layer that may be floor',
      tiledMap([group('Collision', layer('tiles'), layer('walkable', 1))]),
    ],
    ['a layer in a group that denies it', tiledMap([group('fakeStuff', layer('Walls'))])],
    ['a layer whose property denies it', tiledMap([layer('Walls', 0, [flag('collides', false)])])],
    ['an object in it that denies it', tiledMap([crate('Walls', flag('noCollision'))])],
    ['more walls elsewhere', tiledMap([layer('Walls'), crate('things', flag('solid'))])],
    ['a property that is only ever empty', tiledMap([layer('ground')], [flag('collision', '')])],
  ])('asks what blocks the way, given %s', (_, map) => expect(walls(map)).rejects.toThrow(BlockingError))

  test.each([
    [[{ name: 'solid', type: 'class', value: [flag('height')] }], 'the property "solid" is a class'],
    [[{ name: 'solid', type: 'class', value: [] }], 'the property "solid" is a class'],
    [
      [{ name: 'solid', type: 'list', value: [{ type: 'bool', value: true }] }],
      'the property "solid" is a list',
    ],
    [[flag('solid'), flag('solid', false)], 'the property "solid" is given twice'],
    [[flag('Solid'), flag('solid', false)], 'the property "solid" is given twice'],
  ])(
    'is refused for blocking property %#, which is ignored if it is not used',
    async (properties, message) => {
      const map = tiledMap([layer('ground')], properties)
      for (const blocking of [undefined, { property: 'solid' }])
        await expect(walls(map, blocking)).rejects.toThrow(message)
      expect(await walls(map, { layer: 'ground' })).toBe('100')
    },
  )

  test('is refused, with the line, if a tile is given twice', async () => {
    const map = { ...tiledMap([]), tilesets: [{ firstgid: 1, tiles: [{ id: 0 }, { id: 0 }] }] }
    await expect(walls(map)).rejects.toThrow(/Line \d+, field tilesets.0.tiles: Two tiles have the same id/)
  })

  test('ends too soon wherever it is cut', async () => {
    const text = write(tiledMap([group('é 😀 >', layer('Walls')), crate('things', flag('note', 'a\nb'))]))
    for (let end = 1; end < text.length; end++)
      await expect(readMap(name, text.slice(0, end)), text.slice(0, end)).rejects.toThrow(
        /line \d.*ends too soon$/i,
      )
  })

  test('is told from a tileset', async () => {
    const tileset = write({ type: 'tileset', tilewidth: 10, tileheight: 10 })
    await expect(readMap(name, tileset)).rejects.toThrow(
      'This is not a Tiled map: it is of the type "tileset"',
    )
    const map = write({ ...tiledMap([]), tilesets: [{ firstgid: 1, source: 'b' }] })
    await expect(readMap(name, map, { load: () => map })).rejects.toThrow('"b": This is not a Tiled tileset')
    await expect(readMap(name, map, { load: () => '' })).rejects.toThrow('"b": the file is empty')
  })
})

const XML = asXml(tiledMap([layer('Walls')]))
const MAP = 'type octile\nheight 1\nwidth 2\nmap\n.@'

test.each([
  ...['map', 'tmx', 'tmj'].map((ending) => [`a.${ending}`, '\ufeff\r\n', 'the file is empty']),
  ['a.json', '{ "tileSize": 16, "mapWidth": 2, "mapHeight": 2, "layers": [] }', 'This is not a Tiled map'],
  ['a.json', '{ "width": 32, "height": 32, "layers": [{ "gridCellWidth": 16 }] }', 'This is not a Tiled map'],
  ['a.json', '[[0, 1], [1, 0]]', 'This is not a Tiled map'],
  ['a.tmx', '<map version="1.0"><node/></map>', 'This is not a Tiled map'],
  ['a.tmx', MAP, 'This is not a Tiled map: it is neither XML nor JSON'],
  ['a.tmj', '{ "tilewidth": 1, "tileheight": 1,\n"width": "2" }', 'Line 2, field width'],
  ['a.tmj', '{ "layers": [],\n"layers": [] }', 'line 2, column 1: "layers" is given twice'],
  ['a.tmx', XML.replace('width="3"', '$& $&'), 'Duplicate attribute: width'],
  ['a.tmx', XML.replace(/<data.*<\/data>/s, '$&\n$&'), 'Line 10: <data> is given twice in one <layer>'],
  ['a.tmx', XML.replace('</data>', ''), 'Missing end tag for element data'],
  ['a.tmx', XML.replace('infinite="0"', 'infinite="no"'), 'Line 2, field infinite'],
  [
    'a.tmx',
    XML.replace(
      '</map>',
      '<objectgroup><object type="exit"><polygon points="0,5,1,5"/></object></objectgroup>$&',
    ),
    'polygon.0.y',
  ],
  ['a.map', MAP.replace('width 2', '$&\nWidth 3'), 'Line 4: the width is given twice'],
])('%s, number %#, is refused with its true cause', (name, text, message) =>
  expect(readMap(name, text)).rejects.toThrow(message),
)

test('a Moving AI map is refused wherever it is cut, and so is an empty list of problems', async () => {
  for (let end = 1; end < MAP.length; end++)
    await expect(readMap('a.map', MAP.slice(0, end))).rejects.toThrow(/Line \d/)
  expect(() => readMovingAiProblems('')).toThrow('the file is empty')
})

test.skipIf(sharedIsAbsent)('a real JSON map ends too soon wherever it is cut', async () => {
  const text = readFileSync(sharedPath('maps/tiled/office/office.tmj'), 'utf8').trimEnd()
  for (let part = 1; part < 200; part++)
    await expect(readTiledMap(text.slice(0, (text.length * part) / 200))).rejects.toThrow('it ends too soon')
})

describe('a scenario', () => {
  test.each([
    [' ', 'scenario: the file is empty'],
    ['{ "groups": [{ "count": 500 }],\n"groups": [] }', 'line 2, column 1: "groups" is given twice'],
    ['{ "groups": [{ "count": 5, "count": 6 }] }', '"count" is given twice'],
    ['{ "version": "1.10", "layers": [] }', 'groups is missing, so this is not a scenario file'],
  ])('%j is refused with its true cause', (text, message) =>
    expect(() => readScenario(text)).toThrow(message),
  )

  test('ends too soon wherever it is cut', () => {
    const text = '// A hall.\n{ "map": "a.map", "groups": [{ "count": 5, "goal": [1.5, 2], },], }'
    for (let end = 1; end < text.length; end++)
      expect(() => readScenario(text.slice(0, end))).toThrow('it ends too soon')
  })

  test('may have comments at any length', () => {
    const groups = '{ "count": 1 }, // One.\n'.repeat(30_000)
    expect(readScenario(`{ "groups": [${groups}] }`).groups).toHaveLength(30_000)
  })
})
