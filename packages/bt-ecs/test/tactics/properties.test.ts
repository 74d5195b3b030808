import { addEntity, createWorld, removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { backchain, goap, htn, searchCountsOf } from 'bt-ecs/planning'
import {
  claim,
  claimsOf,
  holdersOf,
  objectives,
  objectivesOf,
  otherHolders,
  query,
  roles,
} from 'bt-ecs/tactics'
import { expect, test } from 'vitest'
import { booleans, dice } from '../planning/support.ts'

const SEEDS = 10 * Number(process.env.PROPERTY_SCALE ?? 1)
const STEPS = 70
const FLAGS = ['a', 'b', 'c', 'd', 'e', 'f', 'g']
const KEYS = bt.blackboard({
  ...booleans(FLAGS),
  n: bt.key.number(),
  urge: bt.key.number(),
  bed: bt.key.entity(),
  role: bt.key.enum(['none', 'lead', 'aid']),
  order: bt.key.enum(['none', 'x', 'y', 'z'], { scope: 'squad' }),
  alarm: bt.key.boolean({ scope: 'world' }),
})
const MAX = 2

/** A leaf that logs its runs, lasts for a while, may fail, and now and then removes someone or something. */
const job = (name) =>
  bt.action(name, {
    start: (eid, { world }) => world.note(eid, `+${name}`),
    tick(eid, { world, random }) {
      const luck = random()
      if (luck < 0.01) world.remove(luck < 0.005 ? eid : world.ai.get(eid, 'bed'))
      if (luck > 0.995) throw new Error('mishap')
      return luck < 0.1 ? bt.Status.Failure : luck < 0.4 ? bt.Status.Success : bt.Status.Running
    },
    stop(eid, { world, random }) {
      world.note(eid, `-${name}`)
      if (random() < 0.02) world.remove(world.ai.get(eid, 'bed'))
    },
  })

/** Trees of one seed differ from one `edit` to the next in a few places. */
function randomTree(seed, edit) {
  const roll = dice(seed)
  const isEdited = dice(seed + 1000 * edit)
  const flag = () => (roll(4) ? '' : '!') + FLAGS[roll(FLAGS.length)]
  let names = 0
  const steps = (depth) =>
    Array.from({ length: depth > 1 ? 3 : 10 }, (_, i) => ({
      name: `s${i}`,
      needs: [flag(), undefined, undefined, 'n >= 1'][roll(4)],
      gives: {
        [FLAGS[i % FLAGS.length]]: true,
        ...[{ n: 'min(n + 1, 3)' }, { [FLAGS[roll(FLAGS.length)]]: false }, {}][roll(3)],
      },
      cost: [1 + Number(isEdited(9) === 0), 2, 'urge'][roll(3)],
      run: node(depth + 2),
    }))
  const search = () => ({ budget: [30, 1500, undefined][roll(3)] })
  function node(depth) {
    const inner = () => node(depth + 1)
    const name = `${names++}${isEdited(12) ? '' : ' edited'}`
    if (depth > 3) return [job(name), bt.wait(0.2 + roll(9) / 10)][roll(2)]
    const findBed = query({
      into: 'bed',
      from: (_, { world }) => world.beds,
      filters: roll(2) ? [{ value: otherHolders(), max: 1 }] : [],
      variety: 1,
    })
    return [
      () =>
        goap({
          ...search(),
          share: roll(2) === 0,
          goals: ['urge', 1].map((priority, i) => ({
            name: `g${i}`,
            priority,
            when: [flag(), flag(), flag(), flag()].join(' && '),
          })),
          steps: steps(depth),
        }),
      () =>
        htn({
          ...search(),
          tasks: [
            {
              name: 't',
              methods: [{ needs: flag(), do: ['u', 's0'], later: ['t'] }, { do: ['s1', 'u'] }, { do: ['u'] }],
            },
            { name: 'u', methods: [{ score: 'urge', do: ['s2'] }, { do: ['s0', 's1'] }] },
          ],
          steps: steps(depth),
        }),
      () =>
        backchain({
          goal: 'a',
          steps: [
            { name: 'x', needs: 'b', gives: { a: true }, run: inner() },
            { name: 'y', gives: { b: true }, run: inner() },
          ],
        }),
      () => bt.memorySequence(findBed, claim({ target: 'bed', max: MAX, priority: 'urge' }, inner())),
      () => claim({ target: 'bed', max: MAX, priority: roll(3) }, inner()),
      () => bt.limit({ max: MAX, scope: 'world', pool: 'gate' }, inner()),
      () => bt.selector(bt.guard([flag(), 'role == lead', 'order == x'][roll(3)], inner()), inner()),
      () => bt.parallel(inner(), inner()),
    ][depth === 0 ? seed % 2 : roll(8)]()
  }
  const cast = [
    { name: 'lead', score: 'urge' },
    { name: 'aid', max: 2 + Number(isEdited(4) === 0) },
  ]
  const root = bt.selector(
    bt.guard('alarm && g', node(1)),
    roles({ into: 'role', roles: cast }, bt.repeat(Infinity, bt.forceSuccess(bt.parallel(node(0), node(1))))),
  )
  const list = [
    { name: 'x', when: 'alarm', maxSquads: 1, losses: 2 },
    { name: 'y', capacity: 4 + edit },
    { name: 'z' },
  ]
  return [root, objectives({ into: 'order', objectives: list })].map((each, i) =>
    bt.compile(each, { name: `tree ${i}`, blackboard: KEYS }),
  )
}

/** Plays a seed. `meddle` is called between steps, and must change nothing that is logged. */
function play(seed, versions, meddle = (_game, _step) => {}) {
  const log = []
  const world = createWorld({ beds: [], open: new Map() })
  const errors = []
  const newSystem = () =>
    bt.createBehaviorSystem(world, {
      onError: (error) => error.cause.message === 'mishap' || errors.push(error),
    })
  const game = { world, log, trees: versions[0], newSystem, isQuiet: false }
  world.ai = newSystem()
  world.note = (eid, event) => {
    if (game.isQuiet) return
    log.push(`${world.ai.steps} ${eid} ${event}`)
    const run = `${eid} ${event.slice(1)}`
    world.open.set(run, (world.open.get(run) ?? 0) + (event[0] === '+' ? 1 : -1))
  }
  world.remove = (eid) => {
    if (game.isQuiet || eid === 0) return
    world.beds = world.beds.filter((bed) => bed !== eid)
    removeEntity(world, eid)
  }
  const roll = dice(seed)
  const commander = addEntity(world)
  world.ai.attach(commander, game.trees[1])
  const members = () =>
    world.ai
      .agents()
      .filter((eid) => eid !== commander)
      .sort((a, b) => a - b)
  for (let step = 0; step < STEPS; step++) {
    const { ai } = world
    while (world.beds.length < 2) world.beds.push(addEntity(world))
    while (ai.size < 11) ai.attach(addEntity(world), game.trees[0], { squad: 1 + roll(3) })
    for (let change = 0; change < 3; change++) {
      const eid = members()[roll(members().length)]
      const bed = world.beds[roll(2)] ?? 0
      ;[
        () => ai.set(eid, FLAGS[roll(FLAGS.length)], roll(2) === 0),
        () => ai.set(eid, FLAGS[roll(FLAGS.length)], false),
        () => ai.set(eid, 'urge', roll(4)),
        () => ai.set(eid, 'bed', bed),
        () =>
          [
            () => world.remove(eid),
            () => world.remove(bed),
            () => ai.detach(eid),
            () => ai.setSquad(eid, 1 + roll(3)),
            () => ai.setShared(KEYS.alarm, roll(2) === 0),
          ][roll(5)](),
      ][roll(5)]()
    }
    if (step % 25 === 24) {
      const next = versions[(step + 1) / 25]
      ai.reload(new Map(game.trees.map((tree, i) => [tree, next[i]])))
      game.trees = next
    }
    meddle(game, step)
    world.ai.step()
    log.push(
      JSON.stringify([
        members().map((eid) => ['role', 'order', 'bed', 'n'].map((name) => world.ai.get(eid, name))),
        objectivesOf(world.ai),
      ]),
    )
  }
  expect(errors).toEqual([])
  return game
}

const cases = Array.from({ length: SEEDS }, (_, i) => [
  i + 1,
  [0, 1, 2].map((edit) => randomTree(i + 1, edit)),
])

test('through edits and removals, every run ends once, and no claim leaks or overflows', () => {
  const tally = { claims: 0, waiting: 0 }
  for (const [seed, versions] of cases) {
    const { world, trees } = play(seed, versions, ({ world: { ai, beds } }) => {
      const inspector = inspect(ai)
      const claims = claimsOf(ai)
      for (const { agent, node } of claims)
        expect(inspector.nodesOf(agent), `seed ${seed}`).toContainEqual(
          expect.objectContaining({ node, running: true }),
        )
      for (const bed of beds) {
        const holders = [...new Set(claims.filter(({ target }) => target === bed).map(({ agent }) => agent))]
        expect([holdersOf(ai, bed), holders.length <= MAX], `seed ${seed}`).toEqual([
          holders.sort((a, b) => a - b),
          true,
        ])
      }
      for (const eid of ai.agents()) inspector.plansOf(eid)
      inspector.dispose()
      tally.claims += claims.length
      tally.waiting += searchCountsOf(ai).waiting
    })
    const { ai } = world
    for (const eid of ai.agents()) ai.detach(eid)
    expect(
      [...world.open].filter(([, count]) => count !== 0),
      `seed ${seed}`,
    ).toEqual([])
    expect(
      world.beds.flatMap((bed) => holdersOf(ai, bed)),
      `seed ${seed}`,
    ).toEqual([])
    const probe = bt.compile(bt.limit({ max: 1, scope: 'world', pool: 'gate' }, bt.wait(1)))
    const eid = addEntity(world)
    ai.attach(eid, probe)
    ai.step()
    expect([ai.statusOf(eid), trees.length], `seed ${seed}`).toEqual([bt.Status.Running, 2])
  }
  expect(Math.min(tally.claims, tally.waiting)).toBeGreaterThan(100)
})

test('a run is the same if it is restored into a new system every few steps, or nobody ever sleeps', () => {
  for (const [seed, versions] of cases) {
    const { log } = play(seed, versions)
    const restored = play(seed, versions, (game, step) => {
      if ((step + seed) % 11) return
      const { world } = game
      const bytes = world.ai.snapshot()
      game.isQuiet = true
      world.ai.dispose()
      game.isQuiet = false
      world.ai = game.newSystem()
      world.ai.restore(bytes, { trees: game.trees })
    })
    expect(restored.log, `seed ${seed}`).toEqual(log)
    const awake = play(seed, versions, ({ world: { ai } }) => {
      for (const eid of ai.agents()) ai.endSleep(eid)
    })
    expect(awake.log, `seed ${seed}`).toEqual(log)
  }
})
