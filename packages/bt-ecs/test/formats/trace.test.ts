import { Status } from 'bt-ecs'
import { traceTree } from 'bt-ecs/testing'
import { expect, test } from 'vitest'

const FILE = `
tree guard
  rounds: sequence
    first: patrol
    subtree rest

tree rest
  sleep
`
const leaves = { patrol: () => Status.Success, sleep: () => Status.Success }

test.each([
  ['patorl', 'there is a script for the unknown leaf "patorl"; did you mean "patrol"?'],
  ['frist', 'did you mean "first"?'],
  ['rounds', 'unknown leaf "rounds"'],
  ['rest', 'unknown leaf "rest"'],
])('a script for %s, which no leaf would play, is refused', (name, message) => {
  expect(() => traceTree(FILE, { leaves, scripts: { [name]: 'F' } })).toThrow(message)
})

test.each(['patrol', 'first', 'sleep'])('a script for %s is played', (name) => {
  expect(traceTree(FILE, { leaves, scripts: { [name]: 'F' } })).toEqual([
    { status: 'F', events: [`${name}:start`] },
  ])
})

const WOUNDED = 'tree guard\n  blackboard\n    health: number = 100\n  guard health > 30\n    patrol'

test('keys can change between the ticks of a trace', () => {
  const ticks = traceTree(WOUNDED, {
    scripts: { patrol: 'R' },
    changes: { 1: { health: 10 }, 2: { health: 50 } },
  })
  expect(ticks.map(({ events }) => events.join())).toEqual(['patrol:start', 'patrol:halt', 'patrol:start'])
})

test.each([
  [{ changes: { first: {} } }, 'the tick of a change must be a whole number from 0, not "first"'],
  [{ changes: { 1: 5 } }, 'the change at tick 1 must be an object of values, not 5'],
  [{ changes: { 1: { helth: 5 } } }, 'unknown key "helth"'],
  [{ changes: { 5: {} }, ticks: 3 }, 'ticks must be a whole number from 6, not 3'],
])('a change that cannot be made is refused (%#)', (options, message) => {
  expect(() => traceTree(WOUNDED, { scripts: { patrol: 'R' }, ...options })).toThrow(message)
})
