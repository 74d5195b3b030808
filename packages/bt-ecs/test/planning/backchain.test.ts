import { blackboard, compile, effect, key, Status } from 'bt-ecs'
import { printTree } from 'bt-ecs/formats'
import { backchain } from 'bt-ecs/planning'
import { expect, test } from 'vitest'
import { booleans, dice, workshop } from './support.ts'

const KEYS = {
  ...booleans(['fed', 'hasFood', 'hasCoin', 'isOpen', 'hasAxe', 'hasHut']),
  wood: key.number(),
  at: key.enum(['home', 'forest', 'shed']),
}
const MEAL = [
  { name: 'hunt', gives: { hasFood: true }, cost: 5 },
  { name: 'buy', needs: 'hasCoin && isOpen', gives: { hasFood: true, hasCoin: false } },
  { name: 'sell', needs: 'hasFood', gives: { hasCoin: true, hasFood: false } },
  { name: 'eat', needs: 'hasFood', gives: { fed: true } },
]

function agent(goal, steps, start = {}) {
  const shop = workshop()
  const tree = compile(backchain({ goal, steps: shop.withJobs(steps) }), { blackboard: KEYS })
  const eid = shop.spawn(tree)
  return { ...shop, tree, eid, first: shop.change(eid, start) }
}

test('it gives a plain tree, with the cheapest way first and no circles', () => {
  expect(printTree(agent('fed', MEAL).tree).split('\n\n')[1]).toMatchInlineSnapshot(`
    "  fed: selector
        when fed
        sequence
          hasFood: selector
            when hasFood
            sequence
              when hasCoin
              when isOpen
              buy: memorySequence
                buy
                set hasFood = true
                set hasCoin = false
            hunt: memorySequence
              hunt
              set hasFood = true
          eat: memorySequence
            eat
            set fed = true
    "
  `)
})

test('the tree reacts: it skips what has become needless, and goes back for what was lost', () => {
  const { ai, eid, first, change, finish } = agent('fed', MEAL)
  expect([first, change(eid, { hasCoin: true, isOpen: true }), finish(eid)]).toEqual([
    'hunt',
    'hunt:preempted buy',
    'eat',
  ])
  expect([change(eid, { hasFood: false }), finish(eid), finish(eid)]).toEqual([
    'eat:preempted hunt',
    'eat',
    '',
  ])
  expect(ai.statusOf(eid)).toBe(Status.Success)
})

test('a step is repeated up to a count, and a need that another would undo comes after it', () => {
  const steps = [
    ...['home', 'forest', 'shed'].map((at) => ({ name: `to ${at}`, gives: { at } })),
    { name: 'fetch', needs: 'at == shed', gives: { hasAxe: true } },
    { name: 'chop', needs: "at == 'forest' && hasAxe", gives: { wood: 'wood + 1' } },
    { name: 'build', needs: 'at == home && wood >= 2', gives: { hasHut: true, wood: 'wood - 2' } },
  ]
  const { eid, first, finish } = agent('hasHut', steps)
  expect([first, ...Array.from({ length: 7 }, () => finish(eid))]).toEqual([
    'to shed',
    'fetch',
    'to forest',
    'chop',
    'chop',
    'to home',
    'build',
    '',
  ])
})

test('where no step undoes anything, it meets exactly the goals that can be met', () => {
  const facts = ['a', 'b', 'c', 'd', 'e', 'f']
  let met = 0
  for (let seed = 1; seed <= 60; seed++) {
    const roll = dice(seed)
    const some = (count) => Array.from({ length: count }, () => facts[roll(6)])
    const rules = Array.from({ length: 7 }, (_, i) => ({
      needs: i ? some(roll(3)) : ['b'],
      gives: i ? some(1)[0] : 'a',
    }))
    const reached = new Set()
    for (const _ of facts)
      for (const { needs, gives } of rules) if (needs.every((fact) => reached.has(fact))) reached.add(gives)
    const steps = rules.map(({ needs, gives }, i) => ({
      name: `s${i}`,
      needs: needs.join(' && ') || undefined,
      gives: { [gives]: true },
      run: effect('do', () => {}),
    }))
    const { ai, spawn } = workshop()
    const eid = spawn(compile(backchain({ goal: 'a', steps }), { blackboard: booleans(facts) }))
    ai.step()
    expect([ai.statusOf(eid) === Status.Success, ai.get(eid, 'a')], `seed ${seed}`).toEqual([
      reached.has('a'),
      reached.has('a'),
    ])
    met += Number(reached.has('a'))
  }
  expect(met).toBeGreaterThan(20)
  expect(met).toBeLessThan(55)
})

test('a step that copies a key may give any choice', () => {
  const { spawn, withJobs, change } = workshop()
  const keys = blackboard({ at: KEYS.at, bound: key.enum(['home', 'forest', 'shed']) })
  const root = backchain({ goal: 'at == shed', steps: withJobs([{ name: 'go', gives: { at: keys.bound } }]) })
  expect(change(spawn(compile(root, { blackboard: keys })), { bound: 'shed' })).toBe('go')
})

test('a tree that would be enormous is refused', () => {
  const steps = Array.from({ length: 60 }, (_, i) => ({
    name: `s${i}`,
    needs: `f${(i >> 1) + 1}`,
    gives: { [`f${i >> 1}`]: true },
  }))
  expect(() => agent('f0', steps)).toThrow('more than 2000 times; use goap')
})
