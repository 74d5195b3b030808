import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createRelation,
  createWorld,
  deleteWorld,
  IsA,
  query,
  removeEntity,
  removeQuery,
  resetWorld,
} from 'bitecs'
import * as bt from 'bt-ecs'
import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const blackboard = { friend: bt.key.entity() }
const idle = bt.compile(bt.wait(9), { blackboard })

const sharingAnIndex = () => {
  const index = createEntityIndex()
  return [createWorld(index), createWorld(index)]
}

test('a prefab is refused, since bitECS would not report its removal', () => {
  const { ai, world, spawn } = stage()
  const [eid, prefab] = [spawn(idle), addPrefab(world)]
  expect(() => ai.attach(prefab, idle)).toThrow('it is a prefab')
  expect(() => ai.restore(ai.snapshot(), { entities: new Map([[eid, prefab]]) })).toThrow('is a prefab')
  expect([ai.size, ai.has(eid)]).toEqual([1, true])
})

test("where worlds share an entity index, another world's entity is none of this one's", () => {
  const [here, there] = sharingAnIndex()
  const { ai, spawn } = stage({}, here)
  const [eid, stranger] = [spawn(idle), addEntity(there)]
  expect(() => ai.attach(stranger, idle)).toThrow('no such entity')
  expect(() => ai.restore(ai.snapshot(), { entities: new Map([[eid, stranger]]) })).toThrow(
    'not in the world',
  )
  ai.set(eid, 'friend', stranger)
  ai.detach(stranger)
  expect([ai.size, ai.has(eid), ai.get(eid, 'friend')]).toEqual([1, true, 0])
})

test("an entity that IsA agent inherits the game's components, and none of the system's", () => {
  const { ai, world, spawn } = stage()
  const other = bt.compile(bt.wait(1))
  const [parent, bystander, agent, Armed] = [spawn(idle), addEntity(world), spawn(other), {}]
  addComponent(world, parent, Armed)
  for (const child of [bystander, agent]) addComponent(world, child, IsA(parent))
  const members = [Armed, ai.Agent, ai.componentOf(idle)].map((component) => [...query(world, [component])])
  expect(members).toEqual([[parent, bystander, agent], [parent, agent], [parent]])
  expect(ai.treeOf(agent)).toBe(other)
})

test('a reference stays dead when its id goes to an instance of a prefab that a key also holds', () => {
  const { ai, world, spawn } = stage()
  const [spawner, mourner, prefab, victim] = [spawn(idle), spawn(idle), addPrefab(world), addEntity(world)]
  ai.set(spawner, 'friend', prefab)
  ai.set(mourner, 'friend', victim)
  removeEntity(world, victim)
  const instance = addEntity(world)
  addComponent(world, instance, IsA(prefab))
  expect([instance, ai.get(mourner, 'friend'), ai.get(spawner, 'friend')]).toEqual([victim, 0, prefab])
})

test('agents that are removed with the target of their relation are stopped once', () => {
  const { ai, world, spawn, task, events } = stage()
  const ChildOf = createRelation({ autoRemoveSubject: true })
  const [ship, gunner, parrot] = ['ship', 'gunner', 'parrot'].map((name) => spawn(task(name)))
  addComponent(world, gunner, ChildOf(ship))
  addComponent(world, parrot, ChildOf(gunner))
  events(1)
  removeEntity(world, ship)
  expect([events(1), ai.size]).toEqual([['parrot:removed gunner:removed ship:removed'], 0])
})

test("removals are still noticed after the game's removeQuery", () => {
  const { ai, world, spawn } = stage()
  const eid = spawn(idle)
  query(world, [ai.Agent])
  removeQuery(world, [ai.Agent])
  removeEntity(world, eid)
  expect(ai.size).toBe(0)
})

test.each([resetWorld, deleteWorld])(
  'a world that is wiped ticks no ghosts, and its runs can be ended',
  (wipe) => {
    const { ai, world, spawn, task, log, events } = stage()
    const [eid] = [spawn(task('a')), spawn(task('b'))]
    events(1)
    const bytes = ai.snapshot()
    wipe(world)
    const calls = [
      () => ai.step(),
      () => ai.update(1),
      () => ai.attach(1, idle),
      () => ai.reserve(idle, 1),
      () => ai.restore(bytes),
    ]
    for (const call of calls) expect(call).toThrow('the world has been reset or deleted')
    ai.detach(eid)
    ai.dispose()
    expect([log, ai.size]).toEqual([['a:removed', 'b:removed'], 0])
  },
)
