import { drawCellMap, Mood, startScenario } from '@bt-ecs/sim'
import { readMap, readScenario } from '@bt-ecs/sim/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { drawnCrowd, openCrowd, run, runUntil } from './support.ts'

const start = (scenario: unknown) =>
  startScenario(readScenario(JSON.stringify(scenario)), drawCellMap(Array(6).fill('.....#####')))

test('only groups is required, and a byte order mark and line ends make no difference', () => {
  const scenario = readScenario('\ufeff{\r\n\t"groups": [{ "count": 3 }]\r\n}\r\n')
  expect(scenario).toEqual({ seed: 1, seconds: 120, focus: [], groups: [{ count: 3 }], events: [] })
  expect(startScenario(scenario).size).toBe(3)
})

test('an event strikes in the step that begins at its time', () => {
  const crowd = start({ groups: [{ count: 1 }], events: [{ at: 0.7, pulse: 'scare', position: [2, 2] }] })
  run(crowd, 0.7)
  expect(crowd.people.mood[1]).toBe(Mood.Calm)
  crowd.step()
  expect(crowd.people.mood[1]).toBe(Mood.Scared)
})

test('the seed decides the run', () => {
  const [first, same, other] = [1, 1, 2].map((seed) => start({ seed, groups: [{ count: 5 }] }).hash())
  expect([first === same, first === other]).toEqual([true, false])
})

test.each([
  [{}, 'scenario: groups is missing'],
  [[], 'scenario must be an object'],
  [7, 'scenario must be an object'],
  [{ groups: [], second: 3 }, 'scenario: second is not one of the fields'],
  [{ groups: [], version: 2 }, 'scenario: version must be 1'],
  [{ groups: [], seconds: -1 }, 'scenario: seconds must be a number from 0'],
  [{ groups: [], focus: [1, 2] }, 'scenario: focus[0] must be [x, y]'],
  [
    { groups: [{ count: 1 }, { count: '5' }] },
    'scenario: groups[1].count must be a number from 0 to 2000000, not "5"',
  ],
  [{ groups: [{ count: 1, area: [0, 0, 1] }] }, 'scenario: groups[0].area must hold 4 numbers'],
  [{ groups: [{ count: 1, position: [1, null] }] }, 'scenario: groups[0].position[1] must be a number'],
  [{ groups: [{ count: 1, position: [7, 1] }] }, 'scenario: groups[0]: position (7, 1) is inside a wall'],
  [{ groups: [{ count: 1, goal: [9, 1] }] }, 'scenario: groups[0]: goal (9, 1) is inside a wall'],
  [{ groups: [{ count: 1, goal: [90, 1] }] }, 'scenario: groups[0]: goal (90, 1) is outside the map'],
  [
    { groups: [{ area: [20, 20, 30, 30] }] },
    'groups[0]: there is no free ground in the area, on the map of 10 by 6 m',
  ],
  [{ groups: [], map: ' ' }, 'scenario: map must name a file'],
  [{ groups: [{ count: 999 }] }, 'scenario: groups[0]: count is 999, but there is room for only'],
  [{ groups: [{ count: 1, area: [0, 0, 1, 1], position: [1, 1] }] }, 'groups[0]: give a position or an area'],
  [{ groups: [], events: [{ at: 1, pulse: 'bang', position: [1, 1] }] }, 'events[0].pulse must be one of'],
])('%j is refused', (scenario, message) => {
  expect(() => start(scenario)).toThrow(message)
})

test.each([
  [{ cellSize: 0.25, groups: [] }, 'scenario: cellSize, with no map: '],
  [{ groups: [{ count: 2e6 }, { count: 1 }] }, 'scenario: groups hold 2000001 people'],
])('%j is refused before a town is made', (scenario, message) => {
  expect(() => startScenario(readScenario(JSON.stringify(scenario)))).toThrow(message)
})

test.each([
  [4, 4],
  [20, 2],
  [2, 20],
])('%d by %d m holds 5.5 people to a square metre, without overlap', (width, height) => {
  const crowd = openCrowd(width, height)
  const ids = crowd.spawn({ count: 5.5 * width * height })
  const found = new Int32Array(ids.length)
  expect(
    ids.filter((id) => crowd.walking.near(crowd.people.x[id], crowd.people.y[id], 0.4, found) > 1),
  ).toEqual([])
})

test.each([1, 2])('a door of %d m in a thick wall passes 1.5 to 2.3 people a metre and second', (width) => {
  const rowOf = (y: number) => `${'.'.repeat(10)}${y >= 4 && y < 4 + width ? '.' : '#'}${'.'.repeat(11)}`
  const groups = [{ count: 150, area: [0, 0, 10, 10], goal: [20, 5], goalRadius: 1, speed: 1.34 }]
  const map = drawCellMap(Array.from({ length: 10 }, (_, y) => rowOf(y)))
  const crowd = startScenario(readScenario(JSON.stringify({ groups })), map)
  runUntil(crowd, () => crowd.tally.arrived >= 15, 60)
  const flow = 120 / runUntil(crowd, () => crowd.tally.arrived >= 135, 120) / width
  expect(flow).toBeGreaterThan(1.5)
  expect(flow).toBeLessThan(2.3)
})

test('a group that starts anywhere can reach a goal on the edge of the smaller part of a map', () => {
  const crowd = drawnCrowd(Array(6).fill('..........#....'))
  crowd.spawn({ count: 5, goal: { x: 15, y: 2 } })
  runUntil(crowd, () => crowd.tally.arrived === 5, 30)
})

test('a group that starts round a position stays on its side of a wall', () => {
  const crowd = drawnCrowd([...Array(19).fill('..........#..........'), '.'.repeat(21)])
  const ids = crowd.spawn({ count: 40, position: { x: 9.5, y: 2 } })
  expect(ids.filter((id) => crowd.people.x[id] > 10)).toEqual([])
})

test.each([
  ['{\n"groups": []\n"seed": 1 }', 'line 3'],
  ['{\r\n"groups": [],\r\n"seed": NaN }', 'line 3, column 9'],
  ['{\n# a note\n"groups": [] }', 'line 2, column 1'],
  ['{\n"groups": [', 'line 2, column 12: it ends too soon'],
])('the broken JSON %j is refused with its line or cause', (text, place) => {
  expect(() => readScenario(text)).toThrow(`scenario is not valid JSON: ${place}`)
})

test('a scenario may have comments and trailing commas', () => {
  expect(readScenario('// a note\n{ "groups": [{ "count": 2, },], }')).toEqual(
    readScenario('{"groups":[{"count":2}]}'),
  )
})

test('a Tiled map of broken JSON is refused with its line', async () => {
  await expect(readMap('a.tmj', '{\n"width": x }')).rejects.toThrow(
    'a.tmj: The map is not valid JSON: line 2',
  )
})

test('any value in any field runs, or gives an error that names the scenario', () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.nat(12),
    fc.array(fc.integer({ min: -2, max: 12 }), { minLength: 2, maxLength: 4 }),
  )
  const field = fc.constantFrom(
    'count',
    'area',
    'position',
    'goal',
    'goalRadius',
    'speed',
    'seed',
    'focus',
    'at',
    'radius',
  )
  const runsOrExplains = (name: string, content: unknown) => {
    const scenario = { groups: [{ count: 2 }], events: [{ pulse: 'scare', position: [1, 1] }] }
    const owner = /seed|focus/.test(name)
      ? scenario
      : /^(at|radius)$/.test(name)
        ? scenario.events[0]
        : scenario.groups[0]
    owner[name] = content
    try {
      run(start(scenario), 0.3)
    } catch (error) {
      expect((error as Error).message).toMatch(/^scenario: /)
    }
  }
  fc.assert(fc.property(field, value, runsOrExplains), { seed: 3, numRuns: 200 })
})
