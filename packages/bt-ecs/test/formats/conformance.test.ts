import { parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import { traceTree } from 'bt-ecs/testing'
import { expect, test } from 'vitest'
import { fixture } from './support.ts'

// Recorded from BehaviorTree.CPP 4.10.0, with one tickExactlyOnce() for each tick.
const recorded = fixture('btcpp-traces.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
const cases = recorded.filter(({ quirk }) => !quirk)

function expectTraces(rewrite, some = cases) {
  for (const { id, xml, scripts, ticks } of some)
    expect(traceTree(rewrite(xml), { scripts }), id).toEqual(ticks)
}

test('every recorded trace without a quirk is matched', () => {
  expect(cases).toHaveLength(383)
  expectTraces((xml) => xml)
})

test('and still is after a trip through every format', () => {
  expectTraces((xml) =>
    ['bt', 'json', 'groot'].reduce((text, format) => printTree(parseTree(text), format), xml),
  )
})

test('and by the variants of the nodes whose children could be skipped', () => {
  expectTraces((xml) => xml.replace(/<(Act|Cond|AlwaysSuccess|AlwaysFailure)\b/g, '$& _skipIf="false"'))
})

test('and with enough skipped children that each series is cut into functions', () => {
  const padding = '<AlwaysFailure _skipIf="true"/>'.repeat(21)
  expectTraces(
    (xml) => xml.replace(/<(Async|Reactive)?(Sequence|Fallback|SequenceWithMemory)>/g, `$&${padding}`),
    cases.filter((_, i) => i < 83 || i % 4 === 0),
  )
})

test('an export is refused wherever the library was recorded to run differently, and otherwise matches', () => {
  const model = '<TreeNodesModel><Condition ID="Cond"/></TreeNodesModel></root>'
  const exportOf = (xml) => printTree(parseTree(xml.replace('</root>', model)), 'xml')
  for (const { id, xml, quirk } of recorded) if (quirk) expect(() => exportOf(xml), id).toThrow(TreeFileError)
  // The others that are refused have an action as the test of a branch, and only happen not to meet its quirks.
  const exported = cases.filter(({ xml }) => {
    try {
      return exportOf(xml)
    } catch ({ reason }) {
      expect(reason).toMatch(/a test of WhileDoElse|does not reset the test/)
      return false
    }
  })
  expect(exported).toHaveLength(366)
  expectTraces(exportOf, exported)
})

test('a threshold of zero is refused', () => {
  const zeros = recorded.filter(({ quirk }) => quirk === 'zero-threshold')
  expect(zeros).toHaveLength(3)
  for (const { xml, scripts } of zeros) expect(() => traceTree(xml, { scripts })).toThrow(/threshold.*not 0/)
})
