import { removeEntity } from 'bitecs'
import { blackboard, compile, guard, key, parallel, selector, switchOn, wait } from 'bt-ecs'
import { objectives, objectivesOf, roles } from 'bt-ecs/tactics'
import { expect, test } from 'vitest'
import { workshop } from '../planning/support.ts'

const KEYS = blackboard({
  order: key.enum(['none', 'gate', 'wall', 'yard', 'keep'], { scope: 'squad' }),
  isArcher: key.boolean({ scope: 'squad' }),
  skill: key.number({ scope: 'squad', initial: 1 }),
  isAttacked: key.boolean({ scope: 'world' }),
  role: key.enum(['none', 'flank', 'cover']),
  speed: key.number(),
  isFighting: key.boolean({ initial: true }),
})

/** Squads 1 and up, of these sizes, under one commander. */
function castle(list, sizes = [2, 2, 2], options = {}) {
  const shop = workshop()
  const { ai, spawn, world } = shop
  const soldier = compile(wait(Infinity), { blackboard: KEYS })
  const squads = sizes.map((size, i) => Array.from({ length: size }, () => spawn(soldier, { squad: i + 1 })))
  const command = (list) =>
    compile(objectives({ into: 'order', objectives: list, every: 0.1, ...options }), {
      name: 'commander',
      blackboard: KEYS,
    })
  const tree = command(list)
  spawn(tree)
  return {
    ...shop,
    edit: (list) => ai.reload(tree, command(list)),
    kill: (squad) => removeEntity(world, squads[squad - 1].pop()),
    orders(isAttacked?) {
      if (isAttacked !== undefined) ai.setShared(KEYS.isAttacked, isAttacked)
      ai.step()
      return sizes.map((_, i) => ai.getShared(KEYS.order, i + 1)).join(' ')
    },
  }
}

test('squads fill the best objectives first, move up when one opens, and go back when it closes', () => {
  const { orders } = castle([
    { name: 'gate', when: 'isAttacked', capacity: 3 },
    { name: 'wall', maxSquads: 1 },
    { name: 'keep', capacity: 2 },
  ])
  expect([orders(), orders(true), orders(false)]).toEqual([
    'wall keep none',
    'gate wall keep',
    'none wall keep',
  ])
})

test('children outrank their parent, whose capacity and filter cover them', () => {
  const inner = [{ name: 'gate', maxSquads: 1 }]
  const { ai, orders } = castle(
    [{ name: 'wall', capacity: 4, filter: 'isArcher', objectives: inner }, { name: 'keep' }],
    [2, 2, 2, 2],
  )
  for (const squad of [2, 3, 4]) ai.setShared(KEYS.isArcher, true, squad)
  expect(orders()).toBe('keep gate wall keep')
})

test('the best suited squad goes, and stays unless another is clearly better', () => {
  const { ai, orders } = castle([
    { name: 'gate', maxSquads: 1, suits: 'skill' },
    { name: 'keep', suits: (squad) => squad - 1 },
  ])
  const withSkill = (skill, squad) => {
    ai.setShared(KEYS.skill, skill, squad)
    return orders()
  }
  expect([withSkill(2, 3), withSkill(2.1, 2), withSkill(3, 2)]).toEqual([
    'none keep gate',
    'none keep gate',
    'none gate keep',
  ])
})

test('losses exhaust an objective, through an edit too, and its squads fall back', () => {
  const list = [
    {
      name: 'front',
      group: true,
      losses: 2,
      objectives: [
        { name: 'gate', maxSquads: 1 },
        { name: 'wall', maxSquads: 1 },
      ],
    },
    { name: 'keep' },
  ]
  const { ai, orders, kill, edit } = castle(list)
  expect([orders(), kill(3), kill(1), orders()].join('')).toBe('gate wall keepgate wall keep')
  edit([{ name: 'yard', when: false }, ...list])
  kill(2)
  expect(orders()).toBe('keep keep keep')
  expect(objectivesOf(ai)[0].objectives).toMatchObject([
    { name: 'yard', state: 'closed' },
    {
      name: 'front',
      state: 'exhausted',
      lost: 2,
      objectives: [{ name: 'gate', state: 'closed', lost: 1 }, { name: 'wall' }],
    },
    { name: 'keep', state: 'open', squads: [1, 2, 3], strength: 3, lost: 1 },
  ])
  kill(1)
  expect(orders()).toBe('none keep keep')
})

test.each([
  [{}, 'keep gate keep gate'],
  [{ latch: 'on' }, 'keep gate gate gate'],
  [{ latch: 'off' }, 'keep gate keep keep'],
  [{ once: true }, 'keep gate keep keep'],
  [{ atLeast: 3 }, 'keep keep keep keep'],
])('an objective with %o', (options, expected) => {
  const { orders } = castle([{ name: 'gate', when: 'isAttacked', ...options }, { name: 'keep' }], [2])
  expect([false, true, false, true].map(orders).join(' ')).toBe(expected)
})

test('it commands only its own squads, by a strength of your own, and wakes those who watch their order', () => {
  const { ai, orders, spawn, job, log } = castle(
    [{ name: 'gate', when: 'isAttacked', capacity: 1 }],
    [2, 2, 2],
    { squads: [2, 3], filter: (squad) => squad !== 2, strength: 'skill' },
  )
  spawn(compile(switchOn('order', { gate: job('hold') }, job('idle')), { blackboard: KEYS }), { squad: 3 })
  expect([orders(), orders(), orders(true), log]).toEqual([
    'none none none',
    'none none none',
    'none none gate',
    ['idle', 'idle:preempted', 'hold'],
  ])
  expect(ai.squadOf(objectivesOf(ai)[0].commander)).toBe(0)
})

test('a squad that changes sides loses its order, and is then reported by its new commander alone', () => {
  const { ai, orders, spawn } = castle([{ name: 'gate', losses: 1 }], [2, 2], { filter: '!isArcher' })
  orders()
  ai.setShared(KEYS.isArcher, true, 2)
  expect(orders()).toBe('gate none')
  spawn(
    compile(objectives({ into: 'order', filter: 'isArcher', objectives: [{ name: 'gate' }] }), {
      blackboard: KEYS,
    }),
  )
  expect([orders(), orders()]).toEqual(['gate gate', 'gate gate'])
  expect(objectivesOf(ai).map(({ objectives }) => objectives[0].squads)).toEqual([[1], [2]])
})

test.each([
  [{ into: 'role' }, '"into" must be an enum key of scope squad'],
  [{ objectives: [{ name: 'moat' }] }, 'objective "moat" has to be a choice of the key'],
  [{ objectives: [{ name: 'gate', objectives: [{ name: 'gate' }] }] }, 'objective "gate" is given twice'],
  [
    { objectives: [{ name: 'gate', group: true }] },
    'objective "gate": the objectives must be a list of at least one',
  ],
  [{ objectives: [{ name: 'gate', when: 'attacked' }] }, 'objective "gate": unknown key "attacked"'],
  [{ objectives: [{ name: 'gate', losses: -1 }] }, 'losses must be a number of at least 0'],
  [{ squads: [-1] }, 'squads must be a list of whole numbers'],
])('bad objectives are refused: %#', (options, message) => {
  const root = objectives({ into: 'order', objectives: [{ name: 'gate' }], ...options })
  expect(() => compile(root, { blackboard: KEYS })).toThrow(message)
})

test('a squad serves one commander at a time, and another takes it when that one has no use for it or stops', () => {
  const { ai, orders, spawn } = castle([{ name: 'gate', maxSquads: 2, when: '!isAttacked' }])
  const second = compile(objectives({ into: 'order', every: 0.1, objectives: [{ name: 'keep' }] }), {
    blackboard: KEYS,
  })
  const rival = spawn(second)
  expect([orders(), orders()]).toEqual(['gate gate keep', 'gate gate keep'])
  expect([orders(true), orders(false), orders()]).toEqual(Array(3).fill('keep keep keep'))
  ai.attach(rival, compile(wait(Infinity), { name: 'retired', blackboard: KEYS }))
  expect(orders()).toBe('gate gate none')
})

function squad(speeds) {
  const shop = workshop()
  const { ai, spawn, job } = shop
  const cast = [{ name: 'flank', max: 2, score: 'speed' }, { name: 'cover' }]
  const treeOf = (name) =>
    compile(
      guard(
        'isFighting',
        roles(
          { into: 'role', roles: cast, every: 0.3 },
          switchOn('role', { flank: job('flank'), cover: job('cover') }, wait(Infinity)),
        ),
      ),
      { name, blackboard: KEYS },
    )
  const trees = ['archer', 'pikeman'].map(treeOf)
  const members = speeds.map((speed, i) => {
    const eid = spawn(trees[i % 2], { squad: 1 })
    ai.set(eid, 'speed', speed)
    return eid
  })
  return {
    ...shop,
    members,
    after(steps) {
      shop.events(steps)
      return members.map((eid) => (ai.has(eid) ? ai.get(eid, 'role') : '-')).join(' ')
    },
  }
}

test('roles go to the best suited in any tree, and not to the first to ask', () => {
  const { events, after } = squad([1, 2, 9, 0, 5])
  expect(events(3)).toEqual(['', 'cover flank flank', ''])
  expect(after(0)).toBe('cover none flank none flank')
})

test('a role passes on when its holder leaves, dies, changes squad or is clearly bettered', () => {
  const { ai, world, members, after } = squad([1, 2, 9, 0, 5])
  after(5)
  ai.set(members[1], 'speed', 5.2)
  expect(after(5)).toBe('cover none flank none flank')
  ai.set(members[1], 'speed', 6)
  expect(after(5)).toBe('cover flank flank none none')
  ai.set(members[2], 'isFighting', false)
  expect(after(2)).toBe('cover flank none none flank')
  removeEntity(world, members[1])
  expect(after(2)).toBe('flank - none cover flank')
  ai.setSquad(members[4], 2)
  ai.set(members[3], 'speed', 1)
  expect(after(2)).toBe('flank - none flank flank')
})

test("two nodes of one commander leave each other's squads alone", () => {
  const { ai, spawn } = workshop()
  for (const squad of [1, 2]) spawn(compile(wait(Infinity), { blackboard: KEYS }), { squad })
  ai.setShared(KEYS.isArcher, true, 1)
  const command = (filter, name) =>
    objectives({ into: 'order', filter, objectives: [{ name: 'keep', when: 'isAttacked' }, { name }] })
  spawn(compile(parallel(command('isArcher', 'wall'), command('!isArcher', 'gate')), { blackboard: KEYS }))
  for (const orders of [
    ['wall', 'gate'],
    ['keep', 'keep'],
  ]) {
    for (let step = 0; step < 30; step++) ai.step()
    expect([1, 2].map((squad) => ai.getShared(KEYS.order, squad))).toEqual(orders)
    ai.setShared(KEYS.isAttacked, true)
  }
})

test.each(['reload', 'restore'])('whoever a %s cuts out of roles gives the role up', (how) => {
  const { ai, spawn } = workshop()
  const crew = roles({ into: 'role', roles: [{ name: 'flank', score: 'speed' }] }, wait(Infinity))
  const [old, edited] = [crew, selector(guard('speed < 5', crew), wait(Infinity))].map((root) =>
    compile(root, { blackboard: KEYS, name: 'crew' }),
  )
  const all = [spawn(old), spawn(old)]
  for (const [i, speed] of [9, 1].entries()) ai.set(all[i], KEYS.speed, speed)
  const rolesAfterAWhile = () => {
    for (let step = 0; step < 10; step++) ai.step()
    return all.map((eid) => ai.get(eid, KEYS.role))
  }
  expect(rolesAfterAWhile()).toEqual(['flank', 'none'])
  if (how === 'reload') ai.reload(old, edited)
  else ai.restore(ai.snapshot(), { trees: [edited] })
  expect(rolesAfterAWhile()).toEqual(['none', 'flank'])
})
