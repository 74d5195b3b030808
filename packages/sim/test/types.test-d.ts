import {
  type CellMap,
  createCellMap,
  createCrowd,
  createCrowdSystem,
  crowdOf,
  defineModule,
  guardsOf,
  isVacant,
  type Mood,
  type Move,
  moods,
  moodsOf,
  recorderOf,
  showActivity,
  stackMaps,
  withActivities,
} from '@bt-ecs/sim'
import { readLevel } from '@bt-ecs/sim/formats'
import { scenes } from '@bt-ecs/sim/scenes'
import { createWorld } from 'bitecs'
import { expectTypeOf, test } from 'vitest'

// These tests are compiled and never run. A line after `@ts-expect-error` has to be refused.

const map = createCellMap({ width: 8, height: 8 })
const position = { x: new Float32Array(8), y: new Float32Array(8) }
const world = createWorld({ hp: new Float32Array(8) })

test("a crowd has its world's type, and needs a map and positions", () => {
  const crowd = createCrowdSystem(world, { map, position })
  expectTypeOf(crowd.ai.world).toEqualTypeOf<typeof world>()
  expectTypeOf(crowd.moveOf(1)).toEqualTypeOf<Move>()
  // @ts-expect-error
  createCrowdSystem(world, { map })
  // @ts-expect-error
  crowd.moveTo(1, { x: 1 })
  // @ts-expect-error
  crowd.add(1, { sped: 2 })
})

test("a module's columns and state are inferred", () => {
  const thirst = defineModule({
    name: 'thirst',
    columns: { thirst: Float32Array },
    start(_crowd, columns) {
      expectTypeOf(columns.thirst).toExtend<Float32Array>()
      // @ts-expect-error
      columns.hunger
      return { of: (row: number) => columns.thirst[row] }
    },
  })
  const crowd = createCrowdSystem(world, { map, position, modules: [thirst] })
  expectTypeOf(crowd.module(thirst).of).toEqualTypeOf<(row: number) => number>()
})

test("the modules' helpers take a crowd in a typed world", () => {
  const feelings = moods()
  const crowd = createCrowdSystem(world, { map, position, modules: [feelings] })
  expectTypeOf(crowdOf(world)).toEqualTypeOf<typeof crowd>()
  expectTypeOf(crowd.module(feelings).moodOf(1)).toEqualTypeOf<Mood>()
  expectTypeOf(moodsOf(crowd).fearOf(1)).toBeNumber()
  expectTypeOf(guardsOf(crowd).columns.team).toExtend<Uint8Array>()
  expectTypeOf(isVacant(crowd, 1, 1)).toBeBoolean()
  showActivity(crowd, 1, 0)
  expectTypeOf(recorderOf(crowd).record().to).toBeNumber()
})

test('orders take only the choices that there are', () => {
  const crowd = createCrowdSystem(world, { map, position })
  crowd.moveGroup(new Set([1, 2]), 3, { formation: 'wedge' })
  // @ts-expect-error
  crowd.moveGroup([1, 2], { x: 1, y: 1 }, { formation: 'blob' })
  // @ts-expect-error
  crowd.moveTo(1, { x: 1, y: 1 }, { pace: 'sprint' })
  // @ts-expect-error
  crowd.addObstacle(1, { width: 2 })
  // @ts-expect-error
  createCrowdSystem(world, { map, position, space: { up: 'x' } })
})

test("a point may be a game's own vector, with a method called floor", () => {
  const vector = { x: 1, y: 2, z: 3, floor: () => vector }
  createCrowdSystem(world, { map, position }).moveTo(1, vector)
  // @ts-expect-error
  stackMaps([map, map], { links: [{ from: { x: 1, y: 1 } }] })
})

test("a game's own activities are inferred", () => {
  const { Activity } = withActivities('Shamble')
  expectTypeOf(Activity.Shamble).toBeNumber()
  expectTypeOf(Activity.Sit).toBeNumber()
  // @ts-expect-error
  Activity.Feed
})

test('a ready-made crowd checks the fields of its own inputs, and its positions are only to be read', () => {
  const crowd = createCrowd({ world })
  expectTypeOf(crowd.world).toEqualTypeOf<typeof world>()
  expectTypeOf(crowd.spawn({ count: 2 })).toEqualTypeOf<number[]>()
  crowd.apply({ type: 'drink', entity: 1 })
  // @ts-expect-error
  crowd.apply({ type: 'door', door: 'gate' })
  // @ts-expect-error
  crowd.spawn({ role: 'king' })
  // @ts-expect-error
  crowd.Person.x[1] = 5
  // @ts-expect-error
  createCrowd({ space: { unitsPerMetre: 20 } })
})

test('a level may have no space, and scenes go by name', async () => {
  const level = await readLevel('yard.tmx', '')
  expectTypeOf(level.map).toEqualTypeOf<CellMap>()
  createCrowdSystem(world, { map: level.map, space: level.space, position })
  // @ts-expect-error
  level.space.unitsPerMetre
  // @ts-expect-error
  scenes.carnival
})
