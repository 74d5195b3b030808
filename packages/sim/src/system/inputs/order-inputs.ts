import * as v from 'valibot'
import type { Point } from '../../map/index.ts'
import { between, entity, fields, input, listOf, oneOf, point } from '../checks.ts'
import { FORMATIONS } from '../groups/formations.ts'
import type { Groups } from '../groups/groups.ts'
import type { MemberParts } from '../members.ts'
import type { InputKind } from '../module.ts'
import type { Obstacles } from '../obstacles/obstacles.ts'
import type { Space } from '../space.ts'
import type { GroupInput, ObstacleInput, ObstacleShape } from './types.ts'

export const MOST_CORNERS = 256
/** Metres from an obstacle's position to its furthest part. */
export const LONGEST_REACH = 500
const LARGEST_GROUP = 10_000

/** A shape's corners in metres. A disc has one. */
function cornersOf(shape: ObstacleShape, space: Space): Point[] {
  if ('radius' in shape) return [{ x: 0, y: 0 }]
  const corners =
    'points' in shape
      ? shape.points.map((corner) => ({ x: corner.x, y: corner[space.down] ?? corner.y }))
      : [-1, 1, 1, -1].map((side, i) => ({
          x: (side * shape.width) / 2,
          y: ((i < 2 ? -1 : 1) * shape.height) / 2,
        }))
  return corners.map(({ x, y }) => ({ x: space.metres(x), y: space.metres(y) }))
}

/** The inputs behind `addObstacle` and `moveGroup`. */
export function orderInputs(
  parts: MemberParts & { readonly obstacles: Obstacles; readonly groups: Groups },
): Record<string, InputKind> {
  const { space, ai, bodies, positions, obstacles, groups } = parts
  const reach = space.units(LONGEST_REACH)
  const length = between(space.units(0.01), reach)
  const offset = between(-reach, reach)
  const corner = v.object({ x: offset, y: offset, z: v.optional(offset) }, 'must have an x and a y')
  const outline = v.pipe(
    listOf(corner),
    v.check(({ length }) => length >= 3 && length <= MOST_CORNERS, `must hold from 3 to ${MOST_CORNERS}`),
  )
  const shapeOf = (given: unknown) =>
    'radius' in Object(given)
      ? fields({ radius: length })
      : 'points' in Object(given)
        ? fields({ points: outline })
        : fields({ width: length, height: length })
  return {
    obstacle: {
      entities: ['entity'],
      check: (value) =>
        input({ entity, shape: shapeOf((value as ObstacleInput).shape), position: v.optional(point) })(value),
      apply({ entity, shape, position = positions.read(entity) }: ObstacleInput) {
        ai.entities.checkUsable(entity, 'make an obstacle of')
        if (bodies.rowOf(entity) !== 0)
          throw new RangeError(`entity ${entity} has a body, so it cannot be an obstacle`)
        positions.makeRoom(entity)
        if (!Number.isFinite(position.x + position.y))
          throw new RangeError(`entity ${entity} cannot be an obstacle at (${position.x}, ${position.y})`)
        obstacles.add(
          entity,
          cornersOf(shape, space),
          'radius' in shape ? space.metres(shape.radius) : 0,
          position,
        )
      },
    },
    moveGroup: {
      entities: ['entities', 'leader'],
      check: input({
        entities: v.pipe(listOf(entity), v.maxLength(LARGEST_GROUP, `must hold from 0 to ${LARGEST_GROUP}`)),
        to: v.optional(point),
        leader: v.optional(entity),
        formation: v.optional(oneOf(...FORMATIONS)),
        spacing: v.optional(between(0, space.units(100))),
        speed: v.optional(between(0, space.units(10))),
      }),
      apply({ entities, to, leader, formation = 'block', spacing, speed }: GroupInput) {
        if (!to === (leader === undefined)) throw new RangeError('moveGroup: give a point or a leader')
        const goal = to ? { ...space.toMap(to) } : bodies.rowFor(leader as number)
        const rows = [...new Set(entities.map((eid) => bodies.rowFor(eid)))].filter((row) => row !== goal)
        const order = {
          formation,
          spacing: spacing && space.metres(spacing),
          speed: speed && space.metres(speed),
        }
        if (rows.length > 0) groups.send(rows, goal, order)
      },
    },
  }
}
