import * as sim from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { addEntity, createWorld } from 'bitecs'
import * as bt from 'bt-ecs'
import { goap, searchCountsOf } from 'bt-ecs/planning'
import { claim, claimsOf, objectives, objectivesOf, query, roles } from 'bt-ecs/tactics'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { allocationOf, timed, type Work } from '../harness/timing.ts'

/** Some work for so many agents, and a count that shows it being done. */
type Load = (agents: number) => Work & { done(): number }

const KEYS = bt.blackboard({
  target: bt.key.entity(),
  to: bt.key.vector(),
  skill: bt.key.number(),
  wood: bt.key.number(),
  hasAxe: bt.key.boolean(),
  role: bt.key.enum(['none', 'lead', 'aid']),
  order: bt.key.enum(['none', 'gate', 'yard'], { scope: 'squad' }),
})
const draw = (seed: number) => (mix(seed) >>> 8) / 2 ** 24
const compile = (root: bt.Node) => bt.compile(root, { blackboard: KEYS })

function agentsOf(root: bt.Node, count: number, squadSize = Infinity) {
  const ai = bt.createBehaviorSystem(createWorld())
  const tree = compile(root)
  for (let i = 0; i < count; i++) {
    const eid = addEntity(ai.world)
    ai.attach(eid, tree, { squad: 1 + Math.floor(i / squadSize) })
    ai.set(eid, KEYS.skill, draw(i))
  }
  return ai
}

/** Everyone wants a place at some entities, which have room for half of them, and keeps it for about a second. */
function claimants(count: number, targets: number, priority: bt.Amount) {
  const use = claim({ target: 'target', max: count / targets / 2, priority }, bt.wait([0.5, 1.5]))
  const ai = agentsOf(use, count)
  const things = Array.from({ length: targets }, () => addEntity(ai.world))
  for (const eid of ai.agents()) ai.set(eid, KEYS.target, things[eid % targets])
  return { step: () => ai.step(), done: () => claimsOf(ai).length }
}

/** Bodies that stand among pillars, one to 10 m², with a bench for every ten. */
function town(count: number, root: bt.Node | undefined, modules: sim.CrowdModule[] = []) {
  const side = Math.round(Math.sqrt(10 * count))
  const spot = (seed: number) => 4 * Math.floor((draw(seed) * (side - 4)) / 4) + 1.5 + 2 * draw(~seed)
  const point = (seed: number) => ({ x: spot(2 * seed), y: spot(2 * seed + 1) })
  const bench = { kind: 'bench', facing: { x: 0, y: 1 }, radius: 1, capacity: 1 }
  const places = Array.from({ length: count / 10 }, (_, i) => ({
    ...bench,
    name: `${i}`,
    ...point(count + i),
  }))
  const map = sim.createCellMap({ width: side, height: side, features: { places } })
  for (let y = 0; y < side; y += 8)
    for (let x = 0; x < side; x += 8) map.setWall({ x, y, width: 1, height: 1 }, true)
  const position = { x: new Float32Array(count + 1), y: new Float32Array(count + 1) }
  const crowd = sim.createCrowdSystem(createWorld(), { map, position, modules })
  const tree = root && compile(root)
  const entities = Array.from({ length: count }, (_, i) => {
    const eid = addEntity(crowd.world)
    crowd.add(eid, { position: point(i) })
    if (tree) crowd.ai.attach(eid, tree)
    return eid
  })
  const countWhere = (test: (eid: number) => unknown) => () => entities.filter(test).length
  return { crowd, entities, countWhere, step: () => crowd.step() }
}

/** Each asks about once a second. */
function askers(count: number, root: bt.Node) {
  const { crowd, step, countWhere } = town(count, bt.memorySequence(bt.wait([0.5, 1.5]), root))
  return { step, done: countWhere((eid) => crowd.ai.get(eid, KEYS.target) || crowd.ai.get(eid, KEYS.to).x) }
}

function scene(name: 'village' | 'siege', people: number) {
  const { crowd } = scenes[name].create({ people })
  return { step: () => crowd.step(), done: () => crowd.size }
}

const { distance, isCoverFrom, isInSight, neighbours, placesNear, pointsNear, routeDistance } =
  sim.queryLeaves
const nearest = (value: bt.Node) => [{ value, from: 60, to: 0 }]

export const LOADS = {
  'goap, with counts and a cost for each agent'(count) {
    const job = bt.wait([0.5, 1.5])
    const steps = [
      { name: 'fetch', gives: { hasAxe: true }, cost: 2, run: job },
      { name: 'fell', needs: 'hasAxe', gives: { wood: 'wood + 3' }, cost: '1 + 9 * skill', run: job },
      { name: 'gather', gives: { wood: 'wood + 1' }, cost: 2, run: job },
    ]
    const planner = goap({ goals: [{ name: 'stock', when: 'wood >= 6' }], steps })
    const ai = agentsOf(bt.memorySequence(planner, bt.set('wood', 0), bt.set('hasAxe', false)), count)
    return { step: () => ai.step(), done: () => searchCountsOf(ai).searches }
  },
  'claims, on an entity for every ten': (count) => claimants(count, count / 10, 0),
  'claims, all on one entity': (count) => claimants(count, 1, 0),
  'claims, all on one entity, by priority': (count) => claimants(count, 1, 'skill'),
  'roles, in squads of ten'(count) {
    const cast = [
      { name: 'lead', score: 'skill' },
      { name: 'aid', max: 2 },
    ]
    const drift = bt.repeat(Infinity, bt.memorySequence(bt.wait([1, 3]), bt.set('skill', 'random()')))
    const ai = agentsOf(roles({ into: 'role', roles: cast }, drift), count, 10)
    return {
      step: () => ai.step(),
      done: () => ai.agents().filter((eid) => ai.get(eid, KEYS.role) !== 'none').length,
    }
  },
  'objectives, with a commander for every ten squads of ten'(count) {
    const ai = agentsOf(bt.guard('order != none', bt.wait(Infinity)), count, 10)
    const list = [{ name: 'gate', capacity: 40 }, { name: 'yard' }]
    for (let first = 1; first <= count / 10; first += 10) {
      const squads = Array.from({ length: 10 }, (_, i) => first + i)
      const root = objectives({ into: 'order', objectives: list, squads })
      ai.attach(addEntity(ai.world), bt.compile(root, { name: `commander ${first}`, blackboard: KEYS }))
    }
    return {
      step: () => ai.step(),
      done: () => objectivesOf(ai).flatMap(({ objectives }) => objectives[0].squads).length,
    }
  },
  'a query for the nearest neighbour in sight': (count) =>
    askers(
      count,
      query({
        into: 'target',
        from: neighbours.with({ radius: 10 }),
        filters: [isInSight],
        scores: nearest(distance),
      }),
    ),
  'a query for the nearest place': (count) =>
    askers(
      count,
      query({
        into: 'to',
        from: placesNear.with({ kind: bt.constant('bench'), radius: 30 }),
        scores: nearest(distance),
      }),
    ),
  'a query for cover, by route': (count) =>
    askers(
      count,
      query({
        into: 'to',
        from: pointsNear,
        filters: [isCoverFrom.with({ point: { x: 0, y: 0 } })],
        scores: nearest(routeDistance.with({ within: 10 })),
      }),
    ),
  'memory, where all look out for one in a hundred'(count) {
    const module = sim.memory({ kinds: { guard: { notices: { thief: 1 } } } })
    const { crowd, entities, step, countWhere } = town(count, undefined, [module])
    for (const entity of entities) crowd.apply({ type: 'perceive', entity, as: 'guard' })
    for (const entity of entities.slice(0, count / 100))
      crowd.apply({ type: 'describe', entity, as: 'thief' })
    return { step, done: countWhere((eid) => crowd.module(module).of(eid).length) }
  },
  'memory, where all heed all'(count) {
    const module = sim.memory({ kinds: { guard: { notices: { guard: 1 }, range: 10 } } })
    const { crowd, entities, step, countWhere } = town(count, undefined, [module])
    for (const entity of entities)
      for (const type of ['perceive', 'describe'] as const) crowd.apply({ type, entity, as: 'guard' })
    return { step, done: countWhere((eid) => crowd.module(module).of(eid).length) }
  },
  'one herd, startled every two seconds'(count) {
    const module = sim.herds({ boltFor: 1.5 })
    const { crowd, entities, step } = town(count, sim.herdLeaves.liveInHerd, [module])
    crowd.apply({ type: 'herd', entities, herd: 1 })
    return {
      prepare: () =>
        crowd.steps % 20 === 0 && crowd.apply({ type: 'startle', herd: 1, position: { x: 1, y: 1 } }),
      step,
      done: () => crowd.module(module).all()[0].watchers.length,
    }
  },
  'the village': (count) => scene('village', count),
  'the siege': (count) => scene('siege', count),
} satisfies Record<string, Load>

/** The work comes in bursts, so this takes the mean of the steps. */
export default function run({
  name,
  agents,
  steps,
}: {
  name: keyof typeof LOADS
  agents: number
  steps: number
}) {
  const load: ReturnType<Load> = LOADS[name](agents)
  const times = Array.from({ length: 2 * steps }, () => {
    load.prepare?.()
    return timed(load.step)[1]
  }).slice(steps)
  const done = load.done()
  if (!(done > 0)) throw new Error(`${name}: nothing was done`)
  const nanoseconds = (1e6 * times.reduce((sum, time) => sum + time)) / steps / agents
  return { nanoseconds, worst: Math.max(...times), done, bytes: allocationOf(load, 11) }
}
