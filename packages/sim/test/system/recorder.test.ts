import {
  basicLeaves,
  companions,
  crowdOf,
  editsOf,
  ReplayError,
  readRecording,
  recorderOf,
  writeRecording,
} from '@bt-ecs/sim'
import { addComponent, addEntity, getAllEntities, hasComponent, removeComponent, removeEntity } from 'bitecs'
import {
  action,
  blackboard,
  compile,
  condition,
  effect,
  key,
  memorySequence,
  received,
  Status,
  selector,
  sequence,
  wait,
  when,
} from 'bt-ecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, run, yard } from './support.ts'

const { goTo, pickStroll } = basicLeaves
const keys = blackboard({
  to: key.vector(),
  prey: key.entity(),
  route: key.opaque({ codec: { save: (set) => [...set], load: (list) => new Set(list) } }),
  isCalled: key.boolean({ scope: 'squad' }),
})
/** Every key and signal shows in where someone walks, so a change that is missed alters the hash. */
const chase = action('chase', {
  start(eid, { world }) {
    const crowd = crowdOf(world)
    const prey = crowd.ai.get(eid, keys.prey)
    const { x, y } = crowd.position
    const goal = crowd.has(prey)
      ? { x: x[prey], y: y[prey] }
      : { x: 2 + (crowd.ai.get(eid, keys.route)?.size ?? 0), y: 9 }
    if (crowd.has(eid)) crowd.moveTo(eid, goal)
  },
  tick: () => Status.Running,
  stop(eid, { world }) {
    crowdOf(world).stop(eid)
    crowdOf(world).ai.sendToSquad(1, 'come', { x: 3, y: 3 })
  },
})
const hasBody = condition('hasBody', (eid, { world }) => crowdOf(world).has(eid))
const treeOf = (pause) =>
  compile(
    selector(
      sequence(when('prey || isCalled'), chase),
      sequence(
        hasBody,
        memorySequence(
          selector(received('come', { into: keys.to, latest: true }), pickStroll),
          goTo,
          wait(pause),
        ),
      ),
      wait(1),
    ),
    { name: 'walker', blackboard: keys },
  )
const walker = treeOf(0.5)

function createLevel(options = {}) {
  const tiers = [{ within: 8, every: 1 }, { every: 4 }]
  return createGame({ map: yard(), tiers, trees: { walker }, modules: [companions()], ...options })
}

function populate(game) {
  const all = Array.from({ length: 12 }, (_, i) => game.spawn({ x: 1 + i, y: 2 + i }))
  for (const eid of all.slice(2)) game.crowd.ai.attach(eid, walker, { squad: eid % 2 })
  return game
}

const DEEDS = {
  spawn: ({ spawn, crowd }, _, __, point) =>
    crowd.ai.attach(spawn(point, { speed: 2 }), crowd.trees.get('walker')),
  turret: ({ world, crowd }) => crowd.ai.attach(addEntity(world), crowd.trees.get('walker')),
  pickup: ({ world, crowd }, eid) => crowd.ai.set(eid, keys.prey, addEntity(world)),
  add: ({ crowd }, eid, _, position) => crowd.add(eid, { position }),
  set: ({ crowd }, eid, _, point) => crowd.set(eid, { speed: point.x / 4, radius: 0.3 }),
  place: ({ crowd }, eid, _, position) => crowd.set(eid, { position }),
  write: ({ put }, eid, _, point) => put(eid, point),
  remove: ({ crowd }, eid) => crowd.remove(eid),
  removeBody: ({ crowd, world }, eid) => removeComponent(world, eid, crowd.Body),
  removeAgent: ({ crowd, world }, eid) => removeComponent(world, eid, crowd.ai.Agent),
  removeEntity: ({ world }, eid) => removeEntity(world, eid),
  moveTo: ({ crowd }, eid, _, point) => crowd.moveTo(eid, point, { speed: 3 }),
  stop: ({ crowd }, eid) => crowd.stop(eid),
  face: ({ crowd }, eid, _, point) => crowd.face(eid, point),
  focus: ({ crowd }, _, __, point) => crowd.setFocus([point]),
  aiFocus: ({ crowd }, _, __, point) => crowd.ai.setFocus([point]),
  wall: ({ crowd }, _, __, point) =>
    crowd.apply({ type: 'wall', area: { x: 17, y: point.y, width: 3, height: 1 } }),
  accompany: ({ crowd }, entity, leader) => crowd.apply({ type: 'accompany', entity, leader }),
  prey: ({ crowd }, eid, other) => crowd.ai.set(eid, keys.prey, other),
  route: ({ crowd }, eid, other) => crowd.ai.set(eid, 'route', new Set([1, 2, 3].slice(other % 3))),
  call: ({ crowd }, eid, other) => crowd.ai.setShared(keys.isCalled, other % 2 === 0, eid % 2),
  send: ({ crowd }, eid, _, point) => crowd.ai.send(eid, 'come', point),
  broadcast: ({ crowd }, _, __, point) => crowd.ai.broadcast('come', point),
  squad: ({ crowd }, eid, other) => crowd.ai.setSquad(eid, other % 2),
  pin: ({ crowd }, eid) => crowd.ai.pin(eid),
  wake: ({ crowd }, eid) => crowd.ai.wake(eid),
  detach: ({ crowd }, eid) => crowd.ai.detach(eid),
  setTree: ({ crowd }, _, __, point) => crowd.setTree('walker', treeOf(point.x / 4)),
  reload: ({ crowd }, _, __, point) => crowd.ai.reload(crowd.trees.get('walker'), treeOf(point.y / 4)),
}
const point = fc.record({ x: fc.integer({ min: 1, max: 14 }), y: fc.integer({ min: 1, max: 19 }) })
const deeds = fc.array(
  fc.tuple(fc.constantFrom(...Object.keys(DEEDS)), fc.nat(), fc.nat(), point, fc.nat(12)),
  {
    minLength: 20,
    maxLength: 40,
  },
)

function act(game, [deed, one, other, point, frames], afterFrame?) {
  const all = getAllEntities(game.world)
  try {
    DEEDS[deed](game, all[one % all.length], all[other % all.length], point)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
  }
  for (let i = 0; i < frames; i++) {
    game.crowd.update(0.07)
    afterFrame?.()
  }
}

test('whatever a game does through the crowd or its trees replays: in place, from a file in another world, and by seeking', () => {
  const replays = (session, slice) => {
    const game = populate(createLevel({ slice }))
    const { crowd } = game
    crowd.update(0.25)
    const recording = recorderOf(crowd).record(undefined, { every: 20 })
    for (const deed of session) act(game, deed)
    run(crowd, 3)
    const state = (crowd) => [crowd.hash(), crowd.ai.size, crowd.steps]
    const end = state(crowd)
    for (const step of [recording.from, (recording.from + recording.to) >> 1, recording.to])
      recorderOf(crowd).seek(step)
    expect(state(crowd)).toEqual(end)
    const other = createLevel({ slice }).crowd
    recorderOf(other).replay(readRecording(writeRecording(recording)), recording.to, {
      edits: editsOf(recording),
    })
    recorderOf(crowd).replay(recording)
    expect([state(crowd), state(other)]).toEqual([end, end])
  }
  fc.assert(fc.property(deeds, fc.boolean(), replays), {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 60),
    endOnFailure: true,
  })
})

test('a change after a rewind takes the place of what was to come, and that run replays too', () => {
  const branches = (first, second, back) => {
    const game = populate(createLevel())
    const { crowd } = game
    const recording = recorderOf(crowd).record(undefined, { every: 15 })
    for (const deed of first) act(game, deed)
    recorderOf(crowd).seek(Math.max(0, crowd.steps - back))
    crowd.moveTo(game.spawn({ x: 1, y: 1 }), { x: 9, y: 9 })
    expect(recording.to).toBe(crowd.steps)
    for (const deed of second) act(game, deed)
    crowd.step()
    const hash = crowd.hash()
    recorderOf(crowd).replay(recording)
    expect(crowd.hash()).toBe(hash)
  }
  fc.assert(fc.property(deeds, deeds, fc.nat(80), branches), {
    seed: 2,
    numRuns: Number(process.env.RUNS ?? 30),
    endOnFailure: true,
  })
})

test('a replay that departs says at which step, and ends', () => {
  let isWindy = false
  const blow = effect('blow', (eid, { world }) => isWindy && crowdOf(world).moveTo(eid, { x: 9, y: 9 }))
  const { crowd, spawn } = createLevel()
  crowd.ai.attach(spawn({ x: 1, y: 1 }), compile(memorySequence(wait(1.5), blow, wait(99))))
  const recording = recorderOf(crowd).record()
  run(crowd, 4)
  isWindy = true
  expect(() => recorderOf(crowd).replay(recording)).toThrow(
    expect.objectContaining({ constructor: ReplayError, step: 16 }),
  )
  expect([crowd.steps, recorderOf(crowd).isReplaying, recording.to]).toEqual([16, false, 40])
})

test('a file with an edit asks for the edited tree, before anything changes', () => {
  const { crowd } = populate(createLevel())
  const recording = recorderOf(crowd).record()
  run(crowd, 1)
  crowd.setTree('walker', treeOf(2))
  expect(() => recorderOf(crowd).replay(readRecording(writeRecording(recording)), 0)).toThrow(
    'edits walker at step 10',
  )
  expect(crowd.steps).toBe(10)
})

test('a camera does not end a replay, and has its way when the replay is over', () => {
  const { crowd, spawn } = populate(createLevel())
  const recording = recorderOf(crowd).record()
  run(crowd, 2, () => {
    for (const y of [1, 2, 3]) crowd.setFocus([{ x: Math.min(crowd.steps, 10), y: crowd.steps > 10 ? 3 : y }])
  })
  expect(recording.inputs).toHaveLength(10)
  spawn({ x: 5, y: 5 })
  run(crowd, 1)
  const hash = crowd.hash()
  recorderOf(crowd).replay(recording, 0)
  run(crowd, 3, () => recorderOf(crowd).isReplaying && crowd.setFocus([{ x: 29, y: 19 }]))
  expect(crowd.hash()).toBe(hash)
  crowd.step()
  expect(crowd.focus).toEqual([{ x: 29, y: 19 }])
})

test("a rewind keeps the game's entities that are still there, and one stand-in serves for each that is not", () => {
  const { crowd, spawn, world } = createLevel()
  const Hat = {}
  const [kept, lost] = [spawn({ x: 1, y: 1 }, {}, Hat), spawn({ x: 2, y: 2 }, {}, Hat)]
  recorderOf(crowd).record()
  run(crowd, 1)
  removeEntity(world, lost)
  const stranger = addEntity(world)
  addComponent(world, stranger, Hat)
  run(crowd, 1)
  for (const step of [5, 20, 0, 3, 1]) recorderOf(crowd).seek(step)
  expect([stranger, crowd.has(stranger), crowd.has(kept), hasComponent(world, kept, Hat)]).toEqual([
    lost,
    false,
    true,
    true,
  ])
  expect([crowd.size, getAllEntities(world).length]).toEqual([2, 3])
})

test('the past is bounded in bytes and in checkpoints, and only a rolling recording forgets its start', () => {
  const size = populate(createLevel()).crowd.snapshot().length
  for (const rolling of [false, true])
    for (const limits of [{ checkpoints: 4 }, { bytes: 8 * size }]) {
      const { crowd } = populate(createLevel())
      const recording = recorderOf(crowd).record(undefined, { every: 5, rolling, ...limits })
      run(crowd, 10, () => crowd.setFocus([{ x: crowd.steps, y: 0 }]))
      const hash = crowd.hash()
      expect(recorderOf(crowd).bytes).toBeLessThanOrEqual(8 * size)
      expect(recording.from > 50).toBe(rolling)
      expect(recording.hashes).toHaveLength(100 - recording.from)
      expect(recording.inputs.length).toBeLessThanOrEqual(101 - recording.from)
      recorderOf(crowd).replay(recording)
      expect(crowd.hash()).toBe(hash)
    }
})

test('a file plays in a world that has only some of its ids, which stand-ins are then given', () => {
  const { crowd, spawn, world } = createLevel()
  const early = spawn({ x: 1, y: 1 })
  populate({ crowd, spawn })
  // The first row is now that of a late id, and its stand-in gets an early one.
  crowd.remove(early)
  spawn({ x: 3, y: 1 })
  removeEntity(world, early)
  const recording = recorderOf(crowd).record()
  run(crowd, 2)
  const other = createLevel()
  addEntity(other.world)
  recorderOf(other.crowd).replay(readRecording(writeRecording(recording)))
  expect(other.crowd.hash()).toBe(crowd.hash())
})

test('a focus that a replay held back gives way to a later one, and to a restore', () => {
  const { crowd, spawn } = createLevel()
  const eid = spawn({ x: 1, y: 1 })
  const recording = recorderOf(crowd).record()
  run(crowd, 1)
  const focusAfter = (change) => {
    recorderOf(crowd).replay(recording, 2)
    crowd.setFocus([{ x: 1, y: 1 }])
    change()
    crowd.step()
    return crowd.focus
  }
  const moveOn = () => {
    crowd.stop(eid)
    crowd.setFocus([{ x: 2, y: 2 }])
  }
  expect(focusAfter(moveOn)).toEqual([{ x: 2, y: 2 }])
  expect(focusAfter(() => crowd.restore(recording.snapshot))).toEqual([])
})

test('the removal of an entity that only a key names is replayed', () => {
  const { crowd, spawn, world } = createLevel()
  const [eid, coin] = [spawn({ x: 12, y: 2 }), addEntity(world)]
  crowd.ai.attach(eid, walker)
  crowd.ai.set(eid, keys.prey, coin)
  const recording = recorderOf(crowd).record()
  run(crowd, 1)
  removeEntity(world, coin)
  run(crowd, 3)
  const hash = crowd.hash()
  recorderOf(crowd).replay(recording, 5)
  expect(crowd.ai.get(eid, keys.prey)).not.toBe(0)
  run(crowd, 3.5)
  expect([crowd.hash(), crowd.ai.get(eid, keys.prey)]).toEqual([hash, 0])
})
