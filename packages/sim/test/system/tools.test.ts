import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { basicLeaves, createCrowdSystem, profileInCrowd } from '@bt-ecs/sim'
import { blackboard, compile, key, memorySequence } from 'bt-ecs'
import { profileTree } from 'bt-ecs/profile'
import { expect, test } from 'vitest'
import { field, vectors } from './support.ts'

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))

test("a tree is profiled in the game's own crowd, where its moves end", () => {
  const { pickStroll, goTo } = basicLeaves
  const stroller = compile(memorySequence(pickStroll, goTo), { blackboard: blackboard({ to: key.vector() }) })
  const crowd = (world) =>
    createCrowdSystem(world, { map: field(30), position: vectors(), space: { unitsPerMetre: 8 } })
  const { nodes, nsPerTick } = profileTree(stroller, profileInCrowd({ crowd, agents: 200, steps: 100 }))
  const picks = nodes.find(({ label }) => label.includes('pickStroll')).visitsPerTick
  expect([picks > 0.002, picks < 0.1, nsPerTick > 0]).toEqual([true, true, true])
  expect(() => profileTree(stroller, { agents: 5 })).toThrow('use profileInCrowd')
})

test('bt-ecs profile times a stock tree file', () => {
  const args = ['--import=tsx', '--conditions=source', path('../../../bt-ecs/src/cli/main.ts'), 'profile']
  const flags = ['--leaves', path('fixtures/profiled.ts'), '--agents', '300', '--steps', '20', '--json']
  const [profile] = JSON.parse(
    execFileSync(process.execPath, [...args, path('../../trees/townsfolk.bt'), ...flags]),
  )
  expect(profile).toMatchObject({ tree: 'civilian', agents: 300 })
  expect(profile.nodes.some(({ label, visitsPerTick }) => label.includes('goTo') && visitsPerTick > 0)).toBe(
    true,
  )
})
