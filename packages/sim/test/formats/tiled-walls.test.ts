import { createCrowd, createCrowdSystem, Direction, Move } from '@bt-ecs/sim'
import { readLevel, readTiledMap } from '@bt-ecs/sim/formats'
import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  areJoined,
  box,
  isWallAt,
  line,
  objects,
  picture,
  points,
  tiledMap,
  tiles,
  withShapes,
} from './levels.ts'
import { asJson, asXml } from './tiled-writers.ts'

const [FLIP_X, FLIP_Y, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000]
const flag = (name, value: unknown = true) => ({
  name,
  type: typeof value === 'string' ? 'string' : 'bool',
  value,
})

describe.each([
  ['XML', asXml],
  ['JSON', asJson],
])('in %s', (_, write) => {
  const read = (map, options = {}) => readTiledMap(write(map), options)
  const room = (...shapes) => tiledMap(6, 5, [objects('Walls', ...shapes)])

  describe('collision shapes on tiles', () => {
    const ledge = { tiles: [withShapes(0, box(0, 0, 8, 4))] }
    const fine = { cellSize: 2 }

    test.each([
      [0, '##../..../..../....'],
      [FLIP_X, '..##/..../..../....'],
      [FLIP_Y, '..../..../..../##..'],
      [DIAGONAL, '#.../#.../..../....'],
      [DIAGONAL + FLIP_X, '...#/...#/..../....'],
      [DIAGONAL + FLIP_Y, '..../..../#.../#...'],
      [DIAGONAL + FLIP_X + FLIP_Y, '..../..../...#/...#'],
    ])('block by default, and follow the flips %i', async (flips, rows) => {
      const layer = tiles('a', ['1'], { data: [1 + flips] })
      expect(picture(await read(tiledMap(1, 1, [layer], ledge), fine))).toBe(rows)
    })

    test('are placed as a tall image is, with its offset', async () => {
      const tree = { tileheight: 32, tileoffset: { x: 16, y: 0 }, tiles: [withShapes(0, box(0, 0, 16, 16))] }
      expect(picture(await read(tiledMap(2, 2, [tiles('a', ['..', '1.'])], tree)))).toBe('.#/..')
    })

    test('shrink with an image that is fitted to the grid', async () => {
      const large = {
        tilewidth: 64,
        tileheight: 64,
        tilerendersize: 'grid',
        tiles: [withShapes(0, box(32, 0, 32, 32))],
      }
      expect(picture(await read(tiledMap(1, 1, [tiles('a', ['1'])], large)))).toBe('.#/..')
    })

    test('are scaled, flipped and turned with a tile object', async () => {
      const drawn = async (object) => picture(await read(tiledMap(4, 4, [objects('a', object)], ledge)))
      expect(await drawn(box(0, 64, 64, 64, { gid: 1 + FLIP_X }))).toBe('..##/..../..../....')
      const turned = await read(
        tiledMap(4, 4, [objects('a', box(0, 0, 64, 64, { gid: 1, rotation: 90 }))], ledge),
      )
      expect([isWallAt(turned, 56, 24), isWallAt(turned, 40, 8), isWallAt(turned, 56, 40)]).toEqual([
        true,
        false,
        false,
      ])
    })

    test('give way to a layer of walls, with a word, unless they are asked for', async () => {
      const map = tiledMap(3, 1, [tiles('Walls', ['2..']), tiles('a', ['.1.']), tiles('b', ['..1'])], {
        tiles: [withShapes(0, box(0, 0, 16, 16))],
      })
      const guessed = await read(map)
      expect([picture(guessed), guessed.problems()[0].message]).toEqual([
        '#..',
        expect.stringMatching(/collision shapes/),
      ])
      expect(picture(await read(map, { blocking: { shapes: true } }))).toBe('.##')
      expect(picture(await read(map, { blocking: { layer: 'walls', shapes: 'b' } }))).toBe('#.#')
    })

    test('are offered where other names leave a doubt', () =>
      expect(read(tiledMap(1, 1, [tiles('Behind walls', ['1'])], ledge))).rejects.toMatchObject({
        hasShapes: true,
      }))
  })

  describe('shapes and lines', () => {
    test('on the border take no floor', async () => {
      const level = await read(room(line(0, 0, 96, 0, 96, 80, 0, 80, 0, 0)))
      expect(picture(level)).not.toContain('#')
      expect(picture(await read(room(line(0, 0, 0, 80)), { cellSize: 0.3 }))).not.toContain('#')
    })

    test('round a solid shape take no more', async () => {
      const solid = box(16, 16, 32, 32)
      const options = { cellsPerTile: 4 }
      const outlined = await read(room(solid, line(16, 16, 48, 16, 48, 48, 16, 48, 16, 16)), options)
      expect(picture(outlined)).toBe(picture(await read(room(solid), options)))
    })

    test.each([
      ['lines', line(40, 0, 40, 26), line(40, 38, 40, 80)],
      ['thin walls', box(40, 0, 1, 26), box(40, 38, 1, 42)],
      ['thick walls', box(32, 0, 32, 26), box(32, 38, 32, 42)],
    ])('leave open a doorway between %s, which a crowd walks through', async (_, ...walls) => {
      const { map } = await read(room(...walls))
      const crowd = createCrowd({ map })
      crowd.spawn({ count: 8, area: box(0, 0, 2, 5), goal: { x: 5, y: 4 } })
      while (crowd.size > 0 && crowd.ai.time < 60) crowd.step()
      expect([map.cellSize, crowd.tally.arrived]).toEqual([0.25, 8])
      expect(areJoined(await read(room(...walls), { wholeTiles: true }), 8, 8, 88, 8)).toBe(false)
    })

    test('leave open a gap that has a way round, and a dead end', async () => {
      expect((await read(room(box(16, 16, 26, 16), box(54, 16, 26, 16)))).map.cellSize).toBe(0.25)
      expect(isWallAt(await read(room(box(0, 32, 42, 48), box(54, 32, 42, 48))), 48, 60)).toBe(false)
    })

    test('close a crack that nobody fits through', async () =>
      expect(areJoined(await read(room(box(40, 0, 1, 29), box(40, 33, 1, 47))), 8, 8, 88, 8)).toBe(false))

    test('stay whole tiles where that closes nothing', async () =>
      expect(picture(await read(room(box(20, 20, 24, 22, { ellipse: true }))))).toBe(
        '....../.##.../.##.../....../......',
      ))

    test('get no finer cells than they need', async () =>
      expect((await read(room(box(0, 0, 40, 80), box(48, 0, 48, 80)))).map.cellSize).toBe(0.5))
  })

  describe('properties', () => {
    const marked = (...lists) =>
      tiledMap(3, 1, [tiles('a', ['123'])], { tiles: lists.map((properties, id) => ({ id, properties })) })
    const physics = (...value) => ({ name: 'physics', type: 'class', propertytype: 'Body', value })
    const tags = (...words) => ({
      name: 'tags',
      type: 'list',
      value: words.map((value) => ({ type: 'string', value })),
    })

    test('may be members of a class', async () => {
      const map = marked([physics(flag('solid'))], [physics(flag('solid', false))])
      expect(picture(await read(map))).toBe('#..')
      expect(picture(await read(map, { blocking: { property: 'Physics.Solid' } }))).toBe('#..')
    })

    test('may be lists, text or flags with a value', async () => {
      const map = marked([tags('old', 'Water')], [flag('tags', 'grass')], [flag('tags', 'hot,lava')])
      expect(picture(await read(map, { blocking: { property: 'tags', value: ['water', 'lava'] } }))).toBe(
        '#.#',
      )
    })

    test("come from a project's classes, unless they are overridden", async () => {
      const propertyTypes = [
        { name: 'Rock', members: [{ name: 'physics', type: 'class', propertyType: 'Body', value: {} }] },
        { name: 'Body', members: [flag('solid'), { name: 'next', propertyType: 'Body', value: {} }] },
        { name: 'Door', members: [flag('open', false)] },
      ]
      const known = [
        { id: 0, type: 'Rock' },
        { id: 1, type: 'Rock', properties: [physics(flag('solid', false))] },
        { id: 2, properties: [physics()] },
      ]
      const map = tiledMap(4, 1, [tiles('a', ['123.']), objects('b', box(48, 0, 16, 16, { type: 'Door' }))], {
        tiles: known,
      })
      const load = () => JSON.stringify({ propertyTypes })
      expect(picture(await read(map, { project: 'a.tiled-project', load }))).toBe('#.#X')
      expect(picture(await read(map, { blocking: { class: 'rock' } }))).toBe('##..')
    })
  })

  test('the void round a level can be made wall', async () => {
    const map = tiledMap(5, 3, [
      tiles('floor', ['.....', '..11.', '.....']),
      tiles('Walls', ['..11.', '.1..1', '..11.']),
    ])
    expect(picture(await read(map, { blocking: { layer: 'Walls', outside: true } }))).toBe(
      '#####/##..#/#####',
    )
    expect(picture(await read(map, { blocking: { empty: true } }))).toBe('##..#/#..../##..#')
  })

  test('a fault in a part is an error only if the part is used', async () => {
    const map = tiledMap(
      2,
      1,
      [
        tiles('Walls', ['1.']),
        objects('notes', { id: -1, x: 'nan' }),
        { type: 'imagelayer', offsetx: 'left' },
      ],
      { tileheight: 'tall', tiles: [withShapes(0, { x: 'nan' })] },
    )
    expect(picture(await read(map))).toBe('#.')
    await expect(read(map, { blocking: { layer: 'notes' } })).rejects.toThrow(
      /Line \d+, field layers.1.objects.0.x/,
    )
    await expect(read(map, { blocking: { shapes: true } })).rejects.toThrow('field tilesets.0.tileheight')
  })

  describe('an isometric map', () => {
    const isometric = (layers, tileset = {}) =>
      tiledMap(3, 2, layers, tileset, { orientation: 'isometric', tilewidth: 32, tileheight: 16 })

    test('has its tiles and objects on the ground, and its pixels on the screen', async () => {
      const east = { tiles: [{ id: 0, properties: [flag('walkDirection', 'southeast')] }] }
      const level = await read(
        isometric([tiles('Walls', ['..1', '...']), objects('Exits', box(16, 16, 32, 16))], east),
      )
      expect([picture(level), level.map.direction[2], level.space]).toEqual([
        '..#/...',
        Direction.East,
        undefined,
      ])
      expect(level.map.features.exits).toMatchObject([box(1, 1, 2, 1)])
      expect(points(0, 0, 0, 2, 3, 0).map(level.toPixels)).toEqual(points(32, 0, 0, 16, 80, 24))
    })

    test.each([
      [
        'the grid',
        {
          grid: { orientation: 'isometric', width: 32, height: 16 },
          tiles: [withShapes(0, box(0, 0, 16, 16))],
        },
      ],
      [
        'the image',
        { tiles: [withShapes(0, { x: 0, y: 0, polygon: points(16, 32, 32, 40, 16, 48, 0, 40) })] },
      ],
    ])('has collision shapes drawn along %s', async (_, tileset) => {
      const level = await read(
        isometric([tiles('a', ['.1.', '...'])], { tilewidth: 32, tileheight: 48, ...tileset }),
      )
      expect(picture(level)).toBe('.#./...')
    })

    test('has a tile object stand on the foot of its image', async () =>
      expect(picture(await read(isometric([objects('Walls', box(32, 32, 32, 48, { gid: 1 }))])))).toBe(
        '.../.#.',
      ))
  })

  // The centres of the tiles at 1, 0 and 0, 1, as Tiled draws them.
  test.each([
    ['staggered', 'y', 'odd', [48, 16, 32, 32]],
    ['staggered', 'y', 'even', [64, 16, 16, 32]],
    ['staggered', 'x', 'odd', [32, 32, 16, 48]],
    ['hexagonal', 'y', 'odd', [48, 16, 32, 40]],
    ['hexagonal', 'x', 'odd', [40, 32, 16, 48]],
    ['hexagonal', 'x', 'even', [40, 16, 16, 64]],
  ])(
    'a %s map, shifted along %s on %s lines, has walls where its tiles are',
    async (orientation, staggeraxis, staggerindex, centres) => {
      const grid = {
        orientation,
        staggeraxis,
        staggerindex,
        hexsidelength: 16,
        tilewidth: 32,
        tileheight: 32,
      }
      const level = (rows) => read(tiledMap(3, 3, [tiles('Walls', rows)], {}, grid))
      const walls = async (rows) => {
        const drawn = await level(rows)
        return points(...centres).map(({ x, y }) => isWallAt(drawn, x, y))
      }
      expect(await walls(['.1.', '...', '...'])).toEqual([true, false])
      expect(await walls(['...', '1..', '...'])).toEqual([false, true])
      const open = await level(['...', '...', '...'])
      expect([areJoined(open, ...centres), open.space?.unitsPerMetre]).toEqual([true, 32])
      expect(picture(await level(['111', '111', '111']))).not.toContain('.')
    },
  )

  test('a world joins its maps, each with the files beside it, and the rest is wall', async () => {
    const door = objects('Doors', box(0, 0, 16, 16, { id: 1, name: 'gate' }))
    const part = {
      ...tiledMap(2, 1, [tiles('a', ['.1']), door]),
      tilesets: [{ firstgid: 1, source: 'set.tsx' }],
    }
    const files = {
      'maps/part.tmx': part,
      'maps/set.tsx': { type: 'tileset', tilewidth: 16, tiles: [{ id: 0, properties: [flag('solid')] }] },
    }
    const maps = points(-32, 0, 0, 0, 0, 16).map((at) => ({ fileName: 'maps/part.tmx', ...at }))
    const world = (options = {}) =>
      readLevel('a.world', JSON.stringify({ type: 'world', maps }), {
        load: (path) => write(files[path]),
        ...options,
      })
    const level = await world()
    expect([picture(level), level.space?.origin, level.map.features.doors.length]).toEqual([
      '.#.#/##.#',
      { x: -32, y: 0 },
      3,
    ])
    await expect(world({ level: 'cellar' })).rejects.toThrow(
      'There is no level "cellar". Levels: "maps/part.tmx"',
    )
  })
})

test('JSON from before Tiled 1.2, with nulls and a layer of an unknown kind, is read', async () => {
  const layers = [tiles('a', ['1.'], { compression: null, properties: { note: 1 } }), { type: 'fog' }]
  const map = tiledMap(2, 1, layers, { tiles: { 1: {} }, tileproperties: { 0: { solid: true } } })
  expect(picture(await readTiledMap(JSON.stringify(map)))).toBe('#.')
})

test("with the level's space, a crowd walks in the editor's pixels", async () => {
  const chunk = { x: -4, y: -2, width: 6, height: 3, data: tiles('', ['1.1..1', '..1...', '1....1']).data }
  const map = tiledMap(0, 0, [{ type: 'tilelayer', name: 'Walls', chunks: [chunk] }], {}, { infinite: true })
  const level = await readTiledMap(asJson(map), { cellSize: 2 })
  expect(level.space).toEqual({ unitsPerMetre: 8, origin: { x: -64, y: -32 } })
  const world = createWorld()
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const crowd = createCrowdSystem(world, { map: level.map, space: level.space, position })
  const eid = addEntity(world)
  position.x[eid] = -40
  position.y[eid] = -24
  crowd.add(eid)
  crowd.moveTo(eid, { x: -8, y: -24 })
  let lowest = -Infinity
  for (let step = 0; step < 300 && crowd.moveOf(eid) === Move.Going; step++) {
    crowd.step()
    lowest = Math.max(lowest, position.y[eid])
  }
  // The wall between the two ends at the pixel row 0.
  expect([crowd.moveOf(eid), lowest > 0, position.x[eid] > -16]).toEqual([Move.Arrived, true, true])
})

test('no line across a level can be passed, and a doorway in it always can', async () => {
  const x = fc.integer({ min: 64, max: 128 }).map((halves) => halves / 2)
  await fc.assert(
    fc.asyncProperty(x, x, fc.integer({ min: 16, max: 50 }), async (top, bottom, y) => {
      const at = (row) => [top + ((bottom - top) * row) / 80, row]
      const isJoined = async (...lines) =>
        areJoined(await readTiledMap(asJson(tiledMap(6, 5, [objects('Walls', ...lines)]))), 8, 40, 88, 40)
      expect(await isJoined(line(...at(0), ...at(80)))).toBe(false)
      expect(await isJoined(line(...at(0), ...at(y)), line(...at(y + 12), ...at(80)))).toBe(true)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  [{ cellsPerTile: 0 }, 'cellsPerTile must be a whole number from 1 to 16'],
  [{ cellsPerTile: 2, wholeTiles: true }, 'cannot both be set'],
  [{ blocking: { shapes: true } }, 'No tile has collision shapes'],
  [{ blocking: { class: 'rock' } }, 'Nothing has the class "rock"'],
  [{ blocking: { value: 'water' } }, '"value" needs a "property"'],
  [{ project: 'a', load: () => '{}' }, 'The project "a": This is not a Tiled project'],
])('the options %j are refused', (options, message) =>
  expect(readTiledMap(asJson(tiledMap(1, 1, [tiles('Walls', ['1'])])), options)).rejects.toThrow(message),
)

test.each([
  ['hexagonal', 14, 12, 6],
  ['hexagonal', 28, 32, 16],
  ['hexagonal', 120, 140, 70],
  ['staggered', 64, 32, 0],
  ['staggered', 32, 32, 0],
])(
  'on a %s map of %i by %i, just the tiles that share a side are joined',
  async (orientation, tilewidth, tileheight, hexsidelength) => {
    const centreOf = (x, y) => [
      (x + 0.5 + (y % 2) / 2) * tilewidth,
      (y * (tileheight + hexsidelength) + tileheight) / 2,
    ]
    const cell = fc.integer({ min: 2, max: 9 })
    const step = fc.constantFrom([0, 1], [-1, 1], [1, 0], [0, 2], [1, 1])
    await fc.assert(
      fc.asyncProperty(cell, cell, step, async (x, y, [across, down]) => {
        const [toX, toY] = [x + across + (down === 1 ? y % 2 : 0), y + down]
        const data = Array.from({ length: 144 }, (_, i) => Number(i !== y * 12 + x && i !== toY * 12 + toX))
        const layer = { ...tiles('Walls', ['']), width: 12, height: 12, data }
        const level = await readTiledMap(
          asJson(tiledMap(12, 12, [layer], {}, { orientation, tilewidth, tileheight, hexsidelength })),
        )
        const sharesSide = down === 1 ? across < 1 : down === 0 && orientation === 'hexagonal'
        expect(areJoined(level, ...centreOf(x, y), ...centreOf(toX, toY))).toBe(sharesSide)
      }),
      { seed: 1, numRuns: 150 },
    )
  },
)

// The fingerprints are those that 0.1.0 gave, which its snapshots hold.
test.each([
  [[box(40, 40, 44, 30, { rotation: 20 })], {}, 1320088950],
  [[line(20, 20, 100, 70)], { cellSize: 0.3 }, 1590773690],
  [[line(0, 128, 0, 0, 70, 90), box(80, 4, 30, 3)], { wholeTiles: true }, 536508744],
])('map %# is the one that stored snapshots were made on', async (shapes, options, fingerprint) => {
  const { map } = await readTiledMap(asJson(tiledMap(8, 8, [objects('Walls', ...shapes)])), options)
  expect(map.save().fingerprint).toBe(fingerprint)
})
