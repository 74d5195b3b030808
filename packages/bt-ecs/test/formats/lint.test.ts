import { action, compile, effect, key, output, Status, sequence } from 'bt-ecs'
import { formatFinding, lintTree, parseTree } from 'bt-ecs/formats'
import { expect, test } from 'vitest'
import { fixture, leaves, xml } from './support.ts'

/** Trees are written on one line here, with a slash for each line break. */
const found = (text, options?) =>
  lintTree(text.startsWith('<') ? text : text.replaceAll('/', '\n'), options).map(
    ({ rule, place }) => `${rule} ${place.line}`,
  )

const N = 'blackboard/ n: number/'
const SUBTREES = '/tree a(n: number)/ set n = 1/tree b(n: number)/ set n = 2'
const WAITS = '/ memorySequence/  set n = 1/  wait n'
const sub = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`

test.each([
  ['unreachable 3', 'selector/ wait 1/ flee', 'selector/ timeout 1/  wait 2/ flee'],
  [
    'unreachable 4',
    'selector/ forceSuccess/  hurt?/ flee',
    'selector/ forceSuccess _skipIf="1"/  hurt?/ flee',
  ],
  [
    'unreachable 4',
    'memorySequence/ repeat forever/  patrol/ flee',
    'memorySequence/ repeat 3/  patrol/ flee',
  ],
  [
    'unreachable 4',
    'stateMachine/ state a/  idle/ state b/  flee',
    'stateMachine/ state a/  goto b on=done/  idle/ state b/  flee',
  ],
  [
    'unreachable 5',
    'selector/ ifThenElse hurt?/  wait 1/  wait 2/ flee',
    'selector/ ifThenElse hurt?/  wait 1/  hide/ flee',
  ],
  ['unreachable 5', 'selector/ parallel/  wait 1/  shout!/ flee', 'selector/ parallel/  wait 1/  hide/ flee'],
  [
    'unreachable 5',
    'selector/ parallel success=one/  hide/  wait 1/ flee',
    'selector/ parallel success=one failure=1/  hide/  wait 1/ flee',
  ],
  [
    'unreachable 5',
    'selector/ simpleParallel/  wait 1/  hide/ flee',
    'selector/ simpleParallel/  hide/  wait 1/ flee',
  ],
  [
    'unreachable 1',
    xml(
      '<Fallback><Parallel failure_count="2" success_count="1"><A/><Sleep msec="5"/></Parallel><B/></Fallback>',
    ),
    xml('<Fallback><Parallel success_count="1"><A/><Sleep msec="5"/></Parallel><B/></Fallback>'),
  ],
  [
    'late-condition 1',
    xml('<Sequence><Flee/><Condition ID="Hurt"/></Sequence>'),
    xml('<Sequence><Measure out="{n}"/><Condition ID="Low" in="{n}"/></Sequence>'),
  ],
  ['late-condition 3', 'sequence/ flee/ hurt?', 'sequence/ hurt?/ flee'],
  ['late-condition 3', 'memorySequence/ knock/ open?', 'retry 3/ memorySequence/  knock/  open?'],
  [
    'late-condition 5',
    `${N}memorySequence/ count out=n/ hurt?`,
    `${N}memorySequence/ count out=n/ when n > 1`,
  ],
  ['restarting-action 2', 'sequence/ walk/ attack', 'memorySequence/ walk/ attack'],
  ['restarting-action 2', 'sequence/ wait 1/ attack', 'sequence/ shout!/ attack'],
  [
    'restarting-action 2',
    'sequence/ selector/  walk/  run/ attack',
    'sequence/ selector/  there?/  walk/ attack',
  ],
  [
    'cannot-interrupt 2',
    'memorySelector/ sequence/  hurt?/  flee/ patrol',
    'selector/ sequence/  hurt?/  flee/ patrol',
  ],
  [
    'cannot-interrupt 2',
    'memorySelector/ guard hurt?/  flee/ patrol',
    'memorySelector/ guard hurt? abort=both/  flee/ patrol',
  ],
  [
    'cannot-interrupt 2',
    'memorySelector/ guard hurt? abort=self/  flee/ patrol',
    'memorySelector/ guard hurt? abort=none/  flee/ patrol',
  ],
  ['endless-wait 3', 'memorySequence/ die/ wait forever', 'selector/ alive?/ wait forever'],
  [
    'unknown-signal 3',
    'memorySequence/ send alarm/ waitFor alram',
    'memorySequence/ send alarm/ waitFor reply',
  ],
  [
    'unknown-signal 3',
    'memorySequence/ send wave1/ waitFor wav1',
    'memorySequence/ send wave1/ waitFor wave2',
  ],
  ['unknown-signal 3', 'sequence/ send locked/ received Locked', 'sequence/ send locked/ received unlocked'],
  [
    'unknown-signal 2',
    'sequence/ send alram/ received alarm/ interruptOn alarm/  flee',
    'sequence/ send alram/ send alarm/ received alarm/ interruptOn alram/  flee',
  ],
  [
    'unknown-signal 6',
    'stateMachine/ state a/  goto b signal=bell/  idle/ state b/  goto a signal=bel/  flee',
    'stateMachine/ state a/  goto b signal=bell/  idle/ state b/  goto a signal=bell/  flee signal=bel',
  ],
  ['never-written 3', `${N}when n > 1`, 'blackboard/ game n: number/when n > 1'],
  [
    'never-written 5',
    `${N}subtree a/tree a(n: number)/ wait n`,
    `${N}sequence/ count! out=n/ subtree a/tree a(n: number)/ wait n`,
  ],
  ['two-writers 5', `${N}parallel/ set n = 1/ set n = 2`, `${N}sequence/ set n = 1/ set n = 2`],
  [
    'two-writers 9',
    `${N}sequence/ subtree a/ subtree b${SUBTREES}`,
    `${N}sequence/ subtree a n=n/ subtree b n=n${SUBTREES}`,
  ],
  [
    'two-writers 9',
    `${N}sequence/ subtree a/ subtree b${SUBTREES}`,
    `blackboard/ n: number = 5/sequence/ subtree a/ subtree b${SUBTREES}`,
  ],
  [
    'two-writers 8',
    `${N}memorySequence/ subtree a/ subtree b/tree a(n: number)${WAITS}/tree b(n: number)/ set n = n + 1`,
    `${N}memorySequence/ subtree a/ subtree b/tree a(n: number)${WAITS}/tree b(n: number)${WAITS}`,
  ],
  ['unknown-leaf 1', 'selecter/ flee', 'roundRobin/ flee'],
  [
    'unknown-key 3',
    'blackboard/ game target: entity/chase who=traget',
    'blackboard/ game target: entity/chase gait=run',
  ],
  ['unknown-key 3', `${N}set m = 1`, `${N}set n = 1`],
  ['unknown-port 1', 'go sped=1/nodes/ action go/  input speed', 'go speed=1/nodes/ action go/  input speed'],
  ['invalid 2', 'sequence/ wait', 'sequence/ wait 1'],
  [
    'restarting-action 1',
    xml('<ReactiveSequence><Sleep msec="500"/><Go/></ReactiveSequence>'),
    xml('<ReactiveSequence><Plan/><Go/></ReactiveSequence>'),
  ],
  [
    'never-written 1',
    xml('<SubTree ID="A"/>', sub('A', '<Sleep msec="{time}"/>')),
    xml('<SubTree ID="A" time="5"/>', sub('A', '<Sleep msec="{time}"/>')),
  ],
  [
    'never-written 1',
    xml('<Script code="speed := 1; x := sped"/>'),
    xml('<Script code="speed := 1; x := goal"/>'),
  ],
])('%s: %s', (finding, faulty, sound) => {
  expect(found(faulty)).toEqual([finding])
  expect(found(sound)).toEqual([])
})

test('a finding has a place, a reason and a remedy', () => {
  expect(lintTree('sequence\n  flee\n  hurt?', { file: 'a.bt' }).map(formatFinding)).toEqual([
    'a.bt:3:3: warning: "hurt?" is tested only after "flee" has finished, so it guards nothing; move it before the action [late-condition]',
  ])
})

test("with the game's leaves, models or signals, it finds more", () => {
  expect(lintTree('sequence\n  hrut?\n  goTo place=(1, 2) sped=1', { leaves })).toMatchObject([
    { rule: 'unknown-leaf', severity: 'error', remedy: 'did you mean "hurt"?' },
    { rule: 'unknown-port', severity: 'error', remedy: 'did you mean "speed"?' },
  ])
  expect(found('flee', { models: parseTree('nodes\n  action run').models })).toEqual(['unknown-leaf 1'])
  expect([found('wait patients()', { leaves }), found('wait patients()')]).toEqual([['invalid 1'], []])
  expect(lintTree('sequence\n send stpo\n timeout 5\n  waitFor go', { signals: ['stop'] })).toMatchObject([
    { rule: 'unknown-signal', severity: 'error', remedy: 'did you mean "stop"?' },
    { rule: 'unknown-signal', severity: 'error', reason: 'unknown signal "go"' },
  ])
  expect(found('sequence/ send stop/ received step', { signals: ['stop', 'step'] })).toEqual([])
  const count = effect('count', { ports: { n: output(key.number()) }, run() {} })
  expect(found(`${N}sequence/ count/ when n > 1`, { leaves: [count] })).toEqual([])
})

test('it takes a tree built in code', () => {
  const walk = action('walk', () => Status.Running)
  expect(lintTree(compile(sequence(walk, walk))).map(({ rule }) => rule)).toEqual(['restarting-action'])
  expect(lintTree(fixture('every-node.bt'), { leaves })).toEqual([])
})

test('a key may be written through a name that another key holds', () => {
  const withKey = (name) =>
    xml(
      '<SubTree ID="S" k="a"/>',
      sub(
        'S',
        `<Sequence><SetBlackboard output_key="${name}" value="1"/><ScriptCondition code="a"/></Sequence>`,
      ),
    )
  expect([found(withKey('k')), found(withKey('{k}'))]).toEqual([['never-written 1'], []])
})

test('many trees that share a large subtree are refused', () => {
  const tops = Array.from({ length: 900 }, (_, i) => `tree t${i}\n subtree large\n`).join('')
  const reasons = lintTree(`${tops}tree large\n sequence\n${'  succeed\n'.repeat(26_000)}`).map(
    ({ reason }) => reason,
  )
  expect(reasons).toContain('lint takes at most 100000 nodes in all')
})

test.each([
  ['set margin = 0 / 0', ['not-a-number']],
  ['when margin > 1 + sqrt(1 - 2)', ['not-a-number']],
  ['set margin = margin / 2 + 1 / 0', []],
  ['visit kind="bnech"', ['unknown-choice']],
  ['visit kind="bench" note="0 / 0"', []],
])('the values of %s give %j', (line, rules) => {
  const findings = lintTree(`blackboard\n  margin: number = 1\n${line}`, { choices: { kind: ['bench'] } })
  expect(findings.map(({ rule, place }) => [rule, place.line])).toEqual(rules.map((rule) => [rule, 3]))
})
