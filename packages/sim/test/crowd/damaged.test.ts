import { createCellMap, createCrowd, readRecording, writeRecording } from '@bt-ecs/sim'
import { readArchive, SnapshotError, writeArchive } from 'bt-ecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { placeOf, run } from './support.ts'

const SNAPSHOT = { name: 'crowd snapshot', magic: 'BTCS', version: 2 }

/** A small crowd with something in every part of its state. */
function busyCrowd() {
  const map = createCellMap({
    width: 30,
    height: 30,
    features: {
      places: [placeOf('bench', 5, 25, 0.9, 3), placeOf('stall', 25, 5, 1.2, 4)],
      exits: [{ name: 'gate', x: 28, y: 28, width: 2, height: 2 }],
      spawns: [{ name: 'lane', x: 1, y: 1, width: 2, height: 2 }],
    },
  })
  const crowd = createCrowd({ map })
  crowd.apply({ type: 'wall', area: { x: 15, y: 0, width: 1, height: 20 } })
  const ids = crowd.spawn({ count: 40 })
  crowd.spawn({ role: 'player', position: { x: 10, y: 10 } })
  crowd.apply({ type: 'possess', id: ids[0] })
  crowd.apply({ type: 'admit', perSecond: 1, upTo: 45 })
  crowd.apply({ type: 'schedule', at: 4.1, input: { type: 'release', id: ids[0] } })
  crowd.setFocus([{ x: 0, y: 0 }])
  run(crowd, 3)
  crowd.pulse({ kind: 'scare', position: { x: 5, y: 20 }, radius: 6, seconds: 9 })
  run(crowd, 1)
  crowd.apply({ type: 'remove', ids: [ids[20]] })
  return crowd
}

const moduleOf = (saved, name) => saved.modules.find((module) => module.name === name)

/** A snapshot that was changed and given a right checksum. */
function forged(bytes: Uint8Array, change: (saved) => void) {
  const { data } = readArchive(SNAPSHOT, bytes)
  change(data)
  return writeArchive(SNAPSHOT, data)
}

test('a snapshot or recording that is cut off or has a changed bit is refused, and changes nothing', () => {
  const crowd = busyCrowd()
  const hash = crowd.hash()
  const readers = [
    { bytes: crowd.snapshot(), read: (bytes) => crowd.restore(bytes) },
    { bytes: writeRecording(crowd.record()), read: readRecording },
  ]
  for (const { bytes, read } of readers)
    fc.assert(
      fc.property(fc.nat(bytes.length - 1), fc.nat(7), (at, bit) => {
        expect(() => read(bytes.subarray(0, at))).toThrow(SnapshotError)
        expect(() => read(bytes.with(at, bytes[at] ^ (1 << bit)))).toThrow(SnapshotError)
      }),
      { seed: 1 },
    )
  expect(crowd.hash()).toBe(hash)
})

test.each([
  ['bodies.limit must be a number from 1 to 2000001', (saved) => (saved.bodies.limit = 2 ** 31)],
  ['must be 2000000 numbers', (saved) => (saved.bodies.limit = 2_000_000)],
  ['admission: owed must be', (saved) => (moduleOf(saved, 'entrances').data.owed = 1e18)],
  ['moods: fear is missing', (saved) => (moduleOf(saved, 'moods').columns.fear = undefined)],
  ['person 3 has tier 9', (saved) => (saved.bodies.columns.tier[3] = 9)],
  ['own must be one of civilian', (saved) => (moduleOf(saved, 'possession').data[0].own = 'baker')],
  ['players has person 900, who is not there', (saved) => saved.bodies.players.push(900)],
  ['do not add up', (saved) => saved.bodies.free.push(1)],
  ['router state: people must fit', (saved) => (saved.router.people.legCounts[1] = 2 ** 30)],
  [
    'router state: areas[1] must have up to 1024 areas',
    (saved) => saved.router.areas.push(Array(2000).fill({ x: 0, y: 0, width: 9, height: 9 })),
  ],
  ['router state: fields must fit', (saved) => (saved.router.fields = Float64Array.of(2, 2 ** 40, 0, 0))],
  ['person 1 is off the map', (saved) => (saved.walking.walkers.x[1] = 1e9)],
])('a forged snapshot is refused: %s', (message, change) => {
  const crowd = busyCrowd()
  const bytes = forged(crowd.snapshot(), change)
  crowd.apply({ type: 'wall', area: { x: 2, y: 15, width: 3, height: 1 } })
  const before = [crowd.hash(), crowd.map.save()]
  expect(() => crowd.restore(bytes)).toThrow(message)
  expect([crowd.hash(), crowd.map.save()]).toEqual(before)
})

/** The way to every value in some data. A typed array's entries are stood for by its second. */
const pathsIn = (value): string[][] =>
  (ArrayBuffer.isView(value) ? ['1'] : typeof value === 'object' && value ? Object.keys(value) : []).flatMap(
    (key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])],
  )

test('any value in any field of a snapshot is refused with nothing changed, or gives a crowd that runs', () => {
  const crowd = busyCrowd()
  const bytes = crowd.snapshot()
  const hash = crowd.hash()
  const paths = pathsIn(readArchive(SNAPSHOT, bytes).data).filter(([part]) => part !== 'ai')
  for (const path of paths)
    for (const value of [undefined, -7, 2 ** 31 - 2, Infinity, 'x']) {
      const change = (saved) => {
        path.slice(0, -1).reduce((part, key) => part[key], saved)[path.at(-1)] = value
      }
      const where = `${path.join('.')} = ${value}`
      try {
        crowd.restore(forged(bytes, change))
      } catch (error) {
        expect([where, error.name, crowd.hash()], error.message).toEqual([where, 'SnapshotError', hash])
        continue
      }
      expect(() => run(crowd, 0.3), where).not.toThrow()
      crowd.restore(bytes)
    }
}, 60_000)

test.each([
  ['to must be a number from 0 to 2147483647', { to: 2 ** 53 }],
  ['step 40 comes before step 3', { to: 3 }],
  ['snapshot must be a Uint8Array', { snapshot: 2 ** 31 }],
  ['a call of "dispose"', { inputs: [{ step: 40, input: { type: 'call', name: 'dispose', args: [] } }] }],
  ['inputs must be a list', { inputs: { length: 2 ** 31 } }],
  [
    'count must be a number from 0 to 2000000',
    { inputs: [{ step: 40, input: { type: 'spawn', count: 1e9 } }] },
  ],
])('a forged recording is refused: %s', (message, change) => {
  const crowd = busyCrowd()
  const bytes = writeRecording({ ...crowd.record(), ...change })
  crowd.step()
  const hash = crowd.hash()
  expect(() => crowd.replay(readRecording(bytes))).toThrow(SnapshotError)
  expect(() => crowd.replay(readRecording(bytes))).toThrow(message)
  expect(crowd.hash()).toBe(hash)
})

test('a recording is refused if its snapshot is of another step, which could take for ever to reach', () => {
  const crowd = busyCrowd()
  const recording = { ...crowd.record(), from: 2 ** 30, to: 2 ** 30 }
  expect(() => crowd.replay(recording)).toThrow('begins at step 1073741824, but its snapshot at 40')
})
