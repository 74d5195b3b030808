import { parseTree, printTree } from 'bt-ecs/formats'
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
    ['bt', 'json', 'xml'].reduce((text, format) => printTree(parseTree(text), format), xml),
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

test('a threshold of zero is refused', () => {
  const zeros = recorded.filter(({ quirk }) => quirk === 'zero-threshold')
  expect(zeros).toHaveLength(3)
  for (const { xml, scripts } of zeros) expect(() => traceTree(xml, { scripts })).toThrow(/threshold.*not 0/)
})
