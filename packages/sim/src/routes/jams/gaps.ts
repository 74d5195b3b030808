import type { MapView } from '../../map/cell-map.ts'
import { lengthOf } from '../ground/terrain.ts'

/** Metres across the widest gap that counts, and along a route that one is looked for. */
const WIDEST_GAP = 4
const LOOK_AHEAD = 12
/** Keeps a gap's line inside the cells that it spans. */
const RIM = 0.01

/** A line from wall to wall, in cells, that is crossed one way. */
export interface Gap {
  /** Whether it runs down the map. Then `line` is its x, and `from` and `to` are rows. */
  readonly isUpright: boolean
  readonly line: number
  readonly from: number
  readonly to: number
  /** 1 if it is crossed towards higher numbers, or else -1. */
  readonly way: number
}

/** What passing through gaps costs the way that is being searched for. */
export interface Tolls {
  /** False if every toll is 0. */
  readonly hasPrices: boolean
  /** False if no way within the patch has a toll. */
  hasTollIn(patch: number): boolean
  /** Cells that the straight way from one point to another costs beyond its length. */
  toll(x: number, y: number, toX: number, toY: number): number
}

/** Everyone's routes, leg by leg. */
interface Routes {
  hasLeg(
    id: number,
    cellSize: number,
    test: (x: number, y: number, toX: number, toY: number) => boolean,
  ): boolean
}

/** The first of the narrowest gaps on the next stretch of someone's route, if it has any. */
export function findGapAhead(map: MapView, people: Routes, id: number): Gap | undefined {
  const { cellSize } = map
  let narrowest: Gap | undefined
  let most = Math.floor(WIDEST_GAP / cellSize)
  let left = LOOK_AHEAD / cellSize
  people.hasLeg(id, cellSize, (x, y, toX, toY) => {
    const length = lengthOf(toX - x, toY - y)
    // Along one line of cells, the gap across it stays the same.
    const lines = [-1, -1]
    for (let along = 0; along < Math.min(length, left); along++) {
      const column = Math.floor(x + ((toX - x) * along) / length)
      const row = Math.floor(y + ((toY - y) * along) / length)
      for (let axis = 0; axis < 2; axis++) {
        const way = Math.sign(axis === 0 ? toX - x : toY - y)
        if (way === 0 || lines[axis] === (axis === 0 ? column : row)) continue
        lines[axis] = axis === 0 ? column : row
        const gap = gapThrough(map, column, row, axis === 0, way, most)
        if (!gap) continue
        narrowest = gap
        most = gap.to - gap.from - 1
      }
    }
    left -= length
    return left <= 0
  })
  return narrowest
}

/** The gap along the far side of a cell, if it is at most so many cells wide. */
function gapThrough(
  { obstacles }: MapView,
  column: number,
  row: number,
  isUpright: boolean,
  way: number,
  most: number,
): Gap | undefined {
  const line = isUpright ? column : row
  let from = isUpright ? row : column
  let to = from + 1
  if (isBlocked(obstacles, isUpright, line, from)) return undefined
  // Most ground is wide, and one read of a row shows that.
  if (!isUpright && !obstacles.hasAny(row, column - most, column)) return undefined
  while (to - from <= most && !isBlocked(obstacles, isUpright, line, from - 1)) from--
  while (to - from <= most && !isBlocked(obstacles, isUpright, line, to)) to++
  if (to - from > most) return undefined
  return { isUpright, line: line + (way > 0 ? 1 - RIM : RIM), from, to, way }
}

const isBlocked = (obstacles: MapView['obstacles'], isUpright: boolean, line: number, at: number) =>
  isUpright ? obstacles.has(line, at) : obstacles.has(at, line)

/** Whether the straight way from one point to another leads through a gap. */
export function crosses(gap: Gap, x: number, y: number, toX: number, toY: number): boolean {
  const before = ((gap.isUpright ? x : y) - gap.line) * gap.way
  const after = ((gap.isUpright ? toX : toY) - gap.line) * gap.way
  if (!(before < 0 && after >= 0)) return false
  const share = before / (before - after)
  const hit = gap.isUpright ? y + (toY - y) * share : x + (toX - x) * share
  return hit >= gap.from && hit <= gap.to
}

/** Cells from a point to the middle of a gap. */
export function distanceToGap({ isUpright, line, from, to }: Gap, x: number, y: number): number {
  return lengthOf((isUpright ? x : y) - line, (isUpright ? y : x) - (from + to) / 2)
}

/** The gaps, one for each way, that nobody can pass who keeps `reach` cells from a point. */
export function findGapsFilledBy(map: MapView, x: number, y: number, reach: number): Gap[] {
  const gaps: Gap[] = []
  for (const isUpright of [true, false]) {
    const across = isUpright ? y : x
    for (const way of [1, -1]) {
      const gap = gapThrough(map, Math.floor(x), Math.floor(y), isUpright, way, Math.floor(2 * reach))
      if (gap && across - gap.from < reach && gap.to - across < reach) gaps.push(gap)
    }
  }
  return gaps
}
