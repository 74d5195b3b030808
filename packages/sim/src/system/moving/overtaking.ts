import { speedInCrowd } from '../../walking/measures.ts'
import type { Bodies } from '../bodies/bodies.ts'

// Walkers see 1.5 m, by when a runner is in among a slow group and can only shuffle along with it.

/** The least m/s at which anyone overtakes, and the most of that speed that those overtaken may make. */
const FAST = 1.8
const SLOWER = 0.6
/** Metres between the points of a ray, and how many it has. */
const SPACING = 2.5
const POINTS = 5
/** People to a square metre that are worth going round, and among whom there is no room to. */
const GROUP = 0.15
const CRUSH = 1.5
/** The tangents of the turns that are tried, to either side. */
const TURNS = [0.3, 0.7, 1.5]
/** A turn must promise this many times the progress of going on, and a change of sides this many times more. */
const WORTH_IT = 1.1

/** Whether a slower group is on someone's way, with room enough beyond it to make overtaking worth while. */
export function isBehindGroup(bodies: Bodies, row: number): boolean {
  const { query, walkers } = bodies
  const { x, y, wantX, wantY, wantSpeed, straight } = walkers
  if (!(wantSpeed[row] >= FAST && straight[row] > SPACING * POINTS)) return false
  // In a distant crowd too many hurry or flee to afford the look, so only those who are fast by nature do.
  if (walkers.period[row] > 1 && bodies.columns.pace[row] !== 0) return false
  if (query.moveTo(row).measureDensity().density > CRUSH) return false
  for (let point = 1; point <= POINTS; point += 2) {
    query.x = x[row] + point * SPACING * wantX[row]
    query.y = y[row] + point * SPACING * wantY[row]
    if (query.measureDensity().density < GROUP) continue
    const other = query.nearest()
    return other >= 0 && wantSpeed[other] < SLOWER * wantSpeed[row]
  }
  return false
}

/** Sets someone's `swerve` to the turn that promises the most progress. */
export function overtake(bodies: Bodies, row: number): void {
  const { swerve } = bodies.columns
  const { query, walkers } = bodies
  const { x, y, wantX, wantY, wantSpeed } = walkers
  const before = swerve[row]
  let best = 0
  for (let i = 0; i <= 2 * TURNS.length; i++) {
    const turn = i === 0 ? 0 : TURNS[(i - 1) >> 1] * (i & 1 ? 1 : -1)
    const forward = 1 / Math.sqrt(1 + turn * turn)
    let seconds = 0
    for (let point = 1; point <= POINTS; point++) {
      query.x = x[row] + point * SPACING * forward * (wantX[row] - turn * wantY[row])
      query.y = y[row] + point * SPACING * forward * (wantY[row] + turn * wantX[row])
      seconds += 1 / Math.min(wantSpeed[row], Math.max(0.3, speedInCrowd(query.measureDensity().density)))
    }
    const reluctance = i === 0 ? 1 : turn * before < 0 ? WORTH_IT * WORTH_IT : WORTH_IT
    const progress = forward / (seconds * reluctance)
    if (progress <= best || (i > 0 && !query.isClearFor(row))) continue
    best = progress
    swerve[row] = turn
  }
}
