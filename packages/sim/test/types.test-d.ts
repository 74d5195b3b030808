import { createCellMap, createCrowdSystem, defineModule, type Move } from '@bt-ecs/sim'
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
