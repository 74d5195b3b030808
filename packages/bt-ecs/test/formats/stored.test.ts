import { loadTree, parseTree } from 'bt-ecs/formats'
import { traceTree } from 'bt-ecs/testing'
import { expect, test } from 'vitest'
import { fixture, leaves, withoutPlaces } from './support.ts'

// Every later release has to open these files and run them alike. Never edit or regenerate them: add new ones.
const STORED = ['format-1.bt', 'format-1.json', 'format-1.xml']
const contentOf = (file) => withoutPlaces(parseTree(fixture(file)).trees)

test.each(STORED)('%s opens, and means what it did', (file) => {
  const tree = loadTree(fixture(file), { file, leaves })
  expect(contentOf(file)).toEqual(contentOf(STORED[0]))
  expect([tree.name, tree.document.leaves, tree.blackboard.health.initial]).toEqual([
    'villager',
    './leaves.ts',
    100,
  ])
  const ticks = traceTree(tree, { scripts: { hurt: 'SSF', goTo: 'R' }, values: { health: 20 } })
  expect(ticks.map(({ status, events }) => [status, ...events].join(' '))).toEqual([
    'R hurt goTo:start',
    'R hurt goTo:run',
    'S hurt goTo:halt',
  ])
})
