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
