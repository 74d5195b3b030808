import type { Simulation } from './simulation.ts'

// Routes share their corners, so a stream would knot at each while the street beside it stood empty.

/** Steps between looks at the crowd ahead, for people who move in every step. */
const EVERY = 5
/** Metres ahead and to the side at which people look. */
const AHEAD = 1.5
const ASIDE = 2.5
/** Nobody swerves who makes this share of the speed that they want, or is within these metres of the goal. */
const UNHINDERED = 0.8
const NEARLY_THERE = 4
/** People to a square metre that the side must have fewer of. */
const WORTH_IT = 0.6
/** The tangent of the turn for each person to a square metre fewer than that, and at most. */
const KEENNESS = 1
const SHARPEST = 1.5

function look(sim: Simulation, id: number): void {
  const { walking, walkers, people } = sim
  const { x, y, wantX, wantY } = walkers
  people.swerve[id] = 0
  const headway = walkers.vx[id] * wantX[id] + walkers.vy[id] * wantY[id]
  if (headway > UNHINDERED * walkers.wantSpeed[id] || walkers.remaining[id] < NEARLY_THERE) return
  let tolerable = Infinity
  let best = 0
  // Straight ahead comes first. With one call for all three, the engine inlines it and boxes no number.
  for (let i = 0; i < 3 && tolerable > 0; i++) {
    const side = i === 2 ? -1 : i
    const dx = AHEAD * wantX[id] - side * ASIDE * wantY[id]
    const dy = AHEAD * wantY[id] + side * ASIDE * wantX[id]
    const density = walking.densityAt(x[id] + dx, y[id] + dy)
    if (side === 0) tolerable = density - WORTH_IT
    const gain = tolerable - density
    // Walls count as empty ground, so the look goes on past the point.
    if (gain <= best || !sim.map.lineOfSight(x[id], y[id], x[id] + 1.4 * dx, y[id] + 1.4 * dy)) continue
    best = gain
    people.swerve[id] = side * Math.min(gain * KEENNESS, SHARPEST)
  }
}

/** Turns someone who is held up from their route's direction towards a side that is emptier. */
export function swerve(sim: Simulation, id: number): void {
  const { people } = sim
  if (people.tier[id] > 0 || (sim.now + id) % EVERY === 0) look(sim, id)
  const turn = people.swerve[id]
  if (turn === 0) return
  const { wantX, wantY } = sim.walkers
  const scale = 1 / Math.sqrt(1 + turn * turn)
  const x = wantX[id]
  wantX[id] = (x - wantY[id] * turn) * scale
  wantY[id] = (wantY[id] + x * turn) * scale
}
