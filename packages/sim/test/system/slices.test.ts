import { createRandom, Ground, Move } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, yard } from './support.ts'

test.each([24, 60, 144])('at %s frames a second, a sliced crowd has the hash of one that is not', (fps) => {
  const [whole, sliced] = [false, true].map((slice) => {
    const { crowd, centre } = scenes.festival.create({ people: 300 })
    crowd.ai.slice = slice
    crowd.apply({ type: 'schedule', at: 4, input: { type: 'pulse', kind: 'scare', position: centre } })
    for (let frame = 0; frame < 12.05 * fps; frame++) crowd.update(1 / fps)
    crowd.step()
    return [crowd.steps, crowd.ai.steps, crowd.hash()]
  })
  expect(sliced).toEqual(whole)
})

test('modules, steering and walking each have a frame of their own, and the step ends with the last', () => {
  const log = []
  const module = {
    name: 'spy',
    start: (crowd) => ({ afterTrees: () => log.push(`module sees ${crowd.ai.steps}`) }),
  }
  const { crowd, spawn, at } = createGame({ slice: true, modules: [module] })
  const eid = spawn({ x: 5, y: 5 })
  crowd.moveTo(eid, { x: 20, y: 5 })
  const row = crowd.bodies.rowOf(eid)
  for (let frame = 1; frame <= 6; frame++) {
    crowd.update(1.001 / 60)
    log.push([crowd.walking.walkers.wantX[row] > 0, at(eid).x > 5, crowd.ai.steps].join())
  }
  const waiting = 'false,false,0'
  expect(log).toEqual([waiting, waiting, waiting, 'module sees 1', waiting, 'true,false,0', 'true,true,1'])
})

test('a game may do anything between the frames of a step, and save there', () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = createRandom(seed)
    const { crowd, spawn, at, put, distance, world } = createGame({ slice: true, map: yard() })
    const spot = () => ({ x: random.between(1, 14), y: random.between(1, 19) })
    const goals = new Map()
    const send = (eid) =>
      crowd.moveTo(eid, goals.set(eid, { x: random.between(17, 24), y: random.between(6, 19) }).get(eid), {
        within: 2,
      })
    const cart = addEntity(world)
    const changes = [
      () => send(spawn(spot())),
      () => send(spawn(spot(), { radius: 0.5 })),
      send,
      (eid) => put(eid, spot()),
      (eid) => goals.delete(eid) && removeEntity(world, eid),
      () => crowd.addObstacle(cart, { radius: 0.5 }, { x: 20, y: random.between(1, 4) }),
      () => crowd.remove(cart),
      () => crowd.restore(crowd.snapshot()),
    ]
    for (let frame = 0; frame < 200; frame++) {
      const [change, eid] = [changes, [...goals.keys()]].map(
        (list) => list[Math.floor(random.next() * list.length)],
      )
      ;(eid ? change : changes[0])(eid)
      crowd.update(1 / 60)
    }
    // Those who arrive leave, since large bodies that stand would wall the rest out.
    for (let step = 0; step < 900 && goals.size > 0; step++) {
      crowd.step()
      for (const [eid, goal] of goals) {
        expect(crowd.map.groundAt(at(eid).x, at(eid).y)).toBe(Ground.Open)
        if (crowd.moveOf(eid) !== Move.Arrived) continue
        expect(distance(eid, goal)).toBeLessThan(4)
        goals.delete(eid)
        crowd.remove(eid)
      }
    }
    expect([seed, goals.size]).toEqual([seed, 0])
  }
})
