import { type Context, condition, input, key } from 'bt-ecs'
import { type Candidate, measure, source } from 'bt-ecs/tactics'
import type { CellMap } from '../../map/index.ts'
import { crowdOf } from '../../system/index.ts'
import { isOpenTo, metresOf, port, portOnMap } from '../basics/index.ts'
import type { Places } from '../places/index.ts'
import { metresToQuery, pointOf } from './locating.ts'
import { firstFrom, indexOf } from './place-index.ts'
import { MOST_CELLS, WalkingDistances } from './walking-distances.ts'

const MOST_POINTS = 10_000

/** Writes where an entity is, with or without a body. Fails if there is none. */
const locate = condition('locate', {
  ports: { target: input(key.entity()), at: port.pointOut() },
  test(_, { world }, ports) {
    const crowd = crowdOf(world)
    if (ports.target !== 0) ports.at = crowd.space.toGround(pointOf(crowd, ports.target))
    return ports.target !== 0
  },
})

/** A square of points round the agent and on its floor, by default 1.5 m apart and reaching 6 m to each side. */
const pointsNear = source('pointsNear', {
  of: 'points',
  ports: { radius: port.length(), spacing: port.length() },
  list(eid, { world }, list, ports) {
    const { bodies, space, map } = crowdOf(world)
    const { query } = bodies
    const { x, y } = query.moveTo(bodies.rowFor(eid))
    const spacing = metresOf(space, ports.spacing, 1.5)
    const reach = Math.floor(metresOf(space, ports.radius, 6) / spacing + 1e-9)
    if (!(spacing > 0 && (2 * reach + 1) * (2 * reach + 1) <= MOST_POINTS))
      throw new RangeError(`pointsNear lists ${MOST_POINTS} points at most, so give it a wider spacing`)
    for (let down = -reach; down <= reach; down++) {
      query.y = y + down * spacing
      if (map.floors && map.floors.floorAt(query.y) !== map.floors.floorAt(y)) continue
      for (let across = -reach; across <= reach; across++) {
        query.x = x + across * spacing
        const point = space.toGround(query)
        list.addPoint(point.x, point.y)
      }
    }
    list.isSample = true
  },
})

/** The other bodies within a `radius`, by default the range of sight. */
const neighbours = source('neighbours', {
  of: 'entities',
  ports: { radius: port.length() },
  list(eid, { world }, list, { radius }) {
    const { bodies, space, senses } = crowdOf(world)
    const row = bodies.rowFor(eid)
    const count = bodies.near(row, metresOf(space, radius, senses.range))
    for (let i = 0; i < count; i++)
      if (bodies.found[i] !== row) list.add(bodies.columns.entity[bodies.found[i]])
  },
})

/** The places of a `kind` within a `radius` on the agent's floor or, without one, on any floor. */
const placesNear = source('placesNear', {
  of: 'points',
  ports: { kind: input(key.opaque<string>()), radius: port.length() },
  list(eid, { world }, list, { kind, radius }) {
    const crowd = crowdOf(world)
    const { bodies, space, map, modules } = crowd
    const metres = metresOf(space, radius, Infinity)
    const row = bodies.rowFor(eid)
    const index = indexOf((modules.places as Places | undefined)?.list ?? map.features.places, kind)
    const { x: ownX, y: ownY } = bodies.query.moveTo(row)
    for (let i = firstFrom(index, ownY - metres); i < index.y.length && index.y[i] <= ownY + metres; i++) {
      if (Math.abs(index.x[i] - ownX) > metres) continue
      bodies.query.x = index.x[i]
      bodies.query.y = index.y[i]
      if (metresToQuery(crowd, row) > metres) continue
      const { x, y } = space.toGround(bodies.query)
      list.addPoint(x, y)
    }
  },
})

const measured = /* @__PURE__ */ new Float64Array(1)

/** It is apart so that the measure itself is small enough to be inlined, and its result is not boxed. */
function measureDistance(candidate: Candidate, eid: number, { world }: Context): Float64Array {
  const crowd = crowdOf(world)
  pointOf(crowd, candidate)
  measured[0] = crowd.space.units(metresToQuery(crowd, crowd.bodies.rowFor(eid)))
  return measured
}

/** In a straight line from the agent, or Infinity to another floor. */
const distance = measure(
  'distance',
  (candidate: Candidate, eid, ctx) => measureDistance(candidate, eid, ctx)[0],
)

/** Whether the candidate is open ground on the agent's floor that it can walk to. */
const isReachable = measure('isReachable', {
  cost: 1,
  value(candidate: Candidate, eid, { world }) {
    const crowd = crowdOf(world)
    pointOf(crowd, candidate)
    return isOpenTo(crowd, crowd.bodies.rowFor(eid))
  },
})

/** Whether no wall stands between the agent and the candidate, whichever way the agent faces. */
const isInSight = measure('isInSight', {
  cost: 2,
  value(candidate: Candidate, eid, { world }) {
    const crowd = crowdOf(world)
    return pointOf(crowd, candidate).isInSightOf(crowd.bodies.rowFor(eid))
  },
})

/** Whether the agent has a body in its sight cone. */
const isSeen = measure('isSeen', {
  of: 'entities',
  cost: 2,
  value: (candidate: number, eid, { world }) => crowdOf(world).find.sees(eid, candidate),
})

/** Whether no wall stands between the candidate and a `point`. */
const overlooks = measure('overlooks', {
  cost: 2,
  ports: { point: port.point() },
  value(candidate: Candidate, _, { world }, { point }) {
    const crowd = crowdOf(world)
    const { x, y } = pointOf(crowd, candidate)
    const to = portOnMap(crowd.space, point)
    return crowd.map.lineOfSight(x, y, to.x, to.y)
  },
})

const line = /* @__PURE__ */ new Float64Array(4)

/** Whether the candidate is open ground on the agent's floor, with a wall towards a `point` and `within` 2 m of it. */
const isCoverFrom = measure('isCoverFrom', {
  cost: 2,
  ports: { point: port.point(), within: port.length() },
  value(candidate: Candidate, eid, { world }, { point, within }) {
    const crowd = crowdOf(world)
    const { bodies, map, space } = crowd
    const at = pointOf(crowd, candidate)
    if (!at.isOnOpenGround() || (map.floors && metresToQuery(crowd, bodies.rowFor(eid)) === Infinity))
      return false
    const threat = portOnMap(space, point)
    const dx = threat.x - at.x
    const dy = map.floors ? map.floors.down(at.x, at.y, threat.x, threat.y) : threat.y - at.y
    // A floor is cover enough.
    if (dy === Infinity) return true
    const share = Math.min(1, metresOf(space, within, 2) / Math.sqrt(dx * dx + dy * dy + 1e-9))
    line[0] = at.x
    line[1] = at.y
    line[2] = at.x + dx * share
    line[3] = at.y + dy * share
    return map.obstacles.meets(line)
  },
})

const distancesByMap = new WeakMap<CellMap, WalkingDistances>()

/** The length of the way round walls to the candidate, or Infinity if that is over `within`: by default 30 m. */
const routeDistance = measure('routeDistance', {
  cost: 10,
  ports: { within: port.length() },
  value(candidate: Candidate, eid, { world }, { within }) {
    const crowd = crowdOf(world)
    const { bodies, map, space } = crowd
    const row = bodies.rowFor(eid)
    const to = pointOf(crowd, candidate)
    const limit = metresOf(space, within, 30)
    const straight = metresToQuery(crowd, row)
    if (straight > limit || straight === Infinity) return Infinity
    if (to.isInSightOf(row)) return space.units(straight)
    const reach = Math.ceil(limit / map.cellSize)
    if (reach > MOST_CELLS)
      throw new RangeError(
        `routeDistance reaches ${MOST_CELLS} cells at most, so give it a "within" of up to ${space.units(MOST_CELLS * map.cellSize)}`,
      )
    if (!distancesByMap.has(map)) distancesByMap.set(map, new WalkingDistances(map))
    const distances = distancesByMap.get(map) as WalkingDistances
    distances.measure(map.cellAt(bodies.walkers.x[row], bodies.walkers.y[row]), to, reach)
    return space.units(Math.max(distances.metres, straight))
  },
})

/** Sources and measures for `query`, and `locate` for its winner, which work in any crowd. Points and lengths are in the game's units. */
export const queryLeaves = {
  distance,
  isCoverFrom,
  isInSight,
  isReachable,
  isSeen,
  locate,
  neighbours,
  overlooks,
  placesNear,
  pointsNear,
  routeDistance,
}
