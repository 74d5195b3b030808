import type { Area, Point, Scenery } from '@bt-ecs/sim'
import { fade, fillBox, fillCircle, fillPolygon, type Pen, stroke, touches } from '../pen.ts'
import { SHADOW, shade, TOWN, vary } from './palette.ts'
import { paving } from './paving.ts'
import { bunting, COARSE, crown, FINE, paintStructure } from './structures.ts'
import type { Painter } from './tiles.ts'

/** Metres, for the length of shadows. */
const HEIGHTS: Partial<Record<Scenery['kind'], number>> = {
  building: 6,
  wall: 5,
  tower: 5,
  tree: 4,
  stage: 2.5,
  stall: 2,
  fountain: 1,
  bench: 0.6,
}
/** Metres beyond its outline that a shape's shadow or light may reach. */
const REACH = 9
/** Metres. */
const LONGEST_STRING = 60

const radiusOf = (shape: Scenery) =>
  'radius' in shape
    ? shape.radius
    : Math.max(...shape.outline.map(({ x, y }) => Math.hypot(x - shape.x, y - shape.y)))

function addShadow(path: Path2D, shape: Scenery): void {
  const height = HEIGHTS[shape.kind]
  if (!height) return
  const [dx, dy] = [SHADOW.x * height, SHADOW.y * height]
  if ('radius' in shape) {
    path.moveTo(shape.x + dx, shape.y + dy)
    path.arc(shape.x + dx, shape.y + dy, shape.radius, 0, 2 * Math.PI)
    return
  }
  // The outline swept along the shadow: edges that face away from the light move, and the others stay.
  for (const [i, a] of shape.outline.entries()) {
    const b = shape.outline[(i + 1) % shape.outline.length]
    const moved = Number((b.y - a.y) * dx - (b.x - a.x) * dy > 0)
    path[i ? 'lineTo' : 'moveTo'](a.x + moved * dx, a.y + moved * dy)
    path.lineTo(b.x + moved * dx, b.y + moved * dy)
  }
}

function paintLight(pen: Pen, shape: Scenery, radius: number): void {
  const pool = ({ x, y }: Point, reach: number, alpha: number, rgb = TOWN.lamplight) =>
    fillCircle(pen, x, y, reach, fade(pen, x, y, reach, rgb, alpha))
  const ahead = (metres: number) =>
    'facing' in shape ? { x: shape.x + shape.facing.x * metres, y: shape.y + shape.facing.y * metres } : shape
  if (shape.kind === 'stall') pool(ahead(1.2), 4.5, 0.3)
  else if (shape.kind === 'stage') pool(ahead(0.5 * radius), 1.9 * radius, 0.4, '255 130 170')
  else if (shape.kind === 'fountain') pool(shape, radius + 5, 0.3, '110 190 255')
  else if (shape.kind === 'gate') pool(shape, radius + 5, 0.28)
  else if (shape.kind === 'building' && vary(shape.variant, 3) < 0.5) pool(shape.outline[0], 7, 0.22)
}

/** Strings of flags from the corners of each stage, outwards to the nearest house. */
function stringFlags(scenery: readonly Scenery[]): [Point, Point][] {
  const houses = scenery.filter((shape) => shape.kind === 'building')
  return scenery.flatMap((stage) => {
    if (stage.kind !== 'stage') return []
    const near = houses.filter(
      ({ x, y }) => Math.abs(x - stage.x) < LONGEST_STRING && Math.abs(y - stage.y) < LONGEST_STRING,
    )
    const corners = near.flatMap((house) => ('outline' in house ? house.outline : []))
    return stage.outline.map((from): [Point, Point] => {
      const aim = { x: from.x + 1.5 * (from.x - stage.x), y: from.y + 1.5 * (from.y - stage.y) }
      const distance = ({ x, y }: Point) => Math.hypot(x - aim.x, y - aim.y)
      return [
        from,
        corners.reduce((best, corner) => (distance(corner) < distance(best) ? corner : best), from),
      ]
    })
  })
}

/** Paints a generated town: what people walk on and among, and what hangs over them. */
export function townPainters(scenery: readonly Scenery[]): { ground: Painter; overhead: Painter } {
  const radii = new Map(scenery.map((shape) => [shape, radiusOf(shape)]))
  const within = (area: Area, margin: (radius: number) => number) =>
    [...radii].flatMap(([shape, radius]) => (touches(area, shape.x, shape.y, margin(radius)) ? shape : []))
  const stones = { street: paving(0.55), square: paving(1.1) }
  const flags = stringFlags(scenery)

  return {
    ground(area) {
      const shapes = within(area, (radius) => 2.4 * radius + REACH)
      return (pen, scale) => {
        fillBox(pen, area.x, area.y, area.width, area.height, TOWN.meadow)
        const shadows = new Path2D()
        for (const shape of shapes) {
          if (scale >= COARSE) addShadow(shadows, shape)
          const { kind } = shape
          if (kind !== 'street' && kind !== 'square' && kind !== 'lawn' && kind !== 'garden') continue
          fillPolygon(pen, shape.outline, TOWN[kind])
          if (kind !== 'street') stroke(pen, 0.25, kind === 'garden' ? TOWN.meadow : shade(TOWN.stone, -8))
          if (scale >= FINE && (kind === 'street' || kind === 'square'))
            fillPolygon(pen, shape.outline, stones[kind])
        }
        pen.fillStyle = TOWN.shadow
        pen.fill(shadows)
        if (scale >= COARSE) for (const shape of shapes) paintLight(pen, shape, radii.get(shape) as number)
        for (const shape of shapes) paintStructure(pen, shape, scale)
      }
    },
    overhead(area) {
      const trees = within(area, (radius) => 1.2 * radius).filter((shape) => shape.kind === 'tree')
      const strings = flags.filter(([a, b]) => touches(area, a.x, a.y, Math.hypot(a.x - b.x, a.y - b.y) + 1))
      if (!trees.length && !strings.length) return undefined
      return (pen, scale) => {
        if (scale >= COARSE) for (const [from, to] of strings) bunting(pen, from, to)
        for (const tree of trees) if (tree.kind === 'tree') crown(pen, tree, scale)
      }
    },
  }
}
