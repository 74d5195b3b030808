import { addEntity, createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { goap, htn, plansOf, searchCountsOf } from 'bt-ecs/planning'
import { query } from 'bt-ecs/tactics'
import { Context, DomainBuilder, EffectType, TaskStatus } from 'htn-ai'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { allocationOf, time, type Work } from '../harness/timing.ts'
import { AGENTS, changeWorld } from '../trees/game.ts'
import { soldier } from '../trees/soldiers.ts'
import { checkPlan, FACTS, STARTS, STEPS, TASKS } from './smithy.ts'

/** Some work, how many things each step of it does, and a check that it has done them. */
interface Contest extends Work {
  readonly each: number
  /** It may return a checksum, which those who are compared have to share. */
  check(steps: number): unknown
}

const blackboard = bt.blackboard(Object.fromEntries(FACTS.map((fact) => [fact, bt.key.boolean()])))
const all = (facts: string[]) => facts.join(' && ') || undefined
const steps = STEPS.map((step) => ({ ...step, needs: all(step.needs), run: bt.wait(Infinity) }))
const goals = [{ name: 'dine', when: 'fed' }]
const tasks = Object.entries(TASKS).map(([name, methods]) => ({
  name,
  methods: methods.map((method) => ({ ...method, needs: all(method.needs) })),
}))

function crowdOf(root: bt.Node, count: number, keys: bt.Schema = blackboard) {
  const ai = bt.createBehaviorSystem(createWorld())
  const tree = bt.compile(root, { blackboard: keys })
  for (let i = 0; i < count; i++) ai.attach(addEntity(ai.world), tree)
  return ai
}

function expectCount(what: string, count: number, expected: number): void {
  if (count !== expected) throw new Error(`${count} ${what}, not ${expected}`)
}

function smiths(root: bt.Node, count: number) {
  const ai = crowdOf(root, count)
  const starts = new Uint8Array(count + 1)
  function restart(eid: number, start: number): void {
    starts[eid] = start
    for (const fact of FACTS) ai.set(eid, fact, STARTS[start].includes(fact))
  }
  for (let eid = 1; eid <= count; eid++) restart(eid, eid % STARTS.length)
  function checkPlans(): void {
    for (let eid = 1; eid <= count; eid += 13)
      checkPlan(
        starts[eid],
        plansOf(ai, eid)[0].steps.map(({ name }) => name),
      )
  }
  return { ai, starts, restart, checkPlans }
}

/** The planner is stopped in every tick, so each tick enters it, searches, starts a step and stops that again. */
function ownPlanner(planner: bt.Node): Contest {
  const each = 1000
  const { ai, checkPlans } = smiths(
    bt.parallel(
      { success: 'one' },
      planner,
      bt.effect('stop', () => {}),
    ),
    each,
  )
  return {
    each,
    step: () => ai.step(),
    check(steps) {
      checkPlans()
      expectCount('searches', searchCountsOf(ai).searches, steps * each)
    },
  }
}

/** In each step, a twentieth of the agents are put into another situation, off the clock, and plan again. */
function planningCrowd(share: boolean): Contest {
  const { ai, starts, restart, checkPlans } = smiths(goap({ goals, steps, share, budget: Infinity }), AGENTS)
  const asked = () => searchCountsOf(ai).searches + searchCountsOf(ai).shared
  let turn = 0
  ai.step()
  return {
    each: AGENTS,
    prepare() {
      for (let eid = 1 + (turn++ % 20); eid <= AGENTS; eid += 20)
        restart(eid, (starts[eid] + 1) % STARTS.length)
    },
    step: () => ai.step(),
    check(steps) {
      checkPlans()
      expectCount('plans', asked(), AGENTS + (steps * AGENTS) / 20)
    },
  }
}

type Builder = DomainBuilder<Context>

function addNeeds(builder: Builder, needs: string[]): void {
  for (const fact of needs) builder.condition(fact, (context) => context.hasState(fact))
}

function addStep(builder: Builder, { needs, gives }: (typeof STEPS)[number]): void {
  addNeeds(builder, needs)
  builder.do(() => TaskStatus.Continue)
  for (const [fact, value] of Object.entries(gives))
    builder.effect(fact, EffectType.PlanOnly, (context, type) =>
      context.setState(fact, Number(value), false, type ?? undefined),
    )
  builder.end()
}

function addItem(builder: Builder, name: string): void {
  const step = STEPS.find((each) => each.name === name)
  if (step) {
    addStep(builder.action(name), step)
    return
  }
  builder.select(name)
  for (const method of TASKS[name]) {
    addNeeds(builder.sequence(name), method.needs)
    for (const item of method.do) addItem(builder, item)
    builder.end()
  }
  builder.end()
}

/** It only finds plans: nothing is run. */
function htnAi(each: number, define: (builder: Builder) => void): Contest {
  const builder = new DomainBuilder<Context>('smithy')
  define(builder)
  const domain = builder.build()
  const contexts = STARTS.map((start) => {
    const context = new Context(Object.fromEntries(FACTS.map((fact) => [fact, Number(start.includes(fact))])))
    context.init()
    return context
  })
  const plans: { Name: string }[][] = []
  return {
    each,
    step() {
      for (let i = 0; i < each; i++)
        plans[i % STARTS.length] = domain.findPlan(contexts[i % STARTS.length]).plan
    },
    check() {
      for (const start of STARTS.keys())
        checkPlan(
          start,
          plans[start].map(({ Name }) => Name),
        )
    },
  }
}

const [ASKERS, FOES, CANDIDATES] = [2000, 1000, 50]

/** Each asker picks the nearest and weakest of 50 foes who are alive, with inertia. A few foes change in each step. */
function targeting(isByHand: boolean): Contest {
  const size = ASKERS + FOES + 1
  const draw = (seed: number) => (mix(seed) >>> 8) / 2 ** 24
  const [x, y, health] = [1, 2, 3].map((salt) =>
    Float32Array.from({ length: size }, (_, eid) => 100 * draw(3 * eid + salt)),
  )
  const lists = Array.from({ length: FOES / CANDIDATES }, (_, list) =>
    Array.from({ length: CANDIDATES }, (_, i) => ASKERS + 1 + list * CANDIDATES + i),
  )
  const distance = (foe: number, eid: number) =>
    Math.sqrt((x[foe] - x[eid]) * (x[foe] - x[eid]) + (y[foe] - y[eid]) * (y[foe] - y[eid]))
  const choose = query({
    into: 'target',
    from: (eid) => lists[eid % lists.length],
    filters: [(foe) => health[foe] > 20],
    scores: [
      { value: distance, from: 150, to: 0, curve: 'quadratic' },
      { value: (foe) => health[foe], from: 200, to: 0 },
    ],
  })
  const ai = crowdOf(choose, ASKERS, { target: bt.key.entity() })
  for (let i = 0; i < FOES; i++) addEntity(ai.world)
  const target = new Int32Array(size)
  function byHand(): void {
    for (let eid = 1; eid <= ASKERS; eid++) {
      const foes = lists[eid % lists.length]
      let best = 0
      let winner = 0
      for (let i = 0; i < foes.length; i++) {
        const foe = foes[i]
        if (!(health[foe] > 20)) continue
        const near = Math.min(Math.max((distance(foe, eid) - 150) / -150, 0), 1)
        const weak = Math.min(Math.max((health[foe] - 200) / -200, 0), 1)
        const score = (foe === target[eid] ? 1.1 : 1) * (near * near) * weak
        if (score <= best) continue
        best = score
        winner = foe
      }
      target[eid] = winner
    }
  }
  let draws = 1e6
  return {
    each: ASKERS,
    prepare() {
      for (let i = 0; i < FOES / 20; i++)
        health[ASKERS + 1 + Math.floor(draw(draws++) * FOES)] = 100 * draw(draws++)
    },
    step: isByHand ? byHand : () => ai.step(),
    check: () =>
      ai
        .agents()
        .reduce((sum, eid) => mix(sum + (isByHand ? target[eid] : ai.get<number>(eid, 'target'))), 0),
  }
}

export const CONTESTS = {
  goap: () => ownPlanner(goap({ goals, steps, share: false, budget: Infinity })),
  htn: () => ownPlanner(htn({ tasks, steps, budget: Infinity })),
  theirGoap: () =>
    htnAi(16, (builder) => {
      builder.goapSequence('dine', { fed: 1 })
      for (const step of STEPS)
        addStep(
          builder.goapAction(step.name, () => step.cost),
          step,
        )
      builder.end()
    }),
  theirHtn: () => htnAi(1000, (builder) => addItem(builder, 'dine')),
  crowd: () => planningCrowd(true),
  crowdApart: () => planningCrowd(false),
  tree(): Contest {
    const ai = crowdOf(soldier.tree, AGENTS, soldier.blackboard ?? {})
    return {
      each: AGENTS,
      prepare: changeWorld,
      step: () => ai.step(),
      check: () => expectCount('nodes', ai.trees[0].nodes.length, 40),
    }
  },
  query: () => targeting(false),
  queryByHand: () => targeting(true),
}

export default function contestant({ name, steps }: { name: keyof typeof CONTESTS; steps: number }) {
  const contest = CONTESTS[name]()
  let taken = 0
  const work = {
    prepare: contest.prepare,
    step() {
      taken++
      contest.step()
    },
  }
  const { median } = time(work, steps, steps)
  const checksum = contest.check(taken)
  return { nanoseconds: (1e6 * median) / contest.each, bytes: allocationOf(work, 11), checksum }
}
