import type { Point } from '../map/index.ts'
import {
  areaOf,
  beyond,
  centreOf,
  distance,
  dot,
  edgesOf,
  extentOf,
  heading,
  lengthwise,
  minus,
  move,
  type Polygon,
  reversed,
  slanted,
  split,
  turned,
  turnedBack,
} from './polygons.ts'
import type { Site } from './site.ts'

/** Square metres. */
const LEAST_BLOCK = 90
const LARGEST_BLOCKS = [900, 1900] as const
/** Metres. */
const NARROWEST_STREET = 4
const WIDEST_STREET = 14
const TREE_LINED_FROM = 11

/** Where a street meets the road that runs inside the wall. */
export interface StreetEnd extends Point {
  readonly width: number
}

interface Layout {
  readonly mainSquare: Polygon
  readonly blocks: Polygon[]
  /** Avenues first, then the other streets from the widest down. */
  readonly streetEnds: StreetEnd[]
}

/** Lays avenues from a main square to the given points on the edge of the land, and streets between them. */
export function layStreets(site: Site, land: Polygon, avenueEnds: readonly Point[]): Layout {
  const span = Math.sqrt(areaOf(land))
  const hub = move(centreOf(land), { x: site.random(-1, 1), y: site.random(-1, 1) }, span * 0.03)
  const avenue = Math.min(Math.max(span / 21, 6), WIDEST_STREET + 2)
  const radius = Math.min(Math.max(span * 0.14, 19), 60)
  const blocks: Polygon[] = []
  const lesserEnds: StreetEnd[] = []
  let mainSquare = land

  const divide = (ward: Polygon): void => {
    const area = areaOf(ward)
    if (area < LEAST_BLOCK) return
    if (area < Math.min(site.random(...LARGEST_BLOCKS), (span * span) / 14)) {
      blocks.push(blunted(ward))
      return
    }
    const axis = lengthwise(ward)
    const way = slanted(axis, site.random(-0.2, 0.2))
    const through = move(centreOf(ward), axis, site.random(-0.1, 0.1) * extentOf(ward, axis))
    const width = Math.min(NARROWEST_STREET + (Math.sqrt(area) / 22) * site.random(0.2, 1.3), WIDEST_STREET)
    for (const end of beyond(ward, through, way, 0)) {
      if (Math.abs(dot(minus(end, through), way)) < 1e-6) lesserEnds.push({ ...end, width })
    }
    for (const part of split(ward, through, way, width)) divide(part)
  }

  for (const [i, end] of avenueEnds.entries()) {
    const first = heading(hub, end)
    const second = heading(hub, avenueEnds[(i + 1) % avenueEnds.length])
    const outward = slanted(heading(hub, move(move(hub, first, 1), second, 1)), site.random(-0.1, 0.1))
    const reach = radius * site.random(0.92, 1.08)
    const wedge = beyond(beyond(land, hub, turned(first), avenue / 2), hub, turnedBack(second), avenue / 2)
    mainSquare = beyond(mainSquare, hub, reversed(outward), 3 - reach)
    divide(beyond(wedge, hub, outward, reach))
    if (avenue < TREE_LINED_FROM) continue
    for (let metres = radius * 1.4; metres < distance(hub, end) - 10; metres += 13) {
      site.addRound('tree', move(hub, first, metres), site.random(1.7, 2.3))
    }
  }
  lesserEnds.sort((a, b) => b.width - a.width)
  return {
    mainSquare,
    blocks,
    streetEnds: [...avenueEnds.map((end) => ({ ...end, width: avenue })), ...lesserEnds],
  }
}

/** Cuts the tips off sharp corners, as builders do. */
function blunted(block: Polygon): Polygon {
  const edges = edgesOf(block)
  return edges.reduce((rest, edge, i) => {
    const back = reversed((edges.at(i - 1) ?? edge).along)
    if (dot(back, edge.along) < 0.45) return rest
    return beyond(rest, edge.from, heading(edge.from, move(move(edge.from, back, 1), edge.along, 1)), 4)
  }, block)
}
