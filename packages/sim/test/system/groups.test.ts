import { createCellMap, createRandom, drawCellMap, Ground, Move, Stance } from '@bt-ecs/sim'
import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, field, run } from './support.ts'

const FORMATIONS = ['block', 'line', 'wedge', 'ring']

/** A wall at x = 40, with a gap of 2 m. */
const gated = () =>
  field(80, {
    ground: Uint8Array.from({ length: 6400 }, (_, cell) =>
      cell % 80 === 40 && Math.abs(Math.floor(cell / 80) - 39.5) > 1 ? Ground.Wall : Ground.Open,
    ),
  })

function createSquad(options = {}, count = 16) {
  const game = createGame({ map: field(80), ...options })
  const random = createRandom(2)
  const all = Array.from({ length: count }, (_, i) =>
    game.spawn(
      { x: 3 + 1.5 * (i % 4) + random.next(), y: 37 + 1.5 * Math.floor(i / 4) + random.next() },
      { speed: random.between(1.2, 2) },
    ),
  )
  const extent = (axis) =>
    Math.max(...all.map((eid) => game.at(eid)[axis])) - Math.min(...all.map((eid) => game.at(eid)[axis]))
  const middle = (axis) => all.reduce((sum, eid) => sum + game.at(eid)[axis], 0) / count
  const isGoing = () => all.some((eid) => game.crowd.moveOf(eid) === Move.Going)
  const runUntil = (isDone, each?) => {
    while (!isDone() && game.crowd.ai.time < 200) {
      game.crowd.step()
      each?.()
    }
  }
  return { ...game, all, extent, middle, isGoing, runUntil }
}

/** Metres along the way and across it, for 16 people 1 m apart. */
const SIZES = { block: [3, 3], line: [0, 15], wedge: [5, 4], ring: [5.1, 5.1] }

test.each(
  FORMATIONS.flatMap((formation) => [
    [formation, 'open ground'],
    [formation, 'a gap'],
  ]),
)(
  'a %s crosses %s, is in formation before it gets there, and ends with a place for each',
  (formation, way) => {
    const { crowd, all, extent, middle, isGoing, runUntil, at } = createSquad(
      way === 'a gap' ? { map: gated() } : {},
    )
    crowd.moveGroup(all, { x: 75, y: 40 }, { formation })
    const isInShape = (slack) =>
      [extent('x'), extent('y')].map((size, i) => Math.abs(size - SIZES[formation][i]) < slack)
    runUntil(
      () => middle('x') > 66,
      () => {
        expect(extent('x')).toBeLessThan(way === 'a gap' ? 16 : 8)
        expect(all.filter((eid) => crowd.moveOf(eid) !== Move.Going)).toEqual([])
      },
    )
    expect(isInShape(1.2), `${extent('x')} by ${extent('y')} m`).toEqual([true, true])
    runUntil(() => !isGoing())
    expect(all.map((eid) => crowd.moveOf(eid))).toEqual(all.map(() => Move.Arrived))
    expect([Math.abs(middle('x') - 75) < 0.5, Math.abs(middle('y') - 40) < 0.5, ...isInShape(0.9)]).toEqual([
      true,
      true,
      true,
      true,
    ])
    expect(all.filter((eid) => crowd.find.nearest(at(eid), 0.5, (other) => other !== eid) !== 0)).toEqual([])
    // The slowest would take about 57 s alone.
    expect(crowd.ai.time).toBeLessThan(way === 'a gap' ? 80 : 68)
  },
)

test('those on the left stay on the left', () => {
  const { crowd, spawn, at } = createGame()
  const all = [3, 0, 5, 1, 4, 2].map((i) => spawn({ x: 5, y: 14 + 2 * i }))
  const order = () => all.toSorted((a, b) => at(a).y - at(b).y)
  const before = order()
  crowd.moveGroup(all, { x: 30, y: 19 }, { formation: 'line' })
  run(crowd, 25, () => expect(order()).toEqual(before))
})

test('places that would be in a wall or behind one are moved, and an unreachable goal fails everyone', () => {
  const { crowd, all, isGoing, runUntil, at, distance } = createSquad({ map: gated() })
  crowd.moveGroup(all, { x: 39.5, y: 0.5 })
  runUntil(() => !isGoing())
  expect(
    all.filter(
      (eid) => crowd.moveOf(eid) !== Move.Arrived || at(eid).x > 40 || distance(eid, { x: 39.5, y: 0.5 }) > 7,
    ),
  ).toEqual([])
  crowd.apply({ type: 'wall', area: { x: 40, y: 0, width: 1, height: 80 } })
  crowd.moveGroup(all, { x: 70, y: 40 })
  run(crowd, 1.5)
  expect(all.map((eid) => crowd.moveOf(eid))).toEqual(all.map(() => Move.Unreachable))
})

test('whoever is removed, stopped or sent elsewhere drops out, and the rest arrive', () => {
  for (let first = 0; first < 6; first++) {
    const { crowd, all, world, isGoing, runUntil, distance, spawn } = createSquad({}, 6)
    const [removed, stopped, sent, ...rest] = [...all.slice(first), ...all.slice(0, first)]
    crowd.moveGroup(all, { x: 40, y: 40 })
    run(crowd, 3)
    removeEntity(world, removed)
    const newcomer = spawn({ x: 1, y: 1 })
    crowd.stop(stopped)
    crowd.moveTo(sent, { x: 5, y: 70 })
    runUntil(() => !isGoing())
    expect([
      distance(newcomer, { x: 1, y: 1 }),
      crowd.moveOf(stopped),
      distance(sent, { x: 5, y: 70 }) < 0.6,
    ]).toEqual([0, Move.None, true])
    expect(rest.filter((eid) => distance(eid, { x: 40, y: 40 }) > 2)).toEqual([])
  }
})

test.each(FORMATIONS)(
  'a %s follows a leader through a gap, near or distant, and stops when the leader goes',
  (formation) => {
    for (const focus of [[], [{ x: -900, y: 0 }]]) {
      const { crowd, all, spawn, distance, at, world } = createSquad({ map: gated() }, 8)
      const leader = spawn({ x: 12, y: 40 }, { speed: 1.1 })
      crowd.setFocus(focus)
      crowd.moveGroup([...all, leader], leader, { formation })
      crowd.moveTo(leader, { x: 60, y: 20 })
      run(crowd, 70, () => expect(Math.max(...all.map((eid) => distance(eid, at(leader))))).toBeLessThan(13))
      expect(crowd.moveOf(leader)).toBe(Move.Arrived)
      expect(Math.max(...all.map((eid) => distance(eid, at(leader))))).toBeLessThan(
        formation === 'line' ? 4.6 : 3.8,
      )
      removeEntity(world, leader)
      run(crowd, 1)
      expect(all.map((eid) => crowd.moveOf(eid))).toEqual(all.map(() => Move.None))
    }
  },
)

test.each([
  [
    [[1], { x: 5, y: 5 }, { formation: 'blob' }],
    'moveGroup: formation must be one of block, line, wedge, ring',
  ],
  [[[1], { x: 5, y: 5 }, { spacing: -1 }], 'moveGroup: spacing must be a number'],
  [[[1, 9], { x: 5, y: 5 }], 'entity 9 has no body'],
  [[[1], 9], 'entity 9 has no body'],
  [[[1], undefined], 'give a point or a leader'],
  [[Array(10_001).fill(1), { x: 5, y: 5 }], 'entities must hold from 0 to 10000, not 10001'],
])('a bad group order is refused: %#', (args, message) => {
  const { crowd, spawn } = createGame()
  const eid = spawn({ x: 1, y: 1 })
  expect(() => crowd.moveGroup(...args)).toThrow(message)
  expect(crowd.moveOf(eid)).toBe(Move.None)
})

test.each(FORMATIONS)('2,000 in a %s get a place each, and hardly any two would cross', (formation) => {
  const { crowd, spawn, at } = createGame({ map: field(550, { cellSize: 4 }), position: { x: [], y: [] } })
  const random = createRandom(3)
  const all = Array.from({ length: 2000 }, () =>
    spawn({ x: random.between(1000, 1060), y: random.between(1000, 1060) }),
  )
  crowd.moveGroup(all, { x: 1130, y: 1100 }, { formation })
  const { aimX, aimY } = crowd.bodies.columns
  const ends = all.map((eid) => crowd.bodies.rowOf(eid)).map((row) => ({ x: aimX[row], y: aimY[row] }))
  expect(new Set(ends.map(({ x, y }) => `${x} ${y}`)).size).toBe(2000)
  // Two would cross if one starts on this side of the other, and ends on that.
  const starts = all.map(at)
  let crossings = 0
  for (let a = 0; a < 2000; a++)
    for (let b = 0; b < a; b++)
      if (
        (starts[a].x - starts[b].x) * (ends[a].x - ends[b].x) +
          (starts[a].y - starts[b].y) * (ends[a].y - ends[b].y) <
        -0.01
      )
        crossings++
  expect(crossings / (1000 * 1999)).toBeLessThan(0.02)
})

test.each([5, 6, 9])(
  '%i before a door that a guard fills are blocked in the end, and so is their leader',
  (count) => {
    for (const isLed of [false, true]) {
      const rows = Array.from({ length: 11 }, (_, y) => `${'.'.repeat(12)}${y === 5 ? '.' : '#'}........`)
      const { crowd, spawn } = createGame({ map: drawCellMap(rows) })
      spawn({ x: 12.5, y: 5.5 }, { stance: Stance.Fixed, radius: 0.5 })
      const all = Array.from({ length: count }, (_, i) => spawn({ x: 2 + (i % 3), y: 4 + Math.floor(i / 3) }))
      const leader = spawn({ x: 6, y: 2 })
      const goal = { x: 18, y: 5.5 }
      crowd.moveGroup(all, isLed ? leader : goal)
      if (isLed) crowd.moveTo(leader, goal)
      run(crowd, 200)
      for (const eid of isLed ? [leader] : all) expect(crowd.moveOf(eid)).toBe(Move.Blocked)
    }
  },
)

test('whichever member cannot move, the others arrive', () => {
  for (let stuck = 0; stuck < 6; stuck++) {
    const { crowd, all, runUntil, isGoing } = createSquad({}, 6)
    crowd.set(all[stuck], { stance: Stance.Fixed })
    crowd.moveGroup(all, { x: 25, y: 40 })
    runUntil(() => !isGoing())
    expect(all.map((eid) => crowd.moveOf(eid))).toEqual(
      all.map((_, i) => (i === stuck ? Move.Blocked : Move.Arrived)),
    )
  }
})

test.each([1, 4])('nobody gets a place in or beyond a river of %i m that is barred to them', (width) => {
  const { crowd, spawn } = createGame({
    map: drawCellMap(Array(20).fill(`${'.'.repeat(15)}${'9'.repeat(width)}.....`)),
    kinds: { cat: (cost) => (cost === 9 ? Infinity : cost) },
  })
  const all = Array.from({ length: 25 }, (_, i) =>
    spawn({ x: 1 + (i % 5), y: 8 + Math.floor(i / 5) }, { kind: i % 4 ? 'cat' : null }),
  )
  crowd.moveGroup(all, { x: 14.5, y: 10 })
  run(crowd, 60)
  for (const eid of all) expect(crowd.moveOf(eid)).toBe(Move.Arrived)
})

test.each(FORMATIONS.flatMap((formation) => [0, 0.7, 2.5, 4].map((speed) => [formation, speed])))(
  'a %s takes on a new speed of %d m/s',
  (formation, speed) => {
    const { crowd, all, middle } = createSquad({ map: createCellMap({ width: 200, height: 80 }) })
    crowd.moveGroup(all, { x: 190, y: 40 }, { formation })
    run(crowd, 10)
    for (const eid of all) crowd.set(eid, { speed })
    run(crowd, speed && 15)
    const from = middle('x')
    run(crowd, 8)
    expect(Math.abs((middle('x') - from) / 8 - speed)).toBeLessThan(0.1)
  },
)

test('followers keep up with a leader who runs', () => {
  const { crowd, all, spawn, at, middle } = createSquad({ map: createCellMap({ width: 200, height: 80 }) }, 9)
  for (const eid of all) crowd.set(eid, { speed: 4 })
  const leader = spawn({ x: 11, y: 40 }, { speed: 4 })
  crowd.moveGroup(all, leader)
  crowd.moveTo(leader, { x: 190, y: 40 })
  run(crowd, 30)
  expect(at(leader).x).toBeGreaterThan(115)
  expect(at(leader).x - middle('x')).toBeLessThan(6)
})
