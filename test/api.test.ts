import { expect, test } from 'vitest'
import { publicExports } from '../site/public-exports.ts'

test('every public export has a doc comment', () => {
  const all = publicExports()
  expect(all.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['bt-ecs sequence', 'bt-ecs/planning goap', '@bt-ecs/sim checks.point']),
  )
  expect(all.filter(({ isDocumented }) => !isDocumented).map(({ name }) => name)).toEqual([])
})
