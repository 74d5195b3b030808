import type { Candidate } from 'bt-ecs/tactics'
import type { CrowdSystem, PointQuery, VectorColumns } from '../../system/index.ts'

/** A plain object would share its shape with every other point, whose fields box each fraction that is stored. */
class GamePosition {
  x = 0.5
  y = 0.5
  z = 0.5
  floor: number | undefined = undefined
}

const read = /* @__PURE__ */ new GamePosition()

/**
 * Puts `bodies.query` where a candidate is. An entity without a body is where the position component has it: on the
 * floor that its height suits, or that the component's column `floor` names.
 */
export function pointOf({ bodies, space, position, ai }: CrowdSystem, candidate: Candidate): PointQuery {
  const { query } = bodies
  if (typeof candidate !== 'number') {
    // `space.fromGround` meets points of every shape, and so boxes what it reads.
    query.x = (candidate.x - space.left) / space.unitsPerMetre
    query.y = (candidate.y - space.top) / space.unitsPerMetre
    return query
  }
  const row = bodies.rowOf(candidate)
  if (row !== 0) return query.moveTo(row)
  const index = candidate & ai.entities.mask
  read.x = position.x[index]
  read.y = position.y[index]
  read.z = space.up ? (position.z as VectorColumns['x'])[index] : 0
  read.floor = (position as { floor?: VectorColumns['x'] }).floor?.[index]
  if (!Number.isFinite(read.x + read.y + read.z))
    throw new RangeError(`entity ${candidate} has no body and no position`)
  return query.copy(space.toMap(read))
}

/** Metres in a straight line from a body to `bodies.query`, or Infinity if that is on another floor. */
export function metresToQuery({ bodies, map }: CrowdSystem, row: number): number {
  const { query, walkers } = bodies
  const dx = query.x - walkers.x[row]
  const dy = map.floors
    ? map.floors.down(walkers.x[row], walkers.y[row], query.x, query.y)
    : query.y - walkers.y[row]
  return Math.sqrt(dx * dx + dy * dy)
}
