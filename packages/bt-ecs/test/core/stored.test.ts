import { readFileSync } from 'node:fs'
import { addEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

// Files of every released format version stay here for good, and are never made again.
const stored = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url))

test('a snapshot of version 1 opens whole', () => {
  const { world, ai, log, task, events } = stage()
  const { key } = bt
  const blackboard = {
    hp: key.number(),
    mood: key.enum(['calm', 'scared']),
    noise: key.vector(),
    friend: key.entity(),
    note: key.opaque(),
    alarm: key.boolean({ scope: 'squad' }),
  }
  const count = bt.action('count', {
    ports: { ticks: bt.scratch() },
    tick: (eid, _, ports) =>
      ++ports.ticks === 9 ? log.push(`${eid}:ninth`) && bt.Status.Success : bt.Status.Running,
  })
  const rest = bt.memorySequence(
    bt.wait(1),
    bt.effect('rested', (eid) => void log.push(`${eid}:rested`)),
  )
  const work = bt.selector(
    bt.cooldown(1, bt.forceFailure(bt.effect('greet', (eid) => void log.push(`${eid}:greet`)))),
    bt.limit(1, task('lead')),
    task('follow'),
  )
  const tree = bt.compile(bt.parallelAll(count, rest, work, bt.waitFor('noise', { into: 'noise' })), {
    name: 'stored',
    blackboard,
  })
  const [a, b] = [addEntity(world), addEntity(world)]

  ai.restore(stored('snapshot-1.bin'), { trees: [tree] })
  expect([ai.steps, ai.squadOf(b)]).toEqual([5, 3])
  expect(events(6)).toEqual(['', '', '', '1:ninth 2:ninth', '', '1:rested 1:greet 2:rested 2:greet'])
  expect(Object.keys(blackboard).map((name) => ai.get(a, name))).toEqual([
    12.5,
    'scared',
    { x: 1, y: 2 },
    b,
    { text: 'hello' },
    true,
  ])
  ai.detach(a)
  expect(events(1)).toEqual(['lead:detached follow:preempted lead:start'])
})
