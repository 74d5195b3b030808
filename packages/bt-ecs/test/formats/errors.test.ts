import { blackboard, compile, key, sequence, when } from 'bt-ecs'
import { lintTree, loadTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'
import { leaves } from './support.ts'

function errorOf(attempt) {
  try {
    attempt()
  } catch (error) {
    return error
  }
}

test('a TreeError gives an unknown name as fields', () => {
  const node = when('helth < 3')
  const keys = blackboard({ health: key.number(), mood: key.number() })
  expect(errorOf(() => compile(sequence(node), { blackboard: keys }))).toMatchObject({
    name: 'TreeError',
    path: 'sequence > when',
    node,
    reason: 'unknown key "helth"',
    remedy: 'known: health, mood',
    problem: 'unknown key "helth"; known: health, mood',
    unknown: { what: 'key', name: 'helth', known: ['health', 'mood'] },
  })
})

test.each([
  ['blackboard\n health: number\nwhen helth < 3', 'key', 'helth', 'health'],
  ['when mni(1, 2) < 3', 'function', 'mni', 'min'],
  ['goTo place=(1, 2) sped=2', 'port', 'sped', 'speed'],
  ['parallel sucess=1\n wait 1', 'argument', 'sucess', 'success'],
])('a TreeFileError gives the unknown name of %j as fields', (text, what, name, meant) => {
  expect(errorOf(() => loadTree(text, { leaves }))).toMatchObject({
    name: 'TreeFileError',
    remedy: `did you mean "${meant}"?`,
    unknown: { what, name, known: expect.arrayContaining([meant]) },
  })
})

test('the text that a message quotes decides nothing about its finding', () => {
  expect(lintTree('Script "unknown port; ("')).toMatchObject([
    {
      rule: 'invalid',
      reason: expect.stringMatching(/"unknown port; \("$/),
      remedy: 'correct this to load the tree',
    },
  ])
})

test.each([
  ['tree guard\n  succeed\nmain gaurd', '3:1'],
  ['{\n  "main": "gaurd",\n  "trees": [{ "name": "guard", "root": { "type": "succeed" } }]\n}', '2:11'],
  [
    '<?xml version="1.0"?>\n<root main_tree_to_execute="gaurd"><BehaviorTree ID="guard"><AlwaysSuccess/></BehaviorTree></root>',
    '2:1',
  ],
])('an unknown main tree is refused where it is named (%#)', (text, place) => {
  expect(() => loadTree(text)).toThrow(`tree:${place}: unknown main tree "gaurd"; did you mean "guard"?`)
})
