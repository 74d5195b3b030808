import { Ground } from '../../map/index.ts'
import { BODY_GAP, type CrowdSystem } from '../../system/index.ts'
import { BODY_RADIUS } from '../../walking/index.ts'

/** Metres kept from walls: a body's radius, less a little for rounding. */
const CLEARANCE = BODY_RADIUS - 0.01

/** Whether a body of the usual size fits at a point of the map, clear of walls and of others. It overwrites `bodies.found`. */
export function isVacant(
  { map, walking, bodies }: Pick<CrowdSystem, 'map' | 'walking' | 'bodies'>,
  x: number,
  y: number,
): boolean {
  if (map.groundAt(x, y) !== Ground.Open) return false
  for (let corner = 0; corner < 4; corner++) {
    const ground = map.groundAt(
      x + (corner & 1 ? CLEARANCE : -CLEARANCE),
      y + (corner & 2 ? CLEARANCE : -CLEARANCE),
    )
    if (ground >= Ground.Wall) return false
  }
  return walking.near(x, y, BODY_GAP, bodies.found) === 0
}

const line = /* @__PURE__ */ new Float64Array(4)

/** Whether `bodies.query` is open ground on a body's floor that it can walk to, leaving any panic-only ground first. */
export function isOpenTo({ map, bodies }: Pick<CrowdSystem, 'map' | 'bodies'>, row: number): boolean {
  line[0] = bodies.walkers.x[row]
  line[1] = bodies.walkers.y[row]
  line[2] = bodies.query.x
  line[3] = bodies.query.y
  if (!map.hindrances.meets(line)) return true
  const here = map.cellAt(line[0], line[1])
  const there = map.cellAt(line[2], line[3])
  if (there < 0 || here < 0 || map.ground[there] !== Ground.Open) return false
  if (map.floors && map.floors.floorAt(line[3]) !== map.floors.floorAt(line[1])) return false
  const panic = map.regionOfCell(here, false) === 0
  return map.regionOfCell(there, panic) === map.regionOfCell(here, panic)
}
