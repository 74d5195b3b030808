import { addComponent, addEntity, removeEntity } from 'bitecs'
import { compile, effect, input, key, memorySequence, Status, sequence, wait } from 'bt-ecs'
import {
  claim,
  distanceBy,
  distanceTo,
  entitiesWith,
  measure,
  otherHolders,
  pointsAround,
  pointsInGrid,
  query,
  source,
  watchQueries,
} from 'bt-ecs/tactics'
import { expect, test } from 'vitest'
import { dice } from '../planning/support.ts'
import { stage } from '../support/stage.ts'

const KEYS = { best: key.entity(), spot: key.vector(), foe: key.vector(), reach: key.number({ initial: 5 }) }

function field(count = 6) {
  const set = stage()
  const things = Array.from({ length: count }, () => addEntity(set.world))
  const agent = (root) => set.spawn(compile(root, { blackboard: KEYS }))
  return { ...set, things, agent, ask: (eid, name = 'best') => set.after(1, () => set.ai.get(eid, name))[0] }
}

test('it chooses as a plain loop does, on random scores', () => {
  const { ai, things, agent } = field(30)
  const [size, risk] = [[], []]
  const eid = agent(
    query({
      into: 'best',
      from: () => things,
      filters: [(thing) => size[thing] % 3 !== 0, { value: (thing) => risk[thing], min: 1, max: 'reach' }],
      scores: [
        {
          value: measure('risk', { cost: 1, value: (thing) => risk[thing] }),
          from: 8,
          to: 0,
          curve: 'quadratic',
        },
        { value: (thing) => size[thing], to: 16 },
      ],
      inertia: 0.25,
    }),
  )
  const roll = dice(1)
  for (let round = 0, held = 0; round < 200; round++) {
    for (const thing of things) [size[thing], risk[thing]] = [roll(20), round % 50 ? roll(8) : 9]
    const score = (thing) =>
      (thing === held ? 1.25 : 1) * Math.min(size[thing] / 16, 1) * (1 - risk[thing] / 8) ** 2
    const passing = things.filter((thing) => size[thing] % 3 && risk[thing] >= 1 && risk[thing] <= 5)
    held = passing.toSorted((a, b) => score(b) - score(a))[0] ?? 0
    things.reverse().sort((a, b) => a - b)
    ai.step()
    expect([ai.get(eid, 'best'), ai.statusOf(eid)]).toEqual([held, held ? Status.Success : Status.Failure])
  }
})

test('cheap filters come first, a costly score is asked only of those who can win, and a watch shows it all', () => {
  const { ai, things, agent, log, ask } = field(4)
  const logged = (name, cost, value) =>
    measure(name, { cost, value: (thing) => log.push(name + thing) && value(thing) })
  const eid = agent(
    query({
      into: 'best',
      from: () => things,
      filters: [logged('sight', 5, (thing) => thing !== 2), logged('alive', 0, (thing) => thing !== 1)],
      scores: [logged('route', 9, () => 0.9), logged('near', 0, (thing) => 1 / thing)],
    }),
  )
  const watch = watchQueries(ai, eid)
  expect([ask(eid), log.join(' ')]).toEqual([
    3,
    'alive1 alive2 sight2 alive3 sight3 near3 route3 alive4 sight4 near4',
  ])
  expect(watch.latest()).toEqual([
    {
      node: 0,
      into: 'best',
      time: 0.1,
      candidates: [
        { candidate: 1, score: 0, state: 'filtered', at: 'alive' },
        { candidate: 2, score: 0, state: 'filtered', at: 'sight' },
        { candidate: 3, score: expect.closeTo(0.3), state: 'chosen' },
        { candidate: 4, score: 0.25, state: 'outscored', at: 'route' },
      ],
    },
  ])
  watch.dispose()
  ai.step()
  expect(watch.latest()[0].time).toBe(0.1)
})

test('each sleeper takes the nearest bed that nobody else holds, and keeps it', () => {
  const { ai, world, things, spawn } = field(3)
  const [Bed, Position] = [{}, { x: [0, 5, 1, 3, 0, 0, 0, 0], y: Array(8).fill(0) }]
  for (const bed of things) addComponent(world, bed, Bed)
  const nearest = query({
    into: 'best',
    from: entitiesWith(Bed),
    filters: [{ value: otherHolders(), max: 0 }],
    scores: [{ value: distanceBy(Position), from: 10, to: 0 }],
  })
  const tree = compile(sequence(nearest, claim('best', wait(9))), { blackboard: KEYS })
  const sleepers = Array.from({ length: 4 }, () => spawn(tree))
  for (let step = 0; step < 3; step++) ai.step()
  expect(sleepers.map((eid) => ai.get(eid, 'best'))).toEqual([2, 3, 1, 0])
})

test('variety spreads agents over equal candidates, whatever their order', () => {
  const choices = (order) => {
    const { ai, things, spawn } = field(5)
    const tree = compile(query({ into: 'best', from: () => order(things), variety: 0.2 }), {
      blackboard: KEYS,
    })
    const agents = Array.from({ length: 40 }, () => spawn(tree))
    ai.step()
    return agents.map((eid) => ai.get(eid, 'best'))
  }
  expect(new Set(choices((things) => things)).size).toBe(5)
  expect(choices((things) => things.toReversed())).toEqual(choices((things) => things))
})

test('points lie on rings or in a grid, and the last choice stays while it is nearly as good', () => {
  const { ai, agent, ask } = field()
  const away = [{ value: distanceTo.with({ point: 'foe' }), to: 100 }]
  const ring = agent(
    query({
      into: 'spot',
      from: pointsAround.with({ centre: { x: 10, y: 10 }, radius: 'reach', count: 7, rings: 2 }),
      scores: away,
    }),
  )
  const watch = watchQueries(ai, ring)
  const first = ask(ring, 'spot')
  const polar = (i) => [((1 + (i % 2)) * 5) / 2, ((i >> 1) * 2 * Math.PI) / 7]
  for (const [i, { candidate }] of watch.latest()[0].candidates.entries()) {
    const [radius, angle] = polar(i)
    expect(candidate).toEqual({
      x: expect.closeTo(10 + radius * Math.cos(angle), 9),
      y: expect.closeTo(10 + radius * Math.sin(angle), 9),
    })
  }
  ai.set(ring, 'reach', 5.5)
  expect(ask(ring, 'spot')).toEqual(first)
  ai.set(ring, 'reach', 2)
  expect(ask(ring, 'spot').x).toBeLessThan(12)
  const grid = agent(
    query({
      into: 'spot',
      from: pointsInGrid.with({ centre: 'foe', radius: 4, spacing: 2 }),
      scores: [(point) => point.x > 3 && point.y < -3],
    }),
  )
  expect(ask(grid, 'spot')).toEqual({ x: 4, y: -4 })
})

test("a source of the game's can have ports, and a measure can remove the agent", () => {
  const { ai, agent, ask, log } = field()
  const upTo = source('upTo', {
    ports: { last: input(key.number()) },
    list(_, __, list, { last }) {
      for (let thing = 1; thing <= last; thing++) list.add(thing)
    },
  })
  expect(
    ask(
      agent(query({ into: 'best', from: upTo.with({ last: 'reach - 1' }), scores: [(thing) => thing / 9] })),
    ),
  ).toBe(4)
  const leave = (_, eid) => {
    ai.detach(eid)
    return log.push('asked') > 0
  }
  agent(
    memorySequence(
      query({ into: 'best', from: upTo.with({ last: 3 }), filters: [leave] }),
      effect('after', () => log.push('after')),
    ),
  )
  ai.step()
  expect(log).toEqual(['asked'])
})

test('an entity that has gone cannot win, although a list still has it', () => {
  const { ai, world, things, agent, ask } = field(3)
  const eid = agent(query({ into: 'best', from: () => [0, ...things], scores: [(thing) => 1 / (1 + thing)] }))
  const watch = watchQueries(ai, eid)
  removeEntity(world, things[0])
  expect(ask(eid)).toBe(things[1])
  expect(watch.latest()[0].candidates.map(({ score }) => score > 0)).toEqual([false, false, true, true])
  for (const thing of things.slice(1)) removeEntity(world, thing)
  expect([ask(eid), ai.statusOf(eid)]).toEqual([0, Status.Failure])
})

const from = () => [1]
test.each([
  [{ into: 'reach', from }, '"into" must be an entity key or a vector key'],
  [{ into: 'best' }, '"from" must be a function or a source'],
  [{ into: 'best', from: wait(1) }, 'a query has a source, and then filters and scores'],
  [{ into: 'best', from, filters: [wait(1)] }, 'a filter takes a measure'],
  [{ into: 'best', from, filters: ['reach > 1'] }, 'a filter must be a function, a measure'],
  [{ into: 'best', from, scores: [{ value: from, curve: 'wavy' }] }, 'unknown curve "wavy"'],
  [
    { into: 'best', from, scores: [distanceTo.with({ point: 'foe' })] },
    'child 1 is for points, but "into" is an entity',
  ],
  [{ into: 'best', from, filter: [] }, 'unknown option "filter"'],
  [{ into: 'spot', from: () => [{ x: 1, y: 0, z: 2 }] }, 'a point with a z, which a vector key cannot hold'],
  [{ into: 'spot', from: () => [{ x: 1, y: 2, floor: 1 }] }, 'a point with a floor'],
  [{ into: 'spot', from }, 'what the source returns must be a list of points'],
  [{ into: 'spot', from: () => [{ x: 1 }] }, 'the source adds the point (1, NaN)'],
  [
    { into: 'best', from, filters: [() => 1] },
    'query > filter[1] > filter0: it returned 1, not true or false',
  ],
  [{ into: 'best', from, scores: [() => {}] }, 'it returned undefined, not a number'],
  [{ into: 'best', from, scores: [() => Number.NaN] }, 'it returned NaN, not a number'],
])('a mistake is an error: %#', (options, message) => {
  const { agent, ask } = field()
  expect(() => ask(agent(query(options)))).toThrow(message)
})
