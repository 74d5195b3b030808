import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createCrowd } from '@bt-ecs/sim'
import { readLevel } from '@bt-ecs/sim/formats'
import { describe, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { picture } from './levels.ts'

describe.skipIf(sharedIsAbsent)('real levels', () => {
  const text = (path) => readFileSync(sharedPath(`maps/${path}`), 'utf8')
  const read = (path, options = {}) =>
    readLevel(path, text(path), { load: (name) => text(join(dirname(path), name)), ...options })
  const bare = { blocking: {} }

  test.each([
    ['tiled/bonfire/mapa2.json', {}, [20, 8], [20, 28]],
    ['tiled/bonfire/mapa2.json', { blocking: { shapes: true, empty: true } }, [20, 8], [20, 28]],
    ['tiled/bonfire/punnyworld/pathfinding_map.tmj', {}, [4, 4], [10, 10]],
    ['tiled/orientations/hexagonal-mini.tmx', bare, [3, 3], [20, 12]],
    ['tiled/orientations/isometric_grass_and_water.tmx', bare, [3, 3], [20, 20]],
    ['tiled/orientations/isometric_staggered_grass_and_water.tmx', bare, [3, 3], [45, 20]],
    ['ldtk/SeparateLevelFiles.ldtk', { level: 'World_Level_1' }, [2, 7], [13, 7]],
    ['ldtk/Typical_TopDown_example.ldtk', {}, [26.5, 10.5], [57.5, 5.5]],
  ])('%s with %j is crossed by a crowd', async (path, options, [x, y], goal) => {
    const crowd = createCrowd({ map: (await read(path, options)).map })
    crowd.spawn({ count: 12, position: { x, y }, goal: { x: goal[0], y: goal[1] } })
    while (crowd.size > 0 && crowd.ai.time < 200) crowd.step()
    expect(crowd.tally.arrived).toBe(12)
  })

  test("LDtk's example has every wall and door of its three levels", async () => {
    const level = await read('ldtk/Typical_TopDown_example.ldtk')
    expect([picture(level).split('#').length - 1, level.map.features.doors.length]).toEqual([
      200 + 90 + 73,
      8,
    ])
  })

  test("the void round LDtk's example is pointed out, and can be made wall", async () => {
    const messages = async (options?) =>
      (await read('ldtk/Typical_TopDown_example.ldtk', options)).problems().map(({ message }) => message)
    expect(await messages()).toContainEqual(expect.stringContaining('"outside"'))
    expect(await messages({ blocking: { layer: 'Collisions', outside: true } })).toEqual([])
  })
})
