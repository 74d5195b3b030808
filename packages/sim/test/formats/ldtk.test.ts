import { stackMaps } from '@bt-ecs/sim'
import { BlockingError, readLevel } from '@bt-ecs/sim/formats'
import { expect, test } from 'vitest'
import { box, entities, entity, intGrid, ldtkLevel, ldtkProject, picture, points } from './levels.ts'

const read = (project, options = {}) => readLevel('a.ldtk', JSON.stringify(project), options)
const single = (values, ...layers) => ldtkProject(values, [ldtkLevel('A', 0, 0, layers)])

test.each([
  ['a layer with unnamed values', single([null, null], intGrid('Collisions', ['12.'])), '##.'],
  ['a value', single(['grass', 'Walls'], intGrid('Ground', ['12.'])), '.#.'],
  [
    'a value, beside one that the crowd knows',
    single(['panicOnly', 'solid'], intGrid('Ground', ['12.'])),
    ',#.',
  ],
  [
    'a field of an entity',
    single([], intGrid('Ground', ['...']), entities(entity('Crate', 32, 0, { solid: true }))),
    '..#',
  ],
])('walls are found in %s', async (_, project, rows) => expect(picture(await read(project))).toBe(rows))

test('a layer of walls with another value in it leaves the choice to the user', async () => {
  const project = single(
    ['walls', 'ladder'],
    intGrid('Collisions', ['12.']),
    entities(entity('Crate', 32, 0)),
  )
  const { cause } = await read(project).catch((error) => error)
  expect([cause instanceof BlockingError, cause.properties]).toEqual([true, ['walls', 'ladder']])
  expect(picture(await read(project, { blocking: { property: 'walls', class: 'crate' } }))).toBe('#.#')
})

test('a finer layer, with an offset, gets finer cells', async () => {
  const fine = intGrid('Walls', ['1.', '..'], { __gridSize: 8, __pxTotalOffsetX: 8, layerDefUid: 2 })
  const project = single([], intGrid('Ground', ['.']), fine)
  project.defs.layers.push({ uid: 2, intGridValues: [] })
  const level = await read(project)
  expect([picture(level), level.map.cellSize]).toEqual(['.#/..', 0.5])
})

test('entities become features, by their name or a tag', async () => {
  const things = entities(
    entity('Exit', 24, 16, { name: 'north' }, { __pivot: [0.5, 1] }),
    entity('Gate', 32, 0, { open: false }, { __tags: ['door'] }),
    entity('Bench', 0, 16, { capacity: 2, facing: 'East', name: null }),
    entity('Patrol', 0, 0, { path: [{ cx: 2, cy: 1 }], loop: true }),
    entity('Torch', 0, 0, {}, { px: null }),
  )
  const project = ldtkProject([], [ldtkLevel('A', 160, -32, [intGrid('Walls', ['...', '...']), things])])
  expect((await read(project)).map.features).toMatchObject({
    exits: [box(1, 0, 1, 1, { name: 'north' })],
    doors: [box(2, 0, 1, 1, { open: false })],
    places: [{ kind: 'bench', x: 0.5, y: 1.5, capacity: 2, facing: { x: 1, y: 0 } }],
    patrols: [{ points: points(0.5, 0.5, 2.5, 1.5), loop: true }],
  })
})

test('link entities of one name join two floors', async () => {
  const floor = (x, fields) =>
    read(
      single([], intGrid('Walls', ['.....']), entities(entity('Link', x, 0, { name: 'ladder', ...fields }))),
    )
  expect(stackMaps([await floor(16), await floor(48, { seconds: 4 })]).floors.links).toMatchObject([
    { name: 'ladder', seconds: 4, from: { x: 1.5, floor: 0 }, to: { x: 3.5, floor: 1 } },
  ])
})

const LEVELS = [
  ldtkLevel('East', 16, 16, [intGrid('Walls', ['.1'])]),
  ldtkLevel('West', -16, 0, [intGrid('Walls', ['1.', '..'])]),
  ldtkLevel('Cellar', 0, 0, [intGrid('Walls', ['1..'])], { worldDepth: -1 }),
]

test('levels that lie side by side make one map, and the others are named', async () => {
  const level = await read(ldtkProject([], LEVELS))
  expect([picture(level), level.space]).toEqual([
    '#.##/...#',
    { unitsPerMetre: 16, origin: { x: -16, y: 0 } },
  ])
  expect(level.problems()).toMatchObject([{ message: expect.stringContaining('"Cellar"') }])
  expect(picture(await read(ldtkProject([], LEVELS), { level: 'cellar' }))).toBe('#..')
  await expect(read(ldtkProject([], LEVELS), { level: ['East', 'Cellar'] })).rejects.toThrow(
    'do not lie side by side',
  )
})

test('of levels in a row, or in several worlds, the first is read', async () => {
  const row = await read(ldtkProject([], LEVELS, { worldLayout: 'LinearHorizontal' }))
  expect([picture(row), row.space?.origin]).toEqual(['.#', { x: 0, y: 0 }])
  const worlds = LEVELS.slice(0, 2).map((level) => ({ worldLayout: 'Free', levels: [level] }))
  expect(picture(await read(ldtkProject([], [], { worlds })))).toBe('.#')
  expect(picture(await read(ldtkProject([], [], { worlds }), { level: 'West' }))).toBe('#./..')
})

test('levels may be in files of their own, and a project may be called .json', async () => {
  const project = ldtkProject([], [{ ...LEVELS[0], layerInstances: null, externalRelPath: 'a/East.ldtkl' }])
  const load = (path) => ({ 'a/East.ldtkl': JSON.stringify(LEVELS[0]) })[path]
  expect(picture(await readLevel('a.json', JSON.stringify(project), { load }))).toBe('.#')
  await expect(read(project)).rejects.toThrow('Level "East" in "a/East.ldtkl": it is in another file')
  await expect(read(project, { load: () => '{}' })).rejects.toThrow('This is not an LDtk level')
})

test.each([
  [{ tilewidth: 16 }, 'This is not an LDtk project'],
  [ldtkProject([], []), 'The project has no levels'],
  [single([], intGrid('Walls', ['..'], { intGridCsv: [0] })), 'intGridCsv: it holds 1 values, not 2'],
  [single([], intGrid('Walls', ['..'], { intGridCsv: [0, 1.5] })), 'intGridCsv.1: it is not a whole number'],
  [single([], intGrid('Walls', ['.']), entities(entity('Patrol', 0, 0))), 'a patrol needs a field'],
  [single([], intGrid('Walls', ['.'], { __cWid: 20_000 })), 'over the limit'],
  [ldtkProject([], [LEVELS[0], { ...LEVELS[1], worldX: 1e9 }]), 'over the limit'],
  [ldtkProject([], Array(10_001).fill({})), 'limit of 10000 maps or levels'],
])('bad project %# is refused', (project, message) => expect(read(project)).rejects.toThrow(message))

test('a project ends too soon wherever it is cut', async () => {
  const text = JSON.stringify(ldtkProject(['walls'], LEVELS))
  for (let end = 1; end < text.length; end++)
    await expect(readLevel('a.ldtk', text.slice(0, end))).rejects.toThrow('ends too soon')
})
