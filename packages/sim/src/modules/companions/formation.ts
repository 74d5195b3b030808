import type { Bodies } from '../../system/index.ts'
import type { Walking } from '../../walking/index.ts'

/** Metres ahead of the leader and to their right, for each companion. */
const FORMATION = [
  { ahead: 0, aside: 0.65 },
  { ahead: 0, aside: -0.65 },
  { ahead: -0.9, aside: 0.3 },
]
/** The most companions that one leader can have. */
export const MOST_COMPANIONS = FORMATION.length
/** Metres between people in single file. */
const FILE_GAP = 0.8
/** Companions stand still within this many metres of a leader who has stopped. */
const COMPANY = 1.6
/** The most that a companion hurries to keep up, as a multiple of the leader's free speed. */
const CATCH_UP = 1.35
/** Seconds in which a companion means to regain their place. */
const REGAIN = 1.5

/** Steers a companion to their place beside or behind their leader. */
export function keepFormation(
  bodies: Bodies,
  walking: Walking,
  row: number,
  leader: number,
  rank: number,
): void {
  const { walkers, query } = bodies
  const { x, y, headingX, headingY } = walkers
  const isUnderWay = walkers.wantSpeed[leader] > 0
  let dx = x[leader] - x[row]
  let dy = y[leader] - y[row]
  if (leader === 0 || (!isUnderWay && dx * dx + dy * dy < COMPANY * COMPANY)) {
    walkers.wantSpeed[row] = 0
    return
  }
  // A distant companion plans for the whole of a stride.
  const regain = Math.max(REGAIN, walkers.period[row] * walking.stepSeconds)
  if (isUnderWay) {
    const { ahead, aside } = FORMATION[rank]
    const offsetX = headingX[leader] * ahead - headingY[leader] * aside
    const offsetY = headingY[leader] * ahead + headingX[leader] * aside
    query.x = x[leader] + 1.5 * offsetX
    query.y = y[leader] + 1.5 * offsetY
    const hasRoom = query.isOnOpenGround()
    const behind = FILE_GAP * (rank + 1)
    dx += (hasRoom ? offsetX : -headingX[leader] * behind) + walkers.vx[leader] * regain
    dy += (hasRoom ? offsetY : -headingY[leader] * behind) + walkers.vy[leader] * regain
  }
  const distance = Math.sqrt(dx * dx + dy * dy)
  walkers.wantX[row] = dx
  walkers.wantY[row] = dy
  walkers.straight[row] = distance
  walkers.wantSpeed[row] = Math.min(distance / regain, CATCH_UP * bodies.columns.speed[leader])
}
