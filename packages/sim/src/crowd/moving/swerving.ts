import type { Simulation } from '../simulation.ts'
import { looksAbout } from './moves.ts'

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
function hasLane({ prospect, walkers }: Simulation, id: number, side: number): boolean {
  const { x, y, wantX, wantY } = walkers
  prospect.x = x[id] - side * LANE_ASIDE * wantY[id]
  prospect.y = y[id] + side * LANE_ASIDE * wantX[id]
  if (!prospect.isInSightOf(id)) return false
  prospect.x += LANE_LENGTH * wantX[id]
  prospect.y += LANE_LENGTH * wantY[id]
  return prospect.isInSightOfLast()
}

function isHindered({ walkers }: Simulation, id: number): boolean {
  const vx = walkers.vx[id]
  const vy = walkers.vy[id]
  // Distant people turn at once, so their last stride's speed counts whichever way it went.
  const pace =
    walkers.period[id] > 1 ? Math.sqrt(vx * vx + vy * vy) : vx * walkers.wantX[id] + vy * walkers.wantY[id]
  return !(pace > UNHINDERED * walkers.wantSpeed[id] || walkers.remaining[id] < NEARLY_THERE)
}

/** Sets someone's `swerve` towards the emptier side, if there is one. */
function look(sim: Simulation, id: number): void {
  const { prospect, walkers, people } = sim
  const { x, y, wantX, wantY } = walkers
  people.swerve[id] = 0
  if (!isHindered(sim, id)) return
  let tolerable = Infinity
  let best = 0
  // Straight ahead comes first.
  for (let i = 0; i < 3 && tolerable > 0; i++) {
    const side = i === 2 ? -1 : i
    prospect.x = x[id] + AHEAD * wantX[id] - side * ASIDE * wantY[id]
    prospect.y = y[id] + AHEAD * wantY[id] + side * ASIDE * wantX[id]
    const { density } = prospect.measureDensity()
    if (side === 0) tolerable = density - WORTH_IT
    const gain = tolerable - density
    if (gain <= best || !hasLane(sim, id, side)) continue
    best = gain
    people.swerve[id] = side * Math.min(gain * KEENNESS, SHARPEST)
  }
}

/** Turns someone who is held up from their route's direction towards a side that is emptier. */
export function swerve(sim: Simulation, id: number): void {
  const { people } = sim
  if (looksAbout(id, sim.walkers.period[id], sim.now)) look(sim, id)
  const turn = people.swerve[id]
  if (turn === 0) return
  const { wantX, wantY } = sim.walkers
  const scale = 1 / Math.sqrt(1 + turn * turn)
  const x = wantX[id]
  wantX[id] = (x - wantY[id] * turn) * scale
  wantY[id] = (wantY[id] + x * turn) * scale
}
