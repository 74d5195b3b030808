import type { Point } from '../../map/index.ts'
import { boundsOf } from '../../map/polygons/bounds.ts'
import { cos, sin } from '../../math/index.ts'
import { plus, project, tileOutline } from './grid.ts'
import type { Collision, Grid, LevelObject, Outline } from './model.ts'

type Placed = Omit<LevelObject, 'properties'>

const QUARTER_SIDES = 6
const ORIGIN = { x: 0, y: 0 }
/** The flags of a tile id. On a hexagonal grid, the last two turn the tile by 60 and 120 degrees. */
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN] = [0x80000000, 0x40000000, 0x20000000, 0x10000000]

/** Gives a function that turns a point about 0, 0 and then moves it to a position. */
function placing({ x, y }: Point, degrees: number): (point: Point) => Point {
  const angle = (degrees * Math.PI) / 180
  const [c, s] = degrees === 0 ? [1, 0] : [cos(angle), sin(angle)]
  return (point) => ({ x: x + point.x * c - point.y * s, y: y + point.x * s + point.y * c })
}

function placingOf({ x = 0, y = 0, rotation = 0, flaw }: Placed, grid: Grid) {
  if (flaw) throw flaw
  return placing(project(grid, { x, y }), rotation)
}

/** An object's outline in pixels. */
export function outlineOf(object: Placed, grid: Grid): Outline {
  const corners =
    object.gid && grid.orientation === 'isometric'
      ? footprint(object, grid)
      : (object.polygon ?? object.polyline ?? boxCorners(object)).map((point) => project(grid, point))
  return { points: corners.map(placingOf(object, grid)), isClosed: !object.polyline }
}

/** A point of an object's box, from the object's position. */
function onBox(
  { width = 0, height = 0, alignment = 'topleft', shift = ORIGIN }: Placed,
  x: number,
  y: number,
) {
  const share = (start: string, end: string) =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5
  return { x: x + shift.x - share('left', 'right') * width, y: y + shift.y - share('top', 'bottom') * height }
}

function boxCorners(object: Placed): Point[] {
  const { width = 0, height = 0, ellipse, capsule } = object
  const at = (x: number, y: number) => onBox(object, x, y)
  if (!ellipse && !capsule) return [at(0, 0), at(width, 0), at(width, height), at(0, height)]
  // Both are a box with round corners, of which an ellipse leaves nothing straight.
  const shorter = Math.min(width, height)
  const [radiusX, radiusY] = ellipse ? [width / 2, height / 2] : [shorter / 2, shorter / 2]
  return [0, 1, 2, 3].flatMap((quarter) => {
    const centreX = quarter === 0 || quarter === 3 ? width - radiusX : radiusX
    const centreY = quarter < 2 ? height - radiusY : radiusY
    return Array.from({ length: QUARTER_SIDES + 1 }, (_, i) => {
      const angle = ((quarter + i / QUARTER_SIDES) * Math.PI) / 2
      return at(centreX + radiusX * cos(angle), centreY + radiusY * sin(angle))
    })
  })
}

/** An isometric tile object stands upright, on the diamond at the foot of its image. */
function footprint(object: Placed, grid: Grid): Point[] {
  const { width = 0, height = 0 } = object
  const half = (width * grid.tileheight) / grid.tilewidth / 2
  return [
    onBox(object, width / 2, height),
    onBox(object, 0, height - half),
    onBox(object, width / 2, height - 2 * half),
    onBox(object, width, height - half),
  ]
}

/** A point or a direction, from a tile's centre, after the tile's flips. */
export function flipped(point: Point, gid: number, grid: Grid): Point {
  const isHexagonal = grid.orientation === 'hexagonal'
  const { x, y } = gid & FLIP_DIAGONAL && !isHexagonal ? { x: point.y, y: point.x } : point
  const mirrored = { x: gid & FLIP_X ? -x : x, y: gid & FLIP_Y ? -y : y }
  if (!isHexagonal) return mirrored
  return placing(ORIGIN, (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN ? 120 : 0))(mirrored)
}

export const moved = ({ points, isClosed }: Outline, move: (point: Point) => Point): Outline => ({
  points: points.map(move),
  isClosed,
})

/** A tile's collision shapes from its centre, when its image is drawn at a size. */
function scaled({ outlines, width, height }: Collision, size: Point, gid: number, grid: Grid): Outline[] {
  const place = ({ x, y }: Point) =>
    flipped({ x: (x / width - 0.5) * size.x, y: (y / height - 0.5) * size.y }, gid, grid)
  return outlines.map((outline) => moved(outline, place))
}

/** The collision shapes of a tile object, in pixels. */
export function collisionOfObject(object: LevelObject, collision: Collision, grid: Grid): Outline[] {
  const { width = 0, height = 0, gid = 0 } = object
  const centre = onBox(object, width / 2, height / 2)
  const place = placingOf(object, grid)
  return scaled(collision, { x: width, y: height }, gid, grid).map((outline) =>
    moved(outline, (point) => place(plus(point, centre))),
  )
}

/** The collision shapes of a tile in a layer, in pixels from the `anchorOf` its place. */
export function collisionOfTile(collision: Collision, gid: number, grid: Grid): Outline[] {
  const { width, height, shift, fitsGrid, keepsAspect } = collision
  const box = fitsGrid ? { x: grid.tilewidth, y: grid.tileheight } : { x: width, y: height }
  let [scaleX, scaleY] = [box.x / width, box.y / height]
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY)
  const [across, down] =
    gid & FLIP_DIAGONAL && grid.orientation !== 'hexagonal' ? [box.y, box.x] : [box.x, box.y]
  const centre = { x: across / 2 + shift.x * scaleX, y: shift.y * scaleY - down / 2 }
  return scaled(collision, { x: width * scaleX, y: height * scaleY }, gid, grid).map((outline) =>
    moved(outline, (point) => plus(point, centre)),
  )
}

/** An image of any size is drawn from the bottom left of the box round its place in the grid. */
export function anchorOf(grid: Grid, column: number, row: number): Point {
  const { x, y, height } = boundsOf(tileOutline(grid, column, row))
  return { x, y: y + height }
}
