import {
  createCellMap,
  herdLeaves,
  herds,
  memory,
  memoryLeaves,
  queryLeaves,
  recorderOf,
  stackMaps,
} from '@bt-ecs/sim'
import { addEntity, removeEntity } from 'bitecs'
import { compile, constant, key, selector, sequence, wait } from 'bt-ecs'
import { pointsInGrid, query, watchQueries } from 'bt-ecs/tactics'
import { describe, expect, test } from 'vitest'
import { createGame, field, run, yard } from './support.ts'

describe('memory', () => {
  const kinds = {
    guard: { notices: { thief: 1, shot: 0.8, cat: 0.01 }, fade: 0.2, forgetAfter: 8 },
    dog: { notices: { cat: 2, shot: 0.4 }, hearing: 2, angle: 360 },
  }
  function street(options = {}, game = {}) {
    const module = memory({ kinds, ...options })
    const set = createGame({ map: yard(), modules: [module], ...game })
    const { crowd, spawn } = set
    const typed = (type) => (as, point) => {
      const entity = spawn(point)
      crowd.face(entity, { x: 1e4, y: point.y })
      crowd.apply({ type, entity, as })
      return entity
    }
    return {
      ...set,
      observer: typed('perceive'),
      described: typed('describe'),
      of: (eid) => crowd.module(module).of(eid),
    }
  }

  test('suspicion builds up in sight, sooner from near, and then fades until it is forgotten', () => {
    const { crowd, observer, described, of } = street()
    const [near, far] = [observer('guard', { x: 10, y: 5 }), observer('guard', { x: 1, y: 5 })]
    const thief = described('thief', { x: 12, y: 5 })
    run(crowd, 0.6)
    expect([near, far].map((eid) => of(eid)[0].suspicion)).toEqual([
      expect.closeTo(0.55),
      expect.closeTo(0.325),
    ])
    run(crowd, 2)
    crowd.set(thief, { position: { x: 17, y: 5 } })
    run(crowd, 3)
    const [{ age, ...rest }] = of(near)
    expect(rest).toEqual({
      description: 'thief',
      source: thief,
      position: { x: 12, y: 5 },
      sense: 'sight',
      suspicion: expect.closeTo(1 - 0.2 * (age - 0.3)),
    })
    run(crowd, 4)
    expect(of(near)).toMatchObject([{ suspicion: 0 }])
    run(crowd, 1.1)
    expect(of(near)).toEqual([])
  })

  test('kinds make different things of one sound, which walls muffle, in the units of the game', () => {
    const { crowd, observer, of } = street({}, { space: { unitsPerMetre: 10 } })
    const listeners = [
      ['guard', 100],
      ['dog', 110],
      ['guard', 180],
      ['dog', 190],
    ].map(([as, x]) => observer(as, { x, y: 50 }))
    crowd.apply({ type: 'noise', description: 'shot', position: { x: 100, y: 50 }, reach: 100 })
    expect(listeners.map((eid) => of(eid)[0]?.suspicion.toFixed(3))).toEqual([
      '0.800',
      '0.385',
      undefined,
      '0.265',
    ])
    expect(of(listeners[0])).toMatchObject([{ sense: 'hearing', source: 0, position: { x: 100, y: 50 } }])
  })

  test('the least important gives way, and a source that has gone is not taken for its successor', () => {
    const { crowd, world, observer, described, of } = street({ capacity: 2 })
    const guard = observer('guard', { x: 2, y: 5 })
    for (const y of [4, 5, 6]) described('cat', { x: 6, y })
    run(crowd, 1)
    const thief = described('thief', { x: 12, y: 5 })
    run(crowd, 1)
    removeEntity(world, thief)
    expect(described('thief', { x: 20, y: 10 })).toBe(thief)
    expect(of(guard)).toMatchObject([{ description: 'thief', source: 0 }, { description: 'cat' }])
  })

  test('a sleeping tree wakes to recall, a warning spreads without growing, and a restore keeps it all', () => {
    const { crowd, observer, described, of } = street()
    const { recall, warn } = memoryLeaves
    const alarm = sequence(recall.with({ about: constant('thief'), atLeast: 0.3 }), warn.with({ reach: 6 }))
    const tree = compile(selector(alarm, wait(Infinity)), {
      blackboard: { who: key.entity(), at: key.vector() },
    })
    const guards = [2, 7, 12, 19].map((y) => observer('guard', { x: 5, y }))
    for (const eid of guards) crowd.ai.attach(eid, tree)
    const thief = described('thief', { x: 20, y: 10 })
    run(crowd, 1)
    crowd.apply({
      type: 'tell',
      entity: guards[0],
      description: 'thief',
      source: thief,
      position: { x: 3, y: 4 },
      suspicion: 0.6,
    })
    run(crowd, 1)
    expect(guards.map((eid) => crowd.ai.get(eid, 'who'))).toEqual([thief, thief, thief, 0])
    expect(of(guards[2])).toMatchObject([
      { sense: 'told', age: 1, suspicion: expect.closeTo(0.46), position: { x: 3, y: 4 } },
    ])
    const [bytes, before] = [crowd.snapshot(), guards.map(of)]
    run(crowd, 9)
    expect(guards.flatMap(of)).toEqual([])
    crowd.restore(bytes)
    expect(guards.map(of)).toEqual(before)
  })

  test('nobody senses another floor', () => {
    const hall = createCellMap({ width: 20, height: 6 })
    const { crowd, observer, of } = street({}, { map: stackMaps([hall, hall]) })
    const dogs = [0, 1].map((floor) => observer('dog', { x: 5 + floor, y: 3 }))
    crowd.set(dogs[1], { floor: 1 })
    crowd.apply({ type: 'noise', description: 'shot', position: { x: 5, y: 5, floor: 1 }, reach: 90 })
    expect(dogs.map((eid) => of(eid).map(({ position }) => position.floor))).toEqual([[], [1]])
  })

  test('observers see the same whether they or those whom they heed are the more', () => {
    const seenAmong = (bystanders) => {
      const { crowd, observer, described, of } = street({ capacity: 8 }, { map: field(100) })
      const guards = Array.from({ length: 30 }, (_, i) =>
        observer(i % 4 ? 'guard' : 'dog', { x: 2 + 4 * (i % 6), y: 2 + 4 * Math.floor(i / 6) }),
      )
      for (const [i, as] of ['thief', 'cat', 'thief'].entries()) described(as, { x: 8 + 8 * i, y: 8 })
      for (let i = 0; i < bystanders; i++) described('thief', { x: 2 + 2 * i, y: 90 })
      run(crowd, 1)
      return guards.map((eid) => of(eid).sort((a, b) => a.source - b.source))
    }
    expect(seenAmong(0).flat().length).toBeGreaterThan(20)
    expect(seenAmong(0)).toEqual(seenAmong(40))
  })

  test('a tree makes a noise, chooses the most suspicious of those it remembers, and forgets them', () => {
    const { crowd, observer, described, of } = street()
    const { forget, makeNoise, remembered, suspicion } = memoryLeaves
    const guard = observer('guard', { x: 2, y: 5 })
    const [, near, shooter] = [12, 4, 1].map((x) => described('thief', { x, y: x === 1 ? 9 : 5 }))
    const about = constant('thief')
    const choose = query({ into: 'who', from: remembered.with({ about }), scores: [suspicion] })
    run(crowd, 0.6)
    crowd.ai.attach(shooter, compile(makeNoise.with({ description: constant('shot') })))
    crowd.ai.attach(
      guard,
      compile(sequence(choose, forget.with({ about })), { blackboard: { who: key.entity() } }),
    )
    crowd.step()
    expect(crowd.ai.get(guard, 'who')).toBe(near)
    expect(of(guard)).toMatchObject([{ description: 'shot', source: shooter }])
    crowd.ai.attach(shooter, compile(makeNoise.with({ description: constant('') })))
    expect(() => crowd.step()).toThrow('makeNoise needs a description')
  })

  test('misspelt names are refused', () => {
    const { crowd, observer, described } = street()
    expect(() => observer('gaurd', { x: 1, y: 1 })).toThrow('as must be one of guard, dog')
    expect(() => described('theif', { x: 2, y: 1 })).toThrow('as must be one of thief, shot, cat')
    expect(() => memory({ kinds: { a: { notices: { b: -1 } } } })).toThrow(
      'kinds.a.notices.b must be a number from 0',
    )
    crowd.ai.attach(
      observer('guard', { x: 3, y: 1 }),
      compile(memoryLeaves.recalls.with({ about: constant('theif') })),
    )
    expect(() => crowd.step()).toThrow('no kind notices "theif"')
  })
})

describe('herds', () => {
  function meadow(map = field(120), [left, top] = [50, 50]) {
    const module = herds()
    const set = createGame({ map, modules: [module] })
    const { crowd, spawn, at } = set
    const tree = compile(herdLeaves.liveInHerd)
    const deer = Array.from({ length: 20 }, (_, i) =>
      spawn({ x: left + 2.5 * (i % 5), y: top + 2.5 * (i >> 2) }),
    )
    for (const eid of deer) crowd.ai.attach(eid, tree)
    crowd.apply({ type: 'herd', entities: deer, herd: 7 })
    const centre = () => ({
      x: deer.reduce((sum, eid) => sum + at(eid).x, 0) / 20,
      y: deer.reduce((sum, eid) => sum + at(eid).y, 0) / 20,
    })
    const spread = () => Math.max(...deer.map((eid) => set.distance(eid, centre())))
    return { ...set, deer, centre, spread, herd: () => crowd.module(module).all()[0] }
  }

  test('a herd keeps together as it moves on, and its watch changes hands', () => {
    const { crowd, deer, herd, spread, distance } = meadow()
    const [pastures, watches] = [new Set(), new Set()]
    crowd.set(deer[0], { position: { x: 20, y: 50 } })
    run(crowd, 28)
    for (let round = 0; round < 4; round++) {
      const { pasture, watchers, radius } = herd()
      expect([spread() < radius + 3, watchers.length]).toEqual([true, 2])
      expect(deer.filter((eid) => distance(eid, pasture) > radius + 2)).toEqual([])
      pastures.add(pasture.x)
      for (const eid of watchers) watches.add(eid)
      run(crowd, 30)
    }
    expect([pastures.size, watches.size >= 5]).toEqual([4, true])
  })

  test('it bolts as one, away from the threat, and calms down', () => {
    const { crowd, deer, herd, centre, spread } = meadow()
    run(crowd, 10)
    const { x, y } = centre()
    crowd.apply({ type: 'startle', herd: 7, position: { x: x - 10, y } })
    run(crowd, 0.2)
    expect(new Set(deer.map((eid) => crowd.modules.activities.of(eid))).size).toBe(1)
    run(crowd, 11)
    expect([centre().x - x > 20, spread() < 9, herd().isBolting]).toEqual([true, true, true])
    run(crowd, 1)
    expect(herd().isBolting).toBe(false)
  })

  test('in a small yard it stays on its feet, replaces a lost watcher, and replays', () => {
    const { crowd, world, deer, herd } = meadow(yard(), [2, 2])
    const recording = recorderOf(crowd).record()
    run(crowd, 2)
    removeEntity(world, herd().watchers[0])
    crowd.apply({ type: 'startle', herd: 7, position: { x: 1, y: 1 } })
    run(crowd, 13)
    expect([herd().watchers.length, herd().members.length]).toEqual([2, 19])
    const hash = crowd.hash()
    recorderOf(crowd).stop()
    recorderOf(crowd).replay(recording, crowd.steps)
    expect(crowd.hash()).toBe(hash)
    for (const eid of deer) removeEntity(world, eid)
    expect(herd()).toBeUndefined()
    expect(() => crowd.apply({ type: 'startle', herd: 7, position: { x: 1, y: 1 } })).toThrow(
      'there is no herd 7',
    )
  })
})

describe('queries', () => {
  const { distance, isCoverFrom, isInSight, isReachable, neighbours, placesNear, routeDistance } = queryLeaves
  const blackboard = { who: key.entity(), to: key.vector() }
  function ask(options, { crowd, spawn }, from = { x: 12.5, y: 10.5 }) {
    const eid = spawn(from)
    crowd.ai.attach(eid, compile(query(options), { blackboard }))
    const watch = watchQueries(crowd.ai, eid)
    crowd.step()
    return { best: crowd.ai.get(eid, options.into), candidates: watch.latest()[0].candidates }
  }

  test('the nearest neighbour is another by sight, and by route, than as the crow flies', () => {
    const nearest = (options) => {
      const game = createGame({ map: yard() })
      const others = [
        [17.5, 10.5],
        [2.5, 10.5],
      ].map(([x, y]) => game.spawn({ x, y }))
      return others.indexOf(ask({ into: 'who', from: neighbours, ...options }, game).best)
    }
    const by = (value) => [{ value, from: 30, to: 0 }]
    expect(
      [
        { scores: by(distance) },
        { scores: by(routeDistance) },
        { scores: by(distance), filters: [isInSight] },
      ].map(nearest),
    ).toEqual([0, 1, 1])
  })

  test('a route is measured round walls, in the units of the game, also to an entity without a body', () => {
    const game = createGame({ map: yard(), space: { unitsPerMetre: 10 } })
    const things = [
      [175, 105],
      [275, 15],
    ].map(([x, y]) => {
      const eid = addEntity(game.world)
      game.put(eid, { x, y })
      return eid
    })
    const scores = [{ value: routeDistance, from: 1000, to: 0 }]
    const { candidates } = ask({ into: 'who', from: () => things, scores }, game, { x: 125, y: 105 })
    const shortest = 10 * (Math.hypot(2.5, 6.5) + 1 + Math.hypot(1.5, 6.5))
    expect((1000 * (1 - candidates[0].score)) / shortest).toBeCloseTo(1.1, 0.7)
    expect(candidates[1].score).toBe(0)
  })

  test('no source or measure reaches another floor, although it lies close by on the map', () => {
    const { overlooks, isSeen, pointsNear } = queryLeaves
    const well = { name: 'well', kind: 'well', x: 5, y: 1, facing: { x: 0, y: 1 }, radius: 1, capacity: 1 }
    const halls = [[], [well]].map((places) => createCellMap({ width: 20, height: 6, features: { places } }))
    function kept(options) {
      const game = createGame({ map: stackMaps(halls) })
      game.crowd.set(game.spawn({ x: 5, y: 1 }), { floor: 1 })
      const { candidates } = ask({ into: 'who', from: () => [1], ...options }, game, { x: 5, y: 5 })
      return candidates.filter(({ score }) => score > 0).map(({ candidate }) => candidate)
    }
    const point = { x: 5, y: 3 }
    const within = [distance, routeDistance].map((value) => ({ value, max: 1000 }))
    const tests = [isInSight, isSeen, isReachable, overlooks.with({ point }), isCoverFrom.with({ point })]
    const wells = (radius) => ({ into: 'to', from: placesNear.with({ kind: constant('well'), radius }) })
    expect([kept({}), kept(wells(Infinity)).length]).toEqual([[1], 1])
    expect([...within, ...tests].flatMap((filter) => kept({ filters: [filter] }))).toEqual([])
    expect([kept({ from: neighbours.with({ radius: 100 }) }), kept(wells(100))]).toEqual([[], []])
    const { floors } = stackMaps(halls)
    const near = kept({ into: 'to', from: pointsNear.with({ radius: 20 }) })
    expect(new Set(near.map(({ y }) => floors.floorAt(y)))).toEqual(new Set([0]))
  })

  test('the places within a radius are those that a look at every one finds', () => {
    const places = Array.from({ length: 200 }, (_, i) => ({
      name: `${i}`,
      kind: i % 3 ? 'well' : 'oven',
      x: 0.5 + ((i * 17) % 39),
      y: 0.5 + ((i * 29) % 37),
      facing: { x: 0, y: 1 },
      radius: 1,
      capacity: 1,
    }))
    for (const radius of [0, 3, 10, 60]) {
      const from = placesNear.with({ kind: constant('well'), radius })
      const { candidates } = ask(
        { into: 'to', from },
        createGame({ map: field(40, { features: { places } }) }),
      )
      const near = places.filter(
        ({ kind, x, y }) => kind === 'well' && Math.hypot(x - 12.5, y - 10.5) <= radius,
      )
      expect(candidates.map(({ candidate: { x, y } }) => `${x} ${y}`).sort()).toEqual(
        near.map(({ x, y }) => `${x} ${y}`).sort(),
      )
    }
  })

  test('cover is close behind a wall, and places go by kind', () => {
    const from = pointsInGrid.with({ centre: { x: 12.5, y: 10.5 }, radius: 6, spacing: 1 })
    const filters = [isCoverFrom.with({ point: { x: 28, y: 10.5 } }), isReachable]
    const { candidates } = ask({ into: 'to', from, filters }, createGame({ map: yard() }))
    expect(new Set(candidates.filter(({ score }) => score > 0).map(({ candidate }) => candidate.x))).toEqual(
      new Set([13.5, 14.5]),
    )
    const place = (kind, x) => ({
      name: `${x}`,
      kind,
      x,
      y: 10,
      facing: { x: 0, y: 1 },
      radius: 1,
      capacity: 1,
    })
    const map = yard({ features: { places: [place('well', 3), place('well', 8), place('oven', 11)] } })
    const wells = {
      into: 'to',
      from: placesNear.with({ kind: constant('well') }),
      scores: [{ value: distance, from: 30, to: 0 }],
    }
    expect(ask(wells, createGame({ map })).best).toEqual({ x: 8, y: 10 })
  })
})
