import { readdirSync } from 'node:fs'
import { createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { lintTree, parseTree, printTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'
import { BUILT_INS, isImported } from '../../src/formats/built-ins/catalog.ts'
import { build, keys, randomShape, SIGNALS } from '../support/random-tree.ts'
import { stage } from '../support/stage.ts'
import { fixture } from './support.ts'

/** These make nodes that a file names and the game supplies. */
const FOR_THE_GAME = [
  'action',
  'asyncAction',
  'script',
  'condition',
  'effect',
  'composite',
  'decorator',
  'subtree',
  'leavesFor',
]
const PORTS = ['input', 'output', 'scratch']

test('every builder has an entry in formats/built-ins, with its kind', async () => {
  const folder = new URL('../../src/nodes/', import.meta.url)
  const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)))
  const builders = modules
    .flatMap(Object.keys)
    .filter((name) => name in bt && ![...FOR_THE_GAME, ...PORTS].includes(name))
  expect(builders).toContain('cooldown')
  expect(builders.map((name) => BUILT_INS.get(name)?.kind?.name)).toEqual(builders)
})

test('every-node.bt and minds.bt, which go through every format, use each of our entries', () => {
  const json = ['every-node.bt', 'minds.bt'].map((name) => printTree(parseTree(fixture(name)), 'json')).join()
  const ours = [...BUILT_INS.keys()].filter((type) => !isImported(type))
  expect(ours.filter((type) => !json.includes(`"type": "${type}"`))).toEqual([])
})

test("the entries' traits hold: what lint calls unreachable is never reached", () => {
  let checked = 0
  for (let seed = 1; seed <= 600 * Number(process.env.PROPERTY_SCALE ?? 1); seed++) {
    const first = build(randomShape(seed, 2 + (seed % 7)))
    const reached = []
    const last = bt.effect('last', () => reached.push(seed))
    for (const root of [bt.selector(first, last), bt.sequence(first, last)]) {
      const tree = bt.compile(root, { blackboard: keys })
      if (!lintTree(tree).some(({ reason }) => reason.startsWith('"last!" is never reached'))) continue
      const { ai, spawn } = stage({}, createWorld({ nameOf: (eid) => eid, report() {} }))
      const agents = Array.from({ length: 8 }, () => spawn(tree))
      for (let step = 0; step < 60; step++) {
        ai.send(agents[step % 8], SIGNALS[step % 3 ? 0 : 1])
        ai.step()
      }
      expect(reached, printTree(tree)).toEqual([])
      checked++
    }
  }
  expect(checked).toBeGreaterThan(100)
})
