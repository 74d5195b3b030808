import type { Area, FloorPoint, Point } from '../map/index.ts'
import { floorIn, type GamePoint, Space, type SpaceOptions } from '../system/space.ts'
import type { Layout } from './layout.ts'
import { GUTTER } from './plan.ts'

/** Stands for the height of a point that has none, so that it is on the lowest ground. */
const LOWEST = -1e9

/** Converts between the game's points, which name a floor or have a height, and the map's. */
export class FloorSpace extends Space {
  readonly #layout: Layout

  constructor(layout: Layout, options: SpaceOptions) {
    super(options)
    this.#layout = layout
  }

  override toMap(point: GamePoint): Point {
    const { depth, pitch } = this.#layout
    const onMap: { x: number; y: number } = super.fromGround(point)
    const top = this.floorOf(point) * pitch
    // The map's own features name their floor too.
    if (floorIn(point) && onMap.y >= top && onMap.y < top + depth) return onMap
    // A point off one floor must not land on the next.
    onMap.y = top + Math.max(0.01 - GUTTER / 2, Math.min(onMap.y, depth + GUTTER / 2 - 0.01))
    return onMap
  }

  override toward(point: GamePoint, from: number): Point {
    const onMap: { x: number; y: number } = super.fromGround(point)
    onMap.y += this.#layout.floorAt(from) * this.#layout.pitch
    return onMap
  }

  override fromGround(point: GamePoint): Point {
    return this.up && point.z !== undefined ? this.toMap(point) : super.fromGround(point)
  }

  override toGame(point: Point): GamePoint & FloorPoint {
    const layout = this.#layout
    const game = super.toGame({ x: point.x, y: layout.unstack(point.y) })
    const floor = layout.floorAt(point.y)
    if (!this.up) return { ...game, floor }
    return { ...game, [this.up]: this.height + this.units(layout.heightAt(point.x, point.y) || 0), floor }
  }

  override areaToMap(area: Area & GamePoint): Area {
    const { depth, pitch } = this.#layout
    const [width, height] = [this.metres(area.width), this.metres(area.height)]
    const middle = { ...area, x: area.x + area.width / 2 }
    middle[area.z === undefined ? 'y' : this.down] = (area[this.down] ?? area.y) + area.height / 2
    const top = this.floorOf(middle) * pitch
    const { x, y } = super.fromGround(area)
    if (floorIn(area) && y >= top && y < top + depth) return { x, y, width, height }
    const [first, last] = [y, y + height].map((each) =>
      Math.max(-GUTTER / 2, Math.min(each, depth + GUTTER / 2)),
    )
    return { x, y: top + first, width, height: last - first }
  }

  /** The floor that a point names, or else the one that its height suits. */
  floorOf(point: GamePoint): number {
    const layout = this.#layout
    const floor = floorIn(point)
    if (floor !== undefined && !(Number.isInteger(floor) && floor >= 0 && floor < layout.count))
      throw new RangeError(`the map has no floor ${floor}, only 0 to ${layout.count - 1}`)
    const height = this.up && point.z !== undefined ? point[this.up] : undefined
    if (floor !== undefined || (height === undefined && !layout.plan.heights)) return floor ?? 0
    return layout.floorByHeight(
      super.fromGround(point),
      height === undefined ? LOWEST : this.metres(height - this.height),
    )
  }
}
