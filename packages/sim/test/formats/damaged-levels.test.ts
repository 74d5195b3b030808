import { mapToSvg, readLevel } from '@bt-ecs/sim/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  box,
  entities,
  entity,
  intGrid,
  ldtkLevel,
  ldtkProject,
  line,
  objects,
  tiledMap,
  tiles,
  withShapes,
} from './levels.ts'

const body = { name: 'body', type: 'class', propertytype: 'Body', value: { mass: 1 } }
const tileset = {
  grid: { orientation: 'isometric', width: 16, height: 8 },
  tiles: [
    {
      ...withShapes(0, box(1, 2, 9, 9, { ellipse: true }), line(0, 0, 9, 9)),
      type: 'Body',
      properties: [body],
    },
  ],
}
const layers = [
  tiles('a', ['1..', '.1.']),
  objects('Exits', box(0, 0, 16, 16), box(16, 16, 8, 8, { gid: 1 })),
]
const map = (orientation) =>
  tiledMap(3, 2, layers, tileset, { orientation, hexsidelength: 8, staggeraxis: 'x' })
const things = entities(
  entity('Door', 0, 0, { open: true }),
  entity('Patrol', 0, 0, { path: [{ cx: 1, cy: 0 }] }),
)
const yard = ldtkLevel('Yard', 0, 0, [intGrid('Walls', ['.1']), things])
const project = { propertyTypes: [{ name: 'Body', members: [{ ...body, propertyType: 'Body' }] }] }

/** The first file of each is the one to open. */
const SETS = [
  ...['orthogonal', 'isometric', 'staggered', 'hexagonal'].map((each) => ({ 'a.tmj': map(each), project })),
  { 'a.world': { maps: [0, 50].map((x) => ({ fileName: 'b', x, y: 0 })) }, b: map('orthogonal'), project },
  { 'a.ldtk': ldtkProject(['walls'], [yard, { ...yard, worldX: 32, externalRelPath: 'b' }]), b: yard },
]

/** Each field and item in a value, as its holder and its key. */
const slotsIn = (value) =>
  value instanceof Object ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]) : []

test('a level with any value replaced gives a map that can be drawn, or an error of ours', async () => {
  const junk = fc.constantFrom(undefined, null, true, 0, -1, 0.5, 99, 1e9, -1e300, '', 'x', [], [null], {})
  const counts = { read: 0, refused: 0 }
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SETS), fc.noBias(fc.nat()), junk, async (set, place, value) => {
      const files = JSON.parse(JSON.stringify(set))
      const slots = Object.values(files).flatMap(slotsIn)
      const [holder, key] = slots[place % slots.length]
      holder[key] = value
      const [name] = Object.keys(files)
      const load = (path) => JSON.stringify(files[path]) ?? ''
      const level = await readLevel(name, load(name), { load, project: files.project && 'project' }).catch(
        (error) => error,
      )
      counts[level instanceof Error ? 'refused' : 'read']++
      if (level instanceof Error)
        expect(level.message).not.toMatch(
          /Cannot (read|conv|destr)|not a function|not iterable|call stack|array length|NaN/,
        )
      else expect(mapToSvg(level.map, { problems: level.problems() })).not.toMatch(/NaN|Infinity|undefined/)
    }),
    { seed: 1, numRuns: 3000 },
  )
  expect(Math.min(counts.read, counts.refused)).toBeGreaterThan(500)
})

test('a world that names one large map many times is refused', async () => {
  const maps = Array(200).fill({ fileName: 'b', x: 0, y: 0 })
  const load = () => JSON.stringify({ ...map('orthogonal'), note: 'a'.repeat(1e6) })
  await expect(readLevel('a.world', JSON.stringify({ maps }), { load })).rejects.toThrow(
    'limit of 100000000 characters',
  )
})

test('classes that multiply are refused', async () => {
  const members = (i) => ['a', 'b', 'c', 'd'].map((name) => ({ name, propertyType: `${i + 1}`, value: {} }))
  const propertyTypes = Array.from({ length: 30 }, (_, i) => ({ name: `${i}`, members: members(i) }))
  const text = JSON.stringify(tiledMap(1, 1, [], { tiles: [{ id: 0, type: '0' }] }))
  const load = () => JSON.stringify({ propertyTypes })
  await expect(readLevel('a.tmj', text, { load, project: 'p' })).rejects.toThrow(/limit of \d+ .*properties/)
})
