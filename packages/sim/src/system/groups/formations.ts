import type { MapView } from '../../map/cell-map.ts'
import type { Point } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'

export const FORMATIONS = ['block', 'line', 'wedge', 'ring'] as const
/** The shape that a group keeps on its way, and takes at its goal. */
export type Formation = (typeof FORMATIONS)[number]

/** The most rounds in which two who would cross swap their places. */
const ROUNDS = 12
/** The most people among whom every pair is tried. */
const MOST_COMPARED = 200
/** More points than lie across any map, at the least spacing. */
const LATTICE_WIDTH = 400_000

export const middleOf = (points: readonly Point[]): Point => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
})

export const squaredDistance = (a: Point, b: Point): number =>
  (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)

/** The places of a formation round its middle: x metres ahead, and y to the right. */
export function layOut(formation: Formation, count: number, spacing: number): Point[] {
  const places: Point[] = []
  const radius = count > 1 ? spacing / (2 * sin(Math.PI / count)) : 0
  for (let rank = 0; places.length < count; rank++) {
    const widths = { block: Math.ceil(Math.sqrt(count)), line: count, wedge: rank + 1, ring: count }
    const width = Math.min(widths[formation], count - places.length)
    for (let file = 0; file < width; file++) {
      const angle = (2 * Math.PI * file) / count
      if (formation === 'ring') places.push({ x: radius * cos(angle), y: radius * sin(angle) })
      else places.push({ x: -rank * spacing, y: (file - (width - 1) / 2) * spacing })
    }
  }
  const middle = middleOf(places)
  return places.map(({ x, y }) => ({ x: x - middle.x, y: y - middle.y }))
}

/** Where a place lies, in a formation at `origin` that faces a unit direction. */
export const turned = (place: Point, origin: Point, facing: Point): Point => ({
  x: origin.x + place.x * facing.x - place.y * facing.y,
  y: origin.y + place.x * facing.y + place.y * facing.x,
})

/**
 * A place in a wall, or out of the goal's sight, gives way to the nearest free one that is not. There is a map for
 * each kind of body, in which barred ground is wall.
 */
export function fitOnMap(all: MapView[], places: readonly Point[], goal: Point, spacing: number): Point[] {
  const maps = all.filter((map) => map.regionAt(goal.x, goal.y) !== 0)
  const isClear = (from: Point, to: Point) => maps.every((map) => map.lineOfSight(from.x, from.y, to.x, to.y))
  const isOpen = ({ x, y }: Point) =>
    maps.every((map) => map.regionAt(x, y) === map.regionAt(goal.x, goal.y)) &&
    [-0.2, 0.2].every((side) => isClear({ x: x - 0.2, y: y - side }, { x: x + 0.2, y: y + side }))
  const isInSight = (place: Point) => isOpen(place) && isClear(goal, place)
  const fitted = places.filter(isInSight)
  if (fitted.length === places.length) return [...places]
  // A flood from the goal, so that they fill a corridor rather than the room behind its wall. It goes over a
  // lattice of half the spacing, whose points are numbered row by row from the goal.
  const pointAt = (spot: number) => {
    const row = Math.round(spot / LATTICE_WIDTH)
    return { x: goal.x + ((spot - row * LATTICE_WIDTH) * spacing) / 2, y: goal.y + (row * spacing) / 2 }
  }
  const crowded = new Set<number>()
  const keepClear = (place: Point) => {
    const nearest =
      Math.round((2 * (place.y - goal.y)) / spacing) * LATTICE_WIDTH +
      Math.round((2 * (place.x - goal.x)) / spacing)
    for (let row = -2; row <= 2; row++)
      for (let spot = nearest + row * LATTICE_WIDTH - 2, last = spot + 4; spot <= last; spot++)
        if (squaredDistance(pointAt(spot), place) <= 0.8 * spacing * spacing) crowded.add(spot)
  }
  fitted.forEach(keepClear)
  const reached = new Set([0])
  for (const spot of reached) {
    if (fitted.length === places.length || reached.size > 64 * places.length) break
    const point = pointAt(spot)
    if (!crowded.has(spot) && isOpen(point)) {
      fitted.push(point)
      keepClear(point)
    }
    for (const next of [spot + 1, spot - 1, spot + LATTICE_WIDTH, spot - LATTICE_WIDTH])
      if (!reached.has(next) && isClear(point, pointAt(next))) reached.add(next)
  }
  return places.map((_, i) => fitted[i] ?? goal)
}

/** For each of some positions, the index of a place, chosen so that their ways do not cross. */
export function assign(positions: readonly Point[], places: readonly Point[]): number[] {
  const chosen: number[] = []
  const match = (people: number[], spots: number[]): void => {
    if (people.length <= MOST_COMPARED) {
      uncross(
        people.map((i) => positions[i]),
        places,
        spots,
      )
      for (const [i, person] of people.entries()) chosen[person] = spots[i]
      return
    }
    // Those on one side get the places on that side, along the direction in which the places reach furthest.
    const points = spots.map((i) => places[i])
    const middle = middleOf(points)
    const tip = points.reduce((a, b) => (squaredDistance(a, middle) < squaredDistance(b, middle) ? b : a))
    const along = (list: readonly Point[]) => (a: number, b: number) =>
      (list[a].x - list[b].x) * (tip.x - middle.x) + (list[a].y - list[b].y) * (tip.y - middle.y)
    const half = people.length >> 1
    match(people.sort(along(positions)).splice(half), spots.sort(along(places)).splice(half))
    match(people, spots)
  }
  match([...positions.keys()], [...places.keys()])
  return chosen
}

/** Swaps indices of places in `order` until no two people would save way by swapping. */
function uncross(positions: readonly Point[], places: readonly Point[], order: number[]): void {
  for (let round = 0, isDone = false; round < ROUNDS && !isDone; round++) {
    isDone = true
    for (let a = 1; a < order.length; a++)
      for (let b = 0; b < a; b++) {
        const first = order[a]
        const second = order[b]
        // The sum of the squared ways falls with a swap just when this is below 0.
        const agreement =
          (positions[a].x - positions[b].x) * (places[first].x - places[second].x) +
          (positions[a].y - positions[b].y) * (places[first].y - places[second].y)
        if (agreement > -1e-6) continue
        order[a] = second
        order[b] = first
        isDone = false
      }
  }
}
