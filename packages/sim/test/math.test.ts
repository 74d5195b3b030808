import { cos, createRandom, hash32, sin } from '@bt-ecs/sim'
import fc from 'fast-check'
import { expect, test } from 'vitest'

test('sin and cos are within 1e-9 of the true values', () => {
  fc.assert(
    fc.property(fc.double({ min: -1000, max: 1000, noNaN: true }), (angle) => {
      expect(Math.abs(sin(angle) - Math.sin(angle))).toBeLessThan(1e-9)
      expect(Math.abs(cos(angle) - Math.cos(angle))).toBeLessThan(1e-9)
    }),
    { seed: 1, numRuns: 2000 },
  )
})

test('a random stream resumes from its count of draws', () => {
  const first = createRandom(7)
  first.normal(0, 1)
  const resumed = createRandom(7)
  resumed.drawn = first.drawn
  expect(resumed.next()).toBe(first.next())
  expect(createRandom(8).next()).not.toBe(createRandom(7).next())
})

test('draws have the stated mean and deviation', () => {
  const random = createRandom(0)
  const draws = Array.from({ length: 50_000 }, () => random.normal(3, 2))
  expect(draws.reduce((sum, draw) => sum + draw) / draws.length).toBeCloseTo(3, 1)
  expect(draws.reduce((sum, draw) => sum + (draw - 3) ** 2, 0) / draws.length).toBeCloseTo(4, 1)
})

test('nearby pairs of integers hash apart', () => {
  const hashes = new Set(Array.from({ length: 10_000 }, (_, n) => hash32(n % 100, Math.floor(n / 100))))
  expect(hashes.size).toBe(10_000)
})
