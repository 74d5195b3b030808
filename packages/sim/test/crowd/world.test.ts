import {
  civilianKeys,
  createCellMap,
  createCrowd,
  createTrees,
  Ground,
  leaves,
  MAX_PEOPLE,
} from '@bt-ecs/sim'
import {
  addEntity,
  createEntityIndex,
  createWorld,
  getAllEntities,
  query,
  removeComponent,
  removeEntity,
  withVersioning,
} from 'bitecs'
import {
  action,
  compile,
  condition,
  createBehaviorSystem,
  effect,
  memorySequence,
  Status,
  selector,
  sequence,
} from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { overlapping } from '../../../../scripts/validate/people.ts'
import { doing, drawnCrowd, idsOf, inWalls, openCrowd, run, runUntil } from './support.ts'

test('with no options, a crowd lives in the town', () => {
  const crowd = createCrowd()
  crowd.spawn({ count: 500 })
  const timings = crowd.time()
  run(crowd, 5)
  expect(crowd.map.features.places.length).toBeGreaterThan(100)
  expect(inWalls(crowd)).toEqual([])
  expect(timings.walking).toBeGreaterThan(0)
})

test("people are entities of the game's world, which may remove them", () => {
  const world = createWorld()
  const own = addEntity(world)
  const crowd = openCrowd(40, 40, { world })
  const ids = crowd.spawn({ count: 5 })
  run(crowd, 2)
  const { Person, people } = crowd
  expect([...query(world, [Person])].map((eid) => [Person.id[eid], Person.x[eid]])).toEqual(
    ids.map((id) => [id, people.x[id]]),
  )
  removeEntity(world, people.entity[1])
  removeComponent(world, people.entity[2], Person)
  run(crowd, 1)
  expect([crowd.size, crowd.ai.size]).toEqual([3, 3])
  expect(() => openCrowd(40, 40, { world })).toThrow('this world has a crowd already')
  crowd.dispose()
  expect(getAllEntities(world)).toHaveLength(2)
  expect(getAllEntities(world)).toContain(own)
  expect(() => crowd.spawn()).toThrow('disposed')
  expect(openCrowd(40, 40, { world }).spawn()).toEqual([1])
})

test('crowds that share trees run alike, whatever ids their worlds hand out', () => {
  const trees = createTrees()
  const versioned = createWorld(createEntityIndex(withVersioning(8)))
  for (let i = 0; i < 200; i++) removeEntity(versioned, addEntity(versioned))
  const crowds = [createWorld(), versioned].map((world) => openCrowd(40, 40, { world, trees }))
  for (const crowd of crowds) {
    crowd.spawn({ count: 100 })
    crowd.spawn({ count: 3, role: 'guard' })
    crowd.spawn({ role: 'player', team: 2 })
    crowd.setFocus([{ x: 70, y: 0 }])
  }
  for (let i = 0; i < 200; i++) for (const crowd of crowds) crowd.step()
  expect(crowds[1].people.entity[1]).not.toBe(crowds[0].people.entity[1])
  expect(crowds[1].hash()).toBe(crowds[0].hash())
})

test("the crowd's leaves work in the game's own tree, and in its own behaviour system", () => {
  const world = createWorld({ delivered: 0 })
  const deliver = effect<typeof world>('deliver', (_, ctx) => ctx.world.delivered++)
  const courier = compile(memorySequence(leaves.goTo.with({ to: { x: 9, y: 9 } }), deliver, leaves.leave), {
    name: 'courier',
  })
  const crowd = createCrowd({ world, map: createCellMap({ width: 10, height: 10 }), trees: { courier } })
  const [, second] = crowd.spawn({ count: 2, tree: 'courier' })
  const ai = createBehaviorSystem(world)
  crowd.ai.detach(crowd.people.entity[second])
  ai.attach(crowd.people.entity[second], courier)
  run(crowd, 30, () => ai.step())
  expect([world.delivered, crowd.size]).toEqual([2, 0])
  ai.attach(addEntity(world), courier)
  expect(() => ai.step()).toThrow('has no body in this crowd')
})

test('a tree is swapped on a running crowd with state kept, and newcomers get the new one', () => {
  const [edited, untouched] = [openCrowd(), openCrowd()]
  for (const crowd of [edited, untouched]) {
    crowd.spawn({ count: 100 })
    run(crowd, 5)
  }
  let isCurfew = false
  const curfew = sequence(
    condition('isCurfew', () => isCurfew),
    leaves.stay.with({ as: 'Sit' }),
  )
  const { children } = createTrees().civilian.root as unknown as { children: [] }
  edited.setTree(
    'civilian',
    compile(selector(curfew, ...children), { name: 'civilian', blackboard: civilianKeys }),
  )
  for (const crowd of [edited, untouched]) run(crowd, 20)
  expect(edited.hash()).toBe(untouched.hash())
  edited.spawn()
  isCurfew = true
  edited.step()
  expect(doing(edited, 'Sit')).toHaveLength(101)
  expect(() => edited.setTree('civilian', compile(leaves.stay))).toThrow(
    "pass { name: 'civilian' } to compile",
  )
})

describe('spawning', () => {
  const rows = ['.....#..', '.....#..', '.....#..']

  test('fills an area to over 5 people a square metre, with no overlap and nobody in a wall', () => {
    const crowd = openCrowd(10)
    const ids = crowd.spawn({ count: 520 })
    expect(overlapping(ids, crowd.people.x, crowd.people.y).size).toBe(0)
    expect(inWalls(crowd)).toEqual([])
  })

  test("anywhere means the largest part of the map, or the goal's", () => {
    const crowd = drawnCrowd(rows)
    expect(crowd.spawn({ count: 20 }).every((id) => crowd.people.x[id] < 5)).toBe(true)
    expect(crowd.spawn({ count: 9, goal: { x: 7, y: 1 } }).every((id) => crowd.people.x[id] > 6)).toBe(true)
    expect(crowd.spawn({ count: 9, position: { x: 4.5, y: 1 } }).every((id) => crowd.people.x[id] < 5)).toBe(
      true,
    )
  })

  test('a cell on a vast map is soon found to be full', () => {
    const ground = new Uint8Array(4096 * 4096).fill(Ground.Wall).fill(Ground.Open, 0, 2)
    const crowd = createCrowd({ map: createCellMap({ width: 4096, height: 4096, ground }) })
    for (const position of [undefined, { x: 1, y: 0.5 }])
      expect(() => crowd.spawn({ count: 50, position })).toThrow('room for only 8')
  })

  test('people under a new wall step out of it', () => {
    const crowd = openCrowd(20)
    crowd.spawn({ count: 100 })
    crowd.apply({ type: 'wall', area: { x: 5, y: 5, width: 6, height: 6 } })
    run(crowd, 3, () => expect(inWalls(crowd)).toEqual([]))
  })

  test.each([
    [{ type: 'spawn', position: { x: 5.5, y: 1 } }, 'position (5.5, 1) is inside a wall'],
    [{ type: 'spawn', position: { x: -1, y: 1 } }, 'outside the map of 8 by 3 m'],
    [{ type: 'spawn', position: { x: Number.NaN, y: 1 } }, 'spawn: position.x must be a number'],
    [{ type: 'spawn', count: 500 }, /count is 500, but there is room for only \d+ on the map/],
    [{ type: 'spawn', count: 500, position: { x: 1, y: 1 } }, 'there is room for only'],
    [{ type: 'spawn', area: { x: 5, y: 0, width: 1, height: 3 } }, 'no free ground in the area'],
    [{ type: 'spawn', area: { x: 50, y: 0, width: 1, height: 3 } }, 'no free ground in the area'],
    [{ type: 'spawn', count: MAX_PEOPLE }, 'limited to 2000000 people'],
    [{ type: 'spawn', count: 1.5 }, 'spawn: count must be a whole number'],
    [{ type: 'spawn', tree: 'baker' }, 'no tree "baker", only civilian, npc, guard'],
    [{ type: 'spawn', cuont: 2 }, 'spawn: cuont is not one of the fields'],
    [{ type: 'remove', ids: [1, 7] }, 'there is no person 7'],
    [{ type: 'pulse', kind: 'boo', position: { x: 1, y: 1 } }, 'pulse: kind must be one of attract'],
    [{ type: 'pulse', kind: 'scare' }, 'pulse: position is missing'],
    [{ type: 'focus', points: [{ x: 1, y: Infinity }] }, 'focus: points[0].y must be a number'],
    [{ type: 'move', id: 1, to: { x: 1, y: 1 } }, 'person 1 is not a player'],
    [{ type: 'door', door: 'gate', open: true }, /gate/],
    [{ type: 'set', id: 1, health: 5, position: { x: 5.5, y: 1 } }, 'inside a wall'],
    [{ type: 'schedule', at: 1, input: { type: 'remove' } }, 'remove: ids is missing'],
    [{ type: 'dance' }, /input: type must be one of .*spawn/],
    [undefined, 'input is missing'],
  ])('%j is refused, and changes nothing', (input, message) => {
    const crowd = drawnCrowd(rows)
    crowd.spawn()
    const before = crowd.hash()
    expect(() => crowd.apply(input as never)).toThrow(message)
    expect(crowd.hash()).toBe(before)
  })
})

test.each([
  [{ seed: 0.5 }, 'createCrowd: seed must be a whole number'],
  [{ mpa: 1 }, 'createCrowd: mpa is not one of the fields'],
  [{ map: {} }, 'createCrowd: map must be a CellMap'],
  [{ trees: { guard: leaves.stay } }, 'trees.guard must be the result of compile'],
  [{ tiers: [{ every: 0 }] }, /tiers\[0\].every/],
  [{ world: {} }, /bitECS/],
])('the options %j are refused', (options, message) => {
  expect(() => openCrowd(4, 4, options)).toThrow(message)
})

test("a destination that is not finite fails the move, and spoils nobody's position", () => {
  const lost = compile(leaves.goTo.with({ to: { x: Infinity, y: 1 } }), { name: 'lost' })
  const crowd = openCrowd(5, 5, { trees: { lost } })
  crowd.spawn({ count: 10, tree: 'lost' })
  runUntil(crowd, () => crowd.tally.unreachable >= 10, 1)
  expect(idsOf(crowd).every((id) => Number.isFinite(crowd.people.x[id] + crowd.people.y[id]))).toBe(true)
})

test('a crowd that has been disposed of refuses to go on, and leaves its world and map alone', () => {
  const crowd = openCrowd()
  crowd.spawn({ count: 10 })
  const recording = crowd.record()
  crowd.dispose()
  const uses = [
    () => crowd.step(),
    () => crowd.update(1),
    () => crowd.snapshot(),
    () => crowd.restore(recording.snapshot),
    () => crowd.replay(recording),
    () => crowd.setTree('npc', createTrees().npc),
  ]
  crowd.map.setWall({ x: 1, y: 1, width: 1, height: 1 }, true)
  for (const use of uses) expect(use).toThrow('this crowd has been disposed of')
  expect([crowd.size, getAllEntities(crowd.world), crowd.map.save().edits.length]).toEqual([0, [], 1])
})

test('a stop hook that throws does not keep a crowd from being disposed of', () => {
  const stop = () => {
    throw new Error('not now')
  }
  const stubborn = compile(action('refuse', { tick: () => Status.Running, stop }), { name: 'stubborn' })
  const crowd = openCrowd(20, 20, { trees: { stubborn } })
  crowd.spawn({ tree: 'stubborn' })
  crowd.step()
  expect(() => crowd.dispose()).toThrow('not now')
  expect(openCrowd(20, 20, { world: crowd.world }).spawn()).toEqual([1])
})
