import {
  basicLeaves,
  createCellMap,
  createCrowdSystem,
  herdLeaves,
  herds,
  herdsOf,
  memory,
  memoryLeaves,
  memoryOf,
  queryLeaves,
  stackMaps,
} from '@bt-ecs/sim'
import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import { loadTree } from 'bt-ecs/formats'
import { plansOf } from 'bt-ecs/planning'
import { claimsOf, entitiesWith, holdersOf, otherHolders } from 'bt-ecs/tactics'
import { describe, expect, test } from 'vitest'
import { run } from './support.ts'

// A small game with every kind of mind: a clinic with its ward upstairs, a watchman on each floor, and geese.

const TREES = `
tree patient
  blackboard
    game severity: number
    isAdmitted: boolean
    isWell: boolean
    bed: entity
    cure: opaque
    to: vector

  selector
    goap
      goal recover when=isWell
      step admit
        gives isAdmitted = true
        memorySequence
          query to
            placesNear kind="desk"
          goTo
      step lieDown needs=isAdmitted
        gives isWell = true
        memorySequence
          query bed
            beds
            score from=2 to=0
              otherHolders
          claim bed priority=severity offers=cureAt() into=cure
            memorySequence
              locate? target=bed at=to
              goTo
              subtreeSlot cure
                rest: wait 30
                drip: wait 10
    stay

tree watchman
  blackboard
    who: entity
    at: vector

  selector
    sequence
      recall? about="thief" atLeast=0.5
      warn! about="thief"
      goTo to=at
    stay

tree goose
  liveInHerd
`

/** Each gives a point in metres as the game would. */
const SPACES = {
  metres: [{}, (x, y, floor) => ({ x, y, floor })],
  pixels: [
    { unitsPerMetre: 16, origin: { x: -320, y: -200 } },
    (x, y, floor) => ({ x: 16 * x - 320, y: 16 * y - 200, floor }),
  ],
  '3D': [
    { unitsPerMetre: 2, up: 'y', origin: { x: 7, y: 1, z: -9 } },
    (x, y, floor) => ({ x: 2 * x + 7, y: 1 + 6 * floor, z: 2 * y - 9 }),
  ],
}

describe.each(Object.entries(SPACES))('in %s', (_, [space, point]) => {
  function clinic() {
    const desk = { name: 'desk', kind: 'desk', x: 4, y: 12, facing: { x: 1, y: 0 }, radius: 1, capacity: 1 }
    const floors = [[desk], []].map((places) =>
      createCellMap({ width: 40, height: 16, features: { places } }),
    )
    const links = [{ from: { x: 8, y: 3 }, to: { x: 12, y: 3, floor: 1 }, width: 2 }]
    const position = { x: [], y: [], z: [], ...(!space.up && { floor: [] }) }
    const modules = [memory({ kinds: { watchman: { notices: { thief: 2 }, angle: 360 } } }), herds()]
    const world = createWorld()
    const crowd = createCrowdSystem(world, { map: stackMaps(floors, { links }), position, space, modules })
    const Bed = { cure: [] }
    const leaves = {
      ...basicLeaves,
      ...herdLeaves,
      ...memoryLeaves,
      ...queryLeaves,
      beds: entitiesWith(Bed),
      otherHolders: otherHolders(),
      cureAt: (bed) => Bed.cure[bed],
    }
    const trees = Object.fromEntries(
      ['patient', 'watchman', 'goose'].map((tree) => [tree, loadTree(TREES, { leaves, tree })]),
    )
    function addBed(cure, ...where) {
      const bed = addEntity(world)
      addComponent(world, bed, Bed)
      Bed.cure[bed] = cure
      for (const [axis, value] of Object.entries(point(...where))) position[axis][bed] = value
      return bed
    }
    function add(tree, ...where) {
      const eid = addEntity(world)
      crowd.add(eid, { position: point(...where) })
      if (tree) crowd.ai.attach(eid, trees[tree])
      return eid
    }
    /** Whether someone is within some metres of a point, and on its floor. */
    const isAt = (eid, x, y, floor, metres = 1) =>
      crowd.floorOf(eid) === floor &&
      crowd.find.near(point(x, y, floor), metres * (space.unitsPerMetre ?? 1)).includes(eid)
    return { world, crowd, ai: crowd.ai, addBed, add, isAt }
  }

  test('patients are admitted, climb to a bed, and give it up to a worse case', () => {
    const { world, crowd, ai, addBed, add, isAt } = clinic()
    const bed = addBed('rest', 20, 8, 1)
    const mild = add('patient', 2, 8, 0)
    run(crowd, 35)
    expect([isAt(mild, 20, 8, 1), holdersOf(ai, bed), ai.get(mild, 'cure')]).toEqual([true, [mild], 'rest'])

    const grave = add('patient', 2, 12, 0)
    ai.set(grave, 'severity', 5)
    run(crowd, 4)
    expect([holdersOf(ai, bed), plansOf(ai, mild)[0].failed]).toEqual([[grave], ['lieDown']])

    const bytes = crowd.snapshot()
    run(crowd, 5)
    const hash = crowd.hash()
    crowd.restore(bytes)
    run(crowd, 5)
    expect(crowd.hash()).toBe(hash)

    removeEntity(world, bed)
    addBed('drip', 30, 12, 1)
    run(crowd, 80)
    expect([mild, grave].map((eid) => ai.get(eid, 'isWell'))).toEqual([true, true])
    expect(claimsOf(ai)).toEqual([])
  })

  test('a watchman goes after a thief on his own floor, and nobody on the other sees or is told', () => {
    const { crowd, add, isAt } = clinic()
    const watchmen = [add('watchman', 20, 1, 1), add('watchman', 20, 15, 0), add('watchman', 37, 1, 1)]
    for (const entity of watchmen) crowd.apply({ type: 'perceive', entity, as: 'watchman' })
    crowd.apply({ type: 'describe', entity: add(undefined, 16, 1, 1), as: 'thief' })
    run(crowd, 2)
    expect(watchmen.map((eid) => memoryOf(crowd).of(eid)[0]?.sense)).toEqual(['sight', undefined, 'told'])
    expect(memoryOf(crowd).of(watchmen[2])[0].position).toMatchObject(point(16, 1, 1))
    run(crowd, 25)
    expect(watchmen.map((eid) => isAt(eid, 16, 1, 1, 2))).toEqual([true, false, true])
  })

  test('a stray goose takes the stairs to its flock, which only a threat on its own floor startles', () => {
    const { crowd, add } = clinic()
    const geese = [20, 21, 22, 23, 24].map((x) => add('goose', x, 8, Number(x > 20)))
    crowd.apply({ type: 'herd', entities: geese, herd: 1 })
    const flock = () => herdsOf(crowd).all()[0]
    run(crowd, 1)
    expect(flock().watchers).not.toContain(geese[0])
    run(crowd, 40)
    expect([...geese.map((eid) => crowd.floorOf(eid)), flock().pasture.floor]).toEqual([1, 1, 1, 1, 1, 1])
    const startles = (floor) => {
      crowd.apply({ type: 'startle', herd: 1, position: point(20, 8, floor) })
      return flock().isBolting
    }
    expect([startles(0), startles(1)]).toEqual([false, true])
  })
})
