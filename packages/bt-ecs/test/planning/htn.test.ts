import { compile, key, Status, wait } from 'bt-ecs'
import { htn, plansOf, searchCountsOf } from 'bt-ecs/planning'
import { expect, test } from 'vitest'
import { booleans, carryOut, workshop } from './support.ts'

const KEYS = {
  ...booleans(['seesFoe', 'hasGun', 'hasCar', 'isThere']),
  ammo: key.number(),
  fear: key.number(),
}
const STEPS = [
  ...['pack', 'walk', 'rest', 'punch', 'hide'].map((name) => ({ name })),
  { name: 'drive', needs: 'hasCar' },
  { name: 'load', gives: { ammo: 'ammo + 1' } },
  { name: 'shoot', needs: 'hasGun && ammo >= 2', gives: { ammo: 0 } },
]
const TASKS = [
  {
    name: 'live',
    methods: [
      { name: 'fight', needs: 'seesFoe', do: ['attack'] },
      { name: 'roam', do: ['pack', 'travel', 'rest'] },
    ],
  },
  { name: 'travel', methods: [{ do: ['drive'] }, { do: ['walk'] }] },
  { name: 'attack', methods: [{ do: ['reload', 'shoot'] }, { do: ['punch'] }] },
  { name: 'reload', methods: [{ needs: 'ammo >= 2' }, { needs: 'ammo < 2', do: ['load', 'reload'] }] },
]

function soldier(tasks = TASKS, start = {}, options = {}) {
  const shop = workshop()
  const eid = shop.spawn(
    compile(htn({ tasks, steps: shop.withJobs(STEPS), ...options }), { blackboard: KEYS }),
  )
  return { ...shop, eid, first: shop.change(eid, start), report: () => plansOf(shop.ai, eid)[0] }
}

test('it recurses, and goes back to the next method when a later step is impossible', () => {
  const options = { tasks: TASKS, steps: STEPS }
  expect(carryOut(options, KEYS, { seesFoe: true, hasGun: true }).done).toEqual(['load', 'load', 'shoot'])
  expect(carryOut({ ...options, root: 'attack' }, KEYS, { ammo: 2 }).report.steps).toMatchObject([
    { name: 'punch' },
  ])
})

test('a running plan gives way to a better method, without doing again what is done', () => {
  const { eid, first, finish, change, report } = soldier()
  expect([first, finish(eid)]).toEqual(['pack', 'walk'])
  expect(report().why).toBe(
    'The best methods that work are "live: roam" and "travel: 1". "live: fight" has no plan, for want of seesFoe. "travel: 0" has no plan, for want of hasCar.',
  )
  expect([change(eid, { hasCar: true }), finish(eid)]).toEqual(['walk:preempted drive', 'rest'])
  expect(change(eid, { seesFoe: true, hasGun: true })).toBe('rest:preempted load')
})

test('and never to a worse or an equal one', () => {
  const { ai, eid, first, finish, change } = soldier(TASKS, { seesFoe: true, hasGun: true })
  expect([first, change(eid, { seesFoe: false }), change(eid, { hasCar: true })]).toEqual(['load', '', ''])
  expect([finish(eid), finish(eid), finish(eid), ai.statusOf(eid)]).toEqual([
    'load',
    'shoot',
    '',
    Status.Success,
  ])
})

test('a plan that breaks, or whose step fails, is made afresh', () => {
  const { eid, finish, change } = soldier(TASKS, { hasCar: true })
  expect([finish(eid), finish(eid, Status.Failure)]).toEqual(['drive', 'drive:failure pack'])
  expect([finish(eid), change(eid, { seesFoe: true, hasGun: true })]).toEqual(['walk', 'walk:preempted load'])
  expect(change(eid, { hasGun: false, ammo: 2 })).toBe('load:preempted punch')
})

test('scored methods go by score, with inertia', () => {
  const tasks = [{ name: 'act', methods: [{ do: ['punch'] }, { score: 'fear', do: ['hide'] }] }]
  const { eid, first, change } = soldier(tasks, {}, { inertia: 0.5 })
  expect([first, change(eid, { fear: 1.4 }), change(eid, { fear: 2 })]).toEqual([
    'punch',
    '',
    'punch:preempted hide',
  ])
  expect([change(eid, { fear: 0.8 }), change(eid, { fear: 0.5 })]).toEqual(['', 'hide:preempted punch'])
})

test('a partial plan is finished when the agent gets there, by the facts of that time', () => {
  const trip = { name: 'trip', methods: [{ do: ['pack'], later: ['travel'] }] }
  const { eid, finish, change, report } = soldier([
    { name: 'day', methods: [{ do: ['trip', 'rest'] }] },
    trip,
    TASKS[1],
  ])
  expect(report()).toMatchObject({ steps: [{ name: 'pack' }], isPartial: true })
  expect([change(eid, { hasCar: true }), finish(eid), finish(eid)]).toEqual(['', 'drive', 'rest'])
})

test('it fails if the rest cannot be planned, and then begins again', () => {
  const { ai, eid, finish, events } = soldier([
    { name: 'trip', methods: [{ do: ['pack'], later: ['drive'] }] },
  ])
  expect([finish(eid), ai.statusOf(eid), ...events(1)]).toEqual(['', Status.Failure, 'pack'])
})

test('a task can go on for ever through `later`', () => {
  const tasks = [{ name: 'shift', methods: [{ do: ['load'], later: ['shift'] }] }]
  const { done, status } = carryOut({ tasks, steps: STEPS }, KEYS)
  expect([done.length, status]).toEqual([5000, Status.Running])
})

test('with no plan it fails, and searches again only when the facts change', () => {
  const { ai, eid, events, change, report } = soldier([{ name: 'go', methods: [{ do: ['pack', 'drive'] }] }])
  events(3)
  expect([ai.statusOf(eid), searchCountsOf(ai).searches]).toEqual([Status.Failure, 1])
  expect(report().choices).toMatchObject([{ state: 'impossible', missing: ['hasCar'] }])
  expect(change(eid, { hasCar: true })).toBe('pack')
})

test('a recursion that the facts never end is an error that names the task', () => {
  const tasks = [{ name: 'arm', methods: [{ needs: 'hasGun' }, { do: ['load', 'arm'] }] }]
  expect(() => carryOut({ tasks, steps: STEPS }, KEYS)).toThrow('task "arm" seems to recurse for ever')
})

test('a search that goes back and forth too often is given up', () => {
  const tasks = [
    { name: 'all', methods: [{ do: [...Array(40).fill('either'), 'drive'] }] },
    { name: 'either', methods: [{ do: ['walk'] }, { do: ['rest'] }] },
  ]
  const { status, report } = carryOut({ tasks, steps: STEPS }, KEYS)
  expect([status, report.choices[0].state]).toEqual([Status.Failure, 'given up'])
})

const task = (name, ...items) => ({ name, methods: [{ do: items }] })
test.each([
  [{ tasks: [task('a', 'walk', 'b'), task('b', 'a')] }, 'task "a" recurses for ever: a > b > a'],
  [{ tasks: [{ name: 'a', methods: [{ later: ['a'] }] }] }, 'task "a" recurses for ever'],
  [{ tasks: [task('a', 'wlak')] }, 'task "a": unknown task or step "wlak"'],
  [{ tasks: [task('walk')] }, '"walk" names both a task and a step'],
  [{ tasks: [{ name: 'a', methods: [] }] }, 'task "a": methods must be a list of 1 to 256'],
  [{ tasks: [{ name: 'a', methods: [{ do: 'walk' }] }] }, '"do" must be a list of names'],
  [{ tasks: [{ name: 'a', methods: [{ needs: 'x' }] }] }, 'method 0 of task "a": unknown key "x"'],
  [{ tasks: [task('a')], root: 'b' }, 'unknown task "b"'],
])('a malformed domain is refused: %#', (options, message) => {
  expect(() => compile(htn({ ...options, steps: [{ name: 'walk', run: wait(1) }] }))).toThrow(message)
})
