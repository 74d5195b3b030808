import { readFileSync } from 'node:fs'
import { deflateSync, gzipSync } from 'node:zlib'
import { Direction, Ground } from '@bt-ecs/sim'
import {
  BlockingError,
  readMap,
  readMovingAiMap,
  readMovingAiProblems,
  readScenario,
  readTiledMap,
} from '@bt-ecs/sim/formats'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'

const MAP = 'type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n'
const SCEN = 'version 1\n0\tmy map.map\t3\t2\t0\t0\t1\t1\t1.41\n'
const GIDS = [0, 1, 0x80000002, 0]
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer)
/** A frame of one raw block. */
const ZSTD = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 0x81, 0, 0]), BYTES])
const tmx = (body, size = 2) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="${size}" height="${size}" tilewidth="10" tileheight="10">\n${body}\n</map>`
const layer = (data, name = 'Walls') => `<layer name="${name}" width="2" height="2">${data}</layer>`
const packed = (bytes, compression) =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString('base64')}\n</data>`
const CSV = `<data encoding="csv">${GIDS}</data>`
const json = (layers) => JSON.stringify({ width: 2, height: 2, tilewidth: 10, tileheight: 10, layers })
const jsonLayer = { type: 'tilelayer', name: 'walls', width: 2, height: 2, data: GIDS }
const OBJECTS = tmx(
  `<group name="town" offsetx="10"><objectgroup name="Exits" offsety="10">
  <object id="1" x="0" y="0" width="20" height="10"/>
  <object id="2" type="Door" name="gate" x="40" y="0" width="10" height="10"><properties><property name="Open" value="false"/></properties></object>
  <object id="3" class="bench" gid="2147483649" x="0" y="50" width="20" height="10"/>
  <object id="4" type="patrol" x="10" y="10"><polygon points="0,0 10,0 10,20"/></object>
  <object id="5" template="parts/spawn.tx" x="50" y="50"/>
  </objectgroup></group>
  <objectgroup name="solid"><object id="6" x="80" y="70" width="20" height="10" rotation="90"/></objectgroup>`,
  10,
)
const load = () => '<template><object type="spawn" name="in" width="10" height="20"/></template>'
const walls = (map) => map.ground.filter((ground) => ground === Ground.Wall).length

describe('Moving AI', () => {
  test.each([MAP, `\ufeff${MAP.replaceAll('\n', ' \r\n\r\n')}`, MAP.toUpperCase().replaceAll(' ', '\t')])(
    'reads %j',
    (text) => {
      expect([...readMovingAiMap(text).ground]).toEqual([0, 2, 2, 0, 0, 2])
    },
  )

  test.each([
    [MAP.replace('.@T', '.@'), /Line 5.*width of 3/],
    [MAP.replace('@', '?'), /Line 5, column 2/],
    [MAP.replace('GSW\n', ''), /height of 2.*1 rows/],
    [MAP.replace('3', '99999'), /Line 4: .*over the limit/],
    [`${MAP}...`, /Line 7: .*height of 2.*more rows/],
    [[...MAP].join('\0'), /not UTF-8/],
  ])('refuses %j', (text, message) => expect(() => readMovingAiMap(text)).toThrow(message))

  test('reads problems, and names a bad field', () => {
    expect(readMovingAiProblems(SCEN)).toMatchObject([
      { map: 'my map.map', goal: { x: 1, y: 1 }, optimum: 1.41 },
    ])
    expect(() => readMovingAiProblems(SCEN.replace('1.41', '1,41'))).toThrow(/Line 2: the optimal length/)
  })
})

describe('Tiled', () => {
  test.each([
    ['CSV', tmx(layer(CSV))],
    [
      'elements',
      tmx(layer(`<data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`)),
    ],
    ['base64', tmx(layer(packed(BYTES, '')))],
    ['zlib', tmx(layer(packed(deflateSync(BYTES), 'zlib')))],
    ['gzip', tmx(layer(packed(gzipSync(BYTES), 'gzip')))],
    ['zstd', tmx(layer(packed(ZSTD, 'zstd')))],
    ['JSON with a byte order mark', `\ufeff${json([jsonLayer])}`],
  ])('reads %s', async (_, text) => expect([...(await readTiledMap(text)).map.ground]).toEqual([0, 2, 2, 0]))

  test.each([
    [tmx(layer(packed(deflateSync(Buffer.alloc(2e7)), 'zlib'))), /Layer "Walls".*more than 4 tiles/],
    [tmx(layer(packed(ZSTD.subarray(0, 20), 'zstd'))), /Layer "Walls": the data/],
    [tmx(layer(CSV).replace('"2"', '"two"')), /Line 3, field layers.0.width/],
    [json([{ ...jsonLayer, data: [0, -1, 0, 0] }]), /tile 1 of the data is -1/],
    [tmx(layer(CSV) + layer(CSV, 'Collision')), /unclear.*"Walls", "Collision"/],
    [tmx('<tileset firstgid="1" source="a.tsx"/>'), /"a.tsx".*"load"/],
    [tmx('<group>'.repeat(200) + '</group>'.repeat(200)), /nest more than 100/],
    [tmx('', 100_000), /over the limit/],
  ])('refuses bad file %#', (text, message) => expect(readTiledMap(text)).rejects.toThrow(message))

  test('turns objects into features and walls', async () => {
    const { map } = await readTiledMap(OBJECTS, { load })
    expect(map.features).toMatchObject({
      exits: [{ x: 1, y: 1, width: 2, height: 1 }],
      doors: [{ name: 'gate', x: 5, y: 1, open: false }],
      places: [{ kind: 'bench', x: 2, y: 5.5, radius: 1, capacity: 3 }],
      patrols: [
        {
          loop: true,
          points: [
            { x: 2, y: 2 },
            { x: 3, y: 2 },
            { x: 3, y: 4 },
          ],
        },
      ],
      spawns: [{ name: 'in', x: 6, y: 6, width: 1, height: 2 }],
    })
    expect([walls(map), map.groundAt(7.5, 7.5), map.groundAt(7.5, 8.5)]).toEqual([
      2,
      Ground.Wall,
      Ground.Wall,
    ])
  })

  test('takes costs and flipped directions from an external tileset', async () => {
    const tile = (id, name, value) => ({ id, properties: [{ name, value }] })
    const tileset = JSON.stringify({
      tilewidth: 10,
      tiles: [tile(0, 'walkCost', 5), tile(1, 'walkDirection', 'East')],
    })
    const text = tmx(`<tileset firstgid="1" source="a.tsj"/>${layer(CSV)}`)
    const { map } = await readTiledMap(text, { blocking: {}, load: async () => tileset })
    expect([map.cost[1], map.direction[2], walls(map)]).toEqual([5, Direction.West, 0])
  })
})

describe('as Tiled draws it', () => {
  const SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'
  const tileset = (attributes = '', inside = '', tile = '') =>
    `<tileset firstgid="1" tilewidth="20" tileheight="10" ${attributes}>${inside}<tile id="0">${SOLID}${tile}</tile></tileset>`
  /** The rows of a map of 4 by 4, with a slash between them. */
  async function drawn(tiles, objects, options = {}) {
    const { map } = await readTiledMap(
      tmx(`${tiles}<objectgroup name="a">${objects}</objectgroup>`, 4),
      options,
    )
    return [...map.ground].map((ground, i) => (i && i % 4 === 0 ? '/' : '') + '.?#'[ground]).join('')
  }

  test.each([
    ["without a size has its tile's", tileset(), '..../##../..../....'],
    ["or its image's", tileset('', '', '<image width="10" height="20"/>'), '#.../#.../..../....'],
    ['follows the offset', tileset('', '<tileoffset x="10" y="10"/>'), '..../..../.##./....'],
    ['and the alignment', tileset('objectalignment="top"'), '..../..../#.../....'],
  ])('a solid tile object %s', async (_, tiles, rows) => {
    expect(await drawn(tiles, '<object gid="1" x="0" y="20"/>')).toBe(rows)
  })

  test("a tileset's offset is scaled with the object", async () => {
    const tiles = tileset('', '<tileoffset x="20" y="0"/>')
    expect(await drawn(tiles, '<object gid="1" y="10" width="10" height="10"/>')).toBe('.#../..../..../....')
  })

  test('an object may have the blocking property itself, and text is no shape', async () => {
    const box = (x, inside) => `<object x="${x}" width="10" height="10">${inside}</object>`
    const objects = box(0, SOLID) + box(10, '') + box(20, `${SOLID}<text>note</text>`)
    expect(await drawn('', objects, { blocking: { property: 'solid' } })).toBe('#.../..../..../....')
  })

  test('a capsule has round ends and straight sides', async () => {
    const cells = async (shape) => {
      const object = `<object width="1000" height="200">${shape}</object>`
      return walls((await readTiledMap(tmx(`<objectgroup name="walls">${object}</objectgroup>`, 100))).map)
    }
    // Of 1,914 cells by area, and 1,571 for the ellipse. Those that are only touched count too.
    expect(await cells('<capsule/>')).toSatisfy((count) => count > 1914 && count < 1960)
    expect(await cells('<ellipse/>')).toSatisfy((count) => count > 1571 && count < 1700)
  })

  test("an object's shape replaces its template's, and an empty name does not", async () => {
    const load = () =>
      '<template><object name="beat" type="patrol"><polygon points="0,0 5,0 5,5"/></object></template>'
    const object = '<object template="a.tx" name=""><polyline points="0,0 10,0"/></object>'
    const { map } = await readTiledMap(tmx(`<objectgroup>${object}</objectgroup>`), { load, blocking: {} })
    expect(map.features.patrols).toMatchObject([{ name: 'beat', loop: false, points: { length: 2 } }])
  })
})

test('a choice of what blocks comes with its candidates', async () => {
  const { cause } = await readMap('a.tmx', tmx(layer(CSV, 'a') + layer(CSV, 'b'))).catch((error) => error)
  expect(cause).toBeInstanceOf(BlockingError)
  expect([cause.layers, cause.properties]).toEqual([['a', 'b'], []])
})

describe('limits', () => {
  const zigzag = Array.from({ length: 5000 }, (_, i) => `${i},${(i % 2) * 50_000}`).join(' ')
  const long = json([{ ...jsonLayer, data: Array(300_000).fill(0) }]).replace('"data"', '\n"data"')

  test.each([
    [/limit of 134217728 tiles/, () => tmx('<layer width="5792" height="5792"/>'.repeat(5))],
    [/Line 3: .*1500000 elements/, () => tmx(layer(`<data>${'<tile/>'.repeat(1_500_000)}</data>`))],
    [/Line 3: a tag is limited/, () => tmx(`<a b="${'c'.repeat(2_100_000)}"/>`)],
    [/limited to 1000 tilesets/, () => tmx('<tileset firstgid="1"/>'.repeat(1001))],
    [
      /object 1: .*corners times rows/,
      () =>
        tmx(`<objectgroup name="walls"><object><polygon points="${zigzag}"/></object></objectgroup>`, 5000),
    ],
    [/limit of 100000000 characters/, () => ' '.repeat(100_000_001)],
    [/it ends too soon/, () => long.slice(0, -9)],
    [/line 2, column \d+: unexpected "x"/, () => long.replace('0,0,0]', '0,x,0,0,0,0,0,0,0,0,0]')],
  ])('a Tiled map is refused with %s', (message, text) =>
    expect(readTiledMap(text())).rejects.toThrow(message),
  )

  test.each([
    [{ focus: Array(1001).fill([0, 0]) }, 'scenario: focus must hold at most 1000, not 1001'],
    [{ events: Array(10_001).fill({ pulse: 'scare', position: [0, 0] }) }, 'events must hold at most 10000'],
    [{ map: 'a'.repeat(10_000_000) }, 'scenario: the file is over the limit of 10000000 characters'],
  ])('scenario %# is refused', (fields, message) => {
    expect(() => readScenario(JSON.stringify({ groups: [], ...fields }))).toThrow(message)
  })
})

test('a mangled file gives a map or an error of ours, never a crash', async () => {
  const files = fc.constantFrom(
    ['a.map', MAP],
    ['a.tmx', OBJECTS],
    ['a.tmx', tmx(layer(packed(deflateSync(BYTES), 'zlib')))],
    ['a.tmj', json([jsonLayer])],
  )
  const junk = fc.constantFrom('', '0', '-', '9', '1e9', '"', '<', ',', 'null', '\n', '[]', 'x')
  await fc.assert(
    fc.asyncProperty(files, fc.nat(), fc.nat(4), junk, async ([name, text], place, cut, insert) => {
      const at = place % text.length
      const result = await readMap(name, text.slice(0, at) + insert + text.slice(at + cut), { load }).catch(
        (error) => error,
      )
      if (result instanceof Error)
        expect(result.message).not.toMatch(/Cannot read|not a function|not iterable|call stack|array length/)
      else expect(result.ground.length).toBe(result.width * result.height)
    }),
    { seed: 1, numRuns: 3000 },
  )
})

describe.skipIf(sharedIsAbsent)('real Tiled files', () => {
  const text = (path) => readFileSync(sharedPath(`maps/tiled/${path}`), 'utf8')
  const read = (path, blocking?) =>
    readTiledMap(text(path), { blocking, load: (name) => text(`rs-tiled/${name}`) })

  test('the office, by layer and by property', async () => {
    await expect(read('office/office.tmj')).rejects.toThrow(/"collisions".*"collides"/)
    expect(walls((await read('office/office.tmj', { layer: 'collisions' })).map)).toBe(285)
    expect(walls((await read('office/office.tmj', { property: 'collides' })).map)).toBe(285)
  })

  test.each([
    ['outside/orthogonal-outside.tmx', ['Ground', 'Fringe'], 1585],
    ['rs-tiled/tiled_base64_zlib_infinite.tmx', ['Background', 'Ground', 'Overlay'], 2580],
    ['rs-tiled/tiled_flipped.tmx', ['Tile Layer 1'], 4],
  ])('every tile of %s is found', async (path, layers, tiles) => {
    const maps = await Promise.all(layers.map((layer) => read(path, { layer })))
    expect(maps.reduce((sum, { map }) => sum + walls(map), 0)).toBe(tiles)
  })
})
