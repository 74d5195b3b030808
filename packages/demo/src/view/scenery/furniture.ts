import type { Area, Place, Point } from '@bt-ecs/sim'
import type { Thing } from '@bt-ecs/sim/scenes'
import { floorAt, type StageInfo, type Stairs } from '../../protocol/stage.ts'
import { fade, fillBox, fillCircle, type Pen, stroke, touches } from '../pen.ts'
import { shade, TOWN, vary } from './palette.ts'
import { crown, paintStructure } from './structures.ts'

/** Metres. */
const TREAD = 0.45

/** A number from 0 up to 1 that is a point's own. */
const variantAt = ({ x, y }: Point) => Math.abs(x * 0.137 + y * 0.731) % 1

/** One of the town's structures, `ahead` metres in front of those who use a place. */
function structure(kind: 'bench' | 'stall', halfWidth: number, halfDepth: number, ahead: number) {
  return (pen: Pen, place: Place, scale: number) => {
    const { x: dx, y: dy } = place.facing
    const [x, y] = [place.x + ahead * dx, place.y + ahead * dy]
    const outline = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([across, along]) => ({
      x: x + across * halfWidth * dy + along * halfDepth * dx,
      y: y - across * halfWidth * dx + along * halfDepth * dy,
    }))
    const facing = ahead ? { x: -dx, y: -dy } : place.facing
    paintStructure(pen, { kind, x, y, outline, facing, variant: variantAt(place) }, scale)
  }
}

const PLACES = new Map<string, (pen: Pen, place: Place, scale: number) => void>(
  Object.entries({
    bench: structure('bench', 1, 0.3, 0),
    stall: structure('stall', 1.5, 0.9, 1.5),
    barn(pen, { x, y, radius }) {
      fillBox(pen, x - radius, y - radius, 2 * radius, 2 * radius, shade(TOWN.wood, -10))
      for (let at = -radius; at < radius; at += 0.5)
        fillBox(pen, x + at, y - radius, 0.05, 2 * radius, TOWN.joint)
      for (let sack = 0; sack < 6; sack++)
        fillCircle(pen, x + radius - 0.45, y + (sack - 2.5) * 0.8, 0.34, shade(TOWN.canvas, -22))
    },
    field(pen, { x, y, radius }) {
      const half = radius + 1
      fillBox(pen, x - half, y - half, 2 * half, 2 * half, shade(TOWN.wood, -13))
      for (let at = 0.3 - half; at < half; at += 0.8)
        fillBox(pen, x - half + 0.2, y + at, 2 * half - 0.4, 0.3, shade(TOWN.cloths[2], -20))
    },
    grove(pen, place, scale) {
      const { x, y, radius } = place
      fillCircle(pen, x, y, radius + 1.5, TOWN.garden)
      for (let tree = 0; tree < 7; tree++) {
        const variant = vary(variantAt(place), tree)
        const [angle, out] = [0.9 * tree, radius + 0.6 + variant]
        const at = { x: x + out * Math.cos(angle), y: y + out * Math.sin(angle) }
        crown(pen, { kind: 'tree', ...at, radius: 1.3, variant }, scale)
      }
    },
    oven: (pen, { x, y, radius }) =>
      fillCircle(pen, x, y, radius, fade(pen, x, y, radius, TOWN.lamplight, 0.6)),
  }),
)

function paintThing(pen: Pen, { kind, x, y }: Thing): void {
  if (kind === 'bed') {
    fillBox(pen, x - 0.85, y - 0.45, 1.7, 0.9, shade(TOWN.wood))
    fillBox(pen, x - 0.78, y - 0.38, 1.15, 0.76, shade(TOWN.cloths[4], -12))
    fillBox(pen, x + 0.42, y - 0.3, 0.34, 0.6, shade(TOWN.canvas))
    return
  }
  fillBox(pen, x - 0.04, y - 0.45, 0.08, 0.9, shade(TOWN.wood, 20))
  if (kind === 'axe') fillBox(pen, x, y - 0.45, 0.26, 0.24, shade(TOWN.stone, 30))
  else fillBox(pen, x - 0.2, y + 0.35, 0.4, 0.12, shade(TOWN.stone, 30))
}

/** A flight is drawn on the floor of each end, and grows lighter as it rises. */
function paintStairs(pen: Pen, { from, to, width }: Stairs, floors: readonly Area[]): void {
  const [first, last] = [from, to].map((end) => floors[floorAt(floors, end)].y)
  const [dx, dy] = [to.x - from.x, to.y - last - (from.y - first)]
  const length = Math.hypot(dx, dy)
  for (const top of new Set([first, last])) {
    pen.save()
    pen.translate(from.x, from.y - first + top)
    pen.rotate(Math.atan2(dy, dx))
    pen.beginPath()
    pen.rect(0, -width / 2, length, width)
    // A link within one floor is a jump or a teleporter, with nothing to tread on.
    for (let at = 0; first !== last && at < length; at += TREAD) {
      const height = last > first ? at / length : 1 - at / length
      fillBox(pen, at, -width / 2, Math.min(TREAD, length - at), width, shade(TOWN.stone, 26 * height - 18))
      fillBox(pen, at, -width / 2, 0.07, width, TOWN.shadow)
    }
    stroke(pen, 0.15, shade(TOWN.stone, 14))
    pen.restore()
  }
}

/** Paints what a map of cells has besides its ground: places, things to claim, and stairs. */
export function paintFurniture(
  pen: Pen,
  { features, things, stairs, floors }: StageInfo,
  area: Area,
  scale: number,
): void {
  for (const place of features.places)
    if (touches(area, place.x, place.y, place.radius + 4)) PLACES.get(place.kind)?.(pen, place, scale)
  for (const thing of things) if (touches(area, thing.x, thing.y, 1)) paintThing(pen, thing)
  for (const flight of stairs) paintStairs(pen, flight, floors)
}
