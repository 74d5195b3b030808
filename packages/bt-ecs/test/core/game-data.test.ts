import { addComponent, addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import * as bt from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { key, Status } = bt

describe('the context', () => {
  test('can be destructured', () => {
    const draws = (pick) => {
      const { spawn, log, events } = stage()
      spawn(bt.action('draw', { waits: true, tick: (_, ctx) => pick(ctx, log) ?? Status.Running }))
      return events(4)
    }
    const whole = draws((ctx, log) => ctx.stayAwake(log.push(ctx.random())))
    expect(draws(({ random, stayAwake }, log) => stayAwake(log.push(random())))).toEqual(whole)
    expect(whole).not.toContain('')
  })

  test("gives a service's job the time since it last ran, and its child the agent's", () => {
    const { spawn, log, after } = stage()
    const ticks = new Set()
    const child = bt.action('child', (_, { dt }) => ticks.add(dt) && Status.Running)
    spawn(bt.service({ every: 2, run: (_, { dt }) => void log.push(dt) }, child))
    after(45, () => {})
    expect([log, [...ticks]]).toEqual([[0.1, 2, 2], [0.1]])
  })
})

test('scratch gives back any number exactly', () => {
  const { spawn, after } = stage()
  const values = [3, -0, 0.5, 2 ** 31, -(2 ** 31), Number.NaN, Infinity, 7]
  const seen = []
  function tick(_, __, ports) {
    ports.kept = values[seen.push(ports.kept) - 1] ?? 0
    return bt.Status.Running
  }
  spawn(bt.action('keep', { ports: { kept: bt.scratch() }, tick }))
  after(values.length + 1, () => {})
  expect(seen).toEqual([0, ...values])
})

test.each([{}, '3', undefined, true])('scratch refuses %o', (value) => {
  const { ai, spawn } = stage()
  const tick = (_eid, _ctx, ports) => Object.assign(ports, { kept: value }) && Status.Running
  spawn(bt.action('keep', { ports: { kept: bt.scratch() }, tick }))
  expect(() => ai.step()).toThrow('at keep: scratch port "kept" must be a number')
})

describe("the game's arrays", () => {
  test.each(['x', 'y', 'z'])('a bound column %s that is replaced by a short one is refused', (axis) => {
    const { ai, spawn } = stage()
    const at = { x: new Float32Array(9), y: new Float32Array(9), z: new Float32Array(9) }
    const tree = bt.compile(bt.set('at', { x: 1, y: 1, z: 1 }), {
      blackboard: { at: key.vector3({ column: () => at }) },
    })
    for (let i = 0; i < 3; i++) spawn(tree)
    at[axis] = new Float32Array(3)
    expect(() => ai.step()).toThrow('the column of key "at" has 3 entries, too few for entity 3')
    at[axis] = new Float32Array(4)
    ai.step()
    expect([...at[axis]]).toEqual([0, 1, 1, 1])
  })

  test('so is one whose memory has gone', () => {
    const { ai, spawn } = stage()
    const memory = new WebAssembly.Memory({ initial: 1 })
    const hp = key.number({ column: new Float32Array(memory.buffer) })
    spawn(bt.compile(bt.when('hp < 1'), { blackboard: { hp } }))
    memory.grow(1)
    expect(() => ai.step()).toThrow('has 0 entries, too few for entity 1')
  })

  test('a plain array that has not been written reads as 0', () => {
    const { ai, spawn, statuses } = stage()
    const eid = spawn(bt.compile(bt.when('hp < 1'), { blackboard: { hp: key.number({ column: [] }) } }))
    expect([statuses(eid, 1), ai.get(eid, 'hp')]).toEqual(['S', 0])
  })

  test.each([
    ['z', new Float32Array(1)],
    ['y', [0]],
    ['x', new Float32Array(1)],
  ])('a position column %s that becomes too short is reported', (axis, short) => {
    const lod = { x: [0, 0], y: [0, 0], z: [0, 0], tiers: [{ within: 9, every: 1 }, { every: 2 }] }
    const { ai, spawn } = stage({ lod })
    spawn(bt.wait(9))
    ai.setFocus([{ x: 0, y: 0 }])
    ai.step()
    lod[axis] = short
    expect(() => ai.step()).toThrow(/Entity 1, .* too short to hold this entity$/)
  })
})

test.each([0, 1, 127, 128, 255])("bitECS's own map restores ids of version %i", (version) => {
  const [first, second] = [0, 1].map(() => stage({}, createWorld(createEntityIndex(withVersioning()))))
  const blackboard = { foe: key.entity(), next: key.entity(), boss: key.entity({ scope: 'world' }) }
  const tree = bt.compile(bt.waitFor('kill', { into: 'next' }), { blackboard })
  for (let i = 0; i < version; i++) removeEntity(first.world, addEntity(first.world))
  const [eid, Tag] = [first.spawn(tree), {}]
  addComponent(first.world, eid, Tag)
  for (const name of ['foe', 'boss']) first.ai.set(eid, name, eid)
  first.ai.send(eid, 'kill', eid)
  addEntity(second.world)
  const packet = createSnapshotSerializer(first.world, [], new ArrayBuffer(1000))()
  const entities = createSnapshotDeserializer(second.world, [])(packet)
  second.ai.restore(first.ai.snapshot(), { trees: [tree], entities })
  second.ai.step()
  expect(Object.keys(blackboard).map((name) => second.ai.get(2, name))).toEqual([2, 2, 2])
})

test.each([true, false])(
  'an error of a run that a restore gives up stays out of the next (onError: %s)',
  (handles) => {
    const errors = []
    const { ai, spawn } = stage({ slice: true, onError: handles ? (error) => errors.push(error) : undefined })
    let isBroken = false
    const tree = bt.compile(bt.condition('check', () => (isBroken ? 'broken' : true)))
    for (let i = 0; i < 4; i++) spawn(tree)
    const bytes = ai.snapshot()
    isBroken = true
    ai.update(0.05)
    isBroken = false
    ai.restore(bytes)
    expect(errors.splice(0).length).toBe(handles ? 2 : 0)
    ai.step()
    expect(errors).toEqual([])
  },
)
