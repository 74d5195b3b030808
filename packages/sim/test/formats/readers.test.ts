import { readFileSync } from 'node:fs'
import { deflateSync, gzipSync } from 'node:zlib'
import { Direction, Ground } from '@bt-ecs/sim'
import { readMap, readMovingAiMap, readMovingAiProblems, readTiledMap } from '@bt-ecs/sim/formats'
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
    [MAP.replace('3', '99999'), /over the limit/],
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
