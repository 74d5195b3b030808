import {
  Activity,
  BLOCKED_SECONDS,
  createCellMap,
  createCrowd,
  drawCellMap,
  Ground,
  leaves,
  Move,
} from '@bt-ecs/sim'
import {
  blackboard,
  compile,
  forceSuccess,
  key,
  memorySelector,
  memorySequence,
  type Node,
  sequence,
} from 'bt-ecs'
import { expect, test } from 'vitest'
import { distanceTo, drawnCrowd, idsOf, openCrowd, positionOf, run, runUntil } from './support.ts'

const { goTo, isPlayerNear, stay } = leaves
const treesOf = (roots: Record<string, Node>) => ({
  trees: Object.fromEntries(
    Object.entries(roots).map(([name, root]) => [
      name,
      compile(root, { name, blackboard: blackboard({ at: key.vector() }) }),
    ]),
  ),
})
const walkAndStay = (to: { x: number; y: number }, pace: 'walk' | 'run' = 'walk') =>
  memorySequence(goTo.with({ to, pace }), stay.with({ as: 'Watch' }))
const statue = stay.with({ as: 'Sit' })

test('a traveller walks to the goal at their speed, and leaves', () => {
  const crowd = openCrowd(50, 4)
  crowd.spawn({ position: { x: 2, y: 2 }, goal: { x: 42.5, y: 2 }, speed: 1.25 })
  expect(runUntil(crowd, () => crowd.size === 0, 60)).toBeCloseTo(32, -0.3)
  expect(crowd.tally).toEqual({ spawned: 1, arrived: 1, left: 0, unreachable: 0, blocked: 0 })
})

test('an unreachable goal is reported, and reached once a door opens', () => {
  const crowd = drawnCrowd(['....#....', '....X....', '....#....'])
  const [id] = crowd.spawn({ position: { x: 1, y: 1 }, goal: { x: 8, y: 1 } })
  run(crowd, 1)
  expect(crowd.people.move[id]).toBe(Move.Unreachable)
  expect(crowd.tally.unreachable).toBe(1)
  crowd.apply({ type: 'door', door: 'door 1', open: true })
  runUntil(crowd, () => crowd.tally.arrived === 1, 20)
})

test('people find another way when a door closes on them', () => {
  const crowd = drawnCrowd([
    '......D......',
    '......D......',
    ...Array(8).fill('......#......'),
    '.............',
  ])
  crowd.spawn({ count: 10, area: { x: 0, y: 0, width: 3, height: 3 }, goal: { x: 12, y: 1 } })
  run(crowd, 1)
  crowd.apply({ type: 'door', door: 0, open: false })
  runUntil(crowd, () => crowd.tally.arrived === 10, 90)
})

test('a mover gets round someone who sits beside a wall, in the direct way', () => {
  const crowd = openCrowd(12, 3, treesOf({ statue }))
  crowd.spawn({ position: { x: 6, y: 0.3 }, tree: 'statue' })
  crowd.spawn({ position: { x: 1, y: 0.3 }, goal: { x: 11, y: 0.3 }, speed: 1.3 })
  runUntil(crowd, () => crowd.tally.arrived === 1, 15)
  expect(crowd.tally.blocked).toBe(0)
})

test('a move with no way round fails as blocked in the stated time', () => {
  const map = createCellMap({ width: 20, height: 1, cellSize: 0.6 })
  const walker = memorySequence(forceSuccess(goTo.with({ to: { x: 11, y: 0.3 } })), stay)
  const crowd = createCrowd({ map, ...treesOf({ statue, walker }) })
  crowd.spawn({ position: { x: 2, y: 0.3 }, tree: 'statue' })
  const [id] = crowd.spawn({ position: { x: 1.4, y: 0.3 }, tree: 'walker' })
  const seconds = runUntil(
    crowd,
    () => crowd.people.move[id] !== Move.Going && crowd.steps > 0,
    BLOCKED_SECONDS + 1,
  )
  expect(seconds).toBeGreaterThanOrEqual(BLOCKED_SECONDS)
  expect(crowd.people.move[id]).toBe(Move.Blocked)
  expect(crowd.tally.blocked).toBe(1)
})

test.each([
  ['at full detail', []],
  ['in the middle tier', [{ x: 30, y: 100 }]],
  ['in the furthest tier', [{ x: 30, y: 1000 }]],
])('1,000 people run through a 2 m door in a thin wall and settle over an area, %s', (_, focus) => {
  const [width, height] = [240, 120]
  const isWall = (cell: number) => cell % width === 120 && Math.abs(Math.floor(cell / width) - 59.5) > 4
  const ground = Array.from({ length: width * height }, (_, cell) =>
    isWall(cell) ? Ground.Wall : Ground.Open,
  )
  const goal = { x: 48, y: 15 }
  const map = createCellMap({ width, height, cellSize: 0.25, ground })
  const crowd = createCrowd({ map, ...treesOf({ runner: walkAndStay(goal, 'run') }) })
  const ids = crowd.spawn({ count: 1000, area: { x: 5, y: 0, width: 24, height: 30 }, tree: 'runner' })
  crowd.setFocus(focus)
  let before = ids.map((id) => positionOf(crowd, id))
  let crossings = 0
  const haveSettled = () => {
    const now = ids.map((id) => positionOf(crowd, id))
    crossings += now.filter(({ x, y }, i) => !map.lineOfSight(before[i].x, before[i].y, x, y)).length
    before = now
    return ids.every((id) => crowd.people.activity[id] === Activity.Watch)
  }
  runUntil(crowd, haveSettled, 500)
  expect(crossings).toBe(0)
  const distances = ids.map((id) => distanceTo(crowd, id, goal)).sort((a, b) => a - b)
  // 500 discs at 6 to a square metre fill a circle of 5.1 m.
  expect(distances[500]).toBeGreaterThan(5)
  expect(ids.filter((id) => crowd.people.x[id] < 30)).toEqual([])
})

test('50 chasers, retargeted on every tick, all get round a U-shaped wall to a moving player', () => {
  const cell = (x: number, y: number) =>
    (x === 30 && y >= 8 && y <= 32) || ((y === 8 || y === 32) && x >= 18 && x <= 30) ? '#' : '.'
  const rows = Array.from({ length: 40 }, (_, y) => Array.from({ length: 50 }, (_, x) => cell(x, y)).join(''))
  const chaser = sequence(isPlayerNear.with({ within: 100 }), goTo.with({ to: 'at', within: 1, pace: 'run' }))
  const crowd = drawnCrowd(rows, { ...treesOf({ chaser }), possession: { pool: 0 } })
  const ids = crowd.spawn({
    count: 50,
    area: { x: 22, y: 14, width: 7, height: 12 },
    tree: 'chaser',
    speed: 1.3,
  })
  const [player] = crowd.spawn({ role: 'player', position: { x: 36, y: 20 } })
  const caughtUp = new Set()
  run(crowd, 50, () => {
    const turn = crowd.steps / 15
    crowd.apply({
      type: 'set',
      id: player,
      position: { x: 39 + 3 * Math.cos(turn), y: 20 + 3 * Math.sin(turn) },
    })
    for (const id of ids)
      if (crowd.people.x[id] > 31 && distanceTo(crowd, id, { x: 39, y: 20 }) < 6) caughtUp.add(id)
  })
  expect(caughtUp.size).toBe(50)
})

test('a chase at an even distance is not taken for being blocked', () => {
  const chaser = sequence(isPlayerNear.with({ within: 100 }), goTo.with({ to: 'at' }))
  const crowd = openCrowd(80, 4, treesOf({ chaser }))
  crowd.spawn({ position: { x: 1, y: 2 }, tree: 'chaser', speed: 1.3 })
  const [id] = crowd.spawn({ role: 'player', position: { x: 9, y: 2 } })
  crowd.apply({ type: 'move', id, to: { x: 79, y: 2 }, speed: 1.3 })
  run(crowd, 40)
  expect(crowd.tally.blocked).toBe(0)
})

test('a 60 s frame is cut short and reported, and nobody exceeds top speed', () => {
  const crowd = openCrowd()
  crowd.spawn({ count: 200, speed: 1.3, together: 0 })
  run(crowd, 10)
  const before = idsOf(crowd).map((id) => positionOf(crowd, id))
  expect(crowd.update(60)).toBe(5)
  expect(crowd.ai.droppedSeconds).toBeCloseTo(59.5)
  const furthest = Math.max(...idsOf(crowd).map((id, i) => distanceTo(crowd, id, before[i])))
  expect(furthest).toBeGreaterThan(0.5)
  expect(furthest).toBeLessThanOrEqual(0.5 * 1.3 + 0.01)
  expect(() => crowd.update(Number.NaN)).toThrow(/frame time/)
})

test('the focus sets how often people think and move', () => {
  const crowd = openCrowd(300, 10)
  const ids = [10, 100, 290].flatMap((x) => crowd.spawn({ position: { x, y: 5 } }))
  const detail = () =>
    ids.map((id) =>
      [
        crowd.people.tier[id],
        crowd.ai.tierOf(crowd.people.entity[id]),
        crowd.walking.walkers.period[id],
      ].join(),
    )
  crowd.setFocus([{ x: 0, y: 5 }])
  crowd.step()
  expect(detail()).toEqual(['0,0,1', '1,1,4', '2,2,16'])
  crowd.setFocus([])
  crowd.step()
  expect(detail()).toEqual(['0,0,1', '0,0,1', '0,0,1'])
})

test('a nearest tier that skips steps holds from the start, but not for players or the possessed', () => {
  const crowd = openCrowd(40, 40, { tiers: [{ within: 40, every: 2 }, { every: 8 }] })
  const [id] = crowd.spawn({ position: { x: 5, y: 5 } })
  const [player] = crowd.spawn({ role: 'player', position: { x: 35, y: 35 } })
  const periods = () => [id, player].map((each) => crowd.walking.walkers.period[each])
  expect(periods()).toEqual([2, 1])
  crowd.apply({ type: 'possess', id })
  run(crowd, 1)
  expect(periods()).toEqual([1, 1])
  crowd.apply({ type: 'release', id })
  run(crowd, 1)
  expect(periods()).toEqual([2, 1])
})

test('a companion goes round a diagonal wall to a leader who stands just behind it', () => {
  const map = drawCellMap(['....', '..#.', '.#..', '....'], { cellSize: 4 })
  const crowd = createCrowd({ map, ...treesOf({ pair: memorySelector(leaves.follow, statue) }) })
  const [leader, id] = crowd.spawn({ count: 2, position: { x: 2, y: 2 }, tree: 'pair', together: 1 })
  crowd.apply({ type: 'set', id: leader, position: { x: 9, y: 9 } })
  crowd.apply({ type: 'set', id, position: { x: 7, y: 7 } })
  const { x, y } = crowd.people
  runUntil(crowd, () => map.lineOfSight(x[id], y[id], x[leader], y[leader]), 30)
})
