import type { CellMap } from './cell-map.ts'
import { type CellBox, cellsUnder, isEmptyBox, widen } from './cells.ts'
import { createCellMap } from './create-cell-map.ts'
import type { Area, Point } from './features.ts'
import { Ground } from './ground.ts'

/** Something in a map that is probably a mistake. */
export interface MapProblem {
  /** A feature that cannot work, ground that is cut off, or something about the whole. */
  readonly kind: 'feature' | 'pocket' | 'level'
  readonly message: string
  /** Where it is, in metres, if it has a place. */
  readonly at?: Point
}

/** Cells that are looked at under all features together. */
const MAX_CELLS = 100_000_000
/** Square metres. Smaller pockets are left between the shapes of most levels. */
const LEAST_POCKET = 4

const middleOf = ({ x, y, width, height }: Area) => ({ x: x + width / 2, y: y + height / 2 })
const square = ({ x, y }: Point, half: number) => ({
  x: x - half,
  y: y - half,
  width: 2 * half,
  height: 2 * half,
})
const named = (kind: string, { name }: { name: string }) => `The ${kind} ${JSON.stringify(name)}`

/** The connected parts of a map, panic-only ground included, with the largest first. */
export function regionsOf(map: CellMap): { region: number; area: number; at: Point }[] {
  const bounds = map.patches().rectangles()
  const { cellSize } = map
  const regions = new Map<number, { region: number; area: number; at: Point }>()
  for (let patch = 0; patch < bounds.length / 4; patch++) {
    const [left, top, right, bottom] = bounds.subarray(4 * patch, 4 * patch + 4)
    const region = map.regionOfCell(top * map.width + left, true)
    if (region === 0) continue
    const at = { x: ((left + right) / 2) * cellSize, y: ((top + bottom) / 2) * cellSize }
    const known = regions.get(region) ?? { region, area: 0, at }
    known.area += (right - left) * (bottom - top) * cellSize * cellSize
    regions.set(region, known)
  }
  return [...regions.values()].sort((a, b) => b.area - a.area)
}

function withDoorsOpen(map: CellMap): CellMap {
  if (!map.ground.includes(Ground.ClosedDoor) && !map.floors) return map
  const { width, height, cellSize } = map
  const ground = map.ground.map((each) => (each === Ground.ClosedDoor ? Ground.Open : each))
  return Object.assign(createCellMap({ width, height, cellSize, ground }), { floors: map.floors })
}

/** Lists the features that cannot work and the ground that is cut off, even with every door open. */
export function checkMap(given: CellMap): MapProblem[] {
  const map = withDoorsOpen(given)
  const { spawns, exits, places, patrols, doors, linkEnds = [] } = given.features
  const [main, ...others] = regionsOf(map)
  if (!main) return [{ kind: 'level', message: 'The map has no open ground.' }]
  const problems: MapProblem[] = []
  let cellsLeft = MAX_CELLS
  const report = (message: string, at: Point) =>
    cellsLeft >= 0 && problems.push({ kind: 'feature', message, at })
  const regionsIn = (box: CellBox) => {
    const found = new Set<number>()
    if (!isEmptyBox(box)) cellsLeft -= (box.right - box.left) * (box.bottom - box.top)
    for (let row = box.top; row < box.bottom && cellsLeft >= 0; row++) {
      for (let x = box.left; x < box.right; x++) found.add(map.regionOfCell(row * map.width + x, true))
    }
    found.delete(0)
    return [...found]
  }
  const under = (area: Area) => regionsIn(cellsUnder(map, area))

  const peopled = new Set([main.region, ...spawns.flatMap(under)])
  const checkReach = (what: string, area: Area) => {
    const regions = under(area)
    if (regions.length === 0) report(`${what} is inside a wall.`, middleOf(area))
    else if (!regions.some((region) => peopled.has(region)))
      report(`${what} is cut off from every spawn and from the largest part of the map.`, middleOf(area))
    return regions
  }
  const withExit = new Set(exits.flatMap((exit) => checkReach(named('exit', exit), exit)))
  for (const spawn of spawns) {
    const regions = checkReach(named('spawn', spawn), spawn)
    if (withExit.size > 0 && regions.length > 0 && !regions.some((region) => withExit.has(region)))
      report(`${named('spawn', spawn)} has no way to an exit.`, middleOf(spawn))
  }
  for (const place of places) checkReach(named('place', place), square(place, place.radius))
  const endsByName = new Map<string, number>()
  for (const { name } of linkEnds) endsByName.set(name, (endsByName.get(name) ?? 0) + 1)
  for (const end of linkEnds)
    if (endsByName.get(end.name) === 1)
      report(`${named('link', end)} has one end. Stack this map with the floor that has the other.`, end)
  for (const patrol of patrols) {
    for (const [i, point] of patrol.points.entries())
      checkReach(`${named('patrol', patrol)}, at point ${i},`, square(point, 0))
  }
  for (const door of doors) {
    const box = cellsUnder(map, door)
    const wide = widen(box, 1, map)
    const sides = [
      { ...box, left: wide.left, right: box.left },
      { ...box, left: box.right, right: wide.right },
      { ...box, top: wide.top, bottom: box.top },
      { ...box, top: box.bottom, bottom: wide.bottom },
    ]
    // A door on the edge of the map may be a way out.
    const isOnEdge = sides.some(isEmptyBox)
    if (sides.filter((side) => regionsIn(side).length > 0).length < (isOnEdge ? 1 : 2))
      report(`${named('door', door)} has open ground on fewer than two sides.`, middleOf(door))
  }
  if (cellsLeft < 0)
    problems.push({ kind: 'level', message: `Features were checked only up to ${MAX_CELLS} cells.` })
  for (const { area, at } of others.filter(({ area }) => area >= LEAST_POCKET))
    problems.push({
      kind: 'pocket',
      message: `${Math.round(area)} m² of ground is cut off from the largest part of the map.`,
      at,
    })
  return problems
}
