import {
  checkMap,
  createCellMap,
  createCrowd,
  createRandom,
  createRouter,
  crossingOf,
  crossingsOf,
  drawCellMap,
  Ground,
  leaves,
  loadMap,
  Move,
  mapFromPolygons,
  RouteStatus,
  readRecording,
  recorderOf,
  Stance,
  stackMaps,
  storeMap,
  writeRecording,
} from '@bt-ecs/sim'
import { mapToSvg, readLevel } from '@bt-ecs/sim/formats'
import { addEntity, removeEntity } from 'bitecs'
import { blackboard, compile, key } from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { connectedPoints, pick, randomLevel } from '../../../../scripts/validate/random-level.ts'
import { createGame, field, finish, run, vectors } from '../system/support.ts'

const STAIRS = { name: 'stairs', from: { x: 15, y: 10 }, to: { x: 10, y: 10, floor: 1 } }
const house = (links = [STAIRS], floors = 2) => stackMaps(Array(floors).fill(field(20)), { links })
const UPSTAIRS = { x: 3, y: 3, floor: 1 }

/** A game in which someone is halfway up the stairs. */
function climbing(link = {}, options = {}) {
  const game = createGame({ map: house([{ ...STAIRS, ...link }]), ...options })
  const eid = game.spawn({ x: 18, y: 10 })
  game.crowd.moveTo(eid, UPSTAIRS)
  run(game.crowd, 4)
  expect(crossingOf(game.crowd, eid)).toMatchObject({ entity: eid, link: { name: 'stairs' }, to: STAIRS.to })
  return { ...game, eid }
}

describe('floors', () => {
  test('a move leads upstairs without a jump, in the coordinates of each floor', () => {
    const { crowd, spawn, at, distance } = createGame({ map: house() })
    const eid = spawn({ x: 2, y: 18 })
    crowd.moveTo(eid, UPSTAIRS)
    const drawn = vectors()
    let last = at(eid)
    run(crowd, 35, () => {
      expect(distance(eid, last)).toBeLessThan(0.2)
      last = at(eid)
      crowd.interpolate(drawn, 0.5)
      expect(distance(eid, { x: drawn.x[eid], y: drawn.y[eid] })).toBeLessThan(0.1)
    })
    expect([crowd.moveOf(eid), crowd.floorOf(eid)]).toEqual([Move.Arrived, 1])
    expect(distance(eid, UPSTAIRS)).toBeLessThan(0.6)
  })

  test('people on different floors do not touch, see, hear or find each other', () => {
    const { crowd, spawn, at } = createGame({ map: house() })
    const [below, above] = [0, 1].map((floor) => spawn({ x: 5, y: 19 }, { floor }))
    const edge = spawn({ x: 5, y: 0.5 }, { floor: 1 })
    run(crowd, 2)
    expect([at(below), at(above)]).toEqual([
      { x: 5, y: 19 },
      { x: 5, y: 19 },
    ])
    expect([crowd.find.near(below, 1000), crowd.find.near(above, 1000)]).toEqual([[], [edge]])
    expect([crowd.find.sees(below, above), crowd.find.hears(below, edge, 1000)]).toEqual([false, false])
    expect(crowd.find.nearest({ x: 5, y: 18, floor: 1 }, 3)).toBe(above)
  })

  test('a point off one floor is not on the next, and a missing floor is an error', () => {
    const { crowd, spawn } = createGame({ map: house() })
    const eid = spawn({ x: 5, y: 5 })
    crowd.moveTo(eid, { x: 5, y: 35 })
    finish(crowd, eid)
    expect(crowd.moveOf(eid)).toBe(Move.Unreachable)
    crowd.apply({ type: 'wall', area: { x: 10, y: 15, width: 2, height: 100 } })
    expect(crowd.map.ground.subarray(28 * 20).includes(Ground.Wall)).toBe(false)
    expect(() => crowd.moveTo(eid, { x: 1, y: 1, floor: 2 })).toThrow('no floor 2, only 0 to 1')
    expect(() => createGame().spawn({ x: 1, y: 1 }, { floor: 1 })).toThrow('no floor 1')
    expect(() => createRouter(house())).toThrow(/createCrowdSystem/)
  })

  test("a vector with a method called floor, as three.js's have, names none", () => {
    class Vector {
      x = 4
      y = 4
      floor() {}
    }
    for (const map of [house(), field()]) {
      const { crowd, spawn, world } = createGame({ map })
      const recording = recorderOf(crowd).record()
      const eid = spawn({}, { position: new Vector() })
      crowd.moveTo(eid, Object.assign(new Vector(), { x: 9 }))
      crowd.setFocus([new Vector()])
      crowd.addObstacle(addEntity(world), { radius: 1 }, Object.assign(new Vector(), { y: 15 }))
      finish(crowd, eid)
      expect([crowd.moveOf(eid), crowd.find.nearest(new Vector(), 9)]).toEqual([Move.Arrived, eid])
      recorderOf(crowd).replay(readRecording(writeRecording(recording)))
    }
  })

  test('a written position stays on its floor, and `floor` changes that', () => {
    const { crowd, spawn, put, at } = createGame({ map: house() })
    const eid = spawn({ x: 5, y: 5 }, { floor: 1 })
    put(eid, { x: 7, y: 8 })
    crowd.step()
    expect([crowd.floorOf(eid), at(eid)]).toEqual([1, { x: 7, y: 8 }])
    crowd.set(eid, { floor: 0 })
    expect([crowd.floorOf(eid), at(eid)]).toEqual([0, { x: 7, y: 8 }])
  })

  test('in 3D the height names the floor, and rises on the stairs', () => {
    const velocity = vectors()
    const { crowd, spawn, put, Position } = createGame({ map: house(), space: { up: 'y' }, velocity })
    const eid = spawn({ x: 18, y: 0, z: 10 })
    crowd.moveTo(eid, { x: 3, y: 3, z: 3 })
    run(crowd, 5)
    expect(Position.y[eid]).toSatisfy((height) => height > 0.5 && height < 2.5)
    expect(velocity.y[eid]).toBeCloseTo((0.61 * 3) / 5)
    finish(crowd, eid)
    expect([crowd.floorOf(eid), Position.y[eid]]).toEqual([1, 3])
    put(eid, { y: 1.7 })
    crowd.step()
    expect([crowd.floorOf(eid), Position.y[eid]]).toEqual([0, 0])
  })

  test('an obstacle blocks its own floor, also after it moves and in a snapshot', () => {
    const { crowd, world, put } = createGame({ map: house() })
    const cart = addEntity(world)
    crowd.addObstacle(cart, { radius: 1 }, { x: 5, y: 5, floor: 1 })
    put(cart, { x: 6, y: 15 })
    run(crowd, 2)
    crowd.restore(crowd.snapshot())
    const groundOn = (floor) => crowd.map.groundAt(6, crowd.space.toMap({ x: 6, y: 15, floor }).y)
    expect([groundOn(0), groundOn(1)]).toEqual([Ground.Open, Ground.Wall])
  })

  test('floors that the focus does not name walk as the most distant do', () => {
    const { crowd, spawn } = createGame({ map: house() })
    const eids = [0, 1].map((floor) => spawn({ x: 5, y: 5 }, { floor }))
    const periodsWith = (focus) => {
      crowd.setFocus([focus])
      run(crowd, 0.2)
      return eids.map((eid) => crowd.walking.walkers.period[crowd.bodies.rowOf(eid)])
    }
    expect([{ floor: 0 }, { floor: 1 }, {}].map((floor) => periodsWith({ x: 5, y: 5, ...floor }))).toEqual([
      [1, 16],
      [16, 1],
      [1, 1],
    ])
  })

  test('the ready-made crowd lives on every floor, and flees by the stairs', () => {
    const ground = drawCellMap(Array.from({ length: 20 }, (_, y) => (y < 4 ? 'E' : '.') + '.'.repeat(19)))
    const crowd = createCrowd({ map: stackMaps([ground, field(20)], { links: [{ ...STAIRS, width: 2 }] }) })
    const ids = crowd.spawn({ count: 60, area: { x: 0, y: 0, width: 20, height: 20, floor: 1 } })
    run(crowd, 30)
    const floors = ids.map((id) => crowd.floorOf(crowd.bodies.columns.entity[id]))
    expect([floors.includes(0), crowd.tally.unreachable]).toEqual([false, 0])
    crowd.pulse({ kind: 'scare', position: { x: 18, y: 18 }, radius: Infinity, seconds: 600 })
    run(crowd, 90)
    expect(crowd.tally.left).toBe(60)
  })
})

describe('links', () => {
  test('the quicker of two is taken, even a teleporter that lies the other way', () => {
    const teleporter = { from: { x: 1, y: 1 }, to: { x: 199, y: 1 }, seconds: 0 }
    const { crowd, spawn } = createGame({
      map: stackMaps(
        [drawCellMap(['.'.repeat(200), `${'.'.repeat(100)}#${'.'.repeat(99)}`, '.'.repeat(200)])],
        { links: [teleporter] },
      ),
    })
    const eid = spawn({ x: 8, y: 1.5 })
    crowd.moveTo(eid, { x: 190, y: 1.5 })
    expect(finish(crowd, eid)).toBeLessThan(15)
    expect(crowd.moveOf(eid)).toBe(Move.Arrived)
  })

  test('one takes its seconds, and a one-way link leaves no way back', () => {
    const { crowd, eid } = climbing({ seconds: 20, oneWay: true })
    expect(finish(crowd, eid)).toSatisfy((seconds) => seconds > 23 && seconds < 26)
    crowd.moveTo(eid, { x: 1, y: 1 })
    finish(crowd, eid)
    expect(crowd.moveOf(eid)).toBe(Move.Unreachable)
  })

  test('one that closes lets its riders finish, sends others round, and is saved so', () => {
    const back = { from: { x: 1, y: 19 }, to: { x: 1, y: 19, floor: 1 } }
    const { crowd, spawn } = createGame({ map: house([STAIRS, back]) })
    const [rider, late] = [spawn({ x: 16, y: 10 }), spawn({ x: 19, y: 1 }, { radius: 0.55 })]
    for (const eid of [rider, late]) crowd.moveTo(eid, { x: 9, y: 5, floor: 1 }, { within: 2 })
    run(crowd, 2)
    const open = crowd.snapshot()
    crowd.apply({ type: 'door', door: 'stairs', open: false })
    const taken = new Set()
    run(crowd, 60, () => taken.add(crossingOf(crowd, late)?.link.name))
    expect([crowd.moveOf(rider), crowd.moveOf(late), [...taken]]).toEqual([
      Move.Arrived,
      Move.Arrived,
      [undefined, 'link 2'],
    ])
    const closed = crowd.snapshot()
    expect([open, closed].map((bytes) => crowd.restore(bytes) ?? crowd.map.isDoorOpen('stairs'))).toEqual([
      true,
      false,
    ])
    expect(() => createGame({ map: house() }).crowd.restore(open)).toThrow(/another map/)
  })

  test('a body that is too wide for one does not take it', () => {
    const { crowd, spawn } = createGame({ map: house() })
    const brute = spawn({ x: 5, y: 5 }, { radius: 1.2 })
    crowd.moveTo(brute, UPSTAIRS)
    finish(crowd, brute)
    expect(crowd.moveOf(brute)).toBe(Move.Unreachable)
  })

  test('a game can take the crossing over, and that is recorded', () => {
    const { crowd, eid, put, at } = climbing({ manual: true })
    const recording = recorderOf(crowd).record()
    put(eid, { x: -50, y: 7 })
    run(crowd, 30)
    expect([crossingsOf(crowd).length, crowd.moveOf(eid), at(eid).x]).toEqual([1, Move.Going, -50])
    crowd.apply({ type: 'endCrossing', entity: eid })
    expect([crowd.floorOf(eid), at(eid).x, crossingsOf(crowd)]).toEqual([1, 10, []])
    finish(crowd, eid)
    const hash = crowd.hash()
    recorderOf(crowd).replay(recording)
    expect([crowd.hash(), crowd.moveOf(eid)]).toEqual([hash, Move.Arrived])
  })

  test('on a link, someone can be stopped, sent elsewhere, put down or removed', () => {
    const after = (change) => {
      const { crowd, eid, world } = climbing()
      change(crowd, eid, world)
      run(crowd, 40)
      return [crossingsOf(crowd).length, crowd.has(eid) && crowd.floorOf(eid), crowd.moveOf(eid)]
    }
    expect(after((crowd, eid) => crowd.stop(eid))).toEqual([0, 1, Move.None])
    expect(after((crowd, eid) => crowd.moveTo(eid, { x: 18, y: 2 }))).toEqual([0, 0, Move.Arrived])
    expect(after((crowd, eid) => crowd.set(eid, { position: { x: 1, y: 1 } }))).toEqual([0, 1, Move.Arrived])
    expect(after((_, eid, world) => removeEntity(world, eid))).toEqual([0, false, Move.None])
  })

  test('a player on the keys walks up the stairs, and not back by accident', () => {
    const { crowd, spawn, at } = createGame({ map: house() })
    const player = spawn({ x: 18, y: 10 }, { stance: Stance.Player })
    run(crowd, 14, () => crowd.moveTo(player, { x: at(player).x - 5, y: 10 }, { straight: true }))
    expect(crowd.floorOf(player)).toBe(1)
    expect(at(player)).toSatisfy(({ x, y }) => x < 8 && Math.abs(y - 10) < 0.5)
  })

  test.each([
    [[{ from: { x: 1, y: 1 }, to: { x: 1, y: 1, floor: 5 } }], /"link 1": there is no floor 5/],
    [[{ from: { x: 1, y: 25 }, to: { x: 1, y: 1 } }], /1, 25 lies outside/],
    [[{ from: { x: -1, y: 1 }, to: { x: 1, y: 1 } }], /not on open ground, at -1, 1 m on floor 0/],
    [[{ ...STAIRS, width: 0 }], /links\[0\].width must be/],
    [[{ ...STAIRS, to: { x: NaN, y: 1 } }], /links\[0\].to.x/],
    [[STAIRS, STAIRS], /Two links are named "stairs"/],
  ])('bad links %# are refused', (links, message) => expect(() => house(links)).toThrow(message))
})

describe('where floors come from', () => {
  const tiled = (objects) =>
    readLevel(
      'a.tmj',
      JSON.stringify({
        width: 20,
        height: 10,
        tilewidth: 16,
        tileheight: 16,
        layers: [{ type: 'objectgroup', name: 'Links', objects }],
      }),
      { blocking: {} },
    )

  test('Tiled objects of one name on two floors are a link', async () => {
    const properties = [
      { name: 'width', value: 2 },
      { name: 'oneWay', value: true },
    ]
    const levels = [
      await tiled([{ name: 'well', x: 32, y: 32 }]),
      await tiled([{ name: 'well', x: 64, y: 32, properties }]),
    ]
    expect(levels[0].problems()[0].message).toMatch(/"well" has one end/)
    const map = stackMaps(levels)
    expect(map.floors.links).toMatchObject([
      { name: 'well', width: 2, oneWay: true, from: { x: 4, floor: 1 }, to: { x: 2, floor: 0 } },
    ])
    expect(checkMap(map)).toEqual([])
    expect(mapToSvg(map)).toMatch(/link: well.*>floor 1<.*>2 floors of /s)
    const { crowd, spawn, distance } = createGame({ map, space: map.floors.space })
    const eid = spawn({ x: 200, y: 100 }, { floor: 1 })
    crowd.moveTo(eid, { x: 300, y: 150 })
    finish(crowd, eid)
    expect([crowd.floorOf(eid), distance(eid, { x: 300, y: 150 }) < 9]).toEqual([0, true])
  })

  test('a Tiled polyline is a link within its map, which can be stacked in turn', async () => {
    const level = await tiled([
      {
        name: 'leap',
        x: 16,
        y: 16,
        polyline: [
          { x: 0, y: 0 },
          { x: 160, y: 0 },
        ],
      },
    ])
    expect(level.map.floors.links).toMatchObject([{ from: { x: 1, y: 1 }, to: { x: 11, y: 1 } }])
    expect(stackMaps([field(20), level.map]).floors).toMatchObject({
      count: 2,
      links: [{ from: { floor: 1 }, to: { floor: 1 } }],
    })
  })

  test('floors of other sizes, cells and origins are lined up, and their doors keep apart', () => {
    const square = [
      { x: -4, y: 2 },
      { x: 2, y: 2 },
      { x: 2, y: 8 },
      { x: -4, y: 8 },
    ]
    const shed = drawCellMap(['.X.', '...', '...'])
    const map = stackMaps([shed, mapFromPolygons({ ground: [square] }), shed])
    expect([map.cellSize, map.floors.depth, map.floors.space.origin]).toEqual([0.25, 8, { x: -4, y: 0 }])
    expect(map.features.doors).toMatchObject([
      { name: 'door 1', x: 5, open: false },
      { name: 'door 1, floor 2', floor: 2 },
    ])
    expect(() => stackMaps([field(2, { cellSize: 0.3 }), field(2)])).toThrow(/floor 1 do not line up/)
    expect(() => stackMaps([map])).toThrow(/floors or heights of its own/)
    expect(() => stackMaps([])).toThrow(/1 to 100 maps/)
  })

  test('a stored map is the same map, with floors or without', () => {
    for (const map of [house(), drawCellMap(['.X2>'])]) {
      const copy = loadMap(storeMap(map))
      expect([copy.save(), copy.features, copy.floors?.links]).toEqual([
        map.save(),
        map.features,
        map.floors?.links,
      ])
    }
    expect(() => loadMap(storeMap(house()).subarray(0, 100))).toThrow(/stored map is cut off/)
  })
})

test('on random floors, everyone with a way arrives, and a snapshot on the way changes nothing', () => {
  for (let seed = 1; seed <= Number(process.env.PROPERTY_SCALE ?? 1) * 12; seed++) {
    const random = createRandom(seed)
    const levels = Array.from({ length: pick(random, [1, 2, 3]) }, () => randomLevel(random))
    const points = levels.map((level, floor) =>
      connectedPoints(level, 0.2, random).map((point) => ({ ...point, floor })),
    )
    const links = points.flatMap((floor, i) =>
      [i + 1, pick(random, [...points.keys()])].slice(i + 1 < points.length ? 0 : 1).map((other) => ({
        from: pick(random, floor),
        to: pick(random, points[other]),
        width: pick(random, [0.6, 1.2, 3]),
        seconds: pick(random, [undefined, undefined, 0, 3]),
      })),
    )
    const { crowd, spawn } = createGame({ map: stackMaps(levels, { links }) })
    crowd.setFocus(pick(random, [[], [{ x: -500, y: 0 }], [{ x: 15, y: 15, floor: 0 }]]))
    const goals = new Map()
    const room = Math.min(...points.map((floor, i) => floor.length * levels[i].cellSize ** 2))
    for (let n = Math.min(40, room / 2); n > 0; n--)
      goals.set(
        spawn({}, { position: pick(random, pick(random, points)) }),
        pick(random, pick(random, points)),
      )
    for (const [eid, goal] of goals) crowd.moveTo(eid, goal)
    run(crowd, 15)
    const saved = crowd.snapshot()
    run(crowd, 10)
    const hash = crowd.hash()
    crowd.restore(saved)
    run(crowd, 10)
    expect(crowd.hash(), `seed ${seed}`).toBe(hash)
    while (goals.size > 0 && crowd.ai.time < 1500) {
      for (const [eid, goal] of goals) {
        expect(crowd.moveOf(eid), `seed ${seed}`).not.toBe(Move.Unreachable)
        if (crowd.moveOf(eid) === Move.Blocked) crowd.moveTo(eid, goal)
        else if (crowd.moveOf(eid) === Move.Arrived && goals.delete(eid)) crowd.remove(eid)
      }
      run(crowd, 1)
    }
    expect(goals.size, `seed ${seed}`).toBe(0)
  }
})

test('in a tower of 20 cluttered floors, 1,000 people with goals of their own are under way within 4 s', () => {
  const random = createRandom(5)
  const floors = Array.from({ length: 20 }, () => createCellMap({ width: 80, height: 80 }))
  for (const floor of floors)
    for (let i = 0; i < 40; i++)
      floor.setWall({ x: random.between(5, 72), y: random.between(5, 72), width: 2, height: 2 }, true)
  const links = floors
    .slice(1)
    .flatMap((_, floor) =>
      [2, 78].flatMap((x) => [2, 78].map((y) => ({ from: { x, y, floor }, to: { x, y, floor: floor + 1 } }))),
    )
  const { crowd, spawn } = createGame({ map: stackMaps(floors, { links }) })
  const anywhere = (floor = Math.floor(random.between(0, 20))) => ({
    ...floors[floor].nearestOpen(random.between(1, 79), random.between(1, 79)),
    floor,
  })
  const all = Array.from({ length: 1000 }, () => spawn({}, { position: anywhere() }))
  for (const eid of all) crowd.moveTo(eid, anywhere())
  run(crowd, 4)
  const isWaiting = (eid) => crowd.router.status(crowd.bodies.rowOf(eid)) === RouteStatus.Pending
  expect(all.filter(isWaiting).length).toBeLessThan(10)
})

function twoFloors() {
  const hall = createCellMap({ width: 20, height: 10 })
  return stackMaps([hall, hall], { links: [{ from: { x: 10, y: 5 }, to: { x: 15, y: 5, floor: 1 } }] })
}

test('a stored map with floors has the walls that were drawn in it', () => {
  const map = twoFloors()
  map.setWall({ x: 5, y: 5, width: 1, height: 1 }, true)
  expect(loadMap(storeMap(map)).ground).toEqual(map.ground)
})

test.each(['agent', 'world'])('a point that is set in a key of scope %s keeps its floor', (scope) => {
  const { crowd, spawn, distance } = createGame({ map: twoFloors() })
  const keys = blackboard({ to: key.vector({ scope }) })
  const eid = spawn({ x: 2, y: 2 })
  crowd.ai.attach(eid, compile(leaves.goTo, { blackboard: keys }))
  if (scope === 'agent') crowd.ai.set(eid, 'to', { x: 3, y: 8, floor: 1 })
  else crowd.ai.setShared(keys.to, { x: 3, y: 8, floor: 1 })
  run(crowd, 30)
  expect([crowd.floorOf(eid), distance(eid, { x: 3, y: 8 }) < 1]).toEqual([1, true])
})

test('an obstacle that gets another shape stays on its floor, and one sent to no floor stays as it was', () => {
  const { crowd, world, at } = createGame({ map: twoFloors() })
  const crate = addEntity(world)
  crowd.addObstacle(crate, { radius: 1 }, { x: 5, y: 5, floor: 1 })
  crowd.addObstacle(crate, { radius: 2 })
  expect(() => crowd.addObstacle(crate, { radius: 1 }, { x: 9, y: 9, floor: 2 })).toThrow('no floor 2')
  const groundOn = (floor) => crowd.map.groundAt(6.5, 5 + floor * crowd.map.floors.pitch)
  expect([groundOn(0), groundOn(1), at(crate)]).toEqual([Ground.Open, Ground.Wall, { x: 5, y: 5 }])
})

test('a player who is sent to no floor keeps their move', () => {
  const crowd = createCrowd({ map: twoFloors() })
  const [id] = crowd.spawn({ role: 'player', position: { x: 2, y: 2 } })
  const send = (floor) => crowd.apply({ type: 'move', id, to: { x: 9, y: 9, floor }, route: true })
  send(1)
  expect(() => send(2)).toThrow('no floor 2')
  expect(crowd.people.move[id]).toBe(Move.Going)
})
