import type { MapView } from '../../map/cell-map.ts'
import { type CellBox, cellsUnder, checkArea, forEachCell } from '../../map/cells.ts'
import type { Area, Point } from '../../map/index.ts'
import { offsetOf, paddingOf } from '../ground/profile.ts'
import { barredTerrain, clamp, lengthOf } from '../ground/terrain.ts'

/** The most areas in one goal. */
export const MOST_AREAS = 1024

/** A goal's number and whether it is sought in panic, as one positive integer. */
export const goalKey = (goal: number, panic: boolean) => (goal << 1) | (panic ? 1 : 0)
export const isPanicKey = (key: number) => (key & 1) === 1

/** An area goal on the map as it is now. */
interface Footprint {
  /** For each patch that it overlaps, left, top, right and bottom of every overlap, in cells. */
  readonly boxes: Map<number, number[]>
  readonly calmRegions: Set<number>
  readonly panicRegions: Set<number>
}

/** Goals by number: a cell's index plus 1, and after the last cell, the area goals in the order named. */
export class Goals {
  /** The result of `findNearest`, in cells. */
  x = 0.5
  y = 0.5
  /** The result of `measureStraight`, in cells. */
  distance = 0.5
  readonly #map: MapView
  readonly #firstArea: number
  readonly #size: number
  /** As named, and as they lie on this size's map. */
  #areas: Area[][] = []
  #outlines: Area[][] = []
  #numbers = new Map<string, number>()
  readonly #footprints = new Map<number, Footprint>()

  constructor(map: MapView, size: number) {
    this.#size = size
    this.#map = map
    this.#firstArea = map.ground.length + 1
  }

  get areaCount(): number {
    return this.#areas.length
  }

  name(areas: readonly Area[]): number {
    if (areas.length === 0) throw new RangeError('An area goal needs at least one area')
    if (areas.length > MOST_AREAS) throw new RangeError(`An area goal is limited to ${MOST_AREAS} areas`)
    for (const [index, area] of areas.entries()) checkArea(area, `Area ${index} of a goal`)
    const copy = areas.map(({ x, y, width, height }) => ({ x, y, width, height }))
    const text = JSON.stringify(copy)
    const goal = this.#numbers.get(text) ?? this.#firstArea + this.#areas.push(copy) - 1
    this.#numbers.set(text, goal)
    this.#outlines[goal - this.#firstArea] ??= copy.map((area) => this.#outline(area))
    return goal
  }

  checkAreaGoal(goal: number): void {
    if (!this.#areas[goal - this.#firstArea]) throw new RangeError(`${goal} did not come from areaGoal`)
  }

  isArea(key: number): boolean {
    return key >> 1 >= this.#firstArea
  }

  areasOf(key: number): readonly Area[] {
    return this.#outlines[(key >> 1) - this.#firstArea]
  }

  footprint(key: number): Footprint {
    return this.#footprints.get(key) ?? this.#measure(key)
  }

  /** Whether the goal has walkable ground. */
  isOpen(key: number): boolean {
    if (this.isArea(key)) return this.footprint(key).boxes.size > 0
    return this.#map.ground[(key >> 1) - 1] <= (key & 1)
  }

  /** Whether the goal touches a region, numbered as `map.regionAt` does for `panic`. */
  touches(key: number, region: number, panic: boolean): boolean {
    if (this.isArea(key)) return this.footprint(key)[panic ? 'panicRegions' : 'calmRegions'].has(region)
    return this.#map.regionOfCell((key >> 1) - 1, panic) === region
  }

  /** Sets `x` and `y` to the goal's point in a patch that is nearest to another. False if it has none there. */
  findNearest({ x, y }: Point, key: number, patch: number): boolean {
    if (!this.isArea(key)) {
      const cell = (key >> 1) - 1
      if (this.#map.patches().patchOf[cell] !== patch) return false
      this.x = (cell % this.#map.width) + 0.5
      this.y = Math.floor(cell / this.#map.width) + 0.5
      return true
    }
    const boxes = this.footprint(key).boxes.get(patch)
    if (!boxes) return false
    let least = Infinity
    for (let at = 0; at < boxes.length; at += 4) {
      const nearX = clamp(x, boxes[at], boxes[at + 2])
      const nearY = clamp(y, boxes[at + 1], boxes[at + 3])
      const distance = lengthOf(nearX - x, nearY - y)
      if (distance >= least) continue
      least = distance
      this.x = nearX
      this.y = nearY
    }
    return true
  }

  /** Cells from a point to the goal, as the crow flies. The result is reused, since a returned fraction is boxed. */
  measureStraight(from: Point, key: number): { readonly distance: number } {
    const { cellSize, width } = this.#map
    if (!this.isArea(key)) {
      const cell = (key >> 1) - 1
      this.distance = lengthOf((cell % width) + 0.5 - from.x, Math.floor(cell / width) + 0.5 - from.y)
      return this
    }
    const x = from.x * cellSize
    const y = from.y * cellSize
    const areas = this.areasOf(key)
    let least = Infinity
    for (let i = 0; i < areas.length; i++) {
      const { x: left, y: top, width, height } = areas[i]
      least = Math.min(least, lengthOf(clamp(x, left, left + width) - x, clamp(y, top, top + height) - y))
    }
    this.distance = least / cellSize
    return this
  }

  /** No cell of a box is nearer to the goal than this many cells. */
  distanceToBox(key: number, { left, top, right, bottom }: CellBox): number {
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 }
    return this.measureStraight(middle, key).distance - lengthOf(right - left, bottom - top) / 2
  }

  mapChanged(): void {
    this.#footprints.clear()
  }

  save(): Area[][] {
    return structuredClone(this.#areas)
  }

  /** Returns whether every number that is in use both before and after keeps its meaning. */
  load(areas: readonly (readonly Area[])[]): boolean {
    const before = this.#numbers
    const count = this.#areas.length
    this.#areas = []
    this.#outlines = []
    this.#numbers = new Map()
    this.#footprints.clear()
    for (const goal of areas) this.name(goal)
    return [...this.#numbers].every(
      ([text, goal]) => goal - this.#firstArea >= count || before.get(text) === goal,
    )
  }

  #outline({ x, y, width, height }: Area): Area {
    const padding = paddingOf(this.#size, this.#map.cellSize)
    const shift = padding + offsetOf(this.#size, this.#map.cellSize)
    return { x: x - shift, y: y - shift, width: width + 2 * padding, height: height + 2 * padding }
  }

  /** Boxes run between cell centres, so that a route ends well inside the area and clear of walls. */
  #measure(key: number): Footprint {
    const map = this.#map
    const { patchOf, bounds, closed, terrain } = map.patches()
    const barred = barredTerrain(isPanicKey(key))
    const footprint: Footprint = { boxes: new Map(), calmRegions: new Set(), panicRegions: new Set() }
    for (const area of this.areasOf(key)) {
      const under = cellsUnder(map, area)
      forEachCell(under, map.width, (cell) => {
        const patch = patchOf[cell]
        if (patch < 0 || closed[patch] || terrain[patch] & barred) return
        const left = Math.max(under.left, bounds[4 * patch])
        const top = Math.max(under.top, bounds[4 * patch + 1])
        if (cell !== top * map.width + left) return
        const right = Math.min(under.right, bounds[4 * patch + 2])
        const bottom = Math.min(under.bottom, bounds[4 * patch + 3])
        const others = footprint.boxes.get(patch) ?? []
        footprint.boxes.set(patch, [...others, left + 0.5, top + 0.5, right - 0.5, bottom - 0.5])
        footprint.calmRegions.add(map.regionOfCell(cell, false))
        footprint.panicRegions.add(map.regionOfCell(cell, true))
      })
    }
    this.#footprints.set(key, footprint)
    return footprint
  }
}
