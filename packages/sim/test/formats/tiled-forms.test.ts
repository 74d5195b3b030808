import { readTiledMap } from '@bt-ecs/sim/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { asJson, asXml } from './tiled-writers.ts'

const SIDE = 4
const one = fc.constantFrom
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
const rarely = (rare, usual) => fc.oneof({ arbitrary: rare, weight: 1 }, { arbitrary: usual, weight: 60 })
const pixels = fc.integer({ min: 0, max: 16 }).map((halves) => halves / 2)
const point = fc.record({ x: pixels, y: pixels })

const typed = (name, type, ...values) => one(...values).map((value) => ({ name, type, value }))
const SOLID = { name: 'solid', type: 'bool', value: true }
const sound = fc.oneof(
  typed('solid', 'bool', true, true, false),
  typed('solid', 'float', 0, 1),
  typed('solid', 'string', 'Yes', '', ' true\n'),
  typed('panicOnly', 'bool', true, false),
  typed('open', 'bool', true, false),
  typed('walkCost', 'int', 1, 7),
  typed('capacity', 'float', 2),
  typed('walkDirection', 'string', 'east', 'South-West'),
  typed('kind', 'string', 'well', 'a <"&> b'),
  typed('kind', 'bool', false),
  typed('kind', 'int', 0),
  typed('loot', 'class', [], [SOLID]),
  typed('loot', 'list', [{ type: 'int', value: 1 }]),
)
const faulty = one('solid', 'SOLID', 'walkCost', 'kind', 'open').chain((name) =>
  fc.oneof(
    typed(name, 'class', [], [SOLID]),
    typed(name, 'list', [], [{ type: 'bool', value: true }]),
    typed(name, 'float', 2.5),
  ),
)
const properties = fc.uniqueArray(rarely(faulty, sound), { selector: ({ name }) => name, maxLength: 3 })

const gid = one(0, 0, 1, 2, 3, 0x80000001, 0x60000002)
const shape = fc.oneof(
  one({}, { ellipse: true }, { ellipse: false }, { gid: 1 }, { gid: 0x80000002 }, { text: { text: 'note' } }),
  fc.record({ polygon: fc.array(point, { maxLength: 4 }) }),
  fc.record({ polyline: fc.array(point, { minLength: 2, maxLength: 3 }) }),
)
const objectFields = {
  name: maybe(one('', 'gate', '12')),
  type: maybe(one('', 'spawn', 'exit', 'door', 'place', 'Bench')),
  width: maybe(pixels),
  height: maybe(pixels),
  rotation: maybe(one(0, 30, -90)),
  properties,
}
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each))
const position = point.map(({ x, y }) => ({ x: x + 14, y: y + 14 }))
const object = merged(fc.record({ ...objectFields, template: maybe(one('part')) }), position, shape)

const tiles = fc.array(gid, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE })
const square = { width: one(SIDE), height: one(SIDE) }
const chunks = fc.array(fc.record({ x: one(-4, 0), y: one(0, 4), ...square, data: tiles }), { maxLength: 2 })

function layers(infinite, depth) {
  const common = fc.record({
    name: one('ground', 'top', 'Exits'),
    offsetx: maybe(pixels),
    offsety: maybe(pixels),
    properties,
  })
  const kinds = [
    merged(
      fc.record({ type: one('tilelayer'), ...square, ...(infinite ? { chunks } : { data: tiles }) }),
      one({}, { encoding: 'csv' }, { encoding: 'base64' }, { encoding: 'base64', compression: 'zlib' }),
    ),
    fc.record({ type: one('objectgroup'), objects: fc.array(object, { maxLength: 3 }) }),
  ]
  if (depth > 0) kinds.push(fc.record({ type: one('group'), layers: layers(infinite, depth - 1) }))
  return fc.array(merged(common, fc.oneof(...kinds)), { minLength: 1, maxLength: 3 })
}

const tileSize = { tilewidth: one(10), tileheight: one(10, 8) }
const tileset = fc.record({
  type: one('tileset'),
  ...tileSize,
  tileoffset: maybe(point),
  objectalignment: maybe(one('top', 'center')),
  tiles: fc.uniqueArray(
    fc.record({
      id: fc.nat(2),
      type: maybe(one('bench')),
      properties,
      objectgroup: maybe(
        fc.record({
          objects: fc.array(merged(point, fc.record({ width: pixels, height: pixels }), shape), {
            maxLength: 2,
          }),
        }),
      ),
    }),
    {
      selector: ({ id }) => id,
    },
  ),
})
const files = fc.record({
  map: fc.boolean().chain((infinite) =>
    fc.record({
      type: one('map'),
      infinite: one(infinite),
      orientation: one('orthogonal', 'orthogonal', 'orthogonal', 'isometric', 'staggered', 'hexagonal'),
      ...square,
      ...tileSize,
      layers: layers(infinite, 2),
    }),
  ),
  tileset,
  isTilesetInMap: fc.boolean(),
  part: fc.record({ type: one('template'), object: merged(fc.record(objectFields), shape) }),
  blocking: one(undefined, {}, { property: 'solid' }, { layer: 'top' }, { shapes: true }),
})

/** All that a game can learn from reading the files, but for the line of an error. */
async function outcome({ map, tileset, isTilesetInMap, part, blocking }, write) {
  const tilesets = [{ firstgid: 1, ...(isTilesetInMap ? tileset : { source: 'tileset' }) }]
  // An infinite map is as large as its tiles.
  const ground = {
    type: 'tilelayer',
    name: 'ground',
    width: SIDE,
    height: SIDE,
    data: Array(SIDE * SIDE).fill(9),
  }
  const layers = map.infinite ? [ground, ...map.layers] : map.layers
  const load = (path) => write({ tileset, part }[path])
  try {
    const read = await readTiledMap(write({ ...map, layers, tilesets }), { blocking, load })
    const { width, ground, cost, direction, features } = read.map
    return { origin: read.origin, width, ground, cost, direction, features }
  } catch (error) {
    return error.message.replace(/Line \d+/, 'Line')
  }
}

test('the XML and JSON forms of a map, with its tileset and template, give one result', async () => {
  const outcomes = []
  await fc.assert(
    fc.asyncProperty(files, async (each) => {
      outcomes.push(await outcome(each, asJson))
      expect(await outcome(each, asXml)).toEqual(outcomes.at(-1))
    }),
    { seed: 1, numRuns: 600 },
  )
  // Agreement would mean little if nearly all were refused, or were bare.
  const count = (isOfKind) => outcomes.filter(isOfKind).length
  expect(count(({ ground }) => ground?.includes(2))).toBeGreaterThan(100)
  expect(count(({ features }) => features?.places.length > 0)).toBeGreaterThan(50)
  expect(count((each) => /is a (class|list)/.test(each))).toBeGreaterThan(10)
})
