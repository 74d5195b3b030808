import { compile, effect, invert, key, Status, selector, wait } from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { goap, plansOf, searchCountsOf } from 'bt-ecs/planning'
import { expect, test } from 'vitest'
import { describeAgent } from '../../src/devtools/server/describe.ts'
import { booleans, carryOut, workshop } from './support.ts'

const KEYS = {
  ...booleans(['fed', 'hasFood', 'hasCoin', 'isOpen', 'rested', 'isWet']),
  hunger: key.number({ initial: 1 }),
  fatigue: key.number(),
  gold: key.number(),
}
const STEPS = [
  { name: 'work', gives: { hasCoin: true } },
  { name: 'buy', needs: 'hasCoin && isOpen', gives: { hasFood: true, hasCoin: false } },
  { name: 'hunt', gives: { hasFood: true }, cost: 5 },
  { name: 'eat', needs: 'hasFood', gives: { fed: true, hasFood: false } },
  { name: 'sleep', needs: '!isWet', gives: { rested: true } },
]
const GOALS = [
  { name: 'eat', when: 'fed', priority: 'hunger' },
  { name: 'rest', when: 'rested', priority: 'fatigue' },
]

function villager(options = {}, start = { isOpen: true }) {
  const shop = workshop()
  const root = goap({ goals: GOALS, ...options, steps: shop.withJobs(options.steps ?? STEPS) })
  const eid = shop.spawn(compile(root, { blackboard: KEYS }))
  return { ...shop, eid, first: shop.change(eid, start), report: () => plansOf(shop.ai, eid)[0] }
}

test('it does the cheapest plan for the most pressing goal, writes what each step gives, and succeeds', () => {
  const { ai, eid, first, finish, events } = villager()
  expect([first, finish(eid), ai.get(eid, 'hasCoin')]).toEqual(['work', 'buy', true])
  expect([finish(eid), finish(eid), ai.statusOf(eid)]).toEqual(['eat', '', Status.Success])
  expect(['fed', 'hasFood', 'hasCoin'].map((name) => ai.get(eid, name))).toEqual([true, false, false])
  // A priority of 0 is only the least pressing.
  expect([...events(1), finish(eid), ...events(1), ai.statusOf(eid)]).toEqual([
    'sleep',
    '',
    '',
    Status.Success,
  ])
  expect(searchCountsOf(ai).searches).toBe(2)
})

test('it plans again when a fact that the plan needs changes, and not for any other', () => {
  const { ai, eid, change } = villager()
  expect([change(eid, { isWet: true }), searchCountsOf(ai).searches]).toEqual(['', 1])
  expect(change(eid, { isOpen: false })).toBe('work:preempted hunt')
  expect(change(eid, { hasFood: true })).toBe('hunt:preempted eat')
  expect([change(eid, { fed: true }), ai.statusOf(eid)]).toEqual(['eat:preempted', Status.Success])
})

test('a count that drifts causes no search until the plan breaks, or its step is needless', () => {
  const steps = [
    { name: 'dig', gives: { gold: 'gold + 5' } },
    { name: 'dine', needs: 'gold >= 9', gives: { fed: true } },
  ]
  const { ai, eid, change, report } = villager({ steps, goals: GOALS.slice(0, 1) })
  for (const gold of [0.5, 1, 3]) change(eid, { gold })
  expect(searchCountsOf(ai).searches).toBe(1)
  expect([change(eid, { gold: -4 }), report().steps.length]).toEqual(['', 4])
  expect(change(eid, { gold: 9 })).toBe('dig:preempted dine')
})

test('a more pressing goal takes over, if it has a plan and beats the inertia', () => {
  const { eid, change } = villager({ inertia: 0.5 })
  expect(change(eid, { fatigue: 1.4 })).toBe('')
  expect(change(eid, { fatigue: 9, isWet: true })).toBe('')
  expect(change(eid, { isWet: false })).toBe('work:preempted sleep')
})

test('a step that fails is left out until the run ends', () => {
  const { ai, eid, finish, events, report } = villager({ goals: GOALS.slice(0, 1) })
  expect(finish(eid, Status.Failure)).toBe('work:failure hunt')
  expect([finish(eid, Status.Failure), ai.statusOf(eid)]).toEqual(['hunt:failure', Status.Failure])
  expect(report().failed).toEqual(['work', 'hunt'])
  expect(events(1)).toEqual(['work'])
})

test('`holds` is tested while its step runs', () => {
  const { eid, change } = villager({ steps: [{ ...STEPS[0], holds: '!isWet' }, ...STEPS.slice(1)] })
  expect(change(eid, { isWet: true })).toBe('work:preempted hunt')
})

test('with no plan it fails, says what is unmet, and tries again only when the facts change', () => {
  const steps = STEPS.filter(({ name }) => name !== 'hunt')
  const { ai, eid, events, change, report } = villager({ steps, share: false }, { isWet: true })
  events(5)
  expect([ai.statusOf(eid), searchCountsOf(ai).searches]).toEqual([Status.Failure, 2])
  expect(report()).toMatchObject({
    status: 'failed',
    choices: [
      { name: 'eat', state: 'impossible', unmet: ['fed'], missing: ['isOpen'] },
      { name: 'rest', state: 'impossible', unmet: ['rested'], missing: ['!isWet'] },
    ],
  })
  expect(change(eid, { isWet: false })).toBe('sleep')
  expect(report().why).toBe(
    '"rest" is the most pressing goal with a plan, at priority 0, and the cheapest was sleep. "eat" has no plan, for want of isOpen.',
  )
  expect(searchCountsOf(ai).searches).toBe(3)
})

test('costs can depend on the agent, and Infinity rules a step out for as long as it lasts', () => {
  const { ai, spawn, withJobs, events } = workshop()
  const effort = new Map()
  const steps = withJobs([
    { name: 'fish', gives: { fed: true }, cost: (eid) => effort.get(eid) },
    { name: 'beg', gives: { fed: true }, cost: 'gold' },
  ])
  const tree = compile(goap({ goals: GOALS.slice(0, 1), steps }), { blackboard: KEYS })
  const agents = [1, 9, Infinity].map((cost) => {
    const eid = spawn(tree)
    effort.set(eid, cost)
    ai.set(eid, 'gold', cost === Infinity ? cost : 5)
    return eid
  })
  expect(events(2)).toEqual(['fish beg', ''])
  effort.set(agents[2], 1)
  expect(events(1)).toEqual(['fish'])
  effort.set(spawn(tree), -1)
  expect(() => ai.step()).toThrow('the cost of step "fish" must be at least 0, not -1')
})

test('agents in the same situation share one search, whatever else differs', () => {
  const { ai, spawn, withJobs } = workshop()
  const tree = compile(goap({ goals: GOALS, steps: withJobs(STEPS) }), { blackboard: KEYS })
  for (let i = 0; i < 100; i++) {
    const eid = spawn(tree)
    ai.set(eid, 'hunger', 1 + i)
    ai.set(eid, 'isWet', i % 3 === 0)
    ai.set(eid, 'isOpen', i % 2 === 0)
  }
  ai.step()
  expect(searchCountsOf(ai)).toMatchObject({ searches: 2, shared: 98 })
})

test('no step is done twice in one tick, even if its outcome does not stay', () => {
  const { ai, spawn, log, events } = workshop()
  const stuck = new Proxy([0, 0], { set: () => true })
  const steps = [{ name: 'try', gives: { fed: true }, run: effect('try', () => log.push('try')) }]
  const eid = spawn(
    compile(goap({ goals: GOALS.slice(0, 1), steps }), {
      blackboard: { ...KEYS, fed: key.boolean({ column: stuck }) },
    }),
  )
  expect([...events(3), ai.statusOf(eid)]).toEqual(['try', 'try', 'try', Status.Running])
})

/** Its goal cannot be met, which only a search through all 2^n states shows. */
function puzzle(n) {
  const lamps = Array.from({ length: n }, (_, i) => `lamp${i}`)
  const steps = lamps.map((lamp, i) => ({
    name: lamp,
    gives: { [lamp]: `!${lamp}`, [lamps[(i + 1) % n]]: `!${lamps[(i + 1) % n]}` },
  }))
  return {
    lamps,
    steps,
    goal: { name: 'odd', when: lamps.map((lamp, i) => (i ? `!${lamp}` : lamp)).join(' && ') },
  }
}

test('searches keep to the budget, are served in turn, and a hard one holds up no easy one', () => {
  const { ai, spawn, withJobs, after } = workshop()
  const { lamps, steps, goal } = puzzle(10)
  const goals = [{ ...goal, priority: 'gold' }, GOALS[0]]
  const root = goap({ goals, steps: withJobs([...steps, ...STEPS]), budget: 100, share: false })
  const tree = compile(root, { blackboard: { ...KEYS, ...booleans(lamps) } })
  const [hard, ...easy] = Array.from({ length: 101 }, () => spawn(tree))
  ai.set(hard, 'gold', 9)
  ai.step()
  const { work } = searchCountsOf(ai)
  const served = after(40, () => easy.map((eid) => plansOf(ai, eid)[0].status[0]).join(''))
  expect(served.filter((statuses) => !/^r*s*$/.test(statuses))).toEqual([])
  expect([served[1].includes('s'), served.at(-1).includes('s')]).toEqual([true, false])
  expect(searchCountsOf(ai).work - work).toBeLessThan(40 * 250)
  expect([ai.statusOf(hard), plansOf(ai, hard)[0].status]).toEqual([Status.Running, 'searching'])
})

test('a long search ends although its facts keep changing, and the next goal then has its turn', () => {
  const { ai, spawn, withJobs, log } = workshop()
  const { lamps, steps, goal } = puzzle(8)
  const goals = [{ ...goal, priority: 9 }, { ...goal, name: 'again', priority: 8 }, GOALS[0]]
  const root = goap({ goals, steps: withJobs([...steps, ...STEPS]), budget: 4000, share: false })
  const eid = spawn(compile(root, { blackboard: { ...KEYS, ...booleans(lamps) } }))
  for (let step = 0; step < 100; step++) {
    for (const lamp of ['lamp2', 'lamp3']) ai.set(eid, lamp, step % 2 === 0)
    ai.step()
  }
  expect(log).toEqual(['hunt'])
})

test('a search through endless counts gives up at its limit, and says so', () => {
  const steps = [{ name: 'dig', gives: { gold: 'gold + 2' } }]
  const { status, report } = carryOut(
    { steps, goals: [{ name: 'odd', when: 'gold == 7' }], limit: 5000 },
    KEYS,
  )
  expect([status, report.why]).toEqual([
    Status.Failure,
    'There is no plan. The search for "odd" was given up at its limit.',
  ])
})

test.each([
  ['gold / gold', 'has no plan'],
  ['gold + 0.000000001', 'was given up'],
  ['gold - 100000000000000000000', 'was given up'],
])('states that come of %s are told apart, and the search ends', (gold, why) => {
  const steps = [{ name: 'dig', gives: { gold } }]
  const { status, report } = carryOut({ steps, goals: [{ name: 'odd', when: 'gold == 7' }] }, KEYS)
  expect([status, report.why]).toEqual([Status.Failure, expect.stringContaining(why)])
})

test('a report says how often a step is repeated', () => {
  const { spawn, withJobs, change, ai } = workshop()
  const steps = withJobs([{ name: 'dig', gives: { gold: 'gold + 1' } }])
  const eid = spawn(
    compile(goap({ goals: [{ name: 'rich', when: 'gold >= 90' }], steps }), { blackboard: KEYS }),
  )
  change(eid, {})
  expect(plansOf(ai, eid)[0].why).toMatch(/the cheapest was dig 90 times\.$/)
})

test('the devtools say why an agent has its plan', () => {
  const { ai, eid, report } = carryOut({ steps: STEPS, goals: [{ name: 'rich', when: 'gold >= 1' }] }, KEYS)
  const { facts } = describeAgent(ai, inspect(ai), eid, { title: '', facts: {} })
  expect(facts).toContainEqual(['Plan', report.why])
  expect(report.why).toContain('for want of gold >= 1')
})

test('it is pre-empted like any node, and plans afresh afterwards', () => {
  const { spawn, withJobs, job, change } = workshop()
  const steps = withJobs(STEPS)
  const dry = goap({
    goals: [{ name: 'dry', when: '!isWet' }],
    steps: [{ name: 'dry', gives: { isWet: false }, run: job('dry') }],
  })
  const tree = selector(invert(dry), goap({ goals: GOALS, steps }))
  const eid = spawn(compile(tree, { blackboard: KEYS }))
  expect([change(eid, {}), change(eid, { isWet: true })]).toEqual(['hunt', 'hunt:preempted dry'])
  expect(change(eid, { isWet: false, isOpen: true })).toBe('dry:preempted work')
})

const run = wait(1)
test.each([
  [{ goals: [] }, 'the goals must be a list of at least one'],
  [{ goals: [{ name: 'a' }] }, 'goal "a" needs "when"'],
  [{ goals: [{ name: 'a', when: 'fedd' }] }, 'goal "a": unknown key "fedd"'],
  [{ goals: [{ name: 'a', when: 'gold' }] }, 'goal "a": the condition must be of type boolean'],
  [{ goals: [{ name: 'a', when: () => true }] }, 'must be an expression or a boolean key'],
  [{ goals: [{ name: 'a', when: 'fed', priority: [1, 2] }] }, 'cannot be a random range'],
  [{ goals: Array.from({ length: 31 }, (_, i) => ({ name: `g${i}`, when: 'fed' })) }, 'at most 30 goals'],
  [
    {
      steps: [
        { name: 'a', run },
        { name: 'a', run },
      ],
    },
    'step "a" is given twice',
  ],
  [{ steps: [{ name: 'a' }] }, '"run" of step "a" must be a node'],
  [{ steps: [{ name: 'a', run, need: 'fed' }] }, 'step "a": unknown field "need"'],
  [{ steps: [{ name: 'a', run, cost: -1 }] }, 'step "a": the cost must be a number of at least 0'],
  [{ steps: [{ name: 'a', run, needs: 'random() < 0.5' }] }, 'cannot foresee random()'],
  [{ steps: [{ name: 'a', run, gives: { fed: 3 } }] }, 'must be of type boolean'],
  [{ steps: [{ name: 'a', run, gives: { gold: [1, 2] } }] }, 'which a planner can foresee'],
  [{ steps: [{ name: 'a', run, gives: { foe: 'none' } }] }, 'a boolean, an enum or a number'],
  [{ budget: 0 }, 'budget must be a number of at least 1'],
  [{ shared: false }, 'unknown option "shared"'],
])('a malformed domain is refused: %#', (faulty, message) => {
  const options = { goals: GOALS, steps: [{ name: 'eat', gives: { fed: true }, run }], ...faulty }
  expect(() => compile(goap(options), { blackboard: { ...KEYS, foe: key.entity() } })).toThrow(message)
})
