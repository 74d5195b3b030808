import { basicLeaves, createCrowd, crowdOf, defineModule, moods } from '@bt-ecs/sim'
import {
  addComponent,
  addEntity,
  createWorld,
  getAllEntities,
  hasComponent,
  query,
  removeEntity,
} from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { blackboard, compile, effect, key, memorySequence, SnapshotError, wait } from 'bt-ecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createGame, field, run, vectors, yard } from './support.ts'

const codec = { save: (seen) => [...seen], load: (ids, entities) => new Set(ids.map(entities.get)) }
const keys = blackboard({
  to: key.vector(),
  prey: key.entity(),
  seen: key.opaque({ create: () => new Set(), codec }),
})
const lookRound = effect('lookRound', (eid, { world }) => {
  const { ai, find } = crowdOf(world)
  const prey = find.nearest(eid, 9)
  ai.set(eid, keys.prey, prey)
  if (prey) ai.get(eid, keys.seen).add(prey)
})
const shove = effect('shove', (eid, ctx) => {
  const crowd = crowdOf(ctx.world)
  const victim = crowd.find.nearest({ x: 10, y: 10 }, 30)
  crowd.ai.set(eid, keys.prey, victim)
  crowd.position.y[victim] = 1 + 18 * ctx.random()
  crowd.position.x[victim] = 3
})
const { pickStroll, goTo } = basicLeaves
const walker = compile(memorySequence(lookRound, pickStroll, goTo), { name: 'walker', blackboard: keys })
const turret = compile(memorySequence(wait([0.1, 0.5]), shove), { name: 'turret', blackboard: keys })

const favourite = defineModule({
  name: 'favourite',
  start: () => ({
    eid: 0,
    inputs: {},
    save() {
      return this.eid
    },
    load({ data, entities }) {
      this.eid = entities.get(data)
    },
  }),
})

function createLevel(padding = 0, options = {}) {
  const world = createWorld()
  for (let i = 0; i < padding; i++) addEntity(world)
  const tiers = [{ within: 8, every: 1 }, { every: 8 }]
  const game = createGame({ world, map: yard(), tiers, modules: [moods(), favourite], ...options })
  const Name = { number: new Int32Array(2000) }
  const components = [game.Position, Name]
  const buffer = new ArrayBuffer(1 << 16)
  return {
    ...game,
    Name,
    save: () => [
      createSnapshotSerializer(world, components, buffer)(query(world, [Name]).toReversed()),
      game.crowd.snapshot(),
    ],
    load([own, bytes]) {
      const entities = createSnapshotDeserializer(world, components)(own)
      game.crowd.restore(bytes, { entities, trees: [walker, turret] })
    },
  }
}

function populate(level) {
  const { crowd, spawn, world, Name } = level
  const all = Array.from({ length: 30 }, (_, i) =>
    spawn({ x: 1 + (i % 10), y: 2 + i / 2 }, { radius: i % 7 ? 0.2 : 0.4 }),
  )
  for (const eid of all.slice(3)) crowd.ai.attach(eid, walker)
  crowd.moveTo(all[0], { x: 28.5, y: 2.5 }, { partial: true, speed: 2 })
  all.push(addEntity(world))
  crowd.ai.attach(all.at(-1), turret)
  for (const [i, eid] of all.entries()) {
    addComponent(world, eid, Name)
    Name.number[eid] = i + 1
  }
  crowd.module(favourite).eid = all[5]
  crowd.setFocus([{ x: 0, y: 0 }])
  crowd.apply({ type: 'schedule', at: 9, input: { type: 'pulse', kind: 'scare', position: { x: 5, y: 5 } } })
  return level
}

/** Everything, with each entity given by its name. */
function describeLevel({ crowd, world, Name, at }) {
  const nameOf = (eid) => Name.number[eid]
  const mindOf = (eid) =>
    crowd.ai.has(eid) && [nameOf(crowd.ai.get(eid, keys.prey)), [...crowd.ai.get(eid, keys.seen)].map(nameOf)]
  const entities = [...query(world, [Name])].sort((a, b) => nameOf(a) - nameOf(b))
  return [
    crowd.hash(),
    nameOf(crowd.module(favourite).eid),
    entities.map((eid) => [at(eid), crowd.moveOf(eid), mindOf(eid)]),
  ]
}

test("a whole game is saved through bitECS's serializers, and goes on bit for bit under other ids", () => {
  const repeats = (frames, padding, slice) => {
    const [level, copy] = [populate(createLevel(0, { slice })), createLevel(padding, { slice, seed: 9 })]
    for (let i = 0; i < frames; i++) level.crowd.update(0.03)
    copy.load(level.save())
    expect(describeLevel(copy)).toEqual(describeLevel(level))
    for (const each of [level, copy]) for (let i = 0; i < 400; i++) each.crowd.update(0.03)
    expect(describeLevel(copy)).toEqual(describeLevel(level))
  }
  fc.assert(fc.property(fc.nat(300), fc.nat(50), fc.boolean(), repeats), {
    seed: 4,
    numRuns: 25,
    endOnFailure: true,
  })
})

describe('a snapshot that does not fit is refused, and changes nothing', () => {
  const everyone = (to) => ({ get: (eid) => to(eid) })
  const exits = [{ name: 'out', x: 0, y: 0, width: 1, height: 1 }]
  test.each([
    ['with the module "favourite", which this crowd lacks', { modules: [moods()] }],
    ['without the module "more"', { modules: [moods(), favourite, { name: 'more', start: () => ({}) }] }],
    ['with modules in the order ["moods","favourite"]', { modules: [favourite, moods()] }],
    ['with moods {', { modules: [moods({ decay: 0.5 }), favourite] }],
    ['its exits, places, spawns, patrols or doors differ', { map: yard({ features: { exits } }) }],
    ['with hz 10, and this crowd has 30', { hz: 30 }],
    ['with space', { space: { origin: { x: -1, y: 0 } } }],
    ['entity 1 of the snapshot is not in the world', {}, { entities: new Map() }],
    [
      'entity 31 of the snapshot is not in the world',
      {},
      { entities: everyone((eid) => (eid < 31 ? eid : 0)) },
    ],
    ['maps two bodies to entity 7', {}, { entities: everyone(() => 7) }],
    ['the tree "walker": pass it to restore', {}, { trees: [turret] }],
    [
      'position.x has 45 entries, too few for entity 45',
      { position: vectors(45) },
      { entities: everyone((eid) => eid + 15) },
    ],
    ['restore: entitys is not one of the fields', {}, { entitys: new Map() }],
  ])('%s', (message, options, given = {}) => {
    const { crowd: saved } = populate(createLevel())
    run(saved, 1)
    const { crowd, spawn, world, at } = createLevel(0, options)
    const own = spawn({ x: 1, y: 1 })
    for (let i = 0; i < 50; i++) addEntity(world)
    const state = () => [crowd.hash(), at(own), getAllEntities(world)]
    const before = state()
    expect(() => crowd.restore(saved.snapshot(), { trees: [walker, turret], ...given })).toThrow(message)
    expect(state()).toEqual(before)
  })
})

describe('nothing reaches the wrong entity', () => {
  const hunter = compile(basicLeaves.stay, { name: 'hunter', blackboard: blackboard({ prey: keys.prey }) })

  test('when an id has been reused since the snapshot', () => {
    const { crowd, spawn, world } = createGame()
    const [eid, crate] = [spawn({ x: 1, y: 1 }), addEntity(world)]
    crowd.ai.attach(eid, hunter)
    crowd.ai.set(eid, 'prey', crate)
    const bytes = crowd.snapshot()
    removeEntity(world, crate)
    expect(addEntity(world)).toBe(crate)
    crowd.restore(bytes)
    expect(crowd.ai.get(eid, 'prey')).toBe(0)
    removeEntity(world, eid)
    expect(addEntity(world)).toBe(eid)
    expect(() => crowd.restore(bytes)).toThrow(SnapshotError)
  })

  test("when a ready-made crowd's key names an entity of the game's, with or without a map of ids", () => {
    const [saved, bare, mapped] = [0, 1, 2].map(() => createCrowd({ map: field(), trees: { hunter } }))
    const crate = addEntity(saved.world)
    const [id] = saved.spawn({ tree: 'hunter' })
    saved.ai.set(saved.people.entity[id], 'prey', crate)
    const preyIn = (crowd) => crowd.ai.get(crowd.people.entity[id], 'prey')
    const [, moved] = [addEntity(mapped.world), addEntity(mapped.world), addEntity(bare.world)]
    const bytes = saved.snapshot()
    saved.restore(bytes)
    bare.restore(bytes)
    mapped.restore(bytes, { entities: new Map([[crate, moved]]) })
    expect([saved, bare, mapped].map(preyIn)).toEqual([crate, 0, moved])
  })

  test('when the save is from another branch of the game', () => {
    const crowd = createCrowd({ map: field() })
    const Crown = {}
    const fork = crowd.snapshot()
    crowd.spawn({ position: { x: 5, y: 5 } })
    const branch = crowd.snapshot()
    crowd.restore(fork)
    const [king] = crowd.spawn({ position: { x: 9, y: 9 } })
    addComponent(crowd.world, crowd.people.entity[king], Crown)
    crowd.restore(branch)
    expect([crowd.size, hasComponent(crowd.world, crowd.people.entity[king], Crown)]).toEqual([1, false])
  })
})

test('a ready-made crowd saves agents that have no body, and trees that it was never given', () => {
  const crowd = createCrowd({ map: field() })
  const [id] = crowd.spawn()
  const bell = addEntity(crowd.world)
  const stray = compile(wait(2), { name: 'stray' })
  for (const eid of [bell, crowd.people.entity[id]]) crowd.ai.attach(eid, stray)
  const bytes = crowd.snapshot()
  crowd.ai.detach(bell)
  crowd.restore(bytes)
  expect([crowd.ai.treeOf(bell), crowd.ai.size]).toEqual([stray, 2])
})

test("bodies that came after a snapshot are taken off the game's entities, which stay", () => {
  const { crowd, spawn, world } = createGame()
  const first = spawn({ x: 1, y: 1 })
  const bytes = crowd.snapshot()
  crowd.remove(first)
  const later = spawn({ x: 2, y: 2 })
  crowd.restore(bytes)
  expect([[...query(world, [crowd.Body])], getAllEntities(world).includes(later)]).toEqual([[first], true])
})

test('a restore changes nothing for a distant sleeper whom a leaf has sent elsewhere', () => {
  const [plain, restored] = [false, true].map((restores) => {
    const { crowd, spawn, world } = createGame()
    const eid = spawn({ x: 5, y: 5 })
    crowd.setFocus([{ x: 900, y: 0 }])
    crowd.ai.attach(eid, compile(goTo.with({ to: { x: 35, y: 5 } }), { name: 'walker' }))
    const divert = effect('divert', () => crowd.moveTo(eid, { x: 5, y: 35 }))
    crowd.ai.attach(addEntity(world), compile(memorySequence(wait(4), divert, wait(99))))
    run(crowd, 5)
    if (restores) crowd.restore(crowd.snapshot())
    run(crowd, 9)
    return crowd.hash()
  })
  expect(restored).toBe(plain)
})
