import {
  basicLeaves,
  createRandom,
  drawCellMap,
  Ground,
  Move,
  placeLeaves,
  places,
  readRecording,
  recorderOf,
  stackMaps,
  writeRecording,
} from '@bt-ecs/sim'
import { addEntity, query, removeEntity } from 'bitecs'
import { blackboard, compile, constant, key, memorySequence, parallel } from 'bt-ecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { placeOf } from '../crowd/support.ts'
import { createGame, field, finish, run, yard } from './support.ts'

function obstruct({ crowd, world, put }, point, shape) {
  const eid = addEntity(world)
  put(eid, point)
  crowd.addObstacle(eid, shape)
  return eid
}

const HOOK = {
  points: [
    [-3, -6],
    [3, -6],
    [3, 6],
    [-3, 6],
    [-3, 5],
    [2, 5],
    [2, -5],
    [-3, -5],
  ].map(([x, y]) => ({ x, y })),
}

test.each([
  [{ radius: 5 }, 29],
  [{ width: 0.1, height: 16 }, 32],
  [HOOK, 30],
])('a standing obstacle is routed round: %j', (shape, metres) => {
  const game = createGame()
  const { crowd, spawn } = game
  obstruct(game, { x: 20.5, y: 20 }, shape)
  const eid = spawn({ x: 6, y: 20 }, { speed: 1 })
  crowd.moveTo(eid, { x: 34, y: 20 })
  const seconds = finish(crowd, eid)
  expect([crowd.moveOf(eid), seconds > metres, seconds < metres + 4]).toEqual([Move.Arrived, true, true])
})

test('it covers the cells that it overlaps, and no others', () => {
  const game = createGame({ map: field(8), space: { unitsPerMetre: 10 } })
  obstruct(game, { x: 20, y: 20 }, { width: 20, height: 20 })
  obstruct(game, { x: 60, y: 60 }, { radius: 11 })
  obstruct(
    game,
    { x: 5, y: 45 },
    {
      points: [
        { x: 0, y: 0 },
        { x: 22, y: 30 },
        { x: 0, y: 30 },
      ],
    },
  )
  const rows = [...game.crowd.map.ground]
    .map((ground) => '..#'[ground])
    .join('')
    .match(/.{8}/g)
  expect(rows).toEqual([
    '........',
    '.##.....',
    '.##.....',
    '........',
    '#....##.',
    '##..####',
    '###.####',
    '###..##.',
  ])
})

test('removing obstacles gives back exactly the ground that was there, with the edits made beneath them', () => {
  const point = fc.record({ x: fc.integer({ min: -2, max: 32 }), y: fc.integer({ min: -2, max: 22 }) })
  const deeds = fc.array(
    fc.tuple(
      fc.constantFrom('add', 'add', 'move', 'remove', 'wall', 'erase', 'door', 'save'),
      point,
      fc.nat(),
    ),
    { minLength: 20 },
  )
  const doors = [{ name: 'gate', x: 15, y: 8, width: 1, height: 3, open: true }]
  const givesBack = (session) => {
    const [game, plain] = [0, 1].map(() => createGame({ map: yard({ features: { doors } }) }))
    const all = []
    for (const [deed, at, n] of session) {
      if (deed === 'add')
        all.push(obstruct(game, at, n % 2 ? { radius: 1 + (n % 5) } : { width: 9, height: 1 + (n % 4) }))
      if (deed === 'move' && all.length) game.put(all[n % all.length], at)
      if (deed === 'remove' && all.length) removeEntity(game.world, all.splice(n % all.length, 1)[0])
      if (deed === 'save') game.crowd.restore(game.crowd.snapshot())
      for (const { crowd } of [game, plain]) {
        if (deed === 'door') crowd.apply({ type: 'door', door: 'gate', open: n % 2 === 0 })
        if (/wall|erase/.test(deed))
          crowd.apply({ type: 'wall', area: { ...at, width: 6, height: 4 }, solid: deed === 'wall' })
        run(crowd, (n % 15) / 10)
      }
    }
    expect(game.crowd.map.save()).toEqual(plain.crowd.map.save())
    if (all.length % 2) game.crowd.dispose()
    else for (const eid of all) game.crowd.remove(eid)
    expect([game.crowd.map.ground, query(game.world, [game.crowd.Obstacle]).length]).toEqual([
      plain.crowd.map.ground,
      0,
    ])
  }
  fc.assert(fc.property(deeds, givesBack), { seed: 1, numRuns: 60, endOnFailure: true })
})

test('a barricade across a door blocks it, and a barrel in it is walked round', () => {
  const doors = [{ name: 'gate', x: 15, y: 1, width: 1, height: 5, open: true }]
  const secondsPast = (shape) => {
    const game = createGame({ map: yard({ features: { doors } }) })
    obstruct(game, { x: 15.5, y: 3.5 }, shape)
    const eid = game.spawn({ x: 10, y: 3.5 })
    game.crowd.moveTo(eid, { x: 20, y: 3.5 })
    let seconds = 0
    for (; game.crowd.moveOf(eid) === Move.Going; seconds += 0.1) {
      game.crowd.step()
      expect(game.distance(eid, { x: 15.5, y: 3.5 })).toBeGreaterThan(0.6)
    }
    expect([game.crowd.moveOf(eid), game.crowd.map.isDoorOpen('gate')]).toEqual([Move.Arrived, true])
    return seconds
  }
  expect(secondsPast({ radius: 0.45 })).toBeLessThan(10)
  expect(secondsPast({ width: 0.9, height: 5 })).toBeGreaterThan(20)
})

describe.each([
  ['near', 10, []],
  ['near', 30, []],
  ['distant', 10, [{ x: -500, y: 0 }]],
])('a cart parts a %s crowd at %i Hz', (_, hz, focus) => {
  test.each(['stands', 'crosses', 'comes the other way'])('that %s, with nobody inside it', (doing) => {
    const game = createGame({ hz })
    const { crowd, spawn, put, at } = game
    const random = createRandom(1)
    const all = Array.from({ length: 300 }, (_, i) =>
      spawn({ x: 12 + (i % 20) + random.next() / 3, y: 12.5 + Math.floor(i / 20) + random.next() / 3 }),
    )
    crowd.setFocus(focus)
    const shift = { stands: [0, 0], crosses: [0, 11], 'comes the other way': [-11, 0] }[doing]
    run(crowd, 1)
    const cart = obstruct(game, { x: 8, y: 20 }, { width: 3, height: 2 })
    for (const eid of doing === 'stands' ? [] : all)
      crowd.moveTo(eid, { x: at(eid).x + shift[0], y: at(eid).y + shift[1] })
    const drawn = { x: [], y: [] }
    let [shoved, before] = [0, undefined]
    for (let step = 0; step < 14 * hz; step++) {
      const x = 8 + (2 * (step + 1)) / hz
      put(cart, { x, y: 20 })
      crowd.step()
      crowd.interpolate(drawn, 1)
      expect(
        all.filter((eid) => Math.abs(drawn.x[eid] - x) < 1.5 && Math.abs(drawn.y[eid] - 20) < 1),
      ).toEqual([])
      if (before)
        shoved += all.filter(
          (eid) => Math.hypot(drawn.x[eid] - before.x[eid], drawn.y[eid] - before.y[eid]) * hz > 6,
        ).length
      before = structuredClone(drawn)
    }
    expect(shoved).toBe(0)
    // Nobody is swept along to the end.
    expect(all.filter((eid) => at(eid).x > 35)).toEqual([])
    run(crowd, 20)
    if (doing !== 'stands')
      expect(all.filter((eid) => crowd.moveOf(eid) === Move.Arrived).length).toBeGreaterThan(290)
    expect(crowd.map.groundAt(36, 20)).toBe(Ground.Wall)
  })
})

test('someone between a cart and a wall gets out at the side', () => {
  const game = createGame({ map: yard() })
  const eid = game.spawn({ x: 14.7, y: 8 })
  const cart = obstruct(game, { x: 10, y: 8 }, { width: 2, height: 6 })
  for (let x = 10; x < 14.01; x += 0.5) {
    game.put(cart, { x, y: 8 })
    game.crowd.step()
  }
  expect([Math.abs(game.at(eid).y - 8) > 3, game.at(eid).x < 15]).toEqual([true, true])
})

test('obstacles, doors and groups are saved under other ids, and replayed from a file', () => {
  const game = createGame({ map: yard() })
  const { crowd, spawn, put } = game
  const all = Array.from({ length: 9 }, (_, i) => spawn({ x: 1 + i, y: 2 }))
  const crate = obstruct(game, { x: 8, y: 12 }, { radius: 1.5 })
  const recording = recorderOf(crowd).record()
  const cart = obstruct(game, { x: 1, y: 6 }, { width: 2, height: 1 })
  crowd.apply({ type: 'addDoor', name: 'hatch', area: { x: 15, y: 9, width: 1, height: 2 }, open: false })
  crowd.moveGroup(all, { x: 22, y: 9 }, { formation: 'wedge' })
  const goOn = ({ crowd, put, world }, ids) =>
    run(crowd, 15, () => {
      if (crowd.steps < 90) put(ids.get(cart), { x: 1 + crowd.steps / 8, y: 6 })
      if (crowd.steps === 100) crowd.apply({ type: 'door', door: 'hatch', open: true })
      if (crowd.steps === 120) removeEntity(world, ids.get(crate))
    })
  run(crowd, 4, () => put(cart, { x: 1 + crowd.steps / 8, y: 6 }))
  const copy = createGame({ map: yard() })
  const entities = new Map([cart, crate, ...all].map((eid) => [eid, addEntity(copy.world)]))
  copy.crowd.restore(crowd.snapshot(), { entities })
  goOn(game, { get: (eid) => eid })
  goOn(copy, entities)
  const played = createGame({ map: yard() })
  recorderOf(played.crowd).replay(readRecording(writeRecording(recording)), undefined, {
    entities: new Map(),
  })
  for (const other of [copy, played])
    expect([other.crowd.hash(), other.crowd.map.ground]).toEqual([crowd.hash(), crowd.map.ground])
})

test.each([
  [{ radius: 0 }, 'obstacle: shape.radius must be a number from 0.01 to 500'],
  [{ width: 2 }, 'obstacle: shape.height is missing'],
  [{ radius: 1, width: 2 }, 'shape.width is not one of the fields radius'],
  [
    {
      points: [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
      ],
    },
    'shape.points must hold from 3 to 256',
  ],
  [{ points: Array(3).fill({ x: Number.NaN, y: 0 }) }, 'shape.points[0].x must be a number'],
  [undefined, 'obstacle: shape is missing'],
])('the shape %j is refused', (shape, message) => {
  const game = createGame()
  expect(() => obstruct(game, { x: 5, y: 5 }, shape)).toThrow(message)
  expect(game.crowd.map.revision).toBe(0)
})

test('an obstacle has no body, and needs a position', () => {
  const game = createGame()
  const { crowd, spawn, put, at } = game
  const crate = obstruct(game, { x: 5, y: 5 }, { radius: 1 })
  expect(() => crowd.addObstacle(spawn({ x: 1, y: 1 }), { radius: 1 })).toThrow('has a body')
  expect(() => crowd.add(crate)).toThrow('is an obstacle')
  expect(() => obstruct(game, { x: Number.NaN, y: 1 }, { radius: 1 })).toThrow(
    'cannot be an obstacle at (NaN, 1)',
  )
  put(crate, { x: Number.NaN })
  expect(() => crowd.step()).toThrow('an obstacle cannot be at (NaN, 5)')
  expect(at(crate)).toEqual({ x: 5, y: 5 })
})

test('a door is added, closed and removed while the game runs', () => {
  const doors = [{ name: 'gate', x: 15, y: 17, width: 1, height: 3, open: false }]
  const { crowd, spawn } = createGame({ map: yard({ features: { doors } }) })
  const secondsAcross = () => {
    const eid = spawn({ x: 12, y: 3 })
    crowd.moveTo(eid, { x: 18, y: 3 })
    const seconds = finish(crowd, eid)
    const hasArrived = crowd.moveOf(eid) === Move.Arrived
    crowd.remove(eid)
    return hasArrived ? seconds : Infinity
  }
  const hatch = { type: 'addDoor', name: 'hatch', area: { x: 15, y: 2, width: 1, height: 2 } }
  crowd.apply(hatch)
  expect(secondsAcross()).toBeLessThan(6)
  expect(() => crowd.apply(hatch)).toThrow('there is a door "hatch" already')
  crowd.apply({ type: 'door', door: 'hatch', open: false })
  expect(secondsAcross()).toBe(Infinity)
  crowd.apply({ type: 'removeDoor', door: 'gate' })
  expect(Math.abs(secondsAcross() - 23)).toBeLessThan(3)
  expect(crowd.doors).toMatchObject([{ name: 'hatch', open: false }])
  expect(() => crowd.apply({ type: 'door', door: 0, open: false })).toThrow('"gate" has been removed')
  crowd.apply({ type: 'removeDoor', door: 'hatch' })
  expect([secondsAcross() < 6, crowd.doors]).toEqual([true, []])
})

test('a place is added and removed while the game runs, and others keep their seats', () => {
  const createPark = () =>
    createGame({
      map: field(40, { features: { places: [placeOf('bench', 5, 5, 0.5, 1)] } }),
      modules: [places()],
    })
  const { crowd, spawn, distance } = createPark()
  const visit = parallel(
    placeLeaves.reserve.with({ kind: constant('bench') }),
    memorySequence(placeLeaves.goToSpot, basicLeaves.stay),
  )
  const sitter = compile(visit, { blackboard: blackboard({ look: key.vector() }) })
  const all = [5, 15, 16].map((x) => spawn({ x, y: 5 }))
  for (const eid of all) crowd.ai.attach(eid, sitter)
  const seats = () => all.map((eid) => crowd.module(places()).placeOf(eid)?.name)
  crowd.step()
  const before = crowd.snapshot()
  crowd.apply({ type: 'addPlace', name: 'log', kind: 'bench', position: { x: 20, y: 9 }, capacity: 2 })
  run(crowd, 10)
  expect([seats(), distance(all[1], { x: 20, y: 9 }) < 1]).toEqual([['bench', 'log', 'log'], true])
  crowd.apply({ type: 'removePlace', name: 'bench' })
  run(crowd, 1)
  const after = crowd.snapshot()
  crowd.restore(before)
  expect(seats()).toEqual(['bench', undefined, undefined])
  crowd.restore(after)
  run(crowd, 1)
  expect(seats()).toEqual([undefined, 'log', 'log'])
  expect(() => crowd.apply({ type: 'removePlace', name: 'bench' })).toThrow('there is no place "bench"')
})

test.each(['a crate', 'a cart', 'a wall'])('%s pushes nobody onto ground that is barred to them', (what) => {
  const game = createGame({
    map: drawCellMap(Array(20).fill(`${'.'.repeat(15)}9....`)),
    kinds: { cat: (cost) => (cost === 9 ? Infinity : cost) },
  })
  const { crowd, spawn, at, Position } = game
  const cat = spawn({ x: 14.7, y: 10.5 }, { kind: 'cat' })
  const cart = what === 'a cart' && obstruct(game, { x: 10, y: 10 }, { width: 2, height: 6 })
  if (what === 'a crate') obstruct(game, { x: 14.5, y: 10.5 }, { radius: 0.4 })
  if (what === 'a wall') crowd.apply({ type: 'wall', area: { x: 13, y: 9, width: 2, height: 3 } })
  run(crowd, 6, () => {
    if (cart) Position.x[cart] += 0.1
    expect(at(cat).x).toBeLessThan(15)
    expect(crowd.map.groundAt(at(cat).x, at(cat).y)).toBe(Ground.Open)
  })
})

test('one that overhangs its floor leaves the others alone', () => {
  const game = createGame({ map: stackMaps([field(20), field(20), field(20)], { links: [] }) })
  const { crowd, world } = game
  const floorsOpen = () =>
    [0, 1, 2].map((floor) => {
      const { x, y } = crowd.space.toMap({ x: 10, y: 10, floor })
      return crowd.map.groundAt(x, y) === Ground.Open
    })
  crowd.addObstacle(addEntity(world), { width: 2, height: 100 }, { x: 10, y: 10, floor: 1 })
  expect(floorsOpen()).toEqual([true, false, true])
})
