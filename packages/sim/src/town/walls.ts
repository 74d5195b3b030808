import type { Point } from '../map/index.ts'
import {
  distance,
  dot,
  edgesOf,
  inset,
  minus,
  move,
  type Polygon,
  rectangle,
  turned,
  turnedBack,
} from './polygons.ts'
import type { Site } from './site.ts'
import type { StreetEnd } from './streets.ts'

/** Metres. */
export const MEADOW = 16
export const WALL = 2
export const RING_ROAD = 7
const GATE_SPACING = 90
const TOWER_SPACING = 55
const TOWER_RADIUS = 2.6
const EXIT_DEPTH = 3

/** The wall's outer face: a rectangle with its corners cut off, so that gates lie on upright sides. */
export function wallOutline(site: Site): Polygon {
  const right = site.width * site.cellSize - MEADOW
  const bottom = site.height * site.cellSize - MEADOW
  const cut = () => (bottom - MEADOW) * site.random(0.15, 0.26)
  return [
    { x: MEADOW + cut(), y: MEADOW },
    { x: right - cut(), y: MEADOW },
    { x: right, y: MEADOW + cut() },
    { x: right, y: bottom - cut() },
    { x: right - cut(), y: bottom },
    { x: MEADOW + cut(), y: bottom },
    { x: MEADOW, y: bottom - cut() },
    { x: MEADOW, y: MEADOW + cut() },
  ]
}

export const isUpright = (way: Point) => Math.abs(way.x * way.y) < 1e-9

/** Builds the wall and its towers, with a gate at each avenue and at other streets where gates are far apart. */
export function buildWalls(
  site: Site,
  outline: Polygon,
  streetEnds: readonly StreetEnd[],
  avenues: number,
): void {
  for (const { from, along, length } of edgesOf(inset(outline, WALL / 2))) {
    const outward = turnedBack(along)
    const gates: { at: number; width: number }[] = []
    for (const [index, end] of isUpright(along) ? streetEnds.entries() : []) {
      // Whole metres from the map's corner, so that a gate's edges are cell borders.
      const at = Math.round(dot(end, along)) - dot(from, along)
      const isOnThisSide = Math.abs(dot(minus(from, end), outward) - RING_ROAD - WALL / 2) < 0.01
      const isApart =
        at > 20 && at < length - 20 && gates.every((gate) => Math.abs(gate.at - at) > GATE_SPACING)
      if (isOnThisSide && (index < avenues || isApart))
        gates.push({ at, width: 2 * Math.round(end.width * 0.4) })
    }
    gates.sort((a, b) => a.at - b.at)
    for (const gate of gates) buildGate(site, move(from, along, gate.at), outward, gate.width)

    const stops = [
      0,
      ...gates.flatMap(({ at, width }) => [at - width / 2 - TOWER_RADIUS, at + width / 2 + TOWER_RADIUS]),
      length,
    ]
    for (let i = 0; i < stops.length; i += 2) {
      const stretch = stops[i + 1] - stops[i]
      site.add(
        'wall',
        rectangle(move(from, along, stops[i] + stretch / 2), outward, Math.abs(stretch), WALL),
        { facing: outward },
      )
      const spans = Math.max(Math.round(stretch / TOWER_SPACING), 1)
      for (let tower = 0; tower < spans + (i + 2 < stops.length ? 1 : 0); tower++) {
        site.addRound('tower', move(from, along, stops[i] + (stretch * tower) / spans), TOWER_RADIUS)
      }
    }
  }
}

function buildGate(site: Site, centre: Point, outward: Point, width: number): void {
  const name = site.nextName('gate')
  const strip = (start: number, end: number, across: number) =>
    rectangle(move(centre, outward, (start + end) / 2), outward, across, end - start)
  const edge = MEADOW + WALL / 2
  site.add('street', strip(-WALL / 2, edge, width), { facing: outward })
  site.add('gate', strip(-WALL / 2, WALL / 2, width), { facing: outward, door: name })
  site.features.doors.push({ name, ...boundsOf(strip(-WALL / 2, WALL / 2, width)), open: true })
  site.features.exits.push({
    name: site.nextName('exit'),
    ...boundsOf(strip(edge - EXIT_DEPTH, edge, width)),
  })
  site.features.spawns.push({
    name: site.nextName('spawn'),
    ...boundsOf(strip(edge - 3 * EXIT_DEPTH, edge - EXIT_DEPTH - 1, width)),
  })
}

/** Rounded, since gates lie on whole metres. */
function boundsOf(outline: Polygon) {
  const xs = outline.map((point) => Math.round(point.x))
  const ys = outline.map((point) => Math.round(point.y))
  const x = Math.min(...xs)
  const y = Math.min(...ys)
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }
}

/** Scatters trees over the meadow, clear of the wall and the roads. */
export function plantMeadow(site: Site, outline: Polygon): void {
  for (const { from, along, length } of edgesOf(outline)) {
    const depth = isUpright(along) ? MEADOW : length / 2 + MEADOW
    for (let trees = Math.min((length * depth) / 110, length); trees > 0; trees--) {
      const at = move(move(from, along, site.random(0, length)), turned(along), -site.random(6, depth))
      const onMap =
        Math.min(at.x, at.y, site.width * site.cellSize - at.x, site.height * site.cellSize - at.y) > 3
      if (onMap && site.features.doors.every((door) => distance(door, at) > 26))
        site.addRound('tree', at, site.random(1.8, 3.2))
    }
  }
}
