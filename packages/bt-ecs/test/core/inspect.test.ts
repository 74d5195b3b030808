import { addEntity, createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { formatTrace, inspect, labelOf, summarize } from 'bt-ecs/inspect'
import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

function guards() {
  const scene = stage()
  const hurt = bt.condition('hurt', (eid) => eid === 1 && scene.ai.steps >= 1)
  const tree = bt.compile(
    bt.selector(bt.sequence(hurt, scene.task('flee')), bt.timeout(5, scene.task('patrol'))),
  )
  for (let i = 0; i < 3; i++) scene.spawn(tree)
  return { ...scene, tree, inspector: inspect(scene.ai) }
}

test('a label names the options of its node', () => {
  const tree = bt.compile(bt.parallel({ success: 'one' }, bt.wait([1, 2]), bt.send('help', { to: 'world' })))
  expect([0, 1, 2].map((node) => labelOf(tree, node))).toEqual([
    'parallel success=one',
    'wait 1..2',
    'send help to=world',
  ])
})

test('a trace shows what was visited, and why a branch stopped', () => {
  const { inspector, events } = guards()
  inspector.watch(1)
  events(2)
  expect(formatTrace(inspector.traceOf(1)).split('\n')).toEqual([
    'selector: running',
    '  sequence: running',
    '    hurt?: success',
    '    flee: running',
    '    patrol: stopped (preempted by flee)',
    '  timeout 5: stopped (preempted by flee)',
  ])
  expect(summarize(inspector.traceOf(1))).toBe('Running flee, because hurt? succeeded. Stopped patrol.')
})

test('counts say who is in each node, and what has happened there', () => {
  const { inspector, events, tree } = guards()
  events(2)
  const counts = Object.entries(inspector.countsOf(tree)).map(([name, column]) => [name, [...column]])
  expect(Object.fromEntries(counts)).toMatchObject({
    inside: [3, 1, 0, 1, 2, 2],
    visits: [6, 6, 6, 1, 5, 5],
    failures: [0, 5, 5, 0, 0, 0],
    aborts: [0, 0, 0, 0, 1, 1],
  })
  expect(inspector.agentsIn(tree, 5)).toEqual([2, 3])
  expect(inspector.nodesOf(2)).toContainEqual({ node: 4, running: true, secondsLeft: 4.9 })
})

test('a breakpoint is hit on entry only, and nothing is counted after dispose', () => {
  const { inspector, events, tree } = guards()
  const hits = []
  inspector.onEnter(tree, 3, (eid) => hits.push(eid))
  events(4)
  inspector.dispose()
  events(4)
  expect([hits, inspector.countsOf(tree).visits[0]]).toEqual([[1], 12])
})

test('a summary tells the uses of one leaf apart by their ports and branches, and replays are not counted', () => {
  const ports = { pace: bt.input(bt.key.number()) }
  const goTo = bt.action('goTo', { ports, tick: () => bt.Status.Running })
  const flee = bt.sequence(bt.when('fear > 0'), bt.set('fear', 'fear + 1'), goTo.with({ pace: 3 }))
  const root = bt.selector(
    bt.named('flee', flee),
    bt.named('stroll', bt.sequence(goTo.with({ pace: [1, 2] }))),
  )
  const tree = bt.compile(root, { blackboard: { fear: bt.key.number() } })
  const ai = bt.createBehaviorSystem(createWorld())
  ai.attach(addEntity(ai.world), tree)
  const inspector = inspect(ai)
  inspector.watch(1)
  ai.step()
  ai.set(1, 'fear', 1)
  inspector.withoutCounting(() => ai.step())
  expect(summarize(inspector.traceOf(1))).toBe(
    'Running goTo pace=3 in "flee", because fear > 0? and set fear = fear + 1 succeeded. Stopped goTo pace=1..2 in "stroll".',
  )
  expect([...inspector.countsOf(tree).visits]).toEqual([1, 1, 1, 0, 0, 1, 1])
})
