import { type Crowd, Move, type Point, TIER_BORDERS } from '@bt-ecs/sim'
import type { Wishes } from '../protocol/stage.ts'
import { playerOf } from './actions.ts'
import { areaOfFloor, onMap } from './floors.ts'

/** Metres that the view moves before the focus follows it. */
const SLACK = 2

/** The middle of the view, and the player too while they walk. */
export function focusFor(crowd: Crowd, { view, floor, lod, isWalking }: Wishes): Point[] {
  if (!lod) return []
  const { x, y, move } = crowd.people
  const player = playerOf(crowd)
  const isOnTheMove = move[player] === Move.Going || move[player] === Move.Following
  const { y: top, height } = areaOfFloor(crowd.map, floor)
  const middle = {
    x: view.x + view.width / 2,
    y: Math.min(Math.max(view.y + view.height / 2, top), top + height),
  }
  return player > 0 && (isWalking || isOnTheMove) ? [middle, { x: x[player], y: y[player] }] : [middle]
}

/** The crowd's present focus, on the map. */
export const focusOf = (crowd: Crowd): Point[] => crowd.focus.map((point) => onMap(crowd, point))

export function follow(crowd: Crowd, points: readonly Point[]): void {
  const focus = focusOf(crowd)
  const isSame =
    points.length === focus.length &&
    points.every(({ x, y }, i) => Math.hypot(x - focus[i].x, y - focus[i].y) < SLACK)
  if (!isSame) crowd.setFocus(points.map((point) => crowd.space.toGame(point)))
}

/** Tiers only change in steps. These are the ones that a focus calls for, to show during a pause. */
export function tiersFor({ people, ai, space }: Crowd, focus: readonly Point[]): ArrayLike<number> {
  // Trees go by the distance over the ground, on whatever floor.
  const points = focus.map((point) => space.toGame(point))
  return people.tier.map((_, id) => {
    const entity = people.entity[id]
    if (!focus.length || !ai.has(entity) || ai.isPinned(entity)) return 0
    let metres = Infinity
    const at = space.toGame({ x: people.x[id], y: people.y[id] })
    for (const { x, y } of points) metres = Math.min(metres, Math.hypot(at.x - x, at.y - y))
    return TIER_BORDERS.findLastIndex((border) => metres > border) + 1
  })
}
