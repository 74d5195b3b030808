import type { Bodies } from '../bodies/bodies.ts'
import { isBehindGroup, overtake } from './overtaking.ts'
import { looksAbout } from './parts.ts'

// Routes share their corners, so a stream would knot at each while the street beside it stood empty.

/** Metres ahead and to the side at which people look. */
const AHEAD = 1.5
const ASIDE = 2.5
/** Metres to the side, and then ahead, that must be free of walls. */
const LANE_ASIDE = 3.5
const LANE_LENGTH = 4
/** Nobody swerves who makes this share of the speed that they want, or is within these metres of the goal. */
const UNHINDERED = 0.8
const NEARLY_THERE = 4
/** People to a square metre that the side must have fewer of. */
const WORTH_IT = 0.6
/** The tangent of the turn for each person to a square metre fewer than that, and at most. */
const KEENNESS = 1
const SHARPEST = 1.5

/** Whether the way goes on at one side. Walls count as empty ground, and cutting across a door would clog it. */
function hasLane({ query, walkers }: Bodies, row: number, side: number): boolean {
  const { x, y, wantX, wantY } = walkers
  query.x = x[row] - side * LANE_ASIDE * wantY[row]
  query.y = y[row] + side * LANE_ASIDE * wantX[row]
  if (!query.isClearFor(row)) return false
  query.x += LANE_LENGTH * wantX[row]
  query.y += LANE_LENGTH * wantY[row]
  return query.isStillClearFor(row)
}

function isHindered({ walkers }: Bodies, row: number): boolean {
  const vx = walkers.vx[row]
  const vy = walkers.vy[row]
  // Distant people turn at once, so their last stride's speed counts whichever way it went.
  const pace =
    walkers.period[row] > 1 ? Math.sqrt(vx * vx + vy * vy) : vx * walkers.wantX[row] + vy * walkers.wantY[row]
  return !(pace > UNHINDERED * walkers.wantSpeed[row] || walkers.remaining[row] < NEARLY_THERE)
}

/** Sets someone's `swerve` towards the emptier side, if there is one. */
function look(bodies: Bodies, row: number): void {
  const { query, walkers, columns } = bodies
  const { x, y, wantX, wantY } = walkers
  columns.swerve[row] = 0
  if (!isHindered(bodies, row)) return
  let tolerable = Infinity
  let best = 0
  // Straight ahead comes first.
  for (let i = 0; i < 3 && tolerable > 0; i++) {
    const side = i === 2 ? -1 : i
    query.x = x[row] + AHEAD * wantX[row] - side * ASIDE * wantY[row]
    query.y = y[row] + AHEAD * wantY[row] + side * ASIDE * wantX[row]
    const { density } = query.measureDensity()
    if (side === 0) tolerable = density - WORTH_IT
    const gain = tolerable - density
    if (gain <= best || !hasLane(bodies, row, side)) continue
    best = gain
    columns.swerve[row] = side * Math.min(gain * KEENNESS, SHARPEST)
  }
}

/** Turns someone who is held up from their route's direction towards a side that is emptier. */
export function swerve(bodies: Bodies, row: number, now: number): void {
  const { columns } = bodies
  if (looksAbout(row, bodies.walkers.period[row], now)) {
    if (isBehindGroup(bodies, row)) overtake(bodies, row)
    else look(bodies, row)
  }
  const turn = columns.swerve[row]
  if (turn === 0) return
  const { wantX, wantY } = bodies.walkers
  const scale = 1 / Math.sqrt(1 + turn * turn)
  const x = wantX[row]
  wantX[row] = (x - wantY[row] * turn) * scale
  wantY[row] = (wantY[row] + x * turn) * scale
}
