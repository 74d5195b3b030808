import { action, condition, effect, key, output, Status } from 'bt-ecs'
import { Activity, Urge } from '../crowd/people.ts'
import { simulationOf } from '../crowd/simulation.ts'
import { cos, sin } from '../math/index.ts'
import { standDown } from './moving.ts'

/** Radians in a second that someone turns while looking round. */
const TURN_RATE = 1.6
/** Metres to either side of a route over which a squad spreads. */
const ABREAST = 1.5

/** Writes the nearest enemy in sight to `target`, or 0, and where they are to `lastSeen`. */
export const lookOut = effect('lookOut', {
  ports: { target: output(key.entity()), lastSeen: output(key.vector()) },
  run(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    const { people, ledger } = sim
    const hasEnemies = people.team[id] !== 0 && ledger.enlisted > ledger.teamSizes[people.team[id]]
    const seen = hasEnemies ? sim.senses.nearestSeen(id, sim.areEnemies) : -1
    ports.target = seen < 0 ? 0 : people.entity[seen]
    if (seen < 0) return
    ports.lastSeen.x = people.x[seen]
    ports.lastSeen.y = people.y[seen]
  },
})

/** Whether a guard has heard a pulse since this was last asked. Writes where to `at`. */
export const hearsNoise = condition('hearsNoise', {
  ports: { at: output(key.vector()) },
  test(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    const { urge, sourceX, sourceY } = sim.people
    if (urge[id] !== Urge.Investigate) return false
    urge[id] = Urge.None
    ports.at.x = sourceX[id]
    ports.at.y = sourceY[id]
    return true
  },
})

/** Picks the next point of the squad's patrol route, or at first the nearest. Fails on a map with none. */
export const pickWaypoint = condition('pickWaypoint', {
  ports: { to: output(key.vector()), leg: output(key.number()) },
  test(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const { patrols } = sim.map.features
    if (patrols.length === 0) return false
    const { points, loop } = patrols[(sim.ai.has(eid) ? sim.ai.squadOf(eid) : 0) % patrols.length]
    // Legs count from 1. A route that is no loop is walked out and back.
    const legs = loop ? points.length : Math.max(1, 2 * points.length - 2)
    let leg = ports.leg >= 1 ? Math.floor(ports.leg) % legs : 0
    for (let i = 1; ports.leg < 1 && i < points.length; i++)
      if (sim.distanceTo(id, points[i].x, points[i].y) < sim.distanceTo(id, points[leg].x, points[leg].y))
        leg = i
    const { x, y } = points[leg < points.length ? leg : legs - leg]
    const asideX = x + ABREAST * (2 * ctx.random() - 1)
    const asideY = y + ABREAST * (2 * ctx.random() - 1)
    const hasRoom = sim.map.regionAt(asideX, asideY) === sim.map.regionAt(x, y)
    ports.to.x = hasRoom ? asideX : x
    ports.to.y = hasRoom ? asideY : y
    ports.leg = leg + 1
    return true
  },
})

/** Stands and turns, sweeping the sight cone round, until stopped. */
export const lookAround = action('lookAround', {
  start(eid, { world }) {
    const sim = simulationOf(world)
    sim.people.activity[sim.personOf(eid)] = Activity.Search
  },
  tick(eid, { world, dt }) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    const { headingX, headingY } = sim.walkers
    const turn = (id % 2 === 0 ? TURN_RATE : -TURN_RATE) * dt
    const x = headingX[id] * cos(turn) - headingY[id] * sin(turn)
    const y = headingX[id] * sin(turn) + headingY[id] * cos(turn)
    headingX[id] = x / Math.sqrt(x * x + y * y)
    headingY[id] = y / Math.sqrt(x * x + y * y)
    return Status.Running
  },
  stop: standDown,
})
