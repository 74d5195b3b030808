import type { Point } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'

export const FORMATIONS = ['block', 'line', 'wedge', 'ring'] as const
export type Formation = (typeof FORMATIONS)[number]

/** The most rounds in which two who would cross swap their places. */
const ROUNDS = 12
/** The most people among whom every pair is tried. */
const MOST_COMPARED = 200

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
