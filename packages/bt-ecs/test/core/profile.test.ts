import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { formatProfile, profileTree } from 'bt-ecs/profile'
import { afterEach, expect, test, vi } from 'vitest'

afterEach(() => vi.restoreAllMocks())

test('time goes to the nodes that spend it, without the cost of reading the clock', () => {
  let clock = 0
  const spend = (milliseconds) => {
    clock += milliseconds
    return clock
  }
  vi.spyOn(performance, 'now').mockImplementation(() => spend(0.001))
  const tree = bt.compile(
    bt.sequence(
      bt.condition('rare', (eid, { world }) => spend(0.1) && world.isOn[eid]),
      bt.effect('costly', () => void spend(1.2)),
    ),
    { name: 'sample' },
  )
  const profile = profileTree(tree, {
    agents: 100,
    steps: 8,
    budget: 20.1,
    world: () => createWorld({ isOn: [] }),
    spawn: (eid, { world }) => Object.assign(world.isOn, { [eid]: eid % 4 === 0 }),
    between: () => spend(1000),
  })
  expect(profile.msPerStep.median).toBeCloseTo(40, 1)
  expect(profile.agentsInBudget).toBe(50)
  expect(formatProfile(profile).split('\n').slice(-3)).toEqual([
    '  0.0%        1.000               sequence',
    ' 25.0%        1.000       100.0%    rare?',
    ' 75.0%        0.250                 costly',
  ])
})

test('a profile says how much agents sleep, and what keeps the others awake', () => {
  const blackboard = bt.blackboard({ busy: bt.key.boolean() })
  const work = bt.action('work', () => bt.Status.Running)
  const tree = bt.compile(bt.selector(bt.guard('busy', work), bt.wait(Infinity)), { blackboard })
  const profile = profileTree(tree, {
    agents: 40,
    steps: 8,
    spawn: (eid, ai) => ai.set(eid, 'busy', eid % 4 === 0),
  })
  expect(profile.nodes.map(({ keepsAwake }) => keepsAwake)).toEqual([0, 0, 0, 0.25, 0])
  expect(formatProfile(profile)).toContain('Agents sleep through 75.0% of their ticks.')
})

test('a bad option is named', () => {
  expect(() => profileTree(bt.compile(bt.wait(1)), { agents: 0 })).toThrow('agents must be')
})

test('the command profiles a tree file with its leaves', () => {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))
  const args = [
    '--import=tsx',
    '--conditions=source',
    path('../../src/cli/main.ts'),
    'profile',
    path('fixtures/profiled.bt'),
  ]
  const [profile] = JSON.parse(
    execFileSync(process.execPath, [...args, '--agents=50', '--steps=8', '--json'], { encoding: 'utf8' }),
  )
  expect([profile.agents, profile.nodes.map(({ visitsPerTick }) => visitsPerTick)]).toEqual([50, [1, 1, 0.5]])
})
