import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { basicLeaves, createCrowdSystem, profileInCrowd } from '@bt-ecs/sim'
import { removeEntity } from 'bitecs'
import { blackboard, compile, key, memorySequence } from 'bt-ecs'
import { serveDevtools } from 'bt-ecs/devtools'
import { profileTree } from 'bt-ecs/profile'
import { expect, onTestFinished, test } from 'vitest'
import { createGame, field, run, vectors } from './support.ts'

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

test("the devtools show an agent of a game's crowd, and its breakpoint does not pass to whoever gets its id", async () => {
  const { crowd, spawn, world } = createGame()
  const walker = compile(basicLeaves.goTo.with({ to: { x: 30, y: 30 } }), { name: 'walker' })
  const spawnWalker = () => {
    const eid = spawn({ x: 1, y: 1 })
    crowd.ai.attach(eid, walker)
    return eid
  }
  const port = Object.assign(new EventTarget(), {
    postMessage: (message) => reports.push(message['bt-ecs report']),
  })
  const reports = []
  const send = (data) => port.dispatchEvent(new MessageEvent('message', { data }))
  const ask = async (query) => {
    send({ 'bt-ecs query': query })
    await new Promise((resolve) => setTimeout(resolve))
    return reports.findLast(Boolean)
  }
  const server = serveDevtools(crowd.ai, port)
  onTestFinished(() => server.dispose())
  const agent = spawnWalker()
  const breakpoints = [{ id: 1, tree: 'walker', path: 'goTo', agent }]
  const query = { view: 'agent', agent: { eid: agent, serial: 1 }, breakpoints }
  await ask(query)
  crowd.update(0.1)
  expect((await ask(query)).stop.hits[0].agent).toBe(agent)
  expect((await ask(query)).agent.nodes).toHaveLength(1)
  send({ 'bt-ecs call': { id: 1, name: 'resume', args: [(await ask(query)).stop.serial] } })
  removeEntity(world, agent)
  expect(spawnWalker()).toBe(agent)
  await ask(query)
  run(crowd, 0.3)
  expect([crowd.ai.paused, (await ask(query)).stop]).toEqual([false, undefined])
})
