import { type Crowd, Move, type Point, TIER_BORDERS } from '@bt-ecs/sim'
import type { Wishes } from '../protocol/stage.ts'
import { playerOf } from './actions.ts'

/** Metres that the view moves before the focus follows it. */
const SLACK = 2

/** The middle of the view, and the player too while they walk. */
export function focusFor(crowd: Crowd, { view, lod, isWalking }: Wishes): Point[] {
  if (!lod) return []
  const { x, y, move } = crowd.people
  const player = playerOf(crowd)
  const isOnTheMove = move[player] === Move.Going || move[player] === Move.Following
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 }
  return player > 0 && (isWalking || isOnTheMove) ? [middle, { x: x[player], y: y[player] }] : [middle]
}

export function follow(crowd: Crowd, points: readonly Point[]): void {
  const { focus } = crowd
  const isSame =
    points.length === focus.length &&
    points.every(({ x, y }, i) => Math.hypot(x - focus[i].x, y - focus[i].y) < SLACK)
  if (!isSame) crowd.setFocus(points)
}

/** Tiers only change in steps. These are the ones that a focus calls for, to show during a pause. */
export function tiersFor({ people, ai }: Crowd, focus: readonly Point[]): ArrayLike<number> {
  return people.tier.map((_, id) => {
    const entity = people.entity[id]
    if (!focus.length || !ai.has(entity) || ai.isPinned(entity)) return 0
    let metres = Infinity
    for (const { x, y } of focus) metres = Math.min(metres, Math.hypot(people.x[id] - x, people.y[id] - y))
    return TIER_BORDERS.findLastIndex((border) => metres > border) + 1
  })
}
