import type { Point } from '../map/index.ts'

/** A convex outline, clockwise on screen. */
export type Polygon = readonly Point[]

export const move = (from: Point, way: Point, metres: number): Point => ({
  x: from.x + way.x * metres,
  y: from.y + way.y * metres,
})
export const dot = (a: Point, b: Point) => a.x * b.x + a.y * b.y
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y })
export const reversed = (way: Point): Point => ({ x: 0 - way.x, y: 0 - way.y })
/** A quarter turn clockwise, which from an edge's direction points into its polygon. */
export const turned = (way: Point): Point => ({ x: 0 - way.y, y: way.x })
/** A quarter turn the other way, which from an edge's direction points out of its polygon. */
export const turnedBack = (way: Point): Point => reversed(turned(way))
export const distance = (a: Point, b: Point) => Math.sqrt(dot(minus(a, b), minus(a, b)))
export const heading = (from: Point, to: Point) =>
  move({ x: 0, y: 0 }, minus(to, from), 1 / distance(from, to))
/** A unit direction, swung by an angle whose tangent is `slant`. */
export const slanted = (way: Point, slant: number) => heading({ x: 0, y: 0 }, move(way, turned(way), slant))

interface Edge {
  readonly from: Point
  readonly along: Point
  readonly length: number
}

export const edgesOf = (polygon: Polygon): Edge[] =>
  polygon
    .map((from, i) => {
      const to = polygon[(i + 1) % polygon.length]
      return { from, along: heading(from, to), length: distance(from, to) }
    })
    .filter((edge) => edge.length > 1e-6)

export const longestEdge = (polygon: Polygon) =>
  edgesOf(polygon).reduce((a, b) => (b.length > a.length ? b : a))

export const areaOf = (polygon: Polygon) =>
  polygon.reduce((sum, point, i) => sum + dot(turned(point), polygon[(i + 1) % polygon.length]), 0) / 2

/** The centre of mass. */
export function centreOf(polygon: Polygon): Point {
  const whole = 6 * areaOf(polygon)
  return polygon.reduce(
    (centre, point, i) => {
      const next = polygon[(i + 1) % polygon.length]
      return move(centre, move(point, next, 1), dot(turned(point), next) / whole)
    },
    { x: 0, y: 0 },
  )
}

/** How far a point is inside a polygon; negative outside it. */
export const depthIn = (polygon: Polygon, point: Point) =>
  Math.min(...edgesOf(polygon).map((edge) => dot(minus(point, edge.from), turned(edge.along))))

/** How long a polygon is in a direction. */
export function extentOf(polygon: Polygon, way: Point): number {
  const places = polygon.map((point) => dot(point, way))
  return Math.max(...places) - Math.min(...places)
}

/** The way along a polygon's longest edge or square to it, whichever the polygon is longer in. */
export function lengthwise(polygon: Polygon): Point {
  const { along } = longestEdge(polygon)
  return extentOf(polygon, along) >= extentOf(polygon, turned(along)) ? along : turned(along)
}

/** The part of a polygon that lies at least `gap` beyond a point, in the direction `way`. */
export function beyond(polygon: Polygon, origin: Point, way: Point, gap: number): Polygon {
  const kept: Point[] = []
  for (const [i, point] of polygon.entries()) {
    const next = polygon[(i + 1) % polygon.length]
    const here = dot(minus(point, origin), way) - gap
    const there = dot(minus(next, origin), way) - gap
    if (here >= 0) kept.push(point)
    if (here * there < 0) kept.push(move(point, minus(next, point), here / (here - there)))
  }
  return kept
}

/** The two parts left by a strip of some width through a point, square to `way`. */
export const split = (polygon: Polygon, origin: Point, way: Point, width: number) => [
  beyond(polygon, origin, way, width / 2),
  beyond(polygon, origin, reversed(way), width / 2),
]

export const inset = (polygon: Polygon, metres: number) =>
  edgesOf(polygon).reduce((rest, edge) => beyond(rest, edge.from, turned(edge.along), metres), polygon)

/** A rectangle about a centre: `depth` in the direction that it faces, and `width` across. */
export function rectangle(centre: Point, facing: Point, width: number, depth: number): Polygon {
  const corner = (ahead: number, aside: number) =>
    move(move(centre, facing, (ahead * depth) / 2), turned(facing), (aside * width) / 2)
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]
}
