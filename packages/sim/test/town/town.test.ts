import { Ground, generateTown } from '@bt-ecs/sim'
import { expect, test } from 'vitest'

test.each([300, 3000, 10_000, 60_000])(
  'towns for %i have room, reach every feature and seal at the gates',
  (people) => {
    for (let seed = 1; seed <= 8; seed++) {
      const { map } = generateTown({ seed, people })
      const { places, patrols, exits, spawns, doors } = map.features
      const centres = [...exits, ...spawns].map((area) => ({
        x: area.x + area.width / 2,
        y: area.y + area.height / 2,
      }))
      const region = map.regionAt(places[0].x, places[0].y)
      const points = [...places, ...centres, ...patrols.flatMap((patrol) => patrol.points)]
      expect(region).toBeGreaterThan(0)
      expect(points.filter(({ x, y }) => map.regionAt(x, y) !== region)).toEqual([])
      expect(new Set(places.map((place) => place.kind))).toEqual(new Set(['stall', 'bench', 'stage', 'spot']))
      expect(
        map.ground.filter((ground) => ground === Ground.Open).length * map.cellSize ** 2,
      ).toBeGreaterThan(4 * people)
      for (const { name } of doors) map.setDoorOpen(name, false)
      expect(
        centres.filter(
          ({ x, y }) => map.regionAt(x, y, true) === map.regionAt(places[0].x, places[0].y, true),
        ),
      ).toEqual([])
    }
  },
)

test('a seed gives its own town, always the same', () => {
  const scenery = (seed) => generateTown({ seed, people: 1000 }).scenery
  expect(scenery(5)).toEqual(scenery(5))
  expect(scenery(5)).not.toEqual(scenery(6))
  expect(() => generateTown({ people: 3e6 })).toThrow(/from 0 to 2000000/)
})
