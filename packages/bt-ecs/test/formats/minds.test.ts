import { compile, key, wait } from 'bt-ecs'
import {
  buildTreeWith,
  formatFinding,
  leavesOf,
  lintTree,
  loadTree,
  parseTree,
  planningNodes,
  printTree,
  tacticsNodes,
} from 'bt-ecs/formats'
import { goap, plansOf } from 'bt-ecs/planning'
import { expect, test } from 'vitest'
import { bundle, exportFrom } from '../../../../bench/harness/bundle.ts'
import { treeModule } from '../../src/ahead/modules.ts'
import { generateSource } from '../../src/tick/generate.ts'
import { agentOf, fixture, mindsLeaves as leaves, withoutPlaces } from './support.ts'

const text = fixture('minds.bt')
const findings = (source, options?) => lintTree(source, options).map(formatFinding)

test.each(['bt', 'json', 'xml', 'xml3'])('planners and tactics go through %s unchanged', (format) => {
  const document = parseTree(printTree(parseTree(text), format))
  expect(printTree(withoutPlaces({ ...document, models: [] }))).toBe(text)
})

test.each(['bt', 'json', 'xml'])('those that were built in code give the same tree from %s', (format) => {
  const { root, blackboard } = loadTree(text, { leaves })
  const tree = compile(root, { blackboard })
  const loaded = loadTree(printTree(tree, format), { leaves: leavesOf(tree) })
  expect(generateSource(loaded.table, false)).toBe(generateSource(tree.table, false))
  expect(loaded.outline().hashes).toEqual(tree.outline().hashes)
})

test('the file runs, and lint has nothing against its planners, with the game or without', () => {
  const { ai, eid, tick } = agentOf(loadTree(text, { leaves }))
  expect(tick(3)).toBe('RRR')
  expect(plansOf(ai, eid).map(({ steps }) => steps.map(({ name }) => name))).toEqual([
    ['walk', 'chop', 'chop', 'cook'],
    ['stroll', 'nap'],
  ])
  for (const options of [{ leaves }, {}])
    expect(lintTree(text, options).map(({ rule }) => rule)).toEqual(['two-writers'])
})

test("a game's own nodes keep names that are now built in", () => {
  const names = [
    'claim',
    'query',
    'step',
    'goal',
    'task',
    'score',
    'filter',
    'role',
    'gives',
    'objective',
    'goap',
  ]
  const source = `sequence\n${names.map((name) => `  ${name}\n  ${name} a=1\n  ${name}?\n  ${name} ! a=1\n  ${name}\n    step\n`).join('')}`
  const { children } = parseTree(source).trees[0].root
  expect(children.map(({ type, id }) => `${type} ${id}`)).toEqual(
    names.flatMap((name) =>
      ['action', 'action', 'condition', 'effect', 'control'].map((type) => `${type} ${name}`),
    ),
  )
  expect(() => loadTree('claim target=bed\n  wait 1')).toThrow('for the built-in node, write "claim TARGET"')
})

const planner = (...lines) =>
  `blackboard\n  a: boolean\n  b: boolean\n  c: boolean = true\n  n: number\n  at: x | y\n  game g: boolean\n${lines.join('\n')}`
const step = (name, needs, gives) => `  step ${name} needs=${needs}\n    gives ${gives}\n    wait 1`

test.each([
  [
    planner('goap', '  goal eat when=a', step('s', 'c', 'a = 3')),
    'tree:11:5: the value must be of type boolean',
  ],
  [planner('goap', '  goal eat when=a', step('s', 'd', 'a = true')), 'tree:8:1: step "s": unknown key "d"'],
  [
    planner('goap', '  goal eat when=a', '  wait 1', step('s', 'c', 'a = true')),
    'tree:10:3: each child of goap has to be goal or step',
  ],
  [
    planner('goap', '  goal eat when=a', '  step s\n    gives a = true'),
    'step takes one branch beside its gives lines',
  ],
  [planner('sequence', '  goal eat when=a'), 'goal has to be a child of goap'],
  [
    planner('htn', '  task t\n    method do=t', step('s', 'c', 'a = true')),
    'tree:8:1: task "t" recurses for ever',
  ],
  [planner('backchain b', step('s', 'c', 'a = true')), 'tree:8:1: no step gives any part of the goal "b"'],
])('a faulty file is refused at its place: %#', (source, message) => {
  expect(() => loadTree(source)).toThrow(message)
})

test.each([
  ['a && b', [step('s', 'c', 'a = true')], 'no step gives "b"'],
  ['a', [step('s', 'at == y', 'a = true'), step('t', 'c', 'at = x')], 'no step gives "at == y"'],
  ['n >= 3', [step('s', 'c', 'n = n - 1')], 'no step gives "n >= 3"'],
  [
    'a',
    [step('s', 'b', 'a = true'), step('t', 'a', 'b = true')],
    'the steps that give "a" and "b" all wait for each other',
  ],
  ['g', [step('s', 'c', 'a = true')], 'no step gives "g"'],
  ['a && c && g', [step('s', 'g && at == x && n < 1', 'a = true')], undefined],
])('lint on the goal %s', (when, steps, why) => {
  const found = lintTree(planner('goap', `  goal eat when=${when}`, ...steps)).filter(
    ({ rule }) => rule === 'unreachable-goal',
  )
  expect(found.map(({ reason, place }) => [place.line, reason])).toEqual(
    why ? [[9, `nothing can reach goal "eat", because ${why}`]] : [],
  )
})

test('lint finds such a goal in a tree that was built in code, and what no method leads to', () => {
  const steps = [{ name: 'eat', needs: 'hasFood', gives: { fed: true }, run: wait(1) }]
  const blackboard = { fed: key.boolean(), warm: key.boolean(), hasFood: key.boolean() }
  const goals = ['fed', 'warm'].map((when) => ({ name: when, when }))
  expect(findings(compile(goap({ goals, steps }), { blackboard }))).toEqual([
    expect.stringContaining('reach goal "warm"'),
  ])
  const tasks = planner(
    'htn',
    '  task t\n    method do=s',
    '  task u\n    method',
    step('s', 'c', 'a = true'),
    step('v', 'c', 'b = true'),
  )
  expect(lintTree(tasks).map(({ reason }) => reason)).toEqual([
    'no method leads from task "t" to task "u"',
    'no method leads from task "t" to step "v"',
  ])
})

test('`buildTreeWith` builds what it is given the means for', () => {
  expect(() => buildTreeWith([tacticsNodes], parseTree(text), { leaves })).toThrow(
    'pass planningNodes to buildTreeWith',
  )
  expect(buildTreeWith([planningNodes, tacticsNodes], parseTree(text), { leaves }).name).toBe('settler')
})

test("a tree file's module and the ready-made crowd ship only the optional nodes that they use", async () => {
  const shipped = async (source) => {
    const { files } = await bundle(source)
    return ['planning', 'tactics'].filter((folder) => files.some((file) => file.includes(`src/${folder}/`)))
  }
  const formats = JSON.stringify(new URL('../../src/formats/index.ts', import.meta.url).pathname)
  const moduleOf = (source) =>
    treeModule({ source, document: parseTree(source), leaves: undefined }).replace(
      "'bt-ecs/formats'",
      formats,
    )
  expect(await shipped(moduleOf('wait 1'))).toEqual([])
  expect(await shipped(moduleOf('claim bed\n  wait 1'))).toEqual(['tactics'])
  expect(await shipped(exportFrom('sim', '{ createCrowd }'))).toEqual([])
})
