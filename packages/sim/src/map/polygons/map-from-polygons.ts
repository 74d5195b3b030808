import { within } from '../../within.ts'
import type { CellMap } from '../cell-map.ts'
import { createCellMap } from '../create-cell-map.ts'
import type { Area, MapFeatures, Point } from '../features.ts'
import { Ground } from '../ground.ts'
import { wholeBoundsOf } from './bounds.ts'
import { Canvas, cellsInGap } from './canvas.ts'

/** Corners in either order, with or without holes. The holes lie inside the outline and apart from each other. */
export type Polygon =
  readonly Point[] | { readonly outline: readonly Point[]; readonly holes?: readonly (readonly Point[])[] }

/** What `mapFromPolygons` takes. Everything but `cellSize` is in the game's own coordinates. */
export interface PolygonMapOptions {
  /** Where people may walk. Default: anywhere in the box round the walls and lines. */
  readonly ground?: readonly Polygon[]
  readonly walls?: readonly Polygon[]
  /** Walls of no thickness, each from point to point. */
  readonly lines?: readonly (readonly Point[])[]
  readonly features?: Partial<MapFeatures>
  /** Metres along a cell's side, from 0.05. Default 0.25. */
  readonly cellSize?: number
  /** Such as the pixels in a metre. Default 1. */
  readonly unitsPerMetre?: number
}

/** A map, and the `space` that lets a crowd on it work in the coordinates that it was drawn in. */
export interface PolygonMap {
  readonly map: CellMap
  readonly space: { readonly unitsPerMetre: number; readonly origin: Point }
}

const MAX_COORDINATE = 1e9
const LEAST_CELL = 0.05

function checkPoints(points: readonly Point[], least: number): readonly Point[] {
  if (!Array.isArray(points) || points.length < least)
    throw new RangeError(`it needs ${least} points or more`)
  const isSound = (value: unknown) => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE
  const wrong = points.findIndex((point) => !(isSound(point?.x) && isSound(point?.y)))
  if (wrong >= 0) throw new RangeError(`point ${wrong} needs an x and a y within ${MAX_COORDINATE} of 0`)
  return points
}

function ringsOf(polygon: Polygon): (readonly Point[])[] {
  if (!('outline' in Object(polygon))) return [checkPoints(polygon as Point[], 3)]
  const { outline, holes = [] } = polygon as Exclude<Polygon, readonly Point[]>
  return [
    checkPoints(outline, 3),
    ...holes.map((hole, i) => within(`holes[${i}]`, () => checkPoints(hole, 3))),
  ]
}

function featuresOnMap(features: Partial<MapFeatures>, { unitsPerMetre, origin }: PolygonMap['space']) {
  const metres = (units: number) => units / unitsPerMetre
  const point = ({ x, y }: Point) => ({ x: metres(x - origin.x), y: metres(y - origin.y) })
  const area = <T extends Area>(each: T) => ({
    ...each,
    ...point(each),
    width: metres(each.width),
    height: metres(each.height),
  })
  return {
    spawns: features.spawns?.map(area),
    exits: features.exits?.map(area),
    doors: features.doors?.map(area),
    places: features.places?.map((each) => ({ ...each, ...point(each), radius: metres(each.radius) })),
    linkEnds: features.linkEnds?.map((each) => ({ ...each, ...point(each) })),
    patrols: features.patrols?.map((each) => ({ ...each, points: each.points.map(point) })),
  }
}

/** Makes a map from outlines of its ground, its walls or both. Errors name the polygon and the point. */
export function mapFromPolygons(options: PolygonMapOptions): PolygonMap {
  const { cellSize = 0.25, unitsPerMetre = 1, features = {} } = options
  if (!(Number.isFinite(cellSize) && cellSize >= LEAST_CELL))
    throw new RangeError(`cellSize must be a number of metres from ${LEAST_CELL}, not ${cellSize}`)
  if (!(unitsPerMetre >= 1e-6 && unitsPerMetre <= 1e6))
    throw new RangeError(`unitsPerMetre must be from 0.000001 to 1000000, not ${unitsPerMetre}`)
  const ground = options.ground?.map((each, i) => within(`ground[${i}]`, () => ringsOf(each)))
  const walls = (options.walls ?? []).map((each, i) => within(`walls[${i}]`, () => ringsOf(each)))
  const lines = (options.lines ?? []).map((each, i) => within(`lines[${i}]`, () => checkPoints(each, 2)))
  const corners = (ground ?? [...walls, lines]).flat(2)
  if (corners.length === 0)
    throw new RangeError('A map needs ground, or else walls or lines, to give it a size')

  const cell = cellSize * unitsPerMetre
  const box = wholeBoundsOf(corners.map(({ x, y }) => ({ x: x / cell, y: y / cell })))
  const inCells = (ring: readonly Point[]) =>
    ring.map(({ x, y }) => ({ x: x / cell - box.x, y: y / cell - box.y }))
  const canvas = new Canvas(box.width, box.height, ground ? Ground.Wall : Ground.Open)
  for (const rings of ground ?? []) canvas.clear(rings.map(inCells))
  for (const rings of walls) canvas.fill(rings.map(inCells), { ground: Ground.Wall })
  for (const line of lines) canvas.line(inCells(line))
  canvas.finish(cellsInGap(cellSize))
  const space = { unitsPerMetre, origin: { x: box.x * cell, y: box.y * cell } }
  return { map: createCellMap({ ...canvas, cellSize, features: featuresOnMap(features, space) }), space }
}
