import { query as entitiesOf, type QueryTerm, type World } from 'bitecs'
import type { Context } from '../../definition/context.ts'
import { mustBe } from '../../definition/errors.ts'
import { type GameColumn, key, type Vector } from '../../definition/keys.ts'
import { input } from '../../nodes/ports.ts'
import type { Frame } from '../../system/agents/frame.ts'
import type { Pool } from '../../system/agents/pool.ts'
import type { Population } from '../../system/agents/population.ts'
import { claimsNamed } from '../claims/entity-pool.ts'
import { type Candidate, measure, source } from './parts.ts'

const MAX_POINTS = 10_000

const amount = (initial: number) => input(key.number({ initial }))

function checkPoints(count: number): void {
  if (!(count >= 0 && count <= MAX_POINTS))
    throw new RangeError(mustBe('the number of points', `from 0 to ${MAX_POINTS}`, count))
}

/** The entities that a bitECS query finds. */
export const entitiesWith = (...terms: QueryTerm[]) =>
  source('entitiesWith', {
    of: 'entities',
    list: (_, { world }) => entitiesOf(world as World, terms),
  })

/** `count` points on each of some `rings` round a `centre`, the outermost at `radius`. */
export const pointsAround = /* @__PURE__ */ (() =>
  source('pointsAround', {
    of: 'points',
    ports: { centre: input(key.vector()), radius: input(key.number()), count: amount(12), rings: amount(1) },
    list(_, __, list, { centre, radius, count, rings }) {
      checkPoints(count * rings)
      // The turn from one point to the next, by series, since engines differ in their sines.
      const turn = (2 * Math.PI) / count
      let cos = 1
      let sin = 1
      for (let n = 40; n > 0; n -= 2) {
        cos = 1 - (cos * turn * turn) / (n * (n - 1))
        sin = 1 - (sin * turn * turn) / (n * (n + 1))
      }
      sin *= turn
      for (let i = 0, x = radius, y = 0; i < count; i++) {
        for (let ring = 1; ring <= rings; ring++)
          list.addPoint(centre.x + (x * ring) / rings, centre.y + (y * ring) / rings)
        const turned = x * cos - y * sin
        y = x * sin + y * cos
        x = turned
      }
      list.isSample = true
    },
  }))()

/** Points that are `spacing` apart, in a square that reaches `radius` to each side of a `centre`. */
export const pointsInGrid = /* @__PURE__ */ (() =>
  source('pointsInGrid', {
    of: 'points',
    ports: { centre: input(key.vector()), radius: input(key.number()), spacing: input(key.number()) },
    list(_, __, list, { centre, radius, spacing }) {
      const reach = Math.floor(radius / spacing)
      checkPoints((2 * reach + 1) * (2 * reach + 1))
      for (let down = -reach; down <= reach; down++)
        for (let across = -reach; across <= reach; across++)
          list.addPoint(centre.x + across * spacing, centre.y + down * spacing)
      list.isSample = true
    },
  }))()

/** A candidate's distance from the agent, by the game's position columns. */
export const distanceBy = ({ x, y }: Record<keyof Vector, GameColumn>) =>
  measure('distance', (candidate: Candidate, eid, ctx) => {
    const mask = (ctx as Frame).entityMask
    const dx = (typeof candidate === 'number' ? x[candidate & mask] : candidate.x) - x[eid & mask]
    const dy = (typeof candidate === 'number' ? y[candidate & mask] : candidate.y) - y[eid & mask]
    return Math.sqrt(dx * dx + dy * dy)
  })

/** The distance of a candidate point from another `point`. */
export const distanceTo = /* @__PURE__ */ (() =>
  measure('distanceTo', {
    of: 'points',
    ports: { point: input(key.vector()) },
    value(candidate: Vector, _, __, { point }) {
      const dx = candidate.x - point.x
      const dy = candidate.y - point.y
      return Math.sqrt(dx * dx + dy * dy)
    },
  }))()

/** How many agents other than this one hold a candidate through `claim`. */
export function otherHolders(pool?: string) {
  const name = claimsNamed(pool)
  return measure('otherHolders', {
    of: 'entities',
    value(candidate: number, eid, ctx: Context) {
      const { population, entityMask } = ctx as Frame
      const { system, pools } = population as Population
      const claims = system.claimsByName.get(name)
      const place = candidate & entityMask
      const count = claims?.countAt(place) ?? 0
      for (let i = 0; count > 0 && i < pools.length; i++)
        if (pools[i].claims === claims && (pools[i] as Pool).placeOf(system.rowOf(eid)) === place)
          return count - 1
      return count
    },
  })
}
