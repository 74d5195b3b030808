import { readFileSync } from 'node:fs'
import { key, Status } from 'bt-ecs'
import { searchCountsOf } from 'bt-ecs/planning'
import { expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { ground } from './pddl.ts'
import { booleans, carryOut, dice } from './support.ts'

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1)

test.skipIf(sharedIsAbsent)('all 62 PlanBench instances get valid plans of the optimal cost', () => {
  const read = (file) => readFileSync(sharedPath(`planning/${file}`), 'utf8')
  const instances = JSON.parse(read('optimal.json'))
  expect(instances).toHaveLength(62)
  for (const { domain, file, optimalCost } of instances) {
    const { steps, goal, facts, start } = ground(read(`${domain}/domain.pddl`), read(file))
    const options = { goals: [{ name: 'goal', when: goal.join(' && ') }], steps }
    const { done } = carryOut(options, booleans(facts), Object.fromEntries(start.map((fact) => [fact, true])))
    const state = new Set(start)
    for (const { needs, gives } of done.map((name) => steps.find((step) => step.name === name))) {
      expect(
        needs.split(' && ').every((fact) => state.has(fact)),
        file,
      ).toBe(true)
      for (const [fact, value] of Object.entries(gives)) state[value ? 'add' : 'delete'](fact)
    }
    expect([done.length, goal.every((fact) => state.has(fact))], file).toEqual([optimalCost, true])
  }
})

const PLACES = ['home', 'wood', 'mine']
const FLAGS = ['a', 'b', 'c', 'd', 'e', 'f']
const KEYS = {
  ...booleans(FLAGS),
  at: key.enum(PLACES),
  base: key.enum(PLACES),
  n: key.number(),
  m: key.number(),
  mood: key.number(),
  price: key.number(),
}

/** Tests and outcomes of every sort, in text that is also JavaScript. Counts stay within bounds. */
function randomDomain(seed) {
  const roll = dice(seed)
  const pick = (list) => list[roll(list.length)]
  const flag = () => pick(['', '', '!']) + pick(FLAGS)
  const count = () => pick(['n', 'm'])
  const test = () =>
    pick([
      flag,
      flag,
      flag,
      () => `at ${pick(['==', '==', '!='])} '${pick(PLACES)}'`,
      () => `${count()} ${pick(['>=', '>=', '>', '<', '==', '<='])} ${roll(5)}`,
      () =>
        pick([
          `(${flag()} || ${flag()})`,
          '2 < n',
          'n + m >= price',
          'at == base',
          'mood > 0.5',
          'price > 1',
        ]),
    ])()
  const steps = Array.from({ length: 6 + roll(18) }, (_, i) => {
    const needs = Array.from({ length: roll(3) }, test)
    const gives = {}
    for (let each = roll(3); each >= 0; each--) {
      const name = count()
      const amount = 1 + roll(2)
      const [fact, value, bound] = pick([
        [pick(FLAGS), true],
        [pick(FLAGS), roll(2) === 0],
        ['at', `'${pick(PLACES)}'`],
        [name, `${name} + ${amount}`, `${name} < 6`],
        [name, `${name} - ${amount}`, `${name} >= ${amount}`],
        pick([
          [name, roll(4)],
          ['mood', roll(2)],
          ['a', '!a'],
          ['m', 'b ? n : price'],
          ['at', 'base'],
        ]),
      ])
      gives[fact] = value
      if (bound) needs.push(bound)
    }
    return {
      name: `s${i}`,
      needs: needs.join(' && ') || undefined,
      gives,
      cost: pick([0, 0.1, 1, 1, 2.5, 7, 'price']),
    }
  })
  const start = {
    ...Object.fromEntries(FLAGS.map((name) => [name, roll(3) === 0])),
    ...{ at: pick(PLACES), base: pick(PLACES), n: roll(3), m: roll(3), mood: 0.3 * roll(4), price: roll(4) },
  }
  return { steps, start, goal: Array.from({ length: 2 + roll(3) }, test).join(' && ') }
}

const functions = new Map()
function evaluate(source, state) {
  if (!functions.has(source))
    functions.set(source, new Function(`{ ${Object.keys(KEYS)} }`, `return ${source ?? true}`))
  return functions.get(source)(state)
}

function after({ gives }, state) {
  const next = { ...state }
  for (const [fact, value] of Object.entries(gives)) next[fact] = evaluate(value, next)
  return next
}

function dijkstra({ steps, start, goal }) {
  const open = [{ state: start, cost: 0 }]
  const best = new Map()
  while (open.length) {
    const { state, cost } = open.sort((a, b) => b.cost - a.cost).pop()
    if (evaluate(goal, state)) return cost
    for (const step of steps.filter(({ needs }) => evaluate(needs, state))) {
      const next = { state: after(step, state), cost: cost + evaluate(step.cost, start) }
      const id = `${Object.values(next.state)}`
      if (best.get(id) <= next.cost) continue
      best.set(id, next.cost)
      open.push(next)
    }
  }
  return Infinity
}

/** Steps that cost next to nothing and seem to help. They make any search a hard one, and change no best plan. */
const NOISE = Array.from({ length: 7 }, (_, i) => `z${i}`)
const distractions = [
  ...NOISE.map((name) => ({ name, gives: { [name]: true }, cost: 1e-3 })),
  { name: 'never', needs: NOISE.join(' && '), gives: { over: true }, cost: 1e6 },
]

test.each([
  ['easy', 100],
  ['hard', 60],
])('%s random domains with unequal costs agree with Dijkstra', (sort, count) => {
  const tally = { solved: 0, impossible: 0, hard: 0 }
  for (let seed = 1; seed <= count * SCALE; seed++) {
    const domain = randomDomain(sort === 'easy' ? seed : -seed)
    const { start, goal } = domain
    const last = { name: 'last', needs: goal, gives: { over: true }, cost: 1 }
    const steps = sort === 'easy' ? domain.steps : [...domain.steps, ...distractions, last]
    const options = { steps, limit: 1e6, goals: [{ name: 'goal', when: sort === 'easy' ? goal : 'over' }] }
    const { ai, done, status, report } = carryOut(
      options,
      { ...KEYS, ...booleans([...NOISE, 'over']) },
      start,
    )
    const least = dijkstra(domain)
    if (least === Infinity && sort === 'hard') continue
    expect(status, `seed ${seed}: ${report.why}`).toBe(least < Infinity ? Status.Success : Status.Failure)
    tally[least < Infinity ? 'solved' : 'impossible']++
    tally.hard += Number(searchCountsOf(ai).work > 2000)
    let [state, cost] = [start, 0]
    for (const step of done
      .filter((name) => name !== 'last')
      .map((name) => steps.find((each) => each.name === name))) {
      expect(evaluate(step.needs, state), `seed ${seed}`).toBe(true)
      state = after(step, state)
      cost += evaluate(step.cost, start)
    }
    if (least < Infinity)
      expect([evaluate(goal, state), cost], `seed ${seed}`).toEqual([true, expect.closeTo(least)])
  }
  expect(tally.solved).toBeGreaterThan(count / 4)
  expect(sort === 'easy' ? tally.impossible : tally.hard).toBeGreaterThan(count / 5)
})

test('200 facts, in 50 errands that can each be done in two ways', () => {
  const errands = Array.from({ length: 50 }, (_, i) => i)
  const steps = errands.flatMap((i) => [
    { name: `borrow ${i}`, gives: { [`lent${i}`]: true }, cost: 1 },
    { name: `buy ${i}`, gives: { [`owned${i}`]: true }, cost: 2 },
    { name: `botch ${i}`, needs: `lent${i}`, gives: { [`done${i}`]: true }, cost: 3 },
    { name: `make ${i}`, needs: `owned${i}`, gives: { [`done${i}`]: true, [`proud${i}`]: true }, cost: 1 },
  ])
  const facts = errands.flatMap((i) => ['lent', 'owned', 'done', 'proud'].map((name) => name + i))
  const when = errands.map((i) => `done${i}`).join(' && ')
  const { done } = carryOut({ steps, goals: [{ name: 'all', when }] }, booleans(facts))
  expect(done.toSorted()).toEqual(errands.flatMap((i) => [`buy ${i}`, `make ${i}`]).sort())
})

test('five counts that each have to reach 20', () => {
  const goods = ['wood', 'stone', 'iron', 'rope', 'clay']
  const steps = goods.map((name) => ({ name, gives: { [name]: `${name} + 1` } }))
  const goals = [{ name: 'stock', when: goods.map((name) => `${name} >= 20`).join(' && ') }]
  const keys = Object.fromEntries(goods.map((name) => [name, key.number()]))
  expect(carryOut({ steps, goals }, keys).done).toHaveLength(100)
})

/** Depth first, by plain recursion over the list of what is left to do. */
function decompose(agenda, state, { tasks, steps }) {
  const [first, ...rest] = agenda
  if (!first) return []
  const step = steps.find(({ name }) => name === first)
  if (step) {
    const plan = evaluate(step.needs, state) && decompose(rest, after(step, state), { tasks, steps })
    return plan ? [first, ...plan] : undefined
  }
  const { methods } = tasks.find(({ name }) => name === first)
  for (const method of methods.toSorted((a, b) => (b.score ?? 1) - (a.score ?? 1))) {
    const plan =
      method.score !== 0 &&
      evaluate(method.needs, state) &&
      decompose([...method.do, ...rest], state, { tasks, steps })
    if (plan) return plan
  }
}

test('htn agrees with a plain reference on random domains, whatever its budget', () => {
  const tally = { solved: 0, impossible: 0 }
  for (let seed = 1; seed <= 200 * SCALE; seed++) {
    const { steps, start } = randomDomain(seed)
    const roll = dice(seed + 7)
    const item = (task) =>
      task < 4 && roll(2) ? `t${task + 1 + roll(4 - task)}` : steps[roll(steps.length)].name
    const tasks = Array.from({ length: 5 }, (_, task) => ({
      name: `t${task}`,
      methods: Array.from({ length: 1 + roll(3) }, () => ({
        needs: roll(2) ? steps[roll(steps.length)].needs : undefined,
        score: seed % 2 ? undefined : roll(4),
        do: Array.from({ length: roll(4) }, () => item(task)),
      })),
    }))
    const { done, status } = carryOut({ tasks, steps, budget: seed % 3 ? undefined : 1 }, KEYS, start)
    const plan = decompose(['t0'], start, { tasks, steps })
    expect([status, done], `seed ${seed}`).toEqual(plan ? [Status.Success, plan] : [Status.Failure, []])
    tally[plan?.length ? 'solved' : 'impossible']++
  }
  expect(Math.min(tally.solved, tally.impossible)).toBeGreaterThan(30)
})
