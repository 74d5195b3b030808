import { action, condition, effect, key, output, Status } from 'bt-ecs'
import { Activity, Urge } from '../crowd/data/people.ts'
import { simulationOf } from '../crowd/host.ts'
import { setOff } from '../crowd/moving/moves.ts'
import type { Simulation } from '../crowd/simulation.ts'
import type { Patrol } from '../map/index.ts'
import { cos, sin } from '../math/index.ts'
import { standDown, statusOfMove } from './moving.ts'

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

/** The leg of a route that follows one, counting from 1. After none, it is that of the nearest point. */
function nextLeg(sim: Simulation, id: number, { points, loop }: Patrol, leg: number): number {
  // A route that is no loop is walked out and back.
  if (leg >= 1) return (Math.floor(leg) % (loop ? points.length : Math.max(1, 2 * points.length - 2))) + 1
  let nearest = 0
  for (let i = 1; i < points.length; i++)
    if (
      sim.distanceTo(id, points[i].x, points[i].y) < sim.distanceTo(id, points[nearest].x, points[nearest].y)
    )
      nearest = i
  return nearest + 1
}

function routeOf(sim: Simulation, eid: number): Patrol {
  const { patrols } = sim.map.features
  return patrols[sim.squadOf(eid) % patrols.length]
}

/** Walks the next leg of the squad's patrol route, which `leg` keeps count of. Fails on a map with no route. */
export const patrol = action('patrol', {
  ports: { leg: output(key.number()) },
  check: (_, { world }) =>
    simulationOf(world).map.features.patrols.length > 0 ? Status.Running : Status.Failure,
  start(eid, ctx, { leg }) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const { people, map } = sim
    const route = routeOf(sim, eid)
    const { points } = route
    const index = nextLeg(sim, id, route, leg) - 1
    const { x, y } = points[index < points.length ? index : 2 * points.length - 2 - index]
    const asideX = x + ABREAST * (2 * ctx.random() - 1)
    const asideY = y + ABREAST * (2 * ctx.random() - 1)
    const hasRoom = map.regionAt(asideX, asideY) === map.regionAt(x, y)
    people.aimX[id] = hasRoom ? asideX : x
    people.aimY[id] = hasRoom ? asideY : y
    people.aimRadius[id] = 1
    people.activity[id] = Activity.Patrol
    setOff(sim, id, 'walk')
  },
  tick(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.idOf(eid)
    const status = statusOfMove(sim, id)
    if (status !== Status.Running) ports.leg = nextLeg(sim, id, routeOf(sim, eid), ports.leg)
    return status
  },
  stop: standDown,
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
