import { condition, effect, input, key, output } from 'bt-ecs'
import { Mood, Urge } from '../crowd/data/people.ts'
import { simulationAwaitedBy, simulationOf } from '../crowd/host.ts'
import { URGES } from '../crowd/moods.ts'
import { nearestPlayer, TOUCH } from '../crowd/population/possession.ts'
import { amount, point } from './ports.ts'

/** Whether the person is anything but calm, or under any pulse: one cheap test before the particular ones. */
export const isDisturbed = condition('isDisturbed', {
  waits: true,
  test(eid, ctx) {
    const sim = simulationAwaitedBy(ctx)
    const id = sim.personOf(eid)
    return sim.people.mood[id] !== Mood.Calm || sim.people.urge[id] !== Urge.None
  },
})

/** Whether the person is in a mood. */
export const feels = condition('feels', {
  ports: { mood: input(key.enum(['Scared', 'Alert', 'Calm'])) },
  test(eid, { world }, { mood }) {
    const sim = simulationOf(world)
    const wanted = mood === 'Scared' ? Mood.Scared : mood === 'Alert' ? Mood.Alert : Mood.Calm
    return sim.people.mood[sim.personOf(eid)] === wanted
  },
})

/** Whether the person is under a kind of pulse. */
export const isUnder = condition('isUnder', {
  ports: { pulse: input(key.enum(['attract', 'avoid', 'prone'])) },
  test(eid, { world }, { pulse }) {
    const sim = simulationOf(world)
    const urge = sim.people.urge[sim.personOf(eid)]
    return urge !== Urge.None && urge === URGES[pulse]
  },
})

/** Writes out where the person's fear or urge came from, and the radius of that pulse. */
export const locateSource = effect('locateSource', {
  ports: { source: output(key.vector()), reach: output(key.number()) },
  run(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    ports.source.x = sim.people.sourceX[id]
    ports.source.y = sim.people.sourceY[id]
    ports.reach = sim.people.sourceRadius[id]
  },
})

/** Whether the person is within some metres of a point. */
export const isNear = condition('isNear', {
  ports: { point: point(), within: amount(5) },
  test(eid, { world }, { point, within }) {
    const sim = simulationOf(world)
    return sim.distanceTo(sim.personOf(eid), point.x, point.y) <= within
  },
})

/** Whether a player is within some metres, by default touching. Writes where to `at`. */
export const isPlayerNear = condition('isPlayerNear', {
  ports: { within: amount(TOUCH), at: output(key.vector()) },
  test(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    const player = nearestPlayer(sim, id)
    if (player === 0 || sim.distanceBetween(id, player) > ports.within) return false
    ports.at.x = sim.people.x[player]
    ports.at.y = sim.people.y[player]
    return true
  },
})

/** Whether the person's health is below a level. */
export const isHurt = condition('isHurt', {
  ports: { below: amount(30) },
  test(eid, { world }, { below }) {
    const sim = simulationOf(world)
    return sim.people.health[sim.personOf(eid)] < below
  },
})

/** Adds to the person's health for each second since their last tick, up to 100. */
export const heal = effect('heal', {
  ports: { perSecond: amount(5) },
  run(eid, { world, dt }, { perSecond }) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    sim.people.health[id] = Math.max(0, Math.min(100, sim.people.health[id] + perSecond * dt))
  },
})
