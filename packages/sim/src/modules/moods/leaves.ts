import { condition, effect, input, key, output } from 'bt-ecs'
import { crowdAwaitedBy, crowdOf } from '../../system/index.ts'
import { port } from '../basics/index.ts'
import { moodsOf, NO_URGE, NOISE } from './moods.ts'
import { Mood } from './pulses.ts'

/** Whether someone is anything but calm, or under any pulse: one cheap test before the particular ones. */
const isDisturbed = condition('isDisturbed', {
  waits: true,
  test(eid, ctx) {
    const crowd = crowdAwaitedBy(ctx)
    const row = crowd.bodies.rowFor(eid)
    const { mood, urge } = moodsOf(crowd).columns
    return mood[row] !== Mood.Calm || urge[row] !== NO_URGE
  },
})

/** Whether someone is in a mood. */
const feels = condition('feels', {
  ports: { mood: input(key.enum(['Scared', 'Alert', 'Calm'])) },
  test(eid, { world }, { mood }) {
    const crowd = crowdOf(world)
    const wanted = mood === 'Scared' ? Mood.Scared : mood === 'Alert' ? Mood.Alert : Mood.Calm
    return moodsOf(crowd).columns.mood[crowd.bodies.rowFor(eid)] === wanted
  },
})

/** The leaf `isUnder`, which tests for the urge of a kind of pulse, with some kinds of the game's own. */
export const withPulses = <const Own extends string = never>(...own: Own[]) => ({
  /** Whether the agent is under the urge of a kind of pulse. */
  isUnder: condition('isUnder', {
    ports: {
      pulse: input(key.enum<'attract' | 'avoid' | 'prone' | Own>(['attract', 'avoid', 'prone', ...own])),
    },
    test(eid, { world }, { pulse }) {
      const crowd = crowdOf(world)
      const { columns, urges } = moodsOf(crowd)
      const urge = columns.urge[crowd.bodies.rowFor(eid)]
      if (urge === NO_URGE) return false
      if (urges[pulse as Own] === undefined)
        throw new RangeError(`the moods of this crowd have no pulse "${pulse}"`)
      return urge === urges[pulse as Own]
    },
  }),
})

/** Writes out where someone's fear or urge came from, and the radius of that pulse. */
const locateSource = effect('locateSource', {
  ports: { source: port.pointOut(), reach: output(key.number()) },
  run(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const { bodies, space } = crowd
    const row = bodies.rowFor(eid)
    const { sourceX, sourceY, sourceRadius } = moodsOf(crowd).columns
    bodies.query.x = sourceX[row]
    bodies.query.y = sourceY[row]
    ports.source = space.toGround(bodies.query)
    ports.reach = space.units(sourceRadius[row])
  },
})

/** Whether a guard has heard a pulse since this was last asked. Writes where to `at`. Without moods, none has. */
const hearsNoise = condition('hearsNoise', {
  ports: { at: port.pointOut() },
  test(eid, { world }, ports) {
    const crowd = crowdOf(world)
    if (crowd.modules.moods === undefined) return false
    const { bodies, space } = crowd
    const row = bodies.rowFor(eid)
    const { urge, sourceX, sourceY } = moodsOf(crowd).columns
    if (urge[row] !== NOISE) return false
    urge[row] = NO_URGE
    bodies.query.x = sourceX[row]
    bodies.query.y = sourceY[row]
    ports.at = space.toGround(bodies.query)
    return true
  },
})

/** The leaves of the module `moods`. */
export const moodLeaves = { feels, hearsNoise, isDisturbed, locateSource, ...withPulses() }
