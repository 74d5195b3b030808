import { expect, test } from 'vitest'
import { leaksOf } from '../../../../scripts/soak/leaks.ts'
import { LATE_START, Soak } from '../../../../scripts/soak/soak.ts'

const options = { seed: 1, startStep: 0, reloadEvery: 200, restoreEvery: 35 }

test.each([0, LATE_START])('ten minutes of every kind of change leak nothing, from step %d', (startStep) => {
  const soak = new Soak({ ...options, startStep })
  soak.run(600)
  expect(soak.crowd.ai.steps).toBe(startStep + 6000)
  expect(soak.hooks.starts).toBeGreaterThan(1000)
  expect(soak.finish()).toEqual([])
})

test('the search for leaks finds seats that are taken', () => {
  const { crowd } = new Soak(options)
  crowd.spawn({ count: 3, position: { x: 8, y: 5 }, together: 0 })
  crowd.step()
  expect(leaksOf(crowd)).toContainEqual(expect.stringMatching(/^bench: [1-3] of 3 still taken/))
})
